//! Where each row lies among the vectors of a block.
//!
//! A form's coefficients at the row digits name its row. The rows with the same leading digit are a
//! *region*, which is transformed alone.

use super::scaling::{ScaledForm, Scaler};
use super::shape::{MOST_STATES, Shape, product};

/// The rows whose forms lead with `lead` at row digit `level`. It has all of them at phase 0, then
/// all at phase 1, and so on.
pub struct Region {
    pub level: usize,
    pub lead: u8,
    /// Its first vector.
    pub start: usize,
}

/// The vectors of one row, which has one for each phase.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PhaseRow {
    /// The vector for phase 0.
    pub first: u32,
    /// The distance to that of the next phase.
    pub stride: u32,
}

impl PhaseRow {
    /// The row of the forms that have no row digit. Nothing turns it, so it has only phase 0.
    pub const CONSTANT: Self = Self {
        first: 0,
        stride: 0,
    };
}

/// The plan of a block.
pub struct Regions {
    /// In the order of their vectors.
    pub list: Vec<Region>,
    /// The vectors in a block.
    pub vectors: usize,
    /// For each level, the rows in one of its regions.
    lens: Vec<usize>,
    /// For each row digit and coefficient, how far into a region it leads.
    offsets: Vec<[usize; MOST_STATES]>,
}

impl Regions {
    pub fn new(shape: &Shape) -> Self {
        let states = shape.states;
        // With 2 or 3 states, a level's results take the place of its region. Otherwise they have
        // room of their own, before all the regions.
        let mut vectors = if shape.is_compact() {
            1
        } else {
            product(&shape.rows)
        };
        let mut list = Vec::new();
        let mut lens = Vec::with_capacity(shape.rows.len());
        let mut offsets = Vec::with_capacity(shape.rows.len());
        for (level, digit) in shape.rows.iter().enumerate() {
            let len = product(&shape.rows[..level]);
            // The digit's generator has `range` multiples, so its coefficients are multiples of
            // this step. Scaling leaves only those in the lead that divide k.
            let step = states / digit.range;
            for lead in 1..states {
                if lead.is_multiple_of(step) && states.is_multiple_of(lead) {
                    let start = vectors;
                    list.push(Region { level, lead, start });
                    vectors += shape.phases() * len;
                }
            }
            lens.push(len);
            offsets.push(std::array::from_fn(|coefficient| {
                coefficient / usize::from(step) * len
            }));
        }
        Self {
            list,
            vectors,
            lens,
            offsets,
        }
    }

    /// Every row, in the order of their vectors.
    pub fn rows(&self) -> impl Iterator<Item = PhaseRow> {
        let in_regions = self.list.iter().flat_map(move |region| {
            (0..self.lens[region.level]).map(move |offset| self.row(region, offset))
        });
        std::iter::once(PhaseRow::CONSTANT).chain(in_regions)
    }

    #[inline]
    fn row(&self, region: &Region, offset: usize) -> PhaseRow {
        PhaseRow {
            first: (region.start + offset) as u32,
            stride: self.lens[region.level] as u32,
        }
    }

    /// The row of a form that leads at `level`.
    #[inline]
    pub fn row_of(&self, scaler: &Scaler, form: ScaledForm, level: usize) -> PhaseRow {
        let shape = scaler.shape;
        if shape.states == 2 {
            // Each level's region starts at its power of 2, so the row is just those bits of the
            // form.
            let above_lanes = (form.form >> shape.lanes.len()) as u32;
            return PhaseRow {
                first: above_lanes & ((2 << level) - 1),
                stride: 1 << level,
            };
        }

        let lead = scaler.coefficient(&shape.rows[level], form);
        let is_its_own = |region: &&Region| region.level == level && region.lead == lead;
        let region = self.list.iter().find(is_its_own);
        let mut offset = 0;
        for (digit, offsets) in shape.rows[..level].iter().zip(&self.offsets) {
            offset += offsets[usize::from(scaler.coefficient(digit, form))];
        }
        self.row(region.expect("each lead has a region"), offset)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn with_3_states_two_row_digits_take_9_vectors() {
        // The constant row has vector 0. Level 0 has one row at two phases, and level 1 has three.
        let shape = Shape::example(3, 5);
        let regions = Regions::new(&shape);
        let firsts: Vec<u32> = regions.rows().map(|row| row.first).collect();
        assert_eq!(firsts, [0, 1, 3, 4, 5]);
        assert_eq!(regions.vectors, 9);

        // The form (2, 1, 0, 0, 0) is scaled to (1, 2, 0, 0, 0), which is the last row of level 1.
        let scaler = Scaler::new(&shape);
        let form = scaler.scale(0b10_01_00_00_00, Some(1));
        let row = regions.row_of(&scaler, form, 1);
        assert_eq!([row.first, row.stride], [5, 3]);
    }
}
