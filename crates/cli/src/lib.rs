//! The arguments and messages of `zeddy` and `fifteen`.
//!
//! This crate is internal to zeddy: its interface may change in any release.

mod completions;
mod debug;
mod drive;
mod explore;
pub mod fifteen;
mod files;
mod force;
mod lsp;
mod remedies;
mod run;
#[cfg(test)]
mod settings_tests;
mod signals;
mod status;
mod test;
mod window;

use std::path::Path;
use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

use files::{build, convert, info, list, pictures};
pub use remedies::as_flag;
use status::Status;

/// A Sinclair ZX81 and Timex Sinclair 1000 emulator that needs no ROM.
///
/// With no arguments it plays the Fifteen Puzzle. `zeddy PROGRAM` is short for `zeddy run PROGRAM`.
#[derive(Parser)]
#[command(name = "zeddy", version, args_conflicts_with_subcommands = true, after_long_help = status::HELP)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    run: run::Args,
}

// Only the one that is used is built, which shortens every start.
#[derive(Subcommand)]
#[command(defer = true)]
enum Command {
    /// Run a tape, a listing or a built-in program, or start at the K cursor
    #[command(after_long_help = status::HELP)]
    Run(Box<run::Args>),
    /// Find a BASIC program's bugs without running it
    Check(files::check::Args),
    /// Give a listing's lines new numbers, or labels
    Renumber(files::renumber::Args),
    /// Make a .p tape from a BASIC listing
    Build(build::Args),
    /// Print a program's listing as text
    List(list::Args),
    /// Convert between tape formats and listings
    Convert(convert::Args),
    /// Show a program's name, size, RAM needed, autostart line and variables
    Info(info::Args),
    /// Make a picture of each program in a folder, past its title where that can be done
    Pictures(Box<pictures::Args>),
    /// Run test scenarios
    Test(test::Args),
    /// Play a program by itself, to find its faults and write its tests
    Explore(Box<explore::Args>),
    /// Take a scenario's steps as lines of JSON, and answer each with the screen
    Drive(Box<drive::Args>),
    /// Debug a program, in BASIC or in Z80 code
    Debug(Box<debug::Args>),
    /// Serve an editor's debugger, by the Debug Adapter Protocol on standard input and output
    Dap,
    /// Serve an editor of BASIC, by the Language Server Protocol on standard input and output
    Lsp(lsp::Args),
    /// Print a shell's completions
    Completions(completions::Args),
    /// Print the manual page, for `man -l -`
    Man,
}

/// Any first word could be a program to run, so clap would only object to the second.
fn mistyped_command() -> Option<clap::Error> {
    let word = std::env::args_os().nth(1)?.into_string().ok()?;
    let is_program = Path::new(&word).exists() || zeddy_programs::find(&word).is_some();
    let mut cli = Cli::command();
    let names = cli.get_subcommands().map(clap::Command::get_name);
    let meant = zeddy_session::closest(&word, names).filter(|&it| it != word && !is_program)?;
    let message = format!("there is no command `{word}`; did you mean `{meant}`?");
    Some(cli.error(clap::error::ErrorKind::InvalidSubcommand, message))
}

/// The `zeddy` command.
pub fn main() -> ExitCode {
    let Cli { command, run } = match Cli::try_parse() {
        Ok(cli) => cli,
        // It quotes the arguments, which a shell may have taken from the names of files.
        Err(error) if error.use_stderr() => {
            let message = mistyped_command().unwrap_or(error).render();
            status::print_styled_error(&message.to_string(), message.ansi());
            return ExitCode::from(Status::WrongArguments as u8);
        }
        Err(help) => help.exit(),
    };
    let result = match command {
        None => run::run(run.or_fifteen()),
        Some(Command::Run(args)) => run::run(*args),
        Some(Command::Check(args)) => files::check::run(args),
        Some(Command::Renumber(args)) => files::renumber::run(args),
        Some(Command::Build(args)) => build::run(args),
        Some(Command::List(args)) => list::run(args),
        Some(Command::Convert(args)) => convert::run(args),
        Some(Command::Info(args)) => info::run(args),
        Some(Command::Test(args)) => test::run(args, signals::catch),
        Some(Command::Pictures(args)) => pictures::run(*args),
        Some(Command::Drive(args)) => drive::run(*args),
        Some(Command::Explore(args)) => explore::run(*args),
        Some(Command::Debug(args)) => debug::prompt::run(*args),
        Some(Command::Dap) => debug::dap::run(),
        Some(Command::Lsp(args)) => lsp::run(args),
        Some(Command::Completions(args)) => completions::run(args),
        Some(Command::Man) => completions::man(),
    };
    let status = result.unwrap_or_else(|error| Status::report(&error));
    if status == Status::Interrupted {
        signals::pass_on();
    }
    ExitCode::from(status as u8)
}
