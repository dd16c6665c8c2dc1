//! Choosing what to give a program, from what it compares, holds and shows.

use std::collections::BTreeMap;

use fastrand::Rng;
use zeddy_basic::charset::{self, INVERSE, NEWLINE};
use zeddy_basic::syntax::NodeKind;
use zeddy_basic::variables::{self, Value as Stored};
use zeddy_basic::{Memory, screen, sysvars, word_at};
use zeddy_machine::{Activity, Cursor, Keys, keys_for};

use super::clues::{Clue, Form, clues};
use super::evaluate::{Scope, Value, digits, number_in};
use super::outline::Outline;
use super::path::Action;
use super::walk::{Request, Walk};

const MAX_REPLY_LENGTH: usize = 40;
/// Numbers at the edges of what programs allow for.
const AWKWARD_NUMBERS: [f64; 12] = [
    0.0, -1.0, 0.5, 1.5, 32.0, 64.0, 99.0, 100.0, 256.0, 1000.0, 65536.0, 1e9,
];
/// The arrows, and the usual key to fire, for a game whose own keys are not known.
const GAME_KEYS: [char; 5] = ['5', '6', '7', '8', '0'];

/// Where a program takes an input: its line, and the line that a RETURN would go to.
pub(super) type Site = (u16, Option<u16>);

pub(super) fn site(walk: &Walk) -> Site {
    /// What the bottom of the GOSUB stack holds is no line number.
    const END_MARK: u16 = 0x3E00;
    let (place, memory) = (&walk.place, walk.emulator().memory());
    let caller = word_at(memory, word_at(memory, sysvars::ERR_SP).wrapping_add(2));
    (
        place.line_number(),
        Some(caller).filter(|&caller| caller < END_MARK),
    )
}

/// Chooses the actions of one run.
pub(super) struct Chooser {
    pub random: Rng,
    clues: BTreeMap<(bool, Site), Vec<Clue>>,
    /// What was last given at each site. Doing one thing again and again fills screens and arrays.
    latest: BTreeMap<Site, Action>,
    /// In a hundred, how often this run does so.
    repetition: u32,
}

impl Chooser {
    pub(super) fn new(seed: u64) -> Self {
        let mut random = Rng::with_seed(seed);
        Self {
            repetition: [0, 10, 10, 30, 50, 90][random.u8(..6) as usize],
            random,
            clues: BTreeMap::new(),
            latest: BTreeMap::new(),
        }
    }

    /// `fruitful` are the actions that have led to something new from this site. `is_stalled` says
    /// that the last action left the program where it was.
    pub(super) fn choose(&mut self, walk: &Walk, fruitful: &[Action], is_stalled: bool) -> Action {
        let (place, site, machine) = (&walk.place, site(walk), walk.emulator().machine());
        let is_numeric = match place.request {
            Request::Seed => return Action::Seed(self.random.u16(..)),
            Request::Busy | Request::Over(_) => return Action::wait(0),
            // It may be waiting for the key to come up.
            Request::Key if is_stalled && !machine.held_keys().is_empty() => {
                return Action::wait(0);
            }
            Request::Key | Request::AnyTime => None,
            Request::Reply { is_numeric } => Some(is_numeric),
        };
        let suits = |action: &&Action| matches!(action, Action::Reply(_)) == is_numeric.is_some();
        if let Some(latest) = self.latest.get(&site).filter(suits)
            && !(is_stalled && is_numeric.is_none())
            && self.random.u32(..100) < self.repetition
        {
            return latest.clone();
        }
        let find_clues = || {
            Vec::from_iter(
                place
                    .line
                    .into_iter()
                    .flat_map(|line| clues(&place.outline, line, site.1)),
            )
        };
        let mut dice = Dice {
            random: &mut self.random,
            clues: (self.clues.entry((place.outline.is_first, site))).or_insert_with(find_clues),
            fruitful: &Vec::from_iter(fruitful.iter().filter(suits)),
            game_keys: match machine.activity() {
                Activity::MachineCode { .. } => walk.subject.game_keys(),
                _ => &[],
            },
            outline: &place.outline,
            memory: &machine.basic_memory(),
        };
        let action = match is_numeric {
            Some(true) => Action::Reply(dice.retry(|dice| digits(dice.number()?))),
            Some(false) => Action::Reply(dice.retry(Dice::text)),
            None if matches!(place.request, Request::Key) => dice.hold_for_basic(is_stalled),
            None => dice.hold_for_code(matches!(machine.activity(), Activity::MachineCode { .. })),
        };
        self.latest.insert(site, action.clone());
        action
    }
}

/// Each of its ways to draw an input may come to nothing, and then another is tried.
struct Dice<'a> {
    random: &'a mut Rng,
    clues: &'a [Clue],
    fruitful: &'a [&'a Action],
    game_keys: &'a [Keys],
    outline: &'a Outline,
    memory: &'a Memory,
}

impl Dice<'_> {
    fn retry<T>(&mut self, draw: impl Fn(&mut Self) -> Option<T>) -> T {
        loop {
            if let Some(drawn) = draw(self) {
                return drawn;
            }
        }
    }

    fn percent(&mut self) -> u32 {
        self.random.u32(..100)
    }

    /// Drawn in 32 bits, so that it is the same on every host.
    fn below(&mut self, count: usize) -> Option<usize> {
        (count > 0).then(|| self.random.u32(..count as u32) as usize)
    }

    fn one_of<T: Clone>(&mut self, items: &[T]) -> Option<T> {
        Some(items[self.below(items.len())?].clone())
    }

    /// From 1 to 2 to the power of `bits`, with small numbers as likely as large ones.
    fn size(&mut self, bits: u32) -> u16 {
        let bits = self.random.u32(1..=bits);
        self.random.u16(1..=1 << bits)
    }

    /// What one of the comparisons ahead would be met by. The nearer are likelier.
    fn clue(&mut self) -> Option<(Value, Form)> {
        let among = match self.percent() {
            ..40 => self.clues.len().min(4 + usize::from(self.size(4))),
            _ => self.clues.len(),
        };
        let clue = self.one_of(&self.clues[..among])?;
        let expression = clue.expression(self.outline)?;
        let is_table = expression
            .nodes()
            .any(|it| *it.kind() == NodeKind::Subscript);
        let mut scope = Scope::of(self.memory);
        let rows = if is_table && self.percent() < 80 {
            4
        } else {
            0
        };
        let row = (0..rows).find_map(|_| {
            scope.counter = Some(self.size(7).into());
            Some(scope.value(expression)).filter(|value| *value != Value::Unknown)
        });
        let value = row.unwrap_or_else(|| Scope::of(self.memory).value(expression));
        Some((value, clue.form))
    }

    /// The number, or one that is just on either side of it.
    fn near(&mut self, number: f64) -> f64 {
        number + [0.0, 0.0, 0.0, -1.0, 1.0][self.random.u8(..5) as usize]
    }

    fn number(&mut self) -> Option<f64> {
        match self.percent() {
            ..40 => match self.clue()? {
                (Value::Number(number), _) if self.percent() < 75 => Some(self.near(number)),
                (Value::Number(limit), _) => Some((limit * self.random.f64()).ceil()),
                _ => None,
            },
            40..62 => Some(self.size(4).into()),
            62..68 => Some(self.size(10).into()),
            68..76 => number_in(&self.earlier_reply()?),
            76..84 => {
                let numbers = words(self.memory)
                    .into_iter()
                    .filter_map(|it| number_in(&it));
                self.one_of(&Vec::from_iter(numbers))
            }
            84..93 => match self.one_of(&variables::all(self.memory))?.value {
                Stored::NumberArray { elements, .. } => Some(self.one_of(&elements)?.to_f64()),
                value => Some(value.as_number()?.to_f64()),
            },
            _ => self.one_of(&AWKWARD_NUMBERS),
        }
    }

    fn earlier_reply(&mut self) -> Option<Vec<u8>> {
        match self.one_of(self.fruitful)? {
            Action::Reply(codes) => Some(codes.clone()),
            _ => None,
        }
    }

    fn text(&mut self) -> Option<Vec<u8>> {
        let mut text = match self.percent() {
            ..50 => self.word()?,
            50..62 => [self.word()?, self.word()?].join(&charset::SPACE),
            62..72 => {
                let count = 1 + self.size(3);
                let parts = Vec::from_iter((0..count).filter_map(|_| self.word()));
                match self.percent() {
                    ..65 => parts.concat(),
                    _ => parts.join(&charset::SPACE),
                }
            }
            72..80 => self.earlier_reply()?,
            80..96 => self.variation()?,
            _ => Vec::new(),
        };
        text.truncate(MAX_REPLY_LENGTH);
        text.iter()
            .all(|&code| charset::is_displayable(code))
            .then_some(text)
    }

    /// A fruitful reply with another word at its end, or another character in it.
    fn variation(&mut self) -> Option<Vec<u8>> {
        let (mut text, word) = (self.earlier_reply()?, self.word()?);
        match self.percent() {
            ..50 => {
                let first = text.split(|&code| code == charset::SPACE).next()?;
                return Some([first, &word].join(&charset::SPACE));
            }
            50..70 => text.extend(word),
            _ => {
                let place = self.below(text.len())?;
                text[place] = *word.first()?;
            }
        }
        Some(text)
    }

    fn word(&mut self) -> Option<Vec<u8>> {
        match self.percent() {
            ..65 => self.clue_text(),
            65..75 => self.one_of(&words(self.memory)),
            75..81 => self.stored_word(),
            81..90 => digits(self.size(6).into()),
            _ => {
                let length = self.size(3);
                Some(self.letters(length.into()))
            }
        }
    }

    fn clue_text(&mut self) -> Option<Vec<u8>> {
        match self.clue()? {
            (Value::Text(codes), _) if codes.len() == 1 && self.percent() < 20 => {
                // It may be one end of a range.
                let step = self.random.i8(-3..=3);
                Some(vec![codes[0].checked_add_signed(step)?])
            }
            (Value::Text(mut codes), _) => {
                // The rows of an array are padded.
                if codes.len() > 1 && self.percent() < 70 {
                    while codes.pop_if(|code| *code == charset::SPACE).is_some() {}
                }
                Some(codes)
            }
            (Value::Number(number), form) => {
                let number = self.near(number);
                match form {
                    Form::Code => {
                        // Programs often take the code of 0 or of A away before they compare.
                        let bases = [0, 0, 0, charset::DIGIT_0, charset::LETTER_A - 1];
                        let code = number as i64 + i64::from(self.one_of(&bases)?);
                        Some(vec![code.try_into().ok()?])
                    }
                    Form::Length => Some(self.letters(MAX_REPLY_LENGTH.min(number as usize))),
                    Form::Val | Form::AsGiven => digits(number),
                }
            }
            _ => None,
        }
    }

    /// A row of a table, or a word of a string.
    fn stored_word(&mut self) -> Option<Vec<u8>> {
        let mut all = variables::all(self.memory);
        all.retain(|variable| variable.name.ends_with('$'));
        let (codes, width) = match self.one_of(&all)?.value {
            Stored::CharacterArray {
                dimensions,
                elements,
            } => (elements, usize::from(*dimensions.last()?)),
            Stored::String(codes) => (codes, usize::MAX),
            _ => return None,
        };
        let row = self.one_of(&Vec::from_iter(codes.chunks(width.max(1))))?;
        self.one_of(&words_in(row))
    }

    /// Digits, letters, or characters that the program compares.
    fn letters(&mut self, count: usize) -> Vec<u8> {
        let kind = self.percent();
        let mut letter = || {
            let clue = self.clue().filter(|_| kind < 40);
            match clue {
                Some((Value::Text(codes), _)) if !codes.is_empty() => codes[0],
                _ if kind < 65 => self.random.u8(charset::LETTER_A..=charset::LETTER_Z),
                _ if kind < 85 => self.random.u8(charset::DIGIT_0..=charset::DIGIT_9),
                _ => self.random.u8(charset::DIGIT_0..=charset::LETTER_Z),
            }
        };
        (0..count).map(|_| letter()).collect()
    }

    fn hold_for_basic(&mut self, is_stalled: bool) -> Action {
        let keys = self.retry(|dice| match dice.percent() {
            ..15 if !is_stalled => Some(Keys::NONE),
            ..70 => key_for(*dice.clue_text()?.first()?),
            _ => dice.any_key(),
        });
        let frames = match self.percent() {
            ..70 => 0,
            _ if is_stalled => 0,
            _ => 2 * self.size(8),
        };
        // SPACE is BREAK.
        let keys = if keys.contains(Keys::SPACE) {
            Keys::NEWLINE
        } else {
            keys
        };
        Action::Hold { keys, frames }
    }

    fn hold_for_code(&mut self, is_machine_code: bool) -> Action {
        let keys = self.retry(|dice| match dice.percent() {
            ..25 => Some(Keys::NONE),
            25..35 if is_machine_code => Some(dice.any_key()? | dice.any_key()?),
            ..50 if !is_machine_code => key_for(*dice.clue_text()?.first()?),
            _ => dice.any_key(),
        });
        Action::Hold {
            keys: keys.without(if is_machine_code {
                Keys::NONE
            } else {
                Keys::SPACE
            }),
            frames: 3 + self.size(7),
        }
    }

    fn any_key(&mut self) -> Option<Keys> {
        match self.percent() {
            ..30 => match self.one_of(self.fruitful)? {
                Action::Hold { keys, .. } => Some(*keys),
                _ => None,
            },
            30..45 => {
                // Instructions name a key by itself.
                let alone = words(self.memory).into_iter().filter(|it| it.len() == 1);
                key_for(self.one_of(&Vec::from_iter(alone))?[0])
            }
            45..55 | 63..85 if !self.game_keys.is_empty() => self.one_of(self.game_keys),
            45..55 => Keys::labelled(self.one_of(&GAME_KEYS)?),
            55..59 => self.one_of(&[Keys::NEWLINE, Keys::NEWLINE, Keys::SPACE]),
            59..63 => Some(Keys::SHIFT | Keys::from_bits(1 << self.random.u8(..40))),
            _ => Some(Keys::from_bits(1 << self.random.u8(..40))),
        }
    }
}

/// The keys for which INKEY$ gives this code.
fn key_for(code: u8) -> Option<Keys> {
    let (keys, cursor) = keys_for(code)?;
    (cursor == Cursor::Letter || code == NEWLINE).then_some(keys)
}

/// The runs of letters and digits on the screen, in plain video.
pub(super) fn words(memory: &Memory) -> Vec<Vec<u8>> {
    Vec::from_iter(screen::cells(memory).iter().flat_map(|row| words_in(row)))
}

fn words_in(codes: &[u8]) -> Vec<Vec<u8>> {
    let words = codes.split(|code| !charset::is_alphanumeric(code & !INVERSE));
    let plain = |word: &[u8]| word.iter().map(|code| code & !INVERSE).collect();
    words.filter(|word| !word.is_empty()).map(plain).collect()
}
