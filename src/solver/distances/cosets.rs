//! Counts the cosets of a small kernel by their least weight.
//!
//! A solvable board is a coset of the kernel, and its distance is the least weight in it. The
//! counts are kept as a polynomial, whose coefficient of xʷ is how many cosets have the least
//! weight w. The kernel's generators fall into *parts* that share no button. Those are counted
//! apart, each by a `tally` over its regions, and their polynomials multiplied.

use std::collections::BTreeMap;

use num_bigint::BigUint;

use super::region::{self, QuietGrid, Region};
use super::tally;
use crate::budget::{Budget, Lease, Stopped, pace};
use crate::puzzle::{Pricing, Rules};
use crate::solver::Plan;
use crate::solver::groups::Groups;

/// The most members of one part of the kernel.
const MOST_MEMBERS: f64 = (1 << 16) as f64;
/// The nanoseconds of adding two counts, beside their lengths, as the estimate has them.
const SUM_NS: f64 = 10.0;
/// A word of a count holds the ways of so many buttons, even with 16 states.
const BUTTONS_IN_A_WORD: usize = 16;
/// The most polynomials that are held at once: two factors and their product.
const POLYNOMIALS: usize = 3;

pub struct Cosets {
    states: u8,
    pricing: Pricing,
    /// The regions of each part of the kernel.
    parts: Vec<Vec<Region>>,
    /// The hardest presses of the buttons that no quiet pattern has, and 0 for the others.
    lone: Vec<u8>,
    _lease: Lease,
}

pub struct Weights {
    /// How many cosets have each least weight.
    pub counts: Vec<BigUint>,
    /// A grid in a coset with the greatest least weight. It need not be the lightest there.
    pub hardest_grid: Vec<u8>,
}

impl Cosets {
    /// `None` if counting would take over `horizon` nanoseconds.
    pub fn new(plan: &Plan, horizon: f64, budget: &Budget) -> Result<Option<Self>, Stopped> {
        let rules = plan.rules();
        let states = rules.states();
        let pricing = rules.pricing();
        let size = PolynomialSize::of(plan);
        let mut ns_left = horizon - size.products_ns(states);
        if ns_left < 0.0 {
            return Ok(None);
        }
        let generator_bytes = plan.nullity() * rules.button_count();
        let mut lease = budget.reserve(generator_bytes + POLYNOMIALS * size.bytes())?;

        let partition = Partition::of(plan, budget)?;
        let mut parts = Vec::new();
        for generators in &partition.parts {
            let orders = generators.iter().map(|one| f64::from(one.order));
            if orders.product::<f64>() > MOST_MEMBERS {
                return Ok(None);
            }
            let mut regions = region::split(generators, states, &mut lease, budget)?;
            // Listing the cases may itself be too long, so it is judged first by the fewest.
            let listings = regions.iter().map(|region| region.listing_ns(states));
            ns_left -= listings.sum::<f64>();
            if ns_left < tally::least_ns(&regions, states) {
                return Ok(None);
            }
            for region in &mut regions {
                region.list_cases(states, pricing, &mut lease, budget)?;
            }
            ns_left -= tally::estimate_ns(&regions, states);
            parts.push(regions);
        }
        if ns_left < 0.0 {
            return Ok(None);
        }
        Ok(Some(Self {
            states,
            pricing,
            parts,
            lone: partition.lone_presses(rules),
            _lease: lease,
        }))
    }

    pub fn weigh(&self, budget: &Budget) -> Result<Weights, Stopped> {
        let mut counts = vec![BigUint::from(1u8)];
        let mut hardest_grid = self.lone.clone();
        for regions in &self.parts {
            let part_counts = tally::tally(regions, self.states, &mut hardest_grid, budget)?;
            counts = product(&counts, &part_counts, budget)?;
        }
        for &times in &self.lone {
            if times > 0 {
                budget.spend(counts.len() * usize::from(self.states) * pace::RECORD)?;
                counts = with_lone_button(&counts, self.states, self.pricing);
            }
        }
        Ok(Weights {
            counts,
            hardest_grid,
        })
    }
}

/// A bound on the size of a polynomial of counts.
struct PolynomialSize {
    terms: usize,
    words_each: usize,
}

impl PolynomialSize {
    fn of(plan: &Plan) -> Self {
        let rules = plan.rules();
        let dearest = usize::from(rules.pricing().dearest(rules.states()));
        Self {
            terms: plan.pressable() * dearest + 1,
            words_each: plan.pressable() / BUTTONS_IN_A_WORD + 1,
        }
    }

    fn bytes(&self) -> usize {
        self.terms * (size_of::<BigUint>() + size_of::<u64>() * self.words_each)
    }

    /// The nanoseconds of all the products, in which each term meets each other about once.
    fn products_ns(&self, states: u8) -> f64 {
        let length_ns = self.words_each as f64 * libm::log2(states.into()) / 8.0;
        let terms = self.terms as f64;
        terms * terms * (SUM_NS + length_ns)
    }
}

/// The kernel's generators, in parts that share no button.
struct Partition {
    parts: Vec<Vec<QuietGrid>>,
    /// For each button, the first generator that presses it.
    owners: Vec<Option<u32>>,
}

impl Partition {
    fn of(plan: &Plan, budget: &Budget) -> Result<Self, Stopped> {
        let patterns = plan.quiet_patterns(usize::MAX, budget)?;
        let mut groups = Groups::new(patterns.len());
        let mut owners = vec![None; plan.rules().button_count()];
        for (index, (grid, _)) in (0..).zip(&patterns) {
            budget.spend(grid.len())?;
            for (owner, &times) in owners.iter_mut().zip(grid) {
                // All who press a button join its owner, and so each other.
                if times > 0 {
                    let owner = *owner.get_or_insert(index);
                    groups.join(owner, index);
                }
            }
        }

        let mut parts = BTreeMap::<u32, Vec<QuietGrid>>::new();
        for (index, (grid, order)) in (0..).zip(patterns) {
            let part = parts.entry(groups.leader(index)).or_default();
            part.push(QuietGrid { grid, order });
        }
        Ok(Self {
            parts: parts.into_values().collect(),
            owners,
        })
    }

    /// A grid with the dearest digit on each button that no generator has.
    fn lone_presses(&self, rules: &Rules) -> Vec<u8> {
        let mut grid = vec![0; rules.button_count()];
        for (button, owner) in self.owners.iter().enumerate() {
            if owner.is_none() && rules.is_pressable(button) {
                grid[button] = rules.pricing().dearest(rules.states());
            }
        }
        grid
    }
}

fn product(left: &[BigUint], right: &[BigUint], budget: &Budget) -> Result<Vec<BigUint>, Stopped> {
    let mut product = vec![BigUint::ZERO; left.len() + right.len() - 1];
    for (weight, factor) in left.iter().enumerate() {
        let factor_bytes = factor.bits() as usize / 8;
        budget.spend(right.len() * (pace::RECORD + factor_bytes))?;
        for (sum, count) in product[weight..].iter_mut().zip(right) {
            *sum += factor * count;
        }
    }
    Ok(product)
}

/// The counts with one more button that no quiet pattern has. Each number of its presses makes a
/// coset of its own, which is heavier by their price.
fn with_lone_button(counts: &[BigUint], states: u8, pricing: Pricing) -> Vec<BigUint> {
    let mut sums = vec![BigUint::ZERO; counts.len() + usize::from(pricing.dearest(states))];
    for times in 0..states {
        let heavier = &mut sums[usize::from(pricing.price(times))..];
        for (sum, count) in heavier.iter_mut().zip(counts) {
            *sum += count;
        }
    }
    sums
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::solver::fixtures::ample;

    fn polynomial(counts: &[u8]) -> Vec<BigUint> {
        counts.iter().copied().map(BigUint::from).collect()
    }

    #[test]
    fn parts_multiply() {
        // (1 + 2x)(1 + 3x) = 1 + 5x + 6x²
        let budget = ample();
        let both = product(&polynomial(&[1, 2]), &polynomial(&[1, 3]), &budget);
        assert_eq!(both.unwrap(), polynomial(&[1, 5, 6]));
    }

    #[test]
    fn a_lone_button_adds_each_number_of_presses() {
        // (1 + 2x)(1 + x + x²) = 1 + 3x + 3x² + 2x³
        let counts = with_lone_button(&polynomial(&[1, 2]), 3, Pricing::FORWARDS);
        assert_eq!(counts, polynomial(&[1, 3, 3, 2]));

        // Both ways, it is (1 + 2x)(1 + 2x).
        let counts = with_lone_button(&polynomial(&[1, 2]), 3, Pricing::both_ways(3));
        assert_eq!(counts, polynomial(&[1, 4, 4]));
    }
}
