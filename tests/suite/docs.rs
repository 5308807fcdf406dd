//! Holds the manual to the program: its examples, links, flags and table of minima.

use std::fs;
use std::path::{Path, PathBuf};

use crate::support::console::replay;
use crate::support::server::Server;
use crate::support::{dark, run};

/// An all-on board with no larger a nullity than this is proven in milliseconds.
const QUICK_NULLITY: u32 = 42;

/// The Markdown files at the top and in `docs`, each with its text.
fn pages() -> Vec<(PathBuf, String)> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let mut pages = Vec::new();
    for folder in [root.to_owned(), root.join("docs")] {
        for entry in fs::read_dir(folder).unwrap() {
            let path = entry.unwrap().path();
            if path.extension().is_some_and(|extension| extension == "md") {
                let text = fs::read_to_string(&path).unwrap();
                pages.push((path, text));
            }
        }
    }
    pages
}

#[test]
#[cfg_attr(not(unix), ignore = "it needs a Unix shell")]
fn every_command_in_the_docs_gets_the_output_shown() {
    let server = Server::start(&[]);
    let mut count = 0;
    for (path, page) in pages() {
        let name = path.file_stem().unwrap().to_str().unwrap();
        count += replay(name, &page, &server);
    }
    assert!(count >= 60, "only {count} examples were found");
}

/// What a link to each heading of a page has after its `#`.
fn anchors(page: &str) -> Vec<String> {
    let headings = page.lines().filter(|line| line.starts_with('#'));
    let anchor = |heading: &str| {
        let mut words = heading.trim_start_matches(['#', ' ']).to_lowercase();
        words.retain(|letter| letter.is_alphanumeric() || " -_".contains(letter));
        words.replace(' ', "-")
    };
    headings.map(anchor).collect()
}

#[test]
fn every_link_between_the_docs_leads_somewhere() {
    for (path, page) in pages() {
        for rest in page.split("](").skip(1) {
            let (link, _) = rest.split_once(')').unwrap();
            if link.starts_with("http") {
                continue;
            }
            let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() {
                path.clone()
            } else {
                path.with_file_name(file)
            };
            assert!(target.exists(), "{}: {link}", path.display());
            if !anchor.is_empty() {
                let anchors = anchors(&fs::read_to_string(target).unwrap());
                assert!(
                    anchors.contains(&anchor.into()),
                    "{}: {link}",
                    path.display()
                );
            }
        }
    }
}

#[test]
fn every_flag_of_serve_is_documented_and_has_a_variable() {
    let docs = String::from_iter(pages().into_iter().map(|(_, page)| page));
    let help = run(&["serve", "--help"], "").1;
    let flags: Vec<&str> = help
        .lines()
        .filter_map(|line| line.trim().strip_prefix("--")?.split_once(" <"))
        .map(|(flag, _)| flag)
        .collect();
    assert!(flags.len() > 20);
    for flag in flags {
        assert!(docs.contains(&format!("`--{flag}`")), "{flag}");
        let variable = format!("FLIPFLOP_{}", flag.to_uppercase().replace('-', "_"));
        assert!(flag == "port" || help.contains(&variable), "{flag}");
    }
}

#[test]
fn the_quick_rows_of_the_all_on_table_are_what_the_service_proves() {
    let server = Server::start(&[]);
    let table =
        fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/docs/all-on.csv")).unwrap();
    let mut lines = table.lines();
    assert_eq!(lines.next(), Some("n,moves,nullity"));

    let mut sides = Vec::new();
    let mut checked = 0;
    for line in lines {
        let fields = Vec::from_iter(line.split(',').map(|field| field.parse::<u32>().unwrap()));
        let [side, moves, nullity] = fields[..] else {
            panic!("{line}");
        };
        sides.push(side);
        if nullity > QUICK_NULLITY {
            continue;
        }
        let answer = server.solve(&dark(side as usize));
        assert_eq!(answer["status"], "optimal", "{line}");
        assert_eq!(answer["moves"], moves, "{line}");
        assert_eq!(
            answer["solution_count"],
            (1u64 << nullity).to_string(),
            "{line}"
        );
        checked += 1;
    }
    assert_eq!(sides, Vec::from_iter(1..=122));
    assert!(checked > 110, "only {checked} rows are quick");
}
