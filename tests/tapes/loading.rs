//! LOAD: at once, by ear, by name, and by a program's own loader.

use zeddy_session::{Emulator, Options};
use zeddy_tape::{Program, Tape};

use crate::folder::{Folder, MODELS, Tapes, program, starting};

fn hello() -> Program {
    program("HELLO", "10 PRINT \"HELLO\"")
}

fn says_its_name(name: &str) -> Program {
    starting(name, &format!("10 PRINT \"{name}\""))
}

/// `rom` is empty, or the arguments that name a ROM.
pub(crate) fn every_format_loads(folder: &Folder, rom: &str) {
    for file in ["a.p", "a.81", "a.p81", "a.tzx", "a.wav"] {
        folder.tape(file, hello());
        for model in MODELS {
            folder
                .run(&format!("{file} --model {model} {rom}"))
                .shows("HELLO");
        }
    }
}

pub(crate) fn a_wav_loads_by_ear(folder: &Folder, rom: &str) {
    folder.tape("a.wav", hello());
    for model in MODELS {
        folder
            .run(&format!("a.wav --real-tape --model {model} {rom}"))
            .shows("HELLO");
    }
}

pub(crate) fn load_finds_names_anywhere_on_the_tape(folder: &Folder, rom: &str) {
    let first = starting("FIRST", "10 LOAD \"LAST\"");
    let last = starting("LAST", "10 LOAD \"MIDDLE\"");
    folder.tape(
        "a.tzx",
        Tape::from_iter([first, says_its_name("MIDDLE"), last]),
    );
    for speed in ["", "--real-tape"] {
        folder.run(&format!("a.tzx {speed} {rom}")).shows("MIDDLE");
    }
}

/// Machine code that waits for a pulse, and then counts pulses up to the next long silence.
const COUNT_PULSES: &str = concat!(
    r"1 REM \01\00\00", //        ld   bc,0
    r"\DB\FE\17\30\FB", // wait:  in   a,($FE) : rla : jr nc,wait
    r"\03",             // pulse: inc  bc
    r"\DB\FE\17\38\FB", // high:  in   a,($FE) : rla : jr c,high
    r"\16\00",          //        ld   d,0
    r"\DB\FE\17\38\F3", // low:   in   a,($FE) : rla : jr c,pulse
    r"\15\20\F8\C9",    //        dec  d : jr nz,low : ret
    "\n"
);

pub(crate) fn an_own_loader_gets_the_signal(folder: &Folder, rom: &str) {
    let basic = "10 FAST\n20 LET A=USR 16514\n30 LET B=USR 16514\n40 PRINT A;\" \";B";
    let mut tape = Tape::from(starting("LOADER", &format!("{COUNT_PULSES}{basic}")));
    tape.push_data(&[0x00, 0xFF]);
    tape.push_data(&[0x0F]);
    folder.tape("a.tzx", tape);
    for speed in ["", "--real-tape"] {
        // Four pulses for each 0, and nine for each 1.
        folder.run(&format!("a.tzx {speed} {rom}")).shows("104 52");
    }
}

#[test]
fn every_format_loads_at_both_rates() {
    every_format_loads(&Folder::new(), "");
}

#[test]
fn a_wav_loads_by_ear_at_both_rates() {
    a_wav_loads_by_ear(&Folder::new(), "");
}

#[test]
fn loading_is_instant_unless_the_tape_is_real() {
    let seconds_to_load = |real_tape| {
        let mut options = Options::default();
        options.real_tape = real_tape;
        let at_cursor = Emulator::power_on(&options).unwrap().t_states();
        let loaded = Emulator::from_bytes(says_its_name("A").image(), &options)
            .unwrap()
            .t_states();
        loaded.saturating_sub(at_cursor) / zeddy_tape::T_STATES_PER_SECOND
    };
    // For a real tape, typing LOAD "" takes a second, and these 160 bytes play for nearly four.
    assert!(seconds_to_load(false) < 2, "{}", seconds_to_load(false));
    assert!(seconds_to_load(true) >= 5);
}

#[test]
fn a_real_tape_shows_stripes() {
    let folder = Folder::new();
    folder.tape(
        "a.tzx",
        Tape::from_iter([starting("A", "10 LOAD \"\""), hello()]),
    );
    folder
        .run("a.tzx --real-tape --frames 100 --screenshot a.png")
        .ends_with(0);
    let mut png = png::Decoder::new(std::io::Cursor::new(folder.read("a.png")))
        .read_info()
        .unwrap();
    let mut pixels = vec![0; png.output_buffer_size().unwrap()];
    let line_size = png.next_frame(&mut pixels).unwrap().line_size;
    let is_dark = |row: &[u8]| row.iter().filter(|&&value| value < 0x80).count() > line_size / 2;
    let rows: Vec<bool> = pixels.chunks(line_size).map(is_dark).collect();
    let changes = rows.windows(2).filter(|pair| pair[0] != pair[1]).count();
    assert!(
        changes >= 6,
        "{changes} changes between dark and light rows"
    );
}

#[test]
fn a_program_is_chosen_by_name_or_number() {
    let folder = Folder::new();
    folder.tape(
        "a.tzx",
        Tape::from_iter(["ONE", "TWO", "THREE"].map(says_its_name)),
    );
    folder.run("a.tzx").shows("ONE");
    folder.run("a.tzx --program 2").shows("TWO");
    folder
        .run("a.tzx --program three --real-tape")
        .shows("THREE");
    folder
        .run("a.tzx --program FOUR")
        .ends_with(1)
        .says(r#"1 "ONE", 2 "TWO", 3 "THREE""#);
}

#[test]
fn load_finds_a_name_ahead_or_behind_on_the_tape() {
    load_finds_names_anywhere_on_the_tape(&Folder::new(), "");
}

#[test]
fn load_with_no_name_takes_the_next_program_and_stops_at_the_end() {
    let folder = Folder::new();
    let next = starting("A", "10 LOAD \"\"");
    folder.tape(
        "a.tzx",
        Tape::from_iter([next.clone(), next.clone(), says_its_name("END")]),
    );
    folder.run("a.tzx").shows("END");
    folder.tape("a.p", next);
    folder
        .run("a.p")
        .ends_with(1)
        .says("LOAD \"\" at line 10: the tape has ended");
}

#[test]
fn load_finds_a_file_beside_the_program() {
    for file in ["part 2.p", "PART 2.P", "Part_2.wav", "collection.tzx"] {
        let folder = Folder::new();
        let name = if file.contains('_') {
            "PART-2"
        } else {
            "PART 2"
        };
        folder.tape(
            "games/menu.p",
            starting("MENU", &format!("10 LOAD \"{name}\"")),
        );
        folder.tape(&format!("games/{file}"), says_its_name(name));
        folder.run("games/menu.p").shows(name).says(file);
    }
}

#[test]
fn the_tape_is_still_there_after_a_load_from_the_folder() {
    let folder = Folder::new();
    folder.tape(
        "a.tzx",
        Tape::from_iter([starting("A", "10 LOAD \"B\""), says_its_name("C")]),
    );
    folder.write("b.bas", "#!basic-start=10\n10 LOAD \"C\"");
    folder.run("a.tzx --real-tape").shows("C");
}

#[test]
fn a_name_that_is_nowhere_ends_the_run_and_says_where_was_searched() {
    let folder = Folder::new();
    folder.tape("SECRET.p", says_its_name("SECRET"));
    folder.tape("games/a.p", starting("A", "10 LOAD \"../SECRET\""));
    let outcome = folder.run("games/a.p --save-dir games").ends_with(1);
    outcome.says("LOAD \"../SECRET\" at line 10: no such program was found on the tape (1 \"A\") or in the folder games;");
}

#[test]
fn a_damaged_file_of_the_right_name_is_named() {
    let folder = Folder::new();
    folder.tape("a.p", starting("A", "10 LOAD \"B\""));
    folder.write("b.p", &hello().image()[..130]);
    folder
        .run("a.p")
        .ends_with(1)
        .says("b.p: the program is cut off");
}

#[test]
fn a_programs_own_loader_gets_the_signal() {
    an_own_loader_gets_the_signal(&Folder::new(), "");
}

#[test]
fn an_own_loader_gets_the_signal_in_slow_mode_too() {
    let folder = Folder::new();
    let loader = starting(
        "A",
        "1 REM \\DB\\FE\\17\\30\\FB\\01\\51\\00\\C9\n10 PRINT USR 16514",
    );
    folder.tape("a.tzx", Tape::from_iter([loader, hello()]));
    for model in MODELS {
        folder.run(&format!("a.tzx --model {model}")).shows("81");
    }
}

#[test]
fn reading_the_keys_does_not_play_the_tape() {
    let folder = Folder::new();
    // Reads the port 65,536 times, keeps each byte shifted in E, and then loads the next program.
    let poll = r"1 REM \01\00\00\DB\FE\07\5F\0B\78\B1\20\F7\C9";
    let game = starting("A", &format!("{poll}\n10 RAND USR 16514\n20 LOAD \"\""));
    folder.tape(
        "a.tzx",
        Tape::from_iter([game, says_its_name("NEXT"), says_its_name("LATER")]),
    );
    folder.run("a.tzx").shows("NEXT");
}

#[test]
fn a_load_soon_after_machine_code_is_not_taken_for_an_own_loader() {
    // The deck tries for a listener every few frames, so one of these delays meets a trial.
    for delay in 0..16 {
        let listing = format!(
            "1 REM \\C9\n10 FOR N=1 TO {delay}\n20 NEXT N\n30 RAND USR 16514\n40 LOAD \"\""
        );
        let folder = Folder::new();
        folder.tape(
            "a.tzx",
            Tape::from_iter([starting("A", &listing), says_its_name("NEXT")]),
        );
        folder.run("a.tzx --frames 100").shows("NEXT");
    }
}

pub(crate) fn an_unknown_rom_loads_by_ear(folder: &Folder) {
    let first = starting("FIRST", "10 LOAD \"LAST\"");
    folder.tape(
        "a.tzx",
        Tape::from_iter([first.clone(), hello(), says_its_name("LAST")]),
    );
    folder.run("a.tzx --rom other.rom").shows("LAST");
    folder
        .run("a.tzx --program 2 --rom other.rom")
        .shows("HELLO");
    folder.tape("a.p", first);
    folder
        .run("a.p --rom other.rom")
        .ends_with(1)
        .says("the tape has ended");
}

#[test]
fn an_unknown_rom_loads_from_the_signal() {
    let folder = Folder::new();
    folder.unknown_rom(zeddy_roms::IMAGE);
    an_unknown_rom_loads_by_ear(&folder);
}

#[test]
fn a_tape_that_does_not_start_itself_says_how_to_start_it() {
    let folder = Folder::new();
    folder.tape("a.p", hello());
    folder
        .run("a.p --no-start")
        .shows("")
        .says("loaded; type RUN, or use --start");

    folder.write("b.bas", "10 PRINT A");
    folder
        .zeddy_with(&[
            "run",
            "--headless",
            "b.bas",
            "--no-start",
            "--keys",
            "LET A=7\\nSAVE \"B\"\\n",
        ])
        .ends_with(0);
    folder.run("B.p --no-start").says("loaded; type GOTO 10");
    folder.run("B.p").shows("7");
}

#[test]
fn too_little_ram_says_how_much_is_needed() {
    let folder = Folder::new();
    folder.zeddy("convert fifteen fifteen.p").ends_with(0);
    folder
        .run("fifteen.p --ram 2k")
        .ends_with(1)
        .says("needs 16K of RAM");
    folder.tape("a.p", starting("A", "10 LOAD \"FIFTEEN\""));
    folder
        .run("a.p --ram 1k")
        .ends_with(1)
        .says("\"FIFTEEN\" needs 16K of RAM, and the machine has 1K");
    folder.tape("b.p", hello());
    folder.run("b.p --ram 1k").shows("HELLO");
}

#[test]
fn a_program_over_16k_gets_the_ram_it_needs() {
    let folder = Folder::new();
    let padding: String = (1..=20)
        .map(|line| format!("{line} REM {}\n", "X".repeat(1000)))
        .collect();
    folder.tape("a.p", program("A", &format!("{padding}30 PRINT \"BIG\"")));
    folder.run("a.p").shows("BIG");
    folder.run("a.p --ram 16k").ends_with(1).says("needs 32K");
}
