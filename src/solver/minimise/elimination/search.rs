//! Tries every setting of the conditioned generators.
//!
//! A *turn* is one setting of the generators that are taken in turn. It fills the tables once, with
//! a lane for each setting of the others. A whole setting has the number turn × lanes + lane.

use super::lanes::Lanes;
use super::network::Network;
use super::strategy::{CHUNK_LANES, Strategy};
use super::tables::Tables;
use crate::budget::{Budget, Cpu, Stopped};
use crate::solver::minimise::costs::PIECE_NS;
use crate::solver::minimise::score::Score;
use crate::solver::minimise::ties::Tally;

/// Tallies the lightest settings in `found`, even if it is stopped. Each scores minus its weight.
/// `found` must be empty, since each thread starts from a copy of it.
pub fn lightest_settings(
    network: &Network,
    strategy: &Strategy,
    origin: &[u8],
    found: &mut Tally<u64>,
    budget: &Budget,
) -> Result<(), Stopped> {
    debug_assert_eq!(found.count, 0);
    if strategy.across.is_empty() {
        search::<i32, 1>(network, strategy, origin, found, budget)
    } else {
        search::<i16, CHUNK_LANES>(network, strategy, origin, found, budget)
    }
}

fn search<C: Score, const N: usize>(
    network: &Network,
    strategy: &Strategy,
    origin: &[u8],
    found: &mut Tally<u64>,
    budget: &Budget,
) -> Result<(), Stopped> {
    let lanes = Lanes::<C, N>::new(network.basis, &strategy.across, budget)?;
    let turns = network.basis.settings(&strategy.in_turn) as u64;
    let piece_turns = (PIECE_NS * turns as f64 / strategy.ns).max(1.0) as u64;
    let pieces = turns.div_ceil(piece_turns);
    let threads = budget.threads().min(pieces as usize);
    let _lease = budget.reserve(strategy.thread_bytes * threads)?;

    let new_searcher = || Searcher {
        tables: Tables::new(network, &lanes, origin),
        values: vec![0; strategy.in_turn.len()],
        found: found.clone(),
    };
    let (searchers, outcome) =
        budget.spread(pieces, strategy.ns, new_searcher, |searcher, piece| {
            let start = piece * piece_turns;
            let end = turns.min(start + piece_turns);
            Cpu::current().run(
                #[inline(always)]
                || {
                    for turn in start..end {
                        searcher.move_to(network, &strategy.in_turn, turn);
                        searcher.tables.fill(budget)?;
                        searcher.tally(turn);
                    }
                    Ok(true)
                },
            )
        });
    let tallies = searchers.into_iter().map(|searcher| searcher.found);
    *found = tallies.fold(found.clone(), Tally::merged);
    outcome
}

/// One thread's state.
struct Searcher<'a, C, const N: usize> {
    tables: Tables<'a, C, N>,
    /// The values that the leaves stand at, for the generators that are taken in turn.
    values: Vec<u8>,
    found: Tally<u64>,
}

impl<C: Score, const N: usize> Searcher<'_, C, N> {
    /// Brings the leaves to a turn's setting. From one turn to the next, few values differ.
    #[inline(always)]
    fn move_to(&mut self, network: &Network, in_turn: &[u32], turn: u64) {
        let states = network.basis.states;
        let wanted = network.basis.values(in_turn, turn);
        for ((&generator, value), wanted) in in_turn.iter().zip(&mut self.values).zip(wanted) {
            let times = (wanted + states - *value) % states;
            self.tables.add(generator, times);
            *value = wanted;
        }
    }

    /// Tallies the lightest lanes of a turn, whose tables are filled.
    #[inline(always)]
    fn tally(&mut self, turn: u64) {
        // The least of the lanes is quick to find, and most turns need no more than that.
        let totals = self.tables.totals();
        let mut least = totals[0];
        for &total in totals {
            least = least.min(total);
        }
        let score = -i64::from(least.into());
        if score < self.found.score {
            return;
        }
        let first_setting = turn * totals.len() as u64;
        for (lane, &total) in totals.iter().enumerate() {
            if total == least {
                self.found.add(score, first_setting + lane as u64);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::solver::fixtures::ample;
    use crate::solver::minimise::elimination::basis::ThinBasis;

    #[test]
    fn a_setting_has_the_same_number_across_the_lanes_or_in_turn() {
        let budget = ample();
        let basis = ThinBasis::chain();
        for in_lanes in 0..=2 {
            let mut strategy = Strategy::example(&basis, &[0, 1]);
            strategy.in_turn = strategy.across.split_off(in_lanes);
            let network = Network::new(&basis, &strategy.buckets, &budget).unwrap();

            // The second generator alone clears these presses, and that is setting 0 + 2 × 1.
            let mut found = Tally::new(4);
            lightest_settings(&network, &strategy, &[0, 1, 1, 0], &mut found, &budget).unwrap();
            assert_eq!(found.score, 0);
            assert_eq!(Vec::from_iter(found.first), [2]);
        }
    }
}
