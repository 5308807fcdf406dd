//! What solve and batch answer, against published minima and an independent search.

use fastrand::Rng;
use serde_json::{Value, json};

use crate::support::oracle::{Game, digits};
use crate::support::server::Server;
use crate::support::{cases, dark, eventually, with};

/// Checks the presses against the grid, and replays them.
#[track_caller]
fn assert_solves(game: &Game, board: &[u8], goal: &[u8], answer: &Value) {
    let grid = digits(&answer["grid"]);
    assert_eq!(game.play(board, &grid), goal);
    assert_eq!(
        answer["moves"],
        grid.iter().map(|&times| u64::from(times)).sum::<u64>()
    );
    let mut listed = vec![0; grid.len()];
    for press in answer["presses"].as_array().unwrap() {
        let number = |name: &str| press[name].as_u64().map(|number| number as usize);
        let button = match number("button") {
            Some(button) => button,
            None => number("row").unwrap() * game.cols + number("col").unwrap(),
        };
        listed[button] += number("times").unwrap() as u8;
    }
    assert_eq!(listed, grid);
}

#[test]
fn the_contracts_example_is_answered_field_for_field() {
    let answer =
        Server::start(&[]).solve(&json!({"board": ["BBBGG", "BBBBG", "BBBBB", "GBBBB", "GGBBB"]}));
    let expected = json!({
        "status": "optimal", "moves": 2, "lower_bound": 2, "goal": "B",
        "presses": [{"row": 0, "col": 4, "times": 1}, {"row": 4, "col": 0, "times": 1}],
        "grid": ["00001", "00000", "00000", "00000", "10000"],
        "rows": 5, "cols": 5, "states": 3, "solution_count": "27", "method": ["reduction"],
        "elapsed_us": answer["elapsed_us"].as_u64().unwrap(),
    });
    assert_eq!(answer, expected);
}

#[test]
fn topcoder_boards_get_their_published_answers() {
    let server = Server::start(&[]);
    let cases = cases("flipflop-topcoder");
    assert_eq!(cases.len(), 61);
    for case in cases {
        let answer = server.solve(&json!({"board": case["board"]}));
        assert_eq!(answer["moves"], case["moves"], "{case}");
        let game = Game::plain(
            case["board"].as_array().unwrap().len(),
            case["board"][0].as_str().unwrap().len(),
            3,
        );
        let board = digits(&case["board"]);
        let goal = game.uniform(2);
        match answer["status"].as_str().unwrap() {
            "optimal" => assert_solves(&game, &board, &goal, &answer),
            _ => game.assert_certificate(&digits(&answer["certificate"]), &board, &goal),
        }
    }
}

#[test]
fn all_on_boards_get_their_published_answers() {
    let server = Server::start(&[]);
    let cases = cases("all-on");
    assert_eq!(cases.len(), 54);
    for case in cases {
        let n = case["n"].as_u64().unwrap() as usize;
        let answer = server.solve(&with(&dark(n), json!({"timeout_ms": 60_000})));
        let game = Game::plain(n, n, 2);
        assert_eq!(
            (&answer["status"], &answer["moves"], &answer["goal"]),
            (&json!("optimal"), &case["moves"], &json!("on"))
        );
        assert_solves(&game, &game.uniform(0), &game.uniform(1), &answer);
    }
}

#[test]
fn the_family_gets_its_answers_alone_and_in_a_batch() {
    let server = Server::start(&[]);
    let cases = cases("family");
    let requests: Vec<&Value> = cases.iter().map(|case| &case["request"]).collect();
    let batch = server.post("/v1/batch", &json!({"puzzles": requests})).ok();
    for (at, case) in cases.iter().enumerate() {
        let answer = server.solve(&case["request"]);
        assert_eq!(answer["moves"], case["moves"], "{case}");
        assert_eq!(batch["results"][at]["grid"], answer["grid"], "{case}");
        if answer["status"] == "optimal" {
            let checked = server
                .post(
                    "/v1/check",
                    &with(&case["request"], json!({"presses": answer["presses"]})),
                )
                .ok();
            assert_eq!(
                (&checked["solved"], &checked["moves_used"]),
                (&json!(true), &case["moves"]),
                "{case}"
            );
        }
    }
}

#[test]
fn random_rules_agree_with_brute_force() {
    let server = Server::start(&[]);
    let rng = &mut Rng::with_seed(7);
    for (states, most_cells) in [
        (2, 10),
        (3, 7),
        (4, 6),
        (6, 4),
        (8, 4),
        (9, 4),
        (12, 3),
        (16, 3),
    ]
    .repeat(15)
    {
        let game = Game::random(rng, states, most_cells);
        let goal = game.random_board(rng);
        let board = if rng.bool() {
            game.random_board(rng)
        } else {
            game.scrambled(rng, &goal, 30)
        };
        let request = game.request(&board, &goal);
        let reply = server.post("/v1/solve", &request);
        if reply.text.contains("matrix of 0s and 1s") {
            continue;
        }
        let answer = reply.ok();
        assert_eq!(
            answer["moves"],
            game.distances(&goal)
                .get(&board)
                .map_or(-1, |&moves| moves as i64),
            "{request}"
        );
        match answer["status"].as_str().unwrap() {
            "optimal" => assert_solves(&game, &board, &goal, &answer),
            _ => game.assert_certificate(&digits(&answer["certificate"]), &board, &goal),
        }
    }
}

#[test]
fn every_form_of_goal_is_read_and_named() {
    let server = Server::start(&[]);
    for (request, moves, goal) in [
        (json!({"board": ["RR"], "goal": "g"}), 1, "G"),
        (json!({"board": ["RR"], "goal": "Blue"}), 2, "B"),
        (json!({"board": ["RR"], "goal": 1}), 1, "G"),
        (json!({"board": ["GG"], "goal": "ANY"}), 0, "G"),
        (json!({"board": ["RG"], "goal": "any"}), -1, "any"),
        (json!({"board": ["RG"], "goal": ["GB"]}), 1, "board"),
        (json!({"board": ["00"], "states": 3}), 2, "2"),
        (json!({"board": ["00"], "game": "flipflop"}), 2, "B"),
        (json!({"board": ["11"], "goal": false}), 1, "off"),
        (json!({"board": ["##"], "goal": "."}), 1, "off"),
        (json!({"board": ["##"], "goal": [[true, true]]}), 0, "board"),
        (
            json!({"board": ["ww"], "symbols": "wb", "goal": "on"}),
            1,
            "b",
        ),
        (
            json!({"board": [[1, 1]], "symbols": "1234", "goal": 3}),
            2,
            "3",
        ),
        (
            json!({"board": [[1, 1]], "symbols": "NESW", "goal": 3}),
            2,
            "W",
        ),
        (
            json!({"board": [[1, 1]], "states": 12, "goal": 11}),
            10,
            "b",
        ),
    ] {
        let answer = server.solve(&request);
        assert_eq!(
            (&answer["moves"], &answer["goal"]),
            (&json!(moves), &json!(goal)),
            "{request}"
        );
        assert_eq!(answer.get("certificate"), None);
    }
}

#[test]
fn presses_are_left_out_when_compact_or_very_many() {
    let server = Server::start(&[]);
    assert!(server.solve(&dark(256))["presses"].is_array());
    assert_eq!(
        server
            .solve(&with(&dark(3), json!({"compact": true})))
            .get("presses"),
        None
    );
    let large = server.solve(&dark(1000));
    let game = Game::plain(1000, 1000, 2);
    assert_eq!(
        (large.get("presses"), &large["solution_count"]),
        (None, &json!("1"))
    );
    assert_eq!(
        game.play(&game.uniform(0), &digits(&large["grid"])),
        game.uniform(1)
    );
}

#[test]
fn a_search_that_is_cut_off_is_feasible() {
    let answer = Server::start(&[]).solve(&with(&dark(123), json!({"timeout_ms": 2000})));
    let game = Game::plain(123, 123, 2);
    assert_eq!(
        [&answer["status"], &answer["stopped"]],
        ["feasible", "time"]
    );
    assert!(answer["lower_bound"].as_u64().unwrap() < answer["moves"].as_u64().unwrap());
    assert_solves(&game, &game.uniform(0), &game.uniform(1), &answer);
}

#[test]
fn in_a_batch_a_bad_puzzle_fails_alone_and_a_hard_one_starves_none() {
    let puzzles = json!([dark(123), {"board": ["RRG", "RG"]}, ["RRG", "RGG"], 5, dark(100), {"board": ["1"], "gaol": 1}]);
    let results = &Server::start(&[])
        .post(
            "/v1/batch",
            &json!({"puzzles": puzzles, "timeout_ms": 3000, "compact": true}),
        )
        .ok()["results"];
    let seen = results.as_array().unwrap().iter().map(|result| {
        result
            .get("error")
            .map_or(&result["status"], |error| &error["pointer"])
    });
    assert_eq!(
        Vec::from_iter(seen),
        [
            "feasible",
            "/puzzles/1/board",
            "optimal",
            "/puzzles/3",
            "optimal",
            "/puzzles/5/gaol"
        ]
    );
    assert_eq!(
        (&results[2]["moves"], results[2].get("presses")),
        (&json!(3), None)
    );
}

#[test]
fn a_batch_pools_time_for_a_plan_and_spends_what_is_left() {
    let server = Server::start(&[]);
    let statuses = |puzzles: Vec<Value>, timeout_ms: u32| {
        let answer = server
            .post(
                "/v1/batch",
                &json!({"puzzles": puzzles, "compact": true, "timeout_ms": timeout_ms}),
            )
            .ok();
        Vec::from_iter(
            answer["results"]
                .as_array()
                .unwrap()
                .iter()
                .map(|result| result["status"].clone()),
        )
    };
    assert!(
        statuses(
            vec![with(&dark(64), json!({"pattern": "row_column"})); 200],
            30_000
        )
        .iter()
        .all(|status| status == "optimal")
    );
    assert!(
        statuses([vec![dark(61)], vec![dark(100); 400]].concat(), 5000)
            .iter()
            .all(|status| status == "optimal")
    );
}

#[test]
fn a_batch_that_is_out_of_time_makes_no_more_plans() {
    let server = Server::start(&[]);
    let holed = |at: usize| json!({"board": format!("{}_{}", "0".repeat(at % 100), "0".repeat(1 + at / 100))});
    let request = json!({"puzzles": Vec::from_iter((0..10_000).map(holed)), "timeout_ms": 1});
    eventually(|| {
        let reply = server.post("/v1/batch", &request);
        // On a busy machine so short a time can all go on the wait for a thread. That try shows
        // nothing.
        if reply.status == 503 && reply.text.contains("waiting for a core") {
            return false;
        }
        assert_eq!(reply.ok()["results"][9999]["stopped"], "time");
        true
    });
    assert!(server.metric("flipflop_plan_cache_misses_total") < 1000.0);
}

#[test]
fn accept_chooses_the_format() {
    let server = Server::start(&[]);
    let ask = |accept| server.send("POST", "/v1/solve", &[("accept", accept)], "RRG/RGG");
    for accept in [
        "text/plain",
        "text/*",
        "*/*, Text/Plain",
        "application/json;q=0.5, text/plain",
    ] {
        assert!(
            ask(accept).text.starts_with("optimal: 3 presses"),
            "{accept}"
        );
    }
    for accept in [
        "*/*",
        "application/json, text/plain, */*",
        "text/html",
        "text/plain;q=0",
        "nonsense",
    ] {
        assert_eq!(
            ask(accept).header("content-type"),
            "application/json",
            "{accept}"
        );
    }
}
