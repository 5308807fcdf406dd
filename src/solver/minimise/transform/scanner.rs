//! Scores every choice of a signal. It picks the kernel that suits the signal, and shares the
//! blocks among threads.

use std::ops::Range;

use super::block::{ANY, Block};
use super::scan_plan::{ScanPlan, size};
use super::scores::Score;
use super::shape::Shape;
use super::sink::Sink;
use crate::budget::{Budget, Stopped};
use crate::solver::minimise::costs::PIECE_NS;
use crate::solver::minimise::signal::Signal;

/// A signal that is ready for scanning, in the narrowest lanes that its scores cannot overflow.
pub struct Scanner {
    shape: Shape,
    scan_plan: AnyLayout,
}

/// A plan, by the width of its lanes.
enum AnyLayout {
    /// For 2 or 3 states: terms of 8 bits, and totals of 16.
    Bytes(ScanPlan<i8>),
    /// For more states: terms and totals of 16 bits.
    Short(ScanPlan<i16>),
    /// For any signal: terms and totals of 32 bits.
    Long(ScanPlan<i32>),
}

impl Scanner {
    pub fn new(signal: &Signal, shape: &Shape, budget: &Budget) -> Result<Self, Stopped> {
        let sizes = || signal.terms().map(|(_, scores)| size(scores));
        let total_is_short = sizes().sum::<i32>() <= i16::MOST;
        let scan_plan = if total_is_short && !shape.is_compact() {
            AnyLayout::Short(ScanPlan::new(signal, shape, budget)?)
        } else if total_is_short && sizes().all(|size| size <= i8::MOST) {
            AnyLayout::Bytes(ScanPlan::new(signal, shape, budget)?)
        } else {
            AnyLayout::Long(ScanPlan::new(signal, shape, budget)?)
        };
        Ok(Self {
            shape: shape.clone(),
            scan_plan,
        })
    }

    /// How its choices are numbered.
    pub fn shape(&self) -> &Shape {
        &self.shape
    }

    /// Hands each thread's sink the choices of `blocks` that reach its floor. The sinks come back
    /// after a stop too.
    pub fn scan<K: Sink>(
        &self,
        blocks: Range<u64>,
        sink: impl Fn() -> K + Sync,
        budget: &Budget,
    ) -> (Vec<K>, Result<(), Stopped>) {
        use AnyLayout::{Bytes, Long, Short};
        let shape = &self.shape;
        match (&self.scan_plan, shape.states) {
            (Bytes(scan_plan), 2) => scan::<_, i16, 2, K>(scan_plan, shape, blocks, sink, budget),
            (Bytes(scan_plan), _) => scan::<_, i16, 3, K>(scan_plan, shape, blocks, sink, budget),
            (Short(scan_plan), _) => scan::<_, i16, ANY, K>(scan_plan, shape, blocks, sink, budget),
            (Long(scan_plan), 2) => scan::<_, i32, 2, K>(scan_plan, shape, blocks, sink, budget),
            (Long(scan_plan), 3) => scan::<_, i32, 3, K>(scan_plan, shape, blocks, sink, budget),
            (Long(scan_plan), _) => scan::<_, i32, ANY, K>(scan_plan, shape, blocks, sink, budget),
        }
    }
}

/// What one thread of a scan owns.
struct Worker<K, B> {
    sink: K,
    block: B,
}

/// [`Scanner::scan`] with one kernel.
fn scan<Narrow: Score, Wide: Score + From<Narrow>, const STATES: usize, K: Sink>(
    scan_plan: &ScanPlan<Narrow>,
    shape: &Shape,
    blocks: Range<u64>,
    sink: impl Fn() -> K + Sync,
    budget: &Budget,
) -> (Vec<K>, Result<(), Stopped>) {
    let block_ns = shape.block_ns(scan_plan.starts.len());
    let count = blocks.end - blocks.start;
    let piece_len = (PIECE_NS / block_ns).max(1.0) as u64;
    let pieces = count.div_ceil(piece_len);

    let threads = budget.threads().min(pieces as usize);
    let _lease = match budget.reserve(threads * Block::<_, Wide, STATES>::bytes(scan_plan, shape)) {
        Ok(lease) => lease,
        Err(stop) => return (Vec::new(), Err(stop)),
    };
    let new_worker = || Worker {
        sink: sink(),
        block: Block::<_, Wide, STATES>::new(scan_plan, shape),
    };
    let total_ns = block_ns * count as f64;
    let (workers, outcome) = budget.spread(pieces, total_ns, new_worker, |worker, piece| {
        let first = blocks.start + piece * piece_len;
        let end = blocks.end.min(first + piece_len);
        worker.block.scan(first..end, &mut worker.sink);
        Ok(true)
    });
    let sinks = workers.into_iter().map(|worker| worker.sink).collect();
    (sinks, outcome)
}
