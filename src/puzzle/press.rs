//! Presses, and what they cost.

/// One button, pressed some number of times in a row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Press {
    pub button: usize,
    pub times: u32,
}

impl Press {
    /// The moves that a player spends on it.
    pub fn moves(self) -> u64 {
        self.times.into()
    }
}

/// The library's callers give a press as a button and how often.
impl From<(usize, u8)> for Press {
    fn from((button, times): (usize, u8)) -> Self {
        Self {
            button,
            times: times.into(),
        }
    }
}

/// The moves that one digit of a grid of presses costs. A button only turns forwards, so that is
/// the digit itself.
///
/// This is the one statement of what the minimisers add up. Vector loops that weigh many digits at
/// once are tested against it. Outside them, bounds and backward searches count on each press
/// being one step forwards.
#[inline(always)]
pub const fn price(digit: u8) -> u8 {
    digit
}

/// The moves that a whole grid of presses costs.
pub fn total(grid: &[u8]) -> u64 {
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
        assert_eq!(total(&[2, 0, 1]), 3);
        assert_eq!(total(&[15; 10_000]), 150_000);
    }
}
