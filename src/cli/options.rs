//! The flags of the commands that run jobs. Most name a request's field, and are read as that field is.

use std::path::PathBuf;

use clap::Args;

use crate::service::Resources;

/// Flags that stand for fields of the request.
pub trait Fields: Args {
    fn into_options(self) -> Vec<(String, String)>;
}

#[derive(Args)]
pub struct Local<F: Fields> {
    /// The file to read, in UTF-8 or UTF-16, or `-` for standard input. A command that needs a board reads that by default
    pub file: Option<PathBuf>,
    /// Print the API's answer, one line for each request
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    pub fields: F,
    #[command(flatten)]
    pub resources: Resources,
}

/// Declares a group of flags, with the groups that it includes.
macro_rules! options {
    ($group:ident, $heading:literal { $($(#[doc = $doc:literal])+ $name:ident $(= $bare:literal)?,)* } $(and $part:ident: $type:ty)*) => {
        #[derive(Args)]
        pub struct $group {
            $(
                $(#[doc = $doc])+
                #[arg(long, allow_hyphen_values = true, help_heading = $heading)]
                $(#[arg(num_args = 0..=1, require_equals = true, default_missing_value = $bare, value_name = "BOOL")])?
                $name: Option<String>,
            )*
            $(#[command(flatten)] $part: $type,)*
        }

        impl Fields for $group {
            fn into_options(self) -> Vec<(String, String)> {
                let own = [$((stringify!($name), self.$name)),*].into_iter().filter_map(|(name, value)| Some((name.into(), value?)));
                own$(.chain(self.$part.into_options()))*.collect()
            }
        }
    };
}

options!(GameOptions, "Puzzle" {
    /// A state, `any`, or a board. The default is the last state, which is on; the handheld game wants `off`
    goal,
    /// lights_out or flipflop
    game,
    /// How many states a cell has, 2 to 16
    states,
    /// The board's own symbols in state order, such as '#O', or words with commas between them
    symbols,
    /// The board's rows. With a board, it cuts one line into rows, and says that blank lines do not part boards
    rows,
    /// The board's columns. It too cuts one line into rows
    cols,
});

options!(RuleOptions, "Puzzle" {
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
} and game: GameOptions);

options!(ShapeOptions, "Puzzle" {
    /// The side of a hex board or a cube
    side,
    /// A board whose size and holes are kept, such as _00/000
    shape,
} and rules: RuleOptions);

options!(SolveOptions, "Answer" {
    /// The time for each request [default: 5000]
    timeout_ms,
    /// Count the optimal solutions, and list up to so many
    solutions,
    /// For an unsolvable board, find the fewest cells to change
    nearest = "true",
    /// Leave `presses` out of the JSON
    compact = "true",
} and rules: RuleOptions);

options!(CheckOptions, "Play" {
    /// The presses so far, as '0,0 1,2' for rows and columns, or as the numbers of buttons
    presses,
} and solve: SolveOptions);

options!(GenerateOptions, "Boards" {
    /// How many boards [default: 1]
    count,
    /// The minimum that each must have
    moves,
    /// With --max-moves: spread the minima evenly over this range [default: 1]
    min_moves,
    /// The highest minimum
    max_moves,
    /// Each board has exactly one optimal solution
    unique = "true",
    /// `symmetry`: no board is a rotation or reflection of another
    distinct,
    /// Fixes the boards
    seed,
    /// The time for them all [default: 5000]
    timeout_ms,
} and shape: ShapeOptions);

options!(InspectOptions, "Answer" {
    /// How many quiet patterns to list [default: 16]
    quiet,
    /// The time for it all [default: 5000]
    timeout_ms,
} and shape: ShapeOptions);

options!(RaceOptions, "Race" {
    /// Any of greedy, divide_and_conquer, backtracking and bfs, with commas between them
    algorithms,
    /// Backtracking prunes, BFS meets in the middle, and repeated presses cancel
    improved = "true",
    /// The most states that BFS may hold [default: 1000000]
    state_cap,
    /// Timed runs of each algorithm [default: 5]
    repeats,
    /// Whether greedy's answer stands in for an algorithm that hit a limit [default: true]
    fallback = "true",
} and game: GameOptions);

options!(CompareOptions, "Race" {
    /// The time for each algorithm [default: 10000, but 5000 for BFS]
    timeout_ms,
} and race: RaceOptions);

options!(AnalyzeOptions, "Race" {
    /// How many boards of each size, or all if there are fewer [default: 30]
    count,
    /// Fixes the boards
    seed,
    /// The time for each algorithm on each board [default: 200]
    timeout_ms,
} and race: RaceOptions);
