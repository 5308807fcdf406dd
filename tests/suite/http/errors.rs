//! Each fault of a request gets its status, its code and its place.

use serde_json::{Value, json};

use crate::support::server::{Server, rest};
use crate::support::{dark, with};

/// Each line is a route, the fields to add to a good request, the code, the pointer, and some words
/// of the detail.
const REFUSALS: &str = r#"
solve    | {"board": null}                             | invalid_field   | /board        | required
solve    | {"board": 5}                                | invalid_field   | /board        | array of rows
solve    | {"board": [1, 0]}                           | invalid_field   | /board/0      | a row
solve    | {"board": [[[1]]]}                          | invalid_field   | /board/0/0    | a cell
solve    | {"board": [[1, -1]]}                        | unknown_symbol  | /board/0/1    | `board[0][1]`
solve    | {"board": [[1, 0.5]]}                       | unknown_symbol  | /board/0/1    | 0.5
solve    | {"board": ["10", "12"], "states": 2}        | unknown_symbol  | /board        | row 1, column 1
solve    | {"board": [[1, 0], [1]]}                    | ragged_board    | /board        | row 1 has 1
solve    | {"board": [[]]}                             | empty_board     | /board        | no cells
solve    | {"Goal": 1}                                 | unknown_field   | /Goal         | mean `goal`
solve    | {"timeout": 1}                              | unknown_field   | /timeout      | mean `timeout_ms`
solve    | {"a/b~": 1}                                 | unknown_field   | /a~1b~0       | nearest
solve    | {"game": "chess"}                           | invalid_field   | /game         | lights_out, flipflop
solve    | {"states": 1}                               | invalid_field   | /states       | 2 to 1000000
solve    | {"states": 3, "symbols": "ab"}              | invalid_field   | /states       | `symbols` gives 2
solve    | {"symbols": "aba"}                          | invalid_field   | /symbols      | twice
solve    | {"symbols": "a b"}                          | invalid_field   | /symbols      | cannot hold
solve    | {"goal": 2}                                 | invalid_field   | /goal         | `any`
solve    | {"goal": ["1"]}                             | invalid_field   | /goal         | 2×2
solve    | {"goal": ["11", "_1"]}                      | invalid_field   | /goal         | row 1, column 0
solve    | {"timeout_ms": 0}                           | invalid_field   | /timeout_ms   | 1 to 60000
solve    | {"timeout_ms": 1e300}                       | limit_exceeded  | /timeout_ms   | 60000 (--max-timeout-ms)
solve    | {"compact": "perhaps"}                      | invalid_field   | /compact      | true or false
solve    | {"pattern": []}                             | invalid_field   | /pattern      | empty
solve    | {"pattern": [[0, 1, 2]]}                    | invalid_field   | /pattern/0    | [row, col]
solve    | {"pattern": [[0, -9]]}                      | limit_exceeded  | /pattern/0/1  | ±8 (--max-offset-reach)
solve    | {"locked": [{"row": 0, "col": 2}]}          | invalid_field   | /locked/0/col | 0 to 1
solve    | {"locked": [{"row": 0, "column": 1}]}       | unknown_field   | /locked/0/column | `col`
solve    | {"buttons": [[0]], "wrap": true}            | invalid_field   | /wrap         | `buttons`
solve    | {"buttons": [[4]]}                          | invalid_field   | /buttons/0/0  | 0 to 3
solve    | {"buttons": [[1]], "board": ["1_"]}         | invalid_field   | /buttons/0/0  | hole
solve    | {"buttons": [[1, 0, 1, 0], [0, 1, 1, 1]]}   | ambiguous_board | /buttons      | matrix
solve    | {"masks": ["110"]}                          | invalid_field   | /masks/0      | the board has 4
solve    | {"masks": [[1, 0, -16, 0]]}                 | invalid_field   | /masks/0/2    | -15 to 15
solve    | {"masks": ["01"], "board": ["1_"]}          | invalid_field   | /masks/0      | hole
solve    | {"masks": ["1100"], "buttons": [[0]]}       | invalid_field   | /masks        | `buttons`
solve    | {"symbols": ["up", "up"]}                   | invalid_field   | /symbols      | twice
compare  | {"algorithms": ["dfs"]}                     | invalid_field   | /algorithms/0 | divide_and_conquer
compare  | {"board": ["00000000000"]}                  | limit_exceeded  | /board        | 10×10
compare  | {"wrap": true}                              | invalid_field   | /wrap         | plain
compare  | {"states": 4}                               | invalid_field   | /states       | 2 or 3
compare  | {"repeats": 1001}                           | limit_exceeded  | /repeats      | 1000
compare  | {"state_cap": 10000001}                     | limit_exceeded  | /state_cap    | 10000000
check    | {"presses": [{"row": 2, "col": 0}]}         | invalid_field   | /presses/0/row | 0 to 1
check    | {"presses": [{"row": 0}]}                   | invalid_field   | /presses/0/col | required
check    | {"presses": [{"row": 0, "col": 0, "times": 256}]} | limit_exceeded | /presses/0/times | 255
check    | {"presses": [{"row": 0, "col": 1}], "board": ["1_"]} | invalid_field | /presses/0 | hole
generate | {"count": 1001}                             | limit_exceeded  | /count        | 1000 (--max-generate)
generate | {"rows": 2049}                              | limit_exceeded  | /rows         | 2048 (--max-plain-side)
generate | {"rows": 1000, "cols": 1000, "count": 5}    | limit_exceeded  | /count        | 4194304 (--max-cells)
generate | {"seed": 9007199254740992}                  | invalid_field   | /seed         | 9007199254740991
generate | {"rows": 2, "shape": ["00"]}                | invalid_field   | /rows         | `shape`
analyze  | {"cols": 11}                                | limit_exceeded  | /cols         | 10
analyze  | {"boards": [["1"]], "count": 2}             | invalid_field   | /count        | `boards`
analyze  | {"boards": [["1"], ["1_"]]}                 | invalid_field   | /boards/1     | full rectangle
batch    | {}                                          | invalid_field   | /puzzles      | required
"#;

#[test]
fn each_fault_gets_its_code_and_its_place() {
    let server = Server::start(&[]);
    for line in REFUSALS.trim().lines() {
        let [route, fields, code, pointer, words] =
            Vec::from_iter(line.split('|').map(str::trim))[..]
        else {
            panic!("{line}")
        };
        let good = if matches!(route, "solve" | "compare" | "check") {
            dark(2)
        } else {
            json!({})
        };
        let reply = server.post(
            &format!("/v1/{route}"),
            &with(&good, serde_json::from_str(fields).unwrap()),
        );
        assert_eq!(reply.status, 422, "{line}");
        let problem = reply.problem(code);
        assert!(
            problem["pointer"] == pointer && problem["detail"].as_str().unwrap().contains(words),
            "{line}\n{problem}"
        );
    }
}

#[test]
fn the_default_limits_hold_to_the_cell() {
    let server = Server::start(&[]);
    let row =
        |cols: usize, more: Value| with(&json!({"board": ["0".repeat(cols)], "goal": 0}), more);
    let limits: [(usize, &dyn Fn(usize) -> Value); 6] = [
        (2048, &|cols| row(cols, json!({}))),
        (65_536, &|cols| row(cols, json!({"states": 4}))),
        (64, &|side| {
            with(&dark(side), json!({"goal": 0, "pattern": "row_column"}))
        }),
        (4096, &|count| {
            row(
                4096,
                json!({"buttons": Vec::from_iter((0..count).map(|cell| [cell % 4096]))}),
            )
        }),
        (1_000_000, &|count| {
            row(2, json!({"buttons": [vec![0; count]]}))
        }),
        (64, &|count| row(2, json!({"pattern": vec![[0, 0]; count]}))),
    ];
    for (most, request) in limits {
        assert_eq!(server.solve(&request(most))["moves"], 0);
        assert!(
            server
                .post("/v1/solve", &request(most + 1))
                .problem("limit_exceeded")["detail"]
                .to_string()
                .contains(&format!("{most} (--max-"))
        );
    }
    let batch = |count| server.post("/v1/batch", &json!({"puzzles": vec![dark(1); count]}));
    assert_eq!(batch(10_000).ok()["results"][9999]["moves"], 1);
    batch(10_001).problem("limit_exceeded");
    server
        .post("/v1/batch", &json!({"puzzles": vec![dark(1024); 5]}))
        .problem("limit_exceeded");
}

#[test]
fn broken_bodies_are_malformed() {
    let server = Server::start(&[]);
    let deep = "[".repeat(1 << 20);
    for body in [
        br#"{"gaol": 1, "board": ["R""#,
        br#"{"board": ["R"]} x"#.as_slice(),
        b"{'board': ['R']}",
        b"[1,]",
        b"RG\n\xe9G",
        deep.as_bytes(),
    ] {
        let reply = server.send("POST", "/v1/solve", &[], body);
        assert_eq!(reply.status, 400);
        assert!(
            reply.problem("malformed_body")["detail"]
                .as_str()
                .unwrap()
                .to_lowercase()
                .contains("line")
        );
    }
    server
        .send("POST", "/v1/generate", &[], "RRG/RGG")
        .problem("malformed_body");
    server
        .send("POST", "/v1/solve", &[], deep + &"]".repeat(1 << 20))
        .problem("invalid_field");
}

#[test]
fn a_field_given_twice_must_agree() {
    let server = Server::start(&[]);
    server
        .send(
            "POST",
            "/v1/solve",
            &[],
            r#"{"board": ["1"], "goal": 0, "goal": 1}"#,
        )
        .problem("invalid_field");
    server
        .send(
            "POST",
            "/v1/solve?goal=on",
            &[],
            r#"{"board": ["1"], "goal": "off"}"#,
        )
        .problem("invalid_field");
    server
        .send("POST", "/v1/solve?gaol=on", &[], "1")
        .problem("unknown_field");
    assert_eq!(
        server
            .send(
                "POST",
                "/v1/solve?goal=0",
                &[],
                r#"{"board": ["1"], "goal": 0}"#
            )
            .ok()["moves"],
        1
    );
}

#[test]
fn routing_errors_are_problems() {
    let server = Server::start(&[]);
    assert_eq!(server.get("/v2/solve").problem("not_found")["status"], 404);
    for (reply, allowed) in [
        (server.get("/v1/solve"), "POST"),
        (server.post("/", &json!({})), "GET,HEAD"),
    ] {
        assert_eq!(
            (
                reply.problem("method_not_allowed")["status"].as_u64(),
                reply.header("allow")
            ),
            (Some(405), allowed)
        );
    }
}

#[test]
fn a_body_past_the_limit_is_refused_however_it_is_sent() {
    let server = Server::start(&["--max-body-bytes", "1000"]);
    assert_eq!(
        server
            .send("POST", "/v1/solve", &[], "1".repeat(1000))
            .status,
        200
    );
    server
        .send("POST", "/v1/solve", &[], "1".repeat(1001))
        .problem("body_too_large");
    assert_eq!(
        server
            .send("POST", "/v1/solve", &[], "1".repeat(20 << 20))
            .status,
        413
    );
    let chunked = format!(
        "POST /v1/solve HTTP/1.1\r\nHost: test\r\nTransfer-Encoding: chunked\r\n\r\n1000\r\n{}",
        "1".repeat(2000)
    );
    assert!(rest(server.raw(&chunked)).starts_with("HTTP/1.1 413"));
}
