//! What is known of each ROM that a user may bring. The addresses were found by tracing the ROMs
//! as they ran.

use std::fmt;

use crate::{FirmwareKind, Keymap, Model, Table};

#[derive(Debug, PartialEq, Eq)]
pub struct Profile {
    pub name: &'static str,
    pub size: usize,
    /// The image's CRC-32.
    pub checksum: u32,
    /// The machine that it was made for, if that is only one.
    pub model: Option<Model>,
    pub(crate) kind: FirmwareKind,
    pub(crate) table: Option<Table>,
    pub(crate) keymap: Keymap,
    /// Where BASIC goes at the end of a statement, and on an error.
    pub(crate) statement_end: u16,
    /// The highest RAMTOP that its test of the RAM can find.
    pub(crate) highest_ramtop: u16,
    /// Its font starts at ASCII's space, and is in ASCII's order.
    pub(crate) shows_ascii: bool,
}

const SINCLAIR: Table = Table {
    key_wait: 0x04C7,
    key_taken: 0x04D3,
    line: 0x0692,
    report: 0x06AE,
    syntax_error: 0x0058,
    load: 0x0347,
    save: 0x02FB,
    tape_done: 0x0207,
    pause: 0x0F35,
    pause_end: 0x0F3D,
    inkey: 0x0FA1,
    usr: 0x1AC8,
};

/// What the ROMs that are no ZX81 BASIC have in common.
const OTHER_SYSTEM: Profile = Profile {
    kind: FirmwareKind::Unknown,
    table: None,
    ..Profile::EDITION_3
};

impl Profile {
    pub const EDITION_3: Self = Self {
        name: "the ZX81's third-edition ROM",
        size: 0x2000,
        checksum: 0x4B1D_D6EB,
        model: None,
        kind: FirmwareKind::Original,
        table: Some(SINCLAIR),
        keymap: Keymap::Zx81,
        statement_end: 0x0676,
        highest_ramtop: 0x8000,
        shows_ascii: false,
    };

    pub const TS1500: Self = Self {
        name: "the TS1500's ROM",
        checksum: 0x7DD1_9C48,
        model: Some(Model::Ts1500),
        ..Self::EDITION_3
    };

    pub const ZX80: Self = Self {
        name: "the ZX80's ROM",
        size: 0x1000,
        checksum: 0x4C7F_C597,
        model: Some(Model::Zx80),
        kind: FirmwareKind::Zx80,
        keymap: Keymap::Zx80,
        ..OTHER_SYSTEM
    };

    const ALL: &[Self] = &[
        Self::EDITION_3,
        Self::TS1500,
        Self::ZX80,
        Self {
            name: "the ZX81's first-edition ROM",
            checksum: 0xFCBB_D617,
            table: Some(Table {
                pause_end: 0x0F3A,
                inkey: 0x0F9E,
                usr: 0x1AC7,
                ..SINCLAIR
            }),
            ..Self::EDITION_3
        },
        Self {
            name: "the ZX81's second-edition ROM",
            checksum: 0x522C_37B8,
            ..Self::EDITION_3
        },
        Self {
            name: "the TK85's ROM",
            size: 0x2800,
            checksum: 0x8972_D756,
            model: Some(Model::Ts1000),
            highest_ramtop: 0xFFFF,
            ..Self::EDITION_3
        },
        Self {
            name: "the Ringo R-470's ROM",
            checksum: 0xB9C5_ABEC,
            model: Some(Model::Ts1000),
            table: Some(Table {
                line: 0x068D,
                report: 0x06A9,
                ..SINCLAIR
            }),
            keymap: Keymap::Ringo,
            statement_end: 0x0671,
            highest_ramtop: 0xFFFF,
            ..Self::EDITION_3
        },
        Self {
            name: "ZX81-Forth",
            checksum: 0x257D_5A32,
            model: Some(Model::Zx81),
            shows_ascii: true,
            ..OTHER_SYSTEM
        },
        Self {
            name: "Tree-Forth",
            checksum: 0x7161_6238,
            model: Some(Model::Ts1000),
            shows_ascii: true,
            ..OTHER_SYSTEM
        },
        Self {
            name: "Aszmic E04",
            size: 0x1000,
            checksum: 0x6C12_3536,
            model: Some(Model::Zx81),
            ..OTHER_SYSTEM
        },
        Self {
            name: "Aszmic E07",
            size: 0x1000,
            checksum: 0x4C7F_901A,
            model: Some(Model::Zx81),
            ..OTHER_SYSTEM
        },
    ];

    pub fn of_checksum(checksum: u32) -> Option<&'static Self> {
        Self::ALL.iter().find(|it| it.checksum == checksum)
    }

    /// What an unknown ROM of this size is most likely a damaged copy of.
    pub fn likeliest(model: Model, size: usize) -> &'static Self {
        let own = Self::of_model(model);
        let mut candidates = [own].into_iter().chain(Self::ALL);
        candidates.find(|it| it.size == size).unwrap_or(own)
    }

    /// The ROM that a model was sold with.
    pub fn of_model(model: Model) -> &'static Self {
        match model {
            Model::Ts1500 => &Self::TS1500,
            Model::Zx80 => &Self::ZX80,
            _ => &Self::EDITION_3,
        }
    }
}

/// Enough for a user to find the right file.
impl fmt::Display for Profile {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let Self {
            name,
            size,
            checksum,
            ..
        } = self;
        write!(formatter, "{name} ({size} bytes, CRC-32 {checksum:08x})")
    }
}
