//! The way onto tokio's blocking pool, for every job.
//!
//! Waking a thread costs more than most jobs do, so a thread that is awake takes all that wait.
//! Another is woken only when that one falls behind, or meets a job that takes a while. This
//! decides nothing about who gets a core: it is here for the speed of small requests, of which a
//! plain `spawn_blocking` for each answers about a fifth fewer.

use std::collections::VecDeque;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, Mutex, MutexGuard};
use std::time::{Duration, Instant};

use tokio::sync::oneshot;

use crate::api::Problem;

const MOST_WAITING: usize = 4096;
/// Each time that this many more jobs wait, a thread is woken.
const BEHIND: usize = 32;
/// A thread that has been on one job for this long is not waited for.
const PATIENCE: Duration = Duration::from_micros(100);

type Work = Box<dyn FnOnce() + Send>;

#[derive(Default)]
pub struct Queue(Mutex<State>);

#[derive(Default)]
struct State {
    jobs: VecDeque<Work>,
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
        let (sender, mut receiver) = oneshot::channel();
        self.push(Box::new(move || {
            if !sender.is_closed() {
                let _ = sender.send(job());
            }
        }))?;

        let result = match tokio::time::timeout(PATIENCE, &mut receiver).await {
            Ok(result) => result,
            Err(_) => {
                // The job in front may have turned out long, with no later arrival to notice it.
                if self.waiting() > 0 {
                    self.wake_a_thread();
                }
                receiver.await
            }
        };
        // Only a panic drops the sender with nothing sent.
        result.map_err(|_| Problem::internal())
    }

    fn push(self: &Arc<Self>, job: Work) -> Result<(), Problem> {
        let mut state = self.state();
        if state.jobs.len() == MOST_WAITING {
            let reason = format!("{MOST_WAITING} requests are waiting to begin");
            return Err(Problem::overloaded("queue", &reason));
        }
        state.jobs.push_back(job);

        let now = Instant::now();
        let is_being_emptied = state
            .last_taken
            .is_some_and(|taken| now - taken <= PATIENCE);
        let has_fallen_behind = state.jobs.len().is_multiple_of(BEHIND);
        if !is_being_emptied || has_fallen_behind {
            state.last_taken = Some(now);
            drop(state);
            self.wake_a_thread();
        }
        Ok(())
    }

    /// Has a thread of the pool run jobs until none waits.
    fn wake_a_thread(self: &Arc<Self>) {
        let queue = self.clone();
        tokio::task::spawn_blocking(move || {
            while let Some(job) = queue.take() {
                // The jobs behind one that panics still need this thread.
                let _ = catch_unwind(AssertUnwindSafe(job));
            }
        });
    }

    fn take(&self) -> Option<Work> {
        let mut state = self.state();
        let job = state.jobs.pop_front();
        // With no job left the caller goes to sleep, so the next arrival must wake a thread.
        state.last_taken = if job.is_some() {
            Some(Instant::now())
        } else {
            None
        };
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
        let panicked = queue.run(|| panic!("a bug")).await;
        assert_eq!(panicked.unwrap_err().code, Code::Internal);
        assert_eq!(queue.run(|| 7).await.unwrap(), 7);
    }

    #[tokio::test]
    async fn a_job_does_not_wait_for_the_one_in_front() {
        let queue = Arc::new(Queue::default());
        let (release, released) = std::sync::mpsc::channel();
        let in_front = queue.run(move || released.recv());
        let behind = queue.run(move || release.send(7));
        let (received, _) = tokio::join!(in_front, behind);
        assert_eq!(received.unwrap(), Ok(7));
    }
}
