//! A picture of a program for the menu, made by running it on a machine of its own.

use std::path::PathBuf;
use std::sync::Arc;

use zeddy_machine::{Border, Event, Picture};
use zeddy_session::Source;
use zeddy_session::files::Files;
use zeddy_session::{Emulator, Error, Options};

use crate::program;

/// A larger file is a recording, which takes seconds to hear.
const LARGEST_FILE_BYTES: u64 = 16 << 20;
/// The machine is looked at once a second, for as long as a slow BASIC program takes to set up.
const FRAMES_PER_LOOK: u64 = 50;
const MAX_LOOKS: u32 = 60;
/// A program that has read the keys for this long, with a picture up, is at its title or in play.
const LOOKS_WHILE_POLLING: u32 = 4;
const BORDER: Border = Border::Small;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Preview {
    pub picture: Option<Picture>,
    /// In the form of [`crate::MenuView::help`].
    pub caption: String,
}

/// What a row of the menu would open.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Subject {
    File(PathBuf),
    BuiltIn(&'static str),
    /// One of the programs on the loaded tape.
    OnTape(usize),
}

/// The making of one preview, which a host may move to another thread.
pub struct PreviewJob {
    pub(crate) subject: Subject,
    pub(crate) loaded: Option<Arc<Source>>,
    pub(crate) rom: Option<PathBuf>,
    pub(crate) files: Files,
}

impl PreviewJob {
    pub fn run(self) -> Preview {
        self.make().unwrap_or_else(|error| Preview {
            picture: None,
            caption: format!("# It will not open\n{error}"),
        })
    }

    fn make(self) -> Result<Preview, Error> {
        // With no folder, nothing that the program does can reach a file.
        let mut options = Options::default();
        (options.rom, options.files) = (self.rom, self.files);
        let source = match (&self.subject, self.loaded) {
            (Subject::File(path), _) if program::is_named_as_state(path) => {
                let emulator = program::read_state(&options.files, path, &options)?;
                let title = program::ProgramName::of(&emulator).title;
                return Ok(Preview {
                    picture: Some(emulator.picture(BORDER)),
                    caption: format!("# {title}\nA saved state"),
                });
            }
            // A pipe or a device has no size, and might never end.
            (Subject::File(path), _) => {
                match options.files.metadata(path).ok().map(|file| file.bytes) {
                    Some(0) => return Err(Error::in_file(path, "it is empty")),
                    Some(LARGEST_FILE_BYTES..) => {
                        let caption = "This is too long for a picture. Enter opens it.".into();
                        return Ok(Preview {
                            picture: None,
                            caption,
                        });
                    }
                    _ => Source::open(path, &options)?,
                }
            }
            (Subject::BuiltIn(name), _) => program::built_in(name, &options)?,
            (&Subject::OnTape(index), source) => match source.and_then(|it| it.choose(index)) {
                Some(source) => source,
                None => return Ok(Preview::default()),
            },
        };
        let mut caption = caption(&source, matches!(self.subject, Subject::File(_)));
        let source = Source {
            path: None,
            ..source
        };
        let (picture, needs_rom) = watch(Emulator::launch(Some(source.into()), &options)?);
        if needs_rom {
            caption += "\n\nIt needs Sinclair's original ROM.";
        }
        Ok(Preview {
            picture: Some(picture),
            caption,
        })
    }
}

fn caption(source: &Source, with_others: bool) -> String {
    let (program, programs) = (source.program(), source.tape.programs());
    let mut caption = match source.built_in() {
        Some(built_in) => format!("# {}\n{}", built_in.title, built_in.summary),
        None => format!("# {}", program::title_on_tape(program)),
    };
    let (bytes, ram) = (
        program.image().len(),
        source.smallest(source.index).ram_with_arrays_kb(),
    );
    caption += &format!("\n\nSize\t{bytes} bytes\nRAM\t{ram}K");
    if with_others && programs.len() > 1 {
        let names = Vec::from_iter(programs.iter().take(12).map(program::title_on_tape));
        caption += &format!("\nTape\t{} programs: {}", programs.len(), names.join(", "));
    }
    caption
}

/// Runs a program until it has something to show. Also says whether it needs the original ROM.
fn watch(mut emulator: Emulator) -> (Picture, bool) {
    let (mut best, mut polling_looks) = (None, 0);
    for _ in 0..MAX_LOOKS {
        let deadline = emulator.t_states() + FRAMES_PER_LOOK * emulator.frame_t_states();
        while let Some(event) = emulator.advance(deadline) {
            if matches!(event, Event::NeedsOriginalRom(_) | Event::Reset) {
                let picture = best.unwrap_or_else(|| emulator.picture(BORDER));
                return (picture, event != Event::Reset);
            }
        }
        let picture = emulator.picture(BORDER);
        if picture.pixels.iter().any(|&it| it != picture.pixels[0]) {
            polling_looks += u32::from(emulator.machine().polls_keyboard());
            best = Some(picture);
        }
        if emulator.machine().prompt().is_some() || polling_looks == LOOKS_WHILE_POLLING {
            break;
        }
    }
    (best.unwrap_or_else(|| emulator.picture(BORDER)), false)
}
