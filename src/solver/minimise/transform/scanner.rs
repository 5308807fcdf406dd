//! Scores every choice of a signal. It picks the kernel that suits the signal, and shares the
//! blocks among threads.

use std::ops::Range;

use super::block::{ANY, Block};
use super::layout::{Layout, size};
use super::scores::Score;
use super::shape::Shape;
use super::sink::Sink;
use crate::budget::{Budget, Stop};
use crate::solver::minimise::costs::PIECE_NS;
use crate::solver::minimise::signal::Signal;

/// A signal that is ready for scanning, in the narrowest lanes that its scores cannot overflow.
pub struct Scanner {
    shape: Shape,
    layout: AnyLayout,
}

/// A layout, by the width of its lanes.
enum AnyLayout {
    /// For 2 or 3 states: terms of 8 bits, and totals of 16.
    Bytes(Layout<i8>),
    /// For more states: terms and totals of 16 bits.
    Short(Layout<i16>),
    /// For any signal: terms and totals of 32 bits.
    Long(Layout<i32>),
}

impl Scanner {
    pub fn new(signal: &Signal, shape: &Shape, budget: &Budget) -> Result<Self, Stop> {
        let sizes = || signal.terms().map(|(_, scores)| size(scores));
        let total_is_short = sizes().sum::<i32>() <= i16::MOST;
        let layout = if total_is_short && !shape.is_compact() {
            AnyLayout::Short(Layout::new(signal, shape, budget)?)
        } else if total_is_short && sizes().all(|size| size <= i8::MOST) {
            AnyLayout::Bytes(Layout::new(signal, shape, budget)?)
        } else {
            AnyLayout::Long(Layout::new(signal, shape, budget)?)
        };
        Ok(Self {
            shape: shape.clone(),
            layout,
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
    ) -> (Vec<K>, Result<(), Stop>) {
        use AnyLayout::{Bytes, Long, Short};
        let shape = &self.shape;
        match (&self.layout, shape.states) {
            (Bytes(layout), 2) => scan::<_, i16, 2, K>(layout, shape, blocks, sink, budget),
            (Bytes(layout), _) => scan::<_, i16, 3, K>(layout, shape, blocks, sink, budget),
            (Short(layout), _) => scan::<_, i16, ANY, K>(layout, shape, blocks, sink, budget),
            (Long(layout), 2) => scan::<_, i32, 2, K>(layout, shape, blocks, sink, budget),
            (Long(layout), 3) => scan::<_, i32, 3, K>(layout, shape, blocks, sink, budget),
            (Long(layout), _) => scan::<_, i32, ANY, K>(layout, shape, blocks, sink, budget),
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
    layout: &Layout<Narrow>,
    shape: &Shape,
    blocks: Range<u64>,
    sink: impl Fn() -> K + Sync,
    budget: &Budget,
) -> (Vec<K>, Result<(), Stop>) {
    let block_ns = shape.block_ns(layout.starts.len());
    let count = blocks.end - blocks.start;
    let piece_len = (PIECE_NS / block_ns).max(1.0) as u64;
    let pieces = count.div_ceil(piece_len);

    let threads = budget.threads().min(pieces as usize);
    let _lease = match budget.reserve(threads * Block::<_, Wide, STATES>::bytes(layout, shape)) {
        Ok(lease) => lease,
        Err(stop) => return (Vec::new(), Err(stop)),
    };
    let new_worker = || Worker {
        sink: sink(),
        block: Block::<_, Wide, STATES>::new(layout, shape),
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
