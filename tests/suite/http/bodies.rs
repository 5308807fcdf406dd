//! What may stand around the boards of a body, and how a body with several is cut up.

use std::io::Write;

use serde_json::{Value, json};

use crate::support::cases;
use crate::support::server::Server;

#[test]
fn a_code_fence_or_a_separator_line_is_no_part_of_the_body() {
    let server = Server::start(&[]);
    let solve = |body| server.send("POST", "/v1/solve", &[], body);
    for body in [
        "```\nRRG\nRGG\n```\n",
        "\n```json\r\n{\"board\":\"RRG/RGG\"}\r\n```",
        "sep=;\r\nR;R;G\r\nR;G;G\r\n",
    ] {
        assert_eq!(solve(body).ok()["moves"], 3, "{body}");
    }
    assert!(
        solve("\n```\nRRG\nRG\n```").problem("ragged_board")["detail"]
            .as_str()
            .unwrap()
            .contains("line 4")
    );
    assert!(
        solve(r#"[{"board":"RG"}]"#).problem("invalid_field")["detail"]
            .as_str()
            .unwrap()
            .contains("/v1/batch")
    );
}

fn each(results: &Value, pointer: &str) -> Value {
    results["results"]
        .as_array()
        .unwrap()
        .iter()
        .map(|result| result.pointer(pointer).cloned().unwrap_or_default())
        .collect()
}

#[test]
fn the_listed_inputs_are_read_or_refused() {
    let server = Server::start(&[]);
    for case in [cases("input"), cases("pasted")].concat() {
        let path = format!(
            "/v1/{}?{}",
            case["route"].as_str().unwrap(),
            case["query"].as_str().unwrap()
        );
        let as_curl_does = [("content-type", "application/x-www-form-urlencoded")];
        let reply = server.send("POST", &path, &as_curl_does, case["body"].as_str().unwrap());
        match case["code"].as_str() {
            Some(code) => drop(reply.problem(code)),
            None if case["route"] == "batch" => {
                assert_eq!(each(&reply.ok(), "/moves"), case["moves"], "{case}")
            }
            None => assert_eq!(reply.ok()["moves"], case["moves"], "{case}"),
        }
    }
}

#[test]
fn a_batch_has_defaults_and_repeats_ids() {
    let server = Server::start(&[]);
    let body = r#"{"goal": "off", "puzzles": [{"board": "11", "id": 12345678901234567890123}, "11",
        {"board": "11", "goal": "on", "id": "on"}, {"gaol": 1, "id": "typo"}, {"board": "11", "id": []}]}"#;
    let reply = server.send("POST", "/v1/batch?wrap=false", &[], body);
    assert_eq!(each(&reply.ok(), "/moves"), json!([1, 1, 0, null, null]));
    assert_eq!(
        each(&reply.ok(), "/id").as_array().unwrap()[1..],
        [json!(null), json!("on"), json!("typo"), json!(null)]
    );
    assert_eq!(
        reply.ok()["results"][4]["error"]["pointer"],
        "/puzzles/4/id"
    );
    assert!(reply.text.contains(r#""id":12345678901234567890123,"#));
}

#[test]
fn a_puzzle_of_a_batch_may_be_called_puzzles() {
    let server = Server::start(&[]);
    let line = r#"{"id":"puzzles","board":"00"}"#;
    for count in [1, 2] {
        let body = vec![line; count].join("\n");
        let answer = server.send("POST", "/v1/batch", &[], body.as_str()).ok();
        assert_eq!(each(&answer, "/id"), json!(vec!["puzzles"; count]));
        assert_eq!(each(&answer, "/moves"), json!(vec![1; count]));
    }
}

#[test]
fn check_takes_a_bare_board_as_solve_does() {
    let reply = Server::start(&[]).send("POST", "/v1/check?presses=0,0", &[], "RRG/RGG");
    assert_eq!(reply.ok()["board"], json!(["GGG", "GGG"]));
}

#[test]
fn a_batch_cuts_text_only_where_it_is_sure() {
    let server = Server::start(&[]);
    let batch =
        |query: &str, body: &str| server.send("POST", &format!("/v1/batch?{query}"), &[], body);
    for (query, body, rows) in [
        ("", "2\n110\n001\n\n11\n", json!([2, 1])),
        ("", "110\n\n001\n\n\n11\n\n10\n", json!([2, 2])),
        ("", "RRG/RGG\n\nRG/GG/BB", json!([2, 3])),
        ("", "2 3\n110\n001\n\n1x2\n11", json!([2, 1])),
        ("rows=2", "1,1\n1,0\n,\n0,0\n0,1", json!([2, 2])),
        (
            "",
            "3 2\r\n110\r\n001\r\n2\r\n11\r\n1\r\n1 2\r\n11",
            json!([2, null, 1]),
        ),
        ("states=3", "2 2\n1 0\n0 1\n2 2\n1 1\n0 0", json!([6])),
        ("", "[1 0]\n[0 1]\n\n[1 1]", json!([2, 1])),
        ("", "[[1 0]\n [0 1]]\n\n[[1 1]\n [0 0]]", json!([2, 2])),
        ("", "3\n101\n010\n111\n2\n10\n01\n0\n", json!([3, 2])),
        ("rows=2", "[1,0]\n[1,1]", json!([2])),
        ("cols=2", "[1,0]\n[1,1]", json!([2])),
        ("rows=2", "[1,0,0,1]\n[1,1,0,0]", json!([2, 2])),
        (
            "rows=2",
            "|1|1|\n|--|--|\n|1|0|\n\n|1|1|\n|--|--|\n|1|0|",
            json!([2, 2]),
        ),
        ("", r#"{"board": "11/10"}"#, json!([2])),
        ("", r#"[{"board": "11/10"}, "11"]"#, json!([2, 1])),
        (
            "",
            "[\"11\"]\n{\"board\":\n[1 0; 0 1]\n",
            json!([1, null, 2]),
        ),
    ] {
        assert_eq!(each(&batch(query, body).ok(), "/rows"), rows, "{body:?}");
    }
    let ragged = batch("", "11\n10\n\n11\n1").ok();
    assert!(
        ragged["results"][1]["error"]["detail"]
            .as_str()
            .unwrap()
            .contains("line 5"),
        "{ragged}"
    );
    batch("", "1,1\n1,0\n,\n0,0\n0,1").problem("ambiguous_board");
    batch("", "1\n0\n1").problem("ambiguous_board");
    batch("rows=2", "11\n10\n01").problem("invalid_field");
    batch("rows=2", "11\n\n10\n01\n11").problem("invalid_field");
    batch("", "{\"puzzles\":[\n{\"board\":\"1\"}\n").problem("malformed_body");
}

#[test]
fn a_gzipped_body_counts_as_what_it_holds() {
    let server = Server::start(&["--max-body-bytes", "1000"]);
    let zipped = |text: &str| {
        let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::default());
        encoder
            .write_all(text.as_bytes())
            .and_then(|()| encoder.finish())
            .unwrap()
    };
    let send = |coding, body: &[u8]| {
        server.send("POST", "/v1/solve", &[("content-encoding", coding)], body)
    };
    assert_eq!(send("GZip", &zipped("RRG/RGG")).ok()["moves"], 3);
    assert_eq!(send("identity", b"RRG/RGG").ok()["moves"], 3);
    assert!(
        send("gzip", &zipped(&"1".repeat(1001)))
            .problem("body_too_large")
            .to_string()
            .contains("--max-body-bytes")
    );
    send("gzip", &zipped("RRG/RGG")[..20]).problem("malformed_body");
    assert_eq!(
        send("br", b"1").problem("unsupported_encoding")["status"],
        415
    );
}
