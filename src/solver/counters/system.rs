//! A puzzle as equations in whole numbers: one for each cell, in how often each button is pressed.

use num_integer::Integer;

use super::int::Int;
use crate::puzzle::{Rules, Wiring};
use crate::solver::groups::Groups;

/// What one cell asks of the presses.
#[derive(Clone, Debug)]
pub struct Equation {
    /// In the order of the buttons.
    pub terms: Vec<Term>,
    /// The steps that they must add up to.
    pub change: i64,
    /// For a dial its size, since full turns do not count.
    pub modulus: Option<i64>,
}

/// How far one press of a button moves a cell.
#[derive(Clone, Copy, Debug)]
pub struct Term {
    pub button: usize,
    pub steps: i64,
}

#[derive(Clone, Debug)]
pub struct Button {
    /// Its index in the puzzle.
    pub index: usize,
    /// The most presses that are allowed and of any use, each way. `None` if there is no end.
    pub most_forwards: Option<i64>,
    pub most_backwards: Option<i64>,
    /// What each press weighs, either way. It is at least 1.
    pub weight: Int,
}

impl Button {
    /// Whether so many presses are within its range.
    #[inline]
    pub fn allows(&self, times: &Int) -> bool {
        let is_low_enough = |most| *times <= Int::from(most);
        let is_high_enough = |most: i64| *times >= Int::from(-most);
        self.most_forwards.is_none_or(is_low_enough)
            && self.most_backwards.is_none_or(is_high_enough)
    }

    /// The length of its range, if that has two ends.
    pub fn span(&self) -> Option<i64> {
        self.most_forwards?.checked_add(self.most_backwards?)
    }

    fn limit(&mut self, forwards: i64, backwards: i64) {
        let lesser = |old: Option<i64>, new: i64| Some(old.map_or(new, |old| old.min(new)));
        self.most_forwards = lesser(self.most_forwards, forwards);
        self.most_backwards = lesser(self.most_backwards, backwards);
    }
}

#[derive(Clone, Debug, Default)]
pub struct System {
    pub buttons: Vec<Button>,
    pub equations: Vec<Equation>,
}

impl System {
    /// The cells that count, each with the `change` and the `modulus` that the caller gives it.
    /// Every press weighs 1.
    pub fn new(
        rules: &Rules,
        change: impl Fn(usize) -> i64,
        modulus: impl Fn(usize) -> Option<i64>,
    ) -> Self {
        let mut system = Self::default();
        let mut equation_of = vec![None; rules.cells()];
        for cell in (0..rules.cells()).filter(|&cell| rules.counts(cell)) {
            equation_of[cell] = Some(system.equations.len());
            system.equations.push(Equation {
                terms: Vec::with_capacity(USUAL_TERMS),
                change: change(cell),
                modulus: modulus(cell),
            });
        }

        let mut wiring = Wiring::new(rules);
        for index in (0..rules.button_count()).filter(|&index| rules.is_pressable(index)) {
            let button = system.buttons.len();
            for touch in wiring.effect(index) {
                if let Some(equation) = equation_of[touch.cell as usize] {
                    let steps = touch.steps;
                    system.equations[equation]
                        .terms
                        .push(Term { button, steps });
                }
            }
            let limit = rules.most_presses().and_then(|limits| limits[index]);
            let limit = limit.map(|most| most as i64);
            system.buttons.push(Button {
                index,
                most_forwards: limit,
                most_backwards: if rules.is_reversible() {
                    limit
                } else {
                    Some(0)
                },
                weight: Int::ONE,
            });
        }
        system
    }

    /// Lets the cells end in any state, as long as it is the same. Each other cell then has to
    /// keep a distance to the last, so their changes must all be those towards one state.
    pub fn free_the_ending(&mut self) {
        let Some(last) = self.equations.pop() else {
            return;
        };
        for equation in &mut self.equations {
            let mut steps = vec![0; self.buttons.len()];
            for term in &equation.terms {
                steps[term.button] += term.steps;
            }
            for term in &last.terms {
                steps[term.button] -= term.steps;
            }
            let terms = steps.into_iter().enumerate();
            equation.terms = Vec::from_iter(terms.map(|(button, steps)| Term { button, steps }));
            equation.change -= last.change;
        }
    }

    /// Cuts each button's range to what can be of use, and drops the terms that then do nothing.
    pub fn narrow(&mut self) {
        self.limit_to_periods();
        self.limit_to_sums();
        for equation in &mut self.equations {
            let modulus = equation.modulus;
            equation.terms.retain(|term| {
                let net_steps = modulus.map_or(term.steps, |modulus| term.steps % modulus);
                net_steps != 0 && self.buttons[term.button].span() != Some(0)
            });
        }
    }

    /// A button that moves only dials has a *period*, after which they all stand as before. So it
    /// is pressed less often than that, and by the shorter way round if there is one.
    fn limit_to_periods(&mut self) {
        let mut periods = vec![Some(1i64); self.buttons.len()];
        for equation in &self.equations {
            for term in equation.terms.iter().filter(|term| term.steps != 0) {
                let period = &mut periods[term.button];
                *period = period.zip(equation.modulus).and_then(|(period, modulus)| {
                    let own = modulus / modulus.gcd(&term.steps);
                    period.checked_mul(own / own.gcd(&period))
                });
            }
        }
        for (button, period) in self.buttons.iter_mut().zip(periods) {
            match period {
                Some(period) if button.most_backwards == Some(0) => button.limit(period - 1, 0),
                Some(period) => button.limit(period / 2, (period - 1) / 2),
                None => {}
            }
        }
    }

    /// If every press moves a counter the same way, then none may take it past its goal.
    fn limit_to_sums(&mut self) {
        for equation in &self.equations {
            let way = equation.terms.first().map_or(0, |term| term.steps.signum());
            let goes_that_way = |term: &Term| {
                term.steps * way > 0 && self.buttons[term.button].most_backwards == Some(0)
            };
            if equation.modulus.is_some() || !equation.terms.iter().all(goes_that_way) {
                continue;
            }
            for term in &equation.terms {
                let most = equation.change / term.steps;
                self.buttons[term.button].limit(most.max(0), 0);
            }
        }
    }

    /// Splits it into systems that share no button. Buttons that are in no equation are left out,
    /// and the equations that have no button make a part of their own.
    pub fn into_parts(self) -> Vec<Self> {
        let no_button = self.buttons.len();
        let mut groups = Groups::new(no_button + 1);
        let first_button = |equation: &Equation| {
            let first = equation.terms.first();
            first.map_or(no_button, |term| term.button) as u32
        };
        for equation in &self.equations {
            for term in &equation.terms {
                groups.join(first_button(equation), term.button as u32);
            }
        }

        let mut parts: Vec<Self> = Vec::new();
        let mut part_of_leader = vec![None; no_button + 1];
        for equation in self.equations {
            let leader = groups.leader(first_button(&equation));
            let part = *part_of_leader[leader as usize].get_or_insert(parts.len());
            if part == parts.len() {
                parts.push(Self::default());
            }
            parts[part].equations.push(equation);
        }

        let mut places = vec![0; no_button];
        for (old, button) in self.buttons.into_iter().enumerate() {
            if let Some(part) = part_of_leader[groups.leader(old as u32) as usize] {
                places[old] = parts[part].buttons.len();
                parts[part].buttons.push(button);
            }
        }
        for equation in parts.iter_mut().flat_map(|part| &mut part.equations) {
            for term in &mut equation.terms {
                term.button = places[term.button];
            }
        }
        parts
    }

    /// Weighs each press so that the lightest solution has the least cost, and of those the fewest
    /// moves. A move weighs 1, and a unit of cost more than all the moves of that solution. This
    /// gives the weight of that unit.
    pub fn weigh_costs(&mut self, cost_of: impl Fn(usize) -> u32) -> Int {
        let unit = &self.most_moves() + &Int::ONE;
        for button in &mut self.buttons {
            let cost = Int::from(i64::from(cost_of(button.index)));
            button.weight.add_product(&cost, &unit);
        }
        unit
    }

    /// Whatever the costs, some best solution has no more moves than this.
    fn most_moves(&self) -> Int {
        let mut all_spans = Int::ZERO;
        let mut has_no_end = false;
        for button in &self.buttons {
            has_no_end |= button.span().is_none();
            let spans = [button.most_forwards, button.most_backwards];
            for span in spans.into_iter().flatten() {
                all_spans = &all_spans + &span.into();
            }
        }
        if !has_no_end {
            return all_spans;
        }

        // A best solution lies at a corner of the hull of all solutions. No number at such a corner
        // passes the largest determinant in the system, times one more than its unknowns (Schrijver,
        // Theory of Linear and Integer Programming, 17.1). The rows' sums bound that determinant.
        let mut right_sides = &all_spans + &Int::ONE;
        let mut determinant = Int::ONE;
        for equation in &self.equations {
            right_sides = &right_sides + &equation.change.abs().into();
            let mut row_sum = Int::from(1 + equation.modulus.unwrap_or(0));
            for term in &equation.terms {
                row_sum = &row_sum + &term.steps.abs().into();
            }
            determinant = &determinant * &row_sum;
        }
        let unknowns = (self.buttons.len() + self.equations.len() + 1) as i64;
        &(&determinant * &right_sides) * &(unknowns * unknowns).into()
    }

    /// Whether every cell goes round.
    pub fn has_only_dials(&self) -> bool {
        let mut equations = self.equations.iter();
        equations.all(|equation| equation.modulus.is_some())
    }
}

/// Room for the terms of most equations, so that their lists need not grow.
const USUAL_TERMS: usize = 12;
