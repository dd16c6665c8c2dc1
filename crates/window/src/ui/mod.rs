//! Drawing the window: the picture, the panel under it, the keyboard and the menu.

mod canvas;
mod font;
mod keyboard;
mod menu;
mod panel;
mod picture;
mod theme;

use zeddy_emulator::Model;
use zeddy_machine::{Border, Keys};
use zeddy_player::{Command, MenuInput, MenuView, Screen, Status};

pub use keyboard::KeyboardView;

use canvas::{Canvas, Colour, Rect};
use font::{Font, Type};

/// All that decides the window's pixels, so it need only be drawn when this changes.
#[derive(Clone, Debug, PartialEq)]
pub struct Scene {
    pub size: (usize, usize),
    pub screen: Screen,
    pub tv: bool,
    pub status: Status,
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
}

/// The size of a window that shows the whole picture at this scale.
pub fn window_size(
    scale: usize,
    border: Border,
    model: Model,
    has_keyboard: bool,
) -> (usize, usize) {
    let (left, top) = border.margins(model);
    let (width, height) = (
        (picture::TEXT_WIDTH + 2 * left) * scale,
        (picture::TEXT_HEIGHT + 2 * top) * scale,
    );
    // The text's size depends on the window's, which is at least this.
    let size = text_size(width as i32, i32::MAX / 8);
    // A large window has room for the keyboard as it is, and might not fit the screen with more.
    let keyboard = if has_keyboard && scale < 3 {
        keyboard::height(width as i32, i32::MAX)
    } else {
        0
    };
    (width, height + (panel::height(size) + keyboard) as usize)
}

fn text_size(width: i32, height: i32) -> Type {
    let span = width.min(height * 5 / 4);
    Type {
        advance: (5 + span / 220).max(span / 130),
    }
}

impl Painter {
    pub fn paint(&mut self, scene: &Scene) {
        self.canvas.resize(scene.size.0, scene.size.1);
        self.targets.clear();
        let window = self.canvas.bounds();
        let size = text_size(window.width, window.height);
        let keyboard_height = if scene.keyboard.is_some() {
            keyboard::height(window.width, window.height)
        } else {
            0
        };
        let above_keyboard = Rect {
            height: window.height - keyboard_height,
            ..window
        };

        self.draw_picture(
            Rect {
                height: above_keyboard.height - panel::height(size),
                ..window
            },
            scene,
        );
        self.draw_panel(above_keyboard, size, scene);
        if let Some(view) = &scene.keyboard {
            let area = Rect {
                y: above_keyboard.height,
                height: keyboard_height,
                ..window
            };
            self.draw_keyboard(area, view, scene.hovered.as_ref());
        }
        if let Some(view) = &scene.menu {
            self.draw_menu(size, view);
        }
    }

    pub fn pixels(&self) -> &[Colour] {
        &self.canvas.pixels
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
        let (area, cell) = (self.text_area, self.text_area.width / 32);
        area.contains(point).then(|| {
            (
                ((point.1 - area.y) / cell) as usize,
                ((point.0 - area.x) / cell) as usize,
            )
        })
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
}
