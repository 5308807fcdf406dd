//! All that depends on the rules and not on the board. A plan has more methods in `mean.rs` and in
//! `distances/census.rs`.

use std::sync::Arc;
use std::{fmt, iter};

use num_bigint::BigUint;

use super::explain::{Note, Told};
use super::minimise::Method;
use super::reduce::{General, Plain, Reduced, Reduction, SizedKernel, Wildcards, wildcards};
use super::ring::{Many, Ring, Three, Two};
use crate::budget::{Budget, Stopped, pace};
use crate::puzzle::Rules;

/// A plain board with a longer side is reduced as any other rules are, since that way polls its
/// budget.
const LONGEST_PLAIN: usize = 8192;
/// A generator's order divides the number of states, so it is no more than this.
const HIGHEST_ORDER: usize = 16;

/// A [`Reduction`] of whichever type suits the rules.
pub(super) enum Reducer {
    PlainTwo(Plain<Two>),
    PlainThree(Plain<Three>),
    WildcardsTwo(Wildcards<Two>),
    WildcardsThree(Wildcards<Three>),
    Two(General<Two>),
    Three(General<Three>),
    Many(General<Many>, Many),
}

/// Evaluates `$body` with the ring and the reduction of a [`Reducer`], whatever their types. It is
/// a macro because a closure cannot be generic.
macro_rules! with_reduction {
    ($reducer:expr, |$ring:ident, $reduction:ident| $body:expr) => {{
        use $crate::solver::plan::Reducer;
        use $crate::solver::ring::{Three, Two};
        match $reducer {
            Reducer::PlainTwo($reduction) => {
                let $ring = Two;
                $body
            }
            Reducer::PlainThree($reduction) => {
                let $ring = Three;
                $body
            }
            Reducer::WildcardsTwo($reduction) => {
                let $ring = Two;
                $body
            }
            Reducer::WildcardsThree($reduction) => {
                let $ring = Three;
                $body
            }
            Reducer::Two($reduction) => {
                let $ring = Two;
                $body
            }
            Reducer::Three($reduction) => {
                let $ring = Three;
                $body
            }
            Reducer::Many($reduction, ring) => {
                let $ring = *ring;
                $body
            }
        }
    }};
}
pub(super) use with_reduction;

impl Reducer {
    fn new(rules: &Rules, budget: &Budget) -> Result<Self, Stopped> {
        let rows = rules.rows();
        let cols = rules.cols();
        let has_plain_presses = rules.has_plain_presses() && rows.max(cols) <= LONGEST_PLAIN;
        let is_plain = has_plain_presses && rules.is_plain();
        let has_few_wildcards = has_plain_presses && wildcards::suit(rules);
        Ok(match rules.states() {
            2 if is_plain => Self::PlainTwo(Plain::new(rows, cols, budget)?),
            3 if is_plain => Self::PlainThree(Plain::new(rows, cols, budget)?),
            2 if has_few_wildcards => Self::WildcardsTwo(Wildcards::new(rules, budget)?),
            3 if has_few_wildcards => Self::WildcardsThree(Wildcards::new(rules, budget)?),
            2 => Self::Two(General::new(Two, rules, budget)?),
            3 => Self::Three(General::new(Three, rules, budget)?),
            k => Self::Many(General::new(Many(k), rules, budget)?, Many(k)),
        })
    }
}

/// All the work that depends on the rules alone, for solving many boards under them.
///
/// Make one with [`Solver::plan`](crate::Solver::plan). It keeps its rules, so it never meets
/// others.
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
    pub(crate) fn new(rules: &Rules, budget: &Budget) -> Result<Self, Stopped> {
        debug_assert!(!rules.is_extended());
        budget.spend(pace::WORD * rules.cells())?;
        // Sparse matrices number their entries in 32 bits.
        if rules.entries() > u32::MAX as usize {
            return Err(Stopped::OutOfReach);
        }
        let note = Note::begin();
        let reducer = Reducer::new(rules, budget);
        note.end(|| Told::of(Method::Reduction, "plan"));
        let reducer = reducer?;
        let solutions = with_reduction!(&reducer, |_ring, reduction| kernel_size(reduction));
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
        with_reduction!(&self.reducer, |_ring, reduction| nullity(reduction))
    }

    /// The proof that no presses make a `change`, unless some do.
    pub(super) fn certificate(
        &self,
        change: &[u8],
        budget: &Budget,
    ) -> Result<Option<Vec<u8>>, Stopped> {
        with_reduction!(&self.reducer, |_ring, reduction| {
            match reduction.reduce(change, self.rules.pricing(), budget)? {
                Reduced::Unsolvable(weights) => Ok(Some(weights)),
                Reduced::Solvable { .. } | Reduced::OneOf(_) => Ok(None),
            }
        })
    }

    /// How many boards the free puzzle can bring to one target.
    pub(crate) fn solvable_boards(&self) -> BigUint {
        // Such a board comes from any grid of presses and any states of the ignored cells, and
        // from as many grids as it has solutions.
        let free_digits = self.pressable() + self.rules.ignored().len();
        BigUint::from(self.rules.states()).pow(free_digits as u32) / &self.solutions
    }

    /// How many buttons can be pressed.
    pub(super) fn pressable(&self) -> usize {
        (0..self.rules.button_count())
            .filter(|&button| self.rules.is_pressable(button))
            .count()
    }

    /// The first generators of the kernel, as grids, each with how many of its multiples add
    /// something new.
    pub(crate) fn quiet_patterns(
        &self,
        most: usize,
        budget: &Budget,
    ) -> Result<Vec<(Vec<u8>, u8)>, Stopped> {
        let buttons = self.rules.button_count();
        with_reduction!(&self.reducer, |_ring, reduction| {
            quiet_patterns(reduction, buttons, most, budget)
        })
    }

    /// The memory that it holds.
    pub(crate) fn bytes(&self) -> usize {
        size_of::<Self>()
            + self.rules.bytes()
            + self.count.len()
            + self.solutions.bits().div_ceil(8) as usize
            + with_reduction!(&self.reducer, |_ring, reduction| reduction.bytes())
    }
}

fn nullity<R: Ring>(reduction: &impl Reduction<R>) -> usize {
    reduction
        .kernels()
        .map(|sized| sized.kernel.orders().len())
        .sum()
}

/// How many patterns of presses change nothing: the product of the generators' orders.
fn kernel_size<R: Ring>(reduction: &impl Reduction<R>) -> BigUint {
    // A few powers are far quicker than a long product, which grows a factor at a time.
    let mut with_order = [0u32; HIGHEST_ORDER + 1];
    for SizedKernel { kernel, .. } in reduction.kernels() {
        for &order in kernel.orders() {
            with_order[usize::from(order)] += 1;
        }
    }
    (2..=HIGHEST_ORDER)
        .map(|order| BigUint::from(order).pow(with_order[order]))
        .product()
}

fn quiet_patterns<R: Ring>(
    reduction: &impl Reduction<R>,
    buttons: usize,
    most: usize,
    budget: &Budget,
) -> Result<Vec<(Vec<u8>, u8)>, Stopped> {
    let no_presses: &[R::Word] = &[];
    let mut patterns = Vec::new();
    for (earlier_kernels, SizedKernel { kernel, .. }) in reduction.kernels().enumerate() {
        for (index, &order) in kernel.orders().iter().enumerate() {
            if patterns.len() == most {
                return Ok(patterns);
            }
            budget.spend(pace::WORD * buttons)?;
            // A grid takes a member of each kernel in turn, and only this kernel is to press.
            let generator = kernel.generator(index);
            let members = iter::repeat_n(no_presses, earlier_kernels).chain([&*generator]);
            let grid = reduction.grid(vec![0; buttons], members);
            patterns.push((grid, order));
        }
    }
    Ok(patterns)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::solver::fixtures::{ample, listed};

    #[test]
    fn the_orders_of_the_generators_multiply() {
        // With 4 states, two double steps change nothing. Nor do presses of the twin buttons that
        // add up to four.
        let rules = listed(2, 4, &[&[0, 0], &[1], &[1]]);
        let plan = Plan::new(&rules, &ample()).unwrap();
        let patterns = plan.quiet_patterns(usize::MAX, &ample()).unwrap();
        assert_eq!(patterns, [(vec![2, 0, 0], 2), (vec![0, 1, 3], 4)]);
        assert_eq!(plan.quiet_patterns(1, &ample()).unwrap(), patterns[..1]);
        assert_eq!(plan.nullity(), 2);
        assert_eq!(plan.solution_count(), "8");

        // The first cell can reach two states, and the second all four.
        assert_eq!(plan.solvable_boards(), BigUint::from(8u8));
    }
}
