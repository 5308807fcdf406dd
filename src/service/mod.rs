//! Admits requests and runs them off the async threads, within bounds on threads, queue and memory.
//!
//! Every job takes the same way: it is read, run and encoded on one thread of the blocking pool.
//! [`crate::budget::Cores`] decides when that thread must give way to another.

mod call;
mod engine;
mod job;
mod jobs;
mod output;
mod progress;
mod queue;
mod resources;
mod task;

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Instant;

use bytes::Bytes;
pub use call::Call;
pub use engine::Engine;
use futures_util::{FutureExt, Stream, StreamExt, stream};
pub use job::{Audience, Job};
pub use jobs::count_solves;
use metrics::gauge;
pub use resources::Resources;
pub use task::Task;
use tokio::sync::Semaphore;
use tokio::sync::mpsc::{self, UnboundedSender};

use crate::api::Problem;
use crate::api::answer::Info;
use crate::budget::Cpu;
use output::Output;
use queue::Queue;

/// Only a few bodies above this size are read at a time. Checking their syntax cannot give way, and a
/// crowd of them would stand before the small ones in the queue.
const LARGE_BODY: usize = 8 << 10;

pub struct Service {
    pub engine: Arc<Engine>,
    queue_places: usize,
    queue: Arc<Queue>,
    /// A permit for each large body that is being read, and the number of those that wait for one.
    readers: Arc<Semaphore>,
    unread: AtomicUsize,
}

type Lines = UnboundedSender<Result<Bytes, Problem>>;

/// Runs a function when it is dropped, as it is when a caller leaves.
struct OnDrop<F: Fn()>(F);

impl<F: Fn()> Drop for OnDrop<F> {
    fn drop(&mut self) {
        self.0();
    }
}

impl Service {
    pub fn new(resources: Resources, queue_places: usize) -> Self {
        let readers = Semaphore::new(resources.threads).into();
        let engine = Engine::new(resources, queue_places).into();
        Self { engine, queue_places, queue: Arc::default(), readers, unread: 0.into() }
    }

    /// A thread for each long job and each large body, and some that only new jobs can have.
    pub fn blocking_threads(&self) -> usize {
        4 * self.engine.resources.threads + self.queue_places
    }

    /// Runs a request, and gives the pieces of its encoded answer. Dropping the future cancels the job.
    pub async fn call<J: Job>(&self, call: Call) -> Result<Vec<Bytes>, Problem> {
        self.run::<J>(call, None).await
    }

    /// The same, but gives the answer's lines as they come. The memory budget bounds those unread.
    pub fn stream<J: Job>(self: Arc<Self>, call: Call) -> impl Stream<Item = Result<Bytes, Problem>> {
        let (lines, mut receiver) = mpsc::unbounded_channel();
        let work = async move {
            let reporting = progress::report(call.budget.clone(), |line| drop(lines.send(Ok(line))));
            let answer = tokio::select! {
                answer = self.run::<J>(call, Some(lines.clone())) => answer,
                never = reporting, if J::STREAMS_PROGRESS => match never {},
            };
            match answer {
                Ok(pieces) => pieces.into_iter().for_each(|piece| drop(lines.send(Ok(piece)))),
                Err(problem) => drop(lines.send(Err(problem))),
            }
        };
        stream::select(
            stream::poll_fn(move |context| receiver.poll_recv(context)),
            work.into_stream().filter_map(async |()| None),
        )
    }

    async fn run<J: Job>(&self, call: Call, lines: Option<Lines>) -> Result<Vec<Bytes>, Problem> {
        let (arrived, engine, budget) = (Instant::now(), self.engine.clone(), call.budget.clone());
        let _cancel = OnDrop(move || budget.cancel());
        let mut reader = None;
        if call.body.len() > LARGE_BODY || call.gzipped {
            self.unread.fetch_add(1, Relaxed);
            let _counted = OnDrop(|| _ = self.unread.fetch_sub(1, Relaxed));
            reader = self.readers.clone().acquire_owned().await.ok();
        }
        let work = move || {
            let (_seat, format) = (call.budget.enter(), call.format);
            call.budget.count_wait(arrived.elapsed());
            let mut task = call.read::<J>(&engine, arrived)?;
            drop(reader);
            let send = lines.map(|lines| move |piece| drop(lines.send(Ok(piece))));
            let answer = task.run(send.as_ref().map_or(Audience::Nobody, |send| Audience::Stream(send)))?;
            let _lease = task.budget().reserve(task.job.writing_bytes(format))?;
            Output::encode(task.budget(), |out| task.job.write(&answer, format, out))
        };
        self.queue.run(work).await?
    }

    pub fn info(&self) -> Info {
        let Resources { threads, memory_budget_mb, limits } = self.engine.resources.clone();
        let (version, vector_instructions) = (env!("CARGO_PKG_VERSION"), Cpu::current().name());
        Info { version, threads, vector_instructions, memory_budget_mb, queue: self.queue_places, limits }
    }

    /// Sets the metrics that show the present moment.
    pub fn set_gauges(&self) {
        let (running, beyond) = self.engine.capacity.cores.long_jobs();
        for (lane, waiting) in [("small", self.queue.waiting()), ("long", beyond), ("bulk", self.unread.load(Relaxed))]
        {
            gauge!("flipflop_queue_depth", "lane" => lane).set(waiting as f64);
        }
        gauge!("flipflop_jobs_running").set(running as f64);
        gauge!("flipflop_memory_reserved_bytes").set(self.engine.capacity.memory.reserved() as f64);
        gauge!("flipflop_plan_cache_bytes").set(self.engine.plans.bytes() as f64);
    }
}
