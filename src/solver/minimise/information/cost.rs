//! The time and memory that searching windows takes. Times are rough, and in nanoseconds.

use crate::puzzle::Pricing;
use crate::solver::coset::Coset;
use crate::solver::minimise::costs::{
    CANDIDATE_NS, CHASE_PASSES, MEMBER_PASS_NS, SET_DIGIT_NS, SET_PAIR_NS, SET_ROW_NS,
    WEIGHING_PASSES,
};
use crate::solver::ring::Ring;
use crate::solver::vector::{bytes_for, pass_ns, words_for};

/// The bytes of a window's echelon form. Each row has a member's presses there, and its choice.
pub fn window_bytes<R: Ring>(coset: &Coset<R>, width: usize) -> usize {
    let row_words = words_for(width) + words_for(coset.nullity());
    coset.nullity() * bytes_for::<R>(row_words)
}

/// In how many directions a search presses each button of a set.
pub fn directions(pricing: Pricing) -> usize {
    if pricing.goes_backwards() { 2 } else { 1 }
}

/// Making each generator once.
pub fn generators_ns<R: Ring>(coset: &Coset<R>) -> f64 {
    let passes = match coset.kernel.stored() {
        Some(_) => 1.0,
        None => CHASE_PASSES,
    };
    passes * coset.nullity() as f64 * pass_ns::<R>(coset.origin.len())
}

/// Searching so many `windows` of `width` buttons to `depth`.
pub fn round_ns<R: Ring>(coset: &Coset<R>, width: usize, windows: usize, depth: usize) -> f64 {
    round_below_ns(coset, width, windows, depth, u64::MAX)
}

/// The same, if a solution is known that weighs so much. A candidate is weighed only until it is
/// heavier.
pub fn round_below_ns<R: Ring>(
    coset: &Coset<R>,
    width: usize,
    windows: usize,
    depth: usize,
    weight: u64,
) -> f64 {
    let nullity = coset.nullity() as f64;
    let row_pair_ns = SET_PAIR_NS + pass_ns::<R>(words_for(width)) / 4.0;
    let echelon_ns = nullity * (SET_ROW_NS + SET_DIGIT_NS * width as f64 + nullity * row_pair_ns);

    // A member of the kernel is chased down a plain board, and is otherwise a sum of generators.
    let member_passes = match coset.kernel.row_words() {
        Some(_) => CHASE_PASSES,
        None => nullity / 4.0,
    };
    let member_ns = (MEMBER_PASS_NS + pass_ns::<R>(coset.origin.len())) * member_passes;
    // Depth 0 needs only the member that clears the set. A deeper search needs one for each row.
    let members = if depth == 0 { 1.0 } else { nullity };

    let candidate_ns =
        CANDIDATE_NS + WEIGHING_PASSES * pass_ns::<R>(words_to_outweigh(coset, weight));
    let rows = nullity * directions(coset.pricing) as f64;
    let window_ns = echelon_ns + members * member_ns + multisets(rows, depth) * candidate_ns;
    generators_ns(coset) + windows as f64 * window_ns
}

/// How many of a candidate's words it takes to outweigh so many presses.
fn words_to_outweigh<R: Ring>(coset: &Coset<R>, weight: u64) -> usize {
    /// On a plain board a word of a candidate has about so many presses. Elsewhere it may have few.
    const PLAIN_WORD_WEIGHT: u64 = 24;

    let words = coset.origin.len();
    if !coset.kernel.is_plain() {
        return words;
    }
    (weight / PLAIN_WORD_WEIGHT).min(words as u64) as usize
}

/// The ways to take at most `most` of so many rows, with repeats: (rows + most) choose most.
fn multisets(rows: f64, most: usize) -> f64 {
    let mut count = 1.0;
    for size in 1..=most {
        count = count * (rows + size as f64) / size as f64;
    }
    count
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn multisets_allow_repeats_and_fewer_rows() {
        // Of the rows a and b: none, a, b, aa, ab and bb.
        assert_eq!(multisets(2.0, 2), 6.0);
        assert_eq!(multisets(2.0, 0), 1.0);
    }
}
