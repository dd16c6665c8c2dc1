//! What the page is to show, as JSON. `site/types.d.ts` has the same shapes.

use serde_json::{Value, json};
use zeddy_basic::analysis::{Document, Problem};
use zeddy_basic::listing::{self, BuildOptions};
use zeddy_machine::Prompt;
use zeddy_machine::{Cursor, Keymap};
use zeddy_player::{Inspection, Mark, MenuView, Player, Purpose, Status, Tone, clipboard};
use zeddy_session::settings::Paper;

pub(crate) fn of(player: &Player, status: &Status) -> Value {
    let (machine, settings) = (player.machine(), player.settings());
    let keymap = machine.firmware().keymap();
    let buttons = status.buttons.iter();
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
        json!({ "label": row.label, "detail": row.detail, "mark": mark, "isOn": is_on, "isAboutTheWindow": row.is_about_the_window() })
    });
    let field = menu.field.as_ref();
    json!({
        "title": menu.title,
        "purpose": purpose_name(menu.purpose),
        "rows": Value::from_iter(rows),
        "selected": menu.selected,
        "help": menu.help,
        "field": field.map(|it| json!({ "fixed": it.fixed, "typed": it.typed, "hint": it.hint })),
        "isFirstPage": menu.is_first_page,
    })
}

fn inspection(player: &Player) -> Value {
    let inspection = Inspection::of(player);
    json!({
        "listing": inspection.listing,
        "line": inspection.line,
        "variables": inspection.variables,
    })
}

/// A listing's errors, then its warnings, and then its notes.
pub(crate) fn diagnostics(text: &[u8]) -> Value {
    let mut problems = match Document::read_all(text, &BuildOptions::default(), &listing::no_files)
    {
        Ok(documents) => documents.iter().flat_map(Document::problems).collect(),
        Err(error) => Problem::of_error(error),
    };
    problems.sort_by_key(|problem| problem.severity);
    Value::from_iter(problems.iter().map(|it| {
        let (position, message) = (it.diagnostic.position, it.diagnostic.message_and_help());
        json!({ "severity": it.severity.to_string(), "position": position, "message": message })
    }))
}
