//! A crash says where the code went and from where, and is never taken for a lack of hardware.

use zeddy_session::{Emulator, ErrorKind, Options, Ram};
use zeddy_test_support::Folder;

use crate::{fitted, on_original_rom, play, with};

/// Text whose codes, if they are run, write to 8-16K and move the stack there.
const TEXT: &str = "MAD LAD 6AA MISSED";

/// Runs `code` at 16514, with some text on the screen.
fn listing(code: &[u8], speed: &str) -> String {
    let code: String = code.iter().map(|byte| format!("\\{byte:02X}")).collect();
    format!("1 REM {code}\n5 {speed}\n10 PRINT \"{TEXT}\"\n20 RAND USR 16514")
}

/// Each way to go to `address`, and where its last instruction is.
fn ways_to(address: u16) -> [(Vec<u8>, u16); 4] {
    let [low, high] = address.to_le_bytes();
    [
        // LD BC,address; PUSH BC; RET
        (vec![0x01, low, high, 0xC5, 0xC9], 16518),
        // LD HL,address; JP (HL)
        (vec![0x21, low, high, 0xE9], 16517),
        // NOP; JP address
        (vec![0x00, 0xC3, low, high], 16515),
        // CALL address
        (vec![0xCD, low, high], 16514),
    ]
}

/// The error, once it is known that nothing is fitted then or later.
fn crash(listing: &str, options: &Options) -> String {
    let mut zx81 = Emulator::from_listing(listing, options).unwrap();
    let before = fitted(&zx81);
    let error = zx81.run().expect_err(listing);
    assert_eq!(error.kind(), ErrorKind::Reset, "{listing}: {error}");
    play(&mut zx81, 10);
    assert_eq!(fitted(&zx81), before, "{listing}");
    error.to_string()
}

fn check_crashes(options: Options) {
    let options = options.timeout_seconds(10);
    let places = [
        (
            options.clone(),
            &[0x1E10, 0x2100, 0x2900, 0x3456, 0x6000, 0x7E00, 0xE000][..],
        ),
        (options.clone().ram(Ram::K56), &[0x2100, 0x6000]),
        (options.clone().ram(Ram::K2), &[0x4600]),
    ];
    for speed in ["SLOW", "FAST"] {
        for (options, addresses) in &places {
            for &address in *addresses {
                for (code, from) in ways_to(address) {
                    let error = crash(&listing(&code, speed), options);
                    let wanted = format!(
                        "it jumped to ${address:04X} ({address}), where there is no code, from ${from:04X}"
                    );
                    assert!(error.contains(&wanted), "{speed} {code:02X?}: {error}");
                }
            }
        }
        // LD HL,(D_FILE); INC HL; JP (HL)
        let error = crash(&listing(&[0x2A, 0x0C, 0x40, 0x23, 0xE9], speed), &options);
        assert!(error.contains("in the display file, from $4086"), "{error}");
    }
    // A board is named only for a call to one of its routines.
    for address in [0x2000, 0x2800, 0x9000] {
        let error = crash(&listing(&ways_to(address)[0].0, "SLOW"), &options);
        assert!(error.ends_with("no code, from $4086 (16518)"), "{error}");
    }
    let error = crash("10 RAND USR 30000", &options);
    assert!(
        error.ends_with("$7530 (30000), where there is no code, from the USR in line 10"),
        "{error}"
    );
    let error = crash(&listing(&ways_to(0)[0].0, "SLOW"), &options);
    assert!(
        error.ends_with("reset the machine at line 20, from $4086 (16518)"),
        "{error}"
    );
}

#[test]
fn a_jump_to_where_there_is_no_code_is_a_crash() {
    check_crashes(Options::default());
}

#[test]
#[ignore = "needs ZEDDY_ORIGINAL_ROM"]
fn it_is_a_crash_on_the_original_rom_too_needs_data() {
    check_crashes(on_original_rom(Options::default()));
}

#[test]
fn a_forgotten_pop_ends_the_command_with_status_6() {
    let folder = Folder::new();
    folder.write("nopop.p", include_bytes!("data/nopop.p"));
    let run = folder.run("nopop.p").ends_with(6);
    assert_eq!(
        run.stderr.trim_end(),
        "zeddy: the program has crashed: it jumped to $2100 (8448), where there is no code, from $408A (16522)"
    );
}

#[test]
fn a_stray_write_before_a_crash_asks_for_no_ram() {
    // LD ($3000),A; JP $2100
    let code = [0x32, 0x00, 0x30, 0xC3, 0x00, 0x21];
    assert!(crash(&listing(&code, "SLOW"), &with("auto")).contains("$2100"));
}

#[test]
fn code_that_is_really_there_is_no_crash() {
    // LD A,$C9; LD ($2100),A; LD BC,42; LD HL,$2100; PUSH HL; RET
    let by_return = r"1 REM \3E\C9\32\00\21\01\2A\00\21\00\21\E5\C9";
    for (listing, shown, addons) in [
        (format!("{by_return}\n10 PRINT USR 16514"), "42", "lowram"),
        ("10 POKE 8192,201\n20 PRINT USR 8192".into(), "8192", "lowram"),
        // It slides through empty RAM to its code.
        ("10 POKE 30000,201\n20 PRINT USR 28000".into(), "28000", "none"),
        ("5 FAST\n10 LET D=PEEK 16396+256*PEEK 16397+99\n20 POKE D,201\n30 LET A=USR D-D\n40 POKE D,0\n50 PRINT A".into(), "0", "none"),
    ] {
        let mut zx81 = Emulator::from_listing(&listing, &with("auto")).unwrap();
        zx81.run().unwrap();
        assert_eq!((&*zx81.screen()[0], &*fitted(&zx81)), (shown, addons));
    }
}

#[test]
fn add_ons_fit_themselves_again_once_a_crash_is_over() {
    // LD BC,$2000; PUSH BC; RET, where the ROM's echo resets the machine.
    let listing = listing(&ways_to(0x2000)[0].0, "SLOW");
    let mut zx81 = Emulator::from_listing(&listing, &with("auto")).unwrap();
    play(&mut zx81, 300);
    zx81.type_text("10 POKE 8192,201\n20 PRINT USR 8192\nRUN\n")
        .unwrap();
    zx81.run().unwrap();
    assert_eq!((&*zx81.screen()[0], &*fitted(&zx81)), ("8192", "lowram"));
}
