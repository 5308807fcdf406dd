//! The rules of the game, written again from the contract in the plainest way, and solved by search.

use std::collections::{BTreeSet, HashMap, VecDeque};

use fastrand::Rng;
use flipflop::{Goal, Pattern, Puzzle, Rules};
use serde_json::{Value, json};

pub const PATTERNS: [&str; 5] = ["plus", "diagonal", "square", "knight", "row_column"];

#[derive(Clone, Debug)]
pub enum Reach {
    Named(&'static str),
    Offsets(Vec<(i32, i32)>),
    Lists(Vec<Vec<u32>>),
}

#[derive(Clone, Debug)]
pub struct Game {
    pub rows: usize,
    pub cols: usize,
    pub states: u8,
    pub holes: Vec<u32>,
    pub locked: Vec<u32>,
    pub wrap: bool,
    pub reach: Reach,
}

impl Game {
    pub fn plain(rows: usize, cols: usize, states: u8) -> Self {
        Self {
            rows,
            cols,
            states,
            holes: vec![],
            locked: vec![],
            wrap: false,
            reach: Reach::Named("plus"),
        }
    }

    /// Rules of any kind on at most `most_cells` cells, with at most twice as many buttons.
    pub fn random(rng: &mut Rng, states: u8, most_cells: usize) -> Self {
        let rows = rng.usize(1..=most_cells.isqrt() + 1).min(most_cells);
        let cols = rng.usize((most_cells / rows).div_ceil(2)..=most_cells / rows);
        let cells = (rows * cols) as u32;
        let some = |rng: &mut Rng, from| {
            if rng.bool() {
                (from..cells).filter(|_| rng.u8(..5) == 0).collect()
            } else {
                vec![]
            }
        };
        let holes: Vec<u32> = some(rng, 1);
        let present: Vec<u32> = (0..cells).filter(|cell| !holes.contains(cell)).collect();
        let mut game = Self {
            holes,
            ..Self::plain(rows, cols, states)
        };
        if rng.u8(..3) == 0 {
            let count = rng.u32(1..=2 * cells);
            let mut list = || {
                (0..rng.usize(1..6))
                    .map(|_| present[rng.usize(..present.len())])
                    .collect()
            };
            game.reach = Reach::Lists((0..count).map(|_| list()).collect());
            return game;
        }
        game.wrap = rng.bool();
        game.locked = some(rng, 0)
            .into_iter()
            .filter(|cell| present.contains(cell))
            .collect();
        game.reach = match PATTERNS.get(rng.usize(..7)) {
            Some(name) => Reach::Named(name),
            None => Reach::Offsets(Vec::from_iter(
                (0..rng.u8(1..6))
                    .map(|_| (rng.i8(-2..=2).into(), rng.i8(-2..=2).into()))
                    .collect::<BTreeSet<_>>(),
            )),
        };
        game
    }

    /// The rules of a request that has its `states`, and no locked cells.
    pub fn of_request(request: &Value) -> Self {
        let rows: Vec<&str> = request["board"]
            .as_array()
            .unwrap()
            .iter()
            .map(|row| row.as_str().unwrap())
            .collect();
        let holes = (0..)
            .zip(rows.concat().chars())
            .filter(|&(_, symbol)| symbol == '_')
            .map(|(cell, _)| cell)
            .collect();
        let named = PATTERNS
            .into_iter()
            .find(|&name| request["pattern"] == name)
            .unwrap_or("plus");
        let reach = serde_json::from_value(request["buttons"].clone())
            .map_or(Reach::Named(named), Reach::Lists);
        let states = request["states"].as_u64().unwrap() as u8;
        Self {
            holes,
            reach,
            wrap: request["wrap"] == true,
            ..Self::plain(rows.len(), rows[0].len(), states)
        }
    }

    /// The same puzzle as listed buttons on one row, with its buttons and its cells in a random order.
    pub fn shuffled(&self, board: &[u8], rng: &mut Rng) -> (Self, Vec<u8>) {
        let mut places: Vec<u32> = (0..self.cells() as u32).collect();
        rng.shuffle(&mut places);
        let moved = |list: Vec<u32>| list.iter().map(|&cell| places[cell as usize]).collect();
        let (mut lists, mut cells) = (
            Vec::from_iter(self.buttons().into_iter().flatten().map(moved)),
            board.to_vec(),
        );
        rng.shuffle(&mut lists);
        places
            .iter()
            .zip(board)
            .for_each(|(&place, &state)| cells[place as usize] = state);
        (
            Self {
                reach: Reach::Lists(lists),
                ..Self::plain(1, self.cells(), self.states)
            },
            cells,
        )
    }

    pub fn cells(&self) -> usize {
        self.rows * self.cols
    }

    /// The cells that each button advances; `None` where there is no button.
    pub fn buttons(&self) -> Vec<Option<Vec<u32>>> {
        let (rows, cols) = (self.rows as i32, self.cols as i32);
        let signs = |r, c| vec![(0, 0), (r, c), (-c, r), (-r, -c), (c, -r)];
        let offsets: Vec<(i32, i32)> = match &self.reach {
            Reach::Lists(lists) => return lists.iter().cloned().map(Some).collect(),
            Reach::Offsets(offsets) => offsets.clone(),
            Reach::Named("plus") => signs(0, 1),
            Reach::Named("diagonal") => signs(1, 1),
            Reach::Named("square") => [signs(0, 1), signs(1, 1)].concat(),
            Reach::Named("knight") => [signs(1, 2), signs(2, 1)].concat(),
            Reach::Named(_) => (-rows..rows)
                .map(|r| (r, 0))
                .chain((-cols..cols).map(|c| (0, c)))
                .collect(),
        };
        let holes = BTreeSet::from_iter(&self.holes);
        let touched = |cell: i32| {
            let reached = offsets
                .iter()
                .map(|(r, c)| (cell / cols + r, cell % cols + c));
            let reached = reached.map(|(r, c)| {
                if self.wrap {
                    (r.rem_euclid(rows), c.rem_euclid(cols))
                } else {
                    (r, c)
                }
            });
            let inside = reached.filter(|(r, c)| (0..rows).contains(r) && (0..cols).contains(c));
            let cells: BTreeSet<u32> = inside.map(|(r, c)| (r * cols + c) as u32).collect();
            cells
                .into_iter()
                .filter(|cell| !holes.contains(cell))
                .collect()
        };
        let pressable = |cell: u32| !holes.contains(&cell) && !self.locked.contains(&cell);
        (0..rows * cols)
            .map(|cell| pressable(cell as u32).then(|| touched(cell)))
            .collect()
    }

    pub fn play(&self, board: &[u8], grid: &[u8]) -> Vec<u8> {
        let (mut board, buttons) = (board.to_vec(), self.buttons());
        assert_eq!(grid.len(), buttons.len());
        for (button, &times) in buttons.iter().zip(grid).filter(|(_, times)| **times > 0) {
            for &cell in button.as_ref().expect("only buttons are pressed") {
                board[cell as usize] = (board[cell as usize] + times) % self.states;
            }
        }
        board
    }

    pub fn uniform(&self, state: u8) -> Vec<u8> {
        (0..self.cells() as u32)
            .map(|cell| if self.holes.contains(&cell) { 0 } else { state })
            .collect()
    }

    pub fn random_board(&self, rng: &mut Rng) -> Vec<u8> {
        self.uniform(1)
            .into_iter()
            .map(|present| present * rng.u8(..self.states))
            .collect()
    }

    /// The board that `presses` random presses would bring to `goal`.
    pub fn scrambled(&self, rng: &mut Rng, goal: &[u8], presses: usize) -> Vec<u8> {
        let buttons = self.buttons();
        let mut undo = vec![0; buttons.len()];
        for button in (0..presses)
            .map(|_| rng.usize(..buttons.len()))
            .filter(|&button| buttons[button].is_some())
        {
            undo[button] = (undo[button] + self.states - 1) % self.states;
        }
        self.play(goal, &undo)
    }

    /// The fewest presses from every board that can reach `goal`, by breadth-first search.
    pub fn distances(&self, goal: &[u8]) -> HashMap<Vec<u8>, u64> {
        let buttons: Vec<_> = self.buttons().into_iter().flatten().collect();
        let (mut distances, mut queue) = (
            HashMap::from([(goal.to_vec(), 0)]),
            VecDeque::from([goal.to_vec()]),
        );
        while let Some(board) = queue.pop_front() {
            let distance = distances[&board] + 1;
            for button in &buttons {
                let mut before = board.clone();
                button.iter().for_each(|&cell| {
                    before[cell as usize] = (before[cell as usize] + self.states - 1) % self.states
                });
                distances.entry(before).or_insert_with_key(|before| {
                    queue.push_back(before.clone());
                    distance
                });
            }
        }
        distances
    }

    pub fn assert_certificate(&self, weights: &[u8], board: &[u8], goal: &[u8]) {
        let states = u64::from(self.states);
        for button in self.buttons().into_iter().flatten() {
            assert_eq!(
                button
                    .iter()
                    .map(|&cell| u64::from(weights[cell as usize]))
                    .sum::<u64>()
                    % states,
                0,
                "{self:?}"
            );
        }
        let sum = |cells: &[u8]| {
            cells
                .iter()
                .zip(weights)
                .map(|(&cell, &weight)| u64::from(cell * weight))
                .sum::<u64>()
                % states
        };
        assert_ne!(sum(board), sum(goal), "{self:?}");
    }

    pub fn rules(&self) -> Rules {
        let cells = |cells: &[u32]| Vec::from_iter(cells.iter().map(|&cell| cell as usize));
        let rules = Rules::grid(self.rows, self.cols, self.states)
            .unwrap()
            .with_holes(cells(&self.holes))
            .unwrap();
        let pattern = match &self.reach {
            Reach::Named(name) => name.parse().unwrap(),
            Reach::Offsets(offsets) => Pattern::offsets(offsets.clone()),
            Reach::Lists(lists) => {
                return rules
                    .with_buttons(lists.iter().map(|list| cells(list)))
                    .unwrap();
            }
        };
        let rules = rules
            .with_pattern(pattern)
            .unwrap()
            .with_locked(cells(&self.locked))
            .unwrap();
        if self.wrap {
            rules.with_wrap().unwrap()
        } else {
            rules
        }
    }

    pub fn puzzle(&self, board: Vec<u8>, goal: Goal) -> Puzzle {
        Puzzle::new(self.rules(), board, goal).unwrap()
    }

    pub fn write(&self, board: &[u8]) -> Vec<String> {
        let symbol = |cell: usize| {
            if self.holes.contains(&(cell as u32)) {
                '_'
            } else {
                char::from_digit(board[cell].into(), 16).unwrap()
            }
        };
        (0..self.rows)
            .map(|row| {
                (row * self.cols..(row + 1) * self.cols)
                    .map(symbol)
                    .collect()
            })
            .collect()
    }

    pub fn request(&self, board: &[u8], goal: &[u8]) -> Value {
        let mut request =
            json!({"board": self.write(board), "goal": self.write(goal), "states": self.states});
        match &self.reach {
            Reach::Lists(lists) => request["buttons"] = json!(lists),
            Reach::Named(name) => request["pattern"] = json!(name),
            Reach::Offsets(offsets) => request["pattern"] = json!(offsets),
        }
        if !matches!(self.reach, Reach::Lists(_)) {
            request["wrap"] = json!(self.wrap);
            request["locked"] = self
                .locked
                .iter()
                .map(|&cell| json!({"row": cell as usize / self.cols, "col": cell as usize % self.cols}))
                .collect();
        }
        request
    }
}

/// The digits of a JSON array of rows, in hex or RGB, with 0 for a hole.
pub fn digits(rows: &Value) -> Vec<u8> {
    let digit = |symbol: char| {
        "RGB".find(symbol).map_or_else(
            || symbol.to_digit(16).unwrap_or(0) as u8,
            |state| state as u8,
        )
    };
    rows.as_array()
        .unwrap()
        .iter()
        .flat_map(|row| row.as_str().unwrap().chars().map(digit))
        .collect()
}
