//! Makes one board at a time by undoing random presses from the goal, and proves its minimum.
//!
//! A *draw* is uniform over the solvable boards. A *climb* heads for a given minimum, by undoing
//! more presses from the hardest board that it has reached, its *summit*.
//!
//! What a seed gives depends on the order of the rolls in this file.

use super::dice::Dice;
use crate::budget::{Budget, Stopped, pace};
use crate::puzzle::{Goal, Position, Press, Rules};
use crate::solver::{self, Outcome, Plan, Solution, Tuning};

/// A climb starts again after this many steps that gain nothing.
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

/// A board with its optimal solution.
struct Proven {
    board: Vec<u8>,
    solution: Solution,
}

impl Proven {
    fn moves(&self) -> u64 {
        self.solution.moves
    }

    fn to_generated(&self) -> Generated {
        Generated {
            board: self.board.clone(),
            moves: self.moves(),
        }
    }
}

pub struct Maker<'a> {
    rules: &'a Rules,
    goal: &'a Goal,
    plan: &'a Plan,
    budget: &'a Budget,
    pub dice: Dice,
    summit: Option<Proven>,
    /// How many steps of the climb in a row have gained nothing.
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

    /// The memory that it needs.
    pub fn bytes(rules: &Rules) -> usize {
        // A climb lists each press that is left, and holds up to four grids and three boards.
        let list_bytes = size_of::<u32>() * usize::from(rules.states()) * rules.button_count();
        list_bytes + 4 * rules.button_count() + 3 * rules.cells()
    }

    /// Every solvable board comes from equally many grids, so a uniform grid gives a uniform board.
    /// Released seeds depend on the order of these rolls.
    pub fn draw(&mut self) -> Result<Option<Generated>, Stopped> {
        let target = self.roll_target();
        let mut grid = vec![0; self.rules.button_count()];
        for (button, times) in grid.iter_mut().enumerate() {
            if self.rules.is_pressable(button) {
                *times = self.roll_digit();
            }
        }
        let board = self.undo(target, &grid);
        self.rate(board)
    }

    /// A board with its minimum, unless it is solved already or cannot be.
    pub fn rate(&self, board: Vec<u8>) -> Result<Option<Generated>, Stopped> {
        match self.prove(board)? {
            Some(proven) if proven.moves() > 0 => Ok(Some(Generated {
                moves: proven.moves(),
                board: proven.board,
            })),
            _ => Ok(None),
        }
    }

    /// Has the next climb set out from the board that `grid` solves, and gives that board.
    pub fn start_from(&mut self, grid: &[u8]) -> Result<Option<Generated>, Stopped> {
        let target = self.roll_target();
        let board = self.undo(target, grid);
        self.summit = self.prove(board)?;
        Ok(self.summit.as_ref().map(Proven::to_generated))
    }

    /// Takes a step of [`Self::climb`], and gives its board only if that needs exactly `moves`.
    pub fn climb_to(&mut self, moves: u64) -> Result<Option<Generated>, Stopped> {
        let reached = self.climb(moves)?;
        Ok(reached.filter(|reached| reached.moves == moves))
    }

    /// Takes back more presses from the summit, towards a board that needs `moves`. Some may
    /// cancel, which solving it shows. It gives the board that it reached, which needs no more than
    /// `moves`.
    pub fn climb(&mut self, moves: u64) -> Result<Option<Generated>, Stopped> {
        let mut summit = self.summit.take();
        let is_high_enough = summit.as_ref().is_some_and(|old| old.moves() >= moves);
        if is_high_enough || self.stalled >= STALL {
            summit = None;
        }

        let board = self.step_from(summit.as_ref(), moves)?;
        let reached = match self.prove(board)? {
            Some(reached) if reached.moves() <= moves => reached,
            _ => {
                self.summit = summit;
                self.stalled += 1;
                return Ok(None);
            }
        };
        let found = reached.to_generated();
        // A climb that has arrived keeps no summit, so the next board owes nothing to this one.
        if reached.moves() < moves {
            self.move_summit(summit, reached);
        }
        Ok(Some(found))
    }

    /// A board that is some presses beyond the summit, or all the `moves` from the goal if there is
    /// no summit.
    fn step_from(&mut self, summit: Option<&Proven>, moves: u64) -> Result<Vec<u8>, Stopped> {
        let mut extra = moves;
        if let Some(summit) = summit {
            let gap = (moves - summit.moves()).min(Dice::MOST_SIDES);
            extra = 1 + self.dice.roll(gap as usize) as u64;
        }
        if self.rules.is_ordered() {
            self.walk_back(summit, extra)
        } else {
            Ok(self.add_presses(summit, extra))
        }
    }

    fn move_summit(&mut self, old: Option<Proven>, reached: Proven) {
        let has_gained = old.as_ref().is_none_or(|old| reached.moves() > old.moves());
        self.stalled = if has_gained { 0 } else { self.stalled + 1 };
        self.summit = match old {
            // A step down by one is taken too, since it often leads out of a dead end.
            Some(old) if reached.moves() + 1 < old.moves() => Some(old),
            _ => Some(reached),
        };
    }

    /// Where order does not matter: adds `extra` presses to the summit's grid, as far as they
    /// make its digits dearer, and gives the board that this solves.
    fn add_presses(&mut self, summit: Option<&Proven>, extra: u64) -> Vec<u8> {
        let rules = self.rules;
        let target = match summit {
            Some(summit) => summit.solution.target(),
            None => self.roll_target(),
        };
        let mut grid = match summit {
            Some(summit) => summit.solution.grid.clone(),
            None => vec![0; rules.button_count()],
        };

        let states = rules.states();
        let pricing = rules.pricing();
        // A button stands here once for each further press that it can take.
        let mut room = Vec::new();
        let mut one_more = vec![0; grid.len()];
        for (button, &digit) in grid.iter().enumerate() {
            if rules.is_pressable(button) {
                let spare = pricing.dearest(states) - pricing.price(digit);
                room.extend(std::iter::repeat_n(button as u32, spare.into()));
                one_more[button] = self.one_more_press(digit);
            }
        }
        for _ in 0..extra.min(room.len() as u64) {
            let button = self.dice.take(&mut room) as usize;
            grid[button] = (grid[button] + one_more[button]) % states;
        }
        self.undo(target, &grid)
    }

    /// What one more press adds to a button's digit, if it goes the way of those so far. A button
    /// that has none yet goes either way that it can.
    fn one_more_press(&mut self, digit: u8) -> u8 {
        let pricing = self.rules.pricing();
        let is_backwards = match digit {
            0 => pricing.goes_backwards() && self.dice.roll(2) == 1,
            _ => pricing.times(digit) < 0,
        };
        if is_backwards {
            self.rules.states() - 1
        } else {
            1
        }
    }

    /// Where order matters: takes back `extra` presses that would be legal, and ends where the mode lets
    /// a game begin.
    fn walk_back(&mut self, summit: Option<&Proven>, extra: u64) -> Result<Vec<u8>, Stopped> {
        let rules = self.rules;
        let target = self.roll_target();
        let board = match summit {
            Some(summit) => summit.board.clone(),
            None => self.roll_solved(target),
        };
        let mut starts = rules.mode().starts().to_vec();
        let start = self.dice.take(&mut starts);
        // Each press that is taken back turns the mode, so an odd walk sets out from the other one.
        let mode = if extra % 2 == 1 {
            start.turned()
        } else {
            start
        };

        let mut position = Position::new(rules, board, mode);
        let presses = rules.single_presses();
        for _ in 0..extra {
            self.budget.spend(pace::RECORD * presses.len())?;
            if !self.take_back_any(&mut position, presses.clone()) {
                break;
            }
        }
        Ok(position.board)
    }

    /// Takes back one of some presses at random, and says whether any was legal.
    fn take_back_any(&mut self, position: &mut Position, mut untried: Vec<Press>) -> bool {
        while !untried.is_empty() {
            let press = self.dice.take(&mut untried);
            if position.take_back(press) {
                return true;
            }
        }
        false
    }

    fn roll_digit(&mut self) -> u8 {
        self.dice.roll(self.rules.states().into()) as u8
    }

    fn roll_target(&mut self) -> u8 {
        let targets = self.goal.targets(self.rules);
        targets.start + self.dice.roll(targets.len()) as u8
    }

    /// A board that meets a target, with any states in the cells that do not count.
    fn roll_solved(&mut self, target: u8) -> Vec<u8> {
        let rules = self.rules;
        let mut board = self.goal.board(rules, target).into_owned();
        for &cell in rules.ignored() {
            board[cell as usize] = self.roll_digit();
        }
        board
    }

    /// A board that `grid` brings to `target`.
    fn undo(&mut self, target: u8, grid: &[u8]) -> Vec<u8> {
        let solved = self.roll_solved(target);
        self.rules.take_back(&solved, grid)
    }

    /// Solves a board to the end. `None` if its mode leaves it no solution.
    fn prove(&self, board: Vec<u8>) -> Result<Option<Proven>, Stopped> {
        let budget = self.budget;
        budget.spend(pace::TASK + pace::ITEM * self.rules.button_count())?;
        let outcome = solver::solve(self.plan, &board, self.goal, &Tuning::default(), budget)?;
        let Outcome::Solved(solution) = outcome else {
            return Ok(None);
        };
        match solution.stopped {
            Some(stop) => Err(stop),
            None => Ok(Some(Proven { board, solution })),
        }
    }
}
