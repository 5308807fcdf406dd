//! Reads a board's JSON forms into a sheet of tokens.

use super::value::Value;
use crate::api::{Code, Problem};
use crate::puzzle::notation::{Reader, Sheet, SheetBuilder, Token, excerpt};

pub fn sheet(board: Value, reader: Reader) -> Result<Sheet, Problem> {
    let read = || match board.string() {
        Some(text) => Ok(reader.read(&text)?),
        None if board.opens_with('[') => rows(board, reader),
        None => Err(board.expected(r#"an array of rows, such as ["RRG","RGG"], or one string"#)),
    };
    read().map_err(|problem| board.place.blame(problem))
}

fn rows(board: Value, reader: Reader) -> Result<Sheet, Problem> {
    let mut sheet = SheetBuilder::new(reader.most_cells);
    board.each(reader.most_cells, |row| match row.string() {
        Some(text) => Ok(reader.push_row(&mut sheet, None, &text)?),
        None if row.opens_with('[') => {
            sheet.row(None, |sheet| row.each(usize::MAX, |cell| Ok(sheet.push(token(cell)?)?)))
        }
        None if row.opens_with('{') => {
            Err(row.invalid("is an object, not a row. Send several puzzles to /v1/batch, or in a file one to a line"))
        }
        None => Err(row.expected(r#"a row, such as "101" or [1,0,1]"#)),
    })?;
    Ok(sheet.finish()?)
}

fn token(cell: Value) -> Result<Token, Problem> {
    if cell.is_null() {
        return Ok(Token::Hole);
    }
    if cell.opens_with('[') || cell.opens_with('{') {
        return Err(cell.expected("a cell: a number, true or false, a symbol, or null for a hole"));
    }
    let word = cell.word();
    Token::single(word.trim()).or_else(|| Token::decimal(word.trim())).ok_or_else(|| {
        let rest = format!("is `{}`, which is not one symbol or the number of a state", excerpt(&word));
        cell.place.refuse(Code::UnknownSymbol, rest)
    })
}
