//! A command while it runs: input that trickles in, a reader that leaves, and signals.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Stdio};

use serde_json::Value;

use crate::support::{dark, program, run};

fn start(arguments: &[&str]) -> Child {
    program()
        .args(arguments)
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap()
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let mut child = start(&["solve"]);
    child
        .stdin
        .take()
        .unwrap()
        .write_all(dark(1000).to_string().as_bytes())
        .unwrap();
    assert!(
        BufReader::new(child.stdout.take().unwrap())
            .lines()
            .next()
            .unwrap()
            .unwrap()
            .starts_with("optimal")
    );
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr.len()), (Some(0), 0));
}

#[test]
fn json_lines_are_answered_as_they_arrive() {
    let mut child = start(&["solve", "--json"]);
    let mut input = child.stdin.take().unwrap();
    let mut output = BufReader::new(child.stdout.take().unwrap()).lines();
    for (line, expected) in [
        (r#"{"board":"RRG/RGG"}"#, r#""moves":3"#),
        ("{", "malformed_body"),
        ("\n[[1,0]]", "unsolvable"),
    ] {
        writeln!(input, "{line}").unwrap();
        assert!(output.next().unwrap().unwrap().contains(expected));
    }
    drop(input);
    assert_eq!(child.wait().unwrap().code(), Some(2));
}

#[test]
#[cfg(target_os = "linux")]
fn a_signal_prints_the_best_of_an_hours_proof_and_then_kills() {
    use std::os::unix::process::ExitStatusExt;
    // The tests may have been started with SIGINT ignored. A child inherits that, but no handler.
    let always = std::sync::Arc::new(true.into());
    signal_hook::flag::register_conditional_default(2, always).unwrap();
    for (name, number) in [("INT", 2), ("TERM", 15)] {
        let pack = format!("{}/interrupted.jsonl", env!("CARGO_TARGET_TMPDIR"));
        std::fs::write(&pack, "the old pack").unwrap();
        let mut child = start(&[
            "solve",
            "--json",
            "--compact",
            "--timeout-ms",
            "3600000",
            "--save",
            &pack,
        ]);
        child
            .stdin
            .take()
            .unwrap()
            .write_all(dark(123).to_string().as_bytes())
            .unwrap();
        // The first solution takes under a millisecond of the 100 that this waits for.
        let ticks = || {
            let stat = std::fs::read_to_string(format!("/proc/{}/stat", child.id())).unwrap();
            stat.split(' ').nth(13).unwrap().parse::<u32>().unwrap()
        };
        crate::support::eventually(|| ticks() >= 10);
        crate::support::signal(&child, name);

        let output = child.wait_with_output().unwrap();
        let answer: Value = serde_json::from_slice(&output.stdout).unwrap();
        assert_eq!(output.status.signal(), Some(number));
        assert_eq!(answer["status"], "feasible");
        assert_eq!(answer["stopped"], "shutdown");
        assert!(
            String::from_utf8(output.stderr)
                .unwrap()
                .contains("was not written")
        );
        assert_eq!(std::fs::read_to_string(&pack).unwrap(), "the old pack");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_sigint_that_was_ignored_at_the_start_stays_ignored() {
    use crate::support::server::Server;
    use crate::support::signal;

    let mut child = std::process::Command::new("sh")
        .args(["-c", r#"trap '' INT; exec "$0" solve --json"#])
        .arg(env!("CARGO_BIN_EXE_flipflop"))
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    let mut input = child.stdin.take().unwrap();
    let mut output = BufReader::new(child.stdout.take().unwrap()).lines();
    for _ in 0..2 {
        writeln!(input, r#"{{"board":"RRG/RGG"}}"#).unwrap();
        assert!(output.next().unwrap().unwrap().contains(r#""moves":3"#));
        signal(&child, "INT");
    }
    drop(input);
    assert_eq!(child.wait().unwrap().code(), Some(0));

    // A second signal would end the drain, so the service outlives these only if neither counts.
    let server = Server::after("trap '' INT", "--drain-ms 60000");
    for _ in 0..2 {
        signal(&server.child, "INT");
        server.get("/readyz").ok();
    }
    server.terminate();
    crate::support::eventually(|| server.get("/readyz").status == 503);
}

#[test]
fn a_piped_request_is_read_unless_the_flags_give_a_size_or_rules() {
    let boards = |flags: &[&str], input| {
        let (_, stdout, _) = run(
            &[&["inspect", "--json", "--timeout-ms", "50"], flags].concat(),
            input,
        );
        stdout.parse::<Value>().unwrap()["board_count"].clone()
    };
    let small = r#"{"rows":2,"cols":2}"#;
    assert_eq!(boards(&[], small), "16");
    assert_eq!(boards(&["--goal", "off"], small), "16");
    assert_eq!(boards(&["--states", "3", "-"], small), "81");
    assert_eq!(boards(&["--rows", "1"], small), "64");
    assert_eq!(boards(&[], ""), (1u64 << 36).to_string());

    for (command, board) in [
        ("generate", "/puzzles/0/puzzle/board"),
        ("analyze", "/boards/0/board"),
    ] {
        let (_, stdout, _) = run(&[command, "--json", "--count", "1"], small);
        let answer: Value = stdout.parse().unwrap();
        assert_eq!(answer.pointer(board).unwrap().as_array().unwrap().len(), 2);
    }
    assert_eq!(
        run(&["analyze", "--sizes", "2"], "the next line of a loop").0,
        0
    );
    assert_eq!(run(&["generate", "--exclude", "-"], "11/10").0, 0);
}

#[test]
fn a_command_that_waits_for_its_input_says_so_and_goes_on() {
    let waiting =
        [("generate", ""), ("solve", "11/"), ("batch", "[\"11\"]\n")].map(|(command, first)| {
            let mut child = start(&[command]);
            write!(child.stdin.as_ref().unwrap(), "{first}").unwrap();
            let errors = BufReader::new(child.stderr.take().unwrap()).lines();
            (child, errors)
        });
    for (mut child, mut errors) in waiting {
        assert_eq!(
            errors.next().unwrap().unwrap(),
            "flipflop: waiting for standard input"
        );
        assert_eq!(child.wait().unwrap().code(), Some(0));
    }
}
