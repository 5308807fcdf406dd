//! Scripts that run the program on files.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};

/// An empty directory for one test.
pub fn directory(name: &str) -> PathBuf {
    let path = Path::new(env!("CARGO_TARGET_TMPDIR"))
        .join("scripts")
        .join(name);
    let _ = fs::remove_dir_all(&path);
    fs::create_dir_all(&path).unwrap();
    path
}

/// Runs a script in a directory, with the program as `$flipflop`.
pub fn shell(directory: &Path, script: &str) -> Output {
    let mut shell = Command::new("sh");
    shell
        .args(["-c", script])
        .current_dir(directory)
        .env("flipflop", env!("CARGO_BIN_EXE_flipflop"));
    shell.output().unwrap()
}

/// The exit code, the output and the errors of a script.
pub fn outcome(here: &Path, script: &str) -> (i32, String, String) {
    let output = shell(here, script);
    let text = |bytes| String::from_utf8(bytes).unwrap();
    let code = output.status.code().unwrap();
    (code, text(output.stdout), text(output.stderr))
}
