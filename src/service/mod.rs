//! Runs requests off the async threads, within bounds on threads, queue and memory. A handler takes a
//! [`Call`], gives it to [`Service::run`], and returns what that has [`Answered`].
//!
//! Every [`Job`] takes the same way: it is read, run and written on one thread of the blocking pool.
//! [`sharing`] decides when that thread must give way to another.

mod body;
mod call;
mod engine;
mod job;
#[cfg(target_os = "linux")]
mod memory_limit;
mod negotiate;
mod output;
mod progress;
pub mod queue;
mod readers;
mod reply;
mod report;
mod resources;
pub mod sharing;

pub use call::Call;
pub use engine::Engine;
pub use job::{Audience, Context, Job, Task};
pub use negotiate::allow_identity;
pub use output::Output;
pub use progress::ProgressLine;
pub use reply::{Answered, respond};
pub use report::{Facts, PHASES, Report};
pub use resources::Resources;
pub use sharing::JobKind;

use std::sync::Arc;
use std::time::Duration;

use bytes::Bytes;
use futures_util::{FutureExt, Stream, StreamExt, stream};
use metrics::gauge;
use tokio::sync::mpsc;
use tracing::{Instrument, info_span};

use crate::api::Problem;
use crate::api::render::Format;
use crate::budget::Budget;
use job::Lines;
use queue::Queue;
use readers::{Permit, Readers};
use sharing::SharedCores;

pub struct Service {
    pub engine: Engine,
    /// How many long jobs there may be beyond one for each thread.
    pub queue_places: usize,
    body_timeout: Duration,
    cores: Arc<SharedCores>,
    queue: Arc<Queue>,
    readers: Readers,
}

impl Service {
    pub fn new(resources: Resources, queue_places: usize, body_timeout: Duration) -> Self {
        Self {
            queue_places,
            body_timeout,
            cores: Arc::new(SharedCores::new(resources.threads, queue_places)),
            queue: Arc::default(),
            readers: Readers::new(resources.threads),
            engine: Engine::shared(resources),
        }
    }

    /// Runs a request, and answers in the format that it asks for. Dropping the future, or the
    /// answer's stream, cancels the job.
    pub async fn run<J: Job>(
        self: Arc<Self>,
        call: Call<J>,
    ) -> Result<Answered<J::Answer>, Problem> {
        let format = call.format;
        if format == Format::JsonLines {
            let report = call.report.clone();
            return Answered::in_lines(self.stream(call), report).await;
        }
        let pieces = self.work_on_pool(call, Audience::Nobody).await?;
        Ok(Answered::whole(format, pieces))
    }

    /// The lines of a job's progress as they come, and then its answer.
    fn stream<J: Job>(
        self: Arc<Self>,
        call: Call<J>,
    ) -> impl Stream<Item = Result<Bytes, Problem>> {
        let (sender, mut receiver) = mpsc::unbounded_channel();
        let lines = Lines(sender);
        let work = async move {
            let reporting = progress::report(call.budget.clone(), &lines);
            let answer = tokio::select! {
                answer = self.work_on_pool(call, Audience::Stream(lines.clone())) => answer,
                never = reporting, if J::STREAMS_PROGRESS => match never {},
            };
            lines.send(answer);
        };
        // The work is a part of the stream that gives no lines of its own. So it goes on for as
        // long as the stream is read, and dropping the stream cancels it.
        let work = work
            .in_current_span()
            .into_stream()
            .filter_map(async |()| None);
        let received = stream::poll_fn(move |context| receiver.poll_recv(context));
        stream::select(received, work)
    }

    /// Waits for a thread, and then for the [`work`](Self::work) on it.
    async fn work_on_pool<J: Job>(
        self: Arc<Self>,
        call: Call<J>,
        audience: Audience,
    ) -> Result<Vec<Bytes>, Problem> {
        let _cancel = CancelOnDrop(call.budget.clone());
        let waiting = info_span!(target: PHASES, "wait");
        let permit = if call.body.is_large() {
            Some(self.readers.admit().await)
        } else {
            None
        };
        let queue = self.queue.clone();
        let job = move || {
            drop(waiting);
            let budget = call.budget.clone();
            let seat = call.seat.clone();
            let report = call.report.clone();
            budget.count_wait(call.arrived.elapsed());

            let answer = seat.run(|| self.work(call, permit, audience));
            let mut facts = report.facts();
            facts.waited_us = Some(budget.waited().as_micros() as u64);
            facts.cpu_us = Some(seat.cpu_time().as_micros() as u64);
            answer
        };
        queue.run(job).await?
    }

    /// All that happens on the job's own thread: it is read, run and written.
    fn work<J: Job>(
        &self,
        call: Call<J>,
        permit: Option<Permit>,
        audience: Audience,
    ) -> Result<Vec<Bytes>, Problem> {
        let format = call.format;
        let report = call.report.clone();
        let task = info_span!(target: PHASES, "read").in_scope(|| call.read(self))?;
        let Task { job, mut context } = task;
        drop(permit);
        job.report_size(&mut report.facts());
        job.check_format(format)?;

        context.audience = audience;
        let answer = info_span!(target: PHASES, "solve").in_scope(|| job.run(&mut context))?;
        J::report_ending(&answer, &mut report.facts());

        let _writing = info_span!(target: PHASES, "write").entered();
        context.hold(job.writing_bytes(format))?;
        Output::encode(&context.budget, |out| job.write(&answer, format, out))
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

/// Cancels a job when its caller leaves.
struct CancelOnDrop(Budget);

impl Drop for CancelOnDrop {
    fn drop(&mut self) {
        self.0.cancel();
    }
}
