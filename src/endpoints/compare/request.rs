//! The request of compare.

use std::time::Duration;

use super::options::{RaceFields, check_raceable};
use crate::api::Problem;
use crate::api::puzzle::{
    BoardField, GameFields, IdField, Level, LevelFields, ParsedPuzzle, RuleFields, SizeFields,
    read_sole_puzzle,
};
use crate::api::read::{Count, Input, Quota, Request, fields, made_of};
use crate::race::RaceOptions;

fields!(TimeoutField under "Race" {
    /// Each algorithm's time, repeats included. By default 10,000, but 5,000 for `bfs`.
    #[flag = "The time for each algorithm [default: 10000, but 5000 for BFS]"]
    timeout_ms: Count,
});

pub struct CompareRequest {
    pub parsed: ParsedPuzzle,
    pub options: RaceOptions,
    pub level: Level,
}
made_of!(CompareRequest:
    BoardField, SizeFields, GameFields, RuleFields.without_flags(), IdField, LevelFields,
    RaceFields, TimeoutField
);

impl CompareRequest {
    /// How long the algorithms may take, one after another.
    pub fn racing_time(&self) -> Duration {
        let algorithms = self.options.algorithms.iter();
        algorithms
            .map(|&algorithm| self.options.limit_of(algorithm))
            .sum()
    }
}

impl Request for CompareRequest {
    fn read(input: &Input, quota: &mut Quota) -> Result<Self, Problem> {
        let object = input.object_or_board(Self::NAMES, quota.budget)?;
        let usual = RaceOptions::default();
        let timeout_ms = TimeoutField::of(&object).timeout_ms;
        let options = RaceFields::of(&object).read_over(usual, timeout_ms, quota)?;
        let parsed = read_sole_puzzle(input, &object, quota)?;
        check_raceable(parsed.puzzle.rules(), &object, object.place.field("board"))?;
        let level = Level::read(&object, quota.limits)?;
        Ok(Self {
            parsed,
            options,
            level,
        })
    }
}
