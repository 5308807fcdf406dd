//! The command line. `arguments` reads it, a [`Session`] runs the jobs that it asks for, and `jobs`
//! has what each command adds to its route.

mod arguments;
mod destination;
mod ending;
mod explain;
mod healthcheck;
mod input;
mod interrupt;
mod jobs;
mod options;
mod outputs;
mod printer;
mod progress;
mod replace;
mod requests;
mod save;
mod session;
mod text_file;
mod variables;
mod waiting;

use std::io::{self, Write};
use std::process::ExitCode;

use clap::Args;

use crate::api::read::Declared;
use crate::http::{self, Config};
use arguments::Command;
use ending::Ending;
use options::Local;
use printer::complain;
use session::Session;
use variables::refuse_near_misses;

/// Runs the `flipflop` program with this process's arguments. It may exit the process.
pub fn run_program() -> ExitCode {
    match arguments::read() {
        Command::Serve(config) => serve(config),
        Command::Solve { flags, local } => {
            run(local.into_local(), |session| jobs::solve(session, flags))
        }
        Command::Batch { files, local } => run(local, |session| jobs::batch(session, files)),
        Command::Generate { files, local } => run(local, |session| jobs::generate(session, files)),
        Command::Check(local) => run(local.into_local(), jobs::check),
        Command::Inspect(local) => run(local, jobs::inspect),
        Command::Compare(local) => run(local.into_local(), jobs::compare),
        Command::Analyze { flags, local } => run(local, |session| jobs::analyze(session, flags)),
        Command::Healthcheck(address) => exit_code(healthcheck::probe(&address)),
        Command::Licenses => print(http::NOTICES),
        Command::Openapi => print(http::openapi_yaml()),
    }
}

fn serve(config: Config) -> ExitCode {
    let flags = Config::augment_args(clap::Command::new("serve"));
    if let Err(message) = refuse_near_misses(&flags) {
        complain(message);
        return Ending::BadInput.into();
    }
    exit_code(http::serve(config))
}

fn print(text: &str) -> ExitCode {
    let written = io::stdout().write_all(text.as_bytes());
    exit_code(quietly(written))
}

/// The exit code of a command that runs no job.
fn exit_code(outcome: io::Result<()>) -> ExitCode {
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            complain(error);
            ExitCode::FAILURE
        }
    }
}

/// Runs a command that runs jobs.
fn run(local: Local<impl Declared>, work: impl FnOnce(&mut Session) -> io::Result<()>) -> ExitCode {
    let mut session = match Session::new(local) {
        Ok(session) => session,
        Err(error) => {
            complain(error);
            return Ending::BadInput.into();
        }
    };
    if let Err(error) = quietly(work(&mut session)) {
        session.fail(error);
    }
    session.end()
}

/// A reader that has had enough, as `head` has, is no error.
fn quietly(written: io::Result<()>) -> io::Result<()> {
    match written {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        written => written,
    }
}
