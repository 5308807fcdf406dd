//! Sorts buttons into *regions*, which every quiet pattern moves alike.
//!
//! A solvable board is a coset of the kernel, and its distance is the least weight in it. For the weights of all
//! its members, it matters only how many buttons of each region have each number of presses. So whole classes of
//! grids are weighed at once. A few buttons are held below their step in the kernel, which leaves exactly one grid
//! of each coset. Parts of the kernel that share no button are counted apart, and their polynomials multiplied.

use std::collections::BTreeMap;

use num_bigint::BigUint;

use super::tally;
use crate::budget::{Budget, Lease, Stop};
use crate::solver::Plan;
use crate::solver::ring::{gcd, normaliser};
use crate::solver::sparse::Groups;

/// The most members of one part of the kernel.
const MOST_MEMBERS: f64 = (1 << 16) as f64;
/// Adding a button to a case of a region, and adding two counts, beside their lengths.
const CASE_NS: f64 = 200.0;
const SUM_NS: f64 = 10.0;

/// Ways of pressing a region that weigh alike under every quiet pattern.
#[derive(Clone)]
pub struct Case {
    /// Their weight, for each value that a pattern may have on the region.
    pub weights: Vec<u32>,
    pub ways: BigUint,
    /// One of them.
    pub presses: Vec<u8>,
}

pub struct Region {
    /// For each member of the kernel, its value here.
    pub values: Vec<u8>,
    /// Each button, with the unit by which it differs from that value, and how many numbers of presses it takes.
    pub buttons: Vec<(usize, u8, u8)>,
    pub cases: Vec<Case>,
}

pub struct Regions {
    states: u8,
    parts: Vec<Vec<Region>>,
    /// The hardest presses of the buttons that no quiet pattern has, and 0 for the others.
    lone: Vec<u8>,
    _lease: Lease,
}

impl Regions {
    /// `None` if counting would take over `horizon` nanoseconds.
    pub fn new(plan: &Plan, horizon: f64, budget: &Budget) -> Result<Option<Self>, Stop> {
        let (rules, k) = (plan.rules(), plan.rules().states());
        let (longest, words) = (
            plan.pressable() * usize::from(k - 1) + 1,
            plan.pressable() / 16 + 1,
        );
        let mut left = horizon
            - (longest as f64).powi(2) * (SUM_NS + words as f64 * f64::from(k).log2() / 8.0);
        if left < 0.0 {
            return Ok(None);
        }
        let mut lease = budget.reserve(
            plan.nullity() * rules.button_count()
                + 3 * longest * (size_of::<BigUint>() + 8 * words),
        )?;
        let patterns = plan.quiet_patterns(usize::MAX, budget)?;
        let (mut groups, mut owners) = (
            Groups::new(patterns.len()),
            vec![None; rules.button_count()],
        );
        for (index, (pattern, _)) in (0..).zip(&patterns) {
            budget.spend(pattern.len())?;
            owners
                .iter_mut()
                .zip(pattern)
                .filter(|(_, times)| **times > 0)
                .for_each(|(owner, _)| groups.join(*owner.get_or_insert(index), index));
        }
        let mut members = BTreeMap::<u32, Vec<_>>::new();
        (0..).zip(&patterns).for_each(|(index, pattern)| {
            members
                .entry(groups.leader(index))
                .or_default()
                .push(pattern)
        });

        let mut parts = Vec::new();
        for generators in members.into_values() {
            let members: f64 = generators
                .iter()
                .map(|(_, order)| f64::from(*order))
                .product();
            if members > MOST_MEMBERS {
                return Ok(None);
            }
            let mut regions = split(&generators, k, &mut lease, budget)?;
            // A region has at least a case for each way to share its free buttons among the numbers of presses.
            let fewest = |region: &Region| {
                let free = region.buttons.iter().filter(|button| button.2 == k).count() as f64;
                (1..k)
                    .map(|part| (free + f64::from(part)) / f64::from(part))
                    .product::<f64>()
            };
            let building = |region: &Region| {
                fewest(region)
                    * (region.buttons.len() * usize::from(k)) as f64
                    * (CASE_NS + region.buttons.len() as f64 / 4.0)
            };
            left -= regions.iter().map(building).sum::<f64>();
            let turns: f64 = regions
                .iter()
                .filter(|region| !tally::fits_lanes(region.buttons.len(), k))
                .map(fewest)
                .product();
            if left
                < (regions.iter().map(fewest).product::<f64>() * tally::case_ns(members))
                    .max(turns * tally::TURN_NS)
            {
                return Ok(None);
            }
            regions
                .iter_mut()
                .try_for_each(|region| region.list_cases(k, &mut lease, budget))?;
            left -= tally::estimate_ns(&regions, k);
            parts.push(regions);
        }
        let lone = Vec::from_iter((0..rules.button_count()).map(|button| {
            if rules.is_pressable(button) && owners[button].is_none() {
                k - 1
            } else {
                0
            }
        }));
        Ok((left >= 0.0).then(|| Self {
            states: k,
            parts,
            lone,
            _lease: lease,
        }))
    }

    /// How many cosets have each least weight, and a lightest grid of a heaviest one, or one in its coset.
    pub fn count(&self, budget: &Budget) -> Result<(Vec<BigUint>, Vec<u8>), Stop> {
        let (mut counts, mut grid) = (vec![BigUint::from(1u8)], self.lone.clone());
        for regions in &self.parts {
            counts = product(
                &counts,
                &tally::tally(regions, self.states, &mut grid, budget)?,
                budget,
            )?;
        }
        for _ in self.lone.iter().filter(|&&times| times > 0) {
            budget.spend(counts.len() * usize::from(self.states) * 50)?;
            let window = |last: usize| {
                counts[(last + 1).saturating_sub(self.states.into())..counts.len().min(last + 1)]
                    .iter()
                    .sum()
            };
            counts = (0..counts.len() + usize::from(self.states) - 1)
                .map(window)
                .collect();
        }
        Ok((counts, grid))
    }
}

fn product(a: &[BigUint], b: &[BigUint], budget: &Budget) -> Result<Vec<BigUint>, Stop> {
    let mut product = vec![BigUint::ZERO; a.len() + b.len() - 1];
    for (at, a) in a.iter().enumerate() {
        budget.spend(b.len() * (50 + a.bits() as usize / 8))?;
        product[at..]
            .iter_mut()
            .zip(b)
            .for_each(|(sum, b)| *sum += a * b);
    }
    Ok(product)
}

/// The regions of one part of the kernel, the smallest first, with no cases yet.
fn split(
    generators: &[&(Vec<u8>, u8)],
    k: u8,
    lease: &mut Lease,
    budget: &Budget,
) -> Result<Vec<Region>, Stop> {
    // A button's form is its digit in each generator. Forms that differ by a unit share a region.
    let mut forms = BTreeMap::<Vec<u8>, Vec<_>>::new();
    for button in 0..generators[0].0.len() {
        budget.spend(generators.len() * usize::from(k))?;
        let scaled = |unit: u8| {
            Vec::from_iter(
                generators
                    .iter()
                    .map(|(pattern, _)| pattern[button] * unit % k),
            )
        };
        if generators.iter().any(|(pattern, _)| pattern[button] > 0) {
            let unit = (1..k)
                .filter(|&unit| gcd(unit, k) == 1)
                .min_by_key(|&unit| scaled(unit))
                .unwrap_or(1);
            forms
                .entry(scaled(unit))
                .or_default()
                .push((button, normaliser(unit, k), k));
        }
    }
    let mut regions = Vec::new();
    for (form, buttons) in forms {
        let mut values = vec![0];
        for (&digit, (_, order)) in form.iter().zip(generators) {
            values = (0..*order)
                .flat_map(|times| values.iter().map(move |value| (value + digit * times) % k))
                .collect();
        }
        budget.spend(4 * values.len())?;
        lease.grow(values.len())?;
        regions.push(Region {
            values,
            buttons,
            cases: Vec::new(),
        });
    }
    // Holding a button saves the most where it has a region to itself.
    regions.sort_by_key(|region| region.buttons.len());
    let mut members = Vec::from_iter(0..regions[0].values.len());
    for region in &mut regions {
        region.buttons[0].2 = members
            .iter()
            .fold(k, |step, &member| gcd(step, region.values[member]));
        members.retain(|&member| region.values[member] == 0);
    }
    Ok(regions)
}

impl Region {
    fn list_cases(&mut self, k: u8, lease: &mut Lease, budget: &Budget) -> Result<(), Stop> {
        let case_bytes =
            2 * (size_of::<Case>() + size_of::<u32>() * usize::from(k) + 2 * self.buttons.len());
        let mut cases = vec![Case {
            weights: vec![0; k.into()],
            ways: 1u8.into(),
            presses: Vec::new(),
        }];
        for &(_, unit, range) in &self.buttons {
            let (mut next, _lease) = (
                BTreeMap::new(),
                budget.reserve(cases.len() * (1 + usize::from(range)) * case_bytes)?,
            );
            for (case, times) in cases
                .iter()
                .flat_map(|case| (0..range).map(move |times| (case, times)))
            {
                budget.spend(CASE_NS as usize + case.presses.len() / 4)?;
                let weights = Vec::from_iter(
                    (0..k)
                        .zip(&case.weights)
                        .map(|(value, weight)| weight + u32::from((times + unit * value) % k)),
                );
                let new = |weights: &Vec<u32>| Case {
                    weights: weights.clone(),
                    ways: BigUint::ZERO,
                    presses: [&case.presses[..], &[times]].concat(),
                };
                next.entry(weights).or_insert_with_key(new).ways += &case.ways;
            }
            cases = next.into_values().collect();
        }
        self.cases = cases;
        lease.grow(self.cases.len() * case_bytes)
    }
}
