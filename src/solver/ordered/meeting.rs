//! Searches outwards from the start and from the goal, until the two meet (Pohl's bidirectional
//! search). Each side then has about half of the way, and far fewer than half of the states.
//!
//! The levels are kept, and then *narrowed* to the states that lie on a shortest way. Those do not
//! depend on where the sides met, or on how the boards are held. A *layer* is a narrowed level.

use std::mem;

use super::centre::Centre;
use super::perimeter::Perimeter;
use super::space::{Direction, Marks, Space, State};
use crate::budget::{Budget, Lease, Stopped, pace};
use crate::puzzle::{Goal, Rules};

/// So many states are copied between two looks at the budget.
const COPIED_AT_ONCE: usize = 4096;

type Level<S> = Vec<State<<S as Space>::Board>>;

/// All the shortest ways from a start to the goal.
pub struct ShortestWays<S: Space> {
    /// For each number of moves from 0 to the minimum, the states in which such a way can be.
    pub layers: Vec<Level<S>>,
    _lease: Lease,
}

/// `None` if no legal presses lead from `board` to the goal. It fails with [`Stopped::OutOfReach`]
/// if either side comes to more than `most_states`.
pub fn shortest_ways<S: Space>(
    space: &S,
    rules: &Rules,
    board: &[u8],
    goal: &Goal,
    most_states: usize,
    budget: &Budget,
) -> Result<Option<ShortestWays<S>>, Stopped> {
    let mut from_start = Side::new(space, rules, Centre::Start(board), budget);
    let mut from_goal = Side::new(space, rules, Centre::Goal(goal), budget);
    from_start.perimeter.limit_to(most_states);
    from_goal.perimeter.limit_to(most_states);
    let meeting = loop {
        // The start is a single board, so its side always grows first.
        let (smaller, larger) = if from_start.width() <= from_goal.width() {
            (&mut from_start, &from_goal)
        } else {
            (&mut from_goal, &from_start)
        };
        let level = smaller.grow()?;
        if level.is_empty() {
            // This side has all that it can reach, and none of it is on the other.
            return Ok(None);
        }
        // The sides had not met before, so what they share now is in the last level of both.
        if larger.has_any(level)? {
            keep_if(level, |state| larger.has(state))?;
            break mem::take(level);
        }
    };

    let mut first_half = from_start.into_levels()?;
    let mut second_half = from_goal.into_levels()?;
    first_half.narrow(space, &meeting, budget)?;
    second_half.narrow(space, &meeting, budget)?;

    let mut layers = first_half.levels;
    layers.push(meeting);
    layers.extend(second_half.levels.into_iter().rev());
    let mut lease = first_half.lease;
    lease.absorb(second_half.lease);
    Ok(Some(ShortestWays {
        layers,
        _lease: lease,
    }))
}

/// The search from one end.
struct Side<'a, S: Space> {
    space: &'a S,
    rules: &'a Rules,
    centre: Centre<'a>,
    budget: &'a Budget,
    perimeter: Perimeter<'a, S>,
    /// A copy of each level that has ended. There are none until the side first grows.
    levels: Vec<Level<S>>,
    lease: Lease,
}

impl<'a, S: Space> Side<'a, S> {
    fn new(space: &'a S, rules: &'a Rules, centre: Centre<'a>, budget: &'a Budget) -> Self {
        Self {
            space,
            rules,
            centre,
            budget,
            perimeter: Perimeter::new(space, rules, centre, budget),
            levels: Vec::new(),
            lease: budget.lease(),
        }
    }

    /// How many states it would have to go through to grow.
    fn width(&self) -> u128 {
        match self.levels.last() {
            Some(level) => level.len() as u128,
            None => self.centre.count(self.rules),
        }
    }

    /// Finds the next level.
    fn grow(&mut self) -> Result<&mut Level<S>, Stopped> {
        self.perimeter.grow(usize::MAX, self.budget)?;
        let level = self.perimeter.level();
        // The list of levels may have room for twice as many.
        self.lease
            .grow(size_of_val(level) + 2 * size_of::<Level<S>>())?;
        let mut copy = Vec::with_capacity(level.len());
        for states in level.chunks(COPIED_AT_ONCE) {
            self.budget.spend(pace::ITEM * states.len())?;
            copy.extend_from_slice(states);
        }
        self.levels.push(copy);
        Ok(self.levels.last_mut().expect("one was just added"))
    }

    fn has(&self, state: &State<S::Board>) -> Result<bool, Stopped> {
        if !self.levels.is_empty() {
            self.budget.spend(pace::ITEM)?;
            return Ok(self.perimeter.has(state));
        }
        // This is the goal's side, which has not grown. A goal that ignores many cells has too many
        // boards ever to be listed, so the board is tested. A game may end in any mode.
        self.budget.spend(pace::ITEM * self.rules.cells())?;
        let board = self.space.unpack(&state.board);
        Ok(self.centre.has(self.rules, &board))
    }

    fn has_any(&self, states: &Level<S>) -> Result<bool, Stopped> {
        for state in states {
            if self.has(state)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Frees the perimeter, and gives the levels inside the last. The claim on the last stays, to
    /// cover the states in which the sides met.
    fn into_levels(mut self) -> Result<Half<S>, Stopped> {
        // The levels take over the boards, which the perimeter's claim covered until now.
        let board_bytes = self.perimeter.len() * self.space.heap_bytes();
        drop(self.perimeter);
        self.lease.grow(board_bytes)?;
        self.levels.pop();
        Ok(Half {
            levels: self.levels,
            inwards: self.centre.outwards().opposite(),
            lease: self.lease,
        })
    }
}

/// The levels between one centre and the meeting, the centre's first.
struct Half<S: Space> {
    levels: Vec<Level<S>>,
    inwards: Direction,
    lease: Lease,
}

impl<S: Space> Half<S> {
    /// Keeps only the states that lie on a shortest way between the centre and the `meeting`. Those
    /// are the neighbours of the states that were kept one level further out.
    fn narrow(&mut self, space: &S, meeting: &Level<S>, budget: &Budget) -> Result<(), Stopped> {
        // One press cannot pass over a level, so the marks from further out need no clearing.
        let mut neighbours = space.marks(budget);
        let mut outer = meeting;
        for level in self.levels.iter_mut().rev() {
            for state in outer {
                budget.spend(space.step_ns())?;
                space.neighbours(state, self.inwards, |neighbour, press| {
                    if neighbours.has(&neighbour) {
                        return Ok(());
                    }
                    neighbours.mark(&neighbour, press, 0)
                })?;
            }
            keep_if(level, |state| {
                budget.spend(pace::ITEM)?;
                Ok(neighbours.has(state))
            })?;
            debug_assert!(!level.is_empty());
            outer = level;
        }
        Ok(())
    }
}

/// [`Vec::retain`], with a test that may stop the work.
fn keep_if<T>(
    items: &mut Vec<T>,
    mut is_kept: impl FnMut(&T) -> Result<bool, Stopped>,
) -> Result<(), Stopped> {
    let mut kept = 0;
    for at in 0..items.len() {
        if is_kept(&items[at])? {
            items.swap(kept, at);
            kept += 1;
        }
    }
    items.truncate(kept);
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::solver::fixtures::{ample, listed};
    use crate::solver::ordered::byte_space::ByteSpace;

    /// Each of three switches has a button of its own, and the last is right already.
    #[test]
    fn only_the_boards_on_a_shortest_way_are_left() {
        let rules = listed(3, 2, &[&[0], &[1], &[2]]);
        let budget = ample();
        let space = ByteSpace::new(&rules, &budget).unwrap();
        let ways = shortest_ways(
            &space,
            &rules,
            &[1, 1, 0],
            &Goal::State(0),
            usize::MAX,
            &budget,
        );
        let boards = |level: &Level<ByteSpace>| {
            Vec::from_iter(level.iter().map(|state| state.board.to_vec()))
        };
        let mut layers = Vec::from_iter(ways.unwrap().unwrap().layers.iter().map(boards));
        layers[1].sort();
        assert_eq!(
            layers,
            [vec![[1, 1, 0]], vec![[0, 1, 0], [1, 0, 0]], vec![[0, 0, 0]]]
        );
    }
}
