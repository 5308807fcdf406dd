//! The answer of check.

use serde::Serialize;
use serde_json::value::RawValue;
use utoipa::ToSchema;

use super::playthrough::Playthrough;
use super::review::Review;
use crate::api::answer::ParVerdict;
use crate::api::puzzle::{Level, ParsedPuzzle, WrittenPuzzle};
use crate::api::shapes::Press;
use crate::budget::Stopped;
use crate::endpoints::batch::PuzzleRequest;
use crate::endpoints::solve::{PressList, SolveAnswer};
use crate::puzzle;
use crate::solver::Outcome;

#[derive(Debug, Serialize, ToSchema)]
pub struct CheckAnswer {
    /// The puzzle's own string or number, if it has one.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<Value>)]
    pub id: Option<Box<RawValue>>,
    pub solved: bool,
    /// The board after the presses.
    pub board: Vec<String>,
    pub moves_used: u64,
    /// With `costs`: what the presses cost.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub cost_used: Option<u64>,
    /// The answer from that board.
    pub remaining: SolveAnswer,
    /// One press of that answer. Null if there is none.
    #[schema(required)]
    pub hint: Option<Press>,
    /// Once `solved`: the proven minimum from the starting board. Else null, as it is if unproven.
    #[schema(required)]
    pub minimum: Option<u64>,
    /// With `costs`, unless `minimum` is null: the least cost. `minimum` is the fewest moves at that cost.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub minimum_cost: Option<u64>,
    /// Whether `moves_used` is that minimum, and `cost_used` too. Null when `minimum` is.
    #[schema(required)]
    pub optimal: Option<bool>,
    /// With `par`: whether that is the minimum of the starting board. Null while the bounds leave it open.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<bool>)]
    pub par_holds: Option<ParVerdict>,
    /// With `grade`.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub grade: Option<Grade>,
    /// With `echo`: the starting puzzle as it was read, in the form that generate writes.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<PuzzleRequest>, nullable = false)]
    pub puzzle: Option<Box<WrittenPuzzle>>,
}

/// How well the player did. A figure that was not proven in time is null.
#[derive(Debug, Serialize, ToSchema)]
pub struct Grade {
    /// The starting board's minimum, whether or not the player won. Null if it is unsolvable.
    #[schema(required)]
    pub minimum: Option<u64>,
    /// `moves_used`, plus the moves that remain, less `minimum`. Null if the board left is
    /// unsolvable. Only with `costs` can it be negative.
    #[schema(required)]
    pub wasted: Option<i64>,
    /// After how many moves the goal was first reached. Null if it never was.
    #[schema(required)]
    pub solved_after: Option<u64>,
    /// The index in `presses` of the one that ended the replay. Null if none did.
    #[schema(required)]
    pub forbidden: Option<usize>,
    /// Every press that begins a shortest solution from here, in the order of the buttons.
    #[schema(required, value_type = Option<Vec<Press>>)]
    pub best_presses: Option<PressList>,
    /// Why some figure was not proven, if one was not.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub stopped: Option<Stopped>,
}

impl CheckAnswer {
    /// `like` says how to write boards. The `hint` is a press of the `remaining` answer.
    pub fn new(
        like: &ParsedPuzzle,
        playthrough: &Playthrough,
        level: &Level,
        review: &Review,
        remaining: SolveAnswer,
        hint: Option<puzzle::Press>,
    ) -> Self {
        let rules = like.puzzle.rules();
        let played = &playthrough.played;
        let solved = played.puzzle.is_solved();
        let won_from = review.start_outcome().filter(|_| solved);
        let minimum = won_from.and_then(Outcome::minimum);
        let minimum_cost = won_from.and_then(Outcome::minimum_cost);
        let is_cheapest = minimum_cost == played.cost_used;
        Self {
            id: level.id.clone(),
            solved,
            board: like.write_board_of(&played.puzzle),
            moves_used: played.moves_used,
            cost_used: played.cost_used,
            hint: hint.map(|press| Press::new(rules, press)),
            minimum,
            minimum_cost,
            optimal: minimum.map(|minimum| minimum == played.moves_used && is_cheapest),
            par_holds: ParVerdict::of(level, review.start_outcome()),
            grade: Grade::new(playthrough, review, remaining.minimum()),
            remaining,
            puzzle: None,
        }
    }

    /// The most memory that an answer holds before it is encoded, beside the grids of `remaining`.
    pub fn bytes(like: &ParsedPuzzle, playthrough: &Playthrough) -> usize {
        let rules = like.puzzle.rules();
        // A review has the grid from the start. A button may be best both ways, and each of the best
        // presses stands in the review and in the grade.
        let mut button_bytes = 1;
        if playthrough.record.is_some() {
            button_bytes += 4 * size_of::<puzzle::Press>();
        }
        let own_bytes = size_of::<Self>() + size_of::<Review>();
        own_bytes + like.written_bytes() + button_bytes * rules.button_count()
    }
}

impl Grade {
    /// `None` unless the playthrough is graded.
    fn new(playthrough: &Playthrough, review: &Review, moves_left: Option<u64>) -> Option<Self> {
        let record = playthrough.record.as_ref()?;
        let marks = review.marks.as_ref()?;
        let rules = playthrough.start.rules();
        let minimum = review.start_outcome().and_then(Outcome::minimum);
        let all_moves = moves_left.map(|left| playthrough.played.moves_used + left);
        let list = |presses: &Vec<_>| PressList::new(rules, Vec::new(), presses.clone());
        let best_presses = marks.best_presses.as_ref().ok();
        Some(Self {
            minimum,
            wasted: all_moves
                .zip(minimum)
                .map(|(all, least)| all as i64 - least as i64),
            solved_after: marks.solved_after.unwrap_or(None),
            forbidden: record.was_cut_off.then_some(record.presses.len()),
            best_presses: best_presses.map(list),
            stopped: review.stop(),
        })
    }
}
