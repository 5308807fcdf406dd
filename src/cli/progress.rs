//! A progress bar on stderr, shown only on a terminal and only once the work proves long.

use std::io::{self, IsTerminal};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};

use crate::budget::Budget;

/// Work that ends within this time never shows a bar.
const QUIET: Duration = Duration::from_millis(300);
const TICK: Duration = Duration::from_millis(100);
/// The length of a full bar.
const STEPS: u64 = 1000;

/// Which of a command's jobs one is.
#[derive(Clone, Copy)]
pub struct Ordinal {
    pub before: usize,
    /// How many there are, as far as is known.
    pub count: usize,
}

impl Ordinal {
    pub const ONLY: Self = Self {
        before: 0,
        count: 1,
    };
}

/// The job that is running.
pub struct Watched {
    pub budget: Budget,
    /// The longest that it may take, which the bar shows unless the job knows how much is done.
    pub longest: Duration,
    pub ordinal: Ordinal,
}

pub struct Progress {
    bar: ProgressBar,
    /// Only on a terminal.
    painter: Option<Painter>,
}

/// The thread that keeps the bar up to date. It ends when `jobs` is dropped.
struct Painter {
    jobs: Sender<Watched>,
    thread: JoinHandle<()>,
}

impl Progress {
    pub fn start() -> Self {
        let style =
            ProgressStyle::with_template("{bar:30} {wide_msg}").expect("the template is valid");
        let bar = ProgressBar::with_draw_target(Some(STEPS), ProgressDrawTarget::hidden());
        bar.set_style(style);
        if !io::stderr().is_terminal() {
            return Self { bar, painter: None };
        }

        let (jobs, receiver) = mpsc::channel();
        let painted = bar.clone();
        let thread = thread::spawn(move || paint(&painted, &receiver));
        Self {
            bar,
            painter: Some(Painter { jobs, thread }),
        }
    }

    pub fn watch(&self, job: Watched) {
        if let Some(painter) = &self.painter {
            // The work matters more than its bar, so a painter that has failed is no error.
            let _ = painter.jobs.send(job);
        }
    }

    /// Lets `print` write clear of the bar.
    pub fn beside<T>(&self, print: impl FnOnce() -> T) -> T {
        self.bar.suspend(print)
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        if let Some(painter) = self.painter.take() {
            drop(painter.jobs);
            let _ = painter.thread.join();
        }
        self.bar.finish_and_clear();
    }
}

/// Shows the latest of the `jobs` at each tick, until no more can come.
fn paint(bar: &ProgressBar, jobs: &Receiver<Watched>) {
    let mut latest = None;
    let mut next_tick = Instant::now() + QUIET;
    let mut is_shown = false;
    loop {
        match jobs.recv_timeout(next_tick.saturating_duration_since(Instant::now())) {
            Ok(job) => latest = Some(job),
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => return,
        }
        if Instant::now() < next_tick {
            continue;
        }
        next_tick = Instant::now() + TICK;
        if !is_shown {
            bar.set_draw_target(ProgressDrawTarget::stderr());
            is_shown = true;
        }
        if let Some(job) = &latest {
            job.show(bar);
        }
    }
}

impl Watched {
    fn show(&self, bar: &ProgressBar) {
        let gauge = *self.budget.gauge();
        let elapsed = self.budget.elapsed();
        let Ordinal { before, count } = self.ordinal;

        let share_of_time = elapsed.div_duration_f64(self.longest).min(1.0);
        let jobs_done = before as f64 + gauge.done.unwrap_or(share_of_time);
        bar.set_position((jobs_done / count as f64 * STEPS as f64) as u64);

        let mut words = Vec::new();
        if count > 1 {
            words.push(format!("{} of {count}", before + 1));
        }
        let seconds = elapsed.as_secs();
        words.push(match gauge.done {
            Some(done) => format!("{:.0}% in {seconds} s", 100.0 * done),
            None => format!("{seconds} s of at most {}", self.longest.as_secs_f64()),
        });
        if let Some(best) = gauge.cost.or(gauge.moves)
            && let Some(bound) = gauge.lower_bound
        {
            words.push(format!("best {best}, at least {bound}"));
        }
        bar.set_message(words.join("; "));
    }
}
