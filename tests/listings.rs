//! Listings, end to end: `zeddy build`, `zeddy list`, and running what they make.

use std::fs;
use std::path::{Path, PathBuf};

use zeddy_basic::listing::{self, BuildOptions, Dialect};
use zeddy_basic::{image, program, sysvars, variables};
use zeddy_test_support::{Folder, data};

fn folder_with(files: &[(&str, &[u8])]) -> Folder {
    let folder = Folder::new();
    for (name, bytes) in files {
        folder.write(name, bytes);
    }
    folder
}

fn project_file(path: &str) -> Vec<u8> {
    fs::read(Path::new(env!("CARGO_MANIFEST_DIR")).join(path)).unwrap()
}

fn tape_of(text: &[u8]) -> Vec<u8> {
    listing::build(text, &BuildOptions::default())
        .unwrap()
        .image
}

fn program_hex(tape: &[u8]) -> String {
    program::area(&image::to_memory(tape))
        .iter()
        .map(|byte| format!("{byte:02x}"))
        .collect()
}

fn recorded_program(json: &[u8]) -> String {
    let record: serde_json::Value = serde_json::from_slice(json).unwrap();
    record["program"].as_str().unwrap().to_owned()
}

fn files_under(folder: &Path, extension: &str) -> Vec<PathBuf> {
    let mut files = data::files_under(folder);
    files.retain(|path| {
        path.extension()
            .is_some_and(|it| it.eq_ignore_ascii_case(extension))
    });
    files
}

#[test]
fn the_fifteen_listing_builds_to_the_recorded_bytes_and_lists_as_it_was_written() {
    let text = project_file("programs/fifteen.bas");
    let folder = folder_with(&[("game.bas", &text)]);
    assert_eq!(
        folder.zeddy("build game.bas -o game.p").ends_with(0).stderr,
        ""
    );
    let recorded = recorded_program(&project_file("tests/data/recorded.json"));
    assert_eq!(program_hex(&folder.read("game.p")), recorded);
    assert_eq!(
        folder.zeddy("list game.p").ends_with(0).stdout.as_bytes(),
        text
    );
    assert!(
        folder
            .zeddy("list fifteen")
            .ends_with(0)
            .stdout
            .as_bytes()
            .starts_with(&text)
    );
}

#[test]
fn every_conformance_listing_gives_the_bytes_that_the_original_stored() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/conformance");
    let listings = files_under(&folder, "bas");
    assert!(listings.len() >= 120);
    for path in listings {
        let built = listing::build(&fs::read(&path).unwrap(), &BuildOptions::default()).unwrap();
        let recorded = recorded_program(&fs::read(path.with_extension("json")).unwrap());
        assert_eq!(program_hex(&built.image), recorded, "{path:?}");
        assert_eq!(built.notes, [], "{path:?}");
        let text = listing::list(&built.image, Dialect::Zeddy).unwrap().text;
        assert_eq!(tape_of(text.as_bytes()), built.image, "{path:?}");
        assert!(
            !text.contains("#!raw") && !text.contains("#!unchecked"),
            "{text}"
        );
    }
}

#[test]
fn the_listing_as_published_on_one_line_lacks_only_the_space_that_the_page_lost() {
    let folder = folder_with(&[("page.txt", &project_file("tests/data/as-published.txt"))]);
    let notes = folder.zeddy("build page.txt -o game.p").ends_with(0).stderr;
    assert!(
        notes.contains("page.txt:1:1: note: this was split into 99 lines"),
        "{notes}"
    );
    let text = String::from_utf8(project_file("programs/fifteen.bas")).unwrap();
    assert_eq!(
        folder.zeddy("list game.p").ends_with(0).stdout,
        text.replace("\"  \"", "\" \"")
    );
}

#[test]
fn options_reach_the_tape_and_come_back_as_directives() {
    let folder = folder_with(&[("a.bas", b"10 STOP\n20 PRINT \"hi\"\n")]);
    folder
        .zeddy(
            "build a.bas -o a.p --autostart 20 --model zx81 --dialect zmakebas --collapsed-screen",
        )
        .ends_with(0);
    let text = folder.zeddy("list a.p").ends_with(0).stdout;
    assert_eq!(
        text,
        "10 STOP\n20 PRINT \"%H%I\"\n#!basic-start=20\n#!model=zx81\n#!dfile-collapsed\n"
    );
    assert!(
        folder
            .zeddy("list a.p --dialect zmakebas")
            .ends_with(0)
            .stdout
            .contains("20 PRINT \"hi\"\n")
    );
    assert_eq!(
        folder
            .zeddy_reading("build - -o b.p", text.as_bytes())
            .status,
        0
    );
    assert_eq!(folder.read("b.p"), folder.read("a.p"));
    assert!(
        folder
            .zeddy("run --headless --ram 1k b.p")
            .ends_with(0)
            .stdout
            .starts_with("hi\n")
    );
}

#[test]
fn errors_are_all_shown_and_the_old_tape_is_kept() {
    let folder = folder_with(&[("a.bas", b"10 A=1\n20 PRINT A^2\n"), ("a.p", b"old")]);
    let output = folder.zeddy("build a.bas -o a.p");
    assert_eq!(output.status, 1);
    for part in [
        "a.bas:1:4",
        "write LET A=1",
        "a.bas:2:11",
        "|           ^",
        "write **",
    ] {
        assert!(output.stderr.contains(part), "{part} in {}", output.stderr);
    }
    assert_eq!(folder.read("a.p"), b"old");
}

#[test]
fn a_file_that_cannot_be_built_gets_one_line_and_a_status() {
    let folder = folder_with(&[
        ("good.bas", b"10 CLS"),
        ("empty.bas", b""),
        ("letter.txt", b"Dear Sir,\nThank you.\n"),
        ("tape.p", &tape_of(b"10 CLS")),
        ("huge.bas", &vec![b'\n'; listing::MAX_SIZE + 1]),
    ]);
    for (arguments, status, cause) in [
        ("missing.bas -o out.p", 1, "missing.bas"),
        ("empty.bas -o out.p", 1, "empty"),
        ("letter.txt -o out.p", 1, "not a ZX81 listing"),
        ("tape.p -o out.p", 1, "already a tape"),
        ("huge.bas -o out.p", 1, "16 MB"),
        (". -o out.p", 1, "folder"),
        ("good.bas -o nowhere/out.p", 1, "folder does not exist"),
        ("good.bas -o out.p --autostart 20", 1, "no line 20"),
        ("good.bas -o ./good.bas", 2, "the listing itself"),
        ("good.bas -o out.tzx", 2, "zeddy convert"),
    ] {
        let output = folder.zeddy(&format!("build {arguments}"));
        assert_eq!(
            (output.status, output.stderr.lines().count()),
            (status, 1),
            "{}",
            output.stderr
        );
        assert!(output.stderr.contains(cause), "{}", output.stderr);
    }
    assert!(!folder.path("out.p").exists());
    assert_eq!(
        folder
            .zeddy("build good.bas -o out.p --dialect basic")
            .status,
        2
    );
    assert_eq!(folder.zeddy("list tape.p --dialect p2txt").status, 2);
}

#[test]
fn listing_a_folder_goes_on_past_a_bad_file_and_ends_with_a_count() {
    let tape = tape_of(b"10 PRINT 1");
    let folder = folder_with(&[
        ("a.p", &tape),
        ("b.p", &tape[..200]),
        ("c.P", &tape_of(b"20 STOP")),
    ]);
    for arguments in ["list .", "list a.p b.p c.P"] {
        let output = folder.zeddy(arguments);
        assert_eq!(output.status, 1);
        assert!(
            output.stdout.contains("a.p\n10 PRINT 1\n")
                && output.stdout.ends_with("c.P\n20 STOP\n"),
            "{}",
            output.stdout
        );
        assert!(output.stderr.contains("b.p: "), "{}", output.stderr);
        let count = output.stderr.lines().last().unwrap();
        assert!(count.contains('2') && count.contains('1'), "{count}");
    }
}

#[test]
fn list_turns_one_dialect_into_another() {
    let folder = folder_with(&[("a.bas", b"print \"hi\"")]);
    assert_eq!(
        folder
            .zeddy("list a.bas --from zmakebas")
            .ends_with(0)
            .stdout,
        "10 PRINT \"%H%I\"\n"
    );
}

fn first_row(arguments: &[&str], listing: &str) -> String {
    let folder = folder_with(&[("a.bas", listing.as_bytes())]);
    let output = folder.zeddy_with(&[&["run", "--headless"], arguments].concat());
    assert_eq!(output.status, 0, "{}", output.stderr);
    output.stdout.lines().next().unwrap().to_owned()
}

#[test]
fn a_function_binds_tighter_than_minus() {
    assert_eq!(
        first_row(&["a.bas"], "5 LET A$=\"Z\"\n10 PRINT CODE A$-28"),
        "35"
    );
}

#[test]
fn machine_code_written_as_escapes_runs() {
    assert_eq!(
        first_row(&["a.bas"], "1 REM \\01\\30\\00\\C9\n2 PRINT USR 16514"),
        "48"
    );
}

#[test]
fn an_empty_string_is_not_the_quote_image_whether_typed_or_built() {
    let line = "10 PRINT \"\";\"AA\";1100";
    assert_eq!(
        first_row(&["--keys", &format!("{line}\\nRUN\\n")], ""),
        "AA1100"
    );
    assert_eq!(
        first_row(&["--keys", "10P\"\";\"AA\";1100\\nR\\n"], ""),
        "AA1100"
    );
    assert_eq!(first_row(&["a.bas"], line), "AA1100");
}

#[test]
fn saved_variables_and_keywords_in_val_work_when_run() {
    let listing = "#!basic-start=10\n#!basic-vars:[102,131,96,0,0,0]\n10 PRINT A*VAL \"SQR 16\"";
    assert_eq!(first_row(&["a.bas"], listing), "28");
}

/// The screen's first rows after a run, and the notes.
fn run_of(listing: &str) -> (String, String) {
    let output = folder_with(&[("a.txt", listing.as_bytes())])
        .zeddy("run --headless a.txt")
        .ends_with(0);
    let rows = output
        .stdout
        .lines()
        .take_while(|row| !row.trim().is_empty());
    (
        rows.map(str::trim).collect::<Vec<_>>().join(" "),
        output.stderr,
    )
}

#[test]
fn listings_as_books_and_pages_print_them_run() {
    for (listing, screen, note) in [
        (
            "--- title: \"Countdown\" --- It counts from 3. ## Source Code ``` 10 FOR I=3 TO 1 \
             STEP -1 20 PRINT I 30 NEXT I 40 PRINT \"GO\" ```",
            "3 2 1 GO",
            "split into 4 lines",
        ),
        ("1 REM ▘2 TAN \n10 PRINT USR 16514\n", "30", r"\01\1E\00\C9"),
        (
            "   1 REM AB   \n  10 CLS \n  20 PRINT PEEK 16511\n",
            "7",
            "",
        ),
        (
            "  10 LET K=9\n  20 PRINT AT 0,9;\"PEARS LEFT \";\nK\n",
            "PEARS LEFT 9",
            "32 columns",
        ),
        (
            "10 LET W=6     (width)\n20 LET H=7     ' length\n30 PRINT W*H   (floor area)\n",
            "42",
            "margin",
        ),
        ("10 PRINT 5\r\n\x1A\0\0\0\0\0\0\0\0", "5", ""),
    ] {
        let (found, notes) = run_of(listing);
        assert_eq!(found, screen, "{listing}");
        assert!(notes.contains(note), "{notes}");
    }
}

#[test]
fn the_fifteen_puzzle_plays_from_inside_its_flattened_page() {
    let published = project_file("tests/data/as-published.txt");
    let page = format!(
        "--- title: \"Fifteen Puzzle\" date: 1983-01-01 tags: [\"game\"] --- # Fifteen Puzzle \
         Line 10 calls a subroutine; 150 INPUT X takes a move, and 155 IF X=0 THEN STOP quits. \
         ## Source Code ```basic {} ``` ## Notes See [the tape](https://example.org/1006).\n",
        String::from_utf8_lossy(&published).trim()
    );
    assert_eq!(tape_of(page.as_bytes()), tape_of(&published));
    let folder = folder_with(&[("page.md", page.as_bytes())]);
    let output = folder.zeddy_reading("run --headless page.md", b"0\n");
    for part in ["FIFTEEN PUZZLE", "YOUR MOVE", "9/155"] {
        assert!(output.stdout.contains(part), "{}", output.stdout);
    }
}

/// LD BC,48 and RET.
const CODE: &[u8] = &[0x01, 0x30, 0x00, 0xC9];
const CALLER: &[u8] = b"#!include code.bin\n1 REM\n2 PRINT USR 16514\n";

#[test]
fn a_listing_includes_the_file_beside_it_and_the_tape_cannot_replace_that() {
    let folder = folder_with(&[]);
    fs::create_dir(folder.path("game")).unwrap();
    fs::write(folder.path("game/a.bas"), CALLER).unwrap();
    fs::write(folder.path("game/code.bin"), CODE).unwrap();
    let notes = folder.zeddy("build game/a.bas -o a.p").ends_with(0).stderr;
    assert!(notes.contains("4 bytes of code.bin"), "{notes}");
    assert!(
        folder
            .zeddy("run --headless a.p")
            .ends_with(0)
            .stdout
            .starts_with("48\n")
    );
    assert!(
        folder
            .zeddy("run --headless game/a.bas")
            .ends_with(0)
            .stdout
            .starts_with("48\n")
    );
    assert_eq!(folder.zeddy("build game/a.bas -o game/code.bin").status, 1);
    assert_eq!(folder.read("game/code.bin"), CODE);
}

#[test]
fn a_listing_cannot_read_outside_its_folder() {
    let folder = folder_with(&[("secret", CODE), ("code.bin", CODE)]);
    fs::create_dir_all(folder.path("game/part")).unwrap();
    fs::write(folder.path("game/.key"), CODE).unwrap();
    fs::write(folder.path("game/big.bin"), [0; 50_000]).unwrap();
    let absolute = folder.path("secret").display().to_string();
    let mut refused = vec![
        ("../secret", "own folder"),
        ("part\\..\\..\\secret", "own folder"),
        (&absolute, "own folder"),
        (".key", "hidden"),
        ("part", "not an ordinary file"),
        ("secret", "no such file"),
        ("big.bin", "48K"),
    ];
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink(&absolute, folder.path("game/link.bin")).unwrap();
        refused.push(("link.bin", "it is a link"));
    }
    for (name, cause) in refused {
        fs::write(
            folder.path("game/a.bas"),
            format!("#!include {name}\n1 REM"),
        )
        .unwrap();
        let output = folder.zeddy("build game/a.bas -o a.p");
        assert!(output.stderr.contains(cause), "{name}: {}", output.stderr);
    }
    let piped = folder.zeddy_reading("build - -o a.p", CALLER);
    assert!(
        piped.stderr.contains("opened as a file"),
        "{}",
        piped.stderr
    );
    assert!(!folder.path("a.p").exists());
}

#[test]
fn a_bin_becomes_a_tape_that_starts_itself() {
    // A byte of data, then LD A,"Z"; RST 16 to print it; RET.
    let code = [0x76, 0x3E, 0x3F, 0xD7, 0xC9];
    let folder = folder_with(&[
        ("a.bin", &code[1..]),
        ("b.BIN", &code),
        ("whole.bin", &tape_of(b"10 CLS")),
        ("empty.bin", b""),
    ]);
    for build in ["a.bin", "b.BIN --entry $4083"] {
        folder.zeddy(&format!("build {build} -o a.p")).ends_with(0);
        assert!(
            folder
                .zeddy("run --headless a.p")
                .ends_with(0)
                .stdout
                .starts_with("Z\n")
        );
    }
    for (build, cause) in [
        ("a.bin --entry 16518", "not in the code"),
        ("whole.bin", "already a whole tape"),
        ("empty.bin", "empty"),
    ] {
        let output = folder.zeddy(&format!("build {build} -o b.p"));
        assert!(
            output.status == 1 && output.stderr.contains(cause),
            "{}",
            output.stderr
        );
    }
}

fn real_programs(extension: &str) -> Vec<(PathBuf, Vec<u8>)> {
    let folder = data::real_programs();
    let files = files_under(folder.as_ref(), extension).into_iter();
    let files = files.map(|path| (path.clone(), fs::read(path).unwrap()));
    let files: Vec<_> = files.filter(|(_, bytes)| !bytes.is_empty()).collect();
    assert!(!files.is_empty());
    files
}

#[test]
#[ignore = "needs a folder of real tapes in ZEDDY_REAL_PROGRAMS"]
fn every_real_tape_survives_list_and_build_needs_data() {
    for (path, tape) in real_programs("p") {
        for dialect in Dialect::WRITTEN {
            let rebuilt = tape_of(listing::list(&tape, dialect).unwrap().text.as_bytes());
            let saved = image::SYSTEM_SIZE..rebuilt.len();
            assert!(
                rebuilt[saved.clone()] == tape[saved],
                "{path:?} in {dialect}"
            );
            let state = |tape| {
                let memory = image::to_memory(tape);
                let word = |address| zeddy_basic::word_at(&memory, address);
                let words = [
                    sysvars::D_FILE,
                    sysvars::E_LINE,
                    sysvars::NXTLIN,
                    sysvars::SEED,
                ]
                .map(word);
                (words, variables::all(&memory))
            };
            assert_eq!(state(&rebuilt), state(&tape), "{path:?} in {dialect}");
        }
    }
}

#[test]
#[ignore = "needs a folder of real listings in ZEDDY_REAL_PROGRAMS"]
fn every_real_listing_loads_needs_data() {
    let listings = real_programs("bas")
        .into_iter()
        .filter(|(_, bytes)| zeddy_basic::text::is_text(bytes));
    for (path, text) in listings {
        let output = folder_with(&[("a.bas", &text)]).zeddy("run --headless --no-start a.bas");
        assert_eq!(output.status, 0, "{path:?}: {}", output.stderr);
    }
}

#[test]
fn listings_as_other_people_keep_them_give_their_results() {
    let formula = b"10 LET F$=\"SQR (X*4)\"\n20 LET X=9\n30 PRINT VAL F$";
    let cases: [(&[u8], _, _); 4] = [
        (formula, "6", Some("given to VAL")),
        (b"#BIN AAEGAOoBTQDJdg==\n10 PRINT USR 16514", "77", None),
        (
            b"Caf\xE9s game\n10 PRINT \"\xA35\"",
            "£5",
            Some("`Cafés game`"),
        ),
        (b"10 PRINT \"%G%O% %O%N\"", "go█on", None),
    ];
    for (text, row, note) in cases {
        let run = folder_with(&[("a.bas", text)]).run("a.bas").shows(row);
        assert_eq!(run.stderr.contains("note:"), note.is_some(), "{run:?}");
        run.says(note.unwrap_or_default());
    }
}

#[test]
fn the_programs_on_a_page_are_chosen_as_on_a_tape() {
    let page =
        "# Two\n\n```\n10 PRINT \"SHORT\"\n```\n\nAnd now.\n\n```\n10 CLS\n20 PRINT \"LONG\"\n```";
    let folder = Folder::with(&[("two.md", page)]);
    folder.run("two.md").shows("LONG").says("--program");
    folder.run("two.md --program 1").shows("SHORT");
    folder.run("two.md --program two-1").shows("SHORT");
    folder
        .zeddy("info two.md")
        .assert(0, &["1 \"TWO-1\"", "2 \"TWO-2\""]);
    for (choice, row) in [("", "LONG"), ("--program 1", "SHORT")] {
        folder
            .zeddy(&format!("build two.md -o a.p {choice}"))
            .ends_with(0);
        folder.run("a.p").shows(row);
    }

    folder.write("two.md", page.replace("\"SHORT\"", "..."));
    folder.run("two.md").shows("LONG").says("leaving out");
    folder.write("two.md", page.replace("\"LONG\"", "..."));
    folder.run("two.md").ends_with(1).says("has errors");
    folder.run("two.md --program 1").shows("SHORT");
}

#[test]
fn a_tape_is_made_for_the_ram_that_is_asked_for() {
    let text = format!(
        "#!basic-vars:[102,131,96,0,0,0]\n#!basic-start=2\n1 REM {}\n2 PRINT A",
        "X".repeat(200)
    );
    let folder = Folder::with(&[
        ("a.bas", &text),
        ("big.bas", &format!("1 REM {}", "X".repeat(900))),
    ]);
    folder.zeddy("info a.bas").assert(0, &["RAM needed: 1K\n"]);
    folder.zeddy("build a.bas -o full.p").ends_with(0);
    let remedy = "zeddy convert --ram 1k";
    folder
        .zeddy("info full.p")
        .assert(0, &["RAM needed: 2K", remedy]);
    folder.run("full.p --ram 1k").ends_with(1).says(remedy);
    for command in [
        "build a.bas -o 1.p",
        "convert a.bas 2.p",
        "convert full.p 3.p",
    ] {
        folder.zeddy(&format!("{command} --ram 1k")).ends_with(0);
    }
    folder.run("1.p --ram 1k").shows("7");
    assert_eq!(
        [folder.read("2.p"), folder.read("3.p")],
        [folder.read("1.p"), folder.read("1.p")]
    );
    folder.zeddy("convert full.p same.p --ram 2k").ends_with(0);
    assert_eq!(folder.read("same.p"), folder.read("full.p"));

    // 125 bytes of system variables, 906 of program, 25 of screen, an end mark and 64 of stack.
    for command in ["build big.bas -o big.p", "convert big.bas big.p"] {
        let refused = folder.zeddy(&format!("{command} --ram 1k"));
        refused.assert(1, &["97 bytes too big to load in 1K", "--ram 2k"]);
        assert!(!folder.path("big.p").exists());
    }
}

#[test]
fn a_collapsed_tape_keeps_its_screen_and_print_position() {
    let text = format!(
        "1 REM {}\n2 PRINT AT 1,3;\"A  \";\n3 SAVE \"S\"\n4 PRINT \"B\"",
        "X".repeat(200)
    );
    let folder = Folder::with(&[("a.bas", &text)]);
    let saved = folder.run("a.bas").ends_with(0);
    folder.zeddy("convert S.p small.p --ram 1k").ends_with(0);
    let small = folder.run("small.p --ram 1k").ends_with(0);
    assert_eq!(small.screen()[1], "   A  B");
    assert_eq!(small.stdout, saved.stdout);
}
