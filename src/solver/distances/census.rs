//! Lists boards outwards from the goal. Where few exist, it proves that no more can be drawn.
//!
//! The search is the [`Perimeter`], over boards with a byte for each cell, so it serves any rules.

use std::rc::Rc;

use super::once::OncePerBoard;
use crate::budget::{Budget, Lease, Stopped};
use crate::puzzle::Goal;
use crate::solver::Plan;
use crate::solver::ordered::byte_space::{BOARD_NS, ByteSpace};
use crate::solver::ordered::centre::Centre;
use crate::solver::ordered::perimeter::Perimeter;
use crate::solver::ordered::space::Space;

/// A census gives up before its boards fill this many bytes.
const MOST_BYTES: usize = 32 << 20;
/// What a board is reckoned to take beside twice its cells: its places in the table and the lists,
/// their room to grow, and the allocator's share. What a seed gives depends on where a census gives
/// up, so this is a fixed number and not the size of any type.
const BOARD_OVERHEAD: usize = 160;

/// The boards that a census found, the nearest to the goal first.
pub struct Census {
    pub boards: Vec<Rc<[u8]>>,
    lease: Lease,
}

impl Plan {
    /// Every unsolved board that can be solved, or those that need exactly `moves`. `None` if the
    /// search would have to hold too many boards, counting those that are nearer to the goal.
    pub(crate) fn census(
        &self,
        goal: &Goal,
        moves: Option<u64>,
        budget: &Budget,
    ) -> Result<Option<Census>, Stopped> {
        let rules = self.rules();
        let centre = Centre::Goal(goal);
        // However large the board, there is room for the targets themselves, unless cells are
        // ignored. So a census can find that no press leaves them.
        let affordable = MOST_BYTES / (2 * rules.cells() + BOARD_OVERHEAD);
        let most_states = affordable.max(goal.targets(rules).len());
        if centre.count(rules) > most_states as u128 {
            return Ok(None);
        }

        let space = ByteSpace::new(rules, budget)?;
        let once = OncePerBoard::new(&space, rules.mode(), budget);
        let mut perimeter = Perimeter::new(&space, rules, centre, budget);
        perimeter.limit_to(most_states);
        match list(&mut perimeter, once, moves, budget) {
            Ok(mut census) => {
                // The list takes over the boards, which the perimeter's claim covered until now.
                drop(perimeter);
                census
                    .lease
                    .grow(census.boards.len() * space.heap_bytes())?;
                Ok(Some(census))
            }
            Err(Stopped::OutOfReach) => Ok(None),
            Err(stop) => Err(stop),
        }
    }
}

/// Grows a new perimeter as far as `moves`, or until it closes.
fn list(
    perimeter: &mut Perimeter<ByteSpace>,
    mut once: OncePerBoard<ByteSpace>,
    moves: Option<u64>,
    budget: &Budget,
) -> Result<Census, Stopped> {
    let mut boards = Vec::new();
    let mut lease = budget.lease();
    for distance in 0..=moves.unwrap_or(u64::MAX) {
        perimeter.grow(usize::MAX, budget)?;
        if perimeter.is_closed() {
            break;
        }
        // The first level is the boards that are solved already.
        let is_wanted = distance > 0 && moves.is_none_or(|moves| moves == distance);
        if is_wanted {
            // The list shares its boards with the perimeter, and needs only room to double.
            lease.grow(2 * perimeter.level().len() * size_of::<Rc<[u8]>>())?;
        }
        for state in perimeter.level() {
            budget.spend(BOARD_NS)?;
            if once.picks(state)? && is_wanted {
                boards.push(state.board.clone());
            }
        }
    }
    Ok(Census { boards, lease })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::puzzle::{Mode, Rules};
    use crate::solver::fixtures::ample;

    fn census(rules: &Rules, moves: Option<u64>) -> Option<Vec<Vec<u8>>> {
        let budget = ample();
        let plan = Plan::new(rules, &budget).unwrap();
        let census = plan.census(&Goal::State(0), moves, &budget).unwrap()?;
        Some(census.boards.iter().map(|board| board.to_vec()).collect())
    }

    /// A row with a button for each of its first two cells alone.
    fn two_switches(len: usize) -> Rules {
        let row = Rules::grid(1, len, 2).unwrap();
        row.with_buttons([[0], [1]]).unwrap()
    }

    #[test]
    fn boards_are_listed_by_distance_and_then_by_button() {
        let rules = two_switches(2);
        assert_eq!(census(&rules, None).unwrap(), [[1, 0], [0, 1], [1, 1]]);
        assert_eq!(census(&rules, Some(2)).unwrap(), [[1, 1]]);
        assert!(census(&rules, Some(3)).unwrap().is_empty());
    }

    #[test]
    fn a_board_need_not_fit_a_word() {
        assert_eq!(census(&two_switches(100), None).unwrap().len(), 3);
    }

    #[test]
    fn a_cell_that_does_not_count_takes_each_state() {
        let rules = two_switches(3).with_ignored([2]).unwrap();
        assert_eq!(census(&rules, Some(2)).unwrap(), [[1, 1, 0], [1, 1, 1]]);
    }

    /// A lit press darkens a cell and an unlit one lights a cell, so 11 is never solved in turns.
    #[test]
    fn a_mode_leaves_out_the_boards_that_it_cannot_solve() {
        let rules = two_switches(2).with_mode(Mode::Alternate).unwrap();
        assert_eq!(census(&rules, None).unwrap(), [[1, 0], [0, 1]]);
    }

    /// There is room for 418 boards of this size, and 40,000 are one press from the goal.
    #[test]
    fn it_gives_up_where_there_are_too_many() {
        let row = Rules::grid(1, 40_000, 2).unwrap();
        assert_eq!(census(&row, Some(1)), None);
    }
}
