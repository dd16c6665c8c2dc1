//! RAM and RAMTOP: what fits itself, what is asked for, and the advice when neither is enough.

use zeddy_session::{Emulator, ErrorKind, Options, Ram};
use zeddy_test_support::Folder;

use crate::{RESULT, fitted, on_original_rom, play, start, with, zeddy};

const SHOW_RAMTOP: &str = "9000 PRINT PEEK 16388+256*PEEK 16389";

fn run(listing: &str, options: &Options) -> Emulator {
    let mut zx81 = Emulator::from_listing(listing, options).unwrap();
    zx81.run().unwrap();
    zx81
}

#[test]
fn a_table_at_48k_gets_48k_though_its_first_bytes_crash_a_smaller_machine() {
    let mut zx81 = start("topram", &Options::default());
    zx81.run().unwrap();
    assert_eq!(zx81.memory()[RESULT], 0xC3 ^ 0xFF);
    assert_eq!(
        crate::said(&mut zx81),
        ["fitted RAM at 32-64K (topram), which the program uses"]
    );
    let mut chosen = start("topram", &Options::default().ram(Ram::K32));
    play(&mut chosen, 20);
    assert_eq!(fitted(&chosen), "none");
}

#[test]
fn a_poke_at_48k_gets_ram_only_if_it_is_read_from_there() {
    for (peek, answer, addons) in [(60000, "7", "topram"), (27232, "9", "none")] {
        let listing = format!("10 POKE 60000,7\n20 POKE 27232,9\n30 PRINT PEEK {peek}");
        let zx81 = run(&listing, &Options::default());
        assert_eq!((&*zx81.screen()[0], &*fitted(&zx81)), (answer, addons));
    }
    let mirror = run("10 POKE 60000,7\n20 PRINT PEEK 27232", &Options::default());
    assert_eq!(mirror.screen()[0], "7");
}

#[test]
fn a_program_that_gives_up_for_want_of_ram_gets_it() {
    let mut zx81 = start("probe", &Options::default());
    zx81.run().unwrap();
    assert_eq!((zx81.memory()[RESULT], &*fitted(&zx81)), (32, "highram"));

    let test = "10 POKE 40000,42\n20 IF PEEK 40000=42 THEN GOTO 50\n";
    for (otherwise, shown) in [("NOT ENOUGH MEMORY", "LARGE"), ("SMALL", "SMALL")] {
        let listing = format!("{test}30 PRINT \"{otherwise}\"\n40 STOP\n50 PRINT \"LARGE\"");
        assert_eq!(run(&listing, &Options::default()).screen()[0], shown);
    }
}

/// A loader, and beside it a second part of this many kilobytes that shows RAMTOP.
fn write_two_parts(folder: &Folder, kilobytes: usize) -> std::path::PathBuf {
    let line = |number| format!("{number} REM {}\n", "X".repeat(250));
    let remarks: String = (1..=kilobytes * 4).map(line).collect();
    let second = format!("#!basic-start=9000\n{remarks}{SHOW_RAMTOP}");
    std::fs::write(folder.path("second.bas"), second).unwrap();
    let loader = folder.path("loader.bas");
    std::fs::write(&loader, "10 INPUT A$\n20 LOAD A$").unwrap();
    loader
}

#[test]
fn a_second_part_gets_the_ram_and_the_ramtop_that_it_needs() {
    let folder = Folder::new();
    for (kilobytes, options, size, ramtop) in [
        (20, Options::default(), 32, "49152"),
        (20, Options::default().ram(Ram::K48), 48, "65535"),
        (20, with("none").ram(Ram::K32), 32, "49152"),
    ] {
        let loader = write_two_parts(&folder, kilobytes);
        let mut zx81 = Emulator::open(&loader, &options).unwrap();
        zx81.reply("SECOND").unwrap();
        assert_eq!(zx81.screen()[0], ramtop);
        let notice =
            format!("fitted {size}K of RAM with RAMTOP at {ramtop}, which \"SECOND\" needs");
        assert_eq!(crate::said(&mut zx81)[1..], [notice]);
    }
}

#[test]
fn a_second_part_that_may_not_have_more_names_the_options() {
    let folder = Folder::new();
    let loader = write_two_parts(&folder, 20);
    for options in [
        with("none"),
        Options::default().ram(Ram::K16),
        Options::default().ram(Ram::K32).ramtop(30000),
    ] {
        let mut zx81 = Emulator::open(&loader, &options).unwrap();
        let error = zx81.reply("SECOND").unwrap_err();
        let error = error.notice().worded(zeddy_cli::as_flag);
        assert!(error.ends_with("use --ram 32k --ramtop 49152"), "{error}");
    }
}

fn check_ramtop(options: &Options) {
    for (ramtop, ram) in [(20000, Ram::K16), (40000, Ram::K32), (65535, Ram::K48)] {
        for real_tape in [false, true] {
            let mut options = options.clone().ramtop(ramtop);
            options.real_tape = real_tape;
            let zx81 = run(SHOW_RAMTOP, &options);
            assert_eq!(zx81.screen()[0], ramtop.to_string());
            assert_eq!(zx81.machine().ram(), ram);
            assert!((ramtop - 100..ramtop).contains(&zx81.machine().cpu().sp));
        }
        let mut zx81 = Emulator::power_on(&options.clone().ramtop(ramtop)).unwrap();
        zx81.type_text(&format!("{}\n", &SHOW_RAMTOP[5..])).unwrap();
        zx81.run().unwrap();
        assert_eq!(zx81.screen()[0], ramtop.to_string());
    }
}

#[test]
fn ramtop_is_as_poke_and_new_would_leave_it() {
    check_ramtop(&Options::default());
}

#[test]
#[ignore = "needs ZEDDY_ORIGINAL_ROM"]
fn ramtop_is_set_on_the_original_rom_needs_data() {
    check_ramtop(&on_original_rom(Options::default()));
}

#[test]
fn a_ramtop_that_cannot_be_is_refused_with_one_that_can() {
    let refusal = |options: Options| {
        let error = Emulator::open("fifteen", &options).err().unwrap();
        assert_eq!(error.kind(), ErrorKind::Argument);
        error.notice().worded(zeddy_cli::as_flag)
    };
    let high = refusal(Options::default().ram(Ram::K16).ramtop(32769));
    assert!(high.ends_with("use --ram 32k"), "{high}");
    let low = refusal(Options::default().ramtop(0));
    let (_, least) = low.trim_end_matches(" or more").rsplit_once(' ').unwrap();
    assert!(
        Emulator::open(
            "fifteen",
            &Options::default().ramtop(least.parse().unwrap())
        )
        .is_ok()
    );
}

#[test]
fn the_options_that_are_advised_make_the_program_run() {
    let cases = [
        ("10 DIM A(4000)", "", "--ram 32k --ramtop 49152"),
        ("10 DIM A(8000)", "", "--ram 48k --ramtop 65535"),
        ("10 DIM A(400)", "--ram=2k", "--ram 16k"),
        ("10 IF PEEK 16389>103 THEN STOP", "", "--ramtop 26368"),
        ("10 IF PEEK 16389>=104 THEN STOP", "", "--ramtop 26368"),
        (
            "10 IF PEEK 16388+256*PEEK 16389=31744 THEN GOTO 40\n20 PRINT \"NO\"\n30 STOP",
            "",
            "--ramtop 31744",
        ),
        (
            "10 LET T=PEEK 16389\n20 IF T>200 THEN GOTO 90\n30 PRINT \"48K RAM NEEDED\"\n40 STOP",
            "",
            "--ram 48k --ramtop 65535",
        ),
        (
            "10 POKE 28000,201\n20 FOR A=32767 TO 32700 STEP -1\n30 POKE A,0\n40 NEXT A\n50 RAND USR 28000",
            "",
            "--ramtop 28000",
        ),
    ];
    let folder = Folder::new();
    let path = folder.path("case.bas");
    for (listing, first_options, advice) in cases {
        std::fs::write(&path, format!("{listing}\n90 PRINT \"RAN\"")).unwrap();
        let run = |options: &str| {
            let mut command = zeddy(&folder, path.to_str().unwrap());
            command
                .args(["--headless", "--timeout=20"])
                .args(options.split_whitespace());
            let output = command.output().unwrap();
            [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap())
        };
        let [_, said] = run(first_options);
        assert!(
            said.contains(&format!("try {advice}\n")),
            "{listing}: {said}"
        );
        let [screen, said] = run(advice);
        assert!(screen.starts_with("RAN"), "{listing}: {said}");
        assert_eq!(said, "");
    }
}

#[test]
fn ramtop_is_carried_by_a_recording_and_by_a_saved_state() {
    let folder = Folder::new();
    let path = folder.path("top.bas");
    std::fs::write(&path, format!("10 INPUT A\n{SHOW_RAMTOP}")).unwrap();
    let mut record = zeddy(&folder, path.to_str().unwrap());
    record.args("--headless --input 1 --ramtop 0x9000 --record top.toml".split(' '));
    assert!(record.output().unwrap().status.success());
    let scenario = std::fs::read_to_string(folder.path("top.toml")).unwrap();
    assert!(scenario.contains("ramtop = 36864\n"), "{scenario}");
    folder.zeddy("test").ends_with(0);

    let mut zx81 = Emulator::open(&path, &Options::default().ramtop(36864)).unwrap();
    zx81.run().unwrap();
    let mut resumed = Emulator::load_state(&zx81.save_state(), &Options::default()).unwrap();
    resumed.reply("1").unwrap();
    assert_eq!(resumed.screen()[0], "36864");
}
