//! A variable of the simplex method: what it stands for, its range, and its value.

use super::bound::Multiple;
use super::constraint::Constraint;

/// A value that is no farther out of its range than this counts as within it.
const TOLERANCE: f64 = 1e-6;

pub enum Meaning {
    /// The count with this number.
    Count(usize),
    /// The sum of a constraint's terms. If it is one side of a fork, it has that fork's depth.
    Sum {
        constraint: Constraint,
        depth: Option<usize>,
    },
}

pub struct Variable {
    pub meaning: Meaning,
    pub least: f64,
    most: f64,
    pub value: f64,
}

impl Variable {
    pub fn count(count: usize, most: u8) -> Self {
        Self {
            meaning: Meaning::Count(count),
            least: 0.0,
            most: most.into(),
            value: 0.0,
        }
    }

    pub fn sum(constraint: Constraint, depth: Option<usize>, value: f64) -> Self {
        Self {
            least: constraint.least.into(),
            most: f64::INFINITY,
            value,
            meaning: Meaning::Sum { constraint, depth },
        }
    }

    /// How far it must rise to be in its range. That is negative if it must fall.
    pub fn shortfall(&self) -> f64 {
        if self.value < self.least - TOLERANCE {
            self.least - self.value
        } else if self.value > self.most + TOLERANCE {
            self.most - self.value
        } else {
            0.0
        }
    }

    /// For a variable at an end of its range: 1 if it can rise, and −1 if it can fall.
    pub fn way_into_range(&self) -> f64 {
        if self.value == self.most { -1.0 } else { 1.0 }
    }

    /// Puts a value that is at an end of its range but for rounding exactly there.
    pub fn rest_at_nearer_end(&mut self) {
        let is_low = self.value - self.least < self.most - self.value;
        self.value = if is_low { self.least } else { self.most };
    }

    /// Its constraint times `multiplier`, if it has one.
    pub fn multiple(&self, multiplier: f64) -> Option<Multiple<'_>> {
        match &self.meaning {
            Meaning::Count(_) => None,
            Meaning::Sum { constraint, .. } => Some(Multiple {
                constraint,
                multiplier,
            }),
        }
    }

    /// Its constraint, if that belongs to no fork and is met with room to spare.
    pub fn needless_constraint(&self) -> Option<&Constraint> {
        match &self.meaning {
            Meaning::Sum {
                constraint,
                depth: None,
            } if self.value > self.least + TOLERANCE => Some(constraint),
            _ => None,
        }
    }

    /// If it belongs to the fork at this depth, frees it from that and loosens its constraint until
    /// it says nothing. Returns whether it did.
    pub fn loosen_if_at(&mut self, fork_depth: usize, most: &[u8]) -> bool {
        let Meaning::Sum { constraint, depth } = &mut self.meaning else {
            return false;
        };
        if *depth != Some(fork_depth) {
            return false;
        }
        *depth = None;
        constraint.loosen(most);
        self.least = constraint.least.into();
        true
    }
}
