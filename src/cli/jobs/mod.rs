//! What each command does beside running its route's job. The simple ones are in this file.

mod analyze;
mod generate;
mod solve;

use std::io;
use std::time::Duration;

pub use analyze::{Series, analyze};
pub use generate::{GenerateFiles, generate};
pub use solve::{SolveFiles, solve};

use super::ending::Ending;
use super::session::{Command, Request, Session};
use crate::api::answer::{BatchAnswer, BatchResult, CheckAnswer, CompareAnswer};
use crate::api::request::{BatchRequest, CheckRequest, CompareRequest, InspectRequest};

impl Command for BatchRequest {
    fn ending(answer: &BatchAnswer) -> Ending {
        let ending = |result: &BatchResult| match result.status() {
            Ok(status) => Ending::from(status),
            Err(problem) => Ending::from(problem),
        };
        let gravest = answer.results.iter().map(ending).max();
        gravest.unwrap_or(Ending::Solved)
    }
}

impl Command for CheckRequest {
    fn ending(answer: &CheckAnswer) -> Ending {
        answer.remaining.status.into()
    }
}

impl Command for CompareRequest {
    fn ending(answer: &CompareAnswer) -> Ending {
        answer.reference.status.into()
    }

    fn longest(&self) -> Option<Duration> {
        Some(self.racing_time())
    }
}

impl Command for InspectRequest {}

pub fn batch(session: &mut Session) -> io::Result<()> {
    if let Some(text) = session.text()? {
        session.answer::<BatchRequest>(Request::only(&text))?;
    }
    Ok(())
}

pub fn inspect(session: &mut Session) -> io::Result<()> {
    if let Some(text) = session.text_if_named()? {
        session.answer::<InspectRequest>(Request::only(&text))?;
    }
    Ok(())
}

pub fn check(session: &mut Session) -> io::Result<()> {
    answer_each::<CheckRequest>(session)
}

pub fn compare(session: &mut Session) -> io::Result<()> {
    answer_each::<CompareRequest>(session)
}

fn answer_each<C: Command>(session: &mut Session) -> io::Result<()> {
    session.each_request(|session, request| {
        session.answer::<C>(request)?;
        Ok(())
    })?;
    Ok(())
}
