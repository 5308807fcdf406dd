//! The solver's benchmarks. `cargo bench -- targets` runs one; with no name, the quick ones run.

mod all_on;
mod bfs;
mod counters;
mod design;
mod dials;
mod locks;
mod measure;
mod modes;
#[expect(dead_code, reason = "the tests use the rest")]
#[path = "../../tests/suite/support/oracle.rs"]
mod oracle;
mod sizes;
mod stops;
mod structured;
mod targets;

const BENCHMARKS: [(&str, fn()); 14] = [
    // First, since the allocator keeps some of what the others free.
    ("bfs", bfs::memory),
    ("targets", targets::run),
    ("modes", modes::run),
    ("dials", dials::run),
    ("locks", locks::run),
    ("design", design::run),
    ("vectors", targets::instruction_sets),
    ("cut-off", targets::cut_off),
    ("stops", stops::run),
    ("all-on", all_on::table),
    ("sizes", sizes::run),
    ("requests", structured::serve),
    ("machines", counters::serve),
    ("all-on-123", all_on::beyond),
];
const QUICK: usize = 10;

fn main() {
    let mut names: Vec<String> = std::env::args()
        .skip(1)
        .filter(|name| name != "--bench")
        .collect();
    if names.is_empty() {
        names.extend(BENCHMARKS[..QUICK].iter().map(|(name, _)| name.to_string()));
    }
    for name in names {
        let Some((_, run)) = BENCHMARKS.iter().find(|(known, _)| *known == name) else {
            eprintln!(
                "There is no benchmark `{name}`. There are: {}.",
                BENCHMARKS.map(|(name, _)| name).join(", ")
            );
            std::process::exit(2);
        };
        run();
        println!();
    }
}
