//! Boards to measure on, clocks, and the unit T.

use std::hint::black_box;
use std::time::{Duration, Instant};

use fastrand::Rng;
use flipflop::budget::{Budget, Capacity};
use flipflop::puzzle::{Goal, Puzzle, Rules};
use flipflop::solver::{self, Cpu, Method, Outcome, Plan, Tuning};

pub const HOUR: Duration = Duration::from_secs(3600);

/// A board that `presses` random presses made; with many, a uniformly random solvable one.
pub fn scrambled(rules: Rules, presses: usize, seed: u64) -> Puzzle {
    let (mut rng, mut grid) = (Rng::with_seed(seed), vec![0; rules.cells()]);
    let mut buttons: Vec<usize> = (0..grid.len()).filter(|&button| rules.is_pressable(button)).collect();
    rng.shuffle(&mut buttons);
    let all = presses >= buttons.len();
    for &button in buttons.iter().take(presses) {
        grid[button] = if all { rng.u8(..rules.states) } else { rules.states - 1 };
    }
    Puzzle { board: rules.play(&rules.uniform(0), &grid), rules, goal: Goal::State(0) }
}

pub fn random(n: usize, states: u8, seed: u64) -> Puzzle {
    scrambled(Rules::plain(n, n, states), usize::MAX, seed)
}

/// 256×256, with a tenth of the cells missing.
pub fn holed(states: u8) -> Rules {
    let mut rng = Rng::with_seed(1);
    Rules { holes: (0..256 * 256).filter(|_| rng.u8(..10) == 0).collect(), ..Rules::plain(256, 256, states) }
}

pub fn all_on(n: usize) -> Puzzle {
    Puzzle { rules: Rules::plain(n, n, 2), board: vec![0; n * n], goal: Goal::State(1) }
}

pub fn by(method: Method) -> Tuning {
    Tuning { method: Some(method), ..Tuning::default() }
}

/// The seconds that making the plan and solving take, and the outcome.
pub fn solve(puzzle: &Puzzle, tuning: &Tuning, threads: usize, allowed: Duration) -> (f64, Outcome) {
    let start = Instant::now();
    let budget = Budget::new(&Capacity::new(threads, 0, 16 << 30)).timed(start, allowed);
    let outcome = Plan::new(&puzzle.rules, &budget).and_then(|plan| solver::solve_with(puzzle, &plan, tuning, &budget));
    (start.elapsed().as_secs_f64(), outcome.expect("there is an answer in time"))
}

/// The seconds that a proof takes on two threads, and the minimum.
pub fn prove(puzzle: &Puzzle) -> (f64, u64) {
    let (seconds, outcome) = solve(puzzle, &Tuning::default(), 2, Duration::from_secs(60));
    (seconds, outcome.solution().filter(|solution| solution.is_optimal()).expect("the minimum is proven").moves)
}

/// The median of `runs` measurements, each given its number as a seed.
pub fn median(runs: u64, measure: impl FnMut(u64) -> f64) -> f64 {
    let mut seconds: Vec<f64> = (0..runs).map(measure).collect();
    seconds.sort_by(f64::total_cmp);
    seconds[seconds.len() / 2]
}

/// The result of `work`, and the process's peak resident megabytes during it. Linux only.
pub fn with_peak<T>(work: impl FnOnce() -> T) -> (T, f64) {
    std::fs::write("/proc/self/clear_refs", "5").expect("the peak can be reset");
    let result = work();
    let status = std::fs::read_to_string("/proc/self/status").expect("the peak can be read");
    let kib =
        status.lines().find_map(|line| line.strip_prefix("VmHWM:")?.trim_end_matches("kB").trim().parse::<f64>().ok());
    (result, kib.expect("the status has a peak") * 1024.0 / 1e6)
}

/// T: the seconds that a scalar Gray code takes over the 2^32 solutions of a 39×39 board, whose
/// 1,521 cells fill 24 words. It is scaled from 2^26 steps.
pub fn unit() -> f64 {
    let mut rng = Rng::with_seed(0);
    let generators: Vec<[u64; 24]> = (0..32).map(|_| std::array::from_fn(|_| rng.u64(..))).collect();
    // The first level above portable has the popcount instruction, and no wide vectors.
    let scalar = Cpu::available().get(1).copied().unwrap_or(Cpu::Portable);
    let walk = |_| {
        let start = Instant::now();
        black_box(scalar.run(
            #[inline(always)]
            || {
                let (mut presses, mut fewest) = ([0u64; 24], u32::MAX);
                for step in 1..1u32 << 26 {
                    let mut weight = 0;
                    for (word, flips) in presses.iter_mut().zip(&generators[step.trailing_zeros() as usize]) {
                        *word ^= flips;
                        weight += word.count_ones();
                    }
                    fewest = fewest.min(weight);
                }
                fewest
            },
        ));
        start.elapsed().as_secs_f64() * 64.0
    };
    median(3, walk)
}

pub fn show(seconds: f64) -> String {
    let (value, unit) = match seconds {
        ..1e-3 => (seconds * 1e6, "µs"),
        ..1.0 => (seconds * 1e3, "ms"),
        _ => (seconds, "s"),
    };
    format!("{value:.*} {unit}", if value < 10.0 { 2 } else { usize::from(value < 100.0) })
}

pub fn verdict(met: bool) -> &'static str {
    if met { "met" } else { "**missed**" }
}
