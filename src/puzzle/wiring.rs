//! Works out which cells each button touches.

use super::pattern::{AROUND, PLUS};
use super::{Buttons, Layout, Pattern, Reach, Rules, Touch};

/// Lists what each button touches.
pub struct Wiring<'a> {
    rules: &'a Rules,
    is_hole: Vec<bool>,
    /// The places that the last button reached, holes included.
    touched: Vec<u32>,
    effect: Vec<Touch>,
}

impl<'a> Wiring<'a> {
    pub fn new(rules: &'a Rules) -> Self {
        let mut is_hole = vec![false; rules.cells()];
        rules
            .holes
            .iter()
            .for_each(|&hole| is_hole[hole as usize] = true);
        Self {
            rules,
            is_hole,
            touched: Vec::new(),
            effect: Vec::new(),
        }
    }

    /// The cells that one press of `button` moves, each with its steps.
    pub fn effect(&mut self, button: usize) -> &[Touch] {
        let Rules { rows, cols, .. } = *self.rules;
        let (row, col) = (button / cols, button % cols);
        self.touched.clear();
        match &self.rules.buttons {
            Buttons::Listed { effects, .. } => return &effects[button],
            buttons if self.rules.layout != Layout::Grid => {
                self.rules.neighbours(button, &mut self.touched);
                let is_spared = matches!(
                    buttons,
                    Buttons::Pattern {
                        pattern: Pattern(Reach::Neighbours),
                        ..
                    }
                );
                self.touched.extend((!is_spared).then_some(button as u32));
            }
            Buttons::Pattern {
                pattern: Pattern(Reach::Neighbours),
                wrap,
                ..
            } => {
                self.follow(row, col, &AROUND, *wrap);
                // A board that is one cell wide wraps onto the cell itself.
                self.touched.retain(|&cell| cell as usize != button);
            }
            Buttons::Plus => self.follow(row, col, &PLUS, false),
            Buttons::Pattern {
                pattern: Pattern(Reach::Offsets(offsets)),
                wrap,
                ..
            } => self.follow(row, col, offsets, *wrap),
            Buttons::Pattern {
                pattern: Pattern(Reach::RowColumn),
                ..
            } => {
                let along = (0..cols).map(|c| row * cols + c);
                let down = (0..rows).filter(|&r| r != row).map(|r| r * cols + col);
                self.touched
                    .extend(along.chain(down).map(|cell| cell as u32));
            }
        }
        self.effect.clear();
        for &cell in &self.touched {
            if !self.is_hole[cell as usize] {
                self.effect.push(Touch::single(cell));
            }
        }
        &self.effect
    }

    fn follow(&mut self, row: usize, col: usize, offsets: &[(i8, i8)], wrap: bool) {
        let step = |at: usize, by: i8, len: usize| match at as isize + isize::from(by) {
            to if (0..len as isize).contains(&to) => Some(to as usize),
            to => wrap.then(|| to.rem_euclid(len as isize) as usize),
        };
        let Rules { rows, cols, .. } = *self.rules;
        let reached = offsets
            .iter()
            .filter_map(|&(r, c)| Some(step(row, r, rows)? * cols + step(col, c, cols)?));
        self.touched.extend(reached.map(|cell| cell as u32));
        if wrap {
            self.touched.sort_unstable();
            self.touched.dedup();
        }
    }
}
