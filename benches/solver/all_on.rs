//! The fewest presses that switch every light of an n×n board.

use flipflop::internal::Tuning;

use crate::measure::*;

pub fn table() {
    println!(
        "| n |{}\n|{}",
        String::from_iter((0..10).map(|ones| format!(" +{ones} |"))),
        "---|".repeat(11)
    );
    for tens in (0..=120).step_by(10) {
        let minimum = |n| {
            if (1..=122).contains(&n) {
                format!(" {} |", prove(&all_on(n)).1)
            } else {
                " |".into()
            }
        };
        println!(
            "| **{tens}** |{}",
            String::from_iter((tens..tens + 10).map(minimum))
        );
    }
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
