//! All that depends on the rules and not on the board.

use std::fmt;
use std::sync::Arc;

use hashbrown::HashMap;
use num_bigint::BigUint;

use super::coset::{Best, Kernel};
use super::reduce::{General, Plain, Reduction};
use super::ring::{Many, Ring, Three, Two, WORD_DIGITS, gcd};
use super::vector;
use crate::budget::{Budget, Stop};
use crate::puzzle::{Rules, price};

pub(super) enum Reducer {
    PlainTwo(Plain<Two>),
    PlainThree(Plain<Three>),
    Two(General<Two>),
    Three(General<Three>),
    Many(General<Many>, Many),
}

/// Evaluates `$body` with the ring and the reduction of a [`Reducer`], whatever their types.
macro_rules! with_reduction {
    ($reducer:expr, |$ring:ident, $reduction:ident| $body:expr) => {{
        use $crate::solver::plan::Reducer;
        use $crate::solver::ring::{Three, Two};
        match ($reducer, Two, Three) {
            (Reducer::PlainTwo($reduction), $ring, _) => $body,
            (Reducer::PlainThree($reduction), _, $ring) => $body,
            (Reducer::Two($reduction), $ring, _) => $body,
            (Reducer::Three($reduction), _, $ring) => $body,
            (&Reducer::Many(ref $reduction, $ring), ..) => $body,
        }
    }};
}
pub(super) use with_reduction;

/// A plain board with a longer side is reduced as any other rules are, since that way polls its budget.
const LONGEST_PLAIN: usize = 8192;

/// All the work that depends on the rules alone, for solving many boards under them.
///
/// Make one with [`Solver::plan`](crate::Solver::plan). It keeps its rules, so it never meets others.
pub struct Plan {
    rules: Rules,
    pub(super) reducer: Reducer,
    /// How many solutions a solvable board has.
    solutions: BigUint,
    /// The same in decimal, which every answer shares.
    pub(super) count: Arc<str>,
}

impl fmt::Debug for Plan {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Plan")
            .field("rules", &self.rules)
            .finish_non_exhaustive()
    }
}

impl Plan {
    pub(crate) fn new(rules: &Rules, budget: &Budget) -> Result<Self, Stop> {
        budget.spend(rules.cells())?;
        if rules.entries() > u32::MAX as usize {
            return Err(Stop::OutOfReach);
        }
        let reducer = match (
            rules.is_plain() && rules.rows().max(rules.cols()) <= LONGEST_PLAIN,
            rules.states(),
        ) {
            (true, 2) => Reducer::PlainTwo(Plain::new(rules.rows(), rules.cols(), budget)?),
            (true, _) => Reducer::PlainThree(Plain::new(rules.rows(), rules.cols(), budget)?),
            (false, 2) => Reducer::Two(General::new(Two, rules, budget)?),
            (false, 3) => Reducer::Three(General::new(Three, rules, budget)?),
            (false, k) => Reducer::Many(General::new(Many(k), rules, budget)?, Many(k)),
        };
        let mut generators = [0u32; 17];
        with_reduction!(&reducer, |_ring, reduction| {
            for (kernel, _) in reduction.kernels() {
                kernel
                    .orders()
                    .iter()
                    .for_each(|&order| generators[usize::from(order)] += 1);
            }
        });
        let solutions: BigUint = (2..=16u32)
            .map(|order| BigUint::from(order).pow(generators[order as usize]))
            .product();
        let count = budget.decimal(&solutions, &mut budget.lease())?;
        Ok(Self {
            rules: rules.clone(),
            reducer,
            solutions,
            count: count.into(),
        })
    }

    /// The rules that it was made for.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// How many solutions a solvable board has, in decimal.
    pub fn solution_count(&self) -> &str {
        &self.count
    }

    /// The same, as a number.
    pub(crate) fn solutions(&self) -> &BigUint {
        &self.solutions
    }

    /// How many generators it takes to make every pattern of presses that changes nothing.
    pub fn nullity(&self) -> usize {
        with_reduction!(&self.reducer, |_ring, reduction| reduction
            .kernels()
            .map(|(kernel, _)| kernel.orders().len())
            .sum())
    }

    /// How many boards the free puzzle can bring to one target.
    pub(crate) fn solvable_boards(&self) -> BigUint {
        let grids = BigUint::from(self.rules.states())
            .pow((self.pressable() + self.rules.ignored().len()) as u32);
        grids / &self.solutions
    }

    pub(super) fn pressable(&self) -> usize {
        (0..self.rules.button_count())
            .filter(|&button| self.rules.is_pressable(button))
            .count()
    }

    /// The first generators of the kernel, as grids, each with how many of its multiples add something new.
    pub(crate) fn quiet_patterns(
        &self,
        most: usize,
        budget: &Budget,
    ) -> Result<Vec<(Vec<u8>, u8)>, Stop> {
        with_reduction!(&self.reducer, |_ring, reduction| quiet_patterns(
            reduction,
            self.rules.button_count(),
            most,
            budget
        ))
    }

    /// A grid whose weight is near the mean of its coset, as is that of every other member. So it solves a hard board.
    pub(crate) fn balanced_grid(&self, budget: &Budget) -> Result<Vec<u8>, Stop> {
        let rules = &self.rules;
        let short = with_reduction!(&self.reducer, |ring, reduction| shortfalls(
            ring,
            reduction,
            rules.button_count(),
            budget
        ))?;
        Ok(short
            .into_iter()
            .enumerate()
            .map(|(button, short)| {
                if rules.is_pressable(button) {
                    rules.states() - 1 - short
                } else {
                    0
                }
            })
            .collect())
    }

    pub(crate) fn bytes(&self) -> usize {
        size_of::<Self>()
            + self.rules.bytes()
            + self.count.len()
            + self.solutions.bits().div_ceil(8) as usize
            + with_reduction!(&self.reducer, |_ring, reduction| reduction.bytes())
    }

    /// No board needs more presses than this, since its lightest solution is at most its mean one.
    pub(crate) fn most_moves(&self, budget: &Budget) -> Result<u64, Stop> {
        let rules = &self.rules;
        let saved = with_reduction!(&self.reducer, |ring, reduction| twice_mean_saving(
            ring, reduction, budget
        ))?;
        Ok((2 * self.pressable() as u64 * u64::from(price(rules.states() - 1)) - saved) / 2)
    }
}

fn quiet_patterns<R: Ring>(
    reduction: &impl Reduction<R>,
    buttons: usize,
    most: usize,
    budget: &Budget,
) -> Result<Vec<(Vec<u8>, u8)>, Stop> {
    let kernels = reduction.kernels().enumerate();
    let generators = kernels.flat_map(|(at, (kernel, _))| {
        (0..kernel.orders().len()).map(move |index| (at, kernel, index))
    });
    let pattern = |(at, kernel, index): (usize, &dyn Kernel<R>, usize)| {
        budget.spend(2 * buttons)?;
        let (nothing, member) = (
            Best::new(Vec::new()),
            Best::new(kernel.generator(index).into_owned()),
        );
        Ok((
            reduction.grid(
                vec![0; buttons],
                std::iter::repeat_n(&nothing, at).chain([&member]),
            ),
            kernel.orders()[index],
        ))
    };
    generators.take(most).map(pattern).collect()
}

/// How far each button of a balanced grid falls short of the most presses. Buttons that the kernel moves alike take
/// each number in turn, and those that it leaves alone take the most.
fn shortfalls<R: Ring>(
    ring: R,
    reduction: &impl Reduction<R>,
    buttons: usize,
    budget: &Budget,
) -> Result<Vec<u8>, Stop> {
    let (mut members, mut rng) = (Vec::new(), fastrand::Rng::with_seed(0));
    for (kernel, words) in reduction.kernels() {
        // Buttons that are moved alike get one random mark.
        let _lease = budget.reserve(6 * size_of::<u64>() * words * WORD_DIGITS)?;
        let mut marks = vec![0u64; words * WORD_DIGITS];
        for index in 0..kernel.orders().len() {
            budget.spend(marks.len())?;
            let factor = rng.u64(..);
            vector::entries::<R>(&kernel.generator(index)).for_each(|(at, digit)| {
                marks[at] = marks[at].wrapping_add(factor.wrapping_mul(digit.into()))
            });
        }
        let mut turns = HashMap::new();
        let next = |mark: u64| {
            let turn = turns.entry(mark).or_insert_with(|| rng.u8(..ring.states()));
            *turn = (*turn + 1) % ring.states();
            if mark == 0 { 0 } else { *turn }
        };
        members.push(Best::new(vector::collect::<R>(marks.into_iter().map(next))));
    }
    Ok(reduction.grid(vec![0; buttons], members.iter()))
}

/// If the kernel moves a button in steps of p, its mean presses fall short of k − 1 by (k − p) / 2
/// or more.
fn twice_mean_saving<R: Ring>(
    ring: R,
    reduction: &impl Reduction<R>,
    budget: &Budget,
) -> Result<u64, Stop> {
    let mut saved = 0;
    for (kernel, words) in reduction.kernels() {
        let mut steps = vec![ring.states(); words * WORD_DIGITS];
        for index in 0..kernel.orders().len() {
            budget.spend(steps.len())?;
            vector::entries::<R>(&kernel.generator(index))
                .for_each(|(at, digit)| steps[at] = gcd(steps[at], digit));
        }
        saved += steps
            .iter()
            .map(|&step| u64::from(ring.states() - step))
            .sum::<u64>();
    }
    Ok(saved)
}
