//! What each command does beside running its route's job. The simple ones are in this file.

mod analyze;
mod batch;
mod generate;
mod mend;
mod resave;
mod revise;
mod sheet;
mod solve;
mod unescape;

use std::io;
use std::time::Duration;

use crate::cli::ending::Ending;
use crate::cli::requests::Stdin;
use crate::cli::session::{LocalJob, RequestText, Session};
use crate::endpoints::check::{CheckAnswer, CheckRequest};
use crate::endpoints::compare::{CompareAnswer, CompareRequest};
use crate::endpoints::inspect::InspectRequest;

pub use analyze::{AnalyzeFlags, analyze};
pub use batch::{BatchFiles, batch};
pub use generate::{GenerateFiles, generate};
pub use solve::{SolveFlags, solve};

impl LocalJob for CheckRequest {
    fn ending(answer: &CheckAnswer) -> Ending {
        Ending::from(answer.remaining.status).with_par(answer.par_holds)
    }
}

impl LocalJob for CompareRequest {
    fn ending(answer: &CompareAnswer) -> Ending {
        Ending::from(answer.reference.status).with_par(answer.par_holds)
    }

    fn longest(&self) -> Option<Duration> {
        Some(self.racing_time())
    }
}

impl LocalJob for InspectRequest {}

pub fn inspect(session: &mut Session) -> io::Result<()> {
    if let Some(text) = session.optional_text(Stdin::MayBeRequest)? {
        session.answer::<InspectRequest>(RequestText::only(&text))?;
    }
    Ok(())
}

pub fn check(session: &mut Session) -> io::Result<()> {
    answer_each::<CheckRequest>(session)
}

pub fn compare(session: &mut Session) -> io::Result<()> {
    answer_each::<CompareRequest>(session)
}

fn answer_each<C: LocalJob>(session: &mut Session) -> io::Result<()> {
    session.each_request(|session, request| {
        session.answer::<C>(request)?;
        Ok(())
    })?;
    Ok(())
}
