//! Small requests that ask for much work or a huge answer. These tests hold what is answered. How long it takes is
//! for the trial `limits`.

use fastrand::Rng;
use num_bigint::BigUint;
use serde_json::{Value, json};

use crate::support::oracle::Game;
use crate::support::server::Server;
use crate::support::{dark, run, with};

fn two_to_the(power: u32) -> String {
    BigUint::from(2u8).pow(power).to_string()
}

fn length(list: &Value) -> usize {
    list.as_array().unwrap().len()
}

/// Rules to inspect, in which the first cells have a button each and all others may end in any state. Every count
/// of boards then has 79,000 digits.
fn mostly_ignored(button_count: usize) -> Value {
    let cells = "0".repeat(button_count) + &"?".repeat(256 * 256 - button_count);
    let goal = Vec::from_iter((0..256).map(|row| &cells[row * 256..][..256]));
    let buttons = Vec::from_iter((0..button_count).map(|cell| [cell]));
    json!({"rows": 256, "cols": 256, "states": 16, "goal": goal, "buttons": buttons})
}

/// A dark board on which a press moves a cell and the next in its ring. Each row has two optimal solutions.
fn dominoes(side: usize) -> Value {
    with(
        &dark(side),
        json!({"pattern": [[0, 0], [0, 1]], "wrap": true}),
    )
}

#[test]
fn check_replays_many_turns_of_a_long_button() {
    // The button moves its cell an even number of times, so the light stays on and every press is allowed.
    let presses = vec![json!({"button": 0, "times": 255}); 2001];
    let request = json!({"board": ["1"], "states": 2, "goal": "off", "buttons": [vec![0; 20_000]], "presses": presses});
    let server = Server::start(&[]);
    for mode in ["free", "lit"] {
        let answer = server
            .post("/v1/check", &with(&request, json!({"mode": mode})))
            .ok();
        assert_eq!(answer["board"], json!(["1"]));
        assert_eq!(answer["moves_used"], 2001 * 255);
    }
}

#[test]
fn a_batch_holds_one_copy_of_its_default_masks() {
    let rng = &mut Rng::with_seed(1);
    let mut bits = || String::from_iter((0..400).map(|_| rng.char('0'..='1')));
    let masks = Vec::from_iter((0..400).map(|_| bits()));
    // A board that equals a mask is one press from off.
    let puzzles = Vec::from_iter((0..1000).map(|index| json!({"board": [masks[index % 400]]})));
    let request = json!({"masks": masks, "states": 2, "goal": "off", "puzzles": puzzles, "timeout_ms": 60_000});
    let answer = Server::start(&["--memory-budget-mb", "32"])
        .post("/v1/batch", &request)
        .ok();
    assert_eq!(length(&answer["results"]), 1000);
    for result in answer["results"].as_array().unwrap() {
        assert_eq!(result["moves"], 1, "{result}");
    }
}

#[test]
fn a_batch_stops_reading_when_its_time_is_up() {
    // Each board has another size, so each needs its own rules from the shared edges. That would take many seconds.
    // With much less time, the wait for a thread could take it all, and the answer would rightly be a 503.
    let puzzles =
        Vec::from_iter((2..2002).map(|cells| json!({"id": cells, "board": ["0".repeat(cells)]})));
    let request = json!({"edges": vec![[0, 1]; 200_000], "puzzles": puzzles, "timeout_ms": 1000});
    let answer = Server::start(&[]).post("/v1/batch", &request).ok();
    let last = &answer["results"][1999];
    assert_eq!(last["id"], 2001);
    assert_eq!(last["status"], "unknown");
    assert_eq!(last["stopped"], "time");
    assert!(last.get("rows").is_none(), "{last}");
}

#[test]
fn an_analysis_stops_reading_when_its_time_is_up() {
    let padded_goal = "\n".repeat(4_000_000) + "off";
    let request = json!({"goal": padded_goal, "boards": vec!["01/10"; 1000]});
    let problem = Server::start(&["--max-analyze-ms", "1"])
        .post("/v1/analyze", &request)
        .problem("limit_exceeded");
    assert_eq!(problem["pointer"], "/boards");
}

#[test]
fn a_body_of_blank_lines_is_an_empty_board() {
    let server = Server::start(&[]);
    server
        .send("POST", "/v1/solve", &[], "\n".repeat(16_000_000))
        .problem("empty_board");
}

#[test]
fn inspect_claims_the_memory_for_its_counts() {
    let request = with(&mostly_ignored(100), json!({"timeout_ms": 60_000}));
    let answer = Server::start(&["--memory-budget-mb", "16"])
        .post("/v1/inspect", &request)
        .ok();
    assert_eq!(answer["stopped"], "memory");
    assert_eq!(answer["distances"], Value::Null);
    assert_eq!(answer["hardest"]["moves"], 15 * 100);
}

#[test]
fn a_hang_up_stops_inspect_while_it_writes_its_counts() {
    let server = Server::start(&[]);
    let client = server.begin(
        "/v1/inspect",
        "*/*",
        &with(&mostly_ignored(500), json!({"timeout_ms": 60_000})),
    );
    server.await_metric("flipflop_jobs_running", 1.0);
    drop(client);
    server.await_metric("flipflop_jobs_running", 0.0);
    server.await_metric(
        r#"flipflop_requests_total{route="/v1/inspect",status="499"}"#,
        1.0,
    );
}

#[test]
fn the_command_draws_bars_for_counts_beyond_floating_point() {
    let (code, text, _) = run(&["inspect", "-"], mostly_ignored(1).to_string());
    assert_eq!(code, 0);
    // One button of 16 states gives as many boards at each distance from 0 to 15.
    assert_eq!(text.lines().filter(|line| line.contains('█')).count(), 16);
}

#[test]
fn solutions_are_counted_whole_but_listed_within_the_limit_on_cells() {
    let request = with(
        &dominoes(256),
        json!({"solutions": 1000, "timeout_ms": 60_000}),
    );
    let answer = Server::start(&[]).solve(&request);
    assert_eq!(answer["optimal_count"], two_to_the(256));
    assert_eq!(length(&answer["solutions"]), 4_194_304 / (256 * 256));
}

#[test]
fn quiet_patterns_and_a_batchs_solutions_keep_to_the_limit_on_cells() {
    let server = Server::start(&["--max-cells", "200"]);
    let rules = json!({"rows": 8, "cols": 8, "pattern": [[0, 0], [0, 1]], "wrap": true});
    let inspection = server.post("/v1/inspect", &rules).ok();
    assert_eq!(inspection["nullity"], 8);
    assert_eq!(length(&inspection["quiet_patterns"]), 200 / 64);

    let batch = json!({"puzzles": [dominoes(2), dominoes(6)], "solutions": 1000});
    let results = &server.post("/v1/batch", &batch).ok()["results"];
    assert_eq!(length(&results[0]["solutions"]), 4);
    assert_eq!(length(&results[1]["solutions"]), 200 / (4 + 36));
    assert_eq!(results[1]["optimal_count"], "64");
}

#[test]
fn a_batch_survives_a_retry_that_lacks_memory() {
    let game = Game::plain(649, 649, 2);
    let large = game.write(&game.random_board(&mut Rng::with_seed(1)));
    let mut puzzles = vec![dark(2); 2000];
    puzzles.push(json!({"board": large}));
    let request =
        json!({"puzzles": puzzles, "solutions": 1000, "nearest": true, "timeout_ms": 3000});
    let answer = Server::start(&["--memory-budget-mb", "128"])
        .post("/v1/batch", &request)
        .ok();
    assert_eq!(answer["results"][0]["moves"], 4);
    assert_eq!(answer["results"][2000]["status"], "unsolvable");
}

#[test]
fn more_threads_never_lose_a_count_of_optimal_solutions() {
    let edges = Vec::from_iter((0..2048).map(|pair| [2 * pair, 2 * pair + 1]));
    let request = with(
        &dark(64),
        json!({"edges": edges, "solutions": 1000, "timeout_ms": 60_000}),
    );
    for threads in ["2", "16"] {
        let answer = Server::start(&["--threads", threads]).solve(&request);
        assert_eq!(
            answer["optimal_count"],
            two_to_the(2048),
            "with {threads} threads"
        );
    }
}
