//! Decides the buttons one at a time, and keeps the cheapest way to each state of the *open* cells:
//! those that some decided button moves and some undecided one does too.
//!
//! This is min-sum elimination over the rules, or Viterbi's algorithm on Wolf's syndrome trellis.
//! With at most w cells open it costs k^w for each button, however many solutions there are. So it
//! suits narrow boards, sparse graphs, and a few cells with many buttons.
//!
//! Scouting looks for a good order of the buttons. The proof fills a table for each *stage* of that
//! order, and traces a solution back through them. Buttons that do the same are [`twins`], and only
//! the first of them gets a stage.

mod graph;
mod order;
mod stage;
mod table;
mod trace;
mod twins;

use graph::CellGraph;
use order::ButtonOrder;
use table::{NEVER, Table};
use trace::Trace;

use super::costs::{
    BRIEF_TRY_NS, FRESH_ENTRY_NS, ORDER_ENTRY_NS, SWEEP_ENTRY_NS, SWEEP_STAGE_NS, WARM_ENTRIES,
};
use super::ties::{Odometer, Ties};
use super::{Estimate, Minimiser, Outlook, Standing, Step};
use crate::budget::{Budget, Stopped, pace};
use crate::solver::coset::{Best, Coset};
use crate::solver::ring::Ring;
use crate::solver::vector;

/// The rounds of scouting. Each tries twice as many orders as the last.
const ROUNDS: u32 = 8;
/// A try at an order yields once it has taken so many times its estimate, unless it is still brief.
/// Its round is then offered again, and each try is estimated at so many times what this one took.
const MOST_OVERRUN: f64 = 4.0;

pub struct Sweep {
    /// How many entries the rules have.
    rule_entries: usize,
    /// The estimate of one try at an order. Where cells have many buttons, a try takes far longer
    /// than its entries suggest, so it rises to the longest so far.
    try_ns: f64,
    /// The next round of scouting, or [`ROUNDS`] if there is none.
    round: u32,
    /// The first round makes it.
    graph: Option<CellGraph>,
    /// The best order so far.
    order: Option<ButtonOrder>,
}

impl Sweep {
    pub fn open<R: Ring>(coset: &Coset<R>) -> Option<Self> {
        let (_, rule_entries) = coset.kernel.effects_size()?;
        Some(Self {
            rule_entries,
            try_ns: rule_entries as f64 * ORDER_ENTRY_NS,
            round: 0,
            graph: None,
            order: None,
        })
    }

    fn scouting_estimate(&self) -> Option<Estimate> {
        if self.round == ROUNDS {
            return None;
        }
        let tries = 1 << self.round;
        Some(Estimate::new(f64::from(tries) * self.try_ns, Outlook::Fair))
    }

    fn proof_estimate(&self) -> Option<Estimate> {
        let order = self.order.as_ref()?;
        let stages = order.stages.len();
        let fresh_entries = (order.entries - WARM_ENTRIES).max(0.0);
        let ns = order.work * SWEEP_ENTRY_NS
            + fresh_entries * FRESH_ENTRY_NS
            + stages as f64 * SWEEP_STAGE_NS;
        let bytes = order.entries as usize * size_of::<u16>() + stages * size_of::<Table>();
        Some(Estimate::proof(ns).claiming(bytes))
    }

    /// Tries one round of orders, and keeps the best.
    fn scout<R: Ring>(&mut self, coset: &Coset<R>, budget: &Budget) -> Result<(), Stopped> {
        let round = self.round;
        // Whatever ends this round early ends the scouting too, but for a try that yields.
        self.round = ROUNDS;
        if self.graph.is_none() {
            self.graph = CellGraph::of_coset(coset, self.rule_entries, budget)?;
        }
        let Some(graph) = &self.graph else {
            return Ok(());
        };

        let tries = 1 << round;
        let earlier_tries = tries - 1;
        let most_ns = (MOST_OVERRUN * self.try_ns).max(BRIEF_TRY_NS);
        for seed in earlier_tries..earlier_tries + tries {
            let to_beat = self.order.as_ref().map_or(f64::INFINITY, |best| best.work);
            match ButtonOrder::find(graph, seed, to_beat, most_ns, budget) {
                Ok(tried) => {
                    self.try_ns = self.try_ns.max(tried.spent_ns);
                    if let Some(better) = tried.order {
                        self.order = Some(better);
                    }
                }
                Err(Stopped::TooLittleTime) => {
                    self.try_ns = MOST_OVERRUN * most_ns;
                    self.round = round;
                    return Ok(());
                }
                Err(stop) => return Err(stop),
            }
        }
        self.round = round + 1;
        Ok(())
    }

    /// Fills the tables of the best order.
    fn fill<R: Ring>(&self, coset: &Coset<R>, budget: &Budget) -> Result<Trace<'_>, Stopped> {
        let graph = self.graph.as_ref().expect("it offered a proof");
        let order = self.order.as_ref().expect("it offered a proof");
        let change = coset.change(&graph.effects);
        Trace::new(graph, &order.stages, change, budget)
    }
}

impl<R: Ring> Minimiser<R> for Sweep {
    fn estimate(&self, step: Step, _: &Coset<R>, standing: &Standing<R>) -> Option<Estimate> {
        // The tables are exact only below this cost, so some solution must be known to be lighter.
        if standing.best.weight >= NEVER.into() {
            return None;
        }
        match step {
            Step::Scout => self.scouting_estimate(),
            Step::Prove => self.proof_estimate(),
        }
    }

    fn take(
        &mut self,
        step: Step,
        coset: &Coset<R>,
        standing: &mut Standing<R>,
        budget: &Budget,
    ) -> Result<(), Stopped> {
        if step == Step::Scout {
            return self.scout(coset, budget);
        }
        let presses = self.fill(coset, budget)?.first_solution();
        standing.best = Best::new(vector::collect::<R>(presses.into_iter()), coset.pricing);
        standing.settle();
        Ok(())
    }

    fn count(
        &mut self,
        coset: &Coset<R>,
        _: &Best<R>,
        keep: usize,
        budget: &Budget,
    ) -> Result<Ties<R>, Stopped> {
        let trace = self.fill(coset, budget)?;
        let twins = trace.twins();
        let member = |choices: &mut Odometer| {
            let presses = trace.solution(choices, Some(&twins));
            Ok(vector::collect::<R>(presses.into_iter()))
        };
        let members = Odometer::list(keep, pace::RECORD * trace.tables(), budget, member)?;
        let count = trace.count(&twins, budget)?;
        Ok(Ties {
            weight: trace.weight().into(),
            count,
            members,
        })
    }
}
