//! Under the picture: the status line, messages, and a row of buttons.

use super::canvas::Rect;
use super::font::Type;
use super::{Painter, Scene, Target, theme};
use zeddy_player::Command;
use zeddy_player::text::{shorten, wrap};
use zeddy_player::{Button, Status, Tone};

/// Room is always left for these, so that the picture keeps still. More cover its lower edge.
const MESSAGE_ROWS: usize = 3;

pub fn height(size: Type) -> i32 {
    2 * bar_height(size) + MESSAGE_ROWS as i32 * size.line_height() + size.advance * 3 / 2
}

fn bar_height(size: Type) -> i32 {
    size.line_height() + size.advance * 2 / 3
}

fn button_width(button: &Button, size: Type) -> i32 {
    size.width(&button.key)
        + size.width(&button.label)
        + size.advance * if button.key.is_empty() { 2 } else { 3 }
}

impl Painter {
    /// Draws at the bottom of `area`.
    pub(super) fn draw_panel(&mut self, area: Rect, size: Type, scene: &Scene) {
        let (status, inner, bar) = (&scene.status, area.inset(size.advance, 0), bar_height(size));
        let columns = size.columns(inner.width);
        let summary = format!("{}  {}", status.machine, status.speed);
        let used = status.program.chars().count()
            + summary.chars().count()
            + 4
            + if status.recording { 7 } else { 0 };
        let doing_fits = status
            .doing
            .as_ref()
            .is_some_and(|(_, text)| used + text.chars().count() <= columns);

        let lines = status
            .doing
            .iter()
            .filter(|_| !doing_fits)
            .chain(&status.lines);
        let mut rows: Vec<_> = lines
            .flat_map(|(tone, line)| wrap(line, columns).into_iter().map(|row| (*tone, row)))
            .collect();
        let button_rows = arrange_buttons(status, inner.width, size);
        let button_pitch = bar + size.advance / 2;
        let fixed = height(size) - MESSAGE_ROWS as i32 * size.line_height()
            + (button_rows.len() as i32 - 1) * button_pitch;
        rows.truncate(((area.height - fixed) / size.line_height()).max(0) as usize);
        let panel_height = fixed + rows.len().max(MESSAGE_ROWS) as i32 * size.line_height();

        let panel = Rect {
            y: area.bottom() - panel_height,
            height: panel_height,
            ..area
        };
        self.canvas.fill(panel, theme::PANEL);
        self.canvas.fill(
            Rect {
                height: bar,
                ..panel
            },
            theme::RAISED,
        );
        self.draw_status_line(
            Rect {
                y: panel.y + size.advance / 3,
                ..inner
            },
            size,
            status,
            doing_fits,
        );
        for (place, (tone, row)) in (0..).zip(&rows) {
            let y = panel.y + bar + size.advance / 2 + place * size.line_height();
            self.text((inner.x, y), size, theme::colour_of(*tone), row);
        }
        for (place, row) in (1..).zip(button_rows.iter().rev()) {
            for (x, button) in row {
                let rect = Rect::new(
                    inner.x + x,
                    panel.bottom() - place * button_pitch,
                    button_width(button, size),
                    bar,
                );
                self.draw_button(rect, size, button, scene.hovered.as_ref());
            }
        }
    }

    fn draw_status_line(&mut self, line: Rect, size: Type, status: &Status, with_doing: bool) {
        let gap = 2 * size.advance;
        let is_stopped = !status.speed.starts_with("speed");
        let speed_colour = if is_stopped {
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

    fn draw_button(&mut self, rect: Rect, size: Type, button: &Button, hovered: Option<&Target>) {
        let target = Target::Command(button.command.clone());
        let colour = if hovered == Some(&target) {
            theme::HOVERED
        } else {
            theme::RAISED
        };
        self.canvas.fill_rounded(rect, size.advance / 2, colour);
        let y = rect.y + size.advance / 3;
        self.text((rect.x + size.advance, y), size, theme::AMBER, &button.key);
        self.text_before(
            (rect.right() - size.advance, y),
            size,
            theme::TEXT,
            &button.label,
        );
        self.targets.push((rect, target));
    }
}

/// Rows of buttons, each with its x: the program's from the left, and our own at the right.
fn arrange_buttons(status: &Status, width: i32, size: Type) -> Vec<Vec<(i32, Button)>> {
    let pitch = |button: &Button| button_width(button, size) + size.advance / 2;
    let (mut rows, mut row, mut x) = (Vec::new(), Vec::new(), 0);
    for button in &status.buttons {
        if x > 0 && x + button_width(button, size) > width {
            rows.push(std::mem::take(&mut row));
            x = 0;
        }
        row.push((x, button.clone()));
        x += pitch(button);
    }
    let menu = Button::of(Command::Menu, "Help and menu");
    if x + button_width(&menu, size) > width && x > 0 {
        rows.push(std::mem::take(&mut row));
        x = 0;
    }
    let mut right = width + size.advance / 2;
    for button in [
        menu,
        Button::of(Command::ToggleKeyboard, "Keyboard"),
        Button::of(Command::Browse, "Open"),
    ] {
        right -= pitch(&button);
        if right >= x {
            row.push((right, button));
        }
    }
    rows.push(row);
    rows
}
