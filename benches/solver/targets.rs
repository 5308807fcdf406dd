//! The solver's speed and memory against its targets, in units of T.

use std::time::Duration;

use flipflop::internal::{Cpu, Method, Tuning};

use crate::measure::*;

pub struct Table {
    unit: f64,
}

impl Table {
    /// Measures T, and prints the heading.
    pub fn new() -> Self {
        let unit = unit();
        println!(
            "T = {}, vectors: {}\n\n| Work | Time | Measured | Target | |\n|---|---|---|---|---|",
            show(unit),
            Cpu::current().name()
        );
        Self { unit }
    }

    pub fn row(
        &self,
        work: &str,
        divisor: f64,
        most_mb: Option<f64>,
        measure: impl FnOnce() -> f64,
    ) -> f64 {
        let (seconds, peak) = with_peak(measure);
        let met = seconds <= self.unit / divisor && most_mb.is_none_or(|most| peak < most);
        let (used, allowed) = most_mb
            .map(|most| (format!(", {peak:.0} MB"), format!(", {most} MB")))
            .unwrap_or_default();
        println!(
            "| {work} | {} | T/{:.0}{used} | T/{divisor}{allowed} | {} |",
            show(seconds),
            self.unit / seconds,
            verdict(met)
        );
        seconds
    }
}

pub fn run() {
    let table = Table::new();
    for states in [2, 3] {
        let time = |n| median(9, |seed| first(&random(n, states, seed)).0);
        let large = table.row(
            &format!("2000×2000, {states} states, first solution"),
            150.0,
            Some(200.0),
            || time(2000),
        );
        let ratio = large / time(200);
        println!(
            "| … against 200×200 | | {ratio:.0}× | 150× | {} |",
            verdict(ratio <= 150.0)
        );
    }
    for states in [2, 3, 16] {
        let wrapped = patterned(plain(256, states), "plus", true);
        for (name, rules) in [("10% holes", holed(states)), ("`wrap`", wrapped)] {
            let time = || {
                median(3, |seed| {
                    first(&scrambled(rules.clone(), usize::MAX, seed)).0
                })
            };
            table.row(
                &format!("256×256, {name}, {states} states, first solution"),
                50.0,
                Some(500.0),
                time,
            );
        }
    }
    for (threads, divisor) in [(1, 35.0), (2, 60.0)] {
        let time = || {
            median(3, |seed| {
                solve(&random(39, 2, seed), &by(Method::Transform), threads, HOUR).0
            })
        };
        table.row(
            &format!(
                "39×39 by transform, {threads} thread{}",
                ["", "s"][threads - 1]
            ),
            divisor,
            None,
            time,
        );
    }
    let proofs = [
        (39, 2, 15_000.0, None),
        (61, 2, 2000.0, None),
        (65, 2, 2000.0, None),
        (79, 2, 15.0, Some(512.0)),
        (95, 2, 15.0, Some(512.0)),
    ];
    for (n, states, divisor, most_mb) in proofs.into_iter().chain([
        (38, 3, 250.0, None),
        (41, 3, 30.0, None),
        (44, 3, 10.0, None),
    ]) {
        let time = || {
            median(if divisor > 1000.0 { 21 } else { 5 }, |seed| {
                prove(&random(n, states, seed)).0
            })
        };
        table.row(
            &format!("{n}×{n}, {states} states, proven"),
            divisor,
            most_mb,
            time,
        );
    }
    let torus = |seed| {
        prove(&scrambled(
            patterned(plain(40, 2), "plus", true),
            usize::MAX,
            seed,
        ))
        .0
    };
    table.row("40×40 torus, proven", 15.0, Some(512.0), || {
        median(5, torus)
    });
    table.row("All-on, every n to 122, proven", 2.0, None, || {
        (1..=122).map(|n| prove(&all_on(n)).0).sum()
    });
    let nearly_done = |seed| prove(&scrambled(plain(1024, 2), 50, seed)).0;
    table.row(
        "1024×1024, 50 presses from done, proven",
        50.0,
        None,
        || median(5, nearly_done),
    );
}

pub fn instruction_sets() {
    println!("| Instructions | 39×39 by transform, 1 thread |\n|---|---|");
    for cpu in Cpu::available() {
        println!(
            "| {} | {} |",
            cpu.name(),
            show(
                cpu.only(|| solve(&random(39, 2, 0), &by(Method::Transform), 1, HOUR))
                    .0
            )
        );
    }
}

pub fn cut_off() {
    println!(
        "| `moves` and `lower_bound` | 100 ms | 1 s | 5 s | Half at 1 s |\n|---|---|---|---|---|"
    );
    for (side, states) in [(123, 2), (159, 2), (239, 2), (53, 3), (80, 3)] {
        let puzzle = random(side, states, 0);
        let after = |millis| {
            let limit = Duration::from_millis(millis);
            let (_, outcome) = solve(&puzzle, &Tuning::default(), 2, limit);
            outcome.solution().expect("it is solvable").clone()
        };
        let solutions = [100, 1000, 5000].map(after);
        let figures = solutions.each_ref().map(|solution| {
            let share = 100 * solution.lower_bound() / solution.moves();
            format!(
                "{}, {} ({share}%)",
                solution.moves(),
                solution.lower_bound()
            )
        });
        let is_half = 2 * solutions[1].lower_bound() >= solutions[1].moves();
        println!(
            "| {side}×{side}, {states} states | {} | {} |",
            figures.join(" | "),
            verdict(is_half)
        );
    }
}
