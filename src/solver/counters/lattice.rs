//! Finds all the solutions of a system in whole numbers, with no regard to the buttons' ranges.
//!
//! They are one solution, the *origin*, plus a *lattice*: the sums of multiples of some quiet
//! patterns, its *basis*. With no equation yet, any presses will do, so the origin is 0 and the basis
//! has a single press of each button. Each equation in turn then thins the lattice out.
//!
//! The basis is kept in Hermite's form. Each pattern has a *lead*, which is the first button that it
//! presses, and later patterns have later leads. An earlier pattern presses that button less often
//! than the pattern that it leads, which keeps the numbers from growing without need.

use std::mem;

use super::int::Int;
use super::system::{Equation, System};
use crate::budget::{Budget, Lease, Stopped};

/// A number of more words than this ends the solve. One step would take too long between polls.
const MOST_WORDS: usize = 128;

/// How often each button is pressed.
#[derive(Clone, Debug)]
pub struct Pattern {
    pub times: Vec<Int>,
    /// No button is pressed before the `lead`, or from the `end` on.
    pub lead: usize,
    pub end: usize,
}

impl Pattern {
    fn empty(buttons: usize) -> Self {
        Self {
            times: vec![Int::ZERO; buttons],
            lead: buttons,
            end: 0,
        }
    }

    fn single_press(buttons: usize, button: usize) -> Self {
        let mut pattern = Self::empty(buttons);
        pattern.times[button] = Int::ONE;
        pattern.lead = button;
        pattern.end = button + 1;
        pattern
    }

    /// How often it presses its lead. In a basis that is positive.
    pub fn stride(&self) -> &Int {
        &self.times[self.lead]
    }

    /// Adds this pattern so many times to some presses.
    #[inline]
    pub fn add_to(&self, times: &mut [Int], multiple: &Int) {
        let pairs = times.iter_mut().zip(&self.times[..self.end]);
        for (sum, own) in pairs.skip(self.lead) {
            sum.add_product(multiple, own);
        }
    }

    fn add(&mut self, other: &Self, multiple: &Int) {
        other.add_to(&mut self.times, multiple);
        self.lead = self.lead.min(other.lead);
        self.end = self.end.max(other.end);
    }

    /// `one` so many times, and `other` so many.
    fn sum(one: &Self, of_one: &Int, other: &Self, of_other: &Int) -> Self {
        let mut sum = Self::empty(one.times.len());
        sum.add(one, of_one);
        sum.add(other, of_other);
        sum
    }

    /// How far it moves an equation's cell, less any full turns.
    fn steps(&self, equation: &Equation) -> Int {
        let mut steps = Int::ZERO;
        for term in &equation.terms {
            steps.add_product(&term.steps.into(), &self.times[term.button]);
        }
        match equation.modulus {
            Some(modulus) if !steps.is_zero() => steps.remainder(&modulus.into()),
            _ => steps,
        }
    }

    /// Takes out as many of each of the `later` patterns as it holds, by the count at their leads.
    /// It gives the size of its largest number, in [words](Int::words).
    fn reduce(&mut self, later: &[Self], budget: &Budget) -> Result<usize, Stopped> {
        for other in later {
            let own = &self.times[other.lead];
            if own.sign() < 0 || own >= other.stride() {
                let multiple = -&own.div_floor(other.stride());
                budget.spend(Int::step_ns(own.words()) * (other.end - other.lead))?;
                self.add(other, &multiple);
            }
        }
        while self.end > self.lead && self.times[self.end - 1].is_zero() {
            self.end -= 1;
        }
        let words = self.times.iter().map(Int::words).max().unwrap_or(0);
        if words > MOST_WORDS {
            return Err(Stopped::Overflow);
        }
        budget.spend(Int::step_ns(words) * self.times.len())?;
        Ok(words)
    }
}

pub struct Lattice {
    pub origin: Pattern,
    /// In the order of their leads.
    pub basis: Vec<Pattern>,
    /// The size of the largest number so far, in [words](Int::words).
    pub words: usize,
    lease: Lease,
}

impl Lattice {
    /// `None` if the system has no solution in whole numbers.
    pub fn of(system: &System, budget: &Budget) -> Result<Option<Self>, Stopped> {
        let buttons = system.buttons.len();
        let lease = budget.reserve(Self::bytes(buttons, 0))?;
        let single_press = |button| Pattern::single_press(buttons, button);
        let mut lattice = Self {
            origin: Pattern::empty(buttons),
            basis: (0..buttons).map(single_press).collect(),
            words: 0,
            lease,
        };
        for equation in &system.equations {
            if !lattice.meet(equation, budget)? {
                return Ok(None);
            }
        }
        Ok(Some(lattice))
    }

    /// The memory of the basis, the origin and three patterns on the way.
    fn bytes(buttons: usize, words: usize) -> usize {
        (buttons + 4) * (size_of::<Pattern>() + buttons * Int::bytes(words))
    }

    /// Keeps the solutions that also meet this equation, and says whether there are any.
    ///
    /// One pattern, the *mover*, is set aside to move the equation's cell. It is added to each of
    /// the others until they leave that cell alone, and to the origin until that brings the cell to
    /// its goal. On a dial, no press at all is a first mover, since that is as good as a full turn.
    fn meet(&mut self, equation: &Equation, budget: &Budget) -> Result<bool, Stopped> {
        let buttons = self.origin.times.len();
        let mut mover = equation.modulus.map(|modulus| Mover {
            pattern: Pattern::empty(buttons),
            steps: modulus.into(),
        });

        // Going backwards, the mover's lead is always the later, so each pattern keeps its own.
        budget.spend(Int::step_ns(self.words) * equation.terms.len() * self.basis.len())?;
        for at in (0..self.basis.len()).rev() {
            let steps = self.basis[at].steps(equation);
            if steps.is_zero() {
                continue;
            }
            let Some(mover) = &mut mover else {
                mover = Some(Mover::new(self.basis.remove(at), steps));
                continue;
            };
            let (earlier, later) = self.basis.split_at_mut(at + 1);
            mover.quieten(&mut earlier[at], &steps);
            let words = earlier[at].reduce(later, budget)?;
            self.make_room(words)?;
        }

        let missing = &Int::from(equation.change) - &self.origin.steps(equation);
        let Some(mover) = mover else {
            return Ok(missing.is_zero());
        };
        if !missing.remainder(&mover.steps).is_zero() {
            return Ok(false);
        }
        let multiple = missing.div_floor(&mover.steps);
        self.origin.add(&mover.pattern, &multiple);
        let words = self.origin.reduce(&self.basis, budget)?;
        self.make_room(words)?;
        Ok(true)
    }

    fn make_room(&mut self, words: usize) -> Result<(), Stopped> {
        if words > self.words {
            self.words = words;
            let buttons = self.origin.times.len();
            self.lease.resize(Self::bytes(buttons, words))?;
        }
        Ok(())
    }
}

/// A pattern, and how far it moves one cell. That is positive.
struct Mover {
    pattern: Pattern,
    steps: Int,
}

impl Mover {
    fn new(mut pattern: Pattern, steps: Int) -> Self {
        if steps.sign() < 0 {
            for times in &mut pattern.times {
                *times = -&*times;
            }
        }
        let steps = steps.abs();
        Self { pattern, steps }
    }

    /// Turns a pattern that moves the cell by some `steps` into one that does not move it. If that
    /// takes more than adding the mover, the mover changes too, so that the two make the same sums
    /// as before.
    fn quieten(&mut self, pattern: &mut Pattern, steps: &Int) {
        let multiple = -&steps.div_floor(&self.steps);
        pattern.add(&self.pattern, &multiple);
        let rest = steps.remainder(&self.steps);
        if rest.is_zero() {
            return;
        }
        let Bezout {
            divisor,
            of_one,
            of_other,
        } = Bezout::of(&self.steps, &rest);
        let of_pattern = self.steps.div_floor(&divisor);
        let of_mover = -&rest.div_floor(&divisor);
        let quiet = Pattern::sum(pattern, &of_pattern, &self.pattern, &of_mover);
        self.pattern = Pattern::sum(&self.pattern, &of_one, pattern, &of_other);
        self.steps = divisor;
        *pattern = quiet;
    }
}

/// The greatest common divisor of two positive numbers, as so many of one and so many of the other.
struct Bezout {
    divisor: Int,
    of_one: Int,
    of_other: Int,
}

impl Bezout {
    /// Euclid's algorithm.
    fn of(one: &Int, other: &Int) -> Self {
        let mut larger = Self {
            divisor: one.clone(),
            of_one: Int::ONE,
            of_other: Int::ZERO,
        };
        let mut smaller = Self {
            divisor: other.clone(),
            of_one: Int::ZERO,
            of_other: Int::ONE,
        };
        while !smaller.divisor.is_zero() {
            let multiple = -&larger.divisor.div_floor(&smaller.divisor);
            larger.divisor.add_product(&multiple, &smaller.divisor);
            larger.of_one.add_product(&multiple, &smaller.of_one);
            larger.of_other.add_product(&multiple, &smaller.of_other);
            mem::swap(&mut larger, &mut smaller);
        }
        larger
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::solver::fixtures::{ample, listed};

    fn numbers(pattern: &Pattern) -> Vec<i64> {
        pattern.times.iter().flat_map(Int::to_i64).collect()
    }

    #[test]
    fn two_steps_and_three_make_any_sum_and_three_of_one_trade_for_two_of_the_other() {
        let rules = listed(1, 2, &[&[0, 0], &[0, 0, 0]]);
        let system = System::new(&rules, |_| 7, |_| None);
        let lattice = Lattice::of(&system, &ample()).unwrap().unwrap();
        assert_eq!(numbers(&lattice.origin), [2, 1]);
        assert_eq!(Vec::from_iter(lattice.basis.iter().map(numbers)), [[3, -2]]);
    }

    #[test]
    fn double_steps_on_a_dial_of_ten_reach_no_odd_place_and_come_round_after_five() {
        let rules = listed(1, 2, &[&[0, 0]]);
        let lattice =
            |change| Lattice::of(&System::new(&rules, |_| change, |_| Some(10)), &ample());
        assert!(lattice(3).unwrap().is_none());
        let even = lattice(-2).unwrap().unwrap();
        assert_eq!(numbers(&even.origin), [4]);
        assert_eq!(numbers(&even.basis[0]), [5]);
    }
}
