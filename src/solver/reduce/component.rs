//! Splits a kernel into components of generators that share no button.

use std::sync::Arc;

use crate::budget::{Budget, Stop, heap};
use crate::solver::coset::{Coset, Kernel, MAX_EXHAUSTIVE};
use crate::solver::echelon::{self, Echelon};
use crate::solver::ring::Ring;
use crate::solver::sparse::{Groups, Sparse};
use crate::solver::vector::{self, Vector};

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
    /// The components of `generators`, which come with their orders and have a position per button.
    pub fn split(
        ring: R,
        generators: Vec<(Vector<R>, u8)>,
        buttons: &[u32],
        effects: &Arc<Sparse>,
        budget: &Budget,
    ) -> Result<Vec<Self>, Stop> {
        let mut groups = Groups::new(generators.len());
        let mut owners: Vec<Option<u32>> = vec![None; buttons.len()];
        for (index, (generator, _)) in (0..).zip(&generators) {
            budget.spend(buttons.len())?;
            let mut joined = index;
            for (position, _) in vector::entries::<R>(generator) {
                let owner = owners[position].replace(index).unwrap_or(joined);
                if owner != joined {
                    groups.join(owner, index);
                    joined = owner;
                }
            }
        }

        let empty = || Self {
            ring,
            buttons: Vec::new(),
            effects: effects.clone(),
            rows: Vec::new(),
            generators: Vec::new(),
            orders: Vec::new(),
            leads: Vec::new(),
        };
        let mut components: Vec<Self> = generators.iter().map(|_| empty()).collect();
        let mut places = vec![0; buttons.len()];
        for (position, owner) in owners.into_iter().enumerate() {
            if let Some(owner) = owner {
                let component = &mut components[groups.leader(owner) as usize];
                places[position] = component.buttons.len();
                component.buttons.push(buttons[position]);
                component.rows.push(position as u32);
            }
        }
        for (index, (generator, order)) in (0..).zip(generators) {
            budget.spend(buttons.len())?;
            let component = &mut components[groups.leader(index) as usize];
            let mut packed = vec![R::ZERO; component.words()];
            vector::entries::<R>(&generator).for_each(|(position, digit)| {
                vector::put::<R>(&mut packed, places[position], digit)
            });
            component.generators.push(packed);
            component.orders.push(order);
        }
        components
            .into_iter()
            .filter(|component| !component.orders.is_empty())
            .map(|component| component.in_echelon_form(budget))
            .collect()
    }

    fn in_echelon_form(mut self, budget: &Budget) -> Result<Self, Stop> {
        if self.generators.len() <= MAX_EXHAUSTIVE {
            let mut echelon = Echelon::of(self.ring, self.generators, budget)?;
            echelon.reduce_rows(0, budget)?;
            self.generators = echelon.pivots().map(|pivot| pivot.row.to_vec()).collect();
            (self.leads, self.orders) = echelon
                .pivots()
                .map(|pivot| (pivot.column, self.ring.states() / pivot.lead))
                .unzip();
        }
        Ok(self)
    }

    pub fn words(&self) -> usize {
        vector::words_for(self.buttons.len())
    }

    /// Moves this component's presses out of `grid`, as the origin of its coset.
    pub fn take_coset(&self, grid: &mut [u8]) -> Coset<'_, R> {
        let mut origin = vector::collect::<R>(
            self.buttons
                .iter()
                .map(|&button| std::mem::take(&mut grid[button as usize])),
        );
        for (generator, &lead) in self.generators.iter().zip(&self.leads) {
            echelon::cancel(self.ring, &mut origin, generator, lead);
        }
        Coset {
            ring: self.ring,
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
        Some((
            self.rows.len(),
            self.rows
                .iter()
                .map(|&row| self.effects.row(row as usize).len())
                .sum(),
        ))
    }

    fn effects(&self) -> Option<Sparse> {
        Some(self.effects.selected(&self.rows))
    }
}
