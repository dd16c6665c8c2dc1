//! What is to be drawn, and where.

use std::rc::Rc;

use zeddy_machine::{Cursor, Keymap, Keys};
use zeddy_player::{Command, Inspection, MenuInput, MenuView, Screen, Status};

use super::canvas::Rect;
use super::font::Type;
use super::look::Look;

/// All that decides the window's pixels, so each part need only be drawn when it changes.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Scene {
    pub size: (usize, usize),
    pub screen: Screen,
    pub look: Look,
    pub status: Status,
    /// Without it, only news and problems are shown, while there are any.
    pub shows_status: bool,
    /// The picture leaves room for the panel, whether that is shown or not.
    pub keeps_room: bool,
    pub side: Option<SideView>,
    pub keyboard: Option<KeyboardView>,
    pub menu: Option<MenuView>,
    pub hovered: Option<Target>,
}

/// Something that can be clicked.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Target {
    Command(Command),
    Key(Keys),
    Menu(MenuInput),
    /// A part of the side panel, which the wheel scrolls.
    Section(Section),
    /// It only hides what is under it.
    Nothing,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct KeyboardView {
    pub cursor: Cursor,
    pub shifted: bool,
    pub down: Keys,
    /// Those that the running game answers to.
    pub of_game: Keys,
    pub keymap: Keymap,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Section {
    Listing,
    Variables,
    Paper,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct SideView {
    pub inspection: Rc<Inspection>,
    /// The top row of each section that the user has scrolled. The others follow the machine.
    pub tops: [Option<i32>; 3],
}

/// A part that is not shown is empty.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Layout {
    pub text: Type,
    pub picture: Rect,
    /// A long message makes it cover the picture's border, but never its text.
    pub panel: Rect,
    pub side: Rect,
    pub keyboard: Rect,
}
