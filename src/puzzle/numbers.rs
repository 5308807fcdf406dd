//! Boards and goals as whole numbers, which counters and dials of any size need.

use super::{Goal, Puzzle, Rules, States, Wiring};
use crate::error::{Error, ErrorKind};

impl Puzzle {
    /// As [`Self::new`], for cells of [any size](Rules::with_sizes). A counter may be at ±10¹⁵.
    pub fn of_numbers(rules: Rules, numbers: Vec<i64>, goal: Goal) -> Result<Self, Error> {
        rules.check_extended_size()?;
        rules.check_numbers("board", &numbers)?;
        if !rules.has_sizes() {
            return Self::new(rules, as_states(&numbers), goal);
        }
        Ok(Self {
            goal: goal.fitted_to(&rules)?,
            rules,
            board: Vec::new(),
            numbers,
        })
    }

    /// The number that each cell shows, whatever its size, with 0 at the holes.
    pub fn numbers(&self) -> Vec<i64> {
        let cells = 0..self.rules.cells();
        cells.map(|cell| self.number_at(cell)).collect()
    }

    pub(crate) fn number_at(&self, cell: usize) -> i64 {
        if self.rules.has_sizes() {
            self.numbers[cell]
        } else {
            self.board[cell].into()
        }
    }

    /// If the board meets the goal: the number that all its cells show, or 0 if the goal is a board.
    pub(crate) fn ending(&self) -> Option<i64> {
        let rules = &self.rules;
        if !rules.has_sizes() {
            return self.goal.met_by(rules, &self.board).map(i64::from);
        }
        let mut cells = (0..rules.cells()).filter(|&cell| rules.counts(cell));
        let ending = match self.goal {
            Goal::Number(number) => number,
            Goal::Any => cells.clone().next().map_or(0, |first| self.numbers[first]),
            _ => 0,
        };
        let is_met = |cell| self.numbers[cell] == self.goal.number_at(cell).unwrap_or(ending);
        cells.all(is_met).then_some(ending)
    }

    /// The numbers after each button is pressed so many `times`. `None` if one is too large.
    pub(super) fn numbers_after(&self, times: &[i64]) -> Option<Vec<i64>> {
        // The times add up to 2^53 at most, and a step is below 2^50, so these sums fit.
        let mut sums = Vec::from_iter(self.numbers.iter().map(|&number| i128::from(number)));
        let mut wiring = Wiring::new(&self.rules);
        for (button, &times) in times.iter().enumerate().filter(|&(_, &times)| times != 0) {
            for touch in wiring.effect(button) {
                sums[touch.cell as usize] += i128::from(times) * i128::from(touch.steps);
            }
        }

        let mut numbers = Vec::with_capacity(sums.len());
        for (cell, sum) in sums.into_iter().enumerate() {
            let number = match self.rules.states_of(cell) {
                States::Dial(count) => sum.rem_euclid(count.into()),
                States::Infinite => sum,
            };
            if number.unsigned_abs() > Rules::LARGEST_COUNT.into() {
                return None;
            }
            numbers.push(number as i64);
        }
        Some(numbers)
    }
}

impl Goal {
    /// The number that it wants of a cell, unless [any](Self::Any) will do.
    pub(crate) fn number_at(&self, cell: usize) -> Option<i64> {
        match self {
            Self::State(state) => Some(i64::from(*state)),
            Self::Any => None,
            Self::Board(board) => Some(board[cell].into()),
            Self::Number(number) => Some(*number),
            Self::Numbers(numbers) => Some(numbers[cell]),
        }
    }

    /// The same goal in the form that these rules take: numbers if their cells have sizes of their
    /// own, and else states. Fails unless it fits them.
    pub(crate) fn fitted_to(self, rules: &Rules) -> Result<Self, Error> {
        match self {
            Self::Any if rules.common_size().is_none() => {
                let detail = "The goal `any` needs cells of one size. Give a number, or a board.";
                Err(ErrorKind::Invalid.because(detail))
            }
            Self::State(state) if rules.has_sizes() => Self::Number(state.into()).fitted_to(rules),
            Self::Board(board) if rules.has_sizes() => {
                Self::Numbers(board.into_iter().map(i64::from).collect()).fitted_to(rules)
            }
            Self::Number(number) => {
                let wanted = |cell| if rules.counts(cell) { number } else { 0 };
                rules.check_numbers("goal", &Vec::from_iter((0..rules.cells()).map(wanted)))?;
                if rules.has_sizes() {
                    return Ok(self);
                }
                Self::State(u8::try_from(number).unwrap_or(u8::MAX)).fitted_to(rules)
            }
            Self::Numbers(ref numbers) => {
                rules.check_numbers("goal", numbers)?;
                if rules.has_sizes() {
                    return Ok(self);
                }
                Ok(Self::Board(as_states(numbers)))
            }
            Self::State(_) | Self::Any | Self::Board(_) => self.check(rules).map(|()| self),
        }
    }
}

/// The numbers must be known to fit a byte.
fn as_states(numbers: &[i64]) -> Vec<u8> {
    numbers.iter().map(|&number| number as u8).collect()
}
