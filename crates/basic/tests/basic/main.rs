//! The crate's tests, as one binary so that it is linked once.

mod dialects;
mod editing;
mod formulas;
mod included;
mod limits;
mod lints;
mod memory;
mod numbers;
mod pages;
mod printed;
mod renumbering;
mod round_trip;
mod saved_text;
mod slips;
mod syntax;
mod text;
mod tree;

use proptest::test_runner::{Config, RngSeed};
use zeddy_basic::analysis::Document;
use zeddy_basic::listing::{self, BuildError, BuildOptions, Built, Dialect};
use zeddy_basic::{image, program};

fn seeded(cases: u32) -> Config {
    Config {
        cases,
        rng_seed: RngSeed::Fixed(81),
        failure_persistence: None,
        ..Config::default()
    }
}

fn try_build(text: impl AsRef<[u8]>) -> Result<Built, BuildError> {
    listing::build(text.as_ref(), &BuildOptions::default())
}

#[track_caller]
fn build(text: impl AsRef<[u8]>) -> Built {
    try_build(text).unwrap_or_else(|error| panic!("{}", error.render("test.bas")))
}

#[track_caller]
fn build_as(dialect: Dialect, text: impl AsRef<[u8]>) -> Built {
    let options = BuildOptions {
        dialect: Some(dialect),
        ..BuildOptions::default()
    };
    listing::build(text.as_ref(), &options).unwrap_or_else(|error| panic!("{error}"))
}

#[track_caller]
fn document(text: impl AsRef<[u8]>) -> Document {
    let all = Document::read_all(text.as_ref(), &BuildOptions::default(), &listing::no_files);
    all.unwrap().swap_remove(0)
}

/// The errors as `line 1, column 4: message; help`, a line each.
#[track_caller]
fn errors(text: impl AsRef<[u8]>) -> String {
    match try_build(text) {
        Ok(built) => panic!("it built:\n{}", listed(&built)),
        Err(error) => error.to_string(),
    }
}

fn notes(built: &Built) -> Vec<String> {
    built.notes.iter().map(ToString::to_string).collect()
}

fn listed(built: &Built) -> String {
    listing::list(&built.image, Dialect::Zeddy).unwrap().text
}

fn program_bytes(built: &Built) -> Vec<u8> {
    program::area(&image::to_memory(&built.image)).to_vec()
}

/// The first line's bytes, without its header and NEWLINE.
fn first_line(built: &Built) -> Vec<u8> {
    let memory = image::to_memory(&built.image);
    let bytes = program::lines(&memory).next().unwrap().bytes;
    bytes[..bytes.len() - 1].to_vec()
}
