//! Animated GIFs. Each frame holds only the part of the picture that has changed.

use std::ops::Range;
use std::path::{Path, PathBuf};
use std::time::Duration;

use gif::{DisposalMethod, Encoder, Frame, Repeat};
use zeddy_machine::{Border, Picture, T_STATES_PER_SECOND};

use crate::files::Files;
use crate::recorders::output::Output;
use crate::run::observer::Observer;
use crate::{Emulator, Error};

/// The last picture of a run is held, or it would flash by before the GIF starts again.
const LAST_PICTURE: Duration = Duration::from_secs(2);
/// Browsers slow a frame that is any shorter to a tenth of a second.
const SHORTEST_CENTISECONDS: u64 = 2;
const IN_MEMORY: &str = "writing a small picture to memory does not fail";

type Write = Box<dyn Fn(&[u8]) -> Result<(), Error>>;

/// Records what a person is shown, in real time, or else the run in the machine's own time.
pub struct GifFile {
    path: PathBuf,
    write: Write,
    border: Border,
    gif: Gif,
    clock: u64,
    is_watched: bool,
}

impl GifFile {
    pub fn new(output: Output, border: Border) -> Self {
        Self::writing(
            output.path().into(),
            Box::new(move |bytes| output.write(bytes)),
            border,
        )
    }

    /// For a name that zeddy has chosen, and that no file has.
    pub fn at(files: Files, path: PathBuf, border: Border) -> Self {
        let name = path.clone();
        Self::writing(
            name,
            Box::new(move |bytes| files.store(&path, bytes)),
            border,
        )
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    fn writing(path: PathBuf, write: Write, border: Border) -> Self {
        Self {
            path,
            write,
            border,
            gif: Gif::default(),
            clock: 0,
            is_watched: false,
        }
    }
}

impl Observer for GifFile {
    fn begin(&mut self, emulator: &mut Emulator) {
        emulator.machine.set_drawing(true);
        self.clock = emulator.t_states();
    }

    fn advanced(&mut self, emulator: &mut Emulator) {
        let machine = &emulator.machine;
        let t_states = machine.clock().saturating_sub(self.clock);
        self.clock = machine.clock();
        if let Some(frame) = machine
            .frame()
            .filter(|_| !self.is_watched && !machine.is_launching())
        {
            let duration = Duration::from_secs_f64(t_states as f64 / T_STATES_PER_SECOND as f64);
            self.gif
                .add(frame.picture(machine.model(), self.border), duration);
        }
    }

    fn watched(&mut self) {
        self.is_watched = true;
    }

    fn wants_pictures(&self) -> bool {
        true
    }

    fn shown(&mut self, picture: &Picture, time: Duration) {
        self.is_watched = true;
        self.gif.add(picture.clone(), time);
    }

    fn finish(&mut self, emulator: &mut Emulator) -> Result<(), Error> {
        if !self.is_watched {
            self.gif.add(emulator.picture(self.border), LAST_PICTURE);
        }
        (self.write)(&std::mem::take(&mut self.gif).finish())
    }
}

/// An animation that is being made, in memory.
#[derive(Default)]
struct Gif {
    encoder: Option<Encoder<Vec<u8>>>,
    /// What a viewer shows after the frames that have been written.
    written: Picture,
    /// What is being shown. Its frame is written when it ends, and its length is known.
    showing: Option<Picture>,
    elapsed: Duration,
    written_centiseconds: u64,
}

impl Gif {
    fn add(&mut self, picture: Picture, duration: Duration) {
        let picture = match &self.showing {
            Some(showing) => fit(picture, showing),
            None => picture,
        };
        if self.showing.as_ref() != Some(&picture)
            && self.unwritten_centiseconds() >= SHORTEST_CENTISECONDS
        {
            self.write_frame();
        }
        self.showing = Some(picture);
        self.elapsed += duration;
    }

    /// The file's bytes. There are none if no picture was added.
    fn finish(mut self) -> Vec<u8> {
        self.write_frame();
        self.encoder
            .map_or(Vec::new(), |encoder| encoder.into_inner().expect(IN_MEMORY))
    }

    fn unwritten_centiseconds(&self) -> u64 {
        (self.elapsed.as_millis() as u64 / 10).saturating_sub(self.written_centiseconds)
    }

    fn write_frame(&mut self) {
        let Some(picture) = self.showing.take() else {
            return;
        };
        let (columns, rows) = changed_area(&self.written, &picture);
        let mut palette = Vec::new();
        let mut index_of = |pixel: &u32| {
            // Even with Chroma there are only 16 colours.
            let index = palette
                .iter()
                .position(|known| known == pixel)
                .unwrap_or(palette.len());
            palette.extend((index == palette.len()).then_some(*pixel));
            index as u8
        };
        let pixels = rows
            .clone()
            .flat_map(|row| &picture.pixels[row * picture.width..][columns.clone()]);
        let buffer: Vec<u8> = pixels.map(&mut index_of).collect();
        let centiseconds = self.unwritten_centiseconds().max(SHORTEST_CENTISECONDS);
        let frame = Frame {
            delay: centiseconds.try_into().unwrap_or(u16::MAX),
            dispose: DisposalMethod::Keep,
            left: columns.start as u16,
            top: rows.start as u16,
            width: columns.len() as u16,
            height: rows.len() as u16,
            palette: Some(
                palette
                    .iter()
                    .flat_map(|colour| colour.to_be_bytes().into_iter().skip(1))
                    .collect(),
            ),
            buffer: buffer.into(),
            ..Frame::default()
        };
        let encoder = self.encoder.get_or_insert_with(|| {
            let mut encoder =
                Encoder::new(Vec::new(), picture.width as u16, picture.height as u16, &[])
                    .expect(IN_MEMORY);
            encoder.set_repeat(Repeat::Infinite).expect(IN_MEMORY);
            encoder
        });
        encoder.write_frame(&frame).expect(IN_MEMORY);
        self.written_centiseconds += centiseconds;
        self.written = picture;
    }
}

/// The columns and rows that hold every difference, and at least one pixel.
fn changed_area(old: &Picture, new: &Picture) -> (Range<usize>, Range<usize>) {
    if old.pixels.len() != new.pixels.len() {
        return (0..new.width, 0..new.height);
    }
    let rows = old
        .pixels
        .chunks(new.width)
        .zip(new.pixels.chunks(new.width));
    let changes = rows
        .enumerate()
        .filter(|(_, (old, new))| old != new)
        .filter_map(|(y, (old, new))| {
            let differs = |&x: &usize| old[x] != new[x];
            let (left, right) = (
                (0..new.len()).find(differs)?,
                (0..new.len()).rfind(differs)?,
            );
            Some((left..right + 1, y..y + 1))
        });
    let span = |a: Range<usize>, b: Range<usize>| a.start.min(b.start)..a.end.max(b.end);
    changes
        .reduce(|a, b| (span(a.0, b.0), span(a.1, b.1)))
        .unwrap_or((0..1, 0..1))
}

/// A GIF has one size, so a picture with another border is cropped or extended about its centre.
fn fit(picture: Picture, like: &Picture) -> Picture {
    let (width, height) = (like.width, like.height);
    if (picture.width, picture.height) == (width, height) {
        return picture;
    }
    let nearest = |place: usize, from: usize, to: usize| {
        (place + to / 2).saturating_sub(from / 2).min(to - 1)
    };
    let pixel = |place: usize| {
        let (x, y) = (
            nearest(place % width, width, picture.width),
            nearest(place / width, height, picture.height),
        );
        picture.pixels[y * picture.width + x]
    };
    Picture {
        width,
        height,
        pixels: (0..width * height).map(pixel).collect(),
    }
}
