//! The answer of solve, for people.

use std::io::{self, Write};

use serde_json::json;

use super::answer::{Nearest, SolveAnswer};
use super::presses::PressList;
use crate::api::answer::{Proof, Status};
use crate::api::puzzle::WrittenPuzzle;
use crate::api::render::words::{self, CELL, cause, counted, doubt_of_par};
use crate::api::render::{GUTTER, Pen, section};
use crate::api::shapes;
use crate::budget::Stopped;
use crate::puzzle::{Mode, Position, Press, Pricing, Puzzle};

impl Pen<'_> {
    /// Writes a solve answer for the board of `puzzle`.
    pub fn answer(
        &self,
        puzzle: &Puzzle,
        answer: &SolveAnswer,
        out: &mut impl Write,
    ) -> io::Result<()> {
        self.heading(&headline(answer), out)?;
        let listed = answer.presses.as_ref().map_or(&[][..], PressList::order);
        if listed.is_empty() {
            self.board_and_grid(puzzle, answer, out)?;
        } else {
            self.board_and_list(puzzle, listed, out)?;
        }
        if let Some(count) = optima(answer) {
            writeln!(out, "\n{count}")?;
        }
        if let Some(grids) = answer.solutions.value() {
            for (number, grid) in (1..).zip(grids) {
                self.presses(&format!("Solution {number}"), grid, out)?;
            }
        }
        if let Some(nearest) = &answer.nearest {
            self.board(&distance_to(nearest), &nearest.cells, out)?;
        }
        write_echo(answer.puzzle.as_deref(), out)
    }

    /// Writes the board, with a solution that is no grid of digits.
    fn board_and_list(
        &self,
        puzzle: &Puzzle,
        presses: &[Press],
        out: &mut impl Write,
    ) -> io::Result<()> {
        let rules = self.rules();
        if rules.mode() == Mode::Free && rules.buttons_on_cells() {
            let title = presses_title(rules.is_reversible());
            return self.side_by_side(puzzle, title, self.times_lines(presses), out);
        }
        self.puzzle(puzzle, out)?;
        match rules.mode() {
            Mode::Free => section(
                "Presses",
                presses.iter().map(|press| self.in_words(press)),
                out,
            ),
            Mode::Bounded => self.turns(puzzle.board(), presses, out),
            _ => self.order(presses, out),
        }
    }

    fn in_words(&self, turn: &Press) -> String {
        let rules = self.rules();
        words::turn(shapes::Press::new(rules, *turn), rules)
    }

    /// Writes the presses of a mode that goes by lit cells, as a numbered list.
    fn order(&self, order: &[Press], out: &mut impl Write) -> io::Result<()> {
        let rules = self.rules();
        let steps = (1..).zip(order).map(|(number, press)| {
            let press = shapes::Press::new(rules, *press);
            format!("{number:>2}. {}", words::place_and_way(press, rules))
        });
        section("Presses, in order", steps, out)
    }

    /// Writes the turns from `board`, as a numbered list. If the board is one row, as a lock is, it
    /// stands after each turn, so that a player can tell that they have not slipped.
    fn turns(&self, board: &[u8], turns: &[Press], out: &mut impl Write) -> io::Result<()> {
        let rules = self.rules();
        let widths = turns.iter().map(|turn| self.in_words(turn).chars().count());
        let width = widths.max().unwrap_or(0) + GUTTER;

        writeln!(
            out,
            "\n{}, in order",
            words::counted(turns.len(), words::TURN)
        )?;
        let mut position = Position::new(rules, board.to_vec(), rules.mode());
        for (number, turn) in (1..).zip(turns) {
            let text = self.in_words(turn);
            if rules.rows() > 1 {
                writeln!(out, "{number:>2}. {text}")?;
                continue;
            }
            position.press(*turn).expect("the solution was replayed");
            for row in self.board_lines(&position.board) {
                writeln!(out, "{number:>2}. {text:width$}{row}")?;
            }
        }
        Ok(())
    }

    /// Writes the board, with the answer's certificate or its grid of presses if it has either.
    fn board_and_grid(
        &self,
        puzzle: &Puzzle,
        answer: &SolveAnswer,
        out: &mut impl Write,
    ) -> io::Result<()> {
        if let Some(weights) = &answer.certificate {
            // A weight has no direction, so it is shown as its plain digit.
            let lines = self.digit_lines(weights, Pricing::FORWARDS);
            return self.side_by_side(puzzle, "Weights", lines, out);
        }
        let Some(grid) = answer.grid.value() else {
            return self.puzzle(puzzle, out);
        };
        if self.rules().buttons_on_cells() {
            let pricing = self.rules().pricing();
            let title = presses_title(pricing.goes_backwards());
            return self.side_by_side(puzzle, title, self.digit_lines(grid, pricing), out);
        }
        self.puzzle(puzzle, out)?;
        self.presses("Presses", grid, out)
    }
}

fn presses_title(has_signs: bool) -> &'static str {
    if has_signs {
        "Presses (+ forwards, - backwards)"
    } else {
        "Presses"
    }
}

/// An answer's status and what that means, in one line.
pub fn verdict(answer: &SolveAnswer) -> String {
    let goal = match answer.goal.as_str() {
        "board" => "reach the goal board".into(),
        "any" => "make every cell alike".into(),
        state => format!("turn every cell {state}"),
    };
    let presses = words::presses_at(answer.moves.unwrap_or(0) as u64, answer.cost);
    let cause = cause(answer.stopped);
    let verdict = match answer.status {
        Status::Optimal => format!("optimal: {presses} to {goal}, the proven minimum"),
        Status::Feasible => {
            let bound = answer.lower_bound.unwrap_or(0);
            let minimum = match answer.cost {
                Some(_) => "minimum cost",
                None => "minimum",
            };
            format!(
                "feasible: {presses} to {goal}; {cause} before the proof, and the {minimum} is at \
                 least {bound}"
            )
        }
        Status::Unsolvable => format!("unsolvable: no presses {goal}"),
        Status::Unknown => format!("unknown: {cause} before any answer"),
    };
    verdict + &doubt_of_par(answer.par_holds)
}

/// Writes the puzzle as it was read, if an answer has it.
pub fn write_echo(puzzle: Option<&WrittenPuzzle>, out: &mut impl Write) -> io::Result<()> {
    if let Some(puzzle) = puzzle {
        writeln!(out, "\n{}", echo_in_words(puzzle))?;
    }
    Ok(())
}

pub fn echo_in_words(puzzle: &WrittenPuzzle) -> String {
    let json = serde_json::to_string(puzzle).expect("a puzzle serialises");
    format!("read as {json}")
}

/// The verdict, with a second line that explains the certificate if there is one.
pub fn headline(answer: &SolveAnswer) -> String {
    let verdict = verdict(answer);
    if answer.certificate.is_none() {
        return verdict;
    }
    let states = json!(answer.states);
    format!(
        "{verdict}\n\
         No press changes the weighted sum of the cells mod {states}, and the goal's sum differs."
    )
}

/// How many optimal solutions there are, if that was asked for and the board can be solved.
pub fn optima(answer: &SolveAnswer) -> Option<String> {
    if let Some(stopped) = answer.solutions_stopped {
        let reason = match stopped {
            Stopped::Time | Stopped::TooLittleTime => "that needs more time",
            Stopped::Memory => "memory ran out",
            Stopped::Cancelled => "it was stopped",
            Stopped::OutOfReach | Stopped::Overflow => "no time that is allowed would do",
        };
        return Some(format!(
            "the optimal solutions could not be counted: {reason}"
        ));
    }
    if answer.status == Status::Unsolvable {
        return None;
    }
    if answer.has_one_optimum {
        return Some("1 optimal solution".into());
    }
    let count = answer.optimal_count.value()?;
    Some(format!("{count} optimal solutions"))
}

/// How far the nearest solvable board is.
pub fn distance_to(nearest: &Nearest) -> String {
    let cells = counted(nearest.changes, CELL);
    match nearest.status {
        Proof::Optimal => format!("solvable with {cells} changed"),
        Proof::Feasible => {
            let bound = nearest.lower_bound;
            let cause = cause(nearest.stopped);
            format!("solvable with {cells} changed (at least {bound} must change; {cause})")
        }
    }
}
