//! Times repeated runs of one algorithm.

use std::time::{Duration, Instant};

use cpu_time::ThreadTime;

use super::Found;
use super::meter::Meter;
use crate::budget::Budget;

/// The wall time and the thread's CPU time of one run.
#[derive(Clone, Copy, Debug)]
pub struct Lap {
    pub wall: Duration,
    pub cpu: Duration,
}

/// Runs up to `repeats` times within the budget, and gives the first run's result and work. A run
/// that hit a limit is not repeated, and a repeat that is cut short does not count.
pub fn repeat(repeats: usize, budget: &Budget, run: impl Fn(&mut Meter) -> Found) -> (Found, u64, Vec<Lap>) {
    let timed = || {
        let mut meter = Meter::new(budget);
        let (cpu, wall) = (ThreadTime::now(), Instant::now());
        let found = std::hint::black_box(run(&mut meter));
        (found, meter.work, Lap { wall: wall.elapsed(), cpu: cpu.elapsed() })
    };
    let (found, work, first) = timed();
    let mut laps = vec![first];
    while found.is_ok()
        && laps.len() < repeats
        && budget.check().is_ok()
        && Instant::now() + first.wall < budget.deadline()
    {
        match timed() {
            (Ok(_), _, lap) => laps.push(lap),
            (Err(_), ..) => break,
        }
    }
    (found, work, laps)
}
