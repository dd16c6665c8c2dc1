//! `zeddy list`: programs as text.

use std::path::PathBuf;

use zeddy_basic::listing::{self, Dialect, ListError};
use zeddy_basic::zx80;
use zeddy_session::Source;
use zeddy_session::{Error, Options};
use zeddy_tape::Program;

use crate::files::batch;
use crate::status::{Status, print, say};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// Tapes, listings, built-in names, or folders to search
    #[arg(value_name = "PROGRAM", required = true)]
    paths: Vec<PathBuf>,
    /// The dialect to write: zeddy, zmakebas, zxtext2p or eightyone
    #[arg(long, value_name = "NAME", default_value_t, value_parser = written_dialect)]
    dialect: Dialect,
    /// The dialect of an input that is itself a listing [default: detected]
    #[arg(long, value_name = "NAME")]
    from: Option<Dialect>,
    /// List only this one of a tape's programs
    #[arg(long, value_name = "NAME|NUMBER")]
    program: Option<String>,
}

fn written_dialect(name: &str) -> anyhow::Result<Dialect> {
    let dialect = name.parse()?;
    anyhow::ensure!(
        Dialect::WRITTEN.contains(&dialect),
        ListError::DialectNotWritten(dialect)
    );
    Ok(dialect)
}

pub(crate) fn run(args: Args) -> anyhow::Result<Status> {
    let mut options = Options::default();
    options.program = args.program.clone();
    options.dialect = args.from.map(|dialect| dialect.to_string());
    let is_many = batch::is_many(&args.paths);
    let mut separator = "";
    batch::each_salvaged(&args.paths, &options, "listed", |source| {
        let programs = source.tape.programs();
        let chosen = if args.program.is_some() {
            source.index..source.index + 1
        } else {
            0..programs.len()
        };
        let is_several = chosen.len() > 1;
        if is_several && !is_many {
            say(format_args!(
                "{}: the tape holds {} programs; --program NAME|NUMBER lists one",
                source.name,
                programs.len()
            ));
        }
        for index in chosen {
            let text = listing_of(source, &programs[index], args.dialect)?;
            let heading = if is_many || is_several {
                heading(source, index)
            } else {
                String::new()
            };
            let separator = std::mem::replace(&mut separator, "\n");
            print(format_args!("{separator}{heading}{text}"))?;
        }
        Ok(())
    })
}

/// One of the source's programs as text. Its notes are said.
pub(crate) fn listing_of(
    source: &Source,
    program: &Program,
    dialect: Dialect,
) -> Result<String, Error> {
    source.require_tape()?;
    if program.is_zx80() {
        let problem = format!(
            "this is a ZX80 program, and {dialect} knows only ZX81 BASIC; leave out --dialect"
        );
        return match dialect {
            Dialect::Zeddy => Ok(zx80::list(&zx80::to_memory(program.image()))),
            _ => Err(Error::in_file(source.name.as_ref(), problem)),
        };
    }
    let listed = listing::list(program.image(), dialect)
        .map_err(|error| Error::in_file(source.name.as_ref(), error.to_string()))?;
    for note in &listed.notes {
        say(format_args!("{}: note: {note}", source.name));
    }
    Ok(listed.text)
}

/// A comment, so that the text under it can be cut out and built as it is.
fn heading(source: &Source, index: usize) -> String {
    let name = zeddy_session::printable_line(&source.name);
    match source.tape.programs() {
        [_] => format!("# {name}\n"),
        programs => format!(
            "# {}: {} \"{}\"\n",
            name,
            index + 1,
            programs[index].name_text()
        ),
    }
}
