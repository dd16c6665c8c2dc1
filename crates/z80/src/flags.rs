//! The bits of the F register.

pub const CARRY: u8 = 0x01;
pub const SUBTRACT: u8 = 0x02;
/// Parity after logic, overflow after arithmetic.
pub const PARITY: u8 = 0x04;
pub const BIT_3: u8 = 0x08;
pub const HALF_CARRY: u8 = 0x10;
pub const BIT_5: u8 = 0x20;
pub const ZERO: u8 = 0x40;
pub const SIGN: u8 = 0x80;

/// The two undocumented flags, which usually copy the same bits of the result.
pub(crate) const COPIED: u8 = BIT_3 | BIT_5;

/// The flags that the accumulator's rotations and 16-bit addition leave alone.
pub(crate) const SIGN_ZERO_PARITY: u8 = SIGN | ZERO | PARITY;

/// Sign, zero and the copied bits of a result.
#[inline(always)]
pub(crate) const fn sign_zero(result: u8) -> u8 {
    const TABLE: [u8; 256] = flags_of_results(0);
    TABLE[result as usize]
}

/// [`sign_zero`] and even parity.
#[inline(always)]
pub(crate) const fn sign_zero_parity(result: u8) -> u8 {
    const TABLE: [u8; 256] = flags_of_results(PARITY);
    TABLE[result as usize]
}

const fn flags_of_results(parity: u8) -> [u8; 256] {
    let mut table = [0; 256];
    let mut value = 0;
    while value < table.len() {
        table[value] = value as u8 & (SIGN | COPIED)
            | when(value == 0, ZERO)
            | when(value.count_ones() % 2 == 0, parity);
        value += 1;
    }
    table
}

#[inline(always)]
pub(crate) const fn when(condition: bool, flags: u8) -> u8 {
    if condition { flags } else { 0 }
}
