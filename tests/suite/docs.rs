//! Runs every request that the docs show in a `console` block, and compares the answer.

use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::Value;

use crate::support::run;
use crate::support::server::Server;

fn pages() -> Vec<(PathBuf, String)> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let paths = std::fs::read_dir(root.join("docs"))
        .unwrap()
        .map(|entry| entry.unwrap().path())
        .chain([root.join("README.md")]);
    let pages = paths.filter(|path| path.extension().is_some_and(|extension| extension == "md"));
    pages
        .map(|path| (path.clone(), std::fs::read_to_string(path).unwrap()))
        .collect()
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

/// Runs a command in a shell, in a folder of its own, where `flipflop` is the program.
fn shell(command: &str, folder: &Path) -> String {
    let programs = Path::new(env!("CARGO_BIN_EXE_flipflop"))
        .parent()
        .unwrap()
        .display();
    let path = format!("{programs}:{}", std::env::var("PATH").unwrap());
    let output = Command::new("sh")
        .args(["-c", command])
        .env_clear()
        .env("PATH", path)
        .current_dir(folder)
        .output()
        .unwrap();
    String::from_utf8([output.stdout, output.stderr].concat()).unwrap()
}

fn curl(server: &Server, words: &[&str]) -> String {
    let after = |flag| {
        words
            .iter()
            .position(|&word| word == flag)
            .map(|at| words[at + 1])
    };
    let mut headers = vec![("content-type", "application/x-www-form-urlencoded")];
    headers.extend(after("-H").map(|header| header.split_once(": ").unwrap()));
    let path = words
        .iter()
        .find_map(|word| word.strip_prefix("localhost:8080"))
        .unwrap();
    server
        .send(
            after("-d").map_or("GET", |_| "POST"),
            path,
            &headers,
            after("-d").unwrap_or(""),
        )
        .text
}

#[test]
fn every_request_in_the_docs_gets_the_answer_shown() {
    let (server, mut count) = (Server::start(&[]), 0);
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("docs");
    let _ = std::fs::remove_dir_all(&folder);
    std::fs::create_dir(&folder).unwrap();
    for (path, page) in pages() {
        let blocks = page
            .split("```console")
            .skip(1)
            .map(|rest| rest.split("```").next().unwrap());
        for example in blocks.flat_map(|block| block.split("\n$ ").skip(1)) {
            // A command ends at the first newline that is neither quoted, escaped nor after a pipe.
            let mut ends = example
                .match_indices('\n')
                .map(|(at, _)| example.split_at(at))
                .filter(|(command, _)| !command.ends_with('|'));
            let (command, words, shown) = ends
                .find_map(|(command, shown)| Some((command, shlex::split(command)?, shown.trim())))
                .unwrap();
            let words = Vec::from_iter(
                words
                    .iter()
                    .map(String::as_str)
                    .filter(|word| !word.is_empty()),
            );
            let actual = if words[0] == "curl" {
                curl(&server, &words)
            } else {
                shell(command, &folder)
            };
            let same = serde_json::from_str(shown).map_or(shown == actual.trim(), |shown| {
                agrees(&shown, &serde_json::from_str(&actual).expect(&actual))
            });
            assert!(same, "{}: {example}\ngets\n{actual}", path.display());
            count += 1;
        }
    }
    assert!(count >= 15, "only {count} examples were found");
}

#[test]
fn every_link_between_the_docs_leads_somewhere() {
    for (path, page) in pages() {
        for link in page
            .split("](")
            .skip(1)
            .map(|rest| rest.split(')').next().unwrap())
            .filter(|link| !link.starts_with("http"))
        {
            let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() {
                path.clone()
            } else {
                path.with_file_name(file)
            };
            let has_heading = || {
                let text = std::fs::read_to_string(&target)
                    .unwrap()
                    .to_lowercase()
                    .replace(' ', "-");
                text.lines().any(|line| {
                    line.starts_with('#') && line.trim_start_matches(['#', '-']) == anchor
                })
            };
            assert!(
                target.exists() && (anchor.is_empty() || has_heading()),
                "{}: {link}",
                path.display()
            );
        }
    }
}

#[test]
fn every_flag_of_serve_is_documented_and_has_a_variable() {
    let (docs, help) = (
        String::from_iter(pages().into_iter().map(|(_, page)| page)),
        run(&["serve", "--help"], "").1,
    );
    let flags: Vec<&str> = help
        .lines()
        .filter_map(|line| line.trim().strip_prefix("--")?.split_once(" <"))
        .map(|(flag, _)| flag)
        .collect();
    assert!(flags.len() > 20);
    for flag in flags {
        assert!(docs.contains(&format!("`--{flag}`")), "{flag}");
        assert!(
            flag == "port"
                || help.contains(&format!(
                    "FLIPFLOP_{}",
                    flag.to_uppercase().replace('-', "_")
                )),
            "{flag}"
        );
    }
}
