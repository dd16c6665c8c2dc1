//! `--ram`, for the commands that write tapes.

use zeddy_session::{Error, Ram};
use zeddy_tape::Program;

use crate::status::say;

/// The program as it will load in that RAM, if any was asked for.
pub(super) fn fit(program: &Program, ram: Option<Ram>, file_name: &str) -> Result<Program, Error> {
    let Some(ram) = ram else {
        return Ok(program.clone());
    };
    let fitted = program.fitted_to(ram.kilobytes()).map_err(|error| {
        let needed = Ram::at_least(program.collapsed().ram_needed_kb().max(ram.kilobytes() + 1));
        Error::in_file(file_name.as_ref(), error)
            .advise(format!("shorten it, or use --ram {needed}"))
    })?;
    if fitted != *program {
        say(format_args!(
            "{file_name}: note: to fit, the screen's rows lose the spaces at their ends, so a program that POKEs the screen may go wrong"
        ));
    }
    Ok(fitted)
}
