//! Lays out the tables of an elimination in one array, and works out which reads which.
//!
//! The leaves come first. Buttons that depend alike on the eliminated generators share a leaf: a
//! table of their price for each value of that form. Then comes a table for each bucket, and last
//! one entry for the total.
//!
//! Both kinds of table are indexed alike. Each generator's value is multiplied by its *stride*, and
//! the sum is taken mod the table's length. In a leaf the strides are the button's digits, and the
//! length is the number of states. In a bucket's table they are place values, and never wrap.

use std::mem;
use std::ops::Range;

use hashbrown::HashMap;

use super::basis::ThinBasis;
use super::graph::{Bucket, Ranks};
use crate::budget::{Budget, Stopped, pace};
use crate::solver::minimise::table::{Embedding, wrap};

/// A run of a table has at most this many entries for the square root of its length.
const RUN_PER_ROOT: usize = 4;

pub struct Network<'a> {
    pub basis: &'a ThinBasis,
    /// The first entry of each button's leaf.
    pub leaves: Vec<usize>,
    /// The entries before this one are in leaves.
    pub leaf_entries: usize,
    /// One for each bucket. A last one has no generator, and adds up all that is left.
    pub fillings: Vec<Filling>,
    pub entries: usize,
}

/// Fills one table with the least sum of its inputs over the values of one generator.
pub struct Filling {
    pub table: Range<usize>,
    /// How many values the generator has.
    pub range: usize,
    pub inputs: Vec<Input>,
}

/// A table that a filling reads.
pub struct Input {
    pub table: Range<usize>,
    /// Where each entry of the filling's own table lies in it. Those entries are cut into *runs*,
    /// with an outer place for each run, and an inner place for each entry of a run.
    pub places: Embedding,
    /// What each value of the eliminated generator adds to a place.
    stride: usize,
}

impl Input {
    /// The place that a run's inner places are added to, when the generator has this value.
    #[inline(always)]
    pub fn run_start(&self, run: usize, value: usize) -> usize {
        let place = self.places.outer[run] as usize + value * self.stride;
        // Only a leaf wraps, so most places are spared the division.
        if place < self.table.len() {
            place
        } else {
            place % self.table.len()
        }
    }

    /// The entry that is read for the filling's entry at `index`, with the generator at `value`.
    pub fn entry(&self, index: usize, value: usize) -> usize {
        let inner = &self.places.inner;
        let run_start = self.run_start(index / inner.len(), value);
        let place = run_start + inner[index % inner.len()] as usize;
        self.table.start + wrap(place, self.table.len())
    }
}

impl<'a> Network<'a> {
    pub fn new(basis: &'a ThinBasis, buckets: &[Bucket], budget: &Budget) -> Result<Self, Stopped> {
        let mut builder = NetworkBuilder {
            basis,
            ranks: Ranks::new(buckets, basis.ranges.len()),
            waiting: vec![Vec::new(); buckets.len() + 1],
            entries: 0,
        };
        let leaves = builder.add_leaves(budget)?;
        let leaf_entries = builder.entries;

        let mut fillings = Vec::new();
        for (rank, bucket) in buckets.iter().enumerate() {
            let filling =
                builder.add_filling(rank, Some(bucket.generator), &bucket.scope, budget)?;
            fillings.push(filling);
        }
        let total = builder.add_filling(buckets.len(), None, &[], budget)?;
        fillings.push(total);
        Ok(Self {
            basis,
            leaves,
            leaf_entries,
            fillings,
            entries: builder.entries,
        })
    }

    /// The entry that holds the least weight of all.
    #[inline(always)]
    pub fn total_entry(&self) -> usize {
        self.entries - 1
    }
}

/// What each value of a generator adds to a place in a table.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Axis {
    generator: u32,
    stride: usize,
}

/// A table that has been laid out.
#[derive(Clone)]
struct Table {
    entries: Range<usize>,
    axes: Vec<Axis>,
}

impl Table {
    /// It is 0 for a generator that the table does not depend on.
    fn stride(&self, generator: u32) -> usize {
        let axis = self.axes.iter().find(|axis| axis.generator == generator);
        axis.map_or(0, |axis| axis.stride)
    }
}

/// A network in the making.
struct NetworkBuilder<'a> {
    basis: &'a ThinBasis,
    ranks: Ranks,
    /// For each filling, the tables that it will read.
    waiting: Vec<Vec<Table>>,
    entries: usize,
}

impl NetworkBuilder<'_> {
    /// Gives a table the next `len` entries, and hands it to the filling that will read it.
    fn add_table(&mut self, len: usize, axes: Vec<Axis>) -> Range<usize> {
        let entries = self.entries..self.entries + len;
        self.entries = entries.end;
        let reader = self.ranks.reader(axes.iter().map(|axis| axis.generator));
        self.waiting[reader].push(Table {
            entries: entries.clone(),
            axes,
        });
        entries
    }

    /// Returns the first entry of each button's leaf.
    fn add_leaves(&mut self, budget: &Budget) -> Result<Vec<usize>, Stopped> {
        let basis = self.basis;
        let mut known = HashMap::new();
        let mut leaves = Vec::new();
        for row in basis.buttons.rows() {
            budget.spend(pace::RECORD)?;
            let axes: Vec<Axis> = row
                .iter()
                .filter(|&&(generator, _)| self.ranks.is_eliminated(generator))
                .map(|&(generator, digit)| Axis {
                    generator,
                    stride: digit.into(),
                })
                .collect();
            if let Some(&leaf) = known.get(&axes) {
                leaves.push(leaf);
                continue;
            }
            let leaf = self.add_table(basis.states.into(), axes.clone()).start;
            known.insert(axes, leaf);
            leaves.push(leaf);
        }
        Ok(leaves)
    }

    /// The filling at `rank`, which eliminates `generator` and leaves a table over `scope`.
    fn add_filling(
        &mut self,
        rank: usize,
        generator: Option<u32>,
        scope: &[u32],
        budget: &Budget,
    ) -> Result<Filling, Stopped> {
        let basis = self.basis;
        let ranges: Vec<u8> = scope.iter().map(|&later| basis.range(later)).collect();
        let len = basis.settings(scope) as usize;

        let tables = mem::take(&mut self.waiting[rank]);
        let mut inputs = Vec::with_capacity(tables.len());
        for table in tables {
            budget.spend(pace::RECORD + pace::ITEM * len.isqrt())?;
            let offset = |digit: usize, value: u8| table.stride(scope[digit]) * usize::from(value);
            let most_run = RUN_PER_ROOT * len.isqrt();
            inputs.push(Input {
                places: Embedding::new(&ranges, most_run, table.entries.len(), offset),
                stride: generator.map_or(0, |generator| table.stride(generator)),
                table: table.entries,
            });
        }

        // An index into its own table has a digit for each generator of the scope, lowest first.
        let axis = |digit: usize| Axis {
            generator: scope[digit],
            stride: basis.settings(&scope[..digit]) as usize,
        };
        let table = self.add_table(len, (0..scope.len()).map(axis).collect());
        Ok(Filling {
            table,
            range: generator.map_or(1, |generator| basis.range(generator).into()),
            inputs,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::solver::fixtures::ample;
    use crate::solver::minimise::elimination::strategy::Strategy;

    fn network<'a>(basis: &'a ThinBasis, conditioned: &[u32]) -> Network<'a> {
        let buckets = Strategy::example(basis, conditioned).buckets;
        Network::new(basis, &buckets, &ample()).unwrap()
    }

    #[test]
    fn each_table_is_read_where_its_first_generator_is_eliminated() {
        let basis = ThinBasis::chain();
        let network = network(&basis, &[]);
        assert_eq!(network.leaves, [0, 2, 4, 6]);
        let read_by = |filling: &Filling| -> Vec<usize> {
            let inputs = filling.inputs.iter();
            inputs.map(|input| input.table.start).collect()
        };
        // The buckets' own tables start at 8, 10 and 12.
        let reads: Vec<_> = network.fillings.iter().map(read_by).collect();
        assert_eq!(reads, [vec![0, 2], vec![4, 8], vec![6, 10], vec![12]]);

        // The second button is in the first two generators, whose presses cancel.
        let second_leaf = &network.fillings[0].inputs[1];
        assert_eq!(second_leaf.entry(1, 0), 3);
        assert_eq!(second_leaf.entry(1, 1), 2);
    }

    #[test]
    fn buttons_that_differ_only_in_conditioned_generators_share_a_leaf() {
        let basis = ThinBasis::chain();
        assert_eq!(network(&basis, &[1]).leaves, [0, 0, 2, 2]);
    }
}
