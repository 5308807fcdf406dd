//! Shares the digits of a choice among the lanes of a vector, the rows of a block, and the blocks.

use super::scores::WIDTH;
use crate::solver::minimise::costs::{self, LAYOUT_TERM_NS};
use crate::solver::minimise::signal::digit_bits;

/// The most vectors in a block.
const MOST_VECTORS: usize = 1 << 15;
/// The most states that a puzzle has.
pub const MOST_STATES: usize = crate::puzzle::Rules::MOST_STATES as usize;

/// How far a generator of the kernel is taken. The two differ only if the number of states is
/// composite.
#[derive(Clone, Copy)]
pub struct GeneratorOrders {
    /// Its order in the kernel's echelon form. Every solution takes it fewer times than this.
    pub order: u8,
    /// How many distinct multiples it has.
    pub multiples: u8,
}

/// A digit of a choice adds a generator `times` times for each of its values, up to `range`.
#[derive(Clone, Copy)]
pub struct Digit {
    generator: usize,
    /// Where the generator's digit lies in a form.
    shift: u8,
    times: u8,
    pub range: u8,
}

/// How many settings some digits have together.
pub fn product(digits: &[Digit]) -> usize {
    digits.iter().fold(1, |product: usize, digit| {
        product.saturating_mul(digit.range.into())
    })
}

/// The digits of `number`, lowest first.
pub fn values(digits: &[Digit], mut number: u64) -> Vec<u8> {
    let mut values = Vec::with_capacity(digits.len());
    for digit in digits {
        values.push((number % u64::from(digit.range)) as u8);
        number /= u64::from(digit.range);
    }
    values
}

/// The digits of a choice's number: those of the lanes, then the rows, then the blocks.
///
/// Each list has its lowest digit first. In a field, choices are numbered in the reading order of
/// their solutions.
#[derive(Clone)]
pub struct Shape {
    pub states: u8,
    generators: usize,
    /// As many ones as a digit of a form has bits.
    digit_mask: u8,
    pub lanes: Vec<Digit>,
    /// These run through all the multiples of their generators, as a transform needs.
    pub rows: Vec<Digit>,
    pub blocks: Vec<Digit>,
}

impl Shape {
    /// The shape that scans a signal of so many `terms` fastest, by the estimates.
    pub fn new(states: u8, generators: &[GeneratorOrders], terms: usize) -> Self {
        let mut shape = Self {
            states,
            generators: generators.len(),
            digit_mask: (1 << digit_bits(states)) - 1,
            lanes: Vec::new(),
            rows: Vec::new(),
            blocks: Vec::new(),
        };

        // The last generator gets the lowest digit. But one with more multiples than its order
        // would repeat solutions in the rows, so those wait until the end.
        let mut waiting: Vec<usize> = (0..generators.len()).collect();
        waiting.sort_by_key(|&index| generators[index].order == generators[index].multiples);
        while 2 * product(&shape.lanes) <= WIDTH
            && let Some(index) = waiting.pop()
        {
            shape.add_lane_digit(index, generators[index].order);
        }
        while let Some(&index) = waiting.last()
            && shape.try_row_digit(index, generators[index], terms)
        {
            waiting.pop();
        }
        while let Some(index) = waiting.pop() {
            let digit = shape.digit(index, generators[index].order);
            shape.blocks.push(digit);
        }
        shape
    }

    /// The shape for `rank` generators of 2 states.
    pub fn binary(rank: usize, terms: usize) -> Self {
        let generator = GeneratorOrders {
            order: 2,
            multiples: 2,
        };
        Self::new(2, &vec![generator; rank], terms)
    }

    /// A digit that adds generator `index` once for each of its values.
    fn digit(&self, index: usize, range: u8) -> Digit {
        let later_generators = self.generators - 1 - index;
        Digit {
            generator: index,
            shift: (digit_bits(self.states) * later_generators) as u8,
            times: 1,
            range,
        }
    }

    /// Gives a generator to the lanes. A digit that does not fit them is split, and its higher part
    /// counts blocks.
    fn add_lane_digit(&mut self, index: usize, order: u8) {
        let room = (WIDTH / product(&self.lanes)) as u8;
        let higher_range = order.div_ceil(room);
        let lower_range = order.div_ceil(higher_range);
        self.lanes.push(self.digit(index, lower_range));
        if higher_range > 1 {
            self.blocks.push(Digit {
                times: lower_range,
                ..self.digit(index, higher_range)
            });
        }
    }

    /// Gives a generator to the rows if that pays, and tells whether it did. The first always does.
    fn try_row_digit(&mut self, index: usize, generator: GeneratorOrders, terms: usize) -> bool {
        // As a digit of the blocks, it would repeat the present block for each of its values.
        let as_blocks_ns = self.block_ns(terms) * f64::from(generator.order);
        self.rows.push(self.digit(index, generator.multiples));
        let pays = self.block_ns(terms) <= as_blocks_ns && self.vectors() <= MOST_VECTORS;
        if pays || self.rows.len() == 1 {
            return true;
        }
        self.rows.pop();
        false
    }

    /// How many blocks there are.
    pub fn blocks(&self) -> u64 {
        product(&self.blocks) as u64
    }

    /// Every digit, lowest first.
    fn digits(&self) -> impl Iterator<Item = &Digit> {
        self.lanes.iter().chain(&self.rows).chain(&self.blocks)
    }

    /// How many choices there are. Several may give the same solution.
    pub fn choices(&self) -> f64 {
        self.digits().map(|digit| f64::from(digit.range)).product()
    }

    /// Whether the states are 2 or 3. Then a term's last phase cancels the others, and a block is
    /// transformed in place.
    pub fn is_compact(&self) -> bool {
        self.states <= 3
    }

    /// How many phases of a row are kept.
    pub fn phases(&self) -> usize {
        usize::from(self.states) - usize::from(self.is_compact())
    }

    /// Roughly the vectors in a block.
    fn vectors(&self) -> usize {
        let results = product(&self.rows);
        if self.is_compact() {
            return results;
        }
        // The regions have room of their own, about twice that of one at the highest level.
        let highest_range = self.rows.last().map_or(1, |digit| usize::from(digit.range));
        results + 2 * results / highest_range * self.phases()
    }

    /// Roughly the nanoseconds that one block takes.
    pub fn block_ns(&self, terms: usize) -> f64 {
        let patterns = terms * self.phases();
        costs::block_ns(self.states, patterns, self.vectors(), self.rows.len())
    }

    /// Roughly the nanoseconds that laying the terms out takes.
    pub fn layout_ns(&self, terms: usize) -> f64 {
        (terms * self.phases()) as f64 * LAYOUT_TERM_NS
    }

    /// What one value of a digit adds to the phase of a form. That may be `states` or more.
    #[inline]
    pub fn coefficient(&self, digit: &Digit, form: u128) -> u8 {
        ((form >> digit.shift) as u8 & self.digit_mask) * digit.times
    }

    /// How often a choice takes each generator. That may be `states` times or more.
    pub fn multipliers(&self, choice: u64) -> Vec<u8> {
        let mut multipliers = vec![0; self.generators];
        let mut higher = choice;
        for digit in self.digits() {
            let value = (higher % u64::from(digit.range)) as u8;
            higher /= u64::from(digit.range);
            multipliers[digit.generator] += value * digit.times;
        }
        multipliers
    }
}

#[cfg(test)]
impl Shape {
    /// The shape for `rank` generators of the full order, and so many terms that all the digits
    /// after the lanes go to the rows.
    pub fn example(states: u8, rank: usize) -> Self {
        let generator = GeneratorOrders {
            order: states,
            multiples: states,
        };
        Self::new(states, &vec![generator; rank], 10_000)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn ranges(digits: &[Digit]) -> Vec<u8> {
        digits.iter().map(|digit| digit.range).collect()
    }

    #[test]
    fn the_last_generators_fill_the_lanes() {
        let shape = Shape::example(3, 5);
        assert_eq!(ranges(&shape.lanes), [3, 3, 3]);
        assert_eq!(ranges(&shape.rows), [3, 3]);
        assert_eq!(shape.blocks(), 1);
        // 100 = 81 + 2·9 + 1
        assert_eq!(shape.multipliers(100), [1, 0, 2, 0, 1]);
    }

    #[test]
    fn a_digit_that_does_not_fit_the_lanes_is_split() {
        // Beside 7 lanes there is room for 4 values, so the first generator's 7 become 4 × 2.
        let shape = Shape::example(7, 2);
        assert_eq!(ranges(&shape.lanes), [7, 4]);
        assert_eq!(ranges(&shape.blocks), [2]);
        // The last choice takes it 3 + 4 times, which repeats a solution.
        assert_eq!(shape.choices(), 56.0);
        assert_eq!(shape.multipliers(55), [7, 6]);
    }
}
