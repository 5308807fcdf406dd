//! The command line.

mod ending;
mod healthcheck;
mod input;
mod interrupt;
mod jobs;
mod options;
mod printer;
mod progress;
mod requests;
mod save;
mod session;
mod variables;

use std::io::{self, Write};
use std::process::ExitCode;

use clap::{Args, CommandFactory, FromArgMatches, Parser, Subcommand};

use crate::http::{self, Address, Config};
use ending::Ending;
use options::{
    AnalyzeOptions, CheckOptions, CompareOptions, Fields, GenerateOptions, InspectOptions, Local,
    SolveOptions,
};
use printer::complain;
use session::Session;
use variables::{refuse_near_misses, with_variable};

const EXIT_CODES: &str = "Exit codes: 0 done, 1 unsolvable, 2 bad input, 3 no answer in time.\n\
    With several puzzles, 2 goes before 3, and 3 before 1. Ctrl-C prints the best so far, and saves nothing.";

/// The commands that run jobs, each with an example.
const JOBS: [(&str, &str); 7] = [
    ("solve", "echo '110 101 011' | flipflop solve --goal off"),
    (
        "batch",
        "flipflop batch boards.txt --goal off --solutions 0",
    ),
    (
        "generate",
        "flipflop generate --rows 5 --cols 5 --count 20 --min-moves 3 --max-moves 12 --unique --save pack.jsonl",
    ),
    ("check", "echo RRG/RGG | flipflop check --presses '0,0 0,2'"),
    ("inspect", "flipflop inspect --rows 5 --cols 5 --goal off"),
    (
        "compare",
        "echo 0000/0000/0000/0000 | flipflop compare --algorithms greedy,bfs",
    ),
    ("analyze", "flipflop analyze --sizes 2-5 --count 10"),
];

/// With no other users to protect, the limits on time are a day.
const DAY_MS: &str = "86400000";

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
    Solve {
        #[command(flatten)]
        files: jobs::SolveFiles,
        #[command(flatten)]
        local: Local<SolveOptions>,
    },
    /// Solve a file of several boards, with a line for each
    Batch(Local<SolveOptions>),
    /// Make solvable boards
    Generate {
        #[command(flatten)]
        files: jobs::GenerateFiles,
        #[command(flatten)]
        local: Local<GenerateOptions>,
    },
    /// Replay a player's presses, and give a hint
    Check(Local<CheckOptions>),
    /// Find out how many boards can be solved, and how hard they get
    Inspect(Local<InspectOptions>),
    /// Race the four classic algorithms on a board
    Compare(Local<CompareOptions>),
    /// Race them on many boards, of one size or several
    Analyze {
        #[command(flatten)]
        series: jobs::Series,
        #[command(flatten)]
        local: Local<AnalyzeOptions>,
    },
    /// Exit with 0 if the service on this host and port is alive
    Healthcheck(Address),
    /// Print the OpenAPI document
    Openapi,
    /// Print the licences of all that this program holds
    Licenses,
}

/// Runs the `flipflop` program with this process's arguments. It may exit the process.
pub fn run_program() -> ExitCode {
    // clap reads the top level's variables under every subcommand, so they are given only without
    // one.
    let command = Cli::command();
    let has_subcommand = std::env::args_os()
        .nth(1)
        .is_some_and(|first| command.find_subcommand(first).is_some());
    let command = if has_subcommand {
        command
    } else {
        command.mut_args(with_variable)
    };
    let command = ["serve", "healthcheck"]
        .into_iter()
        .fold(command, |command, name| {
            command.mut_subcommand(name, |command| command.mut_args(with_variable))
        });
    let command = JOBS.into_iter().fold(command, |command, (name, example)| {
        command.mut_subcommand(name, |job| {
            let job = ["max_timeout_ms", "max_analyze_ms"]
                .into_iter()
                .fold(job, |job, limit| {
                    job.mut_arg(limit, |flag| flag.default_value(DAY_MS))
                });
            let about = format!(
                "{}\n\nExample: {example}",
                job.get_about().map(ToString::to_string).unwrap_or_default()
            );
            job.long_about(about).after_help(EXIT_CODES)
        })
    });
    let cli = Cli::from_arg_matches(&command.get_matches()).unwrap_or_else(|error| error.exit());
    match cli.command.unwrap_or(Command::Serve(cli.config)) {
        Command::Serve(config) => serve(config),
        Command::Solve { files, local } => run(local, |session| jobs::solve(session, files)),
        Command::Batch(local) => run(local, jobs::batch),
        Command::Generate { files, local } => run(local, |session| jobs::generate(session, files)),
        Command::Check(local) => run(local, jobs::check),
        Command::Inspect(local) => run(local, jobs::inspect),
        Command::Compare(local) => run(local, jobs::compare),
        Command::Analyze { series, local } => run(local, |session| jobs::analyze(session, series)),
        Command::Healthcheck(address) => exit_code(healthcheck::probe(&address)),
        Command::Licenses => exit_code(quietly(io::stdout().write_all(http::NOTICES.as_bytes()))),
        Command::Openapi => exit_code(quietly(
            io::stdout().write_all(http::openapi_yaml().as_bytes()),
        )),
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
fn run(local: Local<impl Fields>, work: impl FnOnce(&mut Session) -> io::Result<()>) -> ExitCode {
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
    written.or_else(|error| {
        if error.kind() == io::ErrorKind::BrokenPipe {
            Ok(())
        } else {
            Err(error)
        }
    })
}
