//! A rectangle of tokens whose meaning is not yet known.

use std::fmt::{self, Display};

use super::{Fault, ReadError, excerpt};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Token {
    Hole,
    Symbol(char),
    /// `on`, `off`, `true` or `false`.
    Switch(bool),
    /// A number above 9. Smaller ones are symbols.
    Number(u32),
}

impl Token {
    pub fn symbol(symbol: char) -> Self {
        if symbol == '_' { Self::Hole } else { Self::Symbol(symbol) }
    }

    pub fn number(number: u32) -> Self {
        char::from_digit(number, 10).map_or(Self::Number(number), Self::Symbol)
    }

    /// The token of a text that can only be one cell: a symbol, or a word for on or off.
    pub fn single(text: &str) -> Option<Self> {
        let mut symbols = text.chars();
        if let (Some(symbol), None) = (symbols.next(), symbols.next()) {
            return Some(Self::symbol(symbol));
        }
        let words = [("on", true), ("off", false), ("true", true), ("false", false)];
        words.iter().find(|(word, _)| word.eq_ignore_ascii_case(text)).map(|&(_, on)| Self::Switch(on))
    }

    /// The token of a whole number in decimal. Spreadsheets write 1 as `1.0`.
    pub fn decimal(text: &str) -> Option<Self> {
        let (whole, fraction) = text.split_once('.').unwrap_or((text, "0"));
        let plain = whole.bytes().all(|digit| digit.is_ascii_digit()) && (whole.len() == 1 || !whole.starts_with('0'));
        let exact = !fraction.is_empty() && fraction.bytes().all(|digit| digit == b'0');
        whole.parse().ok().filter(|_| plain && exact).map(Self::number)
    }
}

impl Display for Token {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Hole => f.write_str("`_`"),
            Self::Symbol(symbol) => write!(f, "`{}`", excerpt(&symbol.to_string())),
            Self::Switch(on) => f.write_str(if *on { "`on`" } else { "`off`" }),
            Self::Number(number) => write!(f, "`{number}`"),
        }
    }
}

/// A row, and the line of text that it came from. Lines count from 1, as editors show them.
#[derive(Clone, Copy, Debug, Default)]
pub struct Row {
    index: usize,
    line: Option<usize>,
}

impl Row {
    /// Advice for an error in this row.
    pub(super) fn title_hint(self) -> &'static str {
        if self.index == 0 && self.line.is_some() { " If that line is a title, remove it." } else { "" }
    }
}

impl Display for Row {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "row {}", self.index)?;
        self.line.map_or(Ok(()), |line| write!(f, " (line {line})"))
    }
}

/// A token, and where it first stands.
#[derive(Clone, Copy, Debug)]
pub struct Sighting {
    pub token: Token,
    pub row: Row,
    pub col: usize,
}

impl Display for Sighting {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} at {}, column {}", self.token, self.row, self.col)
    }
}

#[derive(Debug)]
pub struct Sheet {
    pub rows: usize,
    pub cols: usize,
    /// For each cell, its token's index in `seen`.
    pub(super) cells: Vec<u8>,
    pub(super) seen: Vec<Sighting>,
}

impl Sheet {
    /// The indices of the holes, in order.
    pub fn holes(&self) -> Vec<u32> {
        let Some(hole) = self.seen.iter().position(|seen| seen.token == Token::Hole) else { return Vec::new() };
        (0..).zip(&self.cells).filter(|&(_, &id)| usize::from(id) == hole).map(|(cell, _)| cell).collect()
    }

    pub fn has_holes(&self) -> bool {
        self.seen.iter().any(|seen| seen.token == Token::Hole)
    }
}

/// More kinds of token than any alphabet has, in both cases.
const MOST_TOKENS: usize = 64;
const UNSEEN: u8 = u8::MAX;

pub struct SheetBuilder {
    sheet: Sheet,
    most_cells: usize,
    /// The index of each ASCII symbol's token.
    ascii: [u8; 128],
    first: Row,
    row: Row,
    row_start: usize,
}

impl SheetBuilder {
    pub fn new(most_cells: usize) -> Self {
        let sheet = Sheet { rows: 0, cols: 0, cells: Vec::with_capacity(128), seen: Vec::new() };
        Self { sheet, most_cells, ascii: [UNSEEN; 128], first: Row::default(), row: Row::default(), row_start: 0 }
    }

    /// Adds the row whose tokens `fill` pushes.
    pub fn row<E: From<ReadError>>(
        &mut self,
        line: Option<usize>,
        fill: impl FnOnce(&mut Self) -> Result<(), E>,
    ) -> Result<(), E> {
        (self.row, self.row_start) = (Row { index: self.sheet.rows, line }, self.sheet.cells.len());
        fill(self)?;
        if self.row.index == 0 {
            (self.first, self.sheet.cols) = (self.row, self.col());
        }
        self.sheet.rows += 1;
        if self.col() == self.sheet.cols {
            return Ok(());
        }
        let (row, len, first, cols) = (self.row, self.col(), self.first, self.sheet.cols);
        let hint = if row.index == 1 { first.title_hint() } else { "" };
        let detail = format!(
            "Every row needs the same number of cells, but {row} has {len}, against {cols} in {first}.{hint} \
             Write `_` for a missing tile."
        );
        Err(Fault::Ragged.because(detail).into())
    }

    /// The row and the column of the next token.
    pub(super) fn place(&self) -> (Row, usize) {
        (self.row, self.col())
    }

    fn col(&self) -> usize {
        self.sheet.cells.len() - self.row_start
    }

    fn make_room(&self, cells: usize) -> Result<(), ReadError> {
        if self.sheet.cells.len() + cells <= self.most_cells {
            return Ok(());
        }
        Err(Fault::TooLarge
            .because(format!("At {}, the board passes the limit of {} cells.", self.row, self.most_cells)))
    }

    pub fn push(&mut self, token: Token) -> Result<(), ReadError> {
        self.make_room(1)?;
        let id = self.id(token)?;
        self.sheet.cells.push(id);
        Ok(())
    }

    /// Adds a cell for each symbol.
    pub(super) fn push_run(&mut self, run: &str) -> Result<(), ReadError> {
        self.make_room(run.chars().count())?;
        for symbol in run.chars() {
            let id = match self.ascii.get(symbol as usize) {
                Some(&id) if id != UNSEEN => id,
                _ => self.id(Token::symbol(symbol))?,
            };
            self.sheet.cells.push(id);
        }
        Ok(())
    }

    fn id(&mut self, token: Token) -> Result<u8, ReadError> {
        if let Some(id) = self.sheet.seen.iter().position(|seen| seen.token == token) {
            return Ok(id as u8);
        }
        let (id, sighting) = (self.sheet.seen.len(), Sighting { token, row: self.row, col: self.col() });
        if id == MOST_TOKENS {
            let detail = format!("With {sighting}, there are over {id} different symbols. A board has at most 16.");
            return Err(Fault::UnknownSymbol.because(detail));
        }
        self.sheet.seen.push(sighting);
        if let Token::Symbol(symbol @ ..='\x7f') = token {
            self.ascii[symbol as usize] = id as u8;
        }
        Ok(id as u8)
    }

    pub fn finish(self) -> Result<Sheet, ReadError> {
        if self.sheet.seen.iter().all(|seen| seen.token == Token::Hole) {
            return Err(Fault::Empty.because(r#"The board has no cells. Give its rows, such as ["RRG","RGG"]."#));
        }
        Ok(self.sheet)
    }
}
