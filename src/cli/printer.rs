//! Prints answers and complaints, clear of the progress bar.

use std::fmt::Display;
use std::io::{self, BufWriter, Stderr, StdoutLock, Write};

use super::progress::{Progress, Watched};

pub type Out = BufWriter<StdoutLock<'static>>;

pub struct Printer {
    out: Out,
    /// The bar, from when a job starts.
    progress: Option<Progress>,
    /// Whether the work goes on when nobody reads what is printed.
    outlives_reader: bool,
    /// Whether nothing more is printed, as after its reader has gone.
    is_silent: bool,
}

impl Printer {
    pub fn new() -> Self {
        Self {
            out: BufWriter::new(io::stdout().lock()),
            progress: None,
            outlives_reader: false,
            is_silent: false,
        }
    }

    /// Has a closed pipe end only the printing. That is for a command that also makes a file.
    pub fn outlive_reader(&mut self) {
        self.outlives_reader = true;
    }

    /// Leaves standard output to a file that the command makes.
    pub fn fall_silent(&mut self) {
        self.is_silent = true;
    }

    /// Prints to standard output. A closed pipe is an error that ends the command, unless it is to
    /// [outlive its reader](Self::outlive_reader).
    pub fn print(&mut self, write: impl FnOnce(&mut Out) -> io::Result<()>) -> io::Result<()> {
        if self.is_silent {
            return Ok(());
        }
        let printed = beside(self.progress.as_ref(), || {
            write(&mut self.out)?;
            self.out.flush()
        });
        match printed {
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe && self.outlives_reader => {
                self.is_silent = true;
                Ok(())
            }
            printed => printed,
        }
    }

    /// Prints to standard error.
    pub fn complain(&self, message: impl Display) {
        beside(self.progress.as_ref(), || complain(message));
    }

    /// Prints more than a line to standard error.
    pub fn print_aside(&self, write: impl FnOnce(&mut Stderr) -> io::Result<()>) {
        // If standard error is closed, there is nobody left to tell.
        let _ = beside(self.progress.as_ref(), || write(&mut io::stderr()));
    }

    /// Has the bar follow this job.
    pub fn watch(&mut self, job: Watched) {
        self.progress.get_or_insert_with(Progress::start).watch(job);
    }

    /// Takes the bar off the terminal.
    pub fn hide_progress(&mut self) {
        self.progress = None;
    }
}

/// Prints to standard error, where there is no bar.
pub fn complain(message: impl Display) {
    // If standard error is closed, there is nobody left to tell.
    let _ = writeln!(io::stderr(), "flipflop: {message}");
}

/// Lets `print` write clear of the progress bar, if there is one.
fn beside<T>(progress: Option<&Progress>, print: impl FnOnce() -> T) -> T {
    match progress {
        Some(progress) => progress.beside(print),
        None => print(),
    }
}
