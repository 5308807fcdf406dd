//! What rules and a goal allow: how many boards can be solved, and how hard they get.

use num_bigint::BigUint;

use super::Generated;
use super::maker::Maker;
use crate::budget::{Budget, Stop};
use crate::error::Stopped;
use crate::puzzle::{Goal, Rules};
use crate::solver::{self, Plan, Tuning};

/// The steps of a climb before the distances are tried, so that there is a hard board should they fail.
const FIRST_CLIMB: usize = 100;
/// The distances are tried if their estimate, for one thread, is at most this many times the time allowed.
const OPTIMISM: f64 = 2.0;

/// What [`Solver::inspect`](crate::Solver::inspect) found. Counts are in decimal, and what the limits did not
/// allow is `None`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Inspection {
    /// How many generators the kernel has. This and the next two are `None` outside [`Mode::Free`](crate::Mode::Free).
    pub nullity: Option<usize>,
    /// How many solutions each solvable board has.
    pub solution_count: Option<String>,
    /// The first generators: grids of presses that change nothing.
    pub quiet_patterns: Option<Vec<Vec<u8>>>,
    /// How many boards there are.
    pub board_count: String,
    /// How many of them can be solved.
    pub solvable_count: Option<String>,
    /// The hardest board that was found.
    pub hardest: Option<Hardest>,
    /// For 0, 1, 2… moves, how many boards need exactly that many.
    pub distances: Option<Vec<String>>,
    pub(crate) stop: Option<Stop>,
}

/// A hard board.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Hardest {
    /// The state of each cell.
    pub board: Vec<u8>,
    /// Its proven minimum.
    pub moves: u64,
    /// No board needs more, so none is harder if the two are equal.
    pub upper_bound: Option<u64>,
}

impl Inspection {
    /// Why something is missing or unproven. Distances that could not be had in the time limit are not begun.
    pub fn stopped(&self) -> Option<Stopped> {
        self.stop.map(Stopped::from)
    }

    /// Whether it was stopped before it had found more than the number of boards.
    pub(crate) fn is_empty(&self) -> bool {
        self.nullity.is_none() && self.hardest.is_none()
    }
}

/// The goal must have one target. Without a plan, only the boards are counted.
pub fn inspect(
    rules: &Rules,
    plan: Result<&Plan, Stop>,
    goal: &Goal,
    quiet: usize,
    budget: &Budget,
) -> Inspection {
    // Even an answer with no time has this one count, so only the limit on cells bounds its cost.
    let board_count = BigUint::from(rules.states())
        .pow(rules.lights() as u32)
        .to_string();
    let (nullity, solution_count, quiet_patterns, solvable_count, hardest, distances, stop) =
        Default::default();
    let mut found = Inspection {
        nullity,
        solution_count,
        quiet_patterns,
        board_count,
        solvable_count,
        hardest,
        distances,
        stop,
    };
    found.stop = plan
        .and_then(|plan| found.fill(plan, goal, quiet, budget))
        .err();
    found
}

impl Inspection {
    fn fill(
        &mut self,
        plan: &Plan,
        goal: &Goal,
        quiet: usize,
        budget: &Budget,
    ) -> Result<(), Stop> {
        let (rules, mut upper_bound) = (plan.rules(), None);
        let mut lease = budget.reserve(Maker::bytes(rules))?;
        if !rules.is_ordered() {
            (self.nullity, self.solution_count) =
                (Some(plan.nullity()), Some(plan.solution_count().into()));
            self.solvable_count = Some(budget.decimal(&plan.solvable_boards(), &mut lease)?);
            lease.grow(quiet.min(plan.nullity()) * rules.button_count())?;
            self.quiet_patterns = Some(
                plan.quiet_patterns(quiet, budget)?
                    .into_iter()
                    .map(|(grid, _)| grid)
                    .collect(),
            );
            upper_bound = Some(plan.most_moves(budget)?);
        }
        let hardest = self.hardest.insert(Hardest {
            board: goal.board(rules, goal.targets(rules).start).into(),
            moves: 0,
            upper_bound,
        });
        // If this part of the time runs out, the next step finds out whether the rest has too.
        let _ = hardest.climb(
            plan,
            goal,
            FIRST_CLIMB,
            true,
            &budget.part(budget.allowed() / 8),
        );

        match solver::distances(
            plan,
            goal,
            OPTIMISM * budget.allowed().as_nanos() as f64,
            budget,
        ) {
            Ok(Some(distances)) => {
                let moves = distances.most_moves();
                let board = distances.hardest.clone();
                // The solver is a check on the counting, for as long as that is quick.
                let solved = solver::solve(
                    plan,
                    &board,
                    goal,
                    &Tuning::default(),
                    &budget.part(budget.allowed() / 8),
                );
                let agrees = |solution: &solver::Solution| {
                    (solution.lower_bound..=solution.moves).contains(&moves)
                };
                assert!(
                    solved
                        .ok()
                        .is_none_or(|outcome| outcome.solution().is_some_and(agrees)),
                    "the hardest board needs its moves"
                );
                *hardest = Hardest {
                    board,
                    moves,
                    upper_bound: Some(moves),
                };
                self.solvable_count =
                    Some(budget.decimal(&distances.solvable_boards(), &mut lease)?);
                let mut counts = Vec::new();
                for distance in 0..=moves {
                    counts.push(budget.decimal(&distances.boards_at(distance), &mut lease)?);
                }
                self.distances = Some(counts);
                Ok(())
            }
            Err(stop) if !stop.is_memory() => Err(stop),
            missed => {
                let (stop, climbed) = (
                    missed.err(),
                    hardest.climb(plan, goal, usize::MAX, hardest.moves > 0, budget),
                );
                Err(stop
                    .filter(|_| climbed.err().is_none_or(Stop::is_deadline))
                    .or(climbed.err())
                    .unwrap_or(Stop::Time))
            }
        }
    }
}

impl Hardest {
    /// Looks for a harder board, until the bound is met. It sets out from a balanced board, if one so hard
    /// `is_provable`. Else each aim is twice the last gain.
    fn climb(
        &mut self,
        plan: &Plan,
        goal: &Goal,
        steps: usize,
        is_provable: bool,
        budget: &Budget,
    ) -> Result<(), Stop> {
        let mut maker = Maker::new(plan, goal, steps as u64, budget);
        if !plan.rules().is_ordered() && is_provable {
            self.offer(maker.start_from(&plan.balanced_grid(budget)?)?);
        }
        for _ in 0..steps {
            let aim = self.upper_bound.unwrap_or(u64::MAX).min(2 * self.moves + 1);
            if aim == self.moves {
                break;
            }
            self.offer(maker.climb(aim)?);
        }
        Ok(())
    }

    fn offer(&mut self, found: Option<Generated>) {
        if let Some(found) = found.filter(|found| found.moves > self.moves) {
            (self.board, self.moves) = (found.board, found.moves);
        }
    }
}
