//! Goes through the solutions one button at a time, with the weight so far as its only bound.
//!
//! In Hermite's form no later pattern presses the lead of an earlier one. So once the first
//! patterns have their multiples, the next lead can change only by its stride. On dials most
//! strides are a full turn, which leaves no choice. A step is then so cheap that no better bound
//! would pay.

use super::int::Int;
use super::lattice::{Lattice, Pattern};
use super::probe::{Halt, Presses, Probe};
use super::system::Button;

/// The work of trying one multiple, beside that of adding the pattern.
const STEP_NS: usize = 10;

/// The most work that a walk can take, in estimated nanoseconds.
pub fn foreseen_ns(buttons: &[Button], lattice: &Lattice) -> f64 {
    let mut paths = 1.0;
    let mut ns = 0.0;
    for (button, pattern) in buttons.iter().zip(&lattice.basis) {
        let counts = button
            .span()
            .map_or(f64::INFINITY, |span| span as f64 + 1.0);
        paths *= (counts / pattern.stride().to_f64()).ceil();
        ns += paths * step_ns(pattern, lattice) as f64;
    }
    ns
}

fn step_ns(pattern: &Pattern, lattice: &Lattice) -> usize {
    STEP_NS + Int::step_ns(lattice.words) * (pattern.end - pattern.lead)
}

/// Every button must be a lead, as it is if all cells are dials.
pub fn walk(buttons: &[Button], lattice: &Lattice, probe: &mut Probe) -> Result<(), Halt> {
    debug_assert_eq!(lattice.basis.len(), buttons.len());
    let mut walk = Walk {
        buttons,
        lattice,
        times: lattice.origin.times.clone(),
        probe,
    };
    walk.choose(0, &Int::ZERO)
}

struct Walk<'a, 'b> {
    buttons: &'a [Button],
    lattice: &'a Lattice,
    /// A solution of the equations. Only the buttons that are chosen are within their ranges.
    times: Vec<Int>,
    probe: &'a mut Probe<'b>,
}

impl Walk<'_, '_> {
    /// Tries each count for this button, the smallest first. The earlier ones have this `weight`.
    fn choose(&mut self, at: usize, weight: &Int) -> Result<(), Halt> {
        let Some(button) = self.buttons.get(at) else {
            let weight = weight.clone();
            let times = self.times.clone();
            return self.probe.keep(Presses { weight, times });
        };
        let pattern = &self.lattice.basis[at];
        let stride = pattern.stride();

        let mut forwards = self.times[at].remainder(stride);
        let mut backwards = &forwards - stride;
        loop {
            let goes_forwards = match (button.allows(&forwards), button.allows(&backwards)) {
                (false, false) => return Ok(()),
                (true, true) => forwards <= -&backwards,
                (is_allowed, _) => is_allowed,
            };
            let times = if goes_forwards { &forwards } else { &backwards };
            let mut heavier = weight.clone();
            heavier.add_product(&button.weight, &times.abs());
            if !self.probe.admits(&heavier) {
                return Ok(());
            }

            self.probe.spend(step_ns(pattern, self.lattice))?;
            if *times != self.times[at] {
                let multiple = (times - &self.times[at]).div_floor(stride);
                pattern.add_to(&mut self.times, &multiple);
            }
            self.choose(at + 1, &heavier)?;
            if goes_forwards {
                forwards = &forwards + stride;
            } else {
                backwards = &backwards - stride;
            }
        }
    }
}
