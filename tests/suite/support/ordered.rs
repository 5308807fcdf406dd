//! The modes, written again from the contract, and solved by breadth-first search.

use std::collections::{HashMap, VecDeque};

use flipflop::Mode;

use super::oracle::Game;

pub const MODES: [Mode; 5] = [
    Mode::Lit,
    Mode::Unlit,
    Mode::Alternate,
    Mode::AlternateFromLit,
    Mode::AlternateFromUnlit,
];

/// Whether the first press may be on an unlit cell, or a lit one.
fn firsts(mode: Mode) -> Vec<bool> {
    match mode {
        Mode::Lit | Mode::AlternateFromLit => vec![true],
        Mode::Unlit | Mode::AlternateFromUnlit => vec![false],
        _ => vec![false, true],
    }
}

fn alternates(mode: Mode) -> bool {
    mode != Mode::Lit && mode != Mode::Unlit
}

impl Game {
    /// Every board there is.
    pub fn boards(&self) -> Vec<Vec<u8>> {
        self.uniform(1)
            .into_iter()
            .fold(vec![vec![]], |boards, present| {
                let states = 0..if present == 1 { self.states } else { 1 };
                boards
                    .iter()
                    .flat_map(|board| {
                        states
                            .clone()
                            .map(move |state| [board.as_slice(), &[state]].concat())
                    })
                    .collect()
            })
    }

    /// The fewest legal presses from every board that can reach one of the `goals`.
    pub fn ordered_distances(&self, mode: Mode, goals: &[Vec<u8>]) -> HashMap<Vec<u8>, u64> {
        let lasts = if alternates(mode) {
            vec![false, true]
        } else {
            firsts(mode)
        };
        let mut queue = VecDeque::from_iter(
            goals
                .iter()
                .flat_map(|goal| lasts.iter().map(|&lit| (goal.clone(), lit))),
        );
        let (mut seen, buttons) = (
            HashMap::<_, u64>::from_iter(queue.iter().map(|state| (state.clone(), 0))),
            self.buttons(),
        );
        let mut distances = HashMap::new();
        while let Some(state) = queue.pop_front() {
            let (distance, lit) = (seen[&state], state.1 != alternates(mode));
            if firsts(mode).contains(&state.1) {
                distances.entry(state.0.clone()).or_insert(distance);
            }
            for (seat, cells) in buttons
                .iter()
                .enumerate()
                .filter(|(seat, _)| !self.holes.contains(&(*seat as u32)))
            {
                let mut before = state.0.clone();
                cells.iter().flatten().for_each(|&cell| {
                    before[cell as usize] = (before[cell as usize] + self.states - 1) % self.states
                });
                if cells.is_some() && (before[seat] != 0) == lit {
                    seen.entry((before, lit)).or_insert_with_key(|before| {
                        queue.push_back(before.clone());
                        distance + 1
                    });
                }
            }
        }
        distances
    }

    /// The board after some presses, each of which must be legal.
    pub fn play_in_order(
        &self,
        mode: Mode,
        board: &[u8],
        presses: impl Iterator<Item = usize>,
    ) -> Vec<u8> {
        let (mut board, mut allowed, buttons) = (board.to_vec(), firsts(mode), self.buttons());
        for button in presses {
            let lit = board[button] != 0;
            assert!(
                allowed.contains(&lit) && !self.holes.contains(&(button as u32)),
                "{self:?} {mode:?}"
            );
            allowed = vec![lit != alternates(mode)];
            buttons[button]
                .as_ref()
                .unwrap()
                .iter()
                .for_each(|&cell| board[cell as usize] = (board[cell as usize] + 1) % self.states);
        }
        board
    }
}
