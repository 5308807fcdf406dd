//! The answer of solve, which batch, check and the races hold too.

use std::sync::Arc;
use std::time::Duration;

use serde::Serialize;
use serde_json::value::RawValue;
use utoipa::ToSchema;

use super::digits::{HexRows, PressList};
use super::{Proof, SolutionsStopped, Status, Stopped};
use crate::api::request::{ParsedPuzzle, Wishes};
use crate::api::shapes::{Id, Press};
use crate::budget::Stop;
use crate::puzzle::Goal;
use crate::solver::{Method, Methods, Outcome, Solution};

/// Above this many cells, an answer never lists its presses.
const MOST_LISTED_CELLS: usize = 65_536;

/// A solvable board that differs in few cells.
#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct Nearest {
    pub status: Proof,
    /// In how many cells it differs. With two states, that is also the fewest lights that can be left wrong.
    pub changes: u64,
    /// It is proven that no fewer changes will do.
    pub lower_bound: u64,
    pub board: Vec<String>,
    #[serde(skip)]
    pub cells: Vec<u8>,
}

#[derive(Clone, Debug, Serialize, ToSchema)]
#[schema(examples(json!({
    "status": "optimal", "moves": 2, "lower_bound": 2, "goal": "B",
    "presses": [{"row": 0, "col": 4, "times": 1}, {"row": 4, "col": 0, "times": 1}],
    "grid": ["00001", "00000", "00000", "00000", "10000"],
    "rows": 5, "cols": 5, "states": 3, "solution_count": "27", "method": ["reduction", "gray_code"], "elapsed_us": 3
})))]
pub struct SolveAnswer {
    /// In a batch, the puzzle's own, if it has one.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<Id>, nullable = false)]
    pub id: Option<Box<RawValue>>,
    pub status: Status,
    /// Only for `feasible` and `unknown`.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub stopped: Option<Stopped>,
    /// The presses in the solution; -1 if unsolvable, and null if unknown.
    #[schema(required)]
    pub moves: Option<i64>,
    /// It is proven that no solution has fewer moves. Null without a solution.
    #[schema(required)]
    pub lower_bound: Option<u64>,
    /// The state reached, or `board`. Without a solution, the goal that was asked for.
    pub goal: String,
    /// The solution, in reading order; left out if `compact`. Outside the mode `free` it is in the order to
    /// play, and is never left out.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<Vec<Press>>, nullable = false)]
    pub presses: Option<PressList>,
    /// How often to press each cell, a hex digit each. With `buttons`, one row with a digit for each.
    /// Null outside the mode `free`.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<Vec<String>>)]
    pub grid: Option<Option<HexRows>>,
    /// A weight for each cell, in hex, with `_` at holes. Modulo `states`, no press changes the
    /// weighted sum of the cells, yet the board's sum differs from the goal's. Not for goal `any`,
    /// nor for a board that only its mode keeps from being solved.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<Vec<String>>, nullable = false)]
    pub certificate: Option<HexRows>,
    pub rows: usize,
    pub cols: usize,
    pub states: u8,
    /// How many solutions reach this goal, in decimal. Left out if unknown, and null outside the mode `free`.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<String>)]
    pub solution_count: Option<Option<Arc<str>>>,
    /// With `solutions`: how many optimal solutions there are, in decimal. Null unless proven in time.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<String>)]
    pub optimal_count: Option<Option<String>>,
    /// Their grids, sorted: up to the number asked for, and no more cells than `max_cells`.
    /// Null when `optimal_count` is.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<Vec<Vec<String>>>)]
    pub solutions: Option<Option<Vec<HexRows>>>,
    /// Why those two are null.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub solutions_stopped: Option<SolutionsStopped>,
    /// With `nearest`, for an unsolvable board.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<Nearest>, nullable = false)]
    pub nearest: Option<Box<Nearest>>,
    /// The names of the methods that gave the answer. They are for people, and may change.
    #[serde(serialize_with = "method_names")]
    #[schema(value_type = Vec<String>)]
    pub method: Methods,
    /// Microseconds from the body's arrival to the finished answer, before encoding.
    pub elapsed_us: u64,
}

fn method_names<S: serde::Serializer>(methods: &Methods, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(methods.iter().map(Method::name))
}

impl SolveAnswer {
    /// The answer for an outcome, or for a stop before there was one.
    pub fn new(
        parsed: &ParsedPuzzle,
        outcome: Result<Outcome, Stop>,
        wishes: Wishes,
        elapsed: impl FnOnce() -> Duration,
    ) -> Self {
        let rules = parsed.puzzle.rules();
        let goal = match (
            parsed.puzzle.goal(),
            outcome.as_ref().ok().and_then(Outcome::solution),
        ) {
            (Goal::Board(_), _) => "board".into(),
            (Goal::Any, None) => "any".into(),
            (Goal::Any, Some(solution)) => parsed.alphabet.name(solution.target),
            (&Goal::State(state), _) => parsed.alphabet.name(state),
        };
        let mut answer = Self {
            id: None,
            status: Status::Unknown,
            stopped: None,
            moves: None,
            lower_bound: None,
            goal,
            presses: None,
            grid: None,
            certificate: None,
            rows: rules.rows(),
            cols: rules.cols(),
            states: rules.states(),
            solution_count: None,
            optimal_count: wishes.solutions.map(|_| None),
            solutions: wishes.solutions.map(|_| None),
            solutions_stopped: None,
            nearest: None,
            method: Methods::default(),
            elapsed_us: 0,
        };
        match outcome {
            Err(stop) => {
                answer.stopped = Some(stop.into());
                answer.solutions_stopped = wishes.solutions.map(|_| stop.into());
            }
            Ok(Outcome::Unsolvable {
                certificate,
                nearest,
            }) => {
                answer.optimal_count = wishes.solutions.map(|_| Some("0".into()));
                answer.solutions = wishes.solutions.map(|_| Some(Vec::new()));
                answer.nearest = nearest.map(|found| {
                    let (status, board) =
                        (Proof::of(found.is_optimal()), parsed.write(&found.board));
                    Nearest {
                        status,
                        changes: found.changes,
                        lower_bound: found.lower_bound,
                        board,
                        cells: found.board,
                    }
                    .into()
                });
                (answer.status, answer.moves, answer.solution_count) =
                    (Status::Unsolvable, Some(-1), Some(Some("0".into())));
                answer.method.insert(Method::Reduction);
                if rules.is_ordered() && certificate.is_none() {
                    answer.method.insert(Method::OrderedSearch);
                }
                answer.certificate = certificate.map(|weights| HexRows::of_cells(weights, rules));
            }
            Ok(Outcome::Solved(solution)) => {
                answer.status = if solution.is_optimal() {
                    Status::Optimal
                } else {
                    Status::Feasible
                };
                answer.stopped = solution.stopped.map(Stopped::from);
                (answer.moves, answer.lower_bound) =
                    (Some(solution.moves as i64), Some(solution.lower_bound));
                (answer.solution_count, answer.method) =
                    (Some(Some(solution.count)), solution.methods);
                match solution.optima {
                    Ok(Some(optima)) => {
                        let grids = optima
                            .grids
                            .into_iter()
                            .map(|grid| HexRows::of_buttons(grid, rules));
                        answer.solutions = Some(Some(grids.collect()));
                        answer.optimal_count = Some(Some(optima.count));
                    }
                    Ok(None) => {}
                    Err(stop) => answer.solutions_stopped = Some(stop.into()),
                }
                let cols = rules.buttons_on_cells().then_some(rules.cols());
                let listed =
                    rules.is_ordered() || !wishes.compact && rules.cells() <= MOST_LISTED_CELLS;
                let order = solution.order.unwrap_or_default();
                answer.presses = listed.then(|| PressList {
                    grid: solution.grid.clone(),
                    order,
                    cols,
                });
                answer.grid = Some(Some(HexRows::of_buttons(solution.grid, rules)));
            }
        }
        if rules.is_ordered() {
            (answer.grid, answer.solution_count) = (Some(None), Some(None));
        }
        Self {
            elapsed_us: elapsed().as_micros() as u64,
            ..answer
        }
    }

    /// The most memory that an answer holds before it is encoded: itself, a grid and its presses.
    pub fn bytes(parsed: &ParsedPuzzle) -> usize {
        let rules = parsed.puzzle.rules();
        size_of::<Self>() + 2 * rules.cells().max(rules.button_count())
    }

    /// What the wishes add to that.
    pub fn wished_bytes(parsed: &ParsedPuzzle, outcome: &Outcome) -> usize {
        let (rules, grids) = (
            parsed.puzzle.rules(),
            outcome
                .solution()
                .and_then(Solution::optima)
                .map_or(0, |optima| optima.grids.len()),
        );
        grids * (size_of::<HexRows>() + rules.button_count())
            + outcome
                .nearest()
                .map_or(0, |_| rules.cells() + parsed.written_bytes())
    }
}
