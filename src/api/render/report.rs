//! The answers of batch, generate, check and inspect, as text for people.

use std::io::{self, Write};

use super::picture::Pen;
use super::words::{self, BOARD, PRESS, counted};
use crate::api::answer::{
    BatchAnswer, BatchResult, CheckAnswer, GenerateAnswer, Hardest, InspectAnswer, Proof,
    SolveAnswer,
};
use crate::api::named::Named;
use crate::puzzle::notation::excerpt;

/// A longer count is shown by its first digits.
const MOST_DIGITS: usize = 30;
/// The length of the longest bar among the distances.
const LONGEST_BAR: f64 = 40.0;

/// Writes a line for each result, which begins with the puzzle's `id` or else its number. So
/// many `earlier` puzzles have had their numbers already.
pub fn batch(answer: &BatchAnswer, earlier: usize, out: &mut impl Write) -> io::Result<()> {
    for (number, result) in (earlier + 1..).zip(&answer.results) {
        let name = match result.id() {
            Some(id) => excerpt(id.get()),
            None => number.to_string(),
        };
        let line = match result {
            BatchResult::Answer(answer) => in_one_line(answer),
            BatchResult::Failure(failure) => {
                format!("{}: {}", failure.error.code.name(), failure.error.detail)
            }
            BatchResult::Unread(_) => "unknown: time ran out before it was read".into(),
        };
        writeln!(out, "{name}: {line}")?;
    }
    Ok(())
}

fn in_one_line(answer: &SolveAnswer) -> String {
    let mut parts = vec![words::verdict(answer)];
    if let Some(count) = words::optima(answer) {
        parts.push(count);
    }
    if let Some(nearest) = &answer.nearest {
        let board = nearest.board.join("/");
        parts.push(format!("{}: {board}", words::distance_to(nearest)));
    }
    parts.join("; ")
}

pub fn generated(pen: &Pen, answer: &GenerateAnswer, out: &mut impl Write) -> io::Result<()> {
    let boards = counted(answer.puzzles.len(), BOARD);
    pen.heading(&format!("{boards} from seed {}", answer.seed), out)?;
    for (number, puzzle) in (1..).zip(&answer.puzzles) {
        let title = format!("Board {number}: {}", counted(puzzle.moves, PRESS));
        pen.board(&title, &puzzle.cells, out)?;
    }
    Ok(())
}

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

pub fn inspection(pen: &Pen, answer: &InspectAnswer, out: &mut impl Write) -> io::Result<()> {
    counts(pen, answer, out)?;
    if let Some(hardest) = &answer.hardest {
        pen.board(&hardest_title(hardest), &hardest.cells, out)?;
    }
    if let Some(patterns) = &answer.quiet_patterns {
        for (number, grid) in (1..).zip(patterns) {
            pen.presses(&format!("Quiet pattern {number}"), grid, out)?;
        }
    }
    match &answer.distances {
        Some(distances) => distance_bars(distances, out),
        None => {
            let cause = words::cause(answer.stopped);
            writeln!(out, "\nNo distances: {cause}, or would have.")
        }
    }
}

/// Writes how many boards there are, how many can be solved, and in how many ways.
fn counts(pen: &Pen, answer: &InspectAnswer, out: &mut impl Write) -> io::Result<()> {
    let boards = shortened(&answer.board_count);
    let solvable = match &answer.solvable_count {
        Some(count) => shortened(count),
        None => "an unknown number".into(),
    };
    pen.heading(
        &format!("{boards} boards, of which {solvable} can be solved"),
        out,
    )?;

    if let Some(nullity) = answer.nullity
        && let Some(count) = &answer.solution_count
    {
        // Two solutions of a board differ by a quiet pattern, so with none there is just one.
        let noun = if nullity == 0 {
            "solution"
        } else {
            "solutions"
        };
        let count = shortened(count);
        writeln!(
            out,
            "nullity {nullity}: a solvable board has {count} {noun}"
        )?;
    }
    Ok(())
}

fn hardest_title(hardest: &Hardest) -> String {
    let moves = counted(hardest.moves, PRESS);
    if hardest.status == Proof::Optimal {
        return format!("A hardest board: {moves}");
    }
    match hardest.upper_bound {
        Some(bound) => format!("The hardest board found: {moves}; none needs more than {bound}"),
        None => format!("The hardest board found: {moves}"),
    }
}

/// Writes a line for each number of presses, with its count of boards and a bar of that size.
fn distance_bars(counts: &[String], out: &mut impl Write) -> io::Result<()> {
    const TITLE: &str = "Boards";
    let most_digits = counts.iter().map(String::len).max().unwrap_or(1);
    let sizes = counts.iter().map(|count| scaled(count, most_digits));
    let largest = sizes.fold(0.0, f64::max);
    let width = most_digits.clamp(TITLE.len(), MOST_DIGITS);

    writeln!(out, "\nPresses  {TITLE:>width$}")?;
    for (moves, count) in counts.iter().enumerate() {
        let bar_length = (LONGEST_BAR * scaled(count, most_digits) / largest).round() as usize;
        let bar = "█".repeat(bar_length);
        let line = format!("{moves:>7}  {:>width$}  {bar}", shortened(count));
        writeln!(out, "{}", line.trim_end())?;
    }
    Ok(())
}

/// A decimal count in full, or if it is too long for that, its first four digits and its exponent.
fn shortened(count: &str) -> String {
    if count.len() <= MOST_DIGITS {
        return count.into();
    }
    let exponent = count.len() - 1;
    format!("about {}.{}e{exponent}", &count[..1], &count[1..4])
}

/// A count over 10 to the power `digits`. The count itself may pass the range of a float.
fn scaled(count: &str, digits: usize) -> f64 {
    let leading = &count[..count.len().min(MOST_DIGITS)];
    let missing_digits = digits - count.len();
    format!("0.{leading}e-{missing_digits}")
        .parse()
        .unwrap_or(0.0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_count_is_cut_to_four_digits() {
        assert_eq!(shortened("98765"), "98765");
        let long = format!("98765{}", "0".repeat(30));
        assert_eq!(shortened(&long), "about 9.876e34");
    }

    #[test]
    fn counts_beyond_any_float_can_be_scaled() {
        assert_eq!(scaled("25", 3), 0.025);
        let huge = format!("25{}", "0".repeat(398));
        assert_eq!(scaled(&huge, 400), 0.25);
    }
}
