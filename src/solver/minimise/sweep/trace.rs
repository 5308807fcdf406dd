//! Follows a sweep's tables back from the end, to one lightest solution or to all of them.

use hashbrown::HashMap;
use num_bigint::BigUint;

use super::Table;
use super::order::{ButtonOrder, Stage};
use crate::budget::{Budget, Stop};
use crate::solver::minimise::ties::Odometer;
use crate::solver::sparse::Sparse;

/// A state's place in a map, with a count of a few words.
const WAY_BYTES: usize = 160;

/// For each way that buttons can act, the buttons that do. The sweep knows just the first.
type Twins<'a> = HashMap<&'a [(u32, u8)], Vec<usize>>;

pub struct Trace<'a> {
    pub states: u8,
    pub effects: &'a Sparse,
    pub order: &'a ButtonOrder,
    /// The table before each stage, and after the last.
    pub tables: Vec<Table>,
    /// What all the presses must do to each cell.
    pub change: Vec<u8>,
}

impl Trace<'_> {
    pub fn weight(&self) -> u16 {
        self.tables[self.order.stages.len()].costs[0]
    }

    /// Each button's stages, the last button first, with the tables before and after them.
    fn buttons(&self) -> impl Iterator<Item = (&Stage, &Table, &Table)> {
        let mut end = self.order.stages.len();
        self.order
            .stages
            .chunk_by(|a, b| a.button == b.button)
            .rev()
            .map(move |stages| {
                end -= stages.len();
                (
                    &stages[0],
                    &self.tables[end],
                    &self.tables[end + stages.len()],
                )
            })
    }

    /// `state` is what the buttons so far must do to the cells.
    fn undo(&self, state: &mut [u8], stage: &Stage, times: u8) {
        let k = self.states;
        self.effects
            .row(stage.button)
            .iter()
            .for_each(|&(cell, steps)| {
                state[cell as usize] = (state[cell as usize] + (k - steps) * times) % k
            });
    }

    /// Each number of presses by which a lightest way reaches `state`, with its entry in the table before.
    fn ways_in(
        &self,
        state: &mut [u8],
        (stage, before, after): (&Stage, &Table, &Table),
    ) -> Vec<(u8, usize)> {
        let (k, cost) = (self.states, after.costs[after.index(state, self.states)]);
        let way = |times: u8| {
            self.undo(state, stage, times);
            let (fits, index) = (
                stage.opens.iter().all(|&cell| state[cell as usize] == 0),
                before.index(state, k),
            );
            self.undo(state, stage, k - times);
            (fits && before.costs[index].saturating_add(times.into()) == cost)
                .then_some((times, index))
        };
        (0..k).filter_map(way).collect()
    }

    pub fn twins(&self) -> Twins<'_> {
        let mut twins = HashMap::<_, Vec<_>>::new();
        self.effects
            .rows()
            .enumerate()
            .for_each(|(button, row)| twins.entry(row).or_default().push(button));
        twins
    }

    /// The lightest solution that `choices` pick. Without `twins`, it presses only the first of each.
    pub fn solution(&self, choices: &mut Odometer, twins: Option<&Twins<'_>>) -> Vec<u8> {
        let (mut state, mut presses) = (self.change.clone(), vec![0; self.effects.len()]);
        for step @ (stage, ..) in self.buttons() {
            let ways = self.ways_in(&mut state, step);
            let (times, _) = ways[choices.pick(ways.len())];
            self.undo(&mut state, stage, times);
            let mut alike = twins.map_or(std::slice::from_ref(&stage.button), |twins| {
                &twins[self.effects.row(stage.button)]
            });
            for _ in 0..times {
                alike = &alike[choices.pick(alike.len())..];
                presses[alike[0]] += 1;
            }
        }
        presses
    }

    /// Counts back over just the states that some lightest solution passes.
    pub fn count(&self, twins: &Twins<'_>, budget: &Budget) -> Result<BigUint, Stop> {
        let (mut ways, mut state, mut lease) = (
            HashMap::from([(0, BigUint::from(1u8))]),
            self.change.clone(),
            budget.lease(),
        );
        for step @ (stage, _, after) in self.buttons() {
            let (alike, mut earlier) = (
                twins[self.effects.row(stage.button)].len(),
                HashMap::<_, BigUint>::new(),
            );
            lease.resize(
                ways.len() * (1 + usize::from(self.states)) * (WAY_BYTES + self.effects.len() / 8),
            )?;
            for (mut index, count) in ways {
                budget.spend(200 * usize::from(self.states))?;
                for &cell in &after.cells {
                    (state[cell as usize], index) = (
                        (index % usize::from(self.states)) as u8,
                        index / usize::from(self.states),
                    );
                }
                for (times, index) in self.ways_in(&mut state, step) {
                    // The presses may be shared among the twins in any way.
                    *earlier.entry(index).or_default() += (0..usize::from(times))
                        .fold(count.clone(), |count, made| {
                            count * (alike + made) / (made + 1)
                        });
                }
            }
            ways = earlier;
        }
        Ok(ways.into_values().sum())
    }
}
