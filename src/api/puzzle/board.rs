//! Reads a board, in any of its JSON forms or as text, into a sheet of tokens.

use super::rules::RuleFields;
use crate::api::read::{Count, Given, NO_LIMIT, Place, Value, fields};
use crate::api::{Code, Limits, Problem, shapes};
use crate::puzzle::notation::{Alphabet, Reader, Sheet, SheetBuilder, Token, excerpt};
use crate::puzzle::{Layout, Rules};

fields! {
    pub struct SizeFields<'a> {
        /// The board's rows. It cuts a flat list or a single line into rows, and says that blank lines
        /// do not part boards.
        #[flag = "The board's rows. It cuts one line into rows, and says that blank lines do not part \
                  boards"]
        pub rows: Given<'a, Count>,
        /// The board's columns. It too cuts a flat list or a single line into rows.
        #[flag = "The board's columns. It too cuts one line into rows"]
        pub cols: Given<'a, Count>,
    }
}

/// What a request says of a board's size.
#[derive(Clone, Copy, Default)]
pub struct Size {
    rows: Option<Side>,
    cols: Option<Side>,
    /// Whether its rows differ in length, as the layout `hex` has them.
    is_hex: bool,
}

/// A number of rows or columns, and the field that gives it.
#[derive(Clone, Copy)]
struct Side {
    len: usize,
    place: Place,
}

impl Side {
    fn read(field: Given<Count>, limits: &Limits) -> Result<Option<Self>, Problem> {
        let Some(field) = field else {
            return Ok(None);
        };
        Ok(Some(Self {
            len: field.up_to(limits.max_cells())?,
            place: field.place,
        }))
    }
}

impl Size {
    pub fn read(fields: &SizeFields, rules: &RuleFields, limits: &Limits) -> Result<Self, Problem> {
        Ok(Self {
            rows: Side::read(fields.rows, limits)?,
            cols: Side::read(fields.cols, limits)?,
            is_hex: rules.layout()? == shapes::Layout::Hex,
        })
    }

    /// Any size, with rows of the kind that these rules have.
    pub fn any_for(rules: &Rules) -> Self {
        Self {
            is_hex: matches!(rules.layout(), Layout::Hex(_)),
            ..Self::default()
        }
    }

    /// If the `fields` name no layout, the rows are of the kind that these rules have.
    pub fn or_rows_like(mut self, rules: &Rules, fields: &RuleFields) -> Self {
        if fields.layout.is_none() {
            self.is_hex = Self::any_for(rules).is_hex;
        }
        self
    }

    fn rows(&self) -> Option<usize> {
        self.rows.map(|side| side.len)
    }

    fn cols(&self) -> Option<usize> {
        self.cols.map(|side| side.len)
    }

    fn is_given(&self) -> bool {
        self.rows.is_some() || self.cols.is_some()
    }

    /// Refuses a `rows` or `cols` that differs from what the board has.
    pub fn check(&self, rows: usize, cols: usize) -> Result<(), Problem> {
        let wrong_rows = self.rows.filter(|side| side.len != rows);
        let wrong_cols = self.cols.filter(|side| side.len != cols);
        match wrong_rows.or(wrong_cols) {
            Some(Side { len, place }) => {
                Err(place.invalid(format_args!("is {len}, but the board is {rows}×{cols}")))
            }
            None => Ok(()),
        }
    }

    /// A reader of the text in `value`, for boards of this size.
    pub fn reader<'a>(
        &self,
        value: Value<'a>,
        alphabet: Option<&'a Alphabet>,
        limits: &Limits,
    ) -> Reader<'a> {
        let (most_cells, about_limit) = match alphabet {
            Some(Alphabet::Numbers) if Rules::MOST_EXTENDED < limits.max_cells => {
                (Rules::MOST_EXTENDED, " for counters and large dials")
            }
            _ => (limits.max_cells, " (--max-cells)"),
        };
        Reader {
            alphabet,
            most_cells,
            about_limit,
            rows: self.rows(),
            first_line: value.source.first_line(),
            is_hex: self.is_hex,
            budget: Some(value.budget),
        }
    }
}

pub fn read_sheet(
    board: Value,
    alphabet: Option<&Alphabet>,
    size: &Size,
    limits: &Limits,
) -> Result<Sheet, Problem> {
    let reader = size.reader(board, alphabet, limits);
    let mut sheet = match read_tokens(board, reader, size) {
        Ok(sheet) => sheet,
        Err(mut problem) => {
            if problem.code == Code::RaggedBoard && fits_hexagons(board, reader, size) {
                problem.detail +=
                    r#" If the cells are hexagons, add "layout":"hex", which these rows fit."#;
            }
            return Err(board.place.blame(problem));
        }
    };

    // A single line has been read as one row, and a flat list as one column.
    let is_flat = sheet.rows == 1 || (sheet.cols == 1 && board.opens_with('['));
    if let Err((rows, cols)) = sheet.fit(size.rows(), size.cols(), is_flat) {
        size.check(rows, cols)?;
    }
    Ok(sheet)
}

/// Whether the board's rows have the lengths that the layout `hex` needs.
fn fits_hexagons(board: Value, mut reader: Reader, size: &Size) -> bool {
    reader.is_hex = true;
    let Ok(sheet) = read_tokens(board, reader, size) else {
        return false;
    };
    let any_states = 2;
    sheet
        .lengths
        .is_some_and(|lengths| Rules::hex(lengths, any_states).is_ok())
}

fn read_tokens(board: Value, reader: Reader, size: &Size) -> Result<Sheet, Problem> {
    if let Some(text) = board.string() {
        return Ok(reader.read(&text)?);
    }
    if !board.opens_with('[') {
        return Err(board.expected(r#"an array of rows, such as ["RRG","RGG"], or one string"#));
    }
    let mut sheet = SheetBuilder::new(reader);
    // One row more than the limit on cells lets the sheet refuse it, with the flag's name.
    let most_rows = reader.most_cells + 1;
    board.items(most_rows.into(), |row| {
        push_row(&mut sheet, row, reader, size)
    })?;
    Ok(sheet.finish()?)
}

/// Adds an item of a board's array: a row, or in a flat list one cell.
fn push_row(
    sheet: &mut SheetBuilder,
    row: Value,
    reader: Reader,
    size: &Size,
) -> Result<(), Problem> {
    if let Some(text) = row.string() {
        return Ok(reader.push_row(sheet, None, &text)?);
    }
    if row.opens_with('[') {
        return sheet.row(None, |sheet| {
            row.items(NO_LIMIT.into(), |cell| push_cell(sheet, cell, reader))
        });
    }
    if row.opens_with('{') {
        return Err(row.invalid(
            "is an object, not a row. Send several puzzles to /v1/batch, or in a file one to a \
             line",
        ));
    }
    if !size.is_given() {
        return Err(
            row.expected(r#"a row, such as "101" or [1,0,1] (a flat list needs `rows` or `cols`)"#)
        );
    }
    sheet.row(None, |sheet| push_cell(sheet, row, reader))
}

#[inline]
fn push_cell(sheet: &mut SheetBuilder, cell: Value, reader: Reader) -> Result<(), Problem> {
    let token = read_token(cell, reader)?;
    Ok(sheet.push(token)?)
}

fn read_token(cell: Value, reader: Reader) -> Result<Token, Problem> {
    let alphabet = reader.alphabet;
    if cell.is_null() {
        return Ok(Token::Hole);
    }
    if cell.is_array_or_object() {
        return Err(cell.expected("a cell: a number, true or false, a symbol, or null for a hole"));
    }
    let word = cell.word();
    if let Some(token) = Token::of(word.trim(), alphabet) {
        return Ok(token);
    }
    // JSON has more ways to write a whole number than a board's text has, such as `1e0`.
    if cell.string().is_none()
        && let Some(number) = cell.integer()
        && let Some(token) = Token::of(&number.to_string(), alphabet)
    {
        return Ok(token);
    }
    let shown = excerpt(&word);
    if let Some(error) = reader.explain_word(&word, &format!("In {}, `{shown}`", cell.place)) {
        return Err(cell.place.blame(error));
    }
    let rest = format_args!("is `{shown}`, which is not one symbol or the number of a state");
    Err(cell.place.refuse(Code::UnknownSymbol, rest))
}
