//! Decides what each round searches, and keeps the bound that the searches so far give.
//!
//! The first rounds *draw* disjoint sets, until the unused buttons hold no more. Later ones take
//! turns to *deepen* the search of those sets, which raises the bound, and to *wander* among fresh
//! sets, which is the quicker way to a lighter solution. Each set that is drawn or deepened raises
//! the bound by 1, so it can be foreseen when that will meet the best solution. A round of that
//! proof never wanders.

use super::cost::{generators_ns, round_below_ns, round_ns, window_bytes};
use super::pool::{Pool, Window};
use super::windows;
use crate::budget::{Budget, Stopped};
use crate::solver::coset::{Best, Coset};
use crate::solver::minimise::costs::{ROUND_NS, SUPPORT_WORD_NS};
use crate::solver::minimise::{Standing, Step};
use crate::solver::ring::Ring;

/// A round has at most this many windows, and holds about this many bytes of them.
const ROUND_WINDOWS: usize = 64;
const ROUND_BYTES: usize = 16 << 20;
/// A draw has at most this many windows, and so many more for each set that there is already.
const FIRST_WINDOWS: usize = 8;
const WINDOWS_PER_SET: usize = 4;
/// The windows of a round that wanders.
const WANDER_WINDOWS: usize = 8;
/// The first windows have this many buttons beyond the nullity, since not all are independent.
const SPARE_BUTTONS: usize = 32;
/// No proof is foreseen that must search deeper than this.
const MOST_DEPTH: usize = 24;

pub struct Rounds {
    pool: Pool,
    /// How many buttons to draw for a set, and how many gave the first one.
    width: usize,
    first_width: usize,
    /// The disjoint sets.
    sets: Vec<Window>,
    /// The first `deepened` sets have been searched to `depth`, and the others to one less.
    /// While the depth is 0, sets are still being drawn.
    depth: usize,
    deepened: usize,
    /// The time of the deeper rounds so far, less that of wandering.
    balance_ns: f64,
}

struct Round {
    task: Task,
    ns: f64,
}

enum Task {
    /// Draws this many windows for new disjoint sets.
    Draw(usize),
    /// Searches this many sets one press deeper.
    Deepen(usize),
    /// Searches fresh sets, which may overlap, for a lighter solution.
    Wander,
}

impl Rounds {
    /// Roughly the nanoseconds that [`Self::new`] and the first round take.
    pub fn first_ns<R: Ring>(coset: &Coset<R>) -> f64 {
        coset.origin.len() as f64 * SUPPORT_WORD_NS
            + round_ns(coset, coset.nullity() + SPARE_BUTTONS, FIRST_WINDOWS, 0)
            + generators_ns(coset)
    }

    pub fn new<R: Ring>(coset: &Coset<R>, budget: &Budget) -> Result<Self, Stopped> {
        let width = coset.nullity() + SPARE_BUTTONS;
        Ok(Self {
            pool: Pool::new(coset, budget)?,
            width,
            first_width: width,
            sets: Vec::new(),
            depth: 0,
            deepened: 0,
            balance_ns: 0.0,
        })
    }

    /// Every solution not yet offered has at least this many presses.
    pub fn bound(&self) -> u64 {
        // It presses each set more often than the depth of that set's search. Drawing a set
        // searches it to depth 0, so each counts once from the start.
        let on_sets = self.sets.len() * self.depth.max(1) + self.deepened;
        self.pool.fixed_weight + on_sets as u64
    }

    /// Roughly the nanoseconds until the bound is high enough, if no round wanders.
    pub fn proof_ns<R: Ring>(&self, coset: &Coset<R>, standing: &Standing<R>) -> Option<f64> {
        let nullity = coset.nullity();
        let mut missing = standing.enough().saturating_sub(self.bound()) as usize;
        let mut sets = self.sets.len();
        let mut ns = 0.0;
        if self.depth == 0 {
            // At best, all the unused buttons fall into sets.
            let drawn = missing.min(self.pool.unused() / nullity);
            ns += round_ns(coset, self.width, drawn, 0);
            sets += drawn;
            missing -= drawn;
        }

        let mut waiting = sets - self.deepened;
        for depth in self.depth.max(1)..=MOST_DEPTH {
            if missing == 0 {
                return Some(ns);
            }
            let deepened = missing.min(waiting);
            ns += round_below_ns(coset, nullity, deepened, depth, standing.best.weight);
            missing -= deepened;
            waiting = sets;
        }
        None
    }

    /// Roughly the nanoseconds that the next round takes.
    pub fn next_ns<R: Ring>(&self, step: Step, coset: &Coset<R>, standing: &Standing<R>) -> f64 {
        self.plan(step, coset, standing).ns
    }

    pub fn take_next<R: Ring>(
        &mut self,
        step: Step,
        coset: &Coset<R>,
        standing: &mut Standing<R>,
        budget: &Budget,
    ) -> Result<(), Stopped> {
        let round = self.plan(step, coset, standing);
        let best = &mut standing.best;
        match round.task {
            Task::Draw(count) => self.draw(coset, count, best, budget)?,
            Task::Deepen(count) => {
                self.deepen(coset, count, best, budget)?;
                self.balance_ns += round.ns;
            }
            Task::Wander => {
                self.wander(coset, best, budget)?;
                self.balance_ns -= round.ns;
            }
        }
        Ok(())
    }

    fn plan<R: Ring>(&self, step: Step, coset: &Coset<R>, standing: &Standing<R>) -> Round {
        if self.depth == 0 {
            return self.plan_draw(coset, standing);
        }
        let deepen = self.plan_deepen(coset, standing);
        let wander_depth = self.wander_depth(coset);
        let wander_ns = round_ns(coset, self.first_width, WANDER_WINDOWS, wander_depth);
        // Wandering gets as much time as the bound does. Deepening may get two rounds of wandering
        // ahead, and no more.
        if step == Step::Scout && self.balance_ns + deepen.ns > 2.0 * wander_ns {
            return Round {
                task: Task::Wander,
                ns: wander_ns,
            };
        }
        deepen
    }

    fn plan_draw<R: Ring>(&self, coset: &Coset<R>, standing: &Standing<R>) -> Round {
        let width = self.draw_width();
        let count = self
            .useful_windows(coset, standing, width)
            .min(self.pool.unused() / width.max(1))
            .min(FIRST_WINDOWS + WINDOWS_PER_SET * self.sets.len())
            .max(1);
        Round {
            task: Task::Draw(count),
            ns: round_ns(coset, width, count, 0),
        }
    }

    fn plan_deepen<R: Ring>(&self, coset: &Coset<R>, standing: &Standing<R>) -> Round {
        let width = coset.nullity();
        let waiting = self.sets.len() - self.deepened;
        let count = self.useful_windows(coset, standing, width).min(waiting);
        Round {
            task: Task::Deepen(count),
            ns: round_below_ns(coset, width, count, self.depth, standing.best.weight),
        }
    }

    /// The most windows of this width that a round can afford, and that the bound has a use for.
    fn useful_windows<R: Ring>(
        &self,
        coset: &Coset<R>,
        standing: &Standing<R>,
        width: usize,
    ) -> usize {
        let least_round_ns = round_below_ns(coset, width, 1, self.depth, standing.best.weight);
        let window_ns = least_round_ns - generators_ns(coset);
        let by_time = (ROUND_NS / window_ns) as usize;
        let by_memory = ROUND_BYTES / window_bytes(coset, width);
        let affordable = by_memory.min(by_time).clamp(1, ROUND_WINDOWS);

        // Each set raises the bound by 1.
        let missing = standing.enough().saturating_sub(self.bound()).max(1);
        affordable.min(missing as usize)
    }

    fn draw_width(&self) -> usize {
        self.width.min(self.pool.unused())
    }

    /// Wandering allows two presses on a set if a round has the time, and otherwise one.
    fn wander_depth<R: Ring>(&self, coset: &Coset<R>) -> usize {
        if round_ns(coset, self.first_width, WANDER_WINDOWS, 2) < ROUND_NS {
            2
        } else {
            1
        }
    }

    fn draw<R: Ring>(
        &mut self,
        coset: &Coset<R>,
        count: usize,
        best: &mut Best<R>,
        budget: &Budget,
    ) -> Result<(), Stopped> {
        let width = self.draw_width();
        let takes_all = width == self.pool.unused();
        let windows = self.pool.disjoint_windows(count, width);
        let columns = windows::search(coset, &windows, 0, best, budget)?;
        let new_sets = self.pool.take_sets(&windows, &columns);

        if self.sets.is_empty() {
            self.first_width = width;
        }
        if new_sets.is_empty() && takes_all {
            // Even all the unused buttons together hold no set, so the drawing is over.
            self.depth = 1;
        } else if 2 * new_sets.len() < count {
            // Most windows had too few independent buttons.
            self.width *= 2;
        }
        self.sets.extend(new_sets);
        Ok(())
    }

    fn deepen<R: Ring>(
        &mut self,
        coset: &Coset<R>,
        count: usize,
        best: &mut Best<R>,
        budget: &Budget,
    ) -> Result<(), Stopped> {
        let sets = &self.sets[self.deepened..][..count];
        windows::search(coset, sets, self.depth, best, budget)?;
        self.deepened += count;
        if self.deepened == self.sets.len() {
            self.depth += 1;
            self.deepened = 0;
        }
        Ok(())
    }

    fn wander<R: Ring>(
        &mut self,
        coset: &Coset<R>,
        best: &mut Best<R>,
        budget: &Budget,
    ) -> Result<(), Stopped> {
        // Every other window looks near the best solution, and the rest look anywhere.
        let mut windows = Vec::new();
        for index in 0..WANDER_WINDOWS {
            let near = (index % 2 == 0).then_some(&*best);
            let window = self.pool.fresh_window(self.first_width, near);
            windows.push(window);
        }
        windows::search(coset, &windows, self.wander_depth(coset), best, budget)?;
        Ok(())
    }
}
