//! Our times on puzzles with structure, as JSON Lines, for `benches/structured.py` to set beside other solvers.

use std::time::Duration;

use fastrand::Rng;
use flipflop::Goal;
use flipflop::internal::Tuning;
use serde_json::{Value, json};

use crate::measure::*;
use crate::oracle::{Game, digits};

/// The seconds that a proof takes within the service's default time, and what it found.
fn timed(game: &Game, board: &[u8]) -> Value {
    let puzzle = game.puzzle(board.to_vec(), Goal::State(0));
    let once = || solve(&puzzle, &Tuning::default(), 2, Duration::from_secs(5));
    let (seconds, outcome) = once();
    let solution = outcome.solution().expect("it can be solved");
    let seconds = solution.is_optimal().then(|| {
        if seconds < 0.3 {
            median(5, |_| once().0)
        } else {
            seconds
        }
    });
    json!({"seconds": seconds, "moves": solution.moves(), "methods": Vec::from_iter(solution.methods().skip(1))})
}

/// Answers each request on standard input, which has its goal at 0, as it is and then shuffled.
pub fn serve() {
    println!("{}", json!({"unit": unit()}));
    for line in std::io::stdin().lines().map_while(Result::ok) {
        let request: Value = serde_json::from_str(&line).expect("it is JSON");
        let (game, board) = (Game::of_request(&request), digits(&request["board"]));
        let mut answer = timed(&game, &board);
        if request["shuffled"] == true {
            let (shuffled, board) = game.shuffled(&board, &mut Rng::with_seed(0));
            answer["shuffled"] = timed(&shuffled, &board);
        }
        println!("{answer}");
    }
}
