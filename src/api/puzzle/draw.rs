//! The recipe for random boards, which generate and analyze share.

use super::parsed::ParsedPuzzle;
use crate::api::Problem;
use crate::api::read::{Given, Quota, Whole, fields};
use crate::play::Recipe;

/// The largest whole number that JavaScript holds exactly.
const MAX_SEED: i64 = (1 << 53) - 1;

pub type Seed = Whole<0, MAX_SEED>;

fields! {
    pub struct SeedField<'a> {
        /// Fixes the boards. By default a random one, which the answer gives.
        #[flag = "Fixes the boards"]
        pub seed: Given<'a, Seed>,
    }
}

impl SeedField<'_> {
    pub fn read(&self) -> Result<u64, Problem> {
        let seed = match self.seed {
            Some(field) => field.get()?,
            None => fastrand::i64(0..=MAX_SEED),
        };
        Ok(seed as u64)
    }
}

/// A recipe for `count` boards with the rules and goal of `like`, which count against the quota.
pub fn recipe_for(
    like: &ParsedPuzzle,
    count: usize,
    seed: u64,
    quota: &mut Quota,
) -> Result<Recipe, Problem> {
    like.charge(quota, count)
        .map_err(|problem| problem.at("/count"))?;
    let recipe = Recipe::new(like.puzzle.rules().clone(), like.puzzle.goal().clone())?;
    Ok(recipe.count(count).seed(seed))
}
