//! The answer of inspect.

use serde::Serialize;
use utoipa::ToSchema;

use crate::api::answer::{HexRows, Proof, coarse};
use crate::api::puzzle::ParsedPuzzle;
use crate::budget::Stopped;
use crate::play::{self, Inspection};

/// Counts are decimal strings. What the time did not allow is null.
#[derive(Debug, Serialize, ToSchema)]
pub struct InspectAnswer {
    /// Why something is null or unproven. Distances that could not be had in time are not begun.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub stopped: Option<Stopped>,
    /// How many generators the kernel has. Null outside the mode `free`.
    #[schema(required)]
    pub nullity: Option<usize>,
    /// How many solutions each solvable board has. Null outside the mode `free`.
    #[schema(required)]
    pub solution_count: Option<String>,
    pub board_count: String,
    #[schema(required)]
    pub solvable_count: Option<String>,
    /// Generators of the kernel: grids of presses that change nothing. Up to `quiet` are listed,
    /// and no more cells than `max_cells`. Null outside the mode `free`.
    #[schema(required, value_type = Option<Vec<Vec<String>>>)]
    pub quiet_patterns: Option<Vec<HexRows>>,
    #[schema(required)]
    pub hardest: Option<Hardest>,
    /// For 0, 1, 2… moves, how many boards need exactly that many.
    #[schema(required)]
    pub distances: Option<Vec<String>>,
}

/// The hardest board that was found. It is `optimal` when `moves` meets `upper_bound`.
#[derive(Debug, Serialize, ToSchema)]
pub struct Hardest {
    pub status: Proof,
    pub board: Vec<String>,
    #[serde(skip)]
    pub cells: Vec<u8>,
    /// Its proven minimum.
    pub moves: u64,
    /// No board needs more. Outside the mode `free`, it is null unless `distances` is known.
    #[schema(required)]
    pub upper_bound: Option<u64>,
}

impl InspectAnswer {
    pub fn new(like: &ParsedPuzzle, found: Inspection) -> Self {
        let to_rows = |grid| HexRows::of_buttons(grid, like.puzzle.rules());
        let quiet_patterns = found
            .quiet_patterns
            .map(|grids| grids.into_iter().map(to_rows).collect());
        Self {
            stopped: found.stop.map(coarse),
            nullity: found.nullity,
            solution_count: found.solution_count,
            board_count: found.board_count,
            solvable_count: found.solvable_count,
            quiet_patterns,
            hardest: found.hardest.map(|hardest| Hardest::new(like, hardest)),
            distances: found.distances,
        }
    }

    /// The memory that it holds.
    pub fn bytes(&self, like: &ParsedPuzzle) -> usize {
        let patterns = self.quiet_patterns.as_ref().map_or(0, Vec::len);
        let pattern_bytes = patterns * like.puzzle.rules().button_count();
        let counts = self.distances.iter().flatten();
        let distance_bytes: usize = counts.map(|count| size_of::<String>() + count.len()).sum();
        let hardest_bytes = like.written_bytes();
        pattern_bytes + hardest_bytes + distance_bytes
    }
}

impl Hardest {
    fn new(like: &ParsedPuzzle, found: play::Hardest) -> Self {
        Self {
            status: Proof::of(found.upper_bound == Some(found.moves)),
            board: like.write(&found.board),
            cells: found.board,
            moves: found.moves,
            upper_bound: found.upper_bound,
        }
    }
}
