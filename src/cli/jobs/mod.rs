//! What each command does beside running its route's job. The simple ones are in this file.

mod analyze;
mod batch;
mod generate;
mod mend;
mod resave;
mod solve;

use std::io;
use std::time::Duration;

pub use analyze::{Series, analyze};
pub use batch::{BatchFiles, batch};
pub use generate::{GenerateFiles, generate};
pub use solve::{SolveFiles, solve};

use super::ending::Ending;
use super::requests::Stdin;
use super::session::{Command, Request, Session};
use crate::api::answer::{CheckAnswer, CompareAnswer};
use crate::api::request::{CheckRequest, CompareRequest, InspectRequest};

impl Command for CheckRequest {
    fn ending(answer: &CheckAnswer) -> Ending {
        Ending::from(answer.remaining.status).with_par(answer.par_holds)
    }
}

impl Command for CompareRequest {
    fn ending(answer: &CompareAnswer) -> Ending {
        Ending::from(answer.reference.status).with_par(answer.par_holds)
    }

    fn longest(&self) -> Option<Duration> {
        Some(self.racing_time())
    }
}

impl Command for InspectRequest {}

pub fn inspect(session: &mut Session) -> io::Result<()> {
    if let Some(text) = session.optional_text(Stdin::MayBeRequest)? {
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
