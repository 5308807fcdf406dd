//! The files that commands make. A command never destroys what it was given.
//!
//! Each output is noted before any input is read. From then on no input may be the same file,
//! unless the command is one that mends it or adds to it. What the file holds is noted too,
//! so that nothing is lost that is written to it meanwhile.

use std::fmt::Display;
use std::fs::{self, OpenOptions};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::destination::{Destination, Identity};
use super::replace::replace;
use super::requests::Visited;
use super::session::Session;
use super::text_file::TextFile;

const STDOUT: &str = "standard output";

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

/// What `--save` or `--png` names.
pub struct OutputFile {
    flag: &'static str,
    path: PathBuf,
    destination: Destination,
    /// What it held when the command began, if it was a file.
    before: Option<Vec<u8>>,
}

impl Session {
    /// Notes the file that a flag names, if it names one.
    pub fn output_file(
        &mut self,
        flag: &'static str,
        path: Option<PathBuf>,
    ) -> io::Result<Option<OutputFile>> {
        let Some(path) = path else {
            return Ok(None);
        };
        let failure = |error| cannot_write(&path, error);
        let destination = Destination::of(&path).map_err(failure)?;
        self.printer.outlive_reader();
        if destination == Destination::Stdout {
            // The answer would spoil the file, so the file takes its place.
            self.printer.fall_silent();
            self.outputs.remove(STDOUT);
        }
        let added = self.outputs.add(flag, &path, &destination);
        added.map_err(failure)?;

        let before = self.contents_of(&path, &destination).map_err(failure)?;
        Ok(Some(OutputFile {
            flag,
            path,
            destination,
            before,
        }))
    }

    /// Lets an output be an input too.
    pub fn allow_as_input(&mut self, file: &OutputFile) {
        self.outputs.remove(file.flag);
    }

    fn contents_of(&self, path: &Path, destination: &Destination) -> io::Result<Option<Vec<u8>>> {
        if !path.is_file() {
            return Ok(None);
        }
        let contents = if fs::metadata(path)?.len() > self.most_input_bytes() {
            Err(io::Error::other(
                "the file that is there now is larger than --memory-budget-mb",
            ))
        } else {
            fs::read(path)
        };
        match destination {
            Destination::File(_) => contents.map(Some),
            // What is only added to need not be known.
            _ => Ok(contents.ok()),
        }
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

impl OutputFile {
    /// Whether it is written directly, after what it holds.
    pub fn is_stream(&self) -> bool {
        !matches!(self.destination, Destination::File(_))
    }

    /// Whether it is the input that has this path.
    pub fn is(&self, input: Option<&Path>) -> bool {
        Identity::of(&self.path).is_same(&Identity::of_input(input))
    }

    /// What it held when the command began.
    pub fn old_text(&self) -> TextFile<'_> {
        TextFile::of(self.before.as_deref().unwrap_or_default())
    }

    /// Writes these lines after those that it has, with its own encoding and line breaks.
    pub fn add_lines(&self, session: &Session, lines: &str, visited: Visited) -> io::Result<()> {
        let mut contents = Vec::new();
        if !self.is_stream() {
            contents.extend(self.before.iter().flatten());
        }
        contents.extend(self.old_text().addition(lines));
        self.save(session, &contents, visited)
    }

    /// It may be the input, or hold what an earlier run made. So only a whole result is written.
    pub fn save(&self, session: &Session, contents: &[u8], visited: Visited) -> io::Result<()> {
        if session.interrupt.has_come() {
            self.leave_alone(session, "the command was interrupted");
            return Ok(());
        }
        if visited == Visited::Part {
            self.leave_alone(session, "it would be incomplete");
            return Ok(());
        }
        match self.write(contents) {
            // As with the answer, a reader that has had enough is no error.
            Err(error)
                if error.kind() == io::ErrorKind::BrokenPipe
                    && self.destination == Destination::Stdout =>
            {
                Ok(())
            }
            written => written.map_err(|error| self.refusal(error)),
        }
    }

    fn write(&self, contents: &[u8]) -> io::Result<()> {
        match &self.destination {
            Destination::File(path) => replace(path, self.before.as_deref(), contents),
            Destination::Stdout => {
                io::stdout().write_all(contents)?;
                io::stdout().flush()
            }
            Destination::Stderr => io::stderr().write_all(contents),
            Destination::Stream => OpenOptions::new()
                .append(true)
                .open(&self.path)?
                .write_all(contents),
        }
    }

    /// Says that it is left as it was, for this `reason`.
    pub fn leave_alone(&self, session: &Session, reason: &str) {
        let file = self.path.display();
        session.remark(None, format_args!("{file} was not written, since {reason}"));
    }

    pub fn refusal(&self, cause: impl Display) -> io::Error {
        cannot_write(&self.path, cause)
    }
}

fn cannot_write(path: &Path, cause: impl Display) -> io::Error {
    io::Error::other(format!("cannot write {}: {cause}", path.display()))
}
