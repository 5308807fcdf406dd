//! The flags of the commands that run jobs. Most stand for a field of the request: they come from
//! its declaration, and are read as it is in a query string.

use std::marker::PhantomData;
use std::path::PathBuf;

use clap::{Arg, ArgMatches, Args, Command, FromArgMatches};

use crate::api::read::{Declaration, Declared};
use crate::service::Resources;

#[derive(Args)]
pub struct Local<R: Declared> {
    /// The file to read, in UTF-8 or UTF-16, or `-` for standard input. That is the default, but
    /// for generate, inspect and analyze only if it is piped in and no flag gives a size or rules
    pub file: Option<PathBuf>,
    /// Print the API's answer, one line for each request
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    pub fields: FlagsOf<R>,
    #[command(flatten)]
    pub resources: Resources,
    /// The input itself, in place of a file.
    #[arg(skip)]
    pub text: Option<String>,
}

/// The flags of a command that takes one board.
#[derive(Args)]
pub struct OnBoard<R: Declared> {
    /// The board itself, in place of a file: 110/101/011, or '110 101 011'
    #[arg(long, conflicts_with = "file", allow_hyphen_values = true)]
    board: Option<String>,
    #[command(flatten)]
    local: Local<R>,
}

impl<R: Declared> OnBoard<R> {
    pub fn into_local(self) -> Local<R> {
        Local {
            text: self.board,
            ..self.local
        }
    }
}

/// The flags that the request `R` declares.
pub struct FlagsOf<R> {
    /// The name and the text of each field that is given.
    pub options: Vec<(String, String)>,
    request: PhantomData<R>,
}

impl<R: Declared> Args for FlagsOf<R> {
    fn augment_args(command: Command) -> Command {
        command.args(R::declarations().iter().filter_map(flag_of))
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
        for field in R::declarations() {
            if field.help().is_some()
                && let Some(text) = matches.get_one::<String>(field.name)
            {
                self.options.push((field.name.into(), text.clone()));
            }
        }
        Ok(())
    }
}

fn flag_of(field: &Declaration) -> Option<Arg> {
    let flag = Arg::new(field.name)
        .long(field.name.replace('_', "-"))
        .help(field.help()?)
        .help_heading(field.heading)
        // A symbol may be a hyphen, as in `--symbols -x`.
        .allow_hyphen_values(true);
    if !field.is_switch {
        return Some(flag.value_name(field.name.to_uppercase()));
    }
    // A switch's value needs `=`, or else `--wrap board.txt` would take the file for one.
    let switch = flag
        .value_name("BOOL")
        .num_args(0..=1)
        .require_equals(true)
        .default_missing_value("true");
    Some(switch)
}
