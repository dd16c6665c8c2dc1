//! The status panel: the status line, messages, and buttons.

use zeddy_player::text::{shorten, wrap};
use zeddy_player::{Button, Command, Status, Tone};
use zeddy_session::settings::SettingKey;

use super::canvas::Rect;
use super::font::Type;
use super::painter::Painter;
use super::scene::{Scene, Target};
use super::theme;

/// Room is always left for these, so that the picture keeps still. More cover its lower edge.
const MESSAGE_ROWS: i32 = 3;

/// The height that is kept for the panel.
pub(super) fn height(size: Type) -> i32 {
    bar_height(size) + MESSAGE_ROWS * size.line_height() + size.advance + button_pitch(size)
}

/// The height of all that the panel has to show, at the width of `room`.
pub(super) fn height_needed(scene: &Scene, room: Rect, size: Type) -> i32 {
    let contents = Contents::of(scene, room, size);
    let (rows, buttons) = (contents.rows.len() as i32, contents.buttons.len() as i32);
    let (bar, rows) = match scene.shows_status {
        true => (bar_height(size), rows.max(MESSAGE_ROWS)),
        false if rows == 0 && scene.status.palette.is_empty() => return 0,
        false => (0, rows),
    };
    (bar + rows * size.line_height() + size.advance + buttons * button_pitch(size)).min(room.height)
}

pub(super) fn bar_height(size: Type) -> i32 {
    size.line_height() + size.advance * 2 / 3
}

fn button_pitch(size: Type) -> i32 {
    bar_height(size) + size.advance / 2
}

pub(super) fn button_width(button: &Button, size: Type) -> i32 {
    if let Command::Type(_) = button.command {
        return bar_height(size);
    }
    size.width(&button.key)
        + size.width(&button.label)
        + size.advance * if button.key.is_empty() { 2 } else { 3 }
}

struct Contents {
    /// Whether what the machine is doing fits in the status line.
    doing_fits: bool,
    rows: Vec<(Tone, String)>,
    /// Rows of buttons, each with its x.
    buttons: Vec<Vec<(i32, Button)>>,
}

impl Contents {
    fn of(scene: &Scene, area: Rect, size: Type) -> Self {
        let (status, width) = (&scene.status, area.width - 2 * size.advance);
        let columns = size.columns(width);
        let doing = status.doing.as_ref().map_or("", |(_, text)| text);
        let line = [&status.program, doing, &status.machine, &status.speed].join("  ");
        let doing_fits = line.chars().count() + if status.recording { 7 } else { 0 } <= columns;
        let is_shown = |tone| scene.shows_status || matches!(tone, Tone::News | Tone::Problem);
        let doing = status
            .doing
            .iter()
            .filter(|_| !doing_fits && scene.shows_status);
        let lines = doing
            .chain(&status.lines)
            .filter(|(tone, _)| is_shown(*tone));
        let mut buttons = arrange_buttons(status, width, size, scene.shows_status);
        buttons.retain(|row| !row.is_empty());
        Self {
            doing_fits,
            rows: lines
                .flat_map(|(tone, line)| wrap(line, columns).into_iter().map(|row| (*tone, row)))
                .collect(),
            buttons,
        }
    }
}

impl Painter {
    pub(super) fn draw_panel(&mut self, panel: Rect, size: Type, scene: &Scene) {
        let (contents, inner) = (
            Contents::of(scene, panel, size),
            panel.inset(size.advance, 0),
        );
        self.canvas.fill(panel, theme::PANEL);
        let mut y = panel.y + size.advance / 2;
        if scene.shows_status {
            self.draw_status_line(panel, size, &scene.status, contents.doing_fits);
            y += bar_height(size);
        }
        let buttons_top = panel.bottom() - contents.buttons.len() as i32 * button_pitch(size);
        for (tone, row) in contents
            .rows
            .iter()
            .take(((buttons_top - y) / size.line_height()).max(0) as usize)
        {
            self.text((inner.x, y), size, theme::colour_of(*tone), row);
            y += size.line_height();
        }
        for (place, row) in (0..).zip(&contents.buttons) {
            for (x, button) in row {
                let corner = (inner.x + x, buttons_top + place * button_pitch(size));
                self.draw_button(corner, size, button, scene.hovered.as_ref());
            }
        }
    }

    fn draw_status_line(&mut self, panel: Rect, size: Type, status: &Status, with_doing: bool) {
        let bar = Rect {
            height: bar_height(size),
            ..panel
        };
        self.canvas.fill(bar, theme::RAISED);
        if let Some(percent) = status.progress {
            let done = Rect {
                width: bar.width * i32::from(percent) / 100,
                ..bar
            };
            self.canvas.fill(done, theme::HOVERED);
            self.canvas
                .fill(done.split_bottom((size.advance / 3).max(2)).1, theme::AMBER);
        }
        let (line, gap) = (bar.inset(size.advance, size.advance / 3), 2 * size.advance);
        let speed_colour = if status.is_stopped {
            theme::AMBER
        } else {
            theme::TEXT
        };
        let mut right =
            self.text_before((line.right(), line.y), size, speed_colour, &status.speed) - gap;
        right = self.text_before((right, line.y), size, theme::FAINT, &status.machine) - gap;
        if status.recording {
            right = self.text_before((right, line.y), size, theme::LIGHT_RED, "● GIF") - gap;
        }
        let program = shorten(&status.program, size.columns(right - line.x));
        let x = self.text((line.x, line.y), size, theme::BRIGHT, &program);
        if let Some((tone, doing)) = status.doing.as_ref().filter(|_| with_doing) {
            let tone = if *tone == Tone::Plain {
                Tone::News
            } else {
                *tone
            };
            self.text((x + gap, line.y), size, theme::colour_of(tone), doing);
        }
    }

    pub(super) fn draw_button(
        &mut self,
        (x, y): (i32, i32),
        size: Type,
        button: &Button,
        hovered: Option<&Target>,
    ) {
        let rect = Rect::new(x, y, button_width(button, size), bar_height(size));
        let target = Target::Command(button.command.clone());
        let colour = match hovered == Some(&target) {
            true => theme::HOVERED,
            false => theme::RAISED,
        };
        if button.is_remedy {
            self.canvas
                .fill_rounded(rect, size.advance / 2 + 1, theme::AMBER);
        }
        let outline = i32::from(button.is_remedy);
        self.canvas
            .fill_rounded(rect.inset(outline, outline), size.advance / 2, colour);
        self.targets.push((rect, target));
        if let Command::Type(code) = button.command {
            let is_hovered = colour == theme::HOVERED;
            let key = if is_hovered { theme::AMBER } else { theme::KEY };
            self.canvas.fill_rounded(rect, size.advance / 3, key);
            let square = rect.inset(size.advance / 3, size.advance / 3);
            return self.draw_block(square, code, theme::KEY_INK, key);
        }
        let y = rect.y + size.advance / 3;
        self.text((rect.x + size.advance, y), size, theme::AMBER, &button.key);
        self.text_before(
            (rect.right() - size.advance, y),
            size,
            theme::TEXT,
            &button.label,
        );
    }
}

/// The program's buttons from the left, and as many of our own as fit at the right.
fn arrange_buttons(
    status: &Status,
    width: i32,
    size: Type,
    with_own: bool,
) -> Vec<Vec<(i32, Button)>> {
    let pitch = |button: &Button| button_width(button, size) + size.advance / 2;
    let (mut rows, mut row, mut x) = (Vec::new(), Vec::new(), 0);
    for (place, button) in status.palette.iter().chain(&status.buttons).enumerate() {
        if x > 0 && (place == status.palette.len() || x + button_width(button, size) > width) {
            rows.push(std::mem::take(&mut row));
            x = 0;
        }
        row.push((x, button.clone()));
        x += pitch(button);
    }
    let own = [
        Button::of(Command::Menu, "Help and menu"),
        Button::of(Command::Toggle(SettingKey::Keyboard), "Keyboard"),
        Button::of(Command::Browse, "Open"),
        Button::of(Command::Toggle(SettingKey::SidePanel), "Listing"),
    ];
    if with_own && x + button_width(&own[0], size) > width {
        rows.push(std::mem::take(&mut row));
        x = 0;
    }
    let mut right = width + size.advance / 2;
    for button in own.into_iter().filter(|_| with_own) {
        right -= pitch(&button);
        row.extend((right >= x).then_some((right, button)));
    }
    rows.push(row);
    rows
}
