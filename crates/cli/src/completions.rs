//! `zeddy completions` and `zeddy man`: texts made from the command line's own definition.

use std::io::{self, Write};

use crate::status::Status;
use clap::CommandFactory;
use clap_complete::Shell;
use clap_mangen::Man;

use crate::Cli;

#[derive(clap::Args)]
pub(crate) struct Args {
    shell: Shell,
}

pub(crate) fn run(args: Args) -> anyhow::Result<Status> {
    // Written to memory first, because the generator panics if its output is closed.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut Cli::command(), "zeddy", &mut script);
    io::stdout().write_all(&script)?;
    Ok(Status::Success)
}

/// One page for the whole command: `run`'s options are at the top, and the others' follow.
pub(crate) fn man() -> anyhow::Result<Status> {
    let mut command = Cli::command().disable_help_subcommand(true);
    command.build();
    let mut page = Vec::new();
    let top = Man::new(command.clone());
    top.render_title(&mut page)?;
    top.render_name_section(&mut page)?;
    top.render_synopsis_section(&mut page)?;
    top.render_description_section(&mut page)?;
    top.render_options_section(&mut page)?;
    for subcommand in command.get_subcommands() {
        let name = subcommand.get_name();
        writeln!(
            page,
            ".SH \"ZEDDY {}\"\n{}.",
            name.to_uppercase(),
            subcommand.get_about().unwrap_or_default()
        )?;
        if matches!(name, "run" | "debug") {
            writeln!(page, "It takes the options above.")?;
        }
        let is_own = |arg: &&clap::Arg| {
            !matches!(name, "run" | "debug")
                || command
                    .get_arguments()
                    .all(|shared| shared.get_id() != arg.get_id())
        };
        let own = clap::Command::new("own")
            .disable_help_flag(true)
            .args(subcommand.get_arguments().filter(is_own).cloned());
        let mut options = Vec::new();
        Man::new(own).render_options_section(&mut options)?;
        for line in String::from_utf8_lossy(&options)
            .lines()
            .filter(|line| !line.starts_with(".SH"))
        {
            writeln!(page, "{line}")?;
        }
    }
    top.render_extra_section(&mut page)?;
    io::stdout().write_all(&page)?;
    Ok(Status::Success)
}
