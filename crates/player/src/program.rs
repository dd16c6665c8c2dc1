//! What programs are called, and opening those that are no tape or listing.

use std::path::Path;

use zeddy_session::files::Files;
use zeddy_session::{Emulator, Error, Options};
use zeddy_session::{Origin, Source};
use zeddy_tape::Program;

/// Room for three of the largest tapes.
pub(crate) const MAX_STATE_BYTES: u64 = 192 << 20;
pub(crate) const ROM_EXTENSIONS: [&str; 3] = ["rom", "bin", "ovl"];
/// The title of a machine that was only switched on.
pub(crate) const NO_PROGRAM: &str = "BASIC";

#[derive(Debug)]
pub(crate) struct ProgramName {
    pub title: String,
    /// The start of the names of its screenshots and saved states.
    pub stem: String,
    pub is_built_in: bool,
}

impl ProgramName {
    pub(crate) fn of(emulator: &Emulator) -> Self {
        let built_in = emulator.source().and_then(|source| source.built_in());
        let [mut title, stem] = match (built_in, emulator.source()) {
            (Some(built_in), _) => [built_in.title, built_in.name].map(String::from),
            // An edited copy of a built-in program goes by that one's title.
            (None, Some(source))
                if let Some(it) = zeddy_programs::ALL
                    .iter()
                    .find(|it| it.title == source.name) =>
            {
                [it.title, it.name].map(String::from)
            }
            (None, Some(source)) => {
                let path = Path::new(&source.name);
                [path.file_name(), path.file_stem()]
                    .map(|name| name.unwrap_or_default().to_string_lossy().into())
            }
            (None, None) => [NO_PROGRAM, "zeddy"].map(String::from),
        };
        if let Some(source) = emulator.source().filter(|it| it.tape.programs().len() > 1) {
            title = format!("{title}: {}", title_on_tape(source.program()));
        }
        Self {
            title,
            stem,
            is_built_in: built_in.is_some(),
        }
    }
}

pub(crate) fn title_on_tape(program: &Program) -> String {
    let name = Some(program.name_text()).filter(|name| !name.trim().is_empty());
    name.unwrap_or("(no name)".into())
}

/// By its bytes, since a file of the same name would come first.
pub(crate) fn built_in(name: &str, options: &Options) -> Result<Source, Error> {
    let missing = || Error::in_file(name.as_ref(), "there is no such built-in program");
    let built_in = zeddy_programs::find(name).ok_or_else(missing)?;
    Ok(Source {
        origin: Origin::BuiltIn(built_in),
        ..Source::from_bytes(built_in.tape, built_in.name, options)?
    })
}

pub(crate) fn is_named_as_state(path: &Path) -> bool {
    path.extension()
        .is_some_and(|it| it.eq_ignore_ascii_case("state"))
}

pub(crate) fn read_state(files: &Files, path: &Path, options: &Options) -> Result<Emulator, Error> {
    let bytes = files.read(path, MAX_STATE_BYTES);
    let bytes = bytes.map_err(|error| Error::in_file(path, error))?;
    Emulator::load_state(&bytes, options).map_err(|error| Error::in_file(path, error))
}
