//! `zeddy lsp`.

use std::io;
use std::path::Path;

use zeddy_lsp::Ending;
use zeddy_session::files::{Files, read_included};

use crate::status::Status;

#[derive(clap::Args)]
pub struct Args {
    /// Some editors pass this, though there is no other way to talk
    #[arg(long, hide = true)]
    stdio: bool,
}

pub fn run(_: Args) -> anyhow::Result<Status> {
    let included = |listing: &Path, name: &str| {
        read_included(listing, name, &Files::disk()).map(|(_, bytes)| bytes)
    };
    Ok(
        match zeddy_lsp::serve(io::stdin().lock(), io::stdout().lock(), &included)? {
            Ending::Orderly => Status::Success,
            Ending::Abrupt => Status::Failure,
        },
    )
}
