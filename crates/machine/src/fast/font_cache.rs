//! The firmware's font, laid out so that a row of text costs one look-up a character.

/// A row of text, which is nearly all that is ever shown.
pub(crate) const USUAL_ROW: usize = 32;
pub(crate) const FONT_PAGE: u8 = 0x1E;

/// For each line of a character, the pixels of every code, with the inversion done. The font is
/// in ROM, so this holds until the ROM is changed.
#[derive(Clone, Debug)]
pub(crate) struct FontCache(Box<[[u8; 256]; 8]>);

impl FontCache {
    pub(crate) fn new(memory: &[u8; 0x10000]) -> Self {
        let font = &memory[usize::from(FONT_PAGE) << 8..];
        let line =
            |line| std::array::from_fn(|code| font[code % 64 * 8 + line] ^ inversion(code as u8));
        Self(Box::new(std::array::from_fn(line)))
    }

    #[inline(always)]
    pub(crate) fn fill(&self, pixels: &mut [u8; USUAL_ROW], codes: &[u8; USUAL_ROW], line: u8) {
        let shapes = &self.0[usize::from(line & 7)];
        for (pixels, &code) in pixels.iter_mut().zip(codes) {
            *pixels = shapes[usize::from(code)];
        }
    }
}

/// What to XOR a character's pixels with.
#[inline(always)]
pub(crate) fn inversion(code: u8) -> u8 {
    (code.cast_signed() >> 7).cast_unsigned()
}
