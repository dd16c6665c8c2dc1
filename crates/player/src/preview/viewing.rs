//! Running a program until it has something to show, and pressing a key if that is only its title.

use zeddy_machine::{Border, Event, Input, Keys, Picture, Prompt, RomNeed};
use zeddy_session::Emulator;

pub(super) const BORDER: Border = Border::Small;
/// The machine is looked at once a second, for as long as a slow BASIC program takes to set up.
const FRAMES_PER_LOOK: u64 = 50;
const MAX_LOOKS: u32 = 90;
/// A program that has read the keys for this long, with a picture up, is at its title or in play.
const LOOKS_WHILE_POLLING: u32 = 4;
/// A title may be followed by instructions, and those by a choice of level.
const MAX_TITLES: u32 = 3;
/// A key is held for long enough that a loop in BASIC sees it, and then has time to take effect.
const FRAMES_HELD: u64 = 25;
const FRAMES_TO_ANSWER: u64 = 50;
/// What titles wait for, if they do not say.
const USUAL_KEYS: [&str; 8] = ["NEWLINE", "0", "S", "P", "1", "N", "Y", "SPACE"];

pub(super) struct Viewing {
    emulator: Emulator,
    best: Option<Picture>,
    /// The first screen that a key has led away from.
    title: Option<Picture>,
    looks: u32,
    polling_looks: u32,
    titles_passed: u32,
    /// While keys are being tried: what the picture comes to with none, and the keys that are left.
    trial: Option<(Picture, std::vec::IntoIter<Keys>)>,
    pub needs_original_rom: bool,
}

impl Viewing {
    pub(super) fn new(mut emulator: Emulator) -> Self {
        emulator.seeks_causes = false;
        Self {
            emulator,
            best: None,
            title: None,
            looks: 0,
            polling_looks: 0,
            titles_passed: 0,
            trial: None,
            needs_original_rom: false,
        }
    }

    /// Runs for a second or two of the machine's time. Returns false once there is no more to see.
    pub(super) fn step(&mut self) -> bool {
        let Some((unpressed, keys)) = &mut self.trial else {
            return self.run(FRAMES_PER_LOOK) && self.look();
        };
        let Some(key) = keys.next() else {
            return false;
        };
        match after_pressing(&self.emulator, key) {
            Some(copy) if is_another_screen(unpressed, &copy.picture(BORDER)) => {
                (self.emulator, self.trial) = (copy, None);
                self.title = self.title.take().or(self.best.clone());
                self.titles_passed += 1;
                self.polling_looks = 0;
                self.look()
            }
            _ => true,
        }
    }

    /// A title says more than a question on an empty screen does.
    pub(super) fn into_picture(self) -> Picture {
        let last = self.best.unwrap_or_else(|| self.emulator.picture(BORDER));
        let drawn = |picture: &Picture| picture.pixels.chunks(8).filter(|it| !is_plain(it)).count();
        let title = self.title.filter(|title| drawn(title) > 6 * drawn(&last));
        title.unwrap_or(last)
    }

    fn run(&mut self, frames: u64) -> bool {
        let crash = run(&mut self.emulator, frames);
        let is_rom = |need| matches!(need, RomNeed::Entry(_) | RomNeed::PseudoHiRes);
        self.needs_original_rom = matches!(crash, Some(Event::NeedsOriginalRom(it)) if is_rom(it));
        crash.is_none()
    }

    fn look(&mut self) -> bool {
        let (machine, picture) = (self.emulator.machine(), self.emulator.picture(BORDER));
        let (prompt, is_past_title) = (machine.prompt(), self.titles_passed > 0);
        let has_ended = matches!(prompt, Some(Prompt::Report(_) | Prompt::Command));
        let is_game_over = has_ended && is_past_title;
        if !is_plain(&picture.pixels) && !is_game_over {
            self.polling_looks += u32::from(machine.polls_keyboard());
            self.best = Some(picture);
        }
        self.looks += 1;
        // A game that nobody plays is soon lost, so once it has begun it is not given long.
        let enough = if is_past_title {
            2
        } else {
            LOOKS_WHILE_POLLING
        };
        if prompt.is_none() && self.polling_looks < enough {
            return self.looks < MAX_LOOKS;
        }
        !has_ended && self.titles_passed < MAX_TITLES && self.begin_trial()
    }

    fn begin_trial(&mut self) -> bool {
        let Some(unpressed) = after_pressing(&self.emulator, Keys::NONE) else {
            return false;
        };
        let unpressed = unpressed.picture(BORDER);
        // A title may move, but what moves after one is the game.
        if self.titles_passed > 0 && unpressed != self.emulator.picture(BORDER) {
            return false;
        }
        let keys = match self.emulator.machine().prompt() {
            Some(_) => vec![Keys::NEWLINE],
            None => likely_keys(&self.emulator.screen().join(" ")),
        };
        self.trial = Some((unpressed, keys.into_iter()));
        true
    }
}

/// The key of "S TO START" or "P TO PLAY", and then the usual ones.
fn likely_keys(screen: &str) -> Vec<Keys> {
    let screen = screen.to_ascii_uppercase();
    let words = screen.split(|it: char| !it.is_ascii_alphanumeric());
    let words = Vec::from_iter(words.filter(|it| !it.is_empty()));
    let named = words.windows(3).filter_map(|words| match words {
        [key, "TO", "START" | "PLAY" | "BEGIN" | "CONTINUE" | "GO"] => Some(*key),
        _ => None,
    });
    named.chain(USUAL_KEYS).filter_map(Keys::named).collect()
}

/// A copy that has had a key, unless that ended the program.
fn after_pressing(emulator: &Emulator, key: Keys) -> Option<Emulator> {
    let mut copy = emulator.clone();
    for (keys, frames) in [(key, FRAMES_HELD), (Keys::NONE, FRAMES_TO_ANSWER)] {
        copy.apply(Input::Hold(keys));
        if run(&mut copy, frames).is_some() {
            return None;
        }
    }
    let has_ended = matches!(
        copy.machine().prompt(),
        Some(Prompt::Report(_) | Prompt::Command)
    );
    (!has_ended).then_some(copy)
}

/// Gives the event by which the program crashed, if it did.
fn run(emulator: &mut Emulator, frames: u64) -> Option<Event> {
    let deadline = emulator.t_states() + frames * emulator.frame_t_states();
    std::iter::from_fn(|| emulator.advance(deadline))
        .find(|event| matches!(event, Event::NeedsOriginalRom(_) | Event::Reset))
}

/// Whether much of what is drawn differs, as it does not after a move in a game. It is judged by
/// runs of eight pixels, of which those of one colour in both pictures do not count.
fn is_another_screen(one: &Picture, other: &Picture) -> bool {
    let (mut drawn, mut changed) = (0, 0);
    for (one, other) in one.pixels.chunks(8).zip(other.pixels.chunks(8)) {
        changed += u32::from(one != other);
        drawn += u32::from(one != other || !is_plain(one));
    }
    changed * 5 > drawn * 2
}

fn is_plain(pixels: &[u32]) -> bool {
    pixels.iter().all(|&it| it == pixels[0])
}
