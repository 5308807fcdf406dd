//! Follows a sweep's tables back from the end, to one lightest solution or to all of them.

use hashbrown::HashMap;
use num_bigint::BigUint;

use super::graph::CellGraph;
use super::stage::Stage;
use super::table::Table;
use super::twins;
use crate::budget::{Budget, Stopped, pace};
use crate::solver::minimise::ties::Odometer;

/// A state's place in a map, with a count of a few words.
const WAY_BYTES: usize = 160;

/// For each way that buttons can act, the buttons that do. The sweep knows just the first.
type Twins<'a> = HashMap<&'a [(u32, u8)], Vec<usize>>;

/// The tables of a whole sweep.
pub struct Trace<'a> {
    graph: &'a CellGraph,
    stages: &'a [Stage],
    /// The table before each stage, and after the last.
    tables: Vec<Table>,
    /// What all the presses must do to each cell.
    change: Vec<u8>,
}

/// All the stages of one button, taken as one.
struct Decision<'a> {
    /// The number of its first stage.
    start: usize,
    stage: &'a Stage,
    before: &'a Table,
    after: &'a Table,
}

/// The last step of a lightest way to some state.
#[derive(Clone, Copy)]
struct WayIn {
    times: u8,
    /// The entry of the table before, from which so many presses lead there.
    source: usize,
}

impl<'a> Trace<'a> {
    /// Sweeps forwards, and keeps every table.
    pub fn new(
        graph: &'a CellGraph,
        stages: &'a [Stage],
        change: Vec<u8>,
        budget: &Budget,
    ) -> Result<Self, Stopped> {
        let mut tables = vec![Table::start()];
        for (at, stage) in stages.iter().enumerate() {
            let next = tables[at].after(stage, graph, &change, budget)?;
            tables.push(next);
        }
        Ok(Self {
            graph,
            stages,
            tables,
            change,
        })
    }

    /// How many tables there are.
    pub fn tables(&self) -> usize {
        self.tables.len()
    }

    /// The least weight of a solution. Every cell is closed at the end, so that is the only entry.
    pub fn weight(&self) -> u16 {
        self.tables[self.stages.len()].costs[0]
    }

    pub fn twins(&self) -> Twins<'_> {
        let mut twins = Twins::new();
        for (button, effect) in self.graph.effects.rows().enumerate() {
            twins.entry(effect).or_default().push(button);
        }
        twins
    }

    /// Each button's decision, the last first.
    fn decisions(&self) -> impl Iterator<Item = Decision<'_>> {
        let last = self.decision_before(self.stages.len());
        std::iter::successors(last, |later| self.decision_before(later.start))
    }

    /// The decision that leads to table `end`, unless that is the first table.
    fn decision_before(&self, end: usize) -> Option<Decision<'_>> {
        let mut by_button = self.stages[..end].chunk_by(|a, b| a.button == b.button);
        let start = end - by_button.next_back()?.len();
        Some(Decision {
            start,
            stage: &self.stages[start],
            before: &self.tables[start],
            after: &self.tables[end],
        })
    }

    /// Takes back some presses of a button. `state` is what the buttons so far do to each cell.
    fn undo(&self, state: &mut [u8], button: usize, times: u8) {
        let states = self.graph.states;
        for &(cell, steps) in self.graph.effects.row(button) {
            let cell = cell as usize;
            state[cell] = (state[cell] + (states - steps) * times) % states;
        }
    }

    /// The last steps of the lightest ways that reach `state` by this decision. The state is left
    /// as it was.
    fn ways_in(&self, state: &mut [u8], decision: &Decision) -> Vec<WayIn> {
        let Decision {
            stage,
            before,
            after,
            ..
        } = decision;
        let states = self.graph.states;
        let cost = after.costs[after.index(state, states)];
        let mut ways = Vec::new();
        for times in 0..states {
            self.undo(state, stage.button, times);
            // No earlier button moves the cells that this one opens.
            let is_possible = stage.opens.iter().all(|&cell| state[cell as usize] == 0);
            let source = before.index(state, states);
            // Taking back the rest of a whole turn restores the state.
            self.undo(state, stage.button, states - times);

            let price = self.graph.pricing.price(times);
            if is_possible && before.costs[source].saturating_add(price.into()) == cost {
                ways.push(WayIn { times, source });
            }
        }
        ways
    }

    /// One lightest solution.
    pub fn first_solution(&self) -> Vec<u8> {
        self.solution(&mut Odometer::default(), None)
    }

    /// The lightest solution that `choices` pick. Without `twins`, it presses only the first of
    /// each.
    pub fn solution(&self, choices: &mut Odometer, twins: Option<&Twins<'_>>) -> Vec<u8> {
        let mut state = self.change.clone();
        let mut presses = vec![0; self.graph.effects.len()];
        for decision in self.decisions() {
            let button = decision.stage.button;
            let ways = self.ways_in(&mut state, &decision);
            let way = ways[choices.pick(ways.len())];
            self.undo(&mut state, button, way.times);

            match twins {
                Some(twins) => {
                    let alike = &twins[self.graph.effects.row(button)];
                    twins::share(self.graph, way.times, alike, choices, &mut presses);
                }
                None => presses[button] = way.times,
            }
        }
        debug_assert!(state.iter().all(|&steps| steps == 0));
        presses
    }

    /// Counts the lightest solutions, back over just the states that one of them passes.
    pub fn count(&self, twins: &Twins<'_>, budget: &Budget) -> Result<BigUint, Stopped> {
        let states = self.graph.states;
        let radix = usize::from(states);
        // A count is allowed a bit more for each button.
        let way_bytes = WAY_BYTES + self.graph.effects.len() / 8;
        let mut lease = budget.lease();

        // For each such entry of a table, the number of lightest ways from there to the end.
        let mut counts = HashMap::from([(0, BigUint::from(1u8))]);
        // A cell keeps its change until the count comes back to the button that closes it.
        let mut state = self.change.clone();
        for decision in self.decisions() {
            let alike = twins[self.graph.effects.row(decision.stage.button)].len();
            // Each entry has at most one source for each number of presses.
            lease.resize(counts.len() * (1 + radix) * way_bytes)?;
            let mut earlier = HashMap::<usize, BigUint>::new();
            for (index, count) in counts {
                budget.spend(pace::RECORD * radix)?;
                decision.after.write_state(index, &mut state, states);
                for way in self.ways_in(&mut state, &decision) {
                    let ways = &count * twins::sharings(self.graph, way.times, alike);
                    *earlier.entry(way.source).or_default() += ways;
                }
            }
            counts = earlier;
        }
        Ok(counts.into_values().sum())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::solver::fixtures::ample;
    use crate::solver::minimise::sweep::order::ButtonOrder;

    #[test]
    fn opposite_corners_of_a_square_are_joined_along_either_side() {
        // The buttons are the four sides, and a twin of the first.
        let graph = CellGraph::example(2, &[&[0, 1], &[1, 2], &[2, 3], &[0, 3], &[0, 1]]);
        let budget = ample();
        let order = ButtonOrder::find(&graph, 0, f64::INFINITY, f64::INFINITY, &budget);
        let stages = order.unwrap().order.unwrap().stages;
        let trace = Trace::new(&graph, &stages, vec![1, 0, 1, 0], &budget).unwrap();
        let twins = trace.twins();
        assert_eq!(trace.weight(), 2);
        assert_eq!(trace.count(&twins, &budget), Ok(3u8.into()));

        let solution = |choices: &mut Odometer| Ok(trace.solution(choices, Some(&twins)));
        let mut solutions = Odometer::list(9, 1, &budget, solution).unwrap();
        solutions.sort();
        assert_eq!(
            solutions,
            [[0, 0, 1, 1, 0], [0, 1, 0, 0, 1], [1, 1, 0, 0, 0]]
        );
    }
}
