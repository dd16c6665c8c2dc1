//! The places in the ZX80's ROM that the machine watches. They were found by tracing it as it ran.

pub(crate) const EDITOR_WAITS: u16 = 0x0320;
pub(crate) const EDITOR_HAS_KEY: u16 = 0x0323;
pub(crate) const REPORT_WAITS: u16 = 0x04B4;
/// The key only takes the report away.
pub(crate) const REPORT_HAS_KEY: u16 = 0x04B7;
pub(crate) const NEWLINE_PRESSED: u16 = 0x0408;
pub(crate) const LINE_ACCEPTED: u16 = 0x0415;
/// A line, a command or a reply to INPUT is about to run. PPC holds a line's number.
pub(crate) const LINE: u16 = 0x0444;
pub(crate) const REPORT: u16 = 0x0488;
pub(crate) const LOAD: u16 = 0x0206;
pub(crate) const SAVE: u16 = 0x01B6;
/// Where LOAD and SAVE go when they have finished, having dropped their return address.
pub(crate) const TAPE_DONE: u16 = 0x0203;

pub(crate) const HOOKS: [u16; 10] = [
    EDITOR_WAITS,
    EDITOR_HAS_KEY,
    REPORT_WAITS,
    REPORT_HAS_KEY,
    NEWLINE_PRESSED,
    LINE_ACCEPTED,
    LINE,
    REPORT,
    LOAD,
    SAVE,
];
