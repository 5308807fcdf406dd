//! Times repeated runs of one algorithm.

use std::time::Duration;

use cpu_time::ThreadTime;

use super::Found;
use super::meter::Meter;
use crate::budget::{Budget, Stop, Stopwatch};

/// The time of one run of an algorithm.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Lap {
    /// By the clock on the wall, less any wait for a turn on a core.
    pub wall: Duration,
    /// By its thread's CPU clock.
    pub cpu: Duration,
}

/// Runs up to `repeats` times within `limit`, and gives the first run's result and work. A run
/// that hit a limit is not repeated, and a repeat that is cut short does not count.
pub fn repeat(
    repeats: usize,
    limit: Duration,
    budget: &Budget,
    run: impl Fn(&mut Meter) -> Found,
) -> Result<(Found, u64, Vec<Lap>), Stop> {
    let timed = |meter: &mut Meter| {
        budget.check()?;
        meter.work = 0;
        let (cpu, wall) = (ThreadTime::now(), Stopwatch::start());
        let found = std::hint::black_box(run(meter));
        let lap = Lap {
            wall: wall.elapsed(),
            cpu: cpu.elapsed(),
        };
        meter.stopped.map_or(Ok((found, lap)), Err)
    };
    let meter = &mut Meter::start(limit, budget);
    let (found, first) = timed(meter)?;
    let (work, mut laps) = (meter.work, vec![first]);
    while found.is_ok() && laps.len() < repeats && meter.has_left(first.cpu) {
        match timed(meter)? {
            (Ok(_), lap) => laps.push(lap),
            (Err(_), _) => break,
        }
    }
    Ok((found, work, laps))
}
