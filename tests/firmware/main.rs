//! The firmware as programs see it. Its editor has tests/editor.rs.

mod caller;
mod display;
mod entry_points;
mod interpreter;
mod language;
mod memory;
mod printer;
mod real_programs;
mod support;
mod tape;
