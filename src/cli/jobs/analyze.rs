//! The command `analyze`.

use std::io;

use clap::Args;

use crate::api::Problem;
use crate::api::read::{FromInput as _, Input, Quota};
use crate::api::render::Format;
use crate::cli::requests::Stdin;
use crate::cli::session::{LocalJob, RequestText, Session};
use crate::endpoints::analyze::{AnalyzeRequest, Boards};

impl LocalJob for AnalyzeRequest {}

#[derive(Args)]
pub struct AnalyzeFlags {
    /// Print a record for each board and algorithm
    #[arg(long, conflicts_with = "json")]
    csv: bool,
}

pub fn analyze(session: &mut Session, flags: AnalyzeFlags) -> io::Result<()> {
    if flags.csv {
        session.format = Format::Csv;
    }
    let has_sizes = session.options.iter().any(|(name, _)| name == "sizes");
    let stdin = if has_sizes {
        Stdin::LeftAlone
    } else {
        Stdin::MayBeRequest
    };
    if let Some(text) = session.optional_text(stdin)?
        && let Some(analysis) = session.run(RequestText::only(&text), read_leniently)?
    {
        session.print(&analysis, None)?;
    }
    Ok(())
}

/// The command takes all the boards of a size that has fewer than `count`.
fn read_leniently(input: &Input, quota: &mut Quota) -> Result<AnalyzeRequest, Problem> {
    let mut request = AnalyzeRequest::read(input, quota)?;
    for set in &mut request.sets {
        if let Boards::Drawn { may_be_fewer, .. } = set {
            *may_be_fewer = true;
        }
    }
    Ok(request)
}
