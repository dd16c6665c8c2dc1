//! The ZXpand's card: its calls, LOAD and SAVE, and what a program may do to the folder.

use std::fs;
use std::path::{Path, PathBuf};

use zeddy_basic::charset;
use zeddy_machine::Input;
use zeddy_session::files::{Files, MemoryFiles};
use zeddy_session::{Emulator, Options, Registers, Stop};
use zeddy_test_support::Folder;

use crate::{fitted, on_original_rom, with, with_board, zeddy};

const DONE: u8 = 0x40;
const NO_FILE: u8 = 0x44;
const NO_FOLDER: u8 = 0x45;
const DENIED: u8 = 0x47;
const READ_ONLY: u8 = 0x4A;
const FOLDER_PORT: u16 = 0x6007;
const FILE_PORT: u16 = 0x8007;
const CONTROL_PORT: u16 = 0xE007;
const OPEN: u8 = 0;
const CREATE: u8 = 1;
const RENAME: u8 = 0xE0;
const DELETE: u8 = 0xF0;
const TEXT: u16 = 0x6000;

/// A folder called `card`, with a file of the user's in it and another beside it.
struct Card(Folder);

impl Card {
    fn new() -> Self {
        let card = Self(Folder::new());
        fs::create_dir_all(card.path("sub")).unwrap();
        fs::write(card.path("data.bin"), [1, 2, 3]).unwrap();
        fs::write(card.path("../secret.bin"), [9]).unwrap();
        card
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.root().join("card").join(name)
    }

    fn read(&self, name: &str) -> Option<Vec<u8>> {
        fs::read(self.path(name)).ok()
    }

    fn options(&self) -> Options {
        Options::default().card(self.path(""))
    }

    /// Runs a listing that is in the folder under this name.
    fn run(&self, name: &str, listing: &str, options: &Options) -> Emulator {
        fs::write(self.path(name), listing).unwrap();
        let mut zx81 = Emulator::open(self.path(name), options).unwrap();
        zx81.run().unwrap();
        zx81
    }

    fn idle(&self, options: &Options) -> Emulator {
        self.run("idle.bas", "10 REM", options)
    }
}

fn call(zx81: &mut Emulator, address: u16, a: u8, bc: u16, length: u8) -> Registers {
    let (de, hl) = (TEXT, length.into());
    let registers = Registers {
        a,
        f: 0,
        bc,
        de,
        hl,
    };
    zx81.call(address, registers).unwrap().registers
}

fn put_text(zx81: &mut Emulator, text: &str) {
    let mut codes = charset::from_screen_text(text).unwrap();
    *codes.last_mut().unwrap() |= charset::INVERSE;
    zx81.poke(TEXT, &codes);
}

/// Writes to a port, and gives the answer.
fn command(zx81: &mut Emulator, port: u16, value: u8) -> u8 {
    const CODE: u16 = 0x5F00;
    // OUT (C),A; JP $1FF6
    zx81.poke(CODE, &[0xED, 0x79, 0xC3, 0xF6, 0x1F]);
    call(zx81, CODE, value, port, 0).a
}

fn named_command(zx81: &mut Emulator, port: u16, value: u8, name: &str) -> u8 {
    put_text(zx81, name);
    call(zx81, 0x1FFA, 0, 0, 0);
    command(zx81, port, value)
}

fn take(zx81: &mut Emulator, count: u8) -> Vec<u8> {
    call(zx81, 0x1FFC, 0, 0, count);
    zx81.memory()[TEXT.into()..][..count.into()].to_vec()
}

#[test]
fn an_e_after_the_name_makes_a_block_512_bytes() {
    const READ_PORT: u16 = 0xA007;
    let card = Card::new();
    fs::write(
        card.path("long.bin"),
        [[1; 256], [2; 256], [3; 256]].concat(),
    )
    .unwrap();
    let zx81 = &mut card.idle(&card.options());
    for (name, second_block) in [("LONG.BIN;E", 3), ("LONG.BIN", 2)] {
        assert_eq!(named_command(zx81, FILE_PORT, OPEN, name), DONE);
        command(zx81, READ_PORT, 0);
        *zx81 = Emulator::load_state(&zx81.save_state(), &card.options()).unwrap();
        command(zx81, READ_PORT, 0);
        assert_eq!(take(zx81, 1), [second_block]);
    }
}

fn list(zx81: &mut Emulator, folder: &str) -> Vec<String> {
    assert_eq!(named_command(zx81, FOLDER_PORT, 0, folder), DONE);
    let next = || {
        let codes = (command(zx81, FOLDER_PORT, 0xFF) == DONE).then(|| take(zx81, 16))?;
        Some(charset::to_text(
            codes.split(|&code| code == 0).next().unwrap(),
        ))
    };
    std::iter::from_fn(next).collect()
}

/// Every call, which must do the same whoever's code it is.
fn check_calls(options: impl Fn(Options) -> Options) {
    let card = Card::new();
    fs::write(card.path("sub/a long name.p"), "").unwrap();
    let zx81 = &mut card.idle(&options(card.options()));
    zx81.apply(Input::Joystick("up+fire".parse().unwrap()));
    assert_eq!(call(zx81, 0x1FFE, 0, 0xFFFF, 0).bc, 0x77);

    assert_eq!(list(zx81, "/"), ["<SUB>", "DATA.BIN", "IDLE.BAS"]);
    assert_eq!(list(zx81, "*.B?N"), ["DATA.BIN"]);
    assert_eq!(list(zx81, "SUB"), ["<..>", "ALONGN-1.P"]);

    assert_eq!(named_command(zx81, FILE_PORT, OPEN, "DATA.BIN;258"), DONE);
    assert_eq!(take(zx81, 10), [3, 0, 2, 1, 0, 0, 3, 0, 0, 0]);
    assert_eq!(command(zx81, 0xA007, 2), DONE);
    assert_eq!(take(zx81, 2), [1, 2]);
    assert_eq!(named_command(zx81, FILE_PORT, OPEN, "NONE"), NO_FILE);

    zx81.poke(30000, &[7; 300]);
    for (a, name) in [(0x80, "SUB/NEW.BIN;30000,300"), (0, "SUB/NEW.BIN;29000")] {
        put_text(zx81, name);
        call(zx81, 0x1FF8, a, 0, 0);
    }
    assert_eq!(zx81.memory()[29000..29301], [&[7; 300][..], &[0]].concat());
    zx81.run_frames(2).unwrap();
    assert_eq!(card.read("sub/NEW.BIN").unwrap(), [7; 300]);
    put_text(zx81, "SUB/NEW.BIN");
    call(zx81, 0x1FF8, 1, 0, 0);
    zx81.run_frames(2).unwrap();
    assert_eq!(card.read("sub/NEW.BIN"), None);

    for string in ["OPEN FILE DATA.BIN", "GET FILE *28000"] {
        put_text(zx81, string);
        call(zx81, 0x1FF2, 0, 0, 0);
    }
    assert_eq!(zx81.memory()[16445..16447], [DONE, 3]);
    assert_eq!(zx81.memory()[28000..28004], [1, 2, 3, 0]);

    put_text(zx81, "DATA.BIN");
    for (request, page) in [(0b0101, (TEXT >> 8) as u8), (0b1110, 0x70)] {
        zx81.poke(16444, &[request, 0, 2, 0x00, page]);
        call(zx81, 0x1FF4, 0, 0, 0);
        assert_eq!(zx81.memory()[16445], DONE);
    }
    assert_eq!(zx81.memory()[0x7000..0x7003], [1, 2, 0]);
}

#[test]
fn the_calls_work_with_no_rom() {
    check_calls(|options| options);
}

#[test]
#[ignore = "needs ZEDDY_ORIGINAL_ROM and ZEDDY_FAMILY_ROMS"]
fn the_calls_do_the_same_with_board_roms_needs_data() {
    check_calls(on_original_rom);
    check_calls(|options| with_board(options, "zx81.zxpand.ovl"));
}

#[test]
#[ignore = "needs ZEDDY_ORIGINAL_ROM and ZEDDY_FAMILY_ROMS"]
fn cat_config_and_zxpand_work_with_board_roms_needs_data() {
    let card = Card::new();
    let listing = r#"10 COPY
#!unchecked
20 LLIST "M"
30 LPRINT "OPEN FILE DATA.BIN"
40 LPRINT "GET FILE"
50 PRINT PEEK 16446;PEEK 16451
#!unchecked
60 LLIST "J=QAOP "
70 INPUT A
80 PRINT CODE INKEY$;"."
90 SAVE "COPY""#;
    let mut zx81 = card.run(
        "x.bas",
        listing,
        &with_board(card.options(), "zx81.zxpand.ovl"),
    );
    zx81.apply(Input::Joystick("left".parse().unwrap()));
    zx81.reply("1").unwrap();
    let screen = zx81.screen().join("\n");
    for shown in ["SUB", "DATA.BIN", "8-40K", "33", "52."] {
        assert!(screen.contains(shown), "{shown} in {screen}");
    }
    assert!(card.read("COPY.P").is_some());
}

#[test]
fn the_joystick_answers_as_a_key_and_as_a_kempston() {
    let zx81 = &mut Emulator::power_on(&Options::default()).unwrap();
    // The keys are 7, 8 and 0, numbered along the rows of the matrix.
    for (position, answers) in [
        ("none", [0xFF, 0]),
        ("up", [22, 8]),
        ("right", [21, 1]),
        ("up+fire", [19, 24]),
    ] {
        zx81.apply(Input::Joystick(position.parse().unwrap()));
        assert_eq!(
            [0xA1, 0xA2].map(|it| command(zx81, CONTROL_PORT, it)),
            answers
        );
    }
}

#[test]
fn the_font_can_still_be_read_where_the_calls_are() {
    let listing = "10 PRINT USR 8190;\" \";PEEK 8190";
    let mut zx81 = Emulator::from_listing(listing, &Options::default()).unwrap();
    zx81.run().unwrap();
    assert_eq!(zx81.screen()[0], format!("255 {}", zeddy_roms::IMAGE[8190]));
    assert_eq!(fitted(&zx81), "zxpand");
    let mut bare = Emulator::from_listing(listing, &with("none")).unwrap();
    assert!(bare.run().is_err());
}

#[test]
fn with_no_card_a_program_reads_its_own_folder_and_changes_nothing() {
    let card = Card::new();
    let listing = "10 LOAD \"DATA.BIN;8192\"\n20 PRINT PEEK 8194\n30 SAVE \"NEW.BIN;8192,3\"";
    let mut zx81 = card.run("x.bas", listing, &Options::default());
    assert_eq!([&zx81.screen()[0], &zx81.screen()[23]], ["3", "E/30"]);
    assert!(
        crate::said(&mut zx81)
            .last()
            .unwrap()
            .ends_with("--card FOLDER")
    );
    for (port, value, name) in [
        (FILE_PORT, CREATE, "NEW"),
        (FILE_PORT, DELETE, "DATA.BIN"),
        (FILE_PORT, RENAME, "DATA.BIN;NEW"),
        (FOLDER_PORT, 0, "+NEW"),
    ] {
        assert_eq!(named_command(&mut zx81, port, value, name), READ_ONLY);
    }
    zx81.run_frames(2).unwrap();
    assert_eq!(card.path("").read_dir().unwrap().count(), 3);
}

#[test]
fn a_program_is_saved_on_the_card_and_loaded_from_it() {
    let card = Card::new();
    card.run(
        "x.bas",
        "10 LET A=5\n20 SAVE \"SUB/GAME\"\n30 PRINT A",
        &card.options(),
    );
    assert!(card.read("sub/GAME.P").is_some());
    let zx81 = card.run("y.bas", "10 LOAD \"SUB/GAME\"", &card.options());
    assert_eq!([&zx81.screen()[0], &zx81.screen()[23]], ["5", "0/30"]);
}

#[test]
fn whatever_a_program_replaces_renames_or_deletes_is_kept_aside() {
    let card = Card::new();
    // An earlier release listed each file's maker here.
    let register = "a505df1b\tOLD.DAT\tOTHER\n";
    fs::write(card.path(".zeddy-card"), register).unwrap();
    fs::write(card.path("OLD.DAT"), [1]).unwrap();
    let report = |name: &str, byte| {
        let listing = format!("10 POKE 30000,{byte}\n20 SAVE \"{name};30000,1\"");
        let zx81 = card.run("game.bas", &listing, &card.options());
        zx81.report().unwrap().to_string()
    };
    assert_eq!(report("OLD.DAT", 2), "E/20");
    for (name, byte) in [(">OLD.DAT", 3), ("+OLD.DAT", 4), (">OLD.DAT", 4)] {
        assert_eq!(report(name, byte), "0/20");
    }
    let zx81 = &mut card.idle(&card.options());
    for (value, name, answer) in [
        (RENAME, "OLD.BAK;DATA.BIN", 0x48),
        (RENAME, "OLD.BAK;SUB/OLD", DONE),
        (DELETE, "DATA.BIN", DONE),
        (DELETE, "SUB", DENIED),
        (DELETE, "ZEDDY-KEPT/OLD-1.DAT", NO_FOLDER),
    ] {
        assert_eq!(
            named_command(zx81, FILE_PORT, value, name),
            answer,
            "{name}"
        );
    }
    for (name, contents) in [
        ("OLD.DAT", Some(&[4][..])),
        ("zeddy-kept/OLD-1.DAT", Some(&[1])),
        ("zeddy-kept/OLD-2.DAT", Some(&[3])),
        ("zeddy-kept/OLD-3.DAT", None),
        ("OLD.BAK", None),
        ("zeddy-kept/OLD-1.BAK", Some(&[3])),
        ("sub/OLD", Some(&[3])),
        ("data.bin", None),
        ("zeddy-kept/data-1.bin", Some(&[1, 2, 3])),
        (".zeddy-card", Some(register.as_bytes())),
    ] {
        assert_eq!(card.read(name).as_deref(), contents, "{name}");
    }
}

#[test]
fn a_write_that_fails_at_any_step_loses_nothing_and_reaches_the_program() {
    const FULL: u8 = 0x41;
    let save = |name: &'static str| {
        move |zx81: &mut Emulator| {
            zx81.type_text(&format!("SAVE \"{name};16514,2\"\n"))
                .unwrap();
            zx81.run().unwrap();
            zx81.report().unwrap().to_string().starts_with('E')
        }
    };
    let command = |port, value, name: &'static str| {
        move |zx81: &mut Emulator| named_command(zx81, port, value, name) == FULL
    };
    let actions: [&dyn Fn(&mut Emulator) -> bool; 6] = [
        &save("NEW.DAT"),
        &save(">SC.DAT"),
        &save("+SC.DAT"),
        &command(FILE_PORT, RENAME, "SC.DAT;NEW.DAT"),
        &command(FILE_PORT, DELETE, "SC.DAT"),
        &command(FOLDER_PORT, 0, "+NEW"),
    ];
    for (number, is_refused) in actions.iter().enumerate() {
        for step in 0.. {
            let memory = MemoryFiles::default();
            let mut options = Options::default().card("card");
            options.files = Files::new(memory.clone());
            for (name, bytes) in [("card/SC.DAT", b"scores"), ("card/SC.BAK", b"backup")] {
                options.files.store(name.as_ref(), bytes).unwrap();
            }
            let zx81 = &mut Emulator::from_listing("10 REM", &options).unwrap();
            zx81.run().unwrap();
            let before = memory.changes();
            memory.fail_changes(step, 1);
            let was_refused = is_refused(zx81);
            let (steps, files) = (memory.changes() - before, memory.all());
            let case = format!("action {number}, step {step}: {files:?}");
            assert!(files.values().any(|it| it == b"backup"), "{case}");
            assert!(files.values().any(|it| it == b"scores"), "{case}");
            assert_eq!(
                [was_refused, zx81.card_has_failed()],
                [step < steps; 2],
                "{case}"
            );
            if !was_refused {
                assert!(step > 0, "{case}");
                break;
            }
            assert_eq!(steps, step + 1, "{case}");
            assert_eq!(files[Path::new("/card/SC.DAT")], b"scores", "{case}");
            // The program sees what the folder has.
            assert_eq!(
                named_command(zx81, FILE_PORT, OPEN, "SC.DAT"),
                DONE,
                "{case}"
            );
            assert_eq!(take(zx81, 1), [6], "{case}");
        }
    }
}

#[test]
#[cfg(unix)]
fn a_full_disk_fails_a_headless_run_and_leaves_the_file_whole() {
    let folder = Folder::with(&[("x.bas", include_str!("data/card-rename.bas"))]);
    fs::create_dir(folder.path("card")).unwrap();
    folder.run("x.bas --card card --input 1").assert(0, &[]);
    let whole = folder.read("card/SC.DAT");
    for (input, report) in [("2", "0/40"), ("3", "E/40")] {
        let mut shell = folder.program("sh");
        let script =
            "trap '' XFSZ; ulimit -f 8; exec \"$0\" x.bas --headless --card card --input $1";
        shell
            .args(["-c", script])
            .arg(zeddy_test_support::executable("zeddy"))
            .arg(input);
        let outcome = zeddy_test_support::Outcome::of(shell, "");
        assert_eq!(
            outcome.ends_with(1).says("was not changed").screen()[23],
            report
        );
        assert_eq!(folder.names_in("card"), ["SC.DAT"]);
        assert_eq!(folder.read("card/SC.DAT"), whole);
    }
}

#[test]
fn two_zeddys_at_once_lose_nothing_that_either_wrote() {
    let listing = "5 FAST\n10 INPUT A\n20 FOR I=A TO A+29\n30 POKE 30000,I\n40 SAVE \">SC.DAT;30000,1\"\n50 NEXT I";
    let folder = Folder::with(&[("x.bas", listing)]);
    folder.write("card/SC.DAT", [0]);
    std::thread::scope(|scope| {
        for first in [1, 31] {
            let folder = &folder;
            scope.spawn(move || {
                folder
                    .run(&format!("x.bas --card card --input {first}"))
                    .ends_with(0)
            });
        }
    });
    let kept = folder.names_in("card/zeddy-kept").into_iter();
    let mut all = folder.read("card/SC.DAT");
    all.extend(kept.flat_map(|name| folder.read(&format!("card/zeddy-kept/{name}"))));
    all.sort();
    assert_eq!(all, Vec::from_iter(0..=60));
}

#[test]
fn among_the_users_own_files_a_program_reads_only_tapes() {
    let folder = Folder::new();
    let listing = "10 LOAD \"PART2.P;30000\"\n20 LOAD \"TAX.TXT;30000\"";
    let home = folder.home();
    for place in ["", "Desktop", "Documents", "Downloads", "Downloads/game"] {
        fs::create_dir_all(home.join(place)).unwrap();
        for name in ["x.bas", "part2.p", "tax.txt"] {
            fs::write(home.join(place).join(name), listing).unwrap();
        }
        let program = home.join(place).join("x.bas");
        let outcome = folder.zeddy_with(&[program.to_str().unwrap(), "--headless"]);
        match place {
            "Downloads/game" => outcome.ends_with(0),
            "" if cfg!(windows) => outcome,
            _ => outcome.says("E/20").says("\"TAX.TXT\"").says("only tapes"),
        };
    }
}

#[test]
fn a_file_is_found_among_any_number() {
    let mut options = Options::default().card("card");
    options.files = Files::new(MemoryFiles::default());
    for number in 0..12_000u16 {
        let name = format!("card/screen{number:05}.bin");
        options
            .files
            .store(name.as_ref(), &number.to_le_bytes())
            .unwrap();
    }
    let listing = "10 LOAD \"SCREEN11999.BIN;30000\"\n20 PRINT PEEK 30000+256*PEEK 30001";
    let mut zx81 = Emulator::from_listing(listing, &options).unwrap();
    zx81.run().unwrap();
    assert_eq!(zx81.screen()[0], "11999");
}

#[test]
fn a_zipped_tape_finds_its_data_file_in_the_zip() {
    let folder = Folder::new();
    folder.write("card.zip", include_bytes!("data/card.zip"));
    folder.write("MAP.BIN", [7]);
    folder.run("card.zip").ends_with(0).shows("42");
}

#[test]
fn a_file_that_machine_code_does_not_find_is_named_once() {
    let card = Card::new();
    let zx81 = &mut card.idle(&Options::default());
    for _ in 0..2 {
        assert_eq!(
            named_command(zx81, FILE_PORT, OPEN, "MAP.BIN;8192"),
            NO_FILE
        );
        zx81.run_frames(2).unwrap();
    }
    let notices = format!("{:?}", zx81.take_notices());
    assert_eq!(notices.matches("MAP.BIN").count(), 1, "{notices}");
}

#[test]
#[cfg(unix)]
fn no_name_or_link_leads_out_of_the_folder() {
    let card = Card::new();
    for (link, target) in [
        ("LINK.BIN", "../secret.bin"),
        ("UP", ".."),
        ("GONE.BIN", "../new.bin"),
    ] {
        std::os::unix::fs::symlink(target, card.path(link)).unwrap();
    }
    let zx81 = &mut card.idle(&card.options());
    assert_eq!(list(zx81, "/"), ["<SUB>", "DATA.BIN", "IDLE.BAS"]);
    for name in [
        "../SECRET.BIN",
        "/../SECRET.BIN",
        "SUB/../../SECRET.BIN",
        "UP/SECRET.BIN",
    ] {
        for value in [OPEN, CREATE, DELETE] {
            assert_eq!(
                named_command(zx81, FILE_PORT, value, name),
                NO_FOLDER,
                "{name}"
            );
        }
    }
    assert_eq!(named_command(zx81, FOLDER_PORT, 0, ">.."), NO_FOLDER);
    assert_eq!(named_command(zx81, FILE_PORT, OPEN, "LINK.BIN"), NO_FILE);
    for name in [">LINK.BIN", ">GONE.BIN"] {
        assert_eq!(named_command(zx81, FILE_PORT, CREATE, name), DENIED);
    }
    zx81.run_frames(2).unwrap();
    assert_eq!(card.0.root().read_dir().unwrap().count(), 2);
    assert_eq!(card.read("../secret.bin").unwrap(), [9]);
}

#[test]
fn a_replay_reads_what_the_first_run_read_and_writes_nothing() {
    let card = Card::new();
    let listing = "10 LOAD \"DATA.BIN;30000\"\n20 SAVE \"COPY.BIN;30000,3\"\n30 INPUT A\n\
                   40 LOAD \"COPY.BIN;8192\"\n50 PRINT PEEK 30002;PEEK 8194";
    fs::write(card.path("x.bas"), listing).unwrap();
    let mut zx81 = Emulator::open(card.path("x.bas"), &card.options()).unwrap();
    zx81.start_history();
    assert_eq!(zx81.run().unwrap(), Stop::Input);
    fs::write(card.path("data.bin"), [7, 7, 7]).unwrap();
    fs::remove_file(card.path("COPY.BIN")).unwrap();

    let before = zx81.machine().state().clone();
    zx81.run_frames(3).unwrap();
    zx81.go_back(before.clock());
    assert_eq!(*zx81.machine().state(), before);
    // The RAM at 8K is fitted by running it all again.
    zx81.reply("1").unwrap();
    assert_eq!(
        (&*zx81.screen()[0], &*fitted(&zx81)),
        ("33", "lowram,zxpand")
    );
    assert!(!crate::said(&mut zx81).concat().contains("late"));
    assert_eq!(card.read("COPY.BIN"), None);
}

#[test]
fn a_saved_state_resumes_in_the_middle_of_a_file() {
    let card = Card::new();
    let zx81 = &mut card.idle(&card.options());
    named_command(zx81, FOLDER_PORT, 0, ">SUB");
    named_command(zx81, FILE_PORT, OPEN, "../DATA.BIN");
    command(zx81, 0xA007, 1);
    let resumed = &mut Emulator::load_state(&zx81.save_state(), &card.options()).unwrap();
    assert_eq!(resumed.machine().state(), zx81.machine().state());
    command(resumed, 0xA007, 2);
    assert_eq!(take(resumed, 2), [2, 3]);
}

#[test]
fn a_state_with_a_card_and_48k_in_version_2_opens() {
    let card = Card::new();
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/addons/card-v2.state");
    let mut zx81 = Emulator::open_state(&path, &card.options()).unwrap();
    zx81.reply("1").unwrap();
    assert_eq!(
        (&*zx81.screen()[0], &*fitted(&zx81)),
        ("373", "topram,zxpand")
    );
}

#[test]
fn a_recording_has_the_card_and_a_scenario_leaves_it_as_it_was() {
    let card = Card::new();
    let program = card.path("../x.bas");
    let listing = "10 LOAD \"DATA.BIN;30000\"\n20 SAVE \">NEW.BIN;30000,2\"\n30 PRINT PEEK 30001";
    fs::write(&program, listing).unwrap();
    let mut record = zeddy(&card.0, program.to_str().unwrap());
    record.args("--headless --card card --record x.toml".split(' '));
    assert!(record.output().unwrap().status.success());
    fs::remove_file(card.path("NEW.BIN")).unwrap();
    card.0.zeddy("test x.toml").ends_with(0);
    assert_eq!(card.read("NEW.BIN"), None);
}
