//! Keeps the grids that an answer lists, its optimal solutions or its quiet patterns, within the limit on cells.

use crate::api::Limits;
use crate::puzzle::Rules;

/// The grids that one puzzle has to list.
#[derive(Clone, Copy)]
pub struct Listing {
    pub grids: usize,
    pub cells_in_each: usize,
}

/// How many grids one puzzle may list, if it `asked` for so many. One is always allowed.
pub fn most_for_one(asked: usize, rules: &Rules, limits: &Limits) -> usize {
    let fitting = limits.max_cells / rules.button_count().max(1);
    asked.min(fitting.max(1))
}

/// How many grids each puzzle of a batch may list. The longest lists are cut first, and one is always allowed.
pub fn most_for_each(listings: &[Listing], limits: &Limits) -> usize {
    let cells_if_cut_to =
        |most: usize| -> usize { listings.iter().map(|listing| listing.grids.min(most) * listing.cells_in_each).sum() };
    // A binary search, between a number that is allowed and one that is more than any puzzle has or may list.
    let mut allowed = 1;
    let mut too_many = 1 + listings.iter().map(|listing| listing.grids).max().unwrap_or(0);
    while allowed + 1 < too_many {
        let middle = allowed.midpoint(too_many);
        if cells_if_cut_to(middle) <= limits.max_cells {
            allowed = middle;
        } else {
            too_many = middle;
        }
    }
    allowed
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_batch_cuts_its_longest_lists_first() {
        let listings = [2, 50, 900].map(|grids| Listing { grids, cells_in_each: 10 });
        let most = |max_cells| most_for_each(&listings, &Limits { max_cells, ..Limits::default() });
        assert_eq!(most(9520), 900);
        assert_eq!(most(9519), 899);
        assert_eq!(most(420), 20);
        assert_eq!(most(5), 1);
    }
}
