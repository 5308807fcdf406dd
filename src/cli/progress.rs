//! A progress bar on stderr, shown only on a terminal and only once the work proves long.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};

const QUIET: Duration = Duration::from_millis(300);
const TICK: Duration = Duration::from_millis(100);

pub struct Progress {
    bar: ProgressBar,
    /// With one puzzle, the bar shows its time limit; with more, how many are done.
    timed: bool,
}

impl Progress {
    /// Runs `work` on `puzzles` puzzles under a bar.
    pub fn during<T>(puzzles: usize, work: impl FnOnce(&Self) -> T) -> T {
        let timed = puzzles == 1;
        let template =
            if timed { "{bar:40} {elapsed} of at most {msg}" } else { "{bar:40} {pos}/{len} puzzles, {elapsed}" };
        let bar = ProgressBar::with_draw_target(Some(puzzles as u64), ProgressDrawTarget::hidden());
        bar.set_style(ProgressStyle::with_template(template).expect("the template is valid"));
        let (progress, start) = (&Self { bar, timed }, Instant::now());
        let (working, ended) = mpsc::channel::<()>();
        thread::scope(|scope| {
            scope.spawn(move || {
                if ended.recv_timeout(QUIET) == Err(RecvTimeoutError::Timeout) {
                    progress.bar.set_draw_target(ProgressDrawTarget::stderr());
                }
                while ended.recv_timeout(TICK) == Err(RecvTimeoutError::Timeout) {
                    if timed {
                        progress.bar.set_position(start.elapsed().as_millis() as u64)
                    } else {
                        progress.bar.tick()
                    }
                }
                progress.bar.finish_and_clear();
            });
            let _working = working;
            work(progress)
        })
    }

    pub fn starting(&self, limit: Duration) {
        if self.timed {
            self.bar.set_length(limit.as_millis() as u64);
            self.bar.set_message(format!("{}s", limit.as_secs_f64()));
        }
    }

    /// Counts a puzzle as done, and lets `print` write its answer clear of the bar.
    pub fn finished<T>(&self, print: impl FnOnce() -> T) -> T {
        self.bar.inc(1);
        self.bar.suspend(print)
    }
}
