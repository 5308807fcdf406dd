//! Runs the commands in a page's `console` blocks, and compares their output with what is shown.

use std::path::Path;
use std::process::Command;

use serde_json::Value;

use super::server::Server;

/// Runs the page's commands in order, in one new folder. Gives how many there were.
pub fn replay(name: &str, page: &str, server: &Server) -> usize {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR"))
        .join("console")
        .join(name);
    let _ = std::fs::remove_dir_all(&folder);
    std::fs::create_dir_all(&folder).unwrap();

    let mut count = 0;
    for rest in page.split("```console").skip(1) {
        let (block, _) = rest.split_once("```").unwrap();
        for example in block.split("\n$ ").skip(1) {
            let (command, shown) = split_example(example);
            // The tests need only Rust. CI has jq, and so runs these too.
            if command.contains("jq ") && Command::new("jq").arg("--version").output().is_err() {
                eprintln!("{name}: an example is skipped, since it needs jq");
                continue;
            }
            let actual = if command.starts_with("curl ") {
                curl(command, server)
            } else {
                shell(command, &folder)
            };
            assert!(
                is_as_shown(shown, &actual),
                "{name}: {example}\ngets\n{actual}"
            );
            count += 1;
        }
    }
    count
}

/// A command ends at the first newline that is neither quoted, escaped nor after a pipe.
fn split_example(example: &str) -> (&str, &str) {
    for (at, _) in example.match_indices('\n') {
        let (command, shown) = example.split_at(at);
        if !command.ends_with('|') && shlex::split(command).is_some() {
            return (command, shown);
        }
    }
    (example, "")
}

fn is_as_shown(shown: &str, actual: &str) -> bool {
    match (serde_json::from_str(shown), serde_json::from_str(actual)) {
        (Ok(shown), Ok(actual)) => agrees(&shown, &actual),
        // Times vary, and so do the widths of a table's columns that hold them.
        _ if shown.contains(" µs") => words_without_times(shown) == words_without_times(actual),
        _ => shown.trim() == actual.trim(),
    }
}

/// The words of a text, with the word `time` in place of each, such as `0.7 µs`.
fn words_without_times(text: &str) -> Vec<&str> {
    let mut words = Vec::new();
    for word in text.split_whitespace() {
        match (word, words.last_mut()) {
            ("µs" | "ms" | "s", Some(number)) => *number = "time",
            _ => words.push(word),
        }
    }
    words
}

/// Whether `actual` has all that is `shown`. The docs may leave fields out, and times vary.
fn agrees(shown: &Value, actual: &Value) -> bool {
    match (shown, actual) {
        (Value::Object(shown), Value::Object(actual)) => shown.iter().all(|(name, value)| {
            actual
                .get(name)
                .is_some_and(|other| name.ends_with("_us") || agrees(value, other))
        }),
        (Value::Array(shown), Value::Array(actual)) => {
            shown.len() == actual.len() && shown.iter().zip(actual).all(|(a, b)| agrees(a, b))
        }
        _ => shown == actual,
    }
}

/// Runs a command in a shell where `flipflop` is the program.
fn shell(command: &str, folder: &Path) -> String {
    let programs = Path::new(env!("CARGO_BIN_EXE_flipflop")).parent().unwrap();
    let path = format!("{}:{}", programs.display(), std::env::var("PATH").unwrap());
    let output = Command::new("sh")
        .args(["-c", command])
        .env_clear()
        .env("PATH", path)
        .current_dir(folder)
        .output()
        .unwrap();
    String::from_utf8([output.stdout, output.stderr].concat()).unwrap()
}

/// Sends what curl would, so that the tests need no curl. It takes no flag but `-d` and `-H`.
fn curl(command: &str, server: &Server) -> String {
    let words = shlex::split(command).unwrap();
    let mut words = words[1..].iter().map(String::as_str);
    let mut headers = vec![("content-type", "application/x-www-form-urlencoded")];
    let mut body = None;
    let mut path = None;
    while let Some(word) = words.next() {
        match word {
            "-d" => body = words.next(),
            "-H" => headers.push(words.next().unwrap().split_once(": ").unwrap()),
            _ => path = Some(word.strip_prefix("localhost:8080").expect(word)),
        }
    }
    let method = if body.is_some() { "POST" } else { "GET" };
    let reply = server.send(method, path.unwrap(), &headers, body.unwrap_or(""));
    reply.text
}
