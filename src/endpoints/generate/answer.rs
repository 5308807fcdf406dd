//! The answer of generate: puzzles that are ready to post.

use serde::Serialize;
use utoipa::ToSchema;

use super::request::GenerateRequest;
use crate::api::puzzle::WrittenPuzzle;
use crate::endpoints::batch::PuzzleRequest;
use crate::play::Harvest;

#[derive(Serialize, ToSchema)]
pub struct GenerateAnswer {
    pub seed: u64,
    /// With a range of minima: those that had fewer boards than their share, in rising order.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub short: Option<Vec<u64>>,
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
    pub fn new(request: &GenerateRequest, harvest: Harvest) -> Self {
        let blank = WrittenPuzzle::of(&request.like);
        let puzzles = harvest.boards.into_iter().map(|generated| GeneratedPuzzle {
            puzzle: blank.with_board(&request.like, &generated.board),
            cells: generated.board,
            moves: generated.moves,
        });
        Self {
            seed: request.recipe.seed,
            short: request.recipe.has_several_minima().then_some(harvest.short),
            puzzles: puzzles.collect(),
        }
    }

    /// The most memory that an answer holds before it is encoded.
    pub fn bytes(request: &GenerateRequest) -> usize {
        let like = &request.like;
        let puzzle_bytes = size_of::<GeneratedPuzzle>()
            + WrittenPuzzle::board_bytes(like)
            + like.puzzle.rules().cells();
        WrittenPuzzle::shared_bytes(like) + request.recipe.count * puzzle_bytes
    }
}
