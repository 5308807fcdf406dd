//! The scores of a term across the lanes of a vector.
//!
//! The lane digits give each lane a phase of its own, and the other digits turn all lanes alike. So
//! a term has just k different vectors, its *pattern*, and many terms have the same one.

use hashbrown::HashMap;

use super::scaling::{ScaledForm, Scaler};
use super::scores::{Score, Scores, WIDTH};
use super::shape::MOST_STATES;
use crate::budget::{Lease, Stopped};

/// The patterns that there is room for at first.
const EXPECTED_PATTERNS: usize = 4 * WIDTH;
/// The bits that hold any coefficient.
const COEFFICIENT_BITS: u32 = MOST_STATES.ilog2();

/// All that a pattern depends on.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Key<Narrow> {
    /// The coefficients of the lane digits, packed together.
    lane_form: u32,
    /// The score at each phase of the pattern.
    scores: [Narrow; MOST_STATES],
}

/// Where a term finds its scores.
#[derive(Clone, Copy)]
pub struct PatternPlace {
    /// The first vector of its pattern.
    pub start: u32,
    /// The phase of that pattern in block 0.
    pub phase: u8,
}

/// The patterns of the terms so far.
pub struct Patterns<Narrow> {
    /// For each pattern, its lanes at each phase, and then at the first ones again. So the phases
    /// that a row keeps lie side by side, whichever is the first.
    pub vectors: Vec<Scores<Narrow>>,
    starts: HashMap<Key<Narrow>, usize>,
}

impl<Narrow: Score> Patterns<Narrow> {
    pub fn new() -> Self {
        Self {
            vectors: Vec::new(),
            starts: HashMap::with_capacity(EXPECTED_PATTERNS),
        }
    }

    /// Finds or makes the pattern of a term, which has these `scores` at the phases of its form
    /// before scaling. The memory for a new pattern is added to `lease`.
    #[inline]
    pub fn place(
        &mut self,
        scaler: &Scaler,
        form: ScaledForm,
        scores: &[i32],
        lease: &mut Lease,
    ) -> Result<PatternPlace, Stopped> {
        let states = scaler.shape.states;
        // Turning the highest score to the front lets more terms share a pattern.
        let front = (0..states)
            .max_by_key(|&phase| scores[usize::from(phase)])
            .unwrap_or(0);
        let mut key = Key {
            lane_form: lane_form(scaler, form),
            scores: [Narrow::default(); MOST_STATES],
        };
        for phase in 0..states {
            // Scaling a form multiplies each of its phases by the unit.
            let scaled_phase = scaler.reduce(phase * form.unit);
            let score = scores[usize::from(scaler.reduce(phase + front))];
            key.scores[usize::from(scaled_phase)] = Narrow::saturating(score);
        }

        let end = self.vectors.len();
        let start = *self.starts.entry(key).or_insert(end);
        if start == end {
            self.append(scaler, form, &key.scores, lease)?;
        }
        Ok(PatternPlace {
            start: start as u32,
            // The term's own phase 0 lies `front` phases before the pattern's.
            phase: scaler.reduce(scaler.negate(front) * form.unit),
        })
    }

    fn append(
        &mut self,
        scaler: &Scaler,
        form: ScaledForm,
        scores: &[Narrow; MOST_STATES],
        lease: &mut Lease,
    ) -> Result<(), Stopped> {
        let len = scaler.shape.states + scaler.shape.phases() as u8 - 1;
        let vector_bytes = usize::from(len) * size_of::<Scores<Narrow>>();
        let entry_bytes = size_of::<(Key<Narrow>, usize)>();
        // The list and the map both grow by doubling.
        lease.grow(2 * (vector_bytes + entry_bytes))?;

        let lane_phases = lane_phases(scaler, form);
        let vector_at = |phase: u8| {
            Scores(lane_phases.map(|own| scores[usize::from(scaler.reduce(own + phase))]))
        };
        self.vectors.extend((0..len).map(vector_at));
        Ok(())
    }
}

/// A form's coefficients at the lane digits, as one number.
#[inline]
fn lane_form(scaler: &Scaler, form: ScaledForm) -> u32 {
    if scaler.shape.states == 2 {
        // They are the lowest bits of the form, and the only unit is 1.
        return form.form as u32 % WIDTH as u32;
    }
    let mut packed = 0;
    for digit in &scaler.shape.lanes {
        packed = packed << COEFFICIENT_BITS | u32::from(scaler.coefficient(digit, form));
    }
    packed
}

/// What each lane's digits add to the phase of a form. Spare lanes repeat lane 0.
#[inline]
fn lane_phases(scaler: &Scaler, form: ScaledForm) -> [u8; WIDTH] {
    let mut phases = [0; WIDTH];
    let mut stride = 1;
    for digit in &scaler.shape.lanes {
        let coefficient = scaler.coefficient(digit, form);
        let end = stride * usize::from(digit.range);
        for lane in stride..end {
            // The lane `stride` before has one less in this digit, and is otherwise the same.
            phases[lane] = scaler.reduce(phases[lane - stride] + coefficient);
        }
        stride = end;
    }
    phases
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::solver::fixtures::ample;
    use crate::solver::minimise::transform::Shape;

    #[test]
    fn a_term_and_its_negative_share_a_pattern() {
        let shape = Shape::example(2, 2);
        let scaler = Scaler::new(&shape);
        let form = scaler.scale(0b11, None);
        let mut patterns = Patterns::<i8>::new();
        let lease = &mut ample().lease();
        let term = patterns.place(&scaler, form, &[3, -3], lease).unwrap();
        let negative = patterns.place(&scaler, form, &[-3, 3], lease).unwrap();

        assert_eq!([term.start, negative.start], [0, 0]);
        assert_eq!([term.phase, negative.phase], [0, 1]);
        // The form is the sum of both digits, so lanes 1 and 2 have the other phase.
        assert_eq!(patterns.vectors[0].0[..4], [3, -3, -3, 3]);
        assert_eq!(patterns.vectors[1].0[..4], [-3, 3, 3, -3]);
    }
}
