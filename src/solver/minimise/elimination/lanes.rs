//! Tries the settings of some conditioned generators side by side, one in each lane of a vector.
//!
//! An entry of a table is then a run of *chunks*, each with `N` lanes of the type `C`. The same
//! entries are read in every lane, so one look-up serves up to 256 settings.

use std::array;

use hashbrown::HashMap;

use super::basis::ThinBasis;
use crate::budget::{Budget, Lease, Stopped, pace};
use crate::solver::minimise::score::Score;

/// What the settings in the lanes make each button cost.
pub struct Lanes<C, const N: usize> {
    /// The lanes that hold a setting, and the chunks that they fill.
    pub count: usize,
    pub chunks: usize,
    /// For each way that a button depends on the lanes, and each number of other presses, an entry
    /// with its price in each lane.
    prices: Vec<[C; N]>,
    /// Where each button's part of that starts, in entries.
    starts: Vec<usize>,
    _lease: Lease,
}

impl<C: Score, const N: usize> Lanes<C, N> {
    /// Lane i holds setting number i of the generators `across`.
    pub fn new(basis: &ThinBasis, across: &[u32], budget: &Budget) -> Result<Self, Stopped> {
        let k = usize::from(basis.states);
        let count = basis.settings(across) as usize;
        let chunks = count.div_ceil(N);
        let settings: Vec<Vec<u8>> = (0..count as u64)
            .map(|lane| basis.values(across, lane))
            .collect();

        let mut lease = budget.lease();
        let mut known = HashMap::new();
        let mut prices = Vec::new();
        let mut starts = Vec::new();
        for row in basis.buttons.rows() {
            let form: Vec<u8> = across
                .iter()
                .map(|&generator| digit_of(row, generator))
                .collect();
            if let Some(&start) = known.get(&form) {
                starts.push(start);
                continue;
            }
            budget.spend(pace::WORD * count * (across.len() + k))?;
            // A vector can have twice the room that it uses.
            lease.grow(2 * k * chunks * size_of::<[C; N]>())?;
            let start = prices.len() / chunks;
            Self::append_prices(&mut prices, &form, &settings, basis);
            known.insert(form, start);
            starts.push(start);
        }
        Ok(Self {
            count,
            chunks,
            prices,
            starts,
            _lease: lease,
        })
    }

    /// Appends an entry for each number of other presses, for a button that has the digits `form`.
    fn append_prices(
        prices: &mut Vec<[C; N]>,
        form: &[u8],
        settings: &[Vec<u8>],
        basis: &ThinBasis,
    ) {
        let states = basis.states;
        let price = |presses| basis.pricing.price(presses);
        let added_by = |values: &Vec<u8>| {
            let products = form.iter().zip(values).map(|(digit, value)| digit * value);
            products.fold(0, |sum, product| (sum + product) % states)
        };
        let added: Vec<u8> = settings.iter().map(added_by).collect();
        for other in 0..states {
            for chunk in added.chunks(N) {
                // The last chunk may have lanes to spare, whose totals are never read.
                prices.push(array::from_fn(|lane| match chunk.get(lane) {
                    Some(added) => C::saturating(price((added + other) % states).into()),
                    None => C::default(),
                }));
            }
        }
    }

    /// A button's price in each lane, if it has so many presses from `other` generators and the
    /// origin.
    #[inline(always)]
    pub fn prices(&self, button: usize, other: usize) -> &[[C; N]] {
        &self.prices[(self.starts[button] + other) * self.chunks..][..self.chunks]
    }
}

/// A generator's digit in a button's row.
fn digit_of(row: &[(u32, u8)], generator: u32) -> u8 {
    let entry = row.iter().find(|&&(other, _)| other == generator);
    entry.map_or(0, |&(_, digit)| digit)
}

/// Sets each lane of `into` from itself and the same lanes of two other runs of chunks.
#[inline(always)]
pub fn combine<C: Score, const N: usize>(
    into: &mut [[C; N]],
    a: &[[C; N]],
    b: &[[C; N]],
    with: impl Fn(C, C, C) -> C,
) {
    for ((into, a), b) in into.iter_mut().zip(a).zip(b) {
        // A copy cannot overlap the other chunks, so the loop becomes one vector operation.
        let mut result = *into;
        for lane in 0..N {
            result[lane] = with(result[lane], a[lane], b[lane]);
        }
        *into = result;
    }
}

/// Sets each lane of `into` from itself and the same lane of `from`.
#[inline(always)]
pub fn merge<C: Score, const N: usize>(
    into: &mut [[C; N]],
    from: &[[C; N]],
    with: impl Fn(C, C) -> C,
) {
    combine(
        into,
        from,
        from,
        #[inline(always)]
        |own, other, _| with(own, other),
    );
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::solver::fixtures::ample;

    #[test]
    fn each_lane_has_the_price_of_its_own_presses() {
        let basis = ThinBasis::example(3, &[&[1, 2]]);
        let lanes = Lanes::<i16, 2>::new(&basis, &[0], &ample()).unwrap();
        assert_eq!(lanes.chunks, 2);

        // The second button gets 0, 2 and 4 presses from the lanes, and 1 from elsewhere.
        assert_eq!(lanes.prices(1, 1).as_flattened()[..3], [1, 0, 2]);
    }
}
