//! What the mean weight of a board's solutions says about the hardest boards.
//!
//! A board's lightest solution weighs at most the mean. That bounds the moves of every board, and
//! the boards that come near the bound are those whose solutions all weigh about the same.

use fastrand::Rng;
use hashbrown::HashMap;

use super::coset::Kernel;
use super::plan::{Plan, with_reduction};
use super::reduce::{Reduction, SizedKernel};
use super::ring::{Ring, WORD_DIGITS, difference, gcd};
use super::stride::weight_stride;
use super::vector::{self, Vector};
use crate::budget::{Budget, Stopped, pace};
use crate::puzzle::Pricing;

/// The memory for one button's mark, and for its share of a growing table of marks.
const MARK_BYTES: usize = 6 * size_of::<u64>();
/// Far more than the rounding in a sum of means.
const ROUNDING: f64 = 1e-4;

impl Plan {
    /// No board needs more presses than this, since its lightest solution is at most its mean one.
    pub(crate) fn most_moves(&self, budget: &Budget) -> Result<u64, Stopped> {
        Ok(self.highest_mean(budget)?.floor() as u64)
    }

    /// No board with exactly one optimal solution needs more presses than this. All its other
    /// solutions are heavier by a stride or more, so the lightest lies below the mean.
    pub(crate) fn most_unique_moves(&self, budget: &Budget) -> Result<u64, Stopped> {
        let pricing = self.rules().pricing();
        let below_mean = with_reduction!(&self.reducer, |ring, reduction| {
            least_lead(ring, pricing, reduction, budget)
        })?;
        let most = self.highest_mean(budget)? - below_mean;
        Ok((most + ROUNDING).floor() as u64)
    }

    /// The solutions of no board have a higher mean weight.
    fn highest_mean(&self, budget: &Budget) -> Result<f64, Stopped> {
        let rules = self.rules();
        let pricing = rules.pricing();
        let k_times_saved = with_reduction!(&self.reducer, |ring, reduction| {
            k_times_saving(ring, pricing, reduction, budget)
        })?;
        let k = rules.states();
        let heaviest_grid = self.pressable() as u64 * u64::from(pricing.dearest(k));
        Ok(heaviest_grid as f64 - k_times_saved as f64 / f64::from(k))
    }

    /// A grid whose weight is near the mean of its coset, as is that of every other member. So it
    /// solves a hard board.
    pub(crate) fn balanced_grid(&self, budget: &Budget) -> Result<Vec<u8>, Stopped> {
        let rules = self.rules();
        let mut grid = with_reduction!(&self.reducer, |ring, reduction| {
            shortfalls(ring, reduction, rules.button_count(), budget)
        })?;
        let dearest = rules.pricing().dearest(rules.states());
        for (button, digit) in grid.iter_mut().enumerate() {
            let shortfall = *digit;
            *digit = if rules.is_pressable(button) {
                difference(dearest, shortfall, rules.states())
            } else {
                0
            };
        }
        Ok(grid)
    }
}

/// The least by which a lightest solution that has no equal is lighter than the mean one.
fn least_lead<R: Ring>(
    ring: R,
    pricing: Pricing,
    reduction: &impl Reduction<R>,
    budget: &Budget,
) -> Result<f64, Stopped> {
    let mut lead = 0.0;
    for SizedKernel { kernel, words } in reduction.kernels() {
        budget.spend(pace::WORD * words * WORD_DIGITS * kernel.orders().len())?;
        let solutions: f64 = kernel.orders().iter().copied().map(f64::from).product();
        let heavier_share = 1.0 - 1.0 / solutions;
        lead += heavier_share * weight_stride(ring, kernel, pricing) as f64;
    }
    Ok(lead)
}

/// The least by which the mean solution of any board is lighter than the heaviest grid. It is
/// multiplied by k, which makes it a whole number.
fn k_times_saving<R: Ring>(
    ring: R,
    pricing: Pricing,
    reduction: &impl Reduction<R>,
    budget: &Budget,
) -> Result<u64, Stopped> {
    let k = ring.states();
    let dearest = u64::from(k) * u64::from(pricing.dearest(k));
    let mut saving_by_step = vec![0; usize::from(k) + 1];
    for step in (1..=k).filter(|&step| k.is_multiple_of(step)) {
        saving_by_step[usize::from(step)] = dearest - k_times_highest_mean(pricing, step, k);
    }

    let mut saved = 0;
    for SizedKernel { kernel, words } in reduction.kernels() {
        // A position that no generator moves keeps the step k, and so saves nothing.
        let mut steps = vec![k; words * WORD_DIGITS];
        for index in 0..kernel.orders().len() {
            budget.spend(pace::WORD * steps.len())?;
            for (position, digit) in vector::entries::<R>(&kernel.generator(index)) {
                steps[position] = gcd(steps[position], digit);
            }
        }
        for step in steps {
            saved += saving_by_step[usize::from(step)];
        }
    }
    Ok(saved)
}

/// If the kernel moves a button by multiples of `step`, then the solutions of a board give it every
/// digit with one remainder, and each equally often. This is k times their mean price, for the
/// dearest remainder.
fn k_times_highest_mean(pricing: Pricing, step: u8, k: u8) -> u64 {
    let total_from = |remainder: u8| {
        let digits = Vec::from_iter((remainder..k).step_by(step.into()));
        pricing.total(&digits)
    };
    // There are k / step such digits.
    u64::from(step) * (0..step).map(total_from).max().unwrap_or(0)
}

/// How far each button of a balanced grid falls short of the dearest digit. Buttons that the kernel
/// moves alike take each digit in turn, and those that it leaves alone take the dearest.
fn shortfalls<R: Ring>(
    ring: R,
    reduction: &impl Reduction<R>,
    buttons: usize,
    budget: &Budget,
) -> Result<Vec<u8>, Stopped> {
    let mut rng = Rng::with_seed(0);
    let mut members = Vec::new();
    for SizedKernel { kernel, words } in reduction.kernels() {
        let positions = words * WORD_DIGITS;
        let _lease = budget.reserve(MARK_BYTES * positions)?;
        let marks = mark_alike(kernel, positions, &mut rng, budget)?;
        members.push(deal_in_turn(ring, &marks, &mut rng));
    }
    Ok(reduction.grid(vec![0; buttons], members.iter().map(Vec::as_slice)))
}

/// A random mark for each position. Those that every generator moves alike get the same mark, and
/// those that none moves get 0.
fn mark_alike<R: Ring>(
    kernel: &dyn Kernel<R>,
    positions: usize,
    rng: &mut Rng,
    budget: &Budget,
) -> Result<Vec<u64>, Stopped> {
    let mut marks = vec![0u64; positions];
    for index in 0..kernel.orders().len() {
        budget.spend(pace::WORD * positions)?;
        let factor = rng.u64(..);
        for (position, digit) in vector::entries::<R>(&kernel.generator(index)) {
            let term = factor.wrapping_mul(digit.into());
            marks[position] = marks[position].wrapping_add(term);
        }
    }
    Ok(marks)
}

/// Gives the positions that share a mark each digit in turn, from a random start. A quiet pattern
/// then only passes the digits round among them. Positions with the mark 0 get the digit 0.
fn deal_in_turn<R: Ring>(ring: R, marks: &[u64], rng: &mut Rng) -> Vector<R> {
    let k = ring.states();
    let mut digits = vec![R::ZERO; vector::words_for(marks.len())];
    let mut last_dealt = HashMap::new();
    for (position, &mark) in marks.iter().enumerate() {
        // The mark 0 draws a start too. The boards that a seed gives depend on every draw.
        let digit = last_dealt.entry(mark).or_insert_with(|| rng.u8(..k));
        *digit = (*digit + 1) % k;
        if mark != 0 {
            vector::put::<R>(&mut digits, position, *digit);
        }
    }
    digits
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::solver::fixtures::{ample, listed};

    #[test]
    fn twin_buttons_are_pressed_half_of_the_time() {
        // No board needs both twins, and some need the third button as well as one of them.
        let plan = Plan::new(&listed(2, 2, &[&[0], &[0], &[1]]), &ample()).unwrap();
        assert_eq!(plan.most_moves(&ample()), Ok(2));

        let grid = plan.balanced_grid(&ample()).unwrap();
        assert!(grid == [1, 0, 1] || grid == [0, 1, 1]);
    }

    #[test]
    fn a_button_that_the_kernel_moves_in_long_steps_saves_less() {
        // With 6 states, three double steps change nothing. So the presses are at worst 2 or 5,
        // whose mean is 3.5.
        let plan = Plan::new(&listed(1, 6, &[&[0, 0]]), &ample()).unwrap();
        assert_eq!(plan.most_moves(&ample()), Ok(3));

        // Both ways, 0 and 3 cost 3 together, and so do 1 and 4, and 2 and 5.
        assert_eq!(k_times_highest_mean(Pricing::both_ways(6), 3, 6), 9);
    }
}
