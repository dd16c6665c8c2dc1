//! The boards with a ROM, in a saved state.
//!
//! | Bytes | Field |
//! |---|---|
//! | 1 | The number of boards |
//! | 8 each | A board: its circuit, its ROM's address (2), size in K, and CRC-32 (4) |
//! | 1,026 or 3 | For a Memotech HRG: mode, a flag, RAM. For a Quicksilva: a flag, the next address |

use crate::board_rom::{BoardRom, Circuit, KnownBoard};
use crate::connector::Addons;
use crate::fields::Fields;
use crate::hi_res::{HiRes, QUICKSILVA_RAM};

pub(super) fn store(addons: &Addons) -> Vec<u8> {
    let mut bytes = Vec::new();
    bytes.push(addons.board_roms.len() as u8);
    for rom in &addons.board_roms {
        bytes.push(rom.circuit as u8);
        bytes.extend(rom.address.to_le_bytes());
        bytes.push((rom.image.len() / 1024) as u8);
        bytes.extend(rom.checksum.to_le_bytes());
    }
    match &addons.hi_res {
        Some(HiRes::Memotech {
            mode,
            is_at_top,
            ram,
        }) => {
            bytes.extend([*mode, u8::from(*is_at_top)]);
            bytes.extend(**ram);
        }
        Some(HiRes::Quicksilva { is_on, next }) => {
            bytes.push(u8::from(*is_on));
            bytes.extend(next.to_le_bytes());
        }
        Some(HiRes::G007) | None => {}
    }
    bytes
}

/// Their ROMs are blank until [`Addons::restore_boards`].
pub(super) fn read(fields: &mut Fields, addons: &mut Addons) -> Option<()> {
    for _ in 0..fields.byte()? {
        let (circuit, address) = (fields.byte()?, fields.word()?);
        let blank = vec![0; usize::from(fields.byte()?) * 1024];
        let mut rom = match KnownBoard::ALL
            .iter()
            .find(|it| it.circuit as u8 == circuit)?
        {
            board if board.circuit == Circuit::None => BoardRom::at(&blank, address).ok()?,
            board => BoardRom::on_board(&blank, board)
                .ok()
                .filter(|it| it.address == address)?,
        };
        rom.checksum = u32::from_le_bytes(fields.array()?);
        addons.board_roms.push(rom);
    }
    addons.hi_res = addons
        .board_roms
        .iter()
        .find_map(|rom| HiRes::new(rom.circuit));
    match &mut addons.hi_res {
        Some(HiRes::Memotech {
            mode,
            is_at_top,
            ram,
        }) => {
            (*mode, *is_at_top, **ram) = (fields.byte()?, fields.flag()?, fields.array()?);
        }
        Some(HiRes::Quicksilva { is_on, next }) => {
            *is_on = fields.flag()?;
            *next = fields.word().filter(|it| QUICKSILVA_RAM.contains(it))?;
        }
        Some(HiRes::G007) | None => {}
    }
    Some(())
}
