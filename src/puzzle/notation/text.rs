//! Cuts text into rows and cells.

use super::{Alphabet, Fault, ReadError, Sheet, SheetBuilder, Token, excerpt};

/// Reads text, knowing the alphabet if the request names it.
#[derive(Clone, Copy)]
pub struct Reader<'a> {
    pub alphabet: Option<&'a Alphabet>,
    pub most_cells: usize,
}

fn is_gap(symbol: char) -> bool {
    matches!(symbol, ',' | ';' | '\u{feff}') || symbol.is_whitespace()
}

/// Each group of symbols in a line, unquoted, with the gap before it.
fn groups(mut rest: &str) -> impl Iterator<Item = (&str, &str)> + Clone {
    std::iter::from_fn(move || {
        let (gap, tail) = rest.split_at(rest.find(|symbol| !is_gap(symbol))?);
        let group;
        (group, rest) = tail.split_at(tail.find(is_gap).unwrap_or(tail.len()));
        let unquote = |quote| group.strip_prefix(quote)?.strip_suffix(quote).filter(|inner| !inner.is_empty());
        Some((gap, unquote('"').or_else(|| unquote('\'')).unwrap_or(group)))
    })
}

fn is_blank(line: &str) -> bool {
    line.chars().all(is_gap)
}

/// The lines that are not blank, with their numbers.
fn lines(text: &str) -> impl Iterator<Item = (usize, &str)> + Clone {
    let lines = text.lines().flat_map(|line| line.split('\r'));
    (1..).zip(lines).filter(|(_, line)| !is_blank(line))
}

/// The rows of `{"RRG","RGG"}`, as contest statements print a board.
fn brace_list(text: &str) -> Option<impl Iterator<Item = &str>> {
    let parts = text.trim().strip_prefix('{')?.strip_suffix('}')?.split('"');
    let listed = parts.clone().step_by(2).all(is_blank) && parts.clone().nth(2).is_some();
    listed.then(|| parts.skip(1).step_by(2))
}

pub fn is_brace_list(text: &str) -> bool {
    brace_list(text).is_some()
}

/// The numbers of a line such as `4 4`, `4x4` or `4`.
fn size(line: &str) -> Option<[usize; 2]> {
    let mut parts = line.split(|symbol| is_gap(symbol) || "xX×".contains(symbol)).filter(|part| !part.is_empty());
    let first = parts.next()?.parse().ok()?;
    let second = parts.next().map_or(Some(first), |part| part.parse().ok())?;
    parts.next().is_none().then_some([first, second])
}

impl Reader<'_> {
    pub fn read(self, text: &str) -> Result<Sheet, ReadError> {
        if let Some(mut rows) = brace_list(text) {
            let mut sheet = SheetBuilder::new(self.most_cells);
            rows.try_for_each(|row| self.push_row(&mut sheet, None, row))?;
            return sheet.finish();
        }
        let mut below = lines(text);
        if let Some((number, title)) = below.next()
            && let Some(size) = size(title)
            && let Ok(sheet) = self.read_lines(below.clone())
            && (size == [sheet.rows, sheet.cols] || size == [sheet.cols, sheet.rows])
        {
            if !self.could_be_row(title, &sheet) {
                return Ok(sheet);
            }
            if below.all(|(_, line)| groups(line).count() != groups(title).count()) {
                let title = excerpt(title);
                let detail = format!(
                    "Line {number}, `{title}`, could be the board's size or its first row. Remove it, or write it \
                     like the other rows."
                );
                return Err(Fault::Ambiguous.because(detail));
            }
        }
        self.read_lines(lines(text))
    }

    fn could_be_row(self, title: &str, below: &Sheet) -> bool {
        let mut row = SheetBuilder::new(self.most_cells);
        let Ok(mut row) = self.push_row(&mut row, None, title).and_then(|()| row.finish()) else { return false };
        row.seen.extend(&below.seen);
        row.cols == below.cols && self.alphabet.unwrap_or(&Alphabet::Digits(16)).states_of(&row).is_ok()
    }

    fn is_bar(self, symbol: char) -> bool {
        matches!(symbol, '|' | '/') && !self.is_own(symbol)
    }

    fn is_own(self, symbol: char) -> bool {
        self.alphabet.is_some_and(|alphabet| alphabet.own(symbol).is_some())
    }

    fn read_lines<'t>(self, lines: impl Iterator<Item = (usize, &'t str)> + Clone) -> Result<Sheet, ReadError> {
        let mut sheet = SheetBuilder::new(self.most_cells);
        let alone = lines.clone().nth(1).is_none();
        let mut indent = None;
        for (number, line) in lines {
            let mut rows = line.split(|symbol| self.is_bar(symbol)).filter(|row| !is_blank(row));
            let Some(first) = rows.next() else { continue };
            match rows.next() {
                None if alone && first.len() == line.len() && self.groups_are_rows(line)? => {
                    groups(line).try_for_each(|(_, row)| self.push_row(&mut sheet, None, row))?;
                }
                None => {
                    // A table may be shifted to the right, but only as a whole.
                    let empty = empty_fields_before(first);
                    if *indent.get_or_insert(empty) != empty {
                        return Err(empty_field(format!("The start of line {number}, or of a line above it,")));
                    }
                    self.push_row(&mut sheet, Some(number), first)?;
                }
                Some(second) if alone => {
                    [first, second].into_iter().chain(rows).try_for_each(|row| self.push_row(&mut sheet, None, row))?;
                }
                Some(_) => {
                    let detail = format!(
                        "On line {number}, `|` or `/` could stand between rows or between cells. Put each row on a \
                         line of its own, with spaces or commas between cells."
                    );
                    return Err(Fault::Ambiguous.because(detail));
                }
            }
        }
        sheet.finish()
    }

    /// Whether a text of one line is like `RRG RGG`, and not like `R R G`.
    fn groups_are_rows(self, line: &str) -> Result<bool, ReadError> {
        let groups = groups(line).map(|(_, group)| group);
        if groups.clone().nth(1).is_none() || groups.clone().all(|group| self.single(group).is_some()) {
            return Ok(false);
        }
        let states = self.alphabet.map_or(0, |alphabet| alphabet.states().into());
        let is_state = |group| match self.cell(group) {
            Some(Token::Number(number)) => number < states,
            token => token.is_some(),
        };
        if !groups.clone().all(is_state) {
            return Ok(true);
        }
        if groups.clone().all(|group| group.len() == 2) {
            let detail = "Each pair of digits could be a row or one cell. Put `/` between rows, and write the states \
                          from 10 up as `a` to `f`.";
            return Err(Fault::Ambiguous.because(detail));
        }
        Ok(false)
    }

    /// The board's own symbols come before words that they happen to spell.
    fn is_run(self, group: &str) -> bool {
        group.len() > 1 && group.chars().nth(1).is_some() && group.chars().all(|symbol| self.is_own(symbol))
    }

    fn single(self, group: &str) -> Option<Token> {
        Token::single(group).filter(|_| !self.is_run(group))
    }

    /// A group that stands among others, and so is one cell.
    fn cell(self, group: &str) -> Option<Token> {
        Token::single(group).or_else(|| Token::decimal(group)).filter(|_| !self.is_run(group))
    }

    /// Adds a row whose cells are written all together or all apart.
    pub fn push_row(self, sheet: &mut SheetBuilder, line: Option<usize>, text: &str) -> Result<(), ReadError> {
        sheet.row(line, |sheet| {
            let mut groups = groups(text);
            let Some((_, first)) = groups.next() else { return Ok(()) };
            let Some((first_gap, second)) = groups.next() else {
                return match self.single(first) {
                    Some(token) => sheet.push(token),
                    None => sheet.push_run(first),
                };
            };
            let separator = |gap: &str| gap.chars().find(|symbol| matches!(symbol, ',' | ';'));
            for (gap, group) in [("", first), (first_gap, second)].into_iter().chain(groups) {
                let (row, col) = sheet.place();
                if gap.len() > 1 && gap.matches([',', ';']).count().max(gap.matches('\t').count()) > 1 {
                    return Err(empty_field(format!("In {row}, column {col}")));
                }
                let Some(token) = self.cell(group) else {
                    let (group, hint) = (excerpt(group), row.title_hint());
                    let detail = format!(
                        "In {row}, `{group}` at column {col} is not one cell.{hint} Write a row's cells all together \
                         or all apart."
                    );
                    let fault = if self.is_symbols(&group) { Fault::Ambiguous } else { Fault::UnknownSymbol };
                    return Err(fault.because(detail));
                };
                if col > 1 && separator(gap) != separator(first_gap) {
                    let detail = format!(
                        "In {row}, the separator changes before column {col}, so a new row may start there. Use one \
                         separator between cells, and a newline or `/` between rows."
                    );
                    return Err(Fault::Ambiguous.because(detail));
                }
                sheet.push(token)?;
            }
            Ok(())
        })
    }

    fn is_symbols(self, group: &str) -> bool {
        group.chars().all(|symbol| symbol.is_ascii_hexdigit() || "RGrg#*.●○_".contains(symbol) || self.is_own(symbol))
    }
}

/// Tabs count only in a row that has them between its cells. Elsewhere they are indentation.
fn empty_fields_before(row: &str) -> usize {
    let cells = row.trim_start_matches(is_gap);
    let gap = &row[..row.len() - cells.len()];
    let tabs = gap.matches('\t').count();
    gap.matches([',', ';']).count() + if tabs > 0 && cells.trim_end().contains('\t') { tabs } else { 0 }
}

fn empty_field(place: String) -> ReadError {
    Fault::Ambiguous.because(format!("{place} is an empty field. Write the cell's state there, or `_` for a hole."))
}
