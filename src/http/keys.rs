//! The API keys that let a request in: one from `--api-key`, or those of `--api-key-file`.
//!
//! The keys are what the file says now, since it is read again four times a second. A key can
//! therefore be rotated with no gap and no restart: add the new one, move the callers to it, and
//! remove the old one. A fault in the file can only take keys away.

use std::collections::BTreeSet;
use std::io;
use std::path::Path;
use std::sync::{Arc, PoisonError, RwLock, RwLockReadGuard};
use std::thread;
use std::time::Duration;

use subtle::ConstantTimeEq;
use tracing::{error, info};

use super::Config;
use super::key_file::{Contents, KeyFile, WHAT_A_KEY_NEEDS, fits_a_header};

const READ_EVERY: Duration = Duration::from_millis(250);

/// The keys that are in force. With none, nobody is let in. A clone shares them.
#[derive(Clone)]
pub struct Keys(Arc<RwLock<BTreeSet<String>>>);

impl Keys {
    /// The keys that the flags give, or `None` if the API is open to all.
    pub fn of(config: &Config) -> io::Result<Option<Self>> {
        if let Some(path) = &config.api_key_file {
            return Self::following(path).map(Some);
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
        Ok(Some(Self::new([key.to_owned()].into())))
    }

    fn new(keys: BTreeSet<String>) -> Self {
        Self(Arc::new(RwLock::new(keys)))
    }

    /// The keys of a file, for as long as the process lives. At the start it may have no fault.
    fn following(path: &Path) -> io::Result<Self> {
        let file = KeyFile::at(path);
        let contents = file.read();
        if let Some(fault) = contents.fault {
            return Err(io::Error::other(fault));
        }
        let keys = Self::new(contents.keys.clone());
        if file.can_be_read_again() {
            // It has a thread of its own, so that neither a slow disk nor a full pool holds anyone up.
            let shared = keys.clone();
            thread::Builder::new().spawn(move || shared.keep_reading(&file, contents))?;
        }
        Ok(keys)
    }

    /// Whether `token` is one of the keys.
    pub fn contains(&self, token: &[u8]) -> bool {
        let keys = self.current();
        // Each comparison takes the same time wherever the first wrong byte is.
        keys.iter().any(|key| token.ct_eq(key.as_bytes()).into())
    }

    pub fn count(&self) -> usize {
        self.current().len()
    }

    fn keep_reading(&self, file: &KeyFile, mut earlier: Contents) {
        let mut logged_fault = None;
        loop {
            thread::sleep(READ_EVERY);
            let later = file.read();
            let keys = settled(&self.current(), &earlier.keys, &later.keys);
            if keys != *self.current() {
                *self.0.write().unwrap_or_else(PoisonError::into_inner) = keys;
                info!(keys = self.count(), "read the API keys again");
            }
            if later.fault == earlier.fault && later.fault != logged_fault {
                logged_fault = later.fault.clone();
                if let Some(fault) = &later.fault {
                    error!(keys = self.count(), "{fault}");
                }
            }
            earlier = later;
        }
    }

    fn current(&self) -> RwLockReadGuard<'_, BTreeSet<String>> {
        self.0.read().unwrap_or_else(PoisonError::into_inner)
    }
}

/// The keys that are in force after two reads in a row.
///
/// A file that is being written may be empty, or end in half a key. So a key comes in only when both
/// reads have it, and goes out only when neither does.
fn settled(
    in_force: &BTreeSet<String>,
    earlier: &BTreeSet<String>,
    later: &BTreeSet<String>,
) -> BTreeSet<String> {
    let in_both = earlier & later;
    let in_either = earlier | later;
    let still_in_force = in_force & &in_either;
    &in_both | &still_in_force
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_key_settles_alone_however_the_others_change() {
        let keys = |words: &str| words.split_whitespace().map(String::from).collect();
        let after = |earlier, later| settled(&keys("old"), &keys(earlier), &keys(later));
        assert_eq!(after("old", ""), keys("old"));
        assert_eq!(after("old ne", "old new"), keys("old"));
        assert_eq!(after("new one", "new two"), keys("new"));
        assert_eq!(after("", ""), keys(""));
    }
}
