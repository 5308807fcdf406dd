//! Searches the solutions that press few of the buttons in one window.
//!
//! The kernel is put in echelon form on the window, and the buttons at which its rows lead are the
//! set. Reducing the origin by those rows gives the solution that presses the set least. Every
//! other solution is that one plus some rows, and each row adds presses to a button of the set.
//! If buttons go backwards too, each row has an opposite, which adds presses that way.

use super::cost::directions;
use crate::budget::{Budget, Cpu, Stopped, pace};
use crate::puzzle::Pricing;
use crate::solver::coset::{Best, Coset};
use crate::solver::echelon::{Echelon, Pivot};
use crate::solver::ring::{Ring, WORD_DIGITS};
use crate::solver::vector::{self, Vector, add_scaled, get, words_for};

/// The kernel in echelon form on some buttons whose presses determine a solution.
pub struct Set<'a, R: Ring> {
    coset: &'a Coset<'a, R>,
    window: &'a [u32],
    /// Each row is a member's presses on the window, and from the next whole word on, its choice.
    echelon: Echelon<R>,
}

/// A member of the kernel that adds presses to one button of the set, and none to the buttons
/// before it.
struct Pivoted<R: Ring> {
    button: usize,
    /// The presses that it adds there, which are negative if they go backwards.
    lead: i32,
    /// A bit for each digit of that button to which the row may be added.
    may_follow: u16,
    presses: Vector<R>,
}

impl<R: Ring> Pivoted<R> {
    /// The row that leads at `button` with so many presses forwards, and its opposite if presses
    /// can go backwards.
    fn each_way(ring: R, pricing: Pricing, button: usize, presses: Vector<R>) -> Vec<Self> {
        let lead = i32::from(get::<R>(&presses, button));
        let row = |lead, presses| Self {
            button,
            lead,
            may_follow: digits_to_follow(lead, ring.states(), pricing),
            presses,
        };
        if !pricing.goes_backwards() {
            return vec![row(lead, presses)];
        }
        let opposite = presses
            .iter()
            .map(|&word| ring.sub(R::ZERO, word))
            .collect();
        vec![row(lead, presses), row(-lead, opposite)]
    }
}

/// The digits from which `lead` more presses reach one that no fewer rows reach, as a bit for each.
fn digits_to_follow(lead: i32, states: u8, pricing: Pricing) -> u16 {
    let mut digits = 0;
    for digit in 0..states {
        let times = pricing.times(digit);
        // Presses backwards would undo a row that went forwards.
        let undoes_a_row = lead < 0 && times >= -lead;
        // Far enough round, a digit is reached sooner from 0, or from the other side.
        let next_digit = (times + lead).rem_euclid(states.into()) as u8;
        let goes_too_far = pricing.times(next_digit) != times + lead;
        if !undoes_a_row && !goes_too_far {
            digits |= 1 << digit;
        }
    }
    digits
}

/// The digits of `presses` at the buttons of a window.
pub fn on_window<R: Ring>(presses: &[R::Word], window: &[u32]) -> Vector<R> {
    let digit = |&button: &u32| get::<R>(presses, button as usize);
    vector::collect::<R>(window.iter().map(digit))
}

/// How many primes multiply to `order`.
fn prime_factors(order: u8) -> usize {
    match (2..=order).find(|&factor| order.is_multiple_of(factor)) {
        Some(least_prime) => 1 + prime_factors(order / least_prime),
        None => 0,
    }
}

impl<'a, R: Ring> Set<'a, R> {
    /// The set of the first independent buttons in `window`, unless two solutions agree on all of
    /// it. `generators` has the presses of each on the window.
    pub fn new(
        coset: &'a Coset<R>,
        window: &'a [u32],
        generators: &[Vector<R>],
        budget: &Budget,
    ) -> Result<Option<Self>, Stopped> {
        let rows = generators.iter().enumerate().map(|(index, generator)| {
            let mut row = generator.clone();
            vector::append_unit::<R>(&mut row, index);
            row
        });
        let set = Self {
            coset,
            window,
            echelon: Echelon::of(coset.ring, rows, budget)?,
        };
        Ok(set.determines_solutions().then_some(set))
    }

    /// Whether there are as many patterns of presses on the window as there are solutions.
    fn determines_solutions(&self) -> bool {
        // The number of patterns divides the number of solutions. Both may be huge, but they are
        // equal if they have equally many prime factors.
        let states = self.coset.ring.states();
        let pattern_orders = self.pivots().map(|pivot| states / pivot.lead);
        let solution_orders = self.coset.kernel.orders().iter().copied();
        let pattern_primes: usize = pattern_orders.map(prime_factors).sum();
        let solution_primes: usize = solution_orders.map(prime_factors).sum();
        pattern_primes == solution_primes
    }

    /// The rows that lead within the window.
    fn pivots(&self) -> impl Iterator<Item = Pivot<'_, R>> {
        let pivots = self.echelon.pivots();
        pivots.take_while(|pivot| pivot.column < self.window.len())
    }

    /// The word of a row at which its choice starts.
    fn choice_start(&self) -> usize {
        words_for(self.window.len())
    }

    /// The places in the window of the set's buttons.
    pub fn columns(&self) -> impl Iterator<Item = usize> {
        self.pivots().map(|pivot| pivot.column)
    }

    /// Offers `best` every solution that presses the set `depth` times or fewer.
    pub fn search(
        &mut self,
        depth: usize,
        best: &mut Best<R>,
        budget: &Budget,
    ) -> Result<(), Stopped> {
        let ring = self.coset.ring;
        let pricing = self.coset.pricing;
        let start = Best::new(self.least_on_set(), pricing);
        best.merge(ring, &start);
        if depth == 0 {
            return Ok(());
        }

        // Once the rows are reduced, each leaves the later buttons of the set alone, as far as the
        // ring allows.
        self.echelon.reduce_rows(0, budget)?;
        let vector_bytes = vector::bytes_for::<R>(self.coset.origin.len());
        let row_count = self.columns().count() * directions(pricing);
        let _lease = budget.reserve((row_count + depth) * vector_bytes)?;
        let rows = self.whole_rows(budget)?;
        Cpu::current().run(
            #[inline(always)]
            || descend(ring, pricing, &rows, start.presses, depth, best, budget),
        )
    }

    /// The solution that gives each button of the set, in turn, the least digit that it can.
    fn least_on_set(&self) -> Vector<R> {
        // Reducing also sums the choices of the rows that it adds, behind the window's digits.
        let mut row = on_window::<R>(&self.coset.origin, self.window);
        let choice_start = self.choice_start();
        self.echelon.reduce(&mut row, choice_start * WORD_DIGITS);
        self.coset.solution(&row[choice_start..])
    }

    /// The rows of the echelon form, with their presses on the whole board.
    fn whole_rows(&self, budget: &Budget) -> Result<Vec<Pivoted<R>>, Stopped> {
        let mut rows = Vec::new();
        for pivot in self.pivots() {
            budget.check()?;
            let button = self.window[pivot.column] as usize;
            let presses = self.coset.kernel.member(&pivot.row[self.choice_start()..]);
            rows.extend(Pivoted::each_way(
                self.coset.ring,
                self.coset.pricing,
                button,
                presses,
            ));
        }
        Ok(rows)
    }
}

/// Offers `best` the sum of `start` and every multiset of up to `depth` rows, in rising order.
///
/// Each row that is added presses its own button more and no earlier one, and a later button is
/// brought back to its fewest presses. So a solution that needs more rows presses the set more.
///
/// It keeps its own stack, since a recursive function could not be inlined into [`Cpu::run`].
#[inline(always)]
fn descend<R: Ring>(
    ring: R,
    pricing: Pricing,
    rows: &[Pivoted<R>],
    start: Vector<R>,
    depth: usize,
    best: &mut Best<R>,
    budget: &Budget,
) -> Result<(), Stopped> {
    let row_ns = pace::ITEM + vector::pass_ns::<R>(start.len()) as usize;
    // A row is coarse if it leads with more than 1, and only then can earlier rows press its
    // button. In a field there is none.
    let coarse: Vec<usize> = (0..rows.len())
        .filter(|&index| rows[index].lead > 1)
        .collect();

    // `path` has the rows that were added, and `sums[n]` is the solution after the first n of them.
    let mut sums = vec![start; depth + 1];
    let mut path = Vec::new();
    let mut next = 0;
    loop {
        let Some(row) = rows.get(next) else {
            // Every row has been tried after this path, so its last row gives way to the next.
            let Some(last) = path.pop() else {
                return Ok(());
            };
            next = last + 1;
            continue;
        };
        let [parent, sum, ..] = &mut sums[path.len()..] else {
            unreachable!("the path is shorter than the depth")
        };
        if row.may_follow >> get::<R>(parent, row.button) & 1 == 0 {
            next += 1;
            continue;
        }

        budget.spend(row_ns)?;
        let has_later_coarse = coarse.last().is_some_and(|&last| last > next);
        let is_last_row = path.len() + 1 == depth;
        // Most sums get no further row, so only their weight matters. If the best solution is light,
        // their first words already outweigh it.
        if is_last_row
            && !has_later_coarse
            && vector::sum_outweighs(ring, pricing, parent, &row.presses, best.weight)
        {
            next += 1;
            continue;
        }

        sum.copy_from_slice(parent);
        let mut weight = vector::add_and_weigh(ring, pricing, sum, &row.presses, false);
        if has_later_coarse {
            for &later in &coarse {
                if later > next {
                    take_surplus(ring, sum, &rows[later]);
                    budget.spend(row_ns)?;
                }
            }
            weight = vector::weight::<R>(sum, pricing);
        }
        best.offer(ring, sum, weight);

        if is_last_row {
            next += 1;
        } else {
            // The same row is tried first, since a button may be pressed again.
            path.push(next);
        }
    }
}

/// Takes a row from `sum` as often as it fits at the row's button.
#[inline(always)]
fn take_surplus<R: Ring>(ring: R, sum: &mut [R::Word], row: &Pivoted<R>) {
    let lead = row.lead as u8;
    let surplus = get::<R>(sum, row.button) / lead;
    add_scaled(ring, sum, &row.presses, ring.minus(surplus));
    debug_assert!(get::<R>(sum, row.button) < lead);
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::solver::fixtures::ample;
    use crate::solver::minimise::example::packed;
    use crate::solver::ring::Many;

    /// Asserts what the search finds. Row i leads at button i.
    fn assert_finds(states: u8, start: &[u8], rows: &[&[u8]], depth: usize, expected: &[u8]) {
        let ring = Many(states);
        let pricing = Pricing::FORWARDS;
        let each_way =
            |button: usize| Pivoted::each_way(ring, pricing, button, packed(rows[button]));
        let rows: Vec<Pivoted<Many>> = (0..rows.len()).flat_map(each_way).collect();
        let mut best = Best::new(packed(start), pricing);
        let budget = ample();
        descend(
            ring,
            pricing,
            &rows,
            packed(start),
            depth,
            &mut best,
            &budget,
        )
        .unwrap();
        assert_eq!(best.presses, packed(expected));
        assert_eq!(best.weight, pricing.total(expected));
    }

    #[test]
    fn each_level_of_depth_allows_one_more_press_on_the_set() {
        let start = [0, 0, 1, 1, 1, 1, 1];
        let rows: [&[u8]; 2] = [&[1, 0, 1, 1, 0, 0, 0], &[0, 1, 0, 0, 1, 1, 1]];
        assert_finds(2, &start, &rows, 1, &[0, 1, 1, 1, 0, 0, 0]);
        assert_finds(2, &start, &rows, 2, &[1, 1, 0, 0, 0, 0, 0]);
    }

    #[test]
    fn a_row_may_be_added_twice() {
        assert_finds(3, &[0, 1, 1, 1], &[&[1, 1, 1, 1]], 2, &[2, 0, 0, 0]);
    }

    #[test]
    fn rows_go_no_further_than_half_a_turn_either_way() {
        assert_eq!(digits_to_follow(1, 6, Pricing::FORWARDS), 0b01_1111);
        // Backwards, 0 leads to 5 and then to 4. The digit 3 is left to the row that goes forwards.
        assert_eq!(digits_to_follow(-1, 6, Pricing::both_ways(6)), 0b10_0001);
    }

    #[test]
    fn a_later_button_is_brought_back_to_its_fewest_presses() {
        // Mod 4 the first row gives (1, 2, 0), from which the second is then taken for free.
        assert_finds(4, &[0, 1, 3], &[&[1, 1, 1], &[0, 2, 0]], 1, &[1, 0, 0]);
    }

    #[test]
    fn primes_count_with_their_repeats() {
        assert_eq!([1, 2, 7, 12, 16].map(prime_factors), [0, 1, 1, 3, 4]);
    }
}
