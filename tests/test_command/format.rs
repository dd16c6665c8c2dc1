//! Reading scenario files: nothing wrong is passed over, and ordinary files just work.

use zeddy_test_support::Folder;

/// The end of a scenario, which begins at line 2, and the error that it must give.
#[rustfmt::skip]
const FAULTS: &[(&str, &str)] = &[
    ("sede = 1", ":2: unknown key `sede`; did you mean `seed`?"),
    ("[[steps]]\nframes = 1", ":2: unknown key `steps`; did you mean `step`?"),
    ("[[step]]\nexpcet.text = 'A'", ":3: unknown key `expcet`; did you mean `expect`?"),
    ("[[step]]\nexpect.txet = 'A'", ":3: unknown key `txet`; did you mean `text`?"),
    ("[[step]]\nexpect.var.A = 1", "did you mean `variables`?"),
    ("[[step]]\nexpect.at = {row=1, colum=1, text='A'}", "did you mean `column`?"),
    ("[[step]]\nexpect.t_states.mx = 1", "did you mean `max`?"),
    ("[[step]]\nexpect.registers.cary = true", "did you mean `carry`?"),
    ("[[step]]\nexpect.memory.FRAME = 1", "did you mean `FRAMES`?"),
    ("[[step]]\nuntil.lien = 1", "did you mean `line`?"),
    ("[[step]]\ntext = 'A'", "did you mean `expect.text`?"),
    ("[[step]]\nframes = 1\nseed = 1", ":4: unknown key `seed`; it belongs above the first step"),
    ("expect.text = 'A'", "it belongs in a [[step]]"),
    ("[[step]]\nexpect = {}", "`expect` is empty"),
    ("[[step]]\nexpect.text = []", "`text` is empty"),
    ("[[step]]\nexpect.text = ''", "empty text is on every screen"),
    ("[[step]]\nexpect.absent = 'WIN!'", "the ZX81 has no character `!`"),
    ("[[step]]\nexpect.at = {row=24, text='A'}", "from 0 to 23, not 24"),
    ("[[step]]\nexpect.memory.65535.word = 1", "outside the 65,536 bytes"),
    ("[[step]]\nexpect.picture = 'game.bas'", "the name of a .png file"),
    ("[[step]]\npoke.30000 = 256", "from 0 to 255, not 256"),
    ("[[step]]\nreply = 1\ntype = 'A'", ":4: `type` can't go with `reply`"),
    ("[[step]]\nhold = 'CTRL'", "no key `CTRL`"),
    ("[[step]]\ncall = 'main'", "name the assembler's symbol file"),
    ("seed = []", "`seed` is empty"),
    ("model = 'zx82'", "there is no model `zx82`"),
    ("name = 'a'\nramtop = 100", ":3: `ramtop` must be a whole number from 16640 to 65535, not 100"),
    ("addons = 'modem'", "modem"),
    ("symbols = 'none.sym'", ":2: none.sym: there is no such file"),
    ("rom = 'none.rom'", "none.rom"),
    ("version = 2\nnovelty = 1", "reads version 1 of the format"),
    ("[[scenario]]\nname = 'a'\n[[scenario]]\nname = 'a'", ":5: an earlier scenario has this name"),
    ("name =\u{A0}'a'", ":2: this is not valid TOML: the line has a no-break space"),
    ("name = “a”", "curly quotes"),
    ("[[step]]\ncall = '16514+'", "a number or a symbol is missing"),
    ("name = 'open", ":2: this is not valid TOML"),
];

#[test]
fn every_fault_in_a_file_is_an_error_with_its_line_and_a_fix() {
    for (text, message) in FAULTS {
        let project = Folder::with(&[("t.toml", &format!("listing = '10 STOP'\n{text}\n"))]);
        project
            .zeddy_with(&["test"])
            .assert(1, &["ERROR t.toml", message]);
    }
}

#[test]
fn files_saved_on_windows_are_read() {
    let text = "program = 'games\\p.bas'\r\n[[step]]\r\nexpect.text = '''\r\n£1\r\n£2\r\n'''\r\n";
    let project = Folder::with(&[("games/p.bas", "10 PRINT \"£1\"\n20 PRINT \"£2\"")]);
    let marked = format!("\u{FEFF}{text}");
    project.write("utf-8.toml", &marked);
    project.write(
        "utf-16.TOML",
        marked
            .encode_utf16()
            .flat_map(u16::to_le_bytes)
            .collect::<Vec<_>>(),
    );
    project.write(
        "ansi.toml",
        text.chars()
            .map(|character| character as u8)
            .collect::<Vec<_>>(),
    );
    project.zeddy_with(&["test"]).assert(0, &["3 passed\n"]);
}

#[test]
fn lists_multiply_and_name_their_variants() {
    let scenario = "listing = '10 STOP'\nmodel = ['zx81', 'ts1000']\nseed = [7, {from=1, to=2}]\nram = '2k'\n\
                    [[step]]\nexpect.memory = { SEED.word.min = 2, MARGIN = 55, RAMTOP.word = 0x4800 }";
    Folder::with(&[("t.toml", scenario)])
        .zeddy_with(&["test"])
        .assert(
            1,
            &[
                "PASS t.toml [model=zx81 seed=7]",
                "FAIL t.toml [model=zx81 seed=1]",
                "FAIL t.toml [model=ts1000 seed=7]",
                "2 passed, 4 failed",
            ],
        );
}

#[test]
fn a_dialect_can_be_named() {
    let scenario = |dialect: &str, text: &str| {
        format!(
            "listing = '10 PRINT \"a\"'\ndialect = '{dialect}'\n[[step]]\nexpect.text = '{text}'"
        )
    };
    let project = Folder::with(&[
        ("plain.toml", &scenario("zeddy", "A")),
        ("inverse.toml", &scenario("zmakebas", "a")),
    ]);
    project.zeddy_with(&["test"]).assert(0, &["2 passed"]);
}

#[test]
fn another_tools_toml_is_skipped_in_a_folder_but_refused_by_name() {
    let project = Folder::with(&[
        ("t.toml", "listing = '10 STOP'"),
        ("rustfmt.toml", "max_width = 80"),
    ]);
    project
        .zeddy_with(&["test"])
        .assert(0, &["SKIP rustfmt.toml", "1 passed, 1 skipped"]);
    project
        .zeddy_with(&["test", "rustfmt.toml"])
        .assert(1, &["unknown key `max_width`"]);
    project.write(
        "misspelt.toml",
        "programme = 'p.bas'\n[[steps]]\nframes = 1",
    );
    project
        .zeddy_with(&["test"])
        .assert(1, &["did you mean `program`?"]);
}

#[test]
fn a_file_of_many_pieces_reads_as_a_short_one_does() {
    let padding = format!("# {}\n", "padding ".repeat(12));
    let many = |table: &str| (table.to_owned() + "\nexpect.text = '7'\n" + &padding).repeat(3000);
    let scenario = |name: &str| {
        format!(
            "[[scenario]]\nname = '{name}'\n{}",
            many("[[scenario.step]]")
        )
    };
    let text = format!(
        "listing = '10 PRINT 7'\n{}{}{}",
        many("[[step]]"),
        scenario("a"),
        scenario("b")
    );
    let last_line = text.lines().count() + 2;
    let project = Folder::with(&[(
        "a.toml",
        &(text.clone() + "[[scenario.step]]\nexpect.screen = ''\n"),
    )]);
    let place = format!("a.toml:{last_line}");
    project
        .zeddy_with(&["test"])
        .assert(1, &["1 passed, 1 failed", &place]);
    project
        .zeddy_with(&["test", "--update"])
        .assert(0, &["2 passed"]);
    assert_eq!(
        project.read_text("a.toml"),
        text.clone()
            + "[[scenario.step]]\nexpect.screen = '''\n7\n"
            + &"\n".repeat(22)
            + "0/10\n'''\n"
    );

    project.write("a.toml", text + "[[scenario]]\nname = 'a'\n");
    project
        .zeddy_with(&["test"])
        .assert(1, &["an earlier scenario has this name", &place]);
    project.write(
        "a.toml",
        format!("step = [{}]", "{ frames = 1 },".repeat(300_000)),
    );
    project.zeddy_with(&["test"]).assert(1, &["limit of 4 MB"]);
}
