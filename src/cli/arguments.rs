//! The commands and their flags, and the reading of this process's arguments.

use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};

use super::jobs;
use super::options::{Local, OnBoard};
use super::variables::with_variable;
use crate::api::Limits;
use crate::endpoints::analyze::AnalyzeRequest;
use crate::endpoints::batch::BatchRequest;
use crate::endpoints::check::CheckRequest;
use crate::endpoints::compare::CompareRequest;
use crate::endpoints::generate::GenerateRequest;
use crate::endpoints::inspect::InspectRequest;
use crate::endpoints::solve::SolveRequest;
use crate::http::{Address, Config};

const EXIT_CODES: &str = "Exit codes: 0 done, 1 unsolvable or a wrong par, 2 bad input, 3 no answer in time.\n\
    With several puzzles, the code is 2 if any had it, else 3 if any had it, else 1 if any had it. \
    Ctrl-C prints the best so far, and saves nothing.";

/// The commands that run jobs, each with an example.
const JOBS: [(&str, &str); 7] = [
    ("solve", "flipflop solve --board '110 101 011' --goal off"),
    (
        "batch",
        "flipflop batch boards.txt --goal off --solutions 0",
    ),
    (
        "generate",
        "flipflop generate --rows 5 --cols 5 --count 20 --min-moves 3 --max-moves 12 \
         --unique --save pack.jsonl",
    ),
    (
        "check",
        "flipflop check --board RRG/RGG --presses '0,0 0,2'",
    ),
    ("inspect", "flipflop inspect --rows 5 --cols 5 --goal off"),
    (
        "compare",
        "flipflop compare --board 0000/0000/0000/0000 --algorithms greedy,bfs",
    ),
    ("analyze", "flipflop analyze --sizes 2-5 --count 10"),
];

/// The flags of the service that `flipflop --help` shows. It takes all the others too.
const COMMON_FLAGS: [&str; 6] = [
    "host",
    "port",
    "api_key",
    "api_key_file",
    "threads",
    "memory_budget_mb",
];

const MORE_HELP: &str = "With no command, flipflop serves. `flipflop serve --help` has all the \
    service's flags and limits, and the variable that sets each. Every other command has a \
    --help of its own.";

/// With no other users to protect, a command has these limits at their upper ends.
const LIFTED_LIMITS: [&str; 8] = [
    "max_timeout_ms",
    "max_analyze_ms",
    "max_analyze",
    "max_batch",
    "max_generate",
    "max_exclude",
    "max_cells",
    "max_body_bytes",
];

const LIMITS_HELP: &str = "The limits that `flipflop serve --help` lists are flags here too.";

/// Proves the fewest presses for Lights Out, FlipFlop and their relatives.
#[derive(Parser)]
#[command(version, args_conflicts_with_subcommands = true, after_help = MORE_HELP)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    config: Config,
}

#[derive(Subcommand)]
pub enum Command {
    /// Serve the API and the page
    Serve(Config),
    /// Solve a board, a request, or JSON Lines of them
    Solve {
        #[command(flatten)]
        flags: jobs::SolveFlags,
        #[command(flatten)]
        local: OnBoard<SolveRequest>,
    },
    /// Solve a file of several boards, with a line for each
    Batch {
        #[command(flatten)]
        files: jobs::BatchFiles,
        #[command(flatten)]
        local: Local<BatchRequest>,
    },
    /// Make solvable boards
    Generate {
        #[command(flatten)]
        files: jobs::GenerateFiles,
        #[command(flatten)]
        local: Local<GenerateRequest>,
    },
    /// Replay a player's presses, and give a hint
    Check(OnBoard<CheckRequest>),
    /// Find out how many boards can be solved, and how hard they get
    Inspect(Local<InspectRequest>),
    /// Race the four classic algorithms on a board
    Compare(OnBoard<CompareRequest>),
    /// Race them on many boards, of one size or several
    Analyze {
        #[command(flatten)]
        flags: jobs::AnalyzeFlags,
        #[command(flatten)]
        local: Local<AnalyzeRequest>,
    },
    /// Exit with 0 if the service on this host and port is alive
    Healthcheck(Address),
    /// Print the OpenAPI document
    Openapi,
    /// Print the third-party licences
    Licenses,
}

/// The command that was asked for. On bad arguments, `--help` or `--version`, this prints what is
/// due and exits.
pub fn read() -> Command {
    let mut parser = with_variables(Cli::command()).mut_args(shown_if_common);
    for (name, example) in JOBS {
        parser = parser.mut_subcommand(name, |job| as_local_job(job, example));
    }
    let cli = Cli::from_arg_matches(&parser.get_matches()).unwrap_or_else(|error| error.exit());
    cli.command.unwrap_or(Command::Serve(cli.config))
}

/// Keeps the top level's help to one screen.
fn shown_if_common(flag: clap::Arg) -> clap::Arg {
    let is_common = COMMON_FLAGS.contains(&flag.get_id().as_str());
    flag.hide(!is_common).hide_env(true).help_heading(None)
}

/// Lets the service's flags be set by variables.
fn with_variables(mut parser: clap::Command) -> clap::Command {
    // clap would read the top level's variables under every subcommand too, and a bad `PORT` would
    // then stop `solve`. So the top level gets them only if no subcommand is named.
    let first_argument = std::env::args_os().nth(1);
    let has_subcommand =
        first_argument.is_some_and(|first| parser.find_subcommand(first).is_some());
    if !has_subcommand {
        parser = parser.mut_args(with_variable);
    }
    for name in ["serve", "healthcheck"] {
        parser = parser.mut_subcommand(name, |command| command.mut_args(with_variable));
    }
    parser
}

/// Lifts the limits of a command that runs jobs, and gives it the rest of its help.
fn as_local_job(mut job: clap::Command, example: &str) -> clap::Command {
    for &(limit, upper_end) in Limits::UPPER_ENDS {
        job = job.mut_arg(limit, |flag| flag.hide(true));
        if LIFTED_LIMITS.contains(&limit) {
            job = job.mut_arg(limit, |flag| flag.default_value(upper_end.to_string()));
        }
    }
    let about = job.get_about().expect("each command has a doc comment");
    let about = format!("{about}\n\nExample: {example}");
    job.before_help(about)
        .help_template("{before-help}{usage-heading} {usage}\n\n{all-args}{after-help}")
        .after_help(format!("{LIMITS_HELP}\n\n{EXIT_CODES}"))
}
