//! Sorts buttons into *regions*, which every quiet pattern moves alike.
//!
//! For the weights of all the members of a coset, it matters only how many buttons of each region
//! have each number of presses. So whole classes of grids, the *cases* of the regions, are weighed
//! at once. A few buttons are held below their step in the kernel, which leaves exactly one grid of
//! each coset.

use std::collections::BTreeMap;

use num_bigint::BigUint;

use crate::budget::{Budget, Lease, Stopped, pace};
use crate::puzzle::Pricing;
use crate::solver::ring::{gcd, normaliser};

/// The nanoseconds of adding a button to a case, beside copying its presses.
const CASE_NS: usize = 200;
/// So many presses are copied in a nanosecond.
const PRESSES_PER_NS: usize = 4;

/// A generator of the kernel.
pub struct QuietGrid {
    pub grid: Vec<u8>,
    /// How many of its multiples add something new.
    pub order: u8,
}

#[derive(Clone, Copy)]
pub struct Button {
    /// The puzzle's index of it.
    pub index: usize,
    /// A quiet pattern presses it this many times its value on the region. It is a unit mod k.
    unit: u8,
    /// It takes each number of presses below this. That is k, unless it is held.
    range: u8,
}

/// Ways of pressing a region that weigh alike under every quiet pattern.
pub struct Case {
    /// Their weight, for each value that a pattern may have on the region.
    pub weights: Vec<u32>,
    pub ways: BigUint,
    /// One of them, with a digit for each of the region's buttons.
    pub presses: Vec<u8>,
}

pub struct Region {
    /// For each member of the kernel, its value here.
    pub values: Vec<u8>,
    pub buttons: Vec<Button>,
    pub cases: Vec<Case>,
}

/// The regions of one part of the kernel, the smallest first, with no cases yet.
pub fn split(
    generators: &[QuietGrid],
    states: u8,
    lease: &mut Lease,
    budget: &Budget,
) -> Result<Vec<Region>, Stopped> {
    let mut regions = Vec::new();
    for (form, buttons) in buttons_by_form(generators, states, budget)? {
        let values = values_of(&form, generators, states);
        budget.spend(pace::ITEM * values.len())?;
        lease.grow(values.len())?;
        regions.push(Region {
            values,
            buttons,
            cases: Vec::new(),
        });
    }
    // Holding a button saves the most where it has a region to itself.
    regions.sort_by_key(|region| region.buttons.len());
    hold_buttons(&mut regions, states);
    Ok(regions)
}

/// A button's *form* is its digit in each generator. Forms that differ by a unit share a region,
/// which goes by the least of them.
fn buttons_by_form(
    generators: &[QuietGrid],
    states: u8,
    budget: &Budget,
) -> Result<BTreeMap<Vec<u8>, Vec<Button>>, Stopped> {
    let mut by_form = BTreeMap::<Vec<u8>, Vec<Button>>::new();
    for index in 0..generators[0].grid.len() {
        budget.spend(generators.len() * usize::from(states))?;
        let form = generators.iter().map(|generator| generator.grid[index]);
        if form.clone().all(|digit| digit == 0) {
            continue;
        }
        let scaled = |unit: u8| Vec::from_iter(form.clone().map(|digit| digit * unit % states));
        let units = (1..states).filter(|&unit| gcd(unit, states) == 1);
        let to_least = units.min_by_key(|&unit| scaled(unit)).unwrap_or(1);
        by_form.entry(scaled(to_least)).or_default().push(Button {
            index,
            // The inverse leads from the region's form back to the button's own.
            unit: normaliser(to_least, states),
            range: states,
        });
    }
    Ok(by_form)
}

/// The value of a form under each member of the kernel, with the first generator counting fastest.
fn values_of(form: &[u8], generators: &[QuietGrid], states: u8) -> Vec<u8> {
    let mut values = vec![0];
    for (&digit, generator) in form.iter().zip(generators) {
        let mut longer = Vec::with_capacity(values.len() * usize::from(generator.order));
        for times in 0..generator.order {
            longer.extend(values.iter().map(|value| (value + digit * times) % states));
        }
        values = longer;
    }
    values
}

/// Narrows the range of each region's first button, so that just one grid of each coset is left.
fn hold_buttons(regions: &mut [Region], states: u8) {
    // These are the members that leave alone every button that is held so far.
    let mut members = Vec::from_iter(0..regions[0].values.len());
    for region in regions {
        // They move this button by the multiples of some step, so they can bring it below that.
        let values = members.iter().map(|&member| region.values[member]);
        region.buttons[0].range = values.fold(states, gcd);
        members.retain(|&member| region.values[member] == 0);
    }
    debug_assert_eq!(members, [0], "no other member is 0 on every region");
}

impl Region {
    /// It has at least a case for each way to share its free buttons among the numbers of presses.
    pub fn fewest_cases(&self, states: u8) -> f64 {
        let is_free = |button: &&Button| button.range == states;
        let free = self.buttons.iter().filter(is_free).count() as f64;
        // That is the binomial coefficient of free + k − 1 over k − 1.
        (1..states)
            .map(|part| (free + f64::from(part)) / f64::from(part))
            .product()
    }

    /// Roughly the nanoseconds of [`Self::list_cases`].
    pub fn listing_ns(&self, states: u8) -> f64 {
        let buttons = self.buttons.len();
        let case_ns = CASE_NS as f64 + buttons as f64 / PRESSES_PER_NS as f64;
        self.fewest_cases(states) * (buttons * usize::from(states)) as f64 * case_ns
    }

    /// Builds the cases up, one button at a time.
    pub fn list_cases(
        &mut self,
        states: u8,
        pricing: Pricing,
        lease: &mut Lease,
        budget: &Budget,
    ) -> Result<(), Stopped> {
        let weight_bytes = size_of::<u32>() * usize::from(states);
        let case_bytes = 2 * (size_of::<Case>() + weight_bytes + 2 * self.buttons.len());
        let mut cases = vec![Case {
            weights: vec![0; states.into()],
            ways: 1u8.into(),
            presses: Vec::new(),
        }];
        for &button in &self.buttons {
            let old_and_new = cases.len() * (1 + usize::from(button.range));
            let _lease = budget.reserve(old_and_new * case_bytes)?;
            cases = with_button(&cases, button, states, pricing, budget)?;
        }
        self.cases = cases;
        lease.grow(self.cases.len() * case_bytes)
    }
}

/// The cases of a region that has one more button, in the order of their weights.
fn with_button(
    cases: &[Case],
    button: Button,
    states: u8,
    pricing: Pricing,
    budget: &Budget,
) -> Result<Vec<Case>, Stopped> {
    let mut by_weights = BTreeMap::new();
    for case in cases {
        for times in 0..button.range {
            budget.spend(CASE_NS + case.presses.len() / PRESSES_PER_NS)?;
            let mut weights = case.weights.clone();
            for (value, weight) in (0..states).zip(&mut weights) {
                let digit = (times + button.unit * value) % states;
                *weight += u32::from(pricing.price(digit));
            }
            // No quiet pattern tells apart ways with the same weights, so the first stands for all.
            let merged = by_weights
                .entry(weights)
                .or_insert_with_key(|weights| Case {
                    weights: Vec::clone(weights),
                    ways: BigUint::ZERO,
                    presses: [&case.presses[..], &[times]].concat(),
                });
            merged.ways += &case.ways;
        }
    }
    Ok(by_weights.into_values().collect())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::solver::fixtures::ample;

    fn regions(grid: &[u8], states: u8) -> Vec<Region> {
        let budget = ample();
        let mut lease = budget.lease();
        let generator = QuietGrid {
            grid: grid.to_vec(),
            order: states,
        };
        let mut regions = split(&[generator], states, &mut lease, &budget).unwrap();
        for region in &mut regions {
            region
                .list_cases(states, Pricing::FORWARDS, &mut lease, &budget)
                .unwrap();
        }
        regions
    }

    /// One of the three buttons is held at 0. Of the other two, none, either or both are pressed,
    /// and the quiet pattern turns a weight w into 3 − w.
    #[test]
    fn three_buttons_that_move_alike_have_three_cases() {
        let regions = regions(&[1, 1, 0, 1], 2);
        assert_eq!(regions.len(), 1);
        let cases = &regions[0].cases;
        let weights = Vec::from_iter(cases.iter().map(|case| case.weights.clone()));
        let ways = Vec::from_iter(cases.iter().map(|case| case.ways.clone()));
        assert_eq!(weights, [[0, 3], [1, 2], [2, 1]]);
        assert_eq!(ways, [1u8, 2, 1].map(BigUint::from));
    }

    #[test]
    fn forms_share_a_region_only_if_they_differ_by_a_unit() {
        // Mod 4, 3 is a unit and 2 is not.
        let regions = regions(&[1, 2, 3], 4);
        assert_eq!(regions[0].values, [0, 2, 0, 2]);
        assert_eq!(regions[1].values, [0, 1, 2, 3]);
        assert_eq!(regions[1].buttons.len(), 2);

        // Each region holds a button below 2, which leaves one grid in four.
        assert_eq!(regions[0].buttons[0].range, 2);
        assert_eq!(regions[1].buttons[0].range, 2);
    }
}
