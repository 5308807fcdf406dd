//! Dials that may turn both ways and may have end stops, written again from the contract, and
//! solved by trying everything.

use std::cmp::Reverse;
use std::collections::{BTreeSet, BinaryHeap, HashMap, HashSet};

use fastrand::Rng;
use flipflop::{Goal, Mode, Press, Puzzle, Rules};

/// One row of dials.
#[derive(Clone, Debug)]
pub struct Dials {
    pub states: u8,
    pub masks: Vec<Vec<i32>>,
    pub is_reversible: bool,
    pub is_bounded: bool,
}

/// What a way to the goal costs. Fewer moves come first, and then fewer turns.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Cost {
    pub moves: u64,
    pub turns: usize,
}

impl Dials {
    /// Reversible dials that go round. Each button moves one to three of them, mostly by one step,
    /// and some buttons do the same as another.
    pub fn random(rng: &mut Rng, states: u8, cells: usize, buttons: usize) -> Self {
        let mut masks: Vec<Vec<i32>> = Vec::new();
        for button in 0..buttons {
            if button > 0 && rng.u8(..6) == 0 {
                masks.push(masks[rng.usize(..button)].clone());
                continue;
            }
            let mut mask = vec![0; cells];
            for _ in 0..rng.u8(..3) {
                let reach = if rng.u8(..4) == 0 { 4 } else { 1 };
                mask[rng.usize(..cells)] = rng.i32(-reach..=reach);
            }
            mask[button % cells] = [1, 1, 1, -1, 2][rng.usize(..5)];
            masks.push(mask);
        }
        Self {
            states,
            masks,
            is_reversible: true,
            is_bounded: false,
        }
    }

    pub fn cells(&self) -> usize {
        self.masks[0].len()
    }

    pub fn rules(&self) -> Rules {
        let row = Rules::grid(1, self.cells(), self.states).unwrap();
        let mut rules = row.with_masks(self.masks.clone()).unwrap();
        if self.is_reversible {
            rules = rules.with_reversible().unwrap();
        }
        if self.is_bounded {
            rules = rules.with_mode(Mode::Bounded).unwrap();
        }
        rules
    }

    pub fn puzzle(&self, board: &[u8], goal: &[u8]) -> Puzzle {
        Puzzle::new(self.rules(), board.to_vec(), Goal::Board(goal.to_vec())).unwrap()
    }

    pub fn random_board(&self, rng: &mut Rng) -> Vec<u8> {
        (0..self.cells()).map(|_| rng.u8(..self.states)).collect()
    }

    /// Each button with each way in which it can be pressed.
    fn presses(&self) -> Vec<(usize, i32)> {
        let ways: &[i32] = if self.is_reversible { &[1, -1] } else { &[1] };
        let each_way = |button| ways.iter().map(move |&way| (button, way));
        (0..self.masks.len()).flat_map(each_way).collect()
    }

    /// The board after one press one way, unless an end stop forbids that.
    fn press(&self, board: &[u8], button: usize, way: i32) -> Option<Vec<u8>> {
        let states = i32::from(self.states);
        let mut after = Vec::new();
        for (&state, steps) in board.iter().zip(&self.masks[button]) {
            let moved = i32::from(state) + way * steps;
            if self.is_bounded && !(0..states).contains(&moved) {
                return None;
            }
            after.push(moved.rem_euclid(states) as u8);
        }
        Some(after)
    }

    /// The board after some turns, each press of which must be legal, and the moves that they took.
    #[track_caller]
    pub fn play(&self, board: &[u8], turns: impl Iterator<Item = Press>) -> (Vec<u8>, u64) {
        let mut board = board.to_vec();
        let mut moves = 0;
        for Press { button, times } in turns {
            assert!(times > 0 || (times < 0 && self.is_reversible), "{self:?}");
            for _ in 0..times.abs() {
                board = self.press(&board, button, times.signum() as i32).unwrap();
                moves += 1;
            }
        }
        (board, moves)
    }

    /// A board from which legal presses lead to `goal`.
    pub fn scrambled(&self, rng: &mut Rng, goal: &[u8], presses: usize) -> Vec<u8> {
        let mut board = goal.to_vec();
        for _ in 0..presses {
            let (button, way) = rng.choice(self.presses()).unwrap();
            board = self.press(&board, button, -way).unwrap_or(board);
        }
        board
    }

    /// The fewest presses from every board that can reach `goal`, by breadth-first search.
    pub fn distances(&self, goal: &[u8]) -> HashMap<Vec<u8>, u64> {
        let presses = self.presses();
        let mut distances = HashMap::from([(goal.to_vec(), 0)]);
        let mut level = vec![goal.to_vec()];
        for distance in 1.. {
            let mut next_level = Vec::new();
            for board in &level {
                for &(button, way) in &presses {
                    if let Some(before) = self.press(board, button, -way)
                        && !distances.contains_key(&before)
                    {
                        distances.insert(before.clone(), distance);
                        next_level.push(before);
                    }
                }
            }
            if next_level.is_empty() {
                break;
            }
            level = next_level;
        }
        distances
    }

    /// The least cost from a board to any that `is_goal`, by Dijkstra's search over each board with
    /// its last press.
    pub fn least_cost(&self, board: &[u8], is_goal: impl Fn(&[u8]) -> bool) -> Option<Cost> {
        let presses = self.presses();
        let nothing = Cost { moves: 0, turns: 0 };
        let mut open = BinaryHeap::from([Reverse((nothing, board.to_vec(), None))]);
        let mut closed = HashSet::new();
        while let Some(Reverse((cost, board, last))) = open.pop() {
            if is_goal(&board) {
                return Some(cost);
            }
            if !closed.insert((board.clone(), last)) {
                continue;
            }
            for &press in &presses {
                if let Some(after) = self.press(&board, press.0, press.1) {
                    let moves = cost.moves + 1;
                    let turns = cost.turns + usize::from(last != Some(press));
                    open.push(Reverse((Cost { moves, turns }, after, Some(press))));
                }
            }
        }
        None
    }

    /// For dials that go round: every grid that solves a board in the fewest presses.
    pub fn optimal_grids(&self, board: &[u8], goal: &[u8]) -> BTreeSet<Vec<u8>> {
        let states = usize::from(self.states);
        let mut solving = Vec::new();
        for number in 0..states.pow(self.masks.len() as u32) {
            let digit = |button: usize| (number / states.pow(button as u32) % states) as u8;
            let grid = Vec::from_iter((0..self.masks.len()).map(digit));
            let turns = grid.iter().copied().enumerate().map(Press::from);
            if self.play(board, turns.filter(|turn| turn.times > 0)).0 == goal {
                solving.push(grid);
            }
        }
        let shorter_way = |&digit: &u8| {
            let backwards = if self.is_reversible {
                self.states - digit
            } else {
                digit
            };
            u32::from(digit.min(backwards))
        };
        let moves = |grid: &Vec<u8>| grid.iter().map(shorter_way).sum::<u32>();
        let fewest = solving.iter().map(moves).min();
        solving.retain(|grid| Some(moves(grid)) == fewest);
        solving.into_iter().collect()
    }
}
