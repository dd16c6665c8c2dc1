//! `zeddy check`, `renumber`, `build --squeeze` and the bytes that `info` and the profile give.

use std::fs;

use serde_json::{Value, json};
use zeddy_basic::analysis::{Document, Severity};
use zeddy_basic::listing::{self, BuildOptions};
use zeddy_test_support::{Folder, data};

const TYPED: &str = "10 LET H=1OO\r\n20 PRINT \"IT'S \";H;SCROE\r\n";

fn json_of(folder: &Folder, arguments: &str, status: i32) -> Value {
    serde_json::from_str(&folder.zeddy(arguments).ends_with(status).stdout).unwrap()
}

#[test]
fn fifteen_has_its_one_fault_found_and_the_mended_one_has_none() {
    let folder = Folder::new();
    let expected = json!({ "version": 1, "diagnostics": [
        {
            "file": "fifteen", "row": 58, "column": 8, "line": 585,
            "severity": "warning", "rule": "constant-condition",
            "message": "this condition is always true; division leaves a fraction; did you mean `INT (S/2)`?",
        },
        {
            "file": "fifteen", "row": 97, "column": 1, "line": 880,
            "severity": "note", "rule": "unreachable", "message": "nothing reaches lines 880 to 900",
        },
    ]});
    assert_eq!(json_of(&folder, "check fifteen --json", 1), expected);
    let mended = folder.zeddy("check fifteen-mended fifteen-cs50");
    mended.ends_with(0).says("0 errors, 0 warnings");
}

#[test]
fn fix_rewrites_a_listing_and_reports_what_is_left() {
    let folder = Folder::with(&[("game.txt", TYPED)]);
    (folder.zeddy("check game.txt")).assert(1, &["--> game.txt:1:10", "--fix would mend 2"]);
    assert_eq!(folder.read_text("game.txt"), TYPED);
    (folder.zeddy("check game.txt --fix")).assert(1, &["mended 2 slips", "nothing sets SCROE"]);
    assert_eq!(
        folder.read_text("game.txt"),
        "10 LET H=100\r\n20 PRINT \"ITS \";H;SCROE\r\n"
    );
}

#[test]
fn a_folder_a_tape_a_pipe_and_a_missing_file_are_all_in_the_json() {
    let folder = Folder::with(&[
        ("in/a.bas", "10 NEXT I"),
        ("in/notes.txt", "10 GREEN BOTTLES"),
    ]);
    folder.zeddy("build in/a.bas -o in/b.p").ends_with(0);
    let outcome = folder
        .zeddy_reading("check in - gone.bas --json", "5 RETURN")
        .ends_with(1);
    let all: Value = serde_json::from_str(&outcome.stdout).unwrap();
    let short = |it: &Value| format!("{} {} {}", it["file"], it["line"], it["rule"]);
    let found = Vec::from_iter(all["diagnostics"].as_array().unwrap().iter().map(short));
    assert_eq!(
        found.join("\n").replace('"', "").replace("\\\\", "/"),
        "in/a.bas 10 next-without-for\nin/b.p 10 next-without-for\n\
         <stdin> 5 return-without-gosub\ngone.bas null syntax"
    );
}

#[test]
fn renumber_writes_a_listing_or_names_the_line_that_stops_it() {
    let folder = Folder::with(&[
        ("a.bas", "# Top\n1 GOTO 1\n"),
        ("b.bas", "1 INPUT N\n2 GOTO N\n"),
    ]);
    folder
        .zeddy("renumber a.bas -o out.bas --start 100")
        .ends_with(0);
    assert_eq!(folder.read_text("out.bas"), "# Top\n100 GOTO 100\n");
    folder
        .zeddy("renumber b.bas -o no.bas")
        .ends_with(1)
        .says("line 2 works out");
    folder.zeddy("renumber a.bas -o a.bas").ends_with(1);
    folder
        .zeddy("renumber a.bas -o no.bas --step 0")
        .ends_with(2);
    assert!(!folder.path("no.bas").exists());
}

#[test]
fn info_says_by_how_much_a_program_misses_1k_and_squeezing_makes_it_fit() {
    let listing = String::from_iter((1..=50).map(|line| format!("{line} PLOT 0,1\n")));
    let folder = Folder::with(&[("big.bas", &listing)]);
    // The system variables, the lines, a collapsed screen, the variables' end, and room to run.
    let over = 125 + 50 * 21 + 25 + 1 + 64 - 1024;
    let fit = format!("misses 1K by {over} bytes, loads in 2K");
    let facts = [
        "program 1050 (hidden numbers 600)",
        &fit,
        "21      12     1 PLOT 0,1",
    ];
    folder.zeddy("info big.bas --lines").assert(0, &facts);
    (folder.zeddy("build big.bas -o big.p --ram 1k")).assert(1, &[&format!("{over} bytes")]);
    (folder.zeddy("build big.bas -o big.p --ram 1k --squeeze")).assert(0, &["saved 500 bytes"]);
}

#[test]
fn a_program_that_depends_on_its_addresses_is_built_as_it_is() {
    let folder = Folder::with(&[("a.bas", "10 LET A=1\n20 PRINT PEEK 16530\n")]);
    folder.zeddy("build a.bas -o plain.p").ends_with(0);
    (folder.zeddy("build a.bas -o a.p --squeeze")).assert(0, &["not squeezed", "line 20"]);
    assert_eq!(folder.read("a.p"), folder.read("plain.p"));
}

#[test]
fn the_least_free_memory_counts_what_a_line_needs_while_it_runs() {
    let least = |size: u32| {
        let listing = format!("10 DIM A$({size})\n20 LET L=LEN (A$+A$)\n30 CLEAR\n");
        let outcome = Folder::with(&[("a.bas", &listing)]).run("a.bas --ram 2k --profile");
        let (_, rest) = outcome.stderr.split_once("least free memory was ").unwrap();
        let (bytes, _) = rest.split_once(" bytes, in line 20.").unwrap();
        bytes.parse::<u32>().unwrap()
    };
    // The array, and two copies of it that last only for the line. The display's interrupts vary.
    assert!((least(100) - least(200)).abs_diff(300) <= 12);
}

#[test]
fn a_scenario_can_expect_the_least_free_memory() {
    let test = |least: u32| {
        let scenario = format!(
            "program = 'a.bas'\nram = '1k'\n[[step]]\nexpect.free_memory = {{ min = {least} }}\n"
        );
        Folder::with(&[
            ("a.bas", "10 DIM A(100)\n20 CLEAR\n"),
            ("a.toml", &scenario),
        ])
        .zeddy("test a.toml")
    };
    test(200).ends_with(0);
    test(400).assert(1, &["the least free memory is not as expected"]);
}

/// Misspells each variable that the listings read, one use at a time, and gives how many were
/// reported on their line, and how many there were.
fn misspellings_found(listings: &[String], tries_each: usize) -> (usize, usize) {
    let read = |text: &str| {
        let all = Document::read_all(
            text.as_bytes(),
            &BuildOptions::default(),
            &listing::no_files,
        );
        all.map(|mut all| all.swap_remove(0))
    };
    let (mut random, mut found, mut tried) = (fastrand::Rng::with_seed(81), 0, 0);
    for document in listings.iter().filter_map(|text| read(text).ok()) {
        let text = document.text();
        let highlights = document.highlights().into_iter();
        let names = highlights.filter(|it| it.1 == zeddy_basic::analysis::Highlight::Variable);
        let names = Vec::from_iter(names.map(|it| it.0));
        let before = document.problems();
        for _ in 0..tries_each.min(names.len()) {
            let span = &names[random.usize(..names.len())];
            let mut name = Vec::from_iter(text[span.clone()].trim_end_matches('$').chars());
            let (end, at) = (span.start + name.len(), random.usize(..name.len()));
            match random.u8(..if name.len() > 2 { 4 } else { 1 }) {
                0 => name[at] = random.uppercase(),
                1 => drop(name.remove(at)),
                2 => name.insert(at, random.uppercase()),
                _ => name.swap(at.max(1) - 1, at.max(1)),
            }
            let name = String::from_iter(name) + &text[end..span.end];
            // A slip that makes another of the program's names is another program, not a misspelling.
            if names
                .iter()
                .any(|it| text[it.clone()].eq_ignore_ascii_case(&name))
            {
                continue;
            }
            // A variable that is never read, as in LET L=USR 16514, does as well by any name.
            if (document.references(span.start).iter()).all(|&(_, is_set)| is_set) {
                continue;
            }
            let spoilt = [&text[..span.start], &name, &text[span.end..]].concat();
            let row = text[..span.start].matches('\n').count() + 1;
            let problems = read(&spoilt).map(|it| it.problems()).unwrap_or_default();
            let mut new = problems.iter().filter(|it| !before.contains(it));
            found +=
                usize::from(new.any(|it| it.diagnostic.position.is_some_and(|at| at.0 == row)));
            tried += 1;
        }
    }
    println!("{found} of {tried} misspellings were found on their line");
    (found, tried)
}

#[test]
fn a_misspelt_variable_is_found_on_its_line() {
    let paths =
        data::files_under(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/conformance").as_ref());
    let listings = paths
        .iter()
        .filter(|it| it.extension().is_some_and(|it| it == "bas"));
    let listings = Vec::from_iter(listings.map(|path| fs::read_to_string(path).unwrap()));
    let (found, tried) = misspellings_found(&listings, 4);
    assert!(tried > 250 && found * 100 >= tried * 95);
}

#[test]
#[ignore = "needs ZEDDY_REAL_PROGRAMS"]
fn real_programs_get_few_warnings_and_their_misspellings_are_found_needs_data() {
    let mut paths = data::files_under(&data::real_programs());
    paths.retain(|it| {
        it.extension()
            .is_some_and(|it| it.eq_ignore_ascii_case("p"))
    });
    let tapes = paths
        .iter()
        .filter_map(|path| Document::of_tape(&fs::read(path).unwrap()).ok());
    let (mut listings, mut warned) = (Vec::new(), 0);
    for document in tapes {
        warned += usize::from(
            document
                .problems()
                .iter()
                .any(|it| it.severity != Severity::Note),
        );
        // A tape that is mostly machine code takes long to read, and has few names.
        listings.extend(Some(document.text().to_owned()).filter(|text| text.len() < 12_000));
    }
    assert!(
        warned * 20 <= paths.len(),
        "{warned} of {} have warnings",
        paths.len()
    );
    let (found, tried) = misspellings_found(&listings, 4);
    assert!(tried > 0 && found * 100 >= tried * 95);
}
