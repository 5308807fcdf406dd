//! Scores every choice of a signal, a cache-sized block at a time.
//!
//! A choice's lowest digits pick a lane, the next pick a row, and the rest pick the block. Within
//! a block, each term is a fixed pattern of lanes, turned by a phase and added to one row. The
//! transform across the rows then gives every score.

use std::ops::Range;

use hashbrown::HashMap;

use super::butterfly;
use super::scores::{Score, Scores, WIDTH};
use super::{Shape, Sink};
use crate::budget::{Budget, Cpu, Lease, Stop};
use crate::solver::minimise::signal::Term;
use crate::solver::vector::bits;

pub struct Scanner<S, const RADIX: usize> {
    shape: Shape,
    /// For each pattern, its lanes at phases 0 to `RADIX`, the last being the first again.
    patterns: Vec<Scores<S>>,
    /// For each term, its row and the start of its pattern.
    places: Vec<(u32, u32)>,
    /// Each term's phase in block 0.
    phases: Vec<u8>,
    /// What each phase gains when the block number carries into digit j, and so raises every digit
    /// up to j by one.
    carries: Vec<Vec<u8>>,
    _lease: Lease,
}

impl<S: Score, const RADIX: usize> Scanner<S, RADIX> {
    const USED_LANES: usize = if RADIX == 2 { WIDTH } else { 27 };

    pub fn new(terms: &[Term], shape: Shape, budget: &Budget) -> Result<Self, Stop> {
        let block_bytes = shape.rows * (RADIX - 1) * size_of::<Scores<S>>();
        let each_thread = budget.threads() * (block_bytes + terms.len());
        let mut lease = budget.reserve(terms.len() * (9 + shape.block_digits) + each_thread)?;
        let (mut patterns, mut places, mut phases) = (Vec::new(), Vec::with_capacity(terms.len()), Vec::new());
        let mut carries = vec![Vec::with_capacity(terms.len()); shape.block_digits];
        let mut known = HashMap::new();
        for term in terms.iter().filter(|term| term.scores != [0; 3]) {
            budget.spend(100)?;
            // Turning the highest score to the front lets more terms share a pattern.
            let front = (0..RADIX).max_by_key(|&phase| term.scores[phase]).unwrap_or(0);
            let scores: [i32; RADIX] = std::array::from_fn(|phase| term.scores[(phase + front) % RADIX]);
            let (rest, lane_form) = (term.form as u64 / Self::USED_LANES as u64, term.form as usize % Self::USED_LANES);
            let start = *known.entry((lane_form, scores)).or_insert(patterns.len());
            if start == patterns.len() {
                let dots: [usize; WIDTH] = std::array::from_fn(|lane| Self::dot(lane_form, lane % Self::USED_LANES));
                patterns.extend((0..=RADIX).map(|phase| Scores::of(|lane| scores[(phase + dots[lane]) % RADIX])));
            }
            places.push(((rest % shape.rows as u64) as u32, start as u32));
            phases.push(((RADIX - front) % RADIX) as u8);
            let (mut high, mut sum) = (rest / shape.rows as u64, 0);
            for carry in &mut carries {
                (high, sum) = (high / RADIX as u64, (sum + high) % RADIX as u64);
                carry.push(sum as u8);
            }
        }
        lease.grow(size_of_val(patterns.as_slice()))?;
        Ok(Self { shape, patterns, places, phases, carries, _lease: lease })
    }

    fn dot(mut a: usize, mut b: usize) -> usize {
        let mut sum = 0;
        while a > 0 {
            (sum, a, b) = (sum + a % RADIX * (b % RADIX), a / RADIX, b / RADIX);
        }
        sum
    }

    /// Hands each thread's sink the choices of `blocks` that reach its floor, in rising order.
    pub fn scan<K: Sink>(
        &self,
        blocks: Range<u64>,
        sink: impl Fn() -> K + Sync,
        budget: &Budget,
    ) -> (Vec<K>, Result<(), Stop>) {
        let block_ns = self.shape.block_ns(self.places.len());
        let each = (300_000.0 / block_ns).max(1.0) as u64;
        let count = blocks.end - blocks.start;
        let init = || (sink(), vec![Scores::default(); self.shape.rows * (RADIX - 1)], self.phases.clone());
        let (states, outcome) =
            budget.spread(count.div_ceil(each), block_ns * count as f64, init, |(sink, rows, phases), piece| {
                let first = blocks.start + piece * each;
                Cpu::current().run(
                    #[inline(always)]
                    || self.scan_piece(first..blocks.end.min(first + each), sink, rows, phases),
                );
                Ok(true)
            });
        (states.into_iter().map(|(sink, ..)| sink).collect(), outcome)
    }

    #[inline(always)]
    fn scan_piece(&self, blocks: Range<u64>, sink: &mut impl Sink, rows: &mut [Scores<S>], phases: &mut [u8]) {
        let radix = RADIX as u64;
        phases.copy_from_slice(&self.phases);
        let mut high = blocks.start;
        for carry in &self.carries {
            for _ in 0..(high % radix + radix - high / radix % radix) % radix {
                Self::turn(phases, carry);
            }
            high /= radix;
        }
        for block in blocks {
            self.fill(rows, phases);
            match RADIX {
                2 => butterfly::radix_2(rows),
                _ => butterfly::radix_3(rows.as_chunks_mut().0),
            }
            self.report(block, rows, sink);
            let (mut next, mut digit) = (block + 1, 0);
            while next % radix == 0 {
                (next, digit) = (next / radix, digit + 1);
            }
            if let Some(carry) = self.carries.get(digit) {
                Self::turn(phases, carry);
            }
        }
    }

    #[inline(always)]
    fn turn(phases: &mut [u8], by: &[u8]) {
        for (phase, &by) in phases.iter_mut().zip(by) {
            let sum = phase.wrapping_add(by);
            *phase = sum.min(sum.wrapping_sub(RADIX as u8));
        }
    }

    #[inline(always)]
    fn fill(&self, rows: &mut [Scores<S>], phases: &[u8]) {
        rows.fill(Scores::default());
        let patterns = self.patterns.as_slice();
        for (&(row, pattern), &phase) in self.places.iter().zip(phases) {
            for part in 0..RADIX - 1 {
                rows[row as usize * (RADIX - 1) + part].add(&patterns[pattern as usize + usize::from(phase) + part]);
            }
        }
    }

    #[inline(always)]
    fn report(&self, block: u64, rows: &[Scores<S>], sink: &mut impl Sink) {
        let group_rows = if RADIX == 2 { 8 } else { 9 };
        let mut floor = S::saturating(sink.floor());
        for (at, group) in rows.chunks_exact(group_rows * (RADIX - 1)).enumerate() {
            let reached = match RADIX {
                2 => Scores::any_reaches::<8>(group, 1, floor),
                _ => Scores::any_reaches::<9>(group, 2, floor),
            };
            if !reached {
                continue;
            }
            for (row, scores) in group.iter().step_by(RADIX - 1).enumerate() {
                let first = (block * self.shape.rows as u64 + (at * group_rows + row) as u64) * Self::USED_LANES as u64;
                for lane in bits(scores.reaching(floor).into()) {
                    // Spare lanes, and the choices that pad a small signal, repeat real ones.
                    if lane < Self::USED_LANES && first + (lane as u64) < self.shape.choices {
                        sink.take(first + lane as u64, scores.0[lane].into());
                    }
                }
            }
            floor = S::saturating(sink.floor());
        }
    }
}
