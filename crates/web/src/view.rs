//! What the page is to show, as JSON. `site/types.d.ts` has the same shapes.

use serde_json::{Value, json};
use zeddy_basic::listing::{self, BuildOptions, Diagnostic};
use zeddy_machine::Prompt;
use zeddy_player::{Inspection, Mark, MenuView, Player, Status, Tone, clipboard};
use zeddy_session::settings::Paper;

pub fn of(player: &Player, status: &Status) -> Value {
    let (machine, settings) = (player.machine(), player.settings());
    let keymap = machine.firmware().keymap();
    let buttons = status.buttons.iter();
    let cursor = machine.prompt().map(|prompt| match prompt {
        Prompt::Report(_) => "Keyword".into(),
        _ => format!("{:?}", keymap.cursor(machine.memory())),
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
        "cursor": cursor,
        "keymap": format!("{keymap:?}"),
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
    json!({ "tone": format!("{tone:?}"), "text": text })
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
        "purpose": format!("{:?}", menu.purpose),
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

/// A listing's errors, and then its notes.
pub fn diagnostics(text: &[u8]) -> Value {
    let (errors, notes) = match listing::build(text, &BuildOptions::default()) {
        Ok(built) => (Vec::new(), built.notes),
        Err(error) => (error.errors, error.notes),
    };
    let describe = |it: &Diagnostic, is_error: bool| json!({ "isError": is_error, "position": it.position, "message": it.message, "help": it.help });
    let errors = errors.iter().map(|it| describe(it, true));
    Value::from_iter(errors.chain(notes.iter().map(|it| describe(it, false))))
}
