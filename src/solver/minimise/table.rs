//! Indexes a table of costs by digits, for the two methods that eliminate: over the rules and over
//! the kernel. Both fill a table from others that have other digits, in another order.

/// The most entries that the tables of one elimination may have together, since all are kept to
/// trace the solution back.
pub const MOST_ENTRIES: f64 = (1 << 26) as f64;

/// Where each entry of one table lies in another. Entry `low + inner.len() × high` lies at
/// `inner[low] + outer[high]`, which spares listing them all.
pub struct Places {
    pub inner: Vec<u32>,
    pub outer: Vec<u32>,
}

impl Places {
    /// The first table's digits have these `ranges`, lowest first. `offset(digit, value)` is what each
    /// value adds to a place. Sums are taken modulo `len`, and `inner` has at most `most_inner`.
    pub fn new(
        ranges: &[u8],
        most_inner: usize,
        len: usize,
        offset: impl Fn(usize, u8) -> usize,
    ) -> Self {
        let (mut inner, mut outer) = (vec![0], vec![0]);
        for (digit, &range) in ranges.iter().enumerate() {
            let fits = outer.len() == 1 && inner.len() * usize::from(range) <= most_inner;
            let list: &mut Vec<u32> = if fits { &mut inner } else { &mut outer };
            let below = std::mem::take(list);
            for offset in (0..range).map(|value| offset(digit, value) % len) {
                list.extend(
                    below
                        .iter()
                        .map(|&place| wrap(place as usize + offset, len) as u32),
                );
            }
        }
        Self { inner, outer }
    }
}

/// A sum of two places, modulo `len`.
#[inline(always)]
pub fn wrap(place: usize, len: usize) -> usize {
    place.min(place.wrapping_sub(len))
}
