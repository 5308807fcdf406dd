//! Checks what the simplex method claims, from the constraints alone.
//!
//! Take some constraints, each times a positive multiplier, and add them up. Every solution meets
//! the sum too. If no count has a factor above 1 there, then the total of the counts is at least
//! the sum's right side. Where a count's factor is higher, the excess is taken off, as if that count
//! were at its most.
//!
//! That holds for *any* multipliers. So the rounding that gathers in a tableau can weaken a bound,
//! but never make it untrue (Neumaier and Shcherbina).

use super::constraint::Constraint;

/// A bound is lowered by this share of all the numbers that went into it. That is far more than
/// the rounding of a sum of 100,000 of them, each good to one part in 10^16.
const ROUNDING: f64 = 1e-10;

/// A constraint, and how many times it is taken.
pub struct Multiple<'a> {
    pub constraint: &'a Constraint,
    pub multiplier: f64,
}

/// No counts up to `most` that meet these constraints have a lower total.
pub fn least_total(multiples: &[Multiple], most: &[u8]) -> f64 {
    least_cost(multiples, most, 1.0)
}

/// Whether these multiples show that no counts up to `most` meet the constraints.
pub fn is_impossible(multiples: &[Multiple], most: &[u8]) -> bool {
    // If presses are free then all counts cost 0, so a higher bound can hold only if there are none.
    least_cost(multiples, most, 0.0) > 0.0
}

/// A bound on the cost of the counts, if each press has this `price`.
fn least_cost(multiples: &[Multiple], most: &[u8], price: f64) -> f64 {
    let mut factors = vec![0.0; most.len()];
    let mut least = 0.0;
    let mut magnitude = 0.0;
    for multiple in multiples {
        let multiplier = multiple.multiplier.max(0.0);
        let right_side = multiplier * f64::from(multiple.constraint.least);
        least += right_side;
        magnitude += right_side.abs();
        for term in &multiple.constraint.terms {
            let count = term.count as usize;
            let factor = multiplier * f64::from(term.factor);
            factors[count] += factor;
            magnitude += factor.abs() * f64::from(most[count]);
        }
    }
    for (factor, &most) in factors.iter().zip(most) {
        let excess = (factor - price).max(0.0);
        least -= excess * f64::from(most);
    }
    least - ROUNDING * magnitude
}

#[cfg(test)]
mod tests {
    use super::*;

    fn times(multiplier: f64, constraints: &[Constraint]) -> Vec<Multiple<'_>> {
        let multiple = |constraint| Multiple {
            constraint,
            multiplier,
        };
        constraints.iter().map(multiple).collect()
    }

    #[test]
    fn wrong_multipliers_only_weaken_a_bound() {
        // Each two of three counts sum to 1 or more, so all three sum to 1.5 or more.
        let pairs = [[1, 1, 0], [0, 1, 1], [1, 0, 1]].map(|pair| Constraint::example(&pair, 1));
        let bound = |multiplier| least_total(&times(multiplier, &pairs), &[1; 3]);
        assert!((1.499..1.5).contains(&bound(0.5)));
        for multiplier in [-1.0, 0.0, 0.4, 0.6, 1e12, f64::NAN] {
            assert!(bound(multiplier) < 1.3, "{multiplier}");
        }
    }

    #[test]
    fn constraints_are_impossible_if_their_sum_is_out_of_reach() {
        let three_or_more = [Constraint::example(&[1, 1], 3)];
        assert!(is_impossible(&times(1.0, &three_or_more), &[1, 1]));
        assert!(!is_impossible(&times(1.0, &three_or_more), &[1, 2]));
    }
}
