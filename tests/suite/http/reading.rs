//! What is read is what was meant, or it is refused for the true reason.

use flipflop::{ErrorKind, Puzzle};
use serde_json::{Value, json};

use crate::support::server::{Reply, Server};
use crate::support::{cases, with};

#[test]
fn the_listed_boards_and_presses_are_read_or_refused() {
    let server = Server::start(&[]);
    for case in cases("reading") {
        let text = |name| case[name].as_str().unwrap();
        let path = format!("/v1/{}?{}", text("route"), text("query"));
        let answer = server.send("POST", &path, &[], text("body")).json();
        for (name, value) in case["want"].as_object().unwrap() {
            assert_eq!(&answer[name], value, "{case}\ngets\n{answer}");
        }
    }
}

fn check(server: &Server, query: &str, text: &str) -> Reply {
    server.send("POST", &format!("/v1/check?{query}"), &[], text)
}

#[track_caller]
fn assert_refused(reply: Reply, code: &str, words: &str) {
    let problem = reply.problem(code);
    let detail = problem["detail"].as_str().unwrap();
    assert!(detail.contains(words), "{words} in {detail}");
}

#[test]
fn code_that_may_change_the_rows_is_named() {
    let server = Server::start(&[]);
    for (text, code) in [
        ("b = np.rot90([[1,1],[0,1]], k=3)", "np.rot90"),
        ("np.array(np.flipud([[1,1],[0,1]]))", "np.flipud"),
        ("np.reshape([1,1,0,1], (2, 2))", "np.reshape"),
        ("t(rbind(c(1,1), c(0,1)))", "t"),
        ("c(rbind(c(1,1), c(0,1)))", "c"),
        ("data.frame(c(1,1), c(0,1))", "data.frame"),
        ("pl.DataFrame([[1,1],[0,1]])", "pl.DataFrame"),
        ("[rev(1,1), rev(0,1)]", "rev"),
        ("ones(1,1)", "ones"),
        ("matrix(1,1)", "matrix"),
        ("vec![0; 1]", "vec!"),
        ("DataFrame([[1,1],[0,1]], :auto)", ":auto"),
        ("matrix(rbind(c(1,1), c(0,1)), nrow=1)", "nrow=1"),
        ("matrix(rbind(c(1,1), c(0,1)), 2, 2, TRUE)", "2"),
        ("rbind(rbind(c(1,1), c(0,1)), c(1,1))", "c(1,1)"),
        ("np.array([[1,1],[0,1]]).transpose()", ".transpose()"),
        ("[[1,1],[0,1]][::-1]", "[::-1]"),
        ("[1 1; 0 1]'\n", "'"),
        ("{{1,1},{0,1}} // Transpose", "// Transpose"),
    ] {
        let named = format!("`{code}`");
        assert_refused(check(&server, "", text), "ambiguous_board", &named);
        let error = text.parse::<Puzzle>().unwrap_err();
        assert!(error.to_string().contains(&named), "{error}");
    }
}

#[test]
fn calls_and_boxes_that_keep_the_rows_give_the_board() {
    let server = Server::start(&[]);
    for text in [
        "torch.tensor(data=[[1,1,0],[0,0,1]], dtype=torch.int8, device='cpu')",
        "pd.DataFrame(np.asarray([[1,1,0],[0,0,1]], int), columns=['a','b','c'])",
        "matrix(GF(2), [[1,1,0],[0,0,1]])",
        "$b = array(array(1,1,0), array(0,0,1));",
        "let b = vec![vec![1,1,0], vec![0,0,1]];",
        "List.of(List.of(1,1,0), List.of(0,0,1))",
        "+-+-+-+\n|1|1|0|\n+-+-+-+\n|0|0|1|\n+-+-+-+",
        "  +---+\r\n  |##.|\r\n  |..#|\r\n  +---+\r\n",
        " 1 | 1 | 0\n---+---+---\n 0 | 0 | 1",
        "-------------\n| 1 | 1 | 0 |\n|---|---|---|\n| 0 | 0 | 1 |\n-------------",
        "╔═══════╗\n║ ● ● ○ ║\n║ ○ ○ ● ║\n╚═══════╝",
        "╭────┬────┬─────╮\n│ on │ on │ off │\n│ off│ off│ on  │\n╰────┴────┴─────╯",
    ] {
        let board = &check(&server, "", text).ok()["board"];
        assert_eq!(board, &json!(["110", "001"]), "{text}");
    }
    let own_dashes = "+---+\n|xx-|\n|---|\n+---+";
    let board = &check(&server, "symbols=-x", own_dashes).ok()["board"];
    assert_eq!(board, &json!(["xx-", "---"]));
}

#[test]
fn no_line_of_a_box_or_a_table_is_guessed_at() {
    let server = Server::start(&[]);
    let one = "+--+\n|11|\n|01|\n+--+\n";
    let numbered = "| 0 | 1 |\n|---|---|\n| 1 | 1 |";
    for (text, words) in [
        (&*one.repeat(2), "line 6 are not all parted alike"),
        (
            &[one; 2].join("\n"),
            "second board seems to begin at line 6",
        ),
        ("+-+-+\n|0|1|\n+=+=+\n|1|1|\n+-+-+\n|0|0|", "header"),
        ("┌─┬─┐\n│ │1│\n└─┴─┘", "empty field"),
        ("+---+\n|## |\n| ##|\n+---+", "a space may be a cell"),
        ("#\n #\n  #", "a space may be a cell"),
        (numbered, "could number the columns"),
    ] {
        assert_refused(check(&server, "", text), "ambiguous_board", words);
    }
    let as_row = check(&server, "rows=2", numbered).ok();
    assert_eq!(as_row["board"], json!(["01", "11"]));

    for path in ["/v1/batch?goal=off", "/v1/batch?goal=off&rows=2"] {
        let answer = server.send("POST", path, &[], [one; 2].join("\n")).ok();
        let results = answer["results"].as_array().unwrap();
        let moves = Vec::from_iter(results.iter().map(|result| &result["moves"]));
        assert_eq!(moves, [1, 1]);
    }
}

#[test]
fn a_line_that_may_be_a_square_needs_its_shape() {
    let server = Server::start(&[]);
    let long_line = "0".repeat(10_000);
    for text in [
        "000110101",
        "'0,0,0,1,1,0,1,0,1'",
        "[0 0 0 1 1 0 1 0 1]",
        "np.array([0, 0, 0, 1, 1, 0, 1, 0, 1])",
        "RRGBRRGBRRGBRRGB",
        &long_line,
    ] {
        assert_refused(check(&server, "", text), "ambiguous_board", "a square");
        assert_eq!(
            text.parse::<Puzzle>().unwrap_err().kind(),
            ErrorKind::Ambiguous
        );
    }
    let shape = server.post("/v1/generate", &json!({"shape": "0_0000000"}));
    assert_refused(shape, "ambiguous_board", "a square");

    for (query, text) in [
        ("rows=1", "000110101"),
        ("cols=9", "000110101"),
        ("layout=grid", "000110101"),
        ("", "000110101/"),
        ("", "1 9\n000110101"),
        ("", "[[0 0 0 1 1 0 1 0 1]]"),
    ] {
        assert_eq!(
            check(&server, query, text).ok()["board"],
            json!(["000110101"])
        );
    }
    let contest = server.send("POST", "/v1/batch", &[], "1 9\n000110101\n1 2\n1 1");
    let results = &contest.ok()["results"];
    assert_eq!([&results[0]["cols"], &results[1]["cols"]], [9, 2]);
}

#[test]
fn a_joined_file_is_suspected_under_a_json_label() {
    let label = [("content-type", "application/json")];
    let reply = Server::start(&[]).send("POST", "/v1/solve", &label, "110101");
    assert_refused(reply, "ambiguous_board", "--data-binary");
}

#[test]
fn a_goal_in_both_cases_is_refused_too() {
    let request = json!({"board": ["DL", "LL"], "symbols": "DL", "goal": ["DD", "Dd"]});
    let reply = Server::start(&[]).post("/v1/solve", &request);
    assert_refused(reply, "ambiguous_board", "`d` at row 1, column 1");
}

#[test]
fn exclude_needs_its_outer_list_only_if_no_item_is_a_board() {
    let server = Server::start(&[]);
    let generate = |rows: u32, exclude: Value| {
        let request = json!({"rows": rows, "cols": 2, "goal": "off", "exclude": exclude});
        server.post("/v1/generate", &request)
    };
    for rows in [json!(["11", "10"]), json!([[1, 1], [1, 0]])] {
        assert_refused(generate(2, rows), "invalid_field", "outer list");
    }
    generate(2, json!(["11", "10", "01"])).ok();
    // This is the only board of one row that can be solved and is not yet.
    generate(1, json!(["11"])).problem("not_generated");
}

#[test]
fn every_form_of_presses_is_the_same_play() {
    let server = Server::start(&[]);
    let rules = json!({"board": ["000", "000"], "states": 4, "reversible": true});
    let dials = with(&rules, json!({"masks": ["100000", "010000"]}));
    let play = |puzzle, presses: Value| {
        server.post("/v1/check", &with(puzzle, json!({"presses": presses})))
    };
    for presses in [
        "0,0 -1,2",
        "(0, 0)\r\n-(1, 2)",
        "[[0,0],[-1,2]]",
        "\"0\",\"0.0\"\n\"-1\",\"2E+00\"",
        "０ ０; −1 2",
    ] {
        assert_eq!(
            play(&rules, json!(presses)).ok()["board"],
            json!(["113", "133"])
        );
    }
    let minus_zero: Value = "[1, 1, -0]".into();
    for presses in [
        minus_zero,
        json!("1\n1\n-0"),
        json!([1, {"button": 1}, 0, 0, 0]),
    ] {
        assert_eq!(play(&dials, presses).ok()["board"], json!(["320", "000"]));
    }
    assert_eq!(
        play(&dials, json!([-1])).ok()["board"],
        json!(["030", "000"])
    );

    for (puzzle, presses, words) in [
        (&rules, json!("0 8"), "The column of `presses[0]`"),
        (&rules, json!([[0, 0], [2, 0]]), "The row of `presses[1]`"),
        (&rules, json!([[-1, 0]]), "from 0 to 1, not `-1`"),
        (&rules, json!([[0, 0, 2]]), "a row and a column"),
        (&rules, json!("(0,2,2) (1,1) (1,0,2)"), "a number too many"),
        (&rules, json!("0 1.5"), "not `1.5`"),
        (&dials, json!(["0,1"]), "the number of a button"),
        (&rules, json!("1"), "a row with no column"),
        (&rules, json!("0 -1"), "minus sign before its column"),
        (&rules, json!("a1 b2"), "`a1` in place of a number"),
        (&rules, json!("(0, 0, 1), (1, 1, 2)"), "a number too many"),
        (&rules, json!("1 0 1\n0 0 0"), "a number too many"),
        (&rules, json!("0 99999999999999999999999"), "The column"),
        (&dials, json!([[0, 1]]), "the number of a button"),
        (&dials, json!("(0, 1), (1, 1)"), "a number too many"),
    ] {
        assert_refused(play(puzzle, presses), "invalid_field", words);
    }
}
