//! Makes one board at a time by undoing random presses from the goal, and proves its minimum.

use super::Generated;
use super::dice::Dice;
use crate::budget::{Budget, Stop};
use crate::puzzle::{Goal, Position, Rules};
use crate::solver::{self, Outcome, Plan, Solution, Tuning};

/// A climb starts again after this many steps that gain nothing.
const STALL: usize = 100;

pub struct Maker<'a> {
    rules: &'a Rules,
    goal: &'a Goal,
    plan: &'a Plan,
    budget: &'a Budget,
    pub dice: Dice,
    /// The hardest board of this climb, and its solution.
    summit: Option<(Vec<u8>, Solution)>,
    stalled: usize,
}

impl<'a> Maker<'a> {
    pub fn new(plan: &'a Plan, goal: &'a Goal, seed: u64, budget: &'a Budget) -> Self {
        Self {
            rules: plan.rules(),
            goal,
            plan,
            budget,
            dice: Dice::new(seed),
            summit: None,
            stalled: 0,
        }
    }

    /// The memory that it needs. A climb lists each press that is left.
    pub fn bytes(rules: &Rules) -> usize {
        (size_of::<u32>() * usize::from(rules.states()) + 3) * rules.button_count()
            + 3 * rules.cells()
    }

    fn target(&mut self) -> u8 {
        let targets = self.goal.targets(self.rules);
        targets.start + self.dice.roll(targets.len()) as u8
    }

    /// A board that meets a target, with any states in the cells that do not count.
    fn solved(&mut self, target: u8) -> Vec<u8> {
        let mut board = self.goal.board(self.rules, target).into_owned();
        self.rules.ignored().iter().for_each(|&cell| {
            board[cell as usize] = self.dice.roll(self.rules.states().into()) as u8
        });
        board
    }

    /// The board that `grid` brings to `target`.
    fn undo(&mut self, target: u8, grid: &[u8]) -> Vec<u8> {
        self.rules.take_back(&self.solved(target), grid)
    }

    /// A board's proven solution, unless its mode leaves it none.
    fn prove(&self, board: &[u8]) -> Result<Option<Solution>, Stop> {
        self.budget.spend(1000 + 10 * self.rules.button_count())?;
        match solver::solve(self.plan, board, self.goal, &Tuning::default(), self.budget)? {
            Outcome::Solved(solution) => solution.stopped.map_or(Ok(Some(solution)), Err),
            Outcome::Unsolvable { .. } => Ok(None),
        }
    }

    /// Every solvable board comes from equally many grids, so a uniform grid gives a uniform board.
    /// Released seeds depend on the order of these rolls.
    pub fn draw(&mut self) -> Result<Option<Generated>, Stop> {
        let (target, rules) = (self.target(), self.rules);
        let times = |button| {
            if rules.is_pressable(button) {
                self.dice.roll(rules.states().into()) as u8
            } else {
                0
            }
        };
        let grid: Vec<u8> = (0..rules.button_count()).map(times).collect();
        let board = self.undo(target, &grid);
        self.rate(board)
    }

    /// A board with its minimum, unless it is solved already or cannot be.
    pub fn rate(&self, board: Vec<u8>) -> Result<Option<Generated>, Stop> {
        Ok(self
            .prove(&board)?
            .filter(|solution| solution.moves > 0)
            .map(|solution| Generated {
                board,
                moves: solution.moves,
            }))
    }

    /// Has the next climb set out from the board that `grid` solves, and gives that board.
    pub fn start_from(&mut self, grid: &[u8]) -> Result<Option<Generated>, Stop> {
        let target = self.target();
        let board = self.undo(target, grid);
        self.summit = self.prove(&board)?.map(|solution| (board, solution));
        Ok(self.summit.as_ref().map(|(board, solution)| Generated {
            board: board.clone(),
            moves: solution.moves,
        }))
    }

    /// Takes back more presses from the hardest board so far, towards one that needs `moves`. Some may cancel,
    /// which solving it shows. It gives the board that it reached, which needs no more than `moves`.
    pub fn climb(&mut self, moves: u64) -> Result<Option<Generated>, Stop> {
        let summit = self
            .summit
            .take()
            .filter(|(_, solution)| self.stalled < STALL && solution.moves < moves);
        let extra = summit.as_ref().map_or(moves, |(_, solution)| {
            1 + self.dice.roll((moves - solution.moves) as usize) as u64
        });
        let board = match self.rules.is_ordered() {
            true => self.walk_back(summit.as_ref(), extra)?,
            false => self.add_presses(summit.as_ref().map(|(_, solution)| solution), extra),
        };
        let Some(reached) = self.prove(&board)?.filter(|reached| reached.moves <= moves) else {
            (self.summit, self.stalled) = (summit, self.stalled + 1);
            return Ok(None);
        };
        let found = Generated {
            board: board.clone(),
            moves: reached.moves,
        };
        if reached.moves < moves {
            let gained = summit
                .as_ref()
                .is_none_or(|(_, solution)| reached.moves > solution.moves);
            self.stalled = if gained { 0 } else { self.stalled + 1 };
            // A step down by one is taken too, since it often leads out of a dead end.
            self.summit = summit
                .filter(|(_, solution)| reached.moves + 1 < solution.moves)
                .or(Some((board, reached)));
        }
        Ok(Some(found))
    }

    fn add_presses(&mut self, summit: Option<&Solution>, extra: u64) -> Vec<u8> {
        let rules = self.rules;
        let (target, mut grid) = summit.map_or_else(
            || (self.target(), vec![0; rules.button_count()]),
            |summit| (summit.target, summit.grid.clone()),
        );
        let mut room = Vec::new();
        for (button, &times) in grid
            .iter()
            .enumerate()
            .filter(|&(button, _)| rules.is_pressable(button))
        {
            room.extend((times + 1..rules.states()).map(|_| button as u32));
        }
        (0..extra.min(room.len() as u64))
            .for_each(|_| grid[self.dice.take(&mut room) as usize] += 1);
        self.undo(target, &grid)
    }

    /// Takes back presses that would be legal, and ends where the mode lets a game begin.
    fn walk_back(
        &mut self,
        summit: Option<&(Vec<u8>, Solution)>,
        extra: u64,
    ) -> Result<Vec<u8>, Stop> {
        let (rules, target) = (self.rules, self.target());
        let board = summit.map_or_else(|| self.solved(target), |(board, _)| board.clone());
        let start = self.dice.take(&mut Vec::from_iter(rules.mode().starts()));
        let mut position = Position::new(
            rules,
            board,
            if extra % 2 == 1 {
                start.turned()
            } else {
                start
            },
        );
        for _ in 0..extra {
            self.budget.spend(50 * rules.button_count())?;
            let mut untried = Vec::from_iter(0..rules.button_count());
            while !position.take_back(self.dice.take(&mut untried)) {
                if untried.is_empty() {
                    return Ok(position.board);
                }
            }
        }
        Ok(position.board)
    }
}
