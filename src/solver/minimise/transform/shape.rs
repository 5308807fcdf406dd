//! Shares the digits of a choice among the lanes of a vector, the rows of a block, and the blocks.

use super::scores::WIDTH;
use crate::solver::minimise::costs::{self, LAYOUT_TERM_NS};
use crate::solver::minimise::signal::digit_bits;

/// The most vectors in a block.
const MOST_VECTORS: usize = 1 << 15;

/// A digit of a choice adds a generator `times` times for each of its values, up to `range`.
#[derive(Clone, Copy)]
pub struct Digit {
    generator: usize,
    /// Where the generator's digit lies in a form.
    shift: u8,
    times: u8,
    pub range: u8,
}

/// Each list has its lowest digit first. In a field, choices are numbered in the reading order of
/// their solutions.
#[derive(Clone)]
pub struct Shape {
    pub states: u8,
    generators: usize,
    digit_mask: u8,
    pub lanes: Vec<Digit>,
    /// These run through all the multiples of their generators, as a transform needs.
    pub rows: Vec<Digit>,
    pub blocks: Vec<Digit>,
}

pub fn product(digits: &[Digit]) -> usize {
    digits.iter().fold(1, |product: usize, digit| {
        product.saturating_mul(digit.range.into())
    })
}

/// The digits of `number`, lowest first.
pub fn values(digits: &[Digit], mut number: u64) -> impl Iterator<Item = u8> {
    digits.iter().map(move |digit| {
        let value = number % u64::from(digit.range);
        number /= u64::from(digit.range);
        value as u8
    })
}

impl Shape {
    /// Each generator has an order, up to which it must be taken, and a number of distinct multiples.
    pub fn new(states: u8, orders: &[(u8, u8)], terms: usize) -> Self {
        // A generator with more multiples than its order would repeat solutions in the rows.
        let mut left: Vec<usize> = (0..orders.len()).collect();
        left.sort_by_key(|&generator| orders[generator].0 == orders[generator].1);
        let width = digit_bits(states);
        let digit = |generator: usize, range| Digit {
            generator,
            shift: (width * (orders.len() - 1 - generator)) as u8,
            times: 1,
            range,
        };
        let (lanes, rows, blocks) = Default::default();
        let mut shape = Self {
            states,
            generators: orders.len(),
            digit_mask: (1 << width) - 1,
            lanes,
            rows,
            blocks,
        };
        while let Some(&generator) = left.last().filter(|_| 2 * product(&shape.lanes) <= WIDTH) {
            // A digit that does not fit the lanes is split, and its higher part counts blocks.
            let order = orders[generator].0;
            let higher = order.div_ceil((WIDTH / product(&shape.lanes)) as u8);
            let lower = order.div_ceil(higher);
            shape.lanes.push(digit(generator, lower));
            shape.blocks.extend((higher > 1).then_some(Digit {
                times: lower,
                ..digit(generator, higher)
            }));
            left.pop();
        }
        while let Some(&generator) = left.last() {
            let (order, multiples) = orders[generator];
            let before = shape.block_ns(terms) * f64::from(order);
            shape.rows.push(digit(generator, multiples));
            if shape.rows.len() > 1
                && (shape.block_ns(terms) > before || shape.vectors() > MOST_VECTORS)
            {
                shape.rows.pop();
                break;
            }
            left.pop();
        }
        shape.blocks.extend(
            left.into_iter()
                .rev()
                .map(|generator| digit(generator, orders[generator].0)),
        );
        shape
    }

    /// The shape for `rank` generators of 2 states.
    pub fn binary(rank: usize, terms: usize) -> Self {
        Self::new(2, &vec![(2, 2); rank], terms)
    }

    pub fn blocks(&self) -> u64 {
        product(&self.blocks) as u64
    }

    pub fn choices(&self) -> f64 {
        [&self.lanes, &self.rows, &self.blocks]
            .into_iter()
            .flatten()
            .map(|digit| f64::from(digit.range))
            .product()
    }

    /// How many phases of a row are kept. With 2 or 3 states, the last cancels the others.
    pub fn phases(&self) -> usize {
        usize::from(self.states) - usize::from(self.states <= 3)
    }

    /// Roughly the vectors in a block.
    fn vectors(&self) -> usize {
        let top = self.rows.last().map_or(1, |digit| usize::from(digit.range));
        if self.states <= 3 {
            product(&self.rows)
        } else {
            product(&self.rows) + 2 * product(&self.rows) / top * self.phases()
        }
    }

    /// Roughly the nanoseconds that one block takes.
    pub fn block_ns(&self, terms: usize) -> f64 {
        costs::block_ns(
            self.states,
            terms * self.phases(),
            self.vectors(),
            self.rows.len(),
        )
    }

    /// Roughly the nanoseconds that laying the terms out takes.
    pub fn layout_ns(&self, terms: usize) -> f64 {
        (terms * self.phases()) as f64 * LAYOUT_TERM_NS
    }

    /// What one value of a digit adds to the phase of a form.
    #[inline]
    pub fn coefficient(&self, digit: &Digit, form: u128) -> u8 {
        ((form >> digit.shift) as u8 & self.digit_mask) * digit.times
    }

    /// How often a choice takes each generator. That may be `states` times or more.
    pub fn multipliers(&self, choice: u64) -> Vec<u8> {
        let (digits, mut multipliers) = (
            [&self.lanes[..], &self.rows, &self.blocks].concat(),
            vec![0; self.generators],
        );
        for (digit, value) in digits.iter().zip(values(&digits, choice)) {
            multipliers[digit.generator] += value * digit.times;
        }
        multipliers
    }
}
