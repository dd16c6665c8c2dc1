//! The ROMs of add-on boards, as the user names them: `FILE`, `FILE@ADDRESS` or `FILE@BOARD`.

use std::path::Path;

use zeddy_addons::{BoardRom, Circuit, KnownBoard};
use zeddy_machine::{Firmware, FirmwareKind, Machine, Model, Profile};

use crate::files::Files;
use crate::load::foreign_roms;
use crate::load::roms::{MAX_ROM_BYTES, naming_rom};
use crate::settings::SettingKey;
use crate::settings::number::parse_number;
use crate::{Error, ErrorKind, Notice, Options, Remedy, phrase};

/// The boards that the options ask for, if they can go on this machine.
pub(crate) fn read(
    options: &Options,
    model: Model,
    firmware: &Firmware,
) -> Result<Vec<BoardRom>, Error> {
    if let Some(board) = KnownBoard::of_checksum(firmware.checksum()) {
        let cause = format!("this is {}, which goes with Sinclair's", board.title);
        let problem = Notice::new(cause).advise(phrase![
            "give that with ",
            Remedy::Change(SettingKey::Rom),
            ", and this with ",
            Remedy::Change(SettingKey::BoardRom)
        ]);
        return Err(Error::in_file(
            options.rom.as_deref().unwrap_or(Path::new("ROM")),
            problem,
        ));
    }
    let mut roms: Vec<BoardRom> = Vec::new();
    for name in &options.board_roms {
        let rom = read_one(&options.files, name)?;
        let problem = if model == Model::Zx80 {
            "zeddy fits boards with a ROM only to the ZX81 and its like".into()
        } else if rom.circuit() != Circuit::None && firmware.kind() == FirmwareKind::Ours {
            let wanted = Profile::EDITION_3;
            let cause = format!("this board's ROM is made to run with {wanted}");
            naming_rom(cause.into(), wanted.checksum).advise(phrase![
                "give that too, with ",
                Remedy::Change(SettingKey::Rom)
            ])
        } else if roms.iter().any(|other| other.clashes_with(&rom)) {
            "this board can't be fitted with the one before it; leave one of them out".into()
        } else {
            roms.push(rom);
            continue;
        };
        return Err(Error::in_file(name, problem));
    }
    Ok(roms)
}

fn read_one(files: &Files, name: &Path) -> Result<BoardRom, Error> {
    let split = name.to_str().and_then(|text| text.rsplit_once('@'));
    let (path, place) = match split.filter(|_| !files.exists(name)) {
        Some((path, place)) => (Path::new(path), Some(place)),
        None => (name, None),
    };
    let image = files
        .read(path, MAX_ROM_BYTES)
        .map_err(|error| Error::in_file(path, format!("{error}; give a board's ROM file")))?;
    let board = match place {
        Some(place) => KnownBoard::named(place),
        None => KnownBoard::of_checksum(crc32fast::hash(&image)),
    };
    let address = place
        .and_then(parse_number)
        .and_then(|it| it.try_into().ok());
    let rom = match (board, address) {
        (Some(board), _) => BoardRom::on_board(&image, board),
        (None, Some(address)) => BoardRom::at(&image, address),
        (None, None) => return Err(Error::in_file(path, not_known(&image))),
    };
    rom.map_err(|error| Error::in_file(path, error.to_string()))
}

fn not_known(image: &[u8]) -> Notice {
    if let Some(foreign) = foreign_roms::describe(image) {
        return foreign.into();
    }
    let checksum = crc32fast::hash(image);
    if let Some(profile) = Profile::of_checksum(checksum) {
        return Notice::new(format!("this is {}, not a board's", profile.name))
            .advise(phrase!["give it with ", Remedy::Change(SettingKey::Rom)]);
    }
    let same_size = |board: &&KnownBoard| board.size == image.len();
    let mut likely: Vec<_> = KnownBoard::ALL.iter().filter(same_size).collect();
    if likely.is_empty() {
        likely.extend(KnownBoard::ALL);
    }
    let line = |board: &KnownBoard| format!("\n  @{:12}{board}", board.name);
    format!(
        "zeddy does not know this ROM ({} bytes, CRC-32 {checksum:08x}). Unless it is damaged, put \
         its address after the file's name, as in @8192, or the board that it is from:{}",
        image.len(),
        likely.into_iter().map(line).collect::<String>()
    )
    .into()
}

/// Gives a machine from a saved state its boards' ROMs, which such a state leaves out.
pub(crate) fn restore(machine: &mut Machine, options: &Options) -> Result<(), Error> {
    let given = options
        .board_roms
        .iter()
        .map(|name| read_one(&options.files, name));
    let given = given.collect::<Result<Vec<_>, _>>()?;
    machine.restore_boards(&given).map_err(|checksum| {
        let rom = KnownBoard::of_checksum(checksum).map(KnownBoard::to_string);
        let rom = rom.unwrap_or(format!("a board's ROM with CRC-32 {checksum:08x}"));
        let message = naming_rom(format!("it was saved with {rom}").into(), checksum);
        Error::new(ErrorKind::File, message).advise(phrase![
            "give that ROM with ",
            Remedy::Change(SettingKey::BoardRom)
        ])
    })
}
