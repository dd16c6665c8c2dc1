//! Drawing the window: the picture, the status panel, the side panel, the keyboard and the menu.

mod canvas;
mod font;
mod keyboard;
mod layout;
mod look;
mod menu;
mod painter;
mod panel;
mod picture;
mod scene;
mod side;
mod theme;

use zeddy_machine::Picture;

pub(crate) use canvas::Rect;
pub(crate) use layout::window_size;
pub(crate) use look::Look;
pub(crate) use painter::Painter;
pub(crate) use scene::{KeyboardView, Scene, Section, SideView, Target};

use scene::Layout;

impl Painter {
    /// Draws what differs from the last scene, and returns where.
    pub(crate) fn paint(&mut self, scene: Scene) -> Vec<Rect> {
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
}
