//! Boards and grids as pictures for a terminal.

use std::fmt::{self, Display};
use std::io::{self, Write};

use anstyle::{AnsiColor, Style};

use super::format::Format;
use super::words;
use crate::api::answer::HexRows;
use crate::api::puzzle::ParsedPuzzle;
use crate::api::shapes;
use crate::puzzle::{Press, Pricing, Puzzle, Rules};

/// Wider boards stand above their presses, and have no spaces between cells.
const MOST_COLS_BESIDE: usize = 24;
/// The spaces between a board and the grid beside it.
pub const GUTTER: usize = 4;
const BOARD_TITLE: &str = "Board";

/// The colours of the states, if there are more than two. They repeat.
const PALETTE: [AnsiColor; 6] = [
    AnsiColor::Red,
    AnsiColor::Green,
    AnsiColor::BrightBlue,
    AnsiColor::Magenta,
    AnsiColor::Cyan,
    AnsiColor::Yellow,
];

/// Draws boards and grids of one puzzle as lines of text.
pub struct Pen<'a> {
    parsed: &'a ParsedPuzzle,
    coloured: bool,
}

/// How the cells of one value are drawn.
struct Look {
    style: Style,
    text: String,
}

impl Look {
    fn dimmed(text: &str) -> Self {
        Self {
            style: Style::new().dimmed(),
            text: text.into(),
        }
    }

    fn of_digit(digit: u8, pricing: Pricing) -> Self {
        if digit == 0 {
            return Self::dimmed(".");
        }
        let text = if pricing.goes_backwards() {
            format!("{:+}", pricing.times(digit))
        } else {
            format!("{digit:x}")
        };
        let style = Style::new().bold();
        Self { style, text }
    }
}

/// One row of a picture.
pub struct Line {
    text: String,
    /// The columns that it takes on a terminal, where the codes of its colours take none.
    width: usize,
}

impl Display for Line {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.text)
    }
}

impl<'a> Pen<'a> {
    pub fn new(parsed: &'a ParsedPuzzle, format: Format) -> Self {
        Self {
            parsed,
            coloured: format == Format::Coloured,
        }
    }

    pub fn rules(&self) -> &'a Rules {
        self.parsed.puzzle.rules()
    }

    pub fn heading(&self, text: &str, out: &mut impl Write) -> io::Result<()> {
        let bold = self.styled(Style::new().bold());
        writeln!(out, "{bold}{text}{bold:#}")
    }

    pub fn board(&self, title: &str, board: &[u8], out: &mut impl Write) -> io::Result<()> {
        section(title, self.board_lines(board), out)
    }

    /// Writes the board of a puzzle like its own, whatever its cells are.
    pub fn puzzle(&self, puzzle: &Puzzle, out: &mut impl Write) -> io::Result<()> {
        section(BOARD_TITLE, self.puzzle_lines(puzzle), out)
    }

    /// Writes a grid of presses: in the board's shape if the buttons sit on cells, and else as a
    /// list.
    pub fn presses(&self, title: &str, grid: &HexRows, out: &mut impl Write) -> io::Result<()> {
        let rules = self.rules();
        let pricing = rules.pricing();
        if rules.buttons_on_cells() {
            return section(title, self.digit_lines(grid, pricing), out);
        }
        let turn = |button| {
            let times = pricing.times(grid.at(button)).into();
            let press = shapes::Press::new(rules, Press { button, times });
            words::turn(press, rules)
        };
        let pressed = (0..rules.button_count()).filter(|&button| grid.at(button) > 0);
        section(title, pressed.map(turn), out)
    }

    /// Writes a board and a digit for each of its cells: beside it if there is room, and else
    /// below.
    pub fn side_by_side(
        &self,
        puzzle: &Puzzle,
        title: &str,
        digits: impl Iterator<Item = Line>,
        out: &mut impl Write,
    ) -> io::Result<()> {
        if self.is_wide() {
            self.puzzle(puzzle, out)?;
            return section(title, digits, out);
        }
        let widths = self.puzzle_lines(puzzle).map(|line| line.width);
        let left_width = widths.fold(BOARD_TITLE.len(), usize::max) + GUTTER;
        writeln!(out, "\n{BOARD_TITLE:left_width$}{title}")?;
        for (left, right) in self.puzzle_lines(puzzle).zip(digits) {
            let padding = " ".repeat(left_width - left.width);
            writeln!(out, "{left}{padding}{right}")?;
        }
        Ok(())
    }

    /// A symbol for each cell.
    pub fn board_lines(&self, board: &[u8]) -> impl Iterator<Item = Line> {
        let alphabet = &self.parsed.alphabet;
        let looks = (0..alphabet.states()).map(|state| Look {
            style: state_style(state, alphabet.states()),
            text: alphabet.symbol(state).into(),
        });
        self.lines(looks.collect(), |cell| board[cell].into())
    }

    fn puzzle_lines<'p>(&'p self, puzzle: &'p Puzzle) -> Box<dyn Iterator<Item = Line> + 'p> {
        if !puzzle.rules().has_sizes() {
            return Box::new(self.board_lines(puzzle.board()));
        }
        let looks = puzzle.numbers().into_iter().map(|number| Look {
            style: Style::new(),
            text: self.parsed.alphabet.spelling(number).into(),
        });
        Box::new(self.lines(looks.collect(), |cell| cell))
    }

    /// How often each cell is pressed, in decimal, with dots for the zeros.
    pub fn times_lines(&self, presses: &[Press]) -> impl Iterator<Item = Line> {
        let rules = self.rules();
        let mut looks = Vec::from_iter((0..rules.cells()).map(|_| Look::dimmed(".")));
        for Press { button, times } in presses {
            let text = if rules.is_reversible() {
                format!("{times:+}")
            } else {
                times.to_string()
            };
            let style = Style::new().bold();
            looks[*button] = Look { style, text };
        }
        self.lines(looks, |cell| cell)
    }

    /// A digit for each cell, with dots for the zeros. Where presses go both ways, it has a sign.
    pub fn digit_lines(&self, digits: &HexRows, pricing: Pricing) -> impl Iterator<Item = Line> {
        let looks = (0..self.parsed.alphabet.states()).map(|digit| Look::of_digit(digit, pricing));
        self.lines(looks.collect(), |cell| digits.at(cell).into())
    }

    /// Lays out the cells. Each has a value, which picks one of the `looks`. Rows of hexagons are
    /// indented by half cells.
    fn lines(
        &self,
        looks: Vec<Look>,
        value: impl Fn(usize) -> usize,
    ) -> impl Iterator<Item = Line> {
        let rules = self.rules();
        let gap = self.gap();
        let cell_width = self.cell_width(&looks);
        let pitch = cell_width + gap.len();

        // A board may have millions of cells, so each look is formatted only once.
        let drawn: Vec<String> = looks
            .iter()
            .map(|look| self.draw(look, cell_width))
            .collect();
        let hole = self.draw(&Look::dimmed("_"), cell_width);

        (0..rules.rows()).map(move |row| {
            let indent = rules.indent(row) * pitch / 2;
            let mut text = " ".repeat(indent);
            for col in 0..rules.row_len(row) {
                let cell = row * rules.cols() + col;
                if col > 0 {
                    text += gap;
                }
                text += if rules.is_hole(cell) {
                    &hole
                } else {
                    &drawn[value(cell)]
                };
            }
            let width = indent + rules.row_len(row) * pitch - gap.len();
            Line { text, width }
        })
    }

    fn is_wide(&self) -> bool {
        self.rules().cols() > MOST_COLS_BESIDE
    }

    /// What stands between two cells of a row.
    fn gap(&self) -> &str {
        if self.is_wide() && !self.rules().is_hex() && !self.rules().is_extended() {
            self.parsed.alphabet.gap()
        } else {
            " "
        }
    }

    fn cell_width(&self, looks: &[Look]) -> usize {
        let widths = looks.iter().map(|look| look.text.chars().count());
        let widest = widths.max().unwrap_or(1);
        if self.rules().is_hex() {
            // An odd width and its gap are even together, so half a cell is a whole number of
            // columns.
            widest | 1
        } else {
            widest
        }
    }

    fn draw(&self, look: &Look, width: usize) -> String {
        let style = self.styled(look.style);
        format!("{style}{:>width$}{style:#}", look.text)
    }

    fn styled(&self, style: Style) -> Style {
        if self.coloured { style } else { Style::new() }
    }
}

fn state_style(state: u8, states: u8) -> Style {
    match (states, state) {
        (2, 0) => Style::new().dimmed(),
        (2, _) => AnsiColor::BrightYellow.on_default(),
        _ => PALETTE[usize::from(state) % PALETTE.len()].on_default(),
    }
}

/// Writes a blank line, a title, and the lines under it.
pub fn section(
    title: &str,
    lines: impl Iterator<Item = impl Display>,
    out: &mut impl Write,
) -> io::Result<()> {
    writeln!(out, "\n{title}")?;
    for line in lines {
        writeln!(out, "{line}")?;
    }
    Ok(())
}
