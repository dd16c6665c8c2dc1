//! Drawing the window: the picture, the status panel, the side panel, the keyboard and the menu.

mod canvas;
mod font;
mod keyboard;
mod layout;
mod menu;
mod panel;
mod picture;
mod side;
mod theme;

use zeddy_machine::{Keys, Picture};
use zeddy_player::{Command, MenuInput, MenuView, Screen, Status};

pub use canvas::Rect;
pub use keyboard::KeyboardView;
pub use layout::window_size;
pub use picture::Look;
pub use side::{Section, SideView};

use canvas::{Canvas, Colour};
use font::{Font, Type};
use layout::Layout;

/// All that decides the window's pixels, so each part need only be drawn when it changes.
#[derive(Clone, Debug, PartialEq)]
pub struct Scene {
    pub size: (usize, usize),
    pub screen: Screen,
    pub look: Look,
    pub status: Status,
    /// Without it, only news and problems are shown, while there are any.
    pub shows_status: bool,
    pub side: Option<SideView>,
    pub keyboard: Option<KeyboardView>,
    pub menu: Option<MenuView>,
    pub hovered: Option<Target>,
}

/// Something that can be clicked.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Target {
    Command(Command),
    Key(Keys),
    Menu(MenuInput),
    /// A part of the side panel, which the wheel scrolls.
    Section(Section),
    /// It only hides what is under it.
    Nothing,
}

#[derive(Default)]
pub struct Painter {
    canvas: Canvas,
    font: Font,
    /// In the order of drawing, so the last is on top.
    targets: Vec<(Rect, Target)>,
    /// Where the 32 by 24 characters are.
    text_area: Rect,
    first_menu_row: i32,
    /// What the canvas shows.
    shown: Option<(Scene, Layout)>,
    picture: Picture,
    /// For each section of the side panel, the row at its top and the greatest that can be.
    section_tops: [(i32, i32); 3],
}

impl Painter {
    /// Draws what differs from the last scene, and returns where.
    pub fn paint(&mut self, scene: Scene) -> Vec<Rect> {
        if self.shown.as_ref().is_some_and(|(old, _)| *old == scene) {
            return Vec::new();
        }
        let layout = Layout::of(&scene);
        let old = self.shown.take().and_then(|(old, old_layout)| {
            let is_alike = (old.size, old_layout, old.look) == (scene.size, layout, scene.look);
            (is_alike && old.menu.is_none() && scene.menu.is_none()).then_some(old)
        });
        if old.is_none() {
            self.canvas.resize(scene.size.0, scene.size.1);
            self.targets.clear();
            self.picture = Picture::default();
        }
        let differs = |is_same: fn(&Scene, &Scene) -> bool| {
            old.as_ref()
                .is_none_or(|old| !is_same(old, &scene) || old.hovered != scene.hovered)
        };
        let mut changed = Vec::new();
        if differs(|old, new| old.screen == new.screen) {
            changed = self.draw_picture(&layout, &scene);
        }
        if differs(|old, new| old.status == new.status) && layout.panel.height > 0 {
            changed.push(self.begin_part(layout.panel));
            self.draw_panel(layout.panel, layout.text, &scene);
        }
        if let Some(view) = scene
            .side
            .as_ref()
            .filter(|_| differs(|old, new| old.side == new.side))
        {
            changed.push(self.begin_part(layout.side));
            self.draw_side(layout.side, layout.text, view, scene.hovered.as_ref());
        }
        if let Some(view) = scene
            .keyboard
            .filter(|_| differs(|old, new| old.keyboard == new.keyboard))
        {
            changed.push(self.begin_part(layout.keyboard));
            self.draw_keyboard(layout.keyboard, &view, scene.hovered.as_ref());
        }
        self.canvas.clip(self.bounds());
        if let Some(view) = &scene.menu {
            self.draw_menu(layout.text, view, scene.look);
        }
        self.shown = Some((scene, layout));
        if old.is_some() {
            changed
        } else {
            vec![self.bounds()]
        }
    }

    pub fn pixels(&self) -> &[Colour] {
        &self.canvas.pixels
    }

    pub fn bounds(&self) -> Rect {
        self.canvas.bounds()
    }

    pub fn target_at(&self, point: (i32, i32)) -> Option<Target> {
        self.targets
            .iter()
            .rev()
            .find(|(rect, _)| rect.contains(point))
            .map(|(_, target)| target.clone())
    }

    /// The row and column of the screen's character at a point.
    pub fn cell_at(&self, point: (i32, i32)) -> Option<(usize, usize)> {
        let area = self.text_area;
        area.contains(point).then(|| {
            (
                ((point.1 - area.y) * 24 / area.height) as usize,
                ((point.0 - area.x) * 32 / area.width) as usize,
            )
        })
    }

    /// Confines drawing to one part, whose old targets go. Returns what there is of it.
    fn begin_part(&mut self, area: Rect) -> Rect {
        self.targets
            .retain(|(rect, _)| !area.contains((rect.x, rect.y)));
        self.targets.push((area, Target::Nothing));
        self.canvas.clip(area);
        area.within(self.bounds())
    }

    fn text(&mut self, corner: (i32, i32), size: Type, colour: Colour, text: &str) -> i32 {
        self.font.draw(&mut self.canvas, corner, size, colour, text)
    }

    /// Text that ends at `right`. Returns the x of its start.
    fn text_before(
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
    fn draw_scroll_bar(&mut self, area: Rect, size: Type, first: i32, shown: i32, count: i32) {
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
