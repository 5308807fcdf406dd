//! The answers of batch, generate, check and inspect, as text for people.

use std::io::{self, Write};

use super::Pen;
use super::picture::{cause, counted, headline, nearest, optima, place};
use crate::api::answer::{
    BatchAnswer, BatchResult, CheckAnswer, GenerateAnswer, InspectAnswer, Proof,
};
use crate::api::shapes::Named;
use crate::puzzle::notation::excerpt;

/// A longer count is shown by its first digits.
const MOST_DIGITS: usize = 30;
/// The longest bar among the distances.
const BAR: f64 = 40.0;

pub fn batch(answer: &BatchAnswer, out: &mut impl Write) -> io::Result<()> {
    for (number, result) in (1..).zip(&answer.results) {
        let (id, line) = match result {
            BatchResult::Failure(failure) => (
                &failure.id,
                format!("{}: {}", failure.error.code.name(), failure.error.detail),
            ),
            BatchResult::Unread(unread) => (
                &unread.id,
                "unknown: time ran out before it was read".into(),
            ),
            BatchResult::Answer(answer) => {
                let first = headline(answer).lines().next().map(String::from);
                let mended = nearest(answer)
                    .zip(answer.nearest.as_ref())
                    .map(|(words, nearest)| format!("{words}: {}", nearest.board.join("/")));
                (
                    &answer.id,
                    Vec::from_iter([first, optima(answer), mended].into_iter().flatten())
                        .join("; "),
                )
            }
        };
        writeln!(
            out,
            "{}: {line}",
            id.as_ref()
                .map_or(number.to_string(), |id| excerpt(id.get()))
        )?;
    }
    Ok(())
}

pub fn generated(pen: &Pen, answer: &GenerateAnswer, out: &mut impl Write) -> io::Result<()> {
    pen.heading(
        &format!(
            "{} from seed {}",
            counted(answer.puzzles.len(), "board", "boards"),
            answer.seed
        ),
        out,
    )?;
    (1..).zip(&answer.puzzles).try_for_each(|(number, made)| {
        pen.titled(
            &format!(
                "Board {number}: {}",
                counted(made.moves, "press", "presses")
            ),
            pen.board(&made.cells),
            out,
        )
    })
}

/// `board` is the one after the presses.
pub fn check(
    pen: &Pen,
    board: &[u8],
    answer: &CheckAnswer,
    out: &mut impl Write,
) -> io::Result<()> {
    let used = counted(answer.moves_used, "press", "presses");
    if answer.solved {
        let rating = match answer.minimum {
            Some(minimum) if minimum == answer.moves_used => ", the proven minimum".into(),
            Some(minimum) => format!("; the proven minimum is {minimum}"),
            None => String::new(),
        };
        return pen.heading(&format!("solved in {used}{rating}"), out);
    }
    let hint = answer
        .hint
        .map(|press| format!("; next, press {}", place(press)));
    writeln!(out, "not solved after {used}{}", hint.unwrap_or_default())?;
    pen.answer(board, &answer.remaining, out)
}

fn short(count: &str) -> String {
    if count.len() <= MOST_DIGITS {
        count.into()
    } else {
        format!("about {}.{}e{}", &count[..1], &count[1..4], count.len() - 1)
    }
}

pub fn inspection(pen: &Pen, answer: &InspectAnswer, out: &mut impl Write) -> io::Result<()> {
    let solvable = answer
        .solvable_count
        .as_deref()
        .map_or("an unknown number".into(), short);
    pen.heading(
        &format!(
            "{} boards, of which {solvable} can be solved",
            short(&answer.board_count)
        ),
        out,
    )?;
    if let (Some(nullity), Some(count)) = (answer.nullity, &answer.solution_count) {
        writeln!(
            out,
            "nullity {nullity}: a solvable board has {}",
            counted(short(count), "solution", "solutions")
        )?;
    }
    if let Some(hardest) = &answer.hardest {
        let moves = counted(hardest.moves, "press", "presses");
        let title = match (hardest.status, hardest.upper_bound) {
            (Proof::Optimal, _) => format!("A hardest board: {moves}"),
            (_, Some(bound)) => {
                format!("The hardest board found: {moves}; none needs more than {bound}")
            }
            (_, None) => format!("The hardest board found: {moves}"),
        };
        pen.titled(&title, pen.board(&hardest.cells), out)?;
    }
    for (number, grid) in (1..).zip(answer.quiet_patterns.iter().flatten()) {
        pen.presses(&format!("Quiet pattern {number}"), grid, out)?;
    }
    let Some(distances) = &answer.distances else {
        return writeln!(
            out,
            "\nNo distances: {}, or would have.",
            cause(answer.stopped)
        );
    };
    distance_bars(distances, out)
}

/// A line for each number of presses, with its count of boards and a bar of that size.
fn distance_bars(counts: &[String], out: &mut impl Write) -> io::Result<()> {
    let most_digits = counts.iter().map(String::len).max().unwrap_or(1);
    let largest = counts
        .iter()
        .map(|count| scaled(count, most_digits))
        .fold(0.0, f64::max);
    let width = most_digits.clamp(6, MOST_DIGITS);
    writeln!(out, "\nPresses  {:>width$}", "Boards")?;
    for (moves, count) in counts.iter().enumerate() {
        let bar_length = (BAR * scaled(count, most_digits) / largest).round() as usize;
        let line = format!(
            "{moves:>7}  {:>width$}  {}",
            short(count),
            "█".repeat(bar_length)
        );
        writeln!(out, "{}", line.trim_end())?;
    }
    Ok(())
}

/// A count over 10 to the power `digits`. The count itself may pass the range of a float.
fn scaled(count: &str, digits: usize) -> f64 {
    let leading = &count[..count.len().min(MOST_DIGITS)];
    let missing_digits = digits - count.len();
    format!("0.{leading}e-{missing_digits}")
        .parse()
        .unwrap_or(0.0)
}
