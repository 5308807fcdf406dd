//! Lays a signal's terms out for scanning.
//!
//! Within a block, a term is a fixed pattern of lanes, turned by a phase, in the row that its form
//! names. Only the phase changes from block to block, and all the rest is worked out here once.

use super::patterns::Patterns;
use super::regions::{PhaseRow, Region, Regions};
use super::runs::{Arrangement, Placed, Run};
use super::scaling::{ScaledForm, Scaler};
use super::scores::{Score, Scores};
use super::shape::Shape;
use crate::budget::{Budget, Lease, Stopped, heap, pace};
use crate::solver::minimise::signal::Signal;

/// No score of a term is further from 0 than this.
pub fn size(scores: &[i32]) -> i32 {
    scores.iter().fold(0, |most, score| score.abs().max(most))
}

/// What one block digit adds to the phase of each term.
pub struct PhaseSteps {
    /// When the digit rises by 1.
    pub step: Vec<u8>,
    /// When it rises by a carry, which also takes the digits below it back to 0.
    pub carry: Vec<u8>,
}

/// All that the threads of a scan share. Its terms are in the order in which the runs take them.
pub struct ScanPlan<Narrow> {
    regions: Vec<Region>,
    /// The vectors in a block.
    pub vectors: usize,
    pub runs: Vec<Run>,
    /// See [`Patterns::vectors`].
    pub patterns: Vec<Scores<Narrow>>,
    /// For each term, the start of its pattern.
    pub starts: Vec<u32>,
    /// For each term, its phase in block 0.
    pub phases: Vec<u8>,
    /// For each block digit.
    pub turns: Vec<PhaseSteps>,
    _lease: Lease,
}

impl<Narrow: Score> ScanPlan<Narrow> {
    /// Every term must fit `Narrow`.
    pub fn new(signal: &Signal, shape: &Shape, budget: &Budget) -> Result<Self, Stopped> {
        let regions = Regions::new(shape);
        let vectors = regions.vectors;
        // A term keeps its start, its phase, and a step and a carry for each block digit.
        let term_bytes = size_of::<u32>() + 1 + 2 * shape.blocks.len();
        let most_terms = signal.forms.len();
        let working_bytes = Arrangement::working_bytes(most_terms, vectors);
        let mut lease = budget.reserve(most_terms * term_bytes + working_bytes)?;

        let scaler = Scaler::new(shape);
        let mut patterns = Patterns::new();
        let placed = place_terms(signal, &scaler, &regions, &mut patterns, &mut lease, budget)?;
        let Arrangement { runs, terms } =
            Arrangement::new(regions.rows(), placed, Narrow::MOST, budget)?;
        let turns = block_turns(signal, &scaler, &terms, budget)?;
        let starts = terms.iter().map(|term| term.start).collect();
        let phases = terms.iter().map(|term| term.phase).collect();

        let run_bytes = 2 * vectors * size_of::<PhaseRow>();
        lease.resize(heap(&patterns.vectors) + terms.len() * term_bytes + run_bytes)?;
        Ok(Self {
            regions: regions.list,
            vectors,
            runs,
            patterns: patterns.vectors,
            starts,
            phases,
            turns,
            _lease: lease,
        })
    }

    /// The regions whose forms lead at row digit `level`.
    #[inline(always)]
    pub fn regions_at(&self, level: usize) -> impl Iterator<Item = &Region> {
        let regions = self.regions.iter();
        regions.filter(move |region| region.level == level)
    }
}

/// Gives each term its row and its pattern. A term that always scores 0 is left out.
fn place_terms<Narrow: Score>(
    signal: &Signal,
    scaler: &Scaler,
    regions: &Regions,
    patterns: &mut Patterns<Narrow>,
    lease: &mut Lease,
    budget: &Budget,
) -> Result<Vec<Placed>, Stopped> {
    let mut placed = Vec::with_capacity(signal.forms.len());
    for (term, (form, scores)) in (0..).zip(signal.terms()) {
        let size = size(scores);
        debug_assert!(size <= Narrow::MOST);
        if size == 0 {
            continue;
        }
        budget.spend(pace::RECORD)?;
        let leading_level = scaler.leading_level(form);
        let form = scaler.scale(form, leading_level);
        let row = match leading_level {
            Some(level) => regions.row_of(scaler, form, level),
            None => PhaseRow::CONSTANT,
        };
        let pattern = patterns.place(scaler, form, scores, lease)?;
        placed.push(Placed {
            term,
            row,
            unit: form.unit,
            start: pattern.start,
            phase: pattern.phase,
            size,
        });
    }
    Ok(placed)
}

/// What each block digit does to the phases of `terms`.
fn block_turns(
    signal: &Signal,
    scaler: &Scaler,
    terms: &[Placed],
    budget: &Budget,
) -> Result<Vec<PhaseSteps>, Stopped> {
    let form_of = |term: &Placed| ScaledForm {
        form: signal.forms[term.term as usize],
        unit: term.unit,
    };
    let mut turns = Vec::new();
    // For each term, what the digits so far add when they fall from their last values to 0.
    let mut falls = vec![0; terms.len()];
    for digit in &scaler.shape.blocks {
        budget.spend(pace::ITEM * terms.len())?;
        let step: Vec<u8> = terms
            .iter()
            .map(|term| scaler.coefficient(digit, form_of(term)))
            .collect();
        let carry = step
            .iter()
            .zip(&falls)
            .map(|(step, fall)| scaler.reduce(step + fall))
            .collect();
        for (fall, &step) in falls.iter_mut().zip(&step) {
            *fall = scaler.reduce(*fall + scaler.negate(step) * (digit.range - 1));
        }
        turns.push(PhaseSteps { step, carry });
    }
    Ok(turns)
}
