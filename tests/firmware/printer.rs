//! LPRINT, LLIST and COPY, watched at the printer's port.

use zeddy_basic::charset;
use zeddy_machine::{Probe, Transfer};
use zeddy_z80::Pair;

use crate::caller::{Caller, DATA, codes};
use crate::support::{Desk, on_both_firmwares};

const PORT: u8 = 0xFB;
const FONT: usize = 0x1E00;
/// A write that sets the motor's speed, one for each dot, and one that lifts the stylus.
const WRITES_PER_LINE: usize = 258;
const MOTOR_STOP: u8 = 0x04;
/// What a printer that is always at the paper's edge, and always ready for a dot, answers.
const READY: u16 = 0x81;

#[derive(Default)]
struct Port {
    writes: Vec<u8>,
    was_read: bool,
}

impl Probe for Port {
    fn transfer(&mut self, kind: Transfer, address: u16, value: u8) {
        match kind {
            Transfer::Input if address as u8 == PORT => self.was_read = true,
            Transfer::Output if address as u8 == PORT => self.writes.push(value),
            _ => {}
        }
    }
}

/// Runs a program to its end, and reads the paper back through the firmware's font.
fn printout(mut desk: Desk) -> Vec<String> {
    let (mut port, deadline) = (Port::default(), desk.0.deadline());
    let machine = desk.machine_mut();
    while machine.prompt().is_none() && machine.clock() < deadline {
        machine.step(&mut port);
        if std::mem::take(&mut port.was_read) {
            let registers = &mut machine.cpu_mut().main;
            registers.set_pair(Pair::AF, READY << 8 | registers.pair(Pair::AF) & 0xFF);
        }
    }
    let jobs = port.writes.split(|&value| value == MOTOR_STOP);
    let rows = jobs.flat_map(|job| job[job.len() % WRITES_PER_LINE..].chunks(8 * WRITES_PER_LINE));
    rows.map(|row| read_row(row, &desk.0.memory()[FONT..][..512]))
        .collect()
}

fn read_row(writes: &[u8], font: &[u8]) -> String {
    let codes = (0..32).map(|column| {
        let glyph = writes.chunks(WRITES_PER_LINE).map(|line| {
            let dots = line[1 + 8 * column..][..8].iter();
            dots.fold(0, |byte, value| byte << 1 | value >> 7)
        });
        let drawn = |code: &u8| {
            let ink = if code & charset::INVERSE == 0 {
                0
            } else {
                0xFF
            };
            let rows = font[usize::from(code & 0x3F) * 8..][..8].iter();
            rows.map(|row| row ^ ink).eq(glyph.clone())
        };
        (0..0x40).chain(0x80..0xC0).find(drawn).expect("a glyph")
    });
    charset::to_text(&codes.collect::<Vec<_>>())
        .trim_end()
        .into()
}

on_both_firmwares! {
    fn lprint_lays_out_rows_and_the_end_of_the_program_prints_the_last(options) {
        let listing = "10 LPRINT 1,\"%A\",2;TAB 5;3;TAB 1;4\n20 LPRINT \"BC\";AT 9,0;\"D\";";
        let rows = ["1               a", "2    3", " 4", "DC"];
        assert_eq!(printout(Desk::starting(listing, &options)), rows);
    }

    fn lprint_has_the_originals_faults_with_small_numbers_and_str(options) {
        let listing = "10 LPRINT .0001\n20 LPRINT LEN STR$ 12;\"/\";STR$ 3";
        assert_eq!(printout(Desk::starting(listing, &options)), [".0XY1", "120/3"]);
    }

    fn llist_wraps_long_lines(options) {
        let listing = "10 LLIST 20\n20 REM ABCDEFGHIJKLMNOPQRSTUVWXYZ";
        let rows = ["  20[>]REM ABCDEFGHIJKLMNOPQRSTUVW", "XYZ"];
        assert_eq!(printout(Desk::starting(listing, &options)), rows);
    }

    fn copy_prints_the_upper_screen(options) {
        let rows = printout(Desk::starting("10 PRINT \"TOP\";AT 21,2;\"▞\"\n20 COPY", &options));
        assert_eq!((rows.len(), &*rows[0], &*rows[21]), (22, "TOP", "  ▞"));
    }

    fn with_no_printer_the_program_carries_on(options) {
        let desk = Desk::after("10 LPRINT 1\n20 LLIST\n30 COPY\n40 PRINT 2", &options);
        assert_eq!(desk.rows(), ["0:2", "23:0/40"]);
    }

    fn machine_code_prints_rows_of_its_own(options) {
        let mut caller = Caller::new(&options);
        let row = |text: &str| [codes(&format!("{text:32}")), vec![charset::NEWLINE]].concat();
        caller.0.0.poke(DATA, &[row("ONE"), row("TWO")].concat());
        caller.begin(0x0876, &[(Pair::HL, DATA), (Pair::DE, 2 << 8)]);
        assert_eq!(printout(caller.0), ["ONE", "TWO"]);
    }
}
