//! The lightest presses if the patterns' multiples may be fractions. No solution weighs less.
//!
//! This is the dual simplex method. Its variables are the buttons' presses and the patterns'
//! multiples. It starts from a weight that is too low, with variables outside their ranges. Each step
//! brings one of those back at the least rise in weight, so the weight is a true bound at all times.
//!
//! A press weighs the same either way, so a button's weight has a bend at 0. A button that has a row
//! is therefore given a *side*, and is held to that part of its range. A step may change the side in
//! place of moving the button.

use super::int::Int;
use super::probe::{Halt, Presses, Probe};
use super::system::Button;
use super::tableau::Tableau;

/// After so many steps for each row, it goes by Bland's rule, which is slow but never circles.
const STEPS_BEFORE_BLAND: usize = 8;
/// The work of choosing a step, for each row.
const CHOOSING_NS: usize = 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Variable {
    /// A pattern's multiple. They are numbered in the order in which they get fixed.
    Multiple(usize),
    Button(usize),
}

#[derive(Clone, Copy)]
struct Row {
    variable: Variable,
    /// 1 if it is held to presses forwards, -1 to presses backwards, and 0 to none.
    side: i64,
}

#[derive(Clone)]
struct Column {
    variable: Variable,
    position: Int,
}

/// A row whose variable is outside its range.
struct Fault {
    row: usize,
    /// The end of the range that it has passed, and which way that is from its value.
    end: Int,
    way: i64,
    /// How far, at the tableau's scale.
    distance: Int,
}

/// A way to mend a fault, by moving a column's variable.
struct Mend {
    column: usize,
    /// The side on which that variable ends up.
    side: i64,
    /// The weight rises by `rise` for each `gain` towards the end.
    rise: Int,
    gain: Int,
}

#[derive(Clone)]
pub struct Relaxation {
    /// Its last row is the weight. That counts the columns' variables only where they stand.
    tableau: Tableau,
    rows: Vec<Row>,
    columns: Vec<Column>,
    /// The values of the multiples that are fixed.
    fixed: Vec<Int>,
}

impl Relaxation {
    /// The last pattern of the `basis` is the first to be fixed.
    pub fn new(origin: &[Int], basis: &[Vec<Int>]) -> Self {
        let mut values = origin.to_vec();
        values.push(Int::ZERO);
        let entry = |row: usize, column: usize| {
            let pattern = &basis[basis.len() - 1 - column];
            pattern.get(row).cloned().unwrap_or(Int::ZERO)
        };
        let row = |button| Row {
            variable: Variable::Button(button),
            side: 0,
        };
        let column = |multiple| Column {
            variable: Variable::Multiple(multiple),
            position: Int::ZERO,
        };
        Self {
            tableau: Tableau::new(&values, basis.len(), entry),
            rows: (0..origin.len()).map(row).collect(),
            columns: (0..basis.len()).map(column).collect(),
            fixed: Vec::new(),
        }
    }

    fn weight_row(&self) -> usize {
        self.rows.len()
    }

    /// No solution that has the fixed multiples weighs less.
    pub fn bound(&self) -> Int {
        let weight = self.tableau.value(self.weight_row());
        weight.div_ceil(&self.tableau.scale)
    }

    /// Whether its weight is less than another's, fractions included.
    pub fn is_lighter_than(&self, other: &Self) -> bool {
        let own = self.tableau.value(self.weight_row()) * &other.tableau.scale;
        own < other.tableau.value(other.weight_row()) * &self.tableau.scale
    }

    pub fn pivot_ns(&self) -> usize {
        self.tableau.pivot_ns() + CHOOSING_NS * self.rows.len()
    }

    pub fn bytes(&self) -> usize {
        let variables = self.rows.len() + self.columns.len() + self.fixed.len();
        self.tableau.bytes() + variables * size_of::<Column>()
    }

    /// The presses at which it stands, if all multiples are whole there.
    pub fn solution(&self) -> Option<Presses> {
        let scale = &self.tableau.scale;
        let is_whole = |row| self.tableau.value(row).remainder(scale).is_zero();
        if !(0..self.rows.len()).all(is_whole) {
            return None;
        }
        Some(Presses {
            weight: self.bound(),
            times: self.times(),
        })
    }

    /// How often each button is pressed where it stands, rounded down.
    pub fn times(&self) -> Vec<Int> {
        let scale = &self.tableau.scale;
        let mut times = vec![Int::ZERO; self.rows.len()];
        for (at, row) in self.rows.iter().enumerate() {
            if let Variable::Button(button) = row.variable {
                times[button] = self.tableau.value(at).div_floor(scale);
            }
        }
        for column in &self.columns {
            if let Variable::Button(button) = column.variable {
                times[button] = column.position.clone();
            }
        }
        times
    }

    /// How many multiples are fixed.
    pub fn depth(&self) -> usize {
        self.fixed.len()
    }

    fn column_of(&self, variable: Variable) -> Option<usize> {
        let mut columns = self.columns.iter();
        columns.position(|column| column.variable == variable)
    }

    /// A copy in which the next multiple is fixed, at its present value rounded down. It must be
    /// [solved](Self::solve) anew.
    pub fn with_next_fixed(&self) -> Self {
        let next = Variable::Multiple(self.depth());
        let value = match self.rows.iter().position(|row| row.variable == next) {
            Some(row) => self.tableau.value(row).div_floor(&self.tableau.scale),
            None => Int::ZERO,
        };

        // A multiple that was fixed before will not move again, and needs no column.
        let is_idle = |column: &Column| column.variable < next;
        let mut copy = match self.columns.iter().position(is_idle) {
            Some(idle) => {
                let mut columns = self.columns.clone();
                columns.remove(idle);
                Self {
                    tableau: self.tableau.without(idle),
                    rows: self.rows.clone(),
                    columns,
                    fixed: self.fixed.clone(),
                }
            }
            None => self.clone(),
        };
        copy.fixed.push(value);
        copy
    }

    /// Moves the multiple that was fixed last by 1 or -1. It must then be solved anew.
    pub fn move_last_fixed(&mut self, way: i64) {
        let last = self.depth() - 1;
        self.fixed[last] = &self.fixed[last] + &way.into();
        if let Some(column) = self.column_of(Variable::Multiple(last)) {
            self.tableau.shift(column, &way.into());
            self.columns[column].position = self.fixed[last].clone();
        }
    }

    /// Brings all variables into their ranges. It gives `false` if there is no way to, or none
    /// that the probe admits.
    pub fn solve(&mut self, buttons: &[Button], probe: &mut Probe) -> Result<bool, Halt> {
        let mut steps = 0;
        loop {
            if !probe.admits(&self.bound()) {
                return Ok(false);
            }
            steps += 1;
            let is_careful = steps > STEPS_BEFORE_BLAND * self.rows.len();
            let Some(fault) = self.worst_fault(buttons, is_careful) else {
                return Ok(true);
            };

            let mend = self.cheapest_mend(&fault, buttons);
            if self.is_better_turned(&fault, mend.as_ref(), buttons) {
                probe.spend(CHOOSING_NS * self.rows.len())?;
                self.flip_side(&fault, buttons);
            } else if let Some(mend) = mend {
                probe.spend(self.pivot_ns())?;
                self.trade(fault, mend, buttons);
            } else {
                return Ok(false);
            }
        }
    }

    /// The fault that is furthest out. With care it is that of the first variable.
    fn worst_fault(&self, buttons: &[Button], is_careful: bool) -> Option<Fault> {
        let faults = (0..self.rows.len()).filter_map(|row| self.fault(row, buttons));
        if is_careful {
            faults.min_by_key(|fault| self.rows[fault.row].variable)
        } else {
            faults.max_by(|one, other| one.distance.cmp(&other.distance))
        }
    }

    #[inline]
    fn fault(&self, row: usize, buttons: &[Button]) -> Option<Fault> {
        let Row { variable, side } = self.rows[row];
        let value = self.tableau.value(row);
        let end = match variable {
            Variable::Multiple(multiple) => self.fixed.get(multiple)?.clone(),
            Variable::Button(_) if value.is_zero() => return None,
            Variable::Button(_) if value.sign() != side => Int::ZERO,
            Variable::Button(button) => self.far_end_passed(value, &buttons[button])?,
        };
        let gap = &(&end * &self.tableau.scale) - value;
        if gap.is_zero() {
            return None;
        }
        Some(Fault {
            row,
            end,
            way: gap.sign(),
            distance: gap.abs(),
        })
    }

    /// The end of a button's range that a value lies beyond, if it does.
    #[inline]
    fn far_end_passed(&self, value: &Int, button: &Button) -> Option<Int> {
        let most = if value.sign() > 0 {
            button.most_forwards?
        } else {
            button.most_backwards?
        };
        let is_beyond = value.abs() > &self.tableau.scale * &most.into();
        is_beyond.then(|| Int::from(most * value.sign()))
    }

    /// Of the columns that can move the fault's row towards its end, the one that adds least weight.
    fn cheapest_mend(&self, fault: &Fault, buttons: &[Button]) -> Option<Mend> {
        let mut cheapest: Option<Mend> = None;
        for column in 0..self.columns.len() {
            let entry = self.tableau.entry(fault.row, column);
            let way = fault.way * entry.sign();
            if way == 0 || !self.can_move(column, way, buttons) {
                continue;
            }
            let mend = Mend {
                column,
                side: self.side_after(column, way),
                rise: self.rise(column, way, buttons),
                gain: entry.abs(),
            };
            let is_cheaper = |other: &Mend| {
                let by_price = (&mend.rise * &other.gain).cmp(&(&other.rise * &mend.gain));
                let variable = |mend: &Mend| self.columns[mend.column].variable;
                by_price.then(variable(&mend).cmp(&variable(other))).is_lt()
            };
            if cheapest.as_ref().is_none_or(is_cheaper) {
                cheapest = Some(mend);
            }
        }
        cheapest
    }

    fn can_move(&self, column: usize, way: i64, buttons: &[Button]) -> bool {
        let Column { variable, position } = &self.columns[column];
        match *variable {
            Variable::Multiple(multiple) => multiple >= self.depth(),
            Variable::Button(button) => buttons[button].allows(&(position + &way.into())),
        }
    }

    fn side_after(&self, column: usize, way: i64) -> i64 {
        match self.columns[column].position.sign() {
            0 => way,
            side => side,
        }
    }

    /// What moving a column's variable by 1 this way adds to the weight, at the tableau's scale.
    fn rise(&self, column: usize, way: i64, buttons: &[Button]) -> Int {
        let mut slope = self.tableau.entry(self.weight_row(), column).clone();
        let side = self.side_after(column, way);
        let own = own_slope(self.columns[column].variable, side, buttons);
        slope.add_product(&own, &self.tableau.scale);
        &slope * &way.into()
    }

    /// Whether the fault's button has range beyond the bend at 0, and letting it stay there is no
    /// dearer than the mend.
    fn is_better_turned(&self, fault: &Fault, mend: Option<&Mend>, buttons: &[Button]) -> bool {
        let Variable::Button(button) = self.rows[fault.row].variable else {
            return false;
        };
        let button = &buttons[button];
        let has_range_beyond = button.allows(&(&fault.end - &fault.way.into()));
        has_range_beyond && mend.is_none_or(|mend| &button.weight * &mend.gain <= mend.rise)
    }

    fn flip_side(&mut self, fault: &Fault, buttons: &[Button]) {
        let row = &mut self.rows[fault.row];
        row.side -= fault.way;
        let change = own_slope(row.variable, -fault.way, buttons);
        self.tableau.add_row(self.rows.len(), fault.row, &change);
    }

    /// Gives the fault's variable the mend's column, where it stands at its end.
    fn trade(&mut self, fault: Fault, mend: Mend, buttons: &[Button]) {
        let weight_row = self.weight_row();
        let leaving = self.rows[fault.row];
        let entering = self.columns[mend.column].clone();

        let entering_slope = own_slope(entering.variable, mend.side, buttons);
        self.tableau
            .add_to_entry(weight_row, mend.column, &entering_slope);
        self.tableau.add_to_value(fault.row, &-&fault.end);
        self.tableau.pivot(fault.row, mend.column);
        self.tableau.add_to_value(fault.row, &entering.position);
        let leaving_slope = own_slope(leaving.variable, leaving.side, buttons);
        self.tableau
            .add_to_entry(weight_row, mend.column, &-&leaving_slope);

        self.rows[fault.row] = Row {
            variable: entering.variable,
            side: mend.side,
        };
        self.columns[mend.column] = Column {
            variable: leaving.variable,
            position: fault.end,
        };
    }

    /// For each button, how the weight behaves around the present point.
    pub fn leanings(&self, buttons: &[Button]) -> Vec<Leaning> {
        let mut leanings = vec![Leaning::default(); buttons.len()];
        for row in &self.rows {
            if let Variable::Button(button) = row.variable {
                leanings[button].side = row.side;
            }
        }
        for (at, column) in self.columns.iter().enumerate() {
            let Variable::Button(button) = column.variable else {
                continue;
            };
            let ways = [1, -1].into_iter();
            let open_ways = ways.filter(|&way| self.can_move(at, way, buttons));
            if let Some(way) = open_ways.min_by_key(|&way| self.rise(at, way, buttons)) {
                leanings[button] = Leaning {
                    side: self.side_after(at, way),
                    rise: self.rise(at, way, buttons).to_f64() / self.tableau.scale.to_f64(),
                };
            }
        }
        leanings
    }
}

/// How the weight behaves if one button moves off the lightest point.
#[derive(Clone, Copy, Default)]
pub struct Leaning {
    /// The side that the button is on, or most easily goes to.
    pub side: i64,
    /// Each press of difference adds at least so much.
    pub rise: f64,
}

/// What a variable itself adds to the weight as it rises by 1 on this side.
fn own_slope(variable: Variable, side: i64, buttons: &[Button]) -> Int {
    match variable {
        Variable::Multiple(_) => Int::ZERO,
        Variable::Button(button) => &buttons[button].weight * &side.into(),
    }
}
