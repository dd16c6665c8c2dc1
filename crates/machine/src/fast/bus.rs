//! The bus of one instruction that is not part of the display.
//!
//! It only notes the instruction's cycles, which the compiler turns into constants. Whatever
//! depends on their time is settled afterwards: /WAIT, and any write that an add-on may hear.
//! The ULA is left to catch up afterwards too.

use zeddy_ula::HSYNC_T_STATES;
use zeddy_z80::Bus;

use crate::bus::hardware::{Hardware, Peripherals};
use crate::bus::plain::UNDRIVEN;
use crate::fast::rom_view::RomView;

/// The machine cycles of one instruction, or of the response to an interrupt.
pub(crate) struct Cycles {
    /// Bit n is set if a cycle that obeys /WAIT starts n T-states before the end.
    pub starts: u32,
    pub t_states: u32,
    /// How many of its writes have yet to be made.
    pub deferred: u8,
    /// It had a second fetch, 4 T in.
    pub is_prefixed: bool,
    /// The address in the last T-state, whose A6 is /INT.
    pub last_address: u16,
    /// That address is the last fetch's refresh address.
    pub ends_in_refresh: bool,
    /// It was `LD R,A`, so R no longer tells what that was, and `last_address` does.
    pub sets_r: bool,
}

impl Cycles {
    pub(crate) const NONE: Self = Self {
        starts: 0,
        t_states: 0,
        deferred: 0,
        is_prefixed: false,
        last_address: u16::MAX,
        ends_in_refresh: false,
        sets_r: false,
    };
}

/// When cycles that would end at `end` really do, if an NMI pulse begins at `pulse`. They must
/// have begun before the pulse is over. `starts` is as in [`Cycles`].
#[inline(always)]
pub(crate) fn after_wait(end: u64, starts: u32, pulse: u64) -> u64 {
    // A cycle samples /WAIT in its second T-state. The first to find it low is held.
    let Some(overlap) = (end + 1).checked_sub(pulse) else {
        return end;
    };
    match (u64::from(starts) & ((2 << overlap) - 1)).checked_ilog2() {
        Some(remaining) => end.max(pulse + HSYNC_T_STATES - 1 + u64::from(remaining)),
        None => end,
    }
}

/// A write that takes more than storing it. No instruction reads memory after it has written.
#[derive(Clone, Copy, Default)]
pub(crate) struct DeferredWrite {
    pub address: u16,
    pub value: u8,
    /// The T-states from the start of the instruction to the end of the write.
    pub t_states: u32,
}

/// `WATCHED` says that a board may have a part in a read.
pub(crate) struct FastBus<'a, const WATCHED: bool> {
    hardware: &'a mut Hardware,
    peripherals: &'a mut Peripherals,
    rom_view: &'a RomView,
    deferred: &'a mut [DeferredWrite; 2],
    /// The clock when the instruction began. Only a port needs it.
    start: u64,
    pub cycles: Cycles,
}

impl<'a, const WATCHED: bool> FastBus<'a, WATCHED> {
    #[inline(always)]
    pub(crate) fn new(
        hardware: &'a mut Hardware,
        peripherals: &'a mut Peripherals,
        rom_view: &'a RomView,
        deferred: &'a mut [DeferredWrite; 2],
        start: u64,
    ) -> Self {
        Self {
            hardware,
            peripherals,
            rom_view,
            start,
            deferred,
            cycles: Cycles::NONE,
        }
    }

    #[inline(always)]
    fn cycle(&mut self, last_address: u16, t_states: u8) {
        self.cycles.starts |= 1;
        self.cycles.ends_in_refresh = false;
        self.idle(last_address, t_states);
    }

    /// A port acts at once, so the caller must know that /WAIT is not coming.
    #[inline(always)]
    fn begin_port_cycle(&mut self, port: u16) {
        self.hardware.clock = self.start + u64::from(self.cycles.t_states);
        self.cycle(port, 4);
    }

    #[inline(always)]
    fn defer(&mut self, address: u16, value: u8) {
        std::hint::cold_path();
        self.cycle(address, 3);
        self.deferred[usize::from(self.cycles.deferred & 1)] = DeferredWrite {
            address,
            value,
            t_states: self.cycles.t_states,
        };
        self.cycles.deferred += 1;
    }

    /// Writes a word, whose bytes go over the bus in the order of these offsets.
    #[inline(always)]
    fn write_in_order(&mut self, address: u16, value: u16, [first, second]: [u16; 2]) {
        let at = |offset| address.wrapping_add(offset);
        if self.hardware.memory.try_write_word(address, value) {
            self.cycle(at(first), 3);
            self.cycle(at(second), 3);
        } else {
            self.defer(at(first), (value >> (8 * first)) as u8);
            self.defer(at(second), (value >> (8 * second)) as u8);
        }
    }
}

impl<const WATCHED: bool> Bus for FastBus<'_, WATCHED> {
    #[inline(always)]
    fn fetch(&mut self, address: u16, refresh: u16) -> u8 {
        self.cycle(refresh, 4);
        self.cycles.ends_in_refresh = true;
        // A board has been told already, when the opcode was decoded.
        if WATCHED {
            self.rom_view.peek(address, self.hardware)
        } else {
            self.hardware.memory.read(address)
        }
    }

    #[inline(always)]
    fn fetch_halted(&mut self, _address: u16, refresh: u16) {
        self.idle(refresh, 4);
    }

    #[inline(always)]
    fn read(&mut self, address: u16) -> u8 {
        self.cycle(address, 3);
        self.rom_view.read::<WATCHED>(address, self.hardware)
    }

    #[inline(always)]
    fn write(&mut self, address: u16, value: u8) {
        if self.hardware.memory.try_write(address, value) {
            self.cycle(address, 3);
        } else {
            self.defer(address, value);
        }
    }

    #[inline(always)]
    fn input(&mut self, port: u16) -> u8 {
        self.begin_port_cycle(port);
        self.hardware.input(port, self.peripherals)
    }

    #[inline(always)]
    fn output(&mut self, port: u16, value: u8) {
        self.begin_port_cycle(port);
        self.hardware.output(port, value, self.peripherals);
    }

    #[inline(always)]
    fn idle(&mut self, address: u16, t_states: u8) {
        self.cycles.last_address = address;
        self.cycles.starts <<= t_states;
        self.cycles.t_states += u32::from(t_states);
    }

    /// The caller tells the ULA, whose NMI generator must be off.
    #[inline(always)]
    fn acknowledge_interrupt(&mut self, _address: u16, refresh: u16) -> u8 {
        self.idle(refresh, 6);
        UNDRIVEN
    }

    #[inline(always)]
    fn read_word(&mut self, address: u16) -> u16 {
        let next = address.wrapping_add(1);
        if WATCHED {
            return u16::from_le_bytes([self.read(address), self.read(next)]);
        }
        self.cycle(address, 3);
        self.cycle(next, 3);
        let bytes = self.hardware.memory.bytes();
        match bytes[usize::from(address)..].first_chunk() {
            Some(&word) => u16::from_le_bytes(word),
            None => {
                std::hint::cold_path();
                u16::from_le_bytes([bytes[0xFFFF], bytes[0]])
            }
        }
    }

    #[inline(always)]
    fn write_word(&mut self, address: u16, value: u16) {
        self.write_in_order(address, value, [0, 1]);
    }

    #[inline(always)]
    fn push_word(&mut self, address: u16, value: u16) {
        self.write_in_order(address, value, [1, 0]);
    }
}
