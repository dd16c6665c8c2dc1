//! One player in a page, and what the script can ask of it.

use serde::Deserialize;
use serde_json::{Value, json};
use zeddy_machine::Input;
use zeddy_player::{Button, Command, MenuInput, Pacer, Player, Screen};
use zeddy_player::{Setup, clipboard};
use zeddy_session::Emulator;
use zeddy_session::settings::Choices;
use zeddy_session::{Session, reply};

use crate::files::Browser;
use crate::keys::{self, KeyDown};
use crate::message::{ask, now};
use crate::{opening, view};

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) enum Request {
    /// Switches on a machine with no program. The names and values are the tag's attributes.
    Start(Vec<(String, String)>),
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
    MenuChoose(usize),
    MenuBack,
    MenuClose,
    Say(String),
    Complain(String),
    View,
    /// The size and the pixels, unless they are as they last were.
    Picture,
    Legends,
    Listing,
    /// The errors of the listing in the message's bytes.
    Check,
    State,
    Memory,
}

pub(crate) struct Page {
    player: Player,
    pacer: Pacer,
    screen: Option<Screen>,
    buttons: Vec<Button>,
}

impl Page {
    pub(crate) fn handle(
        page: &mut Option<Self>,
        request: Request,
        bytes: &[u8],
    ) -> (Value, Vec<u8>) {
        if let Request::Start(attributes) = &request {
            *page = Some(Self::new(attributes));
        }
        let page = page.as_mut().expect("the first request is to start");
        let (player, emulator) = (&page.player, page.player.emulator());
        let reply = match request {
            Request::Run => return page.run(),
            Request::Picture => return page.picture(),
            Request::State => return (Value::Null, emulator.save_state()),
            Request::Memory => return (Value::Null, emulator.memory().to_vec()),
            Request::View => {
                let status = player.status();
                let view = view::of(player, &status);
                page.buttons = status.buttons;
                view
            }
            Request::Legends => keys::legends(player.machine().firmware().keymap()),
            Request::Listing => clipboard::listing_text(emulator).ok().into(),
            Request::Check => view::diagnostics(bytes),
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

    fn new(attributes: &[(String, String)]) -> Self {
        let (flags, problems) = Choices::of_tag(attributes);
        let mut setup = Setup::new(&Browser, flags);
        setup.problems.extend(problems.into_iter().map(Into::into));
        let power_on = |options| Emulator::launch(None, &options);
        // A tag that asks for an impossible machine still gets a player, to say so in.
        let emulator = setup.launch(&Browser, power_on).or_else(|error| {
            let cause = error.notice().clone().without_advice();
            (setup.problems).push(cause.after("the machine in the tag was not used: "));
            setup.flags = setup
                .flags
                .iter()
                .filter(|it| !it.key().row().needs_launch)
                .cloned()
                .collect();
            setup.launch(&Browser, power_on)
        });
        let session = Session::new(emulator.expect("the default machine starts"));
        Self {
            player: Player::new(session, Browser, setup),
            pacer: Pacer::default(),
            screen: None,
            buttons: Vec::new(),
        }
    }

    /// Returns a command if it is one for the clipboard.
    fn act(&mut self, request: Request) -> Option<Command> {
        let player = &mut self.player;
        match request {
            Request::Open(name) => {
                player.use_menu(MenuInput::Close);
                return player.perform(match zeddy_programs::find(&name) {
                    Some(built_in) => Command::OpenBuiltIn(built_in.name),
                    None => Command::Open(name.into()),
                });
            }
            Request::OpenFiles(paths) => opening::open_files(player, &paths),
            Request::UseRom(path) => opening::use_rom(player, path.as_ref()),
            Request::RunHeadless(replies, frames) => {
                for reply in replies.iter().filter_map(|text| reply(text).ok()) {
                    player.session.emulator.apply(Input::Reply(reply));
                }
                player.session.limit.frames = Some(frames);
                while player.session.advance(u64::MAX).is_ok() {}
            }
            Request::Press(key) => return player.press(key.press()?),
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
        let picture = self.screen.insert(screen).picture();
        let pixels = Vec::from_iter(picture.pixels.iter().map(|pixel| pixel.to_le_bytes()));
        let size = json!([picture.width, picture.height]);
        (size, pixels.into_flattened())
    }
}
