//! The spans that are exported. These tests stop the service by a signal, which sends the last ones.

use std::net::TcpListener;

use opentelemetry_proto::tonic::common::v1::KeyValue;
use opentelemetry_proto::tonic::common::v1::any_value::Value as Attribute;
use opentelemetry_proto::tonic::trace::v1::span::SpanKind;
use serde_json::{Value, json};

use super::log::{CALLER, TRACE, assert_has, logged, server_with};
use crate::support::collector::{Collector, Temper};
use crate::support::server::Server;
use crate::support::{dark, eventually, program};

fn as_json(attributes: &[KeyValue]) -> Value {
    let pairs = attributes.iter().map(|pair| {
        let value = match pair.value.clone().unwrap().value.unwrap() {
            Attribute::StringValue(text) => json!(text),
            Attribute::IntValue(number) => json!(number),
            Attribute::DoubleValue(number) => json!(number),
            other => panic!("{other:?}"),
        };
        (pair.key.clone(), value)
    });
    Value::Object(pairs.collect())
}

fn hex(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("{byte:02x}")).collect()
}

/// Stops the server, and gives all that it logged after its first line.
fn stop(mut server: Server) -> String {
    server.terminate();
    assert!(server.child.wait().unwrap().success());
    eventually(|| server.log().contains("stopped"));
    server.log()
}

#[test]
fn spans_go_under_the_callers_trace_and_the_last_are_sent_at_shutdown() {
    let collector = Collector::start(Temper::Prompt);
    let server = server_with(&[
        ("OTEL_EXPORTER_OTLP_ENDPOINT", &collector.url),
        ("OTEL_EXPORTER_OTLP_HEADERS", "x-team=puzzles"),
        ("OTEL_RESOURCE_ATTRIBUTES", "region=north"),
        ("OTEL_BSP_SCHEDULE_DELAY", "600000"),
    ]);
    let traceparent = format!("00-{TRACE}-{CALLER}-01");
    let unsampled = format!("00-{}-{CALLER}-00", "1".repeat(32));
    let board = json!({"board": ["RRG", "RGG"], "id": "a secret"});
    let traced = logged(
        &server,
        "/v1/solve",
        &[("traceparent", &traceparent)],
        &board,
    );
    let streamed = logged(
        &server,
        "/v1/solve",
        &[("accept", "application/x-ndjson")],
        &board,
    );
    logged(&server, "/v1/solve", &[("traceparent", &unsampled)], &board);
    server.get("/healthz").ok();
    assert!(collector.exports().is_empty());
    stop(server);

    let export = &collector.exports()[0];
    assert!(export.head.starts_with("post /v1/traces ") && export.head.contains("x-team: puzzles"));
    let resource = export.body.resource_spans[0].resource.as_ref().unwrap();
    assert_has(
        &as_json(&resource.attributes),
        json!({"service.name": "flipflop", "region": "north"}),
    );

    let spans = collector.spans();
    assert_eq!(spans.len(), 10);
    assert!(!format!("{spans:?}").contains("RRG") && !format!("{spans:?}").contains("secret"));
    assert_eq!(traced["trace_id"], TRACE);
    for (line, parent) in [(traced, CALLER), (streamed, "")] {
        let mut own = Vec::from_iter(
            spans
                .iter()
                .filter(|span| line["trace_id"] == hex(&span.trace_id)),
        );
        own.sort_by_key(|span| span.start_time_unix_nano);
        let names = Vec::from_iter(own.iter().map(|span| &span.name));
        assert_eq!(names, ["POST /v1/solve", "wait", "read", "solve", "write"]);

        let request = own[0];
        assert_eq!(hex(&request.parent_span_id), parent);
        assert_eq!(request.kind(), SpanKind::Server);
        assert!(
            own[1..]
                .iter()
                .all(|phase| phase.parent_span_id == request.span_id)
        );
        let attributes = as_json(&request.attributes);
        assert_has(
            &attributes,
            json!({"http.response.status_code": 200, "outcome": "optimal"}),
        );
        assert_has(
            &attributes,
            json!({"request_id": line["request_id"], "cpu_us": line["cpu_us"]}),
        );
    }
}

#[test]
fn a_collector_that_is_slow_or_gone_holds_up_no_request_and_no_shutdown() {
    let stalled = Collector::start(Temper::Stalled);
    let gone = TcpListener::bind("127.0.0.1:0")
        .unwrap()
        .local_addr()
        .unwrap();
    for url in [stalled.url.clone(), format!("http://{gone}")] {
        // If a request or the shutdown waited for an export, this test would not end.
        let server = server_with(&[
            ("OTEL_EXPORTER_OTLP_ENDPOINT", &url),
            ("OTEL_EXPORTER_OTLP_TIMEOUT", "86400000"),
            ("OTEL_BSP_MAX_QUEUE_SIZE", "16"),
            ("OTEL_BSP_SCHEDULE_DELAY", "1"),
        ]);
        for _ in 0..200 {
            assert_eq!(server.solve(&dark(3))["moves"], 5);
        }
        let has_complained = || server.log().lines().any(|line| !line.contains(r#""INFO""#));
        eventually(has_complained);
        stop(server);
    }
    assert_eq!(stalled.exports().len(), 1);
}

#[test]
fn the_standard_variables_turn_the_export_off() {
    let collector = Collector::start(Temper::Prompt);
    for off in [
        ("OTEL_SDK_DISABLED", "true"),
        ("OTEL_TRACES_EXPORTER", "none"),
        ("OTEL_TRACES_SAMPLER", "always_off"),
    ] {
        let server = server_with(&[("OTEL_EXPORTER_OTLP_ENDPOINT", &collector.url), off]);
        server.solve(&dark(3));
        stop(server);
    }
    assert!(collector.exports().is_empty());
    assert!(
        server_with(&[("OTEL_EXPORTER_OTLP_ENDPOINT", "")])
            .greeting
            .contains(r#""exports_traces":false"#)
    );
}

#[test]
fn an_export_that_could_never_work_stops_the_start() {
    for (name, value) in [
        ("ENDPOINT", "127.0.0.1:4318"),
        ("PROTOCOL", "grpc"),
        ("PROTOCOL", "http/proto"),
        ("CERTIFICATE", "missing.pem"),
    ] {
        let mut command = program();
        command
            .args(["--port", "0"])
            .env("OTEL_EXPORTER_OTLP_ENDPOINT", "http://127.0.0.1:1");
        let output = command
            .env(format!("OTEL_EXPORTER_OTLP_{name}"), value)
            .output()
            .unwrap();
        let message = String::from_utf8(output.stderr).unwrap();
        assert!(
            !output.status.success() && message.contains(name),
            "{message}"
        );
    }
}

#[test]
fn at_the_level_debug_the_solvers_steps_lie_in_the_request() {
    let collector = Collector::start(Temper::Prompt);
    let server = server_with(&[
        ("FLIPFLOP_LOG_LEVEL", "debug"),
        ("OTEL_EXPORTER_OTLP_ENDPOINT", &collector.url),
    ]);
    let reply = server.send(
        "POST",
        "/v1/solve",
        &[("x-request-id", "slow-one")],
        dark(39).to_string(),
    );
    let moves = reply.ok()["moves"].clone();

    let log = stop(server);
    let mut lines = log
        .lines()
        .map(|line| serde_json::from_str::<Value>(line).unwrap());
    let proof = lines.find(|line| line["step"] == "prove").unwrap();
    assert_has(
        &proof,
        json!({"level": "DEBUG", "method": "quarters", "moves": moves, "lower_bound": moves}),
    );
    assert!(
        proof["estimate_us"].is_number() && proof["took_us"].is_number(),
        "{proof}"
    );
    assert_eq!(proof["span"]["request_id"], "slow-one", "{proof}");

    let spans = collector.spans();
    let solve = spans.iter().find(|span| span.name == "solve").unwrap();
    assert_has(
        &as_json(&solve.events.last().unwrap().attributes),
        json!({"method": "quarters", "step": "prove"}),
    );
}
