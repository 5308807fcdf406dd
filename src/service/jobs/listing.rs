//! Keeps the grids that an answer lists, its optimal solutions or its quiet patterns, within the
//! limit on cells.

use crate::api::Limits;

/// How many grids each puzzle of a request may list, if it `asked` for so many. One is always
/// allowed.
///
/// A grid has a cell for each button, and `buttons` counts those of all the request's puzzles. So
/// the number depends on the request alone, and not on which of its puzzles are solved in time.
pub fn most_grids(asked: usize, buttons: usize, limits: &Limits) -> usize {
    let fitting = limits.max_cells / buttons.max(1);
    asked.min(fitting.max(1))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lists_are_cut_to_the_limit_but_keep_one_grid() {
        let limits = Limits {
            max_cells: 100,
            ..Limits::default()
        };
        assert_eq!(most_grids(3, 25, &limits), 3);
        assert_eq!(most_grids(9, 25, &limits), 4);
        assert_eq!(most_grids(9, 101, &limits), 1);
        assert_eq!(most_grids(0, 25, &limits), 0);
    }
}
