//! Sets the schedule against each method alone, and against itself without each.

use flipflop::Solution;
use flipflop::internal::{Method, Tuning};

use crate::corpus::{self, Entry};
use crate::measure::{by, show, verdict};
use crate::timing::{LIMIT, Run};

/// The schedule may take this long beyond its multiple of the best method's time.
const GRACE: f64 = 1e-3;
/// The multiples that 95% of the puzzles must keep within, and that all must.
const USUAL_REGRET: f64 = 3.0;
const MOST_REGRET: f64 = 10.0;

fn minimisers() -> impl Iterator<Item = Method> {
    let others = [
        Method::Reduction,
        Method::Lattice,
        Method::LockSearch,
        Method::OrderedSearch,
        Method::Meeting,
    ];
    Method::ALL
        .iter()
        .copied()
        .filter(move |method| !others.contains(method))
}

/// The method that alone is quickest to a proof, if any is within `limit`, and its seconds.
fn best_alone(entry: &Entry, mut limit: f64) -> Option<(Method, f64)> {
    let mut best = None;
    for method in minimisers() {
        let run = Run::steadied(&entry.puzzle, &by(method), limit);
        if run.is_proven() && run.seconds <= limit {
            limit = run.seconds;
            best = Some((method, run.seconds));
        }
    }
    best
}

pub fn regret(seed: u64) {
    println!("| Puzzle | Schedule | Best method alone | Regret |\n|---|---|---|---|");
    let entries = corpus::all(seed);
    let mut proven = 0;
    let mut regrets = Vec::new();
    for entry in &entries {
        let usual = Run::usual(&entry.puzzle, LIMIT);
        let limit = (usual.seconds - GRACE).max(0.0) / USUAL_REGRET;
        let Some((method, seconds)) = best_alone(entry, limit) else {
            proven += usize::from(usual.is_proven());
            continue;
        };
        proven += 1;
        let usual = Run::usual(&entry.puzzle, MOST_REGRET * LIMIT);
        let regret = (usual.seconds - GRACE) / seconds;
        if regret > USUAL_REGRET {
            let times = format!(
                "{} | {}, {}",
                show(usual.seconds),
                method.name(),
                show(seconds)
            );
            println!("| {} | {times} | {regret:.1}× |", entry.name);
            regrets.push(regret);
        }
    }
    let within = 100.0 * (proven - regrets.len()) as f64 / proven as f64;
    let worst = regrets.into_iter().fold(USUAL_REGRET, f64::max);
    println!(
        "\nOf {} puzzles, {proven} are proven within {}.",
        entries.len(),
        show(LIMIT)
    );
    println!(
        "Within {USUAL_REGRET}× and 1 ms: {within:.1}% of those, {}.",
        verdict(within >= 95.0)
    );
    println!("All within {worst:.1}×, {}.", verdict(worst <= MOST_REGRET));
}

/// What the corpus loses without one method.
#[derive(Default)]
struct Loss {
    /// The puzzles on which the method gains anything.
    helped: usize,
    /// Those that take twice as long, and those of them that are then not proven.
    slowed: usize,
    unproven: usize,
    /// The highest ratio of the times.
    slowdown: f64,
    /// Where there is no proof either way: the most by which moves rise and a bound falls, in percent.
    heavier: f64,
    weaker: f64,
}

impl Loss {
    fn add(&mut self, with: &Run, without: &Run) {
        self.helped += 1;
        if with.is_proven() {
            let slowdown = without.seconds / with.seconds;
            self.slowdown = self.slowdown.max(slowdown);
            if slowdown >= 2.0 {
                self.slowed += 1;
                self.unproven += usize::from(!without.is_proven());
            }
        } else if let (Some(with), Some(without)) = (&with.solution, &without.solution) {
            let percent = |figure: fn(&Solution) -> u64| {
                100.0 * (figure(without) as f64 / figure(with) as f64 - 1.0)
            };
            self.heavier = self.heavier.max(percent(Solution::moves));
            self.weaker = self.weaker.max(-percent(Solution::lower_bound));
        }
    }
}

pub fn worth(seed: u64) {
    let mut losses = Vec::from_iter(minimisers().map(|method| (method, Loss::default())));
    for entry in corpus::all(seed) {
        let with = Run::usual(&entry.puzzle, LIMIT);
        let used = Vec::from_iter(with.solution.iter().flat_map(Solution::methods));
        for (method, loss) in &mut losses {
            if used.contains(&method.name()) {
                let tuning = Tuning {
                    without: Some(*method),
                    ..Tuning::default()
                };
                loss.add(&with, &Run::steadied(&entry.puzzle, &tuning, LIMIT));
            }
        }
    }
    println!(
        "| Without | It helped | Twice as slow | … and unproven | Slowest | More moves | Lower bound |"
    );
    println!("|---|---|---|---|---|---|---|");
    for (method, loss) in losses {
        let Loss {
            helped,
            slowed,
            unproven,
            slowdown,
            heavier,
            weaker,
        } = loss;
        println!(
            "| `{}` | {helped} | {slowed} | {unproven} | {slowdown:.0}× | {heavier:.1}% | {weaker:.1}% |",
            method.name()
        );
    }
}
