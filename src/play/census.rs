//! Lists boards outwards from the goal. Where few exist, it proves that no more can be drawn.

use hashbrown::HashSet;

use crate::budget::{Budget, Stop};
use crate::puzzle::{Goal, Rules, Wiring};

/// A census gives up when its boards fill about this many bytes.
const MOST_BYTES: usize = 32 << 20;

/// A board's places in the list and the set, their room to grow, and the allocator's share. Released seeds
/// depend on where a census gives up, so this is a fixed number.
const BOARD_OVERHEAD: usize = 160;

/// Every unsolved board that can be solved, or those that need exactly `moves`. `None` if there
/// are too many to list.
pub fn census(rules: &Rules, goal: &Goal, moves: Option<u64>, budget: &Budget) -> Result<Option<Vec<Vec<u8>>>, Stop> {
    let _lease = budget.reserve(MOST_BYTES)?;
    let most = MOST_BYTES / (2 * rules.cells() + BOARD_OVERHEAD);
    let mut boards: Vec<Vec<u8>> = goal.targets(rules).map(|target| goal.board(rules, target).into()).collect();
    let mut seen: HashSet<Vec<u8>> = boards.iter().cloned().collect();
    let (mut wiring, solved) = (Wiring::new(rules), boards.len());
    let (mut level, mut depth) = (0..solved, 0);
    while !level.is_empty() && Some(depth) != moves {
        for index in level.clone() {
            for button in (0..rules.button_count()).filter(|&button| rules.is_pressable(button)) {
                budget.spend(100 + rules.cells())?;
                let mut before = boards[index].clone();
                for &cell in wiring.touched(button) {
                    before[cell as usize] = before[cell as usize].checked_sub(1).unwrap_or(rules.states() - 1);
                }
                if !seen.contains(&before) {
                    seen.insert(before.clone());
                    boards.push(before);
                }
                if boards.len() > most {
                    return Ok(None);
                }
            }
        }
        (level, depth) = (level.end..boards.len(), depth + 1);
    }
    Ok(Some(boards.split_off(if moves.is_some() { level.start } else { solved })))
}
