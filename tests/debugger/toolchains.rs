//! What the tools really write, and what can happen to their files.

use serde_json::json;

use crate::editor::Editor;
use crate::source::{game, project, sums};
use crate::{Bench, assert_in_order};

fn rewrite(bench: &Bench, name: &str, change: impl Fn(&str) -> String) {
    bench
        .folder
        .write(name, change(&bench.folder.read_text(name)));
}

/// sdcc.map is sums.map as z88dk's rule for sdcc would leave it, with every function called `x`.
#[test]
fn sdccs_functions_are_named_by_their_labels() {
    let commands = "break sums.c:12 if n==3\nc\nbt\ninfo locals";
    let expected = sums(false).debug("", commands);
    assert_in_order(&expected, &["in square", "in add", "in main", "n = 3"]);
    let bench = sums(false);
    bench
        .folder
        .write("test.map", include_str!("projects/sdcc.map"));
    assert_eq!(bench.debug("", commands), expected);
}

#[test]
fn a_static_local_goes_by_its_own_name_in_its_own_function() {
    let bench = sums(false);
    rewrite(&bench, "test.map", |map| {
        map.replace("_24odd_24", "_24st_5fadd_5fodd_24")
            .replace("\n_odd ", "\n_st_add_odd ")
    });
    let found = bench.debug(
        "",
        "break sums.c:23 if n==3\nc\ninfo locals\nuntil square\nprint odd",
    );
    assert_in_order(
        &found,
        &["info locals\nodd = 2\nn = 3\n", "print odd\nerror: "],
    );
}

#[test]
fn a_map_with_no_lines_says_how_to_get_them() {
    let bench = sums(false);
    rewrite(&bench, "test.map", |map| {
        let kept = map
            .split_inclusive('\n')
            .filter(|line| !line.starts_with("__"));
        kept.collect()
    });
    bench
        .zeddy("debug test.bas --headless", "")
        .says("give zcc the option -debug");
    bench.folder.write("test.toml", "program = 'test.bas'");
    bench
        .zeddy("test test.toml --coverage lcov", "")
        .assert(0, &["give zcc the option -debug"]);
}

#[test]
fn an_sld_is_read_with_spaces_after_its_lines_and_is_known_to_be_cut_short() {
    let with_sld = || project("game", "game.asm draw.inc game.sld", false);
    let debug = |bench: &Bench| bench.zeddy("debug test.bas --headless", "break start\nc");
    let whole = debug(&with_sld());
    assert!(!whole.stderr.contains("cut short"), "{}", whole.stderr);

    let bench = with_sld();
    rewrite(&bench, "test.sld", |sld| sld.replace('\n', "  \n"));
    let spaced = debug(&bench);
    assert_eq!((spaced.stdout, spaced.stderr), (whole.stdout, whole.stderr));

    for bytes_of_last_record in [0, 9] {
        let bench = with_sld();
        rewrite(&bench, "test.sld", |sld| {
            let end = sld[..sld.len() / 2].rfind('\n').unwrap() + 1;
            sld[..end + bytes_of_last_record].into()
        });
        debug(&bench).says("test.sld is cut short");
    }
}

#[test]
fn a_profile_gives_a_rem_of_machine_code_by_its_size() {
    let profiled = game(false).zeddy("run test.bas --headless --profile", "");
    profiled.says("   1 REM (74 bytes of machine code)\n");
    let remark = "1 REM A REMARK THAT IS LONGER THAN ANY CODE THAT IS SHOWN";
    let profiled = Bench::new(remark, false).zeddy("run test.bas --headless --profile", "");
    profiled.says(remark);
}

/// Written by hand, as sdcc compiles for a ZX81: IY is the frame pointer, `twice` sets that up by a
/// call, and `half` has none.
#[test]
fn sdccs_locals_are_found_in_every_frame_and_block() {
    let bench = project("frames", "frames.c frames.map", false);
    let commands = "break frames.c:9\nc\ninfo locals\nprint i\nbt\nbreak half\nc\nprint n\nstepi\nprint n\n\
                    break frames.c:21\nc\ninfo locals\nnext\nprint n";
    let expected = [
        "info locals\nn = 3\ni: sdcc keeps `i` in registers",
        "calls = 1\n(zeddy) print i\nerror: sdcc keeps `i` in registers",
        "<_main+",
        "> in main at frames.c:17",
        "print n\n8\n",
        "print n\nerror: `n` can't be found, since its function has no frame pointer",
        "info locals\npair = {4, 6}\nn = 9\n",
        "frames.c:23",
        "print n\n5\n",
    ];
    assert_in_order(&bench.debug("", commands), &expected);

    let program = bench.folder.path("test.bas");
    let mut editor = Editor::launch(&bench.folder, &program, json!({}));
    assert!(editor.break_at(&bench.folder.path("frames.c"), json!({"line": 9})));
    editor.ask("configurationDone", json!({}));
    editor.stop();
    let frames = editor.ask("stackTrace", json!({}))["stackFrames"].clone();
    for (depth, value) in [(0, "3"), (1, "5")] {
        let question = json!({"expression": "n", "frameId": frames[depth]["id"]});
        assert_eq!(editor.ask("evaluate", question)["result"], value);
    }
}
