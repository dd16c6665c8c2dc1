//! The core tests of the Fuse emulator.

use zeddy_z80::{Pair, Register, Z80};

use crate::recorder::{Access, Recorder, Transfer};

/// Block instructions stopped between repeats: Fuse predates what is known of F and MEMPTR there.
const STOPPED_BETWEEN_REPEATS: [&str; 5] = ["edb2_1", "edb3_1", "edb9_2", "edba_1", "edbb_1"];

fn hex(text: &str) -> u16 {
    u16::from_str_radix(text, 16).unwrap()
}

/// Reads two lines of registers and any of memory. Returns the processor and the T-states.
fn read_state(lines: &[&str], memory: &mut [u8]) -> (Z80, usize) {
    let words: Vec<u16> = lines[0].split_whitespace().map(hex).collect();
    let rest: Vec<&str> = lines[1].split_whitespace().collect();
    let mut cpu = Z80::default();
    for (place, pair) in [Pair::AF, Pair::BC, Pair::DE, Pair::HL]
        .into_iter()
        .enumerate()
    {
        cpu.main.set_pair(pair, words[place]);
        cpu.alternate.set_pair(pair, words[place + 4]);
    }
    [cpu.ix, cpu.iy, cpu.sp, cpu.pc, cpu.memptr] = words[8..].try_into().unwrap();
    cpu.i = hex(rest[0]) as u8;
    cpu.set_r(hex(rest[1]) as u8);
    [cpu.iff1, cpu.iff2, cpu.halted] = [2, 3, 5].map(|place| rest[place] != "0");
    cpu.interrupt_mode = hex(rest[4]) as u8;
    for line in &lines[2..] {
        let mut fields = line
            .split_whitespace()
            .take_while(|&field| field != "-1")
            .map(hex);
        let start = fields.next().unwrap_or_default();
        for (offset, byte) in (0..).zip(fields) {
            memory[usize::from(start.wrapping_add(offset))] = byte as u8;
        }
    }
    (cpu, rest[6].parse().unwrap())
}

/// Fuse times a memory access at its end, and a port access after its first T-state.
fn event(transfer: &Transfer) -> String {
    let (kind, delay) = match transfer.access {
        Access::Fetch => ("MR", 4),
        Access::Read => ("MR", 3),
        Access::Write => ("MW", 3),
        Access::Input => ("PR", 1),
        Access::Output => ("PW", 1),
    };
    format!(
        "{} {kind} {:04x} {:02x}",
        transfer.start + delay,
        transfer.address,
        transfer.value
    )
}

/// Fuse does not log the displacement of a relative jump that is not taken.
fn is_unused_displacement(bus: &Recorder, place: usize) -> bool {
    let next_start = bus
        .transfers
        .get(place + 1)
        .map_or(bus.addresses.len(), |next| next.start);
    let after = |back: usize, opcodes: &[u8]| {
        let earlier = place.checked_sub(back).map(|place| &bus.transfers[place]);
        earlier.is_some_and(|it| it.access == Access::Fetch && opcodes.contains(&it.value))
    };
    let transfer = &bus.transfers[place];
    transfer.access == Access::Read
        && next_start == transfer.start + 3
        && after(1, &[0x10, 0x20, 0x28, 0x30, 0x38])
}

#[test]
#[ignore = "needs the Z80 vectors in ZEDDY_SHARED"]
fn every_case_gives_the_registers_memory_and_timed_accesses_needs_shared() {
    let read = |name| std::fs::read_to_string(crate::vector_file(name)).unwrap();
    let (inputs, results) = (read("tests.in"), read("tests.expected"));
    let mut count = 0;
    for (input, result) in inputs
        .trim()
        .split("\n\n")
        .zip(results.trim().split("\n\n"))
    {
        let input: Vec<&str> = input.trim().lines().collect();
        let (events, result): (Vec<&str>, Vec<&str>) = result
            .trim()
            .lines()
            .partition(|line| line.starts_with(' '));
        let name = input[0];
        assert_eq!(name, result[0]);
        let mut memory = [0xDE, 0xAD, 0xBE, 0xEF].repeat(0x4000);
        let (mut cpu, duration) = read_state(&input[1..], &mut memory);
        let mut bus = Recorder::new(memory.clone());

        while bus.addresses.len() < duration || cpu.pending_opcode.is_some() {
            cpu.step(&mut bus);
        }

        let (mut expected, end) = read_state(&result[1..], &mut memory);
        (expected.q, expected.after_ei) = (cpu.q, cpu.after_ei);
        expected.after_iff2_read = cpu.after_iff2_read;
        // Fuse leaves PC on a HALT; the chip has moved past it.
        expected.pc += u16::from(expected.halted);
        if STOPPED_BETWEEN_REPEATS.contains(&name) {
            (expected.main[Register::F], expected.memptr) = (cpu.main[Register::F], cpu.memptr);
        }
        cpu.normalize();
        assert_eq!(cpu, expected, "{name}");
        assert_eq!(bus.addresses.len(), end, "{name}: T-states");
        assert!(bus.memory == memory, "{name}: memory");
        let expected: Vec<&str> = events
            .iter()
            .map(|line| line.trim())
            .filter(|line| !line.contains("C "))
            .collect();
        let found: Vec<String> = (0..bus.transfers.len())
            .filter(|&place| !is_unused_displacement(&bus, place))
            .map(|place| event(&bus.transfers[place]))
            .collect();
        assert_eq!(found, expected, "{name}");
        count += 1;
    }
    assert_eq!(count, 1356);
}
