//! Holds the solver's claims on memory to what it allocates. The allocator counts for the whole
//! process, so this is a program of its own, with one test.

#[expect(dead_code, reason = "the suite uses the rest")]
#[path = "suite/support/machine.rs"]
mod machine;
#[expect(dead_code, reason = "the suite uses the rest")]
#[path = "suite/support/oracle.rs"]
mod oracle;

use std::time::{Duration, Instant};

use fastrand::Rng;
use flipflop::internal::{self, Budget, Capacity, Method, Tuning};
use flipflop::{Algorithm, Goal, Mode, Puzzle, RaceOptions, Rules};
use machine::Machine;
use oracle::{Game, Reach};

#[global_allocator]
static HEAP: peak_alloc::PeakAlloc = peak_alloc::PeakAlloc;

/// Threads, and lists too short to count.
const UNCLAIMED: usize = 256 << 10;

/// Whether the claims of `work` cover what it uses, and are not far beyond that.
fn claims_hold<T>(name: &str, work: impl FnOnce(&Budget) -> T) -> bool {
    let capacity = Capacity::new(2, 4 << 30);
    let budget = Budget::new(&capacity)
        .timed(Instant::now(), Duration::from_secs(60))
        .part(Duration::from_secs(3));
    HEAP.reset_peak_usage();
    let before = HEAP.current_usage();
    drop(work(&budget));
    let (used, claimed) = (HEAP.peak_usage() - before, capacity.memory.peak());
    println!("{name}: {used} bytes used, {claimed} claimed");
    // Work that is cut off may not have come to use what it claimed.
    let is_modest = claimed <= 6 * used + 16 * UNCLAIMED || budget.remaining().is_zero();
    used <= claimed + UNCLAIMED && is_modest && capacity.memory.reserved() == 0
}

/// Dials of seven that each go from one end to the other, in any order.
fn lock(dials: usize) -> Puzzle {
    let rules = Rules::grid(1, dials, 7).unwrap();
    let rules = rules.with_buttons((0..dials).map(|dial| [dial])).unwrap();
    let rules = rules.with_mode(Mode::Bounded).unwrap();
    Puzzle::new(rules, vec![0; dials], Goal::State(6)).unwrap()
}

/// Whole numbers open it, but the last two dials are in each other's way. The others have too many
/// boards to search.
fn jammed_lock() -> Puzzle {
    let mut masks = vec![vec![0; 16]; 16];
    for (button, mask) in masks.iter_mut().enumerate() {
        mask[button] = 1;
    }
    masks[14][14..].copy_from_slice(&[2, 1]);
    masks[15][14..].copy_from_slice(&[-1, -1]);
    let rules = Rules::grid(1, 16, 7).unwrap().with_masks(masks).unwrap();
    let board = [vec![0; 14], vec![5, 0]].concat();
    let goal = [vec![6; 14], vec![6, 0]].concat();
    Puzzle::new(
        rules.with_mode(Mode::Bounded).unwrap(),
        board,
        Goal::Board(goal),
    )
    .unwrap()
}

#[test]
fn claims_cover_what_is_allocated() {
    let rng = &mut Rng::with_seed(1);
    let mut holed = |side: usize, states, percent| {
        let holes = (0..(side * side) as u32)
            .filter(|_| rng.u8(..100) < percent)
            .collect();
        Game {
            holes,
            ..Game::plain(side, side, states)
        }
    };
    let named = |name, side, states| Game {
        reach: Reach::Named(name),
        ..Game::plain(side, side, states)
    };
    let dominoes = |side: u32, states| {
        let pairs = (0..side * side)
            .flat_map(|cell| [(cell % side > 0, cell, 1), (cell >= side, cell, side)]);
        let lists = pairs
            .filter(|pair| pair.0)
            .map(|(_, cell, back)| vec![cell - back, cell])
            .collect();
        Game {
            reach: Reach::Lists(lists),
            ..Game::plain(side as usize, side as usize, states)
        }
    };
    let intervals = |cells: u32, states| {
        let from = |first| (first..cells).map(move |last| Vec::from_iter(first..=last));
        Game {
            reach: Reach::Lists((0..cells).flat_map(from).collect()),
            ..Game::plain(1, cells as usize, states)
        }
    };
    let games = [
        ("1000×1000, 3 states", Game::plain(1000, 1000, 3)),
        ("1024×1024", Game::plain(1024, 1024, 2)),
        ("65×65", Game::plain(65, 65, 2)),
        ("79×79", Game::plain(79, 79, 2)),
        ("159×159", Game::plain(159, 159, 2)),
        ("intervals", intervals(40, 3)),
        (
            "a wide torus",
            Game {
                wrap: true,
                ..named("square", 6, 6)
            },
        ),
        ("38×38, 3 states", Game::plain(38, 38, 3)),
        ("few holes, 16 states", holed(100, 16, 10)),
        ("many holes", holed(256, 2, 60)),
        (
            "a torus",
            Game {
                wrap: true,
                ..Game::plain(200, 200, 3)
            },
        ),
        ("row_column", named("row_column", 41, 4)),
        ("square", named("square", 41, 2)),
        ("an odd row_column", named("row_column", 27, 2)),
        ("24×24, 5 states", Game::plain(24, 24, 5)),
        ("dominoes", dominoes(40, 2)),
        ("dominoes, 3 states", dominoes(11, 3)),
        ("dominoes, 5 states", dominoes(8, 5)),
        ("dominoes for cuts", dominoes(30, 6)),
    ];
    let mut held = Vec::new();
    for (name, game) in games {
        let puzzle = game.puzzle(
            game.scrambled(rng, &game.uniform(0), 3 * game.cells()),
            Goal::State(0),
        );
        let mut plan = None;
        held.push(claims_hold(&format!("The plan of {name}"), |budget| {
            plan = internal::plan(puzzle.rules(), budget).ok()
        }));
        let plan = plan.unwrap_or_else(|| flipflop::Solver::new().plan(puzzle.rules()).unwrap());
        held.push(claims_hold(name, |budget| {
            internal::solve(
                &plan,
                puzzle.board(),
                puzzle.goal(),
                &Tuning::default(),
                budget,
            )
        }));
    }
    let inspected = [
        ("Regions", Game::plain(17, 17, 2).rules()),
        (
            "A hashed perimeter",
            Game::plain(1, 40, 2)
                .rules()
                .with_locked(16..40)
                .and_then(|rules| rules.with_mode(Mode::Lit))
                .unwrap(),
        ),
        (
            "A perimeter",
            Game::plain(3, 6, 2).rules().with_mode(Mode::Lit).unwrap(),
        ),
    ];
    for (name, rules) in inspected {
        let plan = flipflop::Solver::new().plan(&rules).unwrap();
        held.push(claims_hold(name, |budget| {
            internal::distances(&plan, &Goal::State(0), 1e12, budget).map(drop)
        }));
    }
    let wishes = Tuning {
        solutions: Some(1000),
        nearest: true,
        ..Tuning::default()
    };
    let meeting = Tuning {
        method: Some(Method::Meeting),
        ..Tuning::default()
    };
    let puzzles = [
        (
            "An ordered search",
            Puzzle::new(
                Game::plain(6, 6, 3).rules().with_mode(Mode::Unlit).unwrap(),
                vec![0; 36],
                Goal::State(1),
            )
            .unwrap(),
            Tuning::default(),
        ),
        ("A lock with a table", lock(7), meeting),
        ("A lock without one", lock(12), meeting),
        ("A lock that is jammed", jammed_lock(), Tuning::default()),
        (
            "The nearest board",
            Game::plain(39, 39, 2).puzzle(Game::plain(39, 39, 2).random_board(rng), Goal::State(0)),
            wishes,
        ),
        (
            "Optimal solutions",
            dominoes(10, 2).puzzle(vec![1; 100], Goal::State(0)),
            wishes,
        ),
    ];
    for (name, puzzle, tuning) in puzzles {
        let plan = flipflop::Solver::new().plan(puzzle.rules()).unwrap();
        held.push(claims_hold(name, |budget| {
            internal::solve(&plan, puzzle.board(), puzzle.goal(), &tuning, budget)
        }));
    }
    let machines = [
        ("Counters", None, 30, 50),
        ("Counters with large determinants", None, 100, 103),
        ("Counters with many buttons", None, 8, 300),
        ("Large dials", Some(1_000_000), 16, 20),
        ("Many dials", Some(360), 200, 200),
    ];
    for (name, size, cells, buttons) in machines {
        let mut mask = |_| Vec::from_iter((0..cells).map(|_| rng.i64(0..=3)));
        let masks = (0..buttons).map(&mut mask).collect();
        let puzzle = Machine::scrambled(rng, vec![size; cells], masks).puzzle();
        held.push(claims_hold(name, |budget| {
            internal::solve_on_lattice(&puzzle, &Tuning::default(), budget)
        }));
    }
    let (game, options) = (
        Game::plain(6, 6, 3),
        RaceOptions::default().algorithms([Algorithm::Bfs]),
    );
    held.push(claims_hold("BFS", |budget| {
        internal::race(
            &game.puzzle(game.uniform(0), Goal::State(2)),
            &options,
            budget,
        )
    }));
    assert!(held.iter().all(|&held| held), "{held:?}");
}
