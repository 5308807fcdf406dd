//! The transform across the rows of one block, in place.

use super::lanes::{Lanes, Score};

/// The Walsh–Hadamard transform of a power of 8 rows, three stages to a pass over memory.
#[inline(always)]
pub fn radix_2<S: Score>(rows: &mut [Lanes<S>]) {
    #[inline(always)]
    fn halves<S: Score>([a, b, c, d, e, f, g, h]: [Lanes<S>; 8]) -> [Lanes<S>; 8] {
        [a.plus(e), a.minus(e), b.plus(f), b.minus(f), c.plus(g), c.minus(g), d.plus(h), d.minus(h)]
    }
    let mut stride = 1;
    while stride < rows.len() {
        for group in rows.chunks_exact_mut(8 * stride) {
            for at in 0..stride {
                let row = |index: usize| group[at + index * stride];
                let sums = halves(halves(halves([row(0), row(1), row(2), row(3), row(4), row(5), row(6), row(7)])));
                for (index, sum) in sums.into_iter().enumerate() {
                    group[at + index * stride] = sum;
                }
            }
        }
        stride *= 8;
    }
}

/// The same over Z[ω], for a power of 3 rows. An element is kept as the scores that it gives at
/// phases 0 and 1; the score at phase 2 cancels them, and multiplying by ω rotates the three.
#[inline(always)]
pub fn radix_3<S: Score>(rows: &mut [[Lanes<S>; 2]]) {
    let mut stride = 1;
    while stride < rows.len() {
        for group in rows.chunks_exact_mut(3 * stride) {
            for at in 0..stride {
                let ([p0, q0], [p1, q1], [p2, q2]) = (group[at], group[at + stride], group[at + 2 * stride]);
                let (p_sum, q_sum, p_gap, q_gap) = (p1.plus(p2), q1.plus(q2), p1.minus(p2), q1.minus(q2));
                group[at] = [p0.plus(p_sum), q0.plus(q_sum)];
                group[at + stride] = [p0.minus(p2).plus(q_gap), q0.minus(q1).minus(p_gap)];
                group[at + 2 * stride] = [p0.minus(p1).minus(q_gap), q0.minus(q2).plus(p_gap)];
            }
        }
        stride *= 3;
    }
}
