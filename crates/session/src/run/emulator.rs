//! A machine, with the program it was given and the files around it.

use std::path::PathBuf;
use std::sync::{Arc, OnceLock};

use zeddy_basic::Report;
use zeddy_machine::{Input, Machine};

use crate::load::source::Source;
use crate::run::card::Card;
use crate::run::timeline::Timeline;
use crate::{Listing, Notice, Options};

/// A machine with its program, files and history. The methods that the library passes on are
/// documented there, in `zeddy-emulator`.
#[derive(Clone)]
pub struct Emulator {
    pub(crate) machine: Machine,
    pub(crate) source: Option<Arc<Source>>,
    /// Found when a line is first named, since few runs name any.
    listing: Arc<OnceLock<Listing>>,
    pub(crate) options: Options,
    pub(crate) card: Option<Arc<Card>>,
    /// As the user was last told.
    is_out_of_paper: bool,
    pub(crate) timeline: Timeline,
    pub(crate) notices: Vec<Notice>,
    /// The latest error report, and what it meant.
    pub(crate) explanation: Option<(Report, String)>,
    /// The run is played again to find the cause of a report or a crash, which can take far longer
    /// than the run did. Whoever makes thousands of runs turns that off.
    pub seeks_causes: bool,
}

impl Emulator {
    pub(crate) fn around(machine: Machine, source: Option<Arc<Source>>, options: Options) -> Self {
        Self {
            machine,
            source,
            listing: Arc::default(),
            options,
            card: None,
            is_out_of_paper: false,
            timeline: Timeline::default(),
            notices: Vec::new(),
            explanation: None,
            seeks_causes: true,
        }
    }

    /// The one way in for what a user does, so that it can be recorded and replayed.
    pub fn apply(&mut self, input: Input) {
        self.timeline.log(&self.machine, input.clone());
        self.machine.apply(input);
    }

    pub fn input_log(&self) -> &[(u64, Input)] {
        self.timeline.inputs()
    }

    /// Leaves a message for the user, which the front end takes.
    pub fn notify(&mut self, notice: impl Into<Notice>) {
        self.notices.push(notice.into());
    }

    pub fn frame_t_states(&self) -> u64 {
        self.machine.model().frame_t_states()
    }

    /// Things that the user should be told, since this was last called.
    pub fn take_notices(&mut self) -> Vec<Notice> {
        let was_out = std::mem::replace(&mut self.is_out_of_paper, self.machine.is_out_of_paper());
        if self.is_out_of_paper && !was_out {
            let rows = zeddy_addons::ROLL_ROWS;
            self.notify(format!(
                "the printer's paper has run out after {rows} rows, and the rest is not kept"
            ));
        }
        std::mem::take(&mut self.notices)
    }

    pub fn machine(&self) -> &Machine {
        &self.machine
    }

    pub fn machine_mut(&mut self) -> &mut Machine {
        &mut self.machine
    }

    pub fn source(&self) -> Option<&Arc<Source>> {
        self.source.as_ref()
    }

    /// What the program's lines are called.
    pub fn listing(&self) -> &Listing {
        let find = || self.source.as_ref()?.find_listing(&self.options);
        self.listing.get_or_init(|| find().unwrap_or_default())
    }

    pub fn set_save_dir(&mut self, folder: Option<PathBuf>) {
        self.options.save_dir = folder;
    }

    pub fn options(&self) -> &Options {
        &self.options
    }
}
