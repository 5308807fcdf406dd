//! Admits requests and runs them off the async threads, within bounds on threads, queue and memory.
//!
//! Every job first visits the small lane, and is done there if it proves quick. The others queue for
//! the long lane. A third lane reads large bodies, so that neither waits for those.

mod engine;
mod jobs;
mod lanes;
mod output;

use std::sync::Arc;
use std::time::{Duration, Instant};

use bytes::Bytes;
pub use engine::{Engine, Resources};
use futures_util::{FutureExt, Stream, StreamExt, stream};
pub use jobs::{Context, Job};
use metrics::gauge;
use tokio::sync::mpsc::{self, UnboundedSender};

use crate::api::Problem;
use crate::api::answer::Info;
use crate::api::render::Format;
use crate::api::request::{Input, Quota, decode};
use crate::budget::{Budget, Lease};
use crate::solver::Cpu;
use lanes::{Lane, SmallLane};
use output::Output;

/// A body up to this size is read where it arrives, in less time than moving it would take.
const SMALL_BODY: usize = 8 << 10;

/// A request as it arrived.
pub struct Call {
    pub body: Vec<u8>,
    /// Covers the body, and the reading of it.
    pub lease: Lease,
    pub options: Vec<(String, String)>,
    pub form: bool,
    pub format: Format,
}

pub struct Service {
    pub engine: Arc<Engine>,
    queue: usize,
    small: Arc<SmallLane>,
    long: Lane,
    bulk: Lane,
}

type Lines = UnboundedSender<Result<Bytes, Problem>>;

/// A job that has been read, with all that it needs to run.
struct Admitted<J> {
    job: J,
    engine: Arc<Engine>,
    budget: Budget,
    lease: Lease,
    format: Format,
    lines: Option<Lines>,
}

impl<J: Job> Admitted<J> {
    fn read(call: Call, engine: Arc<Engine>, arrived: Instant, lines: Option<Lines>) -> Result<Self, Problem> {
        let (limits, mut lease) = (&engine.resources.limits, engine.capacity.reserve(0)?);
        let input = Input { text: &decode(&call.body)?, options: &call.options, form: call.form };
        let job = J::read(&input, &mut Quota::new(limits, &mut lease))?;
        let budget = Budget::new(&engine.capacity, arrived, job.allowed(limits));
        Ok(Self { job, engine, budget, lease, format: call.format, lines })
    }

    fn finish(mut self) -> Result<Bytes, Problem> {
        let send = self.lines.map(|lines| move |line| drop(lines.send(Ok(line))));
        let progress = send.as_ref().map(|send| send as &dyn Fn(Bytes));
        let answer = self.job.run(&mut Context {
            engine: &self.engine,
            budget: &self.budget,
            lease: &mut self.lease,
            progress,
        })?;
        Output::encode(&self.budget, |out| self.job.write(&answer, self.format, out))
    }
}

/// Stops a job whose caller has gone.
struct CancelOnDrop(Budget);

impl Drop for CancelOnDrop {
    fn drop(&mut self) {
        self.0.cancel();
    }
}

impl Service {
    pub fn new(resources: Resources, queue: usize) -> Self {
        let threads = resources.threads;
        let (small, long, bulk) = (SmallLane::new(threads), Lane::new(threads, queue), Lane::new(threads, 1024));
        Self { engine: Engine::new(resources).into(), queue, small, long, bulk }
    }

    /// The most threads of the blocking pool that the lanes use together.
    pub fn blocking_threads(&self) -> usize {
        3 * self.engine.resources.threads
    }

    /// Runs a request, and gives its encoded answer. Dropping the future cancels the job.
    pub async fn call<J: Job>(&self, call: Call) -> Result<Bytes, Problem> {
        self.run::<J>(call, None).await
    }

    /// The same, but gives the answer's lines as they come. The memory budget bounds those unread.
    pub fn stream<J: Job>(self: Arc<Self>, call: Call) -> impl Stream<Item = Result<Bytes, Problem>> {
        let (lines, mut receiver) = mpsc::unbounded_channel();
        let work = async move { drop(lines.send(self.run::<J>(call, Some(lines.clone())).await)) };
        stream::select(
            stream::poll_fn(move |context| receiver.poll_recv(context)),
            work.into_stream().filter_map(async |()| None),
        )
    }

    async fn run<J: Job>(&self, call: Call, lines: Option<Lines>) -> Result<Bytes, Problem> {
        let (arrived, engine, is_small) = (Instant::now(), self.engine.clone(), call.body.len() <= SMALL_BODY);
        let read = move || Admitted::<J>::read(call, engine, arrived, lines);
        let admitted = if is_small { read() } else { self.bulk.turn().await?.run(read).await? }?;
        let cancel = CancelOnDrop(admitted.budget.clone());

        let finish_if_quick = move || match admitted.job.cost(&admitted.engine, &admitted.budget) < jobs::QUICK_NS {
            true => Ok(admitted.finish()),
            false => Err(Box::new(admitted)),
        };
        let admitted = match self.small.run(finish_if_quick).await? {
            Ok(answer) => return answer,
            Err(admitted) => admitted,
        };

        let patience = arrived + Duration::from_millis(self.engine.resources.limits.max_timeout_ms as u64);
        let Ok(turn) = tokio::time::timeout_at(patience.min(cancel.0.deadline()).into(), self.long.turn()).await else {
            if cancel.0.check().is_ok() {
                return Err(Problem::overloaded("queue"));
            }
            // With no time left, the job only writes that it has no answer.
            return self.bulk.turn().await?.run(|| admitted.finish()).await?;
        };
        let share_the_cores = || {
            let _running = admitted.engine.capacity.enter();
            admitted.finish()
        };
        turn?.run(share_the_cores).await?
    }

    pub fn info(&self) -> Info {
        let Resources { threads, memory_budget_mb, limits } = self.engine.resources.clone();
        let vector_instructions = Cpu::best().name();
        Info {
            version: env!("CARGO_PKG_VERSION"),
            threads,
            vector_instructions,
            memory_budget_mb,
            queue: self.queue,
            limits,
        }
    }

    /// Sets the metrics that show the present moment.
    pub fn set_gauges(&self) {
        for (lane, waiting) in
            [("small", self.small.waiting()), ("long", self.long.waiting()), ("bulk", self.bulk.waiting())]
        {
            gauge!("flipflop_queue_depth", "lane" => lane).set(waiting as f64);
        }
        gauge!("flipflop_jobs_running").set(self.engine.capacity.running() as f64);
        gauge!("flipflop_memory_reserved_bytes").set(self.engine.capacity.reserved() as f64);
        gauge!("flipflop_plan_cache_bytes").set(self.engine.cached_bytes() as f64);
    }
}
