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
use crate::api::answer::{BatchAnswer, BatchResult, GenerateAnswer, SolveAnswer, Status};
use crate::api::request::{BatchRequest, GenerateRequest, ParsedPuzzle};

/// A board is scaled to fit a square with this side, but a cell has at least one pixel.
const BOARD_SIDE: usize = 120;
const WIDEST_CELL: usize = 40;
/// The pixels between cards, and around them all.
const GAP: usize = 20;
const CAPTION_HEIGHT: usize = 26;
/// The width of a dot in each half of a caption, unless they would then run together.
const NUMBER_SCALE: usize = 2;
const MINIMUM_SCALE: usize = 4;
/// A row has room for a multiple of so many cards, so that a number is easy to find.
const CARDS_IN_A_ROW: usize = 10;

/// One level, as far as it is known.
pub struct Card<'a> {
    /// `None` if it could not be read.
    board: Option<(&'a ParsedPuzzle, &'a [u8])>,
    minimum: Minimum,
}

/// The right half of a caption.
struct Minimum {
    label: Label,
    colour: Colour,
}

impl Minimum {
    fn sign(sign: Sign, colour: Colour) -> Self {
        let mut label = Label::default();
        label.append_sign(sign);
        Self { label, colour }
    }

    fn proven(moves: u64) -> Self {
        let mut label = Label::default();
        label.append_number(moves as usize);
        let colour = PROVEN;
        Self { label, colour }
    }

    /// Moves that are unproven have a question mark, and a wrong par follows them after a slash.
    fn of(answer: &SolveAnswer) -> Self {
        let mut minimum = match answer.status {
            Status::Unsolvable => return Self::sign(Sign::Cross, WRONG),
            Status::Unknown => return Self::sign(Sign::Question, UNPROVEN),
            Status::Optimal | Status::Feasible => Self::proven(answer.moves.unwrap_or(0) as u64),
        };
        if answer.minimum().is_none() {
            minimum.label.append_sign(Sign::Question);
            minimum.colour = UNPROVEN;
        }
        if let Some(verdict) = answer.par_holds
            && verdict.holds == Some(false)
        {
            minimum.label.append_sign(Sign::Slash);
            minimum.label.append_number(verdict.par as usize);
            minimum.colour = WRONG;
        }
        minimum
    }
}

impl<'a> Card<'a> {
    pub fn of_generated(
        request: &'a GenerateRequest,
        answer: &'a GenerateAnswer,
    ) -> impl Iterator<Item = Self> {
        answer.puzzles.iter().map(|made| Self {
            board: Some((&request.like, &made.cells)),
            minimum: Minimum::proven(made.moves),
        })
    }

    pub fn of_batch(
        request: &'a BatchRequest,
        answer: &'a BatchAnswer,
    ) -> impl Iterator<Item = Self> {
        let pairs = request.items.iter().zip(&answer.results);
        pairs.map(|(item, result)| {
            let minimum = match result {
                BatchResult::Answer(answer) => Minimum::of(answer),
                BatchResult::Failure(_) => Minimum::sign(Sign::Exclamation, WRONG),
                BatchResult::Unread(_) => Minimum::sign(Sign::Question, UNPROVEN),
            };
            let parsed = item.puzzle().map(|puzzle| &puzzle.parsed);
            let board = parsed.map(|parsed| (parsed, parsed.puzzle.board()));
            Self { board, minimum }
        })
    }

    /// The card of a puzzle and its answer, or with `None` of one that was refused.
    pub fn of_solved(solved: Option<(&'a ParsedPuzzle, &SolveAnswer)>) -> Self {
        match solved {
            Some((parsed, answer)) => Self {
                board: Some((parsed, parsed.puzzle.board())),
                minimum: Minimum::of(answer),
            },
            None => Self {
                board: None,
                minimum: Minimum::sign(Sign::Exclamation, WRONG),
            },
        }
    }

    fn size(&self) -> Size {
        card_size(self.board.map(|(parsed, _)| parsed))
    }

    fn paint(&self, number: usize, canvas: &mut Canvas, left: usize) {
        self.paint_caption(number, canvas, left);
        if let Some((parsed, cells)) = self.board {
            let origin = Point {
                x: left,
                y: CAPTION_HEIGHT,
            };
            let look_of = |cell: usize| state_look(cells[cell], &parsed.alphabet);
            canvas.paint(&panel_of(parsed), origin, look_of);
        }
    }

    fn paint_caption(&self, number: usize, canvas: &mut Canvas, left: usize) {
        let width = self.size().width;
        let mut name = Label::default();
        name.append_number(number);
        let Minimum { label, colour } = &self.minimum;
        let room = width - name.size(NUMBER_SCALE).width - GAP / 2;
        let scale = (room / label.size(1).width).min(MINIMUM_SCALE);

        // Both halves stand on one line, a little above the board.
        let base = CAPTION_HEIGHT - MINIMUM_SCALE;
        let name_corner = Point {
            x: left,
            y: base - name.size(NUMBER_SCALE).height,
        };
        canvas.write(&name, NUMBER_SCALE, name_corner, FAINT);
        let corner = Point {
            x: left + width - label.size(scale).width,
            y: base - label.size(scale).height,
        };
        canvas.write(label, scale, corner, *colour);
    }
}

fn panel_of(parsed: &ParsedPuzzle) -> Panel<'_> {
    let rules = parsed.puzzle.rules();
    let longer_side = rules.rows().max(rules.cols());
    Panel::new(rules, (BOARD_SIDE / longer_side).clamp(1, WIDEST_CELL))
}

/// A card is never too narrow for its caption.
fn card_size(parsed: Option<&ParsedPuzzle>) -> Size {
    let board = parsed.map(|parsed| panel_of(parsed).size());
    Size {
        width: board.map_or(0, |board| board.width).max(BOARD_SIDE),
        height: board.map_or(0, |board| board.height) + CAPTION_HEIGHT,
    }
}

/// The width of a sheet for cards of these sizes. It is about square, if they are many.
fn sheet_width(sizes: impl Iterator<Item = Size>) -> usize {
    let mut area = 0;
    let mut widest = BOARD_SIDE + GAP;
    let mut in_one_row = 0;
    for size in sizes {
        area += (size.width + GAP) * (size.height + GAP);
        widest = widest.max(size.width + GAP);
        in_one_row += size.width + GAP;
    }
    let least_row = CARDS_IN_A_ROW * (BOARD_SIDE + GAP);
    let row = (area.isqrt() / least_row).max(1) * least_row;
    GAP + row.min(in_one_row).max(widest)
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
        let sizes = puzzles.map(card_size);
        let tallest = sizes.clone().map(|size| size.height).max().unwrap_or(0);
        let band = Size {
            width: sheet_width(sizes.clone()),
            height: tallest + GAP,
        };
        // A card's caption has two small lists of its own.
        Canvas::bytes(band) + sizes.count() * 3 * size_of::<Card>()
    }

    pub fn write(&self, out: &mut impl Write) -> io::Result<()> {
        let width = sheet_width(self.0.iter().map(Card::size));
        let rows = self.rows(width);
        let heights = rows.iter().map(|row| self.row_height(row.clone()));
        let height = GAP + heights.sum::<usize>();

        let top_margin = Canvas::new(Size { width, height: GAP });
        let bands = rows.into_iter().map(|row| self.painted_row(row, width));
        let size = Size { width, height };
        write_png(size, [top_margin].into_iter().chain(bands), out)
    }

    /// The height of the tallest card in a row, and of the gap below it.
    fn row_height(&self, row: Range<usize>) -> usize {
        let tallest = self.0[row].iter().map(|card| card.size().height).max();
        tallest.unwrap_or(0) + GAP
    }

    fn painted_row(&self, row: Range<usize>, width: usize) -> Canvas {
        let height = self.row_height(row.clone());
        let mut band = Canvas::new(Size { width, height });
        let mut left = GAP;
        for index in row {
            let card = &self.0[index];
            card.paint(index + 1, &mut band, left);
            left += card.size().width + GAP;
        }
        band
    }

    /// Cuts the cards into rows that fit a sheet of this width.
    fn rows(&self, width: usize) -> Vec<Range<usize>> {
        let mut rows = Vec::new();
        let mut first = 0;
        let mut right = GAP;
        for (at, card) in self.0.iter().enumerate() {
            let step = card.size().width + GAP;
            if right + step > width {
                rows.push(first..at);
                first = at;
                right = GAP;
            }
            right += step;
        }
        rows.push(first..self.0.len());
        rows
    }
}
