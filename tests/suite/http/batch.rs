//! A batch reads each setting once, and shares its time. Its puzzles must still come out as they would alone.

use fastrand::Rng;
use serde_json::{Value, json};

use crate::support::oracle::Game;
use crate::support::server::Server;
use crate::support::{dark, with};

/// Boards that are easily taken for one another: of one size but in other symbols, with other holes,
/// or with a fault.
fn look_alikes() -> Vec<Value> {
    vec![
        json!(["101", "011"]),
        json!(["111", "001"]),
        json!(["102", "011"]),
        json!(["103", "011"]),
        json!(["RGR", "GRR"]),
        json!(["RGB", "GRR"]),
        json!(["#.#", ".##"]),
        json!(["1_1", "011"]),
        json!(["101", "0_1"]),
        json!(["10", "10", "11"]),
        json!(["10", "101", "11"]),
        json!(["101", "01"]),
        json!([[true, false, true], [false, true, true]]),
        json!("101/011"),
        json!("101011"),
        json!("1010"),
        json!("101011001"),
        json!("101011001/"),
        json!("2x2:e8d1,8"),
        json!("2x2:edb7,8"),
    ]
}

fn settings() -> Vec<Value> {
    vec![
        json!({}),
        json!({"states": 4}),
        json!({"goal": "off"}),
        json!({"goal": ["110", "011"]}),
        json!({"wrap": true}),
        json!({"layout": "hex"}),
        json!({"rows": 2}),
        json!({"rows": 3}),
        json!({"symbols": "10"}),
        json!({"pattern": "row_column", "solutions": 2}),
    ]
}

/// What a result says, without its time or its place in the batch.
fn gist(result: &Value) -> Value {
    match result.get("error") {
        Some(problem) => problem["code"].clone(),
        None => with(result, json!({"elapsed_us": 0})),
    }
}

#[test]
fn a_puzzle_is_read_alike_whatever_came_before_it() {
    let server = Server::start(&[]);
    let results = |defaults: &Value, puzzles: &[Value]| {
        let batch = with(defaults, json!({"puzzles": puzzles}));
        let answer = server.post("/v1/batch", &batch).ok();
        Vec::from_iter(answer["results"].as_array().unwrap().iter().map(gist))
    };
    let rng = &mut Rng::with_seed(1);
    let (mut answers, mut refusals) = (0, 0);
    for defaults in settings() {
        let mut puzzles = Vec::new();
        for own in settings() {
            let mut boards = [look_alikes(), look_alikes()].concat();
            rng.shuffle(&mut boards);
            for board in boards {
                puzzles.push(with(&own, json!({"id": puzzles.len(), "board": board})));
            }
        }
        let together = results(&defaults, &puzzles);
        assert_eq!(together.len(), puzzles.len());
        for (puzzle, result) in puzzles.chunks(1).zip(together) {
            let alone = results(&defaults, puzzle).remove(0);
            assert_eq!(result, alone, "{defaults} {}", puzzle[0]);
            answers += usize::from(result.is_object());
            refusals += usize::from(result.is_string());
        }
    }
    assert!(answers > 500 && refusals > 500, "{answers} {refusals}");
}

#[test]
fn a_proof_that_needs_more_than_its_share_is_made_later_as_it_would_be_alone() {
    let server = Server::start(&[]);
    let game = Game::plain(38, 38, 3);
    let board = game.scrambled(&mut Rng::with_seed(1), &game.uniform(0), 9000);
    let provable = game.request(&board, &game.uniform(0));
    let alone = server.solve(&with(&provable, json!({"timeout_ms": 60_000})));

    // The larger boards come after it, so its share is 30 ms.
    let mut puzzles = vec![dark(40); 2000];
    puzzles[0] = provable;
    let batch = json!({"puzzles": puzzles, "timeout_ms": 60_000});
    let answer = server.post("/v1/batch", &batch).ok();
    let results = answer["results"].as_array().unwrap();
    assert_eq!(gist(&results[0]), gist(&alone));
    assert!(results[0]["elapsed_us"].as_u64() > results[1999]["elapsed_us"].as_u64());
}
