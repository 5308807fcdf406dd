//! Follows an elimination's tables back, to one lightest solution or to all of them.

use std::collections::BTreeSet;
use std::time::Duration;

use hashbrown::HashMap;
use num_bigint::BigUint;

use super::ThinBasis;
use super::strategy::{CHUNK, Strategy};
use super::tables::{Filling, Network};
use crate::budget::{Budget, Stop};
use crate::solver::coset::{Best, Coset};
use crate::solver::minimise::ties::{Odometer, Tally, Ties};
use crate::solver::ring::Ring;
use crate::solver::vector::{self, Vector};

/// Each of the lightest settings is counted on its own, so more than this would never end.
const MOST_SETTINGS: usize = 1 << 20;
/// An entry's places in a set and a map, with a count of a few words.
const WAY_BYTES: usize = 160;

pub struct Trace<'a, R: Ring> {
    coset: &'a Coset<'a, R>,
    basis: &'a ThinBasis,
    strategy: &'a Strategy,
    network: Network<'a>,
    origin: Vec<u8>,
}

/// The presses that one setting leaves, and its tables.
struct Filled {
    presses: Vec<u8>,
    entries: Vec<i32>,
}

impl Filled {
    fn weight(&self) -> u64 {
        self.entries[self.entries.len() - 1] as u64
    }

    /// The values of a filling's generator that give one of its entries.
    fn best_values(&self, filling: &Filling, index: usize) -> Vec<usize> {
        let cost = |value: usize| {
            filling
                .inputs
                .iter()
                .map(|input| self.entries[input.place(index, value)])
                .sum::<i32>()
        };
        (0..filling.range)
            .filter(|&value| cost(value) == self.entries[filling.table.start + index])
            .collect()
    }
}

impl<'a, R: Ring> Trace<'a, R> {
    pub fn new(
        coset: &'a Coset<R>,
        basis: &'a ThinBasis,
        strategy: &'a Strategy,
        budget: &Budget,
    ) -> Result<Self, Stop> {
        let origin = (0..basis.buttons.len())
            .map(|button| vector::get::<R>(&coset.origin, button))
            .collect();
        Ok(Self {
            coset,
            basis,
            strategy,
            network: Network::new(basis, strategy, coset.ring.states(), budget)?,
            origin,
        })
    }

    /// The first `keep` of the lightest settings of the conditioned generators.
    fn settings(
        &self,
        keep: usize,
        budget: &Budget,
    ) -> Result<(Tally<u64>, Result<(), Stop>), Stop> {
        match (self.strategy.across.len(), self.strategy.in_turn.len()) {
            (0, 0) => {
                let mut only = Tally::new(1);
                only.add(i64::MIN, 0);
                Ok((only, Ok(())))
            }
            (0, _) => self
                .network
                .search::<i32, 1>(self.strategy, &self.origin, keep, budget),
            _ => self
                .network
                .search::<i16, CHUNK>(self.strategy, &self.origin, keep, budget),
        }
    }

    fn fill(&self, setting: u64, budget: &Budget) -> Result<Filled, Stop> {
        let (conditioned, mut presses) = (
            [&self.strategy.across[..], &self.strategy.in_turn].concat(),
            self.origin.clone(),
        );
        for (&generator, value) in conditioned
            .iter()
            .zip(self.network.values(&conditioned, setting))
        {
            self.network.add(&mut presses, generator, value);
        }
        Ok(Filled {
            entries: self.network.filled(&presses, budget)?,
            presses,
        })
    }

    fn solution(&self, filled: &Filled, choices: &mut Odometer) -> Vector<R> {
        let (ranges, mut presses) = (&self.basis.ranges, filled.presses.clone());
        let mut values = vec![0; ranges.len()];
        for (bucket, filling) in self
            .strategy
            .buckets
            .iter()
            .zip(&self.network.fillings)
            .rev()
        {
            let index = bucket.scope.iter().rfold(0, |index, &later| {
                index * usize::from(ranges[later as usize]) + values[later as usize]
            });
            let best = filled.best_values(filling, index);
            values[bucket.generator as usize] = best[choices.pick(best.len())];
            self.network.add(
                &mut presses,
                bucket.generator,
                values[bucket.generator as usize] as u8,
            );
        }
        vector::collect::<R>(presses.into_iter())
    }

    pub fn minimise(&self, best: &mut Best<R>, budget: &Budget) -> Result<(), Stop> {
        let (settings, outcome) = self.settings(1, budget)?;
        let Some(&setting) = settings.first.first() else {
            return outcome;
        };
        // After a stop, the best setting so far is still worth a moment.
        let patient = Budget::alone(1, Duration::from_millis(10));
        let filled = self
            .fill(setting, if outcome.is_ok() { budget } else { &patient })
            .map_err(|stop| outcome.err().unwrap_or(stop))?;
        let solution = Best::new(self.solution(&filled, &mut Odometer::default()));
        let agrees = [i64::MIN, -(filled.weight() as i64)].contains(&settings.score);
        assert!(
            solution.weight == filled.weight() && agrees,
            "the tables add up to the presses"
        );
        if outcome.is_ok() {
            *best = solution
        } else {
            best.merge(self.coset.ring, &solution)
        }
        outcome
    }

    pub fn ties(&self, keep: usize, budget: &Budget) -> Result<Ties<R>, Stop> {
        let most = (self.basis.settings(&self.strategy.across)
            * self.basis.settings(&self.strategy.in_turn))
        .min(MOST_SETTINGS as f64);
        let bytes = |settings: usize| settings * 3 * size_of::<u64>() * budget.threads();
        let _lease = budget.reserve(bytes(most as usize))?;
        let (settings, outcome) = self.settings(MOST_SETTINGS, budget)?;
        outcome?;
        if settings.count > MOST_SETTINGS as u64 {
            return Err(Stop::OutOfReach);
        }
        let (settings, mut ways) = (Vec::from_iter(settings.first), BigUint::ZERO);
        let mut latest = (0, self.fill(settings[0], budget)?);
        for (at, &setting) in settings.iter().enumerate() {
            if at > 0 {
                latest = (at, self.fill(setting, budget)?);
            }
            ways += self.ways(&latest.1, budget)?;
        }
        // The thin generators need not be independent, but they give each solution equally often.
        let product = |digits: &[u8]| {
            digits
                .iter()
                .map(|&digit| BigUint::from(digit))
                .product::<BigUint>()
        };
        let count = ways * product(self.coset.kernel.orders()) / product(&self.basis.ranges);
        let members = Odometer::list(
            keep.min(usize::try_from(&count).unwrap_or(keep)),
            200 * self.basis.ranges.len(),
            budget,
            |choices| {
                let at = choices.pick(settings.len());
                if at != latest.0 {
                    latest = (at, self.fill(settings[at], budget)?);
                }
                Ok(self.solution(&latest.1, choices))
            },
        )?;
        Ok(Ties {
            weight: latest.1.weight(),
            count,
            members,
        })
    }

    /// How many values of the eliminated generators are lightest. It finds the entries that they pass, from the
    /// last down, and then counts the ways to each from the leaves up.
    fn ways(&self, filled: &Filled, budget: &Budget) -> Result<BigUint, Stop> {
        let Network {
            fillings,
            leaf_entries,
            entries,
            ..
        } = &self.network;
        let inputs_of = |entry: usize| {
            let filling = &fillings[fillings.partition_point(|filling| filling.table.end <= entry)];
            let index = entry - filling.table.start;
            let inputs = move |value| {
                filling
                    .inputs
                    .iter()
                    .map(move |input| input.place(index, value))
                    .filter(|entry| entry >= leaf_entries)
            };
            filled.best_values(filling, index).into_iter().map(inputs)
        };
        let (mut waiting, mut passed, mut lease) =
            (BTreeSet::from([entries - 1]), Vec::new(), budget.lease());
        while let Some(entry) = waiting.pop_last() {
            budget.spend(500)?;
            lease.grow(WAY_BYTES)?;
            waiting.extend(inputs_of(entry).flatten());
            passed.push(entry);
        }
        let mut ways = HashMap::<usize, BigUint>::new();
        for &entry in passed.iter().rev() {
            let count: BigUint = inputs_of(entry)
                .map(|inputs| inputs.map(|input| &ways[&input]).product::<BigUint>())
                .sum();
            budget.spend(500 + count.bits() as usize)?;
            lease.grow(count.bits() as usize / 8)?;
            ways.insert(entry, count);
        }
        Ok(ways.remove(&(entries - 1)).unwrap_or_default())
    }
}
