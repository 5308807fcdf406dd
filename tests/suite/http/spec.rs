//! Holds the service to what its OpenAPI document says.

use std::collections::BTreeSet;
use std::io::Read;

use serde_json::{Value, json};

use crate::support::server::{Server, rest};
use crate::support::{dark, run, with};

#[test]
fn the_spec_on_disk_is_the_codes() {
    let on_disk = include_str!("../../../openapi.yaml").replace("\r\n", "\n");
    let server = Server::start(&[]);
    assert!(
        run(&["openapi"], "").1 == on_disk,
        "it is stale: run `cargo run -- openapi > openapi.yaml`"
    );
    assert!(server.get("/openapi.yaml").text == on_disk);
    let spec = server.get("/openapi.json").ok();
    assert_eq!(spec["openapi"], "3.1.0");
    for reference in spec
        .to_string()
        .split("\"#")
        .skip(1)
        .filter(|rest| rest.starts_with('/'))
    {
        assert!(
            spec.pointer(reference.split('"').next().unwrap()).is_some(),
            "{reference:.60}"
        );
    }
}

#[test]
fn the_specs_examples_are_answered() {
    let server = Server::start(&[]);
    for (path, item) in server.get("/openapi.json").ok()["paths"]
        .as_object()
        .unwrap()
    {
        let Some(body) = item.pointer("/post/requestBody/content/application~1json") else {
            continue;
        };
        let examples = body["examples"]
            .as_object()
            .map_or(vec![&body["example"]], |named| {
                named.values().map(|example| &example["value"]).collect()
            });
        for example in examples {
            assert!(example.is_object(), "{path}");
            server.post(path, example).ok();
        }
    }
}

#[test]
fn the_spec_is_short_enough_to_read() {
    let lines = include_str!("../../../openapi.yaml").lines().count();
    assert!(lines <= 3000, "{lines}");
}

#[test]
fn the_example_of_an_answer_is_the_answer_to_the_first_example() {
    let server = Server::start(&[]);
    let spec = server.get("/openapi.json").ok();
    let body = &spec["paths"]["/v1/solve"]["post"]["requestBody"]["content"]["application/json"];
    let answer = server.solve(&body["examples"]["FlipFlop"]["value"]);
    let example = &spec["components"]["schemas"]["SolveAnswer"]["examples"][0];
    assert_eq!(
        with(example, json!({"elapsed_us": answer["elapsed_us"]})),
        answer
    );
}

/// All but that of a bug, which cannot be brought about.
#[test]
fn each_example_of_an_error_is_one_that_the_service_gives() {
    let server = Server::start(&["--threads", "1", "--queue", "0"]);
    let spec = server.get("/openapi.json").ok();
    let example = |name: &str| {
        let content = &spec["components"]["responses"][name]["content"];
        content["application/problem+json"]["example"].clone()
    };
    let send = |headers: &[_], body: &str| server.send("POST", "/v1/solve", headers, body).json();
    let announce = |server: &Server, length: usize| {
        let head =
            format!("POST /v1/solve HTTP/1.1\r\nHost: test\r\nContent-Length: {length}\r\n\r\n");
        let reply = rest(server.raw(&head)).replace("within 30 ms", "within 30000 ms");
        serde_json::from_str::<Value>(reply.split_once("\r\n\r\n").unwrap().1).unwrap()
    };
    assert_eq!(send(&[], r#"{"board":"#), example("BadRequest"));
    assert_eq!(send(&[], r#"{"gaol":0}"#), example("UnprocessableContent"));
    assert_eq!(
        send(&[("content-encoding", "br")], ""),
        example("UnsupportedMediaType")
    );
    assert_eq!(announce(&server, 1 << 30), example("ContentTooLarge"));

    let impatient = Server::start(&["--body-timeout-ms", "30"]);
    assert_eq!(announce(&impatient, 1), example("RequestTimeout"));
    let locked = Server::start(&["--api-key", "secret"]);
    assert_eq!(locked.get("/v1/info").json(), example("Unauthorized"));

    let endless = with(&dark(123), json!({"timeout_ms": 60_000}));
    let _running = server.begin("/v1/solve", "*/*", &endless);
    server.await_metric("flipflop_jobs_running", 1.0);
    assert_eq!(
        send(&[], &endless.to_string()),
        example("ServiceUnavailable")
    );
}

#[test]
fn a_route_answers_in_just_the_formats_that_it_lists() {
    let server = Server::start(&[]);
    let spec = server.get("/openapi.json").ok();
    for (path, item) in spec["paths"].as_object().unwrap() {
        let Some(operation) = item.get("post") else {
            continue;
        };
        let body = &operation["requestBody"]["content"]["application/json"];
        let example = body
            .get("example")
            .unwrap_or(&body["examples"]["FlipFlop"]["value"]);
        for format in [
            "application/json",
            "text/plain",
            "text/csv",
            "image/png",
            "application/x-ndjson",
        ] {
            let mut head = [0; 200];
            server
                .begin(path, format, example)
                .read_exact(&mut head)
                .unwrap();
            let is_given =
                String::from_utf8_lossy(&head).contains(&format!("content-type: {format}"));
            let is_listed = operation["responses"]["200"]["content"]
                .get(format)
                .is_some();
            assert_eq!(is_given, is_listed, "{format} of {path}");
        }
    }
}

/// A generated client sends them, whatever else it sends.
#[test]
fn sending_the_defaults_changes_no_answer() {
    let server = Server::start(&[]);
    let spec = server.get("/openapi.json").ok();
    let hexagons = json!({"board": ["10", "011", "10"], "layout": "hex", "mode": "lit"});
    let mut defaults = 0;
    for (route, schema, request) in [
        ("solve", "SolveRequest", hexagons.clone()),
        ("check", "CheckRequest", hexagons),
        (
            "generate",
            "GenerateRequest",
            json!({"layout": "cube", "seed": 1}),
        ),
        ("inspect", "InspectRequest", json!({"rows": 4, "cols": 4})),
        ("compare", "CompareRequest", dark(3)),
        ("analyze", "AnalyzeRequest", json!({"boards": ["00/00"]})),
    ] {
        let mut full = request.clone();
        for (name, field) in spec["components"]["schemas"][schema]["properties"]
            .as_object()
            .unwrap()
        {
            if let Some(default) = field.pointer("/allOf/0/default") {
                full[name] = default.clone();
                defaults += 1;
            }
        }
        let answer = |request| without_times(server.post(&format!("/v1/{route}"), request).ok());
        assert_eq!(answer(&full), answer(&request), "{full}");
    }
    assert_eq!(defaults, 31);
    // In a batch they would override what stands beside the puzzles.
    for schema in ["BatchRequest", "PuzzleRequest"] {
        assert!(
            !spec["components"]["schemas"][schema]
                .to_string()
                .contains(r#""default":"#)
        );
    }
}

fn without_times(value: Value) -> Value {
    match value {
        Value::Array(items) => items.into_iter().map(without_times).collect(),
        Value::Object(fields) => {
            let kept = fields
                .into_iter()
                .filter(|(name, _)| !name.ends_with("_us"));
            kept.map(|(name, field)| (name, without_times(field)))
                .collect()
        }
        scalar => scalar,
    }
}

/// A value of a field that is good by itself, on a board of 2×2.
fn good_value(field: &str) -> Value {
    match field {
        "buttons" => json!([[0]]),
        "masks" => json!(["1000"]),
        "edges" => json!([[0, 1]]),
        "locked" => json!([{"row": 0, "col": 0}]),
        "layout" => json!("hex_odd_rows"),
        "pattern" => json!("neighbours"),
        "mode" => json!("lit"),
        "sizes" => json!([2]),
        "costs" => json!([1, 2, 3, 4]),
        "shape" => json!(["00", "00"]),
        "boards" => json!([["00", "00"]]),
        "wrap" | "nearest" | "unique" => json!(true),
        _ => json!(2),
    }
}

/// The pairs of fields that the descriptions in a request's schema say cannot go together.
fn clashes_in(schema: &Value) -> BTreeSet<[&str; 2]> {
    let mut pairs = BTreeSet::new();
    for (name, field) in schema["properties"].as_object().unwrap() {
        let description = field["description"].as_str().unwrap_or_default();
        let mut others = Vec::new();
        if let Some((_, rest)) = description.split_once(" go with ") {
            others.extend(rest.split('`').skip(1).step_by(2));
        }
        if description.contains("Only in the mode `free`") {
            others.push("mode");
        }
        for other in others {
            pairs.insert([other.min(name), other.max(name)]);
        }
    }
    pairs
}

#[test]
fn each_clash_in_the_spec_is_refused() {
    let server = Server::start(&[]);
    let spec = server.get("/openapi.json").ok();
    for (route, schema, good, count) in [
        ("/v1/solve", "SolveRequest", dark(2), 18),
        ("/v1/generate", "GenerateRequest", json!({}), 22),
        ("/v1/analyze", "AnalyzeRequest", json!({}), 7),
    ] {
        let clashes = clashes_in(&spec["components"]["schemas"][schema]);
        assert_eq!(clashes.len(), count, "{clashes:?}");
        for [field, other] in clashes {
            let both = json!({field: good_value(field), other: good_value(other)});
            let reply = server.post(route, &with(&good, both));
            let pointer = &reply.problem("invalid_field")["pointer"];
            let blamed = pointer.as_str().unwrap().trim_start_matches('/');
            assert!([field, other].contains(&blamed), "{}", reply.text);
        }
    }
}
