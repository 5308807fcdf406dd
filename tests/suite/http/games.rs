//! Modes, layouts, graphs and open goals, through the routes.

use serde_json::{Value, json};

use crate::support::server::Server;
use crate::support::{cases, dark, run, with};

#[test]
fn every_case_has_its_minimum_and_its_presses_pass_check() {
    let server = Server::start(&[]);
    let cases = cases("games");
    for case in &cases {
        let request = &case["request"];
        let answer = server.solve(&with(request, json!({"timeout_ms": 60_000})));
        assert_eq!(answer["moves"], case["moves"], "{request}");
        assert_ne!(answer["status"], "feasible");
        if request.get("mode").is_some() {
            assert_eq!(
                (answer.get("grid"), answer.get("solution_count")),
                (Some(&Value::Null), Some(&Value::Null))
            );
            let free = server.solve(&with(request, json!({"mode": null, "first": null})));
            assert_eq!(answer.get("certificate"), free.get("certificate"));
        } else if let Some(rows) = answer.get("grid").or(answer.get("certificate")) {
            let lengths = |rows: &Value| {
                Vec::from_iter(
                    rows.as_array()
                        .unwrap()
                        .iter()
                        .map(|row| row.as_str().unwrap().len()),
                )
            };
            assert_eq!(lengths(rows), lengths(&request["board"]));
        }
        if answer["status"] == "optimal" {
            let checked = server
                .post(
                    "/v1/check",
                    &with(request, json!({"presses": answer["presses"]})),
                )
                .ok();
            assert_eq!(
                (&checked["solved"], &checked["moves_used"]),
                (&json!(true), &case["moves"]),
                "{request}"
            );
        }
    }
    let puzzles = Vec::from_iter(cases.iter().map(|case| &case["request"]));
    let batch = server
        .post(
            "/v1/batch",
            &json!({"puzzles": puzzles, "timeout_ms": 60_000, "compact": true}),
        )
        .ok();
    for (result, case) in batch["results"].as_array().unwrap().iter().zip(&cases) {
        assert_eq!(result["moves"], case["moves"]);
        assert_eq!(
            result.get("presses").is_some(),
            case["request"].get("mode").is_some() && case["moves"] != -1
        );
    }
}

#[test]
fn hints_lead_to_the_goal_in_the_modes_minimum() {
    let server = Server::start(&[]);
    for mode in ["lit", "alternate"] {
        let made = server
            .post(
                "/v1/generate",
                &json!({"rows": 5, "cols": 5, "goal": "off", "mode": mode, "moves": 9, "seed": 1}),
            )
            .ok();
        let mut presses = Vec::new();
        for left in (0..=9).rev() {
            let checked = server
                .post(
                    "/v1/check",
                    &with(&made["puzzles"][0]["puzzle"], json!({"presses": presses})),
                )
                .ok();
            assert_eq!(checked["remaining"]["moves"], left);
            presses.push(checked["hint"].clone());
        }
    }
}

#[test]
fn generated_puzzles_keep_their_form_and_can_be_posted() {
    let server = Server::start(&[]);
    let requests = [
        (json!({"layout": "hex", "side": 3}), vec![3, 4, 5, 4, 3]),
        (
            json!({"layout": "hex", "shape": ["0", "0_", "000"], "states": 3, "goal": ["?", "1_", "0?2"]}),
            vec![1, 2, 3],
        ),
        (
            json!({"layout": "hex_odd_rows", "rows": 2, "cols": 4, "pattern": "neighbours"}),
            vec![4, 4],
        ),
        (
            json!({"layout": "cube", "side": 1, "mode": "lit", "goal": "off"}),
            vec![4, 4, 4],
        ),
        (
            json!({"edges": [[0, 1], [1, 2], [2, 0], [2, 4]], "mode": "alternate", "first": "unlit"}),
            vec![5],
        ),
    ];
    for (request, lengths) in requests {
        for made in server
            .post(
                "/v1/generate",
                &with(&request, json!({"count": 3, "seed": 1})),
            )
            .ok()["puzzles"]
            .as_array()
            .unwrap()
        {
            let rows = made["puzzle"]["board"].as_array().unwrap();
            assert_eq!(
                Vec::from_iter(rows.iter().map(|row| row.as_str().unwrap().len())),
                lengths
            );
            assert_eq!(
                server.solve(&made["puzzle"])["moves"],
                made["moves"],
                "{made}"
            );
            assert!(["layout", "mode", "first", "pattern"].iter().all(|&name| {
                request
                    .get(name)
                    .is_none_or(|value| made["puzzle"][name] == *value)
            }));
        }
    }
}

#[test]
fn a_question_mark_is_open_unless_it_is_a_symbol() {
    let server = Server::start(&[]);
    let answer = server.solve(&json!({"board": ["10_0"], "goal": ["00_?"]}));
    assert_eq!(answer["certificate"], json!(["11_0"]));
    assert_eq!(
        server.solve(&json!({"board": ["10"], "goal": ["0?"]}))["moves"],
        1
    );
    assert_eq!(
        server.solve(&json!({"board": ["10"], "goal": ["??"]}))["moves"],
        0
    );
    assert_eq!(
        server.solve(&json!({"board": ["!!"], "goal": ["!?"], "symbols": "!?"}))["moves"],
        -1
    );
}

#[test]
fn a_hexagon_may_be_drawn_and_is_drawn_back() {
    let (_, picture, _) = run(
        &["solve", "--layout", "hex", "--goal", "off"],
        "  1\r\n 1 1\r\n0 0 0\r\n",
    );
    assert!(
        picture.ends_with("Board    Presses\n  1        1\n 1 1      . .\n0 0 0    . . .\n"),
        "{picture}"
    );
    let (_, picture, _) = run(&["solve", "--mode", "lit", "--goal", "off"], "110");
    assert!(
        picture.ends_with("1 1 0\n\nPresses, in order\n 1. row 0, column 0\n"),
        "{picture}"
    );
}

#[test]
fn bad_input_names_the_place_and_the_mend() {
    let server = Server::start(&[]);
    let line = json!({"board": ["110"], "goal": "off"});
    let refusals = [
        (
            "solve",
            json!({"board": ["00", "0000"], "layout": "hex"}),
            "ragged_board",
            "/board",
            "row 1 has 4",
        ),
        (
            "solve",
            json!({"board": ["", "0"], "layout": "hex"}),
            "empty_board",
            "/board",
            "Row 0",
        ),
        (
            "solve",
            json!({"board": ["00", "00"], "layout": "hex"}),
            "ragged_board",
            "/board",
            "hex_odd_rows",
        ),
        (
            "solve",
            json!({"board": ["00", "000", "00"]}),
            "ragged_board",
            "/board",
            r#""layout":"hex""#,
        ),
        (
            "solve",
            json!({"board": ["000", "000"], "layout": "cube"}),
            "invalid_field",
            "/board",
            "fold onto each other",
        ),
        (
            "solve",
            json!({"board": ["00000"], "layout": "cube"}),
            "invalid_field",
            "/board",
            "5 cells",
        ),
        (
            "solve",
            with(&line, json!({"edges": [[0, 1], [1, 3]]})),
            "invalid_field",
            "/edges/1/1",
            "from 0 to 2",
        ),
        (
            "solve",
            with(&line, json!({"edges": [[1, 1]]})),
            "invalid_field",
            "/edges/0",
            "itself",
        ),
        (
            "solve",
            with(&line, json!({"edges": [[0, 1, 2]]})),
            "invalid_field",
            "/edges/0",
            "a pair",
        ),
        (
            "solve",
            with(&line, json!({"edges": [], "wrap": true})),
            "invalid_field",
            "/wrap",
            "`edges`",
        ),
        (
            "solve",
            with(&line, json!({"edges": [], "layout": "hex"})),
            "invalid_field",
            "/edges",
            "`layout`",
        ),
        (
            "solve",
            with(&line, json!({"layout": "hex", "pattern": "knight"})),
            "invalid_field",
            "/pattern",
            "neighbours",
        ),
        (
            "solve",
            with(&line, json!({"layout": "hex", "buttons": [[0]]})),
            "invalid_field",
            "/layout",
            "`buttons`",
        ),
        (
            "solve",
            with(&line, json!({"first": "lit"})),
            "invalid_field",
            "/first",
            "alternate",
        ),
        (
            "solve",
            with(
                &line,
                json!({"mode": "lit", "buttons": [[0], [1], [2], [0]]}),
            ),
            "invalid_field",
            "/mode",
            "4 buttons",
        ),
        (
            "solve",
            with(&dark(9), json!({"mode": "lit"})),
            "limit_exceeded",
            "/mode",
            "--max-mode-cells",
        ),
        (
            "compare",
            with(&line, json!({"mode": "lit"})),
            "invalid_field",
            "/mode",
            "`free`",
        ),
        (
            "compare",
            json!({"board": ["110"], "goal": ["0?0"]}),
            "invalid_field",
            "/goal",
            "race",
        ),
        (
            "generate",
            json!({"layout": "cube", "rows": 3}),
            "invalid_field",
            "/rows",
            "`side`",
        ),
        (
            "generate",
            json!({"side": 3}),
            "invalid_field",
            "/side",
            "`rows`",
        ),
        (
            "check",
            with(
                &line,
                json!({"mode": "lit", "presses": [{"row": 0, "col": 1}, {"row": 0, "col": 0}]}),
            ),
            "invalid_field",
            "/presses/1",
            "unlit",
        ),
        (
            "check",
            json!({"board": ["0", "00"], "layout": "hex", "presses": [{"row": 0, "col": 1}]}),
            "invalid_field",
            "/presses/0/col",
            "0 to 0",
        ),
    ];
    for (route, request, code, pointer, words) in refusals {
        let problem = server.post(&format!("/v1/{route}"), &request).problem(code);
        assert!(
            problem["pointer"] == pointer && problem["detail"].as_str().unwrap().contains(words),
            "{request}: {problem}"
        );
    }
}
