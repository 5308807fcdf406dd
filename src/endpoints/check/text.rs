//! The answer of check, for people.

use std::io::{self, Write};

use super::answer::{CheckAnswer, Grade};
use crate::api::render::Pen;
use crate::api::render::words::{self, PRESS, counted};
use crate::api::shapes::Press;
use crate::endpoints::solve::{PressList, write_echo};
use crate::puzzle::{Puzzle, Rules};

/// `puzzle` is what is left after the presses.
pub fn check(
    pen: &Pen,
    puzzle: &Puzzle,
    answer: &CheckAnswer,
    out: &mut impl Write,
) -> io::Result<()> {
    let standing = standing(answer, pen.rules());
    if answer.solved {
        pen.heading(&standing, out)?;
    } else {
        writeln!(out, "{standing}")?;
    }
    if let Some(grade) = &answer.grade {
        writeln!(out, "{}", grade_in_words(grade))?;
        if let Some(best @ [_, ..]) = grade.best_presses.as_ref().map(PressList::order) {
            let rules = pen.rules();
            let written = best.iter().map(|&press| Press::new(rules, press));
            let places = written.map(|press| words::place_and_way(press, rules));
            writeln!(out, "best presses: {}", Vec::from_iter(places).join("; "))?;
        }
    }
    if !answer.solved {
        pen.answer(puzzle, &answer.remaining, out)?;
    }
    write_echo(answer.puzzle.as_deref(), out)
}

/// Whether the player has won, and then how well or else what to press next.
pub fn standing(answer: &CheckAnswer, rules: &Rules) -> String {
    let used = words::presses_at(answer.moves_used, answer.cost_used);
    let doubt = words::doubt_of_par(answer.par_holds);
    if answer.solved {
        let rating = match answer.minimum {
            Some(_) if answer.optimal == Some(true) => ", the proven minimum".into(),
            Some(minimum) if answer.minimum_cost.is_some() => {
                let best = words::presses_at(minimum, answer.minimum_cost);
                format!("; the proven minimum is {best}")
            }
            Some(minimum) => format!("; the proven minimum is {minimum}"),
            None => String::new(),
        };
        return format!("solved in {used}{rating}{doubt}");
    }
    let hint = match answer.hint {
        Some(press) => format!("; next, press {}", words::place_and_way(press, rules)),
        None => String::new(),
    };
    format!("not solved after {used}{hint}{doubt}")
}

/// The figures of a grade that are known, without the best presses.
pub fn grade_in_words(grade: &Grade) -> String {
    let mut parts = Vec::new();
    match (grade.minimum, grade.stopped) {
        (Some(minimum), _) => parts.push(format!("minimum {minimum}")),
        (None, None) => parts.push("unsolvable from the start".into()),
        (None, Some(_)) => {}
    }
    parts.extend(grade.wasted.map(|wasted| format!("{wasted} wasted")));
    if let Some(moves) = grade.solved_after {
        parts.push(format!("first solved after {}", counted(moves, PRESS)));
    }
    if let Some(index) = grade.forbidden {
        parts.push(format!("the press at index {index} is forbidden"));
    }
    if grade.stopped.is_some() {
        parts.push(format!("{} before the rest", words::cause(grade.stopped)));
    }
    format!("grade: {}", parts.join(", "))
}
