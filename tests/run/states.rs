//! Saved states and rewind: going on from either is the same as never having stopped.

use std::collections::HashSet;
use std::sync::Arc;

use zeddy_session::Source;
use zeddy_session::{Emulator, Options, Stop, path_in_old_state};
use zeddy_test_support::Folder;

use crate::run_for;

/// Uses the sound chip, Chroma, a joystick, the printer, RAM at 8K, the keys and RND.
const BUSY: &str = "1 REM \\3E\\08\\D3\\DF\\ED\\5F\\D3\\1F\\01\\EF\\7F\\F6\\20\\ED\\79\\DB\\1F\\4F\\C9\n\
                    10 POKE 12288+RND*99,USR 16514-32512\n20 PRINT AT RND*20,RND*20;INKEY$;RND\n\
                    30 IF RND<.1 THEN LPRINT RND\n40 GOTO 10";

fn busy_machine(addons: &str, real_tape: bool) -> Emulator {
    let mut options = Options::default();
    (options.addons, options.real_tape) = (addons.parse().unwrap(), real_tape);
    let source = Source::from_bytes(BUSY.as_bytes(), "busy", &options).unwrap();
    let mut zx81 = Emulator::launch(Some(Arc::new(source)), &options).unwrap();
    zx81.type_text("ABC").unwrap();
    zx81
}

#[test]
fn a_saved_state_runs_on_as_if_it_had_never_stopped() {
    for (addons, real_tape) in [
        ("none", true),
        ("none,lowram,m1not,wrx,zonx,kempston,chroma,printer", false),
        ("none,chr128,qs-chars,qs-sound,zxpand,printer", true),
        ("udg,printer", false),
    ] {
        let mut zx81 = busy_machine(addons, real_tape);
        let mut caught_loading = false;
        for _ in 0..12 {
            // An odd length, so that it stops at many places in a frame.
            run_for(&mut zx81, 9_876_543);
            caught_loading |= zx81.machine().is_launching();
            let mut resumed =
                Emulator::load_state(&zx81.save_state(), &Options::default()).unwrap();
            assert_eq!(
                resumed.machine().state(),
                zx81.machine().state(),
                "{addons}"
            );
            run_for(&mut resumed, 1_000_000);
            run_for(&mut zx81, 1_000_000);
            assert!(resumed.save_state() == zx81.save_state(), "{addons}");
            assert_eq!(
                resumed.picture(Default::default()),
                zx81.picture(Default::default())
            );
        }
        assert_eq!(caught_loading, real_tape);
        assert!(
            zx81.report().is_none() && !zx81.machine().is_launching(),
            "{addons}: {:?}",
            zx81.report()
        );
    }
}

#[test]
fn rewind_comes_back_to_each_recorded_frame_and_runs_on_the_same() {
    let mut zx81 = busy_machine("none,lowram,zonx,chroma,printer", true);
    let mut states = Vec::new();
    // From late in the load into the program.
    while zx81.machine().is_launching() {
        let before = zx81.clone();
        run_for(&mut zx81, 5_000_000);
        if !zx81.machine().is_launching() {
            zx81 = before;
            break;
        }
    }
    let play = |zx81: &mut Emulator, frame: usize| {
        zx81.hold_keys(if frame % 9 < 4 { &["Q"] } else { &[] })
            .unwrap();
        run_for(zx81, 54_321);
    };
    zx81.start_history();
    for frame in 0..200 {
        states.push(zx81.machine().state().clone());
        play(&mut zx81, frame);
    }
    let end = zx81.save_state();
    for state in states.iter().rev() {
        zx81.go_back(state.clock());
        assert_eq!(zx81.machine().state(), state);
    }
    zx81.go_back(0);
    assert_eq!(zx81.machine().state(), &states[0]);
    (0..200).for_each(|frame| play(&mut zx81, frame));
    assert!(zx81.save_state() == end);
}

#[test]
fn rewind_reaches_five_minutes_back_in_under_64_mb() {
    let mut zx81 = Emulator::power_on(&Options::default()).unwrap();
    zx81.start_history();
    zx81.run_frames(6 * 60 * 60).unwrap();
    let bytes = zx81.timeline().bytes();
    assert!(bytes < 64_000_000, "{bytes} bytes");
    let target = zx81.t_states() - 5 * 60 * 3_250_000;
    zx81.go_back(target);
    assert!(zx81.t_states().abs_diff(target) < 1000);
}

/// Made by `zeddy fifteen --headless --input 6 --save-state`. It must open for ever.
#[test]
fn a_version_1_file_plays_on() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data/version-1.state");
    let mut zx81 = Emulator::open_state(path.as_ref(), &Options::default()).unwrap();
    assert_eq!(zx81.reply("7").unwrap(), Stop::Input);
    assert_eq!(
        (zx81.screen()[2].trim(), zx81.number("M")),
        ("1  2     7", Some(2.0))
    );
}

/// The released commands made these, at the INPUT of a program that had used the sound chip and the
/// joystick, and POKEd 30 and up to 8192, or to 57344.
#[test]
fn states_of_each_release_play_on_and_their_paths_are_not_followed() {
    let first = include_bytes!("../data/version-1-166d4c1.state");
    let version_1 = include_bytes!("../data/version-1-211a0c3.state");
    let version_2 = include_bytes!("../data/version-2-211a0c3.state");
    for (state, name, addons) in [
        (&first[..], "tune.bas", "lowram,zonx,kempston"),
        (&version_1[..], "tune.bas", "lowram,zonx,kempston"),
        (&version_2[..], "big.bas", "topram,zonx,kempston"),
    ] {
        let mut zx81 = Emulator::load_state(state, &Options::default()).unwrap();
        let source = zx81.source().unwrap();
        assert_eq!((&*source.name, &source.path), (name, &None));
        assert!(path_in_old_state(state).unwrap().ends_with(name));
        zx81.reply("12").unwrap();
        assert_eq!(zx81.screen()[0], "42");
        assert_eq!(zx81.machine().fitted().to_string(), addons);
    }
}

/// Made by `zeddy version-3.bas --headless --with printer --input 1 --save-state`. It has a chunk
/// for each add-on that has any state, and must open for ever.
#[test]
fn a_version_3_file_plays_on_and_fits_from_its_past() {
    // The program asked for its card, which is the folder that it shares with the state.
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data/version-3.state");
    let mut zx81 = Emulator::open_state(path.as_ref(), &Options::default()).unwrap();
    assert_eq!(zx81.source().unwrap().name, "version-3.bas");
    zx81.reply("2").unwrap();
    assert_eq!(zx81.screen()[0], "42 3");
    let fitted = zx81.machine().fitted().to_string();
    assert_eq!(fitted, "lowram,chroma,zonx,kempston,zxpand,printer");
    assert_eq!(zx81.machine().paper().len(), 8);
}

#[test]
fn a_chunk_of_a_later_zeddy_is_refused_by_its_tag() {
    let good = Emulator::power_on(&Options::default())
        .unwrap()
        .save_state();
    let mut chunks = zeddy_addons::Chunks::from_bytes(&good[18..good.len() - 4]).unwrap();
    chunks.put("speech", &1);
    let contents = chunks.to_bytes();
    let length = (contents.len() as u32).to_le_bytes();
    let mut bytes = [&good[..14], &length, &contents].concat();
    bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
    let error = Emulator::load_state(&bytes, &Options::default()).err();
    assert_eq!(
        error.unwrap().to_string(),
        "it holds \"speech\", which this zeddy does not know; upgrade zeddy"
    );
}

#[test]
fn a_bad_state_file_is_refused_with_its_cause_and_left_alone() {
    let folder = Folder::new();
    let zeddy = |args: &[&str]| folder.zeddy_with(&[&["--headless"], args].concat());
    assert_eq!(zeddy(&["fifteen", "--save-state=good"]).status, 4);
    assert_eq!(zeddy(&["--state=good", "--input=0"]).screen()[23], "9/155");

    let good = std::fs::read(folder.path("good")).unwrap();
    let changed = |place: usize, bits: u8| {
        let mut bytes = good.clone();
        bytes[place] ^= bits;
        bytes
    };
    for (bytes, cause) in [
        (good[..5].to_vec(), "cut off"),
        (good[..good.len() - 1].to_vec(), "cut off"),
        (changed(20_000, 2), "altered"),
        (changed(12, 7), "version 4"),
        (b"10 PRINT".to_vec(), "not a saved state"),
        (Vec::new(), "not a saved state"),
    ] {
        std::fs::write(folder.path("bad"), &bytes).unwrap();
        let run = zeddy(&["--state=bad", "--save-state=bad"]);
        assert!(
            run.status == 1 && run.stderr.contains(cause),
            "{cause}: {}",
            run.stderr
        );
        assert!(std::fs::read(folder.path("bad")).unwrap() == bytes);
    }
}

#[test]
fn a_state_names_a_users_rom_and_does_not_hold_it() {
    let folder = Folder::new();
    let mut rom = zeddy_roms::IMAGE.to_vec();
    rom[0x1FF8] ^= 1;
    let checksum = format!("{:08x}", crc32fast::hash(&rom));
    std::fs::write(folder.path("rom"), &rom).unwrap();
    let options = Options::default().rom(folder.path("rom"));
    let state = Emulator::power_on(&options).unwrap().save_state();
    assert!(!state.windows(64).any(|bytes| bytes == &rom[0x100..0x140]));
    assert!(Emulator::load_state(&state, &options).is_ok());
    let error = Emulator::load_state(&state, &Options::default())
        .err()
        .unwrap();
    assert!(error.to_string().contains(&checksum), "{error}");
}

#[test]
fn an_altered_state_with_a_true_checksum_never_panics() {
    let mut zx81 = busy_machine("none,zonx,printer,chroma", true);
    run_for(&mut zx81, 5_000_000);
    let good = zx81.save_state();
    let mut rng = fastrand::Rng::with_seed(1);
    let firmware = HashSet::<&[u8]>::from_iter(zeddy_roms::IMAGE.windows(4));
    let end = good.len() - 4;
    // Most of a state is the firmware and empty RAM, where a change proves little.
    let is_telling = |&place: &usize| {
        let bytes = &good[place..][..4];
        bytes != [0; 4] && !firmware.contains(bytes)
    };
    let places = Vec::from_iter((0..end).filter(is_telling));
    let mut opened = 0;
    for _ in 0..600 {
        let mut bytes = good.clone();
        let place = places[rng.usize(..places.len())];
        bytes[place] = rng.u8(..);
        let checksum = crc32fast::hash(&bytes[..end]);
        bytes[end..].copy_from_slice(&checksum.to_le_bytes());
        if let Ok(mut resumed) = Emulator::load_state(&bytes, &Options::default()) {
            run_for(&mut resumed, 150_000);
            opened += 1;
        }
    }
    assert!(opened > 100);
}
