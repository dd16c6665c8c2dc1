//! The `zeddy` command.

fn main() -> std::process::ExitCode {
    zeddy_cli::main()
}
