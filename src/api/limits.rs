//! The limits on a request. Each is a flag, and `/v1/info` shows it under the same name.

use std::fmt;

use clap::builder::RangedU64ValueParser;

/// A limit as an error shows it: with its flag, if it has one.
#[derive(Clone, Copy)]
pub struct Limit {
    pub most: usize,
    /// Its name in [`Limits`], from which the flag is spelt.
    field: Option<&'static str>,
}

impl From<usize> for Limit {
    fn from(most: usize) -> Self {
        Self { most, field: None }
    }
}

impl Limit {
    /// The same flag, for a limit that follows from it.
    pub fn derived(self, most: usize) -> Self {
        Self { most, ..self }
    }
}

impl fmt::Display for Limit {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}", self.most)?;
        if let Some(field) = self.field {
            write!(f, " (--{})", field.replace('_', "-"))?;
        }
        Ok(())
    }
}

/// Declares [`Limits`]. Each entry becomes a flag with its help and its range, a field with its
/// default, and a method of the same name that gives the field as a [`Limit`].
macro_rules! limits {
    ($($(#[doc = $doc:literal])+ $name:ident = $default:expr, up to $most:expr;)+) => {
        #[derive(Clone, Debug, clap::Args, serde::Serialize, utoipa::ToSchema)]
        #[command(next_help_heading = "Limits")]
        pub struct Limits {
            $(
                $(#[doc = $doc])+
                #[arg(long, value_name = "N", default_value_t = $default)]
                #[arg(value_parser = RangedU64ValueParser::<usize>::new().range(1..=$most))]
                #[schema(value_type = isize)]
                pub $name: usize,
            )+
        }

        impl Limits {
            /// The name of each limit, and the most that it can be set to.
            pub const UPPER_ENDS: &[(&str, u64)] = &[$((stringify!($name), $most)),+];

            $(
                pub fn $name(&self) -> Limit {
                    Limit { most: self.$name, field: Some(stringify!($name)) }
                }
            )+
        }

        impl Default for Limits {
            fn default() -> Self {
                Self { $($name: $default),+ }
            }
        }
    };
}

// The upper ends keep every index and sum within its type.
limits! {
    /// Bytes in a request's body
    max_body_bytes = 16 << 20, up to 1 << 30;
    /// Rows, and columns, of a plain board with 2 or 3 states
    max_plain_side = 2048, up to 8192;
    /// The side of the largest square board under any other rules. Any shape may have as many cells
    max_general_side = 256, up to 2048;
    /// The side of the largest square board with the pattern `row_column`
    max_row_column_side = 64, up to 512;
    /// Buttons in `buttons` or `masks`, and cells in a Flip game ID
    max_buttons = 4096, up to 65_536;
    /// Steps that all the `buttons` or `masks` make together
    max_button_entries = 1_000_000, up to 100_000_000;
    /// Cells, without the holes, outside the mode `free`
    max_mode_cells = 64, up to 64;
    /// Pairs in `edges`
    max_edges = 500_000, up to 50_000_000;
    /// Offsets in a pattern
    max_offsets = 64, up to 1024;
    /// How far an offset may reach on any board. On a larger one, it may reach across
    max_offset_reach = 8, up to 127;
    /// Cells in one request or answer, all boards together
    max_cells = 4_194_304, up to 1 << 31;
    /// The largest `timeout_ms`
    max_timeout_ms = 60_000, up to 86_400_000;
    /// Puzzles in a batch
    max_batch = 10_000, up to 1_000_000_000;
    /// Boards from one call to generate
    max_generate = 1000, up to 1_000_000_000;
    /// The largest `solutions`, and the largest `quiet`
    max_listed = 1000, up to 1_000_000;
    /// Cells of rules to inspect
    max_inspect_cells = 65_536, up to 1 << 20;
    /// Boards in an analysis
    max_analyze = 1000, up to 100_000;
    /// Milliseconds that an analysis may take
    max_analyze_ms = 300_000, up to 86_400_000;
    /// The largest `repeats`
    max_repeats = 1000, up to 1_000_000;
    /// The largest `state_cap`
    max_state_cap = 10_000_000, up to 100_000_000;
    /// Bytes in a puzzle's `id`, and in a word of `symbols`
    max_name_bytes = 256, up to 65_536;
    /// Bytes in a puzzle's `meta`
    max_meta_bytes = 65_536, up to 1 << 30;
    /// Boards that generate is to exclude
    max_exclude = 1_000_000, up to 100_000_000;
    /// Presses to check
    max_presses = 1_000_000, up to 100_000_000;
    /// The largest `times` of a press
    max_times = 255, up to 1_000_000;
}

impl Limits {
    /// How many grids each puzzle of a request may list, as its optimal solutions or its quiet
    /// patterns, if it `asked` for so many. One is always allowed.
    ///
    /// A grid has a cell for each button, and `buttons` counts those of all the request's puzzles. So
    /// the number depends on the request alone, and not on which of its puzzles are solved in time.
    pub fn most_grids(&self, asked: usize, buttons: usize) -> usize {
        let fitting = self.max_cells / buttons.max(1);
        asked.min(fitting.max(1))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lists_are_cut_to_the_limit_but_keep_one_grid() {
        let limits = Limits {
            max_cells: 100,
            ..Limits::default()
        };
        assert_eq!(limits.most_grids(3, 25), 3);
        assert_eq!(limits.most_grids(9, 25), 4);
        assert_eq!(limits.most_grids(9, 101), 1);
        assert_eq!(limits.most_grids(0, 25), 0);
    }
}
