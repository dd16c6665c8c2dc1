//! The one table of settings, behind flags, scenarios, `settings.toml`, `library.toml`, the page's
//! tag and an editor's launch request.
//!
//! A [`Setting`] is one value, and a [`SettingKey`] says which. The key's [`Row`] tells a front end
//! all that it needs, so no front end has a list of names. [`Choices`] are the settings that one
//! place gave, and [`Choices::resolve`] makes the whole [`Settings`] from them.

mod choices;
mod define;
pub(crate) mod number;
pub(crate) mod options;
mod row;
mod table;
mod values;

pub use choices::Choices;
pub use row::{Flag, Form, FrontEnd, Group, Row};
pub use table::{Setting, SettingKey, Settings};
pub use values::{Arrows, Keywords, PadButton, Paper, Speed};
