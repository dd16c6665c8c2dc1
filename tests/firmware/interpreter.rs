//! The parts of the interpreter that extensions of BASIC call, each run from a USR.

use std::sync::Arc;

use zeddy_basic::charset::{self, token};
use zeddy_basic::sysvars;
use zeddy_machine::Event;
use zeddy_session::Options;
use zeddy_tape::{Program, Tape};
use zeddy_z80::Pair;

use crate::caller::{CARRY, CODE, Caller, DATA, ZERO, a, codes, has};
use crate::support::{Desk, FRAME, on_both_firmwares};

const LISTING: &str = "10 FAST
11 LET A=6
12 LET LONG=7
13 LET B$=\"HELLO\"
14 DIM C(2)
30 RAND USR 30000
40 PRINT \"ON\"";
const CURSOR: u8 = 0x7F;

fn caller(options: &Options) -> Caller {
    Caller::within(LISTING, options)
}

/// What the machine saves next. No file is written.
fn saved(desk: &mut Desk) -> Program {
    let deadline = desk.machine().clock() + 10 * FRAME;
    loop {
        if let Event::Saved(program) = desk.machine_mut().run_until(deadline).expect("a SAVE") {
            return program;
        }
    }
}

on_both_firmwares! {
    fn ch_add_passes_over_the_cursor_but_not_over_spaces(options) {
        let mut caller = caller(&options);
        caller.point_at(&[0x26, 0, CURSOR, 0x27]);
        for (address, given, place, code) in
            [(0x0049, 0, 1, 0), (0x004C, 1, 3, 0x27), (0x004D, 0, 0, 0x26), (0x004D, 2, 3, 0x27)]
        {
            let read = caller.call(address, &[(Pair::HL, DATA + given)]);
            let found = (read.pair(Pair::HL), caller.0.word(sysvars::CH_ADD), a(read));
            assert_eq!(found, (DATA + place, DATA + place, code), "${address:04X}");
        }
    }

    fn expressions_are_evaluated_up_to_what_follows(options) {
        let mut caller = caller(&options);
        for address in [0x0F55, 0x0D92] {
            let read = caller.point_at(&codes("A*LONG ;")).call(address, &[]);
            assert_eq!((a(read), read.pair(Pair::HL)), (codes(";")[0], DATA + 7));
            assert_eq!(caller.pop(), 42);
        }
        caller.point_at(&codes("B$+B$(A-A/A)")).call(0x0F55, &[]);
        assert_eq!(caller.0.byte(sysvars::FLAGS) & 0x40, 0);
        assert_eq!(caller.pop_string(), "HELLOO");
        let desk = caller.point_at(&codes("B$")).begin(0x0D92, &[]);
        assert_eq!(desk.settle().bottom_row(), "C/30");
    }

    fn variables_are_found_by_name(options) {
        let mut caller = caller(&options);
        let variables = caller.0.word(sysvars::VARS);
        for (name, place, is_missing, is_zero) in [
            ("A", variables, false, false),
            ("LONG", variables + 9, false, false),
            ("B$", variables + 15, false, true),
            ("C(", variables + 23, false, true),
            ("LONGER", DATA, true, false),
            ("Z$", DATA, true, false),
            ("Z(", DATA, true, true),
        ] {
            let found = caller.point_at(&codes(name)).call(0x111C, &[]);
            assert_eq!(a(found), caller.0.byte(caller.0.word(sysvars::CH_ADD)));
            let found = (found.pair(Pair::HL), has(found, CARRY), has(found, ZERO));
            assert_eq!(found, (place, is_missing, is_zero), "{name}");
        }
    }

    fn small_numbers_are_popped_with_their_signs(options) {
        let mut caller = caller(&options);
        for (number, sign) in [(7_i16, 1), (-7, 0xFF), (0, 1)] {
            let popped = caller.push(number).call(0x0C02, &[]);
            assert_eq!((a(popped), popped.pair(Pair::BC) as u8), (number.unsigned_abs() as u8, sign));
        }
        let popped = caller.push(7).push(-3).call(0x0BF5, &[]);
        assert_eq!((a(popped), popped.pair(Pair::BC), popped.pair(Pair::DE)), (7, 0x0307, 0xFF01));
        assert_eq!(caller.push(256).begin(0x0C02, &[]).settle().bottom_row(), "B/30");
    }

    fn arithmetic_is_called_without_byte_codes(options) {
        let mut caller = caller(&options);
        caller.push(47).push(10).call(0x1C37, &[]);
        assert_eq!([caller.pop(), caller.pop()], [4, 7]);
        caller.push(-125).call(0x1BD5, &[]);
        assert_eq!(caller.0.byte(sysvars::FLAGS) & 0x40, 0);
        assert_eq!(caller.pop_string(), "-125");
        let product = caller.call(0x1305, &[(Pair::HL, 33), (Pair::DE, 7), (Pair::BC, 5)]);
        assert_eq!([Pair::HL, Pair::DE, Pair::BC].map(|pair| product.pair(pair)), [231, 7, 5]);
    }

    fn statements_are_run_from_text_of_the_callers_own(options) {
        let mut caller = caller(&options);
        caller.point_at(&codes("B$;A")).call(0x0ACF, &[]);
        caller.point_at(&[token::PRINT, codes("A")[0]]).call(0x0CC1, &[]);
        assert_eq!(caller.0.rows(), ["0:HELLO6", "1:6"]);
    }

    fn a_loader_starts_the_program_at_a_line(options) {
        let mut caller = caller(&options);
        let line = caller.0.word(sysvars::NXTLIN);
        caller.point_at(&[CURSOR]);
        caller.0.machine_mut().cpu_mut().sp = caller.0.word(sysvars::ERR_SP) + 4;
        let desk = caller.begin(0x066C, &[(Pair::HL, line), (Pair::DE, DATA)]);
        assert_eq!(desk.settle().rows(), ["0:ON", "23:0/40"]);
    }

    fn machine_code_ends_a_program_with_a_report_or_with_new(options) {
        for address in [0x06AE, 0x06B5] {
            let mut reporter = caller(&options);
            reporter.0.0.poke(sysvars::ERR_NR, &[5]);
            assert_eq!(reporter.begin(address, &[]).settle().bottom_row(), "6/30");
        }
        assert_eq!(caller(&options).begin(0x02F4, &[]).settle().bottom_row(), "F/30");
        let mut caller = caller(&options);
        let desk = caller.begin(0x03C3, &[]).settle();
        assert_eq!((desk.word(sysvars::D_FILE), desk.byte(CODE)), (sysvars::PROGRAM, 0));
    }

    fn machine_code_saves_and_loads(options) {
        let mut saver = caller(&options);
        let named = saver.point_at(&codes("\"AB\"")).call(0x03A8, &[]);
        assert_eq!((named.pair(Pair::DE), has(named, CARRY)), (DATA + 1, false));
        let first = saved(saver.begin(0x02F5, &[(Pair::DE, DATA + 1)]));
        saver.0.run_to(CODE + 3);
        let second = saved(saver.point_at(&codes("\"CD\"")).begin(0x02F6, &[]));
        assert_eq!([first.name(), second.name()].map(charset::to_text), ["AB", "CD"]);

        let mut tape = Tape::default();
        tape.push(second);
        let tape = Arc::new(tape);
        for address in [0x0340, 0x0343] {
            let mut loader = Caller::new(&options);
            loader.0.machine_mut().insert_tape(tape.clone(), 0);
            loader.point_at(&codes("\"CD\"")).call(address, &[(Pair::AF, CARRY)]);
            loader.point_at(&codes("LONG")).call(0x0F55, &[]);
            assert_eq!(loader.pop(), 7, "${address:04X}");
        }
    }

    fn usr_finds_the_system_variables_as_the_statement_has_left_them(options) {
        for (statement, t_addr) in [
            ("RAND ", 0x0C87),
            ("LET A=", 0x0C4B),
            ("PRINT ", 0x0C6B),
            ("LPRINT ", 0x0CB5),
            ("GOTO ", 0x0C4C),
            ("RUN ", 0x0C7B),
        ] {
            let Caller(desk) = Caller::within(&format!("10 {statement}USR 30000"), &options);
            let found = (desk.word(sysvars::T_ADDR), desk.byte(sysvars::BERG));
            assert_eq!(found, (t_addr, (CODE >> 8) as u8), "{statement}");
            assert_eq!(desk.byte(sysvars::X_PTR + 1), 0xC0, "{statement}");
        }
    }
}
