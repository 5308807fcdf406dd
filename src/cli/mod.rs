//! The command line.

mod healthcheck;
mod local;
mod options;
mod progress;

use std::io::{self, Write};
use std::process::ExitCode;

use clap::{Arg, CommandFactory, FromArgMatches, Parser, Subcommand};

use crate::api::request::{CompareRequest, SolveRequest};
use crate::http::{self, Address, Config};
use options::{CompareOptions, Local, SolveOptions};

/// Proves the fewest presses for Lights Out, FlipFlop and their relatives. With no command, serves.
#[derive(Parser)]
#[command(version, args_conflicts_with_subcommands = true)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    config: Config,
}

#[derive(Subcommand)]
enum Command {
    /// Serve the API and the page
    Serve(Config),
    /// Solve a board, a request, or JSON Lines of them
    #[command(after_help = local::EXIT_CODES)]
    Solve(Local<SolveOptions>),
    /// Race the four classic algorithms on a board
    #[command(after_help = local::EXIT_CODES)]
    Compare(Local<CompareOptions>),
    /// Exit with 0 if the service on this host and port is alive
    Healthcheck(Address),
    /// Print the OpenAPI document
    Openapi,
}

/// Gives a flag its `FLIPFLOP_*` variable.
fn with_variable(flag: Arg) -> Arg {
    let name = format!("FLIPFLOP_{}", flag.get_id().as_str().to_uppercase());
    // Kubernetes sets FLIPFLOP_PORT=tcp://… for a Service named flipflop, which is not meant for us.
    let is_set = |name: &str| std::env::var(name).is_ok_and(|value| !value.is_empty() && !value.starts_with("tcp://"));
    match flag.get_id() == "port" && !is_set(&name) {
        true if std::env::var_os("PORT").is_some_and(|port| port.is_empty()) => flag,
        true => flag.env("PORT"),
        false => flag.env(name),
    }
}

pub fn main() -> ExitCode {
    // clap reads the top level's variables under every subcommand, so they are given only without one.
    let command = Cli::command();
    let has_subcommand = std::env::args_os().nth(1).is_some_and(|first| command.find_subcommand(first).is_some());
    let command = if has_subcommand { command } else { command.mut_args(with_variable) };
    let command = ["serve", "healthcheck"]
        .into_iter()
        .fold(command, |command, name| command.mut_subcommand(name, |command| command.mut_args(with_variable)));
    let cli = Cli::from_arg_matches(&command.get_matches()).unwrap_or_else(|error| error.exit());
    let succeeded = |()| ExitCode::SUCCESS;
    let (outcome, failure) = match cli.command.unwrap_or(Command::Serve(cli.config)) {
        Command::Serve(config) => (http::serve(config).map(succeeded), 1),
        Command::Solve(options) => (local::run::<SolveRequest>(options), local::BAD_INPUT),
        Command::Compare(options) => (local::run::<CompareRequest>(options), local::BAD_INPUT),
        Command::Healthcheck(address) => (healthcheck::probe(&address).map(succeeded), 1),
        Command::Openapi => (quietly(io::stdout().write_all(http::openapi_yaml().as_bytes())).map(succeeded), 1),
    };
    outcome.unwrap_or_else(|error| {
        complain(error);
        failure.into()
    })
}

fn complain(message: impl std::fmt::Display) {
    let _ = writeln!(io::stderr(), "flipflop: {message}");
}

/// A reader that has had enough, as `head` has, is no error.
fn quietly(written: io::Result<()>) -> io::Result<()> {
    written.or_else(|error| if error.kind() == io::ErrorKind::BrokenPipe { Ok(()) } else { Err(error) })
}
