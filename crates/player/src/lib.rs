//! What a person does with a machine: typing, game keys, pace, the menu, messages, states and rewind.
//!
//! A [`Player`] has no device, file, thread or wall clock, so a window, a terminal, a web page or a
//! test can host it. The host gives it keys and clicks, runs it once a frame, and shows its picture,
//! its [`Status`] and its [`MenuView`]. Files come through the [`Host`] trait.
//!
//! This crate is internal to zeddy: its interface may change in any release.

mod addons;
pub mod clipboard;
mod coach;
mod command;
mod gif;
mod host;
mod inspection;
mod keyboard;
mod library;
mod menu;
mod messages;
mod pace;
mod picture;
mod player;
mod preview;
mod printout;
mod program;
mod remedy;
mod settings_file;
mod slots;
mod sound;
mod status;
pub mod text;
mod toml_file;
mod unsaved;
mod watch;

pub use coach::CoachAction;
pub use command::{Command, SHORTCUTS};
pub use host::{Claim, Host};
pub use inspection::Inspection;
pub use keyboard::{Key, Press};
pub use menu::{Field, Mark, MenuInput, MenuView, Purpose, Row};
pub use pace::{Advance, Pace, Pacer};
pub use picture::Screen;
pub use player::{Player, Setup};
pub use preview::{Preview, PreviewJob};
pub use settings_file::read_settings;
pub use status::{Button, Status, Tone};
