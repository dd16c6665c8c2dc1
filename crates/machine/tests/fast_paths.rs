//! The fast paths against the plain one, on machine code that no one would write.

use fastrand::Rng;
use zeddy_addons::{Addon, BoardRom, Fitted, KnownBoard};
use zeddy_machine::{Config, Event, Firmware, Input, Machine, Model, Ram};
use zeddy_z80::Pair;

const PROGRAM: u16 = 0x4000;
const ROWS: u16 = 0x4300;

/// Random instructions, salted with everything that makes a ZX81 display.
fn code(rng: &mut Rng, size: usize) -> Vec<u8> {
    let mut code = Vec::new();
    while code.len() < size {
        let byte = rng.u8(..);
        let [row_low, row_high] =
            (ROWS + rng.u16(..0xC0) + rng.choice([0x8000, 0x8000, 0x4000]).unwrap()).to_le_bytes();
        let page = rng
            .choice([0x1E, 0x1E, 0x1F, 0x1F, 0x0C, 0x21, 0x30, 0x43, 0x80, byte])
            .unwrap();
        match rng.u8(..46) {
            0 => code.extend([0xD3, 0xFE]),             // NMI on
            1 => code.extend([0xD3, 0xFD]),             // NMI off
            2 => code.extend([0xDB, 0xFE]),             // VSYNC on
            3 => code.extend([0xDB, 0xFE, 0xD3, 0xFF]), // the blip of pseudo hi-res
            4 => code.extend([0x3E, page, 0xED, 0x47]), // LD I
            5..=7 => code.extend([0x3E, byte, 0xED, 0x4F, 0xFB, 0xCD, row_low, row_high]), // a row ended by /INT
            8 | 9 => code.extend([0xF3, 0xCD, row_low, row_high]), // a WRX row
            10 => code.extend([0xD3, 0xFE, 0x76]),                 // wait for NMI
            11 => code.extend([0x06, byte, 0x10, 0xFE]),           // a delay
            12 => code.extend([0x31, 0xF0, 0x43]),                 // LD SP
            13 => code.extend([0xED, rng.choice([0x46, 0x56, 0x56, 0x5E]).unwrap()]), // IM
            14 => code.extend([
                0xC3,
                byte,
                rng.choice([0x01, 0x02, 0x0C, 0x1F, 0x28, 0x40, 0x41, 0x7F, 0xBF])
                    .unwrap(),
            ]),
            15 => code.extend([0x01, 0xEF, 0x7F, 0x3E, byte, 0xED, 0x79]), // Chroma's port
            16 | 17 => code.extend([rng.choice([0xCB, 0xDD, 0xED, 0xFD]).unwrap(), byte]),
            18 => {
                // An add-on's port, written or read.
                let ports = [0xCF, 0x0F, 0x1F, 0xFB, 0xE007, 0x7FEF_u16];
                let [low, high] = rng.choice(ports).unwrap().to_le_bytes();
                let value = rng.choice([byte, byte & 15, 0xA0]).unwrap();
                code.extend([0x01, low, high, 0x3E, value, 0xED, rng.u8(0x78..=0x79)]);
            }
            19 => {
                // An add-on's address, written.
                let addresses = [0x7FFF, 0x7FFE, 0x3000, 0x8400, 0xBF00_u16];
                let [low, high] = rng.choice(addresses).unwrap().to_le_bytes();
                code.extend([0x3E, rng.u8(6..10), 0x32, low, high]);
            }
            20 => {
                // In the program, this rewrites the next instruction, or its second byte.
                let next = PROGRAM + code.len() as u16 + 5;
                let [low, high] = (next + rng.u16(..2)).to_le_bytes();
                code.extend([0x3E, byte, 0x32, low, high]);
            }
            21 | 22 => {
                // A byte or a word where a board has a part in it, read or written.
                let edges = [
                    0x0000, 0x0038, 0x0400, 0x0C00, 0x2000, 0x2038, 0x2300, 0x3000, 0xA038_u16,
                ];
                let address = rng
                    .choice(edges)
                    .unwrap()
                    .wrapping_add_signed(rng.i16(-2..2));
                code.push(rng.choice([0x3A, 0x32, 0x2A, 0x22, 0x21, 0x31]).unwrap());
                code.extend(address.to_le_bytes());
            }
            23 => code.extend([0x3E, byte & 3, 0xDB, 0x5F]), // the Memotech's mode
            24 => code.extend([0x01, 0x07, 0xE0, 0x3E, 0xB0 | byte & 1, 0xED, 0x79]), // the ZXpand's ROM
            25 => code.extend(copy_to_board(0x38, rng.choice([0x38, 0x2038]).unwrap(), 2)),
            _ if byte != 0x76 => code.push(byte),
            _ => {}
        }
    }
    code.truncate(size);
    code
}

/// An LDIR with I even, so that it reads the firmware.
fn copy_to_board(from: u16, to: u16, count: u16) -> Vec<u8> {
    let load = |opcode, word: u16| [opcode, word as u8, (word >> 8) as u8];
    let loads = [load(0x21, from), load(0x11, to), load(0x01, count)].concat();
    [&[0x3E, 0x1E, 0xED, 0x47][..], &loads, &[0xED, 0xB0]].concat()
}

fn board(name: &str, image: &[u8]) -> BoardRom {
    let board = KnownBoard::named(name).unwrap();
    BoardRom::on_board(&image[..board.size], board).unwrap()
}

/// Rows of characters, each ended by HALT and RET, or by RET alone.
fn rows(rng: &mut Rng) -> Vec<u8> {
    let mut rows = Vec::new();
    while rows.len() < 0xC0 {
        let length = rng.choice([0, 5, 32, 32, 70]).unwrap();
        rows.extend((0..length).map(|_| rng.u8(..) & !0x40));
        rows.extend(rng.choice([&[0x76, 0xC9][..], &[0xC9]]).unwrap());
    }
    rows
}

fn random_machine(rng: &mut Rng) -> Machine {
    let mut rom = code(rng, 0x2000);
    rom[..6].copy_from_slice(&[
        0x31,
        0xF0,
        0x43,
        0xC3,
        0x00,
        rng.choice([0x01, 0x40]).unwrap(),
    ]);
    for (address, handlers) in [
        (0x38, [[0xC9, 0], [0xFB, 0xC9], [0xE1, 0xC9]]),
        (0x66, [[0xC9, 0], [0xED, 0x45], [0x08, 0xC9]]),
    ] {
        rom[address..][..2].copy_from_slice(&rng.choice(handlers).unwrap());
    }
    // Like the real one, the ZXpand's ROM is the firmware with patches.
    let mut overlay = rom.clone();
    for _ in 0..100 {
        let patch = code(rng, 8);
        overlay[rng.usize(6..0x1FF8)..][..8].copy_from_slice(&patch);
    }
    let hi_res = rng.choice(["memotech", "quicksilva", "g007"]).unwrap();
    let boards = [
        rng.bool().then(|| board(hi_res, &code(rng, 0x800))),
        (rng.u8(..4) == 0).then(|| board("zxpand", &overlay)),
    ];
    rom.resize(rng.choice([0x1000, 0x2000, 0x2000, 0x2800]).unwrap(), 0);
    let cartridge = (rng.u8(..4) == 0).then(|| [&[1], &code(rng, 0x6000)[..0x5FFF]].concat());
    let cartridge = cartridge.map(|image| zeddy_machine::Cartridge::from_image(&image).unwrap());
    let mut machine = Machine::new(Config {
        model: rng.choice(Model::ALL).unwrap(),
        ram: rng.choice(Ram::ALL).unwrap(),
        firmware: Firmware::from_image(&rom)
            .unwrap()
            .with_cartridge(cartridge),
        addons: Addon::ALL
            .into_iter()
            .filter(|_| rng.u8(..4) == 0)
            .fold(Fitted::default(), Fitted::with),
    });
    machine.fit_boards(&Vec::from_iter(boards.into_iter().flatten()));
    for (address, bytes) in [
        (0x2000, code(rng, 0x300)),
        (0xA000, code(rng, 0x1800)),
        (0x7F00, code(rng, 0x200)),
        (PROGRAM, code(rng, 0x300)),
        (ROWS, rows(rng)),
    ] {
        machine.apply(Input::Poke { address, bytes });
    }
    if rng.bool() {
        machine.watch_for_addons(true);
    }
    machine
}

#[test]
fn state_clock_and_pixels_agree_on_random_machine_code() {
    let cases = std::env::var("ZEDDY_CASES").map_or(600, |cases| cases.parse().unwrap());
    let mut frames_with_pixels = 0;
    for seed in 0..cases {
        let mut rng = Rng::with_seed(seed);
        let mut fast = random_machine(&mut rng);
        let mut unseen = fast.clone();
        fast.set_drawing(true);
        fast.set_sound(true);
        let mut plain = fast.clone();
        for _ in 0..12 {
            let deadline = plain.clock() + rng.u64(1..70_000);
            while plain.run_plainly_until(deadline).is_some() {}
            while unseen.run_until(deadline).is_some() {}
            // Where a run is cut must make no difference either.
            for deadline in [rng.u64(fast.clock()..deadline), deadline] {
                while fast.run_until(deadline).is_some() {}
            }
            assert_eq!(fast.state(), plain.state(), "seed {seed}");
            assert_eq!(unseen.state(), plain.state(), "seed {seed}, not drawing");
            assert_eq!(fast.frame(), plain.frame(), "seed {seed}");
            let [fast_sound, plain_sound] = [&mut fast, &mut plain].map(|machine| {
                let mut samples = Vec::new();
                machine.take_sound(&mut samples);
                samples
            });
            assert!(fast_sound == plain_sound, "seed {seed}, sound");
            // A crash soon settles into a dull loop, so start the code again somewhere.
            let pc = rng.choice([0x0100, PROGRAM]).unwrap() + rng.u16(..0x200);
            for machine in [&mut fast, &mut plain, &mut unseen] {
                let cpu = machine.cpu_mut();
                (cpu.pc, cpu.sp, cpu.halted) = (pc, 0x43F0, false);
            }
        }
        let picture = plain
            .frame()
            .unwrap()
            .picture(plain.model(), Default::default());
        let edges = picture
            .pixels
            .windows(2)
            .filter(|pair| pair[0] != pair[1])
            .count();
        frames_with_pixels += u64::from(edges > 500);
    }
    assert!(
        frames_with_pixels > cases / 10,
        "only {frames_with_pixels} cases drew anything"
    );
}

/// The clock of each event up to `deadline`.
fn events(machine: &mut Machine, deadline: u64, is_plain: bool) -> Vec<(u64, Event)> {
    let run = if is_plain {
        Machine::run_plainly_until
    } else {
        Machine::run_until
    };
    std::iter::from_fn(|| run(machine, deadline).map(|event| (machine.clock(), event))).collect()
}

/// Runs the first machine by the fast paths and the second plainly. Returns their events.
fn compare([fast, plain]: &mut [Machine; 2], t_states: u64, case: &str) -> Vec<(u64, Event)> {
    let deadline = plain.clock() + t_states;
    let told = events(plain, deadline, true);
    assert_eq!(events(fast, deadline, false), told, "{case}");
    assert_eq!(fast.state(), plain.state(), "{case}");
    assert_eq!(fast.frame(), plain.frame(), "{case}");
    told
}

fn poke(machine: &mut Machine, address: u16, bytes: &[u8]) {
    let bytes = bytes.to_vec();
    machine.apply(Input::Poke { address, bytes });
}

#[test]
fn they_agree_across_pokes_breakpoints_and_restored_states() {
    let mut breaks = 0;
    for seed in 0..150 {
        let mut rng = Rng::with_seed(seed);
        let machine = random_machine(&mut rng);
        // The second has another ROM and memory map.
        let mut states = vec![
            machine.state().clone(),
            random_machine(&mut rng).state().clone(),
        ];
        let mut both = [machine.clone(), machine];
        for _ in 0..12 {
            let pc = rng.choice([0x0100, PROGRAM]).unwrap() + rng.u16(..0x200);
            let (bytes, state) = (code(&mut rng, 20), &states[rng.usize(..states.len())]);
            let breakpoints = [pc, 0x38, 0x66, ROWS | 0x8000].map(|near| near + rng.u16(..40));
            let change = rng.u8(..3);
            for machine in &mut both {
                match change {
                    0 => poke(machine, pc, &bytes),
                    1 => machine.set_breakpoints(&breakpoints),
                    _ => machine.restore(state),
                }
                let cpu = machine.cpu_mut();
                (cpu.pc, cpu.sp, cpu.halted) = (pc, 0x43F0, false);
            }
            let told = compare(&mut both, rng.u64(1..10_000), &format!("seed {seed}"));
            breaks += told
                .iter()
                .filter(|(_, event)| matches!(event, Event::Breakpoint(_)))
                .count();
            states.push(both[1].state().clone());
        }
    }
    assert!(breaks > 500, "only {breaks} breakpoints were met");
}

/// A handler for /INT that runs `instruction`, keeps A in `keeps_a`, and shows the next row.
fn machine_with_handler(instruction: &[u8], keeps_a: u8) -> Machine {
    // As an operand these point into RAM, and as opcodes they are NOP and LD B,H.
    let handler = [
        instruction,
        &[0x00, 0x44, keeps_a, 0x3E, 0xDD, 0xED, 0x4F, 0xFB, 0xC9],
    ]
    .concat();
    let mut rom = vec![0xC9; 0x2000];
    rom[0x38..][..handler.len()].copy_from_slice(&handler);
    Machine::new(Config {
        ram: Ram::K16,
        firmware: Firmware::from_image(&rom).unwrap(),
        ..Config::default()
    })
}

/// Starts three rows with the same beam and main registers as last time, though not always DE.
/// Everything else differs.
fn start_rows(machine: &mut Machine, mut rng: Rng) {
    (machine.cpu_mut().halted, machine.cpu_mut().iff1) = (true, false);
    for line in [10, 30] {
        while machine.beam().0 != line {
            machine.run_until(machine.clock() + 80);
        }
    }
    // From here the first row's /INT puts HSYNC where the TV expects it, as a repeated line needs.
    let start = machine.clock() - machine.beam().1 + 207 + 35;
    while let to_go @ 1.. = start.saturating_sub(machine.clock()) {
        // LD A,n takes 7 T, and NOP takes 4.
        poke(machine, 0x4100, &[if to_go % 4 == 0 { 0x00 } else { 0x3E }]);
        let cpu = machine.cpu_mut();
        (cpu.pc, cpu.halted, cpu.pending_opcode) = (0x4100, false, None);
        machine.step(&mut ());
    }
    let mut bytes = [0; 0x202];
    rng.fill(&mut bytes);
    poke(machine, 0x4200, &bytes);
    let row = |_| {
        let length = if rng.u8(..8) == 0 { 7 } else { 8 };
        let end = if rng.u8(..16) == 0 { 0x40 } else { 0x76 };
        [vec![rng.u8(..0x40); length], vec![end]].concat()
    };
    poke(machine, 0x5000, &[0; 3].map(row).concat());
    let cpu = machine.cpu_mut();
    for (pair, value) in [
        (Pair::AF, 0x1200),
        (Pair::BC, 0x4302),
        (Pair::DE, if rng.u8(..4) == 0 { 0x4211 } else { 0x4310 }),
        (Pair::HL, 0x4320),
    ] {
        cpu.main.set_pair(pair, value);
        cpu.alternate.set_pair(pair, rng.u16(..));
    }
    (cpu.ix, cpu.iy) = (rng.u16(0x4200..0x4400), rng.u16(0x4200..0x4400));
    // Mostly with A6 high, or the RET would be interrupted.
    (cpu.sp, cpu.memptr, cpu.i) = (rng.u16(0x433C..0x4380), rng.u16(..), rng.u8(0x1C..0x20));
    (cpu.pc, cpu.halted, cpu.pending_opcode) = (0xD000, false, None);
    (cpu.iff1, cpu.iff2, cpu.interrupt_mode) = (true, rng.bool(), 1);
    cpu.set_r(0xDF);
}

#[test]
fn a_scan_line_is_repeated_only_if_its_handler_would_do_the_same() {
    const LD_C_A: u8 = 0x4F;
    const LD_L_A: u8 = 0x6F;
    let mut rng = Rng::with_seed(0);
    for prefix in [&[][..], &[0xCB], &[0xED], &[0xDD]] {
        for opcode in 0..=0xFF {
            let instruction = [prefix, &[opcode]].concat();
            let writes_c = opcode & 7 == 1 || opcode >> 3 & 7 == 1;
            let machine =
                machine_with_handler(&instruction, if writes_c { LD_L_A } else { LD_C_A });
            let mut both = [machine.clone(), machine];
            for _ in 0..8 {
                let inputs = rng.fork();
                for machine in &mut both {
                    start_rows(machine, inputs.clone());
                }
                compare(&mut both, rng.u64(200..900), &format!("{instruction:02X?}"));
            }
        }
    }
}

#[test]
fn the_firmware_s_picture_follows_changes_between_frames() {
    const D_FILE: usize = 0x400C;
    let mut machine = Machine::new(Config {
        ram: Ram::K16,
        ..Config::default()
    });
    machine.set_drawing(true);
    while machine.prompt().is_none() {
        machine.run_until(machine.clock() + 1000);
    }
    let frame = machine.model().frame_t_states();
    let start = machine.state().clone();
    let display = u16::from_le_bytes([start.memory()[D_FILE], start.memory()[D_FILE + 1]]);
    let (mut both, mut rng) = ([machine.clone(), machine], Rng::with_seed(0));
    for round in 0..120 {
        let (address, byte) = (
            display + rng.u16(..793),
            rng.choice([0x26, 0xA6, 0x76, 0x40]).unwrap(),
        );
        let breakpoint = rng.choice([0x38, 0x39, address | 0x8000]).unwrap();
        for machine in &mut both {
            match round % 6 {
                0 => machine.restore(&start),
                3 => machine.set_breakpoints(&[breakpoint]),
                4 => machine.set_breakpoints(&[]),
                _ => poke(machine, address, &[byte]),
            }
        }
        compare(
            &mut both,
            rng.u64(frame..3 * frame),
            &format!("round {round}"),
        );
    }
}

/// A machine whose program makes frame after frame with the firmware's handler for /INT, which
/// it first copies to where a board looks for it.
fn machine_with_driver(kind: &str, rng: &mut Rng) -> Machine {
    let mut machine = Machine::new(Config {
        model: kind.parse().unwrap_or(Model::Zx81),
        addons: kind.parse().unwrap_or_default(),
        ..Config::default()
    });
    if KnownBoard::named(kind).is_some() {
        machine.fit_boards(&[board(kind, zeddy_roms::IMAGE)]);
    }
    #[rustfmt::skip]
    let frame = [
        0xDB, 0xFE, 0x06, 90, 0x10, 0xFE, 0xD3, 0xFF, // VSYNC
        0x21, 0x00, 0xD0, 0x01, 8, 34, 0x3E, 0xF5,    // the rows' address, lines and number, and R
        0xCD, 0x00, 0x43, 0x18, 0xEB,
    ];
    let program = [
        &copy_to_board(0, 0, 0x100)[..],
        &copy_to_board(0, 0x2000, 0x100),
        // IM 1, an odd I, and what turns each board on
        &[
            0xED, 0x56, 0x3E, 0x1F, 0xED, 0x47, 0x3E, 2, 0xDB, 0x5F, 0x3A, 0, 0x28,
        ],
        &frame,
    ];
    poke(&mut machine, 0x4100, &program.concat());
    // LD R,A; LD A,$DD; EI; JP (HL)
    poke(&mut machine, 0x4300, &[0xED, 0x4F, 0x3E, 0xDD, 0xFB, 0xE9]);
    let mut row = |_| Vec::from_iter((0..32).map(|_| rng.u8(..) & !0x40).chain([0x76]));
    let display = [vec![0x76], [0; 40].map(&mut row).concat()].concat();
    poke(&mut machine, 0x5000, &display);
    poke(&mut machine, 0xA000, &display.repeat(4));
    (machine.cpu_mut().pc, machine.cpu_mut().sp) = (0x4100, 0x4480);
    machine.set_drawing(true);
    machine
}

#[test]
fn each_kind_of_machine_s_picture_follows_changes_between_frames() {
    for kind in [
        "zx81",
        "zx80",
        "refresh-int",
        "zxpand",
        "memotech",
        "quicksilva",
        "g007",
    ] {
        let mut rng = Rng::with_seed(0);
        let machine = machine_with_driver(kind, &mut rng);
        let frame = machine.model().frame_t_states();
        let mut both = [machine.clone(), machine];
        compare(&mut both, 5 * frame, kind);
        assert!(both[0].is_in_sync(), "{kind}");
        let start = both[0].state().clone();
        for round in 0..48 {
            let byte = rng.choice([0x26, 0xA6, 0x76, 0x40]).unwrap();
            let (cell, in_handler) = (0x5000 + rng.u16(..1100), rng.u8(0x38..0x4A));
            // What the program does before the first row, from the third round of each four.
            let change = match rng.u8(..6) {
                0 => [0x3E, byte & 7, 0x32, in_handler, 0x00],
                1 => [0x3E, byte & 7, 0x32, in_handler, 0x20],
                2 => [0x3E, 0x1E, 0xED, 0x47, 0x00],
                3 => [0x3E, rng.u8(..4), 0xDB, 0x5F, 0x00],
                4 => [0x32, 0x00, 0x28, 0x00, 0x00],
                _ => [0x00; 5],
            };
            for machine in &mut both {
                match round % 4 {
                    0 => machine.restore(&start),
                    1 => poke(machine, cell, &[byte]),
                    2 => poke(machine, 0x4300, &[0xC3, 0x10, 0x43]),
                    _ => poke(machine, 0x2000 + u16::from(in_handler), &[0x00]),
                }
                let rows = [0x3E, 0xF5, 0xED, 0x4F, 0x3E, 0xDD, 0xFB, 0xE9];
                poke(machine, 0x4310, &[&change[..], &rows].concat());
            }
            let case = format!("{kind}, round {round}");
            compare(&mut both, rng.u64(3 * frame..4 * frame), &case);
        }
    }
}
