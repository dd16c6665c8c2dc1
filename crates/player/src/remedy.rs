//! Remedies as buttons.

use std::path::{Path, PathBuf};

use zeddy_addons::Addon;
use zeddy_machine::{Firmware, FirmwareKind, Prompt};
use zeddy_session::settings::{Setting, SettingKey};
use zeddy_session::{Emulator, Remedy};

use crate::command::{Button, Command};
use crate::host::Host;
use crate::program::ROM_EXTENSIONS;
use crate::text::file_name;

const ROM_BYTES: u64 = 8192;
/// The reports after which CONT goes on: a full screen, STOP and BREAK.
const CONTINUABLE: [u8; 3] = [5, 9, 0xD];

pub(crate) fn has_button(remedy: &Remedy) -> bool {
    !buttons(remedy, None).is_empty()
}

pub(crate) fn buttons(remedy: &Remedy, nearby_rom: Option<&Path>) -> Vec<Button> {
    let (command, label) = match remedy {
        Remedy::Set(settings) => {
            let label = match &settings[..] {
                [Setting::Start(_)] => return Vec::new(),
                [Setting::Ram(Some(ram))] => format!("{}K", ram.kilobytes()),
                [Setting::Ram(_), ..] => "more RAM".into(),
                [Setting::Ramtop(Some(address))] => format!("RAMTOP {address}"),
                all => Vec::from_iter(all.iter().map(|it| format!("{} {it}", it.key().row().name)))
                    .join(", "),
            };
            (
                Command::Set(settings.clone()),
                format!("Start again with {label}"),
            )
        }
        Remedy::Choose(SettingKey::Rom | SettingKey::BoardRom)
        | Remedy::Change(SettingKey::Rom | SettingKey::BoardRom) => {
            let nearby = nearby_rom.map(|path| {
                button(
                    Command::UseRom(path.into()),
                    &format!("Use {}", file_name(path)),
                )
            });
            let choose = button(Command::ChooseRom, "Choose the ROM file");
            return nearby.into_iter().chain([choose]).collect();
        }
        Remedy::Choose(SettingKey::Card) => {
            (Command::ChooseCard, "Choose the card's folder".into())
        }
        Remedy::Change(SettingKey::SaveDir) => {
            (Command::ChooseSaveFolder, "Choose a folder".into())
        }
        Remedy::Choose(SettingKey::Ramtop) | Remedy::Change(SettingKey::Ramtop) => {
            (Command::ChooseRamtop, "Choose RAMTOP".into())
        }
        Remedy::Unset(key) => {
            let label = match key {
                SettingKey::Rom => "Use zeddy's own firmware".into(),
                _ => format!("Use the usual {}", key.row().name.to_ascii_uppercase()),
            };
            (Command::set(key.default_value()), label)
        }
        Remedy::Fit(Addon::Printer) => (Command::Fit(Addon::Printer), "Plug in the printer".into()),
        Remedy::Fit(addon) => (Command::Fit(*addon), "Start again with it".into()),
        _ => return Vec::new(),
    };
    vec![button(command, &label)]
}

/// What to type next, for a program that has just been loaded or has stopped.
pub(crate) fn at_report(emulator: &Emulator) -> Option<Button> {
    let Some(Prompt::Report(report)) = emulator.machine().prompt() else {
        return None;
    };
    let command = if report.line != 0 {
        CONTINUABLE.contains(&report.code).then_some("CONT")?.into()
    } else {
        // A state may have been saved long after its program was loaded.
        let is_untouched = emulator.timeline().inputs().is_empty() && !emulator.is_from_state();
        let program = emulator.source().filter(|_| is_untouched)?.program();
        match program.first_line()? {
            line if program.holds_variables() => format!("GOTO {line}"),
            _ => "RUN".into(),
        }
    };
    Some(button(Command::Enter(command.clone()), &command))
}

/// Sinclair's ROM, if it lies beside the program's file.
pub(crate) fn find_rom_beside(host: &dyn Host, program: &Path) -> Option<PathBuf> {
    let files = host
        .files()
        .list(host.resolve(program).parent()?)
        .ok()?
        .into_iter();
    files.map(|entry| entry.path).find(|path| {
        let extension = path.extension().unwrap_or_default();
        ROM_EXTENSIONS
            .iter()
            .any(|it| extension.eq_ignore_ascii_case(it))
            && host
                .files()
                .metadata(path)
                .is_ok_and(|file| file.bytes == ROM_BYTES)
            && (host.files().read(path, ROM_BYTES).ok())
                .and_then(|image| Firmware::from_image(&image).ok())
                .is_some_and(|firmware| firmware.kind() == FirmwareKind::Original)
    })
}

fn button(command: Command, label: &str) -> Button {
    Button {
        is_remedy: true,
        ..Button::of(command, label)
    }
}
