//! The files that `--save` and `--png` write: each is the old one or the new one, whole.

use std::fs::{self, Permissions};
use std::os::unix::fs::{FileTypeExt, PermissionsExt, symlink};
use std::path::PathBuf;

use serde_json::{Value, json};

use crate::support::run;
use crate::support::shell::{directory, shell};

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
