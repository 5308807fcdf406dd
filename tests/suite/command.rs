//! The command line, through the real program.

use std::process::Stdio;

use serde_json::{Value, json};

use crate::support::server::Server;
use crate::support::{cases, dark, program, run, with};

fn answers(stdout: &str) -> Vec<Value> {
    stdout
        .lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect()
}

#[test]
fn pictures_show_presses_buttons_or_the_certificate() {
    let picture = |input| run(&["solve"], input).1;
    assert_eq!(
        picture("001\n0_1\n"),
        "optimal: 1 press to turn every cell on, the proven minimum\n\nBoard    Presses\n0 0 1    1 . .\n0 _ 1    . _ .\n"
    );
    assert!(
        picture("10").ends_with("Board    Weights\n1 0      1 1\n"),
        "{}",
        picture("10")
    );
    assert!(
        picture(r#"{"board": ["00"], "states": 3, "buttons": [[0], [0, 1]]}"#)
            .ends_with("0 0\n\nPresses\nbutton 1 × 2\n")
    );
    assert!(picture(&"1".repeat(30)).ends_with(&format!(
        "Board\n{}\n\nPresses\n{}\n",
        "1".repeat(30),
        ".".repeat(30)
    )));
}

#[test]
fn exit_codes_follow_the_contract() {
    let unknown = with(&dark(2048), json!({"timeout_ms": 1})).to_string();
    for (input, code) in [
        ("RRG\nRGG", 0),
        ("10", 1),
        ("RRG\nRG", 2),
        ("", 2),
        (&unknown, 3),
    ] {
        let (exit, stdout, stderr) = run(&["solve"], input);
        assert_eq!(
            (exit, stdout.is_empty(), stderr.is_empty()),
            (code, code == 2, code != 2),
            "{input:.20}"
        );
    }
    let (exit, _, stderr) = run(&["solve", "no/such/file"], "");
    assert!(exit == 2 && stderr.contains("no/such/file"));
}

#[test]
fn json_lines_keep_their_order_and_fail_alone() {
    let cases = cases("family");
    let lines: Vec<String> = cases
        .iter()
        .map(|case| case["request"].to_string())
        .collect();
    let (exit, stdout, stderr) = run(
        &["solve", "--json"],
        format!("{{\"board\": [\r\n\r\n{}", lines.join("\r\n")),
    );
    let answers = answers(&stdout);
    assert_eq!(
        (exit, &answers[0]["error"]["code"]),
        (2, &json!("malformed_body"))
    );
    assert!(stderr.starts_with("flipflop: line 1: "), "{stderr}");
    assert!(
        answers[1..]
            .iter()
            .map(|answer| &answer["moves"])
            .eq(cases.iter().map(|case| &case["moves"]))
    );
}

#[test]
fn an_error_line_has_its_puzzles_id() {
    let lines = [
        r#"{"bord":["11"],"id":"a"}"#,
        r#"{"id":12345678901234567890123,"board":["11","1"]}"#,
        r#"{"id":[1],"board":["11"]}"#,
    ];
    for command in ["solve", "check", "compare"] {
        let (_, stdout, _) = run(&[command, "--json"], lines.join("\n"));
        let openings = stdout
            .lines()
            .map(|line| line.split_once(r#""error":"#).unwrap().0);
        let expected = [r#"{"id":"a","#, r#"{"id":12345678901234567890123,"#, "{"];
        assert_eq!(Vec::from_iter(openings), expected);
    }
    let (_, stdout, _) = run(&["check", "--json", "--id", "b", "--presses", "0 8"], "11");
    assert_eq!(answers(&stdout)[0]["id"], "b");
}

#[test]
fn one_request_may_span_lines() {
    for input in [
        "[\n[1,1],\n[1,0]\n]",
        "{\n  \"board\": [\n    \"11\",\n    \"10\"\n  ]\n}\n",
        "{\"11\",\n\"10\"}",
    ] {
        assert_eq!(
            answers(&run(&["solve", "--json", "-"], input).1)[0]["moves"],
            3,
            "{input}"
        );
    }
}

/// The text in UTF-16, in each order of bytes.
fn utf_16(text: &str) -> [Vec<u8>; 2] {
    [u16::to_le_bytes, u16::to_be_bytes].map(|order| text.encode_utf16().flat_map(order).collect())
}

const CIRCLES: &str = "●●○○\r\n○●○●\r\n○○●○\r\n";
const DIGITS: &str = "1100\r\n0101\r\n0010";

#[test]
fn files_may_be_utf_16() {
    let path = format!("{}/board.txt", env!("CARGO_TARGET_TMPDIR"));
    for board in [CIRCLES, DIGITS] {
        for bytes in utf_16(&format!("\u{feff}{board}")) {
            std::fs::write(&path, bytes).unwrap();
            let (_, stdout, _) = run(&["solve", &path, "--goal", "off", "--json"], "");
            assert_eq!(answers(&stdout)[0]["moves"], 8);
        }
    }
}

#[test]
fn json_lines_may_be_utf_16() {
    for bytes in utf_16("\u{feff}{\"board\":\"00\"}\n{\"board\":\"RRG/RGG\"}\n") {
        let (_, stdout, _) = run(&["solve", "--json"], bytes);
        let answers = answers(&stdout);
        assert_eq!(answers[0]["moves"], 1);
        assert_eq!(answers[1]["moves"], 3);
    }
}

#[test]
fn utf_16_without_a_mark_is_refused() {
    for text in [CIRCLES, DIGITS, "●○", "{\"board\":\"00\"}\n"] {
        for bytes in utf_16(text) {
            let (exit, _, stderr) = run(&["solve", "--json"], bytes);
            assert_eq!(exit, 2, "{text}");
            assert!(stderr.contains("Save it as UTF-8"), "{text}: {stderr}");
        }
    }
}

#[test]
fn check_reads_a_bare_board_in_any_form() {
    for board in [
        "11/10",
        "[[1,1],[1,0]]",
        "[1 1; 1 0]",
        r#"{"11","10"}"#,
        r#"{"board":"11/10"}"#,
    ] {
        let (_, stdout, _) = run(&["check", "--presses", "0,0", "--json"], board);
        assert_eq!(answers(&stdout)[0]["board"], json!(["00", "00"]), "{board}");
    }
}

#[test]
fn a_hint_says_which_way_to_press() {
    let dial = r#"{"board":[[3]],"states":10,"goal":0,"reversible":true}"#;
    let (_, stdout, _) = run(&["check"], dial);
    assert!(stdout.contains("backwards"), "{stdout}");
}

#[test]
fn flags_are_the_requests_fields() {
    let (_, stdout, _) = run(
        &[
            "solve",
            "--symbols",
            "-x",
            "--wrap",
            "--compact",
            "--json",
            "--goal=-",
        ],
        "x--x\n-xx-\n--x-\nx---",
    );
    assert_eq!(
        (
            &answers(&stdout)[0]["moves"],
            answers(&stdout)[0].get("presses")
        ),
        (&json!(6), None)
    );
}

/// The flags that `-h` lists for a command, without their hyphens.
fn flags_of(command: &str) -> Vec<String> {
    let (_, help, _) = run(&[command, "-h"], "");
    let entries = help
        .lines()
        .filter_map(|line| line.trim().strip_prefix("--"));
    entries
        .map(|entry| entry.split([' ', '[']).next().unwrap().to_owned())
        .collect()
}

#[test]
fn each_command_has_the_flags_of_its_request() {
    let game = "goal game states symbols rows cols";
    let rules = "mode first reversible layout pattern wrap buttons masks";
    let solve = "timeout-ms solutions nearest compact echo costs most-presses";
    let race = "timeout-ms algorithms improved state-cap repeats fallback";
    let generate = "timeout-ms count seed moves min-moves max-moves unique distinct";
    for (command, groups) in [
        (
            "solve",
            [game, rules, solve, "board id par png save explain"],
        ),
        ("batch", [game, rules, solve, "par png presses grade"]),
        ("check", [game, rules, solve, "board id par presses grade"]),
        (
            "generate",
            [game, rules, generate, "side shape exclude png save"],
        ),
        ("inspect", [game, rules, "timeout-ms quiet", "side shape"]),
        ("compare", [game, race, "id par", "board"]),
        ("analyze", [game, race, "count seed", "sizes csv"]),
    ] {
        let groups = groups.join(" ");
        let mut expected: Vec<&str> = groups.split_whitespace().collect();
        expected.sort_unstable();
        let mut flags = flags_of(command);
        flags.retain(|flag| !["json", "threads", "memory-budget-mb"].contains(&flag.as_str()));
        flags.sort_unstable();
        assert_eq!(flags, expected, "{command}");
    }
}

#[test]
fn the_first_help_is_one_screen_and_points_to_the_rest() {
    let help = run(&["--help"], "").1;
    assert!(help.lines().count() <= 40, "{help}");
    for shown in ["solve", "--port", "--api-key-file", "flipflop serve --help"] {
        assert!(help.contains(shown), "{shown}");
    }
    assert!(!help.contains("--max-cells"));
    assert!(run(&["serve", "--help"], "").1.contains("--max-cells"));
}

#[test]
fn a_switch_takes_a_value_only_after_an_equals_sign() {
    let has_presses = |args: &[&str]| answers(&run(args, "00").1)[0].get("presses").is_some();
    assert!(!has_presses(&["solve", "--json", "--compact", "-"]));
    assert!(has_presses(&["solve", "--json", "--compact=false", "-"]));
}

#[test]
fn colour_is_only_for_a_terminal_or_on_demand() {
    let path = format!("{}/colours.txt", env!("CARGO_TARGET_TMPDIR"));
    std::fs::write(&path, "RRG/RGG").unwrap();
    let coloured = |force| {
        program()
            .args(["solve", &path])
            .env("CLICOLOR_FORCE", force)
            .output()
            .unwrap()
            .stdout
            .contains(&0x1b)
    };
    assert_eq!((coloured(""), coloured("1")), (false, true));
}

#[test]
fn compare_prints_a_table_or_json() {
    let (exit, table, _) = run(&["compare", "--state-cap", "10"], "0000\n0000\n0000\n0000");
    let [exact, bfs] = [0, 1].map(|back| table.lines().nth_back(back).unwrap());
    assert!(
        exit == 0
            && exact.starts_with("exact")
            && bfs.starts_with("bfs")
            && bfs.contains("state_cap")
            && bfs.contains("fallback"),
        "{table}"
    );
    let (exit, stdout, _) = run(&["compare", "--json", "--improved"], "10");
    assert_eq!(
        (exit, &answers(&stdout)[0]["results"][3]["outcome"]),
        (1, &json!("unsolvable"))
    );
}

#[test]
fn healthcheck_tells_a_live_service_from_a_dead_one() {
    let server = Server::start(&[]);
    let port = server.address.rsplit(':').next().unwrap().to_owned();
    let probe = || {
        program()
            .arg("healthcheck")
            .envs([("FLIPFLOP_HOST", "0.0.0.0"), ("PORT", &port)])
            .output()
            .unwrap()
            .status
            .code()
    };
    assert_eq!(probe(), Some(0));
    let (exit, _, stderr) = run(&["serve", "--port", &port], "");
    assert!(
        exit == 1 && stderr.contains("cannot listen on 127.0.0.1"),
        "{stderr}"
    );
    drop(server);
    assert_eq!(probe(), Some(1));
}

#[test]
fn the_services_variables_do_not_trouble_other_commands() {
    for port in ["", "http"] {
        let output = program()
            .arg("solve")
            .envs([("PORT", port), ("FLIPFLOP_QUEUE", "x")])
            .stdin(Stdio::null())
            .output();
        assert!(
            String::from_utf8(output.unwrap().stderr)
                .unwrap()
                .contains("empty_board")
        );
    }
}

#[test]
fn each_route_has_a_command_with_its_answer() {
    let server = Server::start(&[]);
    let runs = [
        (
            "batch",
            "--goal off",
            "110\n101\n011\n\n10",
            json!({"puzzles": ["110/101/011", "10"], "goal": "off"}),
            "/results/1/certificate",
        ),
        (
            "generate",
            "--layout hex --side 2 --max-moves 2 --count 2 --seed 1",
            "",
            json!({"layout": "hex", "side": 2, "max_moves": 2, "count": 2, "seed": 1}),
            "",
        ),
        (
            "check",
            "--presses 0,0",
            "RRG/RGG",
            json!({"board": "RRG/RGG", "presses": [{"row": 0, "col": 0}]}),
            "/hint",
        ),
        (
            "inspect",
            "--rows 4 --cols 4 --quiet 1",
            "",
            json!({"rows": 4, "cols": 4, "quiet": 1}),
            "",
        ),
        (
            "analyze",
            "--sizes 3 --seed 1 --algorithms greedy,bfs",
            "",
            json!({"rows": 3, "cols": 3, "seed": 1, "algorithms": ["greedy", "bfs"]}),
            "/summary/1/median_work",
        ),
    ];
    for (name, flags, input, request, part) in runs {
        let args = Vec::from_iter([name].into_iter().chain(flags.split(' ')));
        let answer = answers(&run(&[&args[..], &["--json"]].concat(), input).1);
        let expected = server.post(&format!("/v1/{name}"), &request).ok();
        assert!(
            expected.pointer(part).is_some() && answer[0].pointer(part) == expected.pointer(part),
            "{name}"
        );
        let (_, text, stderr) = run(&args, input);
        assert!(
            stderr.is_empty() && !text.is_empty() && !text.contains('{'),
            "{text}"
        );
    }
}

#[test]
fn analyze_shows_growth_or_one_table() {
    let args = [
        "analyze",
        "--sizes",
        "2-3,2x4",
        "--count",
        "20",
        "--seed",
        "1",
        "--algorithms",
        "bfs",
        "--improved",
    ];
    let text = run(&args, "").1;
    assert!(
        text.lines()
            .rev()
            .skip(2)
            .take(3)
            .map(|line| line.split(' ').next().unwrap())
            .eq(["2×4", "3×3", "2×2"]),
        "{text}"
    );
    let csv = run(&[&args[..], &["--csv"]].concat(), "").1;
    assert!(
        csv.lines().count() == 56
            && csv
                .lines()
                .next()
                .unwrap()
                .ends_with("truncated,rows,cols,game,seed,improved,fallback_moves")
    );
    assert!(csv.ends_with(",false,2,4,lights_out,1,true,\n"), "{csv}");
}

#[test]
fn explain_prints_a_table_of_steps_beside_each_answer() {
    let lock = json!({"board": ["03"], "states": 5, "masks": [[1, 0], [1, 1]], "mode": "bounded"});
    let input = format!("{}\n{lock}\n", dark(39));
    let (exit, stdout, stderr) = run(&["solve", "--json", "--explain"], &input);
    assert_eq!(exit, 0);
    let minimum = answers(&stdout)[0]["moves"].to_string();

    let rows = Vec::from_iter(
        stderr
            .lines()
            .map(|line| Vec::from_iter(line.split_whitespace())),
    );
    let titles = [
        "round", "goal", "method", "step", "times", "estimate", "took", "moves", "bound",
    ];
    let tables = Vec::from_iter(rows.split(|row| *row == titles).skip(1));
    assert_eq!(tables.len(), 2, "{stderr}");
    assert_eq!(tables[0][0][2..4], ["reduction", "plan"]);
    let last = tables[0].last().unwrap();
    assert_eq!(last[1..5], ["1", "quarters", "prove", "1"], "{stderr}");
    assert!(
        last.ends_with(&[minimum.as_str(), minimum.as_str()]),
        "{stderr}"
    );
    assert_eq!(tables[1].last().unwrap()[2..4], ["lock_search", "search"]);

    assert_eq!(run(&["solve", "--json"], &input).2, "");
}
