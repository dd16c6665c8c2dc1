//! Looking sees all of the memory and changes none. Changing does no more than was asked.

use std::path::Path;

use crate::source::{PROJECTS, sums};
use crate::{Bench, assert_in_order, on_both_firmwares};

on_both_firmwares!(
    a_program_with_data_among_the_variables_is_seen_and_set_by_its_symbols,
    a_mistyped_or_impossible_change_is_refused_and_changes_nothing,
    peek_sees_the_programs_own_byte_everywhere,
    setting_a_variable_leaves_all_else,
);

/// vars.asm keeps its own data in BASIC's variables area.
pub(crate) fn vars(original: bool) -> Bench {
    let bench = Bench::new("", original);
    for name in ["vars.p", "vars.asm", "vars.sym", "head.inc", "tail.inc"] {
        let bytes = std::fs::read(Path::new(PROJECTS).join(name)).unwrap();
        bench.folder.write(name, bytes);
    }
    bench
}

fn at_loop(bench: &Bench, args: &str, commands: &str) -> String {
    let args = format!("debug vars.p --headless {args}");
    let commands = format!("break loop\ncontinue\n{commands}");
    bench.zeddy(args.trim(), &commands).stdout
}

fn a_program_with_data_among_the_variables_is_seen_and_set_by_its_symbols(original: bool) {
    let bench = vars(original);
    let commands = "p -1\np 7/2\np \"A\"+\"B\"\np score\np (score)\nset score=2000\np score\np lives\nwatch score";
    assert_in_order(
        &at_loop(&bench, "", commands),
        &[
            "p -1\n-1\n",
            "p 7/2\n3.5\n",
            "\n\"AB\"\n",
            "which holds 1000 ($03E8)\n",
            "p (score)\n1000 ($03E8)\n",
            "which holds 2000 ($07D0)\n",
            "which holds 3\n",
            "on writes to $43B6-$43B7",
        ],
    );
    std::fs::remove_file(bench.folder.path("vars.asm")).unwrap();
    let with_no_source = at_loop(&bench, "", "print score");
    assert_in_order(
        &with_no_source,
        &["the byte 232 ($E8), or the word 1000 ($03E8)"],
    );
}

fn a_mistyped_or_impossible_change_is_refused_and_changes_nothing(original: bool) {
    let bench = vars(original);
    at_loop(&bench, "--save-state before", "");
    let wrong = [
        ("set lievs=7", "did you mean `lives`?"),
        ("set LIEVS=7", "did you mean `lives`?"),
        ("watch lievs", "did you mean `lives`?"),
        ("set nothing=7", "is no number, register or symbol"),
        ("set lives=256", "does not fit"),
        ("set lives+1=2", "is no register"),
        ("poke 0 1", "there is no RAM at $0000"),
        ("poke 65535 1 2", "past the end"),
    ];
    for (command, message) in wrong {
        let found = at_loop(&bench, "--save-state after", command);
        assert_in_order(&found, &[command, "error: ", message]);
        assert!(bench.read("before") == bench.read("after"), "{command}");
    }
    let between_lines = bench.zeddy("debug vars.p --headless", "set X=1\nset FRAMES=1\nset hl=1");
    assert_in_order(
        &between_lines.stdout,
        &["would move the data", "system's variable", "is a register"],
    );
    let array = sums(original).debug("", "break main\nc\nset squares=1");
    assert_in_order(&array, &["error: `squares` is an array"]);
}

fn peek_sees_the_programs_own_byte_everywhere(original: bool) {
    let listing = "10 FOR I=12288 TO 12320\n20 POKE I,200\n30 NEXT I\n40 LET A=PEEK 12288\n50 STOP";
    let bench = Bench::new(listing, original);
    // The scratch machine has its own uses for the ends of the RAM and for the system variables.
    let addresses = (16370..16450).chain([12288, 32766, 32767, 49150, 65530, 65535]);
    let commands = String::from_iter(addresses.clone().map(|it| format!("print PEEK {it}\n")));
    let found = bench.debug(
        "--dump-memory memory",
        &format!("until 50\n{commands}p VAL \"PEEK I\"+PEEK (I-1)"),
    );
    let memory = bench.read("memory");
    assert_eq!(memory[12288], 200);
    for address in addresses {
        assert_in_order(&found, &[&format!("PEEK {address}\n{}\n", memory[address])]);
    }
    assert!(
        found.ends_with(&format!("\n{}\n", 200 + u16::from(memory[12321]))),
        "{found}"
    );
}

fn setting_a_variable_leaves_all_else(original: bool) {
    // The code adds 1 to the exponent of the first variable.
    let code = r"1 REM \2A\10\40\23\34\01\07\00\C9";
    let bench = Bench::new(
        &format!("{code}\n10 LET A=1\n20 LET B=2\n30 STOP"),
        original,
    );
    let found = bench.debug(
        "",
        "until 30\nset B=USR 16514\nset C=USR 16514\ninfo variables",
    );
    assert!(found.ends_with("A = 1\nB = 7\nC = 7\n"), "{found}");
}

#[test]
fn a_dump_shows_inverse_letters_as_the_screen_does() {
    let found = Bench::new(r"1 REM A\A7\A8D", false).debug("", "x 16514 4");
    assert!(found.ends_with("  AbcD\n"), "{found}");
}
