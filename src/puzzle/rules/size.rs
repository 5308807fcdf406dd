//! How large rules are, for estimates of work and claims of memory.

use super::{Buttons, Rules};
use crate::budget::heap;
use crate::puzzle::effect::Touch;
use crate::puzzle::layout::Layout;
use crate::puzzle::pattern::{Offset, PLUS, Reach};

impl Rules {
    /// The most steps that one press makes, over all the cells that it touches, or a little more.
    /// Steps count at their [price](Self::pricing), and so by the shorter way round if there is one.
    pub(crate) fn reach(&self) -> usize {
        if self.layout != Layout::Grid {
            return self.layout.degree() + 1;
        }
        match &self.buttons {
            Buttons::Plus => PLUS.len(),
            Buttons::Pattern { pattern, .. } => match pattern.reach() {
                Reach::Neighbours => PLUS.len(),
                Reach::Offsets(offsets) => offsets.len(),
                Reach::RowColumn => self.rows + self.cols - 1,
            },
            Buttons::Listed { effects, .. } => {
                let steps = effects.iter().map(|effect| self.all_steps(effect));
                steps.max().unwrap_or(0)
            }
        }
    }

    /// How many [single presses](Self::single_presses) there are, or a little more.
    pub(crate) fn most_single_presses(&self) -> usize {
        let ways = if self.is_reversible { 2 } else { 1 };
        ways * self.button_count()
    }

    /// The number of (button, cell) pairs, or a little more.
    pub(crate) fn entries(&self) -> usize {
        if let Buttons::Listed { effects, .. } = &self.buttons {
            return effects.iter().map(Vec::len).sum();
        }
        if let Layout::Graph(arcs) = &self.layout {
            return self.cells() + arcs.len();
        }
        self.cells() * self.reach()
    }

    /// The heap memory that these rules hold, or a little more.
    pub(crate) fn bytes(&self) -> usize {
        let effect_bytes = match &self.buttons {
            Buttons::Plus => 0,
            Buttons::Pattern { .. } => size_of::<Offset>() * self.reach(),
            // The list of effects may have room for twice as many as it holds.
            Buttons::Listed { effects, .. } => effects
                .iter()
                .map(|effect| heap(effect) + 2 * size_of::<Vec<Touch>>())
                .sum(),
        };
        self.cell_set_bytes() + self.layout.bytes() + effect_bytes
    }

    /// The part of [`Self::bytes`] that no other copy of these rules shares.
    #[cfg(feature = "server")]
    pub(crate) fn unshared_bytes(&self) -> usize {
        use std::sync::Arc;

        let is_shared = match (&self.buttons, &self.layout) {
            (Buttons::Listed { effects, .. }, _) => Arc::strong_count(effects) > 1,
            (_, Layout::Graph(arcs)) => Arc::strong_count(arcs) > 1,
            _ => false,
        };
        if is_shared {
            self.cell_set_bytes()
        } else {
            self.bytes()
        }
    }

    /// The memory of the holes, the ignored cells, the locked ones and the extension. Each copy has its own.
    fn cell_set_bytes(&self) -> usize {
        let locked_bytes = match &self.buttons {
            Buttons::Pattern { locked, .. } => heap(locked),
            Buttons::Plus | Buttons::Listed { .. } => 0,
        };
        heap(&self.holes) + heap(&self.ignored) + locked_bytes + self.extension_bytes()
    }

    fn all_steps(&self, effect: &[Touch]) -> usize {
        let pricing = self.pricing();
        let steps = |touch: &Touch| usize::from(pricing.price(touch.net_steps(self.states)));
        effect.iter().map(steps).sum()
    }
}
