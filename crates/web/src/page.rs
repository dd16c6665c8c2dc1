//! One player in a page, and what the script can ask of it.

use std::rc::Rc;

use serde::Deserialize;
use serde_json::{Value, json};
use zeddy_machine::{Input, Picture};
use zeddy_player::{
    Button, Command, Guide, Key, MenuInput, Pacer, Player, Preview, Screen, clipboard,
};
use zeddy_session::{Session, reply};

use crate::keys::{self, KeyDown};
use crate::message::{ask, now};
use crate::tag::{self, Tag};
use crate::{listing, opening, publishing, view};

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) enum Request {
    /// Switches on a machine with no program. The reply is what is wrong with the tag.
    Start(Tag),
    /// Opens the tag's own program, with the same reply.
    OpenOwn(String),
    /// Opens a file, or else the built-in program of this name.
    Open(String),
    /// Files that were dropped or chosen together.
    OpenFiles(Vec<String>),
    UseRom(String),
    /// Runs the frames that are due. The reply is when the next is, with their sound.
    Run,
    /// Gives replies to INPUT and runs so many frames, as a headless run does.
    RunHeadless(Vec<String>, u32),
    Press(KeyDown),
    Release(String),
    /// A row and a column of the screen.
    Click(usize, usize),
    Paste(String),
    /// Presses one of the last view's buttons.
    Button(usize),
    /// The page may be about to go.
    Keep,
    OfferLastGame,
    AskForKeys,
    /// Types a character from the palette, by its code.
    Type(u8),
    MenuChoose(usize),
    MenuSelect(usize),
    /// Presses one of the buttons at the menu's foot.
    MenuAction(usize),
    MenuBack,
    MenuClose,
    Say(String),
    Complain(String),
    View,
    /// The size and the pixels, unless they are as they last were.
    Picture,
    /// The size and the pixels of one of the last view's previews.
    Preview(usize),
    Legends,
    Listing,
    /// The errors of the listing in the message's bytes.
    Check,
    Colours,
    /// The text of the file in the message's bytes, if it is a listing.
    Text,
    /// What a page needs to play the open program, or why there can be none.
    Publication,
    State,
    Memory,
}

pub(crate) struct Page {
    player: Player,
    pacer: Pacer,
    screen: Option<Screen>,
    buttons: Vec<Button>,
    /// While they are held, no other can have the same id.
    previews: Vec<Rc<Preview>>,
}

impl Page {
    pub(crate) fn handle(
        page: &mut Option<Self>,
        request: Request,
        bytes: &[u8],
    ) -> (Value, Vec<u8>) {
        if let Request::Start(tag) = request {
            let (player, problems) = tag.switch_on();
            *page = Some(Self {
                player,
                pacer: Pacer::default(),
                screen: None,
                buttons: Vec::new(),
                previews: Vec::new(),
            });
            return (problems.into(), Vec::new());
        }
        let page = page.as_mut().expect("the first request is to start");
        let (player, emulator) = (&page.player, page.player.emulator());
        let reply = match request {
            Request::Run => return page.run(),
            Request::Picture => return page.picture(),
            Request::Preview(id) => {
                let preview = page.previews.iter().find(|it| view::id_of(it) == id);
                return preview
                    .and_then(|it| it.picture.as_ref())
                    .map(pixels)
                    .unwrap_or_default();
            }
            Request::State => return (Value::Null, emulator.save_state()),
            Request::Memory => return (Value::Null, emulator.memory().to_vec()),
            Request::View => {
                let status = player.status();
                let view = view::of(player, &status);
                page.buttons = status.buttons;
                page.previews = player.menu().map_or(Vec::new(), view::previews);
                view
            }
            Request::Legends => keys::legends(player.machine().firmware().keymap()),
            Request::Listing => clipboard::listing_text(emulator).ok().into(),
            Request::Check => listing::diagnostics(bytes),
            Request::Colours => listing::colours(bytes),
            Request::Text => listing::text_of(bytes).into(),
            Request::Publication => match publishing::publication(player) {
                Ok(publication) => return publication,
                Err(problem) => problem.into(),
            },
            Request::OpenOwn(name) => Value::from_iter(tag::open_own(&mut page.player, &name)),
            request => {
                if let Some(command) = page.act(request) {
                    page.use_clipboard(&command);
                }
                // The player tells a new problem from an old one by its log.
                page.player.messages.take_log();
                Value::Null
            }
        };
        (reply, Vec::new())
    }

    /// Returns a command if it is one for the clipboard.
    fn act(&mut self, request: Request) -> Option<Command> {
        let player = &mut self.player;
        match request {
            Request::Open(name) => opening::open(player, &name),
            Request::OpenFiles(paths) => opening::open_files(player, &paths),
            Request::UseRom(path) => {
                player.use_menu(MenuInput::Close);
                player.perform(Command::UseRom(path.into()));
            }
            Request::AskForKeys => return player.perform(Command::Guide(Guide::SetArrows)),
            Request::Type(code) => return player.perform(Command::Type(code)),
            Request::MenuSelect(row) => return player.use_menu(MenuInput::Select(row)),
            Request::MenuAction(index) => {
                let input = player.menu()?.actions.get(index)?.input.clone();
                return player.use_menu(input);
            }
            Request::RunHeadless(replies, frames) => {
                for reply in replies.iter().filter_map(|text| reply(text).ok()) {
                    player.session.emulator.apply(Input::Reply(reply));
                }
                player.session.limit.frames = Some(frames);
                while player.session.advance(u64::MAX).is_ok() {}
            }
            Request::Press(key) => {
                let press = key.press()?;
                match press.key {
                    Key::Zx81(_) => player.is_touched = true,
                    Key::Char(label) if label != ' ' => player.is_touched = false,
                    _ => {}
                }
                return player.press(press);
            }
            Request::Release(name) => player.release(keys::named(&name)?),
            Request::Click(row, column) => player.click(row, column),
            Request::Paste(text) => player.paste(&text),
            Request::Button(index) => {
                return player.perform(self.buttons.get(index)?.command.clone());
            }
            Request::MenuChoose(row) => return player.use_menu(MenuInput::Choose(row)),
            Request::Keep => player.keep_for_next_run(),
            Request::OfferLastGame => player.offer_last_game(),
            Request::MenuBack => return player.use_menu(MenuInput::Back),
            Request::MenuClose => return player.use_menu(MenuInput::Close),
            Request::Say(news) => player.messages.say(news),
            Request::Complain(problem) => player.messages.complain(problem),
            _ => {}
        }
        None
    }

    fn use_clipboard(&mut self, command: &Command) {
        let emulator = self.player.emulator();
        let question = match command {
            Command::CopyScreen => json!({ "copy": clipboard::screen_text(emulator) }),
            Command::CopyListing => match clipboard::listing_text(emulator) {
                Ok(text) => json!({ "copy": text }),
                Err(problem) => return self.player.messages.say(problem),
            },
            _ => json!({ "paste": true }),
        };
        ask(question, &[]);
    }

    fn run(&mut self) -> (Value, Vec<u8>) {
        self.pacer
            .run(&mut self.player, &now, &mut Session::advance);
        self.player.messages.take_log();
        let mut samples = self.player.take_sound();
        // Most programs are silent, and the page need then keep no sound device open.
        if samples.windows(2).all(|pair| pair[0] == pair[1]) {
            samples.clear();
        }
        let due = self.pacer.next_frame.as_secs_f64() * 1000.0;
        let bytes = samples.iter().flat_map(|sample| sample.to_le_bytes());
        (due.into(), bytes.collect())
    }

    fn picture(&mut self) -> (Value, Vec<u8>) {
        let screen = self.player.screen();
        if self.screen.as_ref() == Some(&screen) {
            return (Value::Null, Vec::new());
        }
        pixels(&self.screen.insert(screen).picture())
    }
}

fn pixels(picture: &Picture) -> (Value, Vec<u8>) {
    let pixels = Vec::from_iter(picture.pixels.iter().map(|pixel| pixel.to_le_bytes()));
    (
        json!([picture.width, picture.height]),
        pixels.into_flattened(),
    )
}
