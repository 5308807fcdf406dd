//! Replays what releases 0.1 and 0.2 answered. A later release may add to an answer, and take
//! nothing from it.

use std::collections::HashMap;

use serde_json::{Value, json};

use crate::support::console::replay;
use crate::support::server::{Server, rest};
use crate::support::{cases, dark, run, with};

fn recorded(kind: &str) -> Vec<Value> {
    let records: Vec<Value> = cases("release-0.1")
        .into_iter()
        .filter(|record| record["kind"] == kind)
        .collect();
    assert!(!records.is_empty());
    records
}

fn text(value: &Value) -> &str {
    value.as_str().unwrap()
}

fn words(list: &Value) -> Vec<&str> {
    list.as_array().unwrap().iter().map(text).collect()
}

fn pairs(object: &Value) -> Vec<(&str, &str)> {
    object
        .as_object()
        .unwrap()
        .iter()
        .map(|(name, value)| (name.as_str(), text(value)))
        .collect()
}

/// Whether `now` holds all of `then`. Times, wordings and what names the build need only keep
/// their type.
fn keeps(then: &Value, now: &Value) -> bool {
    match (then, now) {
        (Value::Object(then), Value::Object(now)) => then.iter().all(|(name, then)| {
            now.get(name).is_some_and(|now| match name.as_str() {
                "detail" | "version" | "vector_instructions" => now.is_string(),
                _ if name.ends_with("_us") => now.is_number(),
                _ => keeps(then, now),
            })
        }),
        (Value::Array(then), Value::Array(now)) => {
            then.len() == now.len() && then.iter().zip(now).all(|(then, now)| keeps(then, now))
        }
        _ => then == now,
    }
}

/// A record has the JSON `lines` of the output, or the text of its `opening`.
#[track_caller]
fn assert_output(record: &Value, output: &str) {
    if let Some(then) = record.get("lines") {
        let now = output
            .lines()
            .map(|line| serde_json::from_str::<Value>(line).unwrap())
            .collect();
        assert!(keeps(then, &now), "{record}\ngets\n{output}");
    }
    assert!(
        record
            .get("opening")
            .is_none_or(|then| output.starts_with(text(then))),
        "{record}\ngets\n{output}"
    );
}

/// A seed with `moves` is promised only within a release, so such a record's boards are not held
/// to.
fn forget_unpromised_boards(record: &mut Value) {
    let request: Value = serde_json::from_str(text(&record["body"])).unwrap_or_default();
    if record["path"] != "/v1/generate" || record["status"] != 200 || request.get("moves").is_none()
    {
        return;
    }
    for made in record["lines"][0]["puzzles"].as_array_mut().unwrap() {
        made["puzzle"]
            .as_object_mut()
            .unwrap()
            .remove("board")
            .unwrap();
    }
}

/// The request of a record whose buttons reach 36 cells and that gives no size, if it is one.
/// Release 0.1 made such a board 6×6.
fn request_for_36_cells(record: &Value) -> Option<Value> {
    let request: Value = serde_json::from_str(text(&record["body"])).ok()?;
    let buttons = request.get("buttons")?.as_array()?;
    let cells = buttons.iter().filter_map(Value::as_array).flatten();
    let last_cell = cells.filter_map(Value::as_u64).max()?;
    let has_size = ["rows", "cols", "shape"]
        .iter()
        .any(|name| request.get(name).is_some());
    (record["path"] == "/v1/generate" && last_cell == 35 && !has_size).then_some(request)
}

/// Changes a record's request as the changelog tells its sender to.
fn upgrade(record: &mut Value) {
    if let Some(request) = request_for_36_cells(record) {
        let upgraded = with(&request, json!({"rows": 6, "cols": 6}));
        record["body"] = upgraded.to_string().into();
    }
}

#[test]
fn a_seed_gives_36_cells_in_one_row_as_it_did_in_six() {
    let server = Server::start(&[]);
    let mut replayed = 0;
    for record in recorded("request") {
        let Some(request) = request_for_36_cells(&record) else {
            continue;
        };
        let answer = server.post("/v1/generate", &request).ok();
        let then = record["lines"][0]["puzzles"].as_array().unwrap();
        let now = answer["puzzles"].as_array().unwrap();
        assert_eq!(then.len(), now.len());
        for (then, now) in then.iter().zip(now) {
            let one_row = words(&then["puzzle"]["board"]).concat();
            assert_eq!(now["puzzle"]["board"], json!([one_row]));
            assert_eq!(now["moves"], then["moves"]);
            // A pack that was saved then has its own rows, and opens as it is.
            assert_eq!(server.solve(&then["puzzle"])["moves"], then["moves"]);
        }
        replayed += 1;
    }
    assert_eq!(replayed, 2);
}

#[test]
fn routes_error_codes_and_seeds() {
    let mut records = recorded("request");
    for record in &mut records {
        forget_unpromised_boards(record);
        upgrade(record);
    }
    let mut servers = HashMap::new();
    for record in &records {
        let server = servers
            .entry(words(&record["flags"]))
            .or_insert_with_key(|flags| Server::start(flags));
        let reply = server.send(
            text(&record["method"]),
            text(&record["path"]),
            &pairs(&record["headers"]),
            text(&record["body"]),
        );
        assert_eq!(record["status"], reply.status, "{record}");
        for (name, value) in pairs(&record["answer_headers"]) {
            assert_eq!(reply.header(name), value, "{record}");
        }
        assert_output(record, &reply.text);
    }
}

#[test]
fn refusals_of_connections() {
    for record in recorded("raw") {
        let server = Server::start(&words(&record["flags"]));
        let _held =
            Vec::from_iter((0..record["held"].as_u64().unwrap()).map(|_| server.busy_connection()));
        let reply = rest(server.raw(text(&record["bytes"])));
        assert!(
            reply.starts_with(&format!("HTTP/1.1 {}", record["status"])),
            "{reply}"
        );
        assert_output(&record, reply.split_once("\r\n\r\n").unwrap().1);
    }
}

#[test]
fn metrics() {
    let server = Server::start(&[]);
    let record = &recorded("metrics")[0];
    server.solve(&dark(3));
    let now = server.get("/metrics").text;
    for opening in words(&record["series"])
        .into_iter()
        .chain(words(&record["types"]))
    {
        assert!(
            now.lines().any(|line| line.starts_with(opening)),
            "{opening}"
        );
    }
}

/// Each flag's entry in a help text, on one line.
fn help_entries(help: &str) -> Vec<String> {
    let mut entries = vec![String::new()];
    for line in help.lines().map(str::trim) {
        let opens_entry =
            line.starts_with("--") || (line.starts_with('-') && line.contains(", --"));
        if opens_entry {
            entries.push(String::new());
        }
        *entries.last_mut().unwrap() += &format!("{line} ");
    }
    entries
}

fn default_in(text: &str) -> Option<u64> {
    let (_, rest) = text.split_once("[default: ")?;
    rest.split(']').next()?.parse().ok()
}

/// A limit may rise, and so may the time that a connection is allowed to sit idle.
fn is_raised_limit(flag: &str, note: &str, entry: &str) -> bool {
    let is_limit = flag.starts_with("--max-") || flag == "--idle-timeout-ms";
    is_limit && default_in(note).is_some_and(|then| default_in(entry) > Some(then))
}

#[test]
fn flags_with_their_variables_and_defaults() {
    for record in recorded("help") {
        let command = words(&record["args"]);
        let (_, mut help, _) = run(&[command.clone(), vec!["--help"]].concat(), "");
        if command.is_empty() {
            // With no command the program takes every flag of `serve`, whose help describes them.
            help.insert_str(0, &run(&["serve", "--help"], "").1);
        }
        let entries = help_entries(&help);
        for (flag, notes) in record["flags"].as_object().unwrap() {
            let names_it =
                |entry: &&String| entry.split([' ', '[']).take(2).any(|word| word == flag);
            let Some(entry) = entries.iter().find(names_it) else {
                // A command still takes the limits that only the help of `serve` lists.
                let with_flag = [command.clone(), vec![flag, "1", "--help"]].concat();
                let is_taken = flag.starts_with("--max-") && run(&with_flag, "").0 == 0;
                assert!(is_taken, "{flag} of {}", record["args"]);
                continue;
            };
            for note in words(notes) {
                let is_kept = entry.contains(note) || is_raised_limit(flag, note, entry);
                assert!(is_kept, "{note} in {entry}");
            }
        }
    }
}

#[test]
fn the_services_flags_need_no_command() {
    let records = recorded("help");
    let top_level = records.iter().find(|record| record["args"] == json!([]));
    for flag in top_level.unwrap()["flags"].as_object().unwrap().keys() {
        let (exit, _, stderr) = run(&[flag], "");
        assert!(
            exit == 0 || stderr.contains("a value is required"),
            "{stderr}"
        );
    }
}

#[test]
#[cfg_attr(not(unix), ignore = "it needs a Unix shell")]
fn the_examples_in_the_manual_of_0_1() {
    // The changelog has these changes. A pack that is saved now has ids and pars, which batch
    // shows, and saving names each repair on stderr.
    let changes = [
        ("\n1: ", "\n\"1-1\": "),
        ("\n2: ", "\n\"1-2\": "),
        ("\n3: ", "\n\"1-3\": "),
        (
            "cell off\n\"1-3\"",
            "cell off; its par of 5 is wrong\n\"1-3\"",
        ),
        (
            "1 cell changed\n",
            "1 cell changed\nflipflop: line 2: `board` is repaired\n",
        ),
    ];
    let mut examples = include_str!("../cases/manual-0.1.md").to_owned();
    for (then, now) in changes {
        examples = examples.replace(then, now);
    }
    assert_eq!(replay("manual-0.1", &examples, &Server::start(&[])), 38);
}

#[test]
#[cfg_attr(not(unix), ignore = "it needs a Unix shell")]
fn the_examples_in_the_manual_of_0_2() {
    // The changelog has this change: a lock has as many moves and turns, but their order may differ.
    let turns_then = "
 1. button 0 forwards × 1     2 1 1 5 1 1
 2. button 4 forwards × 6     2 7 1 5 7 1
 3. button 0 forwards × 4     6 3 1 5 3 1
 4. button 1 backwards × 2    4 1 1 5 3 1
 5. button 5 forwards × 4     4 1 1 5 3 5
 6. button 3 backwards × 1    4 1 1 4 4 4
 7. button 2 forwards × 3     1 1 4 4 1 4";
    let turns_now = "
 1. button 5 forwards × 4     1 2 1 5 2 5
 2. button 3 backwards × 1    1 2 1 4 3 4
 3. button 4 forwards × 4     1 6 1 4 7 4
 4. button 0 forwards × 5     6 1 1 4 2 4
 5. button 4 forwards × 2     6 3 1 4 4 4
 6. button 2 forwards × 3     3 3 4 4 1 4
 7. button 1 backwards × 2    1 1 4 4 1 4";
    let examples = include_str!("../cases/manual-0.2.md").replace(turns_then, turns_now);
    assert_eq!(replay("manual-0.2", &examples, &Server::start(&[])), 65);
}

#[test]
fn the_plain_seeds_of_0_2() {
    let server = Server::start(&[]);
    let records = cases("seeds-0.2");
    assert_eq!(records.len(), 22);
    for record in records {
        let now = server.post("/v1/generate", &record["request"]).ok();
        assert!(keeps(&record["answer"], &now), "{record}\ngets\n{now}");
    }
}

#[test]
fn commands_and_exit_codes() {
    for record in recorded("command") {
        let (exit, stdout, _) = run(&words(&record["args"]), text(&record["input"]));
        assert_eq!(record["exit"], exit, "{record}");
        assert_output(&record, &stdout);
    }
}
