//! The page of the shelf: the firmware, the boards' ROMs, and the ZXpand's card.

use zeddy_machine::FirmwareKind;
use zeddy_session::settings::Setting;

use super::context::Context;
use super::entry::Wanted;
use super::page::Effect;
use super::row::Row;
use crate::command::Command;
use crate::text::file_name;

pub(super) fn rows(context: &Context) -> Vec<Row> {
    let card = context.emulator.options().card.as_deref();
    let add = vec![
        Row::browse("A ROM file", Wanted::Rom),
        Row::browse("A folder as ZXpand's card", Wanted::Card)
            .detail(card.map_or(String::new(), file_name)),
    ];
    [
        Row::group("Firmware", firmware(context)),
        Row::group("Boards", boards(context)),
        Row::group("Add", add),
    ]
    .concat()
}

/// The name of the ROM file that is running, if one is.
pub(super) fn name(context: &Context) -> Option<String> {
    let is_ours = context.machine().firmware().kind() == FirmwareKind::Ours;
    let path = context.emulator.options().rom.as_deref();
    path.filter(|_| !is_ours).map(file_name)
}

fn firmware(context: &Context) -> Vec<Row> {
    let (name, running) = (name(context), context.machine().firmware().checksum());
    let ours = Effect::Close(Command::set(Setting::Rom(None)));
    let mut rows = vec![Row::choice("zeddy's own firmware", name.is_none(), ours)];
    rows.extend(context.shelf.firmware().map(|rom| {
        let choose = Effect::Close(Command::UseRom(rom.path.clone()));
        Row::choice(rom.title(), name.is_some() && rom.is(running), choose)
    }));
    // A flag may name one that zeddy does not know, and so has not shelved.
    let unshelved = name.filter(|_| !context.shelf.firmware().any(|rom| rom.is(running)));
    rows.extend(unshelved.map(|name| Row::choice(name, true, Effect::Nothing)));
    rows
}

fn boards(context: &Context) -> Vec<Row> {
    let (files, fitted) = (context.host.files(), &context.emulator.options().board_roms);
    let rows = context.shelf.boards().map(|(rom, _)| {
        let mut others = fitted.clone();
        others.retain(|path| !rom.is_in(files, path));
        let is_fitted = others.len() < fitted.len();
        let command = match is_fitted {
            true => Command::set(Setting::BoardRom(others)),
            false => Command::UseRom(rom.path.clone()),
        };
        Row::switch(rom.title(), is_fitted, command)
    });
    rows.collect()
}
