//! Rules of at most 64 cells, with a whole board in one word.

use crate::puzzle::{Goal, Mode, Rules, Wiring};
use crate::solver::ring::Ring;
use crate::solver::vector::bits;

/// A board, and the settled mode of its next press.
pub type State<R> = (<R as Ring>::Word, Mode);

pub struct Button<R: Ring> {
    /// The puzzle's index of it.
    pub index: u32,
    /// The lane of its cell. In the mode `free` that is of no account.
    pub lane: usize,
    pub effect: R::Word,
}

pub struct WordRules<R: Ring> {
    pub ring: R,
    pub mode: Mode,
    /// The puzzle's index of the cell in each lane.
    cells: Vec<usize>,
    pub buttons: Vec<Button<R>>,
    pub goals: Vec<R::Word>,
    /// The lanes in which a board must match a goal.
    pub counted: u64,
    /// The most of those that a press changes.
    reach: u32,
    /// For each lane, the buttons that move its cell or whose cells its button moves.
    linked: [u64; 64],
}

impl<R: Ring> WordRules<R> {
    pub fn new(ring: R, rules: &Rules, goal: &Goal) -> Self {
        let cells = Vec::from_iter((0..rules.cells()).filter(|&cell| !rules.is_hole(cell)));
        let counted = cells
            .iter()
            .enumerate()
            .map(|(lane, &cell)| u64::from(rules.counts(cell)) << lane)
            .sum();
        let (mut wiring, mut buttons) = (Wiring::new(rules), Vec::new());
        for index in (0..rules.button_count()).filter(|&button| rules.is_pressable(button)) {
            let Some(lane) = (if rules.is_ordered() {
                cells.binary_search(&index).ok()
            } else {
                Some(0)
            }) else {
                continue;
            };
            let step = |effect, touch: &crate::puzzle::Touch| {
                let lane = cells.partition_point(|&other| other < touch.cell as usize);
                ring.add(effect, digit::<R>(lane, touch.net_steps(rules.states())))
            };
            buttons.push(Button {
                index: index as u32,
                lane,
                effect: wiring.effect(index).iter().fold(R::ZERO, step),
            });
        }
        let changed = |button: &Button<R>| u64::count_ones(R::nonzero(&button.effect) & counted);
        let reach = buttons.iter().map(changed).max().unwrap_or(0).max(1);
        let mut linked = [0; 64];
        for button in &buttons {
            linked[button.lane] |= R::nonzero(&button.effect);
            bits(R::nonzero(&button.effect)).for_each(|lane| linked[lane] |= 1 << button.lane);
        }
        let mut packed = Self {
            ring,
            mode: rules.mode(),
            cells,
            buttons,
            goals: Vec::new(),
            counted,
            reach,
            linked,
        };
        packed.goals = goal
            .targets(rules)
            .map(|target| packed.pack(&goal.board(rules, target)))
            .collect();
        packed
    }

    pub fn lanes(&self) -> usize {
        self.cells.len()
    }

    /// A board, or a grid of presses, as a word.
    pub fn pack(&self, digits: &[u8]) -> R::Word {
        let mut word = R::ZERO;
        self.cells.iter().enumerate().for_each(|(lane, &cell)| {
            R::put(&mut word, lane, digits.get(cell).copied().unwrap_or(0))
        });
        word
    }

    /// A board of so many `cells`, holes included.
    pub fn unpack(&self, word: &R::Word, cells: usize) -> Vec<u8> {
        let mut board = vec![0; cells];
        self.cells
            .iter()
            .enumerate()
            .for_each(|(lane, &cell)| board[cell] = R::get(word, lane));
        board
    }

    /// The lanes whose buttons the mode allows.
    #[inline(always)]
    pub fn allowed((board, mode): &State<R>) -> u64 {
        let lit = R::nonzero(board);
        (if mode.allows(true) { lit } else { 0 }) | if mode.allows(false) { !lit } else { 0 }
    }

    /// The state after a press, legal or not. A button is named by its place in [`Self::buttons`].
    #[inline(always)]
    pub fn after(&self, &(board, mode): &State<R>, button: usize) -> State<R> {
        (
            self.ring.add(board, self.buttons[button].effect),
            mode.turned(),
        )
    }

    #[inline(always)]
    pub fn before(&self, &(board, mode): &State<R>, button: usize) -> State<R> {
        (
            self.ring.sub(board, self.buttons[button].effect),
            mode.turned(),
        )
    }

    /// The buttons in some lanes that may be pressed now.
    #[inline(always)]
    pub fn legal(&self, state: &State<R>, lanes: u64) -> impl Iterator<Item = usize> {
        let allowed = Self::allowed(state) & lanes;
        (0..self.buttons.len()).filter(move |&button| allowed >> self.buttons[button].lane & 1 == 1)
    }

    /// The fewest of some buttons that are linked to none of the others.
    #[inline(always)]
    pub fn smallest_cluster(&self, mut left: u64) -> u64 {
        let mut smallest = left;
        while left != 0 {
            let (before, mut reach) = (left, left & left.wrapping_neg());
            while reach & left != 0 {
                let lane = (reach & left).trailing_zeros();
                (reach, left) = (reach | self.linked[lane as usize], left ^ 1 << lane);
            }
            smallest =
                std::cmp::min_by_key(smallest, before ^ left, |cluster| cluster.count_ones());
        }
        smallest
    }

    /// Whether a route, with whole turns that make it so many `moves`, has a last press that is legal.
    pub fn can_end(&self, &(board, mode): &State<R>, route: &R::Word, moves: u32) -> bool {
        let press = |board, button: &Button<R>| {
            self.ring.add(
                board,
                self.ring.scale(button.effect, R::get(route, button.lane)),
            )
        };
        let end = (
            self.buttons.iter().fold(board, press),
            if moves % 2 == 1 { mode.turned() } else { mode },
        );
        let is_last = |(at, button): (usize, &Button<R>)| {
            Self::allowed(&self.before(&end, at)) >> button.lane & 1 == 1
        };
        moves == 0 || self.buttons.iter().enumerate().any(is_last)
    }

    /// A bound on the presses to a goal, from the number of wrong cells. It is 0 just at a goal.
    #[inline(always)]
    pub fn floor(&self, board: R::Word) -> u32 {
        let wrong =
            |&goal: &R::Word| (R::nonzero(&self.ring.sub(board, goal)) & self.counted).count_ones();
        self.goals
            .iter()
            .map(wrong)
            .min()
            .unwrap_or(0)
            .div_ceil(self.reach)
    }
}

/// A word that is 0 but in one lane.
#[inline(always)]
pub fn digit<R: Ring>(lane: usize, value: u8) -> R::Word {
    let mut word = R::ZERO;
    R::put(&mut word, lane, value);
    word
}
