//! The puzzles on which the schedule is judged: those of the case files, and seeded ones of each
//! family. All are in the mode `free`, and have more than one solution.

use std::fs;

use fastrand::Rng;
use flipflop::internal::{self, Budget, Tuning};
use flipflop::{Mode, Plan, Puzzle, Rules};
use serde_json::{Value, json};

use crate::measure::HOUR;
use crate::oracle::{Game, PATTERNS, Reach};
use crate::requests::puzzle_of;
use crate::timing::{LIMIT, Run};

/// A family's size is drawn until its boards have at least so many decimal digits of solutions.
const LEAST_DIGITS: usize = 7;
const MOST_DRAWS: usize = 40;
/// The sides and states of plain boards that have vast numbers of solutions, which a draw seldom meets.
const LARGE_PLAIN: [(usize, u8); 9] = [
    (61, 2),
    (79, 2),
    (123, 2),
    (159, 2),
    (239, 2),
    (38, 3),
    (44, 3),
    (53, 3),
    (80, 3),
];

pub struct Entry {
    pub name: String,
    pub request: Value,
    pub puzzle: Puzzle,
}

pub fn all(seed: u64) -> Vec<Entry> {
    let mut entries = Vec::new();
    for (name, request) in from_case_files().into_iter().chain(from_families(seed)) {
        if let Some(puzzle) = puzzle_of(&request)
            && has_a_choice(&puzzle)
        {
            entries.push(Entry {
                name,
                request,
                puzzle,
            });
        }
    }
    entries
}

/// Prints them as JSON Lines, which `flipflop solve --explain` takes.
pub fn print(seed: u64) {
    for mut entry in all(seed) {
        entry.request["id"] = entry.name.into();
        println!("{}", entry.request);
    }
}

pub fn cases(file: &str) -> Vec<Value> {
    let path = format!("{}/tests/cases/{file}", env!("CARGO_MANIFEST_DIR"));
    let text = fs::read_to_string(path).expect("the file is there");
    let parse = |line| serde_json::from_str(line).expect("it is JSON");
    text.lines().map(parse).collect()
}

fn plan(rules: &Rules) -> Plan {
    internal::plan(rules, &Budget::alone(1, HOUR)).expect("there is time")
}

fn has_a_choice(puzzle: &Puzzle) -> bool {
    let no_search = Tuning {
        most_work_ns: Some(0.0),
        ..Tuning::default()
    };
    puzzle.rules().mode() == Mode::Free
        && plan(puzzle.rules()).nullity() > 0
        && Run::once(puzzle, &no_search, LIMIT).solution.is_some()
}

fn from_case_files() -> Vec<(String, Value)> {
    let folder = fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/cases"));
    let mut files = Vec::new();
    for entry in folder.expect("the folder is there").flatten() {
        files.push(entry.file_name().to_string_lossy().into_owned());
    }
    // The lattice solves the counters, and is no part of the schedule.
    files.retain(|file| file.ends_with(".jsonl") && file != "counters.jsonl");
    files.sort();

    let mut requests = Vec::new();
    for file in files {
        for (line, case) in (1..).zip(cases(&file)) {
            let request = match case["n"].as_u64() {
                Some(side) => json!({"board": vec!["0".repeat(side as usize); side as usize]}),
                None if case["board"].is_array() => json!({"board": case["board"]}),
                None if case["request"].is_object() => case["request"].clone(),
                None => continue,
            };
            requests.push((format!("{file}:{line}"), request));
        }
    }
    requests
}

#[derive(Clone, Copy)]
enum Family {
    Patterned {
        pattern: &'static str,
        wrap: bool,
        has_holes: bool,
    },
    Dominoes,
    /// Buttons of two random cells, 1.5 for each cell.
    Pairs,
    /// Buttons of three cells near each other, on a board of three columns, 1.5 for each cell.
    Strip,
    /// A few cells, with up to ten times as many buttons that each move every cell.
    Dials,
}

impl Family {
    fn all() -> Vec<Self> {
        let mut families = vec![Self::Dominoes, Self::Pairs, Self::Strip, Self::Dials];
        for pattern in PATTERNS {
            for wrap in [false, true] {
                for has_holes in [false, true] {
                    if !(wrap && pattern == "row_column") {
                        families.push(Self::Patterned {
                            pattern,
                            wrap,
                            has_holes,
                        });
                    }
                }
            }
        }
        families
    }

    fn name(self) -> String {
        match self {
            Self::Patterned {
                pattern,
                wrap,
                has_holes,
            } => {
                let wrap = if wrap { ", wrap" } else { "" };
                let holes = if has_holes { ", holes" } else { "" };
                format!("{pattern}{wrap}{holes}")
            }
            Self::Dominoes => "dominoes".into(),
            Self::Pairs => "pairs".into(),
            Self::Strip => "strip".into(),
            Self::Dials => "dials".into(),
        }
    }

    /// About where its proofs end.
    fn longest_side(self) -> usize {
        match self {
            Self::Patterned {
                pattern: "square" | "row_column",
                ..
            }
            | Self::Dominoes => 20,
            Self::Patterned { wrap: true, .. } | Self::Pairs => 30,
            Self::Patterned { .. } => 65,
            Self::Strip => 200,
            Self::Dials => 10,
        }
    }

    fn game(self, states: u8, rng: &mut Rng) -> Game {
        let side = rng.usize(5..=self.longest_side());
        let cols = match self {
            Self::Strip => 3,
            Self::Dials => 1,
            _ => side,
        };
        let mut game = Game::plain(side, cols, states);
        let cells = game.cells() as u32;
        match self {
            Self::Patterned {
                pattern,
                wrap,
                has_holes,
            } => {
                game.reach = Reach::Named(pattern);
                game.wrap = wrap;
                game.holes = (1..cells)
                    .filter(|_| has_holes && rng.u8(..10) == 0)
                    .collect();
            }
            Self::Dominoes => {
                let side = side as u32;
                let across = (0..cells)
                    .filter(|cell| cell % side > 0)
                    .map(|cell| vec![cell - 1, cell]);
                let down = (side..cells).map(|cell| vec![cell - side, cell]);
                game.reach = Reach::Lists(across.chain(down).collect());
            }
            Self::Pairs => {
                let pairs = (0..3 * cells / 2).map(|_| rng.choose_multiple(0..cells, 2));
                game.reach = Reach::Lists(pairs.collect());
            }
            Self::Strip => {
                let button = |_| {
                    let first = rng.u32(..=cells - 6);
                    rng.choose_multiple(first..first + 6, 3)
                };
                game.reach = Reach::Lists((0..3 * cells / 2).map(button).collect());
            }
            Self::Dials => {
                let count = cells * rng.u32(2..=10);
                let button = |_| {
                    let steps = |cell| vec![cell; usize::from(rng.u8(..states))];
                    Vec::from_iter((0..cells).flat_map(steps))
                };
                let buttons = (0..count).map(button).filter(|cells| !cells.is_empty());
                game.reach = Reach::Lists(buttons.collect());
            }
        }
        game
    }
}

/// A game of each family and number of states that has many solutions, and the large plain ones.
fn games(rng: &mut Rng) -> Vec<(String, Game)> {
    let mut games = Vec::new();
    for family in Family::all() {
        for states in 2..=6 {
            let mut draws = (0..MOST_DRAWS).map(|_| family.game(states, rng));
            let has_many = |game: &Game| plan(&game.rules()).solution_count().len() >= LEAST_DIGITS;
            games.extend(draws.find(has_many).map(|game| (family.name(), game)));
        }
    }
    for (side, states) in LARGE_PLAIN {
        games.push(("plain".into(), Game::plain(side, side, states)));
    }
    games
}

/// For each game, a random board and one that is a few presses from done.
fn from_families(seed: u64) -> Vec<(String, Value)> {
    let rng = &mut Rng::with_seed(seed);
    let mut requests = Vec::new();
    for (family, game) in games(rng) {
        let goal = game.uniform(0);
        let few = game.cells() * rng.usize(2..=15) / 100 + 1;
        for (kind, presses) in [("random", 20 * game.cells()), ("near", few)] {
            let board = game.scrambled(rng, &goal, presses);
            let Game {
                rows, cols, states, ..
            } = game;
            let name = format!("{family} {rows}×{cols}, {states} states, {kind}");
            requests.push((name, game.request(&board, &goal)));
        }
    }
    requests
}
