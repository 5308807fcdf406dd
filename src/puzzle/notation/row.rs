//! Cuts one row into cells.

use super::{Alphabet, Error, ErrorKind, Reader, SheetBuilder, Token, excerpt};

pub fn is_gap(symbol: char) -> bool {
    matches!(symbol, ',' | ';' | '，' | '\u{feff}') || symbol.is_whitespace()
}

/// Each group of symbols in a line, unquoted, with the gap before it.
pub fn groups(mut rest: &str) -> impl Iterator<Item = (&str, &str)> + Clone {
    std::iter::from_fn(move || {
        let (gap, tail) = rest.split_at(rest.find(|symbol| !is_gap(symbol))?);
        let group;
        (group, rest) = tail.split_at(tail.find(is_gap).unwrap_or(tail.len()));
        let unquote = |quote| {
            group
                .strip_prefix(quote)?
                .strip_suffix(quote)
                .filter(|inner| !inner.is_empty())
        };
        Some((gap, unquote('"').or_else(|| unquote('\'')).unwrap_or(group)))
    })
}

/// Follows the gaps between the groups of one line, and refuses any that could hide a cell or a row.
pub struct Gaps<'t> {
    first: &'t str,
    /// Whether every group so far has been one symbol, so that spaces do not line up columns.
    narrow: bool,
}

impl<'t> Gaps<'t> {
    pub fn new(first: &'t str) -> Self {
        Self {
            first,
            narrow: true,
        }
    }

    /// `place` names what follows the gap.
    pub fn check(
        &mut self,
        gap: &str,
        group: &str,
        place: impl Fn() -> String,
    ) -> Result<(), Error> {
        self.narrow &= group.chars().nth(1).is_none();
        if gap.len() > 1
            && gap
                .matches([',', ';', '，'])
                .count()
                .max(gap.matches('\t').count())
                > 1
        {
            return Err(empty_field(place()));
        }
        if gap.is_empty() || gap == self.first {
            return Ok(());
        }
        let separator = |gap: &str| gap.chars().find(|symbol| matches!(symbol, ',' | ';'));
        let spaces = |gap: &str| gap.bytes().all(|byte| byte == b' ').then_some(gap.len());
        let fits_a_cell = |(a, b): (usize, usize)| a.max(b) > 2 * a.min(b);
        let detail = if separator(gap) != separator(self.first) {
            "follows another separator than the first, so a new row may start there. Use one separator between \
             cells, and a newline or `/` between rows"
        } else if self.narrow && spaces(gap).zip(spaces(self.first)).is_some_and(fits_a_cell) {
            "is spaced unlike the cells before it, so a cell may be blank, or another board may start. Write `_` \
             for a hole, and space the cells evenly"
        } else {
            return Ok(());
        };
        Err(ErrorKind::Ambiguous.because(format!("{} {detail}.", place())))
    }
}

impl Reader<'_> {
    pub(super) fn is_own(self, symbol: char) -> bool {
        self.alphabet
            .is_some_and(|alphabet| alphabet.own(symbol).is_some())
    }

    pub(super) fn has_words(self) -> bool {
        matches!(self.alphabet, Some(Alphabet::Words(_)))
    }

    /// The board's own symbols come before words that they happen to spell.
    fn is_run(self, group: &str) -> bool {
        group.len() > 1
            && group.chars().nth(1).is_some()
            && group.chars().all(|symbol| self.is_own(symbol))
    }

    /// A group that can only be one cell, wherever it stands.
    pub(super) fn single(self, group: &str) -> Option<Token> {
        let is_float = || {
            group.starts_with(|digit: char| digit.is_ascii_digit()) && group.contains(['.', '+'])
        };
        match group.len() < 32 && is_float() || self.has_words() {
            true => self.cell(group),
            false => Token::single(group).filter(|_| !self.is_run(group)),
        }
    }

    /// A group that stands among others, and so is one cell.
    pub(super) fn cell(self, group: &str) -> Option<Token> {
        Token::of(group, self.alphabet).filter(|_| !self.is_run(group))
    }

    /// Adds a row whose cells are written all together or all apart.
    pub fn push_row(
        self,
        sheet: &mut SheetBuilder,
        line: Option<usize>,
        text: &str,
    ) -> Result<(), Error> {
        sheet.row(line, |sheet| {
            // Nearly every row is digits and nothing else.
            if text.len() > 1 && !self.has_words() && text.bytes().all(|byte| byte.is_ascii_digit())
            {
                sheet.spacing(false, text);
                return sheet.indent(0).and_then(|()| sheet.push_run(text));
            }
            let mut groups = groups(text);
            let Some((indent, first)) = groups.next() else {
                return Ok(());
            };
            sheet.indent(empty_fields(indent, text))?;
            let Some((first_gap, second)) = groups.next() else {
                sheet.spacing(false, text);
                return match self.single(first) {
                    None if !self.has_words() => sheet.push_run(first),
                    _ => self.push_cell(sheet, self.single(first), first),
                };
            };
            if first_gap.trim_matches(' ').is_empty() {
                sheet.spacing(true, text);
            }
            let mut gaps = Gaps::new(first_gap);
            gaps.narrow =
                !self.has_words() && self.alphabet.is_none_or(|alphabet| alphabet.states() <= 10);
            for (gap, group) in [("", first), (first_gap, second)].into_iter().chain(groups) {
                let ((row, col), token) = (sheet.place(), self.cell(group));
                if token.is_some() {
                    gaps.check(gap, group, || format!("In {row}, column {col}"))?;
                }
                self.push_cell(sheet, token, group)?;
            }
            Ok(())
        })
    }

    pub(super) fn push_cell(
        self,
        sheet: &mut SheetBuilder,
        token: Option<Token>,
        group: &str,
    ) -> Result<(), Error> {
        if let Some(token) = token {
            return sheet.push(token);
        }
        let ((row, col), shown) = (sheet.place(), excerpt(group));
        let is_symbol = |symbol: char| {
            symbol.is_ascii_hexdigit() || "RGrg#*.●○_".contains(symbol) || self.is_own(symbol)
        };
        let hint = row.title_hint();
        Err(match self.alphabet.filter(|_| self.has_words()) {
            Some(words) => ErrorKind::UnknownSymbol.because(format!(
                "In {row}, `{shown}` at column {col} is none of {}.{hint} Words must stand apart.",
                words.describe()
            )),
            None => (if shown.chars().all(is_symbol) { ErrorKind::Ambiguous } else { ErrorKind::UnknownSymbol }).because(format!(
                "In {row}, `{shown}` at column {col} is not one cell.{hint} Write a row's cells all together or all apart."
            )),
        })
    }
}

/// The empty fields in the gap that opens a row. Tabs count only if they stand between its cells too.
fn empty_fields(indent: &str, row: &str) -> usize {
    let tabs = indent.matches('\t').count();
    indent.matches([',', ';', '，']).count()
        + if tabs > 0 && row[indent.len()..].trim_end().contains('\t') {
            tabs
        } else {
            0
        }
}

pub fn empty_field(place: String) -> Error {
    ErrorKind::Ambiguous.because(format!(
        "{place} is an empty field. Write the cell's state there, or `_` for a hole."
    ))
}
