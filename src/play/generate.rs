//! Makes boards by undoing random presses from the goal, so that each can be solved.

use hashbrown::HashSet;

use super::Recipe;
use super::census::census;
use super::dice::Dice;
use crate::budget::{Budget, Stop};
use crate::puzzle::{Goal, Rules};
use crate::solver::{self, Outcome, Plan, Solution, Tuning};

/// After this many draws in a row that give nothing new, a census looks for the reason.
const PATIENCE: usize = 300;
/// A climb towards `moves` starts again after this many steps that gain nothing.
const STALL: usize = 100;

/// A board that [`Solver::generate`](crate::Solver::generate) made.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Generated {
    /// The state of each cell, in reading order, with 0 at the holes.
    pub board: Vec<u8>,
    /// The proven minimum.
    pub moves: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shortfall {
    /// No board needs more moves than this.
    MostMoves(u64),
    /// Only this many such boards exist.
    TooFew(usize),
    Stopped(Stop),
}

impl From<Stop> for Shortfall {
    fn from(stop: Stop) -> Self {
        Self::Stopped(stop)
    }
}

/// Distinct boards that are solvable and not yet solved: uniform over those, or with exactly `moves`.
pub fn generate(recipe: &Recipe, plan: &Plan, budget: &Budget) -> Result<Vec<Generated>, Shortfall> {
    let Recipe { rules, goal, count, seed, moves } = recipe;
    if let Some(moves) = *moves {
        let most = plan.most_moves(budget)?;
        if moves == 0 {
            return Err(Shortfall::TooFew(0));
        }
        if moves > most {
            return Err(Shortfall::MostMoves(most));
        }
    }
    // Each board is kept in the list and in the set of those seen. A climb lists each press that is left.
    let each = 2 * (rules.cells() + size_of::<Generated>());
    let climbing = (size_of::<u32>() * usize::from(rules.states()) + 2) * rules.button_count();
    let _lease = budget.reserve(count.saturating_mul(each).saturating_add(climbing))?;
    let mut maker =
        Maker { rules, goal, board: Vec::new(), plan, budget, dice: Dice::new(*seed), summit: None, stalled: 0 };
    let (mut made, mut seen) = (Vec::new(), HashSet::new());
    let (mut misses, mut counted, mut listed) = (0, false, None);
    while made.len() < *count {
        budget.spend(1000 + 10 * rules.button_count())?;
        let found = match (moves, &mut listed) {
            (None, _) => maker.draw()?,
            (&Some(moves), None) => maker.climb(moves)?,
            (&Some(moves), Some(boards)) => Some(Generated { board: maker.dice.take(boards), moves }),
        };
        match found.filter(|found| seen.insert(found.board.clone())) {
            Some(found) => {
                made.push(found);
                misses = 0;
            }
            None => misses += 1,
        }
        if misses == PATIENCE && !counted {
            (counted, listed) = (true, census(rules, goal, *moves, budget)?);
            if let Some(boards) = listed.as_ref().filter(|boards| boards.len() < *count) {
                return Err(Shortfall::TooFew(boards.len()));
            }
        }
    }
    Ok(made)
}

struct Maker<'a> {
    rules: &'a Rules,
    goal: &'a Goal,
    board: Vec<u8>,
    plan: &'a Plan,
    budget: &'a Budget,
    dice: Dice,
    /// The solution of the hardest board of this climb.
    summit: Option<Solution>,
    stalled: usize,
}

impl Maker<'_> {
    fn target(&mut self) -> u8 {
        let targets = self.goal.targets(self.rules);
        targets.start + self.dice.roll(targets.len()) as u8
    }

    /// Sets the board that `grid` brings to `target`, and proves its minimum.
    fn undo(&mut self, target: u8, grid: &[u8]) -> Result<Solution, Stop> {
        let Self { rules, goal, .. } = *self;
        self.board = rules.play(&goal.board(rules, target), &rules.change(grid, grid.iter().map(|_| 0)));
        match solver::solve(self.plan, &self.board, goal, &Tuning::default(), self.budget)? {
            Outcome::Solved(solution) => solution.stopped.map_or(Ok(solution), Err),
            Outcome::Unsolvable { .. } => unreachable!("the grid solves it"),
        }
    }

    /// Every solvable board comes from equally many grids, so a uniform grid gives a uniform board.
    /// Released seeds depend on the order of these rolls.
    fn draw(&mut self) -> Result<Option<Generated>, Stop> {
        let target = self.target();
        let rules = self.rules;
        let times = |button| if rules.is_pressable(button) { self.dice.roll(rules.states().into()) as u8 } else { 0 };
        let grid: Vec<u8> = (0..rules.button_count()).map(times).collect();
        let moves = self.undo(target, &grid)?.moves;
        Ok((moves > 0).then(|| Generated { board: self.board.clone(), moves }))
    }

    /// Adds presses to the hardest board so far. Some may cancel, which solving it shows.
    fn climb(&mut self, moves: u64) -> Result<Option<Generated>, Stop> {
        let summit = self.summit.take().filter(|_| self.stalled < STALL);
        let (target, mut grid, extra) = match &summit {
            Some(summit) => {
                (summit.target, summit.grid.clone(), 1 + self.dice.roll((moves - summit.moves) as usize) as u64)
            }
            None => (self.target(), vec![0; self.rules.button_count()], moves),
        };
        let rules = self.rules;
        let mut room = Vec::new();
        for (button, &times) in grid.iter().enumerate().filter(|&(button, _)| rules.is_pressable(button)) {
            room.extend((times + 1..rules.states()).map(|_| button as u32));
        }
        (0..extra).for_each(|_| grid[self.dice.take(&mut room) as usize] += 1);
        let reached = self.undo(target, &grid)?;
        if reached.moves == moves {
            return Ok(Some(Generated { board: self.board.clone(), moves }));
        }
        let gained = summit.as_ref().is_none_or(|summit| reached.moves > summit.moves);
        self.stalled = if gained { 0 } else { self.stalled + 1 };
        // A step down by one is taken too, since it often leads out of a dead end.
        self.summit = summit.filter(|summit| reached.moves + 1 < summit.moves).or(Some(reached));
        Ok(None)
    }
}
