//! The flags of the commands that run jobs. Most stand for a field of the request: they come from
//! its declaration, and are read as it is in a query string.

use std::marker::PhantomData;
use std::path::PathBuf;

use clap::{Arg, ArgMatches, Args, Command, FromArgMatches};

use crate::api::read::{Declared, Flag};
use crate::endpoints::analyze::AnalyzeRequest;
use crate::endpoints::batch::BatchRequest;
use crate::endpoints::check::CheckRequest;
use crate::endpoints::compare::CompareRequest;
use crate::endpoints::generate::GenerateRequest;
use crate::endpoints::inspect::InspectRequest;
use crate::endpoints::solve::SolveRequest;
use crate::service::Resources;

pub type SolveFlags = FlagsOf<SolveRequest>;
pub type BatchFlags = FlagsOf<BatchRequest>;
pub type CheckFlags = FlagsOf<CheckRequest>;
pub type GenerateFlags = FlagsOf<GenerateRequest>;
pub type InspectFlags = FlagsOf<InspectRequest>;
pub type CompareFlags = FlagsOf<CompareRequest>;
pub type AnalyzeFlags = FlagsOf<AnalyzeRequest>;

#[derive(Args)]
pub struct Local<F: Fields> {
    /// The file to read, in UTF-8 or UTF-16, or `-` for standard input. That is the default, but
    /// for generate, inspect and analyze only if it is piped in and no flag gives a size or rules
    pub file: Option<PathBuf>,
    /// Print the API's answer, one line for each request
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    pub fields: F,
    #[command(flatten)]
    pub resources: Resources,
}

/// Flags that stand for fields of the request.
pub trait Fields: Args {
    /// The name and the text of each field that is given.
    fn into_options(self) -> Vec<(String, String)>;
}

/// The flags that the request `R` declares.
pub struct FlagsOf<R> {
    options: Vec<(String, String)>,
    request: PhantomData<R>,
}

impl<R: Declared> Fields for FlagsOf<R> {
    fn into_options(self) -> Vec<(String, String)> {
        self.options
    }
}

impl<R: Declared> Args for FlagsOf<R> {
    fn augment_args(command: Command) -> Command {
        command.args(R::flags().map(argument))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl<R: Declared> FromArgMatches for FlagsOf<R> {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let mut flags = Self {
            options: Vec::new(),
            request: PhantomData,
        };
        flags.update_from_arg_matches(matches)?;
        Ok(flags)
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        for flag in R::flags() {
            if let Some(text) = matches.get_one::<String>(flag.field) {
                self.options.push((flag.field.into(), text.clone()));
            }
        }
        Ok(())
    }
}

fn argument(flag: Flag) -> Arg {
    let argument = Arg::new(flag.field)
        .long(flag.field.replace('_', "-"))
        .help(flag.help)
        .help_heading(flag.heading)
        // A symbol may be a hyphen, as in `--symbols -x`.
        .allow_hyphen_values(true);
    if !flag.is_switch {
        return argument.value_name(flag.field.to_uppercase());
    }
    // A switch's value needs `=`, or else `--wrap board.txt` would take the file for one.
    argument
        .value_name("BOOL")
        .num_args(0..=1)
        .require_equals(true)
        .default_missing_value("true")
}
