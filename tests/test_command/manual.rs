//! The scenarios in docs/testing.md pass as they are printed.

use zeddy_test_support::Folder;

fn blocks(language: &str) -> impl Iterator<Item = &'static str> {
    include_str!("../../docs/testing.md")
        .split("```")
        .filter_map(move |block| block.strip_prefix(language))
}

#[test]
fn the_manuals_scenarios_pass() {
    let project = Folder::with(&[
        ("square.bas", blocks("basic\n").next().unwrap()),
        (
            "tests/multiply.bas",
            include_str!("../scenarios/machine-code/multiply.bas"),
        ),
        (
            "tests/multiply.sym",
            include_str!("../scenarios/machine-code/multiply.sym"),
        ),
    ]);
    for (number, scenario) in blocks("toml\n").enumerate() {
        project.write(&format!("tests/{number}.toml"), scenario);
    }
    project
        .zeddy_with(&["test", "tests"])
        .assert(0, &["\n5 passed\n"]);
}
