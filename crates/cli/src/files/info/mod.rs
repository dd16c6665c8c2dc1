//! `zeddy info`. Its text and its JSON are two views of the same facts.

mod facts;
mod json;
mod text;

use std::io::{self, Write};
use std::path::PathBuf;

use zeddy_session::Options;

use crate::files::batch;
use crate::status::{Status, print};
use facts::FileFacts;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// Tapes, listings, built-in names, or folders to search
    #[arg(value_name = "PROGRAM", required = true)]
    paths: Vec<PathBuf>,
    /// Show only this one of a tape's programs
    #[arg(long, value_name = "NAME|NUMBER")]
    program: Option<String>,
    /// Read listings in this dialect [default: detected]
    #[arg(long, value_name = "NAME")]
    dialect: Option<zeddy_basic::listing::Dialect>,
    /// Show the bytes of each line too
    #[arg(long)]
    lines: bool,
    /// Print one JSON document, with nothing cut short and a hash of each program
    #[arg(long)]
    json: bool,
}

pub(crate) fn run(args: Args) -> anyhow::Result<Status> {
    let mut options = Options::default();
    options.program = args.program;
    options.dialect = args.dialect.map(|dialect| dialect.to_string());
    let (mut separator, mut objects) = ("", Vec::new());
    let status = batch::each(&args.paths, &options, "read", |source| {
        let facts = FileFacts::of(source, options.program.is_some());
        if args.json {
            objects.push(json::file(&facts).to_string());
            return Ok(());
        }
        let separator = std::mem::replace(&mut separator, "\n");
        Ok(print(format_args!(
            "{separator}{}",
            text::file(&facts, args.lines)
        ))?)
    })?;
    if args.json {
        let files = objects.join(",\n");
        writeln!(io::stdout(), "{{\"version\":1,\"files\":[\n{files}\n]}}")?;
    }
    Ok(status)
}
