//! Finds buttons whose presses, once fixed, leave a narrow kernel.
//!
//! The thinnest generators can hide that. Under `row_column` they are a row with a column, and all
//! overlap; yet fixing one column's buttons leaves only pairs of columns.
//!
//! A button's presses are a linear form of the choice. If three forms add up to 0, fixing one button
//! makes the other two move as one. So each step fixes the button that is in the most such triangles.

use hashbrown::HashSet;

use super::MOST_SETTINGS;
use crate::budget::{Budget, Stop};
use crate::solver::ring::Ring;
use crate::solver::vector::{self, Vector, add_scaled, get};

/// A form is known by its presses in this many random members of the kernel.
type Digest = [u8; 32];

/// A button in two triangles gets this many votes. With fewer, fixing it gains next to nothing.
const LEAST_VOTES: u32 = 4;

/// Generators of the same kernel, of which the first so many are to be conditioned on.
pub type Shortened<R> = (Vec<Vector<R>>, usize);

/// `None` if no such buttons are found.
pub fn shorten<R: Ring>(
    ring: R,
    mut rest: Vec<Vector<R>>,
    buttons: usize,
    budget: &Budget,
) -> Result<Option<Shortened<R>>, Stop> {
    let _lease = budget.reserve(buttons * 8 * size_of::<Digest>())?;
    let (mut fixed, mut rng) = (Vec::new(), fastrand::Rng::with_seed(0));
    // The first button makes the triangles, and may be in none.
    while let Some((votes, button)) = most_votes(ring, &rest, buttons, &mut rng, budget)?
        && (votes >= LEAST_VOTES || fixed.is_empty())
    {
        fixed.push(fix(ring, &mut rest, button));
        if f64::from(ring.states()).powi(fixed.len() as i32) > MOST_SETTINGS {
            return Ok(None);
        }
    }
    let count = fixed.len();
    fixed.append(&mut rest);
    Ok((count > 1).then_some((fixed, count)))
}

fn most_votes<R: Ring>(
    ring: R,
    generators: &[Vector<R>],
    buttons: usize,
    rng: &mut fastrand::Rng,
    budget: &Budget,
) -> Result<Option<(u32, usize)>, Stop> {
    let (k, mut digests) = (ring.states(), vec![Digest::default(); buttons]);
    for digit in 0..size_of::<Digest>() {
        budget.spend(generators.len() * buttons / 8)?;
        let choice = vector::collect::<R>(generators.iter().map(|_| rng.u8(..k)));
        let member = vector::combine(ring, generators, &choice, vector::words_for(buttons));
        digests
            .iter_mut()
            .enumerate()
            .for_each(|(button, digest)| digest[digit] = get::<R>(&member, button));
    }
    let (mut known, mut forms) = (
        HashSet::<Digest>::from_iter([Digest::default()]),
        Vec::new(),
    );
    for (button, digest) in digests.into_iter().enumerate() {
        if known.insert(digest) {
            let negative = digest.map(|digit| ring.minus(digit));
            known.insert(negative);
            forms.push((button, [digest, negative]));
        }
    }
    let mut votes = vec![0; forms.len()];
    for (at, (_, [own, _])) in forms.iter().enumerate() {
        budget.spend(20 * at)?;
        for (other, (_, signed)) in forms[..at].iter().enumerate() {
            let sum = |term: &Digest| -> Digest {
                std::array::from_fn(|i| (own[i] + term[i]).min((own[i] + term[i]).wrapping_sub(k)))
            };
            let triangles = signed[..if k == 2 { 1 } else { 2 }]
                .iter()
                .filter(|term| known.contains(&sum(term)))
                .count() as u32;
            (votes[at], votes[other]) = (votes[at] + triangles, votes[other] + triangles);
        }
    }
    Ok(votes
        .into_iter()
        .zip(forms.iter().map(|(button, _)| *button))
        .max())
}

/// Leaves generators that do not press `button`, and returns the one that does.
fn fix<R: Ring>(ring: R, generators: &mut Vec<Vector<R>>, button: usize) -> Vector<R> {
    let at = generators
        .iter()
        .position(|generator| get::<R>(generator, button) != 0)
        .expect("its form is not 0");
    let mut pivot = generators.swap_remove(at);
    for generator in generators.iter_mut() {
        // Euclid's algorithm on the two digits.
        while let digit @ 1.. = get::<R>(generator, button) {
            if digit < get::<R>(&pivot, button) {
                std::mem::swap(generator, &mut pivot);
            }
            let times = get::<R>(generator, button) / get::<R>(&pivot, button);
            add_scaled(ring, generator, &pivot, ring.minus(times));
        }
    }
    let period = ring.states() / crate::solver::ring::gcd(get::<R>(&pivot, button), ring.states());
    generators.push(
        pivot
            .iter()
            .map(|&word| ring.scale(word, period % ring.states()))
            .collect(),
    );
    generators.retain(|generator| vector::leading::<R>(generator, 0).is_some());
    pivot
}
