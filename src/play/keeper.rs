//! The boards of a recipe, as far as they are made. It keeps a board only if that is new and as the
//! recipe asks.

use std::rc::Rc;

use hashbrown::HashSet;

use super::maker::{Generated, Maker};
use super::recipe::Recipe;
use crate::budget::{Budget, Lease, Stopped, pace};
use crate::puzzle::Symmetries;
use crate::solver::{self, Plan, Solution, Tuning};

pub struct Keeper<'a> {
    recipe: &'a Recipe,
    plan: &'a Plan,
    budget: &'a Budget,
    pub maker: Maker<'a>,
    /// They are needed only where boards must be distinct up to symmetry.
    symmetries: Option<Symmetries>,
    pub made: Vec<Generated>,
    /// The [keys](Self::key_of) of the boards that are made or excluded.
    seen: HashSet<Vec<u8>>,
    _lease: Lease,
}

impl<'a> Keeper<'a> {
    pub fn new(recipe: &'a Recipe, plan: &'a Plan, budget: &'a Budget) -> Result<Self, Stopped> {
        // A board is kept in the list and in the set, which may be half empty.
        let board_bytes = 2 * (recipe.rules.cells() + size_of::<Generated>());
        let boards = recipe.count.saturating_add(recipe.excluded.len());
        let pack_bytes = boards.saturating_mul(board_bytes);
        let lease = budget.reserve(pack_bytes.saturating_add(Maker::bytes(&recipe.rules)))?;

        let mut symmetries = None;
        if recipe.distinct {
            symmetries = Some(Symmetries::of(&recipe.rules, &recipe.goal, budget)?);
        }
        let mut keeper = Self {
            recipe,
            plan,
            budget,
            maker: Maker::new(plan, &recipe.goal, recipe.seed, budget),
            symmetries,
            made: Vec::new(),
            seen: HashSet::new(),
            _lease: lease,
        };
        for board in &recipe.excluded {
            let key = keeper.key_of(board)?;
            keeper.seen.insert(key);
        }
        Ok(keeper)
    }

    /// How many boards are still to be made.
    pub fn missing(&self) -> usize {
        self.recipe.count - self.made.len()
    }

    /// How many of its boards need these moves, or with `None` any.
    pub fn count_of(&self, moves: Option<u64>) -> usize {
        let has_them = |made: &&Generated| moves.is_none_or(|moves| made.moves == moves);
        self.made.iter().filter(has_them).count()
    }

    /// Draws until it has `full_len` boards, or so many draws in a row have added none.
    pub fn draw_until(
        &mut self,
        full_len: usize,
        moves: Option<u64>,
        patience: usize,
    ) -> Result<(), Stopped> {
        let mut misses = 0;
        while self.made.len() < full_len && misses < patience {
            let drawn = match moves {
                Some(moves) => self.maker.climb_to(moves)?,
                None => self.maker.draw()?,
            };
            let is_added = match drawn {
                Some(found) => self.add(found)?,
                None => false,
            };
            misses = if is_added { 0 } else { misses + 1 };
        }
        Ok(())
    }

    /// Picks at random from all the `boards` that need `moves`, until it has `full_len` or they are
    /// used up.
    pub fn pick_until(
        &mut self,
        full_len: usize,
        moves: Option<u64>,
        boards: &mut Vec<Rc<[u8]>>,
    ) -> Result<(), Stopped> {
        while self.made.len() < full_len && !boards.is_empty() {
            let board = self.maker.dice.take(boards).to_vec();
            let picked = match moves {
                Some(moves) => Some(Generated { board, moves }),
                None => self.maker.rate(board)?,
            };
            if let Some(found) = picked {
                self.add(found)?;
            }
        }
        Ok(())
    }

    /// Keeps a board if it is new and as the recipe asks, and says whether it did.
    fn add(&mut self, found: Generated) -> Result<bool, Stopped> {
        let key = self.key_of(&found.board)?;
        if self.seen.contains(&key) {
            return Ok(false);
        }
        if self.recipe.unique && !self.is_unique(&found.board)? {
            return Ok(false);
        }
        self.seen.insert(key);
        self.made.push(found);
        self.budget.gauge().done = Some(self.made.len() as f64 / self.recipe.count as f64);
        Ok(true)
    }

    /// Boards that count as the same have one key.
    fn key_of(&self, board: &[u8]) -> Result<Vec<u8>, Stopped> {
        let Some(symmetries) = &self.symmetries else {
            self.budget.spend(board.len() * pace::WORD)?;
            return Ok(board.to_vec());
        };
        self.budget.spend(board.len() * pace::ITEM)?;
        Ok(symmetries.canonical(board))
    }

    fn is_unique(&self, board: &[u8]) -> Result<bool, Stopped> {
        let count_only = Tuning {
            solutions: Some(0),
            ..Tuning::default()
        };
        let goal = &self.recipe.goal;
        let outcome = solver::solve(self.plan, board, goal, &count_only, self.budget)?;
        if let Some(stop) = outcome.stop() {
            return Err(stop);
        }
        let optima = outcome.solution().and_then(Solution::optima);
        Ok(optima.is_some_and(|optima| optima.is_unique))
    }
}
