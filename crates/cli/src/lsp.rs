//! `zeddy lsp`.

use std::io;
use std::path::Path;

use zeddy_lsp::{Ending, Surroundings};
use zeddy_session::files::{Files, read_included};
use zeddy_session::symbols_named_in;

use crate::status::Status;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// Some editors pass this, though there is no other way to talk
    #[arg(long, hide = true)]
    stdio: bool,
}

pub(crate) fn run(_: Args) -> anyhow::Result<Status> {
    let included = |listing: &Path, name: &str| {
        read_included(listing, name, &Files::disk()).map(|(_, bytes)| bytes)
    };
    let surroundings = Surroundings {
        included: &included,
        symbols: &|listing, text| symbols_named_in(text.as_bytes(), listing, &Files::disk()),
    };
    Ok(
        match zeddy_lsp::serve(io::stdin().lock(), io::stdout().lock(), surroundings)? {
            Ending::Orderly => Status::Success,
            Ending::Abrupt => Status::Failure,
        },
    )
}
