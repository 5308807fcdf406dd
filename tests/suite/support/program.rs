//! The real program, as a command.

use std::io::Write;
use std::process::{Command, Stdio};

/// The program, with none of the caller's settings.
pub fn program() -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_flipflop"));
    command.env_clear();
    command
}

/// Runs the program on `input`, and gives its exit code, stdout and stderr.
pub fn run(args: &[&str], input: impl AsRef<[u8]>) -> (i32, String, String) {
    let mut child = program()
        .args(args)
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    let _ = child.stdin.take().unwrap().write_all(input.as_ref());
    let output = child.wait_with_output().unwrap();
    (
        output.status.code().unwrap(),
        String::from_utf8(output.stdout).unwrap(),
        String::from_utf8(output.stderr).unwrap(),
    )
}

/// Sends a child the signal that has this name, such as `TERM`.
#[cfg(unix)]
pub fn signal(child: &std::process::Child, name: &str) {
    let kill = format!("kill -{name} {}", child.id());
    let status = Command::new("sh").args(["-c", &kill]).status().unwrap();
    assert!(status.success());
}
