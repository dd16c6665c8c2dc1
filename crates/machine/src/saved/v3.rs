//! Version 3 of a saved machine: tagged chunks, so that more can be added with no new version.

use serde::{Deserialize, Serialize};
use zeddy_addons::Chunks;

use super::{v1, v2};

/// A [`v1::Machine`].
pub(super) const CORE: &str = "core";
/// [`v2::Extras`].
pub(super) const MODEL: &str = "model";
/// [`Guard`].
pub(super) const GUARD: &str = "guard";

/// The look-out for crashes. Users' files hold these fields, in this order, so they never change.
#[derive(Default, Serialize, Deserialize)]
pub(super) struct Guard {
    pub has_crashed: bool,
    pub watched_display: (u16, u16),
}

/// The chunks of a machine that an earlier version saved.
pub fn upgrade(core: &v1::Machine, extras: &v2::Extras) -> Chunks {
    let mut chunks = Chunks::default();
    chunks.put(CORE, core);
    chunks.put(MODEL, extras);
    chunks
}
