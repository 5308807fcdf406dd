//! Counters and dials of any size, with costs and limits, and a search of their boards. It shares no
//! code with the solver.

use std::collections::HashMap;

use fastrand::Rng;
use flipflop::{Goal, Press, Puzzle, Rules, States};

/// A counter's buttons have at most this limit, which ends the search of the boards.
const MOST_COUNTER_PRESSES: u64 = 9;

/// What a solution takes. The lesser cost is the better, and then the fewer moves.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Price {
    pub cost: u64,
    pub moves: u64,
}

#[derive(Clone, Debug)]
pub struct Machine {
    /// `None` for a counter.
    pub sizes: Vec<Option<i64>>,
    pub masks: Vec<Vec<i64>>,
    pub is_reversible: bool,
    pub costs: Option<Vec<u32>>,
    pub limits: Vec<Option<u64>>,
    pub board: Vec<i64>,
    /// `None` for the goal `any`.
    pub goal: Option<Vec<i64>>,
    pub ignored: Vec<usize>,
}

impl Machine {
    /// Cells of these sizes, with no costs or limits, and a goal that some presses reach.
    pub fn scrambled(rng: &mut Rng, sizes: Vec<Option<i64>>, masks: Vec<Vec<i64>>) -> Self {
        let number = |size: &Option<i64>| size.map_or(rng.i64(-9..=9), |size| rng.i64(0..size));
        let mut machine = Self {
            board: sizes.iter().map(number).collect(),
            limits: vec![None; masks.len()],
            sizes,
            masks,
            is_reversible: false,
            costs: None,
            goal: None,
            ignored: Vec::new(),
        };
        let mut goal = machine.board.clone();
        for button in 0..machine.masks.len() {
            goal = machine.press(&goal, button, rng.i64(0..=5));
        }
        machine.goal = Some(goal);
        machine
    }

    /// A small machine of any kind.
    pub fn random(rng: &mut Rng) -> Self {
        let cells = rng.usize(1..=3);
        let kind = rng.u8(..4);
        let common = rng.i64(2..=20);
        let mut size = |_| match kind {
            0 => Some(common),
            1 => Some(rng.i64(2..=9)),
            2 => None,
            _ => rng.bool().then(|| rng.i64(2..=9)),
        };
        let sizes = Vec::from_iter((0..cells).map(&mut size));
        let buttons = rng.usize(1..=5);
        let least_step = if rng.bool() { 0 } else { -3 };
        let mut mask = |_| Vec::from_iter((0..cells).map(|_| rng.i64(least_step..=3)));
        let masks = (0..buttons).map(&mut mask).collect();
        let mut machine = Self::scrambled(rng, sizes, masks);

        machine.is_reversible = rng.bool();
        if rng.bool() {
            machine.costs = Some((0..buttons).map(|_| rng.u32(..5)).collect());
        }
        let has_counters = machine.sizes.contains(&None);
        for limit in &mut machine.limits {
            if has_counters || rng.u8(..4) == 0 {
                *limit = Some(rng.u64(..=MOST_COUNTER_PRESSES));
            }
        }
        machine.ignored = (0..cells).filter(|_| rng.u8(..8) == 0).collect();
        if matches!(kind, 0 | 2) && rng.u8(..4) == 0 {
            machine.goal = None;
        }
        machine
    }

    pub fn puzzle(&self) -> Puzzle {
        let size =
            |size: &Option<i64>| size.map_or(States::Infinite, |size| States::Dial(size as u32));
        let mut rules = Rules::grid(1, self.sizes.len(), 2)
            .and_then(|rules| rules.with_sizes(self.sizes.iter().map(size)))
            .and_then(|rules| rules.with_masks(self.masks.clone()))
            .and_then(|rules| rules.with_most_presses(self.limits.clone()))
            .and_then(|rules| rules.with_ignored(self.ignored.clone()))
            .unwrap();
        if self.is_reversible {
            rules = rules.with_reversible().unwrap();
        }
        if let Some(costs) = &self.costs {
            rules = rules.with_costs(costs.clone()).unwrap();
        }
        let goal = self.goal.clone().map_or(Goal::Any, Goal::Numbers);
        Puzzle::of_numbers(rules, self.board.clone(), goal).unwrap()
    }

    pub fn press(&self, board: &[i64], button: usize, times: i64) -> Vec<i64> {
        let mut after = board.to_vec();
        for (cell, number) in after.iter_mut().enumerate() {
            *number += times * self.masks[button][cell];
            if let Some(size) = self.sizes[cell] {
                *number = number.rem_euclid(size);
            }
        }
        after
    }

    fn is_solved(&self, board: &[i64]) -> bool {
        let mut counted = (0..board.len()).filter(|cell| !self.ignored.contains(cell));
        match (&self.goal, counted.clone().next()) {
            (Some(goal), _) => counted.all(|cell| board[cell] == goal[cell]),
            (None, Some(first)) => counted.all(|cell| board[cell] == board[first]),
            (None, None) => true,
        }
    }

    fn add_press(&self, price: Price, button: usize, times: i64) -> Price {
        let cost = self.costs.as_ref().map_or(0, |costs| costs[button]);
        Price {
            cost: price.cost + u64::from(cost) * times.unsigned_abs(),
            moves: price.moves + times.unsigned_abs(),
        }
    }

    /// What some presses take. They must be allowed, and reach the goal.
    pub fn replay(&self, presses: impl Iterator<Item = Press>) -> Price {
        let mut board = self.board.clone();
        let mut price = Price::default();
        let mut is_pressed = vec![false; self.masks.len()];
        for Press { button, times } in presses {
            assert!(
                !std::mem::replace(&mut is_pressed[button], true),
                "{self:?}"
            );
            assert!(times > 0 || self.is_reversible, "{self:?}");
            let is_allowed = |most| times.unsigned_abs() <= most;
            assert!(self.limits[button].is_none_or(is_allowed), "{self:?}");
            board = self.press(&board, button, times);
            price = self.add_press(price, button, times);
        }
        assert!(self.is_solved(&board), "{self:?}");
        price
    }

    /// The best price, from that of each board which the first buttons reach, one button after another.
    /// A button that moves a counter must have a limit.
    pub fn least_price(&self) -> Option<Price> {
        let mut reached = HashMap::from([(self.board.clone(), Price::default())]);
        for button in 0..self.masks.len() {
            let comes_round = |times: &i64| self.press(&self.board, button, *times) == self.board;
            let most = match self.limits[button] {
                Some(limit) => limit as i64,
                None => (1..).find(comes_round).unwrap(),
            };
            let least = if self.is_reversible { -most } else { 0 };
            let mut next = HashMap::new();
            for (board, &price) in &reached {
                for times in least..=most {
                    let price = self.add_press(price, button, times);
                    let known = next
                        .entry(self.press(board, button, times))
                        .or_insert(price);
                    *known = price.min(*known);
                }
            }
            reached = next;
        }
        let solved = reached
            .into_iter()
            .filter(|(board, _)| self.is_solved(board));
        solved.map(|(_, price)| price).min()
    }
}
