//! From the arguments to a session, and from its end to messages.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::files::batch;
use crate::status::{Status, say};
use zeddy_machine::Input;
use zeddy_player::Setup;
use zeddy_session::{
    self, Content, GifFile, Limit, MemoryFile, Origin, Screenshot, Session, StateFile,
};
use zeddy_session::{Emulator, Error, Options};

use super::args::Args;

/// A session that is ready to run, with an observer for each file that it is to write.
pub(crate) struct Started {
    pub session: Session,
    /// An output goes to standard output, which can then carry nothing else.
    pub uses_standard_output: bool,
    /// For a player, if one is to show the run.
    pub setup: Setup,
}

impl Started {
    /// Begins to load `file`, and queues the keys and replies. In `interactive` play, a listing or
    /// a built-in game gets a random seed. `other_inputs` are files that are yet to be read.
    pub(crate) fn new(
        file: Option<&Path>,
        args: &Args,
        mut options: Options,
        interactive: bool,
        other_inputs: &[PathBuf],
    ) -> Result<Self, Error> {
        let keys = zeddy_session::strokes(&args.keys.concat())?;
        let replies: Vec<_> = args
            .input
            .iter()
            .map(|text| zeddy_session::reply(text))
            .collect::<Result<_, _>>()?;
        let source = file.map(|path| batch::open(path, &options)).transpose()?;
        let is_tape = source
            .as_ref()
            .is_none_or(|source| matches!(source.origin, Origin::Tape));
        let random_seed =
            (interactive && !is_tape && options.seed.is_none()).then(|| fastrand::u16(..));
        options.seed = options.seed.or(random_seed);

        let mut session = Session::new(match &args.state {
            Some(path) => Emulator::open_state(path, &options)?,
            None => Emulator::launch(source.map(Arc::new), &options)?,
        });
        session.limit = Limit {
            frames: args.frames,
            seconds: None,
        };
        let info = args.profile.debug_info(&mut session.emulator, file)?;
        let mut outputs = args.force.outputs();
        for path in args
            .file
            .iter()
            .chain(&args.profile.symbols)
            .chain(other_inputs)
        {
            options.files.note_read(path);
        }
        // Saving over --state is the way to carry a game on.
        let is_state = |path| args.state.iter().any(|it| options.files.is_same(it, path));
        if let Some(path) = &args.save_state {
            session.add_observer(StateFile(match is_state(path) {
                true => outputs.claim_rewrite("--save-state", path, Content::State)?,
                false => outputs.claim("--save-state", path, Content::State)?,
            }));
        }
        let mut claim = |option, path: &Option<PathBuf>, content| {
            path.as_deref()
                .map(|path| outputs.claim(option, path, content))
                .transpose()
        };
        if let Some(output) = claim("--screenshot", &args.screenshot, Content::Picture)? {
            session.add_observer(Screenshot::new(output, args.settings().border, args.frames));
        }
        if let Some(output) = claim("--dump-memory", &args.dump_memory, Content::Memory)? {
            session.add_observer(MemoryFile(output));
        }
        if let Some(output) = claim("--gif", &args.window.gif, Content::Animation)? {
            session.add_observer(GifFile::new(output, args.settings().border));
        }
        args.addons
            .observe(&mut session, &mut outputs, args.settings().volume)?;
        args.record.observe(&mut session, &mut outputs)?;
        if let Some(info) = info {
            args.profile.observe(&mut session, &mut outputs, info)?;
        }

        if let Some(seed) = random_seed {
            say(zeddy_session::seed_notice(seed));
        }
        let typed = (!keys.is_empty()).then_some(Input::Type(keys));
        for input in typed
            .into_iter()
            .chain(replies.into_iter().map(Input::Reply))
        {
            session.emulator.apply(input);
        }
        Ok(Self {
            session,
            uses_standard_output: outputs.use_standard_output(),
            setup: Setup::default(),
        })
    }
}

pub(super) fn show_notices(session: &mut Session) {
    session.emulator.take_notices().into_iter().for_each(say);
}

/// Writes the files that were asked for, and gives the status of the whole run.
pub(crate) fn finish(session: &mut Session, outcome: anyhow::Result<Status>) -> Status {
    show_notices(session);
    let status = outcome.unwrap_or_else(|error| Status::report(&error));
    let errors = session.finish();
    show_notices(session);
    errors.iter().for_each(say);
    if errors.is_empty() || status == Status::Interrupted {
        status
    } else {
        Status::Failure
    }
}
