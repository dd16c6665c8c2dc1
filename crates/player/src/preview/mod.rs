//! A picture of a program for the menu, made by running it on a machine of its own.

mod viewing;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use zeddy_machine::{FirmwareKind, Picture};
use zeddy_session::{Emulator, Error, Notice, Options, Source};

use crate::program;
use crate::storage::shelf::{Shelf, identify};
use viewing::{BORDER, Viewing};

/// A larger file is a recording, which takes seconds to hear.
const LARGEST_FILE_BYTES: u64 = 16 << 20;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Preview {
    pub picture: Option<Picture>,
    /// In the form of [`crate::MenuView::help`].
    pub caption: String,
}

impl Preview {
    pub(crate) fn of_text(caption: impl Into<String>) -> Self {
        Self {
            picture: None,
            caption: caption.into(),
        }
    }
}

/// What a row of the menu would open.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Subject {
    File(PathBuf),
    /// One of a file's programs.
    InFile(PathBuf, usize),
    BuiltIn(&'static str),
    /// One of the programs on the loaded tape.
    OnTape(usize),
}

impl Subject {
    /// How the library knows it among the favourites.
    pub(crate) fn name(&self) -> Option<&str> {
        match self {
            Self::File(path) | Self::InFile(path, _) => path.to_str(),
            Self::BuiltIn(name) => Some(name),
            Self::OnTape(_) => None,
        }
    }
}

/// The making of one preview.
pub(crate) struct PreviewJob {
    pub subject: Subject,
    pub loaded: Option<Arc<Source>>,
    /// With no folder, so that nothing that the program does can reach a file.
    pub options: Options,
    pub shelf: Shelf,
}

/// How far a job has got.
enum Stage {
    Running {
        source: Arc<Source>,
        caption: String,
        viewing: Box<Viewing>,
    },
    Done(Preview),
}

impl PreviewJob {
    /// Only the last step gives the preview.
    pub(crate) fn steps(mut self) -> impl Iterator<Item = Option<Preview>> + Send {
        let (mut stage, mut is_over) = (None, false);
        std::iter::from_fn(move || {
            if is_over {
                return None;
            }
            let next = match stage.take() {
                None => self.open(),
                Some(stage) => self.step(stage),
            };
            let refusal = |error| {
                let why = Notice::from(error).without_advice().brief();
                Stage::Done(Preview::of_text(format!("# It will not open\n{why}")))
            };
            match next.unwrap_or_else(refusal) {
                Stage::Done(preview) => {
                    is_over = true;
                    Some(Some(preview))
                }
                running => {
                    stage = Some(running);
                    Some(None)
                }
            }
        })
    }

    fn open(&self) -> Result<Stage, Error> {
        let (options, files) = (&self.options, &self.options.files);
        let only_text = |caption: &str| Ok(Stage::Done(Preview::of_text(caption)));
        let source = match &self.subject {
            Subject::File(path) if program::is_named_as_state(path) => {
                return self.open_state(path);
            }
            Subject::File(path) if let Some(rom) = identify(files, path) => {
                return only_text(&format!("# {rom}\nOpen it to put it on the shelf."));
            }
            // A pipe or a device has no size, and might never end.
            Subject::File(path) | Subject::InFile(path, _) => {
                match files.metadata(path).ok().map(|file| file.bytes) {
                    Some(0) => return Err(Error::in_file(path, "it is empty")),
                    Some(LARGEST_FILE_BYTES..) => {
                        return only_text("This is too long for a picture. Enter opens it.");
                    }
                    _ => Some(Source::open(path, options)?),
                }
            }
            Subject::BuiltIn(name) => Some(program::built_in(name, options)?),
            Subject::OnTape(_) => self.loaded.as_deref().cloned(),
        };
        let source = match self.subject {
            Subject::OnTape(index) | Subject::InFile(_, index) => {
                source.and_then(|it| it.choose(index))
            }
            _ => source,
        };
        let Some(source) = source else {
            return only_text("");
        };
        let caption = caption(&source, matches!(self.subject, Subject::File(_)));
        self.launch(
            Source {
                path: None,
                ..source
            }
            .into(),
            caption,
        )
    }

    fn open_state(&self, path: &Path) -> Result<Stage, Error> {
        let read = |options: &Options| program::read_state(&options.files, path, options);
        let emulator = self.shelf.launch(&self.options, read)?;
        let title = program::ProgramName::of(&emulator).title;
        Ok(Stage::Done(Preview {
            picture: Some(emulator.picture(BORDER)),
            caption: format!("# {title}\nA saved state"),
        }))
    }

    fn launch(&self, source: Arc<Source>, caption: String) -> Result<Stage, Error> {
        let launch = |options: &Options| Emulator::launch(Some(source.clone()), options);
        let viewing = Viewing::new(self.shelf.launch(&self.options, launch)?).into();
        Ok(Stage::Running {
            source,
            caption,
            viewing,
        })
    }

    fn step(&mut self, stage: Stage) -> Result<Stage, Error> {
        let Stage::Running {
            source,
            mut caption,
            mut viewing,
        } = stage
        else {
            return Ok(stage);
        };
        if viewing.step() {
            return Ok(Stage::Running {
                source,
                caption,
                viewing,
            });
        }
        if viewing.needs_original_rom {
            match self.shelf.find(FirmwareKind::Original) {
                Some(rom) if self.options.rom.as_ref() != Some(&rom.path) => {
                    self.options.rom = Some(rom.path.clone());
                    return self.launch(source, caption);
                }
                _ => caption += "\n\nIt needs Sinclair's original ROM.",
            }
        }
        let picture = Some(viewing.into_picture());
        Ok(Stage::Done(Preview { picture, caption }))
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
