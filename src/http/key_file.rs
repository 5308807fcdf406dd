//! Reads the file of API keys. Each of its lines is a key, a comment or blank.

use std::collections::BTreeSet;
use std::fs::{self, File, Metadata};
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
    /// What it was when the service started.
    at_start: Option<Metadata>,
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
            at_start: fs::metadata(path).ok(),
        }
    }

    /// A pipe, such as the shell's `<(…)` makes, can be read only once.
    pub fn can_be_read_again(&self) -> bool {
        self.at_start.as_ref().is_some_and(Metadata::is_file)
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
        let Some(at_start) = &self.at_start else {
            return Ok(());
        };
        let now = fs::metadata(&self.path)?;
        // Opening a pipe would wait, with the old keys in force meanwhile.
        if at_start.is_file() && !now.is_file() {
            return Err(io::Error::other("it is no longer a file"));
        }
        // A container goes on seeing the old contents of a file that is mounted alone.
        if has_a_name(at_start) && !has_a_name(&now) {
            return Err(io::Error::other(
                "it was replaced outside its mount. Restart, or mount its folder",
            ));
        }
        Ok(())
    }
}

/// Whether any folder still lists the file.
#[cfg(unix)]
fn has_a_name(file: &Metadata) -> bool {
    std::os::unix::fs::MetadataExt::nlink(file) > 0
}

#[cfg(not(unix))]
fn has_a_name(_file: &Metadata) -> bool {
    true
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
