//! One saved program: a name, and memory from $4009 up to E_LINE. A ZX80's is from $4000.

use zeddy_basic::sysvars::{
    CDFLAG, E_LINE, MARGIN, MARGIN_50_HZ, MARGIN_60_HZ, NXTLIN, PROGRAM, VARS,
};
use zeddy_basic::variables::END_MARKER;
use zeddy_basic::{image, zx80};

use crate::{Error, Format, arrays, name};

const RAM_START: usize = 0x4000;

const CDFLAG_NOW_SLOW: u8 = 0x80;
/// A line number's high byte is below this; anything else ends the program.
const END_OF_LINES: u8 = 0x40;

/// The machine stack and BASIC's safety gap above the calculator stack. The fullest
/// 1K games, of 949 bytes, leave 66.
const WORKING_ROOM_BYTES: usize = 64;
const LARGEST_COLLAPSING_KB: usize = 2;
const RAM_SIZES_KB: [usize; 5] = [1, 2, 16, 32, 48];

/// Saved memory, read by address. It may be cut short, or be no program at all.
#[derive(Clone, Copy)]
pub(crate) struct Memory<'a>(pub &'a [u8]);

impl Memory<'_> {
    pub fn byte(self, address: u16) -> Option<u8> {
        let offset = address.checked_sub(Program::ADDRESS)?;
        self.0.get(usize::from(offset)).copied()
    }

    pub fn word(self, address: u16) -> Option<u16> {
        let high = self.byte(address.checked_add(1)?)?;
        Some(u16::from_le_bytes([self.byte(address)?, high]))
    }

    /// The number of bytes that E_LINE says were saved, if it is a possible one.
    pub fn stated_length(self) -> Option<usize> {
        let end = self.word(E_LINE).filter(|&end| end >= image::LOWEST_END)?;
        Some(usize::from(end - Program::ADDRESS))
    }
}

/// A program as SAVE writes it.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Program {
    name: Vec<u8>,
    image: Vec<u8>,
    is_zx80: bool,
}

impl Program {
    /// Where the image is loaded.
    pub const ADDRESS: u16 = image::START;

    /// Takes a name in ZX81 codes and memory from $4009 on, and drops what lies past E_LINE.
    ///
    /// Only the length is checked, because 1K programs keep code in the system variables.
    pub fn new(name: &[u8], memory: &[u8]) -> Result<Self, Error> {
        if memory.is_empty() {
            return Err(Error::Empty);
        }
        if Memory(memory).word(E_LINE).is_none() {
            return Err(Error::cut_off(
                "the program's header",
                memory.len(),
                image::offset(image::LOWEST_END),
            ));
        }
        let length = Memory(memory).stated_length().ok_or(Error::NoProgram)?;
        let image = memory
            .get(..length)
            .ok_or_else(|| Error::cut_off("the program", memory.len(), length))?;
        Ok(Self {
            name: name::normalise(name),
            image: image.to_vec(),
            is_zx80: false,
        })
    }

    /// Takes a ZX80's memory from $4000 on. The name is not on its tape, and is only for people.
    pub fn zx80(name: &[u8], memory: &[u8]) -> Result<Self, Error> {
        let image = crate::zx80::stated_length(memory).and_then(|length| memory.get(..length));
        Ok(Self {
            name: name::normalise(name),
            image: image.ok_or_else(|| crate::zx80::refusal(memory))?.to_vec(),
            is_zx80: true,
        })
    }

    pub fn is_zx80(&self) -> bool {
        self.is_zx80
    }

    /// The format that holds its image and nothing else.
    pub fn bare_format(&self) -> Format {
        if self.is_zx80 { Format::O } else { Format::P }
    }

    pub fn start_address(&self) -> u16 {
        if self.is_zx80 {
            zx80::START
        } else {
            Self::ADDRESS
        }
    }

    /// The memory to give to `zeddy_basic`'s readers of lines and variables.
    pub fn basic_memory(&self) -> Box<zeddy_basic::Memory> {
        if !self.is_zx80 {
            return image::to_memory(&self.image);
        }
        zx80::as_zx81(&zx80::to_memory(&self.image), &[[0; _]; _])
    }

    /// What SAVE would write, as a command, on a machine with this memory. If machine code has
    /// taken over the system variables, that is only the lines that are still whole.
    pub fn in_memory(name: &[u8], memory: &zeddy_basic::Memory) -> Self {
        let saved = &memory[Self::ADDRESS.into()..];
        match Self::new(name, saved) {
            Ok(mut program) if program.end_address() > CDFLAG => {
                image::clear_autostart(&mut program.image);
                // SAVE runs in FAST mode. With this bit set, LOAD would not restart the display.
                program.image[image::offset(CDFLAG)] &= !CDFLAG_NOW_SLOW;
                program
            }
            _ => Self::of_whole_lines(name, saved),
        }
    }

    /// Says what is wrong, if one of its pointers or its display file contradicts all the rest.
    pub fn damage(&self) -> Option<String> {
        self.memory().fault().filter(|_| !self.is_zx80)
    }

    /// Its lines, up to the first that is not whole, with no variables and a blank screen.
    #[must_use]
    pub fn whole_lines(&self) -> Self {
        Self::of_whole_lines(&self.name, &self.image)
    }

    pub(crate) fn of_whole_lines(name: &[u8], memory: &[u8]) -> Self {
        Self {
            name: name::normalise(name),
            image: Memory(memory).image_of_whole_lines(),
            is_zx80: false,
        }
    }

    /// The name in ZX81 codes, without the mark on its last character.
    pub fn name(&self) -> &[u8] {
        &self.name
    }

    pub fn name_text(&self) -> String {
        name::to_text(&self.name)
    }

    /// Memory from $4009 up to E_LINE: the contents of a .p file.
    pub fn image(&self) -> &[u8] {
        &self.image
    }

    /// The name and then the image: the bytes on a cassette, and in a .p81 file.
    pub fn tape_bytes(&self) -> Vec<u8> {
        if self.is_zx80 {
            return self.image.clone();
        }
        [&name::to_tape(&self.name), self.image()].concat()
    }

    /// E_LINE: the first address past the image.
    pub fn end_address(&self) -> u16 {
        self.start_address() + self.image.len() as u16
    }

    /// MARGIN: the blank lines above the picture on the machine that saved it.
    pub fn margin(&self) -> u8 {
        if self.is_zx80 {
            return MARGIN_50_HZ;
        }
        self.memory().byte(MARGIN).unwrap_or(MARGIN_50_HZ)
    }

    /// Whether a 60 Hz machine, such as the TS1000, saved it.
    pub fn saved_at_60_hz(&self) -> bool {
        self.margin() == MARGIN_60_HZ
    }

    /// The line that runs after loading, if the program was saved while running.
    pub fn autostart_line(&self) -> Option<u16> {
        if self.is_zx80 {
            return None;
        }
        self.line_number_at(self.memory().word(NXTLIN)?)
    }

    /// The number of the first line, if there are any lines.
    pub fn first_line(&self) -> Option<u16> {
        if self.is_zx80 {
            let first = zx80::lines(&zx80::to_memory(&self.image))
                .map(|line| line.number)
                .next();
            return first;
        }
        self.line_number_at(PROGRAM)
    }

    /// Whether variables were saved too, which RUN would clear.
    pub fn holds_variables(&self) -> bool {
        if self.is_zx80 {
            return crate::zx80::word(&self.image, zx80::VARS) != Some(self.end_address() - 1);
        }
        let memory = self.memory();
        let first = memory.word(VARS).and_then(|vars| memory.byte(vars));
        first.is_some_and(|first| first != END_MARKER)
    }

    /// The bytes of RAM, counted from $4000, that hold the image and leave room to run.
    pub fn ram_needed_bytes(&self) -> usize {
        usize::from(self.end_address()) - RAM_START + WORKING_ROOM_BYTES
    }

    /// The smallest usual RAM size that is enough: 1, 2, 16, 32 or 48.
    pub fn ram_needed_kb(&self) -> usize {
        ram_size_kb(self.ram_needed_bytes())
    }

    /// The same, with room for the arrays that it plainly dimensions and has not saved.
    /// This is advice only, since a DIM may never be reached.
    pub fn ram_with_arrays_kb(&self) -> usize {
        if self.is_zx80 {
            return self.ram_needed_kb();
        }
        let vars = self.memory().word(VARS).unwrap_or(u16::MAX);
        let saved = usize::from(self.end_address().saturating_sub(vars));
        let arrays =
            arrays::bytes_dimensioned(self.image.get(image::SYSTEM_SIZE..).unwrap_or_default());
        ram_size_kb(self.ram_needed_bytes() + arrays.saturating_sub(saved))
    }

    /// The same program as a machine with 1K or 2K saves it, with no spaces at the ends of the
    /// screen's rows. It is unchanged if it has no ordinary screen.
    #[must_use]
    pub fn collapsed(&self) -> Self {
        let image = self
            .memory()
            .with_collapsed_screen()
            .filter(|_| !self.is_zx80);
        Self {
            image: image.unwrap_or_else(|| self.image.clone()),
            ..self.clone()
        }
    }

    /// The program, collapsed if it would not load in that much RAM otherwise.
    pub fn fitted_to(&self, kilobytes: usize) -> Result<Self, Error> {
        let excess = |it: &Self| it.ram_needed_bytes().saturating_sub(kilobytes * 1024);
        // Larger machines fill the screen out again, and programs for them count on that.
        let may_collapse = excess(self) > 0 && kilobytes <= LARGEST_COLLAPSING_KB;
        let program = if may_collapse {
            self.collapsed()
        } else {
            self.clone()
        };
        match excess(&program) {
            0 => Ok(program),
            bytes => Err(Error::TooBigFor { kilobytes, bytes }),
        }
    }

    /// The same memory under another name.
    #[must_use]
    pub fn renamed(&self, name: &[u8]) -> Self {
        Self {
            name: name::normalise(name),
            ..self.clone()
        }
    }

    fn memory(&self) -> Memory<'_> {
        Memory(&self.image)
    }

    fn line_number_at(&self, address: u16) -> Option<u16> {
        // Line numbers alone are stored high byte first.
        let number = self.memory().word(address)?.swap_bytes();
        (number >> 8 < u16::from(END_OF_LINES)).then_some(number)
    }
}

fn ram_size_kb(bytes: usize) -> usize {
    let enough = RAM_SIZES_KB.into_iter().find(|kb| kb * 1024 >= bytes);
    enough.unwrap_or(RAM_SIZES_KB[RAM_SIZES_KB.len() - 1])
}

impl std::fmt::Debug for Program {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(
            f,
            "Program({:?}, {} bytes)",
            self.name_text(),
            self.image.len()
        )
    }
}
