//! Splits a kernel into components of generators that share no button.

use std::mem;
use std::sync::Arc;

use crate::budget::{Budget, Stopped, heap, pace};
use crate::puzzle::Pricing;
use crate::solver::coset::{Coset, Kernel, MOST_IN_ECHELON};
use crate::solver::echelon::{self, Echelon};
use crate::solver::groups::Groups;
use crate::solver::ring::Ring;
use crate::solver::sparse::Sparse;
use crate::solver::vector::{self, Vector};

/// A generator of a part's kernel.
pub struct Generator<R: Ring> {
    /// A digit for each button of the part.
    pub presses: Vector<R>,
    /// How many of its multiples add something new, counting 0.
    pub order: u8,
}

/// Generators, written on just the buttons that they press.
pub struct Component<R: Ring> {
    ring: R,
    /// The puzzle's index of each position, rising.
    pub buttons: Vec<u32>,
    /// The effects of its part's buttons, and the row there of each position.
    effects: Arc<Sparse>,
    rows: Vec<u32>,
    generators: Vec<Vector<R>>,
    orders: Vec<u8>,
    /// Where each generator leads; empty if there are too many for echelon form.
    leads: Vec<usize>,
}

impl<R: Ring> Component<R> {
    /// The components of a part's kernel. `buttons` and `effects` are those of the part.
    pub fn split(
        ring: R,
        generators: Vec<Generator<R>>,
        buttons: &[u32],
        effects: &Arc<Sparse>,
        budget: &Budget,
    ) -> Result<Vec<Self>, Stopped> {
        let mut groups = Groups::new(generators.len());
        let owners = link_generators(&generators, buttons.len(), &mut groups, budget)?;

        // Each group gathers in the component of its leader, and the others stay empty.
        let mut components = Vec::from_iter(generators.iter().map(|_| Self::empty(ring, effects)));
        let mut positions = vec![0; buttons.len()];
        for (row, owner) in owners.into_iter().enumerate() {
            let Some(owner) = owner else { continue };
            let component = &mut components[groups.leader(owner) as usize];
            positions[row] = component.buttons.len();
            component.buttons.push(buttons[row]);
            component.rows.push(row as u32);
        }
        for (index, generator) in (0..).zip(generators) {
            budget.spend(pace::WORD * buttons.len())?;
            let component = &mut components[groups.leader(index) as usize];
            component.add_generator(&generator, &positions);
        }

        components.retain(|component| !component.generators.is_empty());
        for component in &mut components {
            if component.generators.len() <= MOST_IN_ECHELON {
                component.bring_to_echelon_form(budget)?;
            }
        }
        Ok(components)
    }

    fn empty(ring: R, effects: &Arc<Sparse>) -> Self {
        Self {
            ring,
            buttons: Vec::new(),
            effects: effects.clone(),
            rows: Vec::new(),
            generators: Vec::new(),
            orders: Vec::new(),
            leads: Vec::new(),
        }
    }

    /// `positions` says where each button of the part stands in its own component.
    fn add_generator(&mut self, generator: &Generator<R>, positions: &[usize]) {
        let mut presses = vec![R::ZERO; self.words()];
        for (row, times) in vector::entries::<R>(&generator.presses) {
            debug_assert_eq!(self.rows[positions[row]] as usize, row);
            vector::put::<R>(&mut presses, positions[row], times);
        }
        self.generators.push(presses);
        self.orders.push(generator.order);
    }

    /// Replaces the generators by their reduced echelon form.
    fn bring_to_echelon_form(&mut self, budget: &Budget) -> Result<(), Stopped> {
        let generators = mem::take(&mut self.generators);
        let mut echelon = Echelon::of(self.ring, generators, budget)?;
        echelon.reduce_rows(0, budget)?;
        self.orders = Vec::new();
        for pivot in echelon.pivots() {
            self.generators.push(pivot.row.to_vec());
            self.orders.push(self.ring.states() / pivot.lead);
            self.leads.push(pivot.column);
        }
        Ok(())
    }

    /// The words in each of its vectors.
    pub fn words(&self) -> usize {
        vector::words_for(self.buttons.len())
    }

    /// Moves this component's presses out of `grid`, as the origin of its coset.
    pub fn take_coset(&self, grid: &mut [u8], pricing: Pricing) -> Coset<'_, R> {
        let mut origin = vec![R::ZERO; self.words()];
        for (position, &button) in self.buttons.iter().enumerate() {
            let times = mem::take(&mut grid[button as usize]);
            vector::put::<R>(&mut origin, position, times);
        }
        // In echelon form, this leaves the first solution in reading order.
        for (generator, &lead) in self.generators.iter().zip(&self.leads) {
            echelon::cancel(self.ring, &mut origin, generator, lead);
        }
        Coset {
            ring: self.ring,
            pricing,
            origin,
            kernel: self,
        }
    }

    pub fn bytes(&self) -> usize {
        size_of::<Self>()
            + heap(&self.buttons)
            + heap(&self.rows)
            + heap(&self.leads)
            + heap(&self.orders)
            + self.orders.len() * vector::bytes_for::<R>(self.words())
    }
}

/// Joins the generators that press a common button. Returns the *owner* of each of so many
/// `buttons`: the last generator that presses it, if any does.
fn link_generators<R: Ring>(
    generators: &[Generator<R>],
    buttons: usize,
    groups: &mut Groups,
    budget: &Budget,
) -> Result<Vec<Option<u32>>, Stopped> {
    let mut owners = vec![None; buttons];
    for (index, generator) in (0..).zip(generators) {
        budget.spend(pace::WORD * buttons)?;
        let mut last_joined = index;
        for (button, _) in vector::entries::<R>(&generator.presses) {
            // The owner is already joined to all others that press this button. Long runs of
            // buttons have the same owner, and one join does for the whole run.
            if let Some(owner) = owners[button]
                && owner != last_joined
            {
                groups.join(owner, index);
                last_joined = owner;
            }
            owners[button] = Some(index);
        }
    }
    Ok(owners)
}

impl<R: Ring> Kernel<R> for Component<R> {
    fn orders(&self) -> &[u8] {
        &self.orders
    }

    fn member(&self, choice: &[R::Word]) -> Vector<R> {
        vector::combine(self.ring, &self.generators, choice, self.words())
    }

    fn stored(&self) -> Option<&[Vector<R>]> {
        Some(&self.generators)
    }

    fn effects_size(&self) -> Option<(usize, usize)> {
        let row_len = |&row: &u32| self.effects.row(row as usize).len();
        let entries = self.rows.iter().map(row_len).sum();
        Some((self.rows.len(), entries))
    }

    fn effects(&self) -> Option<Sparse> {
        Some(self.effects.selected(&self.rows))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::solver::fixtures::{ample, digits, packed};
    use crate::solver::ring::Two;

    #[test]
    fn generators_that_share_a_button_stay_together() {
        // The first and the last share a button, and none presses the last button.
        let patterns = [[1, 0, 1, 0, 0], [0, 1, 0, 0, 0], [0, 0, 1, 1, 0]];
        let generators = patterns.map(|presses| Generator::<Two> {
            presses: packed::<Two>(&presses),
            order: 2,
        });
        let buttons = [10, 11, 12, 13, 14];
        let components =
            Component::split(Two, generators.into(), &buttons, &Arc::default(), &ample()).unwrap();
        assert_eq!(components.len(), 2);
        assert_eq!(components[0].buttons, [10, 12, 13]);
        assert_eq!(components[1].buttons, [11]);

        // On their own buttons the two are 110 and 011, and reducing adds the second to the first.
        assert_eq!(digits::<Two>(&components[0].generators[0], 3), [1, 0, 1]);
        assert_eq!(digits::<Two>(&components[0].generators[1], 3), [0, 1, 1]);
    }
}
