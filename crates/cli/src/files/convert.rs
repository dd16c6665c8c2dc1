//! `zeddy convert`.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use zeddy_basic::listing::Dialect;
use zeddy_session::files::{Files, file_stem_for, write_numbered};
use zeddy_session::{Content, LISTING_EXTENSIONS, Origin, Source};
use zeddy_session::{Error, ErrorKind, Model, Options, Ram};
use zeddy_tape::{Format, Tape, name};

use crate::files::{batch, ram};
use crate::force::Force;
use crate::status::{Status, say};

#[derive(clap::Args)]
#[command(
    override_usage = "zeddy convert [OPTIONS] IN OUT\n       zeddy convert [OPTIONS] IN... --out-dir DIR"
)]
pub(crate) struct Args {
    /// A tape or listing, then the file to write: .p, .81, .p81, .tzx, .wav, or .bas for a listing.
    /// A ZX80 program takes .o or .80 in place of the first three.
    /// The name - is standard output, and needs --to.
    /// With --out-dir, any number of tapes, listings and folders
    #[arg(value_name = "PATH", required = true)]
    paths: Vec<PathBuf>,
    /// Write into this folder, a file for each program, replacing nothing
    #[arg(long, value_name = "DIR")]
    out_dir: Option<PathBuf>,
    /// The format to write: p, p81, o, tzx, wav or bas. A .tzx or .wav keeps a tape whole
    /// [default: OUT's extension, or p]
    #[arg(long, value_name = "FORMAT")]
    to: Option<String>,
    /// Take only this one of a tape's programs
    #[arg(long, value_name = "NAME|NUMBER")]
    program: Option<String>,
    /// The dialect of a listing that is read, or else of the listing made from a tape
    #[arg(long, value_name = "NAME")]
    dialect: Option<Dialect>,
    /// The machine that a listing is built for: ts1000 or zx81 [default: ts1000]
    #[arg(long, value_name = "NAME")]
    model: Option<Model>,
    /// Make a tape that loads in this much RAM: 1k, 2k, 16k, 32k or 48k
    #[arg(long, value_name = "SIZE")]
    ram: Option<Ram>,
    #[command(flatten)]
    force: Force,
}

/// What is written.
#[derive(Clone, Copy, PartialEq)]
enum Target {
    Tape(Format),
    Listing,
}

impl Target {
    fn of_extension(extension: &str) -> Option<Self> {
        match Format::of_extension(extension) {
            Some(format) => format.is_written().then_some(Self::Tape(format)),
            None => (extension == "txt" || LISTING_EXTENSIONS.contains(&extension))
                .then_some(Self::Listing),
        }
    }

    fn content(self) -> Content {
        match self {
            Self::Tape(format) => Content::Tape(format),
            Self::Listing => Content::Listing,
        }
    }

    fn holds_a_whole_tape(self) -> bool {
        matches!(self, Self::Tape(Format::Tzx | Format::Wav))
    }
}

pub(crate) fn run(args: Args) -> anyhow::Result<Status> {
    let wrong = |message: &str| Error::new(ErrorKind::Argument, message);
    let (inputs, out, is_folder) = match (&args.out_dir, &args.paths[..]) {
        (Some(folder), inputs) => (inputs, folder, true),
        (None, [_, out]) if out.is_dir() => (&args.paths[..1], out, true),
        (None, [input, out]) if !input.is_dir() => (&args.paths[..1], out, false),
        (None, [_]) => {
            return Err(wrong("name the file to write, or a folder with --out-dir").into());
        }
        (None, _) => {
            return Err(
                wrong("to convert many files, name a folder for them with --out-dir").into(),
            );
        }
    };
    let extension = match &args.to {
        Some(format) => format.trim_start_matches('.').to_lowercase(),
        None if is_folder => "p".to_owned(),
        None if out == "-" => return Err(wrong("say which format to write, with --to").into()),
        None => out
            .extension()
            .unwrap_or_default()
            .to_string_lossy()
            .to_lowercase(),
    };
    let target = Target::of_extension(&extension).ok_or_else(|| {
        let asked = args.to.clone().unwrap_or_else(|| out.display().to_string());
        wrong(&format!("{asked}: zeddy cannot write that format; use .p, .81, .p81, .tzx, .wav, or .bas for a listing"))
    })?;

    let mut options = Options::default();
    options.program.clone_from(&args.program);
    options.dialect = args.dialect.map(|dialect| dialect.to_string());
    options.model = args.model;
    options.ram = args.ram;
    let converter = Converter {
        args: &args,
        target,
    };
    let output = (!is_folder)
        .then(|| {
            // It is refused before a long recording is listened to.
            Files::disk().note_read(&inputs[0]);
            args.force.outputs().claim("OUT", out, target.content())
        })
        .transpose()?;
    batch::each(inputs, &options, "converted", |source| {
        match &output {
            Some(output) => {
                let ready = converter.prepare(source, converter.chosen(source), target)?;
                output.stream(&mut |file| ready.write(file))?;
            }
            None => converter.write_in_folder(source, out, &extension)?,
        }
        Ok(())
    })
}

/// What is known to fit its format. A recording is too large to hold, so it is made as it is written.
enum Ready {
    Tape(Tape, Format),
    Listing(String),
}

impl Ready {
    fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        match self {
            Self::Tape(tape, format) => {
                zeddy_tape::write(tape, *format, out).map_err(|error| match error {
                    zeddy_tape::Error::Io(error) => error,
                    other => io::Error::other(other),
                })
            }
            Self::Listing(text) => out.write_all(text.as_bytes()),
        }
    }
}

struct Converter<'a> {
    args: &'a Args,
    target: Target,
}

impl Converter<'_> {
    fn chosen(&self, source: &Source) -> Tape {
        if self.args.program.is_some() {
            return source.program().clone().into();
        }
        if source.tape.holds_loader_data() && !self.target.holds_a_whole_tape() {
            let name = &source.name;
            say(format_args!(
                "{name}: data for a program's own loader is left out; .tzx and .wav keep it"
            ));
        }
        Tape::clone(&source.tape)
    }

    fn write_in_folder(
        &self,
        source: &Source,
        folder: &Path,
        extension: &str,
    ) -> Result<(), Error> {
        let tape = self.chosen(source);
        let is_split = source.tape.programs().len() > 1
            && (self.args.program.is_some() || !self.target.holds_a_whole_tape());
        let parts = if is_split {
            let programs = tape.programs().iter();
            programs
                .map(|program| (file_stem_for(&program.name_text()), program.clone().into()))
                .collect()
        } else {
            let file_name = Path::new(&source.name).file_name().unwrap_or_default();
            vec![(name::stem(&file_name.to_string_lossy()).to_owned(), tape)]
        };
        for (stem, tape) in parts {
            let (target, extension) = match tape.programs() {
                [only] if only.is_zx80() && self.args.to.is_none() => {
                    (Target::Tape(Format::O), "o")
                }
                _ => (self.target, extension),
            };
            let ready = self.prepare(source, tape, target)?;
            let path = write_numbered(&Files::disk(), folder, &stem, extension, &mut |file| {
                ready.write(file)
            })?;
            say(format_args!("wrote {}", path.display()));
        }
        Ok(())
    }

    fn prepare(&self, source: &Source, mut tape: Tape, target: Target) -> Result<Ready, Error> {
        let fail = |problem: &dyn std::fmt::Display| {
            Error::in_file(source.name.as_ref(), problem.to_string())
        };
        source.require_tape()?;
        for index in 0..tape.programs().len() {
            let fitted = ram::fit(&tape.programs()[index], self.args.ram, &source.name)?;
            tape.replace(index, fitted);
        }
        match (target, tape.programs()) {
            (Target::Tape(format), _) => {
                zeddy_tape::check_fit(&tape, format).map_err(|error| match error {
                    zeddy_tape::Error::SeveralPrograms { .. } => {
                        fail(&error).advise("choose one with --program, or split it with --out-dir")
                    }
                    _ => fail(&error),
                })?;
                Ok(Ready::Tape(tape, format))
            }
            (Target::Listing, [program]) => {
                let was_listing = matches!(source.origin, Origin::Listing { .. });
                let dialect = self
                    .args
                    .dialect
                    .filter(|_| !was_listing)
                    .unwrap_or(Dialect::Zeddy);
                crate::files::list::listing_of(source, program, dialect).map(Ready::Listing)
            }
            (Target::Listing, programs) => Err(fail(&format_args!(
                "a listing holds one program, and this tape has {}; choose one with --program, or use --out-dir with --to bas",
                programs.len()
            ))),
        }
    }
}
