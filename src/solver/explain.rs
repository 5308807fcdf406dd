//! Tells of each step of a solve, as an event of `tracing` at the level `debug`.

use tracing::Level;

use super::minimise::Method;
use super::outcome::Progress;
use crate::budget::Stopwatch;

/// The target of those events.
pub const STEPS: &str = "flipflop::steps";

/// What there is to tell of a step, beside its time.
pub struct Told {
    pub method: Method,
    /// What kind of step it was.
    pub step: &'static str,
    /// The round of the schedule, and the state that the step aimed for.
    pub round: Option<u32>,
    pub target: Option<u8>,
    pub estimate_ns: Option<f64>,
    /// What is known of the whole puzzle after it.
    pub moves: Option<u64>,
    pub lower_bound: Option<u64>,
}

impl Told {
    pub fn of(method: Method, step: &'static str) -> Self {
        Self {
            method,
            step,
            round: None,
            target: None,
            estimate_ns: None,
            moves: None,
            lower_bound: None,
        }
    }

    pub fn with(self, known: Progress) -> Self {
        Self {
            moves: Some(known.moves),
            lower_bound: Some(known.lower_bound),
            ..self
        }
    }
}

/// A step that is under way. If nobody listens, it does not even read the clock.
pub struct Note(Option<Stopwatch>);

impl Note {
    #[inline]
    pub fn begin() -> Self {
        let is_heard = tracing::enabled!(target: STEPS, Level::DEBUG);
        Self(is_heard.then(Stopwatch::start))
    }

    #[inline]
    pub fn end(self, told: impl FnOnce() -> Told) {
        if let Some(stopwatch) = self.0 {
            tell(stopwatch, told());
        }
    }
}

fn tell(stopwatch: Stopwatch, told: Told) {
    tracing::debug!(
        target: STEPS,
        method = told.method.name(),
        step = told.step,
        round = told.round,
        goal = told.target,
        estimate_us = told.estimate_ns.map(microseconds),
        took_us = microseconds(stopwatch.elapsed().as_nanos() as f64),
        moves = told.moves,
        lower_bound = told.lower_bound,
        "step"
    );
}

/// To one decimal place.
fn microseconds(ns: f64) -> f64 {
    (ns / 100.0).round() / 10.0
}
