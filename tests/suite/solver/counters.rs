//! Counters, dials of any size, costs and limits, against searches that share no code with the lattice.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::sync::{Arc, Mutex};

use fastrand::Rng;
use flipflop::internal::{self, Tuning};
use flipflop::{
    Cancel, Cause, ErrorKind, Goal, Mode, Puzzle, Recipe, Rules, Solver, States, Stopped,
};

use crate::support::ample;
use crate::support::machine::{Machine, Price};
use crate::support::oracle::Game;

/// The price of the proven solution, as the machine itself replays it.
fn solved(machine: &Machine) -> Option<Price> {
    let outcome = flipflop::solve(&machine.puzzle()).unwrap();
    let solution = outcome.solution()?;
    let price = machine.replay(solution.presses());
    assert!(solution.is_optimal());
    assert_eq!(solution.moves(), price.moves);
    assert_eq!(solution.cost(), machine.costs.as_ref().map(|_| price.cost));
    assert_eq!(
        solution.lower_bound(),
        solution.cost().unwrap_or(price.moves)
    );
    Some(price)
}

fn random_masks(rng: &mut Rng, cells: usize, buttons: usize, most_step: i64) -> Vec<Vec<i64>> {
    let mut mask = |_| Vec::from_iter((0..cells).map(|_| rng.i64(0..=most_step)));
    (0..buttons).map(&mut mask).collect()
}

fn random_costs(rng: &mut Rng, buttons: usize, most: u32) -> Option<Vec<u32>> {
    rng.bool()
        .then(|| (0..buttons).map(|_| rng.u32(..=most)).collect())
}

/// Counters with random buttons, whose goal is so many presses of each away at most.
fn counters(rng: &mut Rng, cells: usize, buttons: usize, most_presses: i64) -> Machine {
    let masks = random_masks(rng, cells, buttons, 1);
    let mut machine = Machine::scrambled(rng, vec![None; cells], masks);
    let mut goal = machine.board.clone();
    for button in 0..buttons {
        goal = machine.press(&goal, button, rng.i64(0..=most_presses));
    }
    machine.goal = Some(goal);
    machine
}

#[test]
fn small_machines_of_every_kind_get_the_least_cost_and_then_the_fewest_moves() {
    let rng = &mut Rng::with_seed(1);
    let mut unsolvable = 0;
    for _ in 0..3000 {
        let machine = Machine::random(rng);
        let found = solved(&machine);
        assert_eq!(found, machine.least_price(), "{machine:?}");
        unsolvable += usize::from(found.is_none());
    }
    assert!((100..1500).contains(&unsolvable), "{unsolvable}");
}

/// These have too many solutions for a walk, so they are branched on.
#[test]
fn large_dials_with_many_buttons_get_the_least_price() {
    let rng = &mut Rng::with_seed(2);
    for _ in 0..40 {
        let size = rng.i64(200..400);
        let buttons = rng.usize(3..=6);
        let masks = random_masks(rng, 1, buttons, size - 1);
        let mut machine = Machine::scrambled(rng, vec![Some(size)], masks);
        machine.goal = Some(vec![rng.i64(0..size)]);
        machine.is_reversible = rng.bool();
        machine.costs = random_costs(rng, buttons, 9);
        assert_eq!(solved(&machine), machine.least_price(), "{machine:?}");
    }
}

/// With a limit of as many presses as the best solution has, the search of the boards ends.
#[test]
fn counters_with_no_limits_get_the_fewest_moves() {
    let rng = &mut Rng::with_seed(3);
    for _ in 0..150 {
        let buttons = rng.usize(2..=6);
        let mut masks = random_masks(rng, 2, buttons, 6);
        masks.iter_mut().flatten().for_each(|steps| *steps -= 2);
        let mut machine = Machine::scrambled(rng, vec![None; 2], masks);
        machine.is_reversible = rng.bool();
        let found = solved(&machine).expect("it was scrambled");
        machine.limits.fill(Some(found.moves));
        assert_eq!(Some(found), machine.least_price(), "{machine:?}");
    }
}

/// The fewest coins for a sum that is far above them all. The largest coin makes up most of it, so the
/// others need only reach its remainder, by Dijkstra's search.
fn fewest_coins(coins: &[i64], sum: i64) -> Option<u64> {
    let largest = *coins.iter().max()?;
    let mut is_done = vec![false; largest as usize];
    // Each is a remainder, after what its coins fall short of as many of the largest.
    let mut open = BinaryHeap::from([Reverse((0, 0))]);
    while let Some(Reverse((shortfall, remainder))) = open.pop() {
        if remainder == sum % largest {
            return Some(((sum + shortfall) / largest) as u64);
        }
        if !std::mem::replace(&mut is_done[remainder as usize], true) {
            let after = |coin| Reverse((shortfall + largest - coin, (remainder + coin) % largest));
            open.extend(coins.iter().map(after));
        }
    }
    None
}

#[test]
fn sums_of_fifteen_digits_are_exact() {
    let rng = &mut Rng::with_seed(4);
    for _ in 0..200 {
        let coins = Vec::from_iter((0..rng.usize(2..=7)).map(|_| rng.i64(100..3000)));
        let sum = rng.i64(10i64.pow(14)..10i64.pow(15));
        let masks = coins.iter().map(|&coin| vec![coin]).collect();
        let mut machine = Machine::scrambled(rng, vec![None], masks);
        machine.board = vec![0];
        machine.goal = Some(vec![sum]);
        let moves = solved(&machine).map(|price| price.moves);
        assert_eq!(moves, fewest_coins(&coins, sum), "{machine:?}");
    }
}

#[test]
fn the_lattice_agrees_with_the_other_methods_wherever_both_apply() {
    let rng = &mut Rng::with_seed(5);
    for round in 0..600 {
        let states = rng.u8(2..=16);
        let game = Game::random(rng, states, 14);
        let goal = game.random_board(rng);
        let board = match round % 4 {
            0 => game.random_board(rng),
            _ => game.scrambled(rng, &goal, 40),
        };
        let mut rules = game.rules();
        if rng.bool() {
            rules = rules.with_reversible().unwrap();
        }
        let goal = if rng.u8(..4) == 0 {
            Goal::Any
        } else {
            Goal::Board(goal)
        };
        let puzzle = Puzzle::new(rules, board, goal).unwrap();
        let on_lattice =
            internal::solve_on_lattice(&puzzle, &Tuning::default(), &ample(1)).unwrap();
        assert_eq!(
            on_lattice.moves(),
            flipflop::solve(&puzzle).unwrap().moves(),
            "{puzzle:?}"
        );
    }
}

#[test]
fn costs_and_limits_that_change_nothing_leave_the_methods_and_the_presses() {
    let plain = Rules::grid(4, 4, 3).unwrap();
    let solve = |rules: Rules| {
        let solved = Puzzle::new(rules, vec![0; 16], Goal::State(0)).unwrap();
        let board = Puzzle::new(plain.clone(), vec![0; 16], Goal::State(0)).unwrap();
        let board = board.after([(1, 1), (6, 2), (11, 1)]).unwrap().numbers();
        let puzzle = Puzzle::of_numbers(solved.rules().clone(), board, Goal::Number(0)).unwrap();
        flipflop::solve(&puzzle).unwrap()
    };
    let usual = solve(plain.clone());
    assert_eq!(
        solve(plain.clone().with_sizes([States::Dial(3); 16]).unwrap()),
        usual
    );
    assert_eq!(
        solve(plain.clone().with_most_presses([Some(2); 16]).unwrap()),
        usual
    );

    let first_locked = (0..16).map(|button| (button == 0).then_some(0));
    let by_limit = solve(plain.clone().with_most_presses(first_locked).unwrap());
    assert_eq!(by_limit, solve(plain.clone().with_locked([0]).unwrap()));

    let priced = solve(plain.clone().with_costs([7; 16]).unwrap());
    let [usual, priced] = [&usual, &priced].map(|outcome| outcome.solution().unwrap());
    assert!(priced.methods().eq(usual.methods()) && priced.grid() == usual.grid());
    assert_eq!(priced.cost(), Some(7 * usual.moves()));
    assert_eq!(priced.lower_bound(), 7 * usual.moves());
}

#[test]
fn a_stopped_search_gives_its_best_so_far_and_a_true_bound() {
    let rng = &mut Rng::with_seed(6);
    let mut unproven = 0;
    for _ in 0..12 {
        let mut machine = counters(rng, 22, 33, 20);
        machine.costs = random_costs(rng, 33, 9);
        let best = solved(&machine).expect("it was scrambled");
        let least = machine.costs.as_ref().map_or(best.moves, |_| best.cost);

        let cancel = Cancel::new();
        let heard = Arc::new(Mutex::new(Vec::new()));
        let (canceller, hearer) = (cancel.clone(), heard.clone());
        let solver = Solver::new()
            .cancel_on(&cancel)
            .on_progress(move |progress| {
                hearer.lock().unwrap().push(progress.lower_bound);
                canceller.cancel();
            });
        let outcome = solver.solve(&machine.puzzle()).unwrap();
        let solution = outcome.solution().unwrap();
        assert!(machine.replay(solution.presses()) >= best);
        assert!(solution.lower_bound() <= least);
        assert!(heard.lock().unwrap().iter().all(|&bound| bound <= least));
        if !solution.is_optimal() {
            assert_eq!(solution.stopped(), Some(Stopped::Cancelled));
            assert_eq!(outcome.par_holds(best.moves), None);
            unproven += 1;
        }
    }
    assert!(unproven > 0);
}

#[test]
fn independent_parts_and_chains_are_solved_at_the_promised_size() {
    let rng = &mut Rng::with_seed(7);
    let mask = |cells: &[usize], steps| {
        Vec::from_iter((0..128).map(|cell| i64::from(cells.contains(&cell)) * steps))
    };
    // Each counter has steps of 1 and of 10, so its digits are its presses.
    let masks = (0..256).map(|button| mask(&[button / 2], [1, 10][button % 2]));
    let mut apart = Machine::scrambled(rng, vec![None; 128], masks.collect());
    apart.board.fill(0);
    apart.goal = Some(vec![98; 128]);
    assert_eq!(solved(&apart).unwrap().moves, 128 * (9 + 8));

    // In a ring, each button moves one counter or two neighbours. Pairs do all of an even ring.
    let masks = (0..256).map(|button| mask(&[button / 2, (button / 2 + button % 2) % 128], 1));
    let ring = Machine {
        masks: masks.collect(),
        ..apart
    };
    assert_eq!(solved(&ring).unwrap().moves, 64 * 98);
}

#[test]
fn numbers_that_outgrow_a_word_on_the_way_are_no_obstacle() {
    // The determinant of so many counters has over a hundred bits, and there is one solution.
    let machine = counters(&mut Rng::with_seed(8), 80, 80, 20);
    assert!(solved(&machine).is_some());
}

#[test]
fn an_answer_beyond_two_to_the_53_is_an_error() {
    let far = 10i64.pow(15);
    let solve = |masks: Vec<[i64; 2]>, costs: Vec<u32>| {
        let rules = Rules::grid(1, 2, 2)?.with_sizes([States::Infinite; 2])?;
        let rules = rules.with_masks(masks)?.with_costs(costs)?;
        flipflop::solve(&Puzzle::of_numbers(
            rules,
            vec![0, 0],
            Goal::Numbers(vec![0, far]),
        )?)
    };
    let overflow = ErrorKind::Stopped(Stopped::Overflow);
    assert_eq!(
        solve(vec![[0, 1]], vec![9]).unwrap().moves(),
        Some(far as u64)
    );
    assert_eq!(solve(vec![[0, 1]], vec![10]).unwrap_err().kind(), overflow);
    // One press would do, but the cheapest way takes 10^30 that are free.
    let cheapest_is_long = solve(vec![[1, 0], [-far, 1], [0, far]], vec![0, 0, 1]);
    assert_eq!(cheapest_is_long.unwrap_err().kind(), overflow);
}

#[test]
fn presses_use_up_their_limits() {
    let rules = Rules::grid(1, 1, 2)
        .unwrap()
        .with_sizes([States::Dial(360)])
        .unwrap();
    let rules = rules
        .with_masks([[90], [1]])
        .and_then(Rules::with_reversible)
        .unwrap();
    let rules = rules.with_most_presses([Some(2), None]).unwrap();
    let puzzle = Puzzle::of_numbers(rules, vec![0], Goal::Number(180)).unwrap();
    let remaining = |presses: [(usize, i32); 2]| {
        let check = Solver::new().check(&puzzle, presses)?;
        Ok(check.remaining.moves())
    };
    assert_eq!(remaining([(0, 1), (1, 1)]), Ok(Some(2)));
    assert_eq!(remaining([(0, 1), (0, -1)]), Ok(Some(180)));
    let refusal: flipflop::Error = remaining([(0, 2), (0, -1)]).unwrap_err();
    assert_eq!(refusal.cause(), Some(Cause::IllegalPress));
}

#[test]
fn the_work_that_knows_only_digits_refuses_other_rules() {
    let plain = Rules::grid(2, 2, 2).unwrap();
    let counters = plain.clone().with_sizes([States::Infinite; 4]).unwrap();
    for rules in [counters, plain.with_costs([1, 2, 3, 4]).unwrap()] {
        let goal = Goal::State(0);
        let puzzle = Puzzle::new(rules.clone(), vec![0; 4], goal.clone()).unwrap();
        let solver = Solver::new();
        let errors = [
            solver.plan(&rules).err(),
            solver.inspect(&rules, &goal, 1).err(),
            solver.race(&puzzle, &Default::default()).err(),
            solver.clone().list_optima(1).solve(&puzzle).err(),
            Recipe::new(rules.clone(), goal).err(),
            rules.with_mode(Mode::Bounded).err(),
        ];
        for error in errors {
            assert_eq!(error.unwrap().kind(), ErrorKind::Invalid);
        }
    }
}

#[test]
fn the_size_of_a_hole_is_passed_over_even_if_the_hole_came_later() -> Result<(), flipflop::Error> {
    let sizes = [30, 20, 20].map(States::Dial);
    let rules = Rules::grid(1, 3, 2)?.with_sizes(sizes)?;
    let rules = rules.with_holes([0])?.with_buttons([[1]])?;
    let puzzle = Puzzle::of_numbers(rules, vec![0, 19, 3], Goal::Any)?;
    assert_eq!(flipflop::solve(&puzzle)?.moves(), Some(4));
    Ok(())
}
