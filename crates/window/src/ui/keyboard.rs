//! The ZX81's forty keys, each with all its meanings and the present one marked.

use zeddy_basic::charset::{self, token};
use zeddy_machine::{Cursor, Keys, legend};

use super::canvas::{Colour, Rect};
use super::font::Type;
use super::{Painter, Target, theme};

/// `^` stands for SHIFT. Each row is set in by so many quarters of a key, as on the machine.
const ROWS: [(&str, i32); 4] = [
    ("1234567890", 0),
    ("QWERTYUIOP", 1),
    ("ASDFGHJKL\n", 2),
    ("^ZXCVBNM. ", 0),
];
/// Ten keys, the stagger, and a margin.
const WIDTH_IN_QUARTERS: i32 = 43;
/// A key has room for a label and a six-letter keyword side by side.
const COLUMNS_PER_KEY: i32 = 11;
const SMALLEST_TYPE: Type = Type { advance: 5 };

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct KeyboardView {
    pub cursor: Cursor,
    pub shifted: bool,
    pub down: Keys,
}

pub fn height(window_width: i32, window_height: i32) -> i32 {
    (window_width * 11 / 40).min(window_height / 3)
}

impl Painter {
    pub(super) fn draw_keyboard(
        &mut self,
        area: Rect,
        view: &KeyboardView,
        hovered: Option<&Target>,
    ) {
        self.canvas.fill(area, theme::CASE);
        let row_height = area.height * 4 / 17;
        let quarter = (area.width / WIDTH_IN_QUARTERS).min(row_height / 2);
        let board = area.centred(quarter * (WIDTH_IN_QUARTERS - 1), row_height * 4);
        let gap = (quarter / 8).max(1);
        for (row, (labels, indent)) in (0..).zip(ROWS) {
            for (column, label) in (0..).zip(labels.chars()) {
                let mut cell = Rect::new(
                    board.x + (column * 4 + indent) * quarter,
                    board.y + row * row_height,
                    quarter * 4,
                    row_height,
                );
                cell.width += if label == ' ' { 2 * quarter } else { 0 };
                let keys = Keys::labelled(label).unwrap_or(Keys::SHIFT);
                let colour = match () {
                    () if label == '^' && view.shifted => theme::KEY_HIGHLIGHT,
                    () if view.down.contains(keys) => theme::KEY_DOWN,
                    () if hovered == Some(&Target::Key(keys)) => theme::KEY_HOVERED,
                    () => theme::KEY,
                };
                let cap = cell.inset(gap, gap);
                self.canvas.fill_rounded(cap, gap * 2 + 1, colour);
                let size = Type {
                    advance: (quarter * 4 / COLUMNS_PER_KEY)
                        .min(cap.height / 7)
                        .max(SMALLEST_TYPE.advance),
                };
                self.draw_legends(cap.inset(gap + 2, gap), size, label, view);
                self.targets.push((cell, Target::Key(keys)));
            }
        }
    }

    fn draw_legends(&mut self, face: Rect, size: Type, label: char, view: &KeyboardView) {
        let row_height = face.height / 3;
        let row = |number: i32| Rect {
            y: face.y + number * row_height,
            height: row_height,
            ..face
        };
        if label == '^' {
            return self.draw_name(
                face.centred(size.width("SHIFT"), face.height),
                size,
                "SHIFT",
                theme::RED,
                false,
            );
        }
        let now = legend(label, view.shifted, view.cursor);
        if face.width < size.advance * 8 || row_height < size.advance * 2 {
            // A small key shows only what it gives now.
            return self.draw_present_meaning(face, size, label, now);
        }

        let plain = legend(label, false, Cursor::Letter);
        let is_plain = now == plain || (view.cursor == Cursor::Graphics && !view.shifted);
        let (name, label_size, rows) = match label {
            '\n' => ("NEWLINE".into(), size, row(1)),
            ' ' => ("SPACE/BREAK".into(), size, row(1)),
            _ => (
                label.to_string(),
                Type {
                    advance: size.advance * 2,
                },
                Rect {
                    height: 2 * row_height,
                    ..face
                },
            ),
        };
        self.draw_name(
            Rect {
                width: label_size.width(&name),
                ..rows
            },
            label_size,
            &name,
            theme::KEY_INK,
            is_plain,
        );

        let shifted = legend(label, true, Cursor::Letter);
        let graphic = legend(label, true, Cursor::Graphics).filter(|&code| is_block(code));
        let meanings = [
            (shifted, row(0), true, theme::RED),
            (
                legend(label, false, Cursor::Keyword).filter(|&code| Some(code) != plain),
                row(1),
                true,
                theme::KEY_INK,
            ),
            (
                legend(label, false, Cursor::Function).filter(|&code| Some(code) != plain),
                row(2),
                true,
                theme::KEY_FAINT,
            ),
            (graphic, row(2), false, theme::KEY_INK),
        ];
        for (code, rect, at_right, colour) in meanings {
            let Some(code) = code else { continue };
            // In G mode a shifted key with no graphic gives its sign in inverse.
            let is_now =
                now == Some(code) || (Some(code) == shifted && view.shifted && graphic.is_none());
            if at_right {
                let name = name_of(code);
                let room = rect.width
                    - if label.is_whitespace() {
                        0
                    } else {
                        label_size.advance + 3
                    };
                let size = narrowed(size, &name, room);
                let width = size.width(&name);
                self.draw_name(
                    Rect {
                        x: rect.right() - width,
                        width,
                        ..rect
                    },
                    size,
                    &name,
                    colour,
                    is_now,
                );
            } else {
                self.draw_block(
                    Rect {
                        width: rect.height,
                        ..rect
                    },
                    code,
                    is_now,
                );
            }
        }
    }

    fn draw_present_meaning(&mut self, face: Rect, size: Type, label: char, now: Option<u8>) {
        let name = now.map_or(String::new(), name_of);
        let is_own_label = name.len() == 1 && name.starts_with(label);
        let upper = Rect {
            height: face.height / 2,
            ..face
        };
        let lower = if label.is_whitespace() || is_own_label {
            face
        } else {
            Rect {
                y: upper.bottom(),
                ..upper
            }
        };
        if lower != face {
            self.draw_name(upper, size, &label.to_string(), theme::KEY_FAINT, false);
        }
        match now {
            Some(code) if is_block(code) && label != ' ' => {
                self.draw_block(lower.centred(lower.height, lower.height), code, false)
            }
            _ => {
                let size = narrowed(size, &name, face.width + 6);
                self.draw_name(
                    lower.centred(size.width(&name), lower.height),
                    size,
                    &name,
                    theme::KEY_INK,
                    false,
                );
            }
        }
    }

    fn draw_name(
        &mut self,
        rect: Rect,
        size: Type,
        name: &str,
        colour: Colour,
        is_highlighted: bool,
    ) {
        if is_highlighted {
            let mark = rect.centred(rect.width + 4, rect.height.min(size.advance * 2 + 2));
            self.canvas.fill_rounded(mark, 3, theme::KEY_HIGHLIGHT);
        }
        self.text(
            (rect.x, rect.centred(0, size.line_height()).y),
            size,
            colour,
            name,
        );
    }

    /// A graphic character, in a frame that shows where its white quarters are.
    fn draw_block(&mut self, rect: Rect, code: u8, is_highlighted: bool) {
        if is_highlighted {
            self.canvas
                .fill_rounded(rect.inset(-2, -2), 3, theme::KEY_HIGHLIGHT);
        }
        let side = (rect.height - 4).max(2) / 2 * 2;
        let square = rect.centred(side, side);
        self.canvas.fill(square.inset(-1, -1), theme::KEY_INK);
        for (x, y) in (0..side * side).map(|place| (place % side, place / side)) {
            let (is_right, is_lower) = (x >= side / 2, y >= side / 2);
            let is_grey = (x + y) % 2 == 0;
            let is_set = match code & !charset::INVERSE {
                8 => is_grey,
                9 => is_grey && is_lower,
                10 => is_grey && !is_lower,
                quarters => quarters >> (u8::from(is_right) + 2 * u8::from(is_lower)) & 1 != 0,
            };
            if is_set == (code & charset::INVERSE != 0) {
                self.canvas
                    .blend(square.x + x, square.y + y, theme::BRIGHT, u8::MAX);
            }
        }
    }
}

/// `size`, or a smaller one if the name would not fit.
fn narrowed(size: Type, name: &str, width: i32) -> Type {
    let letters = name.chars().count().max(1) as i32;
    Type {
        advance: size.advance.min(width / letters).max(1),
    }
}

fn is_block(code: u8) -> bool {
    (1..charset::QUOTE).contains(&(code & !charset::INVERSE))
}

fn name_of(code: u8) -> String {
    let name = match code {
        charset::UP => "↑",
        charset::DOWN => "↓",
        charset::LEFT => "←",
        charset::RIGHT => "→",
        charset::GRAPHICS => "GRAPHICS",
        charset::EDIT => "EDIT",
        charset::NEWLINE => "NEWLINE",
        charset::RUBOUT => "RUBOUT",
        charset::FUNCTION => "FUNCTION",
        charset::SPACE | charset::INVERSE => "SPACE",
        _ => {
            return token::spelling(code)
                .map_or_else(|| charset::to_text(&[code & !charset::INVERSE]), Into::into);
        }
    };
    name.into()
}
