//! What a downloaded page must hold to play the open program. `site/page.js` makes the page.
//!
//! The program is written afresh, since the file that it came from may be a long recording, or a
//! zip that also holds a ROM.

use std::path::Path;

use serde_json::{Value, json};
use zeddy_basic::listing::{self, Dialect};
use zeddy_basic::{image, program};
use zeddy_machine::{Firmware, FirmwareKind};
use zeddy_player::Player;
use zeddy_session::settings::{FrontEnd, Setting, SettingKey};
use zeddy_session::{Origin, Source};
use zeddy_tape::{Archive, Format};

use crate::files::files;
use crate::opening::is_for_board;

/// No program reads more than this from one file beside it.
const MAX_COMPANION_BYTES: u64 = 4 << 20;
const FIRMWARE_BYTES: usize = 8192;

type File = (String, Vec<u8>);

/// The tag's attributes and the files' names, with the files' bytes one after another.
pub(crate) fn publication(player: &Player) -> Result<(Value, Vec<u8>), String> {
    if player.machine().is_zx80_basic() {
        return Err("A ZX80 program needs the ZX80's ROM, which a page never holds.".into());
    }
    let source = player.emulator().source().map(|it| &**it);
    let typed = player.typed_program();
    let mut attributes = settings(player);
    let (mut held, mut left_out) = (Vec::new(), Vec::new());
    match source.map(|it| &it.origin).filter(|_| typed.is_none()) {
        Some(Origin::BuiltIn(built_in)) => {
            attributes.push(("built-in".into(), built_in.name.into()))
        }
        _ => {
            let program = program_file(source, typed)?;
            attributes.push(("src".into(), program.0.clone()));
            if let Some(source) = source.filter(|it| it.index > 0 && typed.is_none()) {
                attributes.push(("tape-program".into(), (source.index + 1).to_string()));
            }
            (held, left_out) = companions(source.and_then(|it| it.path.as_deref()));
            held.retain(|(name, _)| *name != program.0);
            held.insert(0, program);
        }
    }
    let options = player.emulator().options();
    let reply = json!({
        "path": source.and_then(|it| it.path.as_deref()?.to_str()),
        "attributes": attributes,
        "files": Vec::from_iter(held.iter().map(|(name, bytes)| json!([name, bytes.len()]))),
        "leftOut": left_out,
        "usesRom": options.rom.is_some() || !options.board_roms.is_empty(),
    });
    Ok((reply, held.into_iter().flat_map(|it| it.1).collect()))
}

/// Whether the keyboard shows is for the visitor's device to say.
fn settings(player: &Player) -> Vec<(String, String)> {
    let mut settings = player.settings().clone();
    // The default depends on the kind of file, which may change.
    settings.set(Setting::Model(Some(player.machine().model())));
    SettingKey::offered_by(FrontEnd::Tag)
        .filter(|(key, _)| ![SettingKey::Keyboard, SettingKey::TapeProgram].contains(key))
        .filter(|(key, _)| settings.get(*key) != key.default_value())
        .map(|(key, name)| (name.into(), settings.get(key).to_string()))
        .collect()
}

/// A listing stays one, so that each visitor gets other random numbers.
fn program_file(source: Option<&Source>, typed: Option<&[u8]>) -> Result<File, String> {
    let stem = source.and_then(|it| Path::new(&it.name).file_stem());
    let stem = stem.unwrap_or("program".as_ref()).display();
    let as_listing = |image: &[u8]| {
        if program::area(&image::to_memory(image)).is_empty() {
            return Err(NO_PROGRAM.into());
        }
        let listed = listing::list(image, Dialect::Zeddy).map_err(|it| it.to_string())?;
        Ok((format!("{stem}.bas"), listed.text.into_bytes()))
    };
    if let Some(image) = typed {
        return as_listing(image);
    }
    let source = source.ok_or(NO_PROGRAM)?;
    if let Some(cartridge) = &source.cartridge {
        return Ok((format!("{stem}.rom"), cartridge.image().into()));
    }
    if let (Origin::Listing { .. }, [only]) = (&source.origin, source.tape.programs()) {
        return as_listing(only.image());
    }
    let mut bytes = Vec::new();
    zeddy_tape::write(&source.tape, Format::Tzx, &mut bytes).map_err(|it| it.to_string())?;
    Ok((format!("{stem}.tzx"), bytes))
}

const NO_PROGRAM: &str = "The machine holds no program. Open one, or run a listing, first.";

/// The files that were opened with this one, and the names of those that a page must not hold.
fn companions(program: Option<&Path>) -> (Vec<File>, Vec<String>) {
    // Everything that was ever opened is at the top.
    let folder = program.and_then(Path::parent).filter(|it| *it != "/");
    let entries = folder.into_iter().flat_map(|it| files().list(it)).flatten();
    let (mut held, mut left_out) = (Vec::new(), Vec::new());
    for path in entries
        .map(|it| it.path)
        .filter(|it| Some(&**it) != program)
    {
        let name = files().name_of(&path);
        match files().read(&path, MAX_COMPANION_BYTES) {
            Ok(bytes) if may_be_published(&path, &bytes) => held.push((name, bytes)),
            Ok(_) => left_out.push(name),
            Err(_) => {}
        }
    }
    (held, left_out)
}

/// Not if it could be a ROM, or could hold one.
fn may_be_published(path: &Path, bytes: &[u8]) -> bool {
    let is_known =
        |part| Firmware::from_image(part).is_ok_and(|it| it.kind() != FirmwareKind::Unknown);
    let may_be_rom = path
        .extension()
        .is_some_and(|it| it.eq_ignore_ascii_case("rom"))
        || Firmware::from_image(bytes).is_ok()
        || is_for_board(bytes)
        || bytes.chunks(FIRMWARE_BYTES).any(is_known)
        || Archive::open(std::io::Cursor::new(bytes)).is_some();
    !may_be_rom && (bytes.len() as u64) < MAX_COMPANION_BYTES
}
