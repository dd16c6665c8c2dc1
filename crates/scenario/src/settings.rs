//! What the command asks of a whole run of scenarios.

use std::num::NonZero;
use std::path::PathBuf;

use zeddy_session::StopRequest;

#[derive(Clone, Debug, Default)]
pub struct Settings {
    /// Runs only scenarios whose names hold one of these, in either letter case. None runs all.
    pub filters: Vec<String>,
    /// The default is one for each core.
    pub threads: Option<NonZero<usize>>,
    /// The ROM for scenarios that name none, and for those that ask for the user's.
    pub rom: Option<PathBuf>,
    /// The value of ZEDDY_ROM, for only those scenarios that ask for it.
    pub users_rom: Option<PathBuf>,
    pub update: bool,
    /// How the command names the remedies that are its own, and no key of a scenario.
    pub wording: Option<zeddy_session::Wording>,
    pub coverage: bool,
    /// The folder for the pictures of failures. With none, none are written.
    pub failures: Option<PathBuf>,
    /// Ends the scenarios that are running, which count as skipped, and starts no more.
    pub stop: StopRequest,
}
