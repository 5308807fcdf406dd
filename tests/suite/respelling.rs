//! `solve --save` changes the cells that it repairs and the pars that are wrong, and no other byte.

use std::fs;

use serde_json::{Value, json};

use crate::support::run;
use crate::support::shell::directory;

/// What a file holds after it is saved over itself, and the command's errors.
fn resaved(name: &str, flags: &[&str], contents: impl AsRef<[u8]>) -> (Vec<u8>, String) {
    let file = directory(name).join("pack");
    fs::write(&file, contents).unwrap();
    let path = file.to_str().unwrap();
    let args = [&["solve", path, "--nearest", "--save", path], flags].concat();
    let (_, _, errors) = run(&args, "");
    (fs::read(&file).unwrap(), errors)
}

/// The last of four cells has no button, so a repair can only set it to the goal.
const RULES: &str = r#""buttons":[[0],[1],[2]]"#;

#[test]
fn a_repair_is_spelt_as_its_board_is() {
    // Each has other fields, the board with `@` for the last cell, and that cell before and after.
    let spellings = [
        (r#""goal":0"#, r#"[ "10" , "1@" ]"#, "1", "0"),
        (r#""goal":0"#, r#"[[true,true], [true,@]]"#, "true", "false"),
        (r#""goal":0"#, r#"[[1.0,1.0],[1.0,@]]"#, "1.0", "0.0"),
        (r#""goal":0,"rows":2"#, r#"[1,0,1,@]"#, "1", "0"),
        (r#""goal":0"#, r#""*. | *@""#, "*", "."),
        (r#""goal":1"#, r#""..\r\n.@""#, ".", "#"),
        (r#""goal":0"#, r#""ON\tON\nON\t@""#, "ON", "OFF"),
        (
            r#""goal":0"#,
            r#""[[True, True], [True, @]]""#,
            "True",
            "False",
        ),
        (r#""goal":0"#, r#""２×２\n１１\n１@""#, "１", "０"),
        (
            r#""goal":0"#,
            r#"["\u25cf\u25cf","\u25cf@"]"#,
            r"\u25cf",
            r"\u25cb",
        ),
        (r#""goal":0"#, r#"" ,a,b\n1:,1,0\n2:,1,@""#, "1", "0"),
        (r#""goal":0"#, r#""+--+\n|10|\n|1@|\n+--+""#, "1", "0"),
        (r#""goal":2,"game":"flipflop""#, r#""rg\/g@""#, "r", "b"),
        (r#""goal":2,"game":"flipflop""#, r#"["01","1@"]"#, "0", "2"),
        (r#""goal":0,"symbols":"DL""#, r#""ll l@""#, "l", "d"),
        (r#""goal":0,"symbols":"\\x""#, r#""xx x@""#, "x", r"\\"),
        (
            r#""goal":0,"symbols":"🌑🌕""#,
            r#"["🌕🌑","🌕@"]"#,
            "🌕",
            "🌑",
        ),
        (
            r#""goal":0,"symbols":["up","down"]"#,
            r#"["Down Down","Down @"]"#,
            "Down",
            "Up",
        ),
        (r#""goal":11,"states":12"#, r#"[[10,3],[1,@]]"#, "0", "11"),
        (r#""goal":11,"states":12"#, r#"["A3","1@"]"#, "A", "B"),
    ];
    let mut before = String::new();
    let mut after = String::new();
    for (fields, board, old, new) in spellings {
        let line = format!("{{{fields}, \"board\" : {board}, {RULES}}}\n");
        before += &line.replace('@', old);
        after += &line.replace('@', new);
    }
    let (saved, errors) = resaved("spellings", &[], &before);
    assert_eq!(String::from_utf8(saved).unwrap(), after, "{errors}");
}

#[test]
fn a_bare_board_or_a_request_over_several_lines_keeps_its_form() {
    for (before, after) in [
        // The buttons move the first cell, the first, and the second. So only the last is set.
        ("3x1:910,E", "3x1:910,C"),
        (
            "{\n  \"par\": 9,\n  \"buttons\": [[1]],\n  \"board\": [\n    \".._.\"\n  ]\n}\n",
            "{\n  \"par\": 1,\n  \"buttons\": [[1]],\n  \"board\": [\n    \"#._#\"\n  ]\n}\n",
        ),
        // The cell beyond the hole has a press of its own. The first two must be alike.
        ("```\n  . # _ .\n```\n", "```\n  # # _ .\n```\n"),
    ] {
        let (saved, errors) = resaved("forms-in-place", &[], before);
        assert_eq!(String::from_utf8(saved).unwrap(), after, "{errors}");
    }
}

#[test]
fn the_encoding_the_line_breaks_and_the_blank_lines_stay() {
    let pack = |par, cell| {
        let wrong = format!(r#"{{"par":{par},"board":"01/1{cell}",{RULES}}} "#);
        format!("\u{feff}[\"11\"]\r\n \t\r\n  {wrong}\r\n# World 2\n\u{feff}{wrong}\r\n\r\n[1 1]")
    };
    let utf_8 = |text: &str| text.as_bytes().to_vec();
    let little = |text: &str| text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let big = |text: &str| text.encode_utf16().flat_map(u16::to_be_bytes).collect();
    let encodings: [fn(&str) -> Vec<u8>; 3] = [utf_8, little, big];
    for encode in encodings {
        // With `--json`, lines are read as they come.
        for flags in [&[][..], &["--json"]] {
            let (saved, errors) = resaved("windows", flags, encode(&pack(7, 0)));
            assert_eq!(saved, encode(&pack(1, 1)), "{errors}");
        }
    }
}

#[test]
fn what_is_not_proven_is_reported_and_not_saved() {
    let mut rng = fastrand::Rng::with_seed(1);
    let mut row = || String::from_iter((0..123).map(|_| if rng.bool() { '1' } else { '0' }));
    let random = Vec::from_iter((0..123).map(|_| row()));
    let dark = vec!["0".repeat(123); 123];
    for (board, words) in [
        (
            random,
            "not saved, since it is not proven to be the nearest",
        ),
        (dark, "`par` is left as it was"),
    ] {
        let level = json!({"par": 1, "board": board}).to_string();
        let (saved, errors) = resaved("unproven", &["--timeout-ms", "300"], &level);
        assert!(errors.contains(words), "{errors}");
        assert!(saved == level.as_bytes());
    }
}

/// Release 0.2 kept such a line as it was written, and read it as one row.
#[test]
fn a_pack_with_a_line_of_nine_cells_is_migrated_by_its_layout() {
    let old = [
        r#"{"par":3,"board":"000110101","goal":"off"}"#,
        r#"{"board":["000110101"],"par":3,"goal":"off"}"#,
        r#"{"board":["0","0"],"par":1,"edges":[[0,1]]}"#,
        r#"{"board":["0","00","0"],"par":1,"layout":"hex"}"#,
    ];
    let (pack, _) = resaved("migrated", &["--layout", "grid"], old.join("\n"));
    for (flags, pack) in [
        (&["--layout", "grid"][..], old.join("\n").into()),
        (&[], pack),
    ] {
        let (code, report, _) = run(&[&["batch", "--json"], flags].concat(), pack);
        let results = &report.parse::<Value>().unwrap()["results"];
        assert_eq!((code, &results[0]["cols"]), (0, &json!(9)), "{report}");
    }
}
