//! Buttons in place of flags.
//!
//! The emulator words its notices for a command line: a cause, a semicolon, and advice that names
//! flags. Here that advice becomes buttons that do the same.

use std::path::{Path, PathBuf};

use zeddy_addons::Addon;
use zeddy_machine::{Firmware, FirmwareKind, Prompt};
use zeddy_session::Emulator;
use zeddy_session::settings::{FrontEnd, Setting, SettingKey};

use crate::command::Command;
use crate::host::Host;
use crate::menu::ROM_EXTENSIONS;
use crate::status::Button;

const ROM_BYTES: u64 = 8192;
/// The reports after which CONT goes on: a full screen, STOP and BREAK.
const CONTINUABLE: [u8; 3] = [5, 9, 0xD];

/// A message without its advice, and the buttons for that, if buttons can do what it says.
pub fn split<'a>(message: &'a str, nearby_rom: Option<&Path>) -> Option<(&'a str, Vec<Button>)> {
    let (cause, advice) = message.rsplit_once("; ")?;
    let words = Vec::from_iter(advice.split(' '));
    let after = |flag| {
        words
            .windows(2)
            .find(|pair| pair[0] == flag)
            .map(|pair| pair[1])
    };
    let memory = [("ram", after("--ram")), ("ramtop", after("--ramtop"))];
    let memory = Vec::from_iter(
        memory
            .into_iter()
            .filter_map(|(name, text)| Some((name, text?.to_owned()))),
    );
    let buttons = match &memory[..] {
        [.., (name, text)] => {
            let label = match *name {
                "ram" => format!("Start again with {}", text.to_ascii_uppercase()),
                _ if memory.len() > 1 => "Start again with more RAM".into(),
                _ => format!("Start again with RAMTOP {text}"),
            };
            vec![button(
                Command::Set(
                    memory
                        .iter()
                        .filter_map(|(name, text)| {
                            SettingKey::named(FrontEnd::Flags, name)?.parse(text).ok()
                        })
                        .collect(),
                ),
                &label,
            )]
        }
        [] if words.contains(&"--ramtop") => vec![button(Command::ChooseRamtop, "Choose RAMTOP")],
        [] if words.contains(&"--printer") => vec![button(
            Command::Fit(Addon::Printer),
            "Fit the printer and start again",
        )],
        [] if words.contains(&"--with") => {
            let command = Command::Fit(after("--with")?.parse().ok()?);
            vec![button(command, "Start again with it")]
        }
        [] if asks_for_rom(advice) => {
            let nearby = nearby_rom.map(|path| {
                let name = path.file_name().unwrap_or_default().display();
                button(
                    Command::set(Setting::Rom(Some(path.into()))),
                    &format!("Use {name}"),
                )
            });
            let choose = button(Command::ChooseRom, "Choose the ROM file");
            nearby.into_iter().chain([choose]).collect()
        }
        // Its button is one of `at_report`.
        [] => return Some((message.strip_suffix(", or use --start")?, Vec::new())),
    };
    Some((cause, buttons))
}

pub fn asks_for_rom(message: &str) -> bool {
    message.split(' ').any(|word| word == "--rom")
}

/// What to type next, for a program that has just been loaded or has stopped.
pub fn at_report(emulator: &Emulator) -> Option<Button> {
    let Some(Prompt::Report(report)) = emulator.machine().prompt() else {
        return None;
    };
    let command = if report.line != 0 {
        CONTINUABLE.contains(&report.code).then_some("CONT")?.into()
    } else {
        let is_untouched = emulator.timeline().inputs().is_empty();
        let program = emulator.source().filter(|_| is_untouched)?.program();
        match program.first_line()? {
            line if program.holds_variables() => format!("GOTO {line}"),
            _ => "RUN".into(),
        }
    };
    Some(button(Command::Enter(command.clone()), &command))
}

/// Sinclair's ROM, if it lies beside the program's file.
pub fn find_rom_beside(host: &dyn Host, program: &Path) -> Option<PathBuf> {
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
