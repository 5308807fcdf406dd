//! Scores every choice of a signal, a block at a time.
//!
//! A block's terms are summed into their rows, in narrow lanes. Each region is transformed, and joined
//! to the results of the levels below it. With 2 or 3 states the last level's results are only compared,
//! and never stored.

use std::ops::Range;

use super::layout::{Layout, Row, size};
use super::scores::{Score, Scores, WIDTH};
use super::shape::{product, values};
use super::{Shape, butterfly};
use crate::budget::{Budget, Cpu, Stop};
use crate::solver::minimise::costs::PIECE_NS;
use crate::solver::minimise::signal::Signal;
use crate::solver::vector::bits;

/// Receives the choices that score well.
pub trait Sink: Send {
    /// Lower scores are of no interest, though a few may still be handed over.
    fn floor(&self) -> i32;
    fn take(&mut self, choice: u64, score: i32);
}

/// Stands for a number of states that has no kernel of its own.
const ANY: usize = 0;
/// The last level is compared this many rows at a time.
const GROUP: usize = 8;

/// A signal that is ready for scanning, in the narrowest lanes that its scores cannot overflow.
pub struct Scanner {
    shape: Shape,
    layout: AnyLayout,
}

/// A layout, by the width of its lanes.
enum AnyLayout {
    Bytes(Layout<i8>),
    Short(Layout<i16>),
    Long(Layout<i32>),
}

impl Scanner {
    pub fn new(signal: &Signal, shape: &Shape, budget: &Budget) -> Result<Self, Stop> {
        let sizes = signal.terms().map(|(_, scores)| size(scores));
        let layout = match (sizes.clone().sum::<i32>() <= i16::MOST, shape.states) {
            (true, ..=3) if sizes.max() <= Some(i8::MOST) => {
                AnyLayout::Bytes(Layout::new(signal, shape, budget)?)
            }
            (true, 4..) => AnyLayout::Short(Layout::new(signal, shape, budget)?),
            _ => AnyLayout::Long(Layout::new(signal, shape, budget)?),
        };
        Ok(Self {
            shape: shape.clone(),
            layout,
        })
    }

    /// Hands each thread's sink the choices of `blocks` that reach its floor.
    pub fn scan<K: Sink>(
        &self,
        blocks: Range<u64>,
        sink: impl Fn() -> K + Sync,
        budget: &Budget,
    ) -> (Vec<K>, Result<(), Stop>) {
        let shape = &self.shape;
        match (&self.layout, shape.states) {
            (AnyLayout::Bytes(layout), 2) => {
                scan::<_, i16, 2, K>(layout, shape, blocks, sink, budget)
            }
            (AnyLayout::Bytes(layout), _) => {
                scan::<_, i16, 3, K>(layout, shape, blocks, sink, budget)
            }
            (AnyLayout::Short(layout), _) => {
                scan::<_, i16, ANY, K>(layout, shape, blocks, sink, budget)
            }
            (AnyLayout::Long(layout), 2) => {
                scan::<_, i32, 2, K>(layout, shape, blocks, sink, budget)
            }
            (AnyLayout::Long(layout), 3) => {
                scan::<_, i32, 3, K>(layout, shape, blocks, sink, budget)
            }
            (AnyLayout::Long(layout), _) => {
                scan::<_, i32, ANY, K>(layout, shape, blocks, sink, budget)
            }
        }
    }
}

fn scan<Narrow: Score, Wide: Score + From<Narrow>, const STATES: usize, K: Sink>(
    layout: &Layout<Narrow>,
    shape: &Shape,
    blocks: Range<u64>,
    sink: impl Fn() -> K + Sync,
    budget: &Budget,
) -> (Vec<K>, Result<(), Stop>) {
    let (terms, saved) = (
        layout.starts.len(),
        if STATES == ANY {
            shape.phases().pow(2)
        } else {
            0
        },
    );
    let (block_ns, count) = (shape.block_ns(terms), blocks.end - blocks.start);
    let each = (PIECE_NS / block_ns).max(1.0) as u64;
    let bytes =
        (layout.vectors + saved) * size_of::<Scores<Wide>>() + terms * size_of::<(u32, u8)>();
    let _lease = match budget.reserve(bytes * budget.threads().min(count.div_ceil(each) as usize)) {
        Ok(lease) => lease,
        Err(stop) => return (Vec::new(), Err(stop)),
    };
    let init = || {
        let vectors = |count| vec![Scores::<Wide>::default(); count];
        let (rows, saved, phases, patterns) = (
            vectors(layout.vectors),
            vectors(saved),
            vec![0; terms],
            vec![0; terms],
        );
        (
            sink(),
            Block::<_, _, STATES> {
                layout,
                shape,
                rows,
                saved,
                phases,
                patterns,
            },
        )
    };
    let (states, outcome) = budget.spread(
        count.div_ceil(each),
        block_ns * count as f64,
        init,
        |(sink, block), piece| {
            let first = blocks.start + piece * each;
            block.scan(first..blocks.end.min(first + each), sink);
            Ok(true)
        },
    );
    (states.into_iter().map(|(sink, _)| sink).collect(), outcome)
}

/// Sets `COUNT` phases of each of `rows`, from phase `first`, to the sum of its next `terms` patterns.
#[inline(always)]
fn sum_run<Narrow: Score, Wide: Score + From<Narrow>, const COUNT: usize>(
    vectors: &mut [Scores<Wide>],
    rows: &[Row],
    patterns: &[Scores<Narrow>],
    places: &[u32],
    terms: usize,
    first: usize,
    adds: bool,
) {
    for (at, &(row, stride)) in rows.iter().enumerate() {
        let mut sums = [Scores::<Narrow>::default(); COUNT];
        for &place in &places[at * terms..][..terms] {
            let pattern = &patterns[place as usize..place as usize + COUNT];
            for phase in 0..COUNT {
                sums[phase].add(&pattern[phase]);
            }
        }
        for phase in (0..COUNT).rev() {
            let vector = &mut vectors[row as usize + (first + phase) * stride as usize];
            if !adds {
                *vector = sums[phase].widened();
            } else if stride > 0 || first + phase == 0 {
                vector.add(&sums[phase].widened());
            }
        }
    }
}

/// One thread's room to work in.
struct Block<'a, Narrow, Wide, const STATES: usize> {
    layout: &'a Layout<Narrow>,
    shape: &'a Shape,
    rows: Vec<Scores<Wide>>,
    saved: Vec<Scores<Wide>>,
    /// Each term's phase in this block, and the place of its pattern at that phase.
    phases: Vec<u8>,
    patterns: Vec<u32>,
}

impl<Narrow: Score, Wide: Score + From<Narrow>, const STATES: usize>
    Block<'_, Narrow, Wide, STATES>
{
    /// The sink is not known by type, so that these kernels are compiled once.
    fn scan(&mut self, blocks: Range<u64>, sink: &mut dyn Sink) {
        let (layout, digits) = (self.layout, &self.shape.blocks);
        let mut number: Vec<u8> = values(digits, blocks.start).collect();
        self.phases.copy_from_slice(&layout.phases);
        Cpu::current().run(
            #[inline(always)]
            || {
                for (step, &value) in layout.steps.iter().zip(&number) {
                    for _ in 0..value {
                        self.turn(step);
                    }
                }
                for block in blocks {
                    self.fill();
                    self.transform();
                    self.report(block, sink);
                    if let Some(carry) =
                        (0..digits.len()).find(|&at| number[at] + 1 < digits[at].range)
                    {
                        number[..carry].fill(0);
                        number[carry] += 1;
                        self.turn(&layout.carries[carry]);
                    }
                }
            },
        );
    }

    #[inline(always)]
    fn turn(&mut self, by: &[u8]) {
        let states = self.shape.states;
        for (phase, &by) in self.phases.iter_mut().zip(by) {
            let sum = phase.wrapping_add(by);
            *phase = sum.min(sum.wrapping_sub(states));
        }
    }

    #[inline(always)]
    fn fill(&mut self) {
        for ((place, &start), &phase) in self
            .patterns
            .iter_mut()
            .zip(&self.layout.starts)
            .zip(&self.phases)
        {
            *place = start.wrapping_add(phase.into());
        }
        match STATES {
            2 => self.sum_phases::<1>(0),
            3 => self.sum_phases::<2>(0),
            _ => {
                // The row with no digits has room for one phase, so phase 0 must be written last.
                for phase in (0..self.shape.phases()).rev() {
                    self.sum_phases::<1>(phase);
                }
            }
        }
    }

    /// Sums `COUNT` phases of each row, from phase `first`.
    #[inline(always)]
    fn sum_phases<const COUNT: usize>(&mut self, first: usize) {
        let (patterns, rows) = (&self.layout.patterns[first..], self.rows.as_mut_slice());
        let mut left = self.patterns.as_slice();
        for run in &self.layout.runs {
            let places;
            (places, left) = left.split_at(run.terms * run.rows.len());
            // With 2 states a row has few terms, and a loop over them would cost as much as they do.
            match if STATES == 2 && !run.adds {
                run.terms
            } else {
                0
            } {
                1 => sum_run::<_, _, COUNT>(rows, &run.rows, patterns, places, 1, first, false),
                2 => sum_run::<_, _, COUNT>(rows, &run.rows, patterns, places, 2, first, false),
                3 => sum_run::<_, _, COUNT>(rows, &run.rows, patterns, places, 3, first, false),
                4 => sum_run::<_, _, COUNT>(rows, &run.rows, patterns, places, 4, first, false),
                5 => sum_run::<_, _, COUNT>(rows, &run.rows, patterns, places, 5, first, false),
                6 => sum_run::<_, _, COUNT>(rows, &run.rows, patterns, places, 6, first, false),
                _ => sum_run::<_, _, COUNT>(
                    rows, &run.rows, patterns, places, run.terms, first, run.adds,
                ),
            }
        }
    }

    #[inline(always)]
    fn transform(&mut self) {
        let (shape, layout) = (self.shape, self.layout);
        let mut len = 1;
        for (level, digit) in shape.rows.iter().enumerate() {
            let (joined, is_last) = (
                len * usize::from(digit.range),
                level + 1 == shape.rows.len(),
            );
            match STATES {
                2 => butterfly::radix_2(&mut self.rows[len..joined]),
                3 => butterfly::radix_3(&mut self.rows[len..joined]),
                _ => {
                    for region in layout.regions.iter().filter(|region| region.level == level) {
                        let rows = &mut self.rows[region.start..][..len * shape.phases()];
                        butterfly::radix_any(
                            rows,
                            &shape.rows[..level],
                            shape.phases(),
                            &mut self.saved,
                        );
                    }
                }
            }
            match STATES {
                2 | 3 if is_last => {}
                2 => butterfly::join_2(&mut self.rows[..joined]),
                3 => butterfly::join_3(&mut self.rows[..joined]),
                _ => {
                    for value in (0..usize::from(digit.range)).rev() {
                        self.rows.copy_within(..len, value * len);
                        for start in layout.runs_at(level, len, value, shape.states) {
                            let (results, region) = self.rows.split_at_mut(start);
                            for (sum, scores) in
                                results[value * len..][..len].iter_mut().zip(region)
                            {
                                sum.add(scores);
                            }
                        }
                    }
                }
            }
            len = joined;
        }
    }

    #[inline(always)]
    fn report(&self, block: u64, sink: &mut dyn Sink) {
        let (lanes, rows) = (product(&self.shape.lanes), product(&self.shape.rows));
        // How many values of the last digit are still to be joined.
        let range = if STATES == ANY || rows == 1 {
            1
        } else {
            STATES.max(1)
        };
        let (len, mut floor) = (rows / range, Wide::saturating(sink.floor()));
        for group in (0..len)
            .step_by(GROUP)
            .map(|first| first..len.min(first + GROUP))
        {
            if !self.highest(len, range, group.clone()).reaches(floor) {
                continue;
            }
            for at in group {
                if !self.highest(len, range, at..at + 1).reaches(floor) {
                    continue;
                }
                for value in 0..range {
                    let mut scores = self.rows[at];
                    if value + 1 < range {
                        scores.add(&self.rows[(value + 1) * len + at]);
                    } else {
                        (1..range).for_each(|phase| scores.subtract(&self.rows[phase * len + at]));
                    }
                    let first = (block * rows as u64 + (value * len + at) as u64) * lanes as u64;
                    // Spare lanes repeat real ones.
                    for lane in bits(scores.reaching(floor).into()).filter(|&lane| lane < lanes) {
                        sink.take(first + lane as u64, scores.0[lane].into());
                    }
                }
                floor = Wide::saturating(sink.floor());
            }
        }
    }

    /// In each lane, the highest score of some rows under any of the `range` values of the last digit.
    #[inline(always)]
    fn highest(&self, len: usize, range: usize, rows: Range<usize>) -> Scores<Wide> {
        let mut highest = Scores([Wide::saturating(i32::MIN); WIDTH]);
        let run = |phase: usize| &self.rows[phase * len..][rows.clone()];
        if range == 1 {
            for scores in run(0) {
                for i in 0..WIDTH {
                    highest.0[i] = highest.0[i].max(scores.0[i]);
                }
            }
            return highest;
        }
        for ((base, p), q) in run(0).iter().zip(run(1)).zip(run(STATES.max(2) - 1)) {
            for i in 0..WIDTH {
                let (zero, p, q) = (Wide::default(), p.0[i], q.0[i]);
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
