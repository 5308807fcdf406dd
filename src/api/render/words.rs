//! The phrases that the text formats share.

use std::fmt::Display;

use crate::api::answer::{
    Nearest, ParVerdict, Proof, SolutionsStopped, SolveAnswer, Status, Stopped,
};
use crate::api::shapes::Press;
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
const CELL: Noun = Noun {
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
        Some(Stopped::Shutdown) => "it was stopped",
        Some(Stopped::Time) | None => "time ran out",
    }
}

/// An answer's status and what that means, in one line.
pub fn verdict(answer: &SolveAnswer) -> String {
    let goal = match answer.goal.as_str() {
        "board" => "reach the goal board".into(),
        "any" => "make every cell alike".into(),
        state => format!("turn every cell {state}"),
    };
    let presses = counted(answer.moves.unwrap_or(0), PRESS);
    let cause = cause(answer.stopped);
    let verdict = match answer.status {
        Status::Optimal => format!("optimal: {presses} to {goal}, the proven minimum"),
        Status::Feasible => {
            let bound = answer.lower_bound.unwrap_or(0);
            format!(
                "feasible: {presses} to {goal}; {cause} before the proof, and the minimum is at \
                 least {bound}"
            )
        }
        Status::Unsolvable => format!("unsolvable: no presses {goal}"),
        Status::Unknown => format!("unknown: {cause} before any answer"),
    };
    verdict + &doubt_of_par(answer.par_holds)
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

/// The verdict, with a second line that explains the certificate if there is one.
pub fn headline(answer: &SolveAnswer) -> String {
    let verdict = verdict(answer);
    if answer.certificate.is_none() {
        return verdict;
    }
    let states = answer.states;
    format!(
        "{verdict}\n\
         No press changes the weighted sum of the cells mod {states}, and the goal's sum differs."
    )
}

/// How many optimal solutions there are, if that was asked for and the board can be solved.
pub fn optima(answer: &SolveAnswer) -> Option<String> {
    if let Some(stopped) = answer.solutions_stopped {
        let reason = match stopped {
            SolutionsStopped::Time => "that needs more time",
            SolutionsStopped::Memory => "memory ran out",
            SolutionsStopped::Shutdown => "it was stopped",
            SolutionsStopped::OutOfReach => "no time that is allowed would do",
        };
        return Some(format!(
            "the optimal solutions could not be counted: {reason}"
        ));
    }
    if answer.status == Status::Unsolvable {
        return None;
    }
    if answer.has_one_optimum {
        return Some("1 optimal solution".into());
    }
    let count = answer.optimal_count.value()?;
    Some(format!("{count} optimal solutions"))
}

/// How far the nearest solvable board is.
pub fn distance_to(nearest: &Nearest) -> String {
    let cells = counted(nearest.changes, CELL);
    match nearest.status {
        Proof::Optimal => format!("solvable with {cells} changed"),
        Proof::Feasible => {
            let bound = nearest.lower_bound;
            format!("solvable with {cells} changed (at least {bound} must change)")
        }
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
