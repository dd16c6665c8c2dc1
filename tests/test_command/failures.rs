//! Every kind of expectation fails when it should, and says why.

use zeddy_test_support::Folder;

const PROGRAM: &str = r#"10 LET N=3**2
20 LET SCORE=12
30 LET S$="HI"
40 DIM B(2,2)
50 LET B(2,1)=7
60 DIM C$(2,2)
70 LET C$(2)="OK"
80 PRINT AT 2,4;"HELLO %X"
90 POKE 30000,201
100 SAVE "P"
110 INPUT A
120 PRINT 1/A
"#;

/// A step that passes, the same step made wrong, and what the failure must say.
#[rustfmt::skip]
const EXPECTATIONS: &[(&str, &str, &str)] = &[
    ("expect.text = 'HELLO'", "expect.text = 'HELP'", "the text \"HELP\" is not on the screen"),
    ("expect.text = ['HE', 'x']", "expect.text = ['HE', 'hello']", "lower case means inverse"),
    ("expect.at = {row=2, column=4, text='HE'}", "expect.at = {row=2, column=5, text='HE'}", "- \"HE\"\n+ \"EL\""),
    ("expect.at = {row=2, text='LO'}", "expect.at = {row=3, text='LO'}", "that text is at row 2, column 7"),
    ("expect.absent = 'BYE'", "expect.absent = 'hello'", "should be absent, and is at row 2, column 4"),
    ("expect.snapshot = 'right.txt'", "expect.snapshot = 'wrong.txt'", "-  2│    HULLO x\n+  2│    HELLO x"),
    ("expect.snapshot = 'right.txt'", "expect.snapshot = 'none.txt'", "there is no snapshot none.txt"),
    ("reply = 1\nexpect.report = '0/120'", "reply = 1\nexpect.report = '0/110'", "- 0/110\n+ 0/120"),
    ("reply = 0\nexpect.report = 6", "reply = 0\nexpect.report = 2", "the report expected was 2"),
    ("reply = 1\nexpect.report = 0", "expect.report = 0", "+ no report"),
    ("expect.state = 'input'", "expect.state = 'running'", "- running\n+ input"),
    ("expect.line = 110", "expect.line = 100", "- 100\n+ 110"),
    ("expect.variables.score = 12", "expect.variables.SCORE = 13", "SCORE is not as expected"),
    ("expect.variables.SCORE = 12", "expect.variables.SCOER = 12", "did you mean SCORE?"),
    ("expect.variables.N = 9.0", "expect.variables.N = 9", "write 9.0 to compare"),
    ("expect.variables.N = 9.0", "expect.variables.N = 9.000001", "- 9.000001\n+ 9"),
    ("expect.variables.N = {min=8, max=10}", "expect.variables.N.max = 8.5", "N is not as expected"),
    ("expect.variables.'S$' = 'HI'", "expect.variables.'S$' = 'HI '", "- \"HI \"\n+ \"HI\""),
    ("expect.variables.B = [[0,0],[7,0]]", "expect.variables.B = [[0,0],[0,7]]", "B(2,1) is not"),
    ("expect.variables.'B(2)' = [7,0]", "expect.variables.'B(2)' = [7]", "the size of B(2)"),
    ("expect.variables.'B(2,1)' = 7", "expect.variables.'B(1,3)' = 7", "B(1,3) is outside B(2,2)"),
    ("expect.variables.'B(2,1)' = 7", "expect.variables.B = 0", "B is an array"),
    ("expect.variables.'C$' = ['  ','OK']", "expect.variables.'C$' = ['OK','OK']", "C$(1) is not"),
    ("expect.memory.30000 = 201", "expect.memory.30000 = 200", "- 200 ($C8)\n+ 201 ($C9)"),
    ("expect.memory.'$7530'.hex = 'C9'", "expect.memory.'$7530' = [201, 1]", "- $7530: C9 01\n+ $7530: C9 00"),
    ("expect.memory.PPC.word = 110", "expect.memory.PPC.word.min = 111", "the memory at PPC"),
    ("expect.registers.IY = 0x4000", "expect.registers.IY = 0", "register IY is not"),
    ("call = 30000\nregisters.F = 1\nexpect.registers.carry = true",
     "call = 30000\nregisters.F = 0\nexpect.registers.carry = true", "the carry flag is not"),
    ("call = 30000\nexpect.t_states.max = 10", "call = 30000\nexpect.t_states.max = 9", "- at most 9\n+ 10"),
    ("expect.saved = 'P'", "expect.saved = 'Q'", "- Q\n+ P"),
    // What fails with no expectation at all.
    ("reply = 0\nallow = '6/120'", "reply = 0", "stopped with report 6/120"),
    ("reply = '1+'\nallow = 'refusal'", "reply = '1+'", "BASIC refused the reply"),
    ("reply = 'USR 0'\nallow = 'reset'", "reply = 'USR 0'", "the program reset the machine"),
    ("reply = 1", "reply = [1, 2]", "never asked for the last reply"),
    ("reply = 1\nuntil.line = 120", "reply = 1\nuntil.line = 10", "never came to line 10"),
    ("reply = 1\nuntil = 'report'", "reply = 1\nuntil = 'input'", "never came to an INPUT"),
    ("reply = 4\nuntil.text = '0.25'", "reply = 2\nuntil.text = '0.25'", "never came to the text"),
    ("poke.30001 = 1", "poke.100.text = 'NOT RAM'", "had no effect"),
    ("call = 30000", "poke.30000 = [24, 254]\ncall = 30000\ntimeout = 1", "did not return"),
];

#[test]
fn each_check_passes_when_it_is_right_and_fails_when_it_is_wrong() {
    let screen = format!("\n\n    HELLO x{}l\n", "\n".repeat(21));
    let project = Folder::with(&[
        ("p.bas", PROGRAM),
        ("right.txt", &screen),
        ("wrong.txt", &screen.replace("HE", "HU")),
    ]);
    for (right, wrong, explanation) in EXPECTATIONS {
        for (name, step) in [("right.toml", right), ("wrong.toml", wrong)] {
            project.write(
                name,
                format!("program = 'p.bas'\n[[step]]\nuntil = 'input'\n[[step]]\n{step}\n"),
            );
        }
        project
            .zeddy_with(&["test"])
            .assert(1, &["PASS right.toml", "FAIL wrong.toml", explanation]);
    }
}

#[test]
fn a_failure_shows_its_place_the_basic_line_the_screen_and_a_picture() {
    let scenario =
        "program = 'p.bas'\n\n[[step]]\nexpect.text = 'HELLO'\nexpect.variables.SCORE = 13\n";
    let project = Folder::with(&[("p.bas", PROGRAM), ("t.toml", scenario)]);
    project.zeddy_with(&["test"]).assert(
        1,
        &[
            "t.toml:5: SCORE is not as expected\n    5 │ expect.variables.SCORE = 13",
            "- 13\n+ 12",
            "The program waits for INPUT at line 110.\n  110 INPUT A",
            "  2│    HELLO x                     │",
            "picture: zeddy-failures/t-",
        ],
    );
    assert_eq!(project.names_in("zeddy-failures").len(), 1);

    project.write("t.toml", scenario.replace("13", "12"));
    project.zeddy_with(&["test"]).assert(0, &[]);
    assert_eq!(
        project.names_in("zeddy-failures"),
        [""; 0],
        "the old picture is removed"
    );
    assert_eq!(
        project.names_in("."),
        ["p.bas", "t.toml", "zeddy-failures"],
        "SAVE wrote nothing here"
    );
}

#[test]
fn a_program_that_never_gets_there_fails_by_emulated_time() {
    let project = Folder::with(&[(
        "t.toml",
        "listing = '10 IF INKEY$=\"\" THEN GOTO 10'\ntimeout = 2",
    )]);
    project.zeddy_with(&["test"]).assert(
        1,
        &[
            "in 2 s of emulated time",
            "at line 10",
            "`frames` or `until`",
        ],
    );
}

#[test]
fn an_error_report_fails_even_if_more_keys_wipe_it_off() {
    let project = Folder::with(&[(
        "t.toml",
        "[[step]]\ntype = \"PRINT X\\nPRINT 1\\n\"\nexpect.report = '0/0'",
    )]);
    project
        .zeddy_with(&["test"])
        .assert(1, &["stopped with report 2/0", " 23│2/0"]);
}

#[test]
fn no_scenario_can_load_what_another_saved() {
    let project = Folder::with(&[
        ("a.toml", "listing = '10 SAVE \"P\"'"),
        ("b.toml", "listing = '10 LOAD \"P\"'"),
    ]);
    project.zeddy_with(&["test", "-j", "1"]).assert(
        1,
        &["PASS a.toml", "FAIL b.toml", "in the folder <temporary>;"],
    );
}
