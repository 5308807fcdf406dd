//! Finds some solution where branching has found none.
//!
//! The lightest fractions of presses leave many buttons at the ends of their ranges. With many
//! buttons, a search that starts there finds too late that it has no room to reach whole numbers. So
//! this keeps a *margin* from the ends, and rounds to a solution nearby (Babai, 1986).

use std::iter::successors;

use super::int::Int;
use super::lattice::Lattice;
use super::probe::{Halt, Presses, Probe};
use super::relaxation::Relaxation;
use super::shorten::round_off;
use super::system::Button;

/// The margin grows by half until the rounding stays within the ranges, or there is no room for it.
const LEAST_MARGIN: i64 = 2;
const LARGEST_MARGIN: i64 = 1000;

/// The shorter the `basis` is, the smaller the margin can be.
pub fn round_from_inside(
    buttons: &[Button],
    lattice: &Lattice,
    basis: &[Vec<Int>],
    probe: &mut Probe,
) -> Result<Option<Presses>, Halt> {
    let margins = successors(Some(LEAST_MARGIN), |margin| Some(margin + margin / 2));
    for margin in margins.take_while(|&margin| margin <= LARGEST_MARGIN) {
        let Some(centre) = lightest_inside(buttons, lattice, basis, margin, probe)? else {
            break;
        };
        let origin = lattice.origin.times.iter();
        let mut offset = Vec::from_iter(origin.zip(&centre).map(|(from, to)| from - to));
        round_off(&mut offset, basis, probe)?;

        let mut presses = Presses {
            weight: Int::ZERO,
            times: Vec::new(),
        };
        for (at, button) in buttons.iter().enumerate() {
            let times = &centre[at] + &offset[at];
            presses.weight.add_product(&button.weight, &times.abs());
            presses.times.push(times);
        }
        let is_allowed = |(button, times): (&Button, &Int)| button.allows(times);
        if buttons.iter().zip(&presses.times).all(is_allowed) {
            return Ok(Some(presses));
        }
    }
    Ok(None)
}

/// The lightest fractions of presses that keep the margin, rounded down. A short range keeps half of
/// its length.
fn lightest_inside(
    buttons: &[Button],
    lattice: &Lattice,
    basis: &[Vec<Int>],
    margin: i64,
    probe: &mut Probe,
) -> Result<Option<Vec<Int>>, Halt> {
    // A range must hold 0, so a button that goes only forwards is counted from its margin.
    let mut starts = Vec::new();
    let mut narrowed = Vec::new();
    for button in buttons {
        let inset = margin.min(button.span().unwrap_or(i64::MAX) / 4);
        let start = if button.most_backwards == Some(0) {
            inset
        } else {
            0
        };
        starts.push(Int::from(start));
        narrowed.push(Button {
            most_forwards: button
                .most_forwards
                .map(|most| (most - inset - start).max(0)),
            most_backwards: button.most_backwards.map(|most| (most - inset).max(0)),
            ..button.clone()
        });
    }

    let origin = lattice.origin.times.iter().zip(&starts);
    let origin = Vec::from_iter(origin.map(|(times, start)| times - start));
    let mut relaxation = Relaxation::new(&origin, basis);
    if !relaxation.solve(&narrowed, &mut Probe::unlimited(probe.budget))? {
        return Ok(None);
    }
    let counted = relaxation.times().into_iter().zip(&starts);
    Ok(Some(counted.map(|(times, start)| &times + start).collect()))
}
