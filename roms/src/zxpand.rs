//! zeddy's code for the calls that programs make to the ZXpand's ROM. It is no part of the 8K.

/// The assembled `zxpand/calls.asm`.
pub const IMAGE: &[u8] = include_bytes!("../zxpand/calls.bin");
/// The address of its first byte.
pub const START: u16 = 0x1E00;
/// Where BASIC's LOAD is handed over, with the name at DE, and in HL the address to go on from.
pub const BASIC_LOAD: u16 = START;
/// The same for SAVE.
pub const BASIC_SAVE: u16 = START + 3;
