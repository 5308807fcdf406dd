//! The way onto tokio's blocking pool, for every job.
//!
//! Waking a thread costs more than most jobs do, so a thread that is awake takes all that wait.
//! Another is woken only when that one falls behind, or meets a job that takes a while.

use std::collections::VecDeque;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, Mutex, MutexGuard};
use std::time::{Duration, Instant};

use tokio::sync::oneshot;

use crate::api::Problem;
use crate::budget::Stop;

const MOST_WAITING: usize = 4096;
/// Each time that this many more jobs wait, a thread is woken.
const BEHIND: usize = 32;
/// A thread that has been on one job for this long is not waited for.
const PATIENCE: Duration = Duration::from_micros(100);

#[derive(Default)]
pub struct Queue(Mutex<State>);

#[derive(Default)]
struct State {
    jobs: VecDeque<Box<dyn FnOnce() + Send>>,
    /// When a thread was last woken or took a job, unless one has gone to sleep since.
    last_taken: Option<Instant>,
}

impl Queue {
    fn state(&self) -> MutexGuard<'_, State> {
        self.0.lock().expect("no code panics under this lock")
    }

    pub fn waiting(&self) -> usize {
        self.state().jobs.len()
    }

    /// Runs `job`, unless the future is dropped first. A panic is one error.
    pub async fn run<T: Send + 'static>(
        self: &Arc<Self>,
        job: impl FnOnce() -> T + Send + 'static,
    ) -> Result<T, Problem> {
        let (sender, mut result) = oneshot::channel();
        self.push(Box::new(move || {
            if !sender.is_closed() {
                let _ = sender.send(job());
            }
        }))?;
        // The job in front may turn out long, with no later arrival to notice it.
        if let Ok(result) = tokio::time::timeout(PATIENCE, &mut result).await {
            return result.map_err(|_| Problem::internal());
        }
        if self.waiting() > 0 {
            self.wake();
        }
        result.await.map_err(|_| Problem::internal())
    }

    fn push(self: &Arc<Self>, job: Box<dyn FnOnce() + Send>) -> Result<(), Stop> {
        let (mut state, now) = (self.state(), Instant::now());
        if state.jobs.len() == MOST_WAITING {
            return Err(Stop::QueueFull);
        }
        state.jobs.push_back(job);
        if state.last_taken.is_none_or(|taken| now - taken > PATIENCE)
            || state.jobs.len().is_multiple_of(BEHIND)
        {
            state.last_taken = Some(now);
            drop(state);
            self.wake();
        }
        Ok(())
    }

    fn wake(self: &Arc<Self>) {
        let queue = self.clone();
        tokio::task::spawn_blocking(move || {
            while let Some(job) = queue.take() {
                let _ = catch_unwind(AssertUnwindSafe(job));
            }
        });
    }

    fn take(&self) -> Option<Box<dyn FnOnce() + Send>> {
        let mut state = self.state();
        let job = state.jobs.pop_front();
        state.last_taken = job.is_some().then(Instant::now);
        job
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::api::Code;

    #[tokio::test]
    async fn a_panic_is_one_error_and_the_queue_goes_on() {
        let queue = Arc::new(Queue::default());
        assert_eq!(
            queue.run(|| panic!("a bug")).await.unwrap_err().code,
            Code::Internal
        );
        assert_eq!(queue.run(|| 7).await.unwrap(), 7);
    }

    #[tokio::test]
    async fn a_job_does_not_wait_for_the_one_in_front() {
        let (queue, (release, released)) = (Arc::new(Queue::default()), std::sync::mpsc::channel());
        let (first, _) = tokio::join!(
            queue.run(move || released.recv()),
            queue.run(move || release.send(7))
        );
        assert_eq!(first.unwrap(), Ok(7));
    }
}
