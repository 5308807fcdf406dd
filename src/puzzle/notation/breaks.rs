//! Cuts text at its line breaks, whichever system wrote them.

/// The lines of a text that are not empty, each with its number.
///
/// A text may be millions of short lines, and is looked through several times, so this works on
/// bytes.
#[derive(Clone)]
pub struct NumberedLines<'t> {
    rest: &'t str,
    /// The number of the line with which `rest` begins.
    number: usize,
    /// Whether the [`RARE_BREAKS`] end a line too.
    has_rare_breaks: bool,
}

/// The vertical tab, the next-line mark and the line separator, which word processors write.
const RARE_BREAKS: [char; 3] = ['\u{b}', '\u{85}', '\u{2028}'];

impl<'t> NumberedLines<'t> {
    /// The lines of a board, whose first has the number `first`.
    pub fn of_board(text: &'t str, first: usize) -> Self {
        Self {
            rest: text,
            number: first,
            has_rare_breaks: true,
        }
    }

    /// The lines of JSON Lines, in whose strings a rare break is a symbol like any other.
    #[cfg(feature = "server")]
    pub fn of_json(text: &'t str) -> Self {
        Self {
            rest: text,
            number: 1,
            has_rare_breaks: false,
        }
    }

    /// Passes over the line breaks with which the rest begins.
    fn skip_breaks(&mut self) {
        let mut at = 0;
        // How many carriage returns have just been passed, and counted as a break each.
        let mut returns = 0;
        while let Some(len) = self.break_at(at) {
            match self.rest.as_bytes()[at] {
                b'\r' => returns += 1,
                b'\n' => {
                    // Carriage returns before a line feed belong to it, however many there are:
                    // Python's csv module writes \r\r\n on Windows.
                    self.number -= returns;
                    returns = 0;
                }
                _ => returns = 0,
            }
            self.number += 1;
            at += len;
        }
        self.rest = &self.rest[at..];
    }

    /// The length of the line break that begins at this byte of the rest, if one does.
    #[inline(always)]
    fn break_at(&self, at: usize) -> Option<usize> {
        match self.rest.as_bytes().get(at)? {
            b'\n' | b'\r' => Some(1),
            // The first byte of each rare break.
            0x0b | 0xc2 | 0xe2 if self.has_rare_breaks => {
                let symbol = self.rest[at..].chars().next()?;
                RARE_BREAKS.contains(&symbol).then_some(symbol.len_utf8())
            }
            _ => None,
        }
    }
}

impl<'t> Iterator for NumberedLines<'t> {
    type Item = (usize, &'t str);

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        self.skip_breaks();
        if self.rest.is_empty() {
            return None;
        }
        // The first byte begins no break, since those were skipped.
        let mut end = 1;
        while end < self.rest.len() && self.break_at(end).is_none() {
            end += 1;
        }
        let (line, rest) = self.rest.split_at(end);
        self.rest = rest;
        Some((self.number, line))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_kind_of_break_counts_once() {
        let text = "\na\r\nb\r\r\nc\r\rd\u{2028}é€\u{85}\u{b} \n\r";
        let lines: Vec<_> = NumberedLines::of_board(text, 1).collect();
        assert_eq!(
            lines,
            [(2, "a"), (3, "b"), (4, "c"), (6, "d"), (7, "é€"), (9, " ")]
        );
    }
}
