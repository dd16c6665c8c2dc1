//! The `fifteen` command.

fn main() -> std::process::ExitCode {
    zeddy_cli::fifteen::main()
}
