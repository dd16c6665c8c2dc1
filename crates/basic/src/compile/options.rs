//! What a caller may choose in building a listing.

use std::collections::BTreeMap;

use crate::dialect::Dialect;

/// Choices for a build. Each overrides the listing's own `#!` directive.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct BuildOptions {
    /// Detected from the text if not given.
    pub dialect: Option<Dialect>,
    /// The line to run on loading. As with GOTO, a missing line means the next one.
    pub autostart: Option<u16>,
    /// The saved MARGIN, which tells the model. If nothing gives it, the TS1000's.
    pub margin: Option<u8>,
    /// Save a screen of 25 bytes rather than 793, as a machine with 1K or 2K does.
    pub collapsed_screen: bool,
    /// Which of a page's programs to build, from 1. If not given, the longest.
    pub program: Option<usize>,
    /// An assembler's addresses, for each `@name` that is no label of the listing's own.
    pub symbols: BTreeMap<String, u16>,
}
