//! Builds a sheet one row at a time, and refuses rows that do not go together.

use super::gaps::empty_field;
use super::reader::Reader;
use super::sheet::{Sheet, SheetRow, Sighting, TokenSpot};
use super::token::Token;
use crate::error::{Error, ErrorKind};

/// More kinds of token than any alphabet has, in both cases.
const MOST_TOKENS: usize = 64;
/// Room for the cells of most boards, so that their list never has to grow.
const USUAL_CELLS: usize = 128;
/// How many ASCII symbols there are.
const ASCII_LEN: usize = 128;
/// Stands for the index of a token that has not been seen, in less room than `None` would take.
const UNSEEN: u8 = u8::MAX;

/// How a row's cells are written.
#[derive(Clone, Copy)]
pub enum Spacing {
    /// As in `101`.
    Together,
    /// With spaces, as in `1 0 1`.
    Apart,
}

/// A row, and how many characters its text has.
#[derive(Clone, Copy)]
struct WrittenRow {
    row: SheetRow,
    width: usize,
    /// The spaces before its first cell.
    margin: usize,
}

pub struct SheetBuilder {
    sheet: Sheet,
    most_cells: usize,
    about_limit: &'static str,
    /// The index in the sheet's `seen` of each ASCII symbol's token, which spares a search.
    ascii_indices: [u8; ASCII_LEN],
    first_row: SheetRow,
    /// The row that is being filled, and the index of its first cell.
    row: SheetRow,
    row_start: usize,
    /// How many empty fields open each row, once a row has shown it.
    indent: Option<usize>,
    /// The first row with each [`Spacing`].
    first_together: Option<WrittenRow>,
    first_apart: Option<WrittenRow>,
    /// The first line that has another margin than those above it.
    first_shifted: Option<SheetRow>,
}

impl SheetBuilder {
    pub fn new(reader: Reader) -> Self {
        let sheet = Sheet {
            rows: 0,
            cols: 0,
            cells: Vec::with_capacity(USUAL_CELLS),
            seen: Vec::new(),
            numbers: Vec::new(),
            lengths: reader.is_hex.then(Vec::new),
            is_unshaped: false,
        };
        let row = SheetRow {
            index: 0,
            line: None,
        };
        Self {
            sheet,
            most_cells: reader.most_cells,
            about_limit: reader.about_limit,
            ascii_indices: [UNSEEN; ASCII_LEN],
            first_row: row,
            row,
            row_start: 0,
            indent: None,
            first_together: None,
            first_apart: None,
            first_shifted: None,
        }
    }

    /// Adds the row whose tokens `fill` pushes.
    pub fn row<E: From<Error>>(
        &mut self,
        line: Option<usize>,
        fill: impl FnOnce(&mut Self) -> Result<(), E>,
    ) -> Result<(), E> {
        self.row = SheetRow {
            index: self.sheet.rows,
            line,
        };
        self.row_start = self.sheet.cells.len();
        fill(self)?;
        self.end_row()?;
        Ok(())
    }

    #[inline]
    fn end_row(&mut self) -> Result<(), Error> {
        let len = self.row_len();
        if self.row.index == 0 {
            self.first_row = self.row;
            self.sheet.cols = len;
        }
        self.sheet.rows += 1;

        if let Some(lengths) = &mut self.sheet.lengths {
            lengths.push(len);
            self.sheet.cols = self.sheet.cols.max(len);
            // The holes that will fill the rows up count towards the limit.
            let padding = self.sheet.rows * self.sheet.cols - self.sheet.cells.len();
            return self.check_room(padding);
        }
        if len != self.sheet.cols {
            return Err(self.ragged());
        }
        Ok(())
    }

    #[cold]
    fn ragged(&self) -> Error {
        ErrorKind::Ragged.because(format!(
            "Every row needs the same number of cells, but {} has {}, against {} in {}. Write \
             `_` for a missing tile.",
            self.row,
            self.row_len(),
            self.sheet.cols,
            self.first_row
        ))
    }

    /// Notes the empty fields that open this row. A table may be shifted to the right, but only as
    /// a whole.
    pub(super) fn note_indent(&mut self, fields: usize) -> Result<(), Error> {
        let usual = *self.indent.get_or_insert(fields);
        if fields != usual {
            let place = format!("The start of {}, or of a row above it,", self.row);
            return Err(empty_field(&place));
        }
        Ok(())
    }

    /// Notes how this row's `text` is spaced, for [`Self::check_spacing`].
    pub(super) fn note_spacing(&mut self, spacing: Spacing, text: &str) {
        // The tip of a hex board is one cell, with no spaces to show.
        if self.sheet.lengths.is_some() && text.trim().chars().count() == 1 {
            return;
        }
        let first = match spacing {
            Spacing::Together => &mut self.first_together,
            Spacing::Apart => &mut self.first_apart,
        };
        let margin = text.bytes().take_while(|&byte| byte == b' ').count();
        let first = first.get_or_insert_with(|| WrittenRow {
            row: self.row,
            width: text.chars().count(),
            margin,
        });
        if margin != first.margin && self.row.line.is_some() {
            self.first_shifted.get_or_insert(self.row);
        }
    }

    /// Where the next token will stand.
    pub(super) fn place(&self) -> TokenSpot {
        TokenSpot {
            row: self.row,
            col: self.row_len(),
        }
    }

    /// How many cells this row has so far.
    fn row_len(&self) -> usize {
        self.sheet.cells.len() - self.row_start
    }

    fn has_room(&self, more_cells: usize) -> bool {
        self.sheet.cells.len() + more_cells <= self.most_cells
    }

    fn check_room(&self, more_cells: usize) -> Result<(), Error> {
        if !self.has_room(more_cells) {
            return Err(ErrorKind::TooLarge.because(format!(
                "At {}, the board passes the limit of {} cells{}.",
                self.row, self.most_cells, self.about_limit
            )));
        }
        Ok(())
    }

    pub fn push(&mut self, mut token: Token) -> Result<(), Error> {
        self.check_room(1)?;
        if let Token::Decimal(number) = token {
            self.sheet.numbers.push(number);
            token = Token::Decimal(self.sheet.numbers[0]);
        }
        let index = self.intern(token)?;
        self.sheet.cells.push(index);
        Ok(())
    }

    /// Adds a cell for each symbol.
    pub(super) fn push_run(&mut self, run: &str) -> Result<(), Error> {
        // A symbol takes at least one byte, so if there is room for the bytes it needs no count.
        if !self.has_room(run.len()) {
            self.check_room(run.chars().count())?;
        }
        for symbol in run.chars() {
            let index = match self.ascii_indices.get(symbol as usize) {
                Some(&index) if index != UNSEEN => index,
                _ => self.intern(Token::symbol(symbol))?,
            };
            self.sheet.cells.push(index);
        }
        Ok(())
    }

    /// A token's index in the sheet's `seen`. A new one is added there, with its place.
    fn intern(&mut self, token: Token) -> Result<u8, Error> {
        if let Some(index) = self.sheet.index_of(token) {
            return Ok(index);
        }
        let sighting = Sighting {
            token,
            place: self.place(),
        };
        if self.sheet.seen.len() == MOST_TOKENS {
            return Err(ErrorKind::UnknownSymbol.because(format!(
                "With {sighting}, there are over {MOST_TOKENS} different symbols. A board has at \
                 most 16."
            )));
        }

        let index = self.sheet.seen.len() as u8;
        self.sheet.seen.push(sighting);
        if let Token::Symbol(symbol) = token
            && symbol.is_ascii()
        {
            self.ascii_indices[symbol as usize] = index;
        }
        Ok(index)
    }

    pub fn finish(mut self) -> Result<Sheet, Error> {
        if self.sheet.seen.iter().all(|seen| seen.token == Token::Hole) {
            let detail = r#"The board has no cells. Give its rows, such as ["RRG","RGG"]."#;
            return Err(ErrorKind::Empty.because(detail));
        }
        self.check_spacing()?;
        if let Some(lengths) = self.sheet.lengths.take() {
            self.pad_rows(&lengths)?;
            self.sheet.lengths = Some(lengths);
        }
        Ok(self.sheet)
    }

    /// Refuses a drawing in which a space is a cell. `# #` above ` ##` has as many symbols in each
    /// row, and yet is no 2×2 board.
    fn check_spacing(&self) -> Result<(), Error> {
        // A drawing may also show by having only lit cells, in lines that begin at different places.
        if let Some(shifted) = self.first_shifted
            && let [only] = self.sheet.seen.as_slice()
            && matches!(only.token, Token::Symbol('#' | '*' | '●'))
            && self.sheet.lengths.is_none()
        {
            return Err(ErrorKind::Ambiguous.because(format!(
                "The cells of {shifted} begin further left or right than those above, so a space \
                 may be a cell. Write each cell's state, or `_` for a hole."
            )));
        }
        let (Some(together), Some(apart)) = (self.first_together, self.first_apart) else {
            return Ok(());
        };
        // A drawing's rows are of one width. If it has lost the spaces at their ends, it still
        // shows by having only one symbol.
        if together.width == apart.width || self.sheet.seen.len() == 1 {
            return Err(ErrorKind::Ambiguous.because(format!(
                "There are spaces between the cells of {} but not of {}, so a space may be a \
                 cell. Write each cell's state, or `_` for a hole, and write all rows alike.",
                apart.row, together.row
            )));
        }
        Ok(())
    }

    /// Fills rows of these lengths up to the longest, with holes.
    fn pad_rows(&mut self, lengths: &[usize]) -> Result<(), Error> {
        let hole = self.intern(Token::Hole)?;
        let cols = self.sheet.cols;
        let mut padded = vec![hole; lengths.len() * cols];
        let mut start = 0;
        for (row, &len) in padded.chunks_exact_mut(cols).zip(lengths) {
            row[..len].copy_from_slice(&self.sheet.cells[start..start + len]);
            start += len;
        }
        debug_assert_eq!(start, self.sheet.cells.len());
        self.sheet.cells = padded;
        Ok(())
    }
}
