//! One saved program: a name, and memory from $4009 up to E_LINE. A ZX80's is from $4000.

use zeddy_basic::sysvars::{MARGIN, MARGIN_50_HZ, MARGIN_60_HZ, NXTLIN, PROGRAM, VARS};
use zeddy_basic::variables::END_MARKER;
use zeddy_basic::{image, word_at, zx80};

use crate::layout::Image;
use crate::{Format, arrays, name};

const RAM_START: usize = 0x4000;

/// A line number's high byte is below this; anything else ends the program.
const END_OF_LINES: u8 = 0x40;

/// The machine stack and BASIC's safety gap above the calculator stack. The fullest
/// 1K games, of 949 bytes, leave 66.
const WORKING_ROOM_BYTES: usize = 64;
const RAM_SIZES_KB: [usize; 5] = [1, 2, 16, 32, 48];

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

    /// The image must end where its E_LINE says.
    pub(crate) fn from_parts(name: &[u8], image: Vec<u8>, is_zx80: bool) -> Self {
        Self {
            name: name::normalise(name),
            image,
            is_zx80,
        }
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
        Self::from_parts(name, Image(memory).image_of_whole_lines(), false)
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
            return word_at(&zx80::to_memory(&self.image), zx80::VARS) != self.end_address() - 1;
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

    /// The same memory under another name.
    #[must_use]
    pub fn renamed(&self, name: &[u8]) -> Self {
        Self {
            name: name::normalise(name),
            ..self.clone()
        }
    }

    fn memory(&self) -> Image<'_> {
        Image(&self.image)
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
