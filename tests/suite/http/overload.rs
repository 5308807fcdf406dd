//! Bounds, time-outs and stopping.

use std::io::{Read, Write};
use std::net::Shutdown;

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

    let queued = server.begin("/v1/solve", "*/*", &endless());
    server.await_metric(r#"flipflop_queue_depth{lane="long"}"#, 1.0);
    let refused = server.post("/v1/solve", &endless());
    assert_eq!(
        (
            refused.problem("overloaded")["status"].as_u64(),
            refused.header("retry-after")
        ),
        (Some(503), "1")
    );
    assert_eq!(
        server.metric(r#"flipflop_rejections_total{resource="queue"}"#),
        1.0
    );

    // The refusal of a batch's last puzzle is the refusal of the whole batch.
    let batch = json!({"puzzles": [dark(6), dark(123)], "timeout_ms": 60_000});
    server.post("/v1/batch", &batch).problem("overloaded");

    assert_eq!(server.solve(&dark(6))["moves"], 28);
    for (path, request) in [
        ("/v1/check", dark(6)),
        ("/v1/generate", json!({})),
        ("/v1/batch", json!({"puzzles": [dark(6)]})),
    ] {
        server.post(path, &request).ok();
    }
    drop((running, queued));
    server.await_metric(
        r#"flipflop_requests_total{route="/v1/solve",status="499"}"#,
        2.0,
    );
}

#[test]
fn races_and_analyses_leave_half_of_the_places_to_searches() {
    let server = Server::start(&["--threads", "1", "--queue", "3"]);
    let slow = json!({"timeout_ms": 60_000, "algorithms": ["backtracking"]});
    let races = [
        ("/v1/compare", with(&dark(10), slow.clone())),
        ("/v1/analyze", slow),
    ];
    let begin = |(path, request): &(&str, Value)| server.begin(path, "*/*", request);
    let _racing = races.each_ref().map(begin);
    server.await_metric(r#"flipflop_queue_depth{lane="long"}"#, 1.0);
    for (path, request) in &races {
        server.post(path, request).problem("overloaded");
    }

    let _searching = [(); 2].map(|()| server.begin("/v1/solve", "*/*", &endless()));
    server.await_metric(r#"flipflop_queue_depth{lane="long"}"#, 3.0);
}

#[test]
fn every_kind_of_job_is_answered_behind_long_searches() {
    let server = Server::start(&["--threads", "2"]);
    let buttons = Vec::from_iter((0..256).map(|button| vec![0; usize::from(button == 0)]));
    let hog = json!({"rows": 1, "cols": 1, "states": 16, "goal": "any", "buttons": buttons, "timeout_ms": 60_000});
    let _long = [
        ("/v1/solve", endless()),
        ("/v1/solve", endless()),
        ("/v1/generate", hog),
    ]
    .map(|(path, request)| server.begin(path, "*/*", &request));
    server.await_metric("flipflop_jobs_running", 2.0);
    for request in [dark(100), with(&dark(17), json!({"wrap": true})), dark(61)] {
        assert_eq!(server.solve(&request)["status"], "optimal");
    }
    let batch = server
        .post("/v1/batch", &json!({"puzzles": vec![dark(5); 50]}))
        .ok();
    assert!(
        batch["results"]
            .as_array()
            .unwrap()
            .iter()
            .all(|result| result["moves"] == 15)
    );
    assert_eq!(
        server.post("/v1/generate", &json!({"moves": 9})).ok()["puzzles"][0]["moves"],
        9
    );

    // A racer that waits for its turn still gets all of its time.
    let request = with(
        &dark(8),
        json!({"algorithms": ["greedy", "backtracking"], "timeout_ms": 100}),
    );
    let results = &server.post("/v1/compare", &request).ok()["results"];
    assert_eq!(
        [&results[0]["outcome"], &results[1]["outcome"]],
        ["solved", "timeout"]
    );
    assert!(
        results[1]["time"]["cpu_us"].as_f64().unwrap() > 99_000.0,
        "{results}"
    );
}

#[test]
fn time_that_was_lost_to_other_jobs_is_a_503() {
    let server = Server::start(&["--threads", "1"]);
    let hard = json!({"rows": 123, "cols": 123, "timeout_ms": 500});
    server.post("/v1/generate", &hard).problem("not_generated");
    let _long = [(); 3].map(|()| server.begin("/v1/solve", "*/*", &endless()));
    server.await_metric(r#"flipflop_queue_depth{lane="long"}"#, 2.0);
    let reply = server.post("/v1/generate", &hard);
    assert_eq!(
        (
            reply.problem("overloaded")["status"].as_u64(),
            reply.header("retry-after")
        ),
        (Some(503), "1")
    );
}

#[test]
fn work_that_can_never_fit_is_not_told_to_retry() {
    let batch = json!({"puzzles": vec![dark(20); 4000]});
    let answer = Server::start(&["--memory-budget-mb", "64"])
        .post("/v1/batch", &batch)
        .ok();
    assert!(
        answer["results"]
            .as_array()
            .unwrap()
            .iter()
            .all(|result| result["moves"] == 224)
    );
    Server::start(&["--memory-budget-mb", "24"])
        .post("/v1/batch", &batch)
        .problem("limit_exceeded");
}

#[cfg(unix)]
#[test]
fn what_a_shutdown_cuts_short_is_a_503_and_no_timeout() {
    let server = Server::start(&["--grace-ms", "200", "--threads", "4"]);
    let slow = json!({"timeout_ms": 60_000, "algorithms": ["backtracking"]});
    let boards = json!({"boards": [dark(2)["board"], dark(10)["board"]]});
    let clients = [
        server.begin("/v1/compare", "*/*", &with(&dark(10), slow.clone())),
        server.begin("/v1/analyze", "*/*", &with(&boards, slow.clone())),
        server.begin(
            "/v1/generate",
            "*/*",
            &json!({"rows": 123, "cols": 123, "timeout_ms": 60_000}),
        ),
    ];
    let stream = server.begin("/v1/analyze", "application/x-ndjson", &with(&boards, slow));
    server.await_metric("flipflop_jobs_running", 4.0);
    server.terminate();
    for reply in clients.map(rest) {
        assert!(
            reply.starts_with("HTTP/1.1 503") && reply.contains("retry-after: 1"),
            "{reply}"
        );
    }
    let lines = rest(stream);
    assert!(
        lines.contains(r#"{"board":"#) && lines.contains(r#"{"error":{"status":503"#),
        "{lines}"
    );
    // The stream began as a 200, but did not end as one.
    eventually(|| server.log().contains("stopped"));
    let log = server.log();
    let refusals = log.matches(r#"status=503 code="overloaded""#).count();
    assert_eq!(refusals, 4, "{log}");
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
        server
            .post("/v1/solve", &dark(2000))
            .problem("limit_exceeded")["detail"]
            .to_string()
            .contains("--memory-budget-mb")
    );
}

#[test]
fn a_search_beyond_the_memory_budget_is_feasible() {
    let answer = Server::start(&["--memory-budget-mb", "4"]).solve(&dark(79));
    assert_eq!(
        [&answer["status"], &answer["stopped"]],
        ["feasible", "memory"]
    );
}

#[test]
fn connections_beyond_the_limit_are_refused_but_probes_are_answered() {
    let server = Server::start(&["--max-connections", "1"]);
    let held = server.busy_connection();
    server.get("/v1/info").problem("overloaded");
    server.get("/healthz").ok();
    drop(held);
    eventually(|| server.get("/v1/info").status == 200);
}

#[test]
fn an_idle_connection_makes_room_for_a_new_one() {
    for sent in [
        "",
        "GET /healthz HTTP/1.1\r\nHo",
        "GET /healthz HTTP/1.1\r\nHost: test\r\n\r\n",
    ] {
        let server = Server::start(&["--max-connections", "2", "--idle-timeout-ms", "3600000"]);
        let mut busy = server.busy_connection();
        let idle = server.raw(sent);
        eventually(|| server.get("/v1/info").status == 200);
        assert_eq!(
            rest(idle).starts_with("HTTP/1.1 200"),
            sent.ends_with("\r\n\r\n")
        );

        busy.write_all(b"RRG/RGG  ").unwrap();
        let mut status = [0; 12];
        busy.read_exact(&mut status).unwrap();
        assert_eq!(&status, b"HTTP/1.1 200");
    }
}

#[test]
fn a_connection_keeps_its_place_until_its_answer_has_been_read() {
    let server = Server::start(&["--max-connections", "1"]);
    let mut reader = server.begin(
        "/v1/solve",
        "*/*",
        &with(&dark(600), json!({"timeout_ms": 60_000})),
    );
    reader.read_exact(&mut [0; 12]).unwrap();
    std::thread::sleep(std::time::Duration::from_millis(300));
    server.get("/v1/info").problem("overloaded");
    assert!(rest(reader).trim_end().ends_with('}'));
}

#[cfg(target_os = "linux")]
#[test]
fn the_default_budget_fits_a_limit_on_the_process() {
    let server = Server::after("ulimit -v 1048576", "");
    assert_eq!(server.get("/v1/info").ok()["memory_budget_mb"], 768);
    assert_eq!(server.solve(&dark(6))["moves"], 28);
}

#[cfg(unix)]
#[test]
fn connections_fit_the_limit_on_open_files() {
    for (limit, expected) in [
        ("ulimit -n 128", "max_connections=78"),
        ("ulimit -S -n 128", "max_connections=300"),
    ] {
        let server = Server::after(limit, "--max-connections 300");
        assert!(server.greeting.contains(expected), "{}", server.greeting);
        let _idle: Vec<_> = (0..150).map(|_| server.raw("")).collect();
        server.get("/healthz").ok();
        assert!(!server.log().contains("cannot accept"));
    }
}

#[test]
fn slow_and_idle_clients_are_cut_off() {
    let server = Server::start(&["--idle-timeout-ms", "1000", "--body-timeout-ms", "100"]);
    let silent = server.raw("");
    let slow_headers = server.raw("GET /healthz HTTP/1.1\r\nHo");
    let idle = server.raw("GET /healthz HTTP/1.1\r\nHost: test\r\n\r\n");
    let slow_body =
        server.raw("POST /v1/solve HTTP/1.1\r\nHost: test\r\nContent-Length: 9\r\n\r\nRG");
    assert_eq!(
        (rest(silent), rest(slow_headers)),
        (String::new(), String::new())
    );
    assert!(rest(idle).starts_with("HTTP/1.1 200"));
    let refusal = rest(slow_body);
    assert!(
        refusal.starts_with("HTTP/1.1 408") && refusal.contains("request_timeout"),
        "{refusal}"
    );
}

#[test]
fn a_hang_up_or_a_half_close_stops_the_job_whatever_follows_the_body() {
    let server = Server::start(&[]);
    for (after, how) in [
        ("\n", Shutdown::Both),
        ("\r\n", Shutdown::Write),
        ("", Shutdown::Write),
    ] {
        let mut client = server.begin("/v1/solve", "*/*", &endless());
        client.write_all(after.as_bytes()).unwrap();
        server.await_metric("flipflop_jobs_running", 1.0);
        client.shutdown(how).unwrap();
        server.await_metric("flipflop_jobs_running", 0.0);
    }
    server.await_metric(
        r#"flipflop_requests_total{route="/v1/solve",status="499"}"#,
        3.0,
    );
}

#[cfg(target_os = "linux")]
#[test]
fn a_slow_steady_reader_gets_all_of_a_large_answer() {
    let server = Server::start(&["--write-timeout-ms", "2000"]);
    let mut client = server.begin(
        "/v1/batch",
        "*/*",
        &json!({"puzzles": vec![dark(255); 12], "timeout_ms": 60_000}),
    );
    // In the write time-out it reads far less than a third of the largest send buffer.
    for _ in 0..80 {
        client.read_exact(&mut [0; 16 << 10]).unwrap();
        std::thread::sleep(std::time::Duration::from_millis(50));
    }
    assert!(rest(client).ends_with("}]}\n"));
    server.await_metric(
        r#"flipflop_requests_total{route="/v1/batch",status="200"}"#,
        1.0,
    );
}

#[test]
fn a_client_that_stops_reading_is_cut_off() {
    let server = Server::start(&["--write-timeout-ms", "100"]);
    let _stalled = server.begin(
        "/v1/batch",
        "*/*",
        &json!({"puzzles": vec![dark(255); 40], "timeout_ms": 60_000}),
    );
    server.await_metric(
        r#"flipflop_requests_total{route="/v1/batch",status="499"}"#,
        1.0,
    );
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
    assert_eq!(
        (&draining.ok()["moves"], draining.header("connection")),
        (&json!(28), "close")
    );
    assert!(rest(search).contains(r#""status":"feasible","stopped":"shutdown""#));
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
