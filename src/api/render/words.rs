//! The phrases that the text formats share.

use std::fmt::Display;

use crate::api::answer::ParVerdict;
use crate::api::shapes::Press;
use crate::budget::Stopped;
use crate::puzzle::Rules;

/// Something that is counted.
#[derive(Clone, Copy)]
pub struct Noun {
    singular: &'static str,
    plural: &'static str,
}

pub const BOARD: Noun = Noun {
    singular: "board",
    plural: "boards",
};
pub const PRESS: Noun = Noun {
    singular: "press",
    plural: "presses",
};
pub const TURN: Noun = Noun {
    singular: "turn",
    plural: "turns",
};
pub const CELL: Noun = Noun {
    singular: "cell",
    plural: "cells",
};

/// An integer with its noun, such as "1 press" or "2 presses".
pub fn counted<N: Display + PartialEq + From<u8>>(count: N, noun: Noun) -> String {
    let noun = if count == N::from(1) {
        noun.singular
    } else {
        noun.plural
    };
    format!("{count} {noun}")
}

/// A number of presses, with their cost if they have one.
pub fn presses_at(moves: u64, cost: Option<u64>) -> String {
    let presses = counted(moves, PRESS);
    match cost {
        Some(cost) => format!("{presses} at a cost of {cost}"),
        None => presses,
    }
}

/// Where a press is, and which way it goes if the rules give a choice.
pub fn place_and_way(press: Press, rules: &Rules) -> String {
    let place = match (press.row, press.col) {
        (Some(row), Some(col)) => format!("row {row}, column {col}"),
        _ => format!("button {}", press.button.unwrap_or(0)),
    };
    if !rules.is_reversible() {
        return place;
    }
    let way = if press.times < 0 {
        "backwards"
    } else {
        "forwards"
    };
    format!("{place} {way}")
}

/// The same with how often, such as "button 2 backwards × 3".
pub fn turn(press: Press, rules: &Rules) -> String {
    format!("{} × {}", place_and_way(press, rules), press.times.abs())
}

/// Why a search ended early.
pub fn cause(stopped: Option<Stopped>) -> &'static str {
    match stopped {
        Some(Stopped::Memory) => "memory ran out",
        Some(Stopped::Cancelled) => "it was stopped",
        _ => "time ran out",
    }
}

/// Words to end a line with, if a par is not known to hold.
pub fn doubt_of_par(verdict: Option<ParVerdict>) -> String {
    let Some(ParVerdict { par, holds }) = verdict else {
        return String::new();
    };
    match holds {
        Some(true) => String::new(),
        Some(false) => format!("; its par of {par} is wrong"),
        None => format!("; its par of {par} is not proven"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_one_takes_the_singular() {
        assert_eq!(counted(0, PRESS), "0 presses");
        assert_eq!(counted(1, PRESS), "1 press");
        assert_eq!(counted(11, PRESS), "11 presses");
    }
}
