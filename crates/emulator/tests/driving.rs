//! Running to goals and calling routines.
#![allow(clippy::disallowed_methods, reason = "it uses the disk itself")]

use zeddy_emulator::{Emulator, ErrorKind, Options, Registers};

const ROUTINE: u16 = 0x7000;
/// ADD HL,DE and RET: 11 and 10 T-states.
const ADD: [u8; 2] = [0x19, 0xC9];

fn start(listing: &str) -> Emulator {
    Emulator::from_listing(listing, &Options::default().timeout_seconds(20)).unwrap()
}

#[test]
fn a_run_stops_before_a_line_each_time_it_comes_round() {
    let mut zx81 = start("10 FOR I=1 TO 3\n20 LET A=I\n30 NEXT I");
    zx81.run_until_line(10).unwrap();
    assert_eq!(zx81.number("I"), None);
    zx81.run_until_line(20).unwrap();
    zx81.run_until_line(20).unwrap();
    assert_eq!((zx81.number("I"), zx81.number("A")), (Some(2.0), Some(1.0)));
}

#[test]
fn the_first_line_of_a_program_that_starts_itself_can_be_run_to() {
    let mut zx81 = start("#!basic-start=10\n10 LET A=1");
    zx81.run_until_line(10).unwrap();
    assert_eq!(zx81.number("A"), None);
}

#[test]
fn text_is_seen_however_briefly_it_shows_and_with_its_statement_finished() {
    let mut zx81 = start("10 FAST\n20 PRINT \"SCORE \";SQR 2\n30 CLS\n40 GOTO 40");
    zx81.run_until_text("SCORE").unwrap();
    assert_eq!(zx81.screen()[0], "SCORE 1.4142136");
}

#[test]
fn a_goal_that_is_never_reached_is_an_error_that_says_why() {
    let ended = start("10 PRINT 1").run_until_text("NEVER").unwrap_err();
    assert_eq!(ended.kind(), ErrorKind::Stopped);
    assert!(ended.to_string().contains("report 0/10"), "{ended}");
    let looping = start("10 GOTO 10").run_until_line(20).unwrap_err();
    assert_eq!(looping.kind(), ErrorKind::Timeout);
    assert!(
        looping.to_string().ends_with("running at line 10"),
        "{looping}"
    );
}

#[test]
fn a_run_stops_at_an_address() {
    let mut zx81 = start(&format!("10 LET A=1\n20 RAND USR {ROUTINE}\n30 LET A=2"));
    zx81.poke(ROUTINE, &ADD);
    zx81.run_until_address(ROUTINE + 1).unwrap();
    assert_eq!((zx81.line(), zx81.number("A")), (Some(20), Some(1.0)));
}

#[test]
fn a_routine_that_does_not_return_is_an_error() {
    for (code, kind) in [
        ([0x18, 0xFE], ErrorKind::Timeout),
        ([0xCF, 0x0A], ErrorKind::Stopped),
    ] {
        let mut zx81 = start("10 GOTO 10");
        zx81.poke(ROUTINE, &code);
        assert_eq!(
            zx81.call(ROUTINE, Registers::default()).unwrap_err().kind(),
            kind
        );
    }
}

#[test]
fn a_test_can_name_addresses_fit_add_ons_and_keep_states() -> Result<(), zeddy_emulator::Error> {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("a.sym"), "stick EQU 04082H\n").unwrap();
    let stick = zeddy_emulator::Symbols::read(&folder.path().join("a.sym"))?
        .address("stick")
        .unwrap();
    // IN A,($1F); RET
    let listing = "1 REM \\DB\\1F\\C9\n2 PLOT 1,43";
    let options = Options::default().addons("none,kempston")?;
    let mut zx81 = Emulator::from_listing(listing, &options)?;
    zx81.run()?;
    zx81.hold_joystick("fire")?;
    assert_eq!(zx81.call(stick, Registers::default())?.registers.a, 0x10);
    assert_eq!(zx81.addons(), ["kempston"]);
    assert_eq!(
        Options::default().addons("toaster").unwrap_err().kind(),
        ErrorKind::Argument
    );

    // A ROM of the user's is not kept in a state, so it must be given again.
    let mut rom = zx81.memory()[..0x2000].to_vec();
    rom[0x1E41] ^= 1;
    let options = options.rom_bytes(&rom);
    let mut zx81 = Emulator::from_listing(listing, &options)?;
    zx81.run()?;
    let state = zx81.save_state();
    assert!(Emulator::load_state(&state, &Options::default()).is_err());
    let resumed = Emulator::load_state(&state, &options)?;
    let pixels = resumed.pixels();
    assert_eq!(resumed.memory()[..0x2000], rom);
    assert_eq!((pixels.len(), pixels[0].len()), (192, 256));
    assert_eq!(pixels[3][3..9], [0xFFFFFF, 0, 0, 0, 0, 0xFFFFFF]);
    assert!(Emulator::power_on(&options.rom_bytes(&[0; 100])).is_err());
    Ok(())
}

#[test]
fn an_error_words_its_remedy_as_a_method() {
    let small = Options::default().ram(zeddy_emulator::Ram::K1);
    let refused = Emulator::open("fifteen", &small).err().unwrap().to_string();
    assert!(
        refused.ends_with("; use `Options::ram(Ram::K16)`"),
        "{refused}"
    );
    let stopped = start("10 RAND USR 7000").run().unwrap_err().to_string();
    assert!(
        stopped.ends_with("; run it with `Options::rom`"),
        "{stopped}"
    );
}
