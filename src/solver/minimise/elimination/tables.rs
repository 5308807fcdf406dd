//! Fills the tables of a network, for all the settings in the lanes at once. These are the hottest
//! loops of an elimination.

use super::lanes::{Lanes, combine, merge};
use super::network::{Filling, Network};
use crate::budget::{Budget, Stopped, pace};
use crate::solver::minimise::score::Score;
use crate::solver::minimise::table::wrap;

/// One thread's tables.
pub struct Tables<'a, C, const N: usize> {
    network: &'a Network<'a>,
    lanes: &'a Lanes<C, N>,
    /// Each button's presses, apart from what the lanes and the eliminated generators add.
    presses: Vec<u8>,
    /// The chunks of each entry of the network.
    entries: Vec<[C; N]>,
    /// Room for the sums of one run.
    sums: Vec<[C; N]>,
}

impl<'a, C: Score, const N: usize> Tables<'a, C, N> {
    /// Tables of which only the leaves are filled.
    pub fn new(network: &'a Network, lanes: &'a Lanes<C, N>, presses: &[u8]) -> Self {
        let k = usize::from(network.basis.states);
        let chunks = lanes.chunks;
        let mut entries = vec![[C::default(); N]; network.entries * chunks];
        for (button, (&leaf, &presses)) in network.leaves.iter().zip(presses).enumerate() {
            // A leaf has an entry for each number of presses that the eliminated generators add.
            for added in 0..k {
                let entry = &mut entries[(leaf + added) * chunks..][..chunks];
                let prices = lanes.prices(button, wrap(usize::from(presses) + added, k));
                merge(entry, prices, |sum, price| sum.plus(price));
            }
        }
        Self {
            network,
            lanes,
            presses: presses.to_vec(),
            entries,
            sums: Vec::new(),
        }
    }

    /// Adds a conditioned generator some number of times, and brings the leaves up to date.
    #[inline(always)]
    pub fn add(&mut self, generator: u32, times: u8) {
        if times == 0 {
            return;
        }
        let basis = self.network.basis;
        let states = basis.states;
        let k = usize::from(states);
        let chunks = self.lanes.chunks;
        for &(button, digit) in basis.generators.row(generator as usize) {
            let button = button as usize;
            let old = self.presses[button];
            let new = (old + digit * times) % states;
            self.presses[button] = new;

            // A leaf is a sum over its buttons, so one button's part of it can be exchanged.
            let leaf = self.network.leaves[button];
            for added in 0..k {
                let entry = &mut self.entries[(leaf + added) * chunks..][..chunks];
                let new = self.lanes.prices(button, wrap(usize::from(new) + added, k));
                let old = self.lanes.prices(button, wrap(usize::from(old) + added, k));
                combine(entry, new, old, |sum, new, old| sum.plus(new).minus(old));
            }
        }
    }

    /// Fills every table from the leaves.
    #[inline(always)]
    pub fn fill(&mut self, budget: &Budget) -> Result<(), Stopped> {
        // Where there are no lanes, a constant lets the loops over chunks be compiled away.
        let chunks = if N == 1 { 1 } else { self.lanes.chunks };
        debug_assert_eq!(chunks, self.lanes.chunks);
        for filling in &self.network.fillings {
            // A filling reads only tables that lie before its own.
            let (earlier, later) = self.entries.split_at_mut(filling.table.start * chunks);
            let own = &mut later[..filling.table.len() * chunks];
            // A generator that no button depends on has been dropped, so there is always an input.
            let run_len = filling.inputs[0].places.inner.len() * chunks;
            if self.sums.len() < run_len {
                self.sums.resize(run_len, [C::default(); N]);
            }

            for (run, least) in own.chunks_exact_mut(run_len).enumerate() {
                budget.spend(pace::WORD * run_len * filling.range * filling.inputs.len())?;
                // The first value's sums are the least so far, so they go straight to the table.
                sum_inputs(least, earlier, filling, run, 0, chunks);
                for value in 1..filling.range {
                    let sums = &mut self.sums[..run_len];
                    sum_inputs(sums, earlier, filling, run, value, chunks);
                    merge(least, sums, |least, sum| least.min(sum));
                }
            }
        }
        Ok(())
    }

    /// The least weight under each lane's setting, once the tables are filled.
    #[inline(always)]
    pub fn totals(&self) -> &[C] {
        let entry = &self.entries[self.network.total_entry() * self.lanes.chunks..];
        &entry.as_flattened()[..self.lanes.count]
    }

    /// Every lane of every entry.
    pub fn into_entries(self) -> Vec<C> {
        self.entries.into_flattened()
    }
}

/// Sets `sums` to the sum of a filling's inputs over one run, with its generator at `value`.
#[inline(always)]
fn sum_inputs<C: Score, const N: usize>(
    sums: &mut [[C; N]],
    earlier: &[[C; N]],
    filling: &Filling,
    run: usize,
    value: usize,
    chunks: usize,
) {
    for (at, input) in filling.inputs.iter().enumerate() {
        let table = &earlier[input.table.start * chunks..input.table.end * chunks];
        let run_start = input.run_start(run, value);
        for (sum, &inner) in sums.chunks_exact_mut(chunks).zip(&input.places.inner) {
            // Both parts of the place lie within the table, so their sum wraps at most once.
            let place = wrap(run_start + inner as usize, input.table.len());
            let entry = &table[place * chunks..][..chunks];
            // The first input overwrites the sums, which spares clearing them.
            if at == 0 {
                merge(sum, entry, |_, entry| entry);
            } else {
                merge(sum, entry, |sum, entry| sum.plus(entry));
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::solver::fixtures::ample;
    use crate::solver::minimise::elimination::basis::ThinBasis;
    use crate::solver::minimise::elimination::strategy::Strategy;

    #[test]
    fn a_table_has_the_least_price_of_the_buttons_behind_it() {
        let budget = ample();
        let basis = ThinBasis::chain();
        let buckets = Strategy::example(&basis, &[]).buckets;
        let network = Network::new(&basis, &buckets, &budget).unwrap();
        let lanes = Lanes::<i32, 1>::new(&basis, &[], &budget).unwrap();
        let mut tables = Tables::new(&network, &lanes, &[1, 1, 1, 0]);
        tables.fill(&budget).unwrap();

        // A generator clears all the buttons behind the next one if they have an even number of
        // presses, and else all but one. So the first two buttons cost 0 or 1, by the second
        // generator's value, and the first three cost 1 or 0, by the third's. All four cost 1.
        assert_eq!(tables.into_entries()[8..], [0, 1, 1, 0, 1, 1]);
    }

    #[test]
    fn adding_a_conditioned_generator_updates_the_leaves() {
        let budget = ample();
        let basis = ThinBasis::example(3, &[&[1, 1, 0], &[0, 1, 1]]);
        let buckets = Strategy::example(&basis, &[0]).buckets;
        let network = Network::new(&basis, &buckets, &budget).unwrap();
        let lanes = Lanes::<i32, 1>::new(&basis, &[], &budget).unwrap();
        let mut tables = Tables::new(&network, &lanes, &[0, 0, 2]);

        // This leaves (2, 2, 2), and the other generator then clears the last two.
        tables.add(0, 2);
        tables.fill(&budget).unwrap();
        assert_eq!(tables.totals(), [basis.pricing.total(&[2, 0, 0]) as i32]);
    }
}
