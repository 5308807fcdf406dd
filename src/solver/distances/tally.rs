//! Weighs every combination of the regions' cases under every quiet pattern, and tallies the least weights.
//!
//! The combinations of some small regions are laid out once, a byte each, along the lanes of vectors. Each
//! combination of the other regions is then added to all of those together.

use std::cmp::Reverse;

use num_bigint::BigUint;

use super::regions::{Case, Region};
use crate::budget::{Budget, Cpu, Stop};
use crate::solver::minimise::PIECE_NS;

/// The lanes stay within the level-2 cache.
const MOST_LANE_BYTES: usize = 512 << 10;
const MOST_LANES: usize = 1 << 14;
/// The lanes that are weighed together, in registers.
const RUN: usize = 128;
/// The ways in the lanes sum within 64 bits, and their weights stay below half a byte's range.
const MOST_WAY_BITS: f64 = 63.0;
const MOST_WEIGHT: usize = 127;
/// One combination of the regions outside the lanes, beside weighing it.
pub const TURN_NS: f64 = 500.0;

/// One combination in the lanes: its tally, and its weight under each member.
pub fn case_ns(members: f64) -> f64 {
    0.7 + members / 64.0
}

/// Whether the lanes can hold the ways and the weights of so many buttons.
pub fn fits_lanes(buttons: usize, k: u8) -> bool {
    buttons as f64 * f64::from(k).log2() <= MOST_WAY_BITS
        && buttons * usize::from(k - 1) <= MOST_WEIGHT
}

/// How many of the first regions go in the lanes, and how many lanes they fill.
fn lanes(regions: &[Region], k: u8) -> (usize, usize) {
    let (most, mut buttons, mut lanes) = (
        MOST_LANES
            .min(MOST_LANE_BYTES / regions[0].values.len())
            .max(RUN),
        0,
        1,
    );
    let fit = regions.iter().take_while(|region| {
        buttons += region.buttons.len();
        let fits = fits_lanes(buttons, k) && lanes * region.cases.len() <= most;
        lanes *= if fits { region.cases.len() } else { 1 };
        fits
    });
    (fit.count(), lanes)
}

fn turn_ns(regions: &[Region], k: u8) -> f64 {
    let ((inner, lanes), members) = (lanes(regions, k), regions[0].values.len() as f64);
    lanes.next_multiple_of(RUN) as f64 * case_ns(members)
        + (regions.len() - inner) as f64 * (100.0 + members)
        + TURN_NS
}

pub fn estimate_ns(regions: &[Region], k: u8) -> f64 {
    regions[lanes(regions, k).0..]
        .iter()
        .map(|region| region.cases.len() as f64)
        .product::<f64>()
        * turn_ns(regions, k)
}

/// The case of each region in the combination with this number.
fn combination(regions: &[Region], mut number: u64) -> impl Iterator<Item = (&Region, &Case)> {
    regions.iter().map(move |region| {
        let case = &region.cases[(number % region.cases.len() as u64) as usize];
        number /= region.cases.len() as u64;
        (region, case)
    })
}

/// A combination's ways, having set its weight under each member.
fn weigh(regions: &[Region], number: u64, weights: &mut [u32]) -> BigUint {
    weights.fill(0);
    let ways = combination(regions, number).map(|(region, case)| {
        weights
            .iter_mut()
            .zip(&region.values)
            .for_each(|(weight, &value)| *weight += case.weights[usize::from(value)]);
        &case.ways
    });
    ways.product()
}

#[derive(Default)]
struct Sums {
    counts: Vec<BigUint>,
    /// The greatest least weight, with the first turn and the lane that have it.
    heaviest: Option<(usize, Reverse<u64>, usize)>,
}

/// How many cosets have each least weight. It writes a member of a heaviest one into `grid`.
pub fn tally(
    regions: &[Region],
    k: u8,
    grid: &mut [u8],
    budget: &Budget,
) -> Result<Vec<BigUint>, Stop> {
    let ((inner, lane_count), members) = (lanes(regions, k), regions[0].values.len());
    let (inner, outer) = regions.split_at(inner);
    let _lease = budget.reserve(
        lane_count.next_multiple_of(RUN) * (members + size_of::<u64>())
            + budget.threads() * 5 * members,
    )?;
    let (mut runs, mut ways, mut weights) = (
        vec![[0u8; RUN]; lane_count.div_ceil(RUN) * members],
        Vec::new(),
        vec![0; members],
    );
    for lane in 0..lane_count {
        budget.spend(inner.len() * (50 + members))?;
        ways.push(
            u64::try_from(weigh(inner, lane as u64, &mut weights))
                .expect("the lanes have few buttons"),
        );
        runs[lane / RUN * members..]
            .iter_mut()
            .zip(&weights)
            .for_each(|(run, &weight)| run[lane % RUN] = weight as u8);
    }

    let turns = outer.iter().fold(1u64, |turns, region| {
        turns.saturating_mul(region.cases.len() as u64)
    });
    let each = (PIECE_NS / turn_ns(regions, k)).max(1.0) as u64;
    let work = |sums: &mut Sums, piece: u64| {
        let mut weights = vec![0; members];
        for turn in piece * each..turns.min((piece + 1) * each) {
            let outer_ways = weigh(outer, turn, &mut weights);
            let base = weights.iter().copied().min().unwrap_or(0);
            // A member that is heavier by more than a byte holds is never the lightest.
            let offsets = Vec::from_iter(
                weights
                    .iter()
                    .map(|weight| (weight - base).min(u8::MAX.into()) as u8),
            );
            let counts = Cpu::current().run(
                #[inline(always)]
                || count_least(&runs, &offsets, &ways),
            );
            let top = counts.iter().rposition(|&count| count > 0).unwrap_or(0);
            sums.counts.resize(
                sums.counts.len().max(base as usize + top + 1),
                BigUint::ZERO,
            );
            for (sum, &count) in sums.counts[base as usize..]
                .iter_mut()
                .zip(&counts)
                .filter(|(_, count)| **count > 0)
            {
                *sum += &outer_ways * count;
            }
            if sums
                .heaviest
                .is_none_or(|(weight, ..)| base as usize + top > weight)
            {
                let lane = runs
                    .chunks(members)
                    .flat_map(|run| least(run, &offsets))
                    .position(|weight| usize::from(weight) == top);
                sums.heaviest = Some((base as usize + top, Reverse(turn), lane.unwrap_or(0)));
            }
        }
        Ok(true)
    };
    let (sums, outcome) = budget.spread(
        turns.div_ceil(each),
        estimate_ns(regions, k),
        Sums::default,
        work,
    );
    outcome?;

    let (weight, Reverse(turn), lane) = sums
        .iter()
        .filter_map(|sums| sums.heaviest)
        .max()
        .expect("there is a turn");
    for (region, case) in combination(inner, lane as u64).chain(combination(outer, turn)) {
        region
            .buttons
            .iter()
            .zip(&case.presses)
            .for_each(|(&(button, ..), &times)| grid[button] = times);
    }
    Ok((0..=weight)
        .map(|weight| sums.iter().filter_map(|sums| sums.counts.get(weight)).sum())
        .collect())
}

/// In each lane of a run, the least weight under any member.
#[inline(always)]
fn least(run: &[[u8; RUN]], offsets: &[u8]) -> [u8; RUN] {
    let mut least = [u8::MAX; RUN];
    for (weights, &offset) in run.iter().zip(offsets) {
        for lane in 0..RUN {
            least[lane] = least[lane].min(weights[lane].saturating_add(offset));
        }
    }
    least
}

/// The ways that have each least weight.
#[inline(always)]
fn count_least(runs: &[[u8; RUN]], offsets: &[u8], ways: &[u64]) -> [u64; MOST_WEIGHT + 1] {
    // Neighbouring lanes often agree, and would wait for each other in one table.
    const TABLES: usize = 4;
    let mut counts = [[0u64; TABLES]; MOST_WEIGHT + 1];
    for (run, ways) in runs.chunks(offsets.len()).zip(ways.chunks(RUN)) {
        for (lane, (weight, ways)) in least(run, offsets).into_iter().zip(ways).enumerate() {
            let count = &mut counts[usize::from(weight) & MOST_WEIGHT][lane % TABLES];
            *count = count.wrapping_add(*ways);
        }
    }
    counts.map(|tables| tables.iter().sum())
}
