//! A command while it runs: input that trickles in, a reader that leaves, and signals.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Stdio};

use crate::support::{dark, program};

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
        let kill = format!("kill -{name} {}", child.id());
        assert!(
            std::process::Command::new("sh")
                .args(["-c", &kill])
                .status()
                .unwrap()
                .success()
        );

        let output = child.wait_with_output().unwrap();
        let answer: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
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
