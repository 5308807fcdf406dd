//! The answer of analyze, as tables for people.

use std::io::{self, Write};

use super::answer::{AnalyzeAnswer, Summary};
use crate::api::render::table::{Column, duration, shown, table};
use crate::api::render::words::{BOARD, counted};
use crate::endpoints::compare::median;

/// A time under a nanosecond is too small to divide by.
const LEAST_BASE_US: f64 = 0.001;

const ANALYSIS_COLUMNS: [Column; 6] = [
    Column::left("algorithm", 18),
    Column::right("finished", 8),
    Column::right("at a limit", 10),
    Column::right("mean moves", 10),
    Column::right("median time", 11),
    Column::right("median work", 11),
];

pub fn analysis_table(answer: &AnalyzeAnswer, out: &mut impl Write) -> io::Result<()> {
    let conclusion = &answer.conclusion;
    let boards = answer.boards.len();
    write!(out, "{}", counted(boards, BOARD))?;
    if let Some(seed) = conclusion.seed {
        write!(out, " of {} from seed {seed}", board_size(answer))?;
    }
    if conclusion.truncated {
        write!(out, "; time ran out before the last")?;
    }
    writeln!(out, "\n")?;

    let rows = conclusion
        .summary
        .iter()
        .map(|summary| analysis_row(summary, boards));
    table(&ANALYSIS_COLUMNS, rows, out)?;
    writeln!(
        out,
        "\nEach mean covers only the boards that its algorithm solved, so the means may not \
         compare."
    )
}

fn analysis_row(summary: &Summary, boards: usize) -> [String; 6] {
    let at_a_limit = summary.outcomes.at_a_limit();
    [
        summary.algorithm.name().into(),
        (boards - at_a_limit).to_string(),
        at_a_limit.to_string(),
        shown(summary.mean_moves, |moves| format!("{moves:.1}")),
        shown(summary.median_us, duration),
        shown(summary.median_work, |work| format!("{work:.0}")),
    ]
}

/// Writes how the median time grows from each analysis to the next.
pub fn growth_table(answers: &[AnalyzeAnswer], out: &mut impl Write) -> io::Result<()> {
    writeln!(
        out,
        "Median time, and its factor over the size before. > marks a limit.\n"
    )?;
    write!(out, "size ")?;
    if let Some(first) = answers.first() {
        for summary in &first.conclusion.summary {
            write!(out, "{:>20}", summary.algorithm.name())?;
        }
    }
    writeln!(out, "{:>20}", "exact")?;

    let mut times_before: Vec<MedianTime> = Vec::new();
    for answer in answers {
        let times = median_times(answer);
        let mut line = format!("{:5}", board_size(answer));
        for (column, time) in times.iter().enumerate() {
            let before = times_before.get(column);
            let factor = match before.and_then(|before| time.factor_over(before)) {
                Some(factor) => format!("×{factor:.1}"),
                None => String::new(),
            };
            line += &format!("{:>12}{factor:>8}", time.text());
        }
        writeln!(out, "{}", line.trim_end())?;
        times_before = times;
    }
    Ok(())
}

/// One algorithm's median time over the boards of an analysis.
struct MedianTime {
    micros: Option<f64>,
    /// Whether half of the boards or more hit a limit, so that the true median is longer.
    is_cut_short: bool,
}

impl MedianTime {
    fn text(&self) -> String {
        let mark = if self.is_cut_short { "> " } else { "" };
        format!("{mark}{}", shown(self.micros, duration))
    }

    /// How many times as long as `before` it is, if both are true medians.
    fn factor_over(&self, before: &Self) -> Option<f64> {
        if self.is_cut_short || before.is_cut_short {
            return None;
        }
        let base = before.micros.filter(|&micros| micros >= LEAST_BASE_US)?;
        Some(self.micros? / base)
    }
}

/// The time of each algorithm, and last that of the exact solver.
fn median_times(answer: &AnalyzeAnswer) -> Vec<MedianTime> {
    let mut times = Vec::new();
    for summary in &answer.conclusion.summary {
        times.push(MedianTime {
            micros: summary.median_us,
            is_cut_short: 2 * summary.outcomes.at_a_limit() >= answer.boards.len(),
        });
    }
    let references = answer.boards.iter().map(|raced| &raced.reference);
    times.push(MedianTime {
        micros: median(references.map(|reference| reference.elapsed_us as f64)),
        is_cut_short: false,
    });
    times
}

/// The size of an analysis's boards, or of its first.
fn board_size(answer: &AnalyzeAnswer) -> String {
    shown(answer.boards.first(), |raced| {
        format!("{}×{}", raced.reference.rows, raced.reference.cols)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_time_that_was_cut_short_gives_no_factor() {
        let whole = |micros| MedianTime {
            micros: Some(micros),
            is_cut_short: false,
        };
        let cut = MedianTime {
            micros: Some(2500.0),
            is_cut_short: true,
        };
        assert_eq!(whole(10.0).factor_over(&whole(4.0)), Some(2.5));
        assert_eq!(whole(10.0).factor_over(&whole(0.0)), None);
        assert_eq!(whole(10.0).factor_over(&cut), None);
        assert_eq!(cut.factor_over(&whole(4.0)), None);
        assert_eq!(cut.text(), "> 2.5 ms");
    }
}
