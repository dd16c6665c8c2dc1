//! Files that hold a whole machine: saved states, and EightyOne's snapshots.

use zeddy_session::{Emulator, Options};
use zeddy_test_support::data;
use zeddy_z80::Pair;

use crate::folder::Folder;

/// Waits in a subroutine, within a loop, with text on the screen.
const WAITING: &str = "10 PRINT \"SO FAR\"\n20 FOR I=1 TO 2\n30 GOSUB 100\n40 NEXT I\n50 PRINT \"END\"\n60 STOP\n\
    100 INPUT N\n110 PRINT N*I\n120 RETURN";
const REST_OF_RUN: &str = "SO FAR\n5\n14\nEND\n";

/// The machine in EightyOne's words, at a moment when its display is being started.
fn z81_of(listing: &str, options: &Options) -> String {
    let mut zx81 = Emulator::from_listing(listing, options).unwrap();
    zx81.run_frames(100).unwrap();
    while zx81.machine().cpu().pc != 0x66 {
        zx81.machine_mut().step(&mut ());
    }
    let cpu = zx81.machine().cpu();
    let mut text = "[MACHINE]\r\nMODEL ZX81\r\n[CPU]\r\n".to_owned();
    for (name, pair) in [
        ("AF", Pair::AF),
        ("BC", Pair::BC),
        ("DE", Pair::DE),
        ("HL", Pair::HL),
    ] {
        let (main, alternate) = (cpu.main.pair(pair), cpu.alternate.pair(pair));
        text += &format!("{name} {main:04X}    {name}_ {alternate:04X}\r\n");
    }
    let (sp, ix, r) = (cpu.sp, cpu.ix, cpu.r());
    text += &format!("PC 0066 SP {sp:04X} IX {ix:04X} IY 4000 IR 1E{r:02X} IM 01\r\n");
    text += "[ZX81]\r\nNMI 01 SYNC 01 LINE 000\r\n[MEMORY]\r\nMEMRANGE 4000 7FFF\r\n";
    for run in zx81.memory()[0x4000..0x8000].chunk_by(u8::eq) {
        text += &format!("*{:04X} {:02X} ", run.len(), run[0]);
    }
    text + "\r\n[EOF]\r\n"
}

#[test]
fn a_state_is_resumed_when_it_is_named_as_the_program() {
    let folder = Folder::new();
    folder.write("a.bas", WAITING);
    folder
        .run("a.bas --input 5 --save-state game.state")
        .ends_with(4);
    let resumed = folder.run("game.state --input 7").ends_with(0).stdout;
    assert!(resumed.starts_with(REST_OF_RUN), "{resumed}");
    assert!(
        folder
            .zeddy("list game.state")
            .ends_with(0)
            .stdout
            .contains("100 INPUT N\n")
    );
    let state = folder.read("game.state");
    folder.write("game.state", &state[..state.len() / 2]);
    folder
        .run("game.state")
        .ends_with(1)
        .says("this saved state is cut off");
}

#[test]
fn a_snapshot_is_listed_and_converted() {
    let folder = Folder::new();
    let snapshot = include_str!("data/snap.z81");
    folder.write("a.z81", snapshot);
    let listed = folder.zeddy("list a.z81").ends_with(0).stdout;
    assert!(listed.starts_with("10 PRINT \"RED FOX\"\n"), "{listed}");
    folder.zeddy("convert a.z81 a.p").ends_with(0);
    folder.run("a.p").shows("RED FOX");
    for (text, cause) in [
        (&snapshot[..400], "cut off"),
        (&snapshot[..100], "no MEMRANGE"),
        (&snapshot.replace("MODEL ZX81", "MODEL LAMBDA"), "LAMBDA"),
    ] {
        folder.write("a.z81", text);
        folder.zeddy("list a.z81").ends_with(1).says(cause);
    }
}

#[test]
fn a_snapshot_goes_on_from_its_line_with_its_screen_variables_and_gosubs() {
    let folder = Folder::new();
    folder.write("a.z81", z81_of(WAITING, &Options::default()));
    let resumed = folder
        .run("a.z81 --input 5 --input 7")
        .ends_with(0)
        .says("start of line 100");
    assert!(
        resumed.stdout.starts_with(REST_OF_RUN),
        "{}",
        resumed.stdout
    );

    folder.write("b.z81", z81_of("10 PRINT \"OVER\"", &Options::default()));
    folder.run("b.z81").shows("OVER").says("was not running");
}

#[test]
fn a_snapshot_gets_the_boards_that_are_named_and_keeps_its_ramtop() {
    let folder = Folder::new();
    let listing = "10 INPUT A\n20 PRINT PEEK A;\" \";PEEK 16389";
    folder.write("a.z81", z81_of(listing, &Options::default()));
    folder.write("board.rom", [77; 2048]);
    folder
        .run("a.z81 --board-rom board.rom@8192 --ramtop 30000 --input 8192")
        .shows("77 128")
        .says("keeps its own RAMTOP");
}

#[test]
#[ignore = "needs Sinclair's ROM in ZEDDY_ORIGINAL_ROM"]
fn a_snapshot_of_the_original_goes_on_exactly_on_it_and_from_its_line_on_ours_needs_data() {
    let rom = std::fs::read(data::original_rom()).unwrap();
    let folder = Folder::new();
    folder.write("zx81.rom", rom);
    let options = Options::default().rom(folder.path("zx81.rom"));
    folder.write("a.z81", z81_of(WAITING, &options));
    for rom in ["--rom zx81.rom", ""] {
        let resumed = folder
            .run(&format!("a.z81 --input 5 --input 7 {rom}"))
            .ends_with(0);
        assert!(
            resumed.stdout.starts_with(REST_OF_RUN),
            "{}",
            resumed.stdout
        );
        assert_eq!(resumed.stderr.contains("start of line"), rom.is_empty());
    }
    folder.write(
        "b.z81",
        z81_of(
            "10 FOR I=1 TO 200\n20 LET S=I\n30 NEXT I\n40 PRINT S",
            &options,
        ),
    );
    folder.run("b.z81 --rom zx81.rom").shows("200");
}

const ZXPAND: &str = include_str!("data/zxpand.z81");

#[test]
fn a_snapshot_with_a_zxpand_keeps_its_ram_at_8k() {
    let folder = Folder::new();
    folder.write("a.z81", ZXPAND);
    let run = folder.run("a.z81").shows("170");
    assert!(!run.stderr.contains("missing"), "{run:?}");
}

#[test]
fn a_snapshot_with_a_wrong_number_is_refused_with_its_line() {
    let folder = Folder::new();
    for (right, wrong, cause) in [
        (
            "PC 0676",
            "PC 06Z6",
            "line 5 has `06Z6` where the hexadecimal value of PC",
        ),
        ("IY  4000", "IY  14000", "line 6 has `14000`"),
        ("ZXPAND 01", "ZXPAND O1", "`O1`"),
        ("AA FF C0", "AA FG C0", "line 20 has `FG` where a byte"),
        ("*2000 AA", "*2O00 AA", "line 20 has `*2O00`"),
        ("PC 0676", "", "no PC"),
    ] {
        folder.write("a.z81", ZXPAND.replace(right, wrong));
        folder.run("a.z81").ends_with(1).says(cause);
    }
}

#[test]
fn a_snapshot_says_which_of_its_boards_is_missing() {
    let folder = Folder::new();
    let with = |heading: &str, name: &str| {
        let plain = ZXPAND.replace("ZXPAND 01", "ZXPAND 00");
        plain.replace("[EOF]", &format!("[{heading}]\n{name}\n[EOF]"))
    };
    for (heading, name, texts) in [
        ("HIGH_RESOLUTION", "TYPE G007", ["G007", "--board-rom"]),
        ("INTERFACES", "MEMOCALC 01", ["Memocalc", "--board-rom"]),
        ("SPEECH", "TYPE Parrot", ["PARROT", "missing"]),
    ] {
        folder.write("a.z81", with(heading, name));
        folder.run("a.z81").assert(0, &texts);
    }
    folder.write("a.z81", with("CHR$_GENERATOR", "TYPE dk'tronics"));
    folder.write("dk.rom", [0; 4096]);
    folder.run("a.z81").says("missing");
    let run = folder
        .run("a.z81 --board-rom dk.rom@dktronics")
        .ends_with(0);
    assert!(!run.stderr.contains("missing"), "{run:?}");
}
