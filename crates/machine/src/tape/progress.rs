//! Where the tape and a load from it have got to.

/// The deck's controls. The tape itself is not state.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Deck {
    /// Play the signal, even to a firmware that has a table.
    pub real_time: bool,
    /// The index of the program that the head comes to next.
    pub next_program: usize,
    /// The time into the tape at which the sound being played ends, or the last one ended.
    pub playing_until: u64,
}

/// What to do once a program has loaded.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Start {
    /// Nothing: it starts only if it was saved to.
    #[default]
    AsSaved,
    Run,
    Goto(u16),
}

/// Which of a tape's programs to load, and how to start it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Load {
    pub program: usize,
    pub start: Start,
    /// Replaces SEED, and FRAMES, which a bare RAND reads.
    pub seed: Option<u16>,
}

/// How far a launch has got.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Launch {
    TypingLoad,
    Listening(Load),
    TypingStart(Load),
}
