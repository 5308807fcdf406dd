//! Replaces a file's contents, so that it is the old one or the new one, whole.
//!
//! The new contents go to a temporary file in the same directory, which is then renamed over the
//! old file. The file keeps its mode, but any other hard link to it keeps the old contents.
//!
//! That cannot be done to a file that is mounted alone, or whose directory may not be written to.
//! Such a file is written over in place, and only there can a crash cut it short.

use std::fs::{self, File, Metadata, OpenOptions, TryLockError};
use std::io::ErrorKind::{NotFound, PermissionDenied, ReadOnlyFilesystem, ResourceBusy};
use std::io::{self, Seek, Write};
use std::path::Path;
use std::thread;
use std::time::{Duration, Instant};

/// The longest wait for another command to finish saving the same file.
const LOCK_PATIENCE: Duration = Duration::from_secs(1);
const LOCK_RETRY: Duration = Duration::from_millis(2);

/// Fails unless the file still holds what it did `before`, or is still missing if it was. The path
/// must not end in a link.
pub fn replace(path: &Path, before: Option<&[u8]>, contents: &[u8]) -> io::Result<()> {
    survive_the_limit_on_file_size()?;
    let Some(before) = before else {
        return rename_over(path, None, contents);
    };
    // A rename would get past the protection of a read-only file, so ask for the right to write.
    let old = OpenOptions::new().write(true).open(path)?;
    wait_for_lock(&old);
    match rename_over(path, Some(before), contents) {
        // A file that is mounted alone cannot be renamed over, and its directory may be closed.
        Err(error)
            if matches!(
                error.kind(),
                ResourceBusy | PermissionDenied | ReadOnlyFilesystem
            ) =>
        {
            check_unchanged(path, Some(before))?;
            write_over(&old, before, contents)
        }
        renamed => renamed,
    }
}

/// Keeps two commands from both finding a file unchanged, and both saving it. A script may hold the
/// lock on this command's behalf, as `flock` does, so the wait has an end.
fn wait_for_lock(file: &File) {
    // On Windows the lock would keep this command itself from reading the file.
    if cfg!(not(unix)) {
        return;
    }
    let start = Instant::now();
    while matches!(file.try_lock(), Err(TryLockError::WouldBlock))
        && start.elapsed() < LOCK_PATIENCE
    {
        thread::sleep(LOCK_RETRY);
    }
}

fn rename_over(path: &Path, before: Option<&[u8]>, contents: &[u8]) -> io::Result<()> {
    let directory = path.parent().unwrap_or(Path::new("."));
    // This gives a new file the usual permissions, where tempfile's own would make it private.
    let create = |path: &Path| File::create_new(path);
    let mut new = tempfile::Builder::new()
        .prefix(".flipflop-")
        .make_in(directory, create)?;
    if let Ok(old) = fs::metadata(path) {
        keep_owner(new.as_file(), &old);
        new.as_file().set_permissions(old.permissions())?;
    }
    new.as_file_mut().write_all(contents)?;
    // Without this, a power cut could leave the new name on contents that never reached the disk.
    new.as_file().sync_all()?;

    check_unchanged(path, before)?;
    new.persist(path)?;
    Ok(())
}

fn check_unchanged(path: &Path, before: Option<&[u8]>) -> io::Result<()> {
    let now = match fs::read(path) {
        Err(error) if error.kind() == NotFound => None,
        read => Some(read?),
    };
    if now.as_deref() != before {
        return Err(io::Error::other(
            "it has changed while the command ran, and is left as it is now. Run the command again",
        ));
    }
    Ok(())
}

/// If it fails half way, as on a full disk, it puts back what was there `before`.
fn write_over(mut file: &File, before: &[u8], contents: &[u8]) -> io::Result<()> {
    let mut put = |bytes: &[u8]| {
        file.rewind()?;
        file.write_all(bytes)?;
        file.set_len(bytes.len() as u64)?;
        file.sync_all()
    };
    let written = put(contents);
    if written.is_err() {
        let _ = put(before);
    }
    written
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
