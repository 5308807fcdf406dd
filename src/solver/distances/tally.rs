//! Weighs every combination of the regions' cases under every quiet pattern, and tallies the least
//! weights.
//!
//! The combinations of some small regions, the *inner* ones, are laid out once, a byte each, along
//! the lanes of vectors. Each combination of the outer regions, a *turn*, is then added to all of
//! those together.

use std::cmp::Reverse;

use num_bigint::BigUint;

use super::region::{Case, Region};
use crate::budget::{Budget, Cpu, Stopped, pace};
use crate::solver::minimise::PIECE_NS;

/// The lanes stay within the level-2 cache.
const MOST_LANE_BYTES: usize = 512 << 10;
const MOST_LANES: usize = 1 << 14;
/// The lanes that are weighed together, in registers.
const RUN: usize = 128;
/// The ways in the lanes sum within 64 bits.
const MOST_WAY_BITS: f64 = 63.0;
/// The weights in the lanes stay below half a byte's range.
const MOST_WEIGHT: usize = 127;

/// The nanoseconds of a turn, beside weighing it and the lanes.
const TURN_NS: f64 = 500.0;
/// The nanoseconds of an outer region in a turn, beside one for each member.
const OUTER_REGION_NS: f64 = 100.0;
/// The nanoseconds of tallying one lane in a turn.
const TALLY_NS: f64 = 0.7;
/// In a nanosecond, one lane is weighed under so many members.
const MEMBERS_PER_NS: f64 = 64.0;

/// How many members the regions' part of the kernel has.
fn members(regions: &[Region]) -> usize {
    regions[0].values.len()
}

/// The nanoseconds of one lane in one turn.
fn lane_ns(regions: &[Region]) -> f64 {
    TALLY_NS + members(regions) as f64 / MEMBERS_PER_NS
}

/// Whether the lanes can hold the ways and the weights of so many buttons. No digit costs more
/// than the highest does forwards.
fn fits_lanes(buttons: usize, states: u8) -> bool {
    buttons as f64 * libm::log2(states.into()) <= MOST_WAY_BITS
        && buttons * usize::from(states - 1) <= MOST_WEIGHT
}

/// The least nanoseconds that [`tally`] can take, for regions whose cases are not yet listed.
pub fn least_ns(regions: &[Region], states: u8) -> f64 {
    let fewest_cases = |region: &Region| region.fewest_cases(states);
    let combinations: f64 = regions.iter().map(fewest_cases).product();
    let turns: f64 = regions
        .iter()
        .filter(|region| !fits_lanes(region.buttons.len(), states))
        .map(fewest_cases)
        .product();
    (combinations * lane_ns(regions)).max(turns * TURN_NS)
}

/// The nanoseconds that [`tally`] takes.
pub fn estimate_ns(regions: &[Region], states: u8) -> f64 {
    LaneSplit::of(regions, states).total_ns()
}

/// How many cosets have each least weight. It writes a member of a heaviest one into `grid`.
pub fn tally(
    regions: &[Region],
    states: u8,
    grid: &mut [u8],
    budget: &Budget,
) -> Result<Vec<BigUint>, Stopped> {
    let split = LaneSplit::of(regions, states);
    let members = members(regions);
    let lane_bytes = split.lanes.next_multiple_of(RUN) * (members + size_of::<u64>());
    // Each thread has a turn's weight and offset for each member.
    let thread_bytes = (size_of::<u32>() + size_of::<u8>()) * members;
    let _lease = budget.reserve(lane_bytes + budget.threads() * thread_bytes)?;
    let lanes = Lanes::new(&split, members, budget)?;

    let turns = split.turns();
    let piece_turns = (PIECE_NS / split.turn_ns).max(1.0) as u64;
    let work = |sums: &mut Sums, piece: u64| {
        let mut weights = vec![0; members];
        for turn in piece * piece_turns..turns.min((piece + 1) * piece_turns) {
            let ways = weigh(split.outer, turn, &mut weights);
            sums.add_turn(turn, &weights, &ways, &lanes);
        }
        Ok(true)
    };
    let pieces = turns.div_ceil(piece_turns);
    let (all_sums, outcome) = budget.spread(pieces, split.total_ns(), Sums::default, work);
    outcome?;

    let heaviest = all_sums.iter().filter_map(|sums| sums.heaviest).max();
    let heaviest = heaviest.expect("there is a turn");
    write_presses(split.inner, heaviest.lane as u64, grid);
    write_presses(split.outer, heaviest.turn.0, grid);
    let count_at = |weight: usize| {
        let counts = all_sums.iter().filter_map(|sums| sums.counts.get(weight));
        counts.sum()
    };
    Ok((0..=heaviest.weight).map(count_at).collect())
}

/// Which regions go in the lanes.
struct LaneSplit<'a> {
    inner: &'a [Region],
    outer: &'a [Region],
    /// How many combinations the inner regions have.
    lanes: usize,
    turn_ns: f64,
}

impl<'a> LaneSplit<'a> {
    /// It takes as many of the first regions as fit.
    fn of(regions: &'a [Region], states: u8) -> Self {
        let most_lanes = (MOST_LANE_BYTES / members(regions)).clamp(RUN, MOST_LANES);
        let mut inner_len = 0;
        let mut buttons = 0;
        let mut lanes = 1;
        for region in regions {
            buttons += region.buttons.len();
            if !fits_lanes(buttons, states) || lanes * region.cases.len() > most_lanes {
                break;
            }
            lanes *= region.cases.len();
            inner_len += 1;
        }

        let (inner, outer) = regions.split_at(inner_len);
        let inner_ns = lanes.next_multiple_of(RUN) as f64 * lane_ns(regions);
        let outer_ns = outer.len() as f64 * (OUTER_REGION_NS + members(regions) as f64);
        Self {
            inner,
            outer,
            lanes,
            turn_ns: inner_ns + outer_ns + TURN_NS,
        }
    }

    fn turns(&self) -> u64 {
        let cases = self.outer.iter().map(|region| region.cases.len() as u64);
        cases.fold(1, u64::saturating_mul)
    }

    fn total_ns(&self) -> f64 {
        let cases = self.outer.iter().map(|region| region.cases.len() as f64);
        cases.product::<f64>() * self.turn_ns
    }
}

/// A combination's number has a place for each region, the first lowest. This takes the lowest
/// place off it, and gives the case that it names.
#[inline]
fn take_case<'a>(region: &'a Region, number: &mut u64) -> &'a Case {
    let radix = region.cases.len() as u64;
    let case = &region.cases[(*number % radix) as usize];
    *number /= radix;
    case
}

/// Sets a combination's weight under each member, and gives its ways.
fn weigh(regions: &[Region], mut number: u64, weights: &mut [u32]) -> BigUint {
    weights.fill(0);
    let mut ways = BigUint::from(1u8);
    for region in regions {
        let case = take_case(region, &mut number);
        for (weight, &value) in weights.iter_mut().zip(&region.values) {
            *weight += case.weights[usize::from(value)];
        }
        ways *= &case.ways;
    }
    ways
}

/// Writes one of a combination's ways into `grid`.
fn write_presses(regions: &[Region], mut number: u64, grid: &mut [u8]) {
    for region in regions {
        let case = take_case(region, &mut number);
        for (button, &times) in region.buttons.iter().zip(&case.presses) {
            grid[button.index] = times;
        }
    }
}

/// Every combination of the inner regions.
struct Lanes {
    /// For each run of lanes in turn, their weights under each member.
    runs: Vec<[u8; RUN]>,
    /// The ways of each lane.
    ways: Vec<u64>,
}

impl Lanes {
    fn new(split: &LaneSplit, members: usize, budget: &Budget) -> Result<Self, Stopped> {
        let mut runs = vec![[0u8; RUN]; split.lanes.div_ceil(RUN) * members];
        let mut ways = Vec::new();
        let mut weights = vec![0; members];
        for lane in 0..split.lanes {
            budget.spend(split.inner.len() * (pace::RECORD + members))?;
            let lane_ways = weigh(split.inner, lane as u64, &mut weights);
            ways.push(u64::try_from(lane_ways).expect("the lanes have few buttons"));
            for (run, &weight) in runs[lane / RUN * members..].iter_mut().zip(&weights) {
                debug_assert!(weight as usize <= MOST_WEIGHT);
                run[lane % RUN] = weight as u8;
            }
        }
        Ok(Self { runs, ways })
    }

    /// The first lane whose least weight, with these offsets, is the one given.
    fn first_with_least(&self, weight: usize, offsets: &[u8]) -> usize {
        let runs = self.runs.chunks(offsets.len());
        let mut weights = runs.flat_map(|run| least(run, offsets));
        let lane = weights.position(|least| usize::from(least) == weight);
        lane.expect("a lane has that weight")
    }
}

/// A combination and its least weight. The greatest is the heaviest, and of those the one in the
/// first turn, however the turns were shared among threads.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Heaviest {
    weight: usize,
    turn: Reverse<u64>,
    lane: usize,
}

/// What one thread has tallied.
#[derive(Default)]
struct Sums {
    /// How many cosets have each least weight.
    counts: Vec<BigUint>,
    heaviest: Option<Heaviest>,
}

impl Sums {
    /// Tallies every lane together with a turn, which has these `weights` and `ways`.
    fn add_turn(&mut self, turn: u64, weights: &[u32], ways: &BigUint, lanes: &Lanes) {
        // The lanes need only how far each member is above the turn's lightest. One that is heavier
        // by more than a byte holds is never the lightest in any lane.
        let base = weights.iter().copied().min().unwrap_or(0);
        let offset = |weight: &u32| (weight - base).min(u8::MAX.into()) as u8;
        let offsets = Vec::from_iter(weights.iter().map(offset));
        let counts = Cpu::current().run(
            #[inline(always)]
            || count_least(&lanes.runs, &offsets, &lanes.ways),
        );

        let base = base as usize;
        let top = counts.iter().rposition(|&count| count > 0).unwrap_or(0);
        let weight = base + top;
        if self.counts.len() <= weight {
            self.counts.resize(weight + 1, BigUint::ZERO);
        }
        for (sum, &count) in self.counts[base..].iter_mut().zip(&counts) {
            if count > 0 {
                *sum += ways * count;
            }
        }

        if self.heaviest.is_none_or(|known| weight > known.weight) {
            self.heaviest = Some(Heaviest {
                weight,
                turn: Reverse(turn),
                lane: lanes.first_with_least(top, &offsets),
            });
        }
    }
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
    debug_assert!(offsets.contains(&0));
    // Neighbouring lanes often agree, and would wait for each other in one table.
    const TABLES: usize = 4;
    let mut counts = [[0u64; TABLES]; MOST_WEIGHT + 1];
    for (run, ways) in runs.chunks(offsets.len()).zip(ways.chunks(RUN)) {
        for (lane, (weight, ways)) in least(run, offsets).into_iter().zip(ways).enumerate() {
            // Some member has no offset, so the least weight is within the table. The mask changes
            // nothing, and only spares a check of the index.
            let count = &mut counts[usize::from(weight) & MOST_WEIGHT][lane % TABLES];
            *count = count.wrapping_add(*ways);
        }
    }
    counts.map(|tables| tables.iter().sum())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_lane_counts_at_its_least_weight() {
        let mut runs = [[0; RUN]; 2];
        runs[0][..3].copy_from_slice(&[0, 4, 3]);
        runs[1][..3].copy_from_slice(&[5, 1, 9]);
        // The second member is 2 heavier in this turn, so the three lanes weigh 0, 3 and 3.
        let counts = count_least(&runs, &[0, 2], &[1, 10, 100]);
        assert_eq!(counts[..5], [1, 0, 0, 110, 0]);
    }

    #[test]
    fn the_lanes_are_bounded_by_ways_or_by_weights() {
        // With 2 states, 63 buttons have 2⁶³ ways. With 16, nine buttons weigh up to 135.
        assert!(fits_lanes(63, 2) && !fits_lanes(64, 2));
        assert!(fits_lanes(8, 16) && !fits_lanes(9, 16));
    }
}
