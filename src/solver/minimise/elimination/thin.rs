//! Finds generators that press few buttons, by adding one to another while that shrinks it.

use crate::budget::{Budget, Stop};
use crate::solver::coset::Coset;
use crate::solver::echelon::Echelon;
use crate::solver::ring::{Ring, WORD_DIGITS};
use crate::solver::vector::{self, Vector, bits};

/// The kernel's generators, less any that earlier ones span. With a composite k, echelon form has
/// multiples of its rows as rows of their own.
pub fn fewest<R: Ring>(coset: &Coset<R>, budget: &Budget) -> Result<Vec<Vector<R>>, Stop> {
    let (ring, k) = (coset.ring, coset.ring.states());
    let generators = coset.generators(budget)?.vectors.into_owned();
    if generators
        .iter()
        .zip(coset.kernel.orders())
        .all(|(row, &order)| order == k || order == vector::multiples(ring, row))
    {
        return Ok(generators);
    }
    let (mut span, mut kept) = (Echelon::of(ring, [], budget)?, Vec::new());
    for generator in generators {
        let mut left = generator.clone();
        span.reduce(&mut left, usize::MAX);
        if vector::leading::<R>(&left, 0).is_some() {
            for times in (1..k).filter(|&times| k.is_multiple_of(times)) {
                span.insert(
                    left.iter().map(|&word| ring.scale(word, times)).collect(),
                    budget,
                )?;
            }
            kept.push(generator);
        }
    }
    Ok(kept)
}

/// The buttons of a generator.
struct Support {
    words: Vec<u64>,
    /// The indices of those words that are not 0.
    used: Vec<usize>,
    count: u32,
    /// The pass that last changed it.
    changed: usize,
}

impl Support {
    fn of<R: Ring>(vector: &[R::Word], changed: usize) -> Self {
        let words: Vec<u64> = vector.iter().map(R::nonzero).collect();
        let used = (0..words.len()).filter(|&at| words[at] != 0).collect();
        Self {
            count: words.iter().map(|word| word.count_ones()).sum(),
            words,
            used,
            changed,
        }
    }

    fn buttons(&self) -> impl Iterator<Item = usize> {
        self.used
            .iter()
            .flat_map(|&at| bits(self.words[at]).map(move |lane| at * WORD_DIGITS + lane))
    }
}

/// Thins `vectors`, and drops any that vanish. The first `apart` are never added to the others; the
/// number of those that are left is returned.
pub fn thin<R: Ring>(
    ring: R,
    vectors: &mut Vec<Vector<R>>,
    apart: usize,
    budget: &Budget,
) -> Result<usize, Stop> {
    let (k, words) = (ring.states(), vectors.first().map_or(0, Vec::len));
    let is_field = (2..k).all(|factor| !k.is_multiple_of(factor));
    let mut supports: Vec<Support> = vectors
        .iter()
        .map(|vector| Support::of::<R>(vector, 0))
        .collect();
    // How many generators press each button.
    let mut crowds = vec![0i64; words * WORD_DIGITS];
    supports
        .iter()
        .flat_map(Support::buttons)
        .for_each(|button| crowds[button] += 1);
    for pass in 1.. {
        for a in 0..vectors.len() {
            for b in (if a < apart { 0 } else { apart }..vectors.len()).filter(|&b| b != a) {
                let (own, other) = (&supports[a], &supports[b]);
                if own.changed.max(other.changed) + 1 < pass {
                    continue;
                }
                let used = if own.used.len() < other.used.len() {
                    &own.used
                } else {
                    &other.used
                };
                budget.spend(5 + used.len())?;
                let shared: u32 = used
                    .iter()
                    .map(|&at| (own.words[at] & other.words[at]).count_ones())
                    .sum();
                if shared == 0 || is_field && 2 * shared < other.count {
                    continue;
                }
                budget.spend(20 * usize::from(k) * other.used.len())?;
                // The buttons that a sum gains and loses in each word.
                let changes = |times: u8| {
                    let (a, b) = (&vectors[a], &vectors[b]);
                    other.used.iter().map(move |&at| {
                        let sum = R::nonzero(&ring.add(a[at], ring.scale(b[at], times)));
                        (at * WORD_DIGITS, sum & !own.words[at], own.words[at] & !sum)
                    })
                };
                let growth = |times| {
                    changes(times)
                        .map(|(_, gained, lost)| {
                            i64::from(gained.count_ones()) - i64::from(lost.count_ones())
                        })
                        .sum()
                };
                // Of equally thin bases, the one that spreads over the buttons more evenly has narrower terms.
                let crowding = |times| -> i64 {
                    let crowd = |first: usize, lanes, more| {
                        bits(lanes)
                            .map(|lane| crowds[first + lane] + more)
                            .sum::<i64>()
                    };
                    changes(times)
                        .map(|(first, gained, lost)| {
                            crowd(first, gained, 1) - crowd(first, lost, 0)
                        })
                        .sum()
                };
                let (growth, times): (i64, u8) = (1..k)
                    .map(|times| (growth(times), times))
                    .min()
                    .expect("k is 2 or more");
                if growth < 0 || growth == 0 && crowding(times) < 0 {
                    let [sum, term] = vectors.get_disjoint_mut([a, b]).expect("they differ");
                    vector::add_scaled(ring, sum, term, times);
                    supports[a].buttons().for_each(|button| crowds[button] -= 1);
                    supports[a] = Support::of::<R>(sum, pass);
                    supports[a].buttons().for_each(|button| crowds[button] += 1);
                    budget.spend(4 * supports[a].count as usize)?;
                }
            }
        }
        if supports.iter().all(|support| support.changed < pass) {
            break;
        }
    }
    vectors.retain(|vector| vector::leading::<R>(vector, 0).is_some());
    Ok(supports[..apart]
        .iter()
        .filter(|support| support.count > 0)
        .count())
}
