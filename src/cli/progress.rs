//! A progress bar on stderr, shown only on a terminal and only once the work proves long.

use std::io::{self, IsTerminal};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, Mutex};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};

use crate::budget::Budget;

const QUIET: Duration = Duration::from_millis(300);
const TICK: Duration = Duration::from_millis(100);
const STEPS: u64 = 1000;

/// The job that is running.
pub struct Watched {
    pub budget: Budget,
    /// The longest that it may take, which the bar shows unless the job knows how much is done.
    pub longest: Duration,
    /// How many jobs came before it, and how many there are.
    pub place: (usize, usize),
}

pub struct Progress {
    bar: ProgressBar,
    watched: Arc<Mutex<Option<Watched>>>,
    ticker: Option<(mpsc::Sender<()>, JoinHandle<()>)>,
}

impl Progress {
    pub fn start() -> Self {
        let bar = ProgressBar::with_draw_target(Some(STEPS), ProgressDrawTarget::hidden());
        bar.set_style(
            ProgressStyle::with_template("{bar:30} {wide_msg}").expect("the template is valid"),
        );
        let (watched, (working, ended)) = (Arc::new(Mutex::new(None::<Watched>)), mpsc::channel());
        let (shown, shared) = (bar.clone(), watched.clone());
        let tick = move || {
            if ended.recv_timeout(QUIET) == Err(RecvTimeoutError::Timeout) {
                shown.set_draw_target(ProgressDrawTarget::stderr());
            }
            while ended.recv_timeout(TICK) == Err(RecvTimeoutError::Timeout) {
                if let Some(watched) = &*shared.lock().expect("no code panics under this lock") {
                    watched.show(&shown);
                }
            }
        };
        Self {
            bar,
            watched,
            ticker: io::stderr()
                .is_terminal()
                .then(|| (working, thread::spawn(tick))),
        }
    }

    pub fn watch(&self, watched: Option<Watched>) {
        *self.watched.lock().expect("no code panics under this lock") = watched;
    }

    /// Lets `print` write clear of the bar.
    pub fn beside<T>(&self, print: impl FnOnce() -> T) -> T {
        self.bar.suspend(print)
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        if let Some((working, ticker)) = self.ticker.take() {
            drop(working);
            let _ = ticker.join();
        }
        self.bar.finish_and_clear();
    }
}

impl Watched {
    fn show(&self, bar: &ProgressBar) {
        let (gauge, elapsed, (before, all)) =
            (*self.budget.gauge(), self.budget.elapsed(), self.place);
        let share = gauge
            .done
            .unwrap_or(elapsed.div_duration_f64(self.longest).min(1.0));
        let words = [
            (all > 1).then(|| format!("{} of {all}", before + 1)),
            Some(match gauge.done {
                Some(done) => format!("{:.0}% in {} s", 100.0 * done, elapsed.as_secs()),
                None => format!(
                    "{} s of at most {}",
                    elapsed.as_secs(),
                    self.longest.as_secs_f64()
                ),
            }),
            gauge
                .moves
                .map(|(moves, bound)| format!("best {moves}, at least {bound}")),
        ];
        bar.set_position(((before as f64 + share) / all as f64 * STEPS as f64) as u64);
        bar.set_message(Vec::from_iter(words.into_iter().flatten()).join("; "));
    }
}
