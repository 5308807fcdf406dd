//! What a grid of presses costs.
//!
//! A digit of a grid says how often a button is pressed forwards. If buttons can be pressed
//! backwards too, the same is done by going back through the rest of a full turn. So on a dial of
//! ten, the digit 7 costs 7 moves, or else just 3.

/// The *price* of each digit, in moves. This is the one statement of what the minimisers add up.
/// Vector loops that weigh many digits at once are tested against it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pricing {
    /// Going backwards to a digit takes this many presses, less the digit.
    way_round: u8,
}

impl Pricing {
    /// For buttons that go only forwards. Their way round is so long that it is never the cheaper.
    pub const FORWARDS: Self = Self { way_round: u8::MAX };

    /// For buttons that go either way.
    pub fn both_ways(states: u8) -> Self {
        // With two states, a press backwards is just a press forwards.
        if states == 2 {
            return Self::FORWARDS;
        }
        Self { way_round: states }
    }

    /// Whether some digit is cheaper backwards.
    #[inline(always)]
    pub fn goes_backwards(self) -> bool {
        self != Self::FORWARDS
    }

    /// The moves that one digit costs.
    #[inline(always)]
    pub fn price(self, digit: u8) -> u8 {
        digit.min(self.way_round.wrapping_sub(digit))
    }

    /// The presses that make a digit at its price, which are negative if they go backwards. Where
    /// both ways are as cheap, they go forwards.
    #[inline]
    pub fn times(self, digit: u8) -> i32 {
        if self.price(digit) == digit {
            i32::from(digit)
        } else {
            i32::from(digit) - i32::from(self.way_round)
        }
    }

    /// The highest price of a digit. It is also the dearest digit itself, which goes forwards.
    pub fn dearest(self, states: u8) -> u8 {
        (states - 1).min(self.way_round / 2)
    }

    /// The moves that a whole grid costs.
    pub fn total(self, grid: &[u8]) -> u64 {
        // A large board is weighed several times, and digits alone are quicker to add up.
        if self.goes_backwards() {
            sum_of(grid, |digit| self.price(digit))
        } else {
            sum_of(grid, |digit| digit)
        }
    }
}

#[inline(always)]
fn sum_of(grid: &[u8], price: impl Fn(u8) -> u8) -> u64 {
    // So many prices of at most 15 fit 16 bits, which vectorise four times as wide as 64.
    const CHUNK_LEN: usize = 4096;
    let chunk_total = |chunk: &[u8]| {
        chunk
            .iter()
            .fold(0u16, |sum, &digit| sum.wrapping_add(price(digit).into()))
    };
    grid.chunks(CHUNK_LEN)
        .map(|chunk| u64::from(chunk_total(chunk)))
        .sum()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_grid_costs_the_prices_of_its_digits() {
        assert_eq!(Pricing::FORWARDS.total(&[7, 0, 9]), 16);
        assert_eq!(Pricing::both_ways(10).total(&[7, 0, 9]), 4);
        assert_eq!(Pricing::FORWARDS.total(&[15; 10_000]), 150_000);
    }

    #[test]
    fn half_a_full_turn_goes_forwards_and_more_goes_backwards() {
        let pricing = Pricing::both_ways(6);
        let times = [0, 1, 2, 3, 4, 5].map(|digit| pricing.times(digit));
        assert_eq!(times, [0, 1, 2, 3, -2, -1]);
        assert_eq!(pricing.dearest(6), 3);
        assert_eq!(Pricing::FORWARDS.dearest(6), 5);
    }
}
