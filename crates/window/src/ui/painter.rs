//! The canvas with what has been drawn on it, and the strokes that all parts share.

use zeddy_machine::Picture;

use super::canvas::{Canvas, Colour, Rect};
use super::font::{Font, Type};
use super::scene::{Layout, Scene, Target};
use super::theme;

#[derive(Default)]
pub(crate) struct Painter {
    pub(super) canvas: Canvas,
    pub(super) font: Font,
    /// In the order of drawing, so the last is on top.
    pub(super) targets: Vec<(Rect, Target)>,
    /// Where the 32 by 24 characters are.
    pub(super) text_area: Rect,
    pub(super) first_menu_row: i32,
    /// What the canvas shows.
    pub(super) shown: Option<(Scene, Layout)>,
    pub(super) picture: Picture,
    /// For each section of the side panel, the row at its top and the greatest that can be.
    pub(super) section_tops: [(i32, i32); 3],
}

impl Painter {
    pub(crate) fn pixels(&self) -> &[Colour] {
        &self.canvas.pixels
    }

    pub(crate) fn bounds(&self) -> Rect {
        self.canvas.bounds()
    }

    pub(crate) fn target_at(&self, point: (i32, i32)) -> Option<Target> {
        self.targets
            .iter()
            .rev()
            .find(|(rect, _)| rect.contains(point))
            .map(|(_, target)| target.clone())
    }

    /// The row and column of the screen's character at a point.
    pub(crate) fn cell_at(&self, point: (i32, i32)) -> Option<(usize, usize)> {
        let area = self.text_area;
        area.contains(point).then(|| {
            (
                ((point.1 - area.y) * 24 / area.height) as usize,
                ((point.0 - area.x) * 32 / area.width) as usize,
            )
        })
    }

    /// Confines drawing to one part, whose old targets go. Returns what there is of it.
    pub(super) fn begin_part(&mut self, area: Rect) -> Rect {
        self.targets
            .retain(|(rect, _)| !area.contains((rect.x, rect.y)));
        self.targets.push((area, Target::Nothing));
        self.canvas.clip(area);
        area.within(self.bounds())
    }

    pub(super) fn text(
        &mut self,
        corner: (i32, i32),
        size: Type,
        colour: Colour,
        text: &str,
    ) -> i32 {
        self.font.draw(&mut self.canvas, corner, size, colour, text)
    }

    /// Text that ends at `right`. Returns the x of its start.
    pub(super) fn text_before(
        &mut self,
        (right, y): (i32, i32),
        size: Type,
        colour: Colour,
        text: &str,
    ) -> i32 {
        let x = right - size.width(text);
        self.text((x, y), size, colour, text);
        x
    }

    /// Shows which of `count` rows are in view, at the right of `area`, if any are not.
    pub(super) fn draw_scroll_bar(
        &mut self,
        area: Rect,
        size: Type,
        first: i32,
        shown: i32,
        count: i32,
    ) {
        if count > shown {
            let share = |rows: i32, length: i32| {
                (i64::from(length) * i64::from(rows) / i64::from(count)) as i32
            };
            let height = share(shown, area.height).max(2 * size.advance);
            let y = area.y + share(first, area.height).min(area.height - height);
            let bar = Rect::new(area.right() - size.advance / 2, y, size.advance / 2, height);
            self.canvas.fill_rounded(bar, 2, theme::HOVERED);
        }
    }
}
