//! Plain RAM that notes every T-state.

use zeddy_z80::Bus;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Access {
    Fetch,
    Read,
    Write,
    Input,
    Output,
}

#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Transfer {
    /// The T-state at which its machine cycle began.
    pub start: usize,
    pub access: Access,
    pub address: u16,
    pub value: u8,
}

pub(crate) struct Recorder {
    pub memory: Vec<u8>,
    /// What ports and the interrupting device answer; without it, the port's high byte.
    pub answer: Option<u8>,
    /// The address bus in each T-state.
    pub addresses: Vec<u16>,
    pub transfers: Vec<Transfer>,
}

impl Recorder {
    pub(crate) fn new(memory: Vec<u8>) -> Self {
        Self {
            memory,
            answer: None,
            addresses: vec![],
            transfers: vec![],
        }
    }

    fn transfer(&mut self, access: Access, address: u16, value: u8, t_states: u8) -> u8 {
        self.transfers.push(Transfer {
            start: self.addresses.len(),
            access,
            address,
            value,
        });
        self.idle(address, t_states);
        value
    }
}

impl Bus for Recorder {
    fn fetch(&mut self, address: u16, refresh: u16) -> u8 {
        let opcode = self.transfer(Access::Fetch, address, self.memory[usize::from(address)], 2);
        self.idle(refresh, 2);
        opcode
    }

    fn fetch_halted(&mut self, address: u16, refresh: u16) {
        self.fetch(address, refresh);
    }

    fn read(&mut self, address: u16) -> u8 {
        self.transfer(Access::Read, address, self.memory[usize::from(address)], 3)
    }

    fn write(&mut self, address: u16, value: u8) {
        self.memory[usize::from(address)] = self.transfer(Access::Write, address, value, 3);
    }

    fn input(&mut self, port: u16) -> u8 {
        self.transfer(
            Access::Input,
            port,
            self.answer.unwrap_or((port >> 8) as u8),
            4,
        )
    }

    fn output(&mut self, port: u16, value: u8) {
        self.transfer(Access::Output, port, value, 4);
    }

    fn idle(&mut self, address: u16, t_states: u8) {
        self.addresses
            .extend(std::iter::repeat_n(address, t_states.into()));
    }

    fn acknowledge_interrupt(&mut self, address: u16, refresh: u16) -> u8 {
        self.idle(address, 4);
        self.idle(refresh, 2);
        self.answer.unwrap_or(0xFF)
    }
}
