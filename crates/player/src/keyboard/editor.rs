//! What each key and each piece of a paste types.
//!
//! One is handed over only when the firmware's editor waits with nothing queued, because its meaning
//! depends on the cursor that those before it leave. With spelt keywords, a line is checked as a
//! listing's would be before the firmware is given its NEWLINE.

use zeddy_basic::screen::Cells;
use zeddy_basic::typing::{self, Character};
use zeddy_basic::{charset, help};
use zeddy_machine::{Activity, Cursor, Keys, Machine, Prompt, Stroke};
use zeddy_session::settings::Keywords;

use super::draft::{self, Draft};
use super::edit_line::{self, EditLine};
use super::held;
use super::queue::{Queue, Queued};
use super::speller::{Speller, Spelt};
use crate::messages::Messages;
use crate::press::{Key, Press};

pub(super) const ENTER: Queued = Queued::Type(Press::of(Key::Enter));

#[derive(Debug, Default)]
pub(crate) struct Editor {
    speller: Speller,
    /// While there is one, it takes the keys in place of the firmware.
    draft: Option<Draft>,
    /// Why the draft was refused.
    mistake: Option<String>,
    /// A numbered line has been entered since this was last cleared.
    pub entered_line: bool,
}

/// What one key is typed into.
struct Target<'a> {
    /// The draft's, if there is one.
    line: EditLine,
    firmware_line: EditLine,
    keywords: Keywords,
    machine: &'a Machine,
    queue: &'a mut Queue,
    messages: &'a mut Messages,
}

impl Editor {
    pub(crate) fn mistake(&self) -> Option<&str> {
        self.mistake.as_deref()
    }

    pub(super) fn has_unsent_text(&self) -> bool {
        self.draft.is_some() || !self.speller.pending().trim().is_empty()
    }

    /// Forgets what the firmware has not been given.
    pub(super) fn forget_text(&mut self) {
        *self = Self {
            entered_line: self.entered_line,
            ..Self::default()
        };
    }

    /// The line as the user sees it.
    pub(super) fn text(&self, machine: &Machine, prompt: Prompt) -> String {
        let line = EditLine::of(&machine.basic_memory(), prompt);
        charset::to_text(&self.with_unsent_text(&line).line().codes())
    }

    /// The last keyword before the cursor, unless the line is a reply.
    pub(crate) fn keyword_at_cursor(&self, machine: &Machine, prompt: Prompt) -> Option<u8> {
        let line = EditLine::of(&machine.basic_memory(), prompt);
        let codes = self.with_unsent_text(&line).line().before_cursor;
        let keyword = codes
            .into_iter()
            .rfind(|&code| help::keyword(code).is_some());
        keyword.filter(|_| !line.is_reply)
    }

    /// The screen with the draft or a half-spelt keyword, if there is one.
    pub(super) fn cells(&self, machine: &Machine) -> Option<Cells> {
        let prompt = match (&self.draft, machine.activity()) {
            (Some(_), Activity::Waiting(_) | Activity::Editing) => Prompt::Command,
            _ if self.speller.pending().is_empty() => return None,
            _ => machine.prompt()?,
        };
        let memory = machine.basic_memory();
        let line = (self.draft.as_ref()).map_or_else(|| EditLine::of(&memory, prompt), Draft::line);
        Some(self.with_unsent_text(&line).cells(&memory, line.cursor))
    }

    fn with_unsent_text(&self, line: &EditLine) -> Draft {
        let mut draft = self.draft.clone().unwrap_or_else(|| Draft::of(line));
        let pending = self.speller.pending().chars();
        (pending.filter_map(charset::from_char))
            .for_each(|code| draft.insert(Character::Code(code)));
        draft
    }

    /// Takes the head of the queue, if it is to be typed and the machine is ready for it.
    pub(super) fn next(
        &mut self,
        queue: &mut Queue,
        machine: &Machine,
        keywords: Keywords,
        messages: &mut Messages,
    ) -> Option<Vec<Stroke>> {
        let is_ready = machine.prompt().is_some() || machine.polls_keyboard();
        let queued = queue.pop_front_if(|queued| {
            is_ready && !queued.is_for_program() && *queued != Queued::Break
        })?;
        let Some(prompt) = machine.prompt() else {
            return Some(match queued {
                Queued::Type(press) if press.key == Key::Char(' ') => {
                    vec![Stroke::Keys(held::without_break(Keys::SPACE, machine))]
                }
                Queued::Type(press) => Vec::from_iter(press.stroke()),
                Queued::Text(text) => strokes(text.chars().filter_map(charset::from_char)),
                _ => Vec::new(),
            });
        };
        let firmware_line = EditLine::of(&machine.basic_memory(), prompt);
        let target = &mut Target {
            line: (self.draft.as_ref()).map_or_else(|| firmware_line.clone(), Draft::line),
            firmware_line,
            keywords,
            machine,
            queue,
            messages,
        };
        let typed = match queued {
            Queued::Type(press) if let Some(character) = press.character() => {
                self.character(character, &press, target)
            }
            Queued::Type(press) if press.key == Key::Backspace && self.speller.rub_out() => {
                Vec::new()
            }
            _ if !self.speller.pending().is_empty() => {
                target.queue.push_front(queued);
                let spelt = self.speller.finish(&target.line);
                self.accept(spelt, target)
            }
            Queued::Type(press) if press.is_enter() => self.enter(target),
            Queued::Type(press) if press.key == Key::Tab && self.draft.is_some() => {
                self.forget_text();
                strokes([charset::EDIT])
            }
            // These choose a program line, which is the firmware's to do.
            Queued::Type(press) if matches!(press.key, Key::Up | Key::Down) => {
                return Some(Vec::from_iter(press.stroke()));
            }
            Queued::Type(press) => editing_key(&press, &target.line),
            Queued::Line(codes) => {
                self.forget_text();
                self.entered_line |= !target.line.is_reply;
                strokes(target.firmware_line.changed_to(&codes))
            }
            Queued::Text(text) => self.paste(text, target),
            Queued::Code(code) => self.chosen_code(code, target),
            Queued::Hold(..) | Queued::Release(_) | Queued::Break => Vec::new(),
        };
        let Some(draft) = &mut self.draft else {
            return Some(typed);
        };
        for stroke in &typed {
            draft.apply(stroke, machine.firmware().keymap());
        }
        Some(Vec::new())
    }

    fn enter(&mut self, target: &mut Target) -> Vec<Stroke> {
        let (line, firmware) = (&target.firmware_line, target.machine.firmware());
        let (had_draft, mut codes) = (self.draft.is_some(), line.codes());
        let mut keys = Vec::new();
        if had_draft || (target.is_checked() && draft::has_zx81_grammar(firmware)) {
            let draft = self.draft.get_or_insert_with(|| Draft::of(line));
            let checked = match draft.check(&target.machine.basic_memory(), firmware) {
                Ok(checked) => checked,
                Err(mistake) => {
                    let help = mistake.help.map(|help| format!(": {help}"));
                    self.refuse(mistake.message + &help.unwrap_or_default(), target);
                    return Vec::new();
                }
            };
            checked.note.inspect(|note| target.messages.say(note));
            // A line that came from EDIT keeps its spacing.
            let is_character = |code: &&u8| **code != charset::SPACE;
            if had_draft
                || !(codes.iter().filter(is_character))
                    .eq(checked.codes.iter().filter(is_character))
            {
                (keys, codes) = (line.changed_to(&checked.codes), checked.codes);
            }
        }
        self.forget_text();
        self.entered_line |= !line.is_reply && edit_line::has_line_number(&codes);
        strokes(keys.into_iter().chain([charset::NEWLINE]))
    }

    /// Leaves the cursor as it was, though a graphic takes the G cursor to type.
    fn chosen_code(&self, code: u8, target: &Target) -> Vec<Stroke> {
        let keymap = target.machine.firmware().keymap();
        let needs_graphics = keymap
            .keys_for(code)
            .is_some_and(|it| it.1 == Cursor::Graphics);
        let must_leave =
            needs_graphics && self.draft.is_none() && target.line.cursor != Cursor::Graphics;
        let leave = keymap.keys_for(charset::GRAPHICS).filter(|_| must_leave);
        let leave = leave.map(|(keys, _)| Stroke::Keys(keys));
        [Stroke::Code(code)].into_iter().chain(leave).collect()
    }

    fn refuse(&mut self, mistake: String, target: &mut Target) {
        target.messages.log.push(mistake.clone().into());
        self.mistake = Some(mistake);
        if drop_paste(target.queue) {
            target.messages.say("The rest of the paste was left out.");
        }
    }

    fn character(&mut self, character: char, press: &Press, target: &mut Target) -> Vec<Stroke> {
        let (line, code) = (&target.line, charset::from_char(character));
        let is_one_key = target.keywords == Keywords::OneKey;
        // Signs go by symbol wherever they can, so Shift+8 is still a star.
        let by_position = line.cursor == Cursor::Graphics
            || (is_one_key && (code.is_none() || character.is_ascii_alphabetic()));
        let follows_string = line.before_cursor.last() == Some(&charset::QUOTE)
            && line.cursor == Cursor::Letter
            && self.speller.pending().is_empty()
            && !line.is_in_text();
        match (press.key.position(), code) {
            (Some(keys), _) if by_position && press.shift => vec![Stroke::Keys(keys | Keys::SHIFT)],
            (_, Some(code)) if is_one_key => strokes([code]),
            (_, Some(code)) if self.draft.is_some() => strokes([code]),
            (_, Some(charset::QUOTE)) if follows_string => {
                strokes([charset::RUBOUT, charset::QUOTE_IMAGE])
            }
            (_, Some(_)) => {
                let spelt = self.speller.push(character, line);
                self.accept(spelt, target)
            }
            (_, None) if !is_one_key && let Some(text) = power(character) => {
                unread(text, target.queue);
                Vec::new()
            }
            (_, None) => {
                (target.messages).say(format!("The ZX81 has no {character} character"));
                // Without it, `A!=B` would be another line that is right.
                if target.is_checked() {
                    let mut draft = self.with_unsent_text(line);
                    draft.insert(Character::Foreign(character));
                    (self.draft, self.speller) = (Some(draft), Speller::default());
                }
                Vec::new()
            }
        }
    }

    fn accept(&mut self, spelt: Spelt, target: &mut Target) -> Vec<Stroke> {
        if spelt.needs_draft {
            self.draft = Some(Draft::of(&target.line));
        }
        unread(&spelt.unread, target.queue);
        strokes(spelt.codes)
    }

    fn paste(&mut self, text: String, target: &mut Target) -> Vec<Stroke> {
        let is_in_text = target.line.is_in_text();
        let is_drafted = target.is_checked() && !is_in_text && !text.is_empty();
        let codes = match (is_in_text, is_drafted) {
            (true, _) => typing::string_reply(&text),
            (_, true) => typing::characters(&text.replace('^', "**")),
            _ => typing::command(&text),
        };
        match codes {
            Ok(codes) => {
                if is_drafted && self.draft.is_none() {
                    self.draft = Some(Draft::of(&target.line));
                }
                strokes(codes)
            }
            Err(error) => {
                (target.messages).say(format!("Not pasted: `{text}`, {error}"));
                target.queue.push_front(Queued::Text(text));
                drop_paste(target.queue);
                Vec::new()
            }
        }
    }
}

impl Target<'_> {
    fn is_checked(&self) -> bool {
        self.keywords == Keywords::Spelt && !self.line.is_reply
    }
}

fn editing_key(press: &Press, line: &EditLine) -> Vec<Stroke> {
    match press.key {
        Key::Delete if line.after_cursor.is_empty() => Vec::new(),
        Key::Delete => strokes([charset::RIGHT, charset::RUBOUT]),
        Key::Home => {
            // EDIT pads the line's number with spaces.
            let codes = line.before_cursor.iter();
            let codes = codes.skip_while(|&&code| code == charset::SPACE);
            strokes(codes.map(|_| charset::LEFT))
        }
        Key::End => strokes(line.after_cursor.iter().map(|_| charset::RIGHT)),
        _ => Vec::from_iter(press.stroke()),
    }
}

/// Where `^` is a dead key, it joins the digit that follows.
fn power(character: char) -> Option<&'static str> {
    match character {
        '^' | '↑' => Some("**"),
        '²' => Some("**2"),
        '³' => Some("**3"),
        _ => None,
    }
}

/// The rest of a paste would only join a line that was refused. Returns false if there was none.
pub(super) fn drop_paste(queue: &mut Queue) -> bool {
    let is_pasted = |queued: &Queued| matches!(queued, Queued::Text(_) | Queued::Line(_));
    let Some(last) = queue.iter().rposition(is_pasted) else {
        return false;
    };
    queue.drain(..=last);
    queue.pop_front_if(|queued| *queued == ENTER);
    true
}

/// Puts text at the head of the queue, as if it were typed next.
fn unread(text: &str, queue: &mut Queue) {
    for character in text.chars().rev() {
        queue.push_front(Queued::Type(Press::of(Key::Char(character))));
    }
}

fn strokes(codes: impl IntoIterator<Item = u8>) -> Vec<Stroke> {
    codes.into_iter().map(Stroke::Code).collect()
}
