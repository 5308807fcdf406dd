//! The answer of check, for people.

use std::io::{self, Write};

use super::answer::CheckAnswer;
use crate::api::render::Pen;
use crate::api::render::words;
use crate::puzzle::Puzzle;

/// `puzzle` is what is left after the presses.
pub fn check(
    pen: &Pen,
    puzzle: &Puzzle,
    answer: &CheckAnswer,
    out: &mut impl Write,
) -> io::Result<()> {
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
        return pen.heading(&format!("solved in {used}{rating}{doubt}"), out);
    }
    let hint = match answer.hint {
        Some(press) => format!("; next, press {}", words::place_and_way(press, pen.rules())),
        None => String::new(),
    };
    writeln!(out, "not solved after {used}{hint}{doubt}")?;
    pen.answer(puzzle, &answer.remaining, out)
}
