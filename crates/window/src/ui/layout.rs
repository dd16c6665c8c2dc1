//! Where each part of the window goes.

use zeddy_machine::Model;
use zeddy_session::settings::Settings;

use super::canvas::Rect;
use super::font::Type;
use super::picture::{self, TEXT_HEIGHT, TEXT_WIDTH};
use super::scene::{Layout, Scene};
use super::{keyboard, panel};

/// Wide enough for a line of 32 characters and its number.
const SIDE_COLUMNS: i32 = 42;
/// What a window's title bar and frame take from the screen.
const FRAME_HEIGHT: i32 = 40;

impl Layout {
    pub(super) fn of(scene: &Scene) -> Self {
        let window = Rect::new(0, 0, scene.size.0 as i32, scene.size.1 as i32);
        let text = text_size(window.width, window.height);
        let keys_height = scene
            .keyboard
            .map_or(0, |_| keyboard::height(window.width, window.height));
        let (main, keyboard) = window.split_bottom(keys_height);
        let column_width = (SIDE_COLUMNS * text.advance).min(main.width / 2);
        let side_width = scene.side.as_ref().map_or(0, |_| column_width);
        let kept = if scene.keeps_room {
            panel::height(text)
        } else {
            0
        };

        // Over a keyboard on a wide screen, there is room beside the picture and none under it.
        let spare_width = main.width - picture::width_at(main.height);
        if scene.keeps_room && keys_height > 0 && spare_width >= SIDE_COLUMNS * text.advance {
            let (picture, column) = main.split_right(spare_width.min(column_width * 3 / 2));
            let needed = scene
                .side
                .as_ref()
                .map(|_| panel::height_needed(scene, column, text));
            let (side, panel) = column.split_bottom(needed.unwrap_or(column.height));
            return Self {
                text,
                picture,
                panel,
                side,
                keyboard,
            };
        }
        let (above, panel) = main.split_bottom(panel::height_needed(scene, main, text));
        // The picture keeps still, unless the panel would hide the line that is being typed.
        let mut picture = main.split_bottom(kept).0.split_right(side_width).0;
        if panel.y < picture::text_bottom(picture, scene).min(picture.bottom()) {
            picture.height = above.height;
        }
        Self {
            text,
            picture,
            panel,
            side: above.split_right(side_width).1,
            keyboard,
        }
    }
}

/// The size that shows the whole picture at the chosen scale, or as much as the screen has room for.
pub(crate) fn window_size(
    settings: &Settings,
    model: Model,
    work_area: Option<(usize, usize)>,
) -> (usize, usize) {
    let (left, top) = settings.border.margins(model);
    let picture_width = ((TEXT_WIDTH + 2 * left) * usize::from(settings.scale)) as i32;
    let picture_height = ((TEXT_HEIGHT + 2 * top) * usize::from(settings.scale)) as i32;
    let (widest, tallest) = work_area.map_or((i32::MAX, i32::MAX), |(width, height)| {
        (width as i32, height as i32 - FRAME_HEIGHT)
    });
    // The text's size and the window's depend on each other, and soon settle.
    let (mut width, mut height) = (picture_width, picture_width);
    for _ in 0..3 {
        let text = text_size(width, height);
        let column = SIDE_COLUMNS * text.advance;
        width = picture_width + i32::from(settings.side_panel) * column;
        height = picture_height
            + i32::from(settings.status) * panel::height(text)
            + i32::from(settings.keyboard) * keyboard::height(width, i32::MAX / 4);
        if settings.keyboard && height > tallest {
            let above_keyboard = tallest - keyboard::height(width, tallest);
            width = width.max(picture::width_at(above_keyboard) + column);
        }
        (width, height) = (width.min(widest), height.min(tallest));
    }
    (width.max(1) as usize, height.max(1) as usize)
}

fn text_size(width: i32, height: i32) -> Type {
    let span = width.min(height * 5 / 4);
    Type {
        advance: (5 + span / 220).max(span / 130),
    }
}
