//! The answers of solve, batch and check.

use std::sync::Arc;
use std::time::Duration;

use serde::Serialize;
use utoipa::ToSchema;

use crate::api::Problem;
use crate::api::request::ParsedPuzzle;
use crate::api::shapes::Press;
use crate::puzzle::Goal;
use crate::puzzle::notation::Alphabet;
use crate::solver::Outcome;

/// Above this many cells, an answer never lists its presses.
const MOST_LISTED_CELLS: usize = 65_536;

/// `optimal`: `moves` is the proven minimum. `feasible`: the best found when time or memory ran
/// out. `unsolvable`: proven to have no solution. `unknown`: time ran out before any answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum Status {
    Optimal,
    Feasible,
    Unsolvable,
    Unknown,
}

#[derive(Clone, Debug, Serialize, ToSchema)]
#[schema(examples(json!({
    "status": "optimal", "moves": 2, "lower_bound": 2, "goal": "B",
    "presses": [{"row": 0, "col": 4, "times": 1}, {"row": 4, "col": 0, "times": 1}],
    "grid": ["00001", "00000", "00000", "00000", "10000"],
    "rows": 5, "cols": 5, "states": 3, "solution_count": "27", "elapsed_us": 3
})))]
pub struct SolveAnswer {
    pub status: Status,
    /// The presses in the solution; -1 if unsolvable, and null if unknown.
    #[schema(required)]
    pub moves: Option<i64>,
    /// It is proven that no solution has fewer moves. Null without a solution.
    #[schema(required)]
    pub lower_bound: Option<u64>,
    /// The state reached, or `board`. Without a solution, the goal that was asked for.
    pub goal: String,
    /// The solution, in reading order. Left out if `compact`.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub presses: Option<Vec<Press>>,
    /// How often to press each cell, a hex digit each. With `buttons`, one row with a digit for each.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub grid: Option<Vec<String>>,
    /// A weight for each cell, in hex, with `_` at holes. Modulo `states`, no press changes the
    /// weighted sum of the cells, yet the board's sum differs from the goal's. Not for goal `any`.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub certificate: Option<Vec<String>>,
    pub rows: usize,
    pub cols: usize,
    pub states: u8,
    /// How many solutions reach this goal, in decimal. Left out if unknown.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<String>, nullable = false)]
    pub solution_count: Option<Arc<str>>,
    /// Microseconds from the body's arrival to the finished answer, before encoding.
    pub elapsed_us: u64,
}

impl SolveAnswer {
    /// The answer for an outcome, or for none in time.
    pub fn new(
        parsed: &ParsedPuzzle,
        outcome: Option<&Outcome>,
        compact: bool,
        elapsed: impl FnOnce() -> Duration,
    ) -> Self {
        let (rules, hex) = (&parsed.puzzle.rules, Alphabet::Digits(16));
        let solution = outcome.and_then(Outcome::solution);
        let (status, moves, solution_count, certificate) = match outcome {
            None => (Status::Unknown, None, None, None),
            Some(Outcome::Unsolvable { certificate }) => {
                (Status::Unsolvable, Some(-1), Some("0".into()), certificate.as_ref())
            }
            Some(Outcome::Solved(solution)) => {
                let status = if solution.is_optimal() { Status::Optimal } else { Status::Feasible };
                (status, Some(solution.moves as i64), Some(solution.count.clone()), None)
            }
        };
        let goal = match (&parsed.puzzle.goal, solution) {
            (Goal::Board(_), _) => "board".into(),
            (Goal::Any, None) => "any".into(),
            (Goal::Any, Some(solution)) => parsed.alphabet.name(solution.target),
            (&Goal::State(state), _) => parsed.alphabet.name(state),
        };
        let presses = solution.filter(|_| Self::lists_presses(parsed, compact)).map(|solution| {
            let pressed = solution.grid.iter().enumerate().filter(|&(_, &times)| times > 0);
            let mut presses = Vec::with_capacity(pressed.clone().count());
            presses.extend(pressed.map(|(button, &times)| Press::new(rules, button, times)));
            presses
        });
        let grid_cols = if rules.buttons_on_cells() { rules.cols } else { rules.button_count() };
        Self {
            status,
            moves,
            lower_bound: solution.map(|solution| solution.lower_bound),
            goal,
            presses,
            grid: solution.map(|solution| hex.write(&solution.grid, grid_cols, &[])),
            certificate: certificate.map(|weights| hex.write(weights, rules.cols, &rules.holes)),
            rows: rules.rows,
            cols: rules.cols,
            states: rules.states,
            solution_count,
            elapsed_us: elapsed().as_micros() as u64,
        }
    }

    fn lists_presses(parsed: &ParsedPuzzle, compact: bool) -> bool {
        !compact && parsed.puzzle.rules.cells() <= MOST_LISTED_CELLS
    }

    /// The most memory that an answer holds before it is encoded.
    pub fn bytes(parsed: &ParsedPuzzle, compact: bool) -> usize {
        let rules = &parsed.puzzle.rules;
        let listed = if Self::lists_presses(parsed, compact) { size_of::<Press>() } else { 0 };
        size_of::<Self>() + 56 * rules.rows + rules.cells() + (1 + listed) * rules.button_count()
    }
}

#[derive(Debug, Serialize, ToSchema)]
#[serde(untagged)]
pub enum BatchResult {
    Answer(SolveAnswer),
    Failure { error: Problem },
}

impl From<Result<SolveAnswer, Problem>> for BatchResult {
    fn from(result: Result<SolveAnswer, Problem>) -> Self {
        result.map_or_else(|error| Self::Failure { error }, Self::Answer)
    }
}

#[derive(Debug, Serialize, ToSchema)]
pub struct BatchAnswer {
    /// In the order of the puzzles.
    pub results: Vec<BatchResult>,
}

#[derive(Debug, Serialize, ToSchema)]
pub struct CheckAnswer {
    pub solved: bool,
    /// The board after the presses.
    pub board: Vec<String>,
    pub moves_used: u64,
    /// The answer from that board.
    pub remaining: SolveAnswer,
    /// One press of that answer. Null if there is none.
    #[schema(required)]
    pub hint: Option<Press>,
}
