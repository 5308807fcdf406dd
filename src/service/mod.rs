//! Admits requests and runs them off the async threads, within bounds on threads, queue and memory.
//!
//! Every job takes the same way: it is read, run and encoded on one thread of the blocking pool.
//! [`sharing`] decides when that thread must give way to another.

mod call;
mod engine;
mod job;
#[cfg(target_os = "linux")]
mod memory_limit;
mod output;
mod progress;
pub mod queue;
mod readers;
mod resources;
mod sharing;
mod task;

pub use call::Call;
pub use engine::Engine;
pub use job::{Audience, Context, Job};
pub use output::Output;
pub use progress::ProgressLine;
pub use resources::Resources;
pub use sharing::JobKind;
pub use task::Task;

use std::sync::Arc;
use std::time::Instant;

use bytes::Bytes;
use futures_util::{FutureExt, Stream, StreamExt, stream};
use metrics::gauge;
use tokio::sync::mpsc::{self, UnboundedSender};

use crate::api::Problem;
use crate::api::answer::Info;
use crate::budget::{Budget, Cpu};
use queue::Queue;
use readers::{Permit, Readers};
use sharing::{Seat, SharedCores};

pub struct Service {
    pub engine: Arc<Engine>,
    /// How many long jobs there may be beyond one for each thread.
    queue_places: usize,
    cores: Arc<SharedCores>,
    queue: Arc<Queue>,
    readers: Readers,
}

impl Service {
    pub fn new(resources: Resources, queue_places: usize) -> Self {
        Self {
            readers: Readers::new(resources.threads),
            cores: Arc::new(SharedCores::new(resources.threads, queue_places)),
            engine: Arc::new(Engine::shared(resources)),
            queue_places,
            queue: Arc::default(),
        }
    }

    /// How many threads the blocking pool needs, so that a new job never waits for a long one to
    /// end.
    pub fn blocking_threads(&self) -> usize {
        let threads = self.engine.resources.threads;
        let for_long_jobs = threads + self.queue_places;
        let for_large_bodies = threads;
        let for_new_jobs = 2 * threads;
        for_long_jobs + for_large_bodies + for_new_jobs
    }

    pub fn seat(&self, kind: JobKind) -> Arc<Seat> {
        Seat::new(&self.cores, kind)
    }

    /// Runs a request, and gives the pieces of its encoded answer. Dropping the future cancels the
    /// job.
    pub async fn call<J: Job>(&self, call: Call) -> Result<Vec<Bytes>, Problem> {
        self.run::<J>(call, None).await
    }

    /// The same, but gives the answer's lines as they come. The memory budget bounds those unread.
    pub fn stream<J: Job>(
        self: Arc<Self>,
        call: Call,
    ) -> impl Stream<Item = Result<Bytes, Problem>> {
        let (sender, mut receiver) = mpsc::unbounded_channel();
        let lines = stream::poll_fn(move |context| receiver.poll_recv(context));
        let work = async move { self.run_into::<J>(call, Lines(sender)).await };
        // The work is a part of the stream that gives no lines of its own. So it goes on for as
        // long as the stream is read, and dropping the stream cancels it.
        let work = work.into_stream().filter_map(async |()| None);
        stream::select(lines, work)
    }

    /// Runs a request, and sends its progress and then its answer.
    async fn run_into<J: Job>(&self, call: Call, lines: Lines) {
        let reporting = progress::report(call.budget.clone(), |line| lines.send(Ok(line)));
        let answer = tokio::select! {
            answer = self.run::<J>(call, Some(lines.clone())) => answer,
            never = reporting, if J::STREAMS_PROGRESS => match never {},
        };
        match answer {
            Ok(pieces) => {
                for piece in pieces {
                    lines.send(Ok(piece));
                }
            }
            Err(problem) => lines.send(Err(problem)),
        }
    }

    async fn run<J: Job>(&self, call: Call, lines: Option<Lines>) -> Result<Vec<Bytes>, Problem> {
        let arrived = Instant::now();
        let _cancel = CancelOnDrop(call.budget.clone());
        let permit = if call.is_large() {
            Some(self.readers.admit().await)
        } else {
            None
        };
        let engine = self.engine.clone();
        let seat = call.seat.clone();
        let job = move || work::<J>(&engine, call, arrived, permit, lines);
        let answer = self.queue.run(job).await?;
        if seat.is_refused() {
            return Err(Problem::overloaded(
                "queue",
                "The service has as many long jobs of this kind as it can take (--queue)",
            ));
        }
        answer
    }

    pub fn info(&self) -> Info {
        let resources = &self.engine.resources;
        Info {
            version: env!("CARGO_PKG_VERSION"),
            threads: resources.threads,
            vector_instructions: Cpu::current().name(),
            memory_budget_mb: resources.memory_budget_mb,
            queue: self.queue_places,
            limits: resources.limits.clone(),
        }
    }

    /// Sets the metrics that show the present moment.
    pub fn set_gauges(&self) {
        let capacity = &self.engine.capacity;
        let (running, beyond) = self.cores.long_jobs();
        gauge!("flipflop_queue_depth", "lane" => "small").set(self.queue.waiting() as f64);
        gauge!("flipflop_queue_depth", "lane" => "long").set(beyond as f64);
        gauge!("flipflop_queue_depth", "lane" => "bulk").set(self.readers.waiting() as f64);
        gauge!("flipflop_jobs_running").set(running as f64);
        gauge!("flipflop_memory_reserved_bytes").set(capacity.memory.reserved() as f64);
        gauge!("flipflop_plan_cache_bytes").set(self.engine.plans.bytes() as f64);
    }
}

/// All that happens on the job's own thread: it is read, run and encoded.
fn work<J: Job>(
    engine: &Engine,
    call: Call,
    arrived: Instant,
    permit: Option<Permit>,
    lines: Option<Lines>,
) -> Result<Vec<Bytes>, Problem> {
    let seat = call.seat.clone();
    let _seated = seat.enter();
    call.budget.count_wait(arrived.elapsed());
    let format = call.format;

    let mut task = call.read::<J>(engine, arrived)?;
    drop(permit);

    let answer = match lines {
        Some(lines) => task.run(Audience::Stream(&|line| lines.send(Ok(line))))?,
        None => task.run(Audience::Nobody)?,
    };

    let _lease = task
        .budget()
        .reserve(task.job.writing_bytes(format))
        .map_err(|stop| Problem::stopped(stop, task.budget()))?;
    Output::encode(task.budget(), |out| task.job.write(&answer, format, out))
}

/// The way to a client that reads a stream.
#[derive(Clone)]
struct Lines(UnboundedSender<Result<Bytes, Problem>>);

impl Lines {
    fn send(&self, line: Result<Bytes, Problem>) {
        // This fails only if the client has gone, which has cancelled the job.
        let _ = self.0.send(line);
    }
}

/// Cancels a job when its caller leaves.
struct CancelOnDrop(Budget);

impl Drop for CancelOnDrop {
    fn drop(&mut self) {
        self.0.cancel();
    }
}
