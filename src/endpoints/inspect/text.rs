//! The answer of inspect, for people.

use std::io::{self, Write};

use super::answer::{Hardest, InspectAnswer};
use crate::api::answer::Proof;
use crate::api::render::Pen;
use crate::api::render::words::{self, PRESS, counted};

/// A longer count is shown by its first digits.
const MOST_DIGITS: usize = 30;
/// The length of the longest bar among the distances.
const LONGEST_BAR: f64 = 40.0;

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
