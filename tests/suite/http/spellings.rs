//! A spelling gives the clean board's answer, or an error that names the cause.

use flipflop::{Goal, Puzzle};
use serde_json::{Value, json};

use crate::support::cases;
use crate::support::oracle::digits;
use crate::support::server::Server;

#[test]
fn the_listed_spellings_are_read_or_refused() {
    let server = Server::start(&[]);
    for case in cases("spellings") {
        let path = format!("/v1/solve?{}", case["query"].as_str().unwrap_or(""));
        let headers = [("content-type", case["content_type"].as_str().unwrap())];
        let reply = server.send("POST", &path, &headers, case["body"].as_str().unwrap());
        match case["code"].as_str() {
            Some(code) => drop(reply.problem(code)),
            None => assert_eq!(reply.ok()["moves"], case["moves"], "{case}"),
        }
    }
}

/// Texts, each with the fields beside it and the board that is meant.
fn readable_spellings() -> Vec<(&'static str, Value, Value)> {
    let lights = || json!(["110", "001"]);
    vec![
        ("110\r001\r", json!({}), lights()),
        ("\n\n\t110\n\n  001  \n", json!({}), lights()),
        ("110|001|", json!({}), lights()),
        ("110/\n001/", json!({}), lights()),
        ("1 1 0 / 0 0 1", json!({}), lights()),
        ("110, 001", json!({}), lights()),
        ("\"110\";'001'", json!({}), lights()),
        ("\"110/001\"\n", json!({}), lights()),
        ("'110 001' \r\n", json!({}), lights()),
        ("\n\"1,1,0\n0,0,1\"", json!({}), lights()),
        ("\"110\"/\"001\"", json!({}), lights()),
        ("\"3x1:cc8,a\"", json!({}), json!(["101"])),
        ("{ \"110\",\n  \"001\" }", json!({}), lights()),
        (
            "\"1\",\"1\",\"0\",,\n\"0\",\"0\",\"1\",,\n,,,,",
            json!({}),
            lights(),
        ),
        (",1,1,0\n,0,0,1", json!({}), lights()),
        ("1.0,1.0,0.0\n0.0,0.0,1.0", json!({}), lights()),
        ("TRUE;TRUE;FALSE\nFALSE;FALSE;TRUE", json!({}), lights()),
        ("on On off\noff OFF on", json!({}), lights()),
        ("1\u{a0}1\u{a0}0\n0\u{a0}0\u{a0}1", json!({}), lights()),
        ("**.\n..*", json!({}), lights()),
        ("2x3\n110\n001", json!({}), lights()),
        ("3 × 2\n110\n001", json!({}), lights()),
        ("2\n10\n01", json!({}), json!(["10", "01"])),
        (
            "2 2\n1 0\n0 1",
            json!({"game": "lights_out"}),
            json!(["10", "01"]),
        ),
        ("2 2\nR G\nG R", json!({}), json!(["RG", "GR"])),
        (
            "2 2\n1 0\n0 1",
            json!({"states": 3}),
            json!(["22", "10", "01"]),
        ),
        ("1\n1", json!({}), json!(["1", "1"])),
        ("on off on", json!({}), json!(["101"])),
        ("on no", json!({"symbols": "no"}), json!(["on", "no"])),
        ("|-\n-|", json!({"symbols": "-|"}), json!(["|-", "-|"])),
        ("oO/Oo", json!({"symbols": "oO"}), json!(["oO", "Oo"])),
        ("ne/sw", json!({"symbols": "NESW"}), json!(["NE", "SW"])),
        ("10 11\n0 A", json!({"states": 12}), json!(["ab", "0a"])),
        ("10 3 11", json!({"states": 12}), json!(["a3b"])),
        ("10 11", json!({"states": 4}), json!(["10", "11"])),
        ("1 _ 0", json!({}), json!(["1_0"])),
        ("3x1:cc8,a", json!({}), json!(["101"])),
        ("2:edb7,9", json!({}), json!(["10", "01"])),
        (
            "1.000000000000000000e+00 1E+00 0e+00\n0.0E+00 0. 1.",
            json!({}),
            lights(),
        ),
        ("1.000e+00\n0.000e+00", json!({}), json!(["1", "0"])),
        ("1.1e+01 0e+00", json!({"states": 12}), json!(["b0"])),
        ("1e0 2e0", json!({"states": 16}), json!(["1e0", "2e0"])),
        ("１１０\n００１", json!({}), lights()),
        ("２ ３\n１，１，０\n０，０，１", json!({}), lights()),
        ("1 1 0\u{2028}0 0 1", json!({}), lights()),
        ("2 3\n\n110\n001", json!({}), lights()),
        ("110001", json!({"cols": "３"}), lights()),
        ("[1,1,0;\n 0,0,1;]", json!({}), lights()),
        ("[[1. 1.\n  0.]\n [0. 0.\n  1.]]", json!({}), lights()),
        ("['110', '001']", json!({}), lights()),
        (
            "[[True, None], [False, True],]",
            json!({}),
            json!(["1_", "01"]),
        ),
        (
            "|   |   |   |\n|:--|:-:|--:|\n| 1 | 1 | 0 |\n| 0 | 0 | 1 |",
            json!({}),
            lights(),
        ),
        ("| 1 | 0 |\n|---|---|", json!({}), json!(["10"])),
        (
            "|xx-|\n|---|",
            json!({"symbols": "-x"}),
            json!(["xx-", "---"]),
        ),
        (
            "UP,_\ndown,up",
            json!({"symbols": ["up", "down"]}),
            json!(["up _", "down up"]),
        ),
        (
            "3 12.0 6",
            json!({"symbols": [3, 6, 9, 12]}),
            json!(["3 12 6"]),
        ),
        ("ab", json!({"symbols": ["a", "b"]}), json!(["ab"])),
        ("[1, 1, 0]\r\n[0, 0, 1]\r\n", json!({}), lights()),
        ("int b[2][3] = {{1,1,0},\n {0,0,1}};", json!({}), lights()),
        (
            "let b = vec![vec![1, 1, 0], vec![0, 0, 1]];",
            json!({}),
            lights(),
        ),
        ("b <- rbind(c(1,1,0), c(0,0,1))", json!({}), lights()),
        ("matrix(GF(2), [[1,1,0], [0,0,1]])", json!({}), lights()),
        (
            "Out[3]= {{True, True, False}, {False, False, True}}",
            json!({}),
            lights(),
        ),
        (r#"b = ("110", "001")"#, json!({}), lights()),
        ("B = [1 1 0\n0 0 1];", json!({}), lights()),
        ("()\n)(", json!({"symbols": "()"}), json!(["()", ")("])),
        (
            "\u{feff};A;B;C\r\n1;1;1;0\r\n2;0;0;1\r\n",
            json!({}),
            lights(),
        ),
        ("\tx\ty\tz\n1\t1\t1\t0\n2\t0\t0\t1", json!({}), lights()),
        (
            "   left  middle  r\n1     1       1  0\n2     0       0  1",
            json!({}),
            lights(),
        ),
        (
            "  | 1 2 3\n--+------\n1 | 1 1 0\n2 | 0 0 1",
            json!({}),
            lights(),
        ),
        (
            "|    |   0 |   1 |   2 |\n|---:|----:|----:|----:|\n|  0 |   1 |   1 |   0 |\n|  1 |   0 |   0 |   1 |",
            json!({}),
            lights(),
        ),
        (
            ",0,1,2\n0.0,1.0,1.0,0.0\n1.0,0.0,0.0,1.0",
            json!({}),
            lights(),
        ),
        ("   012\n0: ##.\n1: ..#", json!({}), lights()),
        ("  0 1\n0 R G\n1 G B", json!({}), json!(["RG", "GB"])),
    ]
}

#[test]
fn each_spelling_is_the_board_that_was_meant() {
    let server = Server::start(&[]);
    for (text, fields, board) in readable_spellings() {
        let read = server.post(
            "/v1/check",
            &crate::support::with(&fields, json!({"board": text})),
        );
        assert_eq!(read.json()["board"], board, "{text:?}: {}", read.text);
    }
}

/// Each has a query, a text, the code of its refusal, and some words of the detail.
const REFUSED_SPELLINGS: &[(&str, &str, &str, &str)] = &[
    (
        "",
        "1,,0\n0,,1",
        "ambiguous_board",
        "row 0 (line 1), column 1",
    ),
    ("", "1\t\t0\n0\t\t1", "ambiguous_board", "empty field"),
    ("", ",1,1\n1,1,", "ambiguous_board", "line 2"),
    ("", "\t1\t1\n1\t1\t", "ambiguous_board", "line 2"),
    ("", "1 0; 0 1", "ambiguous_board", "separator"),
    ("", "10|01\n01|11", "ambiguous_board", "line 1"),
    ("", "1/0\n0/1", "ambiguous_board", "line 1"),
    (
        "",
        "110\n101\n011\n\n010\n111\n010",
        "ambiguous_board",
        "line 5",
    ),
    (
        "",
        "110\r\r\n101\r\r\n\r\r\n010\r\r\n111",
        "ambiguous_board",
        "line 4",
    ),
    (
        "",
        "110\n\n101\n\n\n\n010\n\n111",
        "ambiguous_board",
        "line 7",
    ),
    ("", "110\n\n101\n011", "ambiguous_board", "/v1/batch"),
    (
        "",
        "110\n101\n\u{feff}010\n111",
        "ambiguous_board",
        "line 3",
    ),
    (
        "",
        "Levels\n110\n101\n\n010\n111",
        "ambiguous_board",
        "second board",
    ),
    (
        "",
        "2\n110\n101\n010\n111",
        "ragged_board",
        "send them to /v1/batch, with `rows` 2",
    ),
    (
        "",
        "1,0,1\n,,\n0,1,1",
        "ambiguous_board",
        "Line 2 is a row of empty fields",
    ),
    ("rows=2", "1,0,1\n,,\n0,1,1", "ambiguous_board", "`_`"),
    ("", "|1|0|\n| | |\n|0|1|", "ambiguous_board", "Line 2"),
    ("", "| |1|\n|1| |", "ambiguous_board", "empty field"),
    ("", "1|0|\n|1|0", "ambiguous_board", "empty field"),
    ("", "\n'110\n0x1'", "unknown_symbol", "row 1 (line 3)"),
    ("", "110//001", "ambiguous_board", "no row between"),
    ("", "110,,001", "ambiguous_board", "empty field"),
    ("", "110,001;010,111", "ambiguous_board", "separator"),
    ("", r#"[",1,1","1,1,"]"#, "ambiguous_board", "empty field"),
    ("", "1   0 1\n1 0   1", "ambiguous_board", "may be blank"),
    ("", "# #\n ##", "ambiguous_board", "a space may be a cell"),
    ("", "[1 0;; 0 1]", "ragged_board", "row 1 has 0"),
    ("", "[[1 0 ... 1]\n [0 1 ... 1]]", "malformed_body", "JSON"),
    ("", "1.5e+00 0\n0 1", "unknown_symbol", "1.5e+00"),
    ("", "[1,0,0,1]", "invalid_field", "`cols`"),
    ("cols=3", "[1,0,0,1]", "invalid_field", "`cols` is 3"),
    ("rows=3&cols=2", "110\n001", "invalid_field", "`rows` is 3"),
    ("rows=3", "3x1:cc8,a", "invalid_field", "`rows` is 3"),
    (
        "symbols=up,down",
        "up down\nup dwon",
        "unknown_symbol",
        "`dwon`",
    ),
    ("goal=11/1", "10/01", "ragged_board", "row 1"),
    ("goal=111", "10/01", "invalid_field", "`any`"),
    ("", "RG RG\nGR GR", "ambiguous_board", "`RG`"),
    ("states=12", "10 11", "ambiguous_board", "row or one cell"),
    ("states=3", "2 2\n10\n01", "ambiguous_board", "Line 1"),
    (
        "wrap=true",
        "RRG/RGG",
        "ambiguous_board",
        "may not be showing",
    ),
    ("", "R_G/RGG", "ambiguous_board", "may not be showing"),
    ("", "My board\n110\n001", "unknown_symbol", "line 1"),
    ("", "\nLevel\n110\n001", "ragged_board", "line 2"),
    ("", "4 4\n110\n001", "ragged_board", "should be 2 by 3"),
    ("", "bwwb\nbbwb", "unknown_symbol", r#""symbols":"bw""#),
    ("", "#*.\n..*", "unknown_symbol", "column 1"),
    ("", "1.1\n..1", "unknown_symbol", "`.`"),
    (
        "symbols=%23O",
        "O0#\n##O",
        "unknown_symbol",
        "`0` at row 0 (line 1), column 1",
    ),
    (
        "",
        "RRG\nR\u{1b}G",
        "unknown_symbol",
        r"`\u{1b}` at row 1 (line 2), column 1",
    ),
    ("", r"RRG\nRGG", "unknown_symbol", "newline"),
    ("", "__\n__", "empty_board", "no cells"),
    ("", " \n", "empty_board", "no cells"),
    ("", "3x1:cc,a", "invalid_field", "needs 3"),
    ("", "3x1:cc9,a", "invalid_field", "padding"),
    ("", "5x5c#12345", "invalid_field", "seed"),
    ("wrap", "3x1:cc8,a", "invalid_field", "`wrap`"),
    ("", "999x999:0,0", "limit_exceeded", "4096"),
    (
        "",
        ",0,1\n0,1,1\n1,0,1",
        "ambiguous_board",
        "could be labels",
    ),
    (
        "states=3",
        ",0,1,2\n0,1,1,0\n1,0,0,1",
        "ambiguous_board",
        "could be labels",
    ),
    ("", "  My board\n0 1 1\n1 0 0", "ambiguous_board", "Line 1"),
    (
        "",
        "  0 1 2\n0 1 1 0\n1 0 1\n2 0 0 1",
        "ragged_board",
        "line 3",
    ),
    (
        "",
        "[1 0]\n[0 1]\n\n[1 1]\n[0 0]",
        "ambiguous_board",
        "second board",
    ),
    (
        "",
        "matrix(c(1,0,0,1), nrow=2)",
        "ambiguous_board",
        "rows alone",
    ),
    (
        "",
        "up down down up down",
        "unknown_symbol",
        r#""symbols":["up","down"]"#,
    ),
    (
        "",
        "red red green",
        "unknown_symbol",
        r#""symbols":["red","green"]"#,
    ),
    (
        "",
        r#"["up down","down up"]"#,
        "unknown_symbol",
        r#""symbols":["up","#,
    ),
    (
        "",
        r#"[["up","down"]]"#,
        "unknown_symbol",
        r#""symbols":["up","#,
    ),
    (
        "",
        "1,N/A,0",
        "unknown_symbol",
        "`N/A` at column 1 marks a missing value",
    ),
    ("", "1,0,0\n1,#N/A,0", "unknown_symbol", "missing value"),
    (
        "",
        "[1][0]\n[0][1]",
        "ambiguous_board",
        "Remove the brackets",
    ),
    (
        "",
        "int b[2][2] = {1,0,0,1};",
        "ambiguous_board",
        "Give `rows`",
    ),
    ("", "A =\n\n  1 0 1\n  0 1 1", "ragged_board", "title"),
    (
        "",
        "2 2\n1 0\n0 1",
        "ambiguous_board",
        "size or its first row",
    ),
    (
        "",
        "  [,1] [,2]\n[1,] 1 NA\n[2,] 0 1",
        "unknown_symbol",
        "missing value",
    ),
    ("", "1,NaN\n1,0", "unknown_symbol", "missing value"),
    ("", "1 -1\n1 0", "unknown_symbol", "whole number"),
    (
        "",
        "Level one\n,0,1,2\n0,1,1,0\n1,0,0,1",
        "unknown_symbol",
        "title",
    ),
    ("", "Lvl\n110\n001", "unknown_symbol", "title"),
    ("", "# World 1\n110\n001", "unknown_symbol", "title"),
];

#[test]
fn what_could_be_misread_is_refused_with_its_place() {
    let server = Server::start(&[]);
    for &(query, text, code, words) in REFUSED_SPELLINGS {
        let problem = server
            .send("POST", &format!("/v1/solve?{query}"), &[], text)
            .problem(code);
        assert!(
            problem["detail"].as_str().unwrap().contains(words),
            "{text:?}: {problem}"
        );
    }
}

#[test]
fn only_a_text_with_a_title_is_told_of_one() {
    for text in [
        "1101\n110\n001",
        "OX\nXO",
        "012\n110",
        "RG RG\nGR GR",
        "1 x1\n0 1",
    ] {
        let error = text.parse::<Puzzle>().unwrap_err().to_string();
        assert!(!error.contains("title"), "{error}");
    }
}

#[test]
fn outside_plain_rules_a_row_may_be_long_and_an_offset_may_reach_across_it() {
    // Each press switches two opposite cells of a ring, so half of the buttons switch them all.
    let ring = json!({"board": ["0".repeat(5000)], "pattern": [[0, 0], [0, 2500]], "wrap": true});
    assert_eq!(Server::start(&[]).solve(&ring)["moves"], 2500);
}

#[test]
fn the_library_reads_a_bare_text_as_the_service_does() {
    let server = Server::start(&[]);
    let listed = cases("spellings");
    let mut texts = vec!["RRG/RGG", "rrg rgg", "#.#/_#.", "●○/○●"];
    texts.extend(listed.iter().map(|case| case["body"].as_str().unwrap()));
    texts.extend(readable_spellings().iter().map(|(text, ..)| *text));
    texts.extend(REFUSED_SPELLINGS.iter().map(|(_, text, ..)| *text));

    for text in texts {
        let reply = server.post("/v1/check", &json!({"board": text})).json();
        match text.parse::<Puzzle>() {
            Ok(puzzle) => assert_same_puzzle(&puzzle, &reply),
            // Only the service has limits, and it may add advice about fields of its own.
            Err(_) if reply["code"] == "limit_exceeded" => {}
            Err(error) => {
                let detail = reply["detail"].as_str().unwrap_or_default();
                let advice = error
                    .to_string()
                    .replace("read them one at a time", "send them to /v1/batch");
                assert!(detail.starts_with(&advice), "{error}: {reply}");
            }
        }
    }
}

/// `checked` is the answer of check with no presses.
#[track_caller]
fn assert_same_puzzle(puzzle: &Puzzle, checked: &Value) {
    let rules = puzzle.rules();
    let solved = &checked["remaining"];
    assert_eq!(solved["rows"], rules.rows(), "{checked}");
    assert_eq!(solved["cols"], rules.cols(), "{checked}");
    assert_eq!(solved["states"], rules.states(), "{checked}");
    assert_eq!(digits(&checked["board"]), puzzle.board(), "{checked}");

    let goal = match solved["goal"].as_str().unwrap() {
        "off" => 0,
        "on" => 1,
        "B" => 2,
        other => panic!("{other} is no usual goal"),
    };
    assert_eq!(*puzzle.goal(), Goal::State(goal), "{checked}");

    // The holes and the buttons show in the minimum.
    let moves = flipflop::solve(puzzle).unwrap().moves();
    assert_eq!(solved["moves"].as_u64(), moves, "{checked}");
}

#[test]
fn a_file_that_curl_joined_names_the_mend() {
    let server = Server::start(&[]);
    let form = [("content-type", "application/x-www-form-urlencoded")];
    for joined in ["110001", "1 1 00 0 1", "1,1,00,0,1"] {
        assert!(
            server
                .send("POST", "/v1/solve", &form, joined)
                .text
                .contains("--data-binary"),
            "{joined}"
        );
    }
    assert_eq!(
        server.send("POST", "/v1/solve", &[], "110001").ok()["rows"],
        1
    );
    assert_eq!(
        server.send("POST", "/v1/solve", &form, "3x1:cc8,a").ok()["rows"],
        1
    );
}

#[test]
fn a_flip_id_is_answered_by_row_and_column() {
    // Cell 0 toggles cells 0 and 1, cell 1 toggles 1 and 2, and cell 2 toggles itself.
    let answer = Server::start(&[]).solve(&json!({"board": "3x1:cc8,a"}));
    assert_eq!(
        answer["presses"],
        json!([{"row": 0, "col": 0, "times": 1}, {"row": 0, "col": 1, "times": 1}])
    );
    assert_eq!(answer["goal"], "off");
}
