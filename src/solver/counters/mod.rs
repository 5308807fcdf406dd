//! Solves what the other methods cannot hold in a byte: counters, dials of any size, costs and
//! limits.
//!
//! 1. `system` writes the puzzle as equations in whole numbers, and splits it into independent parts.
//! 2. `lattice` finds all the solutions of a part, as one solution plus the sums of some quiet
//!    patterns.
//! 3. `search` looks for the lightest of those that keeps each button within its range. It can
//!    `walk` through the buttons, or `branch` on the patterns. A `probe` holds what one pass wants
//!    and has found.
//!
//! Branching first has the patterns `shorten`ed. Its bound is the `relaxation`, which is the simplex
//! method on a `tableau`. If it finds no first solution, `rounding` looks for one. The search of a
//! lock gets its routes from steps 1 to 3 too.
//!
//! A solution's *weight* is its moves. With costs, it puts the cost first and the moves second.
//!
//! All bounds are worked out in whole numbers of any size, from `int`. Work is counted and not timed,
//! so every machine finds the same presses.

mod branch;
mod int;
mod lattice;
mod probe;
mod relaxation;
mod rounding;
mod search;
mod shorten;
mod system;
mod tableau;
mod walk;

pub use int::Int;
pub use probe::{Halt, Probe};
pub use search::Search;
pub use system::System;

use super::explain::{Note, Told};
use super::{Method, Methods, Outcome, Progress, Solution, Tuning};
use crate::budget::{Budget, Stopped, pace};
use crate::puzzle::{Goal, Press, Puzzle, Rules};

/// The memory of a system for each cell, button and touch, with its parts and their solutions.
const ITEM_BYTES: usize = 512;
const TOUCH_BYTES: usize = 48;

/// Solves a puzzle of the mode `free`. It fails only if it is stopped before any answer.
///
/// # Panics
/// If the answer does not hold, which would be a bug.
pub fn solve(puzzle: &Puzzle, tuning: &Tuning, budget: &Budget) -> Result<Outcome, Stopped> {
    let rules = puzzle.rules();
    if rules.cells().max(rules.button_count()) > Rules::MOST_EXTENDED {
        return Err(Stopped::OutOfReach);
    }
    let is_any = *puzzle.goal() == Goal::Any;
    let touches = if is_any {
        rules.cells() * rules.button_count()
    } else {
        rules.entries()
    };
    budget.spend(pace::TASK + pace::ITEM * touches)?;
    let items = rules.cells() + rules.button_count();
    let _lease = budget.reserve(ITEM_BYTES * items + TOUCH_BYTES * touches)?;

    let note = Note::begin();
    let parts = parts_of(puzzle, budget);
    note.end(|| Told::of(Method::Lattice, "reduce"));
    let Some(mut parts) = parts? else {
        return Ok(Outcome::unsolvable(None, [Method::Lattice]));
    };

    let ended = search(&mut parts, rules, tuning, budget);
    if parts.iter().any(|part| part.search.best.is_none()) {
        // Only a search that ran to its end proves that there is no solution.
        ended?;
        return Ok(Outcome::unsolvable(None, [Method::Lattice]));
    }
    solution_of(puzzle, &parts, ended.err()).map(Outcome::Solved)
}

/// Buttons and cells that share nothing with the others.
struct Part {
    search: Search,
    /// The weight of what the bound counts: one unit of cost, or without costs one move.
    unit: Int,
}

/// `None` if some part has no solution in whole numbers.
fn parts_of(puzzle: &Puzzle, budget: &Budget) -> Result<Option<Vec<Part>>, Stopped> {
    let rules = puzzle.rules();
    let change = |cell| puzzle.goal().number_at(cell).unwrap_or(0) - puzzle.number_at(cell);
    let modulus = |cell| rules.states_of(cell).count().map(i64::from);
    let mut whole = System::new(rules, change, modulus);
    if *puzzle.goal() == Goal::Any {
        whole.free_the_ending();
    }
    whole.narrow();

    let mut parts = Vec::new();
    for mut system in whole.into_parts() {
        let unit = match rules.costs() {
            Some(costs) => system.weigh_costs(|button| costs[button]),
            None => Int::ONE,
        };
        let Some(search) = Search::new(system, budget)? else {
            return Ok(None);
        };
        parts.push(Part { search, unit });
    }
    Ok(Some(parts))
}

/// Gives each open part a round in turn, until all are settled or one has proven to have no
/// solution.
fn search(
    parts: &mut [Part],
    rules: &Rules,
    tuning: &Tuning,
    budget: &Budget,
) -> Result<(), Stopped> {
    let mut reported = None;
    for round in 0.. {
        let note = Note::begin();
        let ended = give_round(parts, budget);
        note.end(|| {
            let mut told = Told::of(Method::Lattice, "search");
            told.round = Some(round);
            match progress(parts, rules) {
                Some(progress) => told.with(progress),
                None => told,
            }
        });
        ended?;
        if let Some(observer) = tuning.observer
            && let Some(progress) = progress(parts, rules)
            && reported.replace(progress) != Some(progress)
        {
            observer(progress);
        }

        let searches = || parts.iter().map(|part| &part.search);
        if searches().any(Search::is_unsolvable) || searches().all(|search| search.is_settled) {
            break;
        }
        // A part with no end to its ranges could go on raising its bound for ever.
        if parts.iter().any(|part| safe(&part.lower_bound()).is_none()) {
            return Err(Stopped::Overflow);
        }
    }
    Ok(())
}

fn give_round(parts: &mut [Part], budget: &Budget) -> Result<(), Stopped> {
    for Part { search, .. } in parts {
        if !search.is_settled {
            search.round(budget)?;
        }
        if search.is_unsolvable() {
            break;
        }
    }
    Ok(())
}

impl Part {
    /// No solution has less cost, or without costs fewer moves.
    fn lower_bound(&self) -> Int {
        self.search.bound.div_floor(&self.unit)
    }
}

/// A count, if every reader of JSON holds it exactly.
fn safe(count: &Int) -> Option<u64> {
    let count = count.to_i64()?.unsigned_abs();
    (count <= Rules::LARGEST_COUNT).then_some(count)
}

/// The presses of all parts' best solutions, in the order of the buttons. `None` if a part has none,
/// or a number is too large.
fn presses_of(parts: &[Part]) -> Option<Vec<Press>> {
    let mut presses = Vec::new();
    for Part { search, .. } in parts {
        let best = search.best.as_ref()?;
        for (button, times) in search.system.buttons.iter().zip(&best.times) {
            if !times.is_zero() {
                presses.push(Press::from((button.index, times.to_i64()?)));
            }
        }
    }
    presses.sort_unstable_by_key(|press| press.button);
    Some(presses)
}

/// `None` as for [`presses_of`].
fn progress(parts: &[Part], rules: &Rules) -> Option<Progress> {
    let mut moves = Int::ZERO;
    let mut cost = Int::ZERO;
    let mut lower_bound = Int::ZERO;
    for part in parts {
        let best = part.search.best.as_ref()?;
        for (button, times) in part.search.system.buttons.iter().zip(&best.times) {
            let price = rules.costs().map_or(0, |costs| costs[button.index]);
            moves = &moves + &times.abs();
            cost.add_product(&times.abs(), &i64::from(price).into());
        }
        lower_bound = &lower_bound + &part.lower_bound();
    }
    Some(Progress {
        moves: safe(&moves)?,
        cost: rules.costs().and(Some(safe(&cost)?)),
        lower_bound: safe(&lower_bound)?,
    })
}

/// The best solutions of all parts together, replayed on the puzzle.
fn solution_of(
    puzzle: &Puzzle,
    parts: &[Part],
    stopped: Option<Stopped>,
) -> Result<Solution, Stopped> {
    let rules = puzzle.rules();
    // A search that was cut short might still have found an answer with smaller numbers.
    let too_large = stopped.unwrap_or(Stopped::Overflow);
    if stopped == Some(Stopped::Overflow) {
        return Err(Stopped::Overflow);
    }
    let progress = progress(parts, rules).ok_or(too_large)?;
    let order = presses_of(parts).ok_or(too_large)?;

    let played = match puzzle.play(order.iter().copied()) {
        Err(error) if error.kind() == crate::ErrorKind::TooLarge => return Err(too_large),
        played => played.expect("the rules allow each press"),
    };
    let target = played.puzzle.ending().expect("the presses reach the goal");
    let measure = progress.cost.unwrap_or(progress.moves);
    assert!(
        progress.lower_bound <= measure && (progress.lower_bound == measure || stopped.is_some()),
        "the bound holds"
    );
    Ok(Solution {
        target,
        grid: Vec::new(),
        order,
        pricing: crate::puzzle::Pricing::FORWARDS,
        moves: played.moves_used,
        cost: played.cost_used,
        lower_bound: progress.lower_bound,
        count: None,
        optima: Ok(None),
        methods: Methods::from_iter([Method::Lattice]),
        stopped,
        foreseen: None,
    })
}
