//! The answer of generate: puzzles that are ready to post.

use serde::Serialize;
use utoipa::ToSchema;

use crate::api::request::{GenerateRequest, PuzzleRequest, WrittenPuzzle};
use crate::play::Generated;

#[derive(Serialize, ToSchema)]
pub struct GenerateAnswer {
    pub seed: u64,
    pub puzzles: Vec<GeneratedPuzzle>,
}

#[derive(Serialize, ToSchema)]
pub struct GeneratedPuzzle {
    #[schema(value_type = PuzzleRequest)]
    pub puzzle: WrittenPuzzle,
    #[serde(skip)]
    pub cells: Vec<u8>,
    /// The proven minimum.
    pub moves: u64,
}

impl GenerateAnswer {
    pub fn new(request: &GenerateRequest, made: Vec<Generated>) -> Self {
        let written = WrittenPuzzle::writer(&request.like);
        let write = |Generated { board, moves }| GeneratedPuzzle {
            puzzle: written(&board),
            cells: board,
            moves,
        };
        Self {
            seed: request.recipe.seed,
            puzzles: made.into_iter().map(write).collect(),
        }
    }

    /// The most memory that an answer holds before it is encoded.
    pub fn bytes(request: &GenerateRequest) -> usize {
        let rules = request.like.puzzle.rules();
        let board = if request.like.is_flip_id {
            rules.cells().pow(2) / 2
        } else {
            request.like.written_bytes()
        };
        rules.bytes()
            + request.recipe.count * (board + rules.cells() + size_of::<GeneratedPuzzle>())
    }
}
