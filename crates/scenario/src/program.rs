//! Opening a scenario's program, once for all who use it.

use std::path::PathBuf;
use std::sync::Arc;

use zeddy_session::{Error, Options};
use zeddy_session::{Origin, Source};

use crate::cache::Cache;
use crate::scenario::{Program, Scenario};

/// Programs by their file or listing, and by the options that go into building them.
pub(crate) type SourceCache = Cache<(PathBuf, Program, String), Source>;

pub(crate) fn open(
    scenario: &Scenario,
    program: &Program,
    options: &Options,
    sources: &SourceCache,
) -> Result<Arc<Source>, Error> {
    let build = format!(
        "{:?}",
        (
            options.model,
            options.ram,
            &options.dialect,
            &options.program
        )
    );
    sources.get(
        (scenario.file.resolve(""), program.clone(), build),
        || match program {
            Program::Listing(text) => Source::from_bytes(text.as_bytes(), "listing", options),
            Program::Named(name) => {
                let path = scenario.file.resolve(name);
                match zeddy_programs::find(name).filter(|_| !options.files.is_file(&path)) {
                    Some(built_in) => {
                        let source = Source::from_bytes(built_in.tape, built_in.name, options)?;
                        Ok(Source {
                            origin: Origin::BuiltIn(built_in),
                            ..source
                        })
                    }
                    None => Source::open(&path, options),
                }
            }
        },
    )
}
