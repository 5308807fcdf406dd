//! Counters, dials of any size, costs and limits, through the routes and the commands.

use serde_json::{Value, json};

use crate::support::server::Server;
use crate::support::{run, with};

fn counters() -> Value {
    json!({
        "board": [[0, -5, 0]], "states": "infinite", "goal": [[140, 70, 215]],
        "buttons": [[0, 2], [1, 2], [0], [2]]
    })
}

/// One dial, with a cheap step of 1 and a dear one of 3.
fn priced() -> Value {
    json!({"board": ["0"], "states": 10, "goal": 3, "masks": [[1], [3]], "costs": [1, 5]})
}

fn timeless(mut answer: Value) -> Value {
    answer["elapsed_us"].take();
    answer
}

#[test]
fn an_answer_always_lists_its_presses_and_says_how_the_states_were_read() {
    let server = Server::start(&[]);
    let answer = server.solve(&with(&counters(), json!({"compact": true})));
    let expected = json!({
        "status": "optimal", "moves": 215, "lower_bound": 215, "goal": "board",
        "presses": [{"button": 0, "times": 140}, {"button": 1, "times": 75}], "grid": null,
        "rows": 1, "cols": 3, "states": "infinite", "solution_count": null, "method": ["lattice"],
        "elapsed_us": null
    });
    assert_eq!(timeless(answer), expected);

    let rings = json!({"board": "1_2/30_", "states": [5, 7, 8, 11], "masks": ["100100", "001010"]});
    assert_eq!(
        server.solve(&rings)["states"],
        json!([5, null, 7, 8, 11, null])
    );
}

#[test]
fn numbers_read_alike_however_they_are_written() {
    let server = Server::start(&[]);
    let clean = json!({
        "board": [[120, -7], [0, 35]], "states": "infinite", "goal": [[150, 13], [20, "?"]],
        "masks": [[30, 0, 0, 1], [0, 1, 1, -100]]
    });
    let expected = timeless(server.solve(&clean));
    assert_eq!(expected["moves"], 21);
    let spellings = [
        json!({"board": ["120 -7", "0 35"]}),
        json!({"board": "120,-7/0,35"}),
        json!({"board": "120\t−7\r\n0\t35\r\n"}),
        json!({"board": "array([[120.,  -7.],\n       [  0.,  35.]])"}),
        json!({"board": "| 120 | -7 |\n|---|---|\n| +0 | 35 |"}),
        json!({"board": [1.2e2, "-7", 0, 35], "rows": 2}),
        json!({"goal": "150 13\n20 ?"}),
        json!({"masks": ["30 0 / 0 1", "0,1,1,-100"]}),
        json!({"states": "Infinite"}),
        json!({"states": "infinite;infinite; infinite;infinite"}),
        json!({"states": [["infinite", "infinite"], ["infinite", "infinite"]]}),
    ];
    for spelling in spellings {
        let answer = server.solve(&with(&clean, spelling.clone()));
        assert_eq!(timeless(answer), expected, "{spelling}");
    }
}

#[test]
fn a_puzzle_of_digits_gets_the_same_answer_however_it_is_written() {
    let server = Server::start(&[]);
    let usual = json!({"board": ["RRG", "RGG"], "solutions": 5});
    let expected = timeless(server.solve(&usual));
    for more in [
        json!({"states": [3, 3, 3, 3, 3, 3]}),
        json!({"most_presses": 2}),
    ] {
        assert_eq!(timeless(server.solve(&with(&usual, more))), expected);
    }
    let alike = server.solve(&with(&usual, json!({"costs": [[1, 1, 1], [1, 1, 1]]})));
    assert_eq!(timeless(alike), with(&expected, json!({"cost": 3})));
}

#[test]
fn what_does_not_fit_is_refused_at_its_field() {
    let server = Server::start(&[]);
    let too_many = json!({"board": [vec![0; 1025]], "states": 2, "most_presses": 1, "costs": Vec::from_iter(0..1025)});
    let refusals = [
        (counters(), json!({"goal": null}), "invalid_field", "/goal"),
        (
            counters(),
            json!({"board": ["0 12.000 0"]}),
            "unknown_symbol",
            "/board",
        ),
        (
            json!({"board": ["1_1"]}),
            json!({"states": [3, 9, 3]}),
            "invalid_field",
            "/states",
        ),
        (
            json!({"board": ["1 _ 1"]}),
            json!({"states": [3, 20, 3]}),
            "invalid_field",
            "/states",
        ),
        (
            priced(),
            json!({"costs": "[[1],[2]]"}),
            "invalid_field",
            "/costs",
        ),
        (
            counters(),
            json!({"states": [50, 70]}),
            "invalid_field",
            "/states",
        ),
        (
            counters(),
            json!({"states": 1_000_001}),
            "invalid_field",
            "/states",
        ),
        (
            counters(),
            json!({"states": [9, 0, 9]}),
            "invalid_field",
            "/states/1",
        ),
        (
            counters(),
            json!({"states": 360}),
            "invalid_field",
            "/board",
        ),
        (
            counters(),
            json!({"board": [[0, 1.5, 0]]}),
            "unknown_symbol",
            "/board/0/1",
        ),
        (
            counters(),
            json!({"board": "1,000,0"}),
            "unknown_symbol",
            "/board",
        ),
        (
            counters(),
            json!({"board": [[0, 1e16, 0]]}),
            "limit_exceeded",
            "/board",
        ),
        (
            counters(),
            json!({"states": [5, "infinite", 5], "goal": "any"}),
            "invalid_field",
            "/goal",
        ),
        (
            counters(),
            json!({"game": "flipflop"}),
            "invalid_field",
            "/game",
        ),
        (
            counters(),
            json!({"mode": "bounded"}),
            "invalid_field",
            "/mode",
        ),
        (
            counters(),
            json!({"solutions": 1}),
            "invalid_field",
            "/solutions",
        ),
        (
            priced(),
            json!({"nearest": true}),
            "invalid_field",
            "/nearest",
        ),
        (
            priced(),
            json!({"mode": "bounded"}),
            "invalid_field",
            "/costs",
        ),
        (priced(), json!({"costs": [1]}), "invalid_field", "/costs"),
        (
            priced(),
            json!({"costs": [1, null]}),
            "invalid_field",
            "/costs",
        ),
        (
            priced(),
            json!({"costs": [1, -1]}),
            "invalid_field",
            "/costs/1",
        ),
        (
            priced(),
            json!({"costs": [[1], [2]]}),
            "invalid_field",
            "/costs",
        ),
        (
            priced(),
            json!({"most_presses": -1}),
            "invalid_field",
            "/most_presses",
        ),
        (
            priced(),
            json!({"most_presses": "1,,2"}),
            "invalid_field",
            "/most_presses",
        ),
        (json!({}), too_many, "limit_exceeded", "/board"),
    ];
    for (base, change, code, pointer) in refusals {
        let problem = server.post("/v1/solve", &with(&base, change)).problem(code);
        assert_eq!(problem["pointer"], pointer, "{problem}");
        assert!(
            !problem.to_string().contains("--max"),
            "no flag helps: {problem}"
        );
    }

    for route in ["/v1/generate", "/v1/inspect", "/v1/compare"] {
        for (field, value) in [("states", json!(17)), ("most_presses", json!(1))] {
            let mut request = json!({field: value});
            if route == "/v1/compare" {
                request["board"] = json!([[0, 1]]);
            }
            let problem = server.post(route, &request).problem("invalid_field");
            assert_eq!(problem["pointer"], format!("/{field}"), "{route}");
        }
    }
    let as_picture = [("accept", "image/png")];
    let picture = server.send("POST", "/v1/solve", &as_picture, counters().to_string());
    picture.problem("invalid_field");
}

#[test]
fn an_answer_that_json_could_not_hold_is_an_error_that_fails_alone() {
    let server = Server::start(&[]);
    let dear = json!({"board": [[0]], "states": "infinite", "goal": 1e15, "costs": [10]});
    server.post("/v1/solve", &dear).problem("limit_exceeded");
    let batch = server
        .post("/v1/batch", &json!({"puzzles": [dear, counters()]}))
        .ok();
    assert_eq!(batch["results"][0]["error"]["code"], "limit_exceeded");
    assert_eq!(batch["results"][1]["moves"], 215);

    let presses = json!([{"button": 0, "times": 9e15}, {"button": 0, "times": 9e15}]);
    let played = with(&counters(), json!({"presses": presses}));
    server.post("/v1/check", &played).problem("limit_exceeded");
}

#[test]
fn check_judges_by_cost_and_holds_a_player_to_the_limits() {
    let server = Server::start(&[]);
    let check = |more| server.post("/v1/check", &with(&priced(), more));
    let dear = check(json!({"presses": [1], "par": 3})).ok();
    let figures = [
        "cost_used",
        "minimum",
        "minimum_cost",
        "optimal",
        "par_holds",
    ];
    assert_eq!(
        json!(figures.map(|name| &dear[name])),
        json!([5, 3, 3, false, true])
    );

    let used_up = check(json!({"presses": [0, 0], "most_presses": [2, null]})).ok();
    assert_eq!(used_up["hint"]["button"], 1);
    let refused = check(json!({"presses": [0, 0, 0], "most_presses": 2})).problem("invalid_field");
    assert_eq!(refused["cause"], "illegal_press");
    assert_eq!(refused["pointer"], "/presses/2");
}

#[test]
fn a_batch_gives_each_board_the_defaults() {
    let server = Server::start(&[]);
    let batch = json!({
        "states": 360, "goal": 0, "masks": [[-90], [-1]], "costs": [100, 1],
        "puzzles": [[[90]], {"board": [[181]], "costs": [1, 1]}, [[359]]]
    });
    let results = server.post("/v1/batch", &batch).ok()["results"].take();
    assert_eq!(
        json!([0, 1, 2].map(|at| &results[at]["cost"])),
        json!([90, 3, 359])
    );
    assert!(server.picture("/v1/batch", &batch).1 > 0);
}

#[test]
fn the_flags_take_lists_and_a_saved_pack_keeps_them() {
    let flags = [
        "--states",
        "20,30",
        "--goal",
        "0",
        "--costs",
        "1,2",
        "--most-presses",
        "null,40",
    ];
    let (code, text, _) = run(&[&["solve"], &flags[..]].concat(), "15 25\n");
    let expected = "optimal: 5 presses at a cost of 5 to turn every cell 0, the proven minimum\n\n\
                    Board    Presses\n\
                    15 25    5 .\n";
    assert_eq!((code, text.as_str()), (0, expected));

    let saving = [&["solve", "--save", "/dev/stdout"], &flags[..]].concat();
    if cfg!(unix) {
        let saved = run(&saving, "15 25\n").1;
        assert_eq!(run(&["solve"], saved).1, expected);
    }
}

#[test]
fn a_slip_in_the_first_row_of_numbers_is_not_taken_for_a_title() {
    let errors = |board| run(&["solve", "--states", "100000"], board).2;
    assert!(errors("12.000 3\n1 2\n").contains("is not clearly a whole number"));
    assert!(errors("Level 3\n1 2\n3 4\n").contains("If it is a title"));
}
