//! From a fetched display byte to its eight pixels.
//!
//! In the refresh half of the fetch, the processor puts I and R on the address bus. The ULA
//! overrides the low nine lines on the ROM's side with the character's code and the line counter.
//! RAM on the processor's side sees plain I and R. Whichever answers supplies the pixels.

use zeddy_addons::{Addon, CHROMA_COLOURS, QS_CHARACTERS, Shapes};

use crate::Ram;
use crate::bus::hardware::{Hardware, Peripherals};
use crate::bus::memory::Memory;
use crate::fast::font_cache::{FONT_PAGE, FontCache, USUAL_ROW, inversion};

/// A fetched byte with this bit set is run, and not shown.
pub(crate) const RUNS_AS_CODE: u8 = 0x40;
/// The most characters that one call can show: more than fit in a line.
pub(crate) const LONGEST_ROW: usize = 56;

/// What answers in the refresh half of a display fetch.
#[derive(Clone, Copy)]
enum Source {
    /// 64 shapes, or 128 if a code's bit 7 picks a second set.
    Font {
        address: u16,
        second_set: bool,
    },
    /// The byte at I and R: WRX hi-res.
    Refresh,
    Nothing,
}

impl Hardware {
    /// Whether the ULA takes a byte fetched from here, if its bit 6 is low, and feeds a NOP.
    #[inline(always)]
    pub(crate) fn is_display_address(&self, address: u16) -> bool {
        address >= 0xC000 || (address >= 0x8000 && !self.addons.fitted().has(Addon::M1Not))
    }

    /// Shows `count` characters fetched from `address` up, one every 4 T from `start`. `refresh`
    /// is I and R in the first fetch. No edge of HSYNC may fall among them.
    #[inline(always)]
    pub(crate) fn show(
        &mut self,
        start: u64,
        address: u16,
        count: usize,
        refresh: u16,
        peripherals: &mut Peripherals,
    ) {
        if !peripherals.canvas.is_drawing() {
            return;
        }
        let is_usual = count == USUAL_ROW
            && (refresh >> 8) as u8 == FONT_PAGE
            && !self.addons.fitted().has(Addon::QsCharacters)
            && self.addons.colour().is_none();
        let bytes = self.memory.bytes();
        if is_usual
            && let Some(codes) = bytes[usize::from(Memory::fetch_address(address))..].first_chunk()
            && let Some(pixels) = self.ula.whole_bytes(start, &mut peripherals.canvas)
        {
            let font = peripherals
                .font
                .get_or_insert_with(|| FontCache::new(bytes));
            font.fill(pixels, codes, self.ula.line_counter);
        } else {
            self.show_any(start, address, count, refresh, peripherals);
        }
    }

    #[inline(never)]
    fn show_any(
        &self,
        start: u64,
        address: u16,
        count: usize,
        refresh: u16,
        peripherals: &mut Peripherals,
    ) {
        let bytes = self.memory.bytes();
        let codes = &bytes[usize::from(Memory::fetch_address(address))..][..count];
        let (mut pixels, mut colours) = ([0; LONGEST_ROW], [0; LONGEST_ROW]);
        let pixels = &mut pixels[..count];
        let row = u16::from(self.ula.line_counter);
        match self.source((refresh >> 8) as u8) {
            Source::Font {
                address,
                second_set,
            } => {
                let (shapes, _) = bytes[usize::from(address + row)..].as_chunks::<8>();
                let shapes: &[_; 128] = shapes.first_chunk().expect("no font is at the very top");
                let mut fill = |second_set| {
                    for (pixels, &code) in pixels.iter_mut().zip(codes) {
                        *pixels = shapes[shape(code, second_set)][0] ^ inversion(code);
                    }
                };
                // Each call is compiled for its constant.
                if second_set { fill(true) } else { fill(false) }
            }
            Source::Refresh => {
                for ((pixels, &code), step) in pixels.iter_mut().zip(codes).zip(0..) {
                    // R counts in seven bits.
                    let address = refresh & 0xFF80 | refresh.wrapping_add(step) & 0x7F;
                    *pixels = bytes[usize::from(address)] ^ inversion(code);
                }
            }
            Source::Nothing => {
                pixels
                    .iter_mut()
                    .zip(codes)
                    .for_each(|(pixels, &code)| *pixels = !inversion(code));
            }
        }
        let colours = match self.addons.colour() {
            None => &[],
            Some(colour) if colour.by_position => &bytes[usize::from(address)..][..count],
            Some(_) => {
                for (colour, &code) in colours.iter_mut().zip(codes) {
                    *colour = bytes[usize::from(CHROMA_COLOURS + row) + 8 * shape(code, true)];
                }
                &colours[..count]
            }
        };
        self.ula
            .shift_out(start, pixels, colours, &mut peripherals.canvas);
    }

    /// [`Self::show`] for bytes that a hi-res board takes.
    #[inline(never)]
    pub(crate) fn show_on_board(
        &mut self,
        start: u64,
        address: u16,
        count: usize,
        peripherals: &mut Peripherals,
    ) {
        let (bytes, canvas) = (self.memory.bytes(), &mut peripherals.canvas);
        let codes = &bytes[usize::from(Memory::fetch_address(address))..][..count];
        match self.addons.hi_res_mut() {
            Some(hi_res) if canvas.is_drawing() => {
                let pixels = &mut [0; LONGEST_ROW][..count];
                hi_res.show_row(codes, bytes, pixels);
                self.ula.shift_out(start, pixels, &[], canvas);
            }
            Some(hi_res) => hi_res.show_row(codes, bytes, &mut []),
            None => {}
        }
    }

    /// Keeps account of characters shown with I at `page`, whether or not anyone looks.
    #[inline(always)]
    pub(crate) fn count_shown(&mut self, page: u8, count: usize) {
        if page & !1 == FONT_PAGE {
            return;
        }
        if self.memory.is_ram(u16::from(page) << 8) {
            self.addons
                .notice_ram_shown(page, count, self.ram <= Ram::K2);
        } else {
            // Above the font it is only an echo, where the program expects RAM or a board.
            if page < FONT_PAGE {
                self.rom_bytes_shown += count as u64;
            }
            self.addons.notice_rom_shown(page);
        }
    }

    #[inline(always)]
    fn source(&self, page: u8) -> Source {
        let fitted = self.addons.fitted();
        let font = |second_set| Source::Font {
            address: u16::from(page & !1) << 8,
            second_set,
        };
        if page & !1 == FONT_PAGE && fitted.has(Addon::QsCharacters) {
            return Source::Font {
                address: QS_CHARACTERS.start,
                second_set: true,
            };
        }
        if !self.memory.is_ram(u16::from(page) << 8) {
            return font(false);
        }
        match self.addons.shapes(page) {
            Some(Shapes::Font { second_set }) => font(second_set),
            Some(Shapes::Bitmap) => Source::Refresh,
            // The static RAM on the main board answers a refresh. A stock 16K pack does not.
            None if self.ram <= Ram::K2 => Source::Refresh,
            None => Source::Nothing,
        }
    }
}

#[inline(always)]
fn shape(code: u8, second_set: bool) -> usize {
    let set = if second_set { code >> 7 << 6 } else { 0 };
    usize::from(code & 0x3F | set)
}
