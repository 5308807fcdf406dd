//! Decides the buttons one at a time, and keeps the cheapest way to each state of the *open* cells:
//! those that some decided button moves and some undecided one does too.
//!
//! This is min-sum elimination over the rules, or Viterbi's algorithm on Wolf's syndrome trellis. With
//! at most w cells open it costs k^w for each button, however many solutions there are. So it suits
//! narrow boards, sparse graphs, and a few cells with many buttons.

mod order;
mod trace;

use order::{ButtonOrder, CellGraph, Stage};
use trace::Trace;

use super::costs::{FRESH_ENTRY_NS, ORDER_ENTRY_NS, SWEEP_ENTRY_NS, SWEEP_STAGE_NS, WARM_ENTRIES};
use super::table::Places;
use super::ties::{Odometer, Ties};
use super::{Estimate, Minimiser, Standing, Step};
use crate::budget::{Budget, Cpu, Lease, Stop};
use crate::solver::coset::{Best, Coset};
use crate::solver::ring::Ring;
use crate::solver::vector;

/// Stands for every cost this high or higher, and for no way at all.
const NEVER: u16 = u16::MAX;
/// Each round of scouting tries twice as many orders as the last.
const ROUNDS: u32 = 8;
/// A pass over a table goes in runs of at most this many entries.
const RUN: usize = 1024;

pub struct Sweep {
    entries: usize,
    rounds: u32,
    graph: Option<(CellGraph, Lease)>,
    best: Option<ButtonOrder>,
}

impl Sweep {
    pub fn open<R: Ring>(coset: &Coset<R>) -> Option<Self> {
        coset.kernel.effects_size().map(|(_, entries)| Self {
            entries,
            rounds: 0,
            graph: None,
            best: None,
        })
    }

    fn scout<R: Ring>(&mut self, coset: &Coset<R>, budget: &Budget) -> Result<(), Stop> {
        let tries = (1 << self.rounds) - 1..(2 << self.rounds) - 1;
        // Whatever ends this round early ends the scouting too.
        let round = std::mem::replace(&mut self.rounds, ROUNDS);
        if self.graph.is_none() {
            self.graph = CellGraph::new(coset, self.entries, budget)?;
        }
        let Some((graph, _)) = &self.graph else {
            return Ok(());
        };
        for seed in tries {
            let to_beat = self.best.as_ref().map_or(f64::INFINITY, |best| best.work);
            self.best = graph.order(seed, to_beat, budget)?.or(self.best.take());
        }
        self.rounds = round + 1;
        Ok(())
    }

    fn fill<R: Ring>(&self, coset: &Coset<R>, budget: &Budget) -> Result<Trace<'_>, Stop> {
        let ((graph, _), order) = self
            .graph
            .as_ref()
            .zip(self.best.as_ref())
            .expect("it offered a proof");
        let (states, effects) = (coset.ring.states(), &graph.effects);
        let change = effects.sum_rows(vector::entries::<R>(&coset.origin), states);
        let mut tables = vec![Table {
            cells: Vec::new(),
            costs: vec![0],
        }];
        for stage in &order.stages {
            let next = tables[tables.len() - 1].after(
                stage,
                effects.row(stage.button),
                &change,
                states,
                budget,
            )?;
            tables.push(next);
        }
        Ok(Trace {
            states,
            effects,
            order,
            tables,
            change,
        })
    }
}

impl<R: Ring> Minimiser<R> for Sweep {
    fn estimate(&self, step: Step, _: &Coset<R>, standing: &Standing<R>) -> Option<Estimate> {
        match step {
            _ if standing.best.weight >= NEVER.into() => None,
            Step::Scout => (self.rounds < ROUNDS)
                .then(|| Estimate::time((self.entries << self.rounds) as f64 * ORDER_ENTRY_NS)),
            Step::Prove => self.best.as_ref().map(|order| Estimate {
                ns: order.work * SWEEP_ENTRY_NS
                    + (order.entries - WARM_ENTRIES).max(0.0) * FRESH_ENTRY_NS
                    + order.stages.len() as f64 * SWEEP_STAGE_NS,
                bytes: order.entries as usize * size_of::<u16>()
                    + order.stages.len() * size_of::<Table>(),
            }),
        }
    }

    fn take(
        &mut self,
        step: Step,
        coset: &Coset<R>,
        standing: &mut Standing<R>,
        budget: &Budget,
    ) -> Result<(), Stop> {
        if step == Step::Scout {
            return self.scout(coset, budget);
        }
        let presses = self
            .fill(coset, budget)?
            .solution(&mut Odometer::default(), None);
        standing.best = Best::new(vector::collect::<R>(presses.into_iter()));
        Ok(())
    }

    fn count(
        &mut self,
        coset: &Coset<R>,
        _: &Best<R>,
        keep: usize,
        budget: &Budget,
    ) -> Result<Ties<R>, Stop> {
        let trace = self.fill(coset, budget)?;
        let twins = trace.twins();
        let member = |choices: &mut Odometer| {
            Ok(vector::collect::<R>(
                trace.solution(choices, Some(&twins)).into_iter(),
            ))
        };
        let members = Odometer::list(keep, 200 * trace.tables.len(), budget, member)?;
        Ok(Ties {
            weight: trace.weight().into(),
            count: trace.count(&twins, budget)?,
            members,
        })
    }
}

/// The fewest presses to each state of some cells, of which the first is the lowest digit.
pub struct Table {
    cells: Vec<u32>,
    costs: Vec<u16>,
}

impl Table {
    fn index(&self, state: &[u8], k: u8) -> usize {
        self.cells.iter().rfold(0, |index, &cell| {
            index * usize::from(k) + usize::from(state[cell as usize])
        })
    }

    /// The table after one more stage. A cell that closes must have made its `change`.
    fn after(
        &self,
        stage: &Stage,
        effect: &[(u32, u8)],
        change: &[u8],
        k: u8,
        budget: &Budget,
    ) -> Result<Self, Stop> {
        let (closes, radix) = (|cell: &u32| stage.closes.contains(cell), usize::from(k));
        let digits = || self.cells.iter().zip((0..).map(|digit| radix.pow(digit)));
        let kept: Vec<(&u32, usize)> = digits().filter(|(cell, _)| !closes(cell)).collect();
        let opened = || stage.opens.iter().filter(|cell| !closes(cell));
        let cells: Vec<u32> = kept
            .iter()
            .map(|&(cell, _)| cell)
            .chain(opened())
            .copied()
            .collect();
        let (mut costs, kept_len) = (
            vec![NEVER; radix.pow(cells.len() as u32)],
            radix.pow(kept.len() as u32),
        );
        for times in stage.times(k) {
            let moved = |cell: &u32| {
                effect
                    .iter()
                    .find(|entry| entry.0 == *cell)
                    .map_or(0, |entry| entry.1 * times % k)
            };
            if stage
                .opens
                .iter()
                .any(|cell| closes(cell) && moved(cell) != change[*cell as usize])
            {
                continue;
            }
            let before = |cell: &u32, value: u8| usize::from((value + k - moved(cell)) % k);
            let from: usize = digits()
                .filter(|(cell, _)| closes(cell))
                .map(|(cell, stride)| before(cell, change[*cell as usize]) * stride)
                .sum();
            let to = opened().rfold(0, |index, cell| index * radix + usize::from(moved(cell)))
                * kept_len;
            let places = Places::new(
                &vec![k; kept.len()],
                RUN.min(4 * kept_len.isqrt()),
                self.costs.len(),
                |digit, value| before(kept[digit].0, value) * kept[digit].1,
            );
            relax(
                &mut costs[to..to + kept_len],
                &self.costs[from..],
                &places,
                times.into(),
                budget,
            )?;
        }
        Ok(Self { cells, costs })
    }
}

/// Lowers each of `costs` to its source plus `presses`, where that is less.
fn relax(
    costs: &mut [u16],
    sources: &[u16],
    places: &Places,
    presses: u16,
    budget: &Budget,
) -> Result<(), Stop> {
    let is_straight = places.inner.iter().zip(0..).all(|(&place, at)| place == at);
    Cpu::current().run(
        #[inline(always)]
        || {
            for (costs, &start) in costs
                .chunks_exact_mut(places.inner.len())
                .zip(&places.outer)
            {
                budget.spend(costs.len())?;
                let sources = &sources[start as usize..];
                if is_straight {
                    for (cost, source) in costs.iter_mut().zip(sources) {
                        *cost = source.saturating_add(presses).min(*cost);
                    }
                } else {
                    for (cost, &place) in costs.iter_mut().zip(&places.inner) {
                        *cost = sources[place as usize].saturating_add(presses).min(*cost);
                    }
                }
            }
            Ok(())
        },
    )
}
