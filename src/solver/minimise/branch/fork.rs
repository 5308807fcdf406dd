//! Splits the solutions in two, so that neither side holds the fractional counts of the moment.
//!
//! A cell that must move 1 step mod 5 moves 1, 6 or 11 steps in all. If the counts move it 3 steps,
//! one side says "1 or fewer", and the other "6 or more". That decides more than a fork on one count
//! does, so counts are split only once every cell is right.

use super::constraint::{Constraint, Term};
use super::program::Program;

/// A sum that is no farther from an allowed value than this share of their spacing is taken to be there.
const TOLERANCE: f64 = 1e-4;

/// Two constraints, one of which every solution meets.
#[derive(Debug, PartialEq, Eq)]
pub struct Fork {
    /// The side that the counts are nearer to.
    pub nearer: Constraint,
    pub farther: Constraint,
}

/// A fork that cuts off these counts, unless they are whole and bring every cell to its goal.
pub fn choose(program: &Program, counts: &[f64]) -> Option<Fork> {
    let states = i32::from(program.states);
    let cells = program.equations.rows().zip(&program.change);
    let cell_sums = cells.map(|(equation, &change)| Sum {
        terms: shortest_terms(equation, states),
        remainder: change.into(),
        spacing: states,
    });
    let single_counts = (0..counts.len() as u32).map(|count| Sum {
        terms: vec![Term { count, factor: 1 }],
        remainder: 0,
        spacing: 1,
    });
    most_doubtful(cell_sums, counts).or_else(|| most_doubtful(single_counts, counts))
}

/// The terms of an equation, with each count's steps taken the shorter way round.
fn shortest_terms(equation: &[(u32, u8)], states: i32) -> Vec<Term> {
    let term = |&(count, steps): &(u32, u8)| {
        let steps = i32::from(steps);
        let factor = if 2 * steps > states {
            steps - states
        } else {
            steps
        };
        Term { count, factor }
    };
    equation.iter().map(term).collect()
}

/// The fork of the sum that is nearest to the middle between two of its allowed values.
fn most_doubtful(sums: impl Iterator<Item = Sum>, counts: &[f64]) -> Option<Fork> {
    let mut chosen = None;
    let mut most_doubt = TOLERANCE;
    for sum in sums {
        let turns = sum.turns(counts);
        let doubt = (turns - turns.round()).abs();
        if doubt > most_doubt {
            most_doubt = doubt;
            chosen = Some(sum);
        }
    }
    Some(chosen?.fork(counts))
}

/// Some terms, whose sum in any solution is `remainder` plus a multiple of `spacing`.
struct Sum {
    terms: Vec<Term>,
    remainder: i32,
    spacing: i32,
}

impl Sum {
    /// That multiple, for counts that may be fractions.
    fn turns(&self, counts: &[f64]) -> f64 {
        let value = |term: &Term| f64::from(term.factor) * counts[term.count as usize];
        let sum: f64 = self.terms.iter().map(value).sum();
        (sum - f64::from(self.remainder)) / f64::from(self.spacing)
    }

    fn fork(self, counts: &[f64]) -> Fork {
        let turns = self.turns(counts);
        let value_below = self.remainder + self.spacing * turns.floor() as i32;
        let below = Constraint::at_most(self.terms.clone(), value_below);
        let above = Constraint {
            terms: self.terms,
            least: value_below + self.spacing,
        };
        if turns - turns.floor() > 0.5 {
            Fork {
                nearer: above,
                farther: below,
            }
        } else {
            Fork {
                nearer: below,
                farther: above,
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn cells_are_split_first_and_then_counts() {
        let program = Program::example(5, &[&[0], &[0]], &[1]);
        let on_the_cell = Fork {
            nearer: Constraint::example(&[-1, -1], -1),
            farther: Constraint::example(&[1, 1], 6),
        };
        assert_eq!(choose(&program, &[1.5, 1.5]), Some(on_the_cell));
        let on_a_count = Fork {
            nearer: Constraint::example(&[1, 0], 1),
            farther: Constraint::example(&[-1, 0], 0),
        };
        assert_eq!(choose(&program, &[0.75, 0.25]), Some(on_a_count));
        assert_eq!(choose(&program, &[4.0, 2.0]), None);
    }
}
