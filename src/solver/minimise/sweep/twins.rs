//! Shares presses among *twins*, which are buttons that do the same.
//!
//! A sweep decides one digit for all of them together. A lightest solution makes that digit at its
//! price, so its presses all go one way, and each may fall on any twin. Only half of a full turn
//! is as cheap backwards as forwards.

use num_bigint::BigUint;

use super::graph::CellGraph;
use crate::solver::minimise::ties::Odometer;

/// The ways in which presses make a digit at its price, each as the digit of one such press.
fn directions(graph: &CellGraph, digit: u8) -> Vec<u8> {
    let forwards = 1;
    let backwards = graph.states - 1;
    if graph.pricing.times(digit) < 0 {
        vec![backwards]
    } else if graph.pricing.goes_backwards() && 2 * digit == graph.states {
        vec![forwards, backwards]
    } else {
        vec![forwards]
    }
}

/// Shares a digit among `twins` in the way that `choices` pick, and writes that into `grid`.
pub fn share(
    graph: &CellGraph,
    digit: u8,
    mut twins: &[usize],
    choices: &mut Odometer,
    grid: &mut [u8],
) {
    let mut directions = directions(graph, digit);
    if twins.len() == 1 {
        // A button with no twin ends at its digit whichever way it goes.
        directions.truncate(1);
    }
    let one_press = directions[choices.pick(directions.len())];
    for _ in 0..graph.pricing.price(digit) {
        // No press goes to an earlier twin than the last did, so each sharing comes once for each
        // direction. A listing drops the grids that both directions give.
        let skipped = choices.pick(twins.len());
        twins = &twins[skipped..];
        grid[twins[0]] = (grid[twins[0]] + one_press) % graph.states;
    }
}

/// How many different grids [`share`] can write, for so many twins.
pub fn sharings(graph: &CellGraph, digit: u8, twins: usize) -> BigUint {
    // For p presses one way, that is the binomial coefficient of twins + p − 1 over p.
    let mut one_way = BigUint::from(1u8);
    for shared in 0..usize::from(graph.pricing.price(digit)) {
        // Each step leads from one binomial coefficient to the next, so the division is exact.
        one_way = one_way * (twins + shared) / (shared + 1);
    }
    if directions(graph, digit).len() == 1 {
        return one_way;
    }
    // Where one twin takes the whole half turn, both ways give the same grid.
    one_way * 2u8 - twins
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::puzzle::Pricing;
    use crate::solver::fixtures::ample;

    #[test]
    fn two_presses_are_shared_among_three_twins_in_six_ways() {
        let graph = CellGraph::example(4, &[&[0]]);
        assert_eq!(sharings(&graph, 2, 3), 6u8.into());
    }

    #[test]
    fn half_a_turn_is_shared_forwards_or_backwards() {
        let mut graph = CellGraph::example(4, &[&[0]]);
        graph.pricing = Pricing::both_ways(4);
        let grids = Odometer::list(9, 1, &ample(), |choices| {
            let mut grid = [0; 2];
            share(&graph, 2, &[0, 1], choices, &mut grid);
            Ok(grid)
        });
        assert_eq!(grids.unwrap(), [[2, 0], [1, 1], [0, 2], [3, 3]]);
        assert_eq!(sharings(&graph, 2, 2), 4u8.into());
    }
}
