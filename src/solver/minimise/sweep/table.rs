//! The cheapest way to each state of the open cells, and how a stage leads from one such table to
//! the next.
//!
//! A cell's *state* here is how far the decided buttons have moved it. It is 0 when the cell opens,
//! and must be the cell's *change*, what all the presses must do to it, when it closes.

use super::graph::CellGraph;
use super::stage::Stage;
use crate::budget::{Budget, Cpu, Stopped, pace};
use crate::solver::minimise::table::Embedding;

/// Stands for every cost this high or higher, and for no way at all.
pub const NEVER: u16 = u16::MAX;
/// A pass over a table goes in runs of at most this many entries.
const MOST_RUN: usize = 1024;
/// A run is at most this many times the square root of the pass, so that few places are listed.
const RUN_ROOTS: usize = 4;

/// The least cost of reaching each state of some cells, of which the first is the lowest digit.
pub struct Table {
    cells: Vec<u32>,
    pub costs: Vec<u16>,
}

/// A cell as a digit of a table's index.
#[derive(Clone, Copy)]
struct Digit {
    cell: u32,
    stride: usize,
}

/// A button that is pressed some number of times.
struct Pressing<'a> {
    effect: &'a [(u32, u8)],
    times: u8,
    states: u8,
}

impl Pressing<'_> {
    /// How far it moves a cell.
    fn steps(&self, cell: u32) -> u8 {
        match self.effect.iter().find(|&&(moved, _)| moved == cell) {
            Some(&(_, steps)) => steps * self.times % self.states,
            None => 0,
        }
    }

    /// What a digit adds to the index in the table before, if its cell has `state` afterwards.
    fn offset_before(&self, digit: Digit, state: u8) -> usize {
        let before = (state + self.states - self.steps(digit.cell)) % self.states;
        usize::from(before) * digit.stride
    }

    /// Whether it makes the whole change of each cell that opens and closes in the same stage.
    fn settles_own_cells(&self, stage: &Stage, change: &[u8]) -> bool {
        let mut own = stage
            .opens
            .iter()
            .filter(|cell| stage.closes.contains(cell));
        own.all(|&cell| self.steps(cell) == change[cell as usize])
    }
}

impl Table {
    /// The table before the first stage: no cell is open, and nothing has been pressed.
    pub fn start() -> Self {
        Self {
            cells: Vec::new(),
            costs: vec![0],
        }
    }

    /// The index of the entry for `state`, which has a digit for every cell.
    pub fn index(&self, state: &[u8], states: u8) -> usize {
        self.cells.iter().rfold(0, |index, &cell| {
            index * usize::from(states) + usize::from(state[cell as usize])
        })
    }

    /// Sets this table's cells in `state` to those of the entry at `index`.
    pub fn write_state(&self, mut index: usize, state: &mut [u8], states: u8) {
        for &cell in &self.cells {
            state[cell as usize] = (index % usize::from(states)) as u8;
            index /= usize::from(states);
        }
    }

    fn digits(&self, radix: usize) -> impl Iterator<Item = Digit> {
        (0..).zip(&self.cells).map(move |(place, &cell)| Digit {
            cell,
            stride: radix.pow(place),
        })
    }

    /// The table after one more stage. The cells that stay open are its low digits, and those that
    /// the stage opens are its high ones.
    pub fn after(
        &self,
        stage: &Stage,
        graph: &CellGraph,
        change: &[u8],
        budget: &Budget,
    ) -> Result<Self, Stopped> {
        let states = graph.states;
        let radix = usize::from(states);
        let closes = |digit: &Digit| stage.closes.contains(&digit.cell);
        let kept: Vec<Digit> = self.digits(radix).filter(|digit| !closes(digit)).collect();
        let kept_ranges = vec![states; kept.len()];
        let kept_len = radix.pow(kept.len() as u32);
        let most_run = MOST_RUN.min(RUN_ROOTS * kept_len.isqrt());

        let kept_cells = kept.iter().map(|digit| digit.cell);
        let cells: Vec<u32> = kept_cells.chain(stage.newly_open()).collect();
        let mut costs = vec![NEVER; radix.pow(cells.len() as u32)];
        for times in stage.times(states) {
            let pressing = Pressing {
                effect: graph.effects.row(stage.button),
                times,
                states,
            };
            if !pressing.settles_own_cells(stage, change) {
                continue;
            }
            // A cell that closes must end at its change, which fixes its digit in this table.
            let closing = self.digits(radix).filter(closes);
            let from: usize = closing
                .map(|digit| pressing.offset_before(digit, change[digit.cell as usize]))
                .sum();
            // A cell that opens starts at 0, which fixes its digit in the new table.
            let high_digits = stage.newly_open().rfold(0, |index, cell| {
                index * radix + usize::from(pressing.steps(cell))
            });
            // The cells that stay open may have any state, and each has one source.
            let offset = |digit: usize, state| pressing.offset_before(kept[digit], state);
            let places = Embedding::new(&kept_ranges, most_run, self.costs.len(), offset);

            let targets = &mut costs[high_digits * kept_len..][..kept_len];
            let sources = &self.costs[from..];
            let price = graph.pricing.price(times);
            relax(targets, sources, &places, price.into(), budget)?;
        }
        Ok(Self { cells, costs })
    }
}

/// Lowers each of `costs` to its source plus `price`, where that is less.
fn relax(
    costs: &mut [u16],
    sources: &[u16],
    places: &Embedding,
    price: u16,
    budget: &Budget,
) -> Result<(), Stopped> {
    debug_assert_eq!(costs.len(), places.inner.len() * places.outer.len());
    // If the button moves none of the lowest cells, a run's sources lie side by side, and the loop
    // over them vectorises.
    let is_straight = places.inner.iter().zip(0..).all(|(&place, at)| place == at);
    Cpu::current().run(
        #[inline(always)]
        || {
            let runs = costs.chunks_exact_mut(places.inner.len());
            for (costs, &start) in runs.zip(&places.outer) {
                budget.spend(pace::WORD * costs.len())?;
                let sources = &sources[start as usize..];
                // The sums saturate, so a source that is never reached lowers nothing.
                if is_straight {
                    for (cost, source) in costs.iter_mut().zip(sources) {
                        *cost = source.saturating_add(price).min(*cost);
                    }
                } else {
                    for (cost, &place) in costs.iter_mut().zip(&places.inner) {
                        *cost = sources[place as usize].saturating_add(price).min(*cost);
                    }
                }
            }
            Ok(())
        },
    )
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::solver::fixtures::ample;
    use crate::solver::minimise::sweep::stage::Options;

    #[test]
    fn a_cell_that_closes_must_have_made_its_change() {
        let graph = CellGraph::example(3, &[&[0, 1], &[0]]);
        let change = [1, 2];
        let after = |table: &Table, button, opens: &[u32], closes: &[u32]| {
            let stage = Stage {
                button,
                options: Options::Any,
                opens: opens.to_vec(),
                closes: closes.to_vec(),
            };
            table.after(&stage, &graph, &change, &ample()).unwrap()
        };

        // Button 0 moves both cells alike, so it reaches only the diagonal.
        let first = after(&Table::start(), 0, &[0, 1], &[]);
        assert_eq!(
            first.costs,
            [0, NEVER, NEVER, NEVER, 1, NEVER, NEVER, NEVER, 2]
        );

        // From 0, 1 and 2, button 1 takes cell 0 to its change in 1, 0 and 2 presses.
        let second = after(&first, 1, &[], &[0]);
        assert_eq!(second.cells, [1]);
        assert_eq!(second.costs, [1, 1, 4]);
    }
}
