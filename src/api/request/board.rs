//! Reads a board's JSON forms into a sheet of tokens.

use super::field::{Count, Field, given};
use super::object::fields;
use super::value::{Source, Value};
use crate::api::{Code, Limits, Problem};
use crate::puzzle::Rules;
use crate::puzzle::notation::{Alphabet, Reader, Sheet, SheetBuilder, Token, excerpt};

fields!(SizeFields {
    /// The board's rows. It cuts a flat list or a single line into rows, and says that blank lines
    /// do not part boards.
    rows: Count,
    /// The board's columns. It too cuts a flat list or a single line into rows.
    cols: Count,
});

/// What a request says of a board's size.
#[derive(Clone, Copy, Default)]
pub struct Size<'a> {
    pub rows: Option<usize>,
    /// Whether its rows differ in length, as the layout `hex` has them.
    pub is_hex: bool,
    cols: Option<usize>,
    fields: [Option<Value<'a>>; 2],
}

impl<'a> SizeFields<'a> {
    pub fn read(self, limits: &Limits) -> Result<Size<'a>, Problem> {
        let count = |field: Option<Field<Count>>| {
            field
                .map(|value| value.up_to(limits.max_cells()))
                .transpose()
        };
        Ok(Size {
            is_hex: false,
            rows: count(self.rows)?,
            cols: count(self.cols)?,
            fields: [self.rows, self.cols].map(given),
        })
    }
}

impl Size<'_> {
    pub fn hex(self, is_hex: bool) -> Self {
        Self { is_hex, ..self }
    }

    pub fn check(&self, rows: usize, cols: usize) -> Result<(), Problem> {
        for ((said, found), field) in [(self.rows, rows), (self.cols, cols)]
            .into_iter()
            .zip(self.fields)
        {
            if let (Some(said), Some(field)) = (said.filter(|&said| said != found), field) {
                return Err(
                    field.invalid(format_args!("is {said}, but the board is {rows}×{cols}"))
                );
            }
        }
        Ok(())
    }
}

pub fn sheet(
    board: Value,
    alphabet: Option<&Alphabet>,
    size: &Size,
    limits: &Limits,
) -> Result<Sheet, Problem> {
    let first_line = if let Source::Lines(number, _) = board.source {
        number
    } else {
        1
    };
    let reader = Reader {
        alphabet,
        most_cells: limits.max_cells,
        rows: size.rows,
        first_line,
        is_hex: size.is_hex,
        budget: Some(board.budget),
    };
    let read = |reader: Reader| match board.string() {
        Some(text) => Ok(reader.read(&text)?),
        None if board.opens_with('[') => list(board, reader, size.rows.or(size.cols).is_some()),
        None => Err(board.expected(r#"an array of rows, such as ["RRG","RGG"], or one string"#)),
    };
    let fits_hex = || {
        let lengths = read(Reader {
            is_hex: true,
            ..reader
        })
        .ok()
        .and_then(|sheet| sheet.lengths);
        lengths.is_some_and(|lengths| Rules::hex(lengths, 2).is_ok())
    };
    let mut sheet = read(reader).map_err(|mut problem| {
        if problem.code == Code::RaggedBoard && fits_hex() {
            problem.detail +=
                r#" If the cells are hexagons, add "layout":"hex", which these rows fit."#;
        }
        board.place.blame(problem)
    })?;
    let is_flat = sheet.rows == 1 || sheet.cols == 1 && board.opens_with('[');
    sheet
        .fit(size.rows, size.cols, is_flat)
        .or_else(|(rows, cols)| size.check(rows, cols))?;
    Ok(sheet)
}

/// A list of rows, or if it `may_be_flat` of cells, which then stand in one column.
fn list(board: Value, reader: Reader, may_be_flat: bool) -> Result<Sheet, Problem> {
    let mut sheet = SheetBuilder::new(reader);
    let push = |sheet: &mut SheetBuilder, cell| {
        Ok::<_, Problem>(sheet.push(token(cell, reader.alphabet)?)?)
    };
    board.items((reader.most_cells + 1).into(), |row| match row.string() {
        Some(text) => Ok(reader.push_row(&mut sheet, None, &text)?),
        None if row.opens_with('[') => sheet.row(None, |sheet| row.items(usize::MAX.into(), |cell| push(sheet, cell))),
        None if row.opens_with('{') => {
            Err(row.invalid("is an object, not a row. Send several puzzles to /v1/batch, or in a file one to a line"))
        }
        None if may_be_flat => sheet.row(None, |sheet| push(sheet, row)),
        None => Err(row.expected(r#"a row, such as "101" or [1,0,1] (a flat list needs `rows` or `cols`)"#)),
    })?;
    Ok(sheet.finish()?)
}

fn token(cell: Value, alphabet: Option<&Alphabet>) -> Result<Token, Problem> {
    if cell.is_null() {
        return Ok(Token::Hole);
    }
    if cell.opens_with('[') || cell.opens_with('{') {
        return Err(cell.expected("a cell: a number, true or false, a symbol, or null for a hole"));
    }
    let word = cell.word();
    let number = || cell.integer().filter(|_| cell.string().is_none());
    let token =
        Token::of(word.trim(), alphabet).or_else(|| Token::of(&number()?.to_string(), alphabet));
    token.ok_or_else(|| {
        let rest = format!(
            "is `{}`, which is not one symbol or the number of a state",
            excerpt(&word)
        );
        cell.place.refuse(Code::UnknownSymbol, rest)
    })
}
