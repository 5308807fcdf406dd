//! The files that commands make. A command never destroys what it was given.
//!
//! What a file holds is noted before any input is read, so that nothing is lost that is written to
//! it meanwhile.

use std::fmt::Display;
use std::fs::{self, OpenOptions};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::destination::{Destination, Identity};
use super::outputs::STDOUT;
use super::replace::replace;
use super::requests::Visited;
use super::session::Session;
use super::text_file::TextFile;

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
