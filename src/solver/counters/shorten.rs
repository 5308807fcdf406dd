//! Trades a lattice's basis for one of short patterns that are nearly at right angles (Lenstra,
//! Lenstra and Lovász, 1982).
//!
//! The last patterns of such a basis stand furthest out of the plane of those before them. So few
//! of their multiples lie among the wanted solutions, and a search that fixes them first has few
//! branches.
//!
//! Floats only choose the trades. Those are made in whole numbers, so a rounding error can cost
//! time, but never a solution.

use std::mem;

use super::int::Int;
use super::probe::{Halt, Probe};
use crate::budget::Cpu;

/// Two patterns swap if the later stands out less than the earlier would, by this factor squared.
const LEAST_GAIN: f64 = 0.9;
/// A pattern is taken out of another if it fits more than half, and a margin for rounding.
const HALF: f64 = 0.51;
/// After a multiple as large as this, the floats have lost too many digits to go on from.
const LARGE_MULTIPLE: f64 = 1e6;
/// Larger coordinates count as this, so that their squares stay finite.
const LARGEST: f64 = 1e150;
/// Sums are kept in so many lanes, which the compiler makes into vectors.
const LANES: usize = 16;

/// `measure` gives a pattern's coordinates, in which the wanted solutions should fill a ball. It
/// must be linear.
pub fn shorten(
    basis: &mut [Vec<Int>],
    measure: impl Fn(&[Int], &mut Vec<f64>),
    probe: &mut Probe,
) -> Result<(), Halt> {
    let mut own = Measured::default();
    // Each swap moves a pattern by one place, so sorting saves most of them.
    basis.sort_by_cached_key(|pattern| {
        own.measure(pattern, &measure);
        dot(&own.upright, &own.upright).to_bits()
    });

    let mut done: Vec<Measured> = Vec::with_capacity(basis.len());
    while done.len() < basis.len() {
        let at = done.len();
        let (earlier, rest) = basis.split_at_mut(at);
        own.reduce(&mut rest[0], earlier, &done, &measure, probe)?;
        if done.last().is_some_and(|last| own.belongs_before(last)) {
            basis.swap(at - 1, at);
            done.pop();
        } else {
            done.push(mem::take(&mut own));
        }
    }
    Ok(())
}

/// Takes multiples of a basis out of a pattern, until it is nearly as short as they can make it.
pub fn round_off(pattern: &mut [Int], basis: &[Vec<Int>], probe: &mut Probe) -> Result<(), Halt> {
    let as_it_is = |pattern: &[Int], coordinates: &mut Vec<f64>| {
        coordinates.extend(pattern.iter().map(Int::to_f64));
    };
    let mut done = Vec::with_capacity(basis.len());
    for other in basis {
        probe.spend(other.len() * done.len())?;
        let mut measured = Measured::default();
        measured.measure(other, as_it_is);
        measured.stand_out_from(&done);
        done.push(measured);
    }
    Measured::default().reduce(pattern, basis, &done, as_it_is, probe)
}

/// A pattern in floats.
#[derive(Default)]
struct Measured {
    /// Its coordinates, and then the part of them that is at right angles to all earlier patterns.
    upright: Vec<f64>,
    /// The squared length of that part.
    height: f64,
    /// How many times the upright part of each earlier pattern fits into it.
    shares: Vec<f64>,
}

impl Measured {
    fn measure(&mut self, pattern: &[Int], measure: impl Fn(&[Int], &mut Vec<f64>)) {
        self.upright.clear();
        measure(pattern, &mut self.upright);
        for coordinate in &mut self.upright {
            *coordinate = coordinate.clamp(-LARGEST, LARGEST);
        }
        let len = self.upright.len().next_multiple_of(LANES);
        self.upright.resize(len, 0.0);
    }

    /// Takes the nearest multiple of each of the `earlier` patterns out of this one, and measures it.
    /// They are `measured` already.
    fn reduce(
        &mut self,
        pattern: &mut [Int],
        earlier: &[Vec<Int>],
        measured: &[Self],
        measure: impl Fn(&[Int], &mut Vec<f64>),
        probe: &mut Probe,
    ) -> Result<(), Halt> {
        loop {
            probe.spend(pattern.len() * (4 + earlier.len() / 2))?;
            self.measure(pattern, &measure);
            self.stand_out_from(measured);

            // This leaves its upright part as it is.
            let mut largest_multiple = 0.0f64;
            for (place, other) in measured.iter().enumerate().rev() {
                if self.shares[place].abs() > HALF {
                    let multiple = self.shares[place].round();
                    take_out(pattern, &earlier[place], multiple, probe)?;
                    subtract(&mut self.shares, &other.shares, multiple);
                    self.shares[place] -= multiple;
                    largest_multiple = largest_multiple.max(multiple.abs());
                }
            }
            if largest_multiple <= LARGE_MULTIPLE {
                return Ok(());
            }
        }
    }

    /// Gram and Schmidt's process.
    fn stand_out_from(&mut self, earlier: &[Self]) {
        self.shares.clear();
        Cpu::current().run(
            #[inline(always)]
            || {
                for other in earlier {
                    let share = dot(&self.upright, &other.upright) / other.height;
                    if share != 0.0 {
                        subtract(&mut self.upright, &other.upright, share);
                    }
                    self.shares.push(share);
                }
            },
        );
        self.height = dot(&self.upright, &self.upright).max(f64::MIN_POSITIVE);
    }

    /// Whether it would stand out much less than the pattern before it does, in that one's place.
    fn belongs_before(&self, last: &Self) -> bool {
        let share = self.shares[self.shares.len() - 1];
        self.height + share * share * last.height < LEAST_GAIN * last.height
    }
}

fn take_out(
    pattern: &mut [Int],
    other: &[Int],
    multiple: f64,
    probe: &mut Probe,
) -> Result<(), Halt> {
    let multiple = Int::nearest(-multiple);
    let mut ns = 0;
    for (times, others) in pattern.iter_mut().zip(other) {
        times.add_product(&multiple, others);
        ns += Int::step_ns(times.words());
    }
    probe.spend(ns)
}

#[inline(always)]
fn subtract(coordinates: &mut [f64], other: &[f64], multiple: f64) {
    for (coordinate, others) in coordinates.iter_mut().zip(other) {
        *coordinate -= multiple * others;
    }
}

#[inline(always)]
fn dot(one: &[f64], other: &[f64]) -> f64 {
    let mut sums = [0.0; LANES];
    let pairs = one
        .as_chunks::<LANES>()
        .0
        .iter()
        .zip(other.as_chunks::<LANES>().0);
    for (ones, others) in pairs {
        for lane in 0..LANES {
            sums[lane] += ones[lane] * others[lane];
        }
    }
    // Halving keeps the sums side by side.
    for width in [8, 4, 2, 1] {
        for lane in 0..width {
            sums[lane] += sums[lane + width];
        }
    }
    sums[0]
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::solver::fixtures::ample;

    #[test]
    fn two_long_patterns_that_are_nearly_alike_become_two_single_presses() {
        // Neighbouring Fibonacci numbers have the determinant 1.
        let mut basis = [[987, 610], [610, 377]].map(|times| times.map(Int::from).to_vec());
        let measure = |times: &[Int], out: &mut Vec<f64>| out.extend(times.iter().map(Int::to_f64));
        shorten(
            &mut basis,
            measure,
            &mut Probe::new(None, usize::MAX, &ample()),
        )
        .unwrap();
        let mut sizes = basis.map(|times| Vec::from_iter(times.iter().map(Int::abs)));
        sizes.sort();
        assert_eq!(sizes, [[Int::ZERO, Int::ONE], [Int::ONE, Int::ZERO]]);
    }
}
