//! What a request says of itself in its line of the log.

use serde_json::{Value, json};

use crate::support::oracle::Game;
use crate::support::server::Server;
use crate::support::{dark, eventually, program, with};

pub const TRACE: &str = "4bf92f3577b34da6a3ce929d0e0e4736";
pub const CALLER: &str = "00f067aa0ba902b7";

pub fn server_with(variables: &[(&str, &str)]) -> Server {
    let flags = ["--port", "0", "--log-format", "json"];
    Server::of(program().args(flags).envs(variables.iter().copied()))
}

/// Sends a request, and gives its line of the log.
pub fn logged(server: &Server, path: &str, headers: &[(&str, &str)], body: &Value) -> Value {
    let reply = server.send("POST", path, headers, body.to_string());
    let id = reply.header("x-request-id");
    eventually(|| server.log().contains(id));
    let log = server.log();
    serde_json::from_str(log.lines().find(|line| line.contains(id)).unwrap()).unwrap()
}

#[track_caller]
pub fn assert_has(found: &Value, expected: Value) {
    for (name, value) in expected.as_object().unwrap() {
        assert_eq!(&found[name], value, "{name} in {found}");
    }
}

#[test]
fn a_request_whose_client_left_says_what_it_cost() {
    let server = server_with(&[]);
    let client = server.begin("/v1/solve", "application/json", &dark(123));
    server.await_metric("flipflop_jobs_running", 1.0);
    drop(client);

    eventually(|| server.log().contains(r#""status":499"#));
    let line: Value = serde_json::from_str(server.log().lines().last().unwrap()).unwrap();
    assert_has(&line, json!({"status": 499, "rows": 123}));
    assert!(line["cpu_us"].as_u64() > Some(0), "{line}");
    assert!(line["waited_us"].is_u64(), "{line}");
}

#[test]
fn a_solve_that_ran_out_of_time_says_so() {
    let server = server_with(&[("FLIPFLOP_API_KEY", "abc")]);
    let traceparent = format!("00-{TRACE}-{CALLER}-01");
    let headers = [
        ("authorization", "Bearer abc"),
        ("traceparent", &traceparent),
    ];
    let request = with(&dark(123), json!({"timeout_ms": 300}));
    let line = logged(&server, "/v1/solve", &headers, &request);

    // SHA-256's own test vector for `abc` begins so.
    assert_has(
        &line,
        json!({"key": "ba7816bf", "peer": "127.0.0.1", "trace_id": TRACE}),
    );
    assert_has(
        &line,
        json!({"outcome": "feasible", "stopped": "time", "puzzles": null}),
    );
    assert_has(
        &line,
        json!({"status": 200, "rows": 123, "cols": 123, "states": 2}),
    );
    let micros = |name: &str| line[name].as_u64().unwrap();
    assert!(
        micros("cpu_us") > 1000 && micros("waited_us") < micros("duration_us"),
        "{line}"
    );

    let refused = logged(
        &server,
        "/v1/solve",
        &[("authorization", "Bearer abd")],
        &request,
    );
    assert_has(
        &refused,
        json!({"status": 401, "key": null, "trace_id": null, "cpu_us": null}),
    );
}

#[test]
fn every_route_logs_the_size_of_its_work() {
    let server = server_with(&[]);
    let board = json!({"board": ["RRG", "RGG"]});
    let outline = json!({"rows": 2, "cols": 3, "game": "flipflop"});
    let three = with(&outline, json!({"count": 3}));
    for (route, request, outcome, puzzles) in [
        ("solve", board.clone(), json!("optimal"), json!(null)),
        ("check", board.clone(), json!("optimal"), json!(null)),
        ("compare", board.clone(), json!("optimal"), json!(null)),
        (
            "batch",
            json!({"puzzles": ["1/0", board, "R/"]}),
            json!(null),
            json!(3),
        ),
        ("generate", three.clone(), json!(null), json!(3)),
        ("analyze", three, json!(null), json!(3)),
        ("inspect", outline, json!(null), json!(null)),
    ] {
        for accept in ["application/json", "application/x-ndjson"] {
            let line = logged(
                &server,
                &format!("/v1/{route}"),
                &[("accept", accept)],
                &request,
            );
            assert_has(
                &line,
                json!({"rows": 2, "cols": 3, "states": 3, "stopped": null}),
            );
            assert_has(&line, json!({"outcome": outcome, "puzzles": puzzles}));
            assert!(
                line["cpu_us"].is_u64() && line["waited_us"].is_u64(),
                "{line}"
            );
        }
    }

    let hurried = json!({"puzzles": [dark(3), dark(123)], "timeout_ms": 300});
    let line = logged(&server, "/v1/batch", &[], &hurried);
    assert_has(
        &line,
        json!({"outcome": "feasible", "stopped": "time", "rows": 123}),
    );
}

#[test]
fn a_refusal_says_what_it_lacked() {
    let server = server_with(&[("FLIPFLOP_THREADS", "1"), ("FLIPFLOP_QUEUE", "0")]);
    let endless = with(&dark(123), json!({"timeout_ms": 60_000}));
    let _running = server.begin("/v1/solve", "*/*", &endless);
    server.await_metric("flipflop_jobs_running", 1.0);
    let line = logged(&server, "/v1/solve", &[], &endless);
    assert_has(
        &line,
        json!({"status": 503, "resource": "queue", "rows": 123}),
    );
}

#[test]
fn a_nearest_board_that_is_not_proven_says_why() {
    let server = server_with(&[]);
    let game = Game::plain(123, 123, 2);
    let board = game.write(&game.random_board(&mut fastrand::Rng::with_seed(1)));
    let request = json!({"board": board, "nearest": true, "timeout_ms": 300});
    assert_has(
        &server.solve(&request)["nearest"],
        json!({"status": "feasible", "stopped": "time"}),
    );
    assert_has(
        &logged(&server, "/v1/solve", &[], &request),
        json!({"outcome": "unsolvable", "stopped": "time"}),
    );
}
