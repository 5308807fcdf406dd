//! The answer of analyze, as tables for people.

use std::io::{self, Write};

use super::answer::{AnalyzeAnswer, Growth, Summary};
use crate::api::render::table::{Column, duration, shown, table};
use crate::api::render::words::{BOARD, counted};
use crate::endpoints::compare::time_limits;
use crate::race::RaceOptions;

/// A time under a nanosecond is too small to divide by.
const LEAST_BASE_US: f64 = 0.001;

const ANALYSIS_COLUMNS: [Column; 7] = [
    Column::left("algorithm", 18),
    Column::right("finished", 8),
    Column::right("at a limit", 10),
    Column::right("mean moves", 10),
    Column::right("median time", 11),
    Column::right("mean cpu", 9),
    Column::right("median work", 11),
];

/// Writes a table for all the boards, or else one for each size and then their growth.
pub fn write(
    answer: &AnalyzeAnswer,
    options: &RaceOptions,
    out: &mut impl Write,
) -> io::Result<()> {
    let conclusion = &answer.conclusion;
    let title = |count, rows, cols| match conclusion.seed {
        Some(seed) => format!(
            "{} of {rows}×{cols} from seed {seed}",
            counted(count, BOARD)
        ),
        None => counted(count, BOARD),
    };
    if let Some(growth) = &conclusion.growth {
        for size in growth {
            let title = title(size.count, size.rows, size.cols);
            summary_table(&title, &size.summary, size.count, out)?;
        }
        growth_table(growth, out)?;
    } else if let Some(first) = answer.boards.first() {
        let count = answer.boards.len();
        let title = title(count, first.reference.rows, first.reference.cols);
        summary_table(&title, &conclusion.summary, count, out)?;
    }

    writeln!(out, "{}", time_limits(options))?;
    let was_cut_short = |summary: &Summary| summary.outcomes.at_a_limit() > 0;
    if conclusion.summary.iter().any(was_cut_short) {
        writeln!(
            out,
            "Mean moves cover only the boards that an algorithm solved, so the means may not compare."
        )?;
    }
    if conclusion.truncated {
        writeln!(out, "It was stopped before the last board.")?;
    }
    Ok(())
}

fn summary_table(
    title: &str,
    summaries: &[Summary],
    boards: usize,
    out: &mut impl Write,
) -> io::Result<()> {
    writeln!(out, "{title}\n")?;
    let rows = summaries.iter().map(|summary| summary_row(summary, boards));
    table(&ANALYSIS_COLUMNS, rows, out)?;
    writeln!(out)
}

fn summary_row(summary: &Summary, boards: usize) -> [String; 7] {
    let at_a_limit = summary.outcomes.at_a_limit();
    [
        summary.algorithm.name().into(),
        (boards - at_a_limit).to_string(),
        at_a_limit.to_string(),
        shown(summary.mean_moves, |moves| format!("{moves:.1}")),
        shown(summary.median_us, duration),
        shown(summary.time, |time| duration(time.cpu_us)),
        shown(summary.median_work, |work| format!("{work:.0}")),
    ]
}

/// Writes how the median time grows from each size to the next, if there are several.
fn growth_table(growth: &[Growth], out: &mut impl Write) -> io::Result<()> {
    if growth.len() < 2 {
        return Ok(());
    }
    writeln!(
        out,
        "Median time, and its factor over the size before. > marks a limit.\n"
    )?;
    write!(out, "size ")?;
    for summary in &growth[0].summary {
        write!(out, "{:>20}", summary.algorithm.name())?;
    }
    writeln!(out, "{:>20}", "exact")?;

    let mut times_before: Vec<MedianTime> = Vec::new();
    for size in growth {
        let times = median_times(size);
        let mut line = format!("{:5}", format!("{}×{}", size.rows, size.cols));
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
    writeln!(out)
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
fn median_times(size: &Growth) -> Vec<MedianTime> {
    let mut times = Vec::new();
    for summary in &size.summary {
        times.push(MedianTime {
            micros: summary.median_us,
            is_cut_short: 2 * summary.outcomes.at_a_limit() >= size.count,
        });
    }
    times.push(MedianTime {
        micros: Some(size.exact_us),
        is_cut_short: false,
    });
    times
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
