//! `zeddy pictures`.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use zeddy_scenario::explore::portrait;
use zeddy_session::files::Files;
use zeddy_session::settings::{FrontEnd, SettingKey};
use zeddy_session::{Content, Notice, Source, encode_png};

use crate::files::batch;
use crate::force::Force;
use crate::run::{FlagSet, Flags};
use crate::status::{Status, say};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// Tapes, listings, built-in names, or folders to search
    #[arg(value_name = "PROGRAM", required = true)]
    paths: Vec<PathBuf>,
    /// Where to write them, each under its program's file name and folders, with .png added
    #[arg(long, short, visible_alias = "out-dir", value_name = "FOLDER")]
    out: PathBuf,
    #[command(flatten)]
    force: Force,
    #[command(flatten)]
    flags: Flags<Args>,
}

impl FlagSet for Args {
    fn has(key: SettingKey) -> bool {
        let is_launch = key.row().is_offered_by(FrontEnd::Scenario) && key != SettingKey::Timeout;
        is_launch || key == SettingKey::Border
    }
}

pub(crate) fn run(args: Args) -> anyhow::Result<Status> {
    let (options, border) = (args.flags.options(), args.flags.settings().border);
    let mut outputs = args.force.outputs();
    Files::disk().make_folder(&args.out)?;
    batch::each(&args.paths, &options, "pictured", |source| {
        let made = portrait(Arc::new(source.clone()), &options, border)?;
        let path = args.out.join(picture_name(source, &args.paths));
        Files::disk().make_folder(path.parent().unwrap_or(&args.out))?;
        let output = outputs.claim("--out", &path, Content::Picture)?;
        output.write(&encode_png(&made.picture))?;
        if let Some(obstacle) = &made.obstacle {
            say(Notice::from(obstacle).about(&source.name));
        }
        say(format_args!("wrote {}", path.display()));
        Ok(())
    })
}

/// The extension stays, since an archive often has one game as a .p and as a .tzx.
fn picture_name(source: &Source, given: &[PathBuf]) -> OsString {
    let path = source.path.as_deref().unwrap_or(Path::new(&source.name));
    let within = given
        .iter()
        .filter_map(|folder| path.strip_prefix(folder).ok());
    let name = within.map(Path::as_os_str).find(|name| !name.is_empty());
    let mut name = name.or(path.file_name()).unwrap_or_default().to_owned();
    name.push(".png");
    name
}
