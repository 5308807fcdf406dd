//! The library and the service give the same answers to the same questions.

use std::time::Duration;

use fastrand::Rng;
use flipflop::{Goal, Outcome, Press, Recipe, Solver};
use serde_json::{Value, json};

use crate::support::oracle::{Game, Reach, digits};
use crate::support::server::Server;
use crate::support::with;

/// A puzzle under random rules, for the library and as a request.
struct Case {
    game: Game,
    board: Vec<u8>,
    goal: Vec<u8>,
    request: Value,
}

/// The time that is allowed steers the choice of methods, so both sides get the same.
const TIMEOUT_MS: u64 = 60_000;

fn solver() -> Solver {
    Solver::new().time_limit(Duration::from_millis(TIMEOUT_MS))
}

fn cases(seed: u64) -> Vec<Case> {
    let rng = &mut Rng::with_seed(seed);
    let mut cases = Vec::new();
    for _ in 0..120 {
        let states = rng.u8(2..=4);
        let game = Game::random(rng, states, 8);
        let goal = game.random_board(rng);
        let board = if rng.bool() {
            game.random_board(rng)
        } else {
            game.scrambled(rng, &goal, 5)
        };
        let request = with(
            &game.request(&board, &goal),
            json!({"timeout_ms": TIMEOUT_MS}),
        );
        cases.push(Case {
            game,
            board,
            goal,
            request,
        });
    }
    cases
}

impl Case {
    fn puzzle(&self) -> flipflop::Puzzle {
        self.game
            .puzzle(self.board.clone(), Goal::Board(self.goal.clone()))
    }

    /// The request for its rules and goal alone.
    fn request_of_rules(&self) -> Value {
        let mut request = self.request.clone();
        request["shape"] = request.as_object_mut().unwrap().remove("board").unwrap();
        request
    }

    fn press_as_json(&self, button: usize, times: i32) -> Value {
        match self.game.reach {
            Reach::Lists(_) => json!({"button": button, "times": times}),
            _ => {
                json!({"row": button / self.game.cols, "col": button % self.game.cols, "times": times})
            }
        }
    }
}

#[track_caller]
fn assert_same_outcome(outcome: &Outcome, answer: &Value) {
    match outcome {
        Outcome::Solved(solution) => {
            assert_eq!(answer["status"], "optimal");
            assert_eq!(answer["moves"], solution.moves());
            assert_eq!(digits(&answer["grid"]), solution.grid().unwrap());
            assert_eq!(answer["solution_count"], solution.solution_count());
            assert_eq!(
                answer["optimal_count"].as_str(),
                solution.optima().map(|optima| optima.count.as_str())
            );
        }
        Outcome::Unsolvable {
            certificate,
            nearest,
            ..
        } => {
            assert_eq!(answer["status"], "unsolvable");
            assert_eq!(Some(digits(&answer["certificate"])), *certificate);
            assert_eq!(
                answer["nearest"]["changes"].as_u64(),
                nearest.as_ref().map(|nearest| nearest.changes)
            );
        }
        _ => unreachable!(),
    }
}

#[test]
fn on_solving() {
    let server = Server::start(&[]);
    let mut unsolvable = 0;
    for case in cases(1) {
        let outcome = solver()
            .list_optima(2)
            .find_nearest(true)
            .solve(&case.puzzle())
            .unwrap();
        let answer = server.solve(&with(
            &case.request,
            json!({"solutions": 2, "nearest": true}),
        ));
        assert_same_outcome(&outcome, &answer);
        unsolvable += usize::from(outcome.solution().is_none());
    }
    assert!((10..100).contains(&unsolvable), "{unsolvable}");
}

#[test]
fn on_checking() {
    let server = Server::start(&[]);
    let rng = &mut Rng::with_seed(2);
    let mut solved = 0;
    let mut refused = 0;
    for case in cases(2) {
        let puzzle = case.puzzle();
        // The player follows a solution, or presses anywhere.
        let presses =
            match solver().solve(&puzzle).unwrap().solution() {
                Some(solution) if rng.bool() => solution.presses().collect(),
                _ => Vec::from_iter((0..3).map(|_| {
                    Press::from((rng.usize(..puzzle.rules().button_count()), rng.u8(1..9)))
                })),
            };
        let listed = Vec::from_iter(
            presses
                .iter()
                .map(|press| case.press_as_json(press.button, press.times as i32)),
        );
        let reply = server.post(
            "/v1/check",
            &with(&case.request, json!({"presses": listed})),
        );

        let Ok(check) = solver().check(&puzzle, presses) else {
            reply.problem("invalid_field");
            refused += 1;
            continue;
        };
        let answer = reply.ok();
        assert_eq!(digits(&answer["board"]), check.puzzle.board());
        assert_eq!(answer["moves_used"], check.moves_used);
        assert_eq!(answer["minimum"].as_u64(), check.minimum);
        assert_same_outcome(&check.remaining, &answer["remaining"]);
        solved += usize::from(check.minimum.is_some());
    }
    assert!(solved > 10 && refused > 5, "{solved} {refused}");
}

#[test]
fn on_generating() {
    let server = Server::start(&[]);
    let mut made = 0;
    for (seed, case) in (0..).zip(cases(3)) {
        let recipe = Recipe::new(case.game.rules(), Goal::Board(case.goal.clone())).unwrap();
        let fields = json!({"seed": seed, "count": 2, "moves": 2});
        let reply = server.post("/v1/generate", &with(&case.request_of_rules(), fields));
        let Ok(generated) = solver().generate(&recipe.seed(seed).count(2).moves(2)) else {
            reply.problem("not_generated");
            continue;
        };
        let answer = reply.ok();
        for (index, generated) in generated.iter().enumerate() {
            assert_eq!(
                digits(&answer["puzzles"][index]["puzzle"]["board"]),
                generated.board
            );
            made += 1;
        }
    }
    assert!(made > 100, "{made}");
}

#[test]
fn on_inspecting() {
    let server = Server::start(&[]);
    for case in cases(4) {
        let found = solver()
            .inspect(&case.game.rules(), &Goal::Board(case.goal.clone()), 16)
            .unwrap();
        let answer = server.post("/v1/inspect", &case.request_of_rules()).ok();
        assert_eq!(answer["nullity"], found.nullity.unwrap());
        assert_eq!(answer["solvable_count"], found.solvable_count.unwrap());
        assert_eq!(answer["distances"], json!(found.distances.unwrap()));
        assert_eq!(
            digits(&answer["hardest"]["board"]),
            found.hardest.unwrap().board
        );
    }
}
