//! Times repeated runs of one algorithm.

use std::time::Duration;

use cpu_time::ThreadTime;

use super::meter::Meter;
use super::racer::Found;
use crate::budget::{Budget, Stopped, Stopwatch};

/// The time of one run of an algorithm.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Lap {
    /// By the clock on the wall, less any wait for a turn on a core.
    pub wall: Duration,
    /// By its thread's CPU clock.
    pub cpu: Duration,
}

impl Lap {
    /// Does some work, and times it.
    pub(crate) fn of<T>(work: impl FnOnce() -> T) -> (T, Self) {
        // The CPU clock is slow to read, so that is done outside the span of the wall's.
        let cpu = ThreadTime::now();
        let wall = Stopwatch::start();
        let result = std::hint::black_box(work());
        let lap = Self {
            wall: wall.elapsed(),
            cpu: cpu.elapsed(),
        };
        (result, lap)
    }
}

/// The first run's result and work, and the time of every run.
pub struct Runs {
    pub found: Found,
    pub work: u64,
    pub laps: Vec<Lap>,
}

/// Runs up to `repeats` times within `limit`. A run that hit a limit is not repeated, and a repeat
/// that is cut short does not count.
pub fn repeat(
    repeats: usize,
    limit: Duration,
    budget: &Budget,
    solve: impl Fn(&mut Meter) -> Found,
) -> Result<Runs, Stopped> {
    let mut meter = Meter::start(limit, budget);
    let first = run_once(&solve, &mut meter, budget)?;
    let work = meter.work;
    let mut laps = vec![first.lap];
    while first.found.is_ok() && laps.len() < repeats && meter.has_left(first.lap.cpu) {
        let again = run_once(&solve, &mut meter, budget)?;
        if again.found.is_err() {
            break;
        }
        laps.push(again.lap);
    }
    Ok(Runs {
        found: first.found,
        work,
        laps,
    })
}

struct Run {
    found: Found,
    lap: Lap,
}

fn run_once(
    solve: &impl Fn(&mut Meter) -> Found,
    meter: &mut Meter,
    budget: &Budget,
) -> Result<Run, Stopped> {
    budget.check()?;
    meter.work = 0;
    let (found, lap) = Lap::of(|| solve(meter));
    match meter.stopped {
        Some(stop) => Err(stop),
        None => Ok(Run { found, lap }),
    }
}
