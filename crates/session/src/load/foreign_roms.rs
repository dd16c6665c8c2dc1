//! ROMs that come in the same collections as the ZX81's, and that no machine here can run.

/// What each is, and the CRC-32 of its editions.
const FOREIGN: &[(&str, &[u32])] = &[
    ("the ROM of the Lambda 8300", &[0x8FE1_A1B7]),
    (
        "the ROM of the colour Lambda 8300 or Power 3000",
        &[0x8A49_B2C3],
    ),
    (
        "a ROM for the PC8300, a kind of Lambda 8300",
        &[0xA350_F2B1],
    ),
    (
        "the font of the Lambda 8300 or Power 3000",
        &[0x6BD0_408C, 0x1C42_FE46],
    ),
    ("the ROM of the Jupiter Ace", &[0xE5B1_F5F6]),
    ("the ROM of the ZX97", &[0x5CF4_9744]),
    (
        "the ROM of the 48K ZX Spectrum",
        &[
            0xDDEE_531F,
            0xF051_746E,
            0xA8A4_1DA5,
            0x15B1_66BA,
            0x5A0B_DC95,
            0xDE97_B571,
        ],
    ),
    (
        "the ROM of the 128K ZX Spectrum or the +2",
        &[
            0x2CBE_8995,
            0x0437_B160,
            0xE7A5_17DC,
            0x8F76_9DE7,
            0x5660_F4B4,
        ],
    ),
    ("the ROM of the TK90X or TK95", &[0x1736_8E07]),
    ("the ROM of the Timex TC2048", &[0xF1B5_FA67]),
    ("the ROM of the Timex TS2068", &[0x4800_4230]),
    (
        "the ROM of the ZX Spectrum's Interface 1",
        &[0xE72A_12AE, 0xBB66_DD1E],
    ),
    (
        "the ROM of the ZX Spectrum's Multiface",
        &[0xF473_991E, 0x2D59_4640],
    ),
    (
        "the ROM of a Currah add-on for the ZX Spectrum",
        &[0x8E9B_67D0, 0xCE7C_F52E],
    ),
    (
        "the ROM of a disk interface for the ZX Spectrum",
        &[
            0xE29C_0D41,
            0x569F_7E55,
            0x9D97_1781,
            0x5061_EC36,
            0x6199_73F9,
            0x50F0_EAE0,
            0x08CE_9949,
            0x3E3C_DD4C,
            0x64F0_FCF8,
            0x1075_1ABA,
        ],
    ),
    ("a test cartridge for the ZX Spectrum", &[0x730B_BA9E]),
    ("the ROM of the ZX80's ZXpand", &[0x1685_4244]),
];

/// Says what a ROM is for, if that is something which zeddy does not emulate.
pub(crate) fn describe(image: &[u8]) -> Option<String> {
    let checksum = crc32fast::hash(image);
    let (name, _) = FOREIGN.iter().find(|(_, all)| all.contains(&checksum))?;
    Some(format!("this is {name}, which zeddy does not emulate"))
}
