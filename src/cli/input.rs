//! Reads a command's input: whole, or line by line as another program sends it.

use std::fmt::Display;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;
use std::sync::Arc;

use super::waiting::noticed;

/// A file, or standard input.
pub struct InputFile {
    reader: Box<dyn BufRead>,
    /// What errors call it.
    name: Arc<str>,
    /// The most bytes that are held at once.
    most_bytes: u64,
}

impl InputFile {
    /// With no path, or with `-`, it is standard input.
    pub fn open(path: Option<&Path>, most_bytes: u64) -> io::Result<Self> {
        match path {
            Some(path) if !is_stdin(path) => {
                let name = path.display().to_string().into();
                // Opening a named pipe waits too.
                let file = noticed(&name, || File::open(path))
                    .map_err(|error| io::Error::new(error.kind(), failure(&name, error)))?;
                Ok(Self {
                    reader: Box::new(BufReader::new(file)),
                    name,
                    most_bytes,
                })
            }
            _ => Ok(Self {
                reader: Box::new(io::stdin().lock()),
                name: "standard input".into(),
                most_bytes,
            }),
        }
    }

    /// The text of `--board`, as if it were a file's.
    pub fn of_text(text: &str) -> Self {
        Self {
            reader: Box::new(io::Cursor::new(text.to_owned())),
            name: "--board".into(),
            most_bytes: text.len() as u64,
        }
    }

    /// The next line with its ending, which is empty only at the end of the input.
    pub fn line(&mut self) -> io::Result<Vec<u8>> {
        let mut bytes = Vec::new();
        let read = noticed(&self.name.clone(), || {
            self.bounded().read_until(b'\n', &mut bytes)
        });
        self.checked(read, bytes)
    }

    /// All that is left, after the `bytes` that have been read already.
    pub fn rest(&mut self, mut bytes: Vec<u8>) -> io::Result<Vec<u8>> {
        let read = noticed(&self.name.clone(), || {
            self.bounded().read_to_end(&mut bytes)
        });
        self.checked(read, bytes)
    }

    /// Gives one byte more than is allowed, so that too long an input shows.
    fn bounded(&mut self) -> impl BufRead {
        self.reader.by_ref().take(self.most_bytes + 1)
    }

    fn checked(&self, read: io::Result<usize>, bytes: Vec<u8>) -> io::Result<Vec<u8>> {
        if let Err(error) = read {
            return Err(failure(&self.name, error));
        }
        if bytes.len() as u64 > self.most_bytes {
            return Err(failure(&self.name, "it is larger than --memory-budget-mb"));
        }
        Ok(bytes)
    }
}

pub fn is_stdin(path: &Path) -> bool {
    ["-", "/dev/stdin"].map(Path::new).contains(&path)
}

fn failure(name: &str, cause: impl Display) -> io::Error {
    io::Error::other(format!("cannot read {name}: {cause}"))
}
