#![allow(clippy::disallowed_methods, reason = "it uses the disk itself")]
use std::process::Command;

use zeddy_debug::{Instruction, disassemble};
use zeddy_z80::{Bus, Z80};

const ORIGIN: u16 = 0x4000;

fn at(address: u16, bytes: &[u8]) -> Instruction {
    let mut memory = [0; 0x10000];
    memory[address.into()..][..bytes.len()].copy_from_slice(bytes);
    disassemble(&memory, address)
}

/// Every opcode of every group, with operands of both signs.
fn every_opcode() -> impl Iterator<Item = Vec<u8>> {
    (0..=255).flat_map(|opcode| {
        let prefixes: [&[u8]; 7] = [
            &[],
            &[0xCB],
            &[0xED],
            &[0xDD],
            &[0xFD],
            &[0xDD, 0xCB, 0x05],
            &[0xFD, 0xCB, 0x80],
        ];
        prefixes.into_iter().flat_map(move |prefix| {
            [[0x12, 0x34], [0xF0, 0x80]].map(|operands| [prefix, &[opcode], &operands].concat())
        })
    })
}

/// Zilog's manual has no second encoding of an instruction, and none of these.
fn is_documented(instruction: &Instruction) -> bool {
    match instruction.bytes[..] {
        [0xDD | 0xFD, 0xCB, _, opcode] => opcode & 7 == 6,
        [0xED, 0x4C | 0x54 | 0x5C | 0x64 | 0x6C | 0x74 | 0x7C] => false,
        [0xED, 0x55 | 0x5D | 0x65 | 0x6D | 0x75 | 0x7D] => false,
        [0xED, 0x4E | 0x66 | 0x6E | 0x76 | 0x7E | 0x70 | 0x71] | [0xED, 0x63 | 0x6B, ..] => false,
        _ => true,
    }
}

#[test]
#[ignore = "needs pasmo"]
fn every_documented_opcode_reassembles_to_the_same_bytes() {
    let (mut source, mut expected) = (format!(" org {ORIGIN}\n"), Vec::new());
    for bytes in every_opcode() {
        let instruction = at(ORIGIN + expected.len() as u16, &bytes);
        if is_documented(&instruction) {
            source += &format!(" {}\n", instruction.text);
            expected.extend(instruction.bytes);
        }
    }
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("all.asm"), &source).unwrap();
    assert!(
        Command::new("pasmo")
            .current_dir(&folder)
            .args(["all.asm", "all.bin"])
            .status()
            .unwrap()
            .success()
    );
    assert!(std::fs::read(folder.path().join("all.bin")).unwrap() == expected);
    let mnemonics: std::collections::BTreeSet<_> = source
        .lines()
        .filter_map(|line| line.split_whitespace().next())
        .collect();
    // Zilog's 67, and org, defb and sll.
    assert_eq!(mnemonics.len(), 70);
}

/// Counts the bytes that the processor reads from the instruction itself.
struct Lengths<'a>(&'a [u8], usize);

impl Bus for Lengths<'_> {
    fn fetch(&mut self, address: u16, _: u16) -> u8 {
        self.read(address)
    }
    fn read(&mut self, address: u16) -> u8 {
        let byte = self.0.get(usize::from(address.wrapping_sub(ORIGIN)));
        self.1 += usize::from(byte.is_some());
        byte.copied().unwrap_or(0)
    }
    fn fetch_halted(&mut self, _: u16, _: u16) {}
    fn write(&mut self, _: u16, _: u8) {}
    fn input(&mut self, _: u16) -> u8 {
        0
    }
    fn output(&mut self, _: u16, _: u8) {}
    fn idle(&mut self, _: u16, _: u8) {}
    fn acknowledge_interrupt(&mut self, _: u16, _: u16) -> u8 {
        0
    }
}

#[test]
fn every_opcode_is_as_long_as_the_processor_finds_it() {
    for mut bytes in every_opcode() {
        bytes.resize(6, 0);
        let (mut cpu, mut bus) = (Z80::default(), Lengths(&bytes, 0));
        cpu.pc = ORIGIN;
        cpu.step(&mut bus);
        let instruction = at(ORIGIN, &bytes);
        let length = bus.1 - usize::from(cpu.pending_opcode.is_some());
        // A prefix before `LD B,C` is run in one step, and shown as a byte of its own.
        let useless_prefix = instruction.bytes.len() == 1 && instruction.text.starts_with("defb");
        assert!(
            instruction.bytes.len() == length || (useless_prefix && length == 2),
            "{bytes:02X?}"
        );
        assert!(!instruction.text.is_empty());
    }
}

#[test]
fn undocumented_opcodes_have_their_usual_names() {
    for (bytes, text) in [
        (&[0xDD, 0x65][..], "ld ixh,ixl"),
        (&[0xFD, 0x66, 0xFE], "ld h,(iy-2)"),
        (&[0xDD, 0xCB, 0x01, 0x80], "res 0,(ix+1),b"),
        (&[0xCB, 0x37], "sll a"),
        (&[0xED, 0x70], "in f,(c)"),
        (&[0xED, 0x71], "out (c),0"),
        (&[0xED, 0x00], "defb $ED,$00"),
        (&[0xDD, 0xEB], "defb $DD"),
        (&[0x18, 0xFE], "jr $4000"),
    ] {
        assert_eq!(at(ORIGIN, bytes).text, text);
    }
}
