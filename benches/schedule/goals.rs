//! A wider goal costs about what its targets do.

use fastrand::Rng;
use flipflop::{Goal, Puzzle};

use crate::corpus;
use crate::measure::{plain, random, scrambled, show, verdict};
use crate::requests::puzzle_of;
use crate::timing::{LIMIT, Run};

const AMPLE: f64 = 30.0;

/// The puzzles that are nearly done: those of the corpus, the cases for `any`, and some large ones.
fn nearly_done(seed: u64) -> Vec<(String, Puzzle)> {
    let mut puzzles = Vec::new();
    for entry in corpus::all(seed) {
        if entry.name.ends_with("near") {
            puzzles.push((entry.name, entry.puzzle));
        }
    }
    for case in corpus::cases("goals.jsonl") {
        if case["wider_goal"] == "any" {
            let puzzle = puzzle_of(&case["request"]).expect("it is a puzzle");
            puzzles.push((case["name"].to_string(), puzzle));
        }
    }
    for (side, states, presses) in [(53, 3, 50), (80, 3, 200), (123, 2, 300), (159, 2, 1500)] {
        let name = format!("{side}×{side}, {states} states, {presses} presses");
        puzzles.push((name, scrambled(plain(side, states), presses, seed)));
    }
    puzzles
}

pub fn any_state(seed: u64) {
    println!("| Beyond 2k times | Its goal | `any` |\n|---|---|---|");
    let mut shares = Vec::new();
    for (name, puzzle) in nearly_done(seed) {
        let with_goal = |goal| Puzzle::new(puzzle.rules().clone(), puzzle.board().to_vec(), goal);
        let own = Run::usual(&puzzle, LIMIT);
        if !own.is_proven() {
            continue;
        }
        let wide = Run::usual(&with_goal(Goal::Any).expect("it fits"), AMPLE);
        let state = wide.solution.as_ref().expect("it is solvable").target();
        let narrow = Run::usual(&with_goal(Goal::State(state)).expect("it fits"), AMPLE);
        assert!(wide.is_proven() && wide.moves() <= own.moves(), "{name}");
        assert_eq!(wide.moves(), narrow.moves(), "{name}");

        let share = wide.seconds / narrow.seconds / f64::from(2 * puzzle.rules().states());
        if share > 1.0 {
            println!(
                "| {name} | {} | {} |",
                show(narrow.seconds),
                show(wide.seconds)
            );
        }
        shares.push(share);
    }
    let within = shares.iter().filter(|&&share| share <= 1.0).count();
    let worst = shares.iter().copied().fold(0.0, f64::max);
    println!(
        "\n`any` is within 2k times its goal on {within} of {} boards, and at worst takes {worst:.2} of that: {}.",
        shares.len(),
        verdict(within == shares.len())
    );
}

pub fn wildcards(seed: u64) {
    println!(
        "| Plain board | No `?` | One | Two | Three | Four | Within k^q |\n|---|---|---|---|---|---|---|"
    );
    let rng = &mut Rng::with_seed(seed);
    let mut puzzles = Vec::new();
    for (side, states) in [
        (5, 2),
        (14, 2),
        (19, 2),
        (39, 2),
        (61, 2),
        (65, 2),
        (100, 2),
        (17, 3),
        (26, 3),
    ] {
        puzzles.push(("random", random(side, states, seed)));
    }
    for (side, states, presses) in [(159, 2, 1500), (53, 3, 200)] {
        puzzles.push(("near", scrambled(plain(side, states), presses, seed)));
    }

    for (kind, puzzle) in puzzles {
        let rules = puzzle.rules();
        let whole = Run::usual(&puzzle, AMPLE);
        let cells = rng.choose_multiple(0..rules.cells(), 4);
        let mut times = vec![show(whole.seconds)];
        let mut worst: f64 = 0.0;
        let mut endings = 1.0;
        for count in 1..=cells.len() {
            let rules = rules
                .clone()
                .with_ignored(cells[..count].to_vec())
                .expect("they are cells");
            endings *= f64::from(rules.states());
            let wider = Puzzle::new(rules, puzzle.board().to_vec(), puzzle.goal().clone());
            let run = Run::usual(&wider.expect("it fits"), AMPLE);
            assert!(
                run.is_proven() && run.moves() <= whole.moves(),
                "it is no worse"
            );
            times.push(show(run.seconds));
            worst = worst.max(run.seconds / whole.seconds / endings);
        }
        let side = rules.rows();
        println!(
            "| {side}×{side}, {} states, {kind} | {} | {worst:.1}× |",
            rules.states(),
            times.join(" | ")
        );
    }
}
