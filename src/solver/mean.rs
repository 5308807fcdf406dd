//! What the mean weight of a board's solutions says about the hardest boards.
//!
//! A board's lightest solution weighs at most the mean. That bounds the moves of every board, and
//! the boards that come near the bound are those whose solutions all weigh about the same.

use fastrand::Rng;
use hashbrown::HashMap;

use super::coset::{Best, Kernel};
use super::plan::{Plan, with_reduction};
use super::reduce::{Reduction, SizedKernel};
use super::ring::{Ring, WORD_DIGITS, gcd};
use super::vector::{self, Vector};
use crate::budget::{Budget, Stop};
use crate::puzzle::price;

/// Roughly the nanoseconds that reading a generator takes, for each of its positions.
const POSITION_NS: usize = 1;
/// The memory for one button's mark, and for its share of a growing table of marks.
const MARK_BYTES: usize = 6 * size_of::<u64>();

impl Plan {
    /// No board needs more presses than this, since its lightest solution is at most its mean one.
    pub(crate) fn most_moves(&self, budget: &Budget) -> Result<u64, Stop> {
        let twice_saved = with_reduction!(&self.reducer, |ring, reduction| {
            twice_mean_saving(ring, reduction, budget)
        })?;
        let highest_price = price(self.rules().states() - 1);
        let heaviest_grid = self.pressable() as u64 * u64::from(highest_price);
        Ok((2 * heaviest_grid - twice_saved) / 2)
    }

    /// A grid whose weight is near the mean of its coset, as is that of every other member. So it
    /// solves a hard board.
    pub(crate) fn balanced_grid(&self, budget: &Budget) -> Result<Vec<u8>, Stop> {
        let rules = self.rules();
        let mut grid = with_reduction!(&self.reducer, |ring, reduction| {
            shortfalls(ring, reduction, rules.button_count(), budget)
        })?;
        let most_presses = rules.states() - 1;
        for (button, digit) in grid.iter_mut().enumerate() {
            let shortfall = *digit;
            *digit = if rules.is_pressable(button) {
                most_presses - shortfall
            } else {
                0
            };
        }
        Ok(grid)
    }
}

/// Twice the least by which the mean solution of any board is lighter than the heaviest grid.
///
/// If the kernel moves a button in steps of p, its mean presses fall short of k − 1 by (k − p) / 2
/// or more.
fn twice_mean_saving<R: Ring>(
    ring: R,
    reduction: &impl Reduction<R>,
    budget: &Budget,
) -> Result<u64, Stop> {
    let k = ring.states();
    let mut twice_saved = 0;
    for SizedKernel { kernel, words } in reduction.kernels() {
        // A position that no generator moves keeps the step k, and so saves nothing.
        let mut steps = vec![k; words * WORD_DIGITS];
        for index in 0..kernel.orders().len() {
            budget.spend(POSITION_NS * steps.len())?;
            for (position, digit) in vector::entries::<R>(&kernel.generator(index)) {
                steps[position] = gcd(steps[position], digit);
            }
        }
        twice_saved += steps.iter().map(|&step| u64::from(k - step)).sum::<u64>();
    }
    Ok(twice_saved)
}

/// How far each button of a balanced grid falls short of the most presses. Buttons that the kernel
/// moves alike take each number in turn, and those that it leaves alone take the most.
fn shortfalls<R: Ring>(
    ring: R,
    reduction: &impl Reduction<R>,
    buttons: usize,
    budget: &Budget,
) -> Result<Vec<u8>, Stop> {
    let mut rng = Rng::with_seed(0);
    let mut members = Vec::new();
    for SizedKernel { kernel, words } in reduction.kernels() {
        let positions = words * WORD_DIGITS;
        let _lease = budget.reserve(MARK_BYTES * positions)?;
        let marks = mark_alike(kernel, positions, &mut rng, budget)?;
        let member = deal_in_turn(ring, &marks, &mut rng);
        members.push(Best::new(member));
    }
    Ok(reduction.grid(vec![0; buttons], members.iter()))
}

/// A random mark for each position. Those that every generator moves alike get the same mark, and
/// those that none moves get 0.
fn mark_alike<R: Ring>(
    kernel: &dyn Kernel<R>,
    positions: usize,
    rng: &mut Rng,
    budget: &Budget,
) -> Result<Vec<u64>, Stop> {
    let mut marks = vec![0u64; positions];
    for index in 0..kernel.orders().len() {
        budget.spend(POSITION_NS * positions)?;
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
    }
}
