//! The signals that stop the service or a command.

use std::ffi::c_int;

use signal_hook::consts::{SIGINT, SIGTERM};

/// SIGINT and SIGTERM, unless whoever started the program had it ignore them. A shell does that with
/// SIGINT for a job in the background, so that Ctrl-C ends only the one in the foreground.
///
/// It must be called before either is given a handler.
pub fn stopping_signals() -> Vec<c_int> {
    let ignored = ignored_signals().unwrap_or(0);
    let is_heeded = |signal: &c_int| ignored & (1 << (signal - 1)) == 0;
    [SIGINT, SIGTERM].into_iter().filter(is_heeded).collect()
}

/// A bit for each signal, with the lowest for signal 1.
#[cfg(target_os = "linux")]
fn ignored_signals() -> Option<u64> {
    let process = procfs::process::Process::myself().ok()?;
    Some(process.stat().ok()?.sigignore)
}

/// Other systems tell only through `unsafe`.
#[cfg(not(target_os = "linux"))]
fn ignored_signals() -> Option<u64> {
    None
}
