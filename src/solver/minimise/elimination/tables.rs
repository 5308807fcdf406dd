//! Fills the tables of an elimination.
//!
//! Buttons that depend alike on the eliminated generators share a *leaf*: a table of their presses for
//! each value of that form. An entry of a table is a run of lanes, with one setting of the conditioned
//! generators in each, so every look-up serves up to 256 settings.

use std::ops::Range;

use hashbrown::HashMap;

use super::ThinBasis;
use super::strategy::{Strategy, ranks};
use crate::budget::{Budget, Cpu, Lease, Stop};
use crate::solver::minimise::costs::PIECE_NS;
use crate::solver::minimise::score::Score;
use crate::solver::minimise::table::{Places, wrap};
use crate::solver::minimise::ties::Tally;

/// A table that a filling reads.
pub struct Input {
    table: Range<usize>,
    /// Where each entry of the filling's own table lies in it, and what the eliminated generator adds.
    places: Places,
    stride: usize,
}

impl Input {
    #[inline(always)]
    fn run_start(&self, run: usize, value: usize) -> usize {
        let place = self.places.outer[run] as usize + value * self.stride;
        if place < self.table.len() {
            place
        } else {
            place % self.table.len()
        }
    }

    pub fn place(&self, index: usize, value: usize) -> usize {
        let inner = &self.places.inner;
        self.table.start
            + wrap(
                self.run_start(index / inner.len(), value) + inner[index % inner.len()] as usize,
                self.table.len(),
            )
    }
}

/// Fills one table with the least sum of its inputs over the values of one generator.
pub struct Filling {
    pub table: Range<usize>,
    pub range: usize,
    pub inputs: Vec<Input>,
}

/// Which table reads which. The last filling has no generator, and adds up all that is left.
pub struct Network<'a> {
    basis: &'a ThinBasis,
    states: u8,
    /// The first entry of each button's leaf.
    leaves: Vec<usize>,
    pub leaf_entries: usize,
    pub fillings: Vec<Filling>,
    pub entries: usize,
}

/// The lightest settings that a search saw, scored by minus their weight; and how the search ended.
type Searched = (Tally<u64>, Result<(), Stop>);

impl<'a> Network<'a> {
    pub fn new(
        basis: &'a ThinBasis,
        strategy: &Strategy,
        states: u8,
        budget: &Budget,
    ) -> Result<Self, Stop> {
        let (last, k, ranks) = (
            strategy.buckets.len(),
            usize::from(states),
            ranks(&strategy.buckets, basis.ranges.len()),
        );
        // For each filling, the tables that wait for it, with what each generator adds to their places.
        let mut waiting = vec![Vec::<(Range<usize>, Vec<(u32, usize)>)>::new(); last + 1];
        let first_of = |form: &[(u32, usize)]| {
            form.iter()
                .map(|entry| ranks[entry.0 as usize])
                .min()
                .unwrap_or(last)
        };
        let (mut known, mut leaves, mut entries) = (HashMap::new(), Vec::new(), 0);
        for row in basis.buttons.rows() {
            budget.spend(100)?;
            let free = row.iter().filter(|entry| ranks[entry.0 as usize] < last);
            let form: Vec<_> = free
                .map(|&(generator, digit)| (generator, usize::from(digit)))
                .collect();
            leaves.push(*known.entry(form).or_insert_with_key(|form| {
                waiting[first_of(form)].push((entries..entries + k, form.clone()));
                entries += k;
                entries - k
            }));
        }
        let (leaf_entries, mut fillings) = (entries, Vec::new());
        for rank in 0..=last {
            let (generator, scope) = strategy
                .buckets
                .get(rank)
                .map_or((None, &[][..]), |bucket| {
                    (Some(bucket.generator), &bucket.scope)
                });
            let (ranges, len) = (
                Vec::from_iter(scope.iter().map(|&later| basis.ranges[later as usize])),
                basis.settings(scope) as usize,
            );
            let input = |(table, form): (Range<usize>, Vec<(u32, usize)>)| {
                budget.spend(100 + 6 * len.isqrt())?;
                let stride = |generator| {
                    form.iter()
                        .find(|entry| Some(entry.0) == generator)
                        .map_or(0, |entry| entry.1)
                };
                let places = Places::new(&ranges, 4 * len.isqrt(), table.len(), |digit, value| {
                    stride(Some(scope[digit])) * usize::from(value)
                });
                Ok(Input {
                    stride: stride(generator),
                    table,
                    places,
                })
            };
            let inputs = std::mem::take(&mut waiting[rank])
                .into_iter()
                .map(input)
                .collect::<Result<_, _>>()?;
            let form: Vec<_> = (0..scope.len())
                .map(|digit| (scope[digit], basis.settings(&scope[..digit]) as usize))
                .collect();
            waiting[first_of(&form)].push((entries..entries + len, form));
            let range = generator.map_or(1, |generator| basis.ranges[generator as usize].into());
            fillings.push(Filling {
                table: entries..entries + len,
                range,
                inputs,
            });
            entries += len;
        }
        Ok(Self {
            basis,
            states,
            leaves,
            leaf_entries,
            fillings,
            entries,
        })
    }

    /// The values of some generators in their setting with this number.
    pub fn values(&self, generators: &[u32], mut setting: u64) -> Vec<u8> {
        let value = |&generator: &u32| {
            let range = u64::from(self.basis.ranges[generator as usize]);
            let value = setting % range;
            setting /= range;
            value as u8
        };
        generators.iter().map(value).collect()
    }

    pub fn add(&self, presses: &mut [u8], generator: u32, times: u8) {
        for &(button, digit) in self.basis.generators.row(generator as usize) {
            presses[button as usize] = (presses[button as usize] + digit * times) % self.states;
        }
    }

    /// Every table, when the conditioned generators leave these presses.
    pub fn filled(&self, presses: &[u8], budget: &Budget) -> Result<Vec<i32>, Stop> {
        let lanes = LanePresses::<i32, 1>::new(self, &[], budget)?;
        let mut tables = Tables::new(self, &lanes, presses);
        tables
            .fill(budget)
            .map(|()| tables.entries.into_flattened())
    }

    /// Tries every setting of the conditioned generators, and keeps the first of those that are lightest.
    pub fn search<C: Score, const N: usize>(
        &self,
        strategy: &Strategy,
        origin: &[u8],
        keep: usize,
        budget: &Budget,
    ) -> Result<Searched, Stop> {
        let (lanes, turns) = (
            LanePresses::<C, N>::new(self, &strategy.across, budget)?,
            self.basis.settings(&strategy.in_turn) as u64,
        );
        let each = (PIECE_NS * turns as f64 / strategy.ns).max(1.0) as u64;
        let _lease = budget
            .reserve(strategy.thread_bytes * budget.threads().min(turns.div_ceil(each) as usize))?;
        let init = || {
            (
                Tables::new(self, &lanes, origin),
                vec![0; strategy.in_turn.len()],
                Tally::new(keep),
            )
        };
        let (states, outcome) = budget.spread(
            turns.div_ceil(each),
            strategy.ns,
            init,
            |(tables, now, found), piece| {
                Cpu::current().run(
                    #[inline(always)]
                    || {
                        for turn in piece * each..turns.min((piece + 1) * each) {
                            for ((&generator, now), value) in strategy
                                .in_turn
                                .iter()
                                .zip(&mut *now)
                                .zip(self.values(&strategy.in_turn, turn))
                            {
                                tables.add(
                                    generator,
                                    (value + self.states - std::mem::replace(now, value))
                                        % self.states,
                                );
                            }
                            tables.fill(budget)?;
                            let totals = &tables.entries[(self.entries - 1) * lanes.chunks..]
                                .as_flattened()[..lanes.count];
                            let least = totals
                                .iter()
                                .fold(totals[0], |least, &total| least.min(total));
                            let score = -i64::from(least.into());
                            if score >= found.score {
                                for lane in (0..lanes.count).filter(|&lane| totals[lane] == least) {
                                    found.add(score, turn * lanes.count as u64 + lane as u64);
                                }
                            }
                        }
                        Ok(true)
                    },
                )
            },
        );
        Ok((
            states
                .into_iter()
                .map(|(.., found)| found)
                .fold(Tally::new(keep), Tally::merged),
            outcome,
        ))
    }
}

/// Sets each lane of `into` from itself and those of two other runs.
#[inline(always)]
fn combine<C: Score, const N: usize>(
    into: &mut [[C; N]],
    a: &[[C; N]],
    b: &[[C; N]],
    with: impl Fn(C, C, C) -> C,
) {
    for ((into, a), b) in into.iter_mut().zip(a).zip(b) {
        let mut result = *into;
        for lane in 0..N {
            result[lane] = with(result[lane], a[lane], b[lane]);
        }
        *into = result;
    }
}

/// What the settings in the lanes do to each button.
struct LanePresses<C, const N: usize> {
    count: usize,
    chunks: usize,
    /// For each way that a button depends on the lanes, and each number of other presses, its presses in each lane.
    presses: Vec<[C; N]>,
    /// Where each button's part of that starts, in entries.
    starts: Vec<usize>,
    _lease: Lease,
}

impl<C: Score, const N: usize> LanePresses<C, N> {
    fn new(network: &Network, across: &[u32], budget: &Budget) -> Result<Self, Stop> {
        let (k, count) = (network.states, network.basis.settings(across) as usize);
        let (chunks, settings) = (
            count.div_ceil(N),
            Vec::from_iter((0..count as u64).map(|lane| network.values(across, lane))),
        );
        let (mut known, mut presses, mut starts, mut lease) =
            (HashMap::new(), Vec::new(), Vec::new(), budget.lease());
        for row in network.basis.buttons.rows() {
            let digit = |generator: &u32| {
                row.iter()
                    .find(|entry| entry.0 == *generator)
                    .map_or(0, |entry| entry.1)
            };
            let form: Vec<u8> = across.iter().map(digit).collect();
            let start = *known.entry(form.clone()).or_insert(presses.len() / chunks);
            starts.push(start);
            if start * chunks == presses.len() {
                budget.spend(count * (across.len() + usize::from(k)))?;
                lease.grow(2 * usize::from(k) * chunks * size_of::<[C; N]>())?;
                let dots = Vec::from_iter(settings.iter().map(|values| {
                    form.iter()
                        .zip(values)
                        .fold(0, |sum, (a, u)| (sum + a * u) % k)
                }));
                for (other, chunk) in
                    (0..k).flat_map(|other| (0..chunks).map(move |chunk| (other, chunk)))
                {
                    presses.push(std::array::from_fn(|lane| {
                        C::saturating(
                            dots.get(chunk * N + lane)
                                .map_or(0, |dot| (dot + other) % k)
                                .into(),
                        )
                    }));
                }
            }
        }
        Ok(Self {
            count,
            chunks,
            presses,
            starts,
            _lease: lease,
        })
    }

    #[inline(always)]
    fn of(&self, button: usize, other: usize) -> &[[C; N]] {
        &self.presses[(self.starts[button] + other) * self.chunks..][..self.chunks]
    }
}

/// One thread's tables.
struct Tables<'a, C, const N: usize> {
    network: &'a Network<'a>,
    lanes: &'a LanePresses<C, N>,
    /// Each button's presses, apart from what the lanes and the eliminated generators add.
    presses: Vec<u8>,
    entries: Vec<[C; N]>,
    sums: Vec<[C; N]>,
}

impl<'a, C: Score, const N: usize> Tables<'a, C, N> {
    fn new(network: &'a Network, lanes: &'a LanePresses<C, N>, presses: &[u8]) -> Self {
        let (k, chunks) = (usize::from(network.states), lanes.chunks);
        let mut entries = vec![[C::default(); N]; network.entries * chunks];
        for (button, (&leaf, &presses)) in network.leaves.iter().zip(presses).enumerate() {
            for (value, entry) in entries[leaf * chunks..network.leaf_entries * chunks]
                .chunks_mut(chunks)
                .take(k)
                .enumerate()
            {
                let own = lanes.of(button, wrap(usize::from(presses) + value, k));
                combine(entry, own, own, |sum, own, _| sum.plus(own));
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
    fn add(&mut self, generator: u32, times: u8) {
        if times == 0 {
            return;
        }
        let (states, chunks) = (self.network.states, self.lanes.chunks);
        for &(button, digit) in self.network.basis.generators.row(generator as usize) {
            let (button, k) = (button as usize, usize::from(states));
            let (old, new) = (
                self.presses[button],
                (self.presses[button] + digit * times) % states,
            );
            self.presses[button] = new;
            for value in 0..k {
                let entry =
                    &mut self.entries[(self.network.leaves[button] + value) * chunks..][..chunks];
                let (old, new) = (
                    wrap(usize::from(old) + value, k),
                    wrap(usize::from(new) + value, k),
                );
                combine(
                    entry,
                    self.lanes.of(button, new),
                    self.lanes.of(button, old),
                    |sum, new, old| sum.plus(new).minus(old),
                );
            }
        }
    }

    #[inline(always)]
    fn fill(&mut self, budget: &Budget) -> Result<(), Stop> {
        let chunks = if N == 1 { 1 } else { self.lanes.chunks };
        for filling in &self.network.fillings {
            let (earlier, own) = self.entries.split_at_mut(filling.table.start * chunks);
            // A generator that no button depends on has been dropped, so every filling has an input.
            let run_len = filling.inputs[0].places.inner.len() * chunks;
            self.sums
                .resize(self.sums.len().max(run_len), [C::default(); N]);
            for (run, least) in own[..filling.table.len() * chunks]
                .chunks_exact_mut(run_len)
                .enumerate()
            {
                budget.spend(run_len * filling.range * filling.inputs.len())?;
                for value in 0..filling.range {
                    let sums = if value == 0 {
                        &mut *least
                    } else {
                        &mut self.sums[..run_len]
                    };
                    for (at, input) in filling.inputs.iter().enumerate() {
                        let (table, start) = (
                            &earlier[input.table.start * chunks..input.table.end * chunks],
                            input.run_start(run, value),
                        );
                        for (sum, &place) in sums.chunks_exact_mut(chunks).zip(&input.places.inner)
                        {
                            let entry = &table
                                [wrap(start + place as usize, input.table.len()) * chunks..]
                                [..chunks];
                            match at {
                                0 => combine(sum, entry, entry, |_, entry, _| entry),
                                _ => combine(sum, entry, entry, |sum, entry, _| sum.plus(entry)),
                            }
                        }
                    }
                    if value > 0 {
                        combine(least, &self.sums, &self.sums, |least, sum, _| {
                            least.min(sum)
                        });
                    }
                }
            }
        }
        Ok(())
    }
}
