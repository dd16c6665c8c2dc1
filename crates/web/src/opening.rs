//! What to do with the files that a user gives the page.

use std::path::Path;

use zeddy_addons::KnownBoard;
use zeddy_machine::{Cartridge, Firmware, RomSizeError};
use zeddy_player::{Command, Host, MenuInput, Player};
use zeddy_session::Error;
use zeddy_session::{MAX_ROM_BYTES, is_named_as_program};

use crate::files::Browser;

/// Uses the ROMs among them, and opens the first program by name. LOAD finds the others.
pub(crate) fn open_files(player: &mut Player, paths: &[String]) {
    let paths = paths.iter().map(Path::new);
    let (mut roms, others): (Vec<_>, Vec<_>) = paths.partition(|path| is_rom(path));
    // Some boards are refused until the firmware is Sinclair's.
    roms.sort_by_key(|path| is_for_board(&image_of(path)));
    for rom in roms {
        use_rom(player, rom);
    }
    let rank = |&path: &_| (!is_named_as_program(path), path);
    if let Some(path) = others.into_iter().min_by_key(rank) {
        player.use_menu(MenuInput::Close);
        player.perform(Command::Open(path.into()));
    }
}

/// Keeps a copy in the browser, so that the choice outlasts the page.
pub(crate) fn use_rom(player: &mut Player, path: &Path) {
    player.use_menu(MenuInput::Close);
    let name = path.file_name().unwrap_or_default();
    let image = image_of(path);
    // It may yet be refused, and must not take the place of a good one that has its name.
    let folder = format!("roms/{:08x}", crc32fast::hash(&image));
    let kept = Browser.data_path(&folder).join(name);
    let size = Browser.files().metadata(path).map_or(0, |file| file.bytes);
    let stored = match is_for_board(&image) || Firmware::from_image(&image).is_ok() {
        true => Browser.files().store(&kept, &image),
        false => Err(Error::in_file(
            name.as_ref(),
            RomSizeError(size).to_string(),
        )),
    };
    match stored {
        Ok(()) => _ = player.perform(Command::UseRom(kept)),
        Err(problem) => player.messages.complain(problem),
    }
}

fn image_of(path: &Path) -> Vec<u8> {
    (Browser.files().read(path, MAX_ROM_BYTES)).unwrap_or_default()
}

fn is_for_board(image: &[u8]) -> bool {
    KnownBoard::of_checksum(crc32fast::hash(image)).is_some()
}

/// A cartridge has the same extension, but is a program.
fn is_rom(path: &Path) -> bool {
    let extension = path.extension().unwrap_or_default();
    extension.eq_ignore_ascii_case("rom") && Cartridge::from_image(&image_of(path)).is_none()
}
