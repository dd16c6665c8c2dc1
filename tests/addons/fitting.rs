//! Fitting with no set-up: when it happens, when it must not, and that it changes nothing else.

use zeddy_machine::{Border, Input};
use zeddy_session::{Emulator, Options, Stop};

use crate::{RESULT, fitted, play, program, start, with};

const EVERY_KIND: [&str; 15] = [
    "wrx",
    "wrx-low",
    "udg",
    "chr128",
    "qs-chars",
    "chroma-by-code",
    "chroma-by-place",
    "m1not",
    "topram",
    "probe",
    "kempston",
    "zxpand",
    "zonx",
    "qs-sound.bas",
    "strays",
];

fn assert_same_machine(one: &Emulator, other: &Emulator) {
    assert_eq!(one.t_states(), other.t_states());
    assert_eq!(one.machine().cpu(), other.machine().cpu());
    assert!(one.memory() == other.memory());
}

#[test]
fn ordinary_programs_run_exactly_as_on_a_bare_machine() {
    let folder = tempfile::tempdir().unwrap();
    let listing = folder.path().join("pokes.bas");
    let text = "10 POKE 8192,1\n20 POKE 33792,1\n30 LET A=PEEK 8192\n40 FAST\n50 LPRINT A\n60 NEW";
    std::fs::write(&listing, text).unwrap();
    for path in [
        "fifteen".into(),
        program("strays"),
        program("pseudo"),
        program("beeper"),
        listing,
    ] {
        let [automatic, bare] = ["auto", "none"].map(|names| {
            let mut zx81 = Emulator::open(&path, &with(names)).unwrap();
            play(&mut zx81, 200);
            zx81
        });
        assert_eq!(fitted(&automatic), "none", "{}", path.display());
        assert_same_machine(&automatic, &bare);
    }
}

#[test]
fn a_replay_gives_the_machine_that_had_the_add_on_from_the_start() {
    // The first POKE is lost on a bare machine, long before there is any sign that it matters.
    let listing = "10 INPUT N\n20 POKE 9000,N\n30 INPUT M\n40 FOR I=1 TO 20\n50 POKE 12288+I,I\n\
                   60 NEXT I\n70 SAVE \"X\"\n80 PRINT PEEK 9000+M";
    let [mut automatic, named] = ["auto", "none,lowram"].map(|names| {
        let mut zx81 = Emulator::from_listing(listing, &with(names)).unwrap();
        zx81.reply("40").unwrap();
        assert_eq!(fitted(&zx81) == "none", names == "auto");
        assert!(matches!(zx81.reply("2").unwrap(), Stop::Report(_)));
        assert_eq!(zx81.screen()[0], "42");
        zx81
    });
    assert_same_machine(&automatic, &named);
    assert_eq!(automatic.input_log(), named.input_log());
    assert_eq!(
        crate::said(&mut automatic),
        ["fitted RAM at 8-16K (lowram), which the program uses"]
    );
}

#[test]
fn a_few_shapes_are_enough_once_they_are_shown() {
    // LD A,$30; LD I,A; RET
    let listing = "1 REM \\3E\\30\\ED\\47\\C9\n10 POKE 12288,255\n20 PAUSE 150\n30 RAND USR 16514";
    let mut zx81 = Emulator::from_listing(listing, &Options::default()).unwrap();
    zx81.run_frames(200).unwrap();
    assert_eq!(fitted(&zx81), "lowram,udg");
    assert_eq!(zx81.picture(Border::None).pixels[..256], [0; 256]);
}

#[test]
fn how_a_run_is_cut_and_watched_makes_no_difference() {
    for name in EVERY_KIND {
        let mut whole = start(name, &Options::default());
        let mut cut = whole.clone();
        let end = whole.t_states() + 3_000_000;
        while whole.advance(end).is_some() {}
        cut.machine_mut().set_drawing(true);
        cut.machine_mut().set_sound(true);
        while cut.t_states() < end {
            cut.advance(end.min(cut.t_states() + 9_973));
        }
        assert_eq!(cut.machine().state(), whole.machine().state(), "{name}");
        assert_eq!(crate::said(&mut cut), crate::said(&mut whole), "{name}");
    }
}

#[test]
fn a_saved_state_resumes_exactly_with_each_add_on() {
    for name in EVERY_KIND.into_iter().chain(["printer.bas"]) {
        let mut zx81 = start(name, &with("printer"));
        zx81.apply(Input::Joystick("up+fire".parse().unwrap()));
        play(&mut zx81, 30);
        let mut resumed = Emulator::load_state(&zx81.save_state(), &Options::default()).unwrap();
        play(&mut zx81, 30);
        play(&mut resumed, 30);
        assert_eq!(resumed.machine().state(), zx81.machine().state(), "{name}");
    }
}

#[test]
fn a_run_that_cannot_be_replayed_is_fitted_in_place_and_says_so() {
    let mut zx81 = start("chroma-by-code", &Options::default());
    // As a debugger does it: not through the log.
    zx81.machine_mut().apply(Input::Poke {
        address: RESULT as u16,
        bytes: vec![7],
    });
    zx81.run().unwrap();
    assert_eq!(
        (fitted(&zx81).as_str(), zx81.memory()[RESULT]),
        ("chroma", 7)
    );
    assert!(crate::said(&mut zx81)[0].ends_with("load it again --with chroma"));
}

#[test]
fn a_program_that_prints_with_no_printer_is_told_once_how_to_get_one() {
    let mut zx81 = start("printer.bas", &Options::default());
    zx81.run().unwrap();
    let notices = crate::said(&mut zx81);
    assert!(
        notices.len() == 1 && notices[0].contains("--printer"),
        "{notices:?}"
    );
    assert_eq!(fitted(&zx81), "none");
}
