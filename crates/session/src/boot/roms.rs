//! Reading a user's ROM, and matching it to a model and a program.

use std::fmt::Display;
use std::path::Path;

use zeddy_machine::{Firmware, FirmwareKind, Model, Profile, Ram, RomSizeError};

use crate::program::Source;
use crate::{Error, ErrorKind, Options};

/// Enough to tell that a file is too long, without reading all of a huge or endless one.
pub const MOST_ROM_BYTES: u64 = 0x10000;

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
        .unwrap_or(Path::new("zeddy's firmware"))
        .display();
    let (name, zx80_rom) = (source.map_or("", |it| &it.name), Profile::ZX80);
    let (kind, problem) = match firmware.kind() {
        _ if is_zx80_program && model != Model::Zx80 => (
            ErrorKind::File,
            format!("{name}: this is a ZX80 program, which a {} cannot load; use --model zx80, and give {zx80_rom} with --rom", model.to_string().to_ascii_uppercase()),
        ),
        FirmwareKind::Ours if is_zx80_program => (
            ErrorKind::File,
            format!("{name}: this is a ZX80 program, and zeddy has no firmware for a ZX80; give {zx80_rom} with --rom"),
        ),
        FirmwareKind::Ours if model == Model::Zx80 => (
            ErrorKind::Argument,
            format!("--model zx80: zeddy has no firmware for a ZX80; give {zx80_rom} with --rom"),
        ),
        FirmwareKind::Original | FirmwareKind::Unknown if is_zx80_program => (
            ErrorKind::File,
            format!("{rom}: this is {}, and {name} is a ZX80 program; give {zx80_rom} with --rom", describe(&firmware)),
        ),
        FirmwareKind::Zx80 if model != Model::Zx80 || (source.is_some() && !is_zx80_program) => {
            let user = source.map_or(format!("--model {model}"), |it| it.name.clone());
            let fix = fix_for(if model == Model::Zx80 { Model::Zx81 } else { model });
            (ErrorKind::File, format!("{rom}: this is the ZX80's ROM, which {user} cannot use; {fix}"))
        }
        FirmwareKind::Zx80 if source.is_some_and(|it| it.program().ram_needed_kb() > 16) => {
            (ErrorKind::File, format!("{name}: this program is over 16K, which is all that the ZX80's ROM finds"))
        }
        _ if options.ramtop.is_some() && (firmware.kind() == FirmwareKind::Zx80 || cartridge.is_some()) => (
            ErrorKind::Argument,
            "a ZX80 has no RAMTOP, and a cartridge starts before it can be set; leave out --ramtop".to_owned(),
        ),
        _ if options.ram.is_some_and(|ram| ram < Ram::K16) && (model == Model::Ts1500 || cartridge.is_some()) => (
            ErrorKind::Argument,
            "a TS1500 has 16K of RAM built in, and its cartridges need that much; use --ram 16k or more".to_owned(),
        ),
        _ => return Ok((model, firmware.with_cartridge(cartridge.cloned()))),
    };
    Err(Error::new(kind, problem))
}

/// What to tell a user whose ROM runs, but may not be the one that they meant.
pub(crate) fn doubt(model: Model, firmware: &Firmware, options: &Options) -> Option<String> {
    let rom = options.rom.as_deref()?.display();
    let own = Profile::of_model(model);
    let found = describe(firmware);
    match (firmware.kind(), firmware.profile()) {
        (FirmwareKind::Unknown, None) => {
            let likely = Profile::likeliest(model, firmware.image().len());
            Some(format!(
                "{rom}: this is {found}; if it should be {likely}, get another copy"
            ))
        }
        (FirmwareKind::Original, Some(profile))
            if profile != own && matches!(model, Model::Ts1500 | Model::Zx80) =>
        {
            Some(format!(
                "{rom}: this is {found}, and it runs in place of {own}"
            ))
        }
        _ => None,
    }
}

/// Why a tape can't be given to a ROM that has not come to LOAD.
pub(crate) fn cannot_load(model: Model, firmware: &Firmware, options: &Options) -> Error {
    let (found, fix) = (
        describe(firmware),
        fix_for(if model == Model::Zx80 {
            Model::Zx81
        } else {
            model
        }),
    );
    let problem = format!(
        "this is {found}. It never came to a ZX81's K cursor, so nothing can be loaded; {fix}"
    );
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

fn fix_for(model: Model) -> String {
    const OURS: &str = "or leave out --rom and ZEDDY_ROM to use zeddy's own firmware";
    let wanted = Profile::of_model(model);
    match model {
        Model::Zx80 => format!("give {wanted}"),
        Model::Ts1500 => format!("give {wanted}, {OURS}"),
        _ => format!("give a ZX81 ROM, such as {wanted}, {OURS}"),
    }
}

fn read_for(options: &Options, model: Model) -> Result<Firmware, Error> {
    let Some(path) = &options.rom else {
        return Ok(Firmware::default());
    };
    let fail =
        |problem: &dyn Display| Error::in_file(path, format!("{problem}; {}", fix_for(model)));
    if let Some(image) = &options.rom_image {
        return Firmware::from_image(image).map_err(|error| fail(&error));
    }
    let image = options
        .files
        .read(path, MOST_ROM_BYTES)
        .map_err(|error| fail(&error))?;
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
