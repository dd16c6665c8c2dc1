//! All that a player holds. The files beside this one act on it.

use std::path::{Path, PathBuf};
use std::time::Duration;

use zeddy_machine::{Event, Machine, Prompt, T_STATES_PER_SECOND};
use zeddy_session::settings::{Choices, Setting, Settings, Speed};
use zeddy_session::{Emulator, Error, Notice, Session, Source};

use crate::coach::Coach;
use crate::command::Command;
use crate::game_keys::GameKeys;
use crate::host::Host;
use crate::keyboard::Keyboard;
use crate::lesson::Lesson;
use crate::menu::{Menu, MenuView};
use crate::messages::Messages;
use crate::output::printout::Printout;
use crate::pace::{Pace, Transport};
use crate::program::ProgramName;
use crate::storage::library::Library;
use crate::storage::shelf::Shelf;
use crate::storage::undo::Undo;
use crate::storage::watch::FileWatch;
use crate::task::Task;
use crate::typed::Typed;

pub struct Player {
    pub session: Session,
    pub messages: Messages,
    /// The user has only the ZX81's own keys, on a touch screen, so tips speak of those.
    pub is_touched: bool,
    /// The program that this player was published with. Restart brings it back, whatever has been
    /// typed or opened since.
    pub published: Option<Source>,
    pub(super) refusal: Option<Refusal>,
    pub(super) host: Box<dyn Host>,
    /// What is in force for the loaded program.
    pub(super) settings: Settings,
    /// The flags that the user has not since overruled.
    pub(super) flags: Choices,
    /// What a program gets where it has no choice of its own.
    pub(super) defaults: Settings,
    pub(super) library: Library,
    pub(super) shelf: Shelf,
    pub(super) work: Option<Work>,
    pub(super) undo: Undo,
    pub(super) keeping: Keeping,
    pub(super) keyboard: Keyboard,
    pub(super) transport: Transport,
    pub(super) menu: Menu,
    pub(super) coach: Coach,
    pub(super) game_keys: GameKeys,
    pub(super) lesson: Option<Lesson>,
    pub(super) shows_palette: bool,
    pub(super) loaded: Loaded,
}

/// What goes with the program that is loaded.
pub(super) struct Loaded {
    pub name: ProgramName,
    /// Its name in the library. A typed or pasted program has none.
    pub library_key: Option<String>,
    pub slot: u8,
    /// What the firmware last waited for.
    pub prompt: Prompt,
    pub paper: Printout,
    /// A ROM that the program may need, from the shelf or from its own folder.
    pub nearby_rom: Option<PathBuf>,
    /// It has turned out to need this ROM from the shelf, and is about to start again with it.
    pub needed_rom: Option<PathBuf>,
    pub watch: Option<FileWatch>,

    /// Until this clock, the machine's last frame is not a whole picture of its present state.
    pub picture_stale_until: u64,
}

/// How far the kept copy of the present machine is behind it.
#[derive(Default)]
pub(super) struct Keeping {
    /// The program, if the user has typed or changed it.
    pub typed: Option<Typed>,
    /// The game that the user is invited to go on with.
    pub offer: Option<u32>,
    /// It came from a state, so it was played before.
    pub is_resumed: bool,
    /// It has been rewound, and has not run since.
    pub is_rewound: bool,
    /// A clock just before it printed with no printer.
    pub printed_at: Option<u64>,
    pub is_due: bool,
    pub frames: u32,
    pub inputs: usize,
}

/// Something long, for which the machine waits and the host does not.
pub(super) struct Work {
    pub sign: Notice,
    /// A host with no threads will be busy, so it is given a frame in which to show the sign.
    pub is_announced: bool,
    pub task: Task<Outcome>,
}

pub(super) enum Outcome {
    /// The session's deferred event has been handled, by a copy that had so many inputs.
    Handled {
        emulator: Box<Emulator>,
        inputs: usize,
        news: Option<Event>,
        problem: Option<Error>,
    },
    /// The file that this command opens, with these changes, has been read.
    Read(Command, Vec<Setting>, Box<Result<Source, Error>>),
}

/// A command that could not open something, or make its changes.
pub(super) struct Refusal {
    pub command: Command,
    pub problem: Notice,
    /// The remedies that it has had already, and that were not enough.
    pub changes: Vec<Setting>,
}

impl Player {
    pub fn emulator(&self) -> &Emulator {
        &self.session.emulator
    }

    pub fn machine(&self) -> &Machine {
        self.emulator().machine()
    }

    /// The loaded program's file.
    pub(super) fn source_path(&self) -> Option<&Path> {
        self.emulator().source()?.path.as_deref()
    }

    /// Where SAVE writes, and pictures go.
    pub(super) fn save_folder(&self) -> &Path {
        let folder = self.emulator().options().save_dir.as_deref();
        folder.filter(|&it| it != ".").unwrap_or("".as_ref())
    }

    pub(super) fn saved_as(&self, path: &Path) -> Notice {
        let mut news = self.host.files().saved_as(path);
        news[..1].make_ascii_uppercase();
        Notice::new(news).naming(path)
    }

    /// Whether the machine is waiting for long work, such as the fitting of an add-on.
    pub fn is_busy(&self) -> bool {
        self.work.is_some()
    }

    /// A tape of the program, if the user has typed or changed it.
    pub fn typed_program(&self) -> Option<&[u8]> {
        Some(&self.keeping.typed.as_ref()?.image)
    }

    /// The row and the column of a Fifteen game's gap, from 1. The screen's text does not show it.
    pub fn gap(&self) -> Option<(usize, usize)> {
        self.coach.gap()
    }

    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    /// The menu's present page, if it is open.
    pub fn menu(&self) -> Option<&MenuView> {
        self.menu.view()
    }

    pub fn is_closing(&self) -> bool {
        self.transport.closing || self.session.end().is_some()
    }

    pub fn is_recording(&self) -> bool {
        self.session.wants_pictures()
    }

    pub fn pace(&self) -> Pace {
        self.transport.pace
    }

    pub fn speed(&self) -> Speed {
        match self.settings.speed {
            _ if self.transport.fast_forward => Speed::Max,
            Some(speed) => speed,
            None if self.loaded.name.is_built_in => Speed::Auto,
            None => Speed::Times(1.0),
        }
    }

    /// The real time that one of the machine's frames takes.
    pub fn frame_time(&self) -> Duration {
        let t_states = self.machine().model().frame_t_states();
        Duration::from_secs_f64(t_states as f64 / T_STATES_PER_SECOND as f64)
    }
}
