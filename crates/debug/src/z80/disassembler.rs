//! Z80 code as text that pasmo reads.
//!
//! An opcode is three fields, `xx yyy zzz`, and `yyy` is also `pp q`. The instruction set is
//! regular in those, so a few small tables name all of it.

use zeddy_basic::Memory;

const REGISTERS: [&str; 8] = ["b", "c", "d", "e", "h", "l", "(hl)", "a"];
const CONDITIONS: [&str; 8] = ["nz", "z", "nc", "c", "po", "pe", "p", "m"];
const ARITHMETIC: [&str; 8] = [
    "add a,", "adc a,", "sub ", "sbc a,", "and ", "xor ", "or ", "cp ",
];
const SHIFTS: [&str; 8] = ["rlc", "rrc", "rl", "rr", "sla", "sra", "sll", "srl"];
const ON_A: [&str; 8] = ["rlca", "rrca", "rla", "rra", "daa", "cpl", "scf", "ccf"];
const SPECIAL_LOADS: [&str; 6] = ["ld i,a", "ld r,a", "ld a,i", "ld a,r", "rrd", "rld"];
const BLOCKS: [[&str; 4]; 4] = [
    ["ldi", "cpi", "ini", "outi"],
    ["ldd", "cpd", "ind", "outd"],
    ["ldir", "cpir", "inir", "otir"],
    ["lddr", "cpdr", "indr", "otdr"],
];
const MEMORY: usize = 6;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Instruction {
    pub address: u16,
    pub bytes: Vec<u8>,
    pub text: String,
    /// The address that it jumps to, reads or writes, if its own bytes give that.
    pub target: Option<u16>,
}

impl Instruction {
    pub fn next_address(&self) -> u16 {
        self.address.wrapping_add(self.bytes.len() as u16)
    }
}

/// The instruction at an address. Bytes that do nothing come out as `defb`.
pub fn disassemble(memory: &Memory, address: u16) -> Instruction {
    let mut reader = Reader {
        memory,
        address,
        bytes: Vec::new(),
        target: None,
        pair: "hl",
        used_pair: false,
    };
    let text = match reader.byte() {
        0xCB => {
            let opcode = reader.byte();
            bits(opcode, REGISTERS[fields(opcode).2])
        }
        0xED => reader.extended(),
        prefix @ (0xDD | 0xFD) => reader.indexed(prefix),
        opcode => reader.unprefixed(opcode),
    };
    Instruction {
        address,
        bytes: reader.bytes,
        text,
        target: reader.target,
    }
}

/// Such as `3E 76`.
pub fn hex(bytes: &[u8]) -> String {
    Vec::from_iter(bytes.iter().map(|byte| format!("{byte:02X}"))).join(" ")
}

fn fields(opcode: u8) -> (usize, usize, usize) {
    let opcode = usize::from(opcode);
    (opcode >> 6, opcode >> 3 & 7, opcode & 7)
}

fn bits(opcode: u8, operand: &str) -> String {
    match fields(opcode) {
        (0, y, _) => format!("{} {operand}", SHIFTS[y]),
        (x, y, _) => format!("{} {y},{operand}", ["bit", "res", "set"][x - 1]),
    }
}

struct Reader<'a> {
    memory: &'a Memory,
    address: u16,
    bytes: Vec<u8>,
    target: Option<u16>,
    /// What stands for HL.
    pair: &'static str,
    used_pair: bool,
}

impl Reader<'_> {
    fn next_address(&self) -> u16 {
        self.address.wrapping_add(self.bytes.len() as u16)
    }

    fn byte(&mut self) -> u8 {
        let byte = self.memory[usize::from(self.next_address())];
        self.bytes.push(byte);
        byte
    }

    fn n(&mut self) -> String {
        format!("${:02X}", self.byte())
    }

    fn nn(&mut self) -> String {
        format!("${:04X}", u16::from_le_bytes([self.byte(), self.byte()]))
    }

    fn aim(&mut self, target: u16) -> String {
        self.target = Some(target);
        format!("${target:04X}")
    }

    fn absolute(&mut self) -> String {
        let target = u16::from_le_bytes([self.byte(), self.byte()]);
        self.aim(target)
    }

    fn relative(&mut self) -> String {
        let offset = self.byte().cast_signed();
        self.aim(self.next_address().wrapping_add_signed(offset.into()))
    }

    fn hl(&mut self) -> &'static str {
        self.used_pair = true;
        self.pair
    }

    /// `last` is the pair numbered 3: SP, or AF for the stack.
    fn pair(&mut self, p: usize, last: &'static str) -> &'static str {
        match p {
            0 => "bc",
            1 => "de",
            2 => self.hl(),
            _ => last,
        }
    }

    fn register(&mut self, number: usize) -> String {
        match number {
            MEMORY if self.pair != "hl" => {
                format!("({}{:+})", self.hl(), self.byte().cast_signed())
            }
            4 | 5 if self.pair != "hl" => format!("{}{}", self.hl(), REGISTERS[number]),
            _ => REGISTERS[number].into(),
        }
    }

    fn unprefixed(&mut self, opcode: u8) -> String {
        let (x, y, z) = fields(opcode);
        let (p, q) = (y >> 1, y & 1);
        let load = |one: String, other: String| {
            if q == 0 {
                format!("ld {one},{other}")
            } else {
                format!("ld {other},{one}")
            }
        };
        match (x, y, z) {
            (0, 0, 0) => "nop".into(),
            (0, 1, 0) => "ex af,af'".into(),
            (0, 2, 0) => format!("djnz {}", self.relative()),
            (0, 3, 0) => format!("jr {}", self.relative()),
            (0, _, 0) => format!("jr {},{}", CONDITIONS[y - 4], self.relative()),
            (0, _, 1) if q == 0 => format!("ld {},{}", self.pair(p, "sp"), self.nn()),
            (0, _, 1) => format!("add {},{}", self.hl(), self.pair(p, "sp")),
            (0, ..4, 2) => load(format!("({})", self.pair(p, "sp")), "a".into()),
            (0, _, 2) => load(
                format!("({})", self.absolute()),
                if p == 2 { self.hl() } else { "a" }.into(),
            ),
            (0, _, 3) => format!("{} {}", ["inc", "dec"][q], self.pair(p, "sp")),
            (0, _, 4 | 5) => format!("{} {}", ["inc", "dec"][z - 4], self.register(y)),
            (0, _, 6) => format!("ld {},{}", self.register(y), self.n()),
            (0, ..) => ON_A[y].into(),
            (1, MEMORY, MEMORY) => "halt".into(),
            // Beside (IX+d), H and L mean themselves.
            (1, MEMORY, _) => format!("ld {},{}", self.register(y), REGISTERS[z]),
            (1, _, MEMORY) => format!("ld {},{}", REGISTERS[y], self.register(z)),
            (1, ..) => format!("ld {},{}", self.register(y), self.register(z)),
            (2, ..) => format!("{}{}", ARITHMETIC[y], self.register(z)),
            (_, _, 0) => format!("ret {}", CONDITIONS[y]),
            (_, _, 1) if q == 0 => format!("pop {}", self.pair(p, "af")),
            (_, 1, 1) => "ret".into(),
            (_, 3, 1) => "exx".into(),
            (_, 5, 1) => format!("jp ({})", self.hl()),
            (_, _, 1) => format!("ld sp,{}", self.hl()),
            (_, _, 2) => format!("jp {},{}", CONDITIONS[y], self.absolute()),
            (_, 0, 3) => format!("jp {}", self.absolute()),
            (_, 2, 3) => format!("out ({}),a", self.n()),
            (_, 3, 3) => format!("in a,({})", self.n()),
            (_, 4, 3) => format!("ex (sp),{}", self.hl()),
            (_, 5, 3) => "ex de,hl".into(),
            (_, 6, 3) => "di".into(),
            (_, 7, 3) => "ei".into(),
            (_, _, 4) => format!("call {},{}", CONDITIONS[y], self.absolute()),
            (_, _, 5) if q == 0 => format!("push {}", self.pair(p, "af")),
            (_, 1, 5) => format!("call {}", self.absolute()),
            (_, _, 6) => format!("{}{}", ARITHMETIC[y], self.n()),
            (_, _, 7) => format!("rst ${:02X}", y * 8),
            // A second prefix, which makes the first one useless.
            _ => String::new(),
        }
    }

    fn indexed(&mut self, prefix: u8) -> String {
        self.pair = if prefix == 0xDD { "ix" } else { "iy" };
        let text = match self.byte() {
            0xCB => {
                let (operand, opcode) = (self.register(MEMORY), self.byte());
                match fields(opcode) {
                    (1, ..) | (.., MEMORY) => bits(opcode, &operand),
                    (.., copy) => bits(opcode, &format!("{operand},{}", REGISTERS[copy])),
                }
            }
            opcode => self.unprefixed(opcode),
        };
        if self.used_pair {
            return text;
        }
        self.bytes.truncate(1);
        self.target = None;
        format!("defb ${prefix:02X}")
    }

    fn extended(&mut self) -> String {
        let opcode = self.byte();
        let (x, y, z) = fields(opcode);
        let (p, q) = (y >> 1, y & 1);
        match (x, y, z) {
            (1, MEMORY, 0) => "in f,(c)".into(),
            (1, _, 0) => format!("in {},(c)", REGISTERS[y]),
            (1, MEMORY, 1) => "out (c),0".into(),
            (1, _, 1) => format!("out (c),{}", REGISTERS[y]),
            (1, _, 2) => format!("{} hl,{}", ["sbc", "adc"][q], self.pair(p, "sp")),
            (1, _, 3) if q == 0 => format!("ld ({}),{}", self.absolute(), self.pair(p, "sp")),
            (1, _, 3) => format!("ld {},({})", self.pair(p, "sp"), self.absolute()),
            (1, _, 4) => "neg".into(),
            (1, 1, 5) => "reti".into(),
            (1, _, 5) => "retn".into(),
            (1, _, 6) => format!("im {}", [0, 0, 1, 2][y & 3]),
            (1, ..6, 7) => SPECIAL_LOADS[y].into(),
            (2, 4.., ..4) => BLOCKS[y - 4][z].into(),
            _ => format!("defb $ED,${opcode:02X}"),
        }
    }
}
