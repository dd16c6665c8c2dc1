//! The SingleStepTests vectors: one instruction each, with the bus in every T-state.

use std::io::{BufRead, BufReader};

use serde_json::Value;
use zeddy_z80::{Pair, Register, Z80};

use crate::recorder::{Access, Recorder};

fn number(value: &Value) -> u16 {
    value.as_u64().unwrap() as u16
}

fn processor(state: &Value) -> Z80 {
    let word = |name: &str| number(&state[name]);
    let byte = |name: &str| word(name) as u8;
    let mut cpu = Z80::default();
    use Register as R;
    for (name, register) in "abcdefhl"
        .chars()
        .zip([R::A, R::B, R::C, R::D, R::E, R::F, R::H, R::L])
    {
        cpu.main[register] = byte(&name.to_string());
    }
    for (name, pair) in [
        ("af_", Pair::AF),
        ("bc_", Pair::BC),
        ("de_", Pair::DE),
        ("hl_", Pair::HL),
    ] {
        cpu.alternate.set_pair(pair, word(name));
    }
    [cpu.ix, cpu.iy, cpu.sp, cpu.pc, cpu.memptr] = ["ix", "iy", "sp", "pc", "wz"].map(word);
    [cpu.i, cpu.q, cpu.interrupt_mode] = ["i", "q", "im"].map(byte);
    [cpu.iff1, cpu.iff2, cpu.after_ei, cpu.after_iff2_read] =
        ["iff1", "iff2", "ei", "p"].map(|name| byte(name) != 0);
    cpu.set_r(byte("r"));
    cpu
}

fn memory(state: &Value) -> Vec<u8> {
    let mut memory = vec![0; 0x10000];
    for cell in state["ram"].as_array().unwrap() {
        memory[usize::from(number(&cell[0]))] = number(&cell[1]) as u8;
    }
    memory
}

/// The pins and the data bus in each T-state, as the vectors show them.
fn pins_and_data(bus: &Recorder) -> Vec<(&'static str, Option<u64>)> {
    let mut cycles = vec![("----", None); bus.addresses.len()];
    for transfer in &bus.transfers {
        let (pins, pins_at, data_at) = match transfer.access {
            Access::Fetch | Access::Read => ("r-m-", 1, 2),
            Access::Write => ("-wm-", 1, 1),
            Access::Input => ("r--i", 2, 3),
            Access::Output => ("-w-i", 2, 2),
        };
        cycles[transfer.start + pins_at].0 = pins;
        cycles[transfer.start + data_at].1 = Some(transfer.value.into());
    }
    cycles
}

#[test]
#[ignore = "needs the Z80 vectors in ZEDDY_SHARED"]
fn every_case_gives_the_registers_memory_and_bus_cycles_needs_shared() {
    let file = std::fs::File::open(crate::vector_file("single-step.jsonl.gz")).unwrap();
    let mut count = 0;
    for line in BufReader::new(flate2::read::GzDecoder::new(file)).lines() {
        let case: Value = serde_json::from_str(&line.unwrap()).unwrap();
        let name = &case["name"];
        let mut cpu = processor(&case["initial"]);
        let mut bus = Recorder::new(memory(&case["initial"]));
        bus.answer = case["ports"][0][1].as_u64().map(|byte| byte as u8);

        cpu.step(&mut bus);
        if cpu.pending_opcode.is_some() {
            cpu.step(&mut bus);
        }

        cpu.normalize();
        // The vectors have no field for it.
        cpu.halted = false;
        assert_eq!(cpu, processor(&case["final"]), "{name}");
        assert!(bus.memory == memory(&case["final"]), "{name}: memory");
        let cycles = case["cycles"].as_array().unwrap();
        let addresses: Vec<u16> = cycles.iter().map(|cycle| number(&cycle[0])).collect();
        assert_eq!(bus.addresses, addresses, "{name}: address bus");
        let expected: Vec<_> = cycles
            .iter()
            .map(|cycle| (cycle[2].as_str().unwrap(), cycle[1].as_u64()))
            .collect();
        assert_eq!(pins_and_data(&bus), expected, "{name}: pins and data");
        count += 1;
    }
    assert_eq!(count, 7336);
}
