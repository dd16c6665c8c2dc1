//! Tapes through the `zeddy` command: loading, saving, `convert` and `info`.

mod archives;
mod files;
mod folder;
mod loading;
mod odd;
mod outside;
mod saving;
mod snapshots;
