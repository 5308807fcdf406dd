//! The tables of one setting of the conditioned generators, read backwards: from the total down to
//! the values of the eliminated generators that give it.

use std::collections::BTreeSet;

use hashbrown::HashMap;
use num_bigint::BigUint;

use super::lanes::Lanes;
use super::network::{Filling, Network};
use super::strategy::Strategy;
use super::tables::Tables;
use crate::budget::{Budget, Lease, Stopped, pace};
use crate::solver::minimise::ties::Odometer;

/// An entry's places in a set and a map, with a count of a few words.
const WAY_BYTES: usize = 160;

pub struct Filled<'a> {
    network: &'a Network<'a>,
    strategy: &'a Strategy,
    pub setting: u64,
    /// The presses that the setting leaves.
    presses: Vec<u8>,
    entries: Vec<i32>,
}

impl<'a> Filled<'a> {
    pub fn new(
        network: &'a Network,
        strategy: &'a Strategy,
        origin: &[u8],
        setting: u64,
        budget: &Budget,
    ) -> Result<Self, Stopped> {
        let basis = network.basis;
        let conditioned = [&strategy.across[..], &strategy.in_turn].concat();
        let mut presses = origin.to_vec();
        for (&generator, value) in conditioned.iter().zip(basis.values(&conditioned, setting)) {
            basis.add(&mut presses, generator, value);
        }

        let one_lane = Lanes::<i32, 1>::new(basis, &[], budget)?;
        let mut tables = Tables::new(network, &one_lane, &presses);
        tables.fill(budget)?;
        Ok(Self {
            network,
            strategy,
            setting,
            presses,
            entries: tables.into_entries(),
        })
    }

    /// The least weight under this setting.
    pub fn weight(&self) -> u64 {
        self.entries[self.network.total_entry()] as u64
    }

    /// The values of a filling's generator that give the entry at `index` of its table.
    fn best_values(&self, filling: &Filling, index: usize) -> Vec<usize> {
        let least = self.entries[filling.table.start + index];
        let cost = |value: usize| -> i32 {
            let read = filling.inputs.iter().map(|input| input.entry(index, value));
            read.map(|entry| self.entries[entry]).sum()
        };
        (0..filling.range)
            .filter(|&value| cost(value) == least)
            .collect()
    }

    /// The presses of a lightest solution. Where values tie, `choices` picks one.
    pub fn solution(&self, choices: &mut Odometer) -> Vec<u8> {
        let basis = self.network.basis;
        let mut presses = self.presses.clone();
        let mut values = vec![0; basis.ranges.len()];
        let buckets = self.strategy.buckets.iter().zip(&self.network.fillings);
        for (bucket, filling) in buckets.rev() {
            // A scope has only generators that were eliminated later, so their values are known.
            let index = bucket.scope.iter().rfold(0, |index, &later| {
                index * usize::from(basis.range(later)) + values[later as usize]
            });
            let best = self.best_values(filling, index);
            let pick = choices.pick(best.len());
            values[bucket.generator as usize] = best[pick];
            basis.add(&mut presses, bucket.generator, best[pick] as u8);
        }
        presses
    }

    /// How many settings of the eliminated generators are lightest.
    pub fn ways(&self, budget: &Budget) -> Result<BigUint, Stopped> {
        let mut lease = budget.lease();
        let passed = self.passed_entries(&mut lease, budget)?;
        let mut ways = HashMap::<usize, BigUint>::new();
        // An entry's inputs lie before it, so in rising order they are counted first.
        for &entry in passed.iter().rev() {
            // Each table has one reader, so no eliminated generator is behind two inputs, and their
            // counts multiply. Those of different values add up.
            let count: BigUint = self
                .best_inputs(entry)
                .map(|inputs| inputs.map(|input| &ways[&input]).product::<BigUint>())
                .sum();
            let bits = count.bits() as usize;
            budget.spend(pace::TASK + pace::WORD * bits)?;
            lease.grow(bits / 8)?;
            ways.insert(entry, count);
        }
        Ok(ways.remove(&self.network.total_entry()).unwrap_or_default())
    }

    /// The entries that some lightest solution passes, from the last down, without the leaves.
    fn passed_entries(&self, lease: &mut Lease, budget: &Budget) -> Result<Vec<usize>, Stopped> {
        let mut waiting = BTreeSet::from([self.network.total_entry()]);
        let mut passed = Vec::new();
        // All that read an entry lie after it, so once it is taken it is never added again.
        while let Some(entry) = waiting.pop_last() {
            debug_assert!(passed.last().is_none_or(|&last| entry < last));
            budget.spend(pace::TASK)?;
            lease.grow(WAY_BYTES)?;
            waiting.extend(self.best_inputs(entry).flatten());
            passed.push(entry);
        }
        Ok(passed)
    }

    /// For each value that gives an entry, the entries that are then read, without the leaves.
    fn best_inputs(&self, entry: usize) -> impl Iterator<Item = impl Iterator<Item = usize>> {
        let fillings = &self.network.fillings;
        let filling = &fillings[fillings.partition_point(|filling| filling.table.end <= entry)];
        let index = entry - filling.table.start;
        let leaf_entries = self.network.leaf_entries;
        let inputs_at = move |value| {
            let inputs = filling.inputs.iter();
            inputs
                .map(move |input| input.entry(index, value))
                .filter(move |&entry| entry >= leaf_entries)
        };
        self.best_values(filling, index).into_iter().map(inputs_at)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::solver::fixtures::ample;
    use crate::solver::minimise::elimination::basis::ThinBasis;

    #[test]
    fn an_odd_press_can_be_moved_to_any_button_of_a_chain() {
        let budget = ample();
        let basis = ThinBasis::chain();
        let strategy = Strategy::example(&basis, &[]);
        let network = Network::new(&basis, &strategy.buckets, &budget).unwrap();
        let filled = Filled::new(&network, &strategy, &[1, 1, 1, 0], 0, &budget).unwrap();
        assert_eq!(filled.weight(), 1);
        assert_eq!(filled.ways(&budget).unwrap(), BigUint::from(4u8));

        let solution = |choices: &mut Odometer| Ok(filled.solution(choices));
        let mut all = Odometer::list(9, 0, &budget, solution).unwrap();
        all.sort();
        assert_eq!(
            all,
            [[0, 0, 0, 1], [0, 0, 1, 0], [0, 1, 0, 0], [1, 0, 0, 0]]
        );
    }
}
