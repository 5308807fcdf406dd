//! What one press of a button does: a list of cells, each with the steps that it takes.

/// How far one press moves one cell. A button's effect is a list of these, in which no cell stands
/// twice.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Touch {
    pub cell: u32,
    /// Never 0, and negative if the cell moves back. They stand as they were written, so they may
    /// be a full turn or more.
    pub steps: i64,
}

impl Touch {
    /// The usual touch, which moves a cell to its next state.
    pub fn single(cell: u32) -> Self {
        Self { cell, steps: 1 }
    }

    /// The steps forwards, fewer than a full turn, that do the same to a cell that goes round.
    /// There may be none.
    pub fn net_steps(self, states: u8) -> u8 {
        // Nearly every touch is one step, and a division would slow the loops that call this.
        if self.steps == 1 {
            return 1;
        }
        self.steps.rem_euclid(states.into()) as u8
    }
}

/// The effect of a button as users list it, with a cell once for each step that it takes. The
/// cells keep the order in which they first stand.
pub fn effect_of(cells: &[u32]) -> Vec<Touch> {
    let is_rising = cells.is_sorted_by(|earlier, later| earlier < later);
    if is_rising {
        return cells.iter().copied().map(Touch::single).collect();
    }

    // The sort is stable, so each cell's run of places begins with its first.
    let mut places = Vec::from_iter(0..cells.len());
    places.sort_by_key(|&place| cells[place]);
    let mut runs = Vec::from_iter(places.chunk_by(|&one, &other| cells[one] == cells[other]));
    runs.sort_unstable_by_key(|run| run[0]);
    runs.iter()
        .map(|run| Touch {
            cell: cells[run[0]],
            steps: run.len() as i64,
        })
        .collect()
}

/// Whether a list of cells can stand for this effect. It cannot move a cell back.
pub fn is_listable(effect: &[Touch]) -> bool {
    effect.iter().all(|touch| touch.steps > 0)
}

/// The reverse of [`effect_of`]: each cell once for each step that it takes.
pub fn cells_of(effect: &[Touch]) -> impl Iterator<Item = u32> {
    debug_assert!(is_listable(effect));
    effect
        .iter()
        .flat_map(|touch| std::iter::repeat_n(touch.cell, touch.steps as usize))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_cell_that_is_listed_twice_takes_two_steps() {
        let effect = effect_of(&[7, 2, 7]);
        assert_eq!(effect, [Touch { cell: 7, steps: 2 }, Touch::single(2)]);
        assert_eq!(Vec::from_iter(cells_of(&effect)), [7, 7, 2]);

        // With two states, that is a full turn.
        assert_eq!(effect[0].net_steps(2), 0);
        assert_eq!(effect[0].net_steps(3), 2);
    }

    #[test]
    fn one_step_back_is_nine_forwards_on_a_dial_of_ten() {
        assert_eq!(Touch { cell: 0, steps: -1 }.net_steps(10), 9);
    }
}
