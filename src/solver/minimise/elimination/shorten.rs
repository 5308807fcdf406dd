//! Finds buttons whose presses, once fixed, leave a narrow kernel.
//!
//! The thinnest generators can hide that. Under `row_column` they are a row with a column, and all
//! overlap; yet fixing one column's buttons leaves only pairs of columns.
//!
//! A button's presses are a linear form of the choice. If three forms add up to 0, fixing one
//! button makes the other two move as one. So each step fixes the button that is in the most such
//! triangles.

use std::{array, mem};

use hashbrown::HashSet;

use super::strategy::MOST_SETTINGS;
use crate::budget::{Budget, Stopped, pace};
use crate::solver::ring::{Ring, gcd};
use crate::solver::vector::{self, Vector, add_scaled, get};

/// A form is known by its presses in this many random members of the kernel. The digest of a sum of
/// forms is the sum of their digests.
const DIGEST_LEN: usize = 32;
type Digest = [u8; DIGEST_LEN];

/// A button in two triangles gets this many votes. With fewer, fixing it gains next to nothing.
const LEAST_VOTES: u32 = 4;
/// The bytes for a button's digest and its negative, in a list and in a set that both have room to
/// spare.
const BUTTON_BYTES: usize = 8 * size_of::<Digest>();

/// Generators of the same kernel, of which the first are to be conditioned on.
pub struct Shortened<R: Ring> {
    pub generators: Vec<Vector<R>>,
    pub conditioned: usize,
}

/// The first button that has some form or its negative.
struct Form {
    button: usize,
    /// Its digest, and the negative of that.
    signed: [Digest; 2],
}

/// Ordered by votes, and then by button.
#[derive(Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Candidate {
    votes: u32,
    button: usize,
}

/// `None` if no such buttons are found.
pub fn shorten<R: Ring>(
    ring: R,
    generators: Vec<Vector<R>>,
    buttons: usize,
    budget: &Budget,
) -> Result<Option<Shortened<R>>, Stopped> {
    let _lease = budget.reserve(buttons * BUTTON_BYTES)?;
    let mut rng = fastrand::Rng::with_seed(0);
    // There is a pivot for each fixed button, and the rest press none of those buttons.
    let mut pivots = Vec::new();
    let mut rest = generators;
    loop {
        let digests = digests(ring, &rest, buttons, &mut rng, budget)?;
        let Some(candidate) = most_votes(ring, digests, budget)? else {
            break;
        };
        // The first button makes the triangles, and may be in none.
        if candidate.votes < LEAST_VOTES && !pivots.is_empty() {
            break;
        }
        let pivot = fix(ring, &mut rest, candidate.button);
        pivots.push(pivot);
        if libm::pow(ring.states().into(), pivots.len() as f64) > MOST_SETTINGS {
            return Ok(None);
        }
    }

    let conditioned = pivots.len();
    if conditioned <= 1 {
        return Ok(None);
    }
    pivots.append(&mut rest);
    Ok(Some(Shortened {
        generators: pivots,
        conditioned,
    }))
}

/// The digest of each button's form.
fn digests<R: Ring>(
    ring: R,
    generators: &[Vector<R>],
    buttons: usize,
    rng: &mut fastrand::Rng,
    budget: &Budget,
) -> Result<Vec<Digest>, Stopped> {
    let mut digests = vec![Digest::default(); buttons];
    let mut times = vec![0; generators.len()];
    for place in 0..DIGEST_LEN {
        budget.spend(pace::WORD * generators.len() * vector::words_for(buttons))?;
        times.fill_with(|| rng.u8(..ring.states()));
        let choice = vector::collect::<R>(times.iter().copied());
        let member = vector::combine(ring, generators, &choice, vector::words_for(buttons));
        for (button, digest) in digests.iter_mut().enumerate() {
            digest[place] = get::<R>(&member, button);
        }
    }
    Ok(digests)
}

/// The button that is in the most triangles, unless every form is 0.
fn most_votes<R: Ring>(
    ring: R,
    digests: Vec<Digest>,
    budget: &Budget,
) -> Result<Option<Candidate>, Stopped> {
    // Buttons whose forms are equal or opposite move as one already, so one stands for them all.
    let mut known = HashSet::<Digest>::from_iter([Digest::default()]);
    let mut forms = Vec::new();
    for (button, digest) in digests.into_iter().enumerate() {
        if known.insert(digest) {
            let negative = digest.map(|digit| ring.minus(digit));
            known.insert(negative);
            forms.push(Form {
                button,
                signed: [digest, negative],
            });
        }
    }

    let k = ring.states();
    // With two states a form is its own negative.
    let signs = if k == 2 { 1 } else { 2 };
    let mut votes = vec![0; forms.len()];
    for (at, form) in forms.iter().enumerate() {
        budget.spend(pace::ITEM * at)?;
        let [own, _] = &form.signed;
        for (other_at, other) in forms[..at].iter().enumerate() {
            // Two forms are in a triangle if their sum or their difference is a form too. Each
            // corner of it is in two such pairs, and so gets two votes.
            let closes = |term: &&Digest| known.contains(&sum(own, term, k));
            let triangles = other.signed[..signs].iter().filter(closes).count() as u32;
            votes[at] += triangles;
            votes[other_at] += triangles;
        }
    }
    let candidates = forms.iter().zip(votes).map(|(form, votes)| Candidate {
        votes,
        button: form.button,
    });
    Ok(candidates.max())
}

#[inline(always)]
fn sum(a: &Digest, b: &Digest, states: u8) -> Digest {
    array::from_fn(|place| {
        // Taking the states from a smaller sum wraps far above it, so the least is the remainder.
        let sum = a[place] + b[place];
        sum.min(sum.wrapping_sub(states))
    })
}

/// Leaves generators that do not press `button`, and returns the one that does. Together they span
/// what the generators did.
fn fix<R: Ring>(ring: R, generators: &mut Vec<Vector<R>>, button: usize) -> Vector<R> {
    let digit = |generator: &[R::Word]| get::<R>(generator, button);
    let first = generators.iter().position(|vector| digit(vector) != 0);
    let mut pivot = generators.swap_remove(first.expect("its form is not 0"));
    for generator in generators.iter_mut() {
        // This is Euclid's algorithm on the two digits, which leaves their gcd with the pivot.
        while digit(generator) != 0 {
            if digit(generator) < digit(&pivot) {
                mem::swap(generator, &mut pivot);
            }
            let times = digit(generator) / digit(&pivot);
            add_scaled(ring, generator, &pivot, ring.minus(times));
        }
    }

    // With a composite k, a multiple of the pivot may leave the button alone and yet press others.
    let k = ring.states();
    let period = k / gcd(digit(&pivot), k);
    let multiple: Vector<R> = pivot
        .iter()
        .map(|&word| ring.scale(word, period % k))
        .collect();
    debug_assert_eq!(digit(&multiple), 0);
    generators.push(multiple);
    generators.retain(|generator| vector::leading::<R>(generator, 0).is_some());
    pivot
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::solver::fixtures::ample;
    use crate::solver::ring::{Many, Two};

    #[test]
    fn the_button_in_two_triangles_gets_four_votes() {
        // The forms are b, a, a + b, c and a + c, with a place of the digest for each letter.
        let digest = |form: u32| array::from_fn(|place| (form >> place & 1) as u8);
        let digests = [0b010, 0b001, 0b011, 0b100, 0b101].map(digest).to_vec();
        let winner = most_votes(Two, digests, &ample()).unwrap();
        let expected = Candidate {
            votes: 4,
            button: 1,
        };
        assert_eq!(winner, Some(expected));
    }

    #[test]
    fn fixing_a_button_keeps_the_multiples_that_leave_it_alone() {
        // Mod 4, (2, 0, 1) less (2, 1, 0) is (0, 3, 1), and twice (2, 1, 0) is (0, 2, 0).
        let packed = |digits: [u8; 3]| vector::collect::<Many>(digits.into_iter());
        let mut generators = vec![packed([2, 1, 0]), packed([2, 0, 1])];
        assert_eq!(fix(Many(4), &mut generators, 0), packed([2, 1, 0]));
        assert_eq!(generators, [packed([0, 3, 1]), packed([0, 2, 0])]);
    }
}
