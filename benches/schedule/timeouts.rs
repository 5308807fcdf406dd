//! The timeout only cuts, and a proven minimum ends the search.

use flipflop::internal::Tuning;
use flipflop::{Puzzle, Solution};

use crate::corpus;
use crate::measure::verdict;
use crate::timing::{LIMIT, Run};

/// Shorter proofs are not timed, since the clock's noise would be all that shows.
const LEAST_TIMED: f64 = 2e-3;
const MOST_RATIO: f64 = 1.5;
const AN_HOUR: f64 = 3600.0;
/// The counted work after which a search is cut, in nanoseconds.
const CUTS: [f64; 7] = [0.0, 1e5, 1e6, 3e6, 1e7, 3e7, 1e8];

/// Whether more counted work ever gives more moves or a weaker bound.
fn ever_worsens(solutions: &[Solution]) -> bool {
    let worsens = |pair: &[Solution]| {
        pair[1].moves() > pair[0].moves() || pair[1].lower_bound() < pair[0].lower_bound()
    };
    solutions.windows(2).any(worsens)
}

fn after_each_cut(puzzle: &Puzzle) -> Vec<Solution> {
    let after = |work_ns| {
        let tuning = Tuning {
            most_work_ns: Some(work_ns),
            ..Tuning::default()
        };
        Run::once(puzzle, &tuning, AN_HOUR).solution
    };
    CUTS.into_iter().filter_map(after).collect()
}

/// The time of a proof that is given an hour, against that of one that is given little to spare. Each
/// is the least of three, in turns.
fn ratio_of_times(puzzle: &Puzzle, seconds: f64) -> f64 {
    let mut tight = f64::INFINITY;
    let mut ample = f64::INFINITY;
    for _ in 0..3 {
        let tight_run = Run::once(puzzle, &Tuning::default(), 2.0 * seconds);
        let ample_run = Run::once(puzzle, &Tuning::default(), AN_HOUR);
        if tight_run.is_proven() {
            assert_eq!(
                tight_run.solution, ample_run.solution,
                "they are the same steps"
            );
        }
        tight = tight.min(tight_run.seconds);
        ample = ample.min(ample_run.seconds);
    }
    (ample / tight).max(tight / ample)
}

pub fn run(seed: u64) {
    let entries = corpus::all(seed);
    let mut ratios = Vec::new();
    let mut worsened = 0;
    let mut cut_short = Vec::new();
    for entry in &entries {
        let puzzle = &entry.puzzle;
        let solutions = after_each_cut(puzzle);
        worsened += usize::from(ever_worsens(&solutions));
        cut_short.extend(solutions);

        let whole = Run::usual(puzzle, LIMIT);
        if whole.is_proven() && whole.seconds >= LEAST_TIMED {
            ratios.push(ratio_of_times(puzzle, whole.seconds));
            for share in [0.5, 0.9] {
                cut_short
                    .extend(Run::once(puzzle, &Tuning::default(), share * whole.seconds).solution);
            }
        }
        cut_short.extend(whole.solution);
    }

    let worst = ratios.iter().copied().fold(1.0, f64::max);
    println!(
        "{} proofs take the same time within {worst:.2}×, given twice that time or an hour: {}.",
        ratios.len(),
        verdict(worst <= MOST_RATIO)
    );
    println!(
        "More work gives a worse answer on {worsened} of {} puzzles: {}.",
        entries.len(),
        verdict(worsened == 0)
    );
    cut_short.retain(|solution| !solution.is_optimal());
    let has_met = |solution: &&Solution| solution.lower_bound() == solution.moves();
    let met = cut_short.iter().filter(has_met).count();
    println!(
        "The bound equals the moves in {met} of {} `feasible` answers: {}.",
        cut_short.len(),
        verdict(met == 0)
    );
}
