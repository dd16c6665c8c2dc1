//! The system variables, at $4000 to $407C.

/// A system variable's name and place.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SystemVariable {
    pub name: &'static str,
    pub address: u16,
    /// In bytes.
    pub size: u16,
    pub meaning: &'static str,
}

macro_rules! system_variables {
    ($(#[doc = $doc:literal] $name:ident = $address:literal, $size:literal;)*) => {
        $(#[doc = $doc] pub const $name: u16 = $address;)*

        /// Every system variable, in address order.
        pub const ALL: &[SystemVariable] =
            &[$(SystemVariable { name: stringify!($name), address: $address, size: $size, meaning: $doc.trim_ascii() }),*];
    };
}

system_variables! {
    /// The report code less one; $FF when there is no error.
    ERR_NR = 0x4000, 1;
    /// Interpreter flags; bit 7 is set while running.
    FLAGS = 0x4001, 1;
    /// The stack pointer to go back to after an error.
    ERR_SP = 0x4002, 2;
    /// The first byte above BASIC's memory.
    RAMTOP = 0x4004, 2;
    /// The cursor: 0 for K or L, 1 for F, 4 for G.
    MODE = 0x4006, 1;
    /// The number of the line being run.
    PPC = 0x4007, 2;
    /// Zero; the first byte that SAVE writes.
    VERSN = 0x4009, 1;
    /// The line that has the listing's cursor.
    E_PPC = 0x400A, 2;
    /// The address of the display file, where the program ends.
    D_FILE = 0x400C, 2;
    /// The address at which PRINT will write.
    DF_CC = 0x400E, 2;
    /// The address of the variables.
    VARS = 0x4010, 2;
    /// The address of the variable being assigned.
    DEST = 0x4012, 2;
    /// The address of the line being typed, where SAVE stops.
    E_LINE = 0x4014, 2;
    /// The address of the next character to interpret.
    CH_ADD = 0x4016, 2;
    /// The address of a syntax error.
    X_PTR = 0x4018, 2;
    /// The bottom of the calculator stack.
    STKBOT = 0x401A, 2;
    /// The end of the calculator stack.
    STKEND = 0x401C, 2;
    /// The calculator's B register.
    BERG = 0x401E, 1;
    /// The address of the calculator's memories.
    MEM = 0x401F, 2;
    /// Free for programs.
    SPARE1 = 0x4021, 1;
    /// The number of rows in the lower screen.
    DF_SZ = 0x4022, 1;
    /// The first line of an automatic listing.
    S_TOP = 0x4023, 2;
    /// The keys that were down at the last scan.
    LAST_K = 0x4025, 2;
    /// The keyboard's debounce state.
    DEBOUNCE = 0x4027, 1;
    /// Blank scan lines above and below the picture.
    MARGIN = 0x4028, 1;
    /// The address of the next line to run.
    NXTLIN = 0x4029, 2;
    /// The line at which CONT goes on.
    OLDPPC = 0x402B, 2;
    /// Assignment flags; bit 5 is set in INPUT, bit 6 if it wants a number.
    FLAGX = 0x402D, 1;
    /// The length of the string being assigned to.
    STRLEN = 0x402E, 2;
    /// The position in the syntax table.
    T_ADDR = 0x4030, 2;
    /// The state of RND.
    SEED = 0x4032, 2;
    /// Counts down once a frame.
    FRAMES = 0x4034, 2;
    /// The x and y of the last point plotted.
    COORDS = 0x4036, 2;
    /// The low byte of the position in the printer buffer.
    PR_CC = 0x4038, 1;
    /// The print position: 33 less its column, then 24 less its row.
    S_POSN = 0x4039, 2;
    /// Bit 0: a key is ready. Bit 6: SLOW is wanted. Bit 7: the display is on.
    CDFLAG = 0x403B, 1;
    /// The printer's line, ended by NEWLINE.
    PRBUFF = 0x403C, 33;
    /// The calculator's six memories.
    MEMBOT = 0x405D, 30;
    /// Free for programs.
    SPARE2 = 0x407B, 2;
}

/// The address of the first program line (16509).
pub const PROGRAM: u16 = 0x407D;

/// [`MARGIN`] on a 50 Hz machine, the ZX81.
pub const MARGIN_50_HZ: u8 = 55;
/// [`MARGIN`] on a 60 Hz machine, the TS1000.
pub const MARGIN_60_HZ: u8 = 31;

/// The bit of [`CDFLAG`] that selects SLOW mode.
pub const CDFLAG_SLOW: u8 = 0x40;

/// Finds a system variable by name, in either letter case.
pub fn find(name: &str) -> Option<&'static SystemVariable> {
    ALL.iter()
        .find(|variable| variable.name.eq_ignore_ascii_case(name))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_variables_fill_the_space_below_the_program() {
        let end = ALL.iter().fold(0x4000, |address, variable| {
            assert_eq!(variable.address, address, "{}", variable.name);
            address + variable.size
        });
        assert_eq!(end, PROGRAM);
        assert_eq!(find("seed").map(|seed| seed.address), Some(16434));
    }
}
