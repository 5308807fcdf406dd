//! Finds light solutions and a lower bound when there are too many solutions to try.
//!
//! An information set is some buttons whose presses determine the solution. Once disjoint sets have
//! each been searched up to t presses, any unseen solution presses each of them more than t times.
//! The rounds are fixed and seeded, so every replica takes the same steps.
//!
//! The bound is Brouwer and Zimmermann's, from their algorithm for a code's minimum distance, and the
//! fresh sets are Lee and Brickell's decoding. For nullity d, searching one set to t presses costs
//! about d^t / t! passes over the presses.

mod set;

use super::costs::{
    CANDIDATE_NS, CHASE_PASSES, SET_DIGIT_NS, SET_PAIR_NS, SET_ROW_NS, SUPPORT_WORD_NS,
};
use super::{Estimate, Minimiser, Standing, Step};
use crate::budget::{Budget, Lease, Stop};
use crate::solver::coset::{Best, Coset};
use crate::solver::ring::{Ring, WORD_DIGITS};
use crate::solver::vector::{self, Vector, bits, bytes_for, get, words_for};
use set::Set;

/// A round has at most this many windows, and holds about this many bytes of them.
const ROUND_WINDOWS: usize = 64;
const ROUND_BYTES: usize = 16 << 20;
/// A round is cut to about this many nanoseconds, where its windows allow.
const ROUND_NS: f64 = 200e6;
const WANDER_WINDOWS: usize = 8;

type Window = Vec<u32>;

/// The rounds, which are set up only when the first is taken.
#[derive(Default)]
pub struct Sampler(Option<InformationSets>);

impl<R: Ring> Minimiser<R> for Sampler {
    fn estimate(&self, step: Step, coset: &Coset<R>, standing: &Standing<R>) -> Option<Estimate> {
        let next = |sets: &InformationSets| sets.next_round(coset, &standing.best).1;
        (step == Step::Scout).then(|| {
            Estimate::time(
                self.0
                    .as_ref()
                    .map_or_else(|| InformationSets::first_cost(coset), next),
            )
        })
    }

    fn take(
        &mut self,
        _: Step,
        coset: &Coset<R>,
        standing: &mut Standing<R>,
        budget: &Budget,
    ) -> Result<(), Stop> {
        let sets = self
            .0
            .take()
            .map_or_else(|| InformationSets::new(coset, budget), Ok)?;
        let (sets, best) = (self.0.insert(sets), &mut standing.best);
        sets.round(coset, best, budget)?;
        standing.bound = standing.bound.max(sets.bound().min(best.weight));
        // On a plain board the answer is the tie that reads first, so all ties must have been seen.
        standing.proven =
            sets.bound() >= best.weight + u64::from(coset.kernel.row_words().is_some());
        Ok(())
    }
}

struct InformationSets {
    rng: fastrand::Rng,
    /// The buttons that some choice changes. The first `unused` are in no set.
    support: Vec<u32>,
    unused: usize,
    /// The presses of all other buttons.
    fixed: u64,
    /// How many buttons to draw for a set, and how many gave the first one.
    width: usize,
    first_width: usize,
    sets: Vec<Window>,
    /// The first `deepened` sets have been searched to `depth`, and the others to one less.
    /// While the depth is 0, sets are still being drawn.
    depth: usize,
    deepened: usize,
    /// The cost of the deeper rounds so far, less that of wandering.
    balance: f64,
    _lease: Lease,
}

enum Round {
    /// Draws this many new disjoint sets.
    Draw(usize),
    /// Searches this many sets one press deeper.
    Deepen(usize),
    /// Searches fresh sets, which may overlap, for a lighter solution.
    Wander,
}

impl InformationSets {
    /// Roughly the nanoseconds that [`Self::new`] and the first round take.
    pub fn first_cost<R: Ring>(coset: &Coset<R>) -> f64 {
        coset.origin.len() as f64 * SUPPORT_WORD_NS
            + round_cost(coset, coset.nullity() + 32, 8, 0)
            + generators_cost(coset)
    }

    pub fn new<R: Ring>(coset: &Coset<R>, budget: &Budget) -> Result<Self, Stop> {
        let lease = budget.reserve(2 * size_of::<u32>() * WORD_DIGITS * coset.origin.len())?;
        let mut changed = vec![0; coset.origin.len()];
        for index in 0..coset.nullity() {
            budget.check()?;
            changed
                .iter_mut()
                .zip(coset.kernel.generator(index).iter())
                .for_each(|(lanes, word)| *lanes |= R::nonzero(word));
        }
        let (mut support, mut fixed) = (Vec::new(), 0);
        for (at, (&lanes, word)) in changed.iter().zip(&coset.origin).enumerate() {
            budget.spend(100)?;
            support.extend(bits(lanes).map(|lane| (at * WORD_DIGITS + lane) as u32));
            fixed += bits(R::nonzero(word) & !lanes)
                .map(|lane| u64::from(R::get(word, lane)))
                .sum::<u64>();
        }
        let (rng, unused, width) = (
            fastrand::Rng::with_seed(0),
            support.len(),
            coset.nullity() + 32,
        );
        Ok(Self {
            rng,
            support,
            unused,
            fixed,
            width,
            first_width: width,
            sets: Vec::new(),
            depth: 0,
            deepened: 0,
            balance: 0.0,
            _lease: lease,
        })
    }

    /// Every solution not yet offered has at least this many presses.
    pub fn bound(&self) -> u64 {
        self.fixed + (self.sets.len() * self.depth.max(1) + self.deepened) as u64
    }

    fn next_round<R: Ring>(&self, coset: &Coset<R>, best: &Best<R>) -> (Round, f64) {
        let width = if self.depth == 0 {
            self.width.min(self.unused)
        } else {
            coset.nullity()
        };
        let one = round_cost(coset, width, 1, self.depth) - generators_cost(coset);
        let affordable = (ROUND_BYTES / window_bytes(coset, width))
            .min((ROUND_NS / one) as usize)
            .clamp(1, ROUND_WINDOWS);
        let useful = affordable.min((best.weight + 1).saturating_sub(self.bound()).max(1) as usize);
        if self.depth == 0 {
            let count = useful
                .min(self.unused / width.max(1))
                .min(8 + 4 * self.sets.len())
                .max(1);
            return (Round::Draw(count), round_cost(coset, width, count, 0));
        }
        let count = useful.min(self.sets.len() - self.deepened);
        let cost = round_cost(coset, width, count, self.depth);
        let wander = round_cost(
            coset,
            self.first_width,
            WANDER_WINDOWS,
            self.wander_depth(coset),
        );
        // Wandering gets as much time as the bound does, and gets it first.
        if self.balance + cost > 2.0 * wander {
            (Round::Wander, wander)
        } else {
            (Round::Deepen(count), cost)
        }
    }

    fn wander_depth<R: Ring>(&self, coset: &Coset<R>) -> usize {
        if round_cost(coset, self.first_width, WANDER_WINDOWS, 2) < ROUND_NS {
            2
        } else {
            1
        }
    }

    pub fn round<R: Ring>(
        &mut self,
        coset: &Coset<R>,
        best: &mut Best<R>,
        budget: &Budget,
    ) -> Result<(), Stop> {
        match self.next_round(coset, best) {
            (Round::Draw(count), _) => return self.draw(coset, count, best, budget),
            (Round::Deepen(count), cost) => {
                search(
                    coset,
                    &self.sets[self.deepened..][..count],
                    self.depth,
                    best,
                    budget,
                )?;
                self.balance += cost;
                self.deepened += count;
                if self.deepened == self.sets.len() {
                    (self.depth, self.deepened) = (self.depth + 1, 0);
                }
            }
            (Round::Wander, cost) => {
                let windows: Vec<_> = (0..WANDER_WINDOWS)
                    .map(|index| self.fresh_window(best, index % 2 == 0))
                    .collect();
                search(coset, &windows, self.wander_depth(coset), best, budget)?;
                self.balance -= cost;
            }
        }
        Ok(())
    }

    /// Moves `count` buttons, chosen at random from the first `pool`, to the end of those.
    fn shuffle_out(&mut self, pool: usize, count: usize) -> &[u32] {
        for last in (pool - count..pool).rev() {
            self.support
                .swap(last, self.rng.u32(..=last as u32) as usize);
        }
        &self.support[pool - count..pool]
    }

    /// A window `near` the best solution starts with buttons that it leaves unpressed, so that the
    /// search there is among its neighbours.
    fn fresh_window<R: Ring>(&mut self, best: &Best<R>, near: bool) -> Window {
        let (pool, width) = (self.support.len(), self.first_width);
        let mut window = self.shuffle_out(pool, pool.min(3 * width)).to_vec();
        if near {
            window.sort_by_key(|&position| get::<R>(&best.presses, position as usize) != 0);
        }
        window.truncate(width);
        window
    }

    fn draw<R: Ring>(
        &mut self,
        coset: &Coset<R>,
        count: usize,
        best: &mut Best<R>,
        budget: &Budget,
    ) -> Result<(), Stop> {
        let (pool, width, before) = (self.unused, self.width.min(self.unused), self.sets.len());
        let windows: Vec<Window> = self
            .shuffle_out(pool, count * width)
            .chunks(width.max(1))
            .map(<[u32]>::to_vec)
            .collect();
        let found = search(coset, &windows, 0, best, budget)?;

        // The buttons that joined no set go back to the pool.
        self.unused -= count * width;
        for (window, columns) in windows.iter().zip(found) {
            for (_, &spare) in window
                .iter()
                .enumerate()
                .filter(|(column, _)| columns.binary_search(column).is_err())
            {
                self.support[self.unused] = spare;
                self.unused += 1;
            }
            self.sets.extend(
                (!columns.is_empty())
                    .then(|| columns.iter().map(|&column| window[column]).collect()),
            );
        }
        let joined = self.sets[before..].iter().flatten();
        self.support[self.unused..pool]
            .iter_mut()
            .zip(joined)
            .for_each(|(place, &position)| *place = position);

        if before == 0 {
            self.first_width = width;
        }
        let added = self.sets.len() - before;
        if added == 0 && width == pool {
            self.depth = 1;
        } else if 2 * added < count {
            self.width *= 2;
        }
        Ok(())
    }
}

fn window_bytes<R: Ring>(coset: &Coset<R>, width: usize) -> usize {
    coset.nullity() * bytes_for::<R>(words_for(width) + words_for(coset.nullity()))
}

/// The cost of making each generator once.
fn generators_cost<R: Ring>(coset: &Coset<R>) -> f64 {
    let made = if coset.kernel.stored().is_some() {
        1.0
    } else {
        CHASE_PASSES
    };
    made * coset.nullity() as f64 * vector::pass_ns::<R>(coset.origin.len())
}

fn round_cost<R: Ring>(coset: &Coset<R>, width: usize, windows: usize, depth: usize) -> f64 {
    let (nullity, pass) = (
        coset.nullity() as f64,
        CANDIDATE_NS + vector::pass_ns::<R>(coset.origin.len()),
    );
    let echelon = nullity
        * (SET_ROW_NS
            + SET_DIGIT_NS * width as f64
            + nullity * (SET_PAIR_NS + vector::pass_ns::<R>(words_for(width)) / 4.0));
    let member = pass
        * if coset.kernel.row_words().is_some() {
            CHASE_PASSES
        } else {
            nullity / 4.0
        };
    let multisets = (1..=depth).fold(1.0, |count, size| {
        count * (nullity + size as f64) / size as f64
    });
    let members = if depth == 0 { 1.0 } else { nullity };
    generators_cost(coset) + windows as f64 * (echelon + members * member + multisets * pass)
}

/// Searches each window to `depth`. Returns the columns of each one's set, or none if it has none.
fn search<R: Ring>(
    coset: &Coset<R>,
    windows: &[Window],
    depth: usize,
    best: &mut Best<R>,
    budget: &Budget,
) -> Result<Vec<Vec<usize>>, Stop> {
    let width = windows.iter().map(Vec::len).max().unwrap_or(0);
    let _lease = budget.reserve(
        (windows.len() + 2 * budget.threads().min(windows.len())) * window_bytes(coset, width),
    )?;
    // Generators may be too large to keep, so each is made once for all the windows.
    let mut seen: Vec<Vec<Vector<R>>> = vec![Vec::new(); windows.len()];
    for index in 0..coset.nullity() {
        budget.check()?;
        let generator = coset.kernel.generator(index);
        for (seen, window) in seen.iter_mut().zip(windows) {
            seen.push(vector::collect::<R>(
                window
                    .iter()
                    .map(|&position| get::<R>(&generator, position as usize)),
            ));
        }
    }
    let work = |(best, found): &mut (Best<R>, Vec<(usize, Vec<usize>)>), piece: u64| {
        let piece = piece as usize;
        if let Some(mut set) = Set::new(coset, &windows[piece], &seen[piece], budget)? {
            set.search(depth, best, budget)?;
            found.push((piece, set.columns().collect()));
        }
        Ok(true)
    };
    let cost = round_cost(coset, width, windows.len(), depth);
    let (states, outcome) = budget.spread(
        windows.len() as u64,
        cost,
        || (best.clone(), Vec::new()),
        work,
    );
    let mut columns = vec![Vec::new(); windows.len()];
    for (other, found) in states {
        best.merge(coset.ring, &other);
        found
            .into_iter()
            .for_each(|(piece, set)| columns[piece] = set);
    }
    outcome.map(|()| columns)
}
