//! Generating boards, and checking a player's presses.

use std::collections::{HashMap, HashSet};

use serde_json::{Value, json};

use crate::support::oracle::{Game, digits};
use crate::support::server::Server;
use crate::support::with;

fn generate(server: &Server, request: &Value) -> Vec<Value> {
    server
        .post(
            "/v1/generate",
            &with(request, json!({"timeout_ms": 60_000})),
        )
        .ok()["puzzles"]
        .as_array()
        .unwrap()
        .clone()
}

#[test]
fn generated_puzzles_are_distinct_and_ready_to_post() {
    let server = Server::start(&[]);
    for request in [
        json!({}),
        json!({"game": "flipflop", "rows": 5, "cols": 5, "goal": "any"}),
        json!({"rows": 4, "cols": 4, "goal": "off", "moves": 7}),
        json!({"shape": ["0_00", "0000"], "states": 6, "pattern": "square", "wrap": true, "locked": [{"row": 1, "col": 1}]}),
        json!({"rows": 2, "cols": 3, "symbols": "abc", "pattern": [[0, 0], [1, 1]], "goal": ["abc", "cba"], "moves": 4}),
        json!({"rows": 1, "cols": 4, "symbols": "NESW", "buttons": [[0, 1], [0, 1, 2], [1, 2, 3], [2, 3]]}),
        json!({"shape": "3x1:cc8,a"}),
        json!({"symbols": ["3", "6", "9", "12"], "masks": ["210", "120"]}),
    ] {
        let request = with(&request, json!({"count": 7, "seed": 3}));
        let puzzles = generate(&server, &request);
        assert_eq!(
            HashSet::<String>::from_iter(puzzles.iter().map(Value::to_string)).len(),
            7
        );
        assert_eq!(puzzles, generate(&server, &request));
        for made in puzzles {
            assert_eq!(
                server.solve(&made["puzzle"])["moves"],
                made["moves"],
                "{made}"
            );
            assert!(
                made["moves"] != 0
                    && request
                        .get("moves")
                        .is_none_or(|moves| *moves == made["moves"]),
                "{made}"
            );
        }
    }
}

#[test]
fn a_seed_gives_the_same_boards_in_every_release() {
    let server = Server::start(&[]);
    let board = |request: Value| {
        generate(&server, &with(&request, json!({"seed": 1, "count": 2})))[1]["puzzle"]["board"]
            .clone()
    };
    assert_eq!(
        board(json!({"rows": 3})),
        json!(["111000", "100111", "000010"])
    );
    assert_eq!(
        board(json!({"shape": ["0_000", "00000"], "states": 6, "goal": "any"})),
        json!(["0_410", "21313"])
    );
    let unseeded = server.send("POST", "/v1/generate", &[], "").ok();
    assert_eq!(
        unseeded,
        server
            .post("/v1/generate", &json!({"seed": unseeded["seed"]}))
            .ok()
    );
}

#[test]
fn boards_are_uniform_over_the_solvable_ones() {
    let server = Server::start(&[]);
    let game = Game::plain(2, 3, 2);
    let mut counts = HashMap::new();
    for seed in 0..1500 {
        let made = &generate(&server, &json!({"rows": 2, "cols": 3, "seed": seed}))[0];
        *counts
            .entry(digits(&made["puzzle"]["board"]))
            .or_insert(0.0) += 1.0;
    }
    let solvable = game.distances(&game.uniform(1));
    assert!(
        counts.len() == 15
            && solvable.len() == 16
            && counts.keys().all(|board| solvable[board] > 0)
    );
    // With 14 degrees of freedom, chance exceeds 36.1 once in a thousand.
    assert!(
        counts
            .values()
            .map(|count: &f64| libm::pow(count - 100.0, 2.0) / 100.0)
            .sum::<f64>()
            < 36.1
    );
}

#[test]
fn every_board_of_a_distance_can_be_had_and_no_more() {
    let server = Server::start(&[]);
    let game = Game::plain(4, 4, 2);
    let distances = game.distances(&game.uniform(1));
    for moves in [1, 7] {
        let all: HashSet<_> = distances
            .iter()
            .filter(|&(_, &distance)| distance == moves)
            .map(|(board, _)| board.clone())
            .collect();
        let request = json!({"rows": 4, "cols": 4, "moves": moves, "seed": 1, "count": all.len()});
        assert_eq!(
            all,
            generate(&server, &request)
                .iter()
                .map(|made| digits(&made["puzzle"]["board"]))
                .collect()
        );
        let problem = server
            .post(
                "/v1/generate",
                &with(&request, json!({"count": all.len() + 1})),
            )
            .problem("not_generated");
        assert!(
            problem["detail"]
                .to_string()
                .contains(&format!("Only {} boards", all.len())),
            "{problem}"
        );
    }
}

#[test]
fn what_cannot_be_generated_says_whether_time_ran_out() {
    let server = Server::start(&[]);
    assert_eq!(
        generate(
            &server,
            &json!({"rows": 5, "cols": 5, "moves": 15, "count": 20, "seed": 1})
        )
        .len(),
        20
    );
    for (request, timed_out) in [
        (json!({"rows": 5, "cols": 5, "moves": 16}), false),
        (json!({"rows": 4, "cols": 4, "moves": 8}), false),
        (json!({"rows": 1, "cols": 2, "count": 2}), false),
        (json!({"rows": 123, "cols": 123, "timeout_ms": 50}), true),
    ] {
        let problem = server
            .post("/v1/generate", &request)
            .problem("not_generated");
        assert_eq!(
            problem["detail"].to_string().contains("time ran out"),
            timed_out,
            "{problem}"
        );
    }
}

#[test]
fn each_hint_shortens_the_way_by_one() {
    let server = Server::start(&[]);
    for rules in [
        json!({"game": "flipflop", "rows": 5, "cols": 5}),
        json!({"rows": 1, "cols": 3, "states": 4, "buttons": [[0, 1], [1, 2], [2]]}),
    ] {
        let made = &generate(&server, &with(&rules, json!({"seed": 2})))[0];
        let mut presses = Vec::new();
        let moves = made["moves"].as_u64().unwrap();
        for used in 0..=moves {
            let checked = server
                .post(
                    "/v1/check",
                    &with(&made["puzzle"], json!({"presses": presses})),
                )
                .ok();
            assert_eq!(
                (&checked["moves_used"], &checked["remaining"]["moves"]),
                (&json!(used), &json!(moves - used))
            );
            assert_eq!(
                (checked["solved"] == true, checked["hint"].is_null()),
                (used == moves, used == moves)
            );
            assert_eq!(
                server.solve(&with(&made["puzzle"], json!({"board": checked["board"]})))["moves"],
                moves - used
            );
            presses.push(checked["hint"].clone());
        }
    }
}

#[test]
fn presses_beyond_the_states_wrap_and_still_count() {
    let presses = json!([{"row": 0, "col": 0, "times": 255}, {"row": 0, "col": 0}]);
    let checked = Server::start(&[])
        .post("/v1/check", &json!({"board": ["RG"], "presses": presses}))
        .ok();
    assert_eq!(
        (&checked["board"], &checked["moves_used"]),
        (&json!(["GB"]), &json!(256))
    );
    assert_eq!(
        (&checked["remaining"]["status"], &checked["hint"]),
        (&json!("unsolvable"), &Value::Null)
    );
}

#[test]
fn presses_in_the_query_are_answered_as_their_objects_are() {
    let server = Server::start(&["--max-presses", "2"]);
    let cells = json!({"board": ["10_", "011"]});
    let lit = with(&cells, json!({"mode": "lit"}));
    let buttons = json!({"board": ["10"], "buttons": [[0], [0, 1]]});
    let cell = |row: u32, col: u32| json!({"row": row, "col": col});
    let button = |button: u32| json!({"button": button});
    for (puzzle, words, objects, pointer) in [
        (&cells, "", vec![], None),
        (&cells, "0,0+1,2", vec![cell(0, 0), cell(1, 2)], None),
        (&buttons, "1+0", vec![button(1), button(0)], None),
        (&cells, "2,0", vec![cell(2, 0)], Some("/presses/0/row")),
        (&cells, "0,3", vec![cell(0, 3)], Some("/presses/0/col")),
        (&cells, "0,2", vec![cell(0, 2)], Some("/presses/0")),
        (&cells, "0+8", vec![cell(0, 8)], Some("/presses/0/col")),
        (&buttons, "0,0", vec![button(0); 2], None),
        (&lit, "0,0+0,0", vec![cell(0, 0); 2], Some("/presses/1")),
        (&buttons, "2", vec![button(2)], Some("/presses/0/button")),
        (&buttons, "0+0+0", vec![button(0); 3], Some("/presses")),
    ] {
        let in_query = server.post(&format!("/v1/check?presses={words}"), puzzle);
        let in_body = server.post("/v1/check", &with(puzzle, json!({"presses": objects})));
        assert_eq!(in_query.json()["pointer"].as_str(), pointer, "{words}");
        for name in ["board", "moves_used", "code", "cause", "detail", "pointer"] {
            assert_eq!(in_query.json()[name], in_body.json()[name], "{words}");
        }
    }
    let cells_for_buttons = server.post("/v1/check?presses=0,0+1,1", &buttons);
    let problem = cells_for_buttons.problem("invalid_field");
    assert_eq!(problem["pointer"], "/presses");
    let three_numbers = server.post("/v1/check?presses=0,0,0", &cells);
    assert_eq!(
        three_numbers.problem("invalid_field")["pointer"],
        "/presses"
    );
}

#[test]
fn boards_are_generated_under_rules_of_every_kind() {
    let server = Server::start(&[]);
    let rng = &mut fastrand::Rng::with_seed(1);
    for states in (2..=6).cycle().take(150) {
        let game = Game::random(rng, states, 4096u32.ilog(states.into()) as usize);
        // With few cells, random buttons may look like a matrix, which is refused.
        if game.cells() < 4 {
            continue;
        }
        let goal = game.random_board(rng);
        let distances = game.distances(&goal);
        let farthest = distances.values().max().copied().filter(|&moves| moves > 0);
        let mut request = game.request(&goal, &goal);
        request["shape"] = request.as_object_mut().unwrap().remove("board").unwrap();
        for moves in farthest.into_iter().flat_map(|moves| [None, Some(moves)]) {
            let made = &generate(&server, &with(&request, json!({"seed": 1, "moves": moves})))[0];
            assert_eq!(
                made["moves"],
                distances[&digits(&made["puzzle"]["board"])],
                "{request}"
            );
            assert!(
                moves.is_none_or(|moves| made["moves"] == moves),
                "{request}"
            );
        }
    }
}

#[test]
fn buttons_with_no_size_get_a_board_that_fits_them() {
    let server = Server::start(&[]);
    let size = |request: Value| {
        let answer = server.solve(&generate(&server, &request)[0]["puzzle"]);
        json!([answer["rows"], answer["cols"]])
    };
    assert_eq!(size(json!({"buttons": [[0, 1], [3]]})), json!([1, 4]));
    assert_eq!(size(json!({"masks": ["110", "011"]})), json!([1, 3]));
    assert_eq!(size(json!({"buttons": [[0, 35]]})), json!([1, 36]));
    for (goal, expected) in [
        (json!(["10", "01"]), [2, 2]),
        (json!("10/01"), [2, 2]),
        (json!("10 0?"), [2, 2]),
        (json!("10010"), [1, 5]),
        (json!("off"), [1, 3]),
        (json!("1"), [1, 3]),
    ] {
        let request = json!({"buttons": [[0, 1], [2]], "goal": goal});
        assert_eq!(size(request), json!(expected), "{goal}");
    }
    let misspelt = server.post("/v1/generate", &json!({"buttons": [[5]], "goal": "onn"}));
    assert_eq!(misspelt.problem("invalid_field")["pointer"], "/goal");
}
