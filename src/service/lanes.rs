//! The ways onto tokio's blocking pool. Each bounds its threads, and turns a panic into one error.

use std::collections::VecDeque;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, Mutex, MutexGuard};

use tokio::sync::{OwnedSemaphorePermit, Semaphore, oneshot};
use tokio::task::spawn_blocking;

use crate::api::Problem;

/// For jobs of microseconds. Waking a thread costs more than one of them, so a thread that is awake
/// takes all that are waiting, and another is woken only when it falls behind.
pub struct SmallLane {
    threads: usize,
    state: Mutex<SmallState>,
}

#[derive(Default)]
struct SmallState {
    queue: VecDeque<Box<dyn FnOnce() + Send>>,
    awake: usize,
}

impl SmallLane {
    const QUEUE: usize = 4096;
    const BEHIND: usize = 32;

    pub fn new(threads: usize) -> Arc<Self> {
        Arc::new(Self { threads, state: Mutex::default() })
    }

    fn state(&self) -> MutexGuard<'_, SmallState> {
        self.state.lock().expect("no code panics under this lock")
    }

    pub fn waiting(&self) -> usize {
        self.state().queue.len()
    }

    pub async fn run<T: Send + 'static>(
        self: &Arc<Self>,
        job: impl FnOnce() -> T + Send + 'static,
    ) -> Result<T, Problem> {
        let (sender, result) = oneshot::channel();
        self.push(Box::new(move || {
            if !sender.is_closed() {
                let _ = sender.send(job());
            }
        }))?;
        result.await.map_err(|_| Problem::internal())
    }

    fn push(self: &Arc<Self>, job: Box<dyn FnOnce() + Send>) -> Result<(), Problem> {
        let mut state = self.state();
        if state.queue.len() == Self::QUEUE {
            return Err(Problem::overloaded("queue"));
        }
        state.queue.push_back(job);
        if state.awake < self.threads && state.queue.len() > state.awake * Self::BEHIND {
            state.awake += 1;
            drop(state);
            let lane = self.clone();
            spawn_blocking(move || {
                while let Some(job) = lane.next_or_sleep() {
                    let _ = catch_unwind(AssertUnwindSafe(job));
                }
            });
        }
        Ok(())
    }

    fn next_or_sleep(&self) -> Option<Box<dyn FnOnce() + Send>> {
        let mut state = self.state();
        let job = state.queue.pop_front();
        state.awake -= usize::from(job.is_none());
        job
    }
}

/// For longer work: a thread for each job, and a bounded queue, served in order.
pub struct Lane {
    threads: Arc<Semaphore>,
    /// A place for each job that runs or waits.
    places: Arc<Semaphore>,
    size: (usize, usize),
}

/// The right to a thread. The job itself holds it, since a blocking job outlives a caller who leaves.
pub struct Turn(#[expect(dead_code, reason = "held until dropped")] [OwnedSemaphorePermit; 2]);

impl Lane {
    pub fn new(threads: usize, queue: usize) -> Self {
        Self {
            threads: Semaphore::new(threads).into(),
            places: Semaphore::new(threads + queue).into(),
            size: (threads, queue),
        }
    }

    pub fn waiting(&self) -> usize {
        let (threads, queue) = self.size;
        (threads + queue - self.places.available_permits()).saturating_sub(threads)
    }

    /// Waits for a thread, or refuses at once if the queue is full.
    pub async fn turn(&self) -> Result<Turn, Problem> {
        let place = self.places.clone().try_acquire_owned().map_err(|_| Problem::overloaded("queue"))?;
        Ok(Turn([self.threads.clone().acquire_owned().await.expect("the lane is never closed"), place]))
    }
}

impl Turn {
    pub async fn run<T: Send + 'static>(self, job: impl FnOnce() -> T + Send + 'static) -> Result<T, Problem> {
        let run = move || {
            let _turn = self;
            job()
        };
        spawn_blocking(run).await.map_err(|_| Problem::internal())
    }
}

#[cfg(test)]
mod tests {
    use futures_util::FutureExt;

    use super::*;
    use crate::api::Code;

    #[tokio::test]
    async fn a_panic_is_one_error_and_the_lane_goes_on() {
        let (small, long) = (SmallLane::new(1), Lane::new(1, 0));
        assert_eq!(small.run(|| panic!("a bug")).await.unwrap_err().code, Code::Internal);
        assert_eq!(small.run(|| 7).await.unwrap(), 7);
        assert_eq!(long.turn().await.unwrap().run(|| panic!("a bug")).await.unwrap_err().code, Code::Internal);
        assert_eq!(long.turn().await.unwrap().run(|| 7).await.unwrap(), 7);
    }

    #[tokio::test]
    async fn a_job_keeps_its_thread_after_its_caller_leaves() {
        let lane = Lane::new(1, 0);
        let (release, released) = std::sync::mpsc::channel::<()>();
        assert!(lane.turn().await.unwrap().run(move || released.recv()).now_or_never().is_none());
        assert_eq!(lane.turn().await.err().unwrap().code, Code::Overloaded);
        drop(release);
        while lane.turn().await.is_err() {
            tokio::task::yield_now().await;
        }
    }
}
