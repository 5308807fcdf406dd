//! The answer of check, for people.

use std::io::{self, Write};

use super::answer::CheckAnswer;
use crate::api::render::Pen;
use crate::api::render::words::{self, PRESS, counted};

/// `board` is the one after the presses.
pub fn check(
    pen: &Pen,
    board: &[u8],
    answer: &CheckAnswer,
    out: &mut impl Write,
) -> io::Result<()> {
    let used = counted(answer.moves_used, PRESS);
    let doubt = words::doubt_of_par(answer.par_holds);
    if answer.solved {
        let rating = match answer.minimum {
            Some(minimum) if minimum == answer.moves_used => ", the proven minimum".into(),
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
    pen.answer(board, &answer.remaining, out)
}
