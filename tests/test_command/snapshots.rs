//! Whole screens and pictures, and `--update`.

use zeddy_test_support::Folder;

const SCENARIO: &str = "\
program = 'p.bas'  # kept

[[step]]
expect.screen = ''
expect.snapshot = 'shots/end.txt'
expect.picture = 'shots/end.png'

[[step]]
type = \"CLS\\n\"
expect.screen = ''  # also kept
";

#[test]
fn update_writes_what_differs_and_names_only_that() {
    let project = Folder::with(&[
        ("p.bas", "10 PRINT \"▞ %A\""),
        ("t.toml", &SCENARIO.replace('\n', "\r\n")),
    ]);
    project
        .zeddy_with(&["test"])
        .assert(1, &["t.toml:4: the screen is not as expected", "+  0│▞ a"]);
    let changed = "updated shots/end.png\nupdated shots/end.txt\nupdated t.toml\n";
    project
        .zeddy_with(&["test", "--update"])
        .assert(0, &[changed]);

    let blank = "\n".repeat(23);
    let screen = format!("▞ a{blank}0/10\n");
    assert_eq!(project.read_text("shots/end.txt"), screen);
    let updated = SCENARIO
        .replacen("''\n", &format!("'''\n{screen}'''\n"), 1)
        .replace("''  #", &format!("'''\n{blank}0/0\n'''  #"));
    assert_eq!(project.read_text("t.toml"), updated.replace('\n', "\r\n"));
    project.zeddy_with(&["test"]).assert(0, &[]);
    assert!(
        !project
            .zeddy_with(&["test", "--update"])
            .assert(0, &[])
            .stdout
            .contains("updated")
    );
}

#[test]
fn a_picture_that_differs_leaves_expected_found_and_difference() {
    let project = Folder::with(&[
        ("p.bas", "10 PLOT 0,43"),
        (
            "t.toml",
            "program = 'p.bas'\n[[step]]\nexpect.picture = 'p.png'",
        ),
    ]);
    project
        .zeddy_with(&[
            "run",
            "--headless",
            "p.bas",
            "--border",
            "none",
            "--screenshot",
            "p.png",
        ])
        .assert(0, &[]);
    project.zeddy_with(&["test"]).assert(0, &[]);

    project.write("p.bas", "10 PLOT 1,43");
    project
        .zeddy_with(&["test"])
        .assert(1, &["32 pixels differ"]);
    let names = project.names_in("zeddy-failures");
    let top_row = |name: &String| {
        let bytes = std::fs::read(project.path("zeddy-failures").join(name)).unwrap();
        let mut reader = png::Decoder::new(std::io::Cursor::new(bytes))
            .read_info()
            .unwrap();
        let row = reader.next_row().unwrap().unwrap().data().to_vec();
        [0, 4].map(|x| u32::from_be_bytes([0, row[3 * x], row[3 * x + 1], row[3 * x + 2]]))
    };
    let (red, green, black, white) = (0xE00000, 0x00A000, 0, 0xFFFFFF);
    assert_eq!(
        names.iter().map(top_row).collect::<Vec<_>>(),
        [[red, green], [black, white], [white, black]],
        "{names:?}"
    );
}

#[test]
fn variants_that_differ_cannot_share_a_snapshot() {
    let scenario = "listing = '10 PRINT RND'\nseed = [1, 2]\n[[step]]\nexpect.snapshot = 'rnd.txt'";
    let project = Folder::with(&[("t.toml", scenario)]);
    project
        .zeddy_with(&["test", "--update"])
        .assert(1, &["give each its own file"]);
    assert_eq!(project.names_in("."), ["t.toml"]);

    project.write("t.toml", scenario.replace("rnd.txt", "rnd-{seed}.txt"));
    project
        .zeddy_with(&["test", "--update"])
        .assert(0, &["updated rnd-1.txt\nupdated rnd-2.txt"]);
    project.zeddy_with(&["test"]).assert(0, &["2 passed"]);
}

#[test]
fn a_scenario_that_fails_otherwise_updates_nothing() {
    let scenario = "listing = '10 STOP'\n[[step]]\nexpect.screen = ''\nexpect.report = 0";
    let project = Folder::with(&[("t.toml", scenario)]);
    project
        .zeddy_with(&["test", "--update"])
        .assert(1, &["the report is not as expected"]);
    assert_eq!(project.read_text("t.toml"), scenario);
}
