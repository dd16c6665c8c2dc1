//! What a person does with a machine: typing, game keys, pace, the menu, messages, states and rewind.
//!
//! A [`Player`] has no device, file, thread or wall clock, so a window, a terminal, a web page or a
//! test can host it. The host gives it keys and clicks, runs it once a frame, and shows its picture,
//! its [`Status`] and its [`MenuView`]. Files come through the [`Host`] trait.
//!
//! The `player` folder is the top: it owns the parts in the other modules, and none of them knows
//! it. The menu is told what it shows through a `Context`, and answers with a [`Command`].
//!
//! This crate is internal to zeddy: its interface may change in any release.

pub mod clipboard;
mod coach;
mod command;
mod output;
mod storage;

mod game_keys;
mod host;
mod keyboard;
mod lesson;
mod menu;
mod messages;
mod pace;
mod player;
mod press;
mod preview;
mod program;
mod remedy;
mod task;
pub mod text;
mod typed;

pub use command::{Button, CoachAction, Command, Guide, SHORTCUTS};
pub use host::{Claim, Host, Job};
pub use menu::{Action, Field, Grid, Mark, MenuInput, MenuView, Purpose, Row};
pub use output::picture::Screen;
pub use pace::{Advance, Pace};
pub use player::inspection::Inspection;
pub use player::pacer::Pacer;
pub use player::setup::Setup;
pub use player::state::Player;
pub use player::status::{Status, Tone};
pub use press::{Key, Press};
pub use preview::Preview;
pub use storage::settings_file::read_settings;
