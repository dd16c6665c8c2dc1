//! The menu: a list on the left, and the help for it on the right or underneath.

use super::canvas::Rect;
use super::font::Type;
use super::{Painter, Target, theme};
use zeddy_player::text::{shorten, shorten_start, wrap};
use zeddy_player::{Mark, MenuInput, MenuView, Row};

const WIDEST_COLUMNS: i32 = 100;
const LIST_COLUMNS: i32 = 36;
/// With less room than this, a page's help is left out.
const NARROWEST_HELP_COLUMNS: i32 = 30;
const TALLEST_ROWS: i32 = 28;

impl Painter {
    pub(super) fn draw_menu(&mut self, size: Type, view: &MenuView) {
        let (window, unit, line) = (self.canvas.bounds(), size.advance, size.line_height());
        self.canvas.dim();
        let room = window.inset(unit, unit);
        let sheet = room.centred(
            room.width.min(WIDEST_COLUMNS * unit),
            room.height.min(TALLEST_ROWS * line),
        );
        self.canvas
            .fill_rounded(sheet.inset(-1, -1), unit + 1, theme::HOVERED);
        self.canvas.fill_rounded(sheet, unit, theme::PANEL);
        self.targets.extend([
            (window, Target::Menu(MenuInput::Close)),
            (sheet, Target::Nothing),
        ]);

        let inner = sheet.inset(unit, unit);
        let back = if view.is_first_page {
            "Esc Close"
        } else {
            "Esc Back"
        };
        let back_x = self.text_before((inner.right() - unit, inner.y), size, theme::FAINT, back);
        self.text((back_x, inner.y), size, theme::AMBER, "Esc");
        self.targets.push((
            Rect::new(back_x, sheet.y, sheet.right() - back_x, line + unit),
            Target::Menu(MenuInput::Back),
        ));
        let title = shorten_start(&view.title, size.columns(back_x - inner.x - 2 * unit));
        self.text((inner.x + unit, inner.y), size, theme::BRIGHT, &title);
        let rule = Rect::new(
            inner.x,
            inner.y + line + unit / 2,
            inner.width,
            (unit / 4).max(1),
        );
        self.canvas.fill(rule, theme::RED);

        let top = rule.bottom() + unit;
        let body = Rect {
            y: top,
            height: inner.bottom() - top,
            ..inner
        };
        let has_help = !view.help.is_empty()
            && size.columns(body.width) as i32 >= LIST_COLUMNS + NARROWEST_HELP_COLUMNS + 3;
        let list = Rect {
            width: if has_help {
                LIST_COLUMNS * unit
            } else {
                body.width
            },
            ..body
        };
        self.draw_list(list, size, view);
        if has_help {
            self.canvas.fill(
                Rect {
                    x: list.right() + unit,
                    width: 1,
                    ..body
                },
                theme::HOVERED,
            );
            let x = list.right() + 3 * unit;
            self.draw_help(
                Rect {
                    x,
                    width: body.right() - x,
                    ..body
                },
                size,
                &view.help,
            );
        }
    }

    fn draw_list(&mut self, area: Rect, size: Type, view: &MenuView) {
        let (count, line) = (view.rows.len() as i32, size.line_height());
        let pitch = (area.height / count.max(1)).clamp(line, line * 5 / 4);
        let shown = (area.height / pitch).max(1);
        // The list moves only when the selection would leave it, so the pointer's row keeps still.
        let selected = view.selected as i32;
        self.first_menu_row = self
            .first_menu_row
            .clamp(selected + 1 - shown, selected)
            .min(count - shown)
            .max(0);
        let first = self.first_menu_row;
        let width = area.width - if count > shown { size.advance } else { 0 };
        for index in first..count.min(first + shown) {
            let rect = Rect::new(area.x, area.y + (index - first) * pitch, width, pitch);
            self.draw_row(rect, size, &view.rows[index as usize], index == selected);
            self.targets
                .push((rect, Target::Menu(MenuInput::Choose(index as usize))));
        }
        if count > shown {
            let (y, height) = (
                area.y + area.height * first / count,
                (area.height * shown / count).max(size.advance),
            );
            self.canvas.fill_rounded(
                Rect::new(area.right() - size.advance / 2, y, size.advance / 2, height),
                2,
                theme::HOVERED,
            );
        }
    }

    fn draw_row(&mut self, rect: Rect, size: Type, row: &Row, is_selected: bool) {
        if is_selected {
            self.canvas.fill_rounded(rect, size.advance / 2, theme::RED);
        }
        let (text, faint) = if is_selected {
            (theme::BRIGHT, theme::BRIGHT)
        } else {
            (theme::TEXT, theme::FAINT)
        };
        let line = rect.centred(rect.width - 2 * size.advance, size.line_height());
        let (before, after) = match row.mark {
            Mark::None => ("", ""),
            Mark::More => ("", " ›"),
            Mark::Chosen(true) => ("● ", ""),
            Mark::Chosen(false) => ("○ ", ""),
            Mark::Switch(true) => ("■ ", ""),
            Mark::Switch(false) => ("□ ", ""),
        };
        let label = shorten(
            &format!("{before}{}", row.label),
            size.columns(line.width).saturating_sub(after.len()),
        );
        let x = self.text((line.x, line.y), size, text, &label);
        let room = size
            .columns(line.right() - x)
            .saturating_sub(after.chars().count() + 1);
        self.text_before(
            (line.right(), line.y),
            size,
            faint,
            &(shorten(&row.detail, room) + after),
        );
    }

    /// A line of help is a heading (`# …`), a key and its use with a tab between, or a paragraph.
    fn draw_help(&mut self, area: Rect, size: Type, help: &str) {
        let key_width = help
            .lines()
            .filter_map(|line| Some(size.width(line.split_once('\t')?.0)))
            .max()
            .unwrap_or(0);
        let mut y = area.y;
        for line in help.lines() {
            let (key, indent, text) = line.split_once('\t').map_or(("", 0, line), |(key, text)| {
                (key, key_width + 2 * size.advance, text)
            });
            let (text, colour) = text
                .strip_prefix("# ")
                .map_or((text, theme::FAINT), |heading| (heading, theme::BRIGHT));
            let rows = wrap(text, size.columns(area.width - indent));
            if y + rows.len() as i32 * size.line_height() > area.bottom() {
                return;
            }
            self.text((area.x, y), size, theme::AMBER, key);
            for row in rows {
                self.text((area.x + indent, y), size, colour, &row);
                y += if line.is_empty() {
                    size.line_height() / 2
                } else {
                    size.line_height()
                };
            }
        }
    }
}
