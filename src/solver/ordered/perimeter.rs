//! Breadth-first search backwards from the goal. It knows the exact distance of every state near the goal,
//! and once it has closed, that no other can be solved.

use super::visited::Visited;
use super::word_rules::{Button, State, WordRules, digit};
use crate::budget::{Budget, Lease, Stop};
use crate::solver::ring::Ring;
use crate::solver::vector::bits;

/// Roughly the nanoseconds of trying a button, with its look-up.
pub const BUTTON_NS: usize = 20;

pub struct Perimeter<'a, R: Ring> {
    rules: &'a WordRules<R>,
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
    /// Once there are many states of a small board, a bit for each that is known spares most look-ups.
    met: Vec<u64>,
    lease: Lease,
}

impl<'a, R: Ring> Perimeter<'a, R> {
    pub fn new(rules: &'a WordRules<R>, budget: &Budget) -> Self {
        let open = rules.lanes() as u32 - rules.counted.count_ones();
        let goals = u128::from(rules.ring.states())
            .saturating_pow(open)
            .saturating_mul(rules.goals.len() as u128);
        let (level, done, beyond, radius, entered, met) = Default::default();
        Self {
            rules,
            visited: Visited::new(size_of::<State<R>>(), budget),
            goals,
            entered,
            level,
            done,
            beyond,
            radius,
            met,
            lease: budget.lease(),
        }
    }

    pub fn bytes(&self) -> usize {
        self.visited.bytes()
    }

    /// How many states it knows.
    pub fn len(&self) -> usize {
        self.visited.len
    }

    /// The states of the level that ended last.
    pub fn level(&self) -> &[State<R>] {
        &self.level
    }

    pub fn is_closed(&self) -> bool {
        self.radius > 0 && self.level.is_empty()
    }

    /// A state's distance if it is known, and else a bound on it.
    #[inline(always)]
    pub fn distance(&self, state: &State<R>) -> Result<u32, u32> {
        match self.visited.get(state) {
            Some(entry) => Ok(entry.moves),
            None => Err(if self.is_closed() {
                u32::MAX
            } else {
                self.radius
            }),
        }
    }

    /// The buttons from a known state to the goal.
    pub fn path(&self, mut state: State<R>) -> impl Iterator<Item = usize> {
        std::iter::from_fn(move || {
            let button = self
                .visited
                .get(&state)
                .filter(|entry| entry.moves > 0)?
                .button
                .into();
            state = self.rules.after(&state, button);
            Some(button)
        })
    }

    /// Takes so many steps, or stops at the end of a level and says so. After a want of memory,
    /// what it knows stays true.
    pub fn grow(&mut self, steps: usize, budget: &Budget) -> Result<bool, Stop> {
        let words = 1usize
            .checked_shl(self.rules.lanes().saturating_sub(5) as u32)
            .unwrap_or(usize::MAX);
        if self.rules.ring.states() == 2 && self.met.is_empty() && self.len() > words / 8 {
            self.lease.grow(words * size_of::<u64>())?;
            self.met = vec![0; words];
        }
        for _ in 0..steps {
            budget.spend(BUTTON_NS * (1 + self.rules.buttons.len()))?;
            if self.entered < self.goals {
                self.enter_goal()?;
            } else if let Some(&state) = self.level.get(self.done) {
                self.step_back(state)?;
            } else {
                (self.level, self.done, self.radius) =
                    (std::mem::take(&mut self.beyond), 0, self.radius + 1);
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// A goal's cells that do not count take each state in turn.
    fn enter_goal(&mut self) -> Result<(), Stop> {
        let WordRules {
            ring,
            goals,
            counted,
            mode,
            ..
        } = self.rules;
        let (mut board, mut number) = (
            goals[(self.entered % goals.len() as u128) as usize],
            self.entered / goals.len() as u128,
        );
        for lane in bits(!counted).take_while(|&lane| lane < self.rules.lanes()) {
            board = ring.add(
                board,
                digit::<R>(lane, (number % u128::from(ring.states())) as u8),
            );
            number /= u128::from(ring.states());
        }
        mode.ends()
            .try_for_each(|mode| self.add((board, mode), 0))?;
        self.entered += 1;
        Ok(())
    }

    fn step_back(&mut self, state: State<R>) -> Result<(), Stop> {
        // Which buttons are legal cannot be foreseen, so they are gathered with no branch.
        for (chunk, buttons) in self.rules.buttons.chunks(64).enumerate() {
            let is_legal = |(at, button): (usize, &Button<R>)| {
                (WordRules::<R>::allowed(&self.rules.before(&state, 64 * chunk + at))
                    >> button.lane
                    & 1)
                    << at
            };
            for at in bits(buttons.iter().enumerate().map(is_legal).sum()).map(|at| 64 * chunk + at)
            {
                self.add(self.rules.before(&state, at), at)?;
            }
        }
        self.done += 1;
        Ok(())
    }

    #[inline(always)]
    fn add(&mut self, state: State<R>, button: usize) -> Result<(), Stop> {
        let bit = (R::nonzero(&state.0) << 1 | u64::from(state.1.allows(true))) as usize;
        if self
            .met
            .get(bit / 64)
            .is_some_and(|word| word >> (bit % 64) & 1 == 1)
        {
            return Ok(());
        }
        if self.visited.get(&state).is_none() {
            self.visited.set(state, button, self.radius)?;
            self.beyond.push(state);
        }
        if let Some(word) = self.met.get_mut(bit / 64) {
            *word |= 1 << (bit % 64);
        }
        Ok(())
    }
}
