//! Finds out what a path that is to be written really names.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use same_file::Handle;

use super::input::is_stdin;

/// How a path is written to.
#[derive(Clone, PartialEq, Eq)]
pub enum Destination {
    /// A file that is replaced or made. This is its path behind any symbolic links.
    File(PathBuf),
    Stdout,
    Stderr,
    /// A pipe, a device, or a file that the shell opened as `/dev/fd/3`. It is added to.
    Stream,
}

impl Destination {
    pub fn of(path: &Path) -> io::Result<Self> {
        let names_directory = path.to_string_lossy().ends_with(std::path::is_separator);
        // This fails for a loop of links, so the chain below has an end.
        let is_special = match fs::metadata(path) {
            Ok(found) => !found.is_file(),
            Err(error) if error.kind() == io::ErrorKind::NotFound && !names_directory => false,
            Err(error) => return Err(error),
        };
        if Identity::of_stdout().is_same(&Identity::of(path)) {
            return Ok(Self::Stdout);
        }

        let mut path = std::path::absolute(path)?;
        loop {
            let name = path.file_name().unwrap_or_default().to_owned();
            path.pop();
            let directory = path.canonicalize()?;
            if lists_open_files(&directory) {
                return Ok(match name.to_str() {
                    Some("1") => Self::Stdout,
                    Some("2") => Self::Stderr,
                    _ => Self::Stream,
                });
            }
            path = directory.join(name);
            match fs::read_link(&path) {
                // A relative target starts from the link's directory, and an absolute one replaces it.
                Ok(target) => path = directory.join(target),
                Err(_) if is_special => return Ok(Self::Stream),
                Err(_) => return Ok(Self::File(path)),
            }
        }
    }
}

/// Whether a directory has a name for each of this process's open files. On Linux `/dev/fd` is a
/// link to it.
fn lists_open_files(directory: &Path) -> bool {
    let names = ["/dev/fd", "/proc/self/fd"].map(Path::new);
    names
        .iter()
        .any(|name| name.canonicalize().is_ok_and(|real| real == directory))
}

/// Which file a name stands for, whatever links lead to it. Only a regular file has one, since a
/// terminal or a pipe has no contents to lose.
pub struct Identity(Option<Handle>);

impl Identity {
    pub fn of(path: &Path) -> Self {
        // Finding out opens the file, which for a named pipe would wait.
        if !path.is_file() {
            return Self(None);
        }
        Self::if_regular(Handle::from_path(path))
    }

    /// With no path, or with `-`, it is standard input.
    pub fn of_input(path: Option<&Path>) -> Self {
        match path {
            Some(path) if !is_stdin(path) => Self::of(path),
            _ => Self::if_regular(Handle::stdin()),
        }
    }

    pub fn of_stdout() -> Self {
        Self::if_regular(Handle::stdout())
    }

    fn if_regular(handle: io::Result<Handle>) -> Self {
        let is_regular =
            |handle: &Handle| handle.as_file().metadata().is_ok_and(|file| file.is_file());
        Self(handle.ok().filter(is_regular))
    }

    pub fn is_same(&self, other: &Self) -> bool {
        self.0.is_some() && self.0 == other.0
    }
}
