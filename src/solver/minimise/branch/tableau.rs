//! The table of the simplex method, which says how some variables follow from the others.
//!
//! Each *column* stands for a variable that is free to choose, and each *row* for one that follows
//! from them. A row has a *rate* for each column: how far its variable moves when the column's
//! rises by 1. One more row, the *prices*, does the same for the total that is to be made least.
//!
//! Rates are kept in blocks, so that loops over them vectorise and can pass over runs of zeros.
//! Each lane of a block is summed apart, so the results are the same whatever the vectors' width.

use super::meter::Meter;
use crate::budget::{Cpu, Stopped};
use crate::solver::minimise::costs::{RATE_BLOCK_NS, TABLEAU_LINE_NS};

/// A rate as small as this is what rounding has left of a zero.
const NOISE: f64 = 1e-11;
const LANES: usize = 8;

type Block = [f64; LANES];

#[derive(Clone)]
pub struct Rates {
    blocks: Vec<Block>,
    /// The sum of the squares of its rates.
    squares: f64,
}

impl Rates {
    pub fn zero(columns: usize) -> Self {
        Self {
            blocks: vec![[0.0; LANES]; columns.div_ceil(LANES)],
            squares: 0.0,
        }
    }

    pub fn bytes(columns: usize) -> usize {
        size_of::<Self>() + columns.div_ceil(LANES) * size_of::<Block>()
    }

    /// The rates, and then zeros up to the end of a block.
    pub fn rates(&self) -> &[f64] {
        self.blocks.as_flattened()
    }

    /// The sum of the squares of its rates.
    pub fn squares(&self) -> f64 {
        // It is kept up by differences, which rounding may take a little below 0.
        self.squares.max(0.0)
    }

    pub fn set(&mut self, column: usize, rate: f64) {
        let old = &mut self.blocks.as_flattened_mut()[column];
        self.squares += rate * rate - *old * *old;
        *old = rate;
    }

    /// Adds `factor` times another row.
    pub fn add(&mut self, other: &Self, factor: f64, meter: &mut Meter) -> Result<(), Stopped> {
        self.add_blocks(other, 0..other.blocks.len(), factor);
        meter.spend(other.blocks.len(), RATE_BLOCK_NS)
    }

    /// Adds `factor` times another row, which is zero outside the `used` blocks.
    fn add_blocks(&mut self, other: &Self, used: impl Iterator<Item = usize>, factor: f64) {
        let own = self.blocks.as_mut_slice();
        let others = other.blocks.as_slice();
        let products = Cpu::current().run(
            #[inline(always)]
            move || {
                let mut products = [0.0; LANES];
                for block in used {
                    // Working on copies shows the compiler that the lanes cannot overlap.
                    let added = others[block];
                    let mut rates = own[block];
                    for lane in 0..LANES {
                        products[lane] += rates[lane] * added[lane];
                        rates[lane] += factor * added[lane];
                    }
                    own[block] = rates;
                }
                products
            },
        );
        // For each rate, (a + fb)² = a² + 2fab + f²b².
        self.squares += factor * (2.0 * products.iter().sum::<f64>() + factor * other.squares);
    }

    /// Turns the row of y = r·x + rest, where x is the variable of `column`, into that of
    /// x = y/r − rest/r. Returns the blocks that are not zero.
    fn solve_for(&mut self, column: usize) -> Vec<usize> {
        let scale = -1.0 / self.rates()[column];
        self.set(column, -1.0);
        self.squares = 0.0;
        let mut used = Vec::new();
        for (index, block) in self.blocks.iter_mut().enumerate() {
            *block = block.map(|rate| {
                if rate.abs() < NOISE {
                    0.0
                } else {
                    rate * scale
                }
            });
            let squares: f64 = block.iter().map(|rate| rate * rate).sum();
            if squares > 0.0 {
                self.squares += squares;
                used.push(index);
            }
        }
        used
    }
}

pub struct Tableau {
    pub rows: Vec<Rates>,
    pub prices: Rates,
}

impl Tableau {
    /// Has the variables of a row and a column change places. Their rate must not be 0.
    pub fn exchange(
        &mut self,
        row: usize,
        column: usize,
        meter: &mut Meter,
    ) -> Result<(), Stopped> {
        let (before, rest) = self.rows.split_at_mut(row);
        let (solved, after) = rest.split_first_mut().expect("the row exists");
        let used = solved.solve_for(column);
        meter.spend(solved.rates().len(), TABLEAU_LINE_NS)?;

        // Wherever the column's old variable stands, its new row takes its place.
        for other in before.iter_mut().chain(after).chain([&mut self.prices]) {
            let factor = other.rates()[column];
            if factor == 0.0 {
                continue;
            }
            other.set(column, 0.0);
            if factor.abs() >= NOISE {
                other.add_blocks(solved, used.iter().copied(), factor);
                meter.spend(used.len(), RATE_BLOCK_NS)?;
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::solver::fixtures::ample;

    fn row(rates: [f64; 2]) -> Rates {
        let mut row = Rates::zero(2);
        row.set(0, rates[0]);
        row.set(1, rates[1]);
        row
    }

    #[test]
    fn an_exchange_puts_one_variable_in_place_of_another() {
        // The rows are u = 2x + 4y and v = x + 3y, and the total is x + y.
        let mut tableau = Tableau {
            rows: vec![row([2.0, 4.0]), row([1.0, 3.0])],
            prices: row([1.0, 1.0]),
        };
        tableau.exchange(0, 0, &mut Meter::new(&ample())).unwrap();

        // So x = u/2 − 2y and v = u/2 + y, and the total is u/2 − y.
        assert_eq!(tableau.rows[0].rates()[..2], [0.5, -2.0]);
        assert_eq!(tableau.rows[1].rates()[..2], [0.5, 1.0]);
        assert_eq!(tableau.prices.rates()[..2], [0.5, -1.0]);
        assert_eq!(tableau.rows[0].squares(), 4.25);
        assert_eq!(tableau.rows[1].squares(), 1.25);
    }
}
