use std::io::{BufRead, BufReader};

use serde_json::{Value, json};

use crate::support::server::Server;
use crate::support::{dark, with};

fn column(rows: &Value, name: &str) -> Value {
    rows.as_array()
        .unwrap()
        .iter()
        .map(|row| row[name].clone())
        .collect()
}

#[test]
fn a_race_reports_each_algorithm_in_full() {
    let server = Server::start(&[]);
    let answer = server
        .post("/v1/compare", &with(&dark(4), json!({"repeats": 3})))
        .ok();
    assert_eq!(
        column(&answer["results"], "algorithm"),
        json!(["greedy", "divide_and_conquer", "backtracking", "bfs"])
    );
    for result in answer["results"].as_array().unwrap() {
        assert_eq!(
            (
                &result["outcome"],
                &result["fallback"],
                &result["time"]["runs"]
            ),
            (&json!("solved"), &Value::Null, &json!(3))
        );
        assert_eq!(
            result["optimal"],
            result["moves"] == answer["reference"]["moves"]
        );
        let time = |name: &str| result["time"][name].as_f64().unwrap();
        assert!(
            0.0 < time("min_us")
                && time("min_us") <= time("median_us")
                && time("mean_us") <= time("max_us")
                && time("cpu_us") > 0.0
        );
        let checked = server
            .post(
                "/v1/check",
                &with(&dark(4), json!({"presses": result["presses"]})),
            )
            .ok();
        assert_eq!(
            (&checked["solved"], &checked["moves_used"]),
            (&json!(true), &result["moves"])
        );
    }
}

#[test]
fn limits_are_reached_and_a_fallback_says_so() {
    let server = Server::start(&[]);
    let request = with(
        &dark(10),
        json!({"algorithms": ["BFS", "backtracking"], "timeout_ms": 1000, "state_cap": 500}),
    );
    let answer = server.post("/v1/compare", &request).ok();
    let results = &answer["results"];
    assert_eq!(column(results, "outcome"), json!(["state_cap", "timeout"]));
    assert_eq!(
        (column(results, "fallback"), column(results, "optimal")),
        (json!(["greedy", "greedy"]), json!([null, null]))
    );
    assert_eq!(
        (column(results, "moves"), &results[0]["work"]),
        (json!([44, 44]), &json!(500))
    );
    assert_eq!(column(&column(results, "time"), "runs"), json!([1, 1]));

    let alone = &server
        .post(
            "/v1/compare",
            &with(&request, json!({"fallback": false, "timeout_ms": 20})),
        )
        .ok()["results"][1];
    assert_eq!(
        (&alone["fallback"], &alone["moves"], &alone["presses"]),
        (&Value::Null, &Value::Null, &json!([]))
    );
}

#[test]
fn when_greedy_times_out_nothing_falls_back() {
    let request = with(
        &dark(10),
        json!({"game": "flipflop", "goal": "any", "timeout_ms": 1, "algorithms": ["greedy"]}),
    );
    let result = &Server::start(&[]).post("/v1/compare", &request).ok()["results"][0];
    assert_eq!(
        (&result["outcome"], &result["fallback"], &result["moves"]),
        (&json!("timeout"), &Value::Null, &Value::Null)
    );
}

#[cfg(target_os = "linux")]
#[test]
fn after_a_hang_up_no_racer_runs_on() {
    let server = Server::start(&["--threads", "4"]);
    let racers = || {
        let tasks = std::fs::read_dir(format!("/proc/{}/task", server.child.id()))
            .unwrap()
            .flatten();
        tasks
            .filter(|task| {
                std::fs::read_to_string(task.path().join("comm"))
                    .is_ok_and(|name| name == "helper\n")
            })
            .count()
    };
    for (path, accept, request) in [
        ("/v1/compare", "*/*", dark(10)),
        ("/v1/analyze", "application/x-ndjson", json!({"rows": 10})),
    ] {
        let client = server.begin(path, accept, &with(&request, json!({"timeout_ms": 60_000})));
        server.await_metric("flipflop_jobs_running", 1.0);
        drop(client);
        server.await_metric("flipflop_jobs_running", 0.0);
        crate::support::eventually(|| racers() == 0);
        server.await_metric("flipflop_memory_reserved_bytes", 0.0);
    }
}

#[test]
fn a_summary_keeps_fallbacks_apart() {
    let boards = json!([["001", "011", "111"], ["000", "000", "000"], ["10"]]);
    let request =
        json!({"boards": boards, "algorithms": ["bfs"], "state_cap": 20, "timeout_ms": 10_000});
    let answer = Server::start(&[]).post("/v1/analyze", &request).ok();
    let summary = &answer["summary"][0];
    assert_eq!(
        summary["outcomes"],
        json!({"solved": 1, "unsolvable": 1, "timeout": 0, "state_cap": 1})
    );
    assert_eq!(
        (
            &summary["mean_moves"],
            &summary["mean_moves_with_fallbacks"]
        ),
        (&json!(1.0), &json!(3.0))
    );
    assert_eq!(
        (
            &summary["fallbacks"],
            &summary["time"]["runs"],
            &summary["time_finished"]["runs"]
        ),
        (&json!(1), &json!(3), &json!(2))
    );
    assert_eq!(
        (column(&answer["boards"], "board"), &answer["truncated"]),
        (boards, &json!(false))
    );
}

#[test]
fn an_analysis_races_the_generators_boards_in_every_format() {
    let server = Server::start(&[]);
    let order = json!({"rows": 4, "cols": 4, "seed": 9, "timeout_ms": 10_000});
    let generated = server
        .post("/v1/generate", &with(&order, json!({"count": 30})))
        .ok();
    let boards = column(&column(&generated["puzzles"], "puzzle"), "board");
    let ask = |accept| {
        server.send(
            "POST",
            "/v1/analyze",
            &[("accept", accept)],
            order.to_string(),
        )
    };

    let whole = ask("application/json").ok();
    assert_eq!(
        (column(&whole["boards"], "board"), &whole["seed"]),
        (boards.clone(), &json!(9))
    );
    assert_eq!(
        column(&column(&whole["summary"], "outcomes"), "solved"),
        json!([30, 30, 30, 30])
    );

    let mut lines: Vec<Value> = ask("application/x-ndjson")
        .text
        .lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect();
    assert_eq!(
        column(&lines.pop().unwrap()["summary"], "mean_moves"),
        column(&whole["summary"], "mean_moves")
    );
    assert_eq!(column(&lines.into(), "board"), boards);

    let table = ask("text/csv").text;
    let records: Vec<_> = csv::Reader::from_reader(table.as_bytes())
        .into_records()
        .map(Result::unwrap)
        .collect();
    assert_eq!(
        (records.len(), &records[119][0], &records[119][3]),
        (120, "29", "bfs")
    );
    assert_eq!(
        server.send("POST", "/v1/solve", &[], &records[119][1]).ok()["moves"].to_string(),
        records[119][2]
    );
}

#[test]
fn a_callers_symbols_are_no_formula_in_csv() {
    let request = json!({"boards": [["=+", "++"]], "symbols": "=+"});
    let table = Server::start(&[])
        .send(
            "POST",
            "/v1/analyze",
            &[("accept", "text/csv")],
            request.to_string(),
        )
        .text;
    assert!(table.contains("\n0,|=+|++|,"), "{table}");
}

#[test]
fn a_stream_gives_each_board_as_it_ends() {
    let server = Server::start(&[]);
    let stream = server.begin(
        "/v1/analyze",
        "application/x-ndjson",
        &json!({"count": 1000}),
    );
    assert!(
        BufReader::new(&stream)
            .lines()
            .any(|line| line.unwrap().starts_with(r#"{"board":"#))
    );
    assert_eq!(server.metric("flipflop_jobs_running"), 1.0);
    server
        .send(
            "POST",
            "/v1/analyze",
            &[("accept", "application/x-ndjson")],
            r#"{"rows": 1, "cols": 1}"#,
        )
        .problem("not_generated");
}

#[test]
fn an_analysis_that_runs_out_of_time_is_truncated() {
    let answer = Server::start(&["--max-analyze-ms", "2000"])
        .post("/v1/analyze", &json!({"rows": 8, "count": 100}))
        .ok();
    assert_eq!(
        (
            &answer["truncated"],
            answer["boards"].as_array().unwrap().len() < 100
        ),
        (&json!(true), true)
    );
}

#[test]
fn a_table_of_no_boards_has_its_header() {
    let request = json!({"boards": [dark(10)["board"]], "timeout_ms": 60_000}).to_string();
    let table = Server::start(&["--max-analyze-ms", "200"]).send(
        "POST",
        "/v1/analyze",
        &[("accept", "text/csv")],
        request,
    );
    assert!(
        table.text.starts_with("index,board,") && table.text.lines().count() == 1,
        "{}",
        table.text
    );
}
