//! The routes and options for level designers.

use std::io::{BufRead, BufReader};

use serde_json::{Value, json};

use crate::support::server::Server;
use crate::support::{cases, dark, with};

#[test]
fn counts_and_nearest_boards_are_as_computed_elsewhere() {
    let (server, cases) = (Server::start(&[]), cases("design"));
    for case in &cases {
        let (request, answer) = (&case["request"], server.solve(&case["request"]));
        assert_eq!(
            (&answer["moves"], &answer["optimal_count"]),
            (&case["moves"], &case["optimal_count"])
        );
        assert_eq!(answer["nearest"]["changes"], case["changes"]);
        match answer["solutions"].as_array() {
            Some(grids) => {
                assert!(
                    answer["optimal_count"].as_str() == Some(&grids.len().to_string())
                        && grids.contains(&answer["grid"])
                )
            }
            None => assert_eq!(
                server.solve(&with(request, json!({"board": answer["nearest"]["board"]})))["status"],
                "optimal"
            ),
        }
    }
    let puzzles = Vec::from_iter(cases.iter().map(
        |case| json!({"board": case["request"]["board"], "states": case["request"]["states"]}),
    ));
    let batch = server
        .post(
            "/v1/batch?nearest&solutions=0&goal=0",
            &json!({"puzzles": puzzles}),
        )
        .ok();
    for (result, case) in batch["results"].as_array().unwrap().iter().zip(&cases) {
        assert_eq!(
            (&result["optimal_count"], &result["nearest"]["changes"]),
            (
                case.get("optimal_count").unwrap_or(&json!("0")),
                &case["changes"]
            )
        );
    }
    assert_eq!(server.solve(&dark(5)).get("optimal_count"), None);
    assert_eq!(
        server
            .solve(&with(
                &dark(123),
                json!({"solutions": 1, "timeout_ms": 200})
            ))
            .get("solutions"),
        Some(&Value::Null)
    );
}

/// The tables of three states, of the cube and of lit-only 5×5 take some seconds each.
fn published_tables(slow: bool) {
    let server = Server::start(&[]);
    let is_slow = |case: &Value| [20, 24, 30].contains(&case["hardest"].as_u64().unwrap());
    for case in cases("tables")
        .into_iter()
        .filter(|case| is_slow(case) == slow)
    {
        let answer = server
            .post(
                "/v1/inspect",
                &with(
                    &case["request"],
                    json!({"timeout_ms": if slow { 60_000 } else { 10_000 }}),
                ),
            )
            .ok();
        let hardest = &answer["hardest"];
        assert_eq!(
            (
                &hardest["status"],
                &hardest["moves"],
                &hardest["upper_bound"]
            ),
            (&json!("optimal"), &case["hardest"], &case["hardest"]),
            "{case}"
        );
        let mut posed = with(&case["request"], json!({"board": hardest["board"]}));
        posed.as_object_mut().unwrap().remove("shape");
        assert_eq!(server.solve(&posed)["moves"], case["hardest"]);
        assert!(
            ["nullity", "solvable_count"]
                .iter()
                .all(|&name| case.get(name).is_none_or(|value| answer[name] == *value))
        );
        if let Some(published) = case
            .get("distances")
            .or(case.get("distances_begin"))
            .and_then(Value::as_array)
        {
            let counts = Vec::from_iter(
                answer["distances"]
                    .as_array()
                    .unwrap()
                    .iter()
                    .map(|count| count.as_str().unwrap().parse::<u64>().unwrap()),
            );
            assert_eq!(json!(counts[..published.len()]), json!(published));
            assert_eq!(
                answer["solvable_count"],
                counts.iter().sum::<u64>().to_string()
            );
        }
    }
}

#[test]
fn the_quick_published_tables() {
    published_tables(false);
}

#[test]
#[ignore = "some seconds each"]
fn the_slow_published_tables() {
    published_tables(true);
}

#[test]
fn inspect_says_what_time_did_not_allow() {
    let answer = Server::start(&[])
        .post(
            "/v1/inspect",
            &json!({"rows": 19, "cols": 19, "quiet": 2, "timeout_ms": 500}),
        )
        .ok();
    assert_eq!(
        (
            &answer["stopped"],
            &answer["distances"],
            &answer["hardest"]["status"]
        ),
        (&json!("time"), &Value::Null, &json!("feasible"))
    );
    assert_eq!(
        (
            &answer["solution_count"],
            answer["quiet_patterns"].as_array().unwrap().len()
        ),
        (&json!("65536"), 2)
    );
}

#[test]
fn check_rates_a_finished_game() {
    let server = Server::start(&[]);
    let rating = |cols: &[u8]| {
        let presses = Vec::from_iter(cols.iter().map(|col| json!({"row": 0, "col": col})));
        let answer = server
            .post(
                "/v1/check",
                &json!({"board": ["110"], "goal": "off", "presses": presses}),
            )
            .ok();
        json!([answer["minimum"], answer["optimal"]])
    };
    assert_eq!(
        [rating(&[]), rating(&[0]), rating(&[1, 0, 1])],
        [json!([null, null]), json!([1, true]), json!([1, false])]
    );
}

#[test]
fn refusals_name_the_field() {
    let (server, lit) = (Server::start(&[]), json!({"board": ["110"], "mode": "lit"}));
    let refusals = [
        (
            "solve",
            with(&lit, json!({"solutions": 1})),
            "invalid_field",
            "/solutions",
            "`free`",
        ),
        (
            "solve",
            with(&lit, json!({"nearest": true})),
            "invalid_field",
            "/nearest",
            "`free`",
        ),
        (
            "solve",
            json!({"board": ["1"], "solutions": 1001}),
            "limit_exceeded",
            "/solutions",
            "--max-listed",
        ),
        (
            "generate",
            json!({"mode": "lit", "unique": true}),
            "invalid_field",
            "/unique",
            "`free`",
        ),
        (
            "generate",
            json!({"moves": 2, "max_moves": 3}),
            "invalid_field",
            "/max_moves",
            "`moves`",
        ),
        (
            "generate",
            json!({"min_moves": 4, "max_moves": 3}),
            "invalid_field",
            "/min_moves",
            "above",
        ),
        (
            "generate",
            json!({"min_moves": 4}),
            "invalid_field",
            "/min_moves",
            "`max_moves`",
        ),
        (
            "generate",
            json!({"distinct": true}),
            "invalid_field",
            "/distinct",
            "symmetry",
        ),
        (
            "generate",
            json!({"rows": 4, "cols": 4, "moves": 8}),
            "not_generated",
            "/moves",
            "more than 7.",
        ),
        (
            "generate",
            json!({"rows": 4, "cols": 4, "min_moves": 8, "max_moves": 99}),
            "not_generated",
            "/max_moves",
            "more than 7.",
        ),
        (
            "inspect",
            json!({"goal": "any"}),
            "invalid_field",
            "/goal",
            "`any`",
        ),
        (
            "inspect",
            json!({"rows": 300, "cols": 300}),
            "limit_exceeded",
            "/rows",
            "--max-inspect-cells",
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

#[test]
fn progress_comes_while_the_search_runs_and_a_hang_up_stops_each_job() {
    let (server, endless) = (
        Server::start(&[]),
        with(&dark(123), json!({"timeout_ms": 60_000})),
    );
    let mut lines = BufReader::new(server.begin("/v1/solve", "application/x-ndjson", &endless))
        .lines()
        .map(Result::unwrap);
    let line = lines
        .find(|line| line.starts_with(r#"{"progress""#) && !line.contains("null"))
        .unwrap();
    let progress = &serde_json::from_str::<Value>(&line).unwrap()["progress"];
    assert!(
        progress["lower_bound"].as_u64().unwrap() <= 6809
            && progress["moves"].as_u64().unwrap() >= 6809
    );
    drop(lines);
    server.await_metric("flipflop_jobs_running", 0.0);

    let ordered = json!({"board": vec!["0".repeat(8); 8], "states": 5, "mode": "unlit", "goal": 1});
    for (route, request) in [
        ("inspect", json!({"rows": 39, "cols": 39})),
        ("solve", ordered),
    ] {
        let connection = server.begin(
            &format!("/v1/{route}"),
            "*/*",
            &with(&request, json!({"timeout_ms": 60_000})),
        );
        server.await_metric("flipflop_jobs_running", 1.0);
        drop(connection);
        server.await_metric("flipflop_jobs_running", 0.0);
    }
    let quick = server.send(
        "POST",
        "/v1/solve",
        &[("accept", "application/x-ndjson")],
        "RRG/RGG",
    );
    assert_eq!(quick.header("x-accel-buffering"), "no");
    assert_eq!(
        serde_json::from_str::<Value>(quick.text.lines().last().unwrap()).unwrap()["moves"],
        3
    );
}

#[test]
fn the_picture_shows_the_board_beside_its_presses() {
    let server = Server::start(&[]);
    let picture = |request: &Value| server.picture("/v1/solve", request);
    let (pixels, width) = picture(&json!({"board": ["110"], "goal": "off"}));
    // A point in each cell that is clear of its digit. The second panel begins 32 pixels after the first.
    let [a, b, c, d, e, f] = [0, 48, 96, 176, 224, 272].map(|left| pixels[24 * width + 24 + left]);
    assert!(a == b && c == e && e == f && a != c && d != a && d != c);
    for request in cases("games")
        .iter()
        .step_by(4)
        .map(|case| case["request"].clone())
        .chain([dark(1100), json!({"board": "0", "masks": ["1", "1", "0"]})])
    {
        assert!(
            std::collections::BTreeSet::from_iter(picture(&request).0).len() >= 2,
            "{request}"
        );
    }
}
