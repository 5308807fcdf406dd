//! Presses both ways and the search from both ends, against their targets.

use flipflop::internal::Tuning;
use flipflop::{Mode, Rules};

use crate::measure::*;
use crate::targets::Table;

pub fn run() {
    let table = Table::new();
    reversible();
    unlit(&table);
}

fn reversible() {
    let seconds = |rules: Rules| {
        median(5, |seed| {
            prove(&scrambled(rules.clone(), usize::MAX, seed)).0
        })
    };
    let forwards = seconds(plain(38, 3));
    let both_ways = seconds(plain(38, 3).with_reversible().expect("the mode is free"));
    let ratio = both_ways / forwards;
    println!(
        "| 38×38, 3 states, `reversible`, against the same without | {} | {ratio:.2}× | 2× | {} |",
        show(both_ways),
        verdict(ratio <= 2.0)
    );
}

fn unlit(table: &Table) {
    let slowest = || {
        let boards = (0..20).map(|seed| three_state_board(4, Mode::Unlit, seed));
        boards
            .map(|puzzle| settle(&puzzle, &Tuning::default()).0)
            .fold(0.0, f64::max)
    };
    let work = "4×4, 3 states, `unlit`: the slowest of 20 boards, to a proof either way";
    table.row(work, 50.0, None, slowest);
}
