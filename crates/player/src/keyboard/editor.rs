//! What each key and each piece of a paste types.
//!
//! One is handed over only when the firmware's editor waits with nothing queued, because its meaning
//! depends on the cursor that those before it leave.

use zeddy_basic::{charset, typing};
use zeddy_machine::{Cursor, Keys, Machine, Prompt, Stroke};

use super::edit_line::EditLine;
use super::speller::{Speller, Spelt};
use super::{Key, Press, Queue, Queued};
use crate::settings::Keywords;

pub(super) const ENTER: Queued = Queued::Type(Press::of(Key::Enter));

/// The error says what could not be typed.
type Typed = Result<Vec<Stroke>, String>;

#[derive(Debug, Default)]
pub struct Editor {
    speller: Speller,
    /// A numbered line has been entered since this was last cleared.
    pub entered_line: bool,
}

impl Editor {
    /// The start of a word that may become a keyword.
    pub fn pending(&self) -> &str {
        self.speller.pending()
    }

    pub fn forget_word(&mut self) {
        self.speller = Speller::default();
    }

    /// Takes the head of the queue, if it is to be typed and the machine is ready for it.
    pub(super) fn next(
        &mut self,
        queue: &mut Queue,
        machine: &Machine,
        keywords: Keywords,
    ) -> Option<Typed> {
        let is_ready = machine.prompt().is_some() || machine.polls_keyboard();
        let queued = queue.pop_front_if(|queued| is_ready && !queued.is_for_program())?;
        let Some(prompt) = machine.prompt() else {
            return Some(Ok(match queued {
                Queued::Type(press) => Vec::from_iter(press.stroke()),
                Queued::Text(text) => strokes(text.chars().filter_map(charset::from_char)),
                _ => Vec::new(),
            }));
        };
        let memory = machine.basic_memory();
        let line = &EditLine::of(&memory, prompt);
        let is_command = !matches!(prompt, Prompt::Input { .. });
        Some(Ok(match queued {
            Queued::Type(press) if let Some(character) = press.character() => {
                return Some(self.character(character, &press, line, keywords, queue));
            }
            Queued::Type(press) if press.key == Key::Backspace && self.speller.rub_out() => {
                Vec::new()
            }
            _ if !self.pending().is_empty() => {
                queue.push_front(queued);
                accept(self.speller.finish(line), queue)
            }
            Queued::Type(press) => self.editing_key(&press, line, is_command),
            Queued::Line(codes) => {
                self.entered_line |= is_command;
                strokes(codes)
            }
            Queued::Text(text) => return Some(pasted(text, line, queue)),
            Queued::Hold(..) | Queued::Release(_) => Vec::new(),
        }))
    }

    fn editing_key(&mut self, press: &Press, line: &EditLine, is_command: bool) -> Vec<Stroke> {
        match (press.key, press.stroke()) {
            (_, Some(Stroke::Code(charset::NEWLINE) | Stroke::Keys(Keys::NEWLINE))) => {
                self.entered_line |= is_command && line.has_line_number();
                self.forget_word();
                strokes([charset::NEWLINE])
            }
            (Key::Delete, _) if line.after_cursor.is_empty() => Vec::new(),
            (Key::Delete, _) => strokes([charset::RIGHT, charset::RUBOUT]),
            (Key::Home, _) => {
                // EDIT pads the line's number with spaces.
                let codes = line.before_cursor.iter();
                let codes = codes.skip_while(|&&code| code == charset::SPACE);
                strokes(codes.map(|_| charset::LEFT))
            }
            (Key::End, _) => strokes(line.after_cursor.iter().map(|_| charset::RIGHT)),
            (_, stroke) => Vec::from_iter(stroke),
        }
    }

    fn character(
        &mut self,
        character: char,
        press: &Press,
        line: &EditLine,
        keywords: Keywords,
        queue: &mut Queue,
    ) -> Typed {
        let code = charset::from_char(character);
        // Signs go by symbol wherever they can, so Shift+8 is still a star.
        let by_position = line.cursor == Cursor::Graphics
            || (keywords == Keywords::OneKey
                && (code.is_none() || character.is_ascii_alphabetic()));
        match (press.key.position(), code) {
            (Some(keys), _) if by_position && press.shift => {
                Ok(vec![Stroke::Keys(keys | Keys::SHIFT)])
            }
            (_, None) => Err(format!("The ZX81 has no {character} character")),
            (_, Some(code)) if keywords == Keywords::OneKey => Ok(strokes([code])),
            (_, Some(_)) => Ok(accept(self.speller.push(character, line), queue)),
        }
    }
}

fn pasted(text: String, line: &EditLine, queue: &mut Queue) -> Typed {
    let codes = if line.is_in_text() {
        typing::string_reply(&text)
    } else {
        typing::command(&text)
    };
    codes.map(strokes).map_err(|error| {
        let complaint = format!("Not pasted: `{text}`, {error}");
        queue.push_front(Queued::Text(text));
        drop_paste(queue);
        complaint
    })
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

fn accept(spelt: Spelt, queue: &mut Queue) -> Vec<Stroke> {
    for character in spelt.unread.chars().rev() {
        queue.push_front(Queued::Type(Press::of(Key::Char(character))));
    }
    strokes(spelt.codes)
}

fn strokes(codes: impl IntoIterator<Item = u8>) -> Vec<Stroke> {
    codes.into_iter().map(Stroke::Code).collect()
}
