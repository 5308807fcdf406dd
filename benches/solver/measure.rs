//! Boards to measure on, clocks, and the unit T.

use std::hint::black_box;
use std::time::{Duration, Instant};

use fastrand::Rng;
use flipflop::internal::{self, Budget, Capacity, Cpu, Method, Tuning};
use flipflop::{Goal, Mode, Outcome, Puzzle, Rules, Solution};

pub const HOUR: Duration = Duration::from_secs(3600);

/// A board that `presses` random presses made; with many, a uniformly random solvable one.
pub fn scrambled(rules: Rules, presses: usize, seed: u64) -> Puzzle {
    let (mut rng, states) = (Rng::with_seed(seed), rules.states());
    let mut buttons: Vec<usize> = (0..rules.button_count())
        .filter(|&button| rules.is_pressable(button))
        .collect();
    rng.shuffle(&mut buttons);
    let all = presses >= buttons.len();
    let presses = buttons
        .into_iter()
        .take(presses)
        .map(|button| (button, if all { rng.u8(..states) } else { states - 1 }));
    blank(rules, 0).after(presses).expect("they can be pressed")
}

/// A button for each two neighbours.
pub fn dominoes(rows: usize, cols: usize, states: u8) -> Rules {
    let cells = rows * cols;
    let across = (0..cells).filter(|cell| cell % cols > 0);
    let across = across.map(|cell| vec![cell - 1, cell]);
    let down = (cols..cells).map(|cell| vec![cell - cols, cell]);
    let grid = Rules::grid(rows, cols, states).expect("it is within the limits");
    grid.with_buttons(across.chain(down)).expect("they fit")
}

fn blank(rules: Rules, goal: u8) -> Puzzle {
    Puzzle::new(rules.clone(), vec![0; rules.cells()], Goal::State(goal)).expect("it fits")
}

pub fn plain(n: usize, states: u8) -> Rules {
    Rules::grid(n, n, states).expect("the size is allowed")
}

pub fn patterned(rules: Rules, name: &str, wrap: bool) -> Rules {
    let rules = name.parse().and_then(|pattern| rules.with_pattern(pattern));
    rules
        .and_then(|rules| if wrap { rules.with_wrap() } else { Ok(rules) })
        .expect("it is a pattern")
}

pub fn random(n: usize, states: u8, seed: u64) -> Puzzle {
    scrambled(plain(n, states), usize::MAX, seed)
}

/// A board with three states that can be solved in the mode `free`, put in another mode.
pub fn three_state_board(side: usize, mode: Mode, seed: u64) -> Puzzle {
    // An unlit press leaves its cell in state 1, so no other goal can be reached.
    let goal = u8::from(mode == Mode::Unlit);
    let free = random(side, 3, seed);
    let board = free.board().iter().map(|state| (state + goal) % 3);
    let rules = plain(side, 3).with_mode(mode).expect("it is small enough");
    Puzzle::new(rules, board.collect(), Goal::State(goal)).expect("it fits")
}

/// 256×256, with a tenth of the cells missing.
pub fn holed(states: u8) -> Rules {
    let mut rng = Rng::with_seed(1);
    plain(256, states)
        .with_holes((0..256 * 256).filter(|_| rng.u8(..10) == 0))
        .expect("they are cells")
}

pub fn all_on(n: usize) -> Puzzle {
    blank(plain(n, 2), 1)
}

pub fn by(method: Method) -> Tuning<'static> {
    Tuning {
        method: Some(method),
        ..Tuning::default()
    }
}

pub fn solve_within(
    puzzle: &Puzzle,
    tuning: &Tuning,
    budget: &Budget,
) -> Result<Outcome, flipflop::Stopped> {
    internal::solve(
        &internal::plan(puzzle.rules(), budget)?,
        puzzle.board(),
        puzzle.goal(),
        tuning,
        budget,
    )
}

/// The seconds to a proof on one thread, and whether there is a solution. The lesser of two runs
/// leaves out the machine's own pauses.
pub fn settle(puzzle: &Puzzle, tuning: &Tuning) -> (f64, bool) {
    let run = || solve(puzzle, tuning, 1, Duration::from_secs(60));
    let (seconds, outcome) = run();
    assert!(outcome.solution().is_none_or(Solution::is_optimal));
    (seconds.min(run().0), outcome.solution().is_some())
}

/// The seconds to the first solution, with the plan and the replay, and that outcome.
pub fn first(puzzle: &Puzzle) -> (f64, Outcome) {
    let (start, budget) = (Instant::now(), Budget::alone(2, HOUR));
    let outcome = solve_within(
        puzzle,
        &Tuning {
            observer: Some(&|_| budget.cancel()),
            ..Tuning::default()
        },
        &budget,
    );
    (
        start.elapsed().as_secs_f64(),
        outcome.expect("there is an answer"),
    )
}

/// The seconds that making the plan and solving take, and the outcome.
pub fn solve(
    puzzle: &Puzzle,
    tuning: &Tuning,
    threads: usize,
    allowed: Duration,
) -> (f64, Outcome) {
    let start = Instant::now();
    let budget = Budget::new(&Capacity::new(threads, 16 << 30)).timed(start, allowed);
    let outcome = solve_within(puzzle, tuning, &budget);
    (
        start.elapsed().as_secs_f64(),
        outcome.expect("there is an answer in time"),
    )
}

/// The seconds that a proof takes on two threads, and the minimum.
pub fn prove(puzzle: &Puzzle) -> (f64, u64) {
    let (seconds, outcome) = solve(puzzle, &Tuning::default(), 2, Duration::from_secs(60));
    (
        seconds,
        outcome
            .solution()
            .filter(|solution| solution.is_optimal())
            .expect("the minimum is proven")
            .moves(),
    )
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
    let kib = status.lines().find_map(|line| {
        line.strip_prefix("VmHWM:")?
            .trim_end_matches("kB")
            .trim()
            .parse::<f64>()
            .ok()
    });
    (result, kib.expect("the status has a peak") * 1024.0 / 1e6)
}

/// T: the seconds that a scalar Gray code takes over the 2^32 solutions of a 39×39 board, whose
/// 1,521 cells fill 24 words. It is scaled from 2^26 steps.
pub fn unit() -> f64 {
    let mut rng = Rng::with_seed(0);
    let generators: Vec<[u64; 24]> = (0..32)
        .map(|_| std::array::from_fn(|_| rng.u64(..)))
        .collect();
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
                    for (word, flips) in presses
                        .iter_mut()
                        .zip(&generators[step.trailing_zeros() as usize])
                    {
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
    format!(
        "{value:.*} {unit}",
        if value < 10.0 {
            2
        } else {
            usize::from(value < 100.0)
        }
    )
}

pub fn verdict(met: bool) -> &'static str {
    if met { "met" } else { "**missed**" }
}
