//! Machine code by its source lines.
//!
//! Each of `projects` has its tool's text output, and its code as a listing's REM line:
//!
//! ```text
//! pasmo --bin game.asm game.bin game.sym
//! sjasmplus --sld=game.sld device.asm game.asm        (device.asm is ` DEVICE NOSLOT64K`)
//! zcc +zx81 -debug -c sums.c && z88dk-z80asm -IXIY -b -m -debug -osums.bin start.asm sums.o
//! ```
//!
//! The map is from z88dk 2.2, which marks the line after a call too early.

use std::path::Path;

use zeddy_session::{Emulator, Options};

use crate::{Bench, on_both_firmwares};

on_both_firmwares!(
    assembler_is_stepped_by_line_both_ways,
    the_backtrace_has_the_calls_and_no_more_wherever_it_stops,
    c_is_stepped_by_line_and_has_its_variables,
);

pub(crate) const PROJECTS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/debugger/projects");

/// A project's listing as test.bas, with these files beside it. What its tool wrote is renamed too.
pub(crate) fn project(name: &str, files: &str, original: bool) -> Bench {
    let read = |name: &str| std::fs::read_to_string(Path::new(PROJECTS).join(name)).unwrap();
    let bench = Bench::new(&read(&format!("{name}.bas")), original);
    for file in files.split(' ') {
        let is_output = [".sld", ".sym", ".map"].iter().any(|it| file.ends_with(it));
        let copy = if is_output {
            file.replace(name, "test")
        } else {
            file.into()
        };
        bench.folder.write(&copy, read(file));
    }
    bench
}

pub(crate) fn game(original: bool) -> Bench {
    project("game", "game.asm draw.inc game.sym", original)
}

pub(crate) fn sums(original: bool) -> Bench {
    project("sums", "sums.c start.asm sums.map", original)
}

/// Each instruction's address and line, and the line in a macro.
fn lines_of(bench: &Bench, named: &[&str]) -> Vec<(u16, String, Option<String>)> {
    let program = bench.folder.path("test.bas");
    let named: Vec<_> = named
        .iter()
        .map(|name| program.with_file_name(name))
        .collect();
    let mut emulator = Emulator::open(&program, &Options::default()).unwrap();
    let source_map = zeddy_debug::toolchain::load(&mut emulator, Some(&program), &named)
        .unwrap()
        .source_map;
    let place = |line| source_map.place(line);
    let code = source_map.code().iter();
    code.map(|(&address, code)| (address, place(code.line), code.definition.map(place)))
        .collect()
}

#[test]
fn reading_the_source_beside_the_code_gives_the_lines_that_sjasmplus_gives() {
    let expected = lines_of(&project("game", "game.asm draw.inc game.sld", false), &[]);
    assert_eq!(expected.len(), 39);
    assert_eq!(lines_of(&game(false), &[]), expected);
    let with_no_symbols = project("game", "game.asm draw.inc", false);
    assert_eq!(lines_of(&with_no_symbols, &["game.asm"]), expected);

    // As Windows' Notepad may save it.
    let bench = game(false);
    let text = String::from_utf8(bench.read("game.asm")).unwrap();
    let wide = format!("\u{FEFF}{}", text.replace('\n', "\r\n"));
    let bytes: Vec<u8> = wide.encode_utf16().flat_map(u16::to_le_bytes).collect();
    bench.folder.write("game.asm", bytes);
    assert_eq!(lines_of(&bench, &[]), expected);
}

#[test]
#[ignore = "needs pasmo"]
fn pasmos_symbols_and_its_debug_output_give_the_same_lines() {
    let bench = project("game", "game.asm draw.inc", false);
    let mut pasmo = std::process::Command::new("pasmo");
    let log = pasmo
        .current_dir(bench.folder.root())
        .args(["-d", "game.asm", "game.bin", "made"]);
    std::fs::write(bench.folder.path("test.lst"), log.output().unwrap().stdout).unwrap();
    assert_eq!(bench.read("made"), game(false).read("test.sym"));
    assert_eq!(lines_of(&bench, &[]), lines_of(&game(false), &[]));
}

fn assembler_is_stepped_by_line_both_ways(original: bool) {
    for bench in [
        game(original),
        project("game", "game.asm draw.inc game.sld", original),
    ] {
        bench.expect_after(
            "step",
            "
            10 PRINT USR 16514
            (zeddy) step
            game.asm:15  start:  ld c,4
            (zeddy) next 3
            game.asm:18  call draw
            (zeddy) step 3
            draw.inc:4  call row
            (zeddy) next 7
            draw.inc:11  ldir
            (zeddy) step
            draw.inc:12  pop hl
            (zeddy) reverse-step
            draw.inc:11  ldir
            (zeddy) finish
            game.asm:19  call rest
            (zeddy) next 2
            game.asm:21  twice c
            (zeddy) step
            game.asm:22  twice c
            (zeddy) reverse-next 3
            game.asm:19  call rest
            (zeddy) list 18,20
            18         call draw
            =>   19         call rest
            20         pop bc
            (zeddy) break game.asm:24
            Breakpoint 1 at game.asm:27, $4094.
            (zeddy) break game.asm:10
            Breakpoint 2 at game.asm:10, $408E and 1 more.
            (zeddy) delete 2
            (zeddy) continue
            Breakpoint 1.
            game.asm:27  ld bc,(lives)
            => $4094 <bar+14>  ED 4B 99 40  ld bc,($4099) <lives>
            (zeddy) break game.asm:99
            error: there is no code at or after game.asm:99
            (zeddy) break other.asm:1
            error: other.asm is not among the program's sources: game.asm, draw.inc",
        );
    }
}

#[test]
fn expressions_have_registers_flags_symbols_and_memory() {
    game(false).expect_after(
        "break *draw if c>8",
        "
        Breakpoint 1 at $40A1 if c>8.
        (zeddy) continue
        Breakpoint 1.
        draw.inc:2  draw:   ld hl,decoy             ; looks like a return address, but is only data
        => $40A1 <draw>  21 CB 40     ld hl,$40CB
        (zeddy) print c
        12 ($0C)
        (zeddy) print B*256+C=bc and not zf
        1
        (zeddy) poke lives 9
        (zeddy) print lives
        16537 ($4099), which holds 9
        (zeddy) print (lives)+[title]+PEEK (title+1)+(BARS+1)*2
        141 ($8D)
        (zeddy) print word sp=bar+4
        1
        (zeddy) print 1/2
        0.5
        (zeddy) set cf=1
        (zeddy) set (lives+1)=f&1
        (zeddy) print word lives
        265 ($0109)
        (zeddy) info symbol 0
        $0000 <reset>
        (zeddy) print c/0
        error: 12 / 0 has no value
        (zeddy) print livs
        error: there is no such symbol as `livs`; did you mean `lives`?
        (zeddy) print bonus
        error: `bonus` is no number, register or symbol; --symbols FILE adds symbols
        (zeddy) rwatch lives
        Watchpoint 2 on reads of $4099.",
    );
}

fn the_backtrace_has_the_calls_and_no_more_wherever_it_stops(original: bool) {
    game(original).expect_after(
        "break down if b=1",
        "
        Breakpoint 1 at $40BA if b=1.
        (zeddy) continue
        Breakpoint 1.
        draw.inc:18  down:   add hl,de
        => $40BA <down>  19           add hl,de
        (zeddy) backtrace
        #0 $40BA <down> in row at draw.inc:18
        #1 $40A5 <draw+4> in draw at draw.inc:4
        #2 $4087 <bar+1> in start at game.asm:18
        #3   10 PRINT USR 16514",
    );

    // Through the NMIs of several frames, and the pictures between them.
    let commands =
        "break rest\nc\ndelete\nset interrupts on\n".to_owned() + &"si 397\nbt\n".repeat(60);
    let transcript = game(original).debug("", &commands);
    for trace in transcript.split("(zeddy) bt\n").skip(1) {
        let frames = trace
            .lines()
            .filter(|it| it.starts_with('#') && !it.ends_with("making the display"));
        let places: Vec<_> = frames
            .map(|frame| {
                frame
                    .split_once(" in ")
                    .map_or(&frame[3..], |it| it.1)
                    .trim()
            })
            .collect();
        assert!(places[0].starts_with("rest at draw.inc:2"), "{trace}");
        assert_eq!(
            places[1..],
            ["start at game.asm:19", "10 PRINT USR 16514"],
            "{trace}"
        );
    }
    assert!(transcript.matches("making the display").count() > 20);
}

fn c_is_stepped_by_line_and_has_its_variables(original: bool) {
    sums(original).expect_after(
        "break sums.c:12 if n==3 && i==2",
        "
        Breakpoint 1 at sums.c:12, $40C8 if n==3 && i==2.
        (zeddy) continue
        Breakpoint 1.
        sums.c:12  result += n;
        => $40C8 <_square+32>  21 02 00     ld hl,$0002
        (zeddy) info locals
        n = 3
        result = 6
        i = 2
        (zeddy) backtrace
        #0 $40C8 <_square+32> in square at sums.c:12
        #1 $40F7 <_add+15> in add at sums.c:19
        #2 $414C <_main+28> in main at sums.c:32
        #3 $4082 <start> in start at start.asm:11
        #4   10 PRINT USR 16514
        (zeddy) finish
        sums.c:19  total += square(n);
        (zeddy) next
        sums.c:20  if (n & 1) {
        (zeddy) print total
        14 ($0E)
        (zeddy) set squares[1]=-n
        (zeddy) print squares
        {0, -3, 0, 0}
        (zeddy) watch odd
        Watchpoint 2 on writes to $415D.
        (zeddy) continue
        Watchpoint 2: $4112 <_add+42> at sums.c:21 wrote $02 to $415D <_odd>.
        sums.c:21  odd++;
        => $4113 <_add+43>  6F           ld l,a
        (zeddy) delete
        (zeddy) break *square if n==5
        Breakpoint 3 at $40A8 if n==5.
        (zeddy) break add
        Breakpoint 4 at $40EB.
        (zeddy) continue
        Breakpoint 4.
        sums.c:19  total += square(n);
        => $40EB <_add+3>  2A 5B 41     ld hl,($415B) <_total>
        (zeddy) delete 4
        (zeddy) continue
        Breakpoint 3.
        sums.c:8  {
        => $40A8 <_square>  CD 88 40     call $4088 <l_debug_push_frame>
        (zeddy) print total
        30 ($1E)
        (zeddy) break start.asm:12
        Breakpoint 5 at start.asm:12, $4085.
        (zeddy) info breakpoints
        3 at $40A8 if n==5
        5 at start.asm:12, $4085",
    );
}

#[test]
fn a_source_that_has_changed_is_noticed_and_its_wrong_lines_are_left_out() {
    let bench = game(false);
    let text = String::from_utf8(bench.read("draw.inc"))
        .unwrap()
        .replace("ld d,h", "ld d,b");
    bench.folder.write("draw.inc", text);
    let output = bench.zeddy("debug test.bas --headless", "break draw.inc:6");
    assert!(
        output
            .stderr
            .contains("another instruction than draw.inc:6")
    );
    assert!(output.stdout.contains("Breakpoint 1 at draw.inc:16"));
}

#[test]
fn a_source_that_would_never_end_is_given_up() {
    for text in [
        " rept 65535\n rept 65535\n rept 65535\n endm\n endm\n endm",
        "m macro x\n m x+x\n endm\n m 1",
        " include test.asm\n include test.asm",
    ] {
        let bench = Bench::new("10 STOP", false);
        bench.folder.write("test.asm", text);
        assert!(bench.debug("", "info sources").ends_with("No sources.\n"));
    }
}

#[test]
fn a_planted_bug_is_found_by_its_source_line() {
    // The bytes are changed as the tool would change them for the new source.
    let bugs = [
        (
            game(false),
            "draw.inc",
            ["ld hl,(D_FILE)", "ld hl,lives-100"],
            [r"\2A\0C\40", r"\21\35\40"],
            "*lives",
            ["at draw.inc:5 wrote $80", "in start at game.asm:18"],
        ),
        (
            sums(false),
            "sums.c",
            ["n > 100", "n > 10"],
            [r"\21\64\00", r"\21\0A\00"],
            "total if total < 0",
            ["at sums.c:24 wrote $FF", "in main at sums.c:32"],
        ),
    ];
    for (bench, file, source, code, watched, places) in bugs {
        for (name, [right, wrong]) in [(file, source), ("test.bas", code)] {
            let text = String::from_utf8(bench.read(name)).unwrap();
            bench.folder.write(name, text.replace(right, wrong));
        }
        let found = bench.debug("", &format!("watch {watched}\ncontinue\nbacktrace\n"));
        assert!(places.iter().all(|place| found.contains(place)), "{found}");
    }
}
