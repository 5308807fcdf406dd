//! The memory that breadth-first search needs for a million states.

use flipflop::{Algorithm, RaceOptions, Solver};

use crate::measure::*;

pub fn memory() {
    println!("| BFS on 6×6 | States | Peak of the process | Target | |\n|---|---|---|---|---|");
    for (game, states) in [("Lights Out", 2), ("FlipFlop", 3)] {
        let options = RaceOptions::default()
            .algorithms([Algorithm::Bfs])
            .fallback(false);
        let (finishes, peak) = with_peak(|| Solver::new().race(&random(6, states, 0), &options));
        let work = finishes.expect("there is memory")[0].work();
        println!(
            "| {game} | {work} | {peak:.0} MB | 64 MB | {} |",
            verdict(peak < 64.0)
        );
    }
}
