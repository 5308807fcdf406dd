//! A rectangle of tokens whose meaning is not yet known.

use std::borrow::Cow;
use std::fmt::{self, Display};

use super::{Alphabet, Error, ErrorKind, Reader, excerpt};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Token {
    Hole,
    Symbol(char),
    /// `on`, `off`, `true` or `false`.
    Switch(bool),
    /// A number above 9. Smaller ones are symbols.
    Number(u32),
    /// The word of this state, in an alphabet of words.
    Word(u8),
}

/// A full-width digit, as East Asian keyboards type it, as an ASCII one.
pub(super) fn narrow_digit(symbol: char) -> char {
    if ('０'..='９').contains(&symbol) {
        char::from(b'0' + (symbol as u32 - '０' as u32) as u8)
    } else {
        symbol
    }
}

/// A text with its full-width digits as ASCII ones.
pub fn narrow(text: &str) -> Cow<'_, str> {
    if text.is_ascii() {
        text.into()
    } else {
        text.chars().map(narrow_digit).collect()
    }
}

impl Token {
    pub fn symbol(symbol: char) -> Self {
        if symbol == '_' {
            Self::Hole
        } else {
            Self::Symbol(symbol)
        }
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
        let words = [
            ("on", true),
            ("off", false),
            ("true", true),
            ("false", false),
        ];
        words
            .iter()
            .find(|(word, _)| word.eq_ignore_ascii_case(text))
            .map(|&(_, on)| Self::Switch(on))
    }

    /// The token of a whole number in decimal. Spreadsheets and NumPy write 1 as `1.0`, `1.`, `1E+00`
    /// or `1.000e+00`. The exponent needs its sign, since `1e0` is three hex digits.
    pub fn decimal(text: &str) -> Option<Self> {
        let text = narrow(text);
        let (digits, exponent) = text.split_once(['e', 'E']).unwrap_or((&text, "+"));
        let whole = digits.split('.').next()?;
        let plain = whole.starts_with(|first: char| first.is_ascii_digit())
            && (whole.len() == 1 || !whole.starts_with('0'));
        let number: f64 = text
            .parse()
            .ok()
            .filter(|_| plain && exponent.starts_with(['+', '-']))?;
        (f64::from(number as u32) == number).then(|| Self::number(number as u32))
    }

    /// The token of a text that is known to be one cell.
    pub fn of(text: &str, alphabet: Option<&Alphabet>) -> Option<Self> {
        let word = alphabet.and_then(|alphabet| alphabet.own_word(text));
        word.map(Self::Word)
            .or_else(|| Self::single(text))
            .or_else(|| Self::decimal(text))
    }
}

impl Display for Token {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Hole => f.write_str("`_`"),
            Self::Symbol(symbol) => write!(f, "`{}`", excerpt(&symbol.to_string())),
            Self::Switch(on) => f.write_str(if *on { "`on`" } else { "`off`" }),
            Self::Number(number) => write!(f, "`{number}`"),
            Self::Word(state) => write!(f, "of state {state}"),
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
        let hint = " If that line is a title above just one board, remove it; several boards go to /v1/batch, with `rows`.";
        if self.index == 0 && self.line.is_some() {
            hint
        } else {
            ""
        }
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
    /// The length of each row, if they may differ. Holes then fill the rows up to `cols`.
    pub lengths: Option<Vec<usize>>,
}

impl Sheet {
    /// The indices of the holes, in order.
    pub fn holes(&self) -> impl Iterator<Item = usize> {
        self.places_of(Token::Hole)
    }

    fn places_of(&self, token: Token) -> impl Iterator<Item = usize> {
        let id = self.seen.iter().position(|seen| seen.token == token);
        let cells = if id.is_some() {
            self.cells.as_slice()
        } else {
            &[]
        };
        (0..cells.len()).filter(move |&cell| Some(usize::from(cells[cell])) == id)
    }

    /// The indices of a goal's `?`, unless that is a state. They then read as holes do.
    pub fn take_wildcards(&mut self, alphabet: &Alphabet) -> Vec<usize> {
        let wildcard = Token::Symbol('?');
        if alphabet.own('?').is_some() {
            return Vec::new();
        }
        let places = self.places_of(wildcard).collect();
        self.seen
            .iter_mut()
            .filter(|seen| seen.token == wildcard)
            .for_each(|seen| seen.token = Token::Hole);
        places
    }

    /// Gives a sheet the `rows` and `cols` that are known, cutting it into rows if it `is_flat`.
    /// Fails with the size that it has.
    pub fn fit(
        &mut self,
        rows: Option<usize>,
        cols: Option<usize>,
        is_flat: bool,
    ) -> Result<(), (usize, usize)> {
        let fits = |size: &(usize, usize)| {
            rows.is_none_or(|rows| rows == size.0) && cols.is_none_or(|cols| cols == size.1)
        };
        let (own, cells) = ((self.rows, self.cols), self.cells.len());
        let cut = rows
            .map(|rows| (rows, cells / rows))
            .or(cols.map(|cols| (cells / cols, cols)));
        let cut =
            cut.filter(|(rows, cols)| is_flat && self.lengths.is_none() && rows * cols == cells);
        (self.rows, self.cols) = [own].into_iter().chain(cut).find(fits).ok_or(own)?;
        Ok(())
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
    indent: Option<usize>,
    /// The first row whose cells stand together, and the first with spaces between them, with their widths.
    spacings: [Option<(Row, usize)>; 2],
}

impl SheetBuilder {
    pub fn new(
        Reader {
            most_cells, is_hex, ..
        }: Reader,
    ) -> Self {
        let sheet = Sheet {
            rows: 0,
            cols: 0,
            cells: Vec::with_capacity(128),
            seen: Vec::new(),
            lengths: is_hex.then(Vec::new),
        };
        let (first, row, row_start, indent, spacings) = Default::default();
        Self {
            sheet,
            most_cells,
            ascii: [UNSEEN; 128],
            first,
            row,
            row_start,
            indent,
            spacings,
        }
    }

    /// Adds the row whose tokens `fill` pushes.
    pub fn row<E: From<Error>>(
        &mut self,
        line: Option<usize>,
        fill: impl FnOnce(&mut Self) -> Result<(), E>,
    ) -> Result<(), E> {
        (self.row, self.row_start) = (
            Row {
                index: self.sheet.rows,
                line,
            },
            self.sheet.cells.len(),
        );
        fill(self)?;
        if self.row.index == 0 {
            (self.first, self.sheet.cols) = (self.row, self.col());
        }
        self.sheet.rows += 1;
        let (row, len, first, cols) = (self.row, self.col(), self.first, self.sheet.cols);
        if let Some(lengths) = &mut self.sheet.lengths {
            lengths.push(len);
            self.sheet.cols = cols.max(len);
            return Ok(
                self.make_room((self.sheet.rows * self.sheet.cols) - self.sheet.cells.len())?
            );
        }
        if len == cols {
            return Ok(());
        }
        let hint = if row.index == 1 {
            first.title_hint()
        } else {
            ""
        };
        let detail = format!(
            "Every row needs the same number of cells, but {row} has {len}, against {cols} in {first}.{hint} \
             Write `_` for a missing tile."
        );
        Err(ErrorKind::Ragged.because(detail).into())
    }

    /// Notes the empty fields that open this row. A table may be shifted to the right, but only as a whole.
    pub(super) fn indent(&mut self, fields: usize) -> Result<(), Error> {
        if *self.indent.get_or_insert(fields) == fields {
            return Ok(());
        }
        Err(super::row::empty_field(format!(
            "The start of {}, or of a row above it,",
            self.row
        )))
    }

    /// Notes whether this row's `text` has spaces between its cells.
    pub(super) fn spacing(&mut self, apart: bool, text: &str) {
        // The tip of a hex board is one cell, with no spaces to show.
        if self.sheet.lengths.is_some() && text.trim().chars().count() == 1 {
            return;
        }
        self.spacings[usize::from(apart)].get_or_insert_with(|| (self.row, text.chars().count()));
    }

    /// The row and the column of the next token.
    pub(super) fn place(&self) -> (Row, usize) {
        (self.row, self.col())
    }

    fn col(&self) -> usize {
        self.sheet.cells.len() - self.row_start
    }

    fn make_room(&self, cells: usize) -> Result<(), Error> {
        if self.sheet.cells.len() + cells <= self.most_cells {
            return Ok(());
        }
        Err(ErrorKind::TooLarge.because(format!(
            "At {}, the board passes the limit of {} cells.",
            self.row, self.most_cells
        )))
    }

    pub fn push(&mut self, token: Token) -> Result<(), Error> {
        self.make_room(1)?;
        let id = self.id(token)?;
        self.sheet.cells.push(id);
        Ok(())
    }

    /// Adds a cell for each symbol.
    pub(super) fn push_run(&mut self, run: &str) -> Result<(), Error> {
        self.make_room(run.len())
            .or_else(|_| self.make_room(run.chars().count()))?;
        for symbol in run.chars() {
            let id = match self.ascii.get(symbol as usize) {
                Some(&id) if id != UNSEEN => id,
                _ => self.id(Token::symbol(symbol))?,
            };
            self.sheet.cells.push(id);
        }
        Ok(())
    }

    fn id(&mut self, token: Token) -> Result<u8, Error> {
        if let Some(id) = self.sheet.seen.iter().position(|seen| seen.token == token) {
            return Ok(id as u8);
        }
        let (id, sighting) = (
            self.sheet.seen.len(),
            Sighting {
                token,
                row: self.row,
                col: self.col(),
            },
        );
        if id == MOST_TOKENS {
            let detail = format!(
                "With {sighting}, there are over {id} different symbols. A board has at most 16."
            );
            return Err(ErrorKind::UnknownSymbol.because(detail));
        }
        self.sheet.seen.push(sighting);
        if let Token::Symbol(symbol @ ..='\x7f') = token {
            self.ascii[symbol as usize] = id as u8;
        }
        Ok(id as u8)
    }

    pub fn finish(mut self) -> Result<Sheet, Error> {
        if self.sheet.seen.iter().all(|seen| seen.token == Token::Hole) {
            return Err(ErrorKind::Empty
                .because(r#"The board has no cells. Give its rows, such as ["RRG","RGG"]."#));
        }
        // A drawing such as `# #` above ` ##` has as many symbols in each row, and is no 2×2 board.
        if let [Some((together, width)), Some((apart, other))] = self.spacings
            && (width == other || self.sheet.seen.len() == 1)
        {
            return Err(ErrorKind::Ambiguous.because(format!(
                "There are spaces between the cells of {apart} but not of {together}, so a space may be a cell. Write \
                 each cell's state, or `_` for a hole, and write all rows alike."
            )));
        }
        if let Some(lengths) = self.sheet.lengths.clone() {
            let (hole, written) = (self.id(Token::Hole)?, std::mem::take(&mut self.sheet.cells));
            let mut written = written.into_iter();
            for len in lengths {
                self.sheet.cells.extend(
                    written
                        .by_ref()
                        .take(len)
                        .chain(std::iter::repeat(hole))
                        .take(self.sheet.cols),
                );
            }
        }
        Ok(self.sheet)
    }
}
