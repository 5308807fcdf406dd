//! Indexes a table of costs by digits, for the two methods that eliminate: over the rules and over
//! the kernel. Both fill a table from others that have other digits, in another order.

/// The most entries that the tables of one elimination may have together, since all are kept to
/// trace the solution back.
pub const MOST_ENTRIES: f64 = (1 << 26) as f64;

/// Where each entry of one table lies in another. Entry `low + inner.len() × high` lies at
/// `inner[low] + outer[high]`, which spares listing them all.
pub struct Embedding {
    pub inner: Vec<u32>,
    pub outer: Vec<u32>,
}

impl Embedding {
    /// The first table's digits have these `ranges`, lowest first. `offset(digit, value)` is what
    /// each value adds to a place. Sums are taken modulo `len`, and `inner` has at most
    /// `most_inner` places.
    pub fn new(
        ranges: &[u8],
        most_inner: usize,
        len: usize,
        offset: impl Fn(usize, u8) -> usize,
    ) -> Self {
        let mut inner = vec![0];
        let mut outer = vec![0];
        for (digit, &range) in ranges.iter().enumerate() {
            let offsets = (0..range).map(|value| offset(digit, value) % len);
            // The inner digits must be the lowest, so none may follow an outer one.
            if outer.len() == 1 && inner.len() * usize::from(range) <= most_inner {
                inner = with_higher_digit(&inner, offsets, len);
            } else {
                outer = with_higher_digit(&outer, offsets, len);
            }
        }
        Self { inner, outer }
    }
}

/// Repeats `places` for each value of a new highest digit, moved by that value's offset.
fn with_higher_digit(places: &[u32], offsets: impl Iterator<Item = usize>, len: usize) -> Vec<u32> {
    let mut longer = Vec::new();
    for offset in offsets {
        let moved = |&place: &u32| wrap(place as usize + offset, len) as u32;
        longer.extend(places.iter().map(moved));
    }
    longer
}

/// A sum of two places, modulo `len`.
#[inline(always)]
pub fn wrap(place: usize, len: usize) -> usize {
    // Below `len` the difference wraps round to a huge number, so the lesser is the remainder.
    place.min(place.wrapping_sub(len))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_table_of_2_by_3_lies_in_its_transpose() {
        let strides = [3, 1];
        let offset = |digit: usize, value: u8| strides[digit] * usize::from(value);

        let whole = Embedding::new(&[2, 3], 6, 6, offset);
        assert_eq!(whole.inner, [0, 3, 1, 4, 2, 5]);
        assert_eq!(whole.outer, [0]);

        let split = Embedding::new(&[2, 3], 5, 6, offset);
        assert_eq!(split.inner, [0, 3]);
        assert_eq!(split.outer, [0, 1, 2]);
    }

    #[test]
    fn a_sum_past_the_end_wraps_round() {
        assert_eq!([5, 6, 10].map(|place| wrap(place, 6)), [5, 0, 4]);
    }
}
