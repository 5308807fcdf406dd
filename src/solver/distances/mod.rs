//! Counts how many boards need each number of moves, by the cheaper of two ways: as the `cosets` of
//! a small kernel, or board by board outwards from the goal. A `census` lists the boards.

mod census;
mod cosets;
mod once;
mod region;
mod tally;

use num_bigint::BigUint;

use super::ordered::byte_space::{BOARD_NS, ByteSpace};
use super::ordered::centre::Centre;
use super::ordered::numbering::Numbering;
use super::ordered::perimeter::{Growth, Perimeter};
use super::ordered::space::Space;
use super::ordered::table_space::{self, TableSpace};
use super::ordered::word_space::{BUTTON_NS, WordSpace};
use super::{Plan, plan};
use crate::budget::{Budget, Stopped};
use crate::puzzle::{Goal, Mode, Rules};
use cosets::Cosets;
use once::OncePerBoard;

/// A mode may leave few boards solvable, so a search of so many is always worth a try.
const TRIAL_STEPS: usize = 1 << 15;

pub struct Distances {
    /// The boards that need m moves number `counts[m]` times `copies`.
    counts: Vec<BigUint>,
    /// If `counts` leaves out the cells that the goal ignores, how many ways there are to fill
    /// those. It can be vast, so a count is multiplied only on demand.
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
) -> Result<Option<Distances>, Stopped> {
    let rules = plan.rules();
    let search_ns = search_ns(plan);
    if !rules.is_ordered()
        && let Some(cosets) = Cosets::new(plan, horizon.min(search_ns), budget)?
    {
        return count_by_cosets(&cosets, rules, goal, budget).map(Some);
    }

    let steps = if search_ns <= horizon {
        usize::MAX
    } else if rules.is_ordered() {
        TRIAL_STEPS
    } else {
        return Ok(None);
    };
    // A trial reaches too few boards to be worth a table.
    let by_table = |space: &TableSpace| count_by_search(space, rules, goal, steps, budget);
    if steps > TRIAL_STEPS
        && let Some(distances) = TableSpace::try_search(rules, budget, by_table)?
    {
        return Ok(distances);
    }
    if rules.mode() == Mode::Bounded {
        return count_by_search(&ByteSpace::new(rules, budget)?, rules, goal, steps, budget);
    }
    plan::with_reduction!(&plan.reducer, |ring, _reduction| {
        count_by_search(
            &WordSpace::new(ring, rules, goal),
            rules,
            goal,
            steps,
            budget,
        )
    })
}

/// The nanoseconds of a search of every board that the free puzzle can solve. They are infinite
/// if a board does not fit a word.
fn search_ns(plan: &Plan) -> f64 {
    let rules = plan.rules();
    let boards = if rules.playing_cells() <= Mode::MOST_CELLS {
        u64::try_from(plan.solvable_boards()).map_or(f64::INFINITY, |count| count as f64)
    } else {
        f64::INFINITY
    };
    let press_ns = match Numbering::of(rules) {
        Some(_) => table_space::PRESS_NS,
        None if rules.mode() == Mode::Bounded => BOARD_NS,
        None => BUTTON_NS,
    };
    let board_ns = rules.mode().ends().len() * rules.most_single_presses() * press_ns;
    boards * board_ns as f64
}

fn count_by_cosets(
    cosets: &Cosets,
    rules: &Rules,
    goal: &Goal,
    budget: &Budget,
) -> Result<Distances, Stopped> {
    let weights = cosets.weigh(budget)?;
    let solved = goal.board(rules, goal.targets(rules).start);
    Ok(Distances {
        counts: weights.counts,
        copies: BigUint::from(rules.states()).pow(rules.ignored().len() as u32),
        hardest: rules.take_back(&solved, &weights.hardest_grid),
    })
}

/// `None` if the search has not closed within about so many steps.
fn count_by_search(
    space: &impl Space,
    rules: &Rules,
    goal: &Goal,
    steps: usize,
    budget: &Budget,
) -> Result<Option<Distances>, Stopped> {
    let mut perimeter = Perimeter::new(space, rules, Centre::Goal(goal), budget);
    let mut once = OncePerBoard::new(space, rules.mode(), budget);
    let mut counts = Vec::new();
    let mut hardest = None;
    while !perimeter.is_closed() {
        let steps_left = steps.saturating_sub(perimeter.len());
        if perimeter.grow(steps_left, budget)? == Growth::OutOfSteps {
            return Ok(None);
        }
        let mut count = 0u64;
        for state in perimeter.level() {
            budget.spend(BUTTON_NS)?;
            if once.picks(state)? {
                count += 1;
                hardest = Some(state.board.clone());
            }
        }
        counts.push(count);
    }
    // The last level is empty, and those before it may hold no state that stands for its board.
    while counts.last() == Some(&0) {
        counts.pop();
    }
    Ok(Some(Distances {
        counts: counts.into_iter().map(BigUint::from).collect(),
        copies: BigUint::from(1u8),
        hardest: space.unpack(&hardest.expect("the goal is a board")),
    }))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::solver::fixtures::ample;
    use crate::solver::ring::Two;

    /// In a row of five, pressing all but the middle changes nothing. Of those four buttons, a
    /// board needs none, one of the 4, or one of the 6 pairs, which are 3 once each is taken with
    /// its opposite. The middle button is pressed or not, which makes (1 + 4x + 3x²)(1 + x).
    #[test]
    fn both_ways_count_a_row_of_five() {
        let expected = [1u8, 5, 7, 3].map(BigUint::from);
        let rules = Rules::grid(1, 5, 2).unwrap();
        let goal = Goal::State(0);
        let budget = ample();
        let plan = Plan::new(&rules, &budget).unwrap();

        let cosets = Cosets::new(&plan, 1e9, &budget).unwrap().unwrap();
        let by_cosets = count_by_cosets(&cosets, &rules, &goal, &budget).unwrap();
        assert_eq!(by_cosets.counts, expected);

        let space = WordSpace::new(Two, &rules, &goal);
        let by_search = count_by_search(&space, &rules, &goal, usize::MAX, &budget).unwrap();
        assert_eq!(by_search.unwrap().counts, expected);
    }
}
