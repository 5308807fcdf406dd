//! Bounds, time-outs and stopping.

use serde_json::{Value, json};

use crate::support::server::{Server, rest};
use crate::support::{dark, eventually, with};

/// A search that lasts for as long as it may.
fn endless() -> Value {
    with(&dark(123), json!({"timeout_ms": 60_000, "compact": true}))
}

#[test]
fn a_full_pool_refuses_long_jobs_and_still_solves_small_ones() {
    let server = Server::start(&["--threads", "1", "--queue", "1"]);
    let running = server.begin("/v1/solve", "*/*", &endless());
    server.await_metric("flipflop_jobs_running", 1.0);

    let expired = server.solve(&with(&endless(), json!({"timeout_ms": 20})));
    assert_eq!((&expired["status"], &expired["moves"]), (&json!("unknown"), &Value::Null));

    let queued = server.begin("/v1/compare", "*/*", &dark(3));
    server.await_metric(r#"flipflop_queue_depth{lane="long"}"#, 1.0);
    let refused = server.post("/v1/solve", &endless());
    assert_eq!((refused.problem("overloaded")["status"].as_u64(), refused.header("retry-after")), (Some(503), "1"));
    assert_eq!(server.metric(r#"flipflop_rejections_total{resource="queue"}"#), 1.0);

    assert_eq!(server.solve(&dark(6))["moves"], 28);
    for (path, request) in
        [("/v1/check", dark(6)), ("/v1/generate", json!({})), ("/v1/batch", json!({"puzzles": [dark(6)]}))]
    {
        server.post(path, &request).ok();
    }
    drop(running);
    assert!(rest(queued).starts_with("HTTP/1.1 200"));
    server.await_metric(r#"flipflop_requests_total{route="/v1/solve",status="499"}"#, 1.0);
}

#[test]
fn memory_in_flight_is_bounded() {
    let server = Server::start(&["--memory-budget-mb", "16"]);
    let head = "POST /v1/solve HTTP/1.1\r\nHost: test\r\nContent-Length: 2000000\r\n\r\n";
    let hoarder = server.raw(&(head.to_owned() + &" ".repeat(1_900_000)));
    server.await_metric("flipflop_memory_reserved_bytes", 6.0 * 1_900_000.0);
    server.post("/v1/solve", &dark(700)).problem("overloaded");
    assert_eq!(server.solve(&dark(6))["moves"], 28);
    drop(hoarder);
    server.await_metric("flipflop_memory_reserved_bytes", 0.0);
    server.solve(&dark(700));
    assert!(
        server.post("/v1/solve", &dark(2000)).problem("limit_exceeded")["detail"]
            .to_string()
            .contains("--memory-budget-mb")
    );
}

#[test]
fn a_search_beyond_the_memory_budget_is_feasible() {
    let answer = Server::start(&["--memory-budget-mb", "4"]).solve(&with(&dark(79), json!({"timeout_ms": 60_000})));
    assert_eq!(answer["status"], "feasible");
}

#[test]
fn connections_beyond_the_limit_are_refused_but_probes_are_answered() {
    let server = Server::start(&["--max-connections", "1"]);
    let held = server.raw("");
    server.get("/v1/info").problem("overloaded");
    server.get("/healthz").ok();
    drop(held);
    eventually(|| server.get("/v1/info").status == 200);
}

#[test]
fn slow_and_idle_clients_are_cut_off() {
    let server = Server::start(&["--idle-timeout-ms", "1000", "--body-timeout-ms", "100"]);
    let silent = server.raw("");
    let slow_headers = server.raw("GET /healthz HTTP/1.1\r\nHo");
    let idle = server.raw("GET /healthz HTTP/1.1\r\nHost: test\r\n\r\n");
    let slow_body = server.raw("POST /v1/solve HTTP/1.1\r\nHost: test\r\nContent-Length: 9\r\n\r\nRG");
    assert_eq!((rest(silent), rest(slow_headers)), (String::new(), String::new()));
    assert!(rest(idle).starts_with("HTTP/1.1 200"));
    let refusal = rest(slow_body);
    assert!(refusal.starts_with("HTTP/1.1 408") && refusal.contains("request_timeout"), "{refusal}");
}

#[test]
fn a_client_that_stops_reading_is_cut_off() {
    let server = Server::start(&["--write-timeout-ms", "100"]);
    let _stalled = server.begin("/v1/batch", "*/*", &json!({"puzzles": vec![dark(255); 40], "timeout_ms": 60_000}));
    server.await_metric(r#"flipflop_requests_total{route="/v1/batch",status="200"}"#, 1.0);
    server.await_metric("flipflop_memory_reserved_bytes", 0.0);
}

#[cfg(unix)]
#[test]
fn sigterm_fails_readiness_then_cuts_searches_off_and_exits_with_0() {
    let mut server = Server::start(&["--drain-ms", "3000", "--grace-ms", "1000"]);
    let search = server.begin("/v1/solve", "*/*", &endless());
    server.await_metric("flipflop_jobs_running", 1.0);
    server.get("/readyz").ok();
    server.terminate();
    eventually(|| server.get("/readyz").status == 503);
    let draining = server.post("/v1/solve", &dark(6));
    assert_eq!((&draining.ok()["moves"], draining.header("connection")), (&json!(28), "close"));
    assert!(rest(search).contains(r#""status":"feasible""#));
    assert_eq!(server.child.wait().unwrap().code(), Some(0));
}

#[cfg(unix)]
#[test]
fn idle_connections_do_not_hold_up_a_stop() {
    let mut server = Server::start(&["--grace-ms", "600000", "--idle-timeout-ms", "600000"]);
    let _silent = server.raw("");
    server.get("/healthz").ok();
    server.terminate();
    eventually(|| server.child.try_wait().unwrap().is_some());
    assert_eq!(server.child.wait().unwrap().code(), Some(0));
}
