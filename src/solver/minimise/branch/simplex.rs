//! The dual simplex method (Lemke): finds the least total of counts that meet some constraints, if
//! counts may be fractions.
//!
//! Its *variables* are the counts, and the sum of each constraint. Each has a range, and stands for
//! a row or a column of the [tableau](super::tableau). A column's variable rests at the cheaper end
//! of its range, so but for rounding the total is a lower bound. A row's variable follows from those, and may
//! be out of its range. A *pivot* brings one such back to its range in the cheapest way, and makes
//! it a column. Once all are in range, the total is the least.
//!
//! Constraints can come and go between pivots, and the work so far stays of use.

use std::mem;

use super::bound::{self, Multiple};
use super::constraint::Constraint;
use super::meter::Meter;
use super::tableau::{Rates, Tableau};
use super::variable::{Meaning, Variable};
use crate::budget::{Lease, Stopped};
use crate::solver::minimise::costs::{TABLEAU_LINE_NS, TERM_NS};

/// Each count is made cheaper than 1 by up to this much. With equal prices, pivots that gain nothing
/// could go round in a circle. Even on the most counts, all the discounts come to well below 1.
const MOST_DISCOUNT: f64 = 5e-6;
/// A pivot on a smaller rate than this would magnify the rounding too much.
const LEAST_RATE: f64 = 1e-7;
/// Prices that differ by no more than this count as equal.
const PRICE_TOLERANCE: f64 = 1e-9;

/// How a pivot ended.
#[derive(Debug, PartialEq, Eq)]
pub enum Pivot {
    Made,
    /// None was needed: the total is the least.
    Optimal,
    /// No counts meet the constraints. This has been checked.
    Impossible,
    /// None could be made, but only because of rounding.
    Stuck,
}

/// Where a count stands in the tableau.
#[derive(Clone, Copy)]
enum TableauLine {
    Row(usize),
    Column(usize),
}

/// A column that could bring a row's variable towards its range.
struct Helper {
    column: usize,
    /// How far the variable comes, and what it costs, when the column's moves by 1.
    rate: f64,
    price: f64,
}

pub struct Simplex {
    /// The most that each count can be.
    most: Vec<u8>,
    tableau: Tableau,
    rows: Vec<Variable>,
    columns: Vec<Variable>,
    places: Vec<TableauLine>,
    total: f64,
    /// The seed of the discounts.
    seed: u64,
    /// The memory of the constraints, and its claim.
    bytes: usize,
    lease: Lease,
}

impl Simplex {
    /// With no constraints, each count is a column and rests at 0.
    pub fn new(most: Vec<u8>, seed: u64, lease: Lease) -> Self {
        let mut rng = fastrand::Rng::with_seed(seed);
        let mut prices = Rates::zero(most.len());
        let mut columns = Vec::with_capacity(most.len());
        for (count, &most) in most.iter().enumerate() {
            prices.set(count, 1.0 - MOST_DISCOUNT * rng.f64());
            columns.push(Variable::count(count, most));
        }
        Self {
            tableau: Tableau {
                rows: Vec::new(),
                prices,
            },
            rows: Vec::new(),
            columns,
            places: (0..most.len()).map(TableauLine::Column).collect(),
            most,
            total: 0.0,
            seed,
            bytes: 0,
            lease,
        }
    }

    /// Starts again with no constraints, and with other discounts.
    pub fn reset(&mut self, meter: &Meter) {
        *self = Self::new(self.most.clone(), self.seed + 1, meter.budget.lease());
    }

    /// The total of the counts, as far as rounding allows. Nothing may be claimed from it.
    pub fn total(&self) -> f64 {
        self.total
    }

    /// The value of each count. It is kept within its range, whatever rounding has done.
    pub fn counts(&self) -> Vec<f64> {
        let in_range = |count| self.value(count).clamp(0.0, self.most[count].into());
        (0..self.most.len()).map(in_range).collect()
    }

    /// For each count, what raising it by 1 would add to the total at once.
    pub fn prices(&self) -> Vec<f64> {
        let price = |place: &TableauLine| match *place {
            TableauLine::Row(_) => 0.0,
            TableauLine::Column(column) => self.tableau.prices.rates()[column],
        };
        self.places.iter().map(price).collect()
    }

    fn value(&self, count: usize) -> f64 {
        match self.places[count] {
            TableauLine::Row(row) => self.rows[row].value,
            TableauLine::Column(column) => self.columns[column].value,
        }
    }

    /// A checked bound on the total. It is about as high as [`Self::total`], unless rounding has
    /// spoilt the tableau.
    pub fn checked_total(&self, meter: &mut Meter) -> Result<f64, Stopped> {
        // A constraint's price is the multiplier that gives the best bound.
        let multiples = self.column_multiples(&self.tableau.prices, 1.0);
        let terms = multiples.iter().map(|own| own.constraint.terms.len());
        meter.spend(self.most.len() + terms.sum::<usize>(), TERM_NS)?;
        Ok(bound::least_total(&multiples, &self.most))
    }

    /// The constraints that are columns, each times its rate in `row` and times `sign`.
    fn column_multiples(&self, row: &Rates, sign: f64) -> Vec<Multiple<'_>> {
        let columns = self.columns.iter().zip(row.rates());
        columns
            .filter_map(|(variable, rate)| variable.multiple(sign * rate))
            .collect()
    }

    /// Adds a constraint as a row. One with a `depth` stays until [`Self::withdraw`] names that
    /// depth. One without stays for as long as it is of use.
    pub fn add(
        &mut self,
        constraint: Constraint,
        depth: Option<usize>,
        meter: &mut Meter,
    ) -> Result<(), Stopped> {
        self.bytes += self.bytes_for(&constraint);
        self.lease.resize(self.bytes)?;
        meter.spend(self.most.len() + constraint.terms.len(), TERM_NS)?;

        let mut row = Rates::zero(self.most.len());
        let mut sum = 0.0;
        for term in &constraint.terms {
            let factor = f64::from(term.factor);
            sum += factor * self.value(term.count as usize);
            match self.places[term.count as usize] {
                TableauLine::Row(own) => row.add(&self.tableau.rows[own], factor, meter)?,
                TableauLine::Column(column) => row.set(column, row.rates()[column] + factor),
            }
        }
        self.tableau.rows.push(row);
        self.rows.push(Variable::sum(constraint, depth, sum));
        Ok(())
    }

    /// The memory of a constraint and its row. The lists of rows may be twice as long as they need.
    fn bytes_for(&self, constraint: &Constraint) -> usize {
        let in_lists = 2 * (size_of::<Variable>() + size_of::<Rates>());
        constraint.bytes() + Rates::bytes(self.most.len()) + in_lists
    }

    /// Takes back the constraint that was added with this `depth`.
    ///
    /// A column cannot just be struck out. So the constraint is loosened until it says nothing.
    /// Pivots then make it a row, which [`Self::drop_slack`] removes.
    pub fn withdraw(&mut self, depth: usize) {
        for variable in &mut self.rows {
            variable.loosen_if_at(depth, &self.most);
        }
        for column in 0..self.columns.len() {
            let variable = &mut self.columns[column];
            if variable.loosen_if_at(depth, &self.most) {
                let distance = variable.least - variable.value;
                self.shift(column, distance);
            }
        }
    }

    /// Removes the constraints that have no depth, and are met with room to spare.
    pub fn drop_slack(&mut self) {
        for row in (0..self.rows.len()).rev() {
            let Some(constraint) = self.rows[row].needless_constraint() else {
                continue;
            };
            self.bytes -= self.bytes_for(constraint);
            self.rows.swap_remove(row);
            self.tableau.rows.swap_remove(row);
            if let Some(moved) = self.rows.get(row)
                && let Meaning::Count(count) = moved.meaning
            {
                self.places[count] = TableauLine::Row(row);
            }
        }
    }

    pub fn pivot(&mut self, meter: &mut Meter) -> Result<Pivot, Stopped> {
        meter.spend(3 * self.rows.len() + self.columns.len(), TABLEAU_LINE_NS)?;
        let Some(row) = self.worst_row() else {
            return Ok(Pivot::Optimal);
        };
        let shortfall = self.rows[row].shortfall();
        let Some(column) = self.cheapest_helper(row, shortfall.signum()) else {
            return Ok(self.why_no_helper(row));
        };

        self.shift(column, shortfall / self.tableau.rows[row].rates()[column]);
        self.rows[row].rest_at_nearer_end();
        self.tableau.exchange(row, column, meter)?;
        mem::swap(&mut self.rows[row], &mut self.columns[column]);
        if let Meaning::Count(count) = self.rows[row].meaning {
            self.places[count] = TableauLine::Row(row);
        }
        if let Meaning::Count(count) = self.columns[column].meaning {
            self.places[count] = TableauLine::Column(column);
        }
        Ok(Pivot::Made)
    }

    /// The row that is farthest out of its range, for the size of its rates. This is the *steepest
    /// edge* (Forrest and Goldfarb), which takes far fewer pivots than the distance alone.
    fn worst_row(&self) -> Option<usize> {
        let mut worst = None;
        let mut steepest = 0.0;
        for (index, (variable, row)) in self.rows.iter().zip(&self.tableau.rows).enumerate() {
            let shortfall = variable.shortfall();
            let length = 1.0 + row.squares();
            if shortfall * shortfall > steepest * length {
                steepest = shortfall * shortfall / length;
                worst = Some(index);
            }
        }
        worst
    }

    /// The column that moves a row's variable in the direction of `sign` most cheaply. Of those that
    /// are nearly as cheap, the one with the highest rate rounds least (Harris).
    fn cheapest_helper(&self, row: usize, sign: f64) -> Option<usize> {
        let rates = self.tableau.rows[row].rates();
        let prices = self.tableau.prices.rates();
        let mut helpers = Vec::new();
        let mut limit = f64::INFINITY;
        for (column, variable) in self.columns.iter().enumerate() {
            if rates[column] == 0.0 {
                continue;
            }
            let way = variable.way_into_range();
            let rate = sign * way * rates[column];
            let price = (way * prices[column]).max(0.0);
            if rate > LEAST_RATE && price <= limit * rate {
                limit = limit.min((price + PRICE_TOLERANCE) / rate);
                helpers.push(Helper {
                    column,
                    rate,
                    price,
                });
            }
        }
        let cheap = helpers.iter().filter(|own| own.price <= limit * own.rate);
        let best = cheap.max_by(|a, b| a.rate.total_cmp(&b.rate))?;
        Some(best.column)
    }

    /// If no column can help a row, its rates tell which constraints contradict each other.
    fn why_no_helper(&self, row: usize) -> Pivot {
        let variable = &self.rows[row];
        let sign = -variable.shortfall().signum();
        let mut multiples = self.column_multiples(&self.tableau.rows[row], sign);
        multiples.extend(variable.multiple(1.0));
        if bound::is_impossible(&multiples, &self.most) {
            Pivot::Impossible
        } else {
            Pivot::Stuck
        }
    }

    /// Moves a column's variable, and with it every row's and the total.
    fn shift(&mut self, column: usize, distance: f64) {
        self.columns[column].value += distance;
        self.total += distance * self.tableau.prices.rates()[column];
        for (variable, row) in self.rows.iter_mut().zip(&self.tableau.rows) {
            variable.value += distance * row.rates()[column];
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::solver::fixtures::ample;

    fn solve(simplex: &mut Simplex, meter: &mut Meter) -> Pivot {
        loop {
            let pivot = simplex.pivot(meter).unwrap();
            if pivot != Pivot::Made {
                return pivot;
            }
        }
    }

    #[test]
    fn the_least_total_follows_the_constraints_as_they_come_and_go() {
        let budget = ample();
        let meter = &mut Meter::new(&budget);
        let mut simplex = Simplex::new(vec![1; 3], 0, budget.lease());
        for pair in [[1, 1, 0], [0, 1, 1], [1, 0, 1]] {
            let constraint = Constraint::example(&pair, 1);
            simplex.add(constraint, None, meter).unwrap();
        }
        assert_eq!(solve(&mut simplex, meter), Pivot::Optimal);
        assert_eq!(simplex.counts(), [0.5; 3]);
        assert!((simplex.checked_total(meter).unwrap() - 1.5).abs() < 1e-4);

        // If the first count is 0, both others are 1. So the second cannot be 0 too.
        let first_is_zero = Constraint::example(&[-1, 0, 0], 0);
        simplex.add(first_is_zero, Some(0), meter).unwrap();
        assert_eq!(solve(&mut simplex, meter), Pivot::Optimal);
        assert_eq!(simplex.counts(), [0.0, 1.0, 1.0]);
        let second_is_zero = Constraint::example(&[0, -1, 0], 0);
        simplex.add(second_is_zero, Some(1), meter).unwrap();
        assert_eq!(solve(&mut simplex, meter), Pivot::Impossible);

        simplex.withdraw(1);
        simplex.withdraw(0);
        assert_eq!(solve(&mut simplex, meter), Pivot::Optimal);
        assert_eq!(simplex.counts(), [0.5; 3]);
        simplex.drop_slack();
        assert_eq!(simplex.rows.len(), 3);
    }
}
