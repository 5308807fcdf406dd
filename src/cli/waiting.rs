//! Says so when a command has waited a second for its input, which would otherwise look like long work.

use std::sync::{Arc, Mutex, MutexGuard, Once};
use std::thread;
use std::time::{Duration, Instant};

use super::printer::complain;

const PATIENCE: Duration = Duration::from_secs(1);
const LOOK_EVERY: Duration = Duration::from_millis(100);

/// The wait that is going on, if one is.
static WAIT: Mutex<Option<Wait>> = Mutex::new(None);

struct Wait {
    since: Instant,
    input: Arc<str>,
}

/// Runs `read`, which may wait for the `input` of this name.
pub fn noticed<T>(input: &Arc<str>, read: impl FnOnce() -> T) -> T {
    static WATCH: Once = Once::new();
    // The command works without the notice, so a failure to start its thread is ignored.
    WATCH.call_once(|| drop(thread::Builder::new().spawn(watch)));

    *wait() = Some(Wait {
        since: Instant::now(),
        input: input.clone(),
    });
    let result = read();
    *wait() = None;
    result
}

/// It speaks only once, since a program that sends a line now and then is not to be nagged.
fn watch() {
    loop {
        thread::sleep(LOOK_EVERY);
        if let Some(Wait { since, input }) = &*wait()
            && since.elapsed() >= PATIENCE
        {
            return complain(format_args!("waiting for {input}"));
        }
    }
}

fn wait() -> MutexGuard<'static, Option<Wait>> {
    WAIT.lock().expect("no code panics under this lock")
}
