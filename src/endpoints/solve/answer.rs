//! The answer of solve, which batch, check and the races hold too.

use std::sync::Arc;
use std::time::Duration;

use serde::Serialize;
use serde_json::value::RawValue;
use utoipa::ToSchema;

use super::optional::Optional;
use super::presses::PressList;
use super::request::Wishes;
use crate::api::answer::{HexRows, ParVerdict, Proof, Status, coarse};
use crate::api::puzzle::{Level, ParsedPuzzle, WrittenPuzzle};
use crate::api::shapes::{Press, States};
use crate::budget::Stopped;
use crate::endpoints::batch::PuzzleRequest;
use crate::puzzle::{self, Goal, Rules};
use crate::solver::{self, Method, Methods, Optima, Outcome, Solution};

/// Above this many cells, an answer never lists its presses.
const MOST_LISTED_CELLS: usize = 65_536;

/// What `moves` is for a board that has no solution.
pub const UNSOLVABLE_MOVES: i64 = -1;

/// A solvable board that differs in few cells.
#[derive(Debug, Serialize, ToSchema)]
pub struct Nearest {
    pub status: Proof,
    /// Only for `feasible`.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub stopped: Option<Stopped>,
    /// In how many cells it differs. With two states, that is also the fewest lights that can be
    /// left wrong.
    pub changes: u64,
    /// It is proven that no fewer changes will do.
    pub lower_bound: u64,
    pub board: Vec<String>,
    #[serde(skip)]
    pub cells: Vec<u8>,
}

#[derive(Debug, Serialize, ToSchema)]
#[schema(examples(json!({
    "status": "optimal", "moves": 2, "lower_bound": 2, "goal": "B",
    "presses": [{"row": 0, "col": 4, "times": 1}, {"row": 4, "col": 0, "times": 1}],
    "grid": ["00001", "00000", "00000", "00000", "10000"],
    "rows": 5, "cols": 5, "states": 3, "solution_count": "27",
    "method": ["reduction"], "elapsed_us": 3
})))]
pub struct SolveAnswer {
    /// The puzzle's own string or number, if it has one.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<Value>)]
    pub id: Option<Box<RawValue>>,
    pub status: Status,
    /// Only for `feasible` and `unknown`.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub stopped: Option<Stopped>,
    /// The presses in the solution; -1 if unsolvable, and null if unknown.
    #[schema(required)]
    pub moves: Option<i64>,
    /// With `costs`: what those presses cost together. Left out without a solution.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub cost: Option<u64>,
    /// It is proven that no solution has fewer moves, or with `costs` that none costs less. Null
    /// without a solution.
    #[schema(required)]
    pub lower_bound: Option<u64>,
    /// With `par`: whether that is the minimum. Null while the bounds leave it open.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<bool>)]
    pub par_holds: Option<ParVerdict>,
    /// The state reached, or `board`. Without a solution, the goal that was asked for.
    pub goal: String,
    /// The solution, in reading order; left out if `compact`, unless there is no `grid`. Outside the
    /// mode `free` it is in the order to play. In the mode `bounded` each is a turn, and an optimal
    /// answer has the fewest turns of all that have the fewest presses.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<Vec<Press>>, nullable = false)]
    pub presses: Option<PressList>,
    /// How often to press each cell forwards, a hex digit each. With `buttons`, one row with a digit
    /// for each. Null outside the mode `free`, and may be with counters, dials of any size, costs or
    /// limits.
    #[serde(skip_serializing_if = "Optional::is_left_out")]
    #[schema(value_type = Option<Vec<String>>)]
    pub grid: Optional<HexRows>,
    /// A weight for each cell, in hex, with `_` at holes. Modulo `states`, no press changes the
    /// weighted sum of the cells, yet the board's sum differs from the goal's. Not for goal `any`,
    /// nor for a board that only its mode keeps from being solved, nor where `method` is `lattice`.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<Vec<String>>, nullable = false)]
    pub certificate: Option<HexRows>,
    pub rows: usize,
    pub cols: usize,
    pub states: States,
    /// How many solutions reach this goal, in decimal. Left out if unknown, and null where
    /// `grid` is.
    #[serde(skip_serializing_if = "Optional::is_left_out")]
    #[schema(value_type = Option<String>)]
    pub solution_count: Optional<Arc<str>>,
    /// With `solutions`: how many optimal solutions there are, in decimal. Null unless proven in
    /// time.
    #[serde(skip_serializing_if = "Optional::is_left_out")]
    #[schema(value_type = Option<String>)]
    pub optimal_count: Optional<String>,
    /// Whether that count is 1, which decides its noun in a text.
    #[serde(skip)]
    pub has_one_optimum: bool,
    /// Their grids, sorted: up to the number asked for, and no more cells than `max_cells`.
    /// Null when `optimal_count` is.
    #[serde(skip_serializing_if = "Optional::is_left_out")]
    #[schema(value_type = Option<Vec<Vec<String>>>)]
    pub solutions: Optional<Vec<HexRows>>,
    /// Why those two are null.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub solutions_stopped: Option<Stopped>,
    /// With `nearest`, for an unsolvable board.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<Nearest>, nullable = false)]
    pub nearest: Option<Box<Nearest>>,
    /// With `echo`: the puzzle as it was read, in the form that generate writes.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<PuzzleRequest>, nullable = false)]
    pub puzzle: Option<Box<WrittenPuzzle>>,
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
    /// The answer for an outcome, or for a stop before there was one. The clock `elapsed` is read
    /// last, so that it covers the making of the answer.
    ///
    /// `parsed` gives only the rules, goal and alphabet. In a batch or a check, its board is not the
    /// one that was solved.
    pub fn new(
        parsed: &ParsedPuzzle,
        outcome: Result<Outcome, Stopped>,
        wishes: Wishes,
        level: &Level,
        elapsed: impl FnOnce() -> Duration,
    ) -> Self {
        let rules = parsed.puzzle.rules();
        let solution = outcome.as_ref().ok().and_then(Outcome::solution);
        let mut answer = Self::unknown(rules, goal_name(parsed, solution), wishes);
        answer.id = level.id.clone();
        answer.par_holds = ParVerdict::of(level, outcome.as_ref().ok());
        match outcome {
            Ok(Outcome::Solved(solution)) => answer.set_solved(rules, solution, wishes),
            Ok(Outcome::Unsolvable {
                certificate,
                nearest,
                methods,
            }) => {
                answer.set_unsolvable(rules, certificate, wishes);
                answer.method = methods;
                answer.nearest = nearest.map(|found| Box::new(Nearest::new(parsed, *found)));
            }
            Err(stop) => answer.set_stopped(stop, wishes),
        }
        if rules.is_ordered() {
            // Where order matters a solution is no grid, so there is none to show or to count.
            answer.grid = Optional::Null;
            answer.solution_count = Optional::Null;
        }
        answer.elapsed_us = elapsed().as_micros() as u64;
        answer
    }

    /// An answer that claims nothing yet. What was wished for is null.
    fn unknown(rules: &Rules, goal: String, wishes: Wishes) -> Self {
        let mut answer = Self {
            id: None,
            status: Status::Unknown,
            stopped: None,
            moves: None,
            cost: None,
            lower_bound: None,
            par_holds: None,
            goal,
            presses: None,
            grid: Optional::LeftOut,
            certificate: None,
            rows: rules.rows(),
            cols: rules.cols(),
            states: States::of(rules),
            solution_count: Optional::LeftOut,
            optimal_count: Optional::LeftOut,
            has_one_optimum: false,
            solutions: Optional::LeftOut,
            solutions_stopped: None,
            nearest: None,
            puzzle: None,
            method: Methods::default(),
            elapsed_us: 0,
        };
        if wishes.solutions.is_some() {
            answer.optimal_count = Optional::Null;
            answer.solutions = Optional::Null;
        }
        answer
    }

    fn set_stopped(&mut self, stop: Stopped, wishes: Wishes) {
        self.stopped = Some(coarse(stop));
        if wishes.solutions.is_some() {
            self.solutions_stopped = Some(stop);
        }
    }

    fn set_unsolvable(&mut self, rules: &Rules, certificate: Option<Vec<u8>>, wishes: Wishes) {
        self.status = Status::Unsolvable;
        self.moves = Some(UNSOLVABLE_MOVES);
        self.solution_count = Optional::Value("0".into());
        if wishes.solutions.is_some() {
            self.optimal_count = Optional::Value("0".into());
            self.solutions = Optional::Value(Vec::new());
        }
        self.certificate = certificate.map(|weights| HexRows::of_cells(weights, rules));
    }

    fn set_solved(&mut self, rules: &Rules, solution: Solution, wishes: Wishes) {
        self.status = if solution.is_optimal() {
            Status::Optimal
        } else {
            Status::Feasible
        };
        self.stopped = solution.stopped.map(coarse);
        self.moves = Some(solution.moves as i64);
        self.cost = solution.cost;
        self.lower_bound = Some(solution.lower_bound);
        self.solution_count = solution.count.map_or(Optional::Null, Optional::Value);
        self.method = solution.methods;

        match solution.optima {
            Ok(Some(optima)) => self.set_optima(rules, *optima),
            Ok(None) => {}
            Err(stop) => self.solutions_stopped = Some(stop),
        }

        // Without a grid, the list is all that shows the solution.
        let has_grid = !solution.grid.is_empty();
        if !has_grid || (!wishes.compact && rules.cells() <= MOST_LISTED_CELLS) {
            self.presses = Some(PressList::new(rules, solution.grid.clone(), solution.order));
        }
        self.grid = if has_grid {
            Optional::Value(HexRows::of_buttons(solution.grid, rules))
        } else {
            Optional::Null
        };
    }

    fn set_optima(&mut self, rules: &Rules, optima: Optima) {
        let to_rows = |grid| HexRows::of_buttons(grid, rules);
        self.has_one_optimum = optima.is_unique;
        self.optimal_count = Optional::Value(optima.count);
        self.solutions = Optional::Value(optima.grids.into_iter().map(to_rows).collect());
    }

    /// Why it lacks its proof, its count of solutions, or the proof of its nearest board.
    pub fn stop(&self) -> Option<Stopped> {
        let nearest_stopped = self.nearest.as_ref().and_then(|nearest| nearest.stopped);
        self.stopped.or(self.solutions_stopped).or(nearest_stopped)
    }

    /// The moves, if no better solution has another number of them.
    pub fn minimum(&self) -> Option<u64> {
        if self.cost.is_some() {
            let moves = self.moves.filter(|_| self.status == Status::Optimal)?;
            return Some(moves as u64);
        }
        self.lower_bound
            .filter(|&bound| self.moves == Some(bound as i64))
    }

    /// The most memory that an answer holds before it is encoded: itself, a grid and its presses.
    pub fn bytes(parsed: &ParsedPuzzle) -> usize {
        let rules = parsed.puzzle.rules();
        let place_bytes = if rules.needs_lattice() {
            // Each may have a press in a list with room for two, and an entry in `states`.
            2 * size_of::<puzzle::Press>() + 2 * size_of::<serde_json::Value>()
        } else {
            2
        };
        size_of::<Self>() + place_bytes * rules.cells().max(rules.button_count())
    }

    /// What the wishes add to that.
    pub fn wished_bytes(parsed: &ParsedPuzzle, outcome: &Outcome) -> usize {
        let rules = parsed.puzzle.rules();
        let mut bytes = 0;
        if let Some(optima) = outcome.solution().and_then(Solution::optima) {
            bytes += optima.grids.len() * (size_of::<HexRows>() + rules.button_count());
        }
        if outcome.nearest().is_some() {
            bytes += rules.cells() + parsed.written_bytes();
        }
        bytes
    }
}

impl Nearest {
    fn new(parsed: &ParsedPuzzle, found: solver::Nearest) -> Self {
        Self {
            status: Proof::of(found.is_optimal()),
            stopped: found.stopped().map(coarse),
            changes: found.changes,
            lower_bound: found.lower_bound,
            board: parsed.write(&found.board),
            cells: found.board,
        }
    }
}

/// The goal that the solution reaches, or without one the goal that was asked for.
fn goal_name(parsed: &ParsedPuzzle, solution: Option<&Solution>) -> String {
    match (parsed.puzzle.goal(), solution) {
        (Goal::Board(_) | Goal::Numbers(_), _) => "board".into(),
        (Goal::Any, None) => "any".into(),
        (Goal::Any, Some(solution)) => parsed.alphabet.name(solution.target),
        (&Goal::State(state), _) => parsed.alphabet.name(state.into()),
        (&Goal::Number(number), _) => parsed.alphabet.name(number),
    }
}
