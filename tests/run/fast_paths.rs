//! The fast paths against the plain one, frame by frame, on whole programs.

use std::path::{Path, PathBuf};

use rayon::prelude::*;
use zeddy_machine::Input;
use zeddy_session::{Emulator, Options};
use zeddy_test_support::data;

use crate::on_original_rom;

fn files_in(folder: &Path, extension: &str) -> Vec<PathBuf> {
    let paths = std::fs::read_dir(folder)
        .unwrap()
        .map(|entry| entry.unwrap().path());
    let (folders, mut files): (Vec<_>, Vec<_>) = paths.partition(|path| path.is_dir());
    files.retain(|path| {
        path.extension()
            .is_some_and(|it| it.eq_ignore_ascii_case(extension))
    });
    files.extend(
        folders
            .iter()
            .flat_map(|folder| files_in(folder, extension)),
    );
    files
}

/// Compares up to `frames` frames, or until the program has ended.
fn compare(path: &Path, zx81: &Emulator, frames: u32) {
    let mut fast = zx81.machine().clone();
    fast.set_drawing(true);
    let mut plain = fast.clone();
    for frame in 0..frames {
        let deadline = plain.clock() + plain.model().frame_t_states();
        while plain.run_plainly_until(deadline).is_some() {}
        while fast.run_until(deadline).is_some() {}
        assert_eq!(
            fast.state(),
            plain.state(),
            "{}, frame {frame}",
            path.display()
        );
        assert_eq!(
            fast.frame(),
            plain.frame(),
            "{}, frame {frame}",
            path.display()
        );
        if plain.prompt().is_some() {
            return;
        }
    }
}

fn compare_conformance(frames: u32) {
    let listings = files_in(
        &Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/conformance"),
        "bas",
    );
    assert_eq!(listings.len(), 120);
    listings.par_iter().for_each(|path| {
        let mut zx81 = Emulator::open(path, &Options::default()).unwrap();
        for reply in std::fs::read_to_string(path)
            .unwrap()
            .lines()
            .filter_map(|line| line.strip_prefix("#input"))
        {
            zx81.apply(Input::Reply(
                zeddy_session::reply(reply.strip_prefix(' ').unwrap_or(reply)).unwrap(),
            ));
        }
        compare(path, &zx81, frames);
    });
}

#[test]
fn they_agree_on_the_start_of_each_conformance_program() {
    compare_conformance(60);
}

#[test]
#[ignore = "takes a minute or two"]
fn they_agree_on_the_whole_of_each_conformance_program() {
    compare_conformance(u32::MAX);
}

#[test]
#[ignore = "needs ZEDDY_ORIGINAL_ROM, and a folder of tapes in ZEDDY_REAL_PROGRAMS"]
fn they_agree_on_real_tapes_needs_data() {
    let folder = data::real_programs();
    let compared = files_in(&folder, "p").into_par_iter().filter_map(|path| {
        let mut zx81 = Emulator::open(&path, &on_original_rom()).ok()?;
        // Lets the add-ons that it needs be fitted. How a program ends is not the point here.
        let _ = zx81.run_frames(100);
        zx81.type_text("1\nS0").unwrap();
        compare(&path, &zx81, 300);
        Some(())
    });
    assert!(compared.count() > 0);
}
