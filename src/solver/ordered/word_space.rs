//! The [`Space`] of at most 64 cells, with a whole board in one word. Each cell that is not a hole
//! has a *lane* of the word, and a set of lanes is a `u64`.

use super::space::{Direction, Space, State};
use super::visited::Visited;
use crate::budget::{Budget, Stopped};
use crate::puzzle::{Goal, Mode, Rules, Wiring};
use crate::solver::ring::Ring;
use crate::solver::vector::bits;

/// The nanoseconds of trying a button, with its look-up in a table.
pub const BUTTON_NS: usize = 20;
/// The set of all lanes.
pub const ALL_LANES: u64 = u64::MAX;

/// One of the rules' single presses. So a button that goes both ways counts as two.
pub struct Button<R: Ring> {
    /// The lane of its cell. In the mode `free` that is of no account.
    pub lane: usize,
    pub effect: R::Word,
}

/// Its methods name a button by its place in [`Self::buttons`].
pub struct WordSpace<R: Ring> {
    pub ring: R,
    pub mode: Mode,
    /// The puzzle's index of the cell in each lane.
    cells: Vec<usize>,
    /// The length of a board, holes included.
    board_len: usize,
    pub buttons: Vec<Button<R>>,
    /// The board of each target.
    targets: Vec<R::Word>,
    /// The lanes in which a board must match a target.
    counted: u64,
    /// The most of those that a press changes, and at least 1.
    reach: u32,
    /// For each lane, the buttons that move its cell or whose cells its button moves.
    linked: [u64; 64],
}

impl<R: Ring> WordSpace<R> {
    pub fn new(ring: R, rules: &Rules, goal: &Goal) -> Self {
        let cells = Vec::from_iter((0..rules.cells()).filter(|&cell| !rules.is_hole(cell)));
        debug_assert!(cells.len() <= Mode::MOST_CELLS);
        debug_assert_ne!(rules.mode(), Mode::Bounded, "a word has no end stops");
        let mut counted = 0;
        for (lane, &cell) in cells.iter().enumerate() {
            counted |= u64::from(rules.counts(cell)) << lane;
        }
        let buttons = list_buttons(ring, rules, &cells);
        let changed = |button: &Button<R>| u64::count_ones(R::nonzero(&button.effect) & counted);
        let board_of = |target| pack::<R>(&cells, &goal.board(rules, target));
        Self {
            ring,
            mode: rules.mode(),
            targets: goal.targets(rules).map(board_of).collect(),
            counted,
            reach: buttons.iter().map(changed).fold(1, u32::max),
            linked: links(&buttons),
            cells,
            board_len: rules.cells(),
            buttons,
        }
    }

    /// The presses of one whole turn of a button.
    #[inline(always)]
    pub fn turn(&self) -> u32 {
        self.ring.states().into()
    }

    /// One press of a button, as a grid of presses.
    #[inline(always)]
    pub fn one_press(&self, button: usize) -> R::Word {
        digit::<R>(self.buttons[button].lane, 1)
    }

    /// The lanes whose buttons the mode allows.
    #[inline(always)]
    fn allowed(state: &State<R::Word>) -> u64 {
        let lit = R::nonzero(&state.board);
        let if_lit = if state.mode.allows(true) { lit } else { 0 };
        let if_unlit = if state.mode.allows(false) { !lit } else { 0 };
        if_lit | if_unlit
    }

    /// The state after a press, legal or not.
    #[inline(always)]
    pub fn after(&self, state: &State<R::Word>, button: usize) -> State<R::Word> {
        State {
            board: self.ring.add(state.board, self.buttons[button].effect),
            mode: state.mode.turned(),
        }
    }

    /// The state before a press, legal or not.
    #[inline(always)]
    pub fn before(&self, state: &State<R::Word>, button: usize) -> State<R::Word> {
        State {
            board: self.ring.sub(state.board, self.buttons[button].effect),
            mode: state.mode.turned(),
        }
    }

    /// Whether a legal press of a button can have led to this state.
    #[inline(always)]
    fn can_be_last(&self, state: &State<R::Word>, button: usize) -> bool {
        Self::allowed(&self.before(state, button)) >> self.buttons[button].lane & 1 == 1
    }

    /// The buttons in some lanes that may be pressed now.
    #[inline(always)]
    pub fn legal(&self, state: &State<R::Word>, lanes: u64) -> impl Iterator<Item = usize> {
        let allowed = Self::allowed(state) & lanes;
        (0..self.buttons.len()).filter(move |&button| allowed >> self.buttons[button].lane & 1 == 1)
    }

    /// Of the buttons in some lanes, the fewest that are linked to none of the others.
    #[inline(always)]
    pub fn smallest_cluster(&self, lanes: u64) -> u64 {
        let mut smallest = lanes;
        let mut left = lanes;
        while left != 0 {
            // A cluster starts at the lowest lane that is left, and takes in all that it reaches.
            let left_before = left;
            let mut reach = left & left.wrapping_neg();
            while reach & left != 0 {
                let lane = (reach & left).trailing_zeros();
                reach |= self.linked[lane as usize];
                left ^= 1 << lane;
            }
            let cluster = left_before ^ left;
            if cluster.count_ones() < smallest.count_ones() {
                smallest = cluster;
            }
        }
        smallest
    }

    /// Whether a route, with whole turns that make it so many `moves`, has a last press that is
    /// legal.
    pub fn can_end(&self, start: &State<R::Word>, route: &R::Word, moves: u32) -> bool {
        if moves == 0 {
            return true;
        }
        // Neither the order nor the whole turns have a say in the last board.
        let mut end = *start;
        for button in &self.buttons {
            let change = self.ring.scale(button.effect, R::get(route, button.lane));
            end.board = self.ring.add(end.board, change);
        }
        if moves % 2 == 1 {
            end.mode = end.mode.turned();
        }
        (0..self.buttons.len()).any(|button| self.can_be_last(&end, button))
    }

    /// A bound on the presses to a goal, from the number of wrong cells. It is 0 just at a goal.
    #[inline(always)]
    pub fn floor(&self, board: R::Word) -> u32 {
        let wrong_cells = |&target: &R::Word| {
            let differing = R::nonzero(&self.ring.sub(board, target));
            (differing & self.counted).count_ones()
        };
        let fewest_wrong = self.targets.iter().map(wrong_cells).min().unwrap_or(0);
        fewest_wrong.div_ceil(self.reach)
    }
}

impl<R: Ring> Space for WordSpace<R> {
    type Board = R::Word;
    type Marks = Visited<R::Word>;

    /// It packs a grid of presses too.
    fn pack(&self, digits: &[u8]) -> R::Word {
        pack::<R>(&self.cells, digits)
    }

    fn unpack(&self, word: &R::Word) -> Vec<u8> {
        let mut board = vec![0; self.board_len];
        for (lane, &cell) in self.cells.iter().enumerate() {
            board[cell] = R::get(word, lane);
        }
        board
    }

    fn marks(&self, budget: &Budget) -> Self::Marks {
        Visited::new(0, budget)
    }

    #[inline(always)]
    fn neighbours(
        &self,
        state: &State<R::Word>,
        direction: Direction,
        mut visit: impl FnMut(State<R::Word>, usize) -> Result<(), Stopped>,
    ) -> Result<(), Stopped> {
        if direction == Direction::Later {
            for button in self.legal(state, ALL_LANES) {
                visit(self.after(state, button), button)?;
            }
            return Ok(());
        }
        // In the mode `free` there can be more buttons than a word has bits.
        for (chunk, buttons) in self.buttons.chunks(64).enumerate() {
            // Which buttons are legal cannot be foreseen, so they are gathered with no branch.
            let first = 64 * chunk;
            let mut legal = 0;
            for offset in 0..buttons.len() {
                legal |= u64::from(self.can_be_last(state, first + offset)) << offset;
            }
            for offset in bits(legal) {
                let button = first + offset;
                visit(self.before(state, button), button)?;
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn step_ns(&self) -> usize {
        BUTTON_NS * (1 + self.buttons.len())
    }
}

/// The buttons that can be pressed, on a board with these `cells` in its lanes.
fn list_buttons<R: Ring>(ring: R, rules: &Rules, cells: &[usize]) -> Vec<Button<R>> {
    let mut wiring = Wiring::new(rules);
    let mut buttons = Vec::new();
    for press in rules.single_presses() {
        // Where a button sits on a hole, or on no cell, the mode is `free` and its lane is not read.
        let lane = cells.binary_search(&press.button).unwrap_or(0);
        let mut effect = R::ZERO;
        for touch in wiring.effect(press.button) {
            let touched_lane = cells.partition_point(|&cell| cell < touch.cell as usize);
            let steps = touch.net_steps(rules.states());
            effect = ring.add(effect, digit::<R>(touched_lane, steps));
        }
        buttons.push(Button {
            lane,
            effect: ring.scale(effect, press.digit(rules.states())),
        });
    }
    buttons
}

fn links<R: Ring>(buttons: &[Button<R>]) -> [u64; 64] {
    let mut linked = [0; 64];
    for button in buttons {
        let moved = R::nonzero(&button.effect);
        linked[button.lane] |= moved;
        for lane in bits(moved) {
            linked[lane] |= 1 << button.lane;
        }
    }
    linked
}

/// A grid of presses may be shorter than the board, and is then 0 beyond its end.
fn pack<R: Ring>(cells: &[usize], digits: &[u8]) -> R::Word {
    let mut word = R::ZERO;
    for (lane, &cell) in cells.iter().enumerate() {
        R::put(&mut word, lane, digits.get(cell).copied().unwrap_or(0));
    }
    word
}

/// A word that is 0 but in one lane.
#[inline(always)]
fn digit<R: Ring>(lane: usize, value: u8) -> R::Word {
    let mut word = R::ZERO;
    R::put(&mut word, lane, value);
    word
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::solver::ring::Two;

    /// A row in which only lit cells may be pressed.
    fn lit_row(len: usize, goal: u8) -> WordSpace<Two> {
        let rules = Rules::grid(1, len, 2).unwrap();
        let rules = rules.with_mode(Mode::Lit).unwrap();
        WordSpace::new(Two, &rules, &Goal::State(goal))
    }

    #[test]
    fn a_press_in_a_row_mends_at_most_three_cells() {
        let rules = lit_row(7, 0);
        assert_eq!(rules.floor(0), 0);
        assert_eq!(rules.floor(0b001_0101), 1);
        assert_eq!(rules.floor(0b101_0101), 2);
    }

    #[test]
    fn a_gap_in_a_row_parts_two_clusters() {
        assert_eq!(lit_row(7, 0).smallest_cluster(0b011_0111), 0b011_0000);
    }

    #[test]
    fn pressing_lit_cells_never_ends_with_all_lit() {
        let rules = lit_row(3, 1);
        let start = |board| State {
            board,
            mode: Mode::Lit,
        };
        // The middle button switches all three, and may be pressed only to darken them.
        assert!(!rules.can_end(&start(0b000), &0b010, 1));
        assert!(rules.can_end(&start(0b111), &0b010, 1));
    }
}
