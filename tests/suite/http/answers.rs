//! What spares a user a script: text on every route, growth by size, `echo`, `short` and puzzles in flags.

use serde_json::{Value, json};

use crate::support::server::Server;
use crate::support::{run, with};

fn accepting(server: &Server, accept: &str, route: &str, request: &Value) -> String {
    let path = format!("/v1/{route}");
    let reply = server.send("POST", &path, &[("accept", accept)], request.to_string());
    assert!(
        reply.header("content-type").starts_with(accept),
        "{}",
        reply.text
    );
    reply.text
}

#[test]
fn a_route_in_text_says_what_its_command_prints() {
    let server = Server::start(&[]);
    let board = json!({"board": ["RRG", "RGG"]});
    // Times differ from run to run, and their units with them.
    let untimed = |text: &str| {
        let is_time = |word: &&str| word.contains('.') || ["µs", "ms", "s"].contains(word);
        Vec::from_iter(text.split_whitespace().filter(|word| !is_time(word))).join(" ")
    };
    for (route, request) in [
        ("batch", json!({"puzzles": [board, ["1"]]})),
        (
            "check",
            with(
                &board,
                json!({"presses": "0,0", "grade": true, "echo": true}),
            ),
        ),
        (
            "generate",
            json!({"rows": 3, "cols": 3, "seed": 1, "count": 2}),
        ),
        ("inspect", json!({"rows": 4, "cols": 4})),
        ("compare", board),
        ("analyze", json!({"sizes": [2, 3], "seed": 1})),
    ] {
        let text = accepting(&server, "text/plain", route, &request);
        let printed = run(&[route], request.to_string()).1;
        assert_eq!(untimed(&text), untimed(&printed));
        assert!(
            text.lines().count() > 1 && !text.contains("may not compare"),
            "{text}"
        );
    }
}

#[test]
fn each_size_has_the_boards_and_the_summary_that_it_has_alone() {
    let server = Server::start(&[]);
    let request = json!({"seed": 5, "count": 20, "algorithms": ["greedy", "bfs"], "repeats": 3});
    let series = with(&request, json!({"sizes": [2, 3]}));
    let answer = server.post("/v1/analyze", &series).ok();
    let alone = with(&request, json!({"rows": 3, "cols": 3}));
    let alone = server.post("/v1/analyze", &alone).ok();

    let growth = &answer["growth"];
    let counts = json!([0, 1].map(|at| [&growth[at]["side"], &growth[at]["count"]]));
    assert_eq!(counts, json!([[2, 15], [3, 20]]));
    assert_eq!(answer["boards"][34]["board"], alone["boards"][19]["board"]);
    assert_eq!(
        growth[1]["summary"][1]["mean_work"],
        alone["summary"][1]["mean_work"]
    );
    assert_eq!(answer["summary"][0]["outcomes"]["solved"], 35);
    assert_eq!(answer["boards"][0]["reference_time"]["runs"], 3);
    assert!(growth[0]["exact_us"].as_f64().unwrap() > 0.0 && alone.get("growth").is_none());

    let stream = accepting(&server, "application/x-ndjson", "analyze", &series);
    let last: Value = serde_json::from_str(stream.lines().nth(35).unwrap()).unwrap();
    assert_eq!(last["growth"][1]["side"], 3);

    for (more, code) in [
        (json!({"rows": 3}), "invalid_field"),
        (json!({"sizes": [11]}), "invalid_field"),
        (json!({"sizes": []}), "invalid_field"),
        (json!({"count": 501}), "limit_exceeded"),
    ] {
        server
            .post("/v1/analyze", &with(&series, more))
            .problem(code);
    }
}

#[test]
fn an_algorithm_at_a_limit_has_no_moves_of_its_own() {
    let server = Server::start(&[]);
    let request = json!({"boards": [["000", "000", "000"]], "algorithms": ["bfs"], "state_cap": 2});
    let csv = accepting(&server, "text/csv", "analyze", &request);
    let [header, record] = [0, 1].map(|line| csv.lines().nth(line).unwrap().split(','));
    let fields = Value::from_iter(header.zip(record));
    let moves = json!([fields["moves"], fields["fallback_moves"], fields["minimum"]]);
    assert_eq!(moves, json!(["", "5", "5"]));
    assert!(accepting(&server, "text/plain", "analyze", &request).contains("may not compare"));
}

#[test]
fn an_echo_is_the_same_puzzle_on_every_route() {
    let server = Server::start(&[]);
    for request in [
        json!({"board": "#./.#", "goal": "off", "wrap": true}),
        json!({"board": "3x3:d074191345d1644c17058,ba0"}),
        json!({"board": "N E/S _", "symbols": "NESW", "goal": ["?N", "N_"], "reversible": true}),
        json!({"board": [[-4, 20]], "states": ["infinite", 30], "goal": 2, "costs": [1, 2]}),
        json!({"board": ["000"], "edges": [[0, 1], [1, 2]], "mode": "unlit"}),
    ] {
        let asked = with(&request, json!({"echo": true}));
        let mut answer = server.solve(&asked);
        let read = answer["puzzle"].clone();
        let mut again = server.solve(&with(&read, json!({"echo": true})));
        answer["elapsed_us"] = again["elapsed_us"].take();
        again["elapsed_us"] = answer["elapsed_us"].clone();
        assert!(
            read["board"] != Value::Null && again == answer,
            "{answer}\n{again}"
        );

        let played = with(&asked, json!({"presses": answer["presses"]}));
        assert_eq!(server.post("/v1/check", &played).ok()["puzzle"], read);
        let batch = server
            .post("/v1/batch", &json!({"puzzles": [asked, played, request]}))
            .ok();
        let echoes = json!([0, 1, 2].map(|at| &batch["results"][at]["puzzle"]));
        assert_eq!(echoes, json!([read, read, null]));
    }
    let alike = json!({"echo": true, "puzzles": ["10/01", "11/00"]});
    let second = server.post("/v1/batch", &alike).ok()["results"][1]["puzzle"].take();
    assert_eq!(
        second,
        json!({"board": ["11", "00"], "game": "lights_out", "goal": "on"})
    );
}

#[test]
fn minima_that_run_dry_are_named() {
    let server = Server::start(&[]);
    let short = |request: Value| server.post("/v1/generate", &request).ok()["short"].take();
    // On 3×3, so many boards need 1 to 9 moves: 9, 36, 84, 126, 126, 84, 36, 9 and 1.
    let range = json!({"rows": 3, "cols": 3, "seed": 1, "max_moves": 8, "count": 72});
    assert_eq!(short(range.clone()), json!([]));
    assert_eq!(short(with(&range, json!({"count": 80}))), json!([1, 8]));
    assert_eq!(
        short(with(&range, json!({"count": 55, "max_moves": 11}))),
        json!([9, 10, 11])
    );
    assert_eq!(short(with(&range, json!({"max_moves": null}))), Value::Null);

    let first = server.post("/v1/generate", &range).ok();
    let second = with(&range, json!({"count": 8, "exclude": first["puzzles"]}));
    assert_eq!(short(second.clone()), json!([1, 8]));
    assert!(
        run(&["generate"], second.to_string())
            .2
            .ends_with(": 1, 8\n")
    );
    assert_eq!(
        server.post("/v1/batch", &first).ok()["results"][71]["moves"],
        8
    );
}

#[test]
fn a_puzzle_can_stand_in_flags_alone() {
    let moves = |flags: &[&str]| {
        let (code, json, stderr) = run(&[&["solve", "--json"], flags].concat(), "not for it");
        assert_eq!((code, stderr.as_str()), (0, ""), "{flags:?}");
        serde_json::from_str::<Value>(&json).unwrap()["presses"].take()
    };
    let expected = json!([{"button": 0, "times": 1}, {"button": 2, "times": 1}]);
    for [flag, text] in [
        ["--buttons", "0,1/1,2/2"],
        ["--buttons", "0,1 1,2 2"],
        ["--buttons", "[[0,1],[1,2],[2]]"],
        ["--masks", "110 011 001"],
        ["--masks", "1,1,0/0,1,-1/0,0,1"],
        ["--masks", "-1 1 0 / 0 1 1 / 0 0 1"],
    ] {
        assert_eq!(moves(&["--board", "000", flag, text]), expected);
        if cfg!(unix) {
            let saved = run(
                &[
                    "solve",
                    "--board",
                    "000",
                    flag,
                    text,
                    "--save",
                    "/dev/stdout",
                ],
                "",
            )
            .1;
            assert_eq!(run(&["solve"], saved).0, 0, "{text}");
        }
    }
    assert_eq!(
        moves(&["--board", "110 101 011", "--goal", "off"])[1]["row"],
        2
    );
    assert_eq!(run(&["generate", "--buttons", "0,1 1,2"], "").0, 0);

    for (flags, words) in [
        (["110 101 011", "--goal", "off", "--json"], "--board"),
        (["--board", "000", "--buttons", "0,,1"], "the part `0,,1`"),
        (["--board", "000", "--masks", "[[1,"], "JSON"),
    ] {
        let (code, _, stderr) = run(&[&["solve"], &flags[..]].concat(), "");
        assert!(code == 2 && stderr.contains(words), "{stderr}");
    }
}

#[test]
fn a_command_makes_and_solves_more_than_the_service_would_unless_it_is_told_not_to() {
    let flags = [
        "generate", "--rows", "21", "--cols", "21", "--count", "10001", "--json",
    ];
    let (code, boards, _) = run(&[&flags[..], &["--timeout-ms", "60000"]].concat(), "");
    let solved = run(&["batch", "--timeout-ms", "60000"], boards);
    assert_eq!((code, solved.0, solved.1.lines().count()), (0, 0, 10_001));
    assert_eq!(
        run(&[&flags[..], &["--max-generate", "10000"]].concat(), "").0,
        2
    );
}

#[test]
fn no_help_is_longer_than_two_screens() {
    for command in [
        "serve", "solve", "batch", "generate", "check", "inspect", "compare", "analyze",
    ] {
        let help = run(&[command, "--help"], "").1;
        assert!(help.lines().count() < 120, "{help}");
        assert_eq!(help.contains("--max-batch"), command == "serve", "{help}");
    }
}
