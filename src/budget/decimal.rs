//! Writes large counts in decimal. A count can have tens of thousands of digits, so that is work
//! like any other.

use num_bigint::BigUint;

use super::{Budget, Lease, Stop};

/// Writing a number takes about this many nanoseconds for each pair of its 64-bit words.
const WORD_PAIR_NS: usize = 1;

impl Budget {
    /// The digits of `count`. They are added to `lease`.
    pub fn decimal(&self, count: &BigUint, lease: &mut Lease) -> Result<String, Stop> {
        let words = count.iter_u64_digits().len();
        self.spend(words.saturating_mul(words).saturating_mul(WORD_PAIR_NS))?;
        // Three bits never need more than one digit.
        let most_digits = count.bits() as usize / 3 + 1;
        lease.grow(size_of::<String>() + most_digits)?;
        Ok(count.to_string())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::budget::Capacity;

    #[test]
    fn a_long_count_needs_time_and_memory() {
        let count = BigUint::from(10u8).pow(20_000);
        let roomy = Budget::new(&Capacity::new(1, 0, 100_000));
        let digits = roomy.decimal(&count, &mut roomy.lease()).unwrap();
        assert_eq!(digits.len(), 20_001);

        let cramped = Budget::new(&Capacity::new(1, 0, 10_000));
        let stop = cramped.decimal(&count, &mut cramped.lease()).unwrap_err();
        assert!(stop.is_memory());

        roomy.cancel();
        assert_eq!(
            roomy.decimal(&count, &mut roomy.lease()),
            Err(Stop::Cancelled)
        );
    }
}
