//! The transform across the rows of one region, in place.
//!
//! A stage decides one digit. For each of its values v, the result at phase p is the sum, over the
//! rows that differ only in that digit's coefficient a, of their scores at phase p + a·v.
//!
//! Each butterfly is one loop over the lanes, and takes its rows as separate arguments so that the
//! compiler knows them apart. Written any other way, it is not vectorised.

use super::scores::{Score, Scores, WIDTH};
use super::shape::Digit;

/// For 2 states, up to three stages to a pass over memory. Phase 1 is the negative of phase 0, so a
/// stage gives the sum and the difference of two rows.
#[inline(always)]
pub fn radix_2<S: Score>(rows: &mut [Scores<S>]) {
    debug_assert!(rows.len().is_power_of_two());
    // Rows that differ only in the digit of the next stage lie this far apart.
    let mut stride = 1;
    while 8 * stride <= rows.len() {
        for group in rows.chunks_exact_mut(8 * stride) {
            let [a, b, c, d, e, f, g, h] = split(group, stride);
            for at in 0..stride {
                eight(
                    &mut a[at], &mut b[at], &mut c[at], &mut d[at], &mut e[at], &mut f[at],
                    &mut g[at], &mut h[at],
                );
            }
        }
        stride *= 8;
    }
    // Two stages are left, or one, or none.
    if 4 * stride == rows.len() {
        let [a, b, c, d] = split(rows, stride);
        for at in 0..stride {
            four(&mut a[at], &mut b[at], &mut c[at], &mut d[at]);
        }
    } else if 2 * stride == rows.len() {
        join_2(rows);
    }
}

/// For 3 states. The first half of the rows has phase 0 and the second phase 1; phase 2 cancels
/// them.
#[inline(always)]
pub fn radix_3<S: Score>(rows: &mut [Scores<S>]) {
    let (firsts, seconds) = rows.split_at_mut(rows.len() / 2);
    let mut stride = 1;
    while stride < firsts.len() {
        for (firsts, seconds) in firsts
            .chunks_exact_mut(3 * stride)
            .zip(seconds.chunks_exact_mut(3 * stride))
        {
            let [p0, p1, p2] = split(firsts, stride);
            let [q0, q1, q2] = split(seconds, stride);
            for at in 0..stride {
                three(
                    &mut p0[at],
                    &mut q0[at],
                    &mut p1[at],
                    &mut q1[at],
                    &mut p2[at],
                    &mut q2[at],
                );
            }
        }
        stride *= 3;
    }
}

/// For any number of `states`, with the rows of each phase together. `saved` has room for states²
/// vectors.
#[inline(always)]
pub fn radix_any<S: Score>(
    rows: &mut [Scores<S>],
    digits: &[Digit],
    states: usize,
    saved: &mut [Scores<S>],
) {
    let mut stride = 1;
    for range in digits.iter().map(|digit| usize::from(digit.range)) {
        // With these sizes known, the loops unroll and every phase is a constant.
        match (states, range) {
            (4, 2) => stage_any(rows, stride, 4, 2, saved),
            (4, 4) => stage_any(rows, stride, 4, 4, saved),
            (5, 5) => stage_any(rows, stride, 5, 5, saved),
            (6, 2) => stage_any(rows, stride, 6, 2, saved),
            _ => stage_any(rows, stride, states, range, saved),
        }
        stride *= range;
    }
}

/// Decides a digit with `range` values, whose rows lie `stride` apart.
#[inline(always)]
fn stage_any<S: Score>(
    rows: &mut [Scores<S>],
    stride: usize,
    states: usize,
    range: usize,
    saved: &mut [Scores<S>],
) {
    debug_assert!(states.is_multiple_of(range));
    let len = rows.len() / states;
    // The digit's generator has `range` multiples, so its coefficients are multiples of this.
    let step = states / range;
    let saved = &mut saved[..range * states];
    for group in (0..len).step_by(range * stride) {
        for first in group..group + stride {
            // Each result needs all of these rows, and overwrites one of them.
            for a in 0..range {
                for phase in 0..states {
                    saved[a * states + phase] = rows[phase * len + first + a * stride];
                }
            }
            for value in 0..range {
                for phase in 0..states {
                    let mut sum = saved[phase];
                    let mut turned = phase;
                    for a in 1..range {
                        // Each row's coefficient is one step more than the last's, so its phase
                        // is `value` steps further on. That is less than a turn.
                        turned += value * step;
                        turned -= if turned >= states { states } else { 0 };
                        sum.add(&saved[a * states + turned]);
                    }
                    rows[phase * len + first + value * stride] = sum;
                }
            }
        }
    }
}

/// Decides a region's leading digit, for 2 states: the results so far are followed by the region.
#[inline(always)]
pub fn join_2<S: Score>(rows: &mut [Scores<S>]) {
    #[inline(always)]
    fn two<S: Score>(a: &mut Scores<S>, b: &mut Scores<S>) {
        for i in 0..WIDTH {
            let sum = a.0[i].plus(b.0[i]);
            let difference = a.0[i].minus(b.0[i]);
            a.0[i] = sum;
            b.0[i] = difference;
        }
    }
    let [base, region] = split(rows, rows.len() / 2);
    for (a, b) in base.iter_mut().zip(region) {
        two(a, b);
    }
}

/// The same for 3 states. The leading coefficient is 1, so value v adds the region's phase v.
#[inline(always)]
pub fn join_3<S: Score>(rows: &mut [Scores<S>]) {
    #[inline(always)]
    fn join<S: Score>(base: &mut Scores<S>, p: &mut Scores<S>, q: &mut Scores<S>) {
        for i in 0..WIDTH {
            let so_far = base.0[i];
            let phase_0 = p.0[i];
            let phase_1 = q.0[i];
            base.0[i] = so_far.plus(phase_0);
            p.0[i] = so_far.plus(phase_1);
            q.0[i] = so_far.minus(phase_0).minus(phase_1);
        }
    }
    let [base, firsts, seconds] = split(rows, rows.len() / 3);
    for ((base, p), q) in base.iter_mut().zip(firsts).zip(seconds) {
        join(base, p, q);
    }
}

/// The first `PARTS` slices of `len` items each.
#[inline(always)]
fn split<T, const PARTS: usize>(mut group: &mut [T], len: usize) -> [&mut [T]; PARTS] {
    let mut parts: [&mut [T]; PARTS] = std::array::from_fn(|_| Default::default());
    for part in &mut parts {
        (*part, group) = group.split_at_mut(len);
    }
    parts
}

/// Three stages for 2 states.
#[inline(always)]
#[expect(
    clippy::too_many_arguments,
    reason = "only arguments are known not to overlap"
)]
fn eight<S: Score>(
    a: &mut Scores<S>,
    b: &mut Scores<S>,
    c: &mut Scores<S>,
    d: &mut Scores<S>,
    e: &mut Scores<S>,
    f: &mut Scores<S>,
    g: &mut Scores<S>,
    h: &mut Scores<S>,
) {
    /// Decides the highest digit and makes it the lowest. After three, each is back in its place.
    #[inline(always)]
    fn stage<S: Score>([a, b, c, d, e, f, g, h]: [S; 8]) -> [S; 8] {
        [
            a.plus(e),
            a.minus(e),
            b.plus(f),
            b.minus(f),
            c.plus(g),
            c.minus(g),
            d.plus(h),
            d.minus(h),
        ]
    }
    for i in 0..WIDTH {
        [
            a.0[i], b.0[i], c.0[i], d.0[i], e.0[i], f.0[i], g.0[i], h.0[i],
        ] = stage(stage(stage([
            a.0[i], b.0[i], c.0[i], d.0[i], e.0[i], f.0[i], g.0[i], h.0[i],
        ])));
    }
}

/// Two stages for 2 states, in the manner of [`eight`].
#[inline(always)]
fn four<S: Score>(a: &mut Scores<S>, b: &mut Scores<S>, c: &mut Scores<S>, d: &mut Scores<S>) {
    #[inline(always)]
    fn stage<S: Score>([a, b, c, d]: [S; 4]) -> [S; 4] {
        [a.plus(c), a.minus(c), b.plus(d), b.minus(d)]
    }
    for i in 0..WIDTH {
        [a.0[i], b.0[i], c.0[i], d.0[i]] = stage(stage([a.0[i], b.0[i], c.0[i], d.0[i]]));
    }
}

/// One stage for 3 states. The rows a, b and c have the coefficients 0, 1 and 2, and get the
/// results for the values 0, 1 and 2. Each comes as its phases 0 and 1.
#[inline(always)]
fn three<S: Score>(
    a0: &mut Scores<S>,
    a1: &mut Scores<S>,
    b0: &mut Scores<S>,
    b1: &mut Scores<S>,
    c0: &mut Scores<S>,
    c1: &mut Scores<S>,
) {
    for i in 0..WIDTH {
        // The row with coefficient n scores pn at phase 0, qn at phase 1, and rn = −pn − qn at 2.
        let p0 = a0.0[i];
        let q0 = a1.0[i];
        let p1 = b0.0[i];
        let q1 = b1.0[i];
        let p2 = c0.0[i];
        let q2 = c1.0[i];
        let p_gap = p1.minus(p2);
        let q_gap = q1.minus(q2);

        // Value 0 turns no row.
        a0.0[i] = p0.plus(p1).plus(p2);
        a1.0[i] = q0.plus(q1).plus(q2);
        // Value 1 gives p0 + q1 + r2, and q0 + r1 + p2.
        b0.0[i] = p0.minus(p2).plus(q_gap);
        b1.0[i] = q0.minus(q1).minus(p_gap);
        // Value 2 gives p0 + r1 + q2, and q0 + p1 + r2.
        c0.0[i] = p0.minus(p1).minus(q_gap);
        c1.0[i] = q0.minus(q2).plus(p_gap);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Runs a kernel on rows that have the same score in all their lanes.
    fn run<const N: usize>(scores: [i16; N], kernel: impl Fn(&mut [Scores<i16>])) -> [i16; N] {
        let mut rows = scores.map(|score| Scores([score; WIDTH]));
        kernel(&mut rows);
        rows.map(|row| row.0[WIDTH - 1])
    }

    #[test]
    fn with_2_states_a_row_counts_against_the_values_that_share_an_odd_number_of_its_bits() {
        assert_eq!(run([1, 2], radix_2), [3, -1]);
        assert_eq!(run([1, 2, 3, 4], radix_2), [10, -2, -4, 0]);
        let only_row_3 = [0, 0, 0, 1, 0, 0, 0, 0];
        assert_eq!(run(only_row_3, radix_2), [1, -1, -1, 1, 1, -1, -1, 1]);
    }

    #[test]
    fn with_3_states_the_last_phase_need_not_be_kept() {
        // For example, value 1 at phase 0 is 1 + 20 − 33.
        let all_phases = [1, 2, 3, 10, 20, 30, -11, -22, -33];
        let stage =
            |rows: &mut [Scores<i16>]| stage_any(rows, 1, 3, 3, &mut [Scores::default(); 9]);
        assert_eq!(
            run(all_phases, stage),
            [6, -12, 9, 60, -9, -21, -66, 21, 12]
        );
        assert_eq!(
            run([1, 2, 3, 10, 20, 30], radix_3),
            [6, -12, 9, 60, -9, -21]
        );
    }

    #[test]
    fn a_join_adds_each_phase_to_the_results_so_far() {
        assert_eq!(run([100, 1], join_2), [101, 99]);
        assert_eq!(run([100, 1, 10], join_3), [101, 110, 89]);
    }
}
