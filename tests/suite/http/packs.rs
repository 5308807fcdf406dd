//! Levels and packs, through the routes.

use std::collections::{BTreeMap, HashSet};

use serde_json::{Value, json};

use crate::support::server::Server;
use crate::support::with;

fn five_by_five(more: Value) -> Value {
    with(
        &json!({"rows": 5, "cols": 5, "goal": "off", "seed": 1}),
        more,
    )
}

/// How many of generate's boards need each number of moves. They must come in rising order.
fn tally(answer: &Value) -> Vec<(u64, usize)> {
    let puzzles = answer["puzzles"].as_array().unwrap();
    let minima = Vec::from_iter(puzzles.iter().map(|made| made["moves"].as_u64().unwrap()));
    assert!(minima.is_sorted());
    let runs = minima.chunk_by(u64::eq);
    runs.map(|run| (run[0], run.len())).collect()
}

#[track_caller]
fn refusal(server: &Server, request: &Value, cause: &str) -> String {
    let problem = server
        .post("/v1/generate", request)
        .problem("not_generated");
    assert_eq!(problem["cause"], cause, "{problem}");
    problem["detail"].as_str().unwrap().into()
}

#[test]
fn every_route_that_takes_a_puzzle_repeats_its_id_and_judges_its_par() {
    let server = Server::start(&[]);
    let level = json!({"id": "w1-1", "board": "RRG/RGG", "meta": {"any": ["JSON"]}});
    for route in ["/v1/solve", "/v1/check", "/v1/compare"] {
        assert_eq!(server.post(route, &level).ok().get("par_holds"), None);
        for par in [2, 3, 4] {
            let answer = server.post(route, &with(&level, json!({"par": par}))).ok();
            assert_eq!(answer["id"], "w1-1");
            assert_eq!(answer["par_holds"], par == 3, "{route} {par}");
        }
    }
    let played = with(&level, json!({"par": 3, "presses": [{"row": 0, "col": 0}]}));
    assert_eq!(server.post("/v1/check", &played).ok()["par_holds"], true);
    assert_eq!(
        server.solve(&json!({"board": "10", "par": 1}))["par_holds"],
        false
    );

    let long_notes = with(&level, json!({"meta": "a".repeat(65_535)}));
    let problem = server
        .post("/v1/solve", &long_notes)
        .problem("limit_exceeded");
    assert_eq!(problem["pointer"], "/meta");
}

#[test]
fn batch_reads_the_answer_of_generate_and_takes_its_moves_as_pars() {
    let server = Server::start(&[]);
    let request = five_by_five(json!({"count": 2, "max_moves": 4}));
    let mut made = server.post("/v1/generate", &request).ok();
    made["puzzles"][1]["moves"] = json!(5);
    let results = &server.post("/v1/batch", &made).ok()["results"];
    assert_eq!(results[0]["par_holds"], true);
    assert_eq!(results[1]["par_holds"], false);
}

#[test]
fn a_thin_minimum_gives_its_share_to_the_others() {
    let server = Server::start(&[]);
    let spread = |more| tally(&server.post("/v1/generate", &five_by_five(more)).ok());
    // The 25 cells fall into six classes, so six boards need one move.
    let thin_start = spread(json!({"distinct": "symmetry", "count": 60, "max_moves": 5}));
    assert_eq!(thin_start[0], (1, 6));
    assert!(
        thin_start[1..]
            .iter()
            .all(|(_, boards)| (13..=14).contains(boards))
    );

    let high = json!({"count": 8, "min_moves": 12, "max_moves": 99});
    assert_eq!(spread(high.clone()), [(12, 2), (13, 2), (14, 2), (15, 2)]);
    assert_eq!(
        spread(with(&high, json!({"unique": true}))),
        [(12, 4), (13, 4)]
    );
}

#[test]
fn a_range_fails_only_if_all_of_it_has_too_few_boards() {
    let server = Server::start(&[]);
    // A 2×2 board needs as many moves as it has pressed buttons: 4, 6, 4 and 1 boards.
    let request = json!({"rows": 2, "cols": 2, "min_moves": 2, "max_moves": 9, "count": 11});
    let all = server.post("/v1/generate", &request).ok();
    assert_eq!(tally(&all), [(2, 6), (3, 4), (4, 1)]);
    let detail = refusal(&server, &with(&request, json!({"count": 12})), "impossible");
    assert!(detail.contains("6 with 2, 4 with 3, 1 with 4"), "{detail}");
    assert!(detail.contains("none needs more than 4"));

    for moves in [14, 15] {
        let request = five_by_five(json!({"unique": true, "moves": moves}));
        let detail = refusal(&server, &request, "impossible");
        assert!(
            detail.contains(&format!("exactly {moves} moves")),
            "{detail}"
        );
        assert!(detail.contains("more than 13 has several"));
    }
}

#[test]
fn a_time_out_names_the_minimum_that_gave_no_more_boards() {
    // Of the 7,350 boards, about an eighth are distinct, but they are too far out to be listed.
    let more = json!({"moves": 15, "count": 2000, "distinct": "symmetry", "timeout_ms": 3000});
    let server = Server::start(&["--max-generate", "2000"]);
    let detail = refusal(&server, &five_by_five(more), "time");
    assert!(
        detail.contains("no more boards that need 15 moves"),
        "{detail}"
    );
}

#[test]
fn a_daily_puzzles_par_varies_over_its_range() {
    let server = Server::start(&[]);
    let mut days = BTreeMap::new();
    for seed in 20_270_101..20_270_201 {
        let request = five_by_five(json!({"min_moves": 6, "max_moves": 10, "seed": seed}));
        let (moves, _) = tally(&server.post("/v1/generate", &request).ok())[0];
        *days.entry(moves).or_insert(0) += 1;
    }
    assert!(
        days.keys().copied().eq(6..=10) && days.values().all(|&count| count >= 10),
        "{days:?}"
    );
}

#[test]
fn excluded_boards_never_come_again_in_whatever_form_they_are_given() {
    let server = Server::start(&[]);
    // The four boards of one move are rotations of one another.
    let request = json!({"rows": 2, "cols": 2, "goal": "off", "moves": 1});
    let exclude = json!([
        "11/10",
        {"id": 1, "board": ["xx", "-x"], "symbols": "-x", "par": 1},
        {"puzzle": {"board": [[1, 0], [1, 1]]}, "moves": 1},
        "011/111",
        {"board": "RG/GG", "game": "flipflop"},
    ]);
    let mut boards = HashSet::new();
    for seed in 0..10 {
        let request = with(&request, json!({"exclude": exclude, "seed": seed}));
        let made = server.post("/v1/generate", &request).ok();
        boards.insert(made["puzzles"][0]["puzzle"]["board"].to_string());
    }
    assert_eq!(Vec::from_iter(boards), [r#"["01","11"]"#]);

    let turned = with(
        &request,
        json!({"exclude": ["11/10"], "distinct": "symmetry"}),
    );
    assert!(refusal(&server, &turned, "impossible").contains("apart from those excluded"));
    let ragged = with(&request, json!({"exclude": ["11/10", "11/1"]}));
    let problem = server.post("/v1/generate", &ragged).problem("ragged_board");
    assert_eq!(problem["pointer"], "/exclude/1");
}

#[test]
fn a_contact_sheet_shows_each_board_in_its_place() {
    let server = Server::start(&[]);
    let request = five_by_five(json!({"count": 23, "max_moves": 9}));
    let made = server.post("/v1/generate", &request).ok();
    let (pixels, width) = server.picture("/v1/generate", &request);
    assert_eq!(server.picture("/v1/batch", &made), (pixels.clone(), width));

    // Ten cards of 120 pixels stand in a row, 20 apart, each with a caption of 26.
    let mut colours = HashSet::new();
    for (at, made) in made["puzzles"].as_array().unwrap().iter().enumerate() {
        for cell in 0..25 {
            let x = 20 + 140 * (at % 10) + 24 * (cell % 5) + 12;
            let y = 46 + 166 * (at / 10) + 24 * (cell / 5) + 12;
            let row = made["puzzle"]["board"][cell / 5].as_str().unwrap();
            colours.insert((row.as_bytes()[cell % 5], pixels[y * width + x]));
        }
    }
    let [(_, one), (_, other)] = Vec::from_iter(colours)[..] else {
        panic!("each state has one colour");
    };
    assert_ne!(one, other);
}
