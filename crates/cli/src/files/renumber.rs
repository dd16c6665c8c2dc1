//! `zeddy renumber`.

use std::num::NonZeroU16;
use std::path::PathBuf;

use anyhow::Context;
use zeddy_basic::analysis::{self, Document, Numbering, RenumberError};
use zeddy_basic::listing::{BuildOptions, Dialect};
use zeddy_session::Content;

use super::input::Input;
use crate::force::Force;
use crate::status::Status;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The listing; - is standard input
    listing: PathBuf,
    /// The listing to write; - is standard output
    #[arg(short, long, value_name = "OUT")]
    output: PathBuf,
    /// The first line's number [default: 10]
    #[arg(long, value_name = "N")]
    start: Option<u16>,
    /// What each number goes up by [default: 10, or 2 with --labels]
    #[arg(long, value_name = "N")]
    step: Option<NonZeroU16>,
    /// Leave the numbers out, and label each line that is jumped to
    #[arg(long)]
    labels: bool,
    /// Read the listing in this dialect [default: detected]
    #[arg(long, value_name = "NAME")]
    dialect: Option<Dialect>,
    #[command(flatten)]
    force: Force,
}

pub(crate) fn run(args: Args) -> anyhow::Result<Status> {
    let text = Input::open(&args.listing)?.into_listing()?;
    let options = BuildOptions {
        dialect: args.dialect,
        ..BuildOptions::default()
    };
    let documents = Document::read_all(&text.bytes, &text.options(&options), &|name| {
        text.included(name)
    })
    .with_context(|| text.name.clone())?;
    let numbering = Numbering {
        start: args.start,
        step: args.step,
        labels: args.labels,
    };
    let edits = analysis::renumber(&documents, numbering).map_err(|error| {
        let help = match error {
            RenumberError::HasErrors => ", as `zeddy check` shows",
            _ => "",
        };
        anyhow::anyhow!("{}: not renumbered: {error}{help}", text.name)
    })?;
    let output = (args.force.outputs()).claim("-o", &args.output, Content::Listing)?;
    output.write(&analysis::edit_file(
        &text.bytes,
        documents[0].text(),
        &edits,
    ))?;
    Ok(Status::Success)
}
