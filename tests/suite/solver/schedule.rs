//! The schedule's promises, on counted work. Those that need a clock are in its benchmark.

use std::cell::RefCell;
use std::time::{Duration, Instant};

use fastrand::Rng;
use flipflop::internal::{self, Budget, Capacity, Method, Tuning};
use flipflop::{Goal, Progress, Puzzle, Solution, Solver, Stopped};
use serde_json::Value;

use super::{after_work, by, minimum, plan, run};
use crate::support::oracle::{Game, Reach, digits};
use crate::support::{ample, cases};

/// Each of so many different buttons is pressed once.
fn pressed(game: &Game, presses: usize, seed: u64) -> Puzzle {
    let mut undo = vec![0; game.cells()];
    for cell in Rng::with_seed(seed).choose_multiple(0..game.cells(), presses) {
        undo[cell] = game.states - 1;
    }
    game.puzzle(game.play(&game.uniform(0), &undo), Goal::State(0))
}

fn random(game: &Game, seed: u64) -> Puzzle {
    let grid = game.random_board(&mut Rng::with_seed(seed));
    game.puzzle(game.play(&game.uniform(0), &grid), Goal::State(0))
}

fn with_goal(puzzle: &Puzzle, goal: Goal) -> Puzzle {
    Puzzle::new(puzzle.rules().clone(), puzzle.board().to_vec(), goal).unwrap()
}

/// Puzzles that between them take every kind of step, with one target and with several.
fn assorted() -> Vec<Puzzle> {
    let patterned = |name, wrap, side, states| Game {
        reach: Reach::Named(name),
        wrap,
        ..Game::plain(side, side, states)
    };
    let mut puzzles = vec![
        random(&Game::plain(61, 61, 2), 1),
        random(&Game::plain(123, 123, 2), 1),
        pressed(&Game::plain(159, 159, 2), 1500, 1),
        pressed(&Game::plain(53, 53, 3), 200, 1),
        random(&patterned("diagonal", true, 20, 4), 1),
        random(&patterned("row_column", false, 13, 2), 1),
        pressed(&patterned("square", true, 15, 3), 20, 1),
    ];
    for case in [&cases("wide")[9], &cases("pairs")[7]] {
        let request = &case["request"];
        puzzles.push(Game::of_request(request).puzzle(digits(&request["board"]), Goal::State(0)));
    }
    let wider = Vec::from_iter(puzzles.iter().map(|puzzle| with_goal(puzzle, Goal::Any)));
    [puzzles, wider].concat()
}

/// All that the observer hears within so much counted work, and the answer, of a search that believes
/// itself to have `allowed`. That time begins so late that the clock never cuts it.
fn history(puzzle: &Puzzle, work_ns: f64, allowed: Duration) -> (Vec<Progress>, Solution) {
    let heard = RefCell::new(Vec::new());
    let tuning = Tuning {
        observer: Some(&|progress| heard.borrow_mut().push(progress)),
        most_work_ns: Some(work_ns),
        ..Tuning::default()
    };
    let late = Instant::now() + Duration::from_secs(600);
    let budget = Budget::new(&Capacity::new(2, 1 << 30)).timed(late, allowed);
    let outcome = run(puzzle, &tuning, &budget);
    (heard.take(), outcome.solution().unwrap().clone())
}

#[test]
fn the_steps_are_the_same_whatever_the_time_limit() {
    for puzzle in assorted() {
        let brief = history(&puzzle, 5e7, Duration::from_millis(1));
        assert_eq!(brief, history(&puzzle, 5e7, Duration::from_secs(60)));
    }
}

#[test]
fn more_work_sees_more_of_the_same_steps_and_ends_once_the_bound_is_met() {
    let mut unproven = 0;
    for puzzle in assorted() {
        let mut earlier = Vec::new();
        for work_ns in [0.0, 3e5, 3e6, 2e7, 1e8] {
            let (heard, solution) = history(&puzzle, work_ns, Duration::from_secs(5));
            assert!(heard.starts_with(&earlier));
            for pair in heard.windows(2) {
                assert!(
                    pair[1].moves <= pair[0].moves && pair[1].lower_bound >= pair[0].lower_bound
                );
            }
            assert_eq!(heard.last().unwrap().moves, solution.moves());
            assert_eq!(
                solution.is_optimal(),
                solution.moves() == solution.lower_bound()
            );
            unproven += usize::from(!solution.is_optimal());
            earlier = heard;
        }
    }
    assert!(unproven > 40, "{unproven}");
}

/// Such a proof meets a lightest solution long before it ends, but may not yet have met the first.
#[test]
fn a_step_that_is_cut_short_never_ends_the_search() {
    let game = Game::plain(30, 30, 2);
    for seed in 0..8 {
        let puzzle = random(&game, seed);
        let plan = plan(puzzle.rules());
        let tuning = Tuning {
            at_least: minimum(&puzzle).unwrap(),
            ..by(Method::GrayCode)
        };
        let solve = |budget: &Budget| {
            internal::solve(&plan, puzzle.board(), puzzle.goal(), &tuning, budget)
        };
        let budget = ample(1);
        let whole = solve(&budget).unwrap();
        let Ok(cut) = solve(&Budget::alone(1, budget.elapsed() * 3 / 4)) else {
            continue;
        };
        let solution = cut.solution().unwrap();
        assert!(cut == whole || solution.moves() > solution.lower_bound());
    }
}

/// The counted work of a proof, to within a quarter, and its moves.
fn work_to_prove(puzzle: &Puzzle) -> (f64, u64) {
    let mut work_ns = 1e5;
    loop {
        let solution = after_work(puzzle, None, work_ns, 2);
        if solution.is_optimal() {
            return (work_ns, solution.moves());
        }
        assert!(work_ns < 1e9, "it is proven");
        work_ns *= 1.25;
    }
}

/// A case's own puzzle, the one with its wider goal, and how many times the work that may take.
fn narrow_and_wide(case: &Value) -> (Puzzle, Puzzle, f64) {
    let request = &case["request"];
    let game = Game::of_request(request);
    let mut rules = game.rules();
    if request["reversible"] == true {
        rules = rules.with_reversible().unwrap();
    }
    let state = request["goal"]
        .as_u64()
        .map_or(game.states - 1, |state| state as u8);
    let narrow = Puzzle::new(rules.clone(), digits(&request["board"]), Goal::State(state)).unwrap();
    let states = f64::from(game.states);
    let Some(rows) = case["wider_goal"].as_array() else {
        let wide = with_goal(&narrow, Goal::Any);
        return (narrow, wide, 2.0 * states);
    };
    let goal = String::from_iter(rows.iter().filter_map(Value::as_str));
    let rules = rules.with_ignored(goal.find('?')).unwrap();
    let wide = Puzzle::new(rules, narrow.board().to_vec(), Goal::State(state)).unwrap();
    (narrow, wide, states)
}

#[test]
fn a_wider_goal_costs_about_what_its_targets_do() {
    for case in cases("goals") {
        let (narrow, wide, multiple) = narrow_and_wide(&case);
        let (work_ns, moves) = work_to_prove(&narrow);
        assert_eq!(case["at_most"], moves, "{}", case["name"]);
        let solution = after_work(&wide, None, multiple * work_ns, 2);
        assert!(
            solution.is_optimal() && solution.moves() <= moves,
            "{}",
            case["name"]
        );
    }
}

#[test]
fn large_boards_that_were_scrambled_are_proven() {
    for (side, states, percent) in [
        (159, 2, 10),
        (239, 2, 10),
        (123, 2, 5),
        (53, 3, 10),
        (80, 3, 10),
    ] {
        let presses = side * side * percent / 100;
        let puzzle = pressed(&Game::plain(side, side, states), presses, 34);
        let solution = after_work(&puzzle, None, 1e9, 2);
        assert!(solution.is_optimal(), "{side}");
        assert_eq!(solution.moves(), presses as u64);
    }
}

#[test]
fn with_little_patience_a_long_proof_is_not_begun() {
    let puzzle = random(&Game::plain(38, 38, 3), 1);
    let tuning = Tuning {
        patience_ns: Some(1e7),
        ..Tuning::default()
    };
    let outcome = run(&puzzle, &tuning, &ample(1));
    let solution = outcome.solution().unwrap();
    assert_eq!(solution.stopped(), Some(Stopped::Time));
    assert!(solution.methods().all(|name| name != "transform"));
}

#[test]
fn one_changed_cell_is_found_where_the_checks_would_not_fit() {
    let torus = Game {
        wrap: true,
        ..Game::plain(63, 63, 2)
    };
    for game in [Game::plain(639, 639, 2), Game::plain(242, 242, 3), torus] {
        let solvable = pressed(&game, 30, 1);
        let mut board = solvable.board().to_vec();
        let corner = game.cells() - 1;
        board[corner] = (board[corner] + 1) % game.states;

        let solver = Solver::new().find_nearest(true).memory_limit(16 << 20);
        let outcome = solver
            .solve(&game.puzzle(board.clone(), Goal::State(0)))
            .unwrap();
        let nearest = outcome.nearest().unwrap();
        assert_eq!((nearest.changes, nearest.stopped()), (1, None));
        let differing = board
            .iter()
            .zip(&nearest.board)
            .filter(|(old, new)| old != new);
        assert_eq!(differing.count(), 1);

        let mended = super::first(&game.puzzle(nearest.board.clone(), Goal::State(0)));
        let grid = mended.solution().unwrap().grid().unwrap();
        assert_eq!(game.play(&nearest.board, grid), game.uniform(0));
    }
}
