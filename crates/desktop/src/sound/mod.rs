//! The sound device: a [`Speaker`], which takes mono samples from -1 to 1.

#[cfg_attr(all(target_os = "linux", not(feature = "alsa")), path = "pulse.rs")]
#[cfg_attr(any(not(target_os = "linux"), feature = "alsa"), path = "cpal.rs")]
mod back_end;
mod feed;
mod speaker;

pub(crate) use speaker::Speaker;
