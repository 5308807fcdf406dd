//! Steps backwards, presses both ways and end stops, through the routes.

use serde_json::{Value, json};

use crate::support::server::Server;
use crate::support::{cases, with};

/// Three dials, of which each of the first two turns the next one back.
fn dials() -> Value {
    let masks = [[1, -1, 0], [0, 1, -1], [0, 0, 1]];
    json!({"board": [[3, 7, 1]], "states": 10, "goal": 0, "masks": masks, "reversible": true})
}

/// Two plates. The first drags the second along, which must be moved out of its way.
fn lock() -> Value {
    json!({
        "board": ["14"], "symbols": "12345", "goal": "4", "masks": [[1, 1], [0, 1]],
        "reversible": true, "mode": "bounded"
    })
}

fn text(server: &Server, path: &str, request: &Value) -> String {
    let headers = [("accept", "text/plain")];
    server
        .send("POST", path, &headers, request.to_string())
        .text
}

#[test]
fn every_case_has_its_minimum_and_its_presses_pass_check() {
    let server = Server::start(&[]);
    let cases = [cases("dials"), cases("locks"), cases("counters")].concat();
    assert_eq!(cases.len(), 35 + 18 + 84);
    for case in &cases {
        let request = with(&case["request"], json!({"timeout_ms": 60_000}));
        let answer = server.solve(&request);
        assert_eq!(answer["moves"], case["moves"], "{request}");
        if case["moves"] == -1 {
            assert_eq!(answer["status"], "unsolvable");
            continue;
        }
        assert_eq!(answer["status"], "optimal");
        assert_eq!(answer["cost"], case["cost"], "{request}");
        if let Some(turns) = case.get("turns") {
            assert_eq!(*turns, answer["presses"].as_array().unwrap().len());
        }
        let played = with(&request, json!({"presses": answer["presses"]}));
        let checked = server.post("/v1/check", &played).ok();
        assert_eq!(checked["moves_used"], case["moves"], "{request}");
        assert_eq!(checked["cost_used"], case["cost"], "{request}");
        assert_eq!(checked["optimal"], true);
    }

    let puzzles = Vec::from_iter(cases.iter().map(|case| &case["request"]));
    let batch = json!({"puzzles": puzzles, "timeout_ms": 60_000});
    let results = &server.post("/v1/batch", &batch).ok()["results"];
    for (index, case) in cases.iter().enumerate() {
        assert_eq!(results[index]["moves"], case["moves"]);
        assert_eq!(results[index]["cost"], case["cost"]);
    }
}

#[test]
fn presses_go_the_shorter_way_and_the_grid_goes_forwards() {
    let server = Server::start(&[]);
    let answer = server.solve(&dials());
    let presses = json!([{"button": 0, "times": -3}, {"button": 2, "times": -1}]);
    assert_eq!(
        (&answer["presses"], &answer["grid"]),
        (&presses, &json!(["709"]))
    );
    let forwards = server.solve(&with(&dials(), json!({"reversible": false})));
    assert_eq!(forwards["moves"], 16);
    let half_a_turn = server.solve(&with(&dials(), json!({"board": [[0, 0, 5]]})));
    assert_eq!(half_a_turn["presses"], json!([{"button": 2, "times": 5}]));
}

#[test]
fn hints_lead_to_the_goal_in_the_minimum() {
    let server = Server::start(&[]);
    for puzzle in [dials(), lock()] {
        let mut presses = Vec::new();
        for left in (0..=server.solve(&puzzle)["moves"].as_u64().unwrap()).rev() {
            let played = with(&puzzle, json!({"presses": presses}));
            let checked = server.post("/v1/check", &played).ok();
            assert_eq!(checked["remaining"]["moves"], left);
            presses.push(checked["hint"].clone());
        }
    }
    let in_words = server.post("/v1/check?presses=-0+-0+-0+-2", &dials()).ok();
    assert_eq!(in_words["optimal"], true);
}

#[test]
fn generated_puzzles_keep_their_rules() {
    let server = Server::start(&[]);
    for mut rules in [dials(), lock()] {
        rules.as_object_mut().unwrap().remove("board");
        let request = with(&rules, json!({"moves": 4, "count": 2, "seed": 1}));
        let made = server.post("/v1/generate", &request).ok();
        for level in made["puzzles"].as_array().unwrap() {
            assert_eq!(level["puzzle"]["reversible"], true);
            assert_eq!(level["puzzle"].get("mode"), rules.get("mode"));
            assert_eq!(server.solve(&level["puzzle"])["moves"], 4);
        }
        let found = server.post("/v1/inspect", &rules).ok();
        let hardest = with(&rules, json!({"board": found["hardest"]["board"]}));
        assert_eq!(server.solve(&hardest)["moves"], found["hardest"]["moves"]);
    }

    // Between end stops these steps differ from the same less a full turn.
    let masks = json!([[3, 0, 0], [-1, 1, 0]]);
    let request = json!({"masks": masks, "states": 3, "goal": 1, "mode": "bounded"});
    let made = server.post("/v1/generate", &request).ok();
    assert_eq!(made["puzzles"][0]["puzzle"]["masks"], masks);
}

#[test]
fn bad_input_names_its_place_and_its_mend() {
    let server = Server::start(&[]);
    let press = |times: i64| json!({"presses": [{"button": 0, "times": times}]});
    let forwards = with(&dials(), json!({"reversible": false}));
    let plain = json!({"board": ["RG"], "reversible": true});
    let refusals = [
        (
            "solve",
            with(&dials(), json!({"masks": [[0, -16, 0]]})),
            "/masks/0/1",
            "-15 to 15",
        ),
        (
            "solve",
            with(&dials(), json!({"masks": ["1-10"]})),
            "/masks/0",
            "list of numbers",
        ),
        (
            "solve",
            with(&dials(), json!({"mode": "lit"})),
            "/reversible",
            "`bounded`",
        ),
        (
            "solve",
            with(&lock(), json!({"nearest": true})),
            "/nearest",
            "`free`",
        ),
        (
            "check",
            with(&forwards, press(-1)),
            "/presses/0/times",
            r#""reversible":true"#,
        ),
        (
            "check",
            with(&dials(), press(0)),
            "/presses/0/times",
            "not 0",
        ),
        (
            "check",
            with(&lock(), press(3)),
            "/presses/0",
            "column 1 past its last",
        ),
        (
            "check",
            with(&lock(), press(-1)),
            "/presses/0",
            "column 0 past its first",
        ),
        ("compare", plain, "/reversible", "only forwards"),
        (
            "compare",
            json!({"board": ["RG"], "mode": "bounded"}),
            "/mode",
            "`free`",
        ),
    ];
    for (route, request, pointer, words) in refusals {
        let reply = server.post(&format!("/v1/{route}"), &request);
        let problem = reply.problem("invalid_field");
        assert_eq!(problem["pointer"], pointer, "{problem}");
        assert!(
            problem["detail"].as_str().unwrap().contains(words),
            "{problem}"
        );
        let is_at_a_stop = words.contains("past its");
        assert_eq!(problem["cause"] == "illegal_press", is_at_a_stop);
    }
    for times in [-256, i64::MIN] {
        let reply = server.post("/v1/check", &with(&dials(), press(times)));
        assert_eq!(
            reply.problem("limit_exceeded")["pointer"],
            "/presses/0/times"
        );
    }
}

#[test]
fn text_says_which_dial_which_way_and_how_often() {
    let server = Server::start(&[]);
    let listed = text(&server, "/v1/solve", &dials());
    assert!(
        listed.ends_with("button 0 backwards × 3\nbutton 2 backwards × 1\n"),
        "{listed}"
    );

    let turns = "2 turns, in order
 1. button 1 backwards × 3    1 1
 2. button 0 forwards × 3     4 4
";
    let in_order = text(&server, "/v1/solve", &lock());
    assert!(in_order.ends_with(turns), "{in_order}");

    let on_cells = json!({"board": ["RRBGG"], "reversible": true});
    let grid = text(&server, "/v1/solve", &on_cells);
    assert!(grid.contains("R R B G G     . -1  . +1  ."), "{grid}");
}

#[test]
fn a_picture_shows_the_way_of_each_press() {
    let server = Server::start(&[]);
    // The colours of the right panel's first row, at points that are clear of the digits.
    let colours = |request: &Value, board_cols: usize, tiles: usize| {
        let (pixels, width) = server.picture("/v1/solve", request);
        let first = 20 * width + 48 * board_cols + 52;
        Vec::from_iter((0..tiles).map(|tile| pixels[first + 48 * tile]))
    };
    let on_cells = colours(&json!({"board": ["RRBGG"], "reversible": true}), 5, 5);
    let [blank, backwards, _, forwards, _] = on_cells[..] else {
        unreachable!("five were asked for");
    };
    assert!(backwards != forwards && backwards != blank && forwards != blank);
    assert_eq!(colours(&lock(), 2, 2), [backwards, forwards]);

    // A lock that is open already has no turns to show.
    let open = with(&lock(), json!({"board": ["44"]}));
    assert_eq!(colours(&open, 2, 2), [blank, blank]);
}
