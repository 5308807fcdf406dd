//! The `flipflop` program. All but its allocator is in the library.

/// glibc keeps what each thread frees, so that resident memory would reach twice the budget.
/// mimalloc needs only a C compiler, and asks for the size of a page when it starts.
#[cfg(target_os = "linux")]
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    // The program works without this thread too, so a failure to start it is ignored.
    #[cfg(target_os = "linux")]
    let _ = std::thread::Builder::new()
        .name("allocator".into())
        .spawn(keep_returning_freed_memory);
    flipflop::run_program()
}

/// By itself mimalloc does that only while it is in use, so an idle service would keep its peak.
#[cfg(target_os = "linux")]
fn keep_returning_freed_memory() {
    loop {
        std::thread::sleep(std::time::Duration::from_millis(500));
        mimalloc::collect(true);
    }
}
