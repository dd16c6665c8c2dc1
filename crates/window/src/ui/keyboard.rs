//! The ZX81's membrane: forty pale keys on black, with a keyword printed above each and a function
//! below. What a key would give now is at full strength, and its other meanings fade a little.

use zeddy_basic::charset::{self, token};
use zeddy_machine::{Cursor, Keys};

use super::canvas::{Colour, Rect, mix};
use super::font::{Type, is_inked};
use super::painter::Painter;
use super::scene::{KeyboardView, Target};
use super::theme;

/// `^` stands for SHIFT. Each row is set in by so many quarters of a key, as on the machine.
const ROWS: [(&str, i32); 4] = [
    ("1234567890", 0),
    ("QWERTYUIOP", 1),
    ("ASDFGHJKL\n", 2),
    ("^ZXCVBNM. ", 0),
];
/// Ten keys, the stagger, and a margin.
const WIDTH_IN_QUARTERS: i32 = 43;
/// The longest legend is FUNCTION.
const COLUMNS_PER_KEY: i32 = 11;
const SMALLEST_TYPE: Type = Type { advance: 5 };
/// How far a meaning that is not the present one fades into its background, in 255ths.
const FADE: u8 = 110;

pub(super) fn height(window_width: i32, window_height: i32) -> i32 {
    (window_width * 3 / 10).min(window_height / 3)
}

impl Painter {
    pub(super) fn draw_keyboard(
        &mut self,
        area: Rect,
        view: &KeyboardView,
        hovered: Option<&Target>,
    ) {
        self.canvas.fill(area, theme::MEMBRANE);
        let row_height = area.height * 8 / 33;
        let quarter = (area.width / WIDTH_IN_QUARTERS).min(row_height * 2 / 5);
        let board = area.centred(quarter * (WIDTH_IN_QUARTERS - 1), row_height * 4);
        let advance = (quarter * 4 / COLUMNS_PER_KEY).min((row_height + 2) / 9);
        let size = Type {
            advance: advance.max(SMALLEST_TYPE.advance),
        };
        for (row, (labels, indent)) in (0..).zip(ROWS) {
            for (column, label) in (0..).zip(labels.chars()) {
                let (x, y) = (
                    board.x + (column * 4 + indent) * quarter,
                    board.y + row * row_height,
                );
                let width = quarter * if label == ' ' { 5 } else { 4 };
                let cell = Rect::new(x, y, width, row_height);
                let keys = Keys::labelled(label).unwrap_or(Keys::SHIFT);
                let colour = match () {
                    () if view.down.contains(keys) || (label == '^' && view.shifted) => {
                        theme::KEY_DOWN
                    }
                    () if hovered == Some(&Target::Key(keys)) => theme::KEY_HOVERED,
                    () if view.of_game.contains(keys) => theme::KEY_OF_GAME,
                    () => theme::KEY,
                };
                self.draw_key(cell.inset(quarter / 4 + 1, 1), size, label, colour, view);
                self.targets.push((cell, Target::Key(keys)));
            }
        }
    }

    fn draw_key(
        &mut self,
        cell: Rect,
        size: Type,
        label: char,
        colour: Colour,
        view: &KeyboardView,
    ) {
        let now = view.keymap.legend(label, view.shifted, view.cursor);
        let plain = view.keymap.legend(label, false, Cursor::Letter);
        let ink = |ink, ground, is_now| if is_now { ink } else { mix(ink, ground, FADE) };
        let other = |cursor| {
            view.keymap
                .legend(label, false, cursor)
                .filter(|&code| Some(code) != plain)
        };
        let (keyword, function) = (other(Cursor::Keyword), other(Cursor::Function));

        // A low row has room to print only one of the two, above the key.
        let line = size.advance * 7 / 4;
        let has_both = cell.height >= 4 * line;
        let (rest, below) = cell.split_bottom(if has_both { line } else { 0 });
        let (above, cap) = rest.split_bottom(rest.height - line);
        let upper = if has_both || view.cursor != Cursor::Function {
            keyword
        } else {
            function
        };
        for (code, rect) in [(upper, above), (function.filter(|_| has_both), below)] {
            let name = code.map_or(
                if label == ' ' && rect == above {
                    "BREAK".into()
                } else {
                    String::new()
                },
                name_of,
            );
            let colour = ink(theme::PRINT, theme::MEMBRANE, code.is_some() && code == now);
            self.draw_name(rect.inset(2, 0), size, &name, colour, false);
        }
        self.canvas
            .fill_rounded(cap, (cap.height / 8).max(2), colour);

        let face = cap.inset(size.advance / 2 + 1, 1);
        let (top, bottom) = face.split_bottom(face.height / 2);
        if label == '^' {
            let name = face.centred(size.width("SHIFT").min(face.width), face.height);
            return self.draw_name(name, size, "SHIFT", theme::RED, false);
        }
        let large = Type {
            advance: (size.advance * 2).min(face.height / 2),
        };
        let label_ink = ink(theme::KEY_INK, colour, !view.shifted);
        match label {
            '\n' => self.draw_name(bottom, size, "NEW LINE", label_ink, false),
            ' ' => self.draw_name(bottom, size, "SPACE", label_ink, false),
            _ => {
                // Twice, for the weight of the real print.
                for x in [face.x, face.x + 1] {
                    self.draw_name(
                        Rect { x, ..face },
                        large,
                        &label.to_string(),
                        label_ink,
                        false,
                    );
                }
            }
        }
        // A ZX80 has no G cursor, and gives its graphics with SHIFT alone.
        let shifted = view.keymap.legend(label, true, Cursor::Letter);
        let graphic = view.keymap.legend(label, true, Cursor::Graphics);
        let graphic = graphic.or(shifted).filter(|&code| is_block(code));
        let gives_graphic = graphic.is_some() && now == graphic;
        if let Some(code) = shifted.filter(|&code| !is_block(code)) {
            let taken = if label.is_whitespace() {
                0
            } else {
                large.advance + 2
            };
            let room = top.split_right(top.width - taken).1;
            self.draw_name(
                room,
                size,
                &name_of(code),
                ink(theme::RED, colour, !gives_graphic),
                true,
            );
        }
        if let Some(code) = graphic {
            let square = bottom.split_right(bottom.height).1;
            self.draw_block(
                square,
                code,
                ink(
                    theme::KEY_INK,
                    colour,
                    view.cursor == Cursor::Graphics || gives_graphic,
                ),
                colour,
            );
        }
    }

    /// Text at the left or the right of `rect`, made smaller if it would not fit.
    fn draw_name(&mut self, rect: Rect, size: Type, name: &str, colour: Colour, at_right: bool) {
        let letters = name.chars().count().max(1) as i32;
        let size = Type {
            advance: size.advance.min(rect.width / letters).max(1),
        };
        let x = if at_right {
            rect.right() - size.width(name)
        } else {
            rect.x
        };
        self.text(
            (x, rect.centred(0, size.line_height()).y),
            size,
            colour,
            name,
        );
    }

    /// A graphic character, in a frame that shows where its white quarters are.
    pub(super) fn draw_block(&mut self, rect: Rect, code: u8, ink: Colour, paper: Colour) {
        let side = (rect.height - 4).max(2) / 2 * 2;
        let square = rect.centred(side, side);
        self.canvas.fill(square.inset(-1, -1), ink);
        for (x, y) in (0..side * side).map(|place| (place % side, place / side)) {
            if !is_inked(code, (x, y), (side, side), 1 + side / 16) {
                self.canvas
                    .blend(square.x + x, square.y + y, paper, u8::MAX);
            }
        }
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
        charset::RUBOUT => "RUBOUT",
        charset::FUNCTION => "FUNCTION",
        _ => {
            return token::spelling(code)
                .map_or_else(|| charset::to_text(&[code & !charset::INVERSE]), Into::into);
        }
    };
    name.into()
}
