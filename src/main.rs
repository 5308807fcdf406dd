//! The `flipflop` program. All but its allocator is in the library.

/// glibc keeps what each thread frees, so that resident memory would reach twice the budget.
/// mimalloc needs only a C compiler, and asks for the size of a page when it starts.
#[cfg(target_os = "linux")]
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    #[cfg(target_os = "linux")]
    return_freed_memory_in_the_background();
    flipflop::run_program()
}

/// By itself mimalloc returns memory only while it is in use, so an idle service would keep its
/// peak. And it returns a large block on the thread that frees it, which holds up a stopped job.
#[cfg(target_os = "linux")]
fn return_freed_memory_in_the_background() {
    use mimalloc::sys::{mi_option_arena_purge_immediate_size, mi_option_arena_purge_mult};
    use std::thread;
    use std::time::Duration;

    /// Only a block of so many KiB is still returned at once.
    const HUGE_BLOCK_KIB: std::ffi::c_long = 1 << 20;
    mimalloc::option_set(mi_option_arena_purge_immediate_size, HUGE_BLOCK_KIB);
    // Freed memory is kept for one second, and not for four.
    mimalloc::option_set(mi_option_arena_purge_mult, 1);

    let keep_returning = || loop {
        thread::sleep(Duration::from_millis(500));
        mimalloc::collect(false);
    };
    // The program works without this thread too, so a failure to start it is ignored.
    let _ = thread::Builder::new()
        .name("allocator".into())
        .spawn(keep_returning);
}
