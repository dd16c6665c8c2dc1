//! `zeddy build`: a listing, or machine code, to a .p tape.

use std::path::{Path, PathBuf};

use anyhow::bail;
use zeddy_basic::analysis;
use zeddy_basic::listing::{self, BuildError, BuildOptions, Built, Diagnostic, Dialect};
use zeddy_session::Content;
use zeddy_session::files::Files;
use zeddy_session::{Error, ErrorKind, Listing, Model, Ram};

use zeddy_tape::{Format, Program};

use super::batch::count;
use super::input::Input;
use super::ram;
use crate::force::Force;
use crate::status::{Status, say};

/// Names of files that are not memory images; `zeddy convert` makes them from one.
const OTHER_EXTENSIONS: [&str; 7] = ["p81", "tzx", "t81", "wav", "zip", "bas", "txt"];

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The listing, as text or in a saved page, or machine code in a .bin; - is standard input
    listing: PathBuf,
    /// The tape to write; - is standard output
    #[arg(short, long, value_name = "OUT.p")]
    output: PathBuf,
    /// Which of a page's programs to build [default: the longest]
    #[arg(long, value_name = "NUMBER")]
    program: Option<usize>,
    /// Run from this line on loading: its number, its @label or FILE:ROW [default: the listing's #!basic-start, if it has one]
    #[arg(long, value_name = "LINE")]
    autostart: Option<String>,
    /// Where to start the code of a .bin [default: its first byte, 16514]
    #[arg(long, value_name = "ADDRESS", value_parser = address)]
    entry: Option<u16>,
    /// zeddy, zmakebas, zxtext2p, eightyone, bastop, p2txt or zxtoken [default: detected]
    #[arg(long, value_name = "NAME")]
    dialect: Option<Dialect>,
    /// ts1000 (60 Hz) or zx81 (50 Hz) [default: the listing's #!model, or ts1000]
    #[arg(long, value_name = "NAME")]
    model: Option<Model>,
    /// Make a tape that loads in this much RAM: 1k, 2k, 16k, 32k or 48k
    #[arg(long, value_name = "SIZE")]
    ram: Option<Ram>,
    /// Save an empty screen in 25 bytes rather than 793, for a machine with 1K or 2K
    #[arg(long)]
    collapsed_screen: bool,
    /// Write each number in its fewest bytes, as NOT PI or VAL "100", with the same value
    #[arg(long)]
    squeeze: bool,
    #[command(flatten)]
    force: Force,
}

fn address(text: &str) -> Result<u16, &'static str> {
    let hex = text.strip_prefix('$').or_else(|| text.strip_prefix("0x"));
    u16::from_str_radix(hex.unwrap_or(text), if hex.is_some() { 16 } else { 10 })
        .map_err(|_| "expected an address such as 16514, $4082 or 0x4082")
}

pub(crate) fn run(args: Args) -> anyhow::Result<Status> {
    if args.model == Some(Model::Zx80) {
        let problem = "`zeddy build` knows only ZX81 BASIC, and cannot make a ZX80's tape; use another --model";
        return Err(zeddy_session::Error::new(zeddy_session::ErrorKind::Argument, problem).into());
    }
    check_output(&args.listing, &args.output)?;
    let autostart = args.autostart.as_deref();
    let mut options = BuildOptions {
        dialect: args.dialect,
        autostart: autostart.and_then(|line| line.parse().ok()),
        margin: args.model.map(Model::margin),
        collapsed_screen: args.collapsed_screen || args.ram.is_some_and(|ram| ram < Ram::K16),
        program: args.program,
        ..BuildOptions::default()
    };
    let named_start = autostart.filter(|_| options.autostart.is_none());
    // Any bytes at all can be machine code, so only the file's name can say that they are.
    let extension = args.listing.extension().unwrap_or_default();
    let (name, built) = if extension.eq_ignore_ascii_case("bin") {
        if named_start.is_some() {
            let problem = "a .bin has no lines to name; to start it elsewhere, use --entry ADDRESS";
            return Err(Error::new(ErrorKind::Argument, problem).into());
        }
        let built = build_machine_code(&args.listing, args.entry, &options)?;
        (args.listing.display().to_string(), built)
    } else if args.entry.is_some() {
        let problem = "--entry is for a .bin; to start a listing, use --autostart LINE";
        return Err(Error::new(ErrorKind::Argument, problem).into());
    } else {
        let text = Input::open(&args.listing)?.into_listing()?;
        options = text.options(&options);
        let build = |options: &BuildOptions| {
            listing::build_with_files(&text.bytes, options, &|name| text.included(name))
        };
        let mut built = build(&options);
        if let (Some(start), Ok(first)) = (named_start, &built) {
            let (path, lines) = (text.name.clone().into(), first.source_lines.clone());
            let line = Listing { path, lines }.find(start);
            options.autostart = Some(line.map_err(|it| Error::new(ErrorKind::Argument, it))?);
            built = build(&options);
        }
        (text.name, built)
    };
    match built {
        Ok(mut built) => {
            show_notes(&built.notes, &name);
            if args.squeeze {
                built.image = squeezed(built.image, &built.source_lines, &name);
            }
            let program = ram::fit(&Program::new(&[], &built.image)?, args.ram, &name)?;
            let output =
                args.force
                    .outputs()
                    .claim("-o", &args.output, Content::Tape(Format::P))?;
            output.write(program.image())?;
            Ok(Status::Success)
        }
        Err(error) => {
            show_errors(&error, &name);
            Ok(Status::Failure)
        }
    }
}

fn build_machine_code(
    path: &Path,
    entry: Option<u16>,
    options: &BuildOptions,
) -> anyhow::Result<Result<Built, BuildError>> {
    let (name, code) = (path.display().to_string(), Files::disk().read_bytes(path)?);
    // Many assembler projects lay out the system variables and BASIC for themselves.
    if zeddy_tape::read_bytes(&code, &name).is_ok() {
        bail!("{name}: this is already a whole tape; run it as it is, or name it .p");
    }
    let (origin, entry) = (
        listing::CODE_ADDRESS,
        entry.unwrap_or(listing::CODE_ADDRESS),
    );
    let built = listing::build_machine_code(&code, entry, options);
    if built.is_ok() {
        say(format_args!(
            "{name}: note: the code must be assembled for {origin}; the tape starts it with RAND USR {entry}"
        ));
    }
    Ok(built)
}

fn check_output(listing: &Path, output: &Path) -> Result<(), Error> {
    let extension = output.extension().unwrap_or_default();
    let problem = if output
        .canonicalize()
        .is_ok_and(|it| listing.canonicalize().ok() == Some(it))
    {
        "this is the listing itself; give the tape another name"
    } else if OTHER_EXTENSIONS
        .iter()
        .any(|other| extension.eq_ignore_ascii_case(other))
    {
        "`zeddy build` writes a .p file; `zeddy convert` writes the other formats"
    } else {
        return Ok(());
    };
    Err(Error::new(
        ErrorKind::Argument,
        format!("{}: {problem}", output.display()),
    ))
}

fn squeezed(image: Vec<u8>, lines: &listing::SourceLines, name: &str) -> Vec<u8> {
    match analysis::squeeze(&image, lines) {
        Ok(squeezed) => {
            let saved = count(image.len() - squeezed.len(), "byte");
            say(format_args!("{name}: squeezing saved {saved}"));
            squeezed
        }
        Err(reason) => {
            say(format_args!("{name}: note: not squeezed, since {reason}"));
            image
        }
    }
}

fn show_notes(notes: &[Diagnostic], name: &str) {
    notes.iter().for_each(|note| say(note.render_note(name)));
}

fn show_errors(error: &BuildError, name: &str) {
    if let [only] = &error.errors[..]
        && only.position.is_none()
    {
        return say(format_args!("{name}: {only}"));
    }
    show_notes(&error.notes, name);
    let [plain, styled] = [error.render(name), error.render_styled(name)].map(|it| it + "\n\n");
    crate::status::print_styled_error(&plain, styled);
    say(format_args!(
        "{name}: no tape was written, because of the errors above"
    ));
}
