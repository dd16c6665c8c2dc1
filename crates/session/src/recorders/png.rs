//! Pictures as PNG files.

use zeddy_machine::Picture;

/// The bytes of a PNG file.
pub fn encode_png(picture: &Picture) -> Vec<u8> {
    let rgb: Vec<u8> = picture
        .pixels
        .iter()
        .flat_map(|pixel| pixel.to_be_bytes().into_iter().skip(1))
        .collect();
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, picture.width as u32, picture.height as u32);
    encoder.set_color(png::ColorType::Rgb);
    encoder
        .write_header()
        .and_then(|mut writer| writer.write_image_data(&rgb))
        .expect("a picture has as many pixels as its size says");
    bytes
}
