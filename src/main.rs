fn main() -> std::process::ExitCode {
    flipflop::cli::main()
}
