//! Makes the boards that a recipe asks for.
//!
//! It draws boards at random and keeps those that are new. Drawing alone could never tell that too
//! few exist, so after many misses it counts the boards, or has a census list them.
//!
//! The minima of a range get even shares. One that cannot fill its share is *thin*, and what it
//! lacks is shared out again among the others. Only when all are thin does the recipe fail. Even
//! then, a minimum whose boards could not be counted is drawn from until the time runs out.
//!
//! A recipe with no minimum is treated as having just one, which is `None`.

use std::collections::BTreeMap;

use super::dice::Dice;
use super::keeper::Keeper;
use super::maker::Generated;
use super::recipe::Recipe;
use super::shortfall::{Ceiling, Shortfall, Supply};
use super::spread::Minima;
use crate::budget::{Budget, Stopped};
use crate::puzzle::Goal;
use crate::solver::{self, Distances, Plan};

/// After this many draws in a row that give nothing new, the boards are counted.
const PATIENCE: usize = 300;
/// If they cannot be counted, the minimum is thin after this many more.
const LONG_PATIENCE: usize = 3000;
/// The most nanoseconds that are spent on counting distances, and never over half the time.
const LONGEST_COUNT_NS: f64 = 2e9;

/// What a recipe gave.
pub struct Harvest {
    pub boards: Vec<Generated>,
    /// The minima of its range that had fewer boards than their share, in rising order.
    #[cfg_attr(not(feature = "server"), expect(dead_code))]
    pub short: Vec<u64>,
}

/// Distinct boards that are solvable and not yet solved: uniform over those, or with the minima
/// that are asked for.
pub fn generate(recipe: &Recipe, plan: &Plan, budget: &Budget) -> Result<Harvest, Shortfall> {
    let mut generation = Generation {
        recipe,
        plan,
        budget,
        keeper: Keeper::new(recipe, plan, budget)?,
        ceiling: None,
        thin: BTreeMap::new(),
        counts: Counts::Untried,
        too_many_to_list: None,
    };
    let ended = generation.run();
    if ended == Err(Shortfall::Stopped(Stopped::Time)) && !generation.hopeful_minima().is_empty() {
        return Err(Shortfall::Elusive {
            found: generation.keeper.made.len(),
            minima: generation.hopeful_minima().into_iter().flatten().collect(),
        });
    }
    ended?;

    let short = generation.short_minima();
    let mut boards = generation.keeper.made;
    if recipe.moves.is_some() {
        boards.sort_by_key(|board| board.moves);
    }
    Ok(Harvest { boards, short })
}

/// The moves that a board must need. It is `None` if the recipe takes boards with any number.
type Minimum = Option<u64>;

struct Generation<'a> {
    recipe: &'a Recipe,
    plan: &'a Plan,
    budget: &'a Budget,
    keeper: Keeper<'a>,
    /// The lowest that is known.
    ceiling: Option<Ceiling>,
    /// Each thin minimum, with the number of its boards if that is known.
    thin: BTreeMap<Minimum, Option<usize>>,
    counts: Counts,
    /// The lowest minimum at which a census gave up. It would give up at each higher one too.
    too_many_to_list: Option<u64>,
}

/// What is known of how many boards need each number of moves.
enum Counts {
    Untried,
    Unavailable,
    Known(Distances),
}

impl Generation<'_> {
    fn run(&mut self) -> Result<(), Shortfall> {
        self.fill_shares()?;
        if self.keeper.missing() > 0 {
            self.refuse_too_few()?;
            self.exhaust_thin_minima()?;
        }
        Ok(())
    }

    /// Shares the missing boards out among the minima, until none is missing or all are thin.
    fn fill_shares(&mut self) -> Result<(), Stopped> {
        let recipe = self.recipe;
        let Some(range) = &recipe.moves else {
            return self.fill(None, recipe.count);
        };
        self.find_ceiling(*range.end())?;
        while self.keeper.missing() > 0 {
            // A board that needs no moves is solved already.
            let fewest = 1.max(*range.start());
            let range = fewest..=self.highest_minimum().min(*range.end());
            let thin = self.thin.keys().flatten().copied();
            let left_out = thin.filter(|moves| range.contains(moves)).collect();
            let minima = Minima { range, left_out };

            let shares = minima.share_out(self.keeper.missing(), &mut self.keeper.maker.dice);
            if shares.is_empty() {
                break;
            }
            for share in shares {
                // Filling one share may have shown that the next is out of reach.
                if share.moves <= self.highest_minimum() {
                    self.fill(Some(share.moves), share.boards)?;
                }
            }
        }
        Ok(())
    }

    /// Finds out what the plan says of the most moves, for a range that ends at `wanted`.
    fn find_ceiling(&mut self, wanted: u64) -> Result<(), Stopped> {
        if self.recipe.rules.is_ordered() {
            return Ok(());
        }
        let most = self.plan.most_moves(self.budget)?;
        self.lower_ceiling(Ceiling::AnyBoard(most));
        if self.recipe.unique {
            let most_unique = self.plan.most_unique_moves(self.budget)?;
            self.lower_ceiling(Ceiling::UniqueBoard(most_unique));
        }
        if wanted > most {
            // The counts can name the true most, where the plan has only a bound.
            self.count_distances()?;
        }
        Ok(())
    }

    fn highest_minimum(&self) -> u64 {
        self.ceiling.map_or(u64::MAX, Ceiling::moves)
    }

    fn lower_ceiling(&mut self, ceiling: Ceiling) {
        if ceiling.moves() < self.highest_minimum() {
            self.ceiling = Some(ceiling);
        }
    }

    /// Adds so many `boards` with one minimum, or else notes that it is thin.
    fn fill(&mut self, moves: Minimum, boards: usize) -> Result<(), Stopped> {
        let full_len = self.keeper.made.len() + boards;
        let is_full = |keeper: &Keeper| keeper.made.len() == full_len;
        self.keeper.draw_until(full_len, moves, PATIENCE)?;
        if is_full(&self.keeper) {
            return Ok(());
        }

        // Draws have stopped giving new boards, perhaps because there are no more.
        let mut supply = self.counted_supply(moves)?;
        if supply != Some(0) {
            supply = self.pick_from_census(moves, full_len)?.or(supply);
        }
        let made = self.keeper.count_of(moves);
        let wanted = made + full_len - self.keeper.made.len();
        if supply.is_some_and(|supply| supply >= wanted) {
            return self.keeper.draw_until(full_len, moves, usize::MAX);
        }

        // It counts as thin until it proves otherwise, so that a time-out can name it.
        self.thin.insert(moves, supply);
        let is_worth_drawing = match supply {
            None => true,
            // Its last few boards are of use only if other minima can make up the rest.
            Some(supply) => supply > made && self.recipe.has_several_minima(),
        };
        if is_worth_drawing {
            self.keeper.draw_until(full_len, moves, LONG_PATIENCE)?;
        }
        if is_full(&self.keeper) {
            self.thin.remove(&moves);
        }
        Ok(())
    }

    /// How many boards the recipe could have with this minimum, if the distances tell that.
    fn counted_supply(&mut self, moves: Minimum) -> Result<Option<usize>, Stopped> {
        let Some(moves) = moves else {
            return Ok(None);
        };
        self.count_distances()?;
        let Counts::Known(distances) = &self.counts else {
            return Ok(None);
        };
        if moves > distances.most_moves() {
            return Ok(Some(0));
        }
        // The counts are for one target, and include the boards that a choosy recipe turns down.
        if self.recipe.goal == Goal::Any || self.recipe.is_choosy() {
            return Ok(None);
        }
        Ok(Some(
            usize::try_from(distances.boards_at(moves)).unwrap_or(usize::MAX),
        ))
    }

    /// Fills the pack up to `full_len` from a list of all the boards with this minimum, if they are
    /// few. Gives how many the recipe could have, if that shows.
    fn pick_from_census(
        &mut self,
        moves: Minimum,
        full_len: usize,
    ) -> Result<Option<usize>, Stopped> {
        if let Some(moves) = moves
            && let Some(too_many) = self.too_many_to_list
            && moves >= too_many
        {
            return Ok(None);
        }
        let Some(mut census) = self.plan.census(&self.recipe.goal, moves, self.budget)? else {
            self.too_many_to_list = moves;
            return Ok(None);
        };
        let listed = census.boards.len();
        // A plain seed must give the same boards in every release, so it only ever draws.
        if self.recipe.has_stable_seed() {
            return Ok(Some(listed));
        }
        self.keeper
            .pick_until(full_len, moves, &mut census.boards)?;
        // A choosy recipe turns some boards down, so only trying them all gives its number. If the
        // pack is full, they have not all been tried, but there were enough.
        Ok(Some(self.keeper.count_of(moves)))
    }

    /// Tries once to count the distances, which is done only where it is quick.
    fn count_distances(&mut self) -> Result<(), Stopped> {
        if !matches!(self.counts, Counts::Untried) {
            return Ok(());
        }
        self.counts = Counts::Unavailable;
        let goal = match &self.recipe.goal {
            // In a mode, the distances to one state say nothing of those to another.
            Goal::Any if self.recipe.rules.is_ordered() => return Ok(()),
            // With any state as the goal, a board is at most as far as it is from one of them.
            Goal::Any => &Goal::State(0),
            goal => goal,
        };
        let horizon = (self.budget.allowed().as_nanos() as f64 / 2.0).min(LONGEST_COUNT_NS);
        match solver::distances(self.plan, goal, horizon, self.budget) {
            Ok(Some(distances)) => {
                self.lower_ceiling(Ceiling::AnyBoard(distances.most_moves()));
                self.counts = Counts::Known(distances);
            }
            Ok(None) => {}
            Err(Stopped::Memory) => {}
            Err(stop) => return Err(stop),
        }
        Ok(())
    }

    /// Fails if the boards of all the thin minima are known, and are too few.
    fn refuse_too_few(&self) -> Result<(), Shortfall> {
        let mut supplies = Vec::new();
        for (&moves, &supply) in &self.thin {
            let Some(boards) = supply else {
                return Ok(());
            };
            if moves.is_none_or(|moves| moves <= self.highest_minimum()) {
                supplies.push(Supply { moves, boards });
            }
        }
        let found = supplies.iter().map(|supply| supply.boards).sum();
        if found >= self.recipe.count {
            return Ok(());
        }
        Err(Shortfall::TooFew {
            found,
            supplies,
            ceiling: self.ceiling,
        })
    }

    /// Draws from each thin minimum in turn, until no board is missing.
    fn exhaust_thin_minima(&mut self) -> Result<(), Stopped> {
        while self.keeper.missing() > 0 {
            self.budget.check()?;
            for moves in self.hopeful_minima() {
                self.keeper.draw_until(self.recipe.count, moves, PATIENCE)?;
            }
        }
        Ok(())
    }

    /// The minima that ran out of boards before they had their share of the whole range. Those
    /// above the ceiling had none to begin with.
    fn short_minima(&self) -> Vec<u64> {
        let Some(range) = &self.recipe.moves else {
            return Vec::new();
        };
        let whole_range = Minima {
            range: 1.max(*range.start())..=*range.end(),
            left_out: Vec::new(),
        };
        let mut shares = BTreeMap::new();
        // Where boards are fewer than minima, a thin one was still meant to have a board.
        shares.extend(self.thin.keys().flatten().map(|&moves| (moves, 1)));
        // A lone board may have any minimum, so none has a share.
        if self.recipe.count > 1 {
            // Only the minimum of a lone board is left to the dice.
            let mut unused_dice = Dice::new(0);
            for share in whole_range.share_out(self.recipe.count, &mut unused_dice) {
                let is_thin = self.thin.contains_key(&Some(share.moves));
                if is_thin || share.moves > self.highest_minimum() {
                    shares.insert(share.moves, share.boards);
                }
            }
        }
        shares.retain(|&moves, share| self.keeper.count_of(Some(moves)) < *share);
        shares.into_keys().collect()
    }

    /// The thin minima that may have boards left.
    fn hopeful_minima(&self) -> Vec<Minimum> {
        let mut hopeful = Vec::new();
        for (&moves, &supply) in &self.thin {
            if supply != Some(self.keeper.count_of(moves)) {
                hopeful.push(moves);
            }
        }
        hopeful
    }
}
