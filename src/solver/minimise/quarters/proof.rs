//! Lists the highest views of each class and walks their pairs, until the lists are known to have
//! been long enough.
//!
//! The walk sees a solution if the views of its best two classes are both listed. How low those can
//! score depends on the best solution, which only the walk finds. So the first lists are a guess,
//! and any that proves too short is made again.

use super::class::{CLASSES, Class};
use super::list::{List, NO_FLOOR};
use super::tables::Tables;
use super::walk::Reach;
use crate::budget::{Budget, Stopped};
use crate::solver::coset::{Best, Coset};
use crate::solver::minimise::costs::LISTED_VIEW_NS;
use crate::solver::minimise::ties::Tally;
use crate::solver::ring::Ring;

/// A first list has room for this many times the views that it is expected to get.
const FIRST_ROOM: usize = 4;
/// Each time that lists are made again, they get this many times the room.
const ROOM_GROWTH: usize = 8;
/// The walk of the very best takes one in this many of a list's views, within these limits.
const OPENING_SHARE: usize = 256;
const FEWEST_OPENING: usize = 16;
const MOST_OPENING: usize = 256;

pub struct Proof<'a> {
    tables: &'a Tables,
    /// How many views of each class to aim for in the first lists.
    list_len: usize,
    /// How many of the best choices to keep.
    keep: usize,
}

impl<'a> Proof<'a> {
    pub fn new(tables: &'a Tables, list_len: Option<usize>, keep: usize) -> Self {
        let rank = tables.classes.iter().map(Class::rank).max().unwrap_or(0);
        Self {
            tables,
            list_len: list_len.unwrap_or(usual_list_len(rank)),
            keep,
        }
    }

    /// Finds the lightest solution and tallies its equals. On a stop, `bound` may still have risen.
    pub fn run<R: Ring>(
        &self,
        coset: &Coset<R>,
        best: &mut Best<R>,
        bound: &mut u64,
        budget: &Budget,
    ) -> Result<Tally<u128>, Stopped> {
        let tables = self.tables;
        let opening = (self.list_len / OPENING_SHARE).clamp(FEWEST_OPENING, MOST_OPENING);
        let mut room = FIRST_ROOM * self.list_len;
        let mut lists = self.first_lists(room, budget)?;
        loop {
            // No solution does better than to have the highest view of every class.
            let ceiling = lists.iter().map(|list| i64::from(list.highest())).sum();
            *bound = (*bound).max(tables.least_weight(ceiling));

            // The very best views give a good solution cheaply, which spares the full walk most of
            // its pairs.
            tables.walk(coset, best, &lists, Reach::Best(opening), 1, budget)?;
            let tally = tables.walk(coset, best, &lists, Reach::All, self.keep, budget)?;

            // If every list reaches down to the lowest runner-up that a solution as good can have,
            // the walk has seen all those solutions.
            let highest = lists.iter().map(List::highest).max().unwrap_or(0);
            let needed = lowest_second(tables.score_of(best.weight), highest);
            if lists.iter().all(|list| list.floor <= needed) {
                return Ok(tally);
            }

            room *= ROOM_GROWTH;
            for (class, list) in tables.classes.iter().zip(&mut lists) {
                if list.floor > needed {
                    *list = list_whole_class(class, needed, room, budget)?;
                }
            }
        }
    }

    fn first_lists(&self, room: usize, budget: &Budget) -> Result<Vec<List>, Stopped> {
        let listing_ns = CLASSES as f64 * self.list_len as f64 * LISTED_VIEW_NS;
        budget.map(CLASSES, self.tables.search_ns() + listing_ns, |class| {
            let class = &self.tables.classes[class];
            let floor = likely_floor(class.rank(), class.deviation, self.list_len);
            list_whole_class(class, floor, room, budget)
        })
    }
}

/// All the views that reach `floor`, or a higher floor if they are more than `room`.
fn list_whole_class(
    class: &Class,
    floor: i32,
    room: usize,
    budget: &Budget,
) -> Result<List, Stopped> {
    let views = 1 << class.rank();
    let mut list = List::new(floor, room.min(views), budget)?;
    list.scan(class, 0..class.shape.blocks(), budget)?;
    Ok(list)
}

/// The runner-up of a random board is nearly always among this many views. That is a small multiple
/// of the square root of their number.
fn usual_list_len(rank: usize) -> usize {
    let multiple = (rank.saturating_sub(8) / 4).max(2);
    multiple << rank.div_ceil(2)
}

/// The least that the runner-up can score in a solution that scores `total`, if no class scores
/// above `highest`. It is the best of three classes that make up the rest, so it has a third of
/// that, rounded up.
fn lowest_second(total: i32, highest: i32) -> i32 {
    (total - highest + 2).div_euclid(3)
}

/// The score that about `count` views reach, if the scores are normally distributed. A wrong guess
/// costs only time.
fn likely_floor(rank: usize, deviation: f64, count: usize) -> i32 {
    /// The formula holds only in the tail. Nearer the mean than this, the whole class is listed.
    const LEAST_RARITY: f64 = 4.0;

    // About e^(−z²/2) / √(2πz²) of the scores lie z deviations or more above the mean. The rarity
    // is the z² that the numerator alone would give, and it then stands in for z² below the line.
    let views = libm::exp2(rank as f64);
    let rarity = 2.0 * libm::log(views / count as f64);
    if rarity < LEAST_RARITY {
        return NO_FLOOR;
    }
    let z_squared = rarity - libm::log(std::f64::consts::TAU * rarity);
    (z_squared.sqrt() * deviation) as i32
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_runner_up_has_a_third_of_what_the_best_class_leaves() {
        // 9 + 3 × 3 falls short of 20, and 9 + 3 × 4 makes 21 exactly.
        assert_eq!(lowest_second(20, 9), 4);
        assert_eq!(lowest_second(21, 9), 4);
        assert_eq!(lowest_second(22, 9), 5);
        // It rounds up below 0 too: 9 + 3 × −1 ≥ 5.
        assert_eq!(lowest_second(5, 9), -1);
    }

    #[test]
    fn one_view_in_a_thousand_is_three_deviations_high() {
        // The tables of the normal distribution give 3.10 deviations for 1 in 1024.
        assert_eq!(likely_floor(20, 10.0, 1024), 30);
        assert_eq!(likely_floor(4, 10.0, 8), NO_FLOOR);
    }
}
