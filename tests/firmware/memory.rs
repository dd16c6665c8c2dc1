//! Small machines, RAMTOP, and running out of memory.

use zeddy_basic::sysvars;
use zeddy_machine::Prompt;
use zeddy_session::Ram;

use crate::support::{Desk, on_both_firmwares};

fn display_file_size(desk: &Desk) -> u16 {
    desk.word(sysvars::VARS) - desk.word(sysvars::D_FILE)
}

on_both_firmwares! {
    fn switching_on_finds_the_ram_below_8000(options) {
        for (ram, top) in [(Ram::K1, 0x4400), (Ram::K2, 0x4800), (Ram::K16, 0x8000), (Ram::K32, 0x8000)] {
            let desk = Desk::new(&options.clone().ram(ram));
            assert_eq!(desk.word(sysvars::RAMTOP), top);
            assert_eq!(display_file_size(&desk), if top < 0x4D00 { 26 } else { 793 });
        }
    }

    fn new_spares_what_lies_above_ramtop(options) {
        let mut desk = Desk::new(&options);
        desk.0.poke(0x4BFF, &[7, 8]);
        desk.keys("10 REM\nPOKE 16389,76\nNEW\n");
        assert_eq!(desk.rows(), ["23:k"]);
        assert_eq!((desk.word(sysvars::RAMTOP), desk.byte(0x4C00)), (0x4C00, 8));
        assert_eq!(display_file_size(&desk), 26);
    }

    fn rows_hold_only_what_is_printed_in_a_small_ram(options) {
        let desk = Desk::after("10 PRINT \"AB\",1,\n20 PRINT AT 5,9;1", &options.ram(Ram::K1));
        assert_eq!(display_file_size(&desk), 25 + 18 + 10 + 4);
    }

    fn input_does_not_lengthen_a_row_that_a_comma_has_filled(options) {
        let mut desk = Desk::after("10 PRINT AT 11,19,\n20 INPUT A", &options.ram(Ram::K2));
        assert_eq!(display_file_size(desk.keys("1\n")), 25 + 20 + 4);
    }

    fn a_string_stays_whole_while_its_printing_moves_it(options) {
        let listing = "10 LET A$=\"ABCDEFGH\"\n20 PRINT A$;A$(3 TO )+\"Z\"";
        assert_eq!(Desk::after(listing, &options.ram(Ram::K1)).rows()[0], "0:ABCDEFGHCDEFGHZ");
    }

    fn a_full_memory_is_reported(options) {
        for (listing, report) in [
            ("10 GOSUB 10", "4/10"),
            ("10 DIM A(200)", "4/10"),
            ("10 DIM A(256,256,256)", "4/10"),
            ("10 DIM A$(16000)", "4/10"),
            ("10 DIM A$(20000)", "3/10"),
            ("10 LET A$=\"X\"\n20 LET A$=A$+A$\n30 GOTO 20", "4/20"),
            ("10 DIM A(60)\n20 PRINT \"XXXXXXXXXXXXXXXX\";\n30 GOTO 20", "4/20"),
        ] {
            let mut desk = Desk::after(listing, &options.clone().ram(Ram::K1));
            assert_eq!(desk.0.report().unwrap().to_string(), report, "{listing}");
            assert_eq!(desk.keys("CLEAR\n").bottom_row(), "0/0", "{listing}");
        }
    }

    fn a_report_is_cut_short_when_there_is_no_room_to_print_it(options) {
        let listing = "10 DIM A(60)\n20 PRINT \"XXXXXXXXXXXXXXXX\";\n30 GOTO 20";
        let desk = Desk::after(listing, &options.ram(Ram::K1));
        assert_eq!(desk.bottom_row(), "4/");
        assert!(matches!(desk.machine().prompt(), Some(Prompt::Report(_))));
    }

    fn a_moved_stack_stays_where_it_is_until_an_error(options) {
        // The first routine moves the stack below 24000 and leaves ERR_SP. The second gives SP.
        let listing = r"1 REM \21\00\00\39\11\98\5D\01\28\00\ED\B0\31\98\5D\C9\21\00\00\39\44\4D\C9
10 RAND USR 16514
20 PRINT USR 16530<24000";
        let mut desk = Desk::after(listing, &options);
        assert_eq!(desk.rows(), ["0:1", "23:0/20"]);
        assert_eq!(desk.keys("PRINT USR 16530<24000\n").rows(), ["0:1", "23:0/0"]);
        assert_eq!(desk.keys("PRINT Q\nPRINT USR 16530<24000\n").rows(), ["0:0", "23:0/0"]);
    }

    fn the_largest_array_of_a_1k_zx81_fits(options) {
        let desk = Desk::after("10 DIM A$(793)", &options.ram(Ram::K1));
        assert_eq!(desk.0.report().unwrap().to_string(), "0/10");
    }
}
