//! Reads a command's input: whole, or line by line as another program sends it.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;

pub struct Source {
    reader: Box<dyn BufRead>,
    name: String,
    /// The most bytes that are held at once.
    most: u64,
}

impl Source {
    pub fn open(file: Option<&Path>, most: u64) -> io::Result<Self> {
        let file = file.filter(|&file| file != Path::new("-"));
        let name = file.map_or("standard input".into(), |file| file.display().to_string());
        let reader: Box<dyn BufRead> = match file {
            Some(file) => Box::new(BufReader::new(
                File::open(file).map_err(|error| failure(&name, error))?,
            )),
            None => Box::new(io::stdin().lock()),
        };
        Ok(Self { reader, name, most })
    }

    /// Adds the next line to `bytes`, and says whether there was one.
    pub fn line(&mut self, bytes: &mut Vec<u8>) -> io::Result<bool> {
        let read = self
            .reader
            .by_ref()
            .take(self.most + 1)
            .read_until(b'\n', bytes);
        self.checked(read, bytes).map(|len| len > 0)
    }

    pub fn rest(&mut self, bytes: &mut Vec<u8>) -> io::Result<()> {
        let read = self.reader.by_ref().take(self.most + 1).read_to_end(bytes);
        self.checked(read, bytes).map(drop)
    }

    fn checked(&self, read: io::Result<usize>, bytes: &[u8]) -> io::Result<usize> {
        let read = read.map_err(|error| failure(&self.name, error))?;
        if bytes.len() as u64 > self.most {
            Err(failure(&self.name, "it is larger than --memory-budget-mb"))
        } else {
            Ok(read)
        }
    }
}

fn failure(name: &str, cause: impl std::fmt::Display) -> io::Error {
    io::Error::other(format!("cannot read {name}: {cause}"))
}
