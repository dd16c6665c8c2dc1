//! Setting variables, and expectations on choices, sound and paper.

use zeddy_test_support::Folder;

fn project(listing: &str, steps: &str) -> Folder {
    Folder::with(&[
        ("a.bas", listing),
        ("a.toml", &format!("program = 'a.bas'\nstep = [{steps}]")),
    ])
}

#[track_caller]
pub(crate) fn passes(listing: &str, steps: &str) {
    project(listing, steps)
        .zeddy_with(&["test"])
        .assert(0, &["1 passed"]);
}

#[track_caller]
pub(crate) fn fails(listing: &str, steps: &str, message: &str) {
    project(listing, steps)
        .zeddy_with(&["test"])
        .assert(1, &[message]);
}

#[test]
fn a_reply_may_have_a_fraction_or_an_exponent() {
    let listing = "10 INPUT A\n20 INPUT B\n30 INPUT C$\n40 PRINT A;\" \";B;\" \";C$";
    passes(
        listing,
        "{ reply = [12.5, -1e3, 1.50], expect.text = '12.5 -1000 1.50' }",
    );
    fails(listing, "{ reply = nan }", "`reply` must be");
}

#[test]
fn variables_can_be_set() {
    let listing = "10 DIM B(2,2)\n20 LET N=1\n30 INPUT X\n40 PRINT N;A$;B(2,1);B(1,2);K9";
    let steps = "{ until.line = 30 }, \
                 { variables = { 'A$' = 'Hi\"', B = [[1, 2], [3, 4]], 'B(1,2)' = 0.25, K9 = -7 }, until = 'input' }, \
                 { variables.N = 12.5, reply = 0, expect.text = '12.5Hi\"30.25-7' }";
    passes(listing, steps);
    fails(
        "10 INPUT X",
        "{ until = 'input' }, { variables.N = 1 }",
        "run `until.line` first",
    );
    fails(
        "10 INPUT X",
        "{ variables.'B(3)' = 1 }",
        "B(3) could not be set: report 2",
    );
    fails(
        "10 INPUT X",
        "{ variables.N = 'A' }",
        "`N` must be a number",
    );
}

#[test]
fn one_of_several_expectations_will_do() {
    let listing = "10 LET N=3\n20 PRINT \"TAILS\"\n30 PRINT 1/0";
    for expect in [
        "expect = { text.one_of = ['HEADS', 'TAILS'], variables.N.one_of = [1, { min = 3 }], report.one_of = ['0', '6/30'] }",
        "expect.one_of = [{ text = 'HEADS', report = 0 }, { text = 'TAILS', report = 6, memory.ERR_NR.one_of = [5, 255] }]",
    ] {
        passes(listing, &format!("{{ {expect} }}"));
    }
    fails(
        listing,
        "{ allow = 6, expect.variables.N.one_of = [1, 2] }",
        "none of the 2 choices",
    );
    fails(
        listing,
        "{ allow = 6, expect.one_of = [{ text = 'TAILS', variables.N = 1 }] }",
        "1: N is not",
    );
    fails(listing, "{ expect.text.one_of = [] }", "is empty");
}

#[test]
fn the_notes_of_a_step_are_heard_in_order() {
    // The Quicksilva board's tone is 50,781 Hz divided by the number.
    let listing = "10 POKE 32767,7\n20 POKE 32766,62\n30 POKE 32767,8\n40 POKE 32766,9\n50 POKE 32767,0\n\
                   60 POKE 32766,115\n70 PAUSE 10\n80 POKE 32766,29\n90 PAUSE 10\n100 POKE 32767,8\n110 POKE 32766,0";
    let expect = |sound: &str| {
        format!("{{ expect.sound = {sound} }}, {{ frames = 10, expect.sound = false }}")
    };
    for sound in ["true", "440", "[440, { min = 1740, max = 1760 }]"] {
        passes(listing, &expect(sound));
    }
    for sound in ["false", "466", "[1751, 440]"] {
        fails(listing, &expect(sound), "442 Hz, 1751 Hz");
    }
    fails("10 PRINT 1", &expect("true"), "+ silence");
}

#[test]
fn the_paper_is_read_as_text_or_compared_as_a_picture() {
    let listing = "10 LPRINT \"TOTAL %A\";12\n20 LPRINT\n30 LPRINT \"END\"";
    passes(listing, "{ expect.paper = ['TOTAL a12', \"12\\n\\nEND\"] }");
    fails(listing, "{ expect.paper = 'TOTAL 13' }", "+ TOTAL a12");
    fails("10 CLS", "{ expect.paper = 'A' }", "nothing was printed");

    let project = project(listing, "{ expect.paper.picture = 'paper.png' }");
    project
        .zeddy_with(&["test", "--update"])
        .assert(0, &["paper.png"]);
    project.zeddy_with(&["test"]).assert(0, &[]);
    project.write("a.bas", listing.replace("12", "13"));
    project
        .zeddy_with(&["test", "--junit", "junit.xml"])
        .assert(1, &["pixels differ"]);
    let junit = project.read_text("junit.xml");
    let first = junit.split("[[ATTACHMENT|").nth(1).unwrap();
    assert!(first.contains(".found.png]]"), "{junit}");
}
