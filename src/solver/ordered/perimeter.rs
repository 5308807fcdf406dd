//! Breadth-first search backwards from the goal. It knows the exact distance of every state near the goal,
//! and once it has closed, that no other can be solved.

use super::packed::{Packed, State, digit};
use super::visited::Visited;
use crate::budget::{Budget, Stop};
use crate::solver::ring::Ring;
use crate::solver::vector::bits;

/// Roughly the nanoseconds of trying a button, with its look-up.
pub const BUTTON_NS: usize = 20;

pub struct Perimeter<'a, R: Ring> {
    rules: &'a Packed<R>,
    /// Each state's distance, and the button to press there.
    visited: Visited<R>,
    /// How many ways of being at the goal there are, and how many have been entered.
    goals: u128,
    entered: u128,
    /// The states at the greatest distance that is complete, how many of them are done, and those found beyond.
    level: Vec<State<R>>,
    done: usize,
    beyond: Vec<State<R>>,
    /// Every state at a smaller distance than this is known.
    radius: u32,
}

impl<'a, R: Ring> Perimeter<'a, R> {
    pub fn new(rules: &'a Packed<R>, budget: &Budget) -> Self {
        let open = rules.lanes() as u32 - rules.counted.count_ones();
        let goals = u128::from(rules.ring.states()).saturating_pow(open).saturating_mul(rules.goals.len() as u128);
        let (level, done, beyond, radius, entered) = Default::default();
        Self {
            rules,
            visited: Visited::new(size_of::<State<R>>(), budget),
            goals,
            entered,
            level,
            done,
            beyond,
            radius,
        }
    }

    pub fn bytes(&self) -> usize {
        self.visited.bytes()
    }

    pub fn is_closed(&self) -> bool {
        self.radius > 0 && self.level.is_empty()
    }

    /// A state's distance if it is known, and else a bound on it.
    #[inline(always)]
    pub fn distance(&self, state: &State<R>) -> Result<u32, u32> {
        match self.visited.get(state) {
            Some(entry) => Ok(entry.moves),
            None => Err(if self.is_closed() { u32::MAX } else { self.radius }),
        }
    }

    /// The buttons from a known state to the goal.
    pub fn path(&self, mut state: State<R>) -> impl Iterator<Item = usize> {
        std::iter::from_fn(move || {
            let button = self.visited.get(&state).filter(|entry| entry.moves > 0)?.button.into();
            state = self.rules.after(&state, button);
            Some(button)
        })
    }

    /// Takes so many steps, or stops at the end of a level and gives its states. After a want of memory,
    /// what it knows stays true.
    pub fn grow(&mut self, steps: usize, budget: &Budget) -> Result<Option<&[State<R>]>, Stop> {
        for _ in 0..steps {
            budget.spend(BUTTON_NS * (1 + self.rules.buttons.len()))?;
            if self.entered < self.goals {
                self.enter_goal()?;
            } else if let Some(&state) = self.level.get(self.done) {
                self.step_back(state)?;
            } else {
                (self.level, self.done, self.radius) = (std::mem::take(&mut self.beyond), 0, self.radius + 1);
                return Ok(Some(&self.level));
            }
        }
        Ok(None)
    }

    /// A goal's cells that do not count take each state in turn.
    fn enter_goal(&mut self) -> Result<(), Stop> {
        let Packed { ring, goals, counted, mode, .. } = self.rules;
        let (mut board, mut number) =
            (goals[(self.entered % goals.len() as u128) as usize], self.entered / goals.len() as u128);
        for lane in bits(!counted).take_while(|&lane| lane < self.rules.lanes()) {
            board = ring.add(board, digit::<R>(lane, (number % u128::from(ring.states())) as u8));
            number /= u128::from(ring.states());
        }
        mode.ends().try_for_each(|mode| self.add((board, mode), 0))?;
        self.entered += 1;
        Ok(())
    }

    fn step_back(&mut self, state: State<R>) -> Result<(), Stop> {
        for (at, button) in self.rules.buttons.iter().enumerate() {
            let before = self.rules.before(&state, at);
            if Packed::<R>::allowed(&before) >> button.lane & 1 == 1 {
                self.add(before, at)?;
            }
        }
        self.done += 1;
        Ok(())
    }

    #[inline(always)]
    fn add(&mut self, state: State<R>, button: usize) -> Result<(), Stop> {
        if self.visited.get(&state).is_none() {
            self.visited.set(state, button, self.radius)?;
            self.beyond.push(state);
        }
        Ok(())
    }
}
