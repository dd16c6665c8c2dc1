//! Listings, end to end: `zeddy build`, `zeddy list`, and running what they make.

use std::fs;
use std::path::{Path, PathBuf};

use assert_cmd::Command;
use tempfile::TempDir;
use zeddy_basic::listing::{self, BuildOptions, Dialect};
use zeddy_basic::{image, program, sysvars, variables};

struct Output {
    status: i32,
    stdout: String,
    stderr: String,
}

/// A scratch folder to run zeddy in.
struct Folder(TempDir);

impl Folder {
    fn with(files: &[(&str, &[u8])]) -> Self {
        let folder = Self(TempDir::new().unwrap());
        for (name, bytes) in files {
            fs::write(folder.path(name), bytes).unwrap();
        }
        folder
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    fn zeddy_reading(&self, arguments: &[&str], input: &[u8]) -> Output {
        let mut command = Command::new(env!("CARGO_BIN_EXE_zeddy"));
        command
            .current_dir(&self.0)
            .env_remove("ZEDDY_ROM")
            .args(arguments);
        let output = command.write_stdin(input).output().unwrap();
        Output {
            status: output.status.code().unwrap(),
            stdout: String::from_utf8(output.stdout).unwrap(),
            stderr: String::from_utf8(output.stderr).unwrap(),
        }
    }

    fn zeddy(&self, arguments: &str) -> Output {
        self.zeddy_reading(&arguments.split(' ').collect::<Vec<_>>(), b"")
    }

    #[track_caller]
    fn succeeds(&self, arguments: &str) -> Output {
        let output = self.zeddy(arguments);
        assert_eq!(output.status, 0, "{}", output.stderr);
        output
    }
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
    let mut files = Vec::new();
    for path in fs::read_dir(folder)
        .unwrap()
        .map(|entry| entry.unwrap().path())
    {
        if path.is_dir() {
            files.extend(files_under(&path, extension));
        } else if path
            .extension()
            .is_some_and(|found| found.eq_ignore_ascii_case(extension))
        {
            files.push(path);
        }
    }
    files
}

#[test]
fn the_fifteen_listing_builds_to_the_recorded_bytes_and_lists_as_it_was_written() {
    let text = project_file("programs/fifteen.bas");
    let folder = Folder::with(&[("game.bas", &text)]);
    assert_eq!(folder.succeeds("build game.bas -o game.p").stderr, "");
    let recorded = recorded_program(&project_file("tests/data/recorded.json"));
    assert_eq!(program_hex(&folder.read("game.p")), recorded);
    assert_eq!(folder.succeeds("list game.p").stdout.as_bytes(), text);
    assert!(
        folder
            .succeeds("list fifteen")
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
    let folder = Folder::with(&[("page.txt", &project_file("tests/data/as-published.txt"))]);
    let notes = folder.succeeds("build page.txt -o game.p").stderr;
    assert!(
        notes.contains("page.txt:1:1: note: this was split into 99 lines"),
        "{notes}"
    );
    let text = String::from_utf8(project_file("programs/fifteen.bas")).unwrap();
    assert_eq!(
        folder.succeeds("list game.p").stdout,
        text.replace("\"  \"", "\" \"")
    );
}

#[test]
fn options_reach_the_tape_and_come_back_as_directives() {
    let folder = Folder::with(&[("a.bas", b"10 STOP\n20 PRINT \"hi\"\n")]);
    folder.succeeds(
        "build a.bas -o a.p --autostart 20 --model zx81 --dialect zmakebas --collapsed-screen",
    );
    let text = folder.succeeds("list a.p").stdout;
    assert_eq!(
        text,
        "10 STOP\n20 PRINT \"%H%I\"\n#!basic-start=20\n#!model=zx81\n#!dfile-collapsed\n"
    );
    assert!(
        folder
            .succeeds("list a.p --dialect zmakebas")
            .stdout
            .contains("20 PRINT \"hi\"\n")
    );
    assert_eq!(
        folder
            .zeddy_reading(&["build", "-", "-o", "b.p"], text.as_bytes())
            .status,
        0
    );
    assert_eq!(folder.read("b.p"), folder.read("a.p"));
    assert!(
        folder
            .succeeds("run --headless --ram 1k b.p")
            .stdout
            .starts_with("hi\n")
    );
}

#[test]
fn errors_are_all_shown_and_the_old_tape_is_kept() {
    let folder = Folder::with(&[("a.bas", b"10 A=1\n20 PRINT A^2\n"), ("a.p", b"old")]);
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
    let folder = Folder::with(&[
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
    let folder = Folder::with(&[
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
    let folder = Folder::with(&[("a.bas", b"print \"hi\"")]);
    assert_eq!(
        folder.succeeds("list a.bas --from zmakebas").stdout,
        "10 PRINT \"%H%I\"\n"
    );
}

fn first_row(arguments: &[&str], listing: &str) -> String {
    let folder = Folder::with(&[("a.bas", listing.as_bytes())]);
    let output = folder.zeddy_reading(&[&["run", "--headless"], arguments].concat(), b"");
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

fn real_programs(extension: &str) -> Vec<(PathBuf, Vec<u8>)> {
    let folder = std::env::var_os("ZEDDY_REAL_PROGRAMS").expect("set ZEDDY_REAL_PROGRAMS");
    let files = files_under(folder.as_ref(), extension).into_iter();
    let files = files.map(|path| (path.clone(), fs::read(path).unwrap()));
    let files: Vec<_> = files.filter(|(_, bytes)| !bytes.is_empty()).collect();
    assert!(!files.is_empty());
    files
}

#[test]
#[ignore = "needs a folder of real tapes in ZEDDY_REAL_PROGRAMS"]
fn every_real_tape_survives_list_and_build() {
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
fn every_real_listing_loads() {
    let listings = real_programs("bas")
        .into_iter()
        .filter(|(_, bytes)| zeddy_basic::text::is_text(bytes));
    for (path, text) in listings {
        let output = Folder::with(&[("a.bas", &text)]).zeddy("run --headless --no-start a.bas");
        assert_eq!(output.status, 0, "{path:?}: {}", output.stderr);
    }
}
