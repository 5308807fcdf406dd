//! The answer of generate: puzzles that are ready to post.

use serde::Serialize;
use utoipa::ToSchema;

use super::request::GenerateRequest;
use crate::api::puzzle::WrittenPuzzle;
use crate::endpoints::batch::PuzzleRequest;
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
        let write = WrittenPuzzle::writer(&request.like);
        let puzzles = made.into_iter().map(|generated| GeneratedPuzzle {
            puzzle: write(&generated.board),
            cells: generated.board,
            moves: generated.moves,
        });
        Self {
            seed: request.recipe.seed,
            puzzles: puzzles.collect(),
        }
    }

    /// The most memory that an answer holds before it is encoded.
    pub fn bytes(request: &GenerateRequest) -> usize {
        let rules = request.like.puzzle.rules();
        let written_bytes = if request.like.is_flip_id {
            // A game ID spells out a matrix, with a bit for each button and cell.
            rules.cells().pow(2) / 2
        } else {
            request.like.written_bytes()
        };
        let puzzle_bytes = size_of::<GeneratedPuzzle>() + written_bytes + rules.cells();
        rules.bytes() + request.recipe.count * puzzle_bytes
    }
}
