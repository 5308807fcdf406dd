//! The `flipflop` program. All but its allocator is in the library.

/// glibc keeps what each thread frees, so that resident memory would reach twice the budget.
#[cfg(target_os = "linux")]
#[global_allocator]
static ALLOCATOR: tikv_jemallocator::Jemalloc = tikv_jemallocator::Jemalloc;

fn main() -> std::process::ExitCode {
    #[cfg(target_os = "linux")]
    return_freed_memory_promptly();
    flipflop::run_program()
}

/// By default jemalloc takes ten seconds over that, and does it only while it is in use.
#[cfg(target_os = "linux")]
fn return_freed_memory_promptly() {
    use tikv_jemalloc_ctl::{Access, AsName, background_thread};
    const DECAY_MS: usize = 1000;
    // The first name is for new arenas, and the second for this thread's, which exists already.
    // The service works without these settings too, so a failure is ignored.
    for name in ["arenas.dirty_decay_ms\0", "arena.0.dirty_decay_ms\0"] {
        let _ = name.name().write(DECAY_MS);
    }
    let _ = background_thread::write(true);
}
