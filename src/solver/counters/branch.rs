//! Fixes the patterns' multiples one by one, within the bound of the [`Relaxation`].
//!
//! Branching on buttons does badly on equations, since few counts of one button fit those of the
//! others. Branching on the multiples of a short basis keeps every equation met (Aardal, Hurkens and
//! Lenstra, 2000). *Short* is measured against how far each button can vary among the wanted
//! solutions. So the narrowest directions are fixed first, and large sums take no longer than small.

use super::int::Int;
use super::lattice::Lattice;
use super::probe::{Halt, Probe};
use super::relaxation::{Leaning, Relaxation};
use super::shorten::shorten;
use super::system::Button;
use crate::budget::{Budget, Lease, Stopped};

/// A wider range counts as this wide, or floats could not compare it with a narrow one.
const WIDEST: f64 = 1e12;
/// The work of making a relaxation, beside that of its entries.
const COPYING_NS: usize = 150;

/// The nanoseconds of setting out, for each entry of the basis and each pattern.
const SETTING_OUT_NS: usize = 20;

/// Shortening may take so many of a pass's allowances.
const SHORTENING_ALLOWANCES: usize = 16;

/// What lasts from one pass to the next.
pub struct Brancher {
    /// The lattice's basis, as it was last shortened.
    pub basis: Vec<Vec<Int>>,
    /// The relaxation with nothing fixed, once it has been solved.
    root: Option<Relaxation>,
    _lease: Lease,
}

impl Brancher {
    pub fn new(lattice: &Lattice, budget: &Budget) -> Result<Self, Stopped> {
        // Each entry stands in the basis and in the root, and twice as a float.
        let entries = (lattice.basis.len() + 2) * (lattice.origin.times.len() + 16);
        let entry_bytes = 2 * Int::bytes(lattice.words) + 2 * size_of::<f64>();
        let lease = budget.reserve(entries * entry_bytes)?;
        let patterns = lattice.basis.iter();
        Ok(Self {
            basis: patterns.map(|pattern| pattern.times.clone()).collect(),
            root: None,
            _lease: lease,
        })
    }

    /// About the work of shortening the basis, and of one way down to a solution.
    pub fn setting_out_ns(lattice: &Lattice) -> usize {
        let patterns = lattice.basis.len();
        SETTING_OUT_NS * patterns * patterns * lattice.origin.times.len()
    }

    /// No solution weighs less.
    pub fn bound(&self) -> Int {
        self.root.as_ref().map_or(Int::ZERO, Relaxation::bound)
    }

    pub fn search(
        &mut self,
        buttons: &[Button],
        lattice: &Lattice,
        probe: &mut Probe,
    ) -> Result<(), Halt> {
        // Setting out does not count against the allowance, since the pass would lose all that work.
        self.shorten(buttons, probe)?;
        let mut root = Relaxation::new(&lattice.origin.times, &self.basis);
        if !root.solve(buttons, &mut Probe::unlimited(probe.budget))? {
            return Ok(());
        }
        probe.floor = probe.floor.clone().max(root.bound());
        let root = self.root.insert(root);
        if !probe.admits(&root.bound()) {
            return Ok(());
        }
        let mut tree = Tree {
            buttons,
            patterns: self.basis.len(),
            lease: probe.budget.lease(),
            claimed_depth: 0,
            probe,
        };
        tree.visit(root)
    }

    /// Makes the basis short for the solutions that this probe wants.
    fn shorten(&mut self, buttons: &[Button], probe: &Probe) -> Result<(), Stopped> {
        if self.basis.len() < 2 {
            return Ok(());
        }
        let gauge = Gauge::new(buttons, self.root.as_ref(), probe.cutoff.as_ref());
        let measure = |pattern: &[Int], coordinates: &mut _| gauge.measure(pattern, coordinates);
        // Rounding could keep it going for ever, and any basis will do.
        let allowance = probe.allowance.saturating_mul(SHORTENING_ALLOWANCES);
        match shorten(
            &mut self.basis,
            measure,
            &mut Probe::new(None, allowance, probe.budget),
        ) {
            Err(Halt::Stopped(stop)) => Err(stop),
            Ok(()) | Err(Halt::Spent) => Ok(()),
        }
    }
}

/// Measures a pattern by the share of each button's room that it takes, and of the weight's.
struct Gauge {
    /// For each button, one over how far it can vary.
    scales: Vec<f64>,
    /// What each press forwards adds to the weight near the root, and one over how far the weight
    /// can vary.
    slopes: Vec<Int>,
    weight_scale: f64,
}

impl Gauge {
    fn new(buttons: &[Button], root: Option<&Relaxation>, cutoff: Option<&Int>) -> Self {
        let most_weight = cutoff.map_or(f64::INFINITY, Int::to_f64);
        let mut spare_weight = most_weight;
        let mut leanings = vec![Leaning::default(); buttons.len()];
        if let Some(root) = root
            && let Some(cutoff) = cutoff
        {
            spare_weight = (cutoff - &root.bound()).to_f64().max(0.0);
            leanings = root.leanings(buttons);
        }
        // The bound was rounded up.
        spare_weight += 1.0;

        let mut gauge = Self {
            scales: Vec::with_capacity(buttons.len()),
            slopes: Vec::with_capacity(buttons.len()),
            weight_scale: 1.0 / spare_weight,
        };
        for (button, leaning) in buttons.iter().zip(leanings) {
            let by_range = button.span().map_or(WIDEST, |span| span as f64);
            let by_weight = most_weight / button.weight.to_f64();
            let by_rise = spare_weight / leaning.rise;
            let room = WIDEST.min(by_range).min(by_weight).min(by_rise);
            gauge.scales.push(1.0 / room.max(0.5));
            gauge.slopes.push(&button.weight * &leaning.side.into());
        }
        gauge
    }

    fn measure(&self, pattern: &[Int], coordinates: &mut Vec<f64>) {
        let mut weight = Int::ZERO;
        for (button, times) in pattern.iter().enumerate() {
            coordinates.push(times.to_f64() * self.scales[button]);
            weight.add_product(times, &self.slopes[button]);
        }
        coordinates.push(weight.to_f64() * self.weight_scale);
    }
}

struct Tree<'a, 'b> {
    buttons: &'a [Button],
    patterns: usize,
    probe: &'a mut Probe<'b>,
    /// It covers the relaxations on the way down to this depth.
    lease: Lease,
    claimed_depth: usize,
}

impl Tree<'_, '_> {
    /// Searches all the solutions that have the fixed multiples of a solved relaxation.
    ///
    /// The next multiple is tried outwards from its best value, in both directions. The bound only
    /// rises along each, so the first value that fails ends that direction.
    fn visit(&mut self, node: &Relaxation) -> Result<(), Halt> {
        // A listing takes each solution once, where all its multiples are fixed.
        let is_leaf = node.depth() == self.patterns;
        if (is_leaf || self.probe.most_listed.is_none())
            && let Some(presses) = node.solution()
        {
            return self.probe.keep(presses);
        }
        if node.depth() == self.claimed_depth {
            // The numbers may grow on the way, which a third copy allows for.
            self.lease.grow(3 * node.bytes())?;
            self.claimed_depth += 1;
        }

        self.probe.spend(2 * (COPYING_NS + node.pivot_ns()))?;
        let mut down = Direction::new(node.with_next_fixed(), -1);
        let mut up = Direction::new(down.node.clone(), 1);
        down.is_open = down.node.solve(self.buttons, self.probe)?;
        up.advance(self.buttons, self.probe)?;

        while down.is_open || up.is_open {
            let goes_up = !down.is_open || (up.is_open && up.node.is_lighter_than(&down.node));
            let direction = if goes_up { &mut up } else { &mut down };
            // The cutoff may have fallen since it was solved.
            if self.probe.admits(&direction.node.bound()) {
                self.visit(&direction.node)?;
            }
            direction.advance(self.buttons, self.probe)?;
        }
        Ok(())
    }
}

/// The values of a multiple on one side of its best.
struct Direction {
    /// The relaxation for the value that is next.
    node: Relaxation,
    way: i64,
    is_open: bool,
}

impl Direction {
    fn new(node: Relaxation, way: i64) -> Self {
        Self {
            node,
            way,
            is_open: true,
        }
    }

    fn advance(&mut self, buttons: &[Button], probe: &mut Probe) -> Result<(), Halt> {
        probe.spend(COPYING_NS)?;
        self.node.move_last_fixed(self.way);
        self.is_open = self.node.solve(buttons, probe)?;
        Ok(())
    }
}
