//! Reading a user's ROM, and matching it to a model and a program.

use std::fmt::Display;
use std::path::Path;

use zeddy_addons::KnownBoard;
use zeddy_machine::{Firmware, FirmwareKind, Model, Profile, Ram, RomSizeError};

use super::foreign_roms;
use crate::load::source::Source;
use crate::settings::{Setting, SettingKey};
use crate::{Error, ErrorKind, Notice, Options, Remedy, phrase};

/// Enough to tell that a file is too long, without reading all of a huge or endless one.
pub const MAX_ROM_BYTES: u64 = 0x10000;

/// The user's ROM, or our firmware.
pub fn read_firmware(options: &Options) -> Result<Firmware, Error> {
    read_for(options, Model::default())
}

/// The model and the firmware to run `source` on. What the options leave open is settled by the
/// program, and then by the ROM.
pub(crate) fn choose(
    source: Option<&Source>,
    options: &Options,
) -> Result<(Model, Firmware), Error> {
    let is_zx80_program = source.is_some_and(|it| it.program().is_zx80());
    let cartridge = source.and_then(|it| it.cartridge.as_ref());
    let asked = options.model.or(is_zx80_program.then_some(Model::Zx80));
    let asked = asked.or(cartridge.map(|_| Model::Ts1500));
    let firmware = read_for(options, asked.unwrap_or_default())?;
    let model = asked
        .or(firmware.profile().and_then(|profile| profile.model))
        .or(source.map(|it| Model::from_margin(it.program().margin())))
        .unwrap_or_default();

    let rom = options
        .rom
        .as_deref()
        .unwrap_or(Path::new("zeddy's firmware"));
    let name = source.map_or("", |it| &it.name);
    let give_zx80_rom = phrase![
        format!("give {} with ", Profile::ZX80),
        Remedy::Change(SettingKey::Rom)
    ];
    let of_model = |model| Remedy::set(Setting::Model(Some(model)));
    let (kind, problem) = match firmware.kind() {
        _ if is_zx80_program && model != Model::Zx80 => {
            let model = model.to_string().to_ascii_uppercase();
            let notice = Notice::new(format!(
                "this is a ZX80 program, which a {model} cannot load"
            ));
            let advice = phrase!["use ", of_model(Model::Zx80), ", and ", give_zx80_rom];
            (ErrorKind::File, notice.about_file(name).advise(advice))
        }
        FirmwareKind::Ours if is_zx80_program => {
            let notice =
                Notice::new("this is a ZX80 program, and zeddy has no firmware for a ZX80");
            (
                ErrorKind::File,
                notice.about_file(name).advise(give_zx80_rom),
            )
        }
        FirmwareKind::Ours if model == Model::Zx80 => {
            let notice = Notice::new(phrase![
                of_model(model),
                ": zeddy has no firmware for a ZX80"
            ]);
            (ErrorKind::Argument, notice.advise(give_zx80_rom))
        }
        FirmwareKind::Original | FirmwareKind::Unknown if is_zx80_program => {
            let found = describe(&firmware);
            let notice = Notice::new(format!("this is {found}, and {name} is a ZX80 program"));
            (
                ErrorKind::File,
                notice.about_file(rom).advise(give_zx80_rom),
            )
        }
        FirmwareKind::Zx80 if model != Model::Zx80 || (source.is_some() && !is_zx80_program) => {
            let user = source.map_or(phrase![of_model(model)], |_| name.into());
            let cause = phrase!["this is the ZX80's ROM, which ", user, " cannot use"];
            let wanted = if model == Model::Zx80 {
                Model::Zx81
            } else {
                model
            };
            (
                ErrorKind::File,
                advise_rom_of(wanted, Notice::new(cause).about_file(rom)),
            )
        }
        FirmwareKind::Zx80 if source.is_some_and(|it| it.program().ram_needed_kb() > 16) => {
            let cause = "this program is over 16K, which is all that the ZX80's ROM finds";
            (ErrorKind::File, Notice::new(cause).about_file(name))
        }
        _ if options.ramtop.is_some()
            && (firmware.kind() == FirmwareKind::Zx80 || cartridge.is_some()) =>
        {
            let cause = "a ZX80 has no RAMTOP, and a cartridge starts before it can be set";
            let advice = phrase!["leave out ", Remedy::Unset(SettingKey::Ramtop)];
            (ErrorKind::Argument, Notice::new(cause).advise(advice))
        }
        _ if options.ram.is_some_and(|ram| ram < Ram::K16)
            && (model == Model::Ts1500 || cartridge.is_some()) =>
        {
            let cause = "a TS1500 has 16K of RAM built in, and its cartridges need that much";
            let advice = phrase![
                "use ",
                Remedy::set(Setting::Ram(Some(Ram::K16))),
                " or more"
            ];
            (ErrorKind::Argument, Notice::new(cause).advise(advice))
        }
        _ => return Ok((model, firmware.with_cartridge(cartridge.cloned()))),
    };
    let problem = naming_rom(problem.naming(name), Profile::ZX80.checksum);
    Err(Error::new(kind, naming_rom(problem, firmware.checksum())))
}

/// What to tell a user whose ROM runs, but may not be the one that they meant.
pub(crate) fn warning_of(model: Model, firmware: &Firmware, options: &Options) -> Option<Notice> {
    let rom = options.rom.as_deref()?;
    let own = Profile::of_model(model);
    let found = describe(firmware);
    let (cause, other) = match (firmware.kind(), firmware.profile()) {
        (FirmwareKind::Unknown, None) => {
            let likely = Profile::likeliest(model, firmware.image().len());
            let cause = format!("this is {found}; if it should be {likely}, get another copy");
            (cause, likely)
        }
        (FirmwareKind::Original, Some(profile))
            if profile != own && matches!(model, Model::Ts1500 | Model::Zx80) =>
        {
            (
                format!("this is {found}, and it runs in place of {own}"),
                own,
            )
        }
        _ => return None,
    };
    let notice = naming_rom(Notice::new(cause).about_file(rom), other.checksum);
    Some(naming_rom(notice, firmware.checksum()))
}

/// Says that a notice describes this ROM, whose size and checksum [`Notice::brief`] leaves out.
pub(crate) fn naming_rom(notice: Notice, checksum: u32) -> Notice {
    match (
        Profile::of_checksum(checksum),
        KnownBoard::of_checksum(checksum),
    ) {
        (Some(profile), _) => notice.abridging(&profile.to_string(), profile.name),
        (_, Some(board)) => notice.abridging(&board.to_string(), board.title),
        _ => notice
            .abridging(&format!(" (CRC-32 {checksum:08x})"), "")
            .abridging(&format!("with CRC-32 {checksum:08x}"), "of your own"),
    }
}

/// Why a tape can't be given to a ROM that has not come to LOAD.
pub(crate) fn cannot_load(model: Model, firmware: &Firmware, options: &Options) -> Error {
    let found = describe(firmware);
    let wanted = if model == Model::Zx80 {
        Model::Zx81
    } else {
        model
    };
    let cause =
        format!("this is {found}. It never came to a ZX81's K cursor, so nothing can be loaded");
    let problem = advise_rom_of(wanted, naming_rom(cause.into(), firmware.checksum()));
    Error::in_file(
        options.rom.as_deref().unwrap_or(Path::new("firmware")),
        problem,
    )
}

fn describe(firmware: &Firmware) -> String {
    let unknown = || {
        format!(
            "no ROM that zeddy knows (CRC-32 {:08x})",
            firmware.checksum()
        )
    };
    firmware
        .profile()
        .map_or_else(unknown, |profile| profile.name.to_owned())
}

fn advise_rom_of(model: Model, notice: Notice) -> Notice {
    let (wanted, notice) = (
        Profile::of_model(model),
        notice.offer(Remedy::Choose(SettingKey::Rom)),
    );
    let ours = phrase![
        "leave out ",
        Remedy::Unset(SettingKey::Rom),
        " to use zeddy's own firmware"
    ];
    let notice = match model {
        Model::Zx80 => notice.advise(format!("give {wanted}")),
        Model::Ts1500 => notice.advise(format!("give {wanted}")).or(ours),
        _ => notice
            .advise(format!("give a ZX81 ROM, such as {wanted}"))
            .or(ours),
    };
    naming_rom(notice, wanted.checksum)
}

fn read_for(options: &Options, model: Model) -> Result<Firmware, Error> {
    let Some(path) = &options.rom else {
        return Ok(Firmware::default());
    };
    let fail = |problem: &dyn Display| {
        Error::in_file(path, advise_rom_of(model, problem.to_string().into()))
    };
    let image = match &options.rom_image {
        Some(image) => image.to_vec(),
        None => options
            .files
            .read(path, MAX_ROM_BYTES)
            .map_err(|error| fail(&error))?,
    };
    if let Some(foreign) = foreign_roms::describe(&image) {
        return Err(fail(&foreign));
    }
    Firmware::from_image(&image).map_err(|RomSizeError(size)| {
        fail(&RomSizeError(
            options
                .files
                .metadata(path)
                .map_or(0, |it| it.bytes)
                .max(size),
        ))
    })
}
