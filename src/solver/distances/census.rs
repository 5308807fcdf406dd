//! Lists boards outwards from the goal. Where few exist, it proves that no more can be drawn.
//!
//! The search is the [`Perimeter`], over boards with a byte for each cell, so it serves any rules.

use std::rc::Rc;

use crate::budget::{Budget, Lease, Stop};
use crate::puzzle::{Goal, Mode, Position, Press, Rules};
use crate::solver::Plan;
use crate::solver::ordered::perimeter::Perimeter;
use crate::solver::ordered::space::{Space, State};

/// A census gives up before its boards fill this many bytes.
const MOST_BYTES: usize = 32 << 20;
/// What a board is reckoned to take beside twice its cells: its places in the table and the lists,
/// their room to grow, and the allocator's share. What a seed gives depends on where a census gives
/// up, so this is a fixed number and not the size of any type.
const BOARD_OVERHEAD: usize = 160;
/// The counts of a shared board, and the allocator's share.
const ALLOCATION_BYTES: usize = 32;
/// The nanoseconds of making a board and looking it up, beside one for each cell.
const BOARD_NS: usize = 100;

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
    ) -> Result<Option<Census>, Stop> {
        let rules = self.rules();
        let space = ByteRules {
            rules,
            goal,
            presses: rules.single_presses(),
            budget,
        };
        // However large the board, there is room for the targets themselves, unless cells are
        // ignored. So a census can find that no press leaves them.
        let affordable = MOST_BYTES / (2 * rules.cells() + BOARD_OVERHEAD);
        let most_states = affordable.max(goal.targets(rules).len());
        if space.goal_count() > most_states as u128 {
            return Ok(None);
        }

        let mut perimeter = Perimeter::new(&space, budget);
        perimeter.limit_to(most_states);
        match list(&mut perimeter, moves, budget) {
            Ok(mut census) => {
                // The list takes over the boards, which the perimeter's claim covered until now.
                drop(perimeter);
                census
                    .lease
                    .grow(census.boards.len() * space.heap_bytes())?;
                Ok(Some(census))
            }
            Err(Stop::OutOfReach) => Ok(None),
            Err(stop) => Err(stop),
        }
    }
}

/// Grows a new perimeter as far as `moves`, or until it closes.
fn list(
    perimeter: &mut Perimeter<ByteRules>,
    moves: Option<u64>,
    budget: &Budget,
) -> Result<Census, Stop> {
    // The first level is the boards that are solved already.
    perimeter.grow(usize::MAX, budget)?;
    let mut distance = 0;
    let mut boards = Vec::new();
    let mut lease = budget.lease();
    while !perimeter.is_closed() && moves != Some(distance) {
        perimeter.grow(usize::MAX, budget)?;
        distance += 1;
        if moves.is_some_and(|moves| moves != distance) {
            continue;
        }
        // The list shares its boards with the perimeter, and needs only room to double.
        lease.grow(2 * perimeter.level().len() * size_of::<Rc<[u8]>>())?;
        for state in perimeter.level() {
            budget.spend(BOARD_NS)?;
            if perimeter.stands_for_board(state) {
                boards.push(state.board.clone());
            }
        }
    }
    Ok(Census { boards, lease })
}

/// Rules of any size, with a byte for each cell of a board.
struct ByteRules<'a> {
    rules: &'a Rules,
    goal: &'a Goal,
    presses: Vec<Press>,
    /// One step back from a large board is too long to go without a poll.
    budget: &'a Budget,
}

impl Space for ByteRules<'_> {
    type Board = Rc<[u8]>;

    fn mode(&self) -> Mode {
        self.rules.mode()
    }

    fn goal_count(&self) -> u128 {
        let states = u128::from(self.rules.states());
        let fillings = states.saturating_pow(self.rules.ignored().len() as u32);
        fillings.saturating_mul(self.goal.targets(self.rules).len() as u128)
    }

    /// The number's highest place names the target, and each of the others fills a cell.
    fn goal(&self, number: u128) -> Rc<[u8]> {
        let states = u128::from(self.rules.states());
        let fillings = states.pow(self.rules.ignored().len() as u32);
        let target = self.goal.targets(self.rules).start + (number / fillings) as u8;
        let mut board = self.goal.board(self.rules, target).into_owned();
        let mut filling = number % fillings;
        for &cell in self.rules.ignored().iter().rev() {
            board[cell as usize] = (filling % states) as u8;
            filling /= states;
        }
        board.into()
    }

    fn step_back(
        &self,
        state: &State<Rc<[u8]>>,
        mut visit: impl FnMut(State<Rc<[u8]>>, usize) -> Result<(), Stop>,
    ) -> Result<(), Stop> {
        let mut position = Position::new(self.rules, state.board.to_vec(), state.mode);
        for (number, &press) in self.presses.iter().enumerate() {
            self.budget.spend(self.step_ns())?;
            // A press that cannot be taken back leaves the position as it was.
            if !position.take_back(press) {
                continue;
            }
            let before = State {
                board: position.board.as_slice().into(),
                mode: position.mode,
            };
            visit(before, number)?;
            position.board.copy_from_slice(&state.board);
            position.mode = state.mode;
        }
        Ok(())
    }

    fn step_ns(&self) -> usize {
        BOARD_NS + self.rules.cells()
    }

    fn heap_bytes(&self) -> usize {
        ALLOCATION_BYTES + self.rules.cells()
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;

    fn census(rules: &Rules, moves: Option<u64>) -> Option<Vec<Vec<u8>>> {
        let budget = Budget::alone(1, Duration::from_secs(60));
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
