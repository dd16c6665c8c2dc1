//! Memory, joysticks and the printer.

use zeddy_addons::{Joystick, Row};
use zeddy_machine::Input;
use zeddy_session::{Emulator, Model, Options, Ram};

use crate::{RESULT, fitted, on_original_rom, play, start, with};

fn result(name: &str, options: &Options) -> (u8, String) {
    let mut zx81 = start(name, options);
    zx81.run().unwrap();
    (zx81.memory()[RESULT], fitted(&zx81))
}

#[test]
fn ram_at_8k_joins_any_size_and_a_bare_machine_shows_the_rom_there() {
    for ram in [Ram::K2, Ram::K16, Ram::K48] {
        assert_eq!(
            result("lowram", &with("auto").ram(ram)),
            (42, "lowram".into())
        );
        assert_eq!(result("lowram", &with("none,lowram").ram(ram)).0, 42);
    }
    assert_eq!(
        result("lowram", &with("auto").ram(Ram::K56)),
        (42, "none".into())
    );
    assert_eq!(result("lowram", &with("none")).0, zeddy_roms::IMAGE[0]);
}

#[test]
fn ram_above_32k_is_fitted_unless_the_size_was_chosen() {
    assert_eq!(
        result("highram", &with("auto")),
        (0x93 ^ 0xFF, "highram".into())
    );
    assert_eq!(
        result("highram", &with("auto").ram(Ram::K16)),
        (zeddy_roms::IMAGE[0x13FF], "none".into())
    );
}

#[test]
fn code_runs_above_32k_only_with_m1not() {
    assert_eq!(result("m1not", &with("auto")), (42, "highram,m1not".into()));
    assert_eq!(
        result("m1not", &with("m1not")),
        (42, "highram,m1not".into())
    );
    assert_eq!(
        result("m1not", &with("auto").ram(Ram::K48)),
        (42, "m1not".into())
    );
    assert_eq!(result("m1not", &with("none,m1not").ram(Ram::K32)).0, 42);
    assert_eq!(result("m1not", &with("none").ram(Ram::K32)).0, 0);
}

#[test]
fn each_joystick_interface_has_its_own_bits() {
    let positions = [
        "none",
        "right",
        "left",
        "down",
        "up",
        "fire",
        "up+left+fire",
    ];
    for (name, readings) in [
        ("kempston", [0x00, 0x01, 0x02, 0x04, 0x08, 0x10, 0x1A]),
        ("zxpand", [0xFF, 0xEF, 0xDF, 0xBF, 0x7F, 0xF7, 0x57]),
    ] {
        let mut zx81 = start(name, &Options::default());
        for (position, reading) in positions.into_iter().zip(readings) {
            zx81.apply(Input::Joystick(position.parse().unwrap()));
            play(&mut zx81, 5);
            assert_eq!(zx81.memory()[RESULT], reading, "{name}, {position}");
        }
        assert_eq!(fitted(&zx81), name);
    }
}

#[test]
fn nothing_answers_a_joystick_port_on_a_bare_machine() {
    let mut zx81 = start("kempston", &with("none"));
    zx81.apply(Input::Joystick(Joystick::FIRE));
    play(&mut zx81, 5);
    assert_eq!(zx81.memory()[RESULT], 0xFF);
}

/// The paper that `printer.bas` should make, in the font of the machine's firmware.
pub(crate) fn expected_paper(zx81: &Emulator) -> Vec<Row> {
    let lines = [
        &["PAPER 42"][..],
        &[""; 21],
        &["                          SCREEN", "  40>LLIST 40"],
    ]
    .concat();
    let row = |line: &str, row: usize| -> Row {
        std::array::from_fn(|column| {
            let character = line.chars().nth(column).unwrap_or(' ');
            let code = zeddy_basic::charset::from_char(character).unwrap();
            let shape = zx81.memory()[0x1E00 + 8 * usize::from(code) + row];
            // The listing's cursor is an inverse sign.
            if character == '>' { !shape } else { shape }
        })
    };
    lines
        .iter()
        .flat_map(|line| (0..8).map(|number| row(line, number)))
        .collect()
}

fn check_printing(options: Options) {
    for model in [Model::Ts1000, Model::Zx81] {
        let mut zx81 = start("printer.bas", &options.clone().model(model));
        zx81.run().unwrap();
        let (paper, expected) = (zx81.machine().paper(), expected_paper(&zx81));
        assert_eq!(paper.len(), expected.len());
        for (number, (row, expected)) in paper.iter().zip(&expected).enumerate() {
            assert_eq!(row, expected, "row {number}");
        }
    }
}

#[test]
fn lprint_copy_and_llist_reach_the_paper() {
    check_printing(with("printer"));
}

#[test]
#[ignore = "needs ZEDDY_ORIGINAL_ROM"]
fn the_original_rom_prints_too_needs_data() {
    check_printing(on_original_rom(with("printer")));
}

#[test]
fn a_long_printout_is_whole() {
    let options = crate::with("printer").timeout_seconds(10_000);
    let mut zx81 = Emulator::from_listing(include_str!("data/paper.bas"), &options).unwrap();
    zx81.run().unwrap();
    let rows = zx81.machine().paper().len();
    assert!(rows >= 400 * 176 && rows.is_multiple_of(400), "{rows}");
    assert!(!zx81.machine().is_out_of_paper());
}
