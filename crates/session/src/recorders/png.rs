//! Pictures as PNG files.

use std::borrow::Borrow;
use std::io::Write;

use zeddy_machine::Picture;

/// The bytes of a PNG file.
pub fn encode_png(picture: &Picture) -> Vec<u8> {
    encode_strips(picture.width, picture.height, [picture])
}

/// [`encode_png`] for a picture that is too long to hold, from its top downwards.
pub(super) fn encode_strips(
    width: usize,
    height: usize,
    strips: impl IntoIterator<Item = impl Borrow<Picture>>,
) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, width as u32, height as u32);
    encoder.set_color(png::ColorType::Rgb);
    let written = encoder.write_header().and_then(|mut writer| {
        let mut stream = writer.stream_writer()?;
        for strip in strips {
            let pixels = strip.borrow().pixels.iter();
            let rgb = pixels.flat_map(|pixel| pixel.to_be_bytes().into_iter().skip(1));
            stream.write_all(&Vec::from_iter(rgb))?;
        }
        stream.finish()
    });
    written.expect("a picture has as many pixels as its size says");
    bytes
}
