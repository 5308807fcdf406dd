//! Reads the file of API keys. Each of its lines is a key, a comment or blank.

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use encoding_rs::UTF_8;

/// The largest file of keys. It has room for over ten thousand long ones.
const MOST_BYTES: u64 = 1 << 20;
/// A fault names no more lines than this.
const MOST_NAMED_LINES: usize = 10;
pub const WHAT_A_KEY_NEEDS: &str = "one or more visible ASCII characters, and no spaces";

pub struct KeyFile {
    path: PathBuf,
    /// Whether it was a regular file when the service started.
    was_file: bool,
    /// If it is mounted alone, the name that it then had outside the mount.
    outer_name: Option<OsString>,
}

/// What one read of the file found.
pub struct Contents {
    pub keys: BTreeSet<String>,
    /// Names the file and what is wrong with it. It never quotes a line, which may be a secret.
    pub fault: Option<String>,
}

impl KeyFile {
    pub fn at(path: &Path) -> Self {
        Self {
            path: path.into(),
            was_file: path.is_file(),
            outer_name: name_outside_mount(path),
        }
    }

    /// A pipe, such as the shell's `<(…)` makes, can be read only once.
    pub fn can_be_read_again(&self) -> bool {
        self.was_file
    }

    pub fn read(&self) -> Contents {
        let mut contents = match self.text() {
            Ok(text) => Contents::of(&text),
            Err(error) => Contents {
                keys: BTreeSet::new(),
                fault: Some(error.to_string()),
            },
        };
        if let Some(fault) = &mut contents.fault {
            *fault = format!("--api-key-file {}: {fault}", self.path.display());
        }
        contents
    }

    fn text(&self) -> io::Result<String> {
        self.check_is_still_there()?;
        let mut bytes = Vec::new();
        let file = File::open(&self.path)?;
        file.take(MOST_BYTES + 1).read_to_end(&mut bytes)?;
        if bytes.len() as u64 > MOST_BYTES {
            let fault = format!("it has more than {MOST_BYTES} bytes");
            return Err(io::Error::other(fault));
        }
        let (text, _, _) = UTF_8.decode(&bytes);
        Ok(text.into())
    }

    fn check_is_still_there(&self) -> io::Result<()> {
        // Opening a pipe would wait, with the old keys in force meanwhile.
        if self.was_file && !fs::metadata(&self.path)?.is_file() {
            return Err(io::Error::other("it is no longer a file"));
        }
        // An editor deletes the old file or renames it, and such a mount goes on showing that one.
        if self.outer_name.is_some() && self.outer_name != name_outside_mount(&self.path) {
            return Err(io::Error::other(
                "it was replaced outside its mount. Restart, or mount its folder",
            ));
        }
        Ok(())
    }
}

/// For a file that is mounted alone, its name where it really is. Linux keeps that up to date.
#[cfg(target_os = "linux")]
fn name_outside_mount(path: &Path) -> Option<OsString> {
    let path = path.canonicalize().ok()?;
    let mounts = procfs::process::Process::myself().ok()?.mountinfo().ok()?;
    let mount = mounts.iter().rfind(|mount| mount.mount_point == path)?;
    Some(Path::new(&mount.root).file_name()?.into())
}

#[cfg(not(target_os = "linux"))]
fn name_outside_mount(_path: &Path) -> Option<OsString> {
    None
}

impl Contents {
    fn of(text: &str) -> Self {
        let text = text.replace("\r\n", "\n");
        let mut keys = BTreeSet::new();
        let mut faulty_lines = Vec::new();
        for (number, line) in (1..).zip(text.split(['\n', '\r'])) {
            let line = line.trim();
            if line.is_empty() || line.starts_with('#') {
                continue;
            }
            if fits_a_header(line) {
                keys.insert(line.to_owned());
            } else if faulty_lines.len() < MOST_NAMED_LINES {
                faulty_lines.push(format!("line {number} is no key"));
            }
        }

        let fault = if !faulty_lines.is_empty() {
            let lines = faulty_lines.join(", ");
            Some(format!("{lines}. A key needs {WHAT_A_KEY_NEEDS}"))
        } else if keys.is_empty() {
            Some("it has no key. A line that starts with # is a comment".into())
        } else {
            None
        };
        Self { keys, fault }
    }
}

pub fn fits_a_header(key: &str) -> bool {
    !key.is_empty() && key.bytes().all(|byte| byte.is_ascii_graphic())
}
