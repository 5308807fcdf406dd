//! Branch and bound with cuts, for rules whose buttons move few cells.
//!
//! If a button could be pressed a fraction of a time, the fewest presses would be quick to find, and
//! would bound the true minimum from below. That is a *linear relaxation*. It must leave out the
//! cells' equations, which are mod k, so at first it presses nothing. They come back piece by piece
//! as *cuts*: constraints that every true solution meets, and the fractions of the moment do not.
//! Cuts often lead all the way to a solution. Where they stall, a *fork* splits the solutions in two,
//! and each side is searched in turn.
//!
//! The search aims at the least weight that it has not ruled out. If no solution is that light, the
//! aim rises. So the aim is always a lower bound, and the first solution that the tree finds is a
//! lightest. The work cannot be foreseen, so all its steps are [scouting](Step::Scout).
//!
//! A search that is cut off should still leave a good solution. So now and then the buttons that the
//! relaxation favours least become a *window* of the [information sets](super::information), which
//! finds the solutions that press few of them.
//!
//! To read it, start at [`program`], which states the puzzle, and [`tree`], which is the search.
//!
//! | Job | Modules |
//! |---|---|
//! | Solving the relaxation | [`simplex`], with its [`variable`]s and its [`tableau`] |
//! | Making sure that rounding never misleads | [`bound`] |
//! | Finding a [`constraint`] to add | [`cut`], [`sums`] and [`fork`] |
//!
//! All the arithmetic is IEEE's, in a fixed order, so every machine takes the same steps.

mod bound;
mod constraint;
mod cut;
mod fork;
mod meter;
mod program;
mod simplex;
mod sums;
mod tableau;
mod tree;
mod variable;

use super::costs::{LONGEST_STEP_NS, SHORTEST_STEP_NS};
use super::information::{round_ns, search_windows};
use super::{Estimate, Minimiser, Outlook, Standing, Step};
use crate::budget::{Budget, Lease, Stopped};
use crate::solver::coset::{Best, Coset};
use crate::solver::ring::Ring;
use crate::solver::stride::weight_stride;
use crate::solver::vector;
use meter::Meter;
use program::Program;
use tree::Tree;

/// With more cells than this to the mean button, cuts say little.
const MOST_REACH: usize = 10;
/// Each row of the tableau has a rate for every button, so with more than this they are too long.
const MOST_BUTTONS: usize = 4096;
/// The relaxation is *close*, that is, its bound is near the minimum, if the mean button moves
/// no more cells than this.
const SHORT_REACH: usize = 3;
/// It is also close if there are so many buttons to a cell, or more, since few are then pressed.
const MANY_BUTTONS_TO_A_CELL: f64 = 1.25;

/// A step has this share of the work so far, within limits.
const STEP_SHARE: f64 = 0.25;
/// A window is searched to this depth, each time that the tree has worked so many times as long as
/// that search is estimated to take.
const WINDOW_DEPTH: usize = 1;
const WORK_TO_A_WINDOW: f64 = 1.5;

/// The memory of the program and of a simplex with no constraints, with the lists that one piece of
/// work makes. It is for each button and each entry of the rules, and allows for going both ways.
const BUTTON_BYTES: usize = 512;
const ENTRY_BYTES: usize = 64;

pub struct BranchAndBound<R: Ring> {
    /// The size of the rules.
    buttons: usize,
    entries: usize,
    /// Whether the relaxation is close.
    is_close: bool,
    /// The work of the last step. A piece of work may run over, and is then counted with the next.
    last_step_ns: f64,
    /// The work of all its steps.
    worked_ns: f64,
    /// The first step makes it.
    underway: Option<Underway<R>>,
}

struct Underway<R: Ring> {
    tree: Tree<R>,
    /// The tree's work since a window was last searched.
    since_window_ns: f64,
    _lease: Lease,
}

impl<R: Ring> BranchAndBound<R> {
    pub fn open(coset: &Coset<R>) -> Option<Self> {
        let (buttons, entries) = coset.kernel.effects_size()?;
        if !(2..=MOST_BUTTONS).contains(&buttons) || entries > MOST_REACH * buttons {
            return None;
        }
        let is_close = entries <= SHORT_REACH * buttons || has_many_buttons(coset, buttons);
        Some(Self {
            buttons,
            entries,
            is_close,
            last_step_ns: 0.0,
            worked_ns: 0.0,
            underway: None,
        })
    }

    fn step_ns(&self) -> f64 {
        (STEP_SHARE * self.worked_ns).clamp(SHORTEST_STEP_NS, LONGEST_STEP_NS)
    }

    fn start(&self, coset: &Coset<R>, budget: &Budget) -> Result<Underway<R>, Stopped> {
        let lease = budget.reserve(self.buttons * BUTTON_BYTES + self.entries * ENTRY_BYTES)?;
        let states = coset.ring.states();
        let effects = coset.kernel.effects().expect("it has sparse rules");
        let change = coset.change(&effects);
        let program = Program::new(states, coset.pricing, effects, change, budget)?;

        let stride = weight_stride(coset.ring, coset.kernel, coset.pricing);
        let first_aim = vector::weight::<R>(&coset.origin, coset.pricing) % stride;
        Ok(Underway {
            tree: Tree::new(coset.ring, program, first_aim, stride, budget),
            since_window_ns: 0.0,
            _lease: lease,
        })
    }
}

fn has_many_buttons<R: Ring>(coset: &Coset<R>, buttons: usize) -> bool {
    // Each button beyond the cells adds a generator, which rules most puzzles out at once.
    let fewest_cells = buttons.saturating_sub(coset.nullity());
    let are_few = |cells: usize| MANY_BUTTONS_TO_A_CELL * cells as f64 <= buttons as f64;
    are_few(fewest_cells) && are_few(coset.kernel.effects().unwrap_or_default().columns())
}

impl<R: Ring> Minimiser<R> for BranchAndBound<R> {
    fn estimate(&self, step: Step, _: &Coset<R>, standing: &Standing<R>) -> Option<Estimate> {
        if step != Step::Scout {
            return None;
        }
        let outlook = if self.is_close {
            Outlook::Good
        } else {
            standing.outlook_if_light()
        };
        let ns = self.step_ns().max(self.last_step_ns);
        Some(Estimate::new(ns, outlook))
    }

    fn take(
        &mut self,
        _: Step,
        coset: &Coset<R>,
        standing: &mut Standing<R>,
        budget: &Budget,
    ) -> Result<(), Stopped> {
        let mut underway = match self.underway.take() {
            Some(underway) => underway,
            None => self.start(coset, budget)?,
        };
        self.last_step_ns = underway.grow_tree(self.step_ns(), coset, standing, budget)?;
        self.worked_ns += self.last_step_ns;
        let window_ns = round_ns(coset, self.buttons, 1, WINDOW_DEPTH);
        if standing.is_open() && underway.since_window_ns >= WORK_TO_A_WINDOW * window_ns {
            underway.search_window(coset, standing, budget)?;
        }
        self.underway = Some(underway);
        Ok(())
    }
}

impl<R: Ring> Underway<R> {
    /// Works on the tree for one step, and gives the nanoseconds that it counted.
    fn grow_tree(
        &mut self,
        step_ns: f64,
        coset: &Coset<R>,
        standing: &mut Standing<R>,
        budget: &Budget,
    ) -> Result<f64, Stopped> {
        let mut meter = Meter::new(budget);
        while standing.is_open() && meter.spent_ns < step_ns {
            if let Some(presses) = self.tree.advance(&mut meter)? {
                let presses = vector::collect::<R>(presses.into_iter());
                standing.best = Best::new(presses, coset.pricing);
            }
            debug_assert!(self.tree.aim() <= standing.best.weight);
            standing.bound = standing.bound.max(self.tree.aim());
        }
        self.since_window_ns += meter.spent_ns;
        Ok(meter.spent_ns)
    }

    /// Looks for a light solution near the relaxation, since the tree finds none until it ends.
    fn search_window(
        &mut self,
        coset: &Coset<R>,
        standing: &mut Standing<R>,
        budget: &Budget,
    ) -> Result<(), Stopped> {
        let Some(window) = self.tree.take_window() else {
            return Ok(());
        };
        self.since_window_ns = 0.0;
        search_windows(coset, &[window], WINDOW_DEPTH, &mut standing.best, budget)?;
        Ok(())
    }
}
