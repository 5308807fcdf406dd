//! When something is missing from an answer, the reason that it gives is the true one.

use serde_json::{Value, json};

use crate::support::server::Server;
use crate::support::{dark, run, with};

fn not_generated(server: &Server, request: &Value) -> Value {
    server
        .post("/v1/generate", request)
        .problem("not_generated")
}

/// Proving the minimum of a random board of this size takes far longer than it is given.
fn too_slow() -> Value {
    json!({"rows": 123, "cols": 123, "timeout_ms": 300})
}

/// No 3×3 board needs more than nine moves.
fn impossible() -> Value {
    json!({"rows": 3, "cols": 3, "moves": 10})
}

#[test]
fn generate_gives_the_cause_of_its_failure() {
    let server = Server::start(&[]);
    assert_eq!(not_generated(&server, &too_slow())["cause"], "time");
    assert_eq!(not_generated(&server, &impossible())["cause"], "impossible");

    // To show that a solution is the only optimal one, every solution is looked at, and here there are too many.
    let problem = not_generated(
        &server,
        &json!({"rows": 53, "cols": 53, "states": 3, "moves": 1, "unique": true}),
    );
    assert_eq!(problem["cause"], "out_of_reach");
    assert!(
        !problem["detail"].as_str().unwrap().contains("ran out"),
        "{problem}"
    );
}

#[test]
fn the_exit_code_tells_lack_of_time_from_an_impossible_request() {
    assert_eq!(run(&["generate", "-"], too_slow().to_string()).0, 3);
    assert_eq!(run(&["generate", "-"], impossible().to_string()).0, 2);
}

#[test]
fn generate_quotes_the_request_as_it_was_made() {
    let server = Server::start(&[]);
    let range = json!({"rows": 2, "cols": 2, "count": 20, "min_moves": 1, "max_moves": 4});
    assert_eq!(
        not_generated(&server, &range)["detail"],
        "Only 15 boards need from 1 to 4 moves, and `count` asks for 20. By their moves, there are \
         4 with 1, 6 with 2, 4 with 3, 1 with 4. Ask for fewer boards."
    );

    let problem = not_generated(
        &server,
        &json!({"rows": 2, "cols": 2, "mode": "unlit", "goal": "off"}),
    );
    assert!(
        problem["detail"]
            .as_str()
            .unwrap()
            .ends_with("Try another goal or mode."),
        "{problem}"
    );
}

#[test]
fn a_solve_answer_says_why_it_lists_no_solutions() {
    let server = Server::start(&[]);
    let listed = server.solve(&with(&dark(5), json!({"solutions": 1})));
    assert!(listed.get("solutions_stopped").is_none(), "{listed}");

    let unproven = server.solve(&with(
        &dark(123),
        json!({"solutions": 1, "timeout_ms": 300}),
    ));
    assert_eq!(unproven["optimal_count"], Value::Null);
    assert_eq!(unproven["solutions_stopped"], "time");

    // One press, in the corner, solves it. But to count its ties would be to search all its solutions.
    let mut board = vec![vec![0; 53]; 53];
    for (row, col) in [(0, 0), (0, 1), (1, 0)] {
        board[row][col] = 2;
    }
    let uncounted = server.solve(&json!({"board": board, "states": 3, "goal": 0, "solutions": 1}));
    assert_eq!(uncounted["status"], "optimal");
    assert_eq!(uncounted["optimal_count"], Value::Null);
    assert_eq!(uncounted["solutions_stopped"], "out_of_reach");
}

#[test]
fn a_press_that_the_mode_forbids_has_its_own_cause() {
    let server = Server::start(&[]);
    let check = |row: usize| {
        let request = with(
            &dark(2),
            json!({"mode": "lit", "presses": [{"row": row, "col": 0}]}),
        );
        server.post("/v1/check", &request).problem("invalid_field")
    };
    assert_eq!(check(0)["cause"], "illegal_press");
    let off_the_board = check(2);
    assert!(off_the_board.get("cause").is_none(), "{off_the_board}");
}
