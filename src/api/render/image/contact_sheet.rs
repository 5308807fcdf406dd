//! Many boards in one PNG, with no solutions. Each is a *card*: the board, and above it a caption
//! with its number on the left and its minimum on the right.
//!
//! Cards follow one another as words do in a text, so boards of one size make a grid. The sheet is
//! painted a row of cards at a time, and never held whole.

use std::io::{self, Write};
use std::ops::Range;

use super::canvas::{Canvas, Colour, FAINT, PROVEN, UNPROVEN, WRONG, write_png};
use super::label::{Label, Sign};
use super::panel::{Panel, Point, Size};
use super::state_look;
use crate::api::puzzle::ParsedPuzzle;

/// A sheet with more cards than this is drawn at half the size, or it would take long to write, and
/// be too large for most viewers to open.
const MOST_LARGE_CARDS: usize = 2500;
/// A row has room for a multiple of so many cards, so that a number is easy to find.
const CARDS_IN_A_ROW: usize = 10;

/// The sizes of a sheet's parts, in pixels.
struct Style {
    /// A board is scaled to fit a square with this side, but a cell has at least one pixel.
    board_side: usize,
    widest_cell: usize,
    /// Between cards, and around them all.
    gap: usize,
    caption_height: usize,
    /// The width of a dot in each half of a caption, unless they would then run together.
    number_scale: usize,
    minimum_scale: usize,
}

impl Style {
    fn for_cards(count: usize) -> Self {
        let zoom = if count > MOST_LARGE_CARDS { 1 } else { 2 };
        Self {
            board_side: 60 * zoom,
            widest_cell: 20 * zoom,
            gap: 10 * zoom,
            caption_height: 13 * zoom,
            number_scale: zoom,
            minimum_scale: 2 * zoom,
        }
    }
}

/// One level, as far as it is known.
pub struct Card<'a> {
    /// `None` if it could not be read.
    board: Option<(&'a ParsedPuzzle, &'a [u8])>,
    minimum: Minimum,
}

/// The right half of a caption.
pub struct Minimum {
    label: Label,
    colour: Colour,
}

impl Minimum {
    fn sign(sign: Sign, colour: Colour) -> Self {
        let mut label = Label::default();
        label.append_sign(sign);
        Self { label, colour }
    }

    pub fn proven(moves: u64) -> Self {
        let mut label = Label::default();
        label.append_number(moves as usize);
        let colour = PROVEN;
        Self { label, colour }
    }

    pub fn unsolvable() -> Self {
        Self::sign(Sign::Cross, WRONG)
    }

    /// An error stands in place of the answer.
    pub fn failed() -> Self {
        Self::sign(Sign::Exclamation, WRONG)
    }

    pub fn unknown() -> Self {
        Self::sign(Sign::Question, UNPROVEN)
    }

    pub fn unproven(moves: u64) -> Self {
        let mut minimum = Self::proven(moves);
        minimum.label.append_sign(Sign::Question);
        minimum.colour = UNPROVEN;
        minimum
    }

    /// A wrong par follows the moves after a slash.
    pub fn beside_wrong_par(mut self, par: u64) -> Self {
        self.label.append_sign(Sign::Slash);
        self.label.append_number(par as usize);
        self.colour = WRONG;
        self
    }
}

impl<'a> Card<'a> {
    /// A board under the rules of `like`. One of numbers is not drawn.
    pub fn new(like: &'a ParsedPuzzle, board: &'a [u8], minimum: Minimum) -> Self {
        let board = (!like.puzzle.rules().has_sizes()).then_some((like, board));
        Self { board, minimum }
    }

    /// A puzzle that was refused.
    pub fn refused() -> Self {
        Self {
            board: None,
            minimum: Minimum::failed(),
        }
    }

    /// A puzzle that was not read in time.
    pub fn unread() -> Self {
        Self {
            board: None,
            minimum: Minimum::unknown(),
        }
    }

    fn size(&self, style: &Style) -> Size {
        card_size(self.board.map(|(parsed, _)| parsed), style)
    }

    fn paint(&self, number: usize, canvas: &mut Canvas, left: usize, style: &Style) {
        self.paint_caption(number, canvas, left, style);
        if let Some((parsed, cells)) = self.board {
            let origin = Point {
                x: left,
                y: style.caption_height,
            };
            let look_of = |cell: usize| state_look(cells[cell], &parsed.alphabet);
            canvas.paint(&panel_of(parsed, style), origin, look_of);
        }
    }

    fn paint_caption(&self, number: usize, canvas: &mut Canvas, left: usize, style: &Style) {
        let width = self.size(style).width;
        let mut name = Label::default();
        name.append_number(number);
        let Minimum { label, colour } = &self.minimum;
        let room = width - name.size(style.number_scale).width - style.gap / 2;
        let scale = (room / label.size(1).width).min(style.minimum_scale);

        // Both halves stand on one line, a little above the board.
        let base = style.caption_height - style.minimum_scale;
        let name_corner = Point {
            x: left,
            y: base - name.size(style.number_scale).height,
        };
        canvas.write(&name, style.number_scale, name_corner, FAINT);
        let corner = Point {
            x: left + width - label.size(scale).width,
            y: base - label.size(scale).height,
        };
        canvas.write(label, scale, corner, *colour);
    }
}

fn panel_of<'p>(parsed: &'p ParsedPuzzle, style: &Style) -> Panel<'p> {
    let rules = parsed.puzzle.rules();
    let longer_side = rules.rows().max(rules.cols());
    Panel::new(
        rules,
        (style.board_side / longer_side).clamp(1, style.widest_cell),
    )
}

/// A card is never too narrow for its caption.
fn card_size(parsed: Option<&ParsedPuzzle>, style: &Style) -> Size {
    let board = parsed.map(|parsed| panel_of(parsed, style).size());
    Size {
        width: board.map_or(0, |board| board.width).max(style.board_side),
        height: board.map_or(0, |board| board.height) + style.caption_height,
    }
}

/// The width of a sheet for cards of these sizes. It is about square, if they are many.
fn sheet_width(sizes: impl Iterator<Item = Size>, style: &Style) -> usize {
    let mut area = 0;
    let mut widest = style.board_side + style.gap;
    let mut in_one_row = 0;
    for size in sizes {
        area += (size.width + style.gap) * (size.height + style.gap);
        widest = widest.max(size.width + style.gap);
        in_one_row += size.width + style.gap;
    }
    let least_row = CARDS_IN_A_ROW * (style.board_side + style.gap);
    let row = (area.isqrt() / least_row).max(1) * least_row;
    style.gap + row.min(in_one_row).max(widest)
}

pub struct ContactSheet<'a>(Vec<Card<'a>>);

impl<'a> FromIterator<Card<'a>> for ContactSheet<'a> {
    fn from_iter<I: IntoIterator<Item = Card<'a>>>(cards: I) -> Self {
        Self(cards.into_iter().collect())
    }
}

impl ContactSheet<'_> {
    /// The most memory that drawing these puzzles takes.
    pub fn bytes<'p>(puzzles: impl Iterator<Item = Option<&'p ParsedPuzzle>> + Clone) -> usize {
        let style = &Style::for_cards(puzzles.clone().count());
        let sizes = puzzles.map(|parsed| card_size(parsed, style));
        let tallest = sizes.clone().map(|size| size.height).max().unwrap_or(0);
        let band = Size {
            width: sheet_width(sizes.clone(), style),
            height: tallest + style.gap,
        };
        // A card's caption has two small lists of its own.
        Canvas::bytes(band) + sizes.count() * 3 * size_of::<Card>()
    }

    pub fn write(&self, out: &mut impl Write) -> io::Result<()> {
        let style = &Style::for_cards(self.0.len());
        let width = sheet_width(self.0.iter().map(|card| card.size(style)), style);
        let rows = self.rows(width, style);
        let heights = rows.iter().map(|row| self.row_height(row.clone(), style));
        let height = style.gap + heights.sum::<usize>();

        let top_margin = Canvas::new(Size {
            width,
            height: style.gap,
        });
        let bands = rows
            .into_iter()
            .map(|row| self.painted_row(row, width, style));
        let size = Size { width, height };
        write_png(size, [top_margin].into_iter().chain(bands), out)
    }

    /// The height of the tallest card in a row, and of the gap below it.
    fn row_height(&self, row: Range<usize>, style: &Style) -> usize {
        let tallest = self.0[row].iter().map(|card| card.size(style).height).max();
        tallest.unwrap_or(0) + style.gap
    }

    fn painted_row(&self, row: Range<usize>, width: usize, style: &Style) -> Canvas {
        let height = self.row_height(row.clone(), style);
        let mut band = Canvas::new(Size { width, height });
        let mut left = style.gap;
        for index in row {
            let card = &self.0[index];
            card.paint(index + 1, &mut band, left, style);
            left += card.size(style).width + style.gap;
        }
        band
    }

    /// Cuts the cards into rows that fit a sheet of this width.
    fn rows(&self, width: usize, style: &Style) -> Vec<Range<usize>> {
        let mut rows = Vec::new();
        let mut first = 0;
        let mut right = style.gap;
        for (at, card) in self.0.iter().enumerate() {
            let step = card.size(style).width + style.gap;
            if right + step > width {
                rows.push(first..at);
                first = at;
                right = style.gap;
            }
            right += step;
        }
        rows.push(first..self.0.len());
        rows
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn pixels(cards: usize) -> u32 {
        let sheet = ContactSheet::from_iter((0..cards).map(|_| Card::refused()));
        let mut image = Vec::new();
        sheet.write(&mut image).unwrap();
        let reader = png::Decoder::new(io::Cursor::new(image))
            .read_info()
            .unwrap();
        reader.info().width * reader.info().height
    }

    #[test]
    fn a_long_sheet_has_a_quarter_of_the_pixels() {
        let shrinkage = pixels(MOST_LARGE_CARDS) as f32 / pixels(MOST_LARGE_CARDS + 1) as f32;
        assert!((3.8..4.2).contains(&shrinkage), "{shrinkage}");
    }
}
