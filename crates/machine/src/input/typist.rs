//! Turns queued symbols into presses of the keys, at the pace of whoever is listening.
//!
//! The firmware is never fed directly. A key goes down when the firmware waits for one and has
//! seen the last come up, and comes up when it has been taken. So typing ahead loses nothing.

use std::collections::VecDeque;

use zeddy_basic::charset::{self, token};
use zeddy_basic::{Memory, program, sysvars, word_at};
use zeddy_ula::Keys;

use crate::input::keymap::Editor;
use crate::{Cursor, Keymap, Prompt};

/// How long a key stays down for a program that polls, and how long it then stays up.
const POLLED_PRESS_FRAMES: u64 = 8;
const POLLED_GAP_FRAMES: u64 = 8;
/// For a ROM with no table. It redraws the screen after each key, so it is given longer.
const BLIND_PRESS_FRAMES: u64 = 4;
const BLIND_GAP_FRAMES: u64 = 16;
/// A key that the firmware has not taken by now is let go and pressed again.
const RETRY_FRAMES: u64 = 25;
/// Machine code may never test BREAK, so there it is let go in the end.
const BREAK_FRAMES: u64 = 250;
/// What SPACE means when it is pressed as BREAK. A typed STOP has other keys.
const BREAK: Stroke = Stroke::Code(token::STOP);

/// One thing to type.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Stroke {
    /// A character, token or editing key, with any change of cursor that it needs. A letter is
    /// simply its key, so at the K cursor it gives a keyword.
    Code(u8),
    /// Keys by position.
    Keys(Keys),
    /// Text with keywords spelt out: `tokens` at the K cursor, and `letters` anywhere else.
    Line { tokens: Vec<u8>, letters: Vec<u8> },
}

/// A reply to INPUT, in the codes to type at each kind of prompt, without the NEWLINE.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Reply {
    pub as_number: Vec<u8>,
    pub as_string: Vec<u8>,
}

/// Who would notice a key now.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum KeyReader {
    Firmware(Prompt),
    /// A firmware with no table, which seems to be at this prompt.
    Unknown(Prompt),
    /// INKEY$, PAUSE or machine code.
    Program,
    Nobody,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Typist {
    /// Typed before anything else: commands of our own, and the reply that is under way.
    pub urgent: VecDeque<Stroke>,
    pub queued: VecDeque<Stroke>,
    pub replies: VecDeque<Reply>,
    /// The keys that the user holds.
    pub held: Keys,
    /// The keys that we are pressing.
    pub pressed: Keys,
    /// The stroke that those keys finish, until the firmware takes them.
    pub unconfirmed: Option<Stroke>,
    /// The clock at which to let go, or before which not to press again.
    pub busy_until: u64,
    /// We turned G mode on, so we will turn it off.
    pub in_own_graphics: bool,
    /// Queued symbols have gone into the line being edited, so a reply must not join them.
    pub line_begun: bool,
}

impl Typist {
    pub(crate) fn keys(&self) -> Keys {
        self.held | self.pressed
    }

    pub(crate) fn has_work_at(&self, prompt: Prompt) -> bool {
        let replying = matches!(prompt, Prompt::Input { .. }) && !self.replies.is_empty();
        replying || !self.urgent.is_empty() || !self.queued.is_empty() || !self.pressed.is_empty()
    }

    pub(crate) fn type_urgently(&mut self, codes: impl IntoIterator<Item = u8>) {
        self.urgent.extend(codes.into_iter().map(Stroke::Code));
    }

    pub(crate) fn drop_queued(&mut self) {
        *self = Self {
            held: self.held,
            in_own_graphics: self.in_own_graphics,
            ..Self::default()
        };
    }

    /// Rubs out the line being edited.
    pub(crate) fn clear_line(&mut self, editor: Editor) {
        let (length, after_cursor) = editor.line_length();
        self.type_urgently(std::iter::repeat_n(charset::RIGHT, after_cursor));
        // Even an empty line needs one key, to take its syntax marker away.
        self.type_urgently(std::iter::repeat_n(charset::RUBOUT, length.max(1)));
    }

    pub(crate) fn press_break(&mut self, now: u64, frame: u64) {
        (self.pressed, self.busy_until) = (Keys::SPACE, now + BREAK_FRAMES * frame);
        self.unconfirmed = Some(BREAK);
    }

    pub(crate) fn is_pressing_break(&self) -> bool {
        self.pressed == Keys::SPACE && self.unconfirmed == Some(BREAK)
    }

    /// INPUT takes no notice of BREAK, but stops at a reply of STOP. A ZX80 has no way out.
    pub(crate) fn stop_input(&mut self, editor: Editor) {
        if editor.keymap != Keymap::Zx80 {
            self.clear_line(editor);
            self.type_urgently([token::STOP, charset::NEWLINE]);
        }
    }

    /// The firmware has taken a key, or whoever the keys were meant for has gone.
    pub(crate) fn let_go(&mut self) {
        if !self.pressed.is_empty() {
            (self.pressed, self.unconfirmed, self.busy_until) = (Keys::NONE, None, 0);
        }
    }

    /// Lets go of keys or presses the next, if it is time. `only_urgent` holds the user's back.
    pub(crate) fn update(
        &mut self,
        now: u64,
        frame: u64,
        listener: KeyReader,
        Editor { keymap, memory }: Editor,
        only_urgent: bool,
    ) {
        if now < self.busy_until {
            return;
        }
        if !self.pressed.is_empty() {
            let was_break = self.is_pressing_break();
            self.pressed = Keys::NONE;
            if let Some(stroke) = self.unconfirmed.take().filter(|_| !was_break) {
                self.urgent.push_front(stroke);
            }
            let gap = if listener == KeyReader::Program {
                POLLED_GAP_FRAMES
            } else {
                BLIND_GAP_FRAMES
            };
            self.busy_until = now + gap * frame;
            return;
        }
        let (prompt, frames) = match listener {
            KeyReader::Firmware(prompt) if keymap == Keymap::Zx80 || has_settled(memory) => {
                (Some(prompt), RETRY_FRAMES)
            }
            KeyReader::Unknown(prompt) if has_settled(memory) => (Some(prompt), BLIND_PRESS_FRAMES),
            KeyReader::Program => (None, POLLED_PRESS_FRAMES),
            KeyReader::Firmware(_) | KeyReader::Unknown(_) | KeyReader::Nobody => return,
        };
        if !self.held.is_empty() {
            return;
        }
        // The key that takes a ZX80's report away is not typed, so one is spent on that.
        let has_keys = !self.urgent.is_empty() || !(only_urgent || self.queued.is_empty());
        if keymap == Keymap::Zx80 && has_keys && matches!(prompt, Some(Prompt::Report(_))) {
            (self.pressed, self.busy_until) = (Keys::NEWLINE, now + frames * frame);
            return;
        }
        let cursor = match prompt {
            None => Cursor::Letter,
            Some(Prompt::Report(_)) => Cursor::Keyword,
            Some(_) => keymap.cursor(memory),
        };
        while let Some(stroke) = self.next_stroke(prompt, only_urgent) {
            if let Some((keys, finished)) =
                self.keys_towards(stroke, keymap, cursor, prompt.is_some())
            {
                self.unconfirmed = matches!(listener, KeyReader::Firmware(_)).then_some(finished);
                (self.pressed, self.busy_until) = (keys, now + frames * frame);
                return;
            }
        }
    }

    fn next_stroke(&mut self, prompt: Option<Prompt>, only_urgent: bool) -> Option<Stroke> {
        if !self.urgent.is_empty() || only_urgent {
            return self.urgent.pop_front();
        }
        if let Some(Prompt::Input { numeric }) = prompt
            && (!self.line_begun || self.queued.is_empty())
            && let Some(reply) = self.replies.pop_front()
        {
            self.type_urgently(if numeric {
                reply.as_number
            } else {
                reply.as_string
            });
            self.type_urgently([charset::NEWLINE]);
            self.line_begun = false;
            return self.urgent.pop_front();
        }
        let stroke = self.queued.pop_front()?;
        self.line_begun = prompt.is_some() && stroke != Stroke::Code(charset::NEWLINE);
        Some(stroke)
    }

    /// The next keys to press for a stroke, and what they finish. What they leave is put back.
    fn keys_towards(
        &mut self,
        stroke: Stroke,
        keymap: Keymap,
        cursor: Cursor,
        in_editor: bool,
    ) -> Option<(Keys, Stroke)> {
        let code = match stroke {
            Stroke::Code(code) => code,
            Stroke::Keys(keys) => return Some((keys, stroke)),
            Stroke::Line { tokens, letters } => {
                let codes = if cursor == Cursor::Keyword {
                    tokens
                } else {
                    letters
                };
                codes
                    .into_iter()
                    .rev()
                    .for_each(|code| self.queued.push_front(Stroke::Code(code)));
                return None;
            }
        };
        let Some((keys, needed)) = keymap.keys_for(code) else {
            // A ZX80's functions have no keys, and are spelt out.
            let letters = token::spelling(code)?
                .chars()
                .rev()
                .filter_map(charset::from_char);
            letters.for_each(|code| self.urgent.push_front(Stroke::Code(code)));
            return None;
        };
        self.in_own_graphics &= cursor == Cursor::Graphics;
        let first = match (cursor, needed) {
            _ if !in_editor => None,
            (Cursor::Graphics, Cursor::Graphics) | (Cursor::Function, Cursor::Function) => None,
            (Cursor::Graphics, Cursor::Letter) if !self.in_own_graphics => None,
            (Cursor::Graphics, _) => Some(charset::GRAPHICS),
            (_, Cursor::Graphics) => {
                self.in_own_graphics = true;
                Some(charset::GRAPHICS)
            }
            (_, Cursor::Function) => Some(charset::FUNCTION),
            (Cursor::Letter, Cursor::Keyword) => {
                // As owners do it: THEN brings the K cursor, and is rubbed out afterwards.
                let rest = [charset::LEFT, charset::RUBOUT, charset::RIGHT].map(Stroke::Code);
                let strokes = [Stroke::Code(token::THEN), Stroke::Keys(keys)]
                    .into_iter()
                    .chain(rest);
                strokes
                    .rev()
                    .for_each(|stroke| self.urgent.push_front(stroke));
                return None;
            }
            _ => None,
        };
        let Some((shift_keys, _)) = first.and_then(|code| keymap.keys_for(code)) else {
            return Some((keys, stroke));
        };
        self.urgent.push_front(stroke);
        Some((shift_keys, Stroke::Keys(shift_keys)))
    }
}

/// Whether the firmware's debounce has seen all keys up for long enough to accept another.
pub(crate) fn has_settled(memory: &Memory) -> bool {
    word_at(memory, sysvars::LAST_K) == u16::MAX && memory[usize::from(sysvars::DEBOUNCE)] == 0
}

/// Whether the running line is the usual wait for all keys to come up, which would swallow one:
/// `10 IF INKEY$<>"" THEN GOTO 10`.
pub(crate) fn waits_for_no_key(memory: &Memory) -> bool {
    use charset::QUOTE;
    const IDIOM: [u8; 7] = [
        token::IF,
        token::INKEY,
        token::NOT_EQUAL,
        QUOTE,
        QUOTE,
        token::THEN,
        token::GOTO,
    ];
    let number = word_at(memory, sysvars::PPC);
    let target = program::line(memory, number).and_then(|line| line.bytes.strip_prefix(&IDIOM));
    let digits = target.and_then(|target| target.split(|&code| code == charset::NUMBER).next());
    digits.is_some_and(|digits| charset::to_text(digits).parse() == Ok(number))
}
