//! A report's words fit the line that gave it, on either ROM and in every front end.

use zeddy_session::{Emulator, Options, Stop};
use zeddy_test_support::{Folder, data};

const CONFIG: &str = "#!unchecked\n10 LLIST \"M=L\"\n20 PRINT \"READY\"";
const NOT_CONFIG: &str = "this line is not ZX81 BASIC: it is the ZXpand's CONFIG";

/// A listing, the reply to any INPUT, and what is said of its report.
#[rustfmt::skip]
const CASES: &[(&str, &str, &str)] = &[
    ("10 LET I=1\n20 NEXT I", "", "1/20: NEXT without FOR: I is not a loop's variable"),
    ("10 NEXT I", "", "2/10: NEXT without FOR: the variable I has no value"),
    ("10 LET A=1\n20 LET B=A+SCORE+C", "", "2/20: the variable SCORE was used before it was given a value"),
    ("10 LET S=S+1", "", "2/10: the variable S was used before it was given a value"),
    ("10 DIM A(2)\n20 IF A(1)=0 THEN PRINT A", "", "2/20: the variable A was used before it was given a value"),
    ("10 LET A=1\n20 LET A(A)=2", "", "2/20: the array A() was used before its DIM"),
    ("10 DIM A(N)", "", "2/10: the variable N was used before it was given a value"),
    ("10 FOR I=1 TO N", "", "2/10: the variable N was used before it was given a value"),
    ("10 LET A$(2)=\"X\"", "", "2/10: the variable A$ was used before it was given a value"),
    ("10 PRINT VAL \"2*Z\"", "", "2/10: the variable Z was used before it was given a value"),
    ("10 LET F$=\"2*Z\"\n20 PRINT VAL F$", "", "2/20: the variable Z was used before it was given a value, in the text given to VAL"),
    ("10 INPUT N", "1+YES", "2/10: the variable YES was used before it was given a value, in the reply to INPUT"),
    ("10 DIM A(2)\n20 PRINT A(3)", "", "3/20: a subscript of A() is out of range"),
    ("10 DIM A(0)", "", "3/10: a subscript of A() is out of range"),
    ("10 DIM A(9000)", "", "4/10: out of memory for the array"),
    ("10 PRINT AT 22,0;1", "", "5/10: the screen is full, or AT is below its last row"),
    ("10 PRINT 1/0", "", "6/10: a number is too big, or was divided by zero"),
    ("10 PRINT EXP 99", "", "6/10: a number is too big"),
    ("10 RETURN", "", "7/10: RETURN without GOSUB"),
    ("10 PRINT SQR -1", "", "A/10: SQR was given a negative number"),
    ("10 PRINT (-2)**2", "", "A/10: a negative number was raised to a power"),
    ("10 INPUT N", "LN 0", "A/10: a function was given an invalid argument, in the reply to INPUT"),
    ("10 PLOT 64,0", "", "B/10: an integer is out of range: PLOT takes 0 to 63 and 0 to 43"),
    ("10 PRINT CHR$ (256+PEEK 0)", "", "B/10: an integer is out of range: CHR$ takes 0 to 255"),
    ("10 LET A$=\"1+\"\n20 PRINT VAL A$", "", "C/20: the text given to VAL is not a numeric expression"),
    ("1 REM \\CF\\0B\n10 RAND USR VAL \"16514\"", "", "C/10: the machine code that USR called gave this report"),
    ("1 REM \\CF\\06\n10 RAND USR 16514", "", "7/10: the machine code that USR called gave this report"),
    ("10 SAVE \"\"", "", "F/10: SAVE needs a name"),
    (CONFIG, "", "C/10: this line is not ZX81 BASIC: it is the ZXpand's CONFIG"),
    ("#!unchecked\n10 IF 1 THEN LLIST \"V\"", "", "C/10: this line is not ZX81 BASIC: it is the ZXpand's CONFIG"),
    ("#!unchecked\n10 LOAD *\"GAME\"", "", "C/10: this line is not ZX81 BASIC: LOAD * is a command of some add-on's ROM"),
    ("#!unchecked\n10 PLOT 130,127,95", "", "B/10: this line is not ZX81 BASIC: it is the G007 hi-res board's form of PLOT"),
    ("#!unchecked\n10 PRINT *2", "", "C/10: this line is not ZX81 BASIC"),
];

fn every_case_is_explained(options: &Options) {
    let explained = |&(listing, reply, _): &(&str, &str, &str)| {
        let mut zx81 = Emulator::from_listing(listing, options).unwrap();
        let stop = match reply {
            "" => zx81.run(),
            _ => zx81.reply(reply),
        };
        match stop {
            Ok(Stop::Report(report)) => format!("{report}: {}", zx81.explain(report)),
            other => format!("{other:?}"),
        }
    };
    let found = CASES.iter().map(|case| (case.2, explained(case)));
    let wrong = Vec::from_iter(found.filter(|(expected, found)| expected != found));
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn a_reports_words_fit_its_line() {
    every_case_is_explained(&Options::default());
}

#[test]
#[ignore = "needs Sinclair's ROM in ZEDDY_ORIGINAL_ROM"]
fn a_reports_words_fit_its_line_on_the_original_needs_data() {
    every_case_is_explained(&Options::default().rom(data::original_rom()));
}

#[test]
fn a_run_a_scenario_and_the_debugger_say_the_same() {
    let scenario = "program = \"c.bas\"\n[[step]]\nframes = 50";
    let folder = Folder::with(&[("c.bas", CONFIG), ("c.toml", scenario)]);
    let advice = "line 10 needs the ZXpand's ROM; give that with --board-rom FILE";
    folder.run("c.bas").assert(3, &[NOT_CONFIG, advice]);
    folder.zeddy("test c.toml").assert(1, &[NOT_CONFIG]);
    let debugger = folder.zeddy_reading("debug c.bas --headless", "continue\n");
    debugger.assert(0, &[NOT_CONFIG]);
}
