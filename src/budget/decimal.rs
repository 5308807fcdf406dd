//! Works out large counts, and writes them in decimal. A count can have millions of digits, so that
//! is work like any other.

use std::borrow::Cow;
use std::cell::LazyCell;

use num_bigint::BigUint;

use super::{Budget, Lease, Stopped, pace};

/// A count of up to so many words is written in one step, of a few milliseconds.
const MOST_WORDS_AT_ONCE: usize = 4096;
/// A longer one is cut into blocks of so many digits, with a poll before each.
const BLOCK_DIGITS: usize = 20_000;
/// A power is built from factors that have this exponent, with a poll before each.
const EXPONENT_AT_ONCE: usize = 1 << 16;

impl Budget {
    pub fn power(&self, base: u8, exponent: usize) -> Result<BigUint, Stopped> {
        let base = BigUint::from(base);
        let factor = base.pow(EXPONENT_AT_ONCE as u32);
        let mut power = base.pow((exponent % EXPONENT_AT_ONCE) as u32);
        for _ in 0..exponent / EXPONENT_AT_ONCE {
            self.check()?;
            power *= &factor;
        }
        Ok(power)
    }

    /// The digits of `count`. They are added to `lease`.
    pub fn decimal(&self, count: &BigUint, lease: &mut Lease) -> Result<String, Stopped> {
        // Three bits never need more than one digit.
        let most_digits = count.bits() as usize / 3 + 1;
        lease.grow(size_of::<String>() + most_digits)?;

        let mut rest = Cow::Borrowed(count);
        // The lowest digits come first.
        let mut blocks = Vec::new();
        let block_size = LazyCell::new(|| BigUint::from(10u8).pow(BLOCK_DIGITS as u32));
        loop {
            let words = rest.iter_u64_digits().len();
            self.spend(words.saturating_mul(words).saturating_mul(pace::WORD))?;
            if words <= MOST_WORDS_AT_ONCE {
                break;
            }
            let above = &*rest / &*block_size;
            blocks.push(&*rest - &above * &*block_size);
            rest = Cow::Owned(above);
        }

        let mut digits = rest.to_string();
        for block in blocks.iter().rev() {
            self.check()?;
            digits += &format!("{block:0BLOCK_DIGITS$}");
        }
        Ok(digits)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::budget::Capacity;

    #[test]
    fn a_long_power_is_built_in_steps() {
        let budget = Budget::new(&Capacity::new(1, 0));
        assert!(budget.power(3, 140_000) == Ok(BigUint::from(3u8).pow(140_000)));
        budget.cancel();
        assert!(budget.power(3, 140_000) == Err(Stopped::Cancelled));
    }

    #[test]
    fn a_count_of_several_blocks_keeps_its_zeros() {
        let budget = Budget::new(&Capacity::new(1, 1 << 20));
        let count = BigUint::from(10u8).pow(130_000) + BigUint::from(3u8).pow(60_000);
        let digits = budget.decimal(&count, &mut budget.lease()).unwrap();
        assert!(digits == count.to_string());
    }

    #[test]
    fn a_long_count_needs_time_and_memory() {
        let count = BigUint::from(10u8).pow(20_000);
        let roomy = Budget::new(&Capacity::new(1, 100_000));
        let digits = roomy.decimal(&count, &mut roomy.lease()).unwrap();
        assert_eq!(digits.len(), 20_001);

        let cramped = Budget::new(&Capacity::new(1, 10_000));
        let stop = cramped.decimal(&count, &mut cramped.lease()).unwrap_err();
        assert_eq!(stop, Stopped::Memory);

        roomy.cancel();
        assert_eq!(
            roomy.decimal(&count, &mut roomy.lease()),
            Err(Stopped::Cancelled)
        );
    }
}
