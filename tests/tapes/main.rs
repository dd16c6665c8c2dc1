//! Tapes through the `zeddy` command: loading, saving, `convert` and `info`.

mod archives;
mod files;
mod folder;
mod loading;
mod outside;
mod saving;
mod snapshots;
