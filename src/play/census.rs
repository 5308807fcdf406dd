//! Lists boards outwards from the goal. Where few exist, it proves that no more can be drawn.

use hashbrown::HashSet;

use crate::budget::{Budget, Stop};
use crate::puzzle::{Goal, Mode, Position, Rules};

/// A census gives up when its boards fill about this many bytes.
const MOST_BYTES: usize = 32 << 20;
/// A board's places in the list and the set, their room to grow, and the allocator's share. Released seeds
/// depend on where a census gives up, so this is a fixed number.
const BOARD_OVERHEAD: usize = 160;

/// Every unsolved board that can be solved, or those that need exactly `moves`. `None` if there
/// are too many to list.
pub fn census(
    rules: &Rules,
    goal: &Goal,
    moves: Option<u64>,
    budget: &Budget,
) -> Result<Option<Vec<Vec<u8>>>, Stop> {
    let _lease = budget.reserve(MOST_BYTES)?;
    let most = MOST_BYTES / (2 * rules.cells() + BOARD_OVERHEAD);
    let mut goals: Vec<Vec<u8>> = goal
        .targets(rules)
        .map(|target| goal.board(rules, target).into())
        .collect();
    for &cell in rules.ignored() {
        if goals.len() * usize::from(rules.states()) > most {
            return Ok(None);
        }
        let with_state = |(board, state): (&Vec<u8>, u8)| {
            [
                &board[..cell as usize],
                &[state],
                &board[cell as usize + 1..],
            ]
            .concat()
        };
        goals = goals
            .iter()
            .flat_map(|board| (0..rules.states()).map(move |state| (board, state)))
            .map(with_state)
            .collect();
    }
    let mut level: Vec<(Vec<u8>, Mode)> = goals
        .iter()
        .flat_map(|board| rules.mode().ends().map(|mode| (board.clone(), mode)))
        .collect();
    let (mut seen, mut found) = (HashSet::<_>::from_iter(level.clone()), Vec::new());
    let (mut position, mut depth) = (Position::new(rules, Vec::new(), Mode::Free), 0);
    while !level.is_empty() && Some(depth) != moves {
        depth += 1;
        for (board, mode) in std::mem::take(&mut level) {
            for button in 0..rules.button_count() {
                budget.spend(100 + rules.cells())?;
                (position.board, position.mode) = (board.clone(), mode);
                if !position.take_back(button) {
                    continue;
                }
                let mut before = (std::mem::take(&mut position.board), position.mode);
                // Where either kind of press may come first, a board counts at the nearer of its two states.
                let is_known = |mode| {
                    before.1 = mode;
                    seen.contains(&before)
                };
                let is_new = !rules.mode().starts().any(is_known)
                    && rules.mode().starts().any(|mode| mode == position.mode);
                before.1 = position.mode;
                found.extend(
                    (is_new && moves.is_none_or(|moves| moves == depth)).then(|| before.0.clone()),
                );
                level.extend(seen.insert(before.clone()).then_some(before));
                if seen.len() > most {
                    return Ok(None);
                }
            }
        }
    }
    Ok(Some(found))
}
