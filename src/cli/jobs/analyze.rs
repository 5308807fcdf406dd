//! The command `analyze`, which can go through a series of sizes.

use std::io::{self, Write};

use clap::Args;

use crate::api::Problem;
use crate::api::read::{FromInput as _, Input, Quota};
use crate::api::render::Format;
use crate::cli::printer::Out;
use crate::cli::progress::Ordinal;
use crate::cli::requests::Stdin;
use crate::cli::session::{Finished, LocalJob, RequestText, Session};
use crate::endpoints::analyze::{AnalyzeRequest, Boards, analysis_csv, growth_table};
use crate::race::MAX_SIDE;
use crate::service::Job;

impl LocalJob for AnalyzeRequest {}

/// A series may begin at a size that has fewer boards than `count`.
fn read_leniently(input: &Input, quota: &mut Quota) -> Result<AnalyzeRequest, Problem> {
    let mut request = AnalyzeRequest::read(input, quota)?;
    if let Boards::Drawn { may_be_fewer, .. } = &mut request.boards {
        *may_be_fewer = true;
    }
    Ok(request)
}

#[derive(Args)]
pub struct Series {
    /// Analyse each of these sizes, such as 2-6 or 3,4x5, and print how the times grow
    #[arg(long, value_delimiter = ',', value_parser = read_sizes)]
    #[arg(conflicts_with_all = ["rows", "cols"])]
    sizes: Vec<Sizes>,
    /// Print a record for each board and algorithm
    #[arg(long, conflicts_with = "json")]
    csv: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Size {
    rows: usize,
    cols: usize,
}

impl Size {
    fn square(side: usize) -> Self {
        Self {
            rows: side,
            cols: side,
        }
    }
}

/// What stands between two commas of `--sizes`.
#[derive(Clone)]
struct Sizes(Vec<Size>);

fn read_sizes(text: &str) -> Result<Sizes, String> {
    match sizes_in(text) {
        Some(sizes) if !sizes.is_empty() => Ok(Sizes(sizes)),
        _ => Err(format!(
            "write a side, a rising range such as 2-6, or rows by columns such as 4x5, from 1 to \
             {MAX_SIDE}"
        )),
    }
}

fn sizes_in(text: &str) -> Option<Vec<Size>> {
    if let Some((first, last)) = text.split_once('-') {
        let sides = read_side(first)?..=read_side(last)?;
        return Some(sides.map(Size::square).collect());
    }
    if let Some((rows, cols)) = text.split_once(['x', 'X', '×']) {
        return Some(vec![Size {
            rows: read_side(rows)?,
            cols: read_side(cols)?,
        }]);
    }
    Some(vec![Size::square(read_side(text)?)])
}

fn read_side(text: &str) -> Option<usize> {
    match text.trim().parse() {
        Ok(side @ 1..=MAX_SIDE) => Some(side),
        _ => None,
    }
}

pub fn analyze(session: &mut Session, series: Series) -> io::Result<()> {
    let stdin = if series.sizes.is_empty() {
        Stdin::MayBeRequest
    } else {
        Stdin::LeftAlone
    };
    let Some(text) = session.optional_text(stdin)? else {
        return Ok(());
    };
    let format = if series.csv {
        Format::Csv
    } else {
        session.format
    };
    let runs = options_of_each_run(&series, &session.options);
    let count = runs.len();

    let mut answers = Vec::new();
    for (before, options) in runs.into_iter().enumerate() {
        let ordinal = Ordinal { before, count };
        session.options = options;
        let request = RequestText {
            text: &text,
            line: None,
            ordinal,
        };
        let Some(analysis) = session.run(request, read_leniently)? else {
            break;
        };
        session
            .printer
            .print(|out| write_analysis(&analysis, format, ordinal, out))?;
        answers.push(analysis.answer);
    }

    if answers.len() > 1 && is_for_people(format) {
        session.printer.print(|out| growth_table(&answers, out))?;
    }
    Ok(())
}

/// There is a run for each size of the series, or else just one.
fn options_of_each_run(series: &Series, shared: &[(String, String)]) -> Vec<Vec<(String, String)>> {
    if series.sizes.is_empty() {
        return vec![shared.to_vec()];
    }
    let mut runs = Vec::new();
    for size in series.sizes.iter().flat_map(|sizes| &sizes.0) {
        let mut options = shared.to_vec();
        options.push(("rows".into(), size.rows.to_string()));
        options.push(("cols".into(), size.cols.to_string()));
        runs.push(options);
    }
    runs
}

fn write_analysis(
    analysis: &Finished<AnalyzeRequest>,
    format: Format,
    ordinal: Ordinal,
    out: &mut Out,
) -> io::Result<()> {
    let Finished { job, answer } = analysis;
    if format == Format::Csv && ordinal.before > 0 {
        // The whole series has one header, which the first run wrote.
        return analysis_csv(answer, job.options.improved, out);
    }
    job.write(answer, format, out)?;
    if ordinal.count > 1 && is_for_people(format) {
        writeln!(out)?;
    }
    Ok(())
}

fn is_for_people(format: Format) -> bool {
    matches!(format, Format::Text | Format::Coloured)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_size_is_a_side_a_range_or_rows_by_columns() {
        assert_eq!(sizes_in("3"), Some(vec![Size::square(3)]));
        assert_eq!(
            sizes_in("2-3"),
            Some(vec![Size::square(2), Size::square(3)])
        );
        assert_eq!(sizes_in("4x5"), Some(vec![Size { rows: 4, cols: 5 }]));
        for refused in ["0", "11", "3-2", "4x", ""] {
            assert!(read_sizes(refused).is_err(), "{refused}");
        }
    }
}
