//! The fast paths against the plain one, frame by frame, on whole programs.

use std::path::{Path, PathBuf};

use rayon::prelude::*;
use zeddy_machine::{Input, Model};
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

fn compare(path: &Path, zx81: &Emulator, frames: u32, stops_at_prompt: bool) {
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
        if stops_at_prompt && plain.prompt().is_some() {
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
        compare(path, &zx81, frames, true);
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
        compare(&path, &zx81, 300, true);
        Some(())
    });
    assert!(compared.count() > 0);
}

fn with_board(rom: &str) -> Options {
    on_original_rom().board_rom(data::family_roms().join(rom))
}

#[test]
#[ignore = "needs ZEDDY_ORIGINAL_ROM, ZEDDY_FAMILY_ROMS and ZEDDY_REAL_PROGRAMS"]
fn they_agree_on_the_programs_for_each_board_and_for_the_zx80_needs_data() {
    let zx80 = Options::default().rom(data::family_roms().join("zx80.rom"));
    let mut refresh_int = on_original_rom();
    refresh_int.addons = "refresh-int".parse().unwrap();
    // Each machine, and the folder and the extension of its programs.
    let cases = [
        (with_board("Graphics/memotechhrg.rom"), "Memotech HRG", "p"),
        (with_board("Graphics/g007hrg.rom"), "G007", "p"),
        (
            with_board("Graphics/dktronicsgraphics.rom"),
            "dk'tronics Graphics ROM",
            "p",
        ),
        (on_original_rom(), "Quicksilva Character Board", "p"),
        (with_board("zx81.zxpand.ovl"), "js", "p"),
        (refresh_int, "games-etc", "p"),
        (on_original_rom().model(Model::Zx80), "games-etc", "p"),
        (zx80, "ZX80-4K", "o"),
    ];
    for (options, folder, extension) in cases {
        let mut paths = files_in(&data::real_programs(), extension);
        paths.retain(|path| path.parent().is_some_and(|it| it.ends_with(folder)));
        // Several collections have the same programs.
        paths.sort_by(|one, other| one.file_name().cmp(&other.file_name()));
        paths.dedup_by(|one, other| one.file_name() == other.file_name());
        let compared = paths.par_iter().filter_map(|path| {
            let mut zx81 = Emulator::open(path, &options).ok()?;
            zx81.type_text("R\n1\nS0").unwrap();
            compare(path, &zx81, 200, false);
            Some(())
        });
        assert!(compared.count() > 0, "no program in a folder {folder}");
    }
}

#[test]
#[ignore = "needs ZEDDY_ORIGINAL_ROM and ZEDDY_FAMILY_ROMS"]
fn they_agree_on_the_self_tests_of_the_hi_res_boards_needs_data() {
    for (rom, listing) in [
        ("Graphics/quicksilvahires.rom", "10 RAND USR 10243"),
        (
            "Graphics/memotechhrg.rom",
            "10 LET V=19000\n20 RAND USR 8619",
        ),
    ] {
        let zx81 = Emulator::from_listing(listing, &with_board(rom)).unwrap();
        compare(rom.as_ref(), &zx81, 300, false);
    }
}
