//! Scores the choices of one block after another.
//!
//! A block's terms are summed into their rows, in narrow lanes. Each region is transformed, and
//! joined to the results of the levels below it. With 2 or 3 states the last level's results are
//! only compared, and never stored.
//!
//! All that [`Block::scan`] calls is inlined into it, to be compiled for each instruction set.

use std::ops::Range;

use super::butterfly;
use super::regions::PhaseRow;
use super::runs::Write;
use super::scan_plan::ScanPlan;
use super::scores::{Score, Scores, WIDTH};
use super::shape::{Shape, product, values};
use super::sink::Sink;
use crate::budget::Cpu;
use crate::solver::vector::bits;

/// Stands for a number of states that has no kernel of its own.
pub const ANY: usize = 0;
/// The last level is compared this many rows at a time.
const GROUP: usize = 8;

/// One thread's room to work in. Terms are summed in `Narrow` lanes, and transformed in `Wide`
/// ones. `STATES` is 2, 3 or [`ANY`].
pub struct Block<'a, Narrow, Wide, const STATES: usize> {
    scan_plan: &'a ScanPlan<Narrow>,
    shape: &'a Shape,
    /// The vectors of all the rows, which become the results.
    rows: Vec<Scores<Wide>>,
    /// Room for [`butterfly::radix_any`].
    saved: Vec<Scores<Wide>>,
    /// Each term's phase in this block.
    phases: Vec<u8>,
    /// The place of each term's pattern at that phase.
    places: Vec<u32>,
}

impl<'a, Narrow: Score, Wide: Score + From<Narrow>, const STATES: usize>
    Block<'a, Narrow, Wide, STATES>
{
    pub fn new(scan_plan: &'a ScanPlan<Narrow>, shape: &'a Shape) -> Self {
        debug_assert!(STATES == ANY || STATES == usize::from(shape.states));
        let terms = scan_plan.starts.len();
        Self {
            scan_plan,
            shape,
            rows: vec![Scores::default(); scan_plan.vectors],
            saved: vec![Scores::default(); Self::saved_len(shape)],
            phases: vec![0; terms],
            places: vec![0; terms],
        }
    }

    /// The memory to claim for one.
    pub fn bytes(scan_plan: &ScanPlan<Narrow>, shape: &Shape) -> usize {
        let vectors = scan_plan.vectors + Self::saved_len(shape);
        let terms = scan_plan.starts.len();
        vectors * size_of::<Scores<Wide>>() + terms * size_of::<(u32, u8)>()
    }

    fn saved_len(shape: &Shape) -> usize {
        match STATES {
            ANY => shape.phases().pow(2),
            _ => 0,
        }
    }

    /// Hands `sink` the choices of `blocks` that reach its floor. The sink is not known by type, so
    /// that these kernels are compiled once.
    #[inline(never)]
    pub fn scan(&mut self, blocks: Range<u64>, sink: &mut dyn Sink) {
        let mut number = values(&self.shape.blocks, blocks.start);
        Cpu::current().run(
            #[inline(always)]
            || {
                self.go_to(&number);
                for block in blocks {
                    self.fill();
                    self.transform();
                    self.report(block, sink);
                    self.go_to_next(&mut number);
                }
            },
        );
    }

    /// Sets the phases to those of the block whose digits are `number`.
    #[inline(always)]
    fn go_to(&mut self, number: &[u8]) {
        let scan_plan = self.scan_plan;
        self.phases.copy_from_slice(&scan_plan.phases);
        for (turns, &value) in scan_plan.turns.iter().zip(number) {
            for _ in 0..value {
                self.turn(&turns.step);
            }
        }
    }

    /// Counts `number` up by 1, and turns the phases to match. After the last block it stays.
    #[inline(always)]
    fn go_to_next(&mut self, number: &mut [u8]) {
        let scan_plan = self.scan_plan;
        let digits = &self.shape.blocks;
        if let Some(rising) = (0..digits.len()).find(|&at| number[at] + 1 < digits[at].range) {
            number[..rising].fill(0);
            number[rising] += 1;
            self.turn(&scan_plan.turns[rising].carry);
        }
    }

    /// Adds an amount to each term's phase, mod k.
    #[inline(always)]
    fn turn(&mut self, amounts: &[u8]) {
        debug_assert_eq!(amounts.len(), self.phases.len());
        let states = self.shape.states;
        for (phase, &amount) in self.phases.iter_mut().zip(amounts) {
            // Below k the difference wraps round to a large number, so the lesser is the remainder.
            let sum = phase.wrapping_add(amount);
            *phase = sum.min(sum.wrapping_sub(states));
        }
    }

    /// Sets each row to the sum of its terms.
    #[inline(always)]
    fn fill(&mut self) {
        let starts = &self.scan_plan.starts;
        for ((place, &start), &phase) in self.places.iter_mut().zip(starts).zip(&self.phases) {
            *place = start.wrapping_add(phase.into());
        }
        match STATES {
            2 => self.sum_phases::<1>(0),
            3 => self.sum_phases::<2>(0),
            _ => {
                // The constant row has room for one phase, so phase 0 must be written last.
                for phase in (0..self.shape.phases()).rev() {
                    self.sum_phases::<1>(phase);
                }
            }
        }
    }

    /// Sums `COUNT` phases of each row, from phase `first`.
    #[inline(always)]
    fn sum_phases<const COUNT: usize>(&mut self, first: usize) {
        use Write::Set;
        // If all solutions are equally heavy, there may be no terms and so no patterns.
        let patterns = self.scan_plan.patterns.get(first..).unwrap_or_default();
        let out = self.rows.as_mut_slice();
        let mut left = self.places.as_slice();
        for run in &self.scan_plan.runs {
            let (places, rest) = left.split_at(run.terms * run.rows.len());
            left = rest;
            let rows = run.rows.as_slice();
            // With 2 states a row has few terms, and a loop over them would cost as much as they
            // do. Where their number is a constant, that loop is unrolled.
            match (STATES, run.write, run.terms) {
                (2, Set, 1) => sum_run::<_, _, COUNT>(out, rows, patterns, places, 1, first, Set),
                (2, Set, 2) => sum_run::<_, _, COUNT>(out, rows, patterns, places, 2, first, Set),
                (2, Set, 3) => sum_run::<_, _, COUNT>(out, rows, patterns, places, 3, first, Set),
                (2, Set, 4) => sum_run::<_, _, COUNT>(out, rows, patterns, places, 4, first, Set),
                (2, Set, 5) => sum_run::<_, _, COUNT>(out, rows, patterns, places, 5, first, Set),
                (2, Set, 6) => sum_run::<_, _, COUNT>(out, rows, patterns, places, 6, first, Set),
                _ => {
                    sum_run::<_, _, COUNT>(out, rows, patterns, places, run.terms, first, run.write)
                }
            }
        }
        debug_assert!(left.is_empty(), "the runs take every term");
    }

    /// Turns the rows' sums into the scores of the choices, a level at a time.
    #[inline(always)]
    fn transform(&mut self) {
        let digits = &self.shape.rows;
        // The first `len` vectors have the results so far: for each setting of the digits below
        // this level, the sum of the terms that have no higher row digit.
        let mut len = 1;
        for (level, digit) in digits.iter().enumerate() {
            let range = usize::from(digit.range);
            let joined = len * range;
            match STATES {
                2 => butterfly::radix_2(&mut self.rows[len..joined]),
                3 => butterfly::radix_3(&mut self.rows[len..joined]),
                _ => self.transform_regions(level, len),
            }
            match STATES {
                // The report joins the last level as it compares.
                2 | 3 if level + 1 == digits.len() => {}
                2 => butterfly::join_2(&mut self.rows[..joined]),
                3 => butterfly::join_3(&mut self.rows[..joined]),
                _ => self.join_regions(level, len, range),
            }
            len = joined;
        }
    }

    /// Decides the lower digits in each region of `level`, which has `len` rows.
    #[inline(always)]
    fn transform_regions(&mut self, level: usize, len: usize) {
        let phases = self.shape.phases();
        let lower_digits = &self.shape.rows[..level];
        for region in self.scan_plan.regions_at(level) {
            let rows = &mut self.rows[region.start..][..len * phases];
            butterfly::radix_any(rows, lower_digits, phases, &mut self.saved);
        }
    }

    /// Decides the digit at `level`: each of its values gets the `len` results so far, plus each of
    /// the level's regions at the phase that this value gives it.
    #[inline(always)]
    fn join_regions(&mut self, level: usize, len: usize, range: usize) {
        let states = usize::from(self.shape.states);
        // Value 0 overwrites the results so far, so it comes last.
        for value in (0..range).rev() {
            self.rows.copy_within(..len, value * len);
            for region in self.scan_plan.regions_at(level) {
                let phase = usize::from(region.lead) * value % states;
                let (results, turned) = self.rows.split_at_mut(region.start + phase * len);
                for (sum, scores) in results[value * len..][..len].iter_mut().zip(turned) {
                    sum.add(scores);
                }
            }
        }
    }

    /// Hands `sink` the choices of this block that reach its floor.
    #[inline(always)]
    fn report(&self, block: u64, sink: &mut dyn Sink) {
        let lanes = product(&self.shape.lanes);
        let rows = product(&self.shape.rows);
        // How many values of the last digit are still to be joined.
        let range = if STATES == ANY || rows == 1 {
            1
        } else {
            STATES.max(1)
        };
        let len = rows / range;
        let mut floor = Wide::saturating(sink.floor());
        for first in (0..len).step_by(GROUP) {
            // Few choices reach the floor, so most groups are dismissed by one comparison.
            let group = first..len.min(first + GROUP);
            if !self.highest(len, range, group.clone()).reaches(floor) {
                continue;
            }
            for at in group {
                if !self.highest(len, range, at..at + 1).reaches(floor) {
                    continue;
                }
                for value in 0..range {
                    let scores = self.joined(len, range, at, value);
                    let row = block * rows as u64 + (value * len + at) as u64;
                    for lane in bits(scores.reaching(floor).into()) {
                        // Spare lanes repeat real ones.
                        if lane < lanes {
                            sink.take(row * lanes as u64 + lane as u64, scores.0[lane].into());
                        }
                    }
                }
                floor = Wide::saturating(sink.floor());
            }
        }
    }

    /// The scores of row `at` under one of the `range` values of the last digit. The `len` results
    /// so far are followed by the last region, at each phase but the last.
    #[inline(always)]
    fn joined(&self, len: usize, range: usize, at: usize, value: usize) -> Scores<Wide> {
        let mut scores = self.rows[at];
        if value + 1 < range {
            scores.add(&self.rows[(value + 1) * len + at]);
        } else {
            // The last phase cancels the others.
            for part in 1..range {
                scores.subtract(&self.rows[part * len + at]);
            }
        }
        scores
    }

    /// In each lane, the highest that [`Self::joined`] gives for any of some rows and any value.
    #[inline(always)]
    fn highest(&self, len: usize, range: usize, rows: Range<usize>) -> Scores<Wide> {
        let mut highest = Scores([Wide::saturating(i32::MIN); WIDTH]);
        let part = |part: usize| &self.rows[part * len..][rows.clone()];
        if range == 1 {
            for scores in part(0) {
                for i in 0..WIDTH {
                    highest.0[i] = highest.0[i].max(scores.0[i]);
                }
            }
            return highest;
        }

        // With 2 states the region keeps one phase, so its first and its last are the same.
        let last_part = STATES.max(2) - 1;
        let zero = Wide::default();
        for ((base, first), last) in part(0).iter().zip(part(1)).zip(part(last_part)) {
            for i in 0..WIDTH {
                // Every value adds a phase to the same base, so the best adds the highest.
                let p = first.0[i];
                let q = last.0[i];
                let best = if STATES == 2 {
                    p.max(zero.minus(p))
                } else {
                    p.max(q).max(zero.minus(p).minus(q))
                };
                highest.0[i] = highest.0[i].max(base.0[i].plus(best));
            }
        }
        highest
    }
}

/// Writes to `COUNT` phases of each of `rows`, from `first_phase`, the sum of the patterns at its
/// next `terms` places.
#[inline(always)]
fn sum_run<Narrow: Score, Wide: Score + From<Narrow>, const COUNT: usize>(
    vectors: &mut [Scores<Wide>],
    rows: &[PhaseRow],
    patterns: &[Scores<Narrow>],
    places: &[u32],
    terms: usize,
    first_phase: usize,
    write: Write,
) {
    debug_assert_eq!(places.len(), terms * rows.len());
    for (at, &PhaseRow { first, stride }) in rows.iter().enumerate() {
        let mut sums = [Scores::<Narrow>::default(); COUNT];
        for &place in &places[at * terms..][..terms] {
            let pattern = &patterns[place as usize..place as usize + COUNT];
            for phase in 0..COUNT {
                sums[phase].add(&pattern[phase]);
            }
        }
        // All phases of the constant row fall on one vector, which must get phase 0. So that phase
        // is set last, and no other is added.
        for phase in (0..COUNT).rev() {
            let vector = &mut vectors[first as usize + (first_phase + phase) * stride as usize];
            if write == Write::Set {
                *vector = sums[phase].widened();
            } else if stride > 0 || first_phase + phase == 0 {
                vector.add(&sums[phase].widened());
            }
        }
    }
}
