//! What is said of a program that expects another ROM, and what is not.

use zeddy_session::{Emulator, ErrorKind, Options};

use crate::{headless, on_original_rom};

const CALLS: [(u16, &str); 5] = [
    (8190, "ZXpand"),
    (8192, "Memotech"),
    (10240, "Quicksilva"),
    (11904, "dk'tronics"),
    (7700, "crashed"),
];

#[test]
fn a_call_that_the_original_rom_could_not_answer_names_the_hardware() {
    for (address, name) in CALLS {
        // Left to itself, zeddy answers the ZXpand's calls.
        let flags: &[&str] = if name == "ZXpand" {
            &["--with", "none"]
        } else {
            &[]
        };
        let run = headless(&format!("10 RAND USR {address}"), flags, "");
        assert!(
            run.status == 6 && run.stderr.contains(name),
            "{}",
            run.stderr
        );
        assert!(!run.stderr.contains("--rom"), "{}", run.stderr);
    }
}

#[test]
#[ignore = "needs the original ROM in ZEDDY_ORIGINAL_ROM"]
fn such_a_call_names_the_hardware_on_the_original_rom_too_needs_data() {
    let run = |address: u16| {
        let mut options = on_original_rom();
        options.addons.automatic = address != 8190;
        Emulator::from_listing(&format!("10 RAND USR {address}"), &options)?.run()
    };
    for (address, name) in CALLS {
        assert!(run(address).unwrap_err().to_string().contains(name));
    }
    // A RET that is no entry point of ours.
    assert!(run(0x02A8).is_ok());
}

#[test]
fn an_entry_point_may_be_called_at_its_echo() {
    let run = headless("10 PRINT 1\n20 RAND USR (8192+2602)\n30 PRINT 2", &[], "");
    assert_eq!((run.status, run.screen()[0]), (0, "2"));
}

#[test]
fn a_program_that_reads_the_roms_code_and_then_fails_is_told_of_rom() {
    for (listing, place) in [
        ("10 IF PEEK 2161<256 THEN STOP", "$0871"),
        ("10 LET A=PEEK 2161\n20 PAUSE 99\n30 RAND USR 0", "$0871"),
        // LD A,($0900); RST 0
        ("1 REM \\3A\\00\\09\\C7\n10 RAND USR 16514", "$0900"),
        // LD HL,$0A00; LD DE,$7000; LD BC,9; LDIR; RET
        (
            "1 REM \\21\\00\\0A\\11\\00\\70\\01\\09\\00\\ED\\B0\\C9\n10 RAND USR 16514\n20 PRINT X",
            "$0A00",
        ),
    ] {
        let told = headless(listing, &[], "").stderr;
        assert!(told.contains(place) && told.contains("--rom"), "{told}");
    }
}

#[test]
fn a_program_that_reads_only_tables_or_ends_well_is_not() {
    for listing in [
        "10 PRINT PEEK 2161",
        "10 PRINT PEEK 7700+PEEK 126+PEEK 300+PEEK 54+PEEK 16384\n20 STOP",
        // LD A,(HL); CALL $0A2A; RST 0
        "1 REM \\7E\\CD\\2A\\0A\\C7\n10 RAND USR 16514",
    ] {
        let told = headless(listing, &[], "").stderr;
        assert!(!told.contains("--rom"), "{told}");
    }
}

#[test]
fn only_a_program_that_prints_is_told_that_it_has_no_printer() {
    for (listing, prints) in [
        ("10 LPRINT 1", true),
        ("10 LPRINT 1;", true),
        ("10 COPY", true),
        // Small programs keep their own bytes in PR_CC.
        ("10 POKE 16440,7", false),
        // Into the middle of COPY.
        ("10 RAND USR 2167", false),
    ] {
        let told = headless(listing, &[], "").stderr;
        assert_eq!(told.contains("no printer"), prints, "{listing}: {told}");
    }
}

#[test]
fn a_saved_state_is_judged_by_the_entry_points_of_its_own_firmware() {
    let state = include_bytes!("../data/version-1.state");
    let old = Emulator::load_state(state, &Options::default()).unwrap();
    let new = Emulator::power_on(&Options::default()).unwrap();
    for (mut zx81, error) in [(old, Some(ErrorKind::NeedsOriginalRom)), (new, None)] {
        zx81.apply(zeddy_machine::Input::Break);
        zx81.run().unwrap();
        zx81.type_text("PRINT USR 3875\n").unwrap();
        zx81.run().unwrap();
        // $0F4B came with the second revision.
        zx81.type_text("PRINT USR 3915\n").unwrap();
        assert_eq!(zx81.run().err().map(|it| it.kind()), error);
    }
}
