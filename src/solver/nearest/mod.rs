//! Finds the fewest cells to set otherwise, so that a board can be solved.
//!
//! A board can be solved just if each *check*, a weighted sum of cells that no press alters, has
//! its value at the goal. Setting a cell moves the checks by some multiple of that cell's weights.
//! So this is a puzzle itself: the checks are its cells, and each way of setting a cell is a
//! button. Its minimum is the answer, since two changes to one cell never beat a single one.
//!
//! A large board has too many checks to list, so a [`single`] change is first looked for without them.

mod checks;
mod repairs;
mod single;

use std::mem;

use super::explain::{Note, Told};
use super::minimise::Method;
use super::outcome::Nearest;
use super::plan::Plan;
use super::ring::difference;
use crate::budget::{Budget, Stopped};
use crate::puzzle::{Goal, Rules};
use repairs::Repairs;

/// One cell of the board, moved by hand.
#[derive(Clone, Copy)]
struct Setting {
    cell: u32,
    steps: u8,
}

impl Setting {
    /// What this leaves of a `change`, for presses to make.
    fn rest_of(self, change: &[u8], states: u8) -> Vec<u8> {
        let mut rest = change.to_vec();
        let digit = &mut rest[self.cell as usize];
        *digit = difference(*digit, self.steps, states);
        rest
    }
}

/// The best way so far to make a board solvable.
struct Repair {
    /// How far to move each cell.
    steps: Vec<u8>,
    /// No repair changes fewer cells.
    lower_bound: u64,
}

impl Repair {
    fn is_proven(&self) -> bool {
        changed_cells(&self.steps) == self.lower_bound
    }

    /// Takes other settings if they change fewer cells.
    fn offer(&mut self, settings: impl IntoIterator<Item = Setting>, states: u8) {
        let mut steps = vec![0; self.steps.len()];
        for setting in settings {
            let digit = &mut steps[setting.cell as usize];
            *digit = (*digit + setting.steps) % states;
        }
        if changed_cells(&steps) < changed_cells(&self.steps) {
            self.steps = steps;
        }
    }
}

/// The solvable board that is nearest to an unsolvable one. Short of time or memory, it is at worst
/// what [`chased`] leaves.
pub fn find(plan: &Plan, board: &[u8], goal: &Goal, budget: &Budget) -> Nearest {
    let rules = plan.rules();
    let steps = goal
        .targets(rules)
        .map(|target| chased(rules, goal.change_from(rules, board, target)))
        .min_by_key(|steps| changed_cells(steps))
        .expect("a goal has a target");
    let mut best = Repair {
        steps,
        // The board cannot be solved as it stands.
        lower_bound: 1,
    };
    let stopped = match search(&mut best, plan, board, goal, budget) {
        // With more memory, it might have chosen another board.
        Err(stop) if stop == Stopped::Memory || !best.is_proven() => Some(stop),
        _ => None,
    };

    let repaired = board
        .iter()
        .zip(&best.steps)
        .map(|(state, steps)| (state + steps) % rules.states());
    Nearest {
        board: repaired.collect(),
        changes: changed_cells(&best.steps),
        lower_bound: best.lower_bound,
        stopped,
    }
}

/// Improves on `best` until it is proven. What it finds before a stop stays.
fn search(
    best: &mut Repair,
    plan: &Plan,
    board: &[u8],
    goal: &Goal,
    budget: &Budget,
) -> Result<(), Stopped> {
    let rules = plan.rules();
    let targets = goal.targets(rules);
    let _lease = budget.reserve(targets.len() * board.len())?;
    let changes = Vec::from_iter(targets.map(|target| goal.change_from(rules, board, target)));
    for change in &changes {
        let note = Note::begin();
        let single = single::find(plan, change, budget);
        note.end(|| Told::of(Method::Reduction, "repair"));
        if let Some(setting) = single? {
            best.steps.fill(0);
            best.steps[setting.cell as usize] = setting.steps;
            return Ok(());
        }
    }
    best.lower_bound = 2;
    if best.is_proven() {
        return Ok(());
    }
    Repairs::new(plan, budget)?.improve(best, &changes, budget)
}

fn changed_cells(steps: &[u8]) -> u64 {
    steps.iter().filter(|&&steps| steps != 0).count() as u64
}

/// What is left of a `change` once presses have put right what they plainly can: on a plain board,
/// all but the last row.
fn chased(rules: &Rules, mut change: Vec<u8>) -> Vec<u8> {
    if !rules.is_plain() {
        return change;
    }
    let cols = rules.cols();
    let k = rules.states();
    for button in cols..change.len() {
        // The button gives the cell above it all that it needs, and as much to its other cells.
        let times = mem::take(&mut change[button - cols]);
        let mut give = |cell: usize| change[cell] = difference(change[cell], times, k);
        let col = button % cols;
        give(button);
        if col > 0 {
            give(button - 1);
        }
        if col + 1 < cols {
            give(button + 1);
        }
        if button + cols < rules.cells() {
            give(button + cols);
        }
    }
    change
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::solver::fixtures::{ample, listed};

    #[test]
    fn chasing_leaves_only_the_last_row() {
        // A press below the corner gives a step to two cells that needed none. They then need two.
        let rules = Rules::grid(2, 3, 3).unwrap();
        assert_eq!(chased(&rules, vec![1, 0, 0, 0, 0, 0]), [0, 0, 0, 2, 2, 0]);
    }

    #[test]
    fn the_odd_one_out_is_set_like_the_others() {
        // The only button moves all three cells, so they must be equal.
        let plan = Plan::new(&listed(3, 3, &[&[0, 1, 2]]), &ample()).unwrap();
        let nearest = find(&plan, &[2, 1, 2], &Goal::State(0), &ample());
        assert_eq!(nearest.board, [2, 2, 2]);
        assert_eq!(nearest.changes, 1);
        assert_eq!(nearest.lower_bound, 1);
        assert!(nearest.is_optimal());
    }
}
