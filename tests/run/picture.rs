//! The picture that the signals make, and their timing.

use zeddy_basic::screen;
use zeddy_machine::{Border, Probe};
use zeddy_session::{Emulator, Model, Options, Ram};

use crate::on_original_rom;

const MODELS: [Model; 2] = [Model::Ts1000, Model::Zx81];

/// Every glyph, plain and inverse, and something in each corner.
const GLYPHS: &str = "10 FOR I=0 TO 63\n20 PRINT CHR$ I;CHR$ (I+128);\n30 NEXT I\n\
                      40 PRINT AT 0,0;\"%X\";AT 21,31;\"%Y\"";

fn assert_picture_is_the_display_file(zx81: &Emulator, border: Border, context: &str) {
    let (memory, picture) = (zx81.memory(), zx81.picture(border));
    let cells = screen::cells(memory);
    let (left, top) = border.margins(zx81.machine().model());
    for (place, &pixel) in picture.pixels.iter().enumerate() {
        let (x, y) = (
            (place % picture.width).wrapping_sub(left),
            (place / picture.width).wrapping_sub(top),
        );
        let ink = x < 256 && y < 192 && {
            let code = cells[y / 8][x / 8];
            let row = memory[0x1E00 + usize::from(code & 0x3F) * 8 + y % 8];
            (row << (x % 8) >= 0x80) != (code >= 0x80)
        };
        assert_eq!(
            pixel,
            if ink { 0 } else { 0xFFFFFF },
            "{context}: pixel {x},{y} of the text"
        );
    }
}

fn check_pictures(options: &Options) {
    for model in MODELS {
        for (mode, ram) in [("SLOW", Ram::K16), ("FAST", Ram::K16), ("SLOW", Ram::K1)] {
            let options = options.clone().model(model).ram(ram);
            let mut zx81 =
                Emulator::from_listing(&format!("1 {mode}\n{GLYPHS}"), &options).unwrap();
            zx81.run().unwrap();
            assert_eq!(zx81.screen()[23], "0/40");
            // FAST mode moves line sync a little, and the edge of one pulse shows in the full border.
            let border = if mode == "FAST" {
                Border::Normal
            } else {
                Border::Full
            };
            assert_picture_is_the_display_file(&zx81, border, &format!("{model} {mode} {ram}"));
        }
    }
}

#[derive(Default)]
struct Interrupts {
    nmis: u32,
    ints: u32,
}

impl Probe for Interrupts {
    fn interrupt(&mut self, nmi: bool, _: u16) {
        *(if nmi { &mut self.nmis } else { &mut self.ints }) += 1;
    }
}

fn check_slow_frames(options: &Options) {
    for (model, expected) in [
        (Model::Zx81, (64_170, 110, 193)),
        (Model::Ts1000, (54_234, 62, 193)),
    ] {
        let mut zx81 = Emulator::from_listing("10 GOTO 10", &options.clone().model(model)).unwrap();
        zx81.run_frames(50).unwrap();
        let machine = zx81.machine_mut();
        let frames = [(); 4].map(|()| {
            let (start, frame, mut seen) = (
                machine.clock(),
                machine.frames_shown(),
                Interrupts::default(),
            );
            while machine.frames_shown() == frame {
                machine.step(&mut seen);
            }
            (machine.clock() - start, seen.nmis, seen.ints)
        });
        assert_eq!(frames[1..], [expected; 3], "{model}");
    }
}

#[test]
fn the_frame_equals_the_display_file_drawn_with_the_font() {
    check_pictures(&Options::default());
}

#[test]
fn a_slow_frame_has_its_length_and_its_interrupts() {
    check_slow_frames(&Options::default());
}

#[test]
#[ignore = "needs the original ROM in ZEDDY_ORIGINAL_ROM"]
fn the_original_rom_makes_the_same_frames_needs_data() {
    check_pictures(&on_original_rom());
    check_slow_frames(&on_original_rom());
}

#[test]
#[ignore = "needs the original ROM in ZEDDY_ORIGINAL_ROM"]
fn the_original_rom_computes_at_the_reference_pace_needs_data() {
    for (name, passes) in [("slow", 39.0), ("fast", 158.0)] {
        let path = format!(
            "{}/benches/workloads/{name}.bas",
            env!("CARGO_MANIFEST_DIR")
        );
        let mut zx81 = Emulator::open(path, &on_original_rom().model(Model::Zx81)).unwrap();
        // 650 million T-states.
        zx81.run_frames(10_129).unwrap();
        assert_eq!(zx81.number("N"), Some(passes), "{name}");
    }
}

#[test]
fn computing_in_fast_mode_shows_nothing() {
    let mut zx81 =
        Emulator::from_listing("10 PRINT \"%X\"\n20 FAST\n30 GOTO 30", &Options::default())
            .unwrap();
    zx81.run_frames(100).unwrap();
    let pixels = zx81.picture(Border::Full).pixels;
    assert!(pixels.iter().all(|&pixel| pixel == pixels[0]));
}
