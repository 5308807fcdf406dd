//! Looks for an order of the buttons that keeps few cells open.
//!
//! The best order is itself hard to find. Each try starts at some cell, and always takes the button
//! that opens the fewest cells, next to the cell that is nearest to closing.

use std::cell::Cell;

use fastrand::Rng;

use super::graph::CellGraph;
use super::stage::{Options, Stage};
use crate::budget::{Budget, Stopped, pace};
use crate::puzzle::Pricing;
use crate::solver::minimise::costs::{CANDIDATE_CELL_NS, CHOICE_NS};
use crate::solver::minimise::table::MOST_ENTRIES;

/// The most entries that the tables of a sweep may have together.
const MOST_SWEEP_ENTRIES: f64 = 2.0 * MOST_ENTRIES;
/// With more states than this, a button is decided by binary digits where it can be.
const MOST_STATES_UNSPLIT: u8 = 4;
/// What the stage for a binary digit costs, in writes of each entry, and that for a signed one.
const BINARY_DIGIT_WRITES: f64 = 1.5;
const SIGNED_DIGIT_WRITES: f64 = 2.5;

/// The stages of a sweep, and what they would cost.
#[derive(Default)]
pub struct ButtonOrder {
    pub stages: Vec<Stage>,
    /// How many entries its tables have.
    pub entries: f64,
    /// How many times an entry is written.
    pub work: f64,
}

/// How one try at an order ended.
pub struct Try {
    /// `None` if it was given up.
    pub order: Option<ButtonOrder>,
    /// How long the try itself took, by count and not by the clock.
    pub spent_ns: f64,
}

impl ButtonOrder {
    /// One try, which is given up if its work reaches `to_beat` or its tables grow too large. It
    /// fails with [`Stopped::TooLittleTime`] once it has itself taken `most_ns`.
    pub fn find(
        graph: &CellGraph,
        seed: u64,
        to_beat: f64,
        most_ns: f64,
        budget: &Budget,
    ) -> Result<Try, Stopped> {
        let mut order = Self::default();
        let mut front = Front::new(graph);
        let mut tactics = Tactics::new(seed);
        budget.spend(pace::ITEM * graph.cells())?;
        let first_start = tactics.first_start(graph);
        let mut starts = first_start.into_iter().chain(0..graph.cells() as u32);
        let order = loop {
            let button = if front.open.is_empty() {
                // No undecided button touches what has been swept, so any other cell may be next.
                let Some(start) = starts.find(|&cell| !front.was_opened[cell as usize]) else {
                    break Some(order);
                };
                front.best_button(&[start], &mut tactics, budget)?
            } else {
                front.best_button(&front.open, &mut tactics, budget)?
            };
            if front.spent_ns.get() as f64 > most_ns {
                return Err(Stopped::TooLittleTime);
            }
            let stage = front.decide(button);
            order.push(stage, front.open.len(), graph);
            if order.work >= to_beat || order.entries > MOST_SWEEP_ENTRIES {
                break None;
            }
        };
        let spent_ns = front.spent_ns.get() as f64;
        Ok(Try { order, spent_ns })
    }

    /// Appends a button's stage, after which so many cells are `open`.
    fn push(&mut self, stage: Stage, open: usize, graph: &CellGraph) {
        let states = graph.states;
        let table_len = |cells: usize| libm::pow(states.into(), cells as f64);
        let keeps_the_same_cells = stage.opens.is_empty() && stage.closes.is_empty();
        if keeps_the_same_cells && states > MOST_STATES_UNSPLIT {
            self.push_binary_digits(stage.button, table_len(open), states, graph.pricing);
            return;
        }
        // Each number of presses writes an entry for each state of the cells that stay open.
        let staying_open = open - stage.newly_open().count();
        self.entries += table_len(open);
        self.work += f64::from(states) * table_len(staying_open);
        self.stages.push(stage);
    }

    /// Where the table keeps its cells, a pass for each binary digit of the presses does the work
    /// of a pass for each number. That is right because a number's binary digits cost as much together
    /// as it does, and no other parts that add up to it cost less.
    fn push_binary_digits(&mut self, button: usize, table_len: f64, states: u8, pricing: Pricing) {
        for digit in 0..=pricing.dearest(states).ilog2() {
            let power = 1 << digit;
            let (options, writes) = if pricing.goes_backwards() {
                (Options::SignedDigit(power), SIGNED_DIGIT_WRITES)
            } else {
                (Options::BinaryDigit(power), BINARY_DIGIT_WRITES)
            };
            self.stages.push(Stage {
                button,
                options,
                opens: Vec::new(),
                closes: Vec::new(),
            });
            self.entries += table_len;
            self.work += writes * table_len;
        }
    }
}

/// How one try differs from the others. The lowest three bits of its seed pick a mixture.
struct Tactics {
    /// A strip is best swept from one end. A graph may have no ends, so other tries start anywhere.
    starts_at_an_end: bool,
    /// Whether [`Rank::luck`] counts.
    draws_lots: bool,
    /// Whether [`Rank::cells_beyond`] counts.
    looks_ahead: bool,
    rng: Rng,
}

impl Tactics {
    fn new(seed: u64) -> Self {
        Self {
            starts_at_an_end: seed.is_multiple_of(2),
            draws_lots: seed % 4 >= 2,
            looks_ahead: seed % 8 < 4 && seed > 0,
            rng: Rng::with_seed(seed),
        }
    }

    /// The cell to start at, if there are any.
    fn first_start(&mut self, graph: &CellGraph) -> Option<u32> {
        if graph.cells() == 0 {
            return None;
        }
        let cell = self.rng.u32(..graph.cells() as u32);
        if self.starts_at_an_end {
            Some(graph.farthest(cell))
        } else {
            Some(cell)
        }
    }
}

/// How good it would be to decide a button next, for the sake of one of its cells. Less is better,
/// and each field breaks the ties of those before it.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Rank {
    /// How many cells the button opens.
    opens: usize,
    /// How many neighbours of the cell must still be opened before it can close.
    unopened_near: usize,
    /// If the button opens no cell, how many buttons the cell still waits for.
    undecided: usize,
    /// How many unopened neighbours the cells that it opens have.
    cells_beyond: usize,
    luck: u8,
}

/// The border between the decided buttons and the others.
struct Front<'a> {
    graph: &'a CellGraph,
    /// The open cells, in the order in which they were opened.
    open: Vec<u32>,
    /// For each button.
    is_decided: Vec<bool>,
    /// For each cell, whether it is open or already closed.
    was_opened: Vec<bool>,
    /// For each cell, how many of its buttons are undecided.
    undecided: Vec<usize>,
    /// For each cell, how many of its neighbours have not been opened.
    unopened_near: Vec<usize>,
    /// The time that choosing buttons has taken.
    spent_ns: Cell<usize>,
}

impl<'a> Front<'a> {
    fn new(graph: &'a CellGraph) -> Self {
        Self {
            graph,
            open: Vec::new(),
            is_decided: vec![false; graph.effects.len()],
            was_opened: vec![false; graph.cells()],
            undecided: graph.causes.iter().map(Vec::len).collect(),
            unopened_near: graph.neighbours.iter().map(Vec::len).collect(),
            spent_ns: Cell::new(0),
        }
    }

    /// Of the undecided buttons that move `cells`, the first with the least rank.
    fn best_button(
        &self,
        cells: &[u32],
        tactics: &mut Tactics,
        budget: &Budget,
    ) -> Result<usize, Stopped> {
        let mut best = None;
        let mut least_rank = Rank::default();
        let mut looked_at = 0;
        for &cell in cells {
            for &button in &self.graph.causes[cell as usize] {
                if self.is_decided[button as usize] {
                    continue;
                }
                let effect = self.graph.effects.row(button as usize);
                let rank = self.rank(cell as usize, effect, tactics);
                if best.is_none() || rank < least_rank {
                    best = Some(button as usize);
                    least_rank = rank;
                }
                looked_at += effect.len();
            }
        }
        let ns = CHOICE_NS + CANDIDATE_CELL_NS * looked_at;
        self.spent_ns.set(self.spent_ns.get() + ns);
        budget.spend(ns)?;
        Ok(best.expect("an open cell has an undecided button"))
    }

    /// The rank of a button with this `effect`, for the sake of `cell`.
    #[inline]
    fn rank(&self, cell: usize, effect: &[(u32, u8)], tactics: &mut Tactics) -> Rank {
        let mut rank = Rank {
            unopened_near: self.unopened_near[cell],
            ..Rank::default()
        };
        for &(other, _) in effect {
            if !self.was_opened[other as usize] {
                rank.opens += 1;
                rank.cells_beyond += self.unopened_near[other as usize];
            }
        }
        if rank.opens == 0 {
            rank.undecided = self.undecided[cell];
        }
        if !tactics.looks_ahead {
            rank.cells_beyond = 0;
        }
        if tactics.draws_lots {
            rank.luck = tactics.rng.u8(..);
        }
        rank
    }

    /// Moves the front past a button, and gives the stage that does so.
    fn decide(&mut self, button: usize) -> Stage {
        debug_assert!(!self.is_decided[button]);
        self.is_decided[button] = true;
        let mut opens = Vec::new();
        let mut closes = Vec::new();
        for &(cell, _) in self.graph.effects.row(button) {
            if !self.was_opened[cell as usize] {
                self.was_opened[cell as usize] = true;
                opens.push(cell);
                for &near in &self.graph.neighbours[cell as usize] {
                    self.unopened_near[near as usize] -= 1;
                }
            }
            self.undecided[cell as usize] -= 1;
            if self.undecided[cell as usize] == 0 {
                closes.push(cell);
            }
        }
        self.open.extend(&opens);
        self.open.retain(|cell| !closes.contains(cell));
        Stage {
            button,
            options: Options::Any,
            opens,
            closes,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::solver::fixtures::ample;

    #[test]
    fn a_path_is_swept_from_one_end_with_one_cell_open() {
        let graph = CellGraph::example(2, &[&[2, 3], &[0, 1], &[4, 5], &[1, 2], &[3, 4]]);
        let find = |to_beat| {
            ButtonOrder::find(&graph, 0, to_beat, f64::INFINITY, &ample())
                .unwrap()
                .order
        };
        let hurried = ButtonOrder::find(&graph, 0, f64::INFINITY, 0.0, &ample());
        assert_eq!(hurried.err(), Some(Stopped::TooLittleTime));
        let order = find(f64::INFINITY).unwrap();
        let buttons: Vec<usize> = order.stages.iter().map(|stage| stage.button).collect();
        assert!(buttons == [1, 3, 0, 4, 2] || buttons == [2, 4, 0, 3, 1]);
        // Four tables have one cell and the last has none. Each stage writes two entries.
        assert_eq!(order.entries, 9.0);
        assert_eq!(order.work, 10.0);
        assert!(find(10.0).is_none());
    }

    fn binary_digits(states: u8, pricing: Pricing) -> Vec<Vec<u8>> {
        let mut order = ButtonOrder::default();
        order.push_binary_digits(0, 25.0, states, pricing);
        let times = |stage: &Stage| Vec::from_iter(stage.times(states));
        order.stages.iter().map(times).collect()
    }

    #[test]
    fn with_5_states_a_button_is_split_into_1_2_and_4_presses() {
        assert_eq!(
            binary_digits(5, Pricing::FORWARDS),
            [[0, 1], [0, 2], [0, 4]]
        );
    }

    #[test]
    fn with_7_states_a_reversible_button_is_split_into_1_and_2_either_way() {
        assert_eq!(
            binary_digits(7, Pricing::both_ways(7)),
            [[0, 1, 6], [0, 2, 5]]
        );
    }
}
