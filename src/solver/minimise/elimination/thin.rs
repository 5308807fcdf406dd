//! Finds generators that press few buttons, by adding one to another while that shrinks it. Such a
//! sum leaves the span as it was.

use crate::budget::{Budget, Cpu, Stopped, pace};
use crate::solver::coset::Coset;
use crate::solver::echelon::Echelon;
use crate::solver::ring::{Ring, WORD_DIGITS};
use crate::solver::vector::{self, Vector, bits};

/// The kernel's generators, less any that earlier ones span. With a composite k, echelon form has
/// multiples of its rows as rows of their own.
pub fn fewest<R: Ring>(coset: &Coset<R>, budget: &Budget) -> Result<Vec<Vector<R>>, Stopped> {
    let ring = coset.ring;
    let generators = coset.copy_generators(budget)?;
    // A generator has more multiples than its order only if later ones stand for some of them.
    let stands_alone = |(generator, &order): (&Vector<R>, &u8)| {
        order == ring.states() || order == vector::multiples(ring, generator)
    };
    let orders = coset.kernel.orders();
    if generators.iter().zip(orders).all(stands_alone) {
        return Ok(generators);
    }
    without_spanned(ring, generators, budget)
}

fn without_spanned<R: Ring>(
    ring: R,
    generators: Vec<Vector<R>>,
    budget: &Budget,
) -> Result<Vec<Vector<R>>, Stopped> {
    let k = ring.states();
    let mut span = Echelon::of(ring, [], budget)?;
    let mut kept = Vec::new();
    for generator in generators {
        let mut left = generator.clone();
        span.reduce(&mut left, usize::MAX);
        if vector::leading::<R>(&left, 0).is_none() {
            continue;
        }
        // A multiple may lead at a later column, where reducing needs a row of its own.
        for divisor in (1..k).filter(|&divisor| k.is_multiple_of(divisor)) {
            let multiple = left.iter().map(|&word| ring.scale(word, divisor)).collect();
            span.insert(multiple, budget)?;
        }
        kept.push(generator);
    }
    Ok(kept)
}

/// Thins `vectors`, and drops any that vanish. The first `apart` are never added to the others; the
/// number of those that are left is returned.
pub fn thin<R: Ring>(
    ring: R,
    vectors: &mut Vec<Vector<R>>,
    apart: usize,
    budget: &Budget,
) -> Result<usize, Stopped> {
    // Each sum makes the generators thinner, or as thin and less crowded, so the passes end.
    let mut thinner = Thinner::new(ring, vectors, budget)?;
    for pass in 1.. {
        thinner.pass(pass, apart, budget)?;
        if thinner.supports.iter().all(|own| own.changed_in < pass) {
            break;
        }
    }
    let kept_apart = &thinner.supports[..apart];
    let left_apart = kept_apart.iter().filter(|own| own.count > 0).count();
    vectors.retain(|vector| vector::leading::<R>(vector, 0).is_some());
    Ok(left_apart)
}

/// The buttons of a generator.
struct Support {
    /// A bit for each button.
    words: Vec<u64>,
    /// The indices of those words that are not 0.
    used: Vec<usize>,
    count: u32,
    /// The pass that last changed it.
    changed_in: usize,
}

impl Support {
    fn of<R: Ring>(vector: &[R::Word], changed_in: usize) -> Self {
        let words: Vec<u64> = vector.iter().map(R::nonzero).collect();
        Self {
            used: (0..words.len()).filter(|&at| words[at] != 0).collect(),
            count: words.iter().map(|word| word.count_ones()).sum(),
            words,
            changed_in,
        }
    }

    /// Adds `amount` to the figure of each of its buttons.
    fn add_to(&self, figures: &mut [i64], amount: i64) {
        for &at in &self.used {
            for lane in bits(self.words[at]) {
                figures[at * WORD_DIGITS + lane] += amount;
            }
        }
    }

    /// How many buttons it shares with another.
    #[inline(always)]
    fn shared(&self, other: &Self, budget: &Budget) -> Result<u32, Stopped> {
        // A shared button is in a used word of both, so the shorter list will do.
        let used = if self.used.len() < other.used.len() {
            &self.used
        } else {
            &other.used
        };
        budget.spend(pace::ITEM + pace::WORD * used.len())?;
        let in_word = |&at: &usize| (self.words[at] & other.words[at]).count_ones();
        Ok(used.iter().map(in_word).sum())
    }
}

/// Generator `own` plus so many `times` generator `other`, which may take the place of `own`.
#[derive(Clone, Copy)]
struct Sum {
    own: usize,
    other: usize,
    times: u8,
}

/// The buttons that a sum gains and loses in one word.
struct Change {
    gained: u64,
    lost: u64,
}

struct Thinner<'a, R: Ring> {
    ring: R,
    vectors: &'a mut [Vector<R>],
    supports: Vec<Support>,
    /// How many generators press each button.
    crowds: Vec<i64>,
}

impl<'a, R: Ring> Thinner<'a, R> {
    fn new(ring: R, vectors: &'a mut [Vector<R>], budget: &Budget) -> Result<Self, Stopped> {
        let words = vectors.first().map_or(0, Vec::len);
        let mut supports = Vec::with_capacity(vectors.len());
        let mut crowds = vec![0; words * WORD_DIGITS];
        for vector in vectors.iter() {
            let support = Support::of::<R>(vector, 0);
            support.add_to(&mut crowds, 1);
            budget.spend(pace::ITEM * words + pace::ITEM * support.count as usize)?;
            supports.push(support);
        }
        Ok(Self {
            ring,
            vectors,
            supports,
            crowds,
        })
    }

    /// Tries to add each generator to each other one.
    fn pass(&mut self, pass: usize, apart: usize, budget: &Budget) -> Result<(), Stopped> {
        let k = self.ring.states();
        let is_field = (2..k).all(|factor| !k.is_multiple_of(factor));
        for own in 0..self.vectors.len() {
            let first_other = if own < apart { 0 } else { apart };
            for other in first_other..self.vectors.len() {
                let ours = &self.supports[own];
                let theirs = &self.supports[other];
                // If neither has changed since the last pass began, the pair has been tried.
                let changed_in = ours.changed_in.max(theirs.changed_in);
                if other == own || changed_in + 1 < pass {
                    continue;
                }
                // A sum loses at most the shared buttons. In a field it gains all the other's
                // remaining ones, so it grows unless at least half are shared.
                let shared = ours.shared(theirs, budget)?;
                if shared == 0 || (is_field && 2 * shared < theirs.count) {
                    continue;
                }
                budget.spend(pace::ITEM * usize::from(k) * theirs.used.len())?;
                if let Some(sum) = self.better_sum(own, other) {
                    self.replace(sum, pass);
                    budget.spend(pace::ITEM * self.supports[own].count as usize)?;
                }
            }
        }
        Ok(())
    }

    /// The thinnest sum of `own` and a multiple of `other`, if it is better than `own`.
    fn better_sum(&self, own: usize, other: usize) -> Option<Sum> {
        let sum = |times| Sum { own, other, times };
        let mut thinnest = (i64::MAX, 0);
        Cpu::current().run(
            #[inline(always)]
            || {
                for times in 1..self.ring.states() {
                    thinnest = thinnest.min((self.growth(sum(times)), times));
                }
            },
        );
        let (growth, times) = thinnest;
        // Of equally thin bases, the one that spreads over the buttons more evenly has narrower
        // terms.
        let is_better = growth < 0 || (growth == 0 && self.crowding(sum(times)) < 0);
        is_better.then_some(sum(times))
    }

    /// What a sum changes in one word.
    #[inline(always)]
    fn change(&self, sum: Sum, at: usize) -> Change {
        let ring = self.ring;
        let added = ring.scale(self.vectors[sum.other][at], sum.times);
        let before = self.supports[sum.own].words[at];
        let after = R::nonzero(&ring.add(self.vectors[sum.own][at], added));
        Change {
            gained: after & !before,
            lost: before & !after,
        }
    }

    /// How many more buttons a sum presses than the generator that it would replace.
    #[inline(always)]
    fn growth(&self, sum: Sum) -> i64 {
        let mut growth = 0;
        for &at in &self.supports[sum.other].used {
            let change = self.change(sum, at);
            growth += i64::from(change.gained.count_ones()) - i64::from(change.lost.count_ones());
        }
        growth
    }

    /// The crowds that a sum joins, itself included, less those that it leaves.
    fn crowding(&self, sum: Sum) -> i64 {
        let mut crowding = 0;
        for &at in &self.supports[sum.other].used {
            let change = self.change(sum, at);
            for lane in bits(change.gained) {
                crowding += self.crowds[at * WORD_DIGITS + lane] + 1;
            }
            for lane in bits(change.lost) {
                crowding -= self.crowds[at * WORD_DIGITS + lane];
            }
        }
        crowding
    }

    fn replace(&mut self, sum: Sum, pass: usize) {
        let pair = self.vectors.get_disjoint_mut([sum.own, sum.other]);
        let [own, other] = pair.expect("no generator is added to itself");
        vector::add_scaled(self.ring, own, other, sum.times);

        let support = &mut self.supports[sum.own];
        support.add_to(&mut self.crowds, -1);
        *support = Support::of::<R>(own, pass);
        support.add_to(&mut self.crowds, 1);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::solver::fixtures::ample;
    use crate::solver::ring::{Many, Two};

    fn thinned(generators: &[u64], apart: usize) -> Vec<u64> {
        let mut vectors = generators.iter().map(|&word| vec![word]).collect();
        thin(Two, &mut vectors, apart, &ample()).unwrap();
        vectors.concat()
    }

    #[test]
    fn a_generator_sheds_another_that_lies_within_it() {
        assert_eq!(thinned(&[0b0011, 0b1111], 0), [0b0011, 0b1100]);
    }

    #[test]
    fn a_generator_that_is_kept_apart_is_not_added_to_others() {
        assert_eq!(thinned(&[0b00001, 0b11111], 1), [0b00001, 0b11111]);
    }

    #[test]
    fn an_equally_thin_sum_is_taken_if_it_leaves_a_crowded_button() {
        // All three press the lowest button, until the first takes on the second.
        let chain = [0b0110, 0b0101, 0b1001];
        assert_eq!(thinned(&[0b0011, 0b0101, 0b1001], 0), chain);
    }

    #[test]
    fn a_multiple_of_an_earlier_generator_is_dropped() {
        // Mod 4, twice (2, 1) is (0, 2).
        let packed = |digits: [u8; 2]| vector::collect::<Many>(digits.into_iter());
        let generators = vec![packed([2, 1]), packed([0, 2])];
        let kept = without_spanned(Many(4), generators, &ample());
        assert_eq!(kept.unwrap(), [packed([2, 1])]);
    }
}
