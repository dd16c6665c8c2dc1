//! The ZX80's keys, in the ZX81's codes.

use zeddy_basic::charset::token::*;

use crate::input::key_table::{KeyTable, NONE};

/// It has no F or G mode. Functions are spelt out, and its graphics are shifted letters.
#[rustfmt::skip]
pub(crate) const KEYS: KeyTable = [
    ('1', NOT, NONE, NONE), ('2', AND, NONE, NONE), ('3', THEN, NONE, NONE), ('4', TO, NONE, NONE),
    ('5', 0x72, NONE, NONE), ('6', 0x71, NONE, NONE), ('7', 0x70, NONE, NONE), ('8', 0x73, NONE, NONE),
    ('9', NONE, NONE, NONE), ('0', 0x77, NONE, NONE),
    ('Q', 0x05, NONE, NONE), ('W', 0x83, NONE, NONE), ('E', 0x01, NONE, NONE), ('R', 0x02, NONE, NONE),
    ('T', 0x09, NONE, NONE), ('Y', 0x0B, NONE, NONE), ('U', 0x0D, NONE, NONE), ('I', 0x10, NONE, NONE),
    ('O', 0x11, NONE, NONE), ('P', 0x17, NONE, NONE),
    ('A', 0x08, NONE, NONE), ('S', 0x06, NONE, NONE), ('D', 0x04, NONE, NONE), ('F', 0x87, NONE, NONE),
    ('G', 0x0A, NONE, NONE), ('H', POWER, NONE, NONE), ('J', 0x16, NONE, NONE), ('K', 0x15, NONE, NONE),
    ('L', 0x14, NONE, NONE), ('\n', 0x75, NONE, NONE),
    ('Z', 0x0E, NONE, NONE), ('X', 0x19, NONE, NONE), ('C', 0x0F, NONE, NONE), ('V', 0x18, NONE, NONE),
    ('B', OR, NONE, NONE), ('N', 0x13, NONE, NONE), ('M', 0x12, NONE, NONE), ('.', 0x1A, NONE, NONE),
    (' ', 0x0C, NONE, NONE),
];
