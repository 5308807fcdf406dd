//! Turns one equation into a *cut*: a constraint that every solution meets, but that some fractional
//! counts do not.
//!
//! Say that x + y + 4z must be 2 mod 5. Either the steps forwards, x and y, come to 2 or more, or the
//! steps backwards, z, come to 3 or more. So (x + y)/2 + z/3 is at least 1. That is Gomory's mixed
//! integer cut: each count gets a *share* of the way round, forwards or backwards, whichever is less.
//!
//! An equation has several such cuts. It can be multiplied first. And a count that is near its most
//! can be measured down from there, so that it adds little to the shares. With two states, that gives
//! the parity cuts of Feldman, Wainwright and Karger.

use super::constraint::{Constraint, Term};
use crate::puzzle::Rules;

/// A cut is worth a row only if the shares fall short of 1 by this much.
const LEAST_VIOLATION: f64 = 0.15;

/// The fractional counts that are to be cut off.
pub struct Point<'a> {
    pub states: u8,
    pub most: &'a [u8],
    pub counts: &'a [f64],
}

/// A count's part in an equation.
#[derive(Clone, Copy)]
pub struct Coefficient {
    /// The index of the count.
    pub count: usize,
    pub steps: u8,
}

/// One of the cuts of an equation.
#[derive(Clone, Copy)]
pub struct Recipe {
    /// How far the point's shares fall short of 1.
    pub violation: f64,
    /// What the equation is multiplied by.
    multiplier: u8,
    /// A count that is measured from the end of its range that it is farther from.
    swapped: Option<usize>,
    /// What the distances from those ends must add up to, once they are multiplied.
    remainder: u8,
}

impl Point<'_> {
    /// The most violated cut of an equation, if it has one that is worth a row. `pressed` are its entries
    /// whose counts are not 0, and `change` is what they must add up to.
    pub fn most_violated_cut(&self, pressed: &[Coefficient], change: u8) -> Option<Recipe> {
        let plain = self.most_violated_with(pressed, change, None);
        // If the remainder is 0, there is no cut. So the most central count is also measured from
        // its other end.
        let off_centre = |entry: &Coefficient| {
            (self.counts[entry.count] - f64::from(self.most[entry.count]) / 2.0).abs()
        };
        let central = pressed
            .iter()
            .min_by(|a, b| off_centre(a).total_cmp(&off_centre(b)));
        let swapped =
            central.and_then(|own| self.most_violated_with(pressed, change, Some(own.count)));
        let recipes = plain.into_iter().chain(swapped);
        recipes.max_by(|a, b| a.violation.total_cmp(&b.violation))
    }

    fn most_violated_with(
        &self,
        pressed: &[Coefficient],
        change: u8,
        swapped: Option<usize>,
    ) -> Option<Recipe> {
        let states = self.states;
        // For each number of steps, this has the distances of the counts that take so many.
        let mut distances = [0.0; Rules::MOST_STATES as usize];
        let mut to_go = usize::from(change);
        for &Coefficient { count, steps } in pressed {
            if self.is_measured_down(count, swapped) {
                // At its most it has taken some steps already, and each press fewer takes some back.
                let back = usize::from(states - steps);
                to_go += back * usize::from(self.most[count]);
                distances[back] += f64::from(self.most[count]) - self.counts[count];
            } else {
                distances[usize::from(steps)] += self.counts[count];
            }
        }
        let to_go = (to_go % usize::from(states)) as u8;

        let mut best = None;
        let mut to_beat = LEAST_VIOLATION;
        // The higher multipliers give the same cuts, with forwards and backwards exchanged.
        for multiplier in 1..=states / 2 {
            let remainder = to_go * multiplier % states;
            if remainder == 0 {
                continue;
            }
            let mut shares = 0.0;
            for steps in 1..states {
                let share = self.share(steps * multiplier % states, remainder);
                shares += f64::from(share) * distances[usize::from(steps)];
            }
            let violation = 1.0 - shares / f64::from(self.share(remainder, remainder));
            if violation > to_beat {
                to_beat = violation;
                best = Some(Recipe {
                    violation,
                    multiplier,
                    swapped,
                    remainder,
                });
            }
        }
        best
    }

    /// The cut that a recipe stands for, given all the `entries` of its equation.
    pub fn cut(&self, recipe: Recipe, entries: impl Iterator<Item = Coefficient>) -> Constraint {
        let mut terms = Vec::new();
        let mut least = self.share(recipe.remainder, recipe.remainder);
        for Coefficient { count, steps } in entries {
            let steps = steps * recipe.multiplier % self.states;
            if steps == 0 {
                continue;
            }
            let factor = if self.is_measured_down(count, recipe.swapped) {
                // Its term is share × (most − count), whose first part goes to the right side.
                let share = self.share(self.states - steps, recipe.remainder);
                least -= share * i32::from(self.most[count]);
                -share
            } else {
                self.share(steps, recipe.remainder)
            };
            terms.push(Term {
                count: count as u32,
                factor,
            });
        }
        Constraint { terms, least }
    }

    /// Whether a count is measured down from its most. One that is 0 never is, which is why a
    /// remainder can be worked out from the pressed entries alone.
    fn is_measured_down(&self, count: usize, swapped: Option<usize>) -> bool {
        let is_high = 2.0 * self.counts[count] > f64::from(self.most[count]);
        is_high != (swapped == Some(count))
    }

    /// The share of the way to `remainder` that so many steps make. It is scaled by
    /// remainder × (states − remainder), which makes it whole.
    fn share(&self, steps: u8, remainder: u8) -> i32 {
        let forwards = steps * (self.states - remainder);
        let backwards = (self.states - steps) * remainder;
        forwards.min(backwards).into()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn best(point: &Point, steps: &[u8], change: u8) -> Option<Constraint> {
        let entry = |(count, &steps)| Coefficient { count, steps };
        let entries: Vec<Coefficient> = steps.iter().enumerate().map(entry).collect();
        let mut pressed = entries.clone();
        pressed.retain(|entry| point.counts[entry.count] > 0.0);
        let recipe = point.most_violated_cut(&pressed, change)?;
        Some(point.cut(recipe, entries.into_iter()))
    }

    #[test]
    fn each_count_gets_its_share_of_the_way() {
        let point = Point {
            states: 5,
            most: &[4; 3],
            counts: &[0.0; 3],
        };
        let sixths = Constraint::example(&[3, 3, 2], 6);
        assert_eq!(best(&point, &[1, 1, 4], 2), Some(sixths));
    }

    #[test]
    fn one_press_of_an_even_set_needs_another() {
        let point = Point {
            states: 2,
            most: &[1; 3],
            counts: &[1.0, 0.25, 0.25],
        };
        let parity = Constraint::example(&[-1, 1, 1], 0);
        assert_eq!(best(&point, &[1, 1, 1], 0), Some(parity));
    }

    #[test]
    fn a_cut_keeps_every_solution_and_loses_its_point() {
        let mut rng = fastrand::Rng::with_seed(1);
        let mut cuts = 0;
        for states in (2..=16).cycle().take(600) {
            let most = [(); 3].map(|()| rng.u8(1..states));
            let steps = [(); 3].map(|()| rng.u8(1..states));
            let change = rng.u8(..states);
            let counts = most.map(|most| match rng.u8(..3) {
                0 => 0.0,
                1 => f64::from(most),
                _ => rng.f64() * f64::from(most),
            });
            let point = Point {
                states,
                most: &most,
                counts: &counts,
            };
            let Some(cut) = best(&point, &steps, change) else {
                continue;
            };
            cuts += 1;
            let meets = |counts: [f64; 3]| {
                let term = |term: &Term| f64::from(term.factor) * counts[term.count as usize];
                cut.terms.iter().map(term).sum::<f64>() >= cut.least.into()
            };
            assert!(!meets(counts));
            for code in 0..1 << 12 {
                let whole = [code % 16, code / 16 % 16, code / 256];
                let fits = (0..3).all(|at| whole[at] <= u32::from(most[at]));
                let moved: u32 = (0..3).map(|at| whole[at] * u32::from(steps[at])).sum();
                if fits && moved % u32::from(states) == u32::from(change) {
                    assert!(meets(whole.map(f64::from)), "{cut:?} loses {whole:?}");
                }
            }
        }
        assert!(cuts > 200, "{cuts}");
    }
}
