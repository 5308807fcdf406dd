//! Reduces any rules: split into parts, chase each, and eliminate in the small dense rest.

use std::sync::Arc;

use super::chase::Chase;
use super::component::Component;
use super::parts::{self, Part};
use super::{Reduced, Reduction};
use crate::budget::{Budget, Cpu, Lease, Stop, heap};
use crate::puzzle::Rules;
use crate::solver::coset::{Best, Kernel};
use crate::solver::echelon::Echelon;
use crate::solver::ring::{Ring, WORD_DIGITS};
use crate::solver::sparse::{ENTRY_NS, Sparse};
use crate::solver::vector::{self, Vector, bits, bytes_for, words_for};

pub struct General<R: Ring> {
    ring: R,
    buttons: usize,
    systems: Vec<System<R>>,
    components: Vec<Component<R>>,
}

/// One part, ready to solve.
struct System<R: Ring> {
    cells: Vec<u32>,
    buttons: Vec<u32>,
    effects: Arc<Sparse>,
    chase: Chase,
    /// Each row is what some free presses leave the rest needing, and then those presses.
    dense: Echelon<R>,
}

impl<R: Ring> General<R> {
    pub fn new(ring: R, rules: &Rules, budget: &Budget) -> Result<Self, Stop> {
        // The effects are held whole, in parts and transposed, and each cell and button has a few indices.
        let indices = 16 * size_of::<u32>() * rules.cells().max(rules.button_count());
        let mut lease = budget.reserve(3 * size_of::<(u32, u8)>() * rules.entries() + indices)?;
        let mut general = Self {
            ring,
            buttons: rules.button_count(),
            systems: Vec::new(),
            components: Vec::new(),
        };
        for part in parts::split(rules, &mut lease, budget)? {
            // The allocator's share of a tiny part is as large as the part.
            lease.grow(2 * (size_of::<System<R>>() + size_of::<Component<R>>()))?;
            let system = System::new(ring, part, &mut lease, budget)?;
            let generators = system.generators(ring, &mut lease, budget)?;
            general.components.extend(Component::split(
                ring,
                generators,
                &system.buttons,
                &system.effects,
                budget,
            )?);
            general.systems.push(system);
        }
        Ok(general)
    }
}

/// Chases up to 64 boards, in which no cell is to change, from the given free presses. Returns
/// all their presses and what the rest needs, with a lane for each board.
fn chase_lanes<R: Ring>(
    ring: R,
    chase: &Chase,
    buttons: usize,
    boards: &[impl AsRef<[R::Word]>],
) -> (Vector<R>, Vector<R>) {
    let mut presses = vec![R::ZERO; buttons];
    for (lane, free) in boards.iter().enumerate() {
        vector::entries::<R>(free.as_ref())
            .for_each(|(at, digit)| R::put(&mut presses[chase.free[at] as usize], lane, digit));
    }
    let needs = Cpu::current().run(
        #[inline(always)]
        || {
            chase.run(
                &mut presses,
                R::ZERO,
                |_| R::ZERO,
                #[inline(always)]
                |a, b, by| ring.add(a, ring.scale(b, by)),
            )
        },
    );
    (presses, needs)
}

/// A vector for each of the first `lanes` lanes of `words`.
fn unzip_lanes<R: Ring>(words: &[R::Word], lanes: usize) -> Vec<Vector<R>> {
    let mut vectors = vec![vec![R::ZERO; words_for(words.len())]; lanes];
    for (position, word) in words.iter().enumerate() {
        bits(R::nonzero(word))
            .for_each(|lane| vector::put::<R>(&mut vectors[lane], position, R::get(word, lane)));
    }
    vectors
}

impl<R: Ring> System<R> {
    fn new(ring: R, part: Part, lease: &mut Lease, budget: &Budget) -> Result<Self, Stop> {
        let Part {
            cells,
            buttons,
            effects,
        } = part;
        let chase = Chase::new(&effects, cells.len(), ring.states(), budget)?;
        let free = chase.free.len();
        lease.grow(free * bytes_for::<R>(words_for(chase.rest.len()) + words_for(free)))?;
        let mut rows = Vec::with_capacity(free);
        for first in (0..free).step_by(WORD_DIGITS) {
            budget.spend(ENTRY_NS * (50 + cells.len()))?;
            let unit =
                |at| vector::collect::<R>((0..at + 1).map(|position| u8::from(position == at)));
            let units: Vec<_> = (first..free.min(first + WORD_DIGITS)).map(unit).collect();
            let (_, needs) = chase_lanes(ring, &chase, buttons.len(), &units);
            rows.extend(
                unzip_lanes::<R>(&needs, units.len())
                    .into_iter()
                    .zip(units)
                    .map(|(needs, unit)| [needs, unit].concat()),
            );
        }
        let mut dense = Echelon::of(ring, rows, budget)?;
        // Reduced generators overlap least, so they fall into the most components.
        dense.reduce_rows(words_for(chase.rest.len()) * WORD_DIGITS, budget)?;
        Ok(Self {
            cells,
            buttons,
            effects: effects.into(),
            chase,
            dense,
        })
    }

    /// The word at which the free presses start, in a dense row.
    fn middle(&self) -> usize {
        words_for(self.chase.rest.len())
    }

    /// The kernel's generators and their orders: the dense rows that leave no need.
    fn generators(
        &self,
        ring: R,
        lease: &mut Lease,
        budget: &Budget,
    ) -> Result<Vec<(Vector<R>, u8)>, Stop> {
        let quiet = self
            .dense
            .pivots()
            .filter(|pivot| pivot.column >= self.middle() * WORD_DIGITS);
        let (free, orders): (Vec<_>, Vec<_>) = quiet
            .map(|pivot| (&pivot.row[self.middle()..], ring.states() / pivot.lead))
            .unzip();
        lease.grow(2 * free.len() * bytes_for::<R>(words_for(self.buttons.len())))?;
        let mut generators = Vec::new();
        for boards in free.chunks(WORD_DIGITS) {
            budget.spend(ENTRY_NS * boards.len() * self.buttons.len())?;
            let (presses, _) = chase_lanes(ring, &self.chase, self.buttons.len(), boards);
            generators.extend(unzip_lanes::<R>(&presses, boards.len()));
        }
        Ok(generators.into_iter().zip(orders).collect())
    }

    /// The presses of this part's buttons, or else the weights of its cells.
    fn solve(&self, ring: R, change: &[u8]) -> Result<Vec<u8>, Vec<u8>> {
        let remainders: [u8; 256] = std::array::from_fn(|value| value as u8 % ring.states());
        let chase = |presses: &mut [u8]| {
            let change = |cell: u32| change[self.cells[cell as usize] as usize];
            self.chase.run(presses, 0, change, |a, b, by| {
                remainders[usize::from(a + b * by)]
            })
        };
        let mut presses = vec![0; self.buttons.len()];
        let mut row = vector::collect::<R>(chase(&mut presses).into_iter());
        self.dense.reduce(&mut row, self.middle() * WORD_DIGITS);
        let (needs, free) = row.split_at(self.middle());
        if let Some(column) = vector::leading::<R>(needs, 0) {
            let weights = self.dense.separator(column);
            return Err(self.chase.extend_weights(
                (0..).map(|at| vector::get::<R>(&weights, at)),
                self.buttons.len(),
            ));
        }
        presses.fill(0);
        vector::entries::<R>(free)
            .for_each(|(at, digit)| presses[self.chase.free[at] as usize] = digit);
        chase(&mut presses);
        Ok(presses)
    }
}

impl<R: Ring> Reduction<R> for General<R> {
    fn reduce(&self, change: &[u8], budget: &Budget) -> Result<Reduced<'_, R>, Stop> {
        let scatter = |all: &mut [u8], places: &[u32], digits: Vec<u8>| {
            places
                .iter()
                .zip(digits)
                .for_each(|(&place, digit)| all[place as usize] = digit);
        };
        let mut grid = vec![0; self.buttons];
        for system in &self.systems {
            budget.spend(ENTRY_NS * (10 + system.cells.len()))?;
            match system.solve(self.ring, change) {
                Ok(presses) => scatter(&mut grid, &system.buttons, presses),
                Err(weights) => {
                    let mut certificate = vec![0; change.len()];
                    scatter(&mut certificate, &system.cells, weights);
                    return Ok(Reduced::Unsolvable(certificate));
                }
            }
        }
        let cosets = self
            .components
            .iter()
            .map(|component| component.take_coset(&mut grid))
            .collect();
        Ok(Reduced::Solvable {
            fixed: grid,
            cosets,
        })
    }

    fn kernels(&self) -> impl Iterator<Item = (&dyn Kernel<R>, usize)> {
        self.components
            .iter()
            .map(|component| (component as &dyn Kernel<R>, component.words()))
    }

    fn grid<'a>(&self, mut grid: Vec<u8>, members: impl Iterator<Item = &'a Best<R>>) -> Vec<u8> {
        for (component, member) in self.components.iter().zip(members) {
            vector::entries::<R>(&member.presses)
                .for_each(|(position, times)| grid[component.buttons[position] as usize] = times);
        }
        grid
    }

    fn bytes(&self) -> usize {
        let system = |system: &System<R>| {
            // The allocator's share of a tiny part is as large as the part.
            2 * size_of::<System<R>>()
                + heap(&system.cells)
                + heap(&system.buttons)
                + system.effects.bytes()
                + system.chase.bytes()
                + system.dense.bytes()
        };
        self.systems
            .iter()
            .map(system)
            .chain(self.components.iter().map(Component::bytes))
            .sum()
    }
}
