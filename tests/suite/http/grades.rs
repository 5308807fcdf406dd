//! Grades of a player's presses, against a search over all the positions.

use std::collections::HashMap;

use fastrand::Rng;
use serde_json::{Value, json};

use crate::support::server::Server;
use crate::support::{run, with};

/// A row of dials under masks, played with none of the product's code.
struct Toy {
    sizes: Vec<i64>,
    masks: Vec<Vec<i64>>,
    mode: &'static str,
    is_reversible: bool,
    costs: Option<Vec<i64>>,
    /// `None` is the goal `any`.
    goal: Option<Vec<i64>>,
}

/// The board, and in the mode `alternate` whether the last press was lit.
type Position = (Vec<i64>, Option<bool>);
/// The cost, and then the moves.
type Price = (i64, i64);

impl Toy {
    fn random(rng: &mut Rng) -> Self {
        let modes = [
            "free",
            "free",
            "free",
            "lit",
            "unlit",
            "alternate",
            "bounded",
        ];
        let mode = modes[rng.usize(..modes.len())];
        let is_free = mode == "free";
        let cells = rng.usize(2..=4);
        let mut sizes = vec![rng.i64(2..=4); cells];
        let are_mixed = is_free && rng.u8(..4) == 0;
        if are_mixed {
            sizes[0] += 2;
        }
        let buttons = if is_free { rng.usize(1..=9) } else { cells };
        let mask = |_| Vec::from_iter((0..cells).map(|_| rng.i64(-1..=1)));
        let masks = Vec::from_iter((0..buttons).map(mask));
        let costs = Vec::from_iter((0..buttons).map(|_| rng.i64(0..4)));
        let goal = Vec::from_iter(sizes.iter().map(|&size| rng.i64(0..size)));
        Self {
            is_reversible: (is_free || mode == "bounded") && rng.bool(),
            costs: Some(costs).filter(|_| is_free && rng.u8(..4) == 0),
            goal: Some(goal).filter(|_| are_mixed || rng.u8(..4) > 0),
            sizes,
            masks,
            mode,
        }
    }

    fn request(&self, board: &[i64], presses: &[(usize, i64)]) -> Value {
        let press = |&(button, times)| json!({"button": button, "times": times});
        json!({
            "board": [board], "states": self.sizes, "masks": self.masks, "mode": self.mode,
            "reversible": self.is_reversible, "costs": self.costs, "grade": true,
            "goal": self.goal.as_ref().map_or(json!("any"), |goal| json!([goal])),
            "presses": Vec::from_iter(presses.iter().map(press)),
        })
    }

    fn is_solved(&self, (board, _): &Position) -> bool {
        match &self.goal {
            Some(goal) => board == goal,
            None => board.iter().all(|&state| state == board[0]),
        }
    }

    fn after(&self, (board, was_lit): &Position, button: usize, way: i64) -> Option<Position> {
        let mask = self.masks.get(button)?;
        let is_lit = board.get(button).is_some_and(|&state| state != 0);
        let is_allowed = match self.mode {
            "lit" => is_lit,
            "unlit" => !is_lit,
            "alternate" => *was_lit != Some(is_lit),
            _ => way > 0 || self.is_reversible,
        };
        let mut next = Vec::new();
        for (cell, &size) in self.sizes.iter().enumerate() {
            let state = board[cell] + way * mask[cell];
            if self.mode == "bounded" && !(0..size).contains(&state) {
                return None;
            }
            next.push(state.rem_euclid(size));
        }
        is_allowed.then(|| (next, Some(is_lit).filter(|_| self.mode == "alternate")))
    }

    /// Each single press that is allowed, its price, and where it leads.
    fn steps(&self, position: &Position) -> Vec<(Value, Price, Position)> {
        let mut steps = Vec::new();
        for button in 0..self.masks.len() {
            let price = (self.costs.as_ref().map_or(0, |costs| costs[button]), 1);
            for way in [1, -1]
                .into_iter()
                .filter(|&way| way > 0 || self.is_reversible)
            {
                let press = json!({"button": button, "times": way});
                steps.extend(
                    self.after(position, button, way)
                        .map(|next| (press, price, next)),
                );
            }
        }
        steps
    }

    /// Breadth first, but a position is visited again if it is reached more cheaply.
    fn least_price(&self, start: &Position) -> Option<Price> {
        let mut known = HashMap::from([(start.clone(), (0, 0))]);
        let mut level = vec![start.clone()];
        while !level.is_empty() {
            for position in std::mem::take(&mut level) {
                for (_, price, next) in self.steps(&position) {
                    let price = sum(known[&position], price);
                    if known.get(&next).is_none_or(|&earlier| price < earlier) {
                        known.insert(next.clone(), price);
                        level.push(next);
                    }
                }
            }
        }
        known.retain(|position, _| self.is_solved(position));
        known.into_values().min()
    }

    fn grade(&self, board: &[i64], presses: &[(usize, i64)]) -> Value {
        let mut position = (board.to_vec(), None);
        let minimum = self.least_price(&position).map(|(_, moves)| moves);
        let mut solved_after = self.is_solved(&position).then_some(0);
        let mut moves = 0;
        let mut forbidden = None;
        for (index, &(button, times)) in presses.iter().enumerate() {
            let next = |from: &Position| self.after(from, button, times.signum());
            let path = std::iter::successors(next(&position), next);
            let path = Vec::from_iter(path.take(times.unsigned_abs() as usize));
            if path.len() as i64 != times.abs() {
                forbidden = Some(index);
                break;
            }
            for reached in path {
                position = reached;
                moves += 1;
                solved_after = solved_after.or(self.is_solved(&position).then_some(moves));
            }
        }

        let left = self.least_price(&position);
        let mut best = Vec::new();
        for (press, price, next) in self.steps(&position) {
            if self
                .least_price(&next)
                .is_some_and(|rest| Some(sum(rest, price)) == left)
            {
                best.push(press);
            }
        }
        let wasted = left
            .zip(minimum)
            .map(|((_, left), least)| moves + left - least);
        json!({
            "minimum": minimum, "wasted": wasted, "solved_after": solved_after,
            "forbidden": forbidden, "best_presses": best,
        })
    }
}

fn sum(one: Price, other: Price) -> Price {
    (one.0 + other.0, one.1 + other.1)
}

#[test]
fn grades_in_every_mode_agree_with_a_search_of_the_positions() {
    let server = Server::start(&[]);
    let mut rng = Rng::with_seed(36);
    let mut requests = Vec::new();
    let mut expected = Vec::new();
    for _ in 0..600 {
        let toy = Toy::random(&mut rng);
        let board = Vec::from_iter(toy.sizes.iter().map(|&size| rng.i64(0..size)));
        let mut presses = Vec::new();
        for _ in 0..rng.usize(..4) {
            let is_off_the_board = rng.u8(..20) == 0;
            let button = rng.usize(..toy.masks.len()) + 9 * usize::from(is_off_the_board);
            let way = if toy.is_reversible && rng.bool() {
                -1
            } else {
                1
            };
            presses.push((button, way * [1, 1, 2, 7][rng.usize(..4)]));
        }
        requests.push(toy.request(&board, &presses));
        expected.push(toy.grade(&board, &presses));
    }
    let has_choice = |grade: &&Value| grade["best_presses"][1].is_object();
    assert!(expected.iter().filter(has_choice).count() > 100);

    let batch = json!({"puzzles": requests, "timeout_ms": 60_000});
    let results = server.post("/v1/batch", &batch).ok()["results"].take();
    for (index, (request, expected)) in requests.iter().zip(&expected).enumerate() {
        assert_eq!(
            &results[index]["grade"], expected,
            "{request}\n{}",
            results[index]
        );
        if index % 10 == 0 {
            let mut alone = server.post("/v1/check", request).ok();
            alone["remaining"]["elapsed_us"] = results[index]["remaining"]["elapsed_us"].clone();
            assert_eq!(alone, results[index], "{request}");
        }
    }
}

#[test]
fn with_very_many_shortest_solutions_each_press_is_still_judged() {
    // Each light has three buttons of its own, so there are 3^5 solutions. The last button is of no use.
    let buttons = Vec::from_iter((0..15).map(|button| [button / 3]).chain([[5]]));
    let request = json!({"board": ["000001"], "buttons": buttons, "grade": true});
    let answer = Server::start(&[]).post("/v1/check", &request).ok();
    let best = (0..15).map(|button| json!({"button": button, "times": 1}));
    assert_eq!(answer["grade"]["best_presses"], Value::from_iter(best));
}

#[test]
fn a_counter_that_passes_its_goal_within_a_long_press_was_solved_there() {
    let request = json!({
        "board": [[0]], "states": "infinite", "goal": 3e12, "masks": [[3]], "grade": true,
        "presses": [{"button": 0, "times": 5}, {"button": 0, "times": 2e12}]
    });
    let answer = Server::start(&[]).post("/v1/check", &request).ok();
    let expected = json!({
        "minimum": 1_000_000_000_000u64, "wasted": null, "solved_after": 1_000_000_000_000u64,
        "forbidden": null, "best_presses": []
    });
    assert_eq!(answer["grade"], expected);
}

#[test]
fn a_forbidden_press_ends_only_a_graded_replay_and_what_is_no_press_stays_an_error() {
    let server = Server::start(&[]);
    let graded = json!({"board": ["RRG", "RGG"], "grade": true});
    for presses in [
        json!("0,0 5,0 0,2"),
        json!([[0, 0], [-1, 0]]),
        json!("0,0 -0,2"),
    ] {
        let request = with(&graded, json!({"presses": presses}));
        let answer = server.post("/v1/check", &request).ok();
        let figures = json!([answer["moves_used"], answer["grade"]["forbidden"]]);
        assert_eq!(figures, json!([1, 1]), "{presses}");
        let ungraded = with(&request, json!({"grade": false}));
        server.post("/v1/check", &ungraded).problem("invalid_field");
    }
    for presses in [json!("0,0 5,0 up"), json!([[5, 0], [0.5, 0]])] {
        let request = with(&graded, json!({"presses": presses}));
        server.post("/v1/check", &request).problem("invalid_field");
    }
}

#[test]
fn what_is_not_proven_in_time_is_null() {
    let hard = with(
        &crate::support::dark(123),
        json!({"grade": true, "timeout_ms": 100}),
    );
    let grade = Server::start(&[]).post("/v1/check", &hard).ok()["grade"].take();
    let expected = json!({
        "minimum": null, "wasted": null, "solved_after": null, "forbidden": null,
        "best_presses": null, "stopped": "time"
    });
    assert_eq!(grade, expected);
}

#[test]
fn a_batch_checks_just_the_puzzles_that_have_presses() {
    let lines = r#"{"board":"RRG/RGG","presses":"0,0 0,0 0,0 0,0 0,2 1,0","par":3}
{"board":"RRG/RGG"}
{"board":"RRG/RGG","presses":"0,0 9,9"}
{"board":"RRG/RGG","presses":"0"}
"#;
    let (code, text, _) = run(&["batch", "--grade"], lines);
    let lines = Vec::from_iter(text.lines());
    assert_eq!(
        lines[..3],
        [
            "1: solved in 6 presses; the proven minimum is 3; grade: minimum 3, 3 wasted, first solved \
             after 6 presses",
            "2: optimal: 3 presses to turn every cell B, the proven minimum",
            "3: not solved after 1 press; next, press row 0, column 2; from there, optimal: 2 presses to \
             turn every cell B, the proven minimum; grade: minimum 3, 0 wasted, the press at index 1 is \
             forbidden",
        ]
    );
    assert!(
        lines[3].starts_with("4: invalid_field") && code == 2,
        "{text}"
    );
}
