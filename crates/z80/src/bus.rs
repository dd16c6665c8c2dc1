//! What the processor sees of the machine around it.

/// One call for each machine cycle. The bus counts the T-states, and adds any wait states.
pub trait Bus {
    /// An opcode fetch, 4 T. `refresh` (I and R) is on the address bus for the last two.
    fn fetch(&mut self, address: u16, refresh: u16) -> u8;

    /// The fetch that a halted processor repeats and ignores, 4 T.
    fn fetch_halted(&mut self, address: u16, refresh: u16);

    /// A memory read, 3 T.
    fn read(&mut self, address: u16) -> u8;

    /// A memory write, 3 T.
    fn write(&mut self, address: u16, value: u8);

    /// A port read, 4 T.
    fn input(&mut self, port: u16) -> u8;

    /// A port write, 4 T.
    fn output(&mut self, port: u16, value: u8);

    /// Internal work. The address is given because the ZX81 wires A6 to /INT.
    fn idle(&mut self, address: u16, t_states: u8);

    /// The response to /INT, 6 T, ending in a refresh. Returns the byte on the data bus.
    fn acknowledge_interrupt(&mut self, address: u16, refresh: u16) -> u8;

    /// Two reads, the low byte first.
    #[inline(always)]
    fn read_word(&mut self, address: u16) -> u16 {
        u16::from_le_bytes([self.read(address), self.read(address.wrapping_add(1))])
    }

    /// Two writes, the low byte first.
    #[inline(always)]
    fn write_word(&mut self, address: u16, value: u16) {
        self.write(address, value as u8);
        self.write(address.wrapping_add(1), (value >> 8) as u8);
    }

    /// Two writes, the high byte first, as the stack is written.
    #[inline(always)]
    fn push_word(&mut self, address: u16, value: u16) {
        self.write(address.wrapping_add(1), (value >> 8) as u8);
        self.write(address, value as u8);
    }
}
