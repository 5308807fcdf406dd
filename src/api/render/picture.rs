//! Boards and answers as pictures for a terminal.

use std::fmt::Display;
use std::io::{self, Write};

use anstyle::{AnsiColor, Style};

use super::Format;
use crate::api::answer::{HexRows, Proof, SolutionsStopped, SolveAnswer, Status, Stopped};
use crate::api::request::ParsedPuzzle;
use crate::api::shapes::Press;

/// Wider boards stand above their presses, and have no spaces between cells.
const MOST_BESIDE: usize = 24;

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

/// A line, with its colours, and the columns that it takes.
type Line = (String, usize);

impl<'a> Pen<'a> {
    pub fn new(parsed: &'a ParsedPuzzle, format: Format) -> Self {
        Self {
            parsed,
            coloured: format == Format::Coloured,
        }
    }

    fn styled(&self, style: Style) -> Style {
        if self.coloured { style } else { Style::new() }
    }

    pub fn heading(&self, text: &str, out: &mut impl Write) -> io::Result<()> {
        let bold = self.styled(Style::new().bold());
        writeln!(out, "{bold}{text}{bold:#}")
    }

    /// Lays out the cells. Each has a value, which picks one of the `looks`. Rows of hexagons are indented by half
    /// cells.
    fn lines(&self, looks: Vec<Look>, value: impl Fn(usize) -> u8) -> impl Iterator<Item = Line> {
        let rules = self.parsed.puzzle.rules();
        let is_hex = rules.is_hex();
        let gap = if rules.cols() <= MOST_BESIDE || is_hex {
            " "
        } else {
            self.parsed.alphabet.gap()
        };
        let widest = looks
            .iter()
            .map(|look| look.text.chars().count())
            .max()
            .unwrap_or(1);
        let width = if is_hex { widest | 1 } else { widest };
        let pitch = width + gap.len();

        // A board may have millions of cells, so each look is formatted only once.
        let draw = |look: &Look| {
            let style = self.styled(look.style);
            format!("{style}{:>width$}{style:#}", look.text)
        };
        let drawn = Vec::from_iter(looks.iter().map(draw));
        let hole = draw(&Look {
            style: Style::new().dimmed(),
            text: "_".into(),
        });

        (0..rules.rows()).map(move |row| {
            let indent = rules.indent(row) * pitch / 2;
            let mut line = " ".repeat(indent);
            for col in 0..rules.row_len(row) {
                let cell = row * rules.cols() + col;
                if col > 0 {
                    line += gap;
                }
                line += if rules.is_hole(cell) {
                    &hole
                } else {
                    &drawn[usize::from(value(cell))]
                };
            }
            (line, indent + rules.row_len(row) * pitch - gap.len())
        })
    }

    pub fn board(&self, board: &[u8]) -> impl Iterator<Item = Line> {
        let alphabet = &self.parsed.alphabet;
        let look = |state: u8| {
            let style = match (alphabet.states(), state) {
                (2, 0) => Style::new().dimmed(),
                (2, _) => AnsiColor::BrightYellow.on_default(),
                _ => PALETTE[usize::from(state) % PALETTE.len()].on_default(),
            };
            Look {
                style,
                text: alphabet.symbol(state).into(),
            }
        };
        self.lines((0..alphabet.states()).map(look).collect(), |cell| {
            board[cell]
        })
    }

    /// A digit for each cell, with dots for the zeros.
    pub fn digits(&self, digits: &HexRows) -> impl Iterator<Item = Line> {
        let look = |digit: u8| match digit {
            0 => Look {
                style: Style::new().dimmed(),
                text: ".".into(),
            },
            _ => Look {
                style: Style::new().bold(),
                text: format!("{digit:x}"),
            },
        };
        self.lines(
            (0..self.parsed.alphabet.states()).map(look).collect(),
            |cell| digits.at(cell),
        )
    }

    pub fn titled(
        &self,
        title: &str,
        mut lines: impl Iterator<Item = Line>,
        out: &mut impl Write,
    ) -> io::Result<()> {
        writeln!(out, "\n{title}")?;
        lines.try_for_each(|(line, _)| writeln!(out, "{line}"))
    }

    /// A board, and other lines beside it if there is room.
    pub fn pair(
        &self,
        board: &[u8],
        title: &str,
        other: impl Iterator<Item = Line>,
        out: &mut impl Write,
    ) -> io::Result<()> {
        if self.parsed.puzzle.rules().cols() > MOST_BESIDE {
            return self
                .titled("Board", self.board(board), out)
                .and_then(|()| self.titled(title, other, out));
        }
        let width = self
            .board(board)
            .map(|(_, width)| width + 4)
            .max()
            .unwrap_or(0)
            .max(9);
        writeln!(out, "\n{:width$}{title}", "Board")?;
        self.board(board)
            .zip(other)
            .try_for_each(|((left, drawn), (right, _))| {
                writeln!(out, "{left}{}{right}", " ".repeat(width - drawn))
            })
    }

    /// A grid of presses: in the board's shape if the buttons sit on cells, and else as a list.
    pub fn presses(&self, title: &str, grid: &HexRows, out: &mut impl Write) -> io::Result<()> {
        let rules = self.parsed.puzzle.rules();
        if rules.buttons_on_cells() {
            return self.titled(title, self.digits(grid), out);
        }
        let pressed = (0..rules.button_count()).filter(|&button| grid.at(button) > 0);
        self.titled(
            title,
            pressed.map(|button| (format!("button {button} × {}", grid.at(button)), 0)),
            out,
        )
    }

    /// A solve answer for `board`.
    pub fn answer(
        &self,
        board: &[u8],
        answer: &SolveAnswer,
        out: &mut impl Write,
    ) -> io::Result<()> {
        self.heading(&headline(answer), out)?;
        let grid = answer.grid.as_ref().and_then(Option::as_ref);
        match (grid, &answer.certificate) {
            (Some(grid), _) if self.parsed.puzzle.rules().buttons_on_cells() => {
                self.pair(board, "Presses", self.digits(grid), out)?
            }
            (_, Some(weights)) => self.pair(board, "Weights", self.digits(weights), out)?,
            _ => {
                self.titled("Board", self.board(board), out)?;
                grid.map_or(Ok(()), |grid| self.presses("Presses", grid, out))?;
            }
        }
        if let Some(list) = answer
            .presses
            .as_ref()
            .filter(|list| !list.order.is_empty())
        {
            let press = |button| Press::at(list.cols, button as usize, 1);
            let step = |(at, &button): (usize, &u32)| {
                (format!("{:>2}. {}", at + 1, place(press(button))), 0)
            };
            self.titled(
                "Presses, in order",
                list.order.iter().enumerate().map(step),
                out,
            )?;
        }
        if let Some(count) = optima(answer) {
            writeln!(out, "\n{count}")?;
        }
        for (number, grid) in (1..).zip(answer.solutions.iter().flatten().flatten()) {
            self.presses(&format!("Solution {number}"), grid, out)?;
        }
        if let (Some(nearest), Some(title)) = (&answer.nearest, nearest(answer)) {
            self.titled(&title, self.board(&nearest.cells), out)?;
        }
        Ok(())
    }
}

/// Where a press is, in words.
pub(super) fn place(press: Press) -> String {
    match press.row.zip(press.col) {
        Some((row, col)) => format!("row {row}, column {col}"),
        None => format!("button {}", press.button.unwrap_or(0)),
    }
}

/// A number with its noun.
pub(super) fn counted(count: impl Display, one: &str, several: &str) -> String {
    format!(
        "{count} {}",
        if count.to_string() == "1" {
            one
        } else {
            several
        }
    )
}

/// How many optimal solutions there are, if that was asked for.
pub(super) fn optima(answer: &SolveAnswer) -> Option<String> {
    if let Some(stopped) = answer.solutions_stopped {
        let reason = match stopped {
            SolutionsStopped::Time => "that needs more time",
            SolutionsStopped::Memory => "memory ran out",
            SolutionsStopped::Shutdown => "it was stopped",
            SolutionsStopped::OutOfReach => "no time that is allowed would do",
        };
        return Some(format!(
            "the optimal solutions could not be counted: {reason}"
        ));
    }
    let count = answer
        .optimal_count
        .as_ref()
        .filter(|_| answer.status != Status::Unsolvable)?
        .as_ref()?;
    Some(counted(count, "optimal solution", "optimal solutions"))
}

pub(super) fn nearest(answer: &SolveAnswer) -> Option<String> {
    let nearest = answer.nearest.as_ref()?;
    let doubt = if nearest.status == Proof::Optimal {
        String::new()
    } else {
        format!(" (at least {} must change)", nearest.lower_bound)
    };
    Some(format!(
        "solvable with {} changed{doubt}",
        counted(nearest.changes, "cell", "cells")
    ))
}

pub(super) fn cause(stopped: Option<Stopped>) -> &'static str {
    match stopped {
        Some(Stopped::Memory) => "memory ran out",
        Some(Stopped::Shutdown) => "it was stopped",
        _ => "time ran out",
    }
}

pub(super) fn headline(answer: &SolveAnswer) -> String {
    let goal = match answer.goal.as_str() {
        "board" => "reach the goal board".into(),
        "any" => "make every cell alike".into(),
        state => format!("turn every cell {state}"),
    };
    let presses = counted(answer.moves.unwrap_or(0), "press", "presses");
    let cause = cause(answer.stopped);
    match answer.status {
        Status::Optimal => format!("optimal: {presses} to {goal}, the proven minimum"),
        Status::Feasible => {
            let bound = answer.lower_bound.unwrap_or(0);
            format!(
                "feasible: {presses} to {goal}; {cause} before the proof, and the minimum is at least {bound}"
            )
        }
        Status::Unsolvable if answer.certificate.is_some() => format!(
            "unsolvable: no presses {goal}\nNo press changes the weighted sum of the cells mod {}, and the goal's sum differs.",
            answer.states
        ),
        Status::Unsolvable => format!("unsolvable: no presses {goal}"),
        Status::Unknown => format!("unknown: {cause} before any answer"),
    }
}
