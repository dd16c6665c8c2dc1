//! Frank Cringle's instruction exerciser, a CP/M program.

use zeddy_test_support::data;
use zeddy_z80::{Bus, Pair, Register, Z80};

const WARM_BOOT: u16 = 0;
const BDOS: u16 = 5;
const PROGRAM: u16 = 0x100;

struct Ram(Box<[u8; 0x10000]>);

impl Bus for Ram {
    fn fetch(&mut self, address: u16, _: u16) -> u8 {
        self.read(address)
    }
    fn fetch_halted(&mut self, _: u16, _: u16) {
        panic!("zexall halted");
    }
    fn read(&mut self, address: u16) -> u8 {
        self.0[usize::from(address)]
    }
    fn write(&mut self, address: u16, value: u8) {
        self.0[usize::from(address)] = value;
    }
    fn input(&mut self, _: u16) -> u8 {
        0xFF
    }
    fn output(&mut self, _: u16, _: u8) {}
    fn idle(&mut self, _: u16, _: u8) {}
    fn acknowledge_interrupt(&mut self, _: u16, _: u16) -> u8 {
        0xFF
    }
}

#[test]
#[ignore = "takes a minute, and needs zexall.com in ZEDDY_ZEXALL"]
fn all_67_groups_pass_on_demand() {
    let path = data::zexall();
    let program = std::fs::read(path).unwrap();
    let mut ram = Ram(Box::new([0; 0x10000]));
    ram.0[PROGRAM.into()..][..program.len()].copy_from_slice(&program);
    // A RET for the system call, then the top of memory.
    ram.0[BDOS.into()..][..3].copy_from_slice(&[0xC9, 0x00, 0xF0]);
    let mut cpu = Z80::default();
    cpu.pc = PROGRAM;
    let mut printed = Vec::new();
    while cpu.pc != WARM_BOOT {
        if cpu.pc == BDOS && cpu.main[Register::C] == 2 {
            printed.push(cpu.main[Register::E]);
        } else if cpu.pc == BDOS {
            let text = &ram.0[cpu.main.pair(Pair::DE).into()..];
            printed.extend(text.iter().take_while(|&&byte| byte != b'$'));
        }
        cpu.step(&mut ram);
    }
    let printed = String::from_utf8_lossy(&printed);
    assert_eq!(printed.matches("OK").count(), 67, "{printed}");
}
