//! The API keys that let a request in: one from `--api-key`, or those of `--api-key-file`.
//!
//! The file is read again twice a second. A key can therefore be rotated with no gap and no restart:
//! add the new one, move the callers to it, and remove the old one.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::{Arc, PoisonError, RwLock, RwLockReadGuard};
use std::thread;
use std::time::Duration;

use encoding_rs::UTF_8;
use subtle::ConstantTimeEq;
use tracing::{error, info};

use super::Config;

const READ_EVERY: Duration = Duration::from_millis(500);
/// The largest file of keys. It has room for over ten thousand long ones.
const MOST_BYTES: u64 = 1 << 20;
const WHAT_A_KEY_NEEDS: &str = "one or more visible ASCII characters, and no spaces";

/// The keys that are valid now. There is always at least one. A clone shares them.
#[derive(Clone)]
pub struct Keys(Arc<RwLock<Vec<String>>>);

impl Keys {
    /// The keys that the flags give, or `None` if the API is open to all.
    pub fn of(config: &Config) -> io::Result<Option<Self>> {
        if let Some(path) = &config.api_key_file {
            let keys = read_file(path).map_err(io::Error::other)?;
            return Ok(Some(Self::new(keys)));
        }
        let Some(key) = &config.api_key else {
            return Ok(None);
        };
        // A secret that was made from a file ends in that file's newline.
        let key = key.trim();
        if !fits_a_header(key) {
            let message = format!("--api-key needs {WHAT_A_KEY_NEEDS}");
            return Err(io::Error::other(message));
        }
        Ok(Some(Self::new(vec![key.to_owned()])))
    }

    fn new(keys: Vec<String>) -> Self {
        Self(Arc::new(RwLock::new(keys)))
    }

    /// Whether `token` is one of the keys.
    pub fn contains(&self, token: &[u8]) -> bool {
        let keys = self.current();
        // Each comparison takes the same time wherever the first wrong byte is.
        keys.iter().any(|key| token.ct_eq(key.as_bytes()).into())
    }

    /// Keeps the keys the same as those of the file, for as long as the process lives.
    pub fn follow(&self, path: PathBuf) -> io::Result<()> {
        // A pipe, such as the shell's `<(…)` makes, can be read only once.
        if !path.is_file() {
            return Ok(());
        }
        // It has a thread of its own, so that neither a slow disk nor a full pool holds anyone up.
        let keys = self.clone();
        thread::Builder::new().spawn(move || keys.keep_reading(&path))?;
        Ok(())
    }

    fn keep_reading(&self, path: &Path) {
        let mut last_heeded = Ok(self.current().clone());
        let mut last_read = last_heeded.clone();
        loop {
            thread::sleep(READ_EVERY);
            let read = read_file(path);
            // A file that is being written may end in half a key, so two reads must agree.
            if read == last_read && read != last_heeded {
                self.heed(read.clone());
                last_heeded = read.clone();
            }
            last_read = read;
        }
    }

    /// A fault leaves the keys as they are, so that a slip in the file locks nobody out.
    fn heed(&self, read: Result<Vec<String>, String>) {
        match read {
            Ok(keys) => {
                let count = keys.len();
                *self.0.write().unwrap_or_else(PoisonError::into_inner) = keys;
                info!(keys = count, "read the API keys again");
            }
            Err(fault) => error!("{fault}. The earlier keys stay valid"),
        }
    }

    fn current(&self) -> RwLockReadGuard<'_, Vec<String>> {
        self.0.read().unwrap_or_else(PoisonError::into_inner)
    }
}

/// The keys of a file, or a message that names it and its fault.
fn read_file(path: &Path) -> Result<Vec<String>, String> {
    let in_file = |fault: String| format!("--api-key-file {}: {fault}", path.display());
    let mut bytes = Vec::new();
    File::open(path)
        .and_then(|file| file.take(MOST_BYTES + 1).read_to_end(&mut bytes))
        .map_err(|error| in_file(error.to_string()))?;
    if bytes.len() as u64 > MOST_BYTES {
        return Err(in_file(format!("it has more than {MOST_BYTES} bytes")));
    }
    let (text, _, _) = UTF_8.decode(&bytes);
    keys_in(&text).map_err(in_file)
}

/// Each line is a key, a comment or blank. A fault never quotes its line, which may be a secret.
fn keys_in(text: &str) -> Result<Vec<String>, String> {
    let text = text.replace("\r\n", "\n");
    let mut keys = Vec::new();
    for (number, line) in (1..).zip(text.split(['\n', '\r'])) {
        let line = line.trim();
        if line.is_empty() || line.starts_with('#') {
            continue;
        }
        if !fits_a_header(line) {
            return Err(format!(
                "line {number} is no key. A key needs {WHAT_A_KEY_NEEDS}"
            ));
        }
        keys.push(line.to_owned());
    }
    if keys.is_empty() {
        return Err("it has no key. A line that starts with # is a comment".into());
    }
    Ok(keys)
}

fn fits_a_header(key: &str) -> bool {
    !key.is_empty() && key.bytes().all(|byte| byte.is_ascii_graphic())
}
