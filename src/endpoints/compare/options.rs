//! What compare and analyze share: the options of a race, and which puzzles can be raced.

use crate::api::puzzle::PuzzleFields;
use crate::api::read::{
    Count, Field, Given, List, Place, Quota, Source, Value, bool_or, count_or, fields, given,
};
use crate::api::{Code, Problem};
use crate::puzzle::{Buttons, Rules};
use crate::race::{self, Algorithm, RaceOptions};

/// There are only four algorithms, but a list may repeat them.
const MOST_LISTED_ALGORITHMS: usize = 64;

/// The most states that the algorithms of a race know.
const MOST_STATES: u8 = 3;

fields! {
    pub struct RaceFields<'a> {
        /// Which algorithms race. By default all four.
        #[flag = "Any of greedy, divide_and_conquer, backtracking and bfs, with commas between them"]
        pub algorithms: Given<'a, List<Algorithm, 1>>,
        /// The most states that `bfs` may hold.
        #[by_default = RaceOptions::default().state_cap]
        #[flag = "The most states that BFS may hold"]
        pub state_cap: Given<'a, Count>,
        /// How many timed runs to make, as far as the time allows.
        #[by_default = RaceOptions::default().repeats]
        #[flag = "Timed runs of each algorithm"]
        pub repeats: Given<'a, Count>,
        /// Whether greedy's answer stands in for an algorithm that hit a limit.
        #[by_default = RaceOptions::default().fallback]
        #[flag = "Whether greedy's answer stands in for an algorithm that hit a limit"]
        pub fallback: Given<'a, bool>,
        /// Whether backtracking prunes, `bfs` meets in the middle, and repeated presses cancel.
        #[by_default = RaceOptions::default().improved]
        #[flag = "Backtracking prunes, BFS meets in the middle, and repeated presses cancel"]
        pub improved: Given<'a, bool>,
    }
}

impl RaceFields<'_> {
    /// Sets in `options` whatever these fields and the request's `timeout_ms` give.
    pub fn read_over(
        &self,
        mut options: RaceOptions,
        timeout_ms: Given<Count>,
        quota: &Quota,
    ) -> Result<RaceOptions, Problem> {
        if let Some(list) = self.algorithms {
            options = options.algorithms(read_algorithms(list)?);
        }
        for limit in [&mut options.time_limit, &mut options.bfs_time_limit] {
            *limit = quota.timeout(timeout_ms, limit.as_millis() as usize)?;
        }

        let limits = quota.limits;
        let state_cap = count_or(self.state_cap, options.state_cap, limits.max_state_cap())?;
        let repeats = count_or(self.repeats, options.repeats, limits.max_repeats())?;
        let fallback = bool_or(self.fallback, options.fallback)?;
        let improved = bool_or(self.improved, options.improved)?;
        Ok(options
            .state_cap(state_cap)
            .repeats(repeats)
            .fallback(fallback)
            .improved(improved))
    }
}

fn read_algorithms(list: Field<List<Algorithm, 1>>) -> Result<Vec<Algorithm>, Problem> {
    // A query string or a flag has no lists.
    if let Source::Text(names) = list.source {
        let algorithm = |name| list.part(name).typed::<Algorithm>().variant();
        return names.split(',').map(algorithm).collect();
    }
    list.read_each(MOST_LISTED_ALGORITHMS, Field::variant)
}

/// Refuses rules that cannot be raced. It blames the field that makes them so, or else the `board`.
pub fn check_raceable(rules: &Rules, fields: &PuzzleFields, board: Place) -> Result<(), Problem> {
    let Err(error) = race::check(rules) else {
        return Ok(());
    };
    // Nothing can be wrong with a plain board under the usual rules of play but its size.
    let has_usual_play = !rules.is_ordered() && !rules.is_reversible() && !rules.is_extended();
    let code = if rules.is_plain() && has_usual_play {
        Code::LimitExceeded
    } else {
        Code::InvalidField
    };
    let place = match unraceable_field(rules, fields)? {
        Some(field) => field.place,
        None => board,
    };
    Err(place.blame(code.because(error.to_string())))
}

fn unraceable_field<'a>(
    rules: &Rules,
    puzzle: &PuzzleFields<'a>,
) -> Result<Option<Value<'a>>, Problem> {
    let game = &puzzle.game;
    let fields = &puzzle.rules;
    if rules.states() > MOST_STATES || rules.has_sizes() {
        Ok(given(game.states).or(given(game.symbols)))
    } else if rules.is_extended() {
        Ok(puzzle.terms.first_given())
    } else if rules.is_ordered() {
        Ok(given(fields.mode))
    } else if !rules.ignored().is_empty() {
        Ok(given(game.goal))
    } else if rules.is_plain() && rules.is_reversible() {
        Ok(given(fields.reversible))
    } else if *rules.buttons() == Buttons::Plus {
        fields.off_grid()
    } else {
        fields.first_given()
    }
}
