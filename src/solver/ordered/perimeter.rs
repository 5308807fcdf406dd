//! Breadth-first search outwards from a [`Centre`], over any [`Space`]. Around the goal, it finds
//! the exact distance of every state near it, and once it has closed, that no other can be solved.
//!
//! A *level* is all the states at one distance. Their neighbours that are new make the next.

use super::centre::Centre;
use super::space::{Marks, Space, State};
use super::word_space::WordSpace;
use crate::budget::{Budget, Lease, Stopped, heap};
use crate::puzzle::Rules;
use crate::solver::ring::Ring;

/// A level has room for at least so many states.
const LEAST_ROOM: usize = 64;

/// What is known of the moves from a state to the goal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Distance {
    Exactly(u32),
    AtLeast(u32),
    Unsolvable,
}

impl Distance {
    /// No solution has fewer moves than this.
    #[inline(always)]
    pub fn bound(self) -> u32 {
        match self {
            Self::Exactly(moves) | Self::AtLeast(moves) => moves,
            Self::Unsolvable => u32::MAX,
        }
    }
}

/// Why [`Perimeter::grow`] came back.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Growth {
    LevelEnded,
    OutOfSteps,
}

pub struct Perimeter<'a, S: Space> {
    space: &'a S,
    rules: &'a Rules,
    centre: Centre<'a>,
    /// How many boards the centre has, and how many of them are known.
    centre_count: u128,
    centre_entered: u128,
    marks: S::Marks,
    /// How many states it knows, and how many it may.
    len: usize,
    most_len: usize,
    /// The states at the greatest distance that is complete.
    level: Vec<State<S::Board>>,
    /// How many of those it has gone on from.
    done: usize,
    /// The states found so far that are one move further.
    beyond: Vec<State<S::Board>>,
    /// Every state at a smaller distance than this is known.
    radius: u32,
    /// It covers the two lists of states.
    lease: Lease,
}

impl<'a, S: Space> Perimeter<'a, S> {
    /// `space` must be that of the `rules`.
    pub fn new(space: &'a S, rules: &'a Rules, centre: Centre<'a>, budget: &Budget) -> Self {
        Self {
            space,
            rules,
            centre,
            centre_count: centre.count(rules),
            centre_entered: 0,
            marks: space.marks(budget),
            len: 0,
            most_len: usize::MAX,
            level: Vec::new(),
            done: 0,
            beyond: Vec::new(),
            radius: 0,
            lease: budget.lease(),
        }
    }

    /// Has [`Self::grow`] fail with [`Stopped::OutOfReach`] where it finds more states than this.
    pub fn limit_to(&mut self, most_states: usize) {
        self.most_len = most_states;
    }

    /// How many states it knows.
    pub fn len(&self) -> usize {
        self.len
    }

    #[inline(always)]
    pub fn has(&self, state: &State<S::Board>) -> bool {
        self.marks.has(state)
    }

    /// The states of the level that ended last.
    pub fn level(&self) -> &[State<S::Board>] {
        &self.level
    }

    pub fn is_closed(&self) -> bool {
        self.radius > 0 && self.level.is_empty()
    }

    /// Takes so many steps, or stops at the end of a level. After a want of memory, what it knows
    /// stays true.
    pub fn grow(&mut self, steps: usize, budget: &Budget) -> Result<Growth, Stopped> {
        for _ in 0..steps {
            budget.spend(self.space.step_ns())?;
            if self.centre_entered < self.centre_count {
                self.enter_board()?;
            } else if self.done < self.level.len() {
                self.step_outwards()?;
            } else {
                self.end_level();
                return Ok(Growth::LevelEnded);
            }
        }
        Ok(Growth::OutOfSteps)
    }

    fn enter_board(&mut self) -> Result<(), Stopped> {
        debug_assert_eq!(self.radius, 0);
        let cells = self.centre.board(self.rules, self.centre_entered);
        let board = self.space.pack(&cells);
        for &mode in self.centre.modes(self.rules) {
            let board = board.clone();
            // No press led here, so any will do.
            self.add(State { board, mode }, 0)?;
        }
        self.centre_entered += 1;
        Ok(())
    }

    #[inline(always)]
    fn step_outwards(&mut self) -> Result<(), Stopped> {
        let space = self.space;
        let state = self.level[self.done].clone();
        space.neighbours(
            &state,
            self.centre.outwards(),
            #[inline(always)]
            |neighbour, press| self.add(neighbour, press),
        )?;
        // A state is done only now, so a step that failed half way is taken again.
        self.done += 1;
        Ok(())
    }

    /// The old level's list is used again, for the next.
    fn end_level(&mut self) {
        std::mem::swap(&mut self.level, &mut self.beyond);
        self.beyond.clear();
        self.done = 0;
        self.radius += 1;
    }

    #[inline(always)]
    fn add(&mut self, state: State<S::Board>, press: usize) -> Result<(), Stopped> {
        if self.marks.has(&state) {
            return Ok(());
        }
        if self.len == self.most_len {
            return Err(Stopped::OutOfReach);
        }
        if self.beyond.len() == self.beyond.capacity() {
            self.double_room()?;
        }
        // Every nearer state is known, so one that is new lies just at the radius.
        self.marks.mark(&state, press, self.radius)?;
        self.beyond.push(state);
        self.len += 1;
        Ok(())
    }

    #[cold]
    fn double_room(&mut self) -> Result<(), Stopped> {
        let more = self.beyond.len().max(LEAST_ROOM);
        self.lease.grow(more * size_of::<State<S::Board>>())?;
        self.beyond.reserve_exact(more);
        Ok(())
    }
}

/// These states are kept in a hash table, which has room for the distance and the press of each.
impl<R: Ring> Perimeter<'_, WordSpace<R>> {
    pub fn bytes(&self) -> usize {
        self.marks.bytes() + heap(&self.level) + heap(&self.beyond)
    }

    #[inline(always)]
    pub fn distance(&self, state: &State<R::Word>) -> Distance {
        match self.marks.get(state) {
            Some(entry) => Distance::Exactly(entry.moves),
            None if self.is_closed() => Distance::Unsolvable,
            None => Distance::AtLeast(self.radius),
        }
    }

    /// The buttons from a state to the goal, or none if the state is not known.
    pub fn path(&self, mut state: State<R::Word>) -> Vec<usize> {
        let mut path = Vec::new();
        while let Some(entry) = self.marks.get(&state)
            && entry.moves > 0
        {
            let button = usize::from(entry.button);
            path.push(button);
            state = self.space.after(&state, button);
        }
        path
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::puzzle::{Goal, Mode};
    use crate::solver::fixtures::ample;
    use crate::solver::ring::Two;

    /// In a row of three, the buttons switch 011, 111 and 110, with the first cell as the lowest
    /// bit. Only a lit one may be pressed, and the goal is 000.
    #[test]
    fn a_row_of_three_is_searched_level_by_level() {
        let rules = Rules::grid(1, 3, 2).unwrap().with_mode(Mode::Lit).unwrap();
        let goal = Goal::State(0);
        let space = WordSpace::new(Two, &rules, &goal);
        let budget = ample();
        let mut perimeter = Perimeter::new(&space, &rules, Centre::Goal(&goal), &budget);
        let state = |board| State {
            board,
            mode: Mode::Lit,
        };

        assert_eq!(perimeter.grow(100, &budget), Ok(Growth::LevelEnded));
        assert_eq!(perimeter.level(), [state(0b000)]);
        assert_eq!(perimeter.distance(&state(0b101)), Distance::AtLeast(1));

        perimeter.grow(100, &budget).unwrap();
        assert_eq!(perimeter.level(), [0b011, 0b111, 0b110].map(state));

        // A press leaves its own cell dark. So only the last button can have led to 011, and only
        // the first to 110, and both came from 101.
        perimeter.grow(100, &budget).unwrap();
        assert_eq!(perimeter.level(), [state(0b101)]);
        assert_eq!(perimeter.distance(&state(0b101)), Distance::Exactly(2));
        assert_eq!(perimeter.path(state(0b101)), [2, 0]);
    }
}
