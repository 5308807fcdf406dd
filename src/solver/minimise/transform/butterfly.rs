//! The transform across the rows of one region, in place.
//!
//! A stage decides one digit. For each of its values v, the result at phase p is the sum, over the
//! rows that differ only in that digit's coefficient a, of their scores at phase p + a·v.
//!
//! Each butterfly is one loop over the lanes, and takes its rows as separate arguments so that the
//! compiler knows them apart. Written any other way, it is not vectorised.

use super::scores::{Score, Scores, WIDTH};
use super::shape::Digit;

/// For 2 states, up to three stages to a pass over memory.
#[inline(always)]
pub fn radix_2<S: Score>(rows: &mut [Scores<S>]) {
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
    if 4 * stride == rows.len() {
        let [a, b, c, d] = split(rows, stride);
        for at in 0..stride {
            four(&mut a[at], &mut b[at], &mut c[at], &mut d[at]);
        }
    } else if 2 * stride == rows.len() {
        join_2(rows);
    }
}

/// For 3 states. The first half of the rows has phase 0 and the second phase 1; phase 2 cancels them.
#[inline(always)]
pub fn radix_3<S: Score>(rows: &mut [Scores<S>]) {
    let (firsts, seconds) = rows.split_at_mut(rows.len() / 2);
    let mut stride = 1;
    while stride < firsts.len() {
        for (firsts, seconds) in firsts
            .chunks_exact_mut(3 * stride)
            .zip(seconds.chunks_exact_mut(3 * stride))
        {
            let ([p0, p1, p2], [q0, q1, q2]) = (split(firsts, stride), split(seconds, stride));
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

/// For any number of `states`, with a run of rows for each phase. `saved` has room for states² vectors.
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

#[inline(always)]
fn stage_any<S: Score>(
    rows: &mut [Scores<S>],
    stride: usize,
    states: usize,
    range: usize,
    saved: &mut [Scores<S>],
) {
    let (len, step, saved) = (
        rows.len() / states,
        states / range,
        &mut saved[..range * states],
    );
    for group in (0..len).step_by(range * stride) {
        for first in group..group + stride {
            for a in 0..range {
                for phase in 0..states {
                    saved[a * states + phase] = rows[phase * len + first + a * stride];
                }
            }
            for value in 0..range {
                for phase in 0..states {
                    let (mut sum, mut turned) = (saved[phase], phase);
                    for a in 1..range {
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
            (a.0[i], b.0[i]) = (a.0[i].plus(b.0[i]), a.0[i].minus(b.0[i]));
        }
    }
    let [base, region] = split(rows, rows.len() / 2);
    for (a, b) in base.iter_mut().zip(region) {
        two(a, b);
    }
}

/// The same for 3 states.
#[inline(always)]
pub fn join_3<S: Score>(rows: &mut [Scores<S>]) {
    #[inline(always)]
    fn join<S: Score>(base: &mut Scores<S>, p: &mut Scores<S>, q: &mut Scores<S>) {
        for i in 0..WIDTH {
            let (b, p0, p1) = (base.0[i], p.0[i], q.0[i]);
            (base.0[i], p.0[i], q.0[i]) = (b.plus(p0), b.plus(p1), b.minus(p0).minus(p1));
        }
    }
    let [base, firsts, seconds] = split(rows, rows.len() / 3);
    for ((base, p), q) in base.iter_mut().zip(firsts).zip(seconds) {
        join(base, p, q);
    }
}

#[inline(always)]
fn split<T, const PARTS: usize>(mut group: &mut [T], len: usize) -> [&mut [T]; PARTS] {
    let mut parts: [&mut [T]; PARTS] = std::array::from_fn(|_| Default::default());
    for part in &mut parts {
        (*part, group) = group.split_at_mut(len);
    }
    parts
}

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
        let (p0, q0, p1, q1, p2, q2) = (a0.0[i], a1.0[i], b0.0[i], b1.0[i], c0.0[i], c1.0[i]);
        let (p_gap, q_gap) = (p1.minus(p2), q1.minus(q2));
        (a0.0[i], a1.0[i]) = (p0.plus(p1).plus(p2), q0.plus(q1).plus(q2));
        (b0.0[i], b1.0[i]) = (p0.minus(p2).plus(q_gap), q0.minus(q1).minus(p_gap));
        (c0.0[i], c1.0[i]) = (p0.minus(p1).minus(q_gap), q0.minus(q2).plus(p_gap));
    }
}
