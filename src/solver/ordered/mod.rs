//! Solves the modes in which order matters.
//!
//! Whatever its order, a solution presses each button as often as some solution of the free puzzle does, a
//! *route*, plus some whole turns. So the routes bound the minimum, and guide three searches, which take turns
//! with ever more steps: `deepen` proves the minimum, `dive` finds some solution, and `perimeter` spares both
//! their last presses. Either of the last two proves a board unsolvable by running out of states.
//!
//! The turns are counted in steps and not by the clock, so every machine finds the same presses.

mod deepen;
mod dive;
mod parity;
pub mod perimeter;
mod visited;
pub mod word_rules;

use std::time::Duration;

use deepen::{Deepening, LONGEST, Verdict};
use dive::{Dive, Ending};
use parity::Parity;
use perimeter::Perimeter;
use word_rules::{State, WordRules};

use super::ring::Ring;
use super::{Method, Outcome, Plan, Progress, Solution, Tuning, solve_freely};
use crate::budget::{Budget, Stop};
use crate::puzzle::{Goal, Position};

/// The steps of each search's first turn.
const FIRST_STEPS: usize = 256;
/// Even in the shortest time limit, the free puzzle gets this much work for each target.
const LEAST_FREE_WORK: Duration = Duration::from_millis(20);
/// The most routes that are listed.
const MOST_ROUTES: usize = 1 << 14;
/// The tables that only save time grow no larger than this.
const MOST_TABLE_BYTES: usize = 128 << 20;

/// Solutions of the free puzzle, the lightest first, with a digit in the lane of each button's cell.
pub struct Routes<R: Ring> {
    words: Vec<R::Word>,
    /// If some are missing, the rest can guide a search but not bound it.
    are_all: bool,
}

impl<R: Ring> Routes<R> {
    fn new(
        rules: &WordRules<R>,
        plan: &Plan,
        free: &[Solution],
        budget: &Budget,
    ) -> Result<Self, Stop> {
        let (ring, mut are_all) = (rules.ring, true);
        let mut words = Vec::from_iter(free.iter().map(|solution| rules.pack(&solution.grid)));
        for (pattern, order) in plan.quiet_patterns(usize::MAX, budget)? {
            let (pattern, len) = (rules.pack(&pattern), words.len());
            are_all &= len * usize::from(order) <= MOST_ROUTES;
            for at in 0..if are_all {
                len * usize::from(order - 1)
            } else {
                0
            } {
                words.push(ring.add(words[at], pattern));
            }
        }
        words.sort_by_cached_key(R::weight);
        Ok(Self { words, are_all })
    }

    /// Drops the routes that no whole turns could make legal, and gives the starts that may still have one.
    fn prune(
        &mut self,
        rules: &WordRules<R>,
        board: R::Word,
        parity: Option<&Parity>,
        budget: &Budget,
    ) -> Result<Vec<State<R>>, Stop> {
        let mut starts = Vec::from_iter(
            rules
                .mode
                .starts()
                .map(|mode| ((board, mode), !self.are_all)),
        );
        let (mut kept, mut scratch) = (Vec::new(), Vec::new());
        for route in &self.words {
            budget.spend(rules.buttons.len() * size_of::<R::Word>())?;
            let mut is_kept = false;
            for (start, has_route) in &mut starts {
                // Two more turns leave every parity as it was.
                let is_live = (0..2).any(|turns| {
                    parity
                        .is_none_or(|parity| parity.agrees::<R>(start, route, turns, &mut scratch))
                        && rules.can_end(
                            start,
                            route,
                            R::weight(route) + turns * u32::from(rules.ring.states()),
                        )
                });
                (*has_route, is_kept) = (*has_route || is_live, is_kept || is_live);
            }
            kept.extend(is_kept.then_some(route));
        }
        self.words = kept;
        Ok(starts
            .into_iter()
            .filter_map(|(start, has_route)| has_route.then_some(start))
            .collect())
    }
}

/// What is known so far.
struct Findings<'a> {
    best: Option<Vec<usize>>,
    bound: u32,
    tuning: &'a Tuning<'a>,
}

impl Findings<'_> {
    fn is_proven(&self) -> bool {
        self.best
            .as_ref()
            .is_some_and(|best| best.len() == self.bound as usize)
    }

    fn report(&self) {
        if let (Some(observer), Some(best)) = (self.tuning.observer, &self.best) {
            observer(Progress {
                moves: best.len() as u64,
                lower_bound: self.bound.into(),
            });
        }
    }
}

pub fn solve<R: Ring>(
    ring: R,
    plan: &Plan,
    board: &[u8],
    goal: &Goal,
    tuning: &Tuning,
    budget: &Budget,
) -> Result<Outcome, Stop> {
    let rules = plan.rules();
    // Most of the time is kept for finding a legal order, should the free minimum be hard to prove. The free
    // solution orders the routes, so its share is counted in work and not by the clock.
    let share = (budget.allowed() / 4 / goal.targets(rules).len() as u32).max(LEAST_FREE_WORK);
    let within_share = Tuning {
        most_work_ns: Some(share.as_nanos() as f64),
        ..Tuning::default()
    };
    let (mut free, mut certificate) = (Vec::new(), None);
    for target in goal.targets(rules) {
        let alone = if *goal == Goal::Any {
            &Goal::State(target)
        } else {
            goal
        };
        match solve_freely(plan, board, alone, &within_share, budget)? {
            Outcome::Solved(solution) => free.push(solution),
            Outcome::Unsolvable {
                certificate: weights,
                ..
            } => certificate = weights.filter(|_| *goal != Goal::Any),
        }
    }
    let Some(bound) = free
        .iter()
        .map(|solution| solution.lower_bound as u32)
        .min()
    else {
        return Ok(Outcome::Unsolvable {
            certificate,
            nearest: None,
        });
    };

    let (packed, mut findings) = (
        WordRules::new(ring, rules, goal),
        Findings {
            best: None,
            bound,
            tuning,
        },
    );
    // The routes, with room to grow and to be sorted.
    let solutions = usize::try_from(plan.solutions()).unwrap_or(usize::MAX);
    let listed = solutions.saturating_mul(free.len()).min(MOST_ROUTES);
    let _lease = budget.reserve(4 * listed * size_of::<R::Word>())?;
    let ended = search(
        &packed,
        packed.pack(board),
        Routes::new(&packed, plan, &free, budget)?,
        &mut findings,
        budget,
    );
    let Some(best) = findings.best else {
        return ended.map(|()| Outcome::Unsolvable {
            certificate: None,
            nearest: None,
        });
    };

    // If anything but its share cut a free solve short, another machine might have chosen other presses.
    let disturbed = free
        .iter()
        .filter_map(|solution| solution.stopped)
        .find(|&stop| stop != Stop::TooLittleTime);
    let order = Vec::from_iter(best.into_iter().map(|button| packed.buttons[button].index));
    let mut position = Position::new(rules, board.to_vec(), rules.mode());
    assert!(
        order
            .iter()
            .all(|&button| position.press(button as usize, 1)),
        "the mode allows each press"
    );
    Ok(Outcome::Solved(Solution {
        target: goal
            .met_by(rules, &position.board)
            .expect("the presses reach the goal"),
        grid: Vec::new(),
        moves: order.len() as u64,
        order: Some(order),
        lower_bound: findings.bound.into(),
        count: plan.count.clone(),
        optima: Ok(None),
        methods: free
            .iter()
            .flat_map(|solution| solution.methods.iter())
            .chain([Method::OrderedSearch])
            .collect(),
        stopped: ended.err().or(disturbed),
    }))
}

/// Runs until the best solution is proven, or it is proven that there is none.
fn search<R: Ring>(
    rules: &WordRules<R>,
    board: R::Word,
    mut routes: Routes<R>,
    findings: &mut Findings,
    budget: &Budget,
) -> Result<(), Stop> {
    let parity = Parity::of(rules);
    let starts = routes.prune(rules, board, parity.as_ref(), budget)?;
    if starts.is_empty() {
        return Ok(());
    }
    let mut deepening = Deepening::new(rules, &routes, parity.as_ref(), budget);
    let mut perimeter = Perimeter::new(rules, budget);
    let mut dive = Some(Dive::new(
        rules,
        &starts,
        &routes.words,
        parity.as_ref(),
        budget,
    )?);
    // A search that lacks memory leaves the work to the others, which may then choose other presses.
    let mut starved = None;
    let mut steps = FIRST_STEPS;
    loop {
        let mut left = steps;
        while left > 0 && findings.bound <= LONGEST && !findings.is_proven() {
            match deepening.search(&starts, findings.bound, &mut left, &perimeter)? {
                Verdict::Found(order) => findings.best = Some(order),
                Verdict::Refuted => findings.bound += 1,
                Verdict::Tired => break,
            }
            findings.report();
        }
        if findings.is_proven() {
            return starved.or(deepening.starved).map_or(Ok(()), Err);
        }

        // Beyond the deepening's reach, the perimeter is the only way to a proof, so it takes what memory there is.
        let needs_perimeter = findings.bound > LONGEST;
        let most_bytes = if needs_perimeter {
            usize::MAX
        } else {
            MOST_TABLE_BYTES
        };
        for _ in 0..steps / FIRST_STEPS {
            if perimeter.is_closed() || starved.is_some() || perimeter.bytes() >= most_bytes {
                break;
            }
            starved = unless_starved(perimeter.grow(FIRST_STEPS, budget))?.err();
        }
        let distance = |start: &_| perimeter.distance(start).unwrap_or_else(|bound| bound);
        match starts
            .iter()
            .copied()
            .min_by_key(distance)
            .map(|start| (start, perimeter.distance(&start)))
        {
            Some((_, Err(u32::MAX))) => return Ok(()),
            Some((start, Ok(moves))) => {
                (findings.best, findings.bound) = (Some(perimeter.path(start).collect()), moves);
                findings.report();
                continue;
            }
            _ => {}
        }

        match dive
            .as_mut()
            .map(|dive| unless_starved(dive.advance(steps, &perimeter, budget)))
            .transpose()?
        {
            Some(Ok(Some(Ending::Exhausted))) => return Ok(()),
            Some(Ok(Some(Ending::Found(order)))) => {
                (findings.best, dive) = (Some(order), None);
                findings.report();
            }
            Some(Err(stop)) => (starved, dive) = (Some(stop), None),
            None if needs_perimeter => {
                if let Some(stop) = starved {
                    return Err(stop);
                }
            }
            _ => {}
        }
        budget.check()?;
        steps = steps.saturating_add(steps / 2);
    }
}

/// Sets a want of memory apart from the stops that end everything.
fn unless_starved<T>(result: Result<T, Stop>) -> Result<Result<T, Stop>, Stop> {
    match result {
        Err(stop) if !stop.is_memory() => Err(stop),
        other => Ok(other),
    }
}
