//! The calculator as machine code meets it: RST 28 and the number entry points. Every expected
//! value is what the original ROM gives, and the ignored test runs the same checks on it.

mod console;

use console::{Console, Stop, codes, original_firmware};
use zeddy_basic::{charset, screen, sysvars};
use zeddy_machine::{Firmware, Ram};
use zeddy_z80::Pair;

/// Five bytes of the calculator stack, the first highest.
type Value = u64;
/// The calculator stack afterwards, or a report's code.
type Outcome<Stack> = Result<Stack, u8>;
/// A name, byte codes, the stack before, and the outcome. B holds the first code.
type Case = (
    &'static str,
    &'static [u8],
    &'static [Value],
    Outcome<&'static [Value]>,
);

const ZERO: Value = 0x00_00000000;
const ONE: Value = 0x81_00000000;
const MINUS_ONE: Value = 0x81_80000000;
const TWO: Value = 0x82_00000000;
const THREE: Value = 0x82_40000000;
const TEN: Value = 0x84_20000000;
const HALF: Value = 0x80_00000000;
const MINUS_7: Value = 0x83_E0000000;
const TENTH: Value = 0x7D_4CCCCCCC;
const UNDER_HALF: Value = 0x7F_7FFFFFFF;
const PI: Value = 0x82_490FDAA2;
const MINUS_PI: Value = 0x82_C90FDAA2;
const HALF_PI: Value = 0x81_490FDAA2;
const SMALLEST: Value = 0x01_00000000;
const LARGEST: Value = 0xFF_7FFFFFFF;

const OVERFLOW: u8 = 6;
const BAD_ARGUMENT: u8 = 0xA;
const OUT_OF_RANGE: u8 = 0xB;

const STACK_LITERAL: u16 = 0x14D9;
const STACK_A: u16 = 0x151D;
const STACK_BC: u16 = 0x1520;
const STACK_INTEGER: u16 = 0x1548;
const POP_TO_BC: u16 = 0x158A;
const POP_TO_A: u16 = 0x15CD;
const PRINT_NUMBER: u16 = 0x15DB;
const ROOM_FOR_NUMBER: u16 = 0x19EB;

const CODE: u16 = 0x6000;
const TEXT: u16 = 0x6100;
const CARRY_FLAG: u16 = 0x01;
const ZERO_FLAG: u16 = 0x40;

#[rustfmt::skip]
const ARITHMETIC: &[Case] = &[
    ("add", &[0x0F], &[PI, TENTH], Ok(&[0x82_4F764108])),
    ("add, carrying into a 33rd bit", &[0x0F], &[0x81_7FFFFFFF, 0x81_00000002], Ok(&[0x82_40000001])),
    ("add, where a negative tie goes up", &[0x0F], &[0x81_FFFFFFFF, 0x81_80000002], Ok(&[0x82_C0000000])),
    ("add a number too small to count", &[0x0F], &[ONE, 0x60_00000000], Ok(&[ONE])),
    ("add one that just counts", &[0x0F], &[ONE, 0x61_00000000], Ok(&[0x81_00000001])),
    ("add past the largest", &[0x0F], &[LARGEST, LARGEST], Err(OVERFLOW)),
    ("subtract to the last bit", &[0x03], &[0x81_00000001, ONE], Ok(&[0x62_00000000])),
    ("subtract to zero", &[0x03], &[PI, PI], Ok(&[ZERO])),
    ("subtract from zero", &[0x03], &[ZERO, PI], Ok(&[MINUS_PI])),
    ("subtract one way", &[0x03], &[HALF, UNDER_HALF], Ok(&[0x61_00000000])),
    ("subtract the other way", &[0x03], &[UNDER_HALF, HALF], Ok(&[ZERO])),
    ("multiply", &[0x04], &[PI, MINUS_PI], Ok(&[0x84_9DE9E64E])),
    ("multiply, rounding up to a power of two", &[0x04], &[0x81_3504F333, 0x81_3504F335], Ok(&[TWO])),
    ("multiply by zero", &[0x04], &[LARGEST, ZERO], Ok(&[ZERO])),
    ("halve the smallest", &[0x04], &[SMALLEST, HALF], Ok(&[SMALLEST])),
    ("underflow", &[0x04], &[SMALLEST, TENTH], Ok(&[ZERO])),
    ("overflow", &[0x04], &[LARGEST, TWO], Err(OVERFLOW)),
    ("divide, rounded", &[0x05], &[THREE, 0x83_20000000], Ok(&[0x80_1999999A])),
    ("divide, cut off", &[0x05], &[ONE, TEN], Ok(&[TENTH])),
    ("divide by the smallest", &[0x05], &[SMALLEST, SMALLEST], Ok(&[ONE])),
    ("divide zero by zero", &[0x05], &[ZERO, ZERO], Err(OVERFLOW)),
    ("remainder and quotient", &[0x2E], &[TEN, THREE], Ok(&[ONE, THREE])),
    ("the faulty negative remainder", &[0x2E], &[MINUS_7, THREE], Ok(&[0x84_D0000000, 0x82_C0000000])),
    ("scale up", &[0x38], &[PI, TEN], Ok(&[0xA3_6A111FE2])),
    ("scale down", &[0x38], &[PI, MINUS_7], Ok(&[0x6B_28A9B87D])),
    ("scale by a fraction", &[0x38], &[ONE, MINUS_PI], Ok(&[0x77_03126E97])),
];

#[rustfmt::skip]
const FUNCTIONS: &[Case] = &[
    ("negate", &[0x18], &[PI], Ok(&[MINUS_PI])),
    ("negate zero", &[0x18], &[ZERO], Ok(&[ZERO])),
    ("SIN", &[0x1C], &[ONE], Ok(&[0x80_576AA477])),
    ("SIN, mirrored", &[0x1C], &[TEN], Ok(&[0x80_8B44F7B1])),
    ("COS", &[0x1D], &[TWO], Ok(&[0x7F_D51132B9])),
    ("TAN", &[0x1E], &[ONE], Ok(&[0x81_475922E4])),
    ("TAN at its pole", &[0x1E], &[HALF_PI], Err(OVERFLOW)),
    ("ASN", &[0x1F], &[UNDER_HALF], Ok(&[0x80_060A91C0])),
    ("ASN beyond 1", &[0x1F], &[TWO], Err(BAD_ARGUMENT)),
    ("ACS", &[0x20], &[MINUS_ONE], Ok(&[PI])),
    ("ATN below 1", &[0x21], &[TENTH], Ok(&[0x7D_4C1F1416])),
    ("ATN above 1", &[0x21], &[MINUS_7], Ok(&[0x81_B6E62BDD])),
    ("LN", &[0x22], &[TEN], Ok(&[0x82_135D8DDE])),
    ("LN 0", &[0x22], &[ZERO], Err(BAD_ARGUMENT)),
    ("EXP", &[0x23], &[ONE], Ok(&[0x82_2DF85459])),
    ("EXP, vanishing", &[0x23], &[0x87_C8000000], Ok(&[ZERO])),
    ("EXP, overflowing", &[0x23], &[0x87_48000000], Err(OVERFLOW)),
    ("INT", &[0x24], &[PI], Ok(&[THREE])),
    ("INT below zero", &[0x24], &[MINUS_PI], Ok(&[0x83_80000000])),
    ("INT of a negative whole number", &[0x24], &[MINUS_7], Ok(&[MINUS_7])),
    ("SQR", &[0x25], &[TWO], Ok(&[0x81_3504F335])),
    ("SQR below zero", &[0x25], &[MINUS_ONE], Err(BAD_ARGUMENT)),
    ("SGN", &[0x26], &[MINUS_PI], Ok(&[MINUS_ONE])),
    ("ABS", &[0x27], &[MINUS_PI], Ok(&[PI])),
    ("PEEK below zero", &[0x28], &[MINUS_ONE], Err(OUT_OF_RANGE)),
    ("CHR$ 256", &[0x2B], &[0x89_00000000], Err(OUT_OF_RANGE)),
    ("power", &[0x06], &[THREE, TWO], Ok(&[0x84_10000001])),
    ("0**0", &[0x06], &[ZERO, ZERO], Ok(&[ONE])),
    ("0**2", &[0x06], &[ZERO, TWO], Ok(&[ZERO])),
    ("0**-1", &[0x06], &[ZERO, MINUS_ONE], Err(OVERFLOW)),
    ("truncate", &[0x36], &[MINUS_PI], Ok(&[0x82_C0000000])),
    ("reduce an angle", &[0x35], &[TEN], Ok(&[0x7F_BB7E44A0])),
    ("series", &[0x82, 0x31, 0x20, 0x00, 0x30, 0x40], &[TENTH], Ok(&[ONE])),
];

#[rustfmt::skip]
const LOGIC_AND_CONTROL: &[Case] = &[
    ("swap", &[0x01], &[ONE, TWO], Ok(&[TWO, ONE])),
    ("drop", &[0x02], &[ONE, TWO], Ok(&[ONE])),
    ("duplicate", &[0x2D], &[PI], Ok(&[PI, PI])),
    ("constants", &[0xA0, 0xA1, 0xA2, 0xA3, 0xA4], &[], Ok(&[ZERO, ONE, HALF, HALF_PI, TEN])),
    ("memories", &[0xC0, 0x02, 0xC5, 0x02, 0xE0, 0xE5], &[ONE, TWO], Ok(&[TWO, ONE])),
    ("literals", &[0x30, 0x31, 0x20, 0x30, 0x40, 0x50, 0x01, 0x02], &[], Ok(&[0x81_20000000, 0xA0_01020000])),
    ("jump", &[0x2F, 0x02, 0xA1, 0xA4], &[], Ok(&[TEN])),
    ("jump if true", &[0x00, 0x02, 0xA1, 0xA4], &[HALF], Ok(&[TEN])),
    ("no jump if false", &[0x00, 0x02, 0xA1, 0xA4], &[ZERO], Ok(&[ONE, TEN])),
    ("loop twice, as B is 2", &[0x02, 0x31, 0xFE], &[ONE, TWO, THREE], Ok(&[ONE])),
    ("OR", &[0x07], &[PI, TWO], Ok(&[ONE])),
    ("OR zero", &[0x07], &[PI, ZERO], Ok(&[PI])),
    ("AND", &[0x08], &[PI, TWO], Ok(&[PI])),
    ("AND zero", &[0x08], &[PI, ZERO], Ok(&[ZERO])),
    ("NOT", &[0x2C], &[ZERO], Ok(&[ONE])),
    ("below zero", &[0x32], &[MINUS_PI], Ok(&[ONE])),
    ("above zero", &[0x33], &[ZERO], Ok(&[ZERO])),
    ("<=", &[0x09], &[ONE, ONE], Ok(&[ONE])),
    (">=", &[0x0A], &[ONE, TWO], Ok(&[ZERO])),
    ("<>", &[0x0B], &[HALF, UNDER_HALF], Ok(&[ONE])),
    (">", &[0x0C], &[TWO, ONE], Ok(&[ONE])),
    ("<", &[0x0D], &[UNDER_HALF, HALF], Ok(&[ONE])),
    ("=", &[0x0E], &[UNDER_HALF, HALF], Ok(&[ONE])),
    ("a comparison that overflows", &[0x0C], &[LARGEST, 0xFF_FFFFFFFF], Err(OVERFLOW)),
];

/// A machine in SLOW that has just entered USR.
#[derive(Clone)]
struct Caller(Console);

impl Caller {
    fn new(firmware: Firmware) -> Self {
        let mut console = Console::boot(firmware, Ram::K16);
        console.machine.set_breakpoints(&[CODE]);
        assert_eq!(console.enter(&format!("RAND USR {CODE}")), Stop::Breakpoint);
        Self(console)
    }

    fn ours() -> Self {
        Self::new(Firmware::default())
    }

    fn with(&self, pair: Pair, value: u16) -> Self {
        let mut caller = self.clone();
        caller.0.machine.cpu_mut().main.set_pair(pair, value);
        caller
    }

    fn pair(&self, pair: Pair) -> u16 {
        self.0.machine.cpu().main.pair(pair)
    }

    /// Runs machine code on a calculator stack that holds `values`. It must keep HL'.
    fn run(&self, code: &[u8], values: &[Value]) -> Outcome<Self> {
        let mut console = self.0.clone();
        let stack: Vec<u8> = values
            .iter()
            .flat_map(|value| value.to_be_bytes()[3..].to_vec())
            .collect();
        let bottom = console.word(sysvars::STKBOT);
        console.poke(bottom, &stack);
        console.poke(
            sysvars::STKEND,
            &(bottom + stack.len() as u16).to_le_bytes(),
        );
        console.poke(CODE, code);
        console.machine.set_breakpoints(&[CODE + code.len() as u16]);
        let alternate_hl = |console: &Console| console.machine.cpu().alternate.pair(Pair::HL);
        match console.run() {
            Stop::Breakpoint => assert_eq!(alternate_hl(&console), alternate_hl(&self.0)),
            Stop::Report(report) => return Err(report.code),
            stop => panic!("{code:02X?} ended with {stop:?}"),
        }
        Ok(Self(console))
    }

    fn call(&self, address: u16, values: &[Value]) -> Outcome<Self> {
        let [low, high] = address.to_le_bytes();
        self.run(&[0xCD, low, high], values)
    }

    fn calculate(&self, byte_codes: &[u8], values: &[Value]) -> Outcome<Self> {
        // LD B,n; RST 28; the codes; end.
        self.run(
            &[&[0x06, byte_codes[0], 0xEF], byte_codes, &[0x34]].concat(),
            values,
        )
    }

    fn assert_pointers(&self) {
        let end = self.0.word(sysvars::STKEND);
        assert_eq!((self.pair(Pair::HL), self.pair(Pair::DE)), (end - 5, end));
    }

    fn stack(&self) -> Vec<Value> {
        let value = |bytes: &[u8]| {
            bytes
                .iter()
                .fold(0, |value, &byte| value << 8 | Value::from(byte))
        };
        self.0
            .between(sysvars::STKBOT, sysvars::STKEND)
            .chunks(5)
            .map(value)
            .collect()
    }

    /// Puts text in memory, `offset` bytes into a spare area, and gives its stack entry.
    fn string(&mut self, offset: u16, text: &str) -> Value {
        let text = charset::from_screen_text(text).unwrap();
        self.0.poke(TEXT + offset, &text);
        Value::from((TEXT + offset).swap_bytes()) << 16 | (text.len() as Value) << 8
    }

    fn top_string(&self) -> String {
        let end = self.0.word(sysvars::STKEND);
        let text = &self.0.memory()[self.0.word(end - 4).into()..];
        charset::to_text(&text[..self.0.word(end - 2).into()])
    }

    fn check(&self, cases: &[Case]) {
        for &(name, byte_codes, values, due) in cases {
            let got = self
                .calculate(byte_codes, values)
                .inspect(Self::assert_pointers);
            let got = got.map(|after| after.stack());
            assert!(
                got == due.map(<[Value]>::to_vec),
                "{name}: {got:010X?}, not {due:010X?}"
            );
        }
    }
}

/// Makes a test of each check on our firmware, and one of them all on the original.
macro_rules! on_both_firmwares {
    ($(fn $name:ident($caller:ident) $body:block)*) => {
        $(#[test] fn $name() { let $caller = Caller::ours(); $body })*

        #[test]
        #[ignore = "needs ZEDDY_ORIGINAL_ROM"]
        fn the_original_rom_passes_the_same_checks_needs_data() {
            let original = Caller::new(original_firmware());
            $({ let $caller = original.clone(); $body })*
        }
    };
}

on_both_firmwares! {
    fn arithmetic_rounds_as_the_original_does(caller) {
        caller.check(ARITHMETIC);
    }

    fn functions_agree_to_the_last_bit(caller) {
        caller.check(FUNCTIONS);
    }

    fn values_move_jumps_jump_and_tests_give_0_or_1(caller) {
        caller.check(LOGIC_AND_CONTROL);
    }

    fn code_37_does_the_code_in_b(caller) {
        let after = caller.with(Pair::BC, 0x0F00).run(&[0xEF, 0x37, 0x34], &[ONE, TWO]).unwrap();
        assert_eq!(after.stack(), [THREE]);
    }

    fn strings_compare_by_code_and_then_by_length(caller) {
        let mut caller = caller;
        // The answers to <=, >=, <>, >, < and =.
        let (less, equal, greater) = ([1, 0, 1, 0, 1, 0], [1, 1, 0, 0, 0, 1], [0, 1, 1, 1, 0, 0]);
        let cases = [("", "", equal), ("AB", "AB", equal), ("A", "A ", less), ("a", "BC", greater), ("A", "", greater)];
        for (x, y, answers) in cases {
            let strings = [caller.string(0, x), caller.string(16, y)];
            for (code, answer) in (0x11..).zip(answers) {
                assert_eq!(caller.calculate(&[code], &strings).unwrap().stack(), [answer * ONE], "{x} {code:X} {y}");
            }
        }
    }

    fn strings_are_made_measured_and_evaluated(caller) {
        let mut caller = caller;
        let (sum, empty) = (caller.string(0, "1+2"), caller.string(8, ""));
        let string = |codes: &[u8], values: &[Value]| caller.calculate(codes, values).unwrap().top_string();
        assert_eq!(string(&[0x17, 0x17], &[sum, empty, sum]), "1+21+2");
        assert_eq!(string(&[0x10], &[sum, PI]), "1+2");
        assert_eq!(string(&[0x10], &[sum, ZERO]), "");
        assert_eq!(string(&[0x2A], &[MINUS_PI]), "-3.1415927");
        assert_eq!(string(&[0x19, 0x2B], &[sum]), "1");
        let number = |code, value| caller.calculate(&[code], &[value]).unwrap().stack();
        assert_eq!(number(0x1A, sum), [THREE]);
        assert_eq!(number(0x1B, sum), [THREE]);
        assert_eq!(number(0x19, empty), [ZERO]);
        assert_eq!(number(0x28, 0x8F_00440000), [TWO], "PEEK 16418");
    }

    fn registers_are_pushed_as_whole_numbers(caller) {
        for (bc, due) in [(0, ZERO), (1, ONE), (1000, 0x8A_7A000000), (65535, 0x90_7FFF0000)] {
            let after = caller.with(Pair::BC, bc).call(STACK_BC, &[]).unwrap();
            assert_eq!(after.stack(), [due]);
            after.assert_pointers();
        }
        assert_eq!(caller.with(Pair::AF, 0x0A00).call(STACK_A, &[PI]).unwrap().stack(), [PI, TEN]);
    }

    fn numbers_are_popped_rounded_with_their_sign_apart(caller) {
        // The magnitude, if it fits, and whether the number was negative.
        let pop = |address, value| {
            let after = caller.call(address, &[ONE, value]).unwrap();
            assert_eq!(after.stack(), [ONE]);
            let af = after.pair(Pair::AF);
            let magnitude = if address == POP_TO_A { af >> 8 } else { after.pair(Pair::BC) };
            (af & CARRY_FLAG == 0).then_some((magnitude, af & ZERO_FLAG == 0))
        };
        for address in [POP_TO_A, POP_TO_BC] {
            assert_eq!(pop(address, UNDER_HALF), Some((0, false)));
            assert_eq!(pop(address, HALF), Some((1, false)));
            assert_eq!(pop(address, MINUS_PI), Some((3, true)));
            assert_eq!(pop(address, 0x7D_CCCCCCCC), Some((0, true)), "-.1");
            assert_eq!(pop(address, 0x88_7F7FFFFF), Some((255, false)));
            assert_eq!(pop(address, LARGEST), None);
        }
        assert_eq!(pop(POP_TO_A, 0x88_7F800000), None, "255.5");
        assert_eq!(pop(POP_TO_BC, 0x90_7FFF7FFF), Some((65535, false)));
        assert_eq!(pop(POP_TO_BC, 0x90_7FFF8000), None, "65535.5");
    }

    fn text_is_read_up_to_the_end_of_the_number(caller) {
        let read = |address, text: &str| {
            let text = [codes(text), vec![charset::NEWLINE]].concat();
            let mut caller = caller.with(Pair::AF, u16::from(text[0]) << 8);
            caller.0.poke(TEXT, &text);
            caller.0.poke(sysvars::CH_ADD, &TEXT.to_le_bytes());
            caller.call(address, &[]).map(|after| (after.stack()[0], after.0.word(sysvars::CH_ADD) - TEXT))
        };
        assert_eq!(read(STACK_LITERAL, ".5+"), Ok((UNDER_HALF, 2)));
        assert_eq!(read(STACK_LITERAL, "123.456"), Ok((0x87_76E978D6, 7)));
        assert_eq!(read(STACK_LITERAL, "1E-10"), Ok((0x5F_5BE6FECE, 5)));
        assert_eq!(read(STACK_LITERAL, "1.E"), Ok((ONE, 3)));
        assert_eq!(read(STACK_LITERAL, "1E-300"), Ok((ZERO, 6)));
        assert_eq!(read(STACK_LITERAL, "2E38"), Err(OVERFLOW));
        assert_eq!(read(STACK_INTEGER, "10.5"), Ok((TEN, 2)));
        assert_eq!(read(STACK_INTEGER, "A"), Ok((ZERO, 0)));
    }

    fn numbers_are_printed_in_each_layout(caller) {
        let cases = [
            (ZERO, "0"),
            (MINUS_7, "-7"),
            (UNDER_HALF, "0.5"),
            (0x7B_00000000, ".015625"),
            (0x6D_00000000, "9.5367432E-7"),
            (0xA0_7FFFFFFF, "4294967300"),
            (0x9E_6E6B27FC, "1000000000"),
            (LARGEST, "1.7014118E+38"),
            (SMALLEST, "2.9387359E-39"),
        ];
        for (value, text) in cases {
            let after = caller.call(PRINT_NUMBER, &[ONE, value]).unwrap();
            assert_eq!(screen::rows(after.0.memory())[0], text);
            assert_eq!(after.stack(), [ONE]);
        }
    }

    fn a_number_needs_room_below_the_machine_stack(caller) {
        let room = |free: u16| {
            let mut caller = caller.with(Pair::HL, 0x1234).with(Pair::DE, 0x5678);
            let bottom = caller.0.machine.cpu().sp - free;
            caller.0.poke(sysvars::STKBOT, &bottom.to_le_bytes());
            let after = caller.call(ROOM_FOR_NUMBER, &[])?;
            Ok([Pair::HL, Pair::DE, Pair::BC].map(|pair| after.pair(pair)))
        };
        assert_eq!(room(60), Ok([0x1234, 0x5678, 5]));
        assert_eq!(room(20), Err(4));
    }
}
