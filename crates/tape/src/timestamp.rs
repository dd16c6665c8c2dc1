//! Times on a tape, as people read them.

use crate::T_STATES_PER_SECOND;

/// A time on a tape, in T-states. It is shown as a sound editor shows it: `1:02.5`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Timestamp(pub u64);

impl std::fmt::Display for Timestamp {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let tenths = self.0 / (T_STATES_PER_SECOND / 10);
        let (minutes, seconds, tenths) = (tenths / 600, tenths / 10 % 60, tenths % 10);
        match minutes / 60 {
            0 => write!(f, "{minutes}:{seconds:02}.{tenths}"),
            hours => write!(f, "{hours}:{:02}:{seconds:02}.{tenths}", minutes % 60),
        }
    }
}
