//! A designer's work on a pack of levels, through the commands alone.

use std::collections::HashSet;
use std::fs;
use std::path::Path;

use serde_json::{Value, json};

use crate::support::run;
use crate::support::shell::{directory, outcome};

fn levels_in(file: &Path) -> Vec<Value> {
    let text = fs::read_to_string(file).unwrap();
    let lines = text.lines().filter(|line| !line.is_empty());
    lines.map(|line| line.parse().unwrap()).collect()
}

/// Saves the input with these flags, and gives the saved text and the errors.
fn saved(name: &str, flags: &[&str], input: &str) -> (String, String) {
    let file = directory(name).join("pack");
    let args = [&["solve", "--save", file.to_str().unwrap()], flags].concat();
    let (_, _, errors) = run(&args, input);
    (fs::read_to_string(file).unwrap(), errors)
}

/// The least of a square board's eight rotations and reflections.
fn up_to_symmetry(board: &Value) -> Vec<Vec<u8>> {
    let rows = board.as_array().unwrap().iter();
    let mut board = Vec::from_iter(rows.map(|row| row.as_str().unwrap().as_bytes().to_vec()));
    let mut all = Vec::new();
    for _ in 0..4 {
        let column = |col: usize| board.iter().map(|row| row[col]).collect();
        board = (0..board.len()).map(column).collect();
        all.push(board.clone());
        board.reverse();
        all.push(board.clone());
    }
    all.into_iter().min().unwrap()
}

#[test]
fn three_worlds_are_generated_annotated_damaged_checked_and_repaired() {
    let here = directory("worlds");
    let generate = r#""$flipflop" generate --rows 5 --cols 5 --goal off --count 40 \
        --min-moves 1 --max-moves 6 --unique --distinct symmetry"#;
    let script = format!(
        "{generate} --seed 1 --save one && {generate} --seed 2 --exclude one --save two &&
         {generate} --seed 3 --exclude one --exclude two --save three && cat one two three > pack"
    );
    assert_eq!(outcome(&here, &script).0, 0);
    let pack = here.join("pack");
    let levels = levels_in(&pack);
    let boards =
        HashSet::<_>::from_iter(levels.iter().map(|level| up_to_symmetry(&level["board"])));
    let ids = HashSet::<_>::from_iter(levels.iter().map(|level| level["id"].to_string()));
    assert_eq!([levels.len(), boards.len(), ids.len()], [120; 3]);

    let note = r#", "meta" : {"par": 1.50, "by": "é\u00e9"} }"#;
    let text = fs::read_to_string(&pack).unwrap();
    let annotate = |line: &str| line.strip_suffix('}').unwrap().to_owned() + note;
    let annotated = Vec::from_iter(text.lines().map(annotate));
    let mut damaged = annotated.clone();
    let with_board = |at: usize, board: Value| {
        annotated[at].replace(&levels[at]["board"].to_string(), &board.to_string())
    };
    // The first has another par, and the second a corner that is switched alone.
    damaged[0] = with_board(0, levels[39]["board"].clone());
    let mut rows = levels[119]["board"].clone();
    let top = rows[0].as_str().unwrap();
    let corner = if top.starts_with('0') { '1' } else { '0' };
    rows[0] = format!("{corner}{}", &top[1..]).into();
    damaged[119] = with_board(119, rows);
    fs::write(&pack, damaged.join("\n")).unwrap();

    let (code, report, _) = outcome(&here, r#""$flipflop" batch pack"#);
    let lines = Vec::from_iter(report.lines());
    assert_eq!(code, 1);
    assert!(
        lines[0].starts_with(r#""1-1": optimal: 6 presses"#),
        "{report}"
    );
    assert!(lines[0].ends_with("its par of 1 is wrong"));
    assert!(lines[119].contains("unsolvable"));
    assert_eq!(report.matches("is wrong").count(), 2);

    outcome(&here, r#""$flipflop" solve pack --nearest --save pack"#);
    assert_eq!(outcome(&here, r#""$flipflop" batch pack"#).0, 0);
    let text = fs::read_to_string(&pack).unwrap();
    let repaired = Vec::from_iter(text.lines());
    assert_eq!(
        repaired[0],
        damaged[0].replacen(r#""par":1,"#, r#""par":6,"#, 1)
    );
    assert_eq!(repaired[1..119], annotated[1..119]);
    assert!(repaired[119].starts_with(r#"{"id":"3-40""#) && repaired[119].ends_with(note));
}

/// What batch answers for each line of a pack in which nothing is wrong.
fn results_of_sound(pack: &str) -> Vec<Value> {
    let (code, report, _) = run(&["batch", "--json"], pack);
    let answer: Value = report.parse().unwrap();
    let results = answer["results"].as_array().unwrap();
    assert_eq!((code, results.len()), (0, pack.lines().count()));
    results.clone()
}

#[test]
fn a_pack_of_release_0_1_opens_whole_and_is_saved_unchanged() {
    let old = include_str!("../cases/pack-0.1.jsonl");
    for result in results_of_sound(old) {
        // Each was generated with this many moves.
        assert_eq!(result["moves"], 3);
    }
    assert_eq!(saved("old-pack", &[], old).0, old);
}

#[test]
fn a_pack_of_release_0_2_keeps_its_ids_and_pars_and_is_saved_unchanged() {
    let old = include_str!("../cases/pack-0.2.jsonl");
    for (line, result) in old.lines().zip(results_of_sound(old)) {
        let level: Value = line.parse().unwrap();
        // The two levels that were saved from bare boards have no par. Release 0.2 gave both 3 moves.
        let moves = level.get("par").cloned().unwrap_or(json!(3));
        assert_eq!((&result["id"], &result["moves"]), (&level["id"], &moves));
    }
    assert_eq!(saved("pack-0.2", &[], old).0, old);
}

#[test]
fn solve_and_batch_take_the_same_lines_however_they_are_saved() {
    let lines = [
        r#"{"id":7,"board":"11/10","goal":"off","par":1,"meta":[null]}"#,
        r#"{"board":"RRG/RGG","timeout_ms":9000,"compact":true,"solutions":0}"#,
        r#"{"board":"10","nearest":true,"par":1}"#,
        "[1 1; 1 0]",
    ];
    let (solve_code, solved, _) = run(&["solve", "--json"], lines.join("\n"));
    let without_time = |mut answer: Value| {
        answer.as_object_mut().unwrap().remove("elapsed_us");
        answer
    };
    let expected = Vec::from_iter(
        solved
            .lines()
            .map(|line| without_time(line.parse().unwrap())),
    );
    assert_eq!((solve_code, &expected[0]["par_holds"]), (1, &json!(true)));

    let windows = format!("\u{feff}{}\r\n\r\n", lines.join("\r\n"));
    let utf_16 = Vec::from_iter(windows.encode_utf16().flat_map(u16::to_le_bytes));
    for input in [lines.join("\n").into_bytes(), windows.into_bytes(), utf_16] {
        // Parts of three puzzles must add up to one answer.
        let (code, report, _) = run(&["batch", "--json", "--max-batch", "3"], input);
        let answer: Value = report.parse().unwrap();
        let results = answer["results"].as_array().unwrap().iter().cloned();
        assert_eq!(Vec::from_iter(results.map(without_time)), expected);
        assert_eq!(code, 1);
    }
}

#[test]
fn a_fault_in_a_later_part_names_its_own_line_and_place() {
    let input = b"[\"11\"]\n\n[\"11\"]\n[\"11\"]\n# World 2\n[\"\xe9\"]\n[\"11\"]\n";
    let (code, report, _) = run(&["batch", "--max-batch", "2"], input);
    let lines = Vec::from_iter(report.lines());
    assert_eq!((code, lines.len()), (2, 6), "{report}");
    assert!(lines[3].starts_with("4: malformed_body: Line 5: This is a comment"));
    assert!(lines[4].starts_with("5: malformed_body: Line 6: The text is not valid UTF-8"));
    assert!(lines[5].starts_with("6: optimal"));
}

#[test]
fn a_par_decides_the_exit_code() {
    for command in ["solve", "batch", "check", "compare"] {
        assert_eq!(run(&[command, "--par", "3"], "RRG/RGG").0, 0, "{command}");
        let (code, report, _) = run(&[command, "--par", "2"], "RRG/RGG");
        assert_eq!(code, 1, "{command}");
        assert!(
            report
                .lines()
                .next()
                .unwrap()
                .ends_with("its par of 2 is wrong")
        );
    }
    // This is the true minimum, so no bound refutes it, and its proof takes minutes.
    let dark = vec!["0".repeat(123); 123].join("\n");
    let (code, report, _) = run(&["batch", "--par", "6809", "--timeout-ms", "300"], dark);
    assert_eq!(code, 3);
    assert!(report.contains("its par of 6809 is not proven"), "{report}");
}

#[test]
fn a_repair_that_leaves_nothing_to_play_is_not_saved() {
    let level = "{\"board\":\"10000/00000/00000/00000/00000\",\"goal\":\"off\",\"par\":4}\n";
    let (pack, errors) = saved("nothing-to-play", &["--nearest"], level);
    assert_eq!(pack, level);
    assert!(errors.contains("nothing to play"), "{errors}");
}

#[test]
fn a_saved_line_keeps_its_form_and_gains_the_flags_that_made_it() {
    // One press switches both cells of a column, and the last cell has no button.
    let rules = r#""buttons":[[0,2],[1]]"#;
    let input = format!(
        "{{\"board\":[[1,1],[1,1]],{rules}}}\n\n{{\"par\":9,\"board\":\"11/11\",{rules}}}\n"
    );
    let expected = format!(
        "{{\"board\":[[1,1],[1,0]],{rules},\"goal\":\"off\"}}\n\n\
         {{\"par\":2,\"board\":\"11/10\",{rules},\"goal\":\"off\"}}\n"
    );
    assert_eq!(
        saved("forms", &["--nearest", "--goal", "0"], &input).0,
        expected
    );

    let (pack, _) = saved(
        "bare",
        &["--par", "1", "--id", "a", "--goal", "off"],
        "11/10",
    );
    let level: Value = pack.parse().unwrap();
    assert_eq!((&level["id"], &level["par"]), (&json!("a"), &json!(1)));
    assert_eq!(run(&["batch"], pack).0, 0);
}

#[test]
fn an_excluded_pack_that_cannot_be_read_is_named_and_nothing_is_saved() {
    let here = directory("bad-exclude");
    fs::write(here.join("old"), "[\"11\"]\n[\"1\",\"11\"]\n").unwrap();
    let (code, _, errors) = outcome(&here, r#""$flipflop" generate --exclude old --save new"#);
    assert_eq!(code, 2);
    assert!(
        errors.contains("--exclude old: Line 2: Every row"),
        "{errors}"
    );
    assert!(!here.join("new").exists());
}

#[test]
fn an_excluded_pack_that_excludes_nothing_is_named() {
    let generate = ["generate", "--rows", "2", "--cols", "2", "--exclude", "-"];
    // These lines are one board of 2×4.
    let (code, _, errors) = run(&generate, "1110\n0111\n");
    assert_eq!(code, 0);
    assert!(errors.contains("excludes nothing"), "{errors}");
    for fitting in ["", "11\n10\n\n111\n"] {
        assert_eq!(run(&generate, fitting).2, "");
    }
}

#[test]
fn each_command_draws_the_same_contact_sheet() {
    let here = directory("sheets");
    let script = r#""$flipflop" generate --count 25 --max-moves 9 --save pack --png a --json > answer &&
        "$flipflop" batch pack --png b && "$flipflop" solve pack --png c &&
        "$flipflop" batch answer --png d && cmp a b && cmp a c && cmp a d"#;
    let (code, _, errors) = outcome(&here, script);
    assert_eq!(code, 0, "{errors}");
}

#[test]
fn rows_that_python_prints_one_by_one_are_one_board() {
    for args in [&["solve"][..], &["solve", "--json"], &["batch"], &["check"]] {
        let (code, report, _) = run(args, "[0, 0, 1]\n[0, 1, 1]\n");
        assert_eq!(
            (
                code,
                report.matches("optimal: 1 press").count()
                    + report.matches(r#""moves":1,"#).count()
            ),
            (0, 1),
            "{report}"
        );
    }
    let (_, _, errors) = run(&["check"], "[[1,0,1],\n[0,1,0]\n");
    assert!(
        errors.contains("cut short") && errors.lines().count() == 1,
        "{errors}"
    );
}
