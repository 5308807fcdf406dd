//! The flags of `solve` and `compare`. Each names a request's field, and is read as that field is.

use std::path::PathBuf;

use clap::Args;

use crate::service::Resources;

/// Flags that stand for fields of the request.
pub trait Fields: Args {
    fn into_options(self) -> Vec<(String, String)>;
}

#[derive(Args)]
pub struct Local<F: Fields> {
    /// The file to read, in UTF-8 or UTF-16; by default, or for `-`, standard input
    pub file: Option<PathBuf>,
    /// Print the API's answer, one line for each puzzle
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    pub game: GameOptions,
    #[command(flatten)]
    pub fields: F,
    #[command(flatten)]
    pub resources: Resources,
}

macro_rules! options {
    ($group:ident { $($(#[doc = $doc:literal])+ $name:ident $(= $bare:literal)?,)+ }) => {
        #[derive(Args)]
        pub struct $group {
            $(
                $(#[doc = $doc])+
                #[arg(long, allow_hyphen_values = true)]
                $(#[arg(num_args = 0..=1, require_equals = true, default_missing_value = $bare, value_name = "BOOL")])?
                $name: Option<String>,
            )+
        }

        impl Fields for $group {
            fn into_options(self) -> Vec<(String, String)> {
                let fields = [$((stringify!($name), self.$name)),+];
                fields.into_iter().filter_map(|(name, value)| Some((name.into(), value?))).collect()
            }
        }
    };
}

options!(GameOptions {
    /// A state, or `any`. The default is the last state, which is on; the handheld game wants `off`
    goal,
    /// lights_out or flipflop
    game,
    /// How many states a cell has, 2 to 16
    states,
    /// The board's own symbols in state order, such as '#O', or words with commas between them
    symbols,
    /// The board's rows. It cuts one line into rows, and says that blank lines do not part boards
    rows,
    /// The board's columns. It too cuts one line into rows
    cols,
});

options!(SolveOptions {
    /// Which cells may be pressed: free, lit, unlit or alternate
    mode,
    /// With --mode alternate, the kind of the first press: lit or unlit
    first,
    /// grid, hex, hex_odd_rows, hex_even_rows or cube
    layout,
    /// plus, diagonal, square, knight, row_column or neighbours
    pattern,
    /// Opposite edges meet
    wrap = "true",
    /// The time for each puzzle [default: 5000]
    timeout_ms,
    /// Leave `presses` out of the JSON
    compact = "true",
});

options!(CompareOptions {
    /// Backtracking prunes, BFS meets in the middle, and repeated presses cancel
    improved = "true",
    /// The time for each algorithm [default: 10000, but 5000 for BFS]
    timeout_ms,
    /// The most states that BFS may hold [default: 1000000]
    state_cap,
    /// Timed runs of each algorithm [default: 5]
    repeats,
    /// Whether greedy's answer stands in for an algorithm that hit a limit [default: true]
    fallback = "true",
});
