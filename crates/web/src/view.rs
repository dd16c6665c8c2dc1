//! What the page is to show, as JSON. `site/types.d.ts` has the same shapes.

use std::rc::Rc;

use serde_json::{Value, json};
use zeddy_machine::{Cursor, Keymap, Prompt};
use zeddy_player::text::as_cells;
use zeddy_player::{
    Command, Inspection, Mark, MenuView, Player, Preview, Purpose, Status, Tone, clipboard,
};
use zeddy_session::settings::Paper;

use crate::keys;

pub(crate) fn of(player: &Player, status: &Status) -> Value {
    let (machine, settings) = (player.machine(), player.settings());
    let keymap = machine.firmware().keymap();
    let buttons = status.buttons.iter();
    let palette = status.palette.iter().filter_map(|it| match it.command {
        Command::Type(code) => Some(json!({ "code": code, "label": it.label })),
        _ => None,
    });
    let cursor = machine.prompt().map(|prompt| match prompt {
        Prompt::Report(_) => Cursor::Keyword,
        _ => keymap.cursor(machine.memory()),
    });
    json!({
        "heading": {
            "program": status.program,
            "doing": status.doing.as_ref().map(line),
            "machine": status.machine,
            "speed": status.speed,
            "recording": status.recording,
        },
        "lines": Value::from_iter(status.lines.iter().map(line)),
        "buttons": Value::from_iter(buttons.map(|it| json!({ "key": it.key, "label": it.label }))),
        "menu": player.menu().map(menu),
        "inspection": settings.side_panel.then(|| inspection(player)),
        "text": clipboard::screen_text(player.emulator()),
        "gap": player.gap(),
        "palette": Value::from_iter(palette),
        "gameKeys": keys::labels(player.game_keys()),
        "isShifted": player.is_shifted(),
        "asksForKeys": player.asks_for_keys(),
        "cursor": cursor.map(cursor_name),
        "keymap": keymap_name(keymap),
        "pollsKeyboard": machine.polls_keyboard(),
        "look": {
            "softPaper": settings.paper == Paper::Soft,
            "inverse": settings.inverse,
            "tv": settings.tv,
            "fullScreen": settings.full_screen,
            "status": settings.status,
            "keyboard": settings.keyboard,
        },
    })
}

fn line((tone, text): &(Tone, String)) -> Value {
    json!({ "tone": tone_name(*tone), "text": text })
}

fn tone_name(tone: Tone) -> &'static str {
    match tone {
        Tone::Plain => "Plain",
        Tone::Tip => "Tip",
        Tone::News => "News",
        Tone::Problem => "Problem",
    }
}

fn cursor_name(cursor: Cursor) -> &'static str {
    match cursor {
        Cursor::Keyword => "Keyword",
        Cursor::Letter => "Letter",
        Cursor::Function => "Function",
        Cursor::Graphics => "Graphics",
    }
}

fn keymap_name(keymap: Keymap) -> &'static str {
    match keymap {
        Keymap::Zx81 => "Zx81",
        Keymap::Ringo => "Ringo",
        Keymap::Zx80 => "Zx80",
    }
}

fn purpose_name(purpose: Purpose) -> &'static str {
    match purpose {
        Purpose::Other => "Other",
        Purpose::FindProgram => "FindProgram",
        Purpose::FindRom => "FindRom",
        Purpose::States => "States",
    }
}

fn menu(menu: &MenuView) -> Value {
    let rows = menu.rows.iter().map(|row| {
        let (mark, is_on) = match row.mark {
            Mark::None => ("none", false),
            Mark::More => ("more", false),
            Mark::Chosen(is_on) => ("choice", is_on),
            Mark::Switch(is_on) => ("switch", is_on),
        };
        json!({ "label": row.label, "detail": row.detail, "mark": mark, "isOn": is_on, "isAboutTheWindow": row.is_about_the_window(),
            "heading": row.heading, "isFavourite": row.is_favourite, "isInProgress": row.is_in_progress })
    });
    let field = menu.field.as_ref();
    json!({
        "title": menu.title,
        "purpose": purpose_name(menu.purpose),
        "rows": Value::from_iter(rows),
        "selected": menu.selected,
        "help": menu.help,
        "preview": menu.preview.as_ref().map(|it| json!({ "id": id_of(it), "caption": it.caption })),
        "grid": menu.grid.as_ref().map(|grid| {
            let ids = grid.previews.iter().map(|it| it.as_ref().map(id_of));
            json!({ "first": grid.first, "ids": Value::from_iter(ids) })
        }),
        "actions": Value::from_iter(menu.actions.iter().map(|it| it.label)),
        "field": field.map(|it| json!({ "fixed": it.fixed, "typed": it.typed, "hint": it.hint })),
        "isFirstPage": menu.is_first_page,
    })
}

pub(crate) fn previews(menu: &MenuView) -> Vec<Rc<Preview>> {
    let cells = menu.grid.iter().flat_map(|grid| &grid.previews);
    cells.chain([&menu.preview]).flatten().cloned().collect()
}

/// What tells a preview from any other that is still held.
pub(crate) fn id_of(preview: &Rc<Preview>) -> usize {
    Rc::as_ptr(preview).addr()
}

fn inspection(player: &Player) -> Value {
    let inspection = Inspection::of(player);
    json!({
        "listing": Value::from_iter(inspection.listing.iter().map(|it| json!([it.0, as_cells(&it.1)]))),
        "line": inspection.line,
        "variables": Value::from_iter(inspection.variables.iter().map(|it| json!([it.0, as_cells(&it.1)]))),
    })
}
