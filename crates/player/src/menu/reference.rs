//! The pages that are only to be read: BASIC's keywords, and where tapes can be found.

use zeddy_basic::charset::token;
use zeddy_basic::help;

use super::context::Context;
use super::page::{Effect, Page};
use super::row::Row;
use super::view::MenuView;
use crate::command::Command;
use crate::keyboard::keys_of_keyword;

const TAPES: &str = "\
These public repositories on github.com have tapes, whose copyright stays with their authors.

zeddy opens a .p, a .tzx or a zip of them as it is, and a recording of your own cassette as a .wav.";

const PLACES: [(&str, &str); 3] = [
    (
        "chernandezba/zesarux-extras",
        "About 130 tapes, in extras/media/zx81",
    ),
    ("SegHaxx/sz81", "Tetris and Pipepanic, in games-etc"),
    (
        "charlierobson/EightyOne",
        "Games and examples, in Release Files",
    ),
];

pub(super) fn tapes() -> MenuView {
    let rows = PLACES.map(|(place, _)| Row::new(place, Effect::Nothing));
    let places = PLACES.map(|(place, what)| format!("\n\n# github.com/{place}\n{what}"));
    let help = TAPES.to_owned() + &places.concat();
    MenuView::new("Where to find tapes", rows.into(), &help)
}

pub(super) fn keywords() -> MenuView {
    let mut keywords = token::ALL.to_vec();
    keywords.sort_by_key(|&(_, word)| (!word.starts_with(char::is_alphabetic), word));
    let row = |(code, word)| {
        let meaning = help::keyword(code)?.meaning;
        let first_sentence = meaning.split_inclusive(". ").next()?.trim_end();
        let label = format!("{word:8}{first_sentence}");
        Some(Row::page(&label, Page::Keyword(code)))
    };
    let rows = keywords.into_iter().filter_map(row).collect();
    MenuView::new("BASIC's keywords", rows, "")
}

pub(super) fn keyword(code: u8, context: &Context) -> MenuView {
    let (Some(word), Some(help)) = (token::spelling(code), help::keyword(code)) else {
        return MenuView::default();
    };
    let mut text = format!("# {}\n{}", help.usage, help.meaning);
    if let Some(keys) = keys_of_keyword(context.machine().firmware().keymap(), code) {
        text += &format!("\n\nOn the machine's own keys it is {keys}.");
    }
    let type_it = Row::new(format!("Type {word}"), Effect::Close(Command::Type(code)));
    MenuView::new(word, vec![type_it], &text)
}
