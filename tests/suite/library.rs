//! The documented interface, as another program would use it.

use std::sync::{Arc, Mutex};
use std::time::Duration;

use flipflop::*;

fn dark(n: usize) -> Puzzle {
    Puzzle::new(
        Rules::grid(n, n, 2).unwrap(),
        vec![0; n * n],
        Goal::State(1),
    )
    .unwrap()
}

#[test]
fn what_does_not_fit_is_refused_with_its_kind() {
    let grid = || Rules::grid(2, 2, 2).unwrap();
    let kind = |error: Option<Error>| error.unwrap().kind();
    assert_eq!(kind(Rules::grid(0, 5, 2).err()), ErrorKind::Empty);
    assert_eq!(
        kind(Rules::grid(usize::MAX, 2, 2).err()),
        ErrorKind::TooLarge
    );
    assert_eq!(kind(grid().with_holes(0..4).err()), ErrorKind::Empty);
    assert_eq!(kind("10/1".parse::<Puzzle>().err()), ErrorKind::Ragged);
    assert_eq!(kind("012".parse::<Puzzle>().err()), ErrorKind::Ambiguous);
    assert_eq!(
        kind(Solver::new().race(&dark(11), &RaceOptions::default()).err()),
        ErrorKind::TooLarge
    );
    assert_eq!(
        kind(
            Solver::new()
                .generate(&Recipe::new(grid(), Goal::Any).unwrap().moves(0))
                .err()
        ),
        ErrorKind::NotGenerated
    );
    for error in [
        Rules::grid(1, 1, 17).err(),
        grid().with_locked([4]).err(),
        grid().with_buttons([[usize::MAX]]).err(),
        grid().with_buttons([[0]; 0]).err(),
        grid().with_buttons([[0]]).unwrap().with_holes([0]).err(),
        grid().with_buttons([[0]]).unwrap().with_wrap().err(),
        grid().with_wrap().unwrap().with_buttons([[0]]).err(),
        Puzzle::new(grid(), vec![0; 3], Goal::Any).err(),
        Puzzle::new(grid(), vec![0, 0, 2, 0], Goal::Any).err(),
        Puzzle::new(grid().with_holes([0]).unwrap(), vec![1; 4], Goal::Any).err(),
        dark(2).with_goal(Goal::State(2)).err(),
        dark(2).with_goal(Goal::Board(vec![])).err(),
        dark(2).after([(4, 1)]).err(),
        Solver::new()
            .solve_with(&Solver::new().plan(&grid()).unwrap(), &[0; 9], &Goal::Any)
            .err(),
    ] {
        assert_eq!(kind(error), ErrorKind::Invalid);
    }
}

#[test]
fn each_limit_names_itself() {
    let stopped = |solver: Solver| {
        solver
            .solve(&dark(123))
            .map(|outcome| outcome.solution().unwrap().stopped())
    };
    assert_eq!(
        stopped(Solver::new().time_limit(Duration::from_millis(500))),
        Ok(Some(Stopped::Time))
    );
    assert_eq!(
        stopped(Solver::new().memory_limit(0)).unwrap_err().kind(),
        ErrorKind::Stopped(Stopped::Memory)
    );

    let (cancel, heard) = (Cancel::new(), Arc::new(Mutex::new(Vec::new())));
    let (flag, log) = (cancel.clone(), heard.clone());
    let observer = move |progress: Progress| {
        log.lock().unwrap().push(progress);
        if log.lock().unwrap().len() == 3 {
            flag.cancel();
        }
    };
    assert_eq!(
        stopped(Solver::new().cancel_on(&cancel).on_progress(observer)),
        Ok(Some(Stopped::Cancelled))
    );
    let gains =
        |a: &Progress, b: &Progress| a != b && a.moves >= b.moves && a.lower_bound <= b.lower_bound;
    assert!(heard.lock().unwrap().is_sorted_by(gains));
}

/// Counting the boards of the larger rules would take minutes.
#[test]
fn inspecting_does_not_begin_once_it_should_end() {
    let cancel = Cancel::new();
    cancel.cancel();
    let stop = |solver: Solver, side| {
        let rules = Rules::grid(side, side, 3).unwrap();
        solver
            .inspect(&rules, &Goal::State(0), 0)
            .unwrap_err()
            .kind()
    };
    let hurried = |limit| Solver::new().time_limit(limit);
    for side in [2, 8192] {
        assert_eq!(
            stop(Solver::new().cancel_on(&cancel), side),
            ErrorKind::Stopped(Stopped::Cancelled)
        );
        assert_eq!(
            stop(hurried(Duration::ZERO), side),
            ErrorKind::Stopped(Stopped::Time)
        );
    }
    assert_eq!(
        stop(hurried(Duration::from_millis(1)), 8192),
        ErrorKind::Stopped(Stopped::Time)
    );
}

#[test]
fn what_is_missing_has_its_cause() {
    let recipe = |side, states| {
        Recipe::new(Rules::grid(side, side, states).unwrap(), Goal::State(0)).unwrap()
    };
    let hurried = Solver::new().time_limit(Duration::from_millis(300));
    let error = |solver: &Solver, recipe: Recipe| solver.generate(&recipe).unwrap_err();
    assert_eq!(
        error(&hurried, recipe(123, 2)).kind(),
        ErrorKind::Stopped(Stopped::Time)
    );
    assert_eq!(
        error(&Solver::new(), recipe(3, 2).moves(10)).cause(),
        Some(Cause::Impossible)
    );

    // A solver may be given any time, so only a vast number of solutions is out of its reach.
    let patient = Solver::new().time_limit(Duration::from_secs(60));
    assert_eq!(
        error(&patient, recipe(161, 3).moves(1).unique(true)).kind(),
        ErrorKind::Stopped(Stopped::OutOfReach)
    );
    let solved = Puzzle::new(
        Rules::grid(161, 161, 3).unwrap(),
        vec![0; 161 * 161],
        Goal::State(0),
    )
    .unwrap();
    let one_press_away = solved.after([(0, 2)]).unwrap();
    let outcome = patient.list_optima(1).solve(&one_press_away).unwrap();
    assert_eq!(
        outcome.solution().unwrap().optima_stopped(),
        Some(Stopped::OutOfReach)
    );
}

#[test]
fn check_has_one_time_limit_for_both_of_its_searches() {
    let puzzle = dark(300);
    let outcome = solve(&puzzle).unwrap();
    let presses = Vec::from_iter(
        outcome
            .solution()
            .unwrap()
            .grid()
            .unwrap()
            .iter()
            .copied()
            .enumerate(),
    );
    assert_eq!(
        Solver::new()
            .check(&puzzle, presses.clone())
            .unwrap()
            .minimum,
        outcome.moves()
    );

    // The first search sleeps through the limit, which leaves the second no time to find the minimum.
    let limit = Duration::from_millis(500);
    let sleepy = Solver::new()
        .time_limit(limit)
        .on_progress(move |_| std::thread::sleep(limit));
    assert_eq!(
        sleepy
            .check(&puzzle, presses)
            .ok()
            .and_then(|check| check.minimum),
        None
    );
}

#[test]
fn an_error_names_no_route() {
    let several_boards = [
        "110\n\n101\n011",
        "2\n10\n01\n11\n00",
        "10||01",
        "10/01\n11/00",
        "1,0\n,\n0,1",
    ];
    for text in several_boards {
        let advice = text.parse::<Puzzle>().unwrap_err().to_string();
        assert!(advice.contains("read them one at a time"), "{advice}");
        assert!(!advice.contains("/v1/"), "{advice}");
    }
}
