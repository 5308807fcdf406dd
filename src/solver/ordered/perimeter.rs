//! Breadth-first search backwards from the goal, over any [`Space`]. It knows the exact distance of
//! every state near the goal, and once it has closed, that no other can be solved.
//!
//! A *level* is all the states at one distance. Stepping back from each of them finds the next.

use super::space::{Space, State};
use super::visited::Visited;
use super::word_rules::WordRules;
use crate::budget::{Budget, Lease, Stop};
use crate::puzzle::Mode;
use crate::solver::ring::Ring;

/// The bitmap is made once it would take less than so many words for each state that is known.
const BITMAP_WORDS_EACH: usize = 8;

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
    /// Each state's distance, and the button to press there.
    visited: Visited<S::Board>,
    goal_count: u128,
    goals_entered: u128,
    /// The states at the greatest distance that is complete.
    level: Vec<State<S::Board>>,
    /// How many of those it has stepped back from.
    done: usize,
    /// The states found so far that are one move further.
    beyond: Vec<State<S::Board>>,
    /// Every state at a smaller distance than this is known.
    radius: u32,
    /// Once there are many states of a small board, a bit at the code of each that is known spares
    /// most look-ups. Until then it is empty.
    bitmap: Vec<u64>,
    bitmap_lease: Lease,
}

impl<'a, S: Space> Perimeter<'a, S> {
    pub fn new(space: &'a S, budget: &Budget) -> Self {
        let beside_entry = size_of::<State<S::Board>>() + space.heap_bytes();
        Self {
            space,
            visited: Visited::new(beside_entry, budget),
            goal_count: space.goal_count(),
            goals_entered: 0,
            level: Vec::new(),
            done: 0,
            beyond: Vec::new(),
            radius: 0,
            bitmap: Vec::new(),
            bitmap_lease: budget.lease(),
        }
    }

    /// Has [`Self::grow`] fail with [`Stop::OutOfReach`] where it finds more states than this.
    pub fn limit_to(&mut self, most_states: usize) {
        self.visited.limit_to(most_states);
    }

    pub fn bytes(&self) -> usize {
        self.visited.bytes()
    }

    /// How many states it knows.
    pub fn len(&self) -> usize {
        self.visited.len()
    }

    /// The states of the level that ended last.
    pub fn level(&self) -> &[State<S::Board>] {
        &self.level
    }

    pub fn is_closed(&self) -> bool {
        self.radius > 0 && self.level.is_empty()
    }

    #[inline(always)]
    pub fn distance(&self, state: &State<S::Board>) -> Distance {
        match self.visited.get(state) {
            Some(entry) => Distance::Exactly(entry.moves),
            None if self.is_closed() => Distance::Unsolvable,
            None => Distance::AtLeast(self.radius),
        }
    }

    /// Whether a state of [`Self::level`] is the one by which its board is counted. A game must be
    /// able to begin in it. Where either kind of press may come first, a board counts at the
    /// nearer of its two states, or at the first if they are as near.
    pub fn stands_for_board(&self, state: &State<S::Board>) -> bool {
        let distance = |&mode: &Mode| {
            if mode == state.mode {
                return self.radius - 1;
            }
            let board = state.board.clone();
            self.distance(&State { board, mode }).bound()
        };
        self.space.mode().starts().min_by_key(distance) == Some(state.mode)
    }

    /// Takes so many steps, or stops at the end of a level. After a want of memory, what it knows
    /// stays true.
    pub fn grow(&mut self, steps: usize, budget: &Budget) -> Result<Growth, Stop> {
        self.make_bitmap_if_due()?;
        for _ in 0..steps {
            budget.spend(self.space.step_ns())?;
            if self.goals_entered < self.goal_count {
                self.enter_goal()?;
            } else if self.done < self.level.len() {
                self.step_back()?;
            } else {
                self.end_level();
                return Ok(Growth::LevelEnded);
            }
        }
        Ok(Growth::OutOfSteps)
    }

    fn make_bitmap_if_due(&mut self) -> Result<(), Stop> {
        let Some(code_bits) = self.space.code_bits() else {
            return Ok(());
        };
        let index_bits = code_bits.saturating_sub(u64::BITS.ilog2());
        let words = 1usize.checked_shl(index_bits).unwrap_or(usize::MAX);
        if self.bitmap.is_empty() && self.len() > words / BITMAP_WORDS_EACH {
            self.bitmap_lease.grow(words * size_of::<u64>())?;
            self.bitmap = vec![0; words];
        }
        Ok(())
    }

    fn enter_goal(&mut self) -> Result<(), Stop> {
        debug_assert_eq!(self.radius, 0);
        let board = self.space.goal(self.goals_entered);
        for mode in self.space.mode().ends() {
            let board = board.clone();
            // No button is pressed at a goal, so any will do.
            self.add(State { board, mode }, 0)?;
        }
        self.goals_entered += 1;
        Ok(())
    }

    fn step_back(&mut self) -> Result<(), Stop> {
        let space = self.space;
        let state = self.level[self.done].clone();
        space.step_back(
            &state,
            #[inline(always)]
            |before, button| self.add(before, button),
        )?;
        // A state is done only now, so a step that failed half way is taken again.
        self.done += 1;
        Ok(())
    }

    fn end_level(&mut self) {
        self.level = std::mem::take(&mut self.beyond);
        self.done = 0;
        self.radius += 1;
    }

    #[inline(always)]
    fn add(&mut self, state: State<S::Board>, button: usize) -> Result<(), Stop> {
        let code = S::code(&state);
        let bit = 1 << (code % 64);
        if let Some(word) = self.bitmap.get(code / 64)
            && word & bit != 0
        {
            return Ok(());
        }
        // The table has the last word, since the bitmap lacks the states from before it was made.
        // Every nearer state is known, so one that is new lies just at the radius.
        if self.visited.get(&state).is_none() {
            self.visited.set(&state, button, self.radius)?;
            self.beyond.push(state);
        }
        if let Some(word) = self.bitmap.get_mut(code / 64) {
            *word |= bit;
        }
        Ok(())
    }
}

impl<R: Ring> Perimeter<'_, WordRules<R>> {
    /// The buttons from a state to the goal, or none if the state is not known.
    pub fn path(&self, mut state: State<R::Word>) -> Vec<usize> {
        let mut path = Vec::new();
        while let Some(entry) = self.visited.get(&state)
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
    use std::time::Duration;

    use super::*;
    use crate::puzzle::{Goal, Rules};
    use crate::solver::ring::Two;

    /// In a row of three, the buttons switch 011, 111 and 110, with the first cell as the lowest
    /// bit. Only a lit one may be pressed, and the goal is 000.
    #[test]
    fn a_row_of_three_is_searched_level_by_level() {
        let rules = Rules::grid(1, 3, 2).unwrap().with_mode(Mode::Lit).unwrap();
        let rules = WordRules::new(Two, &rules, &Goal::State(0));
        let budget = Budget::alone(1, Duration::from_secs(60));
        let mut perimeter = Perimeter::new(&rules, &budget);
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
