//! The files that `--save` and `--png` write: each is the old one or the new one, whole.

use std::collections::HashSet;
use std::fs::{self, Permissions};
use std::os::unix::fs::{FileTypeExt, PermissionsExt, symlink};
use std::path::PathBuf;

use serde_json::{Value, json};

use crate::support::run;
use crate::support::shell::{directory, outcome, shell};

fn lines_in(file: PathBuf) -> usize {
    fs::read_to_string(file).unwrap().lines().count()
}

const GENERATE: &str = r#""$flipflop" generate --rows 5 --cols 5 --count 1000 --seed 1"#;

#[test]
fn a_write_that_fails_half_way_leaves_the_old_file_and_no_other() {
    let here = directory("half-way");
    assert!(
        shell(&here, &format!("{GENERATE} --save old"))
            .status
            .success()
    );
    let before = fs::read(here.join("old")).unwrap();
    for command in [
        r#""$flipflop" solve old --save old"#.to_owned(),
        format!("{GENERATE} --states 3 --save old"),
        r#""$flipflop" generate --rows 200 --cols 200 --seed 1 --save /dev/stderr 2>&1 >/dev/null |
           "$flipflop" solve --png old"#
            .to_owned(),
    ] {
        let output = shell(&here, &format!("ulimit -f 8; {command}"));
        let errors = String::from_utf8(output.stderr).unwrap();
        assert_eq!(output.status.code(), Some(2), "{command}");
        assert!(errors.contains("cannot write old"), "{errors}");
        assert!(fs::read(here.join("old")).unwrap() == before, "{command}");
        assert_eq!(fs::read_dir(&here).unwrap().count(), 1);
    }
}

#[test]
fn a_link_stays_a_link_and_a_file_keeps_its_mode() {
    let here = directory("links");
    fs::create_dir(here.join("packs")).unwrap();
    fs::write(here.join("packs/old"), "the old pack").unwrap();
    fs::set_permissions(here.join("packs/old"), Permissions::from_mode(0o604)).unwrap();
    symlink("old", here.join("packs/near")).unwrap();
    symlink("packs/near", here.join("far")).unwrap();
    symlink("packs/new", here.join("dangling")).unwrap();

    for (link, file, mode) in [
        ("far", "packs/old", 0o604),
        ("dangling", "packs/new", 0o640),
    ] {
        assert!(
            shell(&here, &format!("umask 027; {GENERATE} --save {link}"))
                .status
                .success()
        );
        assert!(here.join(link).is_symlink());
        assert_eq!(lines_in(here.join(file)), 1000);
        assert_eq!(
            fs::metadata(here.join(file)).unwrap().permissions().mode() & 0o777,
            mode
        );
    }
}

#[test]
fn a_named_pipe_is_written_to_and_not_replaced() {
    let here = directory("fifo");
    let output = shell(
        &here,
        &format!("mkfifo pipe; cat pipe > copy & {GENERATE} --save pipe; wait"),
    );
    assert!(output.status.success());
    assert!(
        fs::metadata(here.join("pipe"))
            .unwrap()
            .file_type()
            .is_fifo()
    );
    assert_eq!(lines_in(here.join("copy")), 1000);
}

#[test]
fn nothing_is_written_if_no_puzzle_was_read() {
    let pack = directory("no-puzzle").join("pack");
    fs::write(&pack, "the old pack").unwrap();
    for input in [
        "",
        "\n",
        "some words\n",
        "{\"bord\":[\"1\"]}\n{\"bord\":[\"0\"]}\n",
    ] {
        for flags in [
            &["solve", "--save"][..],
            &["solve", "--json", "--save"],
            &["solve", "--png"],
            &["batch", "--png"],
        ] {
            let (code, _, errors) = run(&[flags, &[pack.to_str().unwrap()]].concat(), input);
            assert_eq!(code, 2, "{input:?}: {errors}");
            assert_eq!(fs::read_to_string(&pack).unwrap(), "the old pack");
        }
    }
}

#[test]
fn a_closed_pipe_ends_the_printing_and_not_the_saving() {
    let here = directory("closed-pipe");
    // Each prints more than a pipe holds, so it is still printing when `head` has gone.
    for (command, file) in [
        (
            r#""$flipflop" generate --rows 9 --cols 9 --count 1000 --save first"#,
            "first",
        ),
        (r#""$flipflop" solve first --save second"#, "second"),
        (r#""$flipflop" solve first --json --save third"#, "third"),
    ] {
        let output = shell(&here, &format!("({command}; echo $? > code) | head -1"));
        assert!(output.stderr.is_empty());
        assert_eq!(fs::read_to_string(here.join("code")).unwrap(), "0\n");
        assert_eq!(lines_in(here.join(file)), 1000);
    }
}

#[test]
fn saving_over_the_input_keeps_a_line_that_was_refused() {
    let path = format!("{}/mended.jsonl", env!("CARGO_TARGET_TMPDIR"));
    std::fs::write(&path, "{\"board\":[\"10\"]}\n{\"bord\":[\"11\"]}\n").unwrap();
    assert_eq!(
        run(&["solve", &path, "--nearest", "--save", &path], "").0,
        2
    );
    let answer: Value = serde_json::from_str(&run(&["batch", &path, "--json"], "").1).unwrap();
    let results = &answer["results"];
    assert_eq!(
        (&results[0]["status"], &results[1]["error"]["pointer"]),
        (&json!("optimal"), &json!("/puzzles/1/bord"))
    );
}

#[test]
fn input_that_cannot_be_decoded_is_never_saved_over() {
    let path = format!("{}/latin-1.jsonl", env!("CARGO_TARGET_TMPDIR"));
    let input = b"{\"board\":[\"10\"]}\n{\"board\":[\"\xe9e\"]}\n{\"board\":[\"11\"]}\n";
    std::fs::write(&path, input).unwrap();
    for flags in [&[][..], &["--json"]] {
        let (code, _, errors) = run(
            &[&["solve", &path, "--nearest", "--save", &path], flags].concat(),
            "",
        );
        assert_eq!((code, &*std::fs::read(&path).unwrap()), (2, &input[..]));
        assert!(
            errors.contains("was not written") && errors.to_lowercase().contains("line 2"),
            "{errors}"
        );
        assert!(!errors.contains("Line 1"), "{errors}");
    }
}

const FEW: &str = r#""$flipflop" generate --rows 3 --cols 3 --count 3 --seed 1"#;
const MINE: &str = r#"{"id":"1-2","board":["111","111","110"],"meta":"mine"}"#;

/// A new directory whose file `pack` holds these bytes.
fn with_pack(name: &str, contents: impl AsRef<[u8]>) -> PathBuf {
    let here = directory(name);
    fs::write(here.join("pack"), contents).unwrap();
    here
}

fn ids_in(pack: &str) -> Vec<String> {
    let id = |line: &str| {
        line.parse::<Value>().unwrap()["id"]
            .as_str()
            .unwrap()
            .into()
    };
    pack.lines().map(id).collect()
}

#[test]
fn levels_are_added_to_an_excluded_pack_with_new_ids() {
    for flags in [
        "--exclude pack --save pack",
        "--exclude link --save ./pack",
        "--exclude - --save pack < pack",
        "--exclude pack --save /dev/stdout >> pack",
    ] {
        // Its last line has no line break.
        let here = with_pack("grows", MINE);
        let script = format!("ln -s pack link; {FEW} {flags} && {FEW} {flags}");
        let (code, _, errors) = outcome(&here, &script);
        assert_eq!(code, 0, "{errors}");
        let pack = fs::read_to_string(here.join("pack")).unwrap();
        assert!(pack.starts_with(MINE));
        assert_eq!(
            ids_in(&pack),
            ["1-2", "1-1", "1-3", "1-4", "1-5", "1-6", "1-7"]
        );
        let board = |line: &str| line.parse::<Value>().unwrap()["board"].to_string();
        assert_eq!(HashSet::<_>::from_iter(pack.lines().map(board)).len(), 7);
    }
}

#[test]
fn added_levels_have_the_packs_own_encoding_and_line_breaks() {
    let utf_16 = |text: &str| Vec::from_iter(text.encode_utf16().flat_map(u16::to_le_bytes));
    let add = format!("{FEW} --exclude pack --save pack");
    let grown = |contents: &[u8]| {
        let here = with_pack("grows-on-windows", contents);
        assert_eq!(outcome(&here, &add).0, 0);
        fs::read(here.join("pack")).unwrap()
    };
    let plain = String::from_utf8(grown(MINE.as_bytes())).unwrap();
    let before = format!("\u{feff}{MINE}\r\n");
    let after = format!("\u{feff}{}", plain.replace('\n', "\r\n"));
    assert_eq!(grown(before.as_bytes()), after.as_bytes());
    assert_eq!(grown(&utf_16(&before)), utf_16(&after));
}

#[test]
fn only_json_lines_are_added_to() {
    let answer = format!("{{\"puzzles\":[{MINE}]}}\n");
    let fenced = format!("```\n{MINE}\n{MINE}\n```\n");
    for pack in [
        "111\n111\n110\n",
        "[1, 1, 1]\n[1, 1, 1]\n",
        &answer,
        &fenced,
    ] {
        let here = with_pack("no-lines", pack);
        let (code, _, errors) = outcome(&here, &format!("{FEW} --exclude pack --save pack"));
        assert_eq!(code, 2);
        assert!(errors.contains("not JSON Lines"), "{errors}");
        assert_eq!(fs::read_to_string(here.join("pack")).unwrap(), pack);
    }
}

#[test]
fn no_other_output_may_be_an_input_or_another_output() {
    let here = with_pack("clashes", MINE);
    assert_eq!(
        outcome(&here, "ln -s pack link; ln pack twin; ln -s new to-new").0,
        0
    );
    for arguments in [
        "solve pack --png pack",
        "solve link --png twin",
        "solve --png pack < pack",
        "solve pack --json >> pack",
        "solve pack --save /dev/stdout >> pack",
        "solve pack --save /dev/fd/3 3>> pack",
        "solve pack --save pack --png pack",
        "solve pack --save new --png to-new",
        "batch pack --png pack",
        "generate --exclude pack --png pack",
        "generate pack --save pack",
        "generate --save pack --exclude pack < pack",
    ] {
        let (code, report, errors) = outcome(&here, &format!("\"$flipflop\" {arguments}"));
        assert_eq!((code, report.as_str()), (2, ""), "{arguments}");
        let says_why = errors.contains("is being read") || errors.contains("goes there too");
        assert!(says_why, "{arguments}: {errors}");
        assert_eq!(fs::read_to_string(here.join("pack")).unwrap(), MINE);
        assert!(!here.join("new").exists());
    }
}

#[test]
fn what_the_shell_opened_is_written_to_directly_and_gets_no_answer() {
    for script in [
        format!("{FEW} --save /dev/stdout >> pack"),
        format!("{FEW} --save pack >> pack"),
        format!("{FEW} --save /dev/stderr 2>> pack"),
        format!("{FEW} --save /dev/fd/3 3>> pack"),
        format!("{FEW} --exclude twin --save /dev/stdout | cat >> pack"),
        format!(
            "{FEW} --exclude twin --save new; \"$flipflop\" solve new --save /dev/stdout >> pack"
        ),
    ] {
        let here = with_pack("opened", format!("{MINE}\n"));
        let (code, _, errors) = outcome(&here, &format!("ln pack twin; {script}"));
        assert_eq!(code, 0, "{script}: {errors}");
        // A rename would have left the twin behind.
        let pack = fs::read_to_string(here.join("twin")).unwrap();
        assert_eq!(ids_in(&pack), ["1-2", "1-1", "1-3", "1-4"], "{script}");
    }
}

#[test]
fn a_file_that_changed_while_the_command_ran_is_left_as_it_is() {
    for command in [
        r#""$flipflop" generate --rows 3 --cols 3 --exclude pack --exclude pipe --save pack"#,
        r#""$flipflop" solve pipe --save pack"#,
    ] {
        let here = with_pack("changed", format!("{MINE}\n"));
        // The pipe opens only when the command has come to it, and holds the command until it closes.
        let script = format!("mkfifo pipe; (echo late >> pack; echo '{MINE}') > pipe & {command}");
        let (code, _, errors) = outcome(&here, &script);
        assert_eq!(code, 2);
        assert!(
            errors.contains("has changed while the command ran"),
            "{errors}"
        );
        assert_eq!(
            fs::read_to_string(here.join("pack")).unwrap(),
            format!("{MINE}\nlate\n")
        );
    }
}

#[test]
fn of_commands_that_add_to_one_pack_at_once_none_loses_anothers_levels() {
    let here = with_pack("at-once", "");
    let script = format!(
        "for _ in 1 2 3 4 5 6 7 8; do ({FEW} --exclude pack --save pack >/dev/null && echo) & done; wait"
    );
    let successes = outcome(&here, &script).1.lines().count();
    assert!(successes > 0);
    assert_eq!(lines_in(here.join("pack")), 3 * successes);
}

#[test]
fn a_pack_that_is_piped_to_exclude_is_added_to_as_well() {
    let here = with_pack("piped", MINE);
    let script = format!("cat pack | {FEW} --exclude - --save pack");
    assert_eq!(outcome(&here, &script).0, 0);
    let pack = fs::read_to_string(here.join("pack")).unwrap();
    assert_eq!(ids_in(&pack), ["1-2", "1-1", "1-3", "1-4"]);
}

#[test]
fn what_cannot_be_written_back_truly_is_left_alone() {
    let mut two_encodings = format!("{MINE}\n").into_bytes();
    let second = format!("\u{feff}{MINE}\n");
    two_encodings.extend(second.encode_utf16().flat_map(u16::to_be_bytes));
    let two_pars = br#"{"par":9,"par":9,"board":["00"]}"#.to_vec();
    for (pack, words) in [
        (two_encodings, "several encodings"),
        (two_pars, "given twice"),
    ] {
        let here = with_pack("untrue", &pack);
        let (_, _, errors) = outcome(&here, r#""$flipflop" solve pack --json --save pack"#);
        assert!(errors.contains(words), "{errors}");
        assert_eq!(fs::read(here.join("pack")).unwrap(), pack);
    }
}
