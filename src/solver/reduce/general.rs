//! Reduces any rules: split into parts, chase each, and eliminate in the small dense rest.

use std::sync::Arc;

use super::component::Component;
use super::differences;
use super::system::{Solved, System};
use super::{Reduced, Reduction, SizedKernel, parts};
use crate::budget::{Budget, Stopped, pace};
use crate::puzzle::{Pricing, Rules};
use crate::solver::ring::Ring;
use crate::solver::vector;

/// While rules are reduced, their effects are held whole, in parts and transposed.
const EFFECT_COPIES: usize = 3;
/// Meanwhile, each cell and its button have about this many indices.
const INDICES_PER_CELL: usize = 16;

pub struct General<R: Ring> {
    ring: R,
    buttons: usize,
    /// One for each part.
    systems: Vec<System<R>>,
    /// The components of every part's kernel.
    components: Vec<Component<R>>,
    /// The memory of the effects that the components have in place of their parts' own.
    thinned_bytes: usize,
}

impl<R: Ring> General<R> {
    pub fn new(ring: R, rules: &Rules, budget: &Budget) -> Result<Self, Stopped> {
        let buttons = rules.button_count();
        let effect_bytes = EFFECT_COPIES * size_of::<(u32, u8)>() * rules.entries();
        let index_bytes = INDICES_PER_CELL * size_of::<u32>() * rules.cells().max(buttons);
        let mut lease = budget.reserve(effect_bytes + index_bytes)?;

        let mut systems = Vec::new();
        let mut components = Vec::new();
        let mut thinned_bytes = 0;
        for part in parts::split(rules, &mut lease, budget)? {
            // The allocator's share of a tiny part is as large as the part.
            lease.grow(2 * (size_of::<System<R>>() + size_of::<Component<R>>()))?;
            let system = System::new(ring, part, &mut lease, budget)?;
            let generators = system.generators(ring, &mut lease, budget)?;
            let effects = match differences::thinned(ring, &system.effects, budget)? {
                Some(thinned) => {
                    lease.grow(thinned.bytes())?;
                    thinned_bytes += thinned.bytes();
                    Arc::new(thinned)
                }
                None => system.effects.clone(),
            };
            let own = Component::split(ring, generators, &system.buttons, &effects, budget)?;
            components.extend(own);
            systems.push(system);
        }
        Ok(Self {
            ring,
            buttons,
            thinned_bytes,
            systems,
            components,
        })
    }
}

impl<R: Ring> Reduction<R> for General<R> {
    fn reduce(
        &self,
        change: &[u8],
        pricing: Pricing,
        budget: &Budget,
    ) -> Result<Reduced<'_, R>, Stopped> {
        let mut grid = vec![0; self.buttons];
        for system in &self.systems {
            budget.spend(pace::RECORD + pace::ITEM * system.cells.len())?;
            match system.solve(self.ring, change) {
                Solved::Presses(presses) => scatter(&mut grid, &system.buttons, &presses),
                Solved::Certificate(weights) => {
                    // No other button moves this part's cells, so the other cells need no weight.
                    let mut certificate = vec![0; change.len()];
                    scatter(&mut certificate, &system.cells, &weights);
                    return Ok(Reduced::Unsolvable(certificate));
                }
            }
        }

        let mut cosets = Vec::with_capacity(self.components.len());
        for component in &self.components {
            let coset = component.take_coset(&mut grid, pricing);
            cosets.push(coset);
        }
        // The presses that no component took are the same in every solution.
        Ok(Reduced::Solvable {
            fixed: grid,
            cosets,
        })
    }

    fn kernels(&self) -> impl Iterator<Item = SizedKernel<'_, R>> {
        self.components.iter().map(|component| SizedKernel {
            kernel: component,
            words: component.words(),
        })
    }

    fn grid<'a>(&self, mut grid: Vec<u8>, members: impl Iterator<Item = &'a [R::Word]>) -> Vec<u8> {
        for (component, member) in self.components.iter().zip(members) {
            for (position, times) in vector::entries::<R>(member) {
                grid[component.buttons[position] as usize] = times;
            }
        }
        grid
    }

    fn bytes(&self) -> usize {
        let systems: usize = self.systems.iter().map(System::bytes).sum();
        let components: usize = self.components.iter().map(Component::bytes).sum();
        systems + components + self.thinned_bytes
    }
}

/// Writes each of a part's digits to its place in the whole puzzle.
fn scatter(whole: &mut [u8], places: &[u32], digits: &[u8]) {
    for (&place, &digit) in places.iter().zip(digits) {
        whole[place as usize] = digit;
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::solver::fixtures::{ample, digits, listed};
    use crate::solver::ring::Three;

    /// One button moves cell 0, and two others both move cells 1 and 2.
    fn example() -> General<Three> {
        let rules = listed(3, 3, &[&[0], &[1, 2], &[1, 2]]);
        General::new(Three, &rules, &ample()).unwrap()
    }

    #[test]
    fn buttons_that_can_stand_in_for_each_other_form_a_coset() {
        let general = example();
        let Ok(Reduced::Solvable { fixed, cosets }) =
            general.reduce(&[2, 1, 1], Pricing::FORWARDS, &ample())
        else {
            panic!("the board has a solution");
        };
        assert_eq!(fixed, [2, 0, 0]);
        assert_eq!(cosets.len(), 1);
        // The two share one press, and the first way to do that is 0 1.
        assert_eq!(digits::<Three>(&cosets[0].origin, 2), [0, 1]);

        let other = cosets[0].solution_at(1);
        assert_eq!(
            general.grid(fixed, [other.as_slice()].into_iter()),
            [2, 1, 0]
        );
    }

    #[test]
    fn cells_that_move_together_keep_their_difference() {
        let Ok(Reduced::Unsolvable(weights)) =
            example().reduce(&[2, 1, 0], Pricing::FORWARDS, &ample())
        else {
            panic!("the board has no solution");
        };
        assert_eq!(weights, [0, 2, 1]);
    }
}
