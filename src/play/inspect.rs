//! What rules and a goal allow: how many boards can be solved, and how hard they get.

use num_bigint::BigUint;

use super::maker::{Generated, Maker};
use crate::budget::{Budget, Lease, Stopped};
use crate::puzzle::{Goal, Rules};
use crate::solver::{self, Distances, Plan, Tuning};

/// Up to so many cells the boards are counted even with no time left. That takes milliseconds.
const CELLS_ALWAYS_COUNTED: usize = 1 << 16;
/// The steps of a climb before the distances are tried, so that there is a hard board should they
/// fail.
const FIRST_CLIMB: usize = 100;
/// The distances are tried if their estimate, for one thread, is at most this many times the time
/// allowed.
const OPTIMISM: f64 = 2.0;
/// The first climb and the check of the hardest board each get one part in so many of the time.
const SIDE_SHARE: u32 = 8;

/// What [`Solver::inspect`](crate::Solver::inspect) found. Counts are in decimal, and what the
/// limits did not allow is `None`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Inspection {
    /// How many generators the kernel has. This and the next two are `None` outside
    /// [`Mode::Free`](crate::Mode::Free).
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
    pub(crate) stop: Option<Stopped>,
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
    /// Why something is missing or unproven. Distances that could not be had in the time limit are
    /// not begun.
    pub fn stopped(&self) -> Option<Stopped> {
        self.stop
    }

    /// Whether it was stopped before it had found more than the number of boards.
    pub(crate) fn is_empty(&self) -> bool {
        self.nullity.is_none() && self.hardest.is_none()
    }
}

/// The goal must have one target. Without a plan, only the boards are counted. It fails if it is
/// stopped before it has even that count.
pub fn inspect(
    rules: &Rules,
    plan: Result<&Plan, Stopped>,
    goal: &Goal,
    quiet: usize,
    budget: &Budget,
) -> Result<Inspection, Stopped> {
    let cells = rules.playing_cells();
    let mut lease = budget.lease();
    let board_count = if cells <= CELLS_ALWAYS_COUNTED {
        BigUint::from(rules.states()).pow(cells as u32).to_string()
    } else {
        let boards = budget.power(rules.states(), cells)?;
        budget.decimal(&boards, &mut lease)?
    };
    let mut found = Inspection {
        nullity: None,
        solution_count: None,
        quiet_patterns: None,
        board_count,
        solvable_count: None,
        hardest: None,
        distances: None,
        stop: None,
    };
    found.stop = match plan {
        Ok(plan) => found.fill(plan, goal, quiet, budget).err(),
        Err(stop) => Some(stop),
    };
    Ok(found)
}

impl Inspection {
    /// Finds the cheap facts first, since whatever is written stays after a stop.
    fn fill(
        &mut self,
        plan: &Plan,
        goal: &Goal,
        quiet: usize,
        budget: &Budget,
    ) -> Result<(), Stopped> {
        let rules = plan.rules();
        let mut lease = budget.reserve(Maker::bytes(rules))?;
        let mut upper_bound = None;
        if !rules.is_ordered() {
            self.describe_kernel(plan, quiet, &mut lease, budget)?;
            upper_bound = Some(plan.most_moves(budget)?);
        }

        let hardest = self.hardest.insert(Hardest {
            board: goal.board(rules, goal.targets(rules).start).into(),
            moves: 0,
            upper_bound,
        });
        // If this part of the time runs out, the next step finds out whether the rest has too.
        let share = budget.part(budget.allowed() / SIDE_SHARE);
        let _ = hardest.climb(plan, goal, FIRST_CLIMB, Outset::Balanced, &share);

        let horizon = OPTIMISM * budget.allowed().as_nanos() as f64;
        let starved = match solver::distances(plan, goal, horizon, budget) {
            Ok(Some(distances)) => {
                *hardest = Hardest::checked(&distances, plan, goal, budget);
                return self.write_counts(&distances, &mut lease, budget);
            }
            Ok(None) => None,
            Err(Stopped::Memory) => Some(Stopped::Memory),
            Err(stop) => return Err(stop),
        };

        // With no distances, the rest of the time goes to climbing. If the first climb proved
        // nothing, the balanced board is too hard to prove.
        let outset = if hardest.moves > 0 {
            Outset::Balanced
        } else {
            Outset::Solved
        };
        // A want of memory says more of why the distances are missing than the deadline does. Even
        // if the climb ends early, they are missing for want of time: they were too slow to begin.
        match hardest.climb(plan, goal, usize::MAX, outset, budget) {
            Ok(()) | Err(Stopped::Time) => Err(starved.unwrap_or(Stopped::Time)),
            Err(stop) => Err(stop),
        }
    }

    /// Writes what the plan itself tells, with so many `quiet` patterns.
    fn describe_kernel(
        &mut self,
        plan: &Plan,
        quiet: usize,
        lease: &mut Lease,
        budget: &Budget,
    ) -> Result<(), Stopped> {
        self.nullity = Some(plan.nullity());
        self.solution_count = Some(plan.solution_count().into());
        self.solvable_count = Some(budget.decimal(&plan.solvable_boards(), lease)?);
        lease.grow(quiet.min(plan.nullity()) * plan.rules().button_count())?;
        let patterns = plan.quiet_patterns(quiet, budget)?;
        self.quiet_patterns = Some(patterns.into_iter().map(|(grid, _)| grid).collect());
        Ok(())
    }

    fn write_counts(
        &mut self,
        distances: &Distances,
        lease: &mut Lease,
        budget: &Budget,
    ) -> Result<(), Stopped> {
        self.solvable_count = Some(budget.decimal(&distances.solvable_boards(), lease)?);
        let mut counts = Vec::new();
        for moves in 0..=distances.most_moves() {
            let count = budget.decimal(&distances.boards_at(moves), lease)?;
            counts.push(count);
        }
        self.distances = Some(counts);
        Ok(())
    }
}

/// The board from which a climb sets out.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Outset {
    /// That of the plan's balanced grid, which is hard already. In a mode there is none, and the
    /// climb sets out from the goal.
    Balanced,
    Solved,
}

impl Hardest {
    /// The hardest board of all. The solver is a check on the counting, for as long as that is
    /// quick.
    fn checked(distances: &Distances, plan: &Plan, goal: &Goal, budget: &Budget) -> Self {
        let moves = distances.most_moves();
        let board = distances.hardest.clone();
        let share = budget.part(budget.allowed() / SIDE_SHARE);
        if let Ok(outcome) = solver::solve(plan, &board, goal, &Tuning::default(), &share) {
            let agrees = outcome
                .solution()
                .is_some_and(|solution| (solution.lower_bound..=solution.moves).contains(&moves));
            assert!(agrees, "the hardest board needs its moves");
        }
        Self {
            board,
            moves,
            upper_bound: Some(moves),
        }
    }

    /// Looks for a harder board for so many steps, or until the bound is met.
    fn climb(
        &mut self,
        plan: &Plan,
        goal: &Goal,
        steps: usize,
        outset: Outset,
        budget: &Budget,
    ) -> Result<(), Stopped> {
        // With its steps as the seed, the long climb does not repeat the short one.
        let mut maker = Maker::new(plan, goal, steps as u64, budget);
        if outset == Outset::Balanced && !plan.rules().is_ordered() {
            let grid = plan.balanced_grid(budget)?;
            let found = maker.start_from(&grid)?;
            self.offer(found);
        }
        for _ in 0..steps {
            // Each aim is about twice the moves so far, so the boards to prove get hard by degrees.
            let aim = self.upper_bound.unwrap_or(u64::MAX).min(2 * self.moves + 1);
            if aim == self.moves {
                break;
            }
            let found = maker.climb(aim)?;
            self.offer(found);
        }
        Ok(())
    }

    fn offer(&mut self, found: Option<Generated>) {
        if let Some(found) = found
            && found.moves > self.moves
        {
            self.board = found.board;
            self.moves = found.moves;
        }
    }
}
