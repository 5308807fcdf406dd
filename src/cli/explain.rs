//! `--explain`: listens to the solver's steps, and makes a table of them.

use std::fmt::Debug;
use std::io::{self, Write};
use std::mem;
use std::sync::{Arc, Mutex, MutexGuard};

use tracing::field::{Field, Visit};
use tracing::subscriber::DefaultGuard;
use tracing::{Event, Level, Subscriber};
use tracing_subscriber::filter::Targets;
use tracing_subscriber::layer::Context;
use tracing_subscriber::prelude::*;

use crate::api::render::table::{Column, duration, shown, table};
use crate::solver::STEPS;

const COLUMNS: [Column; 9] = [
    Column::right("round", 5),
    Column::right("goal", 4),
    Column::left("method", 16),
    Column::left("step", 6),
    Column::right("times", 5),
    Column::right("estimate", 9),
    Column::right("took", 9),
    Column::right("moves", 6),
    Column::right("bound", 6),
];

/// One step, or all the like steps of one round.
#[derive(Default)]
struct Row {
    round: Option<u64>,
    goal: Option<u64>,
    method: String,
    step: String,
    times: u64,
    estimate_us: Option<f64>,
    took_us: f64,
    moves: Option<u64>,
    lower_bound: Option<u64>,
}

impl Row {
    fn is_like(&self, other: &Self) -> bool {
        self.goal == other.goal && self.method == other.method && self.step == other.step
    }

    /// The index of a like row in the same round, among those that came before it.
    fn earlier_twin(&self, rows: &[Self]) -> Option<usize> {
        for (at, earlier) in rows.iter().enumerate().rev() {
            if earlier.round != self.round {
                break;
            }
            if earlier.is_like(self) {
                return Some(at);
            }
            // Outside the rounds, only neighbours are joined.
            if self.round.is_none() {
                break;
            }
        }
        None
    }

    /// Counts an earlier step in.
    fn absorb(&mut self, earlier: Self) {
        self.times += earlier.times;
        self.took_us += earlier.took_us;
        if let Some(estimate_us) = &mut self.estimate_us {
            *estimate_us += earlier.estimate_us.unwrap_or(0.0);
        }
    }

    fn cells(self) -> [String; COLUMNS.len()] {
        let number = |figure: Option<u64>| shown(figure, |figure| figure.to_string());
        [
            number(self.round),
            number(self.goal),
            self.method,
            self.step,
            self.times.to_string(),
            shown(self.estimate_us, duration),
            duration(self.took_us),
            number(self.moves),
            number(self.lower_bound),
        ]
    }
}

impl Visit for Row {
    fn record_u64(&mut self, field: &Field, value: u64) {
        match field.name() {
            "round" => self.round = Some(value),
            "goal" => self.goal = Some(value),
            "moves" => self.moves = Some(value),
            "lower_bound" => self.lower_bound = Some(value),
            _ => {}
        }
    }

    fn record_f64(&mut self, field: &Field, value: f64) {
        match field.name() {
            "estimate_us" => self.estimate_us = Some(value),
            "took_us" => self.took_us = value,
            _ => {}
        }
    }

    fn record_str(&mut self, field: &Field, value: &str) {
        match field.name() {
            "method" => self.method = value.into(),
            "step" => self.step = value.into(),
            _ => {}
        }
    }

    fn record_debug(&mut self, _: &Field, _: &dyn Debug) {}
}

/// The steps since the last table.
#[derive(Clone, Default)]
pub struct Explanation(Arc<Mutex<Vec<Row>>>);

impl Explanation {
    /// Hears the steps that this thread takes, until the guard is dropped.
    pub fn listen(&self) -> DefaultGuard {
        let steps = Targets::new().with_target(STEPS, Level::DEBUG);
        let subscriber = tracing_subscriber::registry().with(self.clone().with_filter(steps));
        tracing::subscriber::set_default(subscriber)
    }

    /// Writes the steps as a table, if there were any, and forgets them.
    pub fn write(&self, out: &mut impl Write) -> io::Result<()> {
        let rows = mem::take(&mut *self.rows());
        if rows.is_empty() {
            return Ok(());
        }
        table(&COLUMNS, rows.into_iter().map(Row::cells), out)
    }

    fn rows(&self) -> MutexGuard<'_, Vec<Row>> {
        self.0.lock().expect("no code panics under this lock")
    }
}

impl<S: Subscriber> tracing_subscriber::Layer<S> for Explanation {
    fn on_event(&self, event: &Event, _: Context<S>) {
        let mut row = Row {
            times: 1,
            ..Row::default()
        };
        event.record(&mut row);

        // A long search has thousands of steps but few rounds. A row stands where its last step did,
        // so the moves and bounds stay in order.
        let mut rows = self.rows();
        if let Some(at) = row.earlier_twin(&rows) {
            row.absorb(rows.remove(at));
        }
        rows.push(row);
    }
}
