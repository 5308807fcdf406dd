//! Keeps a command from writing to a file that it reads, or twice to one file.
//!
//! Each output is noted before any input is read. From then on no input may be the same file,
//! unless the command is one that mends it or adds to it.

use std::io;
use std::path::Path;

use super::destination::{Destination, Identity};

pub const STDOUT: &str = "standard output";

/// The files that a command writes, which therefore cannot be its input.
pub struct Outputs(Vec<Output>);

struct Output {
    /// The flag that names the file, or [`STDOUT`].
    writer: &'static str,
    identity: Identity,
    destination: Destination,
}

impl Outputs {
    pub fn of_stdout() -> Self {
        Self(vec![Output {
            writer: STDOUT,
            identity: Identity::of_stdout(),
            destination: Destination::Stdout,
        }])
    }

    /// Fails if another writer has the same file.
    pub fn add(
        &mut self,
        writer: &'static str,
        path: &Path,
        destination: &Destination,
    ) -> io::Result<()> {
        let output = Output {
            writer,
            identity: Identity::of(path),
            destination: destination.clone(),
        };
        if let Some(other) = self.0.iter().find(|other| output.is_for_same_file(other)) {
            return Err(io::Error::other(format!("{} goes there too", other.writer)));
        }
        self.0.push(output);
        Ok(())
    }

    pub fn refuse_as_input(&self, path: Option<&Path>) -> io::Result<()> {
        let input = Identity::of_input(path);
        let Some(output) = self.0.iter().find(|output| output.identity.is_same(&input)) else {
            return Ok(());
        };
        let name = path.map_or("the input".into(), Path::to_string_lossy);
        Err(io::Error::other(format!(
            "{name} is being read, so {} cannot go to it. Choose another file",
            output.writer
        )))
    }

    /// Forgets the output of this writer.
    pub fn remove(&mut self, writer: &str) {
        self.0.retain(|output| output.writer != writer);
    }
}

impl Output {
    fn is_for_same_file(&self, other: &Self) -> bool {
        // A file that is yet to be made has only its path.
        let is_same_place =
            self.destination == other.destination && self.destination != Destination::Stream;
        is_same_place || self.identity.is_same(&other.identity)
    }
}
