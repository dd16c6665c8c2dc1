//! The menu: a list on the left, and its help or a picture on the right, or a grid of pictures.

use super::canvas::Rect;
use super::font::Type;
use super::look::Look;
use super::painter::Painter;
use super::scene::Target;
use super::theme;
use zeddy_player::text::{shorten, shorten_start, wrap};
use zeddy_player::{Field, Grid, Mark, MenuInput, MenuView, Preview, Row};

const WIDEST_COLUMNS: i32 = 100;
const LIST_COLUMNS: i32 = 40;
/// With less room than this, a page's help is left out.
const NARROWEST_HELP_COLUMNS: i32 = 30;
const TALLEST_ROWS: i32 = 29;

impl Painter {
    pub(super) fn draw_menu(&mut self, size: Type, view: &MenuView, look: Look) {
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

        let mut body = inner.split_bottom(inner.bottom() - rule.bottom() - unit).1;
        if let Some(field) = &view.field {
            let (row, rest) = body.split_bottom(body.height - line - 2 * unit);
            self.draw_field(row.split_bottom(unit).0, size, field);
            body = rest;
        }
        if !view.actions.is_empty() {
            let (rest, foot) = body.split_bottom(line + unit / 2);
            self.draw_actions(foot.split_bottom(line).1, size, view);
            body = rest;
        }
        if let Some(grid) = &view.grid {
            return self.draw_grid(body, size, view, grid, look);
        }
        let has_help = (!view.help.is_empty() || view.preview.is_some())
            && size.columns(body.width) as i32 >= LIST_COLUMNS + NARROWEST_HELP_COLUMNS + 3;
        if !has_help {
            return self.draw_list(body, size, view);
        }
        let width = if view.preview.is_some() {
            body.width / 2
        } else {
            LIST_COLUMNS * unit
        };
        let (list, right) = body.split_right(body.width - width);
        self.draw_list(list, size, view);
        self.canvas.fill(
            Rect {
                x: right.x + unit,
                width: 1,
                ..right
            },
            theme::HOVERED,
        );
        let right = right.split_right(right.width - 3 * unit).1;
        match &view.preview {
            Some(preview) => self.draw_preview(right, size, preview, look),
            None => self.draw_help(right, size, &view.help),
        }
    }

    fn draw_actions(&mut self, area: Rect, size: Type, view: &MenuView) {
        let mut x = area.x + size.advance;
        for action in &view.actions {
            let width = size.width(action.key) + size.advance + size.width(action.label);
            if x + width > area.right() {
                return;
            }
            let after_key = self.text((x, area.y), size, theme::AMBER, action.key);
            self.text(
                (after_key + size.advance, area.y),
                size,
                theme::FAINT,
                action.label,
            );
            let button = Rect { x, width, ..area };
            self.targets
                .push((button, Target::Menu(action.input.clone())));
            x += width + 3 * size.advance;
        }
        // A grid has no room for a row's detail, or for a scroll bar.
        if let (Some(_), Some(row)) = (&view.grid, view.rows.get(view.selected)) {
            let place = format!(
                "{}  {} of {}",
                row.detail,
                view.selected + 1,
                view.rows.len()
            );
            let place = shorten_start(&place, size.columns(area.right() - size.advance - x));
            self.text_before(
                (area.right() - size.advance, area.y),
                size,
                theme::FAINT,
                &place,
            );
        }
    }

    fn draw_grid(&mut self, area: Rect, size: Type, view: &MenuView, grid: &Grid, look: Look) {
        let (columns, margin) = (grid.columns as i32, size.advance / 2);
        let (width, height) = (area.width / columns, area.height / Grid::LINES as i32);
        for (place, preview) in (0..).zip(&grid.previews) {
            let index = grid.first + place as usize;
            let (x, y) = (place % columns * width, place / columns * height);
            let cell = Rect::new(area.x + x, area.y + y, width, height);
            let (row, is_selected) = (&view.rows[index], index == view.selected);
            if is_selected {
                self.canvas.fill_rounded(cell, margin, theme::RED);
            }
            self.targets
                .push((cell, Target::Menu(MenuInput::Choose(index))));
            let (frame, name) = cell
                .inset(margin, 0)
                .split_bottom(size.line_height() + margin / 2);
            let frame = frame.split_bottom(frame.height - margin).1;
            match preview.as_ref().and_then(|it| it.picture.as_ref()) {
                Some(picture) => {
                    let height = (frame.width * picture.height as i32 / picture.width as i32)
                        .min(frame.height);
                    let whole = frame.centred(
                        height * picture.width as i32 / picture.height as i32,
                        height,
                    );
                    if whole.width > 0 && whole.height > 0 {
                        self.draw_scaled(picture, whole, Look { tv: false, ..look });
                    }
                }
                None => {
                    let tile = frame.centred(frame.width.min(frame.height * 9 / 7), frame.height);
                    let sign = match (row.mark, row.is_favourite, preview) {
                        (Mark::More, ..) => "›",
                        (_, Some(_), None) => "…",
                        (_, Some(_), Some(_)) => "no picture",
                        _ => "",
                    };
                    self.canvas.fill_rounded(tile, margin, theme::RAISED);
                    let at = tile.centred(size.width(sign), size.line_height());
                    self.text((at.x, at.y), size, theme::FAINT, sign);
                }
            }
            let name = self.draw_marks(name, size, row, (index, is_selected));
            let label = shorten(&row.label, size.columns(name.width));
            let colour = if is_selected {
                theme::BRIGHT
            } else {
                theme::TEXT
            };
            let at = name.centred(size.width(&label), name.height);
            self.text((at.x, at.y), size, colour, &label);
        }
    }

    /// Draws a program's marks at the right of its line, and returns the rest. The selected one has
    /// a hollow mark to click if it is no favourite.
    fn draw_marks(
        &mut self,
        line: Rect,
        size: Type,
        row: &Row,
        (index, is_selected): (usize, bool),
    ) -> Rect {
        let Some(is_favourite) = row.is_favourite else {
            return line;
        };
        let (mut rest, place) = line.split_right(2 * size.advance);
        if is_favourite || is_selected {
            let mark = if is_favourite { "◆" } else { "◇" };
            self.text_before((line.right(), line.y), size, theme::AMBER, mark);
            self.targets
                .push((place, Target::Menu(MenuInput::Favourite(index))));
        }
        if row.is_in_progress {
            self.text_before((rest.right(), line.y), size, theme::AMBER, "►");
            rest = rest.split_right(2 * size.advance).0;
        }
        rest
    }

    fn draw_field(&mut self, rect: Rect, size: Type, field: &Field) {
        self.canvas
            .fill_rounded(rect, size.advance / 2, theme::CASE);
        let line = rect.centred(rect.width - 2 * size.advance, size.line_height());
        let text = shorten_start(
            &(field.fixed.clone() + &field.typed),
            size.columns(line.width).saturating_sub(1),
        );
        let fixed = text
            .chars()
            .count()
            .saturating_sub(field.typed.chars().count());
        let x = self.text(
            (line.x, line.y),
            size,
            theme::FAINT,
            &String::from_iter(text.chars().take(fixed)),
        );
        let x = self.text(
            (x, line.y),
            size,
            theme::BRIGHT,
            &String::from_iter(text.chars().skip(fixed)),
        );
        self.canvas.fill(
            Rect {
                x: x + 1,
                width: 2,
                ..line
            },
            theme::AMBER,
        );
        if size.width(field.hint) + 3 * size.advance < line.right() - x {
            self.text_before((line.right(), line.y), size, theme::DIM, field.hint);
        }
    }

    fn draw_preview(&mut self, area: Rect, size: Type, preview: &Preview, look: Look) {
        let mut caption = area;
        if let Some(picture) = &preview.picture {
            let height = (area.width * picture.height as i32 / picture.width as i32)
                .min(area.height * 2 / 3);
            let width = height * picture.width as i32 / picture.height as i32;
            self.draw_scaled(
                picture,
                Rect {
                    width,
                    height,
                    ..area
                },
                Look { tv: false, ..look },
            );
            caption = area.split_bottom(area.height - height - size.advance).1;
        }
        self.draw_help(caption, size, &preview.caption);
    }

    fn draw_list(&mut self, area: Rect, size: Type, view: &MenuView) {
        // A heading takes a line of its own, unless that would make the list scroll.
        let (count, line) = (view.rows.len() as i32, size.line_height());
        let headings = view.rows.iter().filter(|row| row.heading.is_some()).count() as i32;
        let has_headings = (count + headings) * (line + 1) <= area.height;
        let lines = count + if has_headings { headings } else { 0 };
        let pitch = (area.height / lines.max(1)).clamp(line + 1, line * 5 / 4);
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
        let mut rect = Rect::new(area.x, area.y, width, pitch);
        for index in first..count.min(first + shown) {
            let row = &view.rows[index as usize];
            if let Some(heading) = row.heading.filter(|_| has_headings) {
                self.draw_heading(rect, size, heading);
                rect.y += pitch;
            }
            self.targets
                .push((rect, Target::Menu(MenuInput::Choose(index as usize))));
            self.draw_row(rect, size, row, (index as usize, index == selected));
            rect.y += pitch;
        }
        self.draw_scroll_bar(area, size, first, shown, count);
    }

    fn draw_heading(&mut self, rect: Rect, size: Type, heading: &str) {
        let line = rect.centred(rect.width - 2 * size.advance, size.line_height());
        let x = self.text((line.x, line.y), size, theme::AMBER, heading) + size.advance;
        let rule = Rect::new(x, line.y + line.height / 2, line.right() - x, 1);
        self.canvas.fill(rule, theme::HOVERED);
    }

    fn draw_row(&mut self, rect: Rect, size: Type, row: &Row, (index, is_selected): (usize, bool)) {
        if is_selected {
            self.canvas.fill_rounded(rect, size.advance / 2, theme::RED);
        }
        let (text, faint) = if is_selected {
            (theme::BRIGHT, theme::BRIGHT)
        } else {
            (theme::TEXT, theme::FAINT)
        };
        let line = rect.centred(rect.width - 2 * size.advance, size.line_height());
        let line = self.draw_marks(line, size, row, (index, is_selected));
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
