//! The answer of generate, for people.

use std::io::{self, Write};

use super::answer::GenerateAnswer;
use crate::api::render::Pen;
use crate::api::render::words::{BOARD, PRESS, counted};

pub fn generated(pen: &Pen, answer: &GenerateAnswer, out: &mut impl Write) -> io::Result<()> {
    let boards = counted(answer.puzzles.len(), BOARD);
    pen.heading(&format!("{boards} from seed {}", answer.seed), out)?;
    for (number, puzzle) in (1..).zip(&answer.puzzles) {
        let title = format!("Board {number}: {}", counted(puzzle.moves, PRESS));
        pen.board(&title, &puzzle.cells, out)?;
    }
    Ok(())
}
