//! The side panel: the listing, the variables and the printer's paper, one above another.

use zeddy_player::text::{as_cells, shorten, wrap};
use zeddy_player::{Button, Command};
use zeddy_session::paper_picture;
use zeddy_session::settings::{Paper, SettingKey};

use super::canvas::Rect;
use super::font::Type;
use super::look::Look;
use super::painter::Painter;
use super::panel::{bar_height, button_width};
use super::scene::{Section, SideView, Target};
use super::theme;

/// The lines of dots in one row of print.
const PRINTED_ROW: i32 = 8;
const PAPER_DOTS: i32 = 256;
const LINE_NUMBER_COLUMNS: i32 = 5;

impl Painter {
    /// A section's top row after scrolling by so many rows.
    pub(crate) fn scrolled(&self, section: Section, rows: i32) -> i32 {
        let (top, greatest) = self.section_tops[section as usize];
        (top + rows).clamp(0, greatest)
    }

    pub(super) fn draw_side(
        &mut self,
        area: Rect,
        size: Type,
        view: &SideView,
        hovered: Option<&Target>,
    ) {
        let inspection = &*view.inspection;
        self.canvas.fill(area, theme::CASE);
        let area = Rect {
            x: area.x + 1,
            width: area.width - 1,
            ..area
        };
        let heading = bar_height(size) + size.advance;
        let paper_height = if inspection.paper.is_empty() {
            0
        } else {
            area.height * 3 / 8
        };
        let (upper, paper) = area.split_bottom(paper_height);
        let needed = heading + inspection.variables.len().max(1) as i32 * size.line_height();
        let (listing, variables) =
            upper.split_bottom(needed.clamp(upper.height / 4, upper.height * 2 / 5));

        let close = Button::of(Command::Toggle(SettingKey::SidePanel), "Close");
        let body = self.begin_section(Section::Listing, listing, size, Some(close), hovered);
        self.draw_listing(body, size, view);
        let body = self.begin_section(Section::Variables, variables, size, None, hovered);
        self.draw_variables(body, size, view);
        if paper_height > 0 {
            let save = Button::of(Command::SavePaper, "Save as PNG");
            let body = self.begin_section(Section::Paper, paper, size, Some(save), hovered);
            self.draw_paper(body, size, view);
        }
    }

    /// Draws a section's heading, and returns the room under it.
    fn begin_section(
        &mut self,
        section: Section,
        area: Rect,
        size: Type,
        button: Option<Button>,
        hovered: Option<&Target>,
    ) -> Rect {
        let (bar, body) = area.split_bottom(area.height - bar_height(size));
        self.canvas.clip(area);
        self.canvas.fill(body, theme::PANEL);
        self.canvas.fill(bar, theme::RAISED);
        self.targets.push((area, Target::Section(section)));
        let title = ["Listing", "Variables", "Printer"][section as usize];
        self.text(
            (bar.x + size.advance, bar.y + size.advance / 3),
            size,
            theme::BRIGHT,
            title,
        );
        if let Some(button) = button {
            self.draw_button(
                (bar.right() - button_width(&button, size), bar.y),
                size,
                &button,
                hovered,
            );
        }
        body.inset(0, size.advance / 2)
    }

    /// The first of a section's rows to show. `wanted` is for when the user has not scrolled it.
    fn top_row(&mut self, section: Section, view: &SideView, wanted: i32, hidden: i32) -> i32 {
        let top = view.tops[section as usize]
            .unwrap_or(wanted)
            .min(hidden)
            .max(0);
        self.section_tops[section as usize] = (top, hidden.max(0));
        top
    }

    fn draw_listing(&mut self, area: Rect, size: Type, view: &SideView) {
        let (inspection, pitch) = (&*view.inspection, size.line_height());
        let x = area.x + (LINE_NUMBER_COLUMNS + 1) * size.advance;
        let columns = size.columns(area.right() - x - size.advance);
        let mut rows = Vec::new();
        for (number, text) in &inspection.listing {
            let wrapped = (0..).zip(wrap(&as_cells(text), columns));
            rows.extend(wrapped.map(|(place, row)| (*number, place == 0, row)));
        }
        if rows.is_empty() {
            self.text(
                (area.x + size.advance, area.y),
                size,
                theme::FAINT,
                "There is no program.",
            );
        }
        // The listing keeps still until the running line leaves it, so that a loop can be read.
        let (shown, old_top) = (
            area.height / pitch,
            self.section_tops[Section::Listing as usize].0,
        );
        let running = rows.iter().position(|row| Some(row.0) == inspection.line);
        let unseen = running
            .map(|row| row as i32)
            .filter(|row| !(old_top..old_top + shown).contains(row));
        let wanted = unseen.map_or(old_top, |row| row - shown / 2);
        let top = self.top_row(Section::Listing, view, wanted, rows.len() as i32 - shown);
        for (place, (number, is_first, text)) in
            (0..shown).zip(&rows[(top as usize).min(rows.len())..])
        {
            let row = Rect::new(area.x, area.y + place * pitch, area.width, pitch);
            let mut colours = (theme::FAINT, theme::TEXT);
            if Some(*number) == inspection.line {
                self.canvas.fill(row, theme::HOVERED);
                self.canvas.fill(
                    Rect {
                        width: size.advance / 3,
                        ..row
                    },
                    theme::AMBER,
                );
                colours = (theme::AMBER, theme::BRIGHT);
            }
            if *is_first {
                self.text_before(
                    (x - size.advance, row.y),
                    size,
                    colours.0,
                    &number.to_string(),
                );
            }
            self.text((x, row.y), size, colours.1, text);
        }
        self.draw_scroll_bar(area, size, top, shown, rows.len() as i32);
    }

    fn draw_variables(&mut self, area: Rect, size: Type, view: &SideView) {
        let (variables, pitch) = (&view.inspection.variables, size.line_height());
        let (inner, shown) = (area.inset(size.advance, 0), area.height / pitch);
        if variables.is_empty() {
            self.text((inner.x, area.y), size, theme::FAINT, "There are none.");
        }
        let longest = variables.iter().map(|(name, _)| name.len()).max();
        let name_columns = longest.unwrap_or(0).min(size.columns(inner.width) / 3);
        let x = inner.x + (name_columns as i32 + 2) * size.advance;
        let top = self.top_row(Section::Variables, view, 0, variables.len() as i32 - shown);
        for (place, (name, value)) in (0..shown).zip(variables.iter().skip(top as usize)) {
            let y = area.y + place * pitch;
            self.text(
                (inner.x, y),
                size,
                theme::AMBER,
                &shorten(name, name_columns),
            );
            self.text(
                (x, y),
                size,
                theme::TEXT,
                &shorten(&as_cells(value), size.columns(inner.right() - x)),
            );
        }
        self.draw_scroll_bar(area, size, top, shown, variables.len() as i32);
    }

    /// The end that was printed last, unless the user has scrolled back.
    fn draw_paper(&mut self, area: Rect, size: Type, view: &SideView) {
        let (paper, strip) = (&view.inspection.paper, area.inset(size.advance * 3 / 2, 0));
        let print = strip.inset(size.advance, size.advance / 2);
        if print.width < 1 || print.height < 1 {
            return;
        }
        let shown = print.height * PAPER_DOTS / print.width / PRINTED_ROW;
        let count = paper.len().div_ceil(PRINTED_ROW as usize) as i32;
        let top = self.top_row(Section::Paper, view, count, count - shown);
        let lines = &paper[((top * PRINTED_ROW) as usize).min(paper.len())..];
        let picture = paper_picture(&lines[..lines.len().min((shown * PRINTED_ROW) as usize)]);
        let look = Look {
            scale: 1,
            smooth: true,
            tv: false,
            inverse: false,
            paper: Paper::Soft,
        };
        self.canvas.fill(strip, look.tone(theme::BRIGHT));
        let height = picture.height as i32 * print.width / PAPER_DOTS;
        self.draw_scaled(&picture, Rect { height, ..print }, look);
        self.draw_scroll_bar(area, size, top, shown, count);
    }
}
