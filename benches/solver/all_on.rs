//! The fewest presses that switch every light of an n×n board.

use flipflop::internal::Tuning;

use crate::measure::*;

/// The largest side whose proof takes seconds.
const LAST_SIDE: usize = 122;

/// Proves each minimum, and rewrites the table that the docs link to.
pub fn table() {
    let mut csv = String::from("n,moves,nullity\n");
    for side in 1..=LAST_SIDE {
        let (_, outcome) = solve(&all_on(side), &Tuning::default(), 2, HOUR);
        let solution = outcome.solution().expect("all-on is always solvable");
        assert!(solution.is_optimal());
        let solutions: u128 = solution.solution_count().parse().unwrap();
        csv += &format!("{side},{},{}\n", solution.moves(), solutions.ilog2());
    }
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/docs/all-on.csv");
    std::fs::write(path, csv).expect("the docs can be written");
    println!("docs/all-on.csv has the minima up to {LAST_SIDE}×{LAST_SIDE}.");
}

/// Gives 123×123, which has 2^80 solutions, up to half an hour and 16 GiB.
pub fn beyond() {
    let ((seconds, outcome), peak) =
        with_peak(|| solve(&all_on(123), &Tuning::default(), 2, HOUR / 2));
    let solution = outcome.solution().expect("all-on is always solvable");
    println!(
        "{} presses, at least {}, after {} and {peak:.0} MB",
        solution.moves(),
        solution.lower_bound(),
        show(seconds)
    );
}
