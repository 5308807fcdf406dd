//! The request of compare.

use std::time::Duration;

use super::options::{RaceFields, check_raceable};
use crate::api::puzzle::{
    GameFields, Level, LevelFields, ParsedPuzzle, PuzzleFields, RuleFields, SizeFields, TermFields,
    read_sole_puzzle,
};
use crate::api::read::{Count, FromInput, Given, Input, Place, Quota, fields};
use crate::api::{Problem, shapes};
use crate::race::RaceOptions;

fields! {
    pub struct CompareFields<'a> for CompareRequest {
        /// The state of each cell.
        #[required]
        pub board: Given<'a, shapes::Board>,
        #[heading = "Puzzle"]
        pub size: SizeFields<'a>,
        #[heading = "Puzzle"]
        pub game: GameFields<'a>,
        #[hidden]
        pub rules: RuleFields<'a>,
        #[hidden]
        pub terms: TermFields<'a>,
        #[heading = "Level"]
        pub level: LevelFields<'a>,
        #[heading = "Race"]
        pub race: RaceFields<'a>,
        /// Each algorithm's time, repeats included. By default 10,000, but 5,000 for `bfs`.
        #[heading = "Race"]
        #[flag = "The time for each algorithm [default: 10000, but 5000 for BFS]"]
        pub timeout_ms: Given<'a, Count>,
    }
}

pub struct CompareRequest {
    pub parsed: ParsedPuzzle,
    pub options: RaceOptions,
    pub level: Level,
}

impl CompareRequest {
    /// How long the algorithms may take, one after another.
    pub fn racing_time(&self) -> Duration {
        let algorithms = self.options.algorithms.iter();
        algorithms
            .map(|&algorithm| self.options.limit_of(algorithm))
            .sum()
    }
}

impl FromInput for CompareRequest {
    fn read(input: &Input, quota: &mut Quota) -> Result<Self, Problem> {
        let fields: CompareFields = input.fields_or_board(quota.budget)?;
        let usual = RaceOptions::default();
        let options = fields.race.read_over(usual, fields.timeout_ms, quota)?;
        let puzzle = PuzzleFields {
            size: fields.size,
            game: fields.game,
            rules: fields.rules,
            terms: fields.terms,
        };
        let parsed = read_sole_puzzle(input, fields.board, &puzzle, quota)?;
        check_raceable(
            parsed.puzzle.rules(),
            &puzzle,
            Place::default().field("board"),
        )?;
        let level = fields.level.read(quota.limits)?;
        Ok(Self {
            parsed,
            options,
            level,
        })
    }
}
