//! The program that is being explored, with what every thread may learn of it once for all.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use zeddy_addons::Addon;
use zeddy_basic::charset::token;
use zeddy_basic::syntax::NodeKind;
use zeddy_basic::{Memory, program};
use zeddy_machine::{KeyFinder, Keys};
use zeddy_session::{Emulator, Error, Listing, Options, Source, StopRequest};

use super::outline::Outline;
use crate::play::{Bookmark, ScenarioRun};
use crate::scenario::{DEFAULT_TIMEOUT_SECONDS, Scenario, Variant};

/// Machine code that writes over the lines could make a new program at every turn.
const MAX_OUTLINES: usize = 16;
/// For the search for a game's keys, in frames: a few tenths of a second.
const KEY_SEARCH_EFFORT: u32 = 10_000;

pub(super) struct Subject {
    source: Arc<Source>,
    pub listing: Listing,
    /// It has no steps: they come from the search.
    scenario: Scenario,
    variant: Variant,
    pub outline: Arc<Outline>,
    /// Those of the programs that it loads, by the number and length of each line.
    later_outlines: Mutex<BTreeMap<Shape, Arc<Outline>>>,
    first_shape: Shape,
    game_keys: OnceLock<Vec<Keys>>,
}

type Shape = Vec<(u16, usize)>;

impl Subject {
    pub(super) fn new(source: Arc<Source>, options: &Options) -> Self {
        // The machine is the one that a scenario would have, which leaves the user's files alone.
        let mut options = options.clone();
        (options.save_dir, options.card_is_scratch) = (None, true);
        options.timeout_seconds = DEFAULT_TIMEOUT_SECONDS;
        let memory = match source.cartridge {
            Some(_) => Box::new([0; _]),
            None => source.program().basic_memory(),
        };
        let outline = Outline::read(&memory, true);
        if outline.has(&NodeKind::Statement(token::LPRINT)) {
            options.addons.fitted = options.addons.fitted.with(Addon::Printer);
        }
        Self {
            listing: source.find_listing(&options).unwrap_or_default(),
            outline: Arc::new(outline),
            first_shape: shape(&memory),
            later_outlines: Mutex::default(),
            game_keys: OnceLock::new(),
            scenario: Scenario::without_steps(options),
            variant: Variant::default(),
            source,
        }
    }

    /// A machine that has loaded the program, and is about to run its first line.
    pub(super) fn launch(&self, seed: Option<u16>) -> Result<ScenarioRun<'_>, Error> {
        let mut options = self.scenario.options.clone();
        options.seed = seed;
        let mut emulator = Emulator::launch(Some(self.source.clone()), &options)?;
        emulator.seeks_causes = false;
        ScenarioRun::after_launch(
            &self.scenario,
            &self.variant,
            emulator,
            &StopRequest::default(),
        )
    }

    pub(super) fn resume(&self, bookmark: Bookmark) -> ScenarioRun<'_> {
        ScenarioRun::resume(
            &self.scenario,
            &self.variant,
            bookmark,
            &StopRequest::default(),
        )
    }

    /// Whether the seed at the start can make a difference. Machine code may read it, or FRAMES.
    pub(super) fn depends_on_seed(&self) -> bool {
        let kinds = [NodeKind::Nullary(token::RND), NodeKind::Unary(token::USR)];
        kinds.iter().any(|kind| self.outline.has(kind))
    }

    /// The keys that the program answers to, as the player would find them. BASIC says what it
    /// compares a key with, but machine code can only be tried.
    pub(super) fn game_keys(&self) -> &[Keys] {
        self.game_keys.get_or_init(|| {
            let mut finder = KeyFinder::default();
            if let Ok(run) = self.launch(None) {
                finder.look_at(run.session.emulator.machine());
                finder.work(KEY_SEARCH_EFFORT);
            }
            let keys = (0..40).map(|place| Keys::from_bits(1 << place));
            keys.filter(|&key| finder.keys().contains(key)).collect()
        })
    }

    /// The outline of whichever program is in memory.
    pub(super) fn outline_of(&self, memory: &Memory) -> Arc<Outline> {
        let shape = shape(memory);
        if shape == self.first_shape {
            return self.outline.clone();
        }
        let mut outlines = (self.later_outlines.lock()).unwrap_or_else(PoisonError::into_inner);
        if outlines.len() >= MAX_OUTLINES {
            outlines.clear();
        }
        let read = || Arc::new(Outline::read(memory, false));
        outlines.entry(shape).or_insert_with(read).clone()
    }
}

fn shape(memory: &Memory) -> Shape {
    Vec::from_iter(program::lines(memory).map(|line| (line.number, line.bytes.len())))
}
