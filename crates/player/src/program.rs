//! What the loaded program is called.

use std::path::Path;

use zeddy_emulator::Emulator;

#[derive(Debug)]
pub struct ProgramName {
    pub title: String,
    /// The start of the names of its screenshots and saved states.
    pub stem: String,
    pub is_built_in: bool,
}

impl ProgramName {
    pub fn of(emulator: &Emulator) -> Self {
        let built_in = emulator.source().and_then(|source| source.built_in());
        let [title, stem] = match (built_in, emulator.source()) {
            (Some(built_in), _) => [built_in.title, built_in.name].map(String::from),
            (None, Some(source)) => {
                let path = Path::new(&source.name);
                [path.file_name(), path.file_stem()]
                    .map(|name| name.unwrap_or_default().to_string_lossy().into())
            }
            (None, None) => ["BASIC", "zeddy"].map(String::from),
        };
        Self {
            title,
            stem,
            is_built_in: built_in.is_some(),
        }
    }
}
