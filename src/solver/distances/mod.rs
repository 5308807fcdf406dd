//! Counts how many boards need each number of moves, by the cheaper of two ways: over the regions of a small
//! kernel, or board by board outwards from the goal.

mod regions;
mod tally;

use num_bigint::BigUint;

use super::ordered::perimeter::{BUTTON_NS, Perimeter};
use super::ordered::word_rules::WordRules;
use super::ring::Ring;
use super::{Plan, plan};
use crate::budget::{Budget, Stop};
use crate::puzzle::{Goal, Mode};
use regions::Regions;

/// A mode may leave few boards solvable, so a search of so many is always worth a try.
const TRIAL_STEPS: usize = 1 << 15;

pub struct Distances {
    /// From 0 moves up to the most that any board needs, how many boards differ in the cells that count.
    counts: Vec<BigUint>,
    /// How many ways there are to fill the other cells. It can be vast, so a count is multiplied only on demand.
    copies: BigUint,
    /// A board that needs the most moves.
    pub hardest: Vec<u8>,
}

impl Distances {
    /// The most moves that any board needs.
    pub fn most_moves(&self) -> u64 {
        self.counts.len() as u64 - 1
    }

    /// How many boards need exactly so many moves.
    pub fn boards_at(&self, moves: u64) -> BigUint {
        self.counts
            .get(moves as usize)
            .map_or(BigUint::ZERO, |count| count * &self.copies)
    }

    pub fn solvable_boards(&self) -> BigUint {
        self.counts.iter().sum::<BigUint>() * &self.copies
    }
}

/// The distances to a goal that has one target, unless they would take over `horizon` nanoseconds.
pub fn distances(
    plan: &Plan,
    goal: &Goal,
    horizon: f64,
    budget: &Budget,
) -> Result<Option<Distances>, Stop> {
    let rules = plan.rules();
    let fits_a_word = rules.lights() <= Mode::MOST_CELLS;
    let boards = fits_a_word
        .then(|| u64::try_from(plan.solvable_boards()).ok())
        .flatten()
        .map_or(f64::INFINITY, |count| count as f64);
    let search_ns =
        boards * (rules.mode().ends().count() * rules.button_count() * BUTTON_NS) as f64;
    if !rules.is_ordered()
        && let Some(regions) = Regions::new(plan, horizon.min(search_ns), budget)?
    {
        let (counts, grid) = regions.count(budget)?;
        let copies = BigUint::from(rules.states()).pow(rules.ignored().len() as u32);
        let hardest = rules.take_back(&goal.board(rules, goal.targets(rules).start), &grid);
        return Ok(Some(Distances {
            counts,
            copies,
            hardest,
        }));
    }
    match (search_ns <= horizon, rules.is_ordered()) {
        (false, false) => Ok(None),
        (fits, _) => plan::with_reduction!(&plan.reducer, |ring, _reduction| search(
            ring,
            plan,
            goal,
            if fits { usize::MAX } else { TRIAL_STEPS },
            budget
        )),
    }
}

fn search<R: Ring>(
    ring: R,
    plan: &Plan,
    goal: &Goal,
    steps: usize,
    budget: &Budget,
) -> Result<Option<Distances>, Stop> {
    let rules = plan.rules();
    let packed = WordRules::new(ring, rules, goal);
    let (mut perimeter, mut counts, mut hardest) =
        (Perimeter::new(&packed, budget), Vec::new(), R::ZERO);
    while !perimeter.is_closed() {
        if !perimeter.grow(steps.saturating_sub(perimeter.len()), budget)? {
            return Ok(None);
        }
        let (depth, mut count) = (counts.len() as u32, 0u64);
        for &(board, mode) in perimeter.level() {
            budget.spend(BUTTON_NS)?;
            // Where either kind of press may come first, a board counts at the nearer of its two states.
            let distance = |&start: &Mode| {
                if start == mode {
                    depth
                } else {
                    perimeter.distance(&(board, start)).unwrap_or(u32::MAX)
                }
            };
            if rules.mode().starts().min_by_key(distance) == Some(mode) {
                (count, hardest) = (count + 1, board);
            }
        }
        counts.push(count);
    }
    counts.truncate(
        counts
            .iter()
            .rposition(|&count| count > 0)
            .map_or(0, |last| last + 1),
    );
    Ok(Some(Distances {
        counts: counts.into_iter().map(BigUint::from).collect(),
        copies: BigUint::from(1u8),
        hardest: packed.unpack(&hardest, rules.cells()),
    }))
}
