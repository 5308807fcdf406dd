//! The transform across the rows of one block, in place.
//!
//! Each butterfly is one loop over the lanes, and takes its rows as separate arguments so that the
//! compiler knows them apart. Written any other way, it is not vectorised.

use super::scores::{Score, Scores, WIDTH};

/// The Walsh–Hadamard transform of a power of 8 rows, three stages to a pass over memory.
#[inline(always)]
pub fn radix_2<S: Score>(rows: &mut [Scores<S>]) {
    let mut stride = 1;
    while stride < rows.len() {
        for group in rows.chunks_exact_mut(8 * stride) {
            let [a, b, c, d, e, f, g, h] = split(group, stride);
            for at in 0..stride {
                eight(&mut a[at], &mut b[at], &mut c[at], &mut d[at], &mut e[at], &mut f[at], &mut g[at], &mut h[at]);
            }
        }
        stride *= 8;
    }
}

/// The same over Z[ω], for a power of 3 rows. An element is kept as the scores that it gives at
/// phases 0 and 1; the score at phase 2 cancels them, and multiplying by ω rotates the three.
#[inline(always)]
pub fn radix_3<S: Score>(rows: &mut [[Scores<S>; 2]]) {
    let mut stride = 1;
    while stride < rows.len() {
        for group in rows.chunks_exact_mut(3 * stride) {
            let [a, b, c] = split(group, stride);
            for at in 0..stride {
                three(&mut a[at], &mut b[at], &mut c[at]);
            }
        }
        stride *= 3;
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
#[expect(clippy::too_many_arguments, reason = "only arguments are known not to overlap")]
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
        [a.plus(e), a.minus(e), b.plus(f), b.minus(f), c.plus(g), c.minus(g), d.plus(h), d.minus(h)]
    }
    for i in 0..WIDTH {
        [a.0[i], b.0[i], c.0[i], d.0[i], e.0[i], f.0[i], g.0[i], h.0[i]] =
            stage(stage(stage([a.0[i], b.0[i], c.0[i], d.0[i], e.0[i], f.0[i], g.0[i], h.0[i]])));
    }
}

#[inline(always)]
fn three<S: Score>(a: &mut [Scores<S>; 2], b: &mut [Scores<S>; 2], c: &mut [Scores<S>; 2]) {
    for i in 0..WIDTH {
        let (p0, q0, p1, q1, p2, q2) = (a[0].0[i], a[1].0[i], b[0].0[i], b[1].0[i], c[0].0[i], c[1].0[i]);
        let (p_gap, q_gap) = (p1.minus(p2), q1.minus(q2));
        (a[0].0[i], a[1].0[i]) = (p0.plus(p1).plus(p2), q0.plus(q1).plus(q2));
        (b[0].0[i], b[1].0[i]) = (p0.minus(p2).plus(q_gap), q0.minus(q1).minus(p_gap));
        (c[0].0[i], c[1].0[i]) = (p0.minus(p1).minus(q_gap), q0.minus(q2).plus(p_gap));
    }
}
