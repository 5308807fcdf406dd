//! Writes the files that commands make. Whatever goes wrong, a file is the old one or the new one,
//! whole.
//!
//! The new contents go to a temporary file in the same directory, which is then renamed over the
//! old file.

use std::fs::{self, File, Metadata, OpenOptions};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::requests::Visited;
use super::session::Session;

/// A file may be the input, or hold what an earlier run made. So only a whole result replaces it.
pub fn save_if_whole(
    session: &Session,
    file: &Path,
    contents: &[u8],
    visited: Visited,
) -> io::Result<()> {
    if session.interrupt.has_come() {
        leave_alone(session, file, "the command was interrupted");
        return Ok(());
    }
    if visited == Visited::Part {
        leave_alone(session, file, "it would be incomplete");
        return Ok(());
    }
    write(file, contents)
        .map_err(|error| io::Error::other(format!("cannot write {}: {error}", file.display())))
}

/// Says that a file is left as it was, for this `reason`.
pub fn leave_alone(session: &Session, file: &Path, reason: &str) {
    let file = file.display();
    session.remark(None, format_args!("{file} was not written, since {reason}"));
}

/// All the puzzles of a contact sheet are held at once, so they are limited as those of a batch are.
pub fn check_sheet_len(session: &Session, puzzles: usize) -> io::Result<()> {
    let limit = session.resources().limits.max_batch();
    if puzzles > limit.most {
        let message = format!("--png draws no more puzzles than the limit of {limit}");
        return Err(io::Error::other(message));
    }
    Ok(())
}

fn write(file: &Path, contents: &[u8]) -> io::Result<()> {
    survive_the_limit_on_file_size()?;
    match fs::metadata(file) {
        // A pipe or a device has no contents to lose, and must stay what it is.
        Ok(old) if !old.is_file() => fs::write(file, contents),
        Ok(old) => {
            // A rename would get past the protection of a read-only file, so ask for the right to
            // write.
            OpenOptions::new().write(true).open(file)?;
            replace(&behind_links(file), contents, Some(&old))
        }
        Err(error) if error.kind() == io::ErrorKind::NotFound => {
            replace(&behind_links(file), contents, None)
        }
        Err(error) => Err(error),
    }
}

fn replace(file: &Path, contents: &[u8], old: Option<&Metadata>) -> io::Result<()> {
    let directory = file.parent().unwrap_or(Path::new("."));
    // This gives a new file the usual permissions, where tempfile's own would make it private.
    let create = |path: &Path| File::create_new(path);
    let mut new = tempfile::Builder::new()
        .prefix(".flipflop-")
        .make_in(directory, create)?;
    if let Some(old) = old {
        keep_owner(new.as_file(), old);
        new.as_file().set_permissions(old.permissions())?;
    }
    new.as_file_mut().write_all(contents)?;
    // Without this, a power cut could leave the new name on contents that never reached the disk.
    new.as_file().sync_all()?;
    new.persist(file)?;
    Ok(())
}

/// The path that a chain of symbolic links ends at, whether or not a file is there yet.
///
/// The chain must not be a loop, which `fs::metadata` has ruled out.
fn behind_links(file: &Path) -> PathBuf {
    let mut path = file.to_path_buf();
    while let Ok(target) = fs::read_link(&path) {
        // A relative target starts from the link's directory, and an absolute one replaces the
        // path.
        path.pop();
        path.push(target);
    }
    path
}

/// Only root may give a file away, and only a member of a group may give it to that group. Anyone
/// else's file becomes their own, as it does when an editor saves it.
#[cfg(unix)]
fn keep_owner(new: &File, old: &Metadata) {
    use std::os::unix::fs::{MetadataExt, fchown};
    let _ = fchown(new, None, Some(old.gid()));
    let _ = fchown(new, Some(old.uid()), None);
}

#[cfg(not(unix))]
fn keep_owner(_new: &File, _old: &Metadata) {}

/// A write past `ulimit -f` would kill the program and leave the temporary file behind. With the
/// signal caught, it is an error like any other.
fn survive_the_limit_on_file_size() -> io::Result<()> {
    #[cfg(unix)]
    signal_hook::flag::register(signal_hook::consts::SIGXFSZ, std::sync::Arc::default())?;
    Ok(())
}
