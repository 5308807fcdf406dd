//! Measures the schedule against its promises, which `docs/benchmarks.md` explains.
//!
//! `cargo bench --bench schedule -- regret` runs one part, and
//! with no name all but `corpus` run. The variable `SEED` chooses other puzzles.

mod batches;
mod corpus;
mod goals;
#[expect(dead_code, reason = "the solver's benchmarks use the rest")]
#[path = "../solver/measure.rs"]
mod measure;
mod methods;
#[expect(dead_code, reason = "the tests use the rest")]
#[path = "../../tests/suite/support/oracle.rs"]
mod oracle;
mod requests;
mod scrambles;
mod timeouts;
mod timing;

const USUAL_SEED: u64 = 2028;

/// A part of the benchmark, which is given the seed.
type Part = fn(u64);

const PARTS: [(&str, Part); 9] = [
    ("timeouts", timeouts::run),
    ("any", goals::any_state),
    ("wildcards", goals::wildcards),
    ("batches", batches::run),
    ("regret", methods::regret),
    ("scrambles", scrambles::proofs),
    ("nearest", scrambles::nearest),
    ("worth", methods::worth),
    ("corpus", corpus::print),
];

fn main() {
    let seed =
        std::env::var("SEED").map_or(USUAL_SEED, |seed| seed.parse().expect("it is a number"));
    let arguments = std::env::args().skip(1);
    let mut names = Vec::from_iter(arguments.filter(|name| name != "--bench"));
    if names.is_empty() {
        let usual = PARTS.iter().filter(|(name, _)| *name != "corpus");
        names.extend(usual.map(|(name, _)| name.to_string()));
    }
    for name in names {
        let Some((_, run)) = PARTS.iter().find(|(known, _)| *known == name) else {
            let known = PARTS.map(|(name, _)| name).join(", ");
            eprintln!("There is no part `{name}`. There are: {known}.");
            std::process::exit(2);
        };
        run(seed);
        println!();
    }
}
