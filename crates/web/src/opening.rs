//! What to do with the files that a user gives the page.

use std::path::Path;

use zeddy_machine::{Cartridge, Firmware, RomSizeError};
use zeddy_player::{Command, Host, MenuInput, Player};
use zeddy_session::Error;
use zeddy_session::settings::Setting;
use zeddy_session::{MAX_ROM_BYTES, is_named_as_program};

use crate::files::Browser;

/// Uses a ROM among them, and opens the first program by name. LOAD finds the others.
pub fn open_files(player: &mut Player, paths: &[String]) {
    let paths = paths.iter().map(Path::new);
    let (roms, others): (Vec<_>, Vec<_>) = paths.partition(|path| is_rom(path));
    if let Some(rom) = roms.first() {
        use_rom(player, rom);
    }
    let rank = |&path: &_| (!is_named_as_program(path), path);
    if let Some(path) = others.into_iter().min_by_key(rank) {
        player.use_menu(MenuInput::Close);
        player.perform(Command::Open(path.into()));
    }
}

/// Keeps a copy in the browser, so that the choice outlasts the page.
pub fn use_rom(player: &mut Player, path: &Path) {
    player.use_menu(MenuInput::Close);
    let name = path.file_name().unwrap_or_default();
    let image = Browser
        .files()
        .read(path, MAX_ROM_BYTES)
        .unwrap_or_default();
    // It may yet be refused, and must not take the place of a good one that has its name.
    let folder = format!("roms/{:08x}", crc32fast::hash(&image));
    let kept = Browser.data_path(&folder).join(name);
    let size = Browser.files().metadata(path).map_or(0, |file| file.bytes);
    let checked = Firmware::from_image(&image)
        .map_err(|_| Error::in_file(name.as_ref(), RomSizeError(size).to_string()));
    match checked.and_then(|_| Browser.files().store(&kept, &image)) {
        Ok(()) => _ = player.perform(Command::set(Setting::Rom(Some(kept)))),
        Err(problem) => player.messages.complain(problem),
    }
}

/// A cartridge has the same extension, but is a program.
fn is_rom(path: &Path) -> bool {
    let extension = path.extension().unwrap_or_default();
    extension.eq_ignore_ascii_case("rom")
        && (Browser.files().read(path, MAX_ROM_BYTES))
            .is_ok_and(|image| Cartridge::from_image(&image).is_none())
}
