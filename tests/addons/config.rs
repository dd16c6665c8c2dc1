//! The code with which the ZXpand's controller answers CONFIG, judged by what it does when run.

use zeddy_basic::{charset, sysvars, word_at};
use zeddy_machine::{Activity, Prompt};
use zeddy_session::{Emulator, Options, Registers};
use zeddy_test_support::Folder;

use crate::{play, with, with_board};

/// Gives the controller a CONFIG string by its ports, and puts the code that it answers with in the
/// printer's buffer, as the ZXpand's ROM does.
fn configure(zx81: &mut Emulator, text: &str) {
    const CODE: u8 = 2;
    let mut port = |port: u16, value: u8, instruction: u8| {
        // OUT (C),A or IN A,(C); RET
        zx81.poke(0x6000, &[0xED, instruction, 0xC9]);
        let (a, bc) = (value, port);
        let registers = Registers {
            a,
            bc,
            ..Registers::default()
        };
        zx81.call(0x6000, registers).unwrap().registers.a
    };
    let mut codes = charset::from_screen_text(text).unwrap();
    *codes.last_mut().unwrap() |= charset::INVERSE;
    port(0x0007, 0xFF, 0x79);
    for code in codes.into_iter().chain([0]) {
        port(0x4007, code, 0x79);
    }
    port(0xE007, 0, 0x79);
    let [status, kind, code @ ..] = [0; 32].map(|_| port(0x0007, 0, 0x78));
    assert_eq!((status, kind), (0x40, CODE));
    zx81.poke(sysvars::PRBUFF, &code);
}

fn assert_is_new(zx81: &mut Emulator, ramtop: u16) {
    play(zx81, 200);
    assert_eq!(
        zx81.machine().activity(),
        Activity::Waiting(Prompt::Command)
    );
    assert_eq!(word_at(zx81.memory(), sysvars::RAMTOP), ramtop);
    assert!((ramtop - 100..ramtop).contains(&zx81.machine().cpu().sp));
    assert!(zeddy_basic::program::area(zx81.memory()).is_empty());
}

#[test]
fn r_sets_ramtop_and_does_new() {
    let mut zx81 = Emulator::from_listing("10 REM", &with("zxpand")).unwrap();
    zx81.run().unwrap();
    configure(&mut zx81, "R=30123");
    zx81.type_text("RAND USR 16444\n").unwrap();
    assert_is_new(&mut zx81, 30123);
}

#[test]
fn x_turns_the_overlay_off_and_returns() {
    // Our firmware stands in for both ROMs, with a byte changed in each to tell them apart.
    let folder = Folder::new();
    for (name, mark) in [("rom", 1), ("overlay", 2)] {
        let mut image = zeddy_roms::IMAGE.to_vec();
        image[0x1FFF] = mark;
        folder.write(name, image);
    }
    let options = Options::default().rom(folder.path("rom"));
    let mut zx81 = Emulator::power_on(&options.board_rom(folder.path("overlay@zxpand"))).unwrap();
    let read_mark = |zx81: &mut Emulator| {
        // LD A,($1FFF); RET
        zx81.poke(0x6000, &[0x3A, 0xFF, 0x1F, 0xC9]);
        zx81.call(0x6000, Registers::default()).unwrap().registers.a
    };
    configure(&mut zx81, "X");
    assert_eq!(read_mark(&mut zx81), 2);
    zx81.call(sysvars::PRBUFF, Registers::default()).unwrap();
    assert_eq!(read_mark(&mut zx81), 1);
}

#[test]
#[ignore = "needs ZEDDY_ORIGINAL_ROM and ZEDDY_FAMILY_ROMS"]
fn x_and_r_work_with_board_roms_needs_data() {
    let options = with_board(Options::default(), "zx81.zxpand.ovl");
    let start = |text| {
        let listing = format!("#!unchecked\n10 LLIST \"{text}\"\n20 PRINT 42");
        Emulator::from_listing(&listing, &options).unwrap()
    };
    let mut zx81 = start("X");
    zx81.run().unwrap();
    assert_eq!(zx81.screen()[0], "42");
    assert!(zx81.machine().addons().zxpand_overlay().is_none());
    assert_is_new(&mut start("R=30123"), 30123);
}
