//! A spelling gives the clean board's answer, or an error that names the cause.

use serde_json::json;

use crate::support::cases;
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

#[test]
fn each_spelling_is_the_board_that_was_meant() {
    let server = Server::start(&[]);
    let lights = json!(["110", "001"]);
    for (text, fields, board) in [
        ("110\r001\r", json!({}), &lights),
        ("\n\n\t110\n\n  001  \n", json!({}), &lights),
        ("110|001|", json!({}), &lights),
        ("110/\n001/", json!({}), &lights),
        ("1 1 0 / 0 0 1", json!({}), &lights),
        ("110, 001", json!({}), &lights),
        ("\"110\";'001'", json!({}), &lights),
        ("{ \"110\",\n  \"001\" }", json!({}), &lights),
        ("\"1\",\"1\",\"0\",,\n,,,,\n\"0\",\"0\",\"1\",,", json!({}), &lights),
        (",1,1,0\n,0,0,1", json!({}), &lights),
        ("1.0,1.0,0.0\n0.0,0.0,1.0", json!({}), &lights),
        ("TRUE;TRUE;FALSE\nFALSE;FALSE;TRUE", json!({}), &lights),
        ("on On off\noff OFF on", json!({}), &lights),
        ("1\u{a0}1\u{a0}0\n0\u{a0}0\u{a0}1", json!({}), &lights),
        ("**.\n..*", json!({}), &lights),
        ("2x3\n110\n001", json!({}), &lights),
        ("3 × 2\n110\n001", json!({}), &lights),
        ("2\n10\n01", json!({}), &json!(["10", "01"])),
        ("2 2\n1 0\n0 1", json!({"game": "lights_out"}), &json!(["10", "01"])),
        ("2 2\nR G\nG R", json!({}), &json!(["RG", "GR"])),
        ("2 2\n1 0\n0 1", json!({"states": 3}), &json!(["22", "10", "01"])),
        ("1\n1", json!({}), &json!(["1", "1"])),
        ("on off on", json!({}), &json!(["101"])),
        ("on no", json!({"symbols": "no"}), &json!(["on", "no"])),
        ("|-\n-|", json!({"symbols": "-|"}), &json!(["|-", "-|"])),
        ("oO/Oo", json!({"symbols": "oO"}), &json!(["oO", "Oo"])),
        ("nE/sW", json!({"symbols": "NESW"}), &json!(["NE", "SW"])),
        ("10 11\n0 A", json!({"states": 12}), &json!(["ab", "0a"])),
        ("10 3 11", json!({"states": 12}), &json!(["a3b"])),
        ("10 11", json!({"states": 4}), &json!(["10", "11"])),
        ("1 _ 0", json!({}), &json!(["1_0"])),
        ("3x1:cc8,a", json!({}), &json!(["101"])),
    ] {
        let read = server.post("/v1/check", &crate::support::with(&fields, json!({"board": text})));
        assert_eq!(read.json()["board"], *board, "{text:?}: {}", read.text);
    }
}

#[test]
fn what_could_be_misread_is_refused_with_its_place() {
    let server = Server::start(&[]);
    for (query, text, code, words) in [
        ("", "1,,0\n0,,1", "ambiguous_board", "row 0 (line 1), column 1"),
        ("", "1\t\t0\n0\t\t1", "ambiguous_board", "empty field"),
        ("", ",1,1\n1,1,", "ambiguous_board", "line 2"),
        ("", "\t1\t1\n1\t1\t", "ambiguous_board", "line 2"),
        ("", "1 0; 0 1", "ambiguous_board", "separator"),
        ("", "1|0\n0|1", "ambiguous_board", "line 1"),
        ("", "RG RG\nGR GR", "ambiguous_board", "`RG`"),
        ("states=12", "10 11", "ambiguous_board", "row or one cell"),
        ("states=3", "2 2\n10\n01", "ambiguous_board", "Line 1"),
        ("wrap=true", "RRG/RGG", "ambiguous_board", "may not be showing"),
        ("", "R_G/RGG", "ambiguous_board", "may not be showing"),
        ("", "My board\n110\n001", "unknown_symbol", "line 1"),
        ("", "\nLevel\n110\n001", "ragged_board", "line 2"),
        ("", "4 4\n110\n001", "ragged_board", "title"),
        ("", "bwwb\nbbwb", "unknown_symbol", r#""symbols":"bw""#),
        ("", "#*.\n..*", "unknown_symbol", "column 1"),
        ("", "1.1\n..1", "unknown_symbol", "`.`"),
        ("symbols=%23O", "O0#\n##O", "unknown_symbol", "`0` at row 0 (line 1), column 1"),
        ("", "RRG\nR\u{1b}G", "unknown_symbol", r"`\u{1b}` at row 1 (line 2), column 1"),
        ("", r"RRG\nRGG", "unknown_symbol", "newline"),
        ("", "__\n__", "empty_board", "no cells"),
        ("", " \n", "empty_board", "no cells"),
        ("", "3x1:cc,a", "invalid_field", "needs 3"),
        ("", "3x1:cc9,a", "invalid_field", "padding"),
        ("", "5x5c#12345", "invalid_field", "seed"),
        ("wrap", "3x1:cc8,a", "invalid_field", "`wrap`"),
        ("", "999x999:0,0", "limit_exceeded", "4096"),
    ] {
        let problem = server.send("POST", &format!("/v1/solve?{query}"), &[], text).problem(code);
        assert!(problem["detail"].as_str().unwrap().contains(words), "{text:?}: {problem}");
    }
}

#[test]
fn a_file_that_curl_joined_names_the_mend() {
    let server = Server::start(&[]);
    let form = [("content-type", "application/x-www-form-urlencoded")];
    for joined in ["110001", "1 1 00 0 1", "1,1,00,0,1"] {
        assert!(server.send("POST", "/v1/solve", &form, joined).text.contains("--data-binary"), "{joined}");
    }
    assert_eq!(server.send("POST", "/v1/solve", &[], "110001").ok()["rows"], 1);
    assert_eq!(server.send("POST", "/v1/solve", &form, "3x1:cc8,a").ok()["rows"], 1);
}

#[test]
fn a_flip_id_is_answered_by_row_and_column() {
    // Cell 0 toggles cells 0 and 1, cell 1 toggles 1 and 2, and cell 2 toggles itself.
    let answer = Server::start(&[]).solve(&json!({"board": "3x1:cc8,a"}));
    assert_eq!(answer["presses"], json!([{"row": 0, "col": 0, "times": 1}, {"row": 0, "col": 1, "times": 1}]));
    assert_eq!(answer["goal"], "off");
}

#[test]
fn a_code_fence_or_a_separator_line_is_no_part_of_the_body() {
    let server = Server::start(&[]);
    let solve = |body| server.send("POST", "/v1/solve", &[], body);
    for body in ["```\nRRG\nRGG\n```\n", "\n```json\r\n{\"board\":\"RRG/RGG\"}\r\n```", "sep=;\r\nR;R;G\r\nR;G;G\r\n"] {
        assert_eq!(solve(body).ok()["moves"], 3, "{body}");
    }
    assert!(solve("\n```\nRRG\nRG\n```").problem("ragged_board")["detail"].as_str().unwrap().contains("line 4"));
    assert!(solve(r#"[{"board":"RG"}]"#).problem("invalid_field")["detail"].as_str().unwrap().contains("/v1/batch"));
}
