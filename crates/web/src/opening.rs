//! What to do with the files that a user gives the page.

use std::path::Path;

use zeddy_addons::KnownBoard;
use zeddy_machine::Cartridge;
use zeddy_player::{Command, MenuInput, Player};
use zeddy_session::{MAX_ROM_BYTES, is_named_as_program};

use crate::files::files;

/// Opens a file, or else the built-in program of this name.
pub(crate) fn open(player: &mut Player, name: &str) {
    player.use_menu(MenuInput::Close);
    player.perform(match zeddy_programs::find(name) {
        Some(built_in) => Command::OpenBuiltIn(built_in.name),
        None => Command::Open(name.into()),
    });
}

/// Opens the first program by name, and gives it the ROMs. LOAD finds the others.
pub(crate) fn open_files(player: &mut Player, paths: &[String]) {
    let paths = paths.iter().map(Path::new);
    let (roms, others): (Vec<_>, Vec<_>) = paths.partition(|path| is_rom(path));
    player.use_menu(MenuInput::Close);
    let rank = |&path: &_| (!is_named_as_program(path), path);
    if let Some(path) = others.into_iter().min_by_key(rank) {
        player.perform(Command::Open(path.into()));
    }
    // Some boards are refused until the firmware is Sinclair's.
    let (boards, firmwares): (Vec<_>, Vec<_>) = roms
        .into_iter()
        .partition(|path| is_for_board(&image_of(path)));
    for rom in firmwares.into_iter().chain(boards) {
        player.perform(Command::UseRom(rom.into()));
    }
}

fn image_of(path: &Path) -> Vec<u8> {
    files().read(path, MAX_ROM_BYTES).unwrap_or_default()
}

pub(crate) fn is_for_board(image: &[u8]) -> bool {
    KnownBoard::of_checksum(crc32fast::hash(image)).is_some()
}

/// A cartridge has the same extension, but is a program.
fn is_rom(path: &Path) -> bool {
    let extension = path.extension().unwrap_or_default();
    extension.eq_ignore_ascii_case("rom") && Cartridge::from_image(&image_of(path)).is_none()
}
