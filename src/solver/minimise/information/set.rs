//! Searches the solutions that press few of the buttons in one window.

use crate::budget::{Budget, Cpu, Stop};
use crate::solver::coset::{Best, Coset};
use crate::solver::echelon::Echelon;
use crate::solver::ring::{Ring, WORD_DIGITS};
use crate::solver::vector::{self, Vector, add_scaled, get, words_for};

/// The kernel in echelon form on some buttons whose presses determine a solution.
pub struct Set<'a, R: Ring> {
    coset: &'a Coset<'a, R>,
    window: &'a [u32],
    /// Each row is a member's presses on the window, and then its choice.
    echelon: Echelon<R>,
}

/// A member of the kernel that adds `lead` presses to one button of the set, and none to the
/// buttons before it.
struct Row<R: Ring> {
    position: usize,
    lead: u8,
    presses: Vector<R>,
}

/// How many primes multiply to `order`.
fn prime_factors(order: u8) -> usize {
    (2..=order)
        .find(|&prime| order.is_multiple_of(prime))
        .map_or(0, |prime| 1 + prime_factors(order / prime))
}

impl<'a, R: Ring> Set<'a, R> {
    /// The set of the first independent buttons in `window`, unless two solutions agree on all of
    /// it. `seen` is each generator on the window.
    pub fn new(
        coset: &'a Coset<R>,
        window: &'a [u32],
        seen: &[Vector<R>],
        budget: &Budget,
    ) -> Result<Option<Self>, Stop> {
        let rows = seen.iter().enumerate().map(|(index, seen)| {
            let mut row = seen.clone();
            vector::append_unit::<R>(&mut row, index);
            row
        });
        let set = Self {
            coset,
            window,
            echelon: Echelon::of(coset.ring, rows, budget)?,
        };
        // The number of patterns on the window divides the number of solutions.
        let on_window = set
            .echelon
            .pivots()
            .take_while(|pivot| pivot.column < window.len());
        let patterns: usize = on_window
            .map(|pivot| prime_factors(coset.ring.states() / pivot.lead))
            .sum();
        let solutions: usize = coset
            .kernel
            .orders()
            .iter()
            .map(|&order| prime_factors(order))
            .sum();
        Ok((patterns == solutions).then_some(set))
    }

    /// The places in the window of the set's buttons.
    pub fn columns(&self) -> impl Iterator<Item = usize> {
        self.echelon
            .pivots()
            .map(|pivot| pivot.column)
            .take_while(|&column| column < self.window.len())
    }

    /// Offers `best` every solution that presses the set `depth` times or fewer.
    pub fn search(
        &mut self,
        depth: usize,
        best: &mut Best<R>,
        budget: &Budget,
    ) -> Result<(), Stop> {
        let Self { coset, window, .. } = *self;
        let middle = words_for(window.len());
        let mut start = vector::collect::<R>(
            window
                .iter()
                .map(|&position| get::<R>(&coset.origin, position as usize)),
        );
        self.echelon.reduce(&mut start, middle * WORD_DIGITS);
        let start = Best::new(coset.solution(&start[middle..]));
        best.merge(coset.ring, &start);
        if depth == 0 {
            return Ok(());
        }
        self.echelon.reduce_rows(0, budget)?;
        let _lease = budget.reserve(
            (self.columns().count() + depth) * vector::bytes_for::<R>(coset.origin.len()),
        )?;
        let mut rows = Vec::new();
        for pivot in self
            .echelon
            .pivots()
            .take_while(|pivot| pivot.column < window.len())
        {
            budget.check()?;
            let presses = coset.kernel.member(&pivot.row[middle..]);
            rows.push(Row {
                position: window[pivot.column] as usize,
                lead: pivot.lead,
                presses,
            });
        }
        Cpu::current().run(
            #[inline(always)]
            || {
                descend(
                    coset.ring,
                    &rows,
                    vec![start.presses; depth + 1],
                    best,
                    budget,
                )
            },
        )
    }
}

/// Adds every multiset of rows, in rising order, with a vector of `sums` for each depth.
///
/// Each row that is added presses its own button more and no earlier one, and a later button is
/// brought back to its fewest presses. So a solution that needs more rows presses the set more.
#[inline(always)]
fn descend<R: Ring>(
    ring: R,
    rows: &[Row<R>],
    mut sums: Vec<Vector<R>>,
    best: &mut Best<R>,
    budget: &Budget,
) -> Result<(), Stop> {
    // In a field every lead is 1, and no row touches another's button.
    let coarse: Vec<usize> = (0..rows.len())
        .filter(|&index| rows[index].lead > 1)
        .collect();
    let (mut path, mut next, pass_ns) = (
        Vec::new(),
        0,
        10 + vector::pass_ns::<R>(sums[0].len()) as usize,
    );
    loop {
        let Some(row) = rows.get(next) else {
            let Some(last) = path.pop() else {
                return Ok(());
            };
            next = last + 1;
            continue;
        };
        let deepest = path.len() + 2 == sums.len();
        let [parent, sum, ..] = &mut sums[path.len()..] else {
            unreachable!("the path is shorter than the sums")
        };
        if get::<R>(parent, row.position) + row.lead >= ring.states() {
            next += 1;
            continue;
        }
        sum.copy_from_slice(parent);
        let mut weight = vector::add_and_weigh(ring, sum, &row.presses, false);
        if coarse.last().is_some_and(|&last| last > next) {
            for later in coarse
                .iter()
                .filter(|&&index| index > next)
                .map(|&index| &rows[index])
            {
                let surplus = get::<R>(sum, later.position) / later.lead;
                add_scaled(ring, sum, &later.presses, ring.minus(surplus));
                budget.spend(pass_ns)?;
            }
            weight = vector::weight::<R>(sum);
        }
        best.offer(ring, sum, weight);
        budget.spend(pass_ns)?;
        if deepest { next += 1 } else { path.push(next) }
    }
}
