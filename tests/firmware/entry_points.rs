//! The routines that machine code calls, each run from a USR.

use zeddy_basic::{program, sysvars};
use zeddy_test_support::data;
use zeddy_z80::Pair;

use crate::caller::{CARRY, CODE, Caller, DATA, ZERO, codes, has, in_a};
use crate::support::{Desk, on_both_firmwares};

on_both_firmwares! {
    fn keys_are_scanned_and_decoded(options) {
        let mut caller = Caller::new(&options);
        for (keys, scan, code) in [
            (&["A"][..], 0xFDFD, Some(0x26)),
            (&["Z"], 0xFBFE, Some(0x3F)),
            (&["SHIFT", "B"], 0xDE7F, Some(0x17)),
            (&["A", "S"], 0xF9FD, None),
            (&["A", "Q"], 0xFDF9, None),
        ] {
            caller.0.0.hold_keys(keys).unwrap();
            let start = caller.0.machine().clock();
            let scanned = caller.call(0x02BB, &[(Pair::DE, 0x1234)]);
            assert_eq!(caller.0.machine().clock() - start, 17 + 755);
            assert_eq!((scanned.pair(Pair::HL), scanned.pair(Pair::DE) as u8), (scan, 0x34));
            let decoded = caller.call(0x07BD, &[(Pair::BC, scan)]);
            assert_eq!(has(decoded, CARRY).then(|| caller.0.byte(decoded.pair(Pair::HL))), code);
        }
        assert!(has(caller.call(0x0F46, &[]), CARRY));
        caller.0.0.hold_keys(&["SPACE"]).unwrap();
        assert!(!has(caller.call(0x0F46, &[]), CARRY));
    }

    fn rst_10_keeps_the_registers(options) {
        let given = [(Pair::BC, 1), (Pair::DE, 2), (Pair::HL, 3), (Pair::AF, 0x2600)];
        let kept = Caller::new(&options).call(0x0010, &given);
        assert_eq!([Pair::BC, Pair::DE, Pair::HL].map(|pair| kept.pair(pair)), [1, 2, 3]);
        assert_eq!(kept.pair(Pair::AF) >> 8, 0x26);
    }

    fn text_numbers_and_pixels_reach_the_screen(options) {
        let mut caller = Caller::new(&options);
        caller.print("GONE");
        caller.call(0x0A2A, &[]);
        let placed = caller.call(0x08F5, &[(Pair::BC, 0x0302)]);
        assert_eq!(placed.pair(Pair::HL), caller.0.word(sysvars::D_FILE) + 1 + 3 * 33 + 2);
        caller.call(0x0A98, &[(Pair::BC, 407)]);
        caller.0.0.poke(CODE + 9, &[0xDF, 0xC0]);
        caller.call(0x0B6B, &[(Pair::DE, CODE + 9), (Pair::BC, 2)]);
        caller.call(0x0918, &[(Pair::BC, 0x1421)]);
        caller.call(0x0808, &[(Pair::AF, 0xA600)]);
        for (t_addr, pixel) in [(0x9B, 0x2000), (0x1E, 0x2101), (0x9D, 0x2100), (0xA0, 0x2100)] {
            caller.0.0.poke(sysvars::T_ADDR, &[t_addr]);
            caller.call(0x0BB2, &[(Pair::BC, pixel)]);
        }
        caller.call(0x0C0E, &[]);
        caller.print("END");
        assert_eq!(caller.0.rows(), ["2:  407 TO \"", "3:a", "4:▞", "21:END"]);
    }

    fn lines_and_variables_are_found_and_measured(options) {
        let mut caller = Caller::new(&options);
        let (first, second) = (sysvars::PROGRAM, sysvars::PROGRAM + 6);
        for (number, exact) in [(20, true), (15, false)] {
            let found = caller.call(0x09D8, &[(Pair::HL, number)]);
            let found = (found.pair(Pair::HL), found.pair(Pair::DE), has(found, ZERO));
            assert_eq!(found, (second, first, exact));
        }
        for (item, size) in [(first, 6), (caller.0.word(sysvars::VARS), 7)] {
            let next = caller.call(0x09F2, &[(Pair::HL, item)]);
            let next = [Pair::HL, Pair::DE, Pair::BC].map(|pair| next.pair(pair));
            assert_eq!(next, [item, item + size, size]);
        }
    }

    fn pointers_follow_a_gap_as_it_opens_and_closes(options) {
        let mut caller = Caller::new(&options);
        let pointers = |caller: &Caller| {
            [sysvars::D_FILE, sysvars::VARS, sysvars::STKEND].map(|at| caller.0.word(at))
        };
        let (before, lines) = (pointers(&caller), program::area(caller.0.0.memory()).to_vec());
        let place = sysvars::PROGRAM + 6;
        let opened = caller.call(0x099E, &[(Pair::HL, place), (Pair::BC, 300)]);
        assert_eq!((opened.pair(Pair::HL), opened.pair(Pair::DE)), (place - 1, place + 299));
        assert_eq!(pointers(&caller), before.map(|pointer| pointer + 300));
        caller.call(0x0A5D, &[(Pair::DE, place), (Pair::HL, place + 300)]);
        assert_eq!(pointers(&caller), before);
        assert_eq!(program::area(caller.0.0.memory()), lines);

        let bottom = caller.0.word(sysvars::STKBOT);
        assert_eq!(caller.call(0x0030, &[(Pair::BC, 9)]).pair(Pair::DE), bottom);
        assert_eq!(caller.0.word(sysvars::STKBOT), bottom + 9);
    }

    fn five_bytes_go_on_and_off_the_calculator_stack(options) {
        let mut caller = Caller::new(&options);
        let thousand = [(Pair::AF, 0x8A00), (Pair::DE, 0x007A), (Pair::BC, 0)];
        caller.call(0x12C3, &thousand);
        assert_eq!(caller.call(0x0EA7, &[]).pair(Pair::BC), 1000);
        caller.call(0x1520, &[(Pair::BC, 1000)]);
        let popped = caller.call(0x13F8, &[]);
        assert_eq!((popped.pair(Pair::AF) >> 8, popped.pair(Pair::DE)), (0x8A, 0x007A));
    }

    fn the_display_goes_off_and_comes_back_only_if_slow_is_wanted(options) {
        let mut caller = Caller::new(&options);
        let steps = [(0x0207, 0x00), (0x0F2B, 0xC0), (0x02E7, 0x40), (0x0207, 0xC0), (0x0F23, 0x00)];
        for (address, flags) in steps {
            caller.call(address, &[]);
            assert_eq!(caller.0.byte(sysvars::CDFLAG) & 0xC0, flags, "after ${address:04X}");
        }
    }

    fn machine_code_can_raise_any_report(options) {
        let Caller(mut desk) = Caller::new(&options);
        desk.0.poke(CODE, &[0x2E, 0x10, 0xC3, 0x58, 0x00]);
        assert_eq!(desk.settle().bottom_row(), "H/30");
        assert_eq!(desk.word(desk.word(sysvars::ERR_SP) + 2) >> 8, 0x3E);
    }

    fn statements_return_through_the_word_at_err_sp(options) {
        let Caller(desk) = Caller::new(&options);
        assert_eq!(desk.word(sysvars::ERR_SP), 0x7FFC);
        assert_eq!(desk.word(0x7FFC), 0x0676);
    }

    fn a_score_is_printed_place_by_place(options) {
        let mut caller = Caller::new(&options);
        for (padding, shown) in [(0x00, "0:  307"), (0xFF, "0:307"), (0x1C, "0:00307")] {
            caller.call(0x0A2A, &[]);
            let mut rest = 307;
            caller.0.machine_mut().cpu_mut().main.set_pair(Pair::DE, padding);
            for place in [-10_000_i16, -1000, -100, -10] {
                let given = [(Pair::HL, rest), (Pair::BC, place as u16)];
                rest = caller.call(0x07E1, &given).pair(Pair::HL);
            }
            caller.call(0x07EB, &[in_a(rest as u8)]);
            assert_eq!(caller.0.rows(), [shown]);
        }
    }

    fn four_places_are_printed_for_code_that_has_pushed_two_pairs(options) {
        let mut caller = Caller::new(&options);
        // PUSH DE, PUSH HL, JP $0AAD
        caller.0.0.poke(DATA, &[0xD5, 0xE5, 0xC3, 0xAD, 0x0A]);
        let kept = caller.call(DATA, &[(Pair::HL, 42), (Pair::DE, 0x551C)]);
        assert_eq!((kept.pair(Pair::HL), kept.pair(Pair::DE)), (42, 0x551C));
        assert_eq!(caller.0.rows(), ["0:0042"]);
    }

    fn a_line_number_is_printed_in_four_places(options) {
        let mut caller = Caller::new(&options);
        for number in [1234_u16, 5, 0] {
            caller.0.0.poke(DATA, &number.to_be_bytes());
            let after = caller.call(0x0AA5, &[(Pair::HL, DATA), (Pair::DE, 7)]);
            assert_eq!([Pair::HL, Pair::DE].map(|pair| after.pair(pair)), [DATA + 1, 7]);
        }
        assert_eq!(caller.0.rows(), ["0:1234   5   0"]);
    }

    fn keywords_are_found_and_printed(options) {
        let mut caller = Caller::new(&options);
        for (code, address, spelling, spaced) in [
            (0x43, 0x0111, "?", false),
            (0xC1, 0x0114, "At", false),
            (0xD7, 0x0156, "NOt", false),
            (0xD9, 0x015B, "Or", true),
            (0xDB, 0x0160, "<", false),
            (0xFF, 0x01ED, "COPy", true),
            (0x40, 0x01F1, "RNd", false),
            (0x42, 0x01FA, "Pi", false),
        ] {
            let found = caller.call(0x0975, &[in_a(code), (Pair::DE, 1), (Pair::HL, 2)]);
            let pairs = [Pair::BC, Pair::DE, Pair::HL].map(|pair| found.pair(pair));
            assert_eq!((pairs, has(found, CARRY)), ([address, 1, 2], spaced), "{code:02X}");
            if code != 0x43 {
                assert_eq!(caller.text(address, spelling.len() as u16), spelling);
            }
        }
        for (address, code) in [(0x07EE, 0x26), (0x094B, 0xDF), (0x07F1, 0), (0x094B, 0xD9)] {
            caller.call(address, &[in_a(code)]);
        }
        assert_eq!(caller.0.rows(), ["0:A TO   OR"]);
    }

    fn the_last_rows_are_cleared_and_pixels_plotted(options) {
        let mut caller = Caller::new(&options);
        caller.print("KEPT");
        caller.call(0x08F5, &[(Pair::BC, 0x0100)]);
        caller.print("GONE");
        caller.call(0x0A2C, &[(Pair::BC, 23 << 8)]);
        caller.push(2).push(39).call(0x0BAF, &[]);
        caller.call(0x0BB6, &[(Pair::BC, 0x2603)]);
        assert_eq!(caller.0.rows(), ["0:KEPT", "2: ▚"]);
        assert_eq!(caller.0.word(sysvars::COORDS), 0x2702);
    }

    fn bytes_are_measured_copied_opened_and_deleted(options) {
        let mut caller = Caller::new(&options);
        let measured = caller.call(0x0A17, &[(Pair::DE, 100), (Pair::HL, 130)]);
        assert_eq!([Pair::BC, Pair::DE, Pair::HL].map(|pair| measured.pair(pair)), [30, 130, 100]);

        caller.0.0.poke(DATA, &codes("ABCDE"));
        let block = [(Pair::HL, DATA), (Pair::DE, DATA + 5), (Pair::BC, 2)];
        assert_eq!(caller.call(0x0A6E, &block).pair(Pair::HL), DATA + 5);
        let copied = caller.call(0x19F6, &[(Pair::HL, DATA), (Pair::DE, DATA + 7)]);
        assert_eq!((copied.pair(Pair::HL), copied.pair(Pair::DE)), (DATA + 5, DATA + 12));
        assert_eq!(caller.text(DATA, 12), "ABCDEABABCDE");

        let (text, end) = (caller.0.word(sysvars::VARS) + 3, caller.0.word(sysvars::STKEND));
        caller.call(0x099B, &[(Pair::HL, text + 1)]);
        assert_eq!(caller.call(0x0A60, &[(Pair::HL, text), (Pair::BC, 2)]).pair(Pair::HL), text);
        assert_eq!((caller.text(text, 3), caller.0.word(sysvars::STKEND)), ("EXT".into(), end - 1));

        let shifted = caller.call(0x09AD, &[(Pair::HL, text), (Pair::BC, 11)]);
        let shifted = [Pair::BC, Pair::DE, Pair::HL].map(|pair| shifted.pair(pair));
        assert_eq!(shifted, [end - text, end - 1, text]);
        assert_eq!(caller.0.word(sysvars::STKEND), end + 10);
    }

    fn room_is_checked_with_36_bytes_to_spare(options) {
        let mut caller = Caller::new(&options);
        let checked = caller.call(0x0EC5, &[(Pair::BC, 100)]);
        let end = caller.0.word(sysvars::STKEND) + 100;
        assert_eq!((checked.pair(Pair::DE), has(checked, CARRY)), (end, true));
        let limit = caller.0.machine().cpu().sp - 2 - 36;
        caller.call(0x0EC8, &[(Pair::HL, limit - 9), (Pair::BC, 8)]);
        let desk = caller.begin(0x0EC8, &[(Pair::HL, limit - 9), (Pair::BC, 9)]);
        assert_eq!(desk.settle().bottom_row(), "4/30");
    }

    fn each_area_can_be_emptied(options) {
        let mut caller = Caller::new(&options);
        let variables = caller.0.word(sysvars::VARS);
        let ends = |caller: &Caller| {
            [sysvars::E_LINE, sysvars::STKBOT, sysvars::STKEND].map(|at| caller.0.word(at) - variables)
        };
        caller.0.0.poke(sysvars::DF_SZ, &[5]);
        for (address, expected) in [
            (0x14BC, [8, 8, 8]),
            (0x14AD, [8, 10, 10]),
            (0x14A3, [8, 8, 8]),
            (0x149D, [4, 4, 4]),
            (0x149A, [1, 1, 1]),
        ] {
            caller.push(1).call(address, &[(Pair::HL, variables + 3)]);
            assert_eq!(ends(&caller), expected, "after ${address:04X}");
        }
        assert_eq!((caller.0.byte(variables), caller.0.byte(sysvars::DF_SZ)), (0x80, 2));
    }

    fn a_key_is_forgotten(options) {
        let mut caller = Caller::new(&options);
        caller.0.0.poke(sysvars::CDFLAG, &[1]);
        caller.0.0.poke(sysvars::DEBOUNCE, &[0]);
        caller.call(0x0F4B, &[]);
        assert_eq!([sysvars::CDFLAG, sysvars::DEBOUNCE].map(|at| caller.0.byte(at)), [0, 0xFF]);
    }

    fn programs_find_the_third_edition(options) {
        let Caller(desk) = Caller::new(&options);
        assert_eq!([54, 3823, 3901].map(|address| desk.byte(address)), [136, 205, 253]);
    }

    fn a_program_that_checks_for_room_runs_on(options) {
        let listing = r"1 REM \21\00\50\01\08\00\CD\C8\0E\01\4D\00\C9
10 PRINT USR 16514";
        assert_eq!(Desk::after(listing, &options).rows(), ["0:77", "23:0/10"]);
    }
}

#[test]
fn every_entry_point_added_since_the_first_revision_has_a_caller() {
    let tests = [
        include_str!("display.rs"),
        include_str!("entry_points.rs"),
        include_str!("interpreter.rs"),
        include_str!("printer.rs"),
        include_str!("tape.rs"),
    ]
    .concat();
    for entry in zeddy_roms::ENTRIES {
        let address = format!("{:04X}", entry.address);
        let is_new_routine = entry.revision > 1 && entry.is_routine();
        assert!(
            !is_new_routine || tests.contains(&address),
            "no test calls ${address}"
        );
    }
}

#[test]
#[ignore = "needs ZEDDY_ORIGINAL_ROM"]
fn the_bytes_that_programs_read_are_the_originals_needs_data() {
    let original = std::fs::read(data::original_rom()).unwrap();
    let shared = (0..zeddy_roms::address("revision")).filter(|&it| zeddy_roms::is_data(it));
    for address in shared.map(usize::from) {
        assert_eq!(
            zeddy_roms::IMAGE[address],
            original[address],
            "${address:04X}"
        );
    }
}
