//! The machines that have been left, and a copy of the present one in case zeddy is killed.
//!
//! A player writes only to files that it has made itself, so two at once never write over each
//! other. The oldest machines make way for new ones, but a typed program never does.

use std::collections::{BTreeSet, HashSet};
use std::path::PathBuf;

use zeddy_session::Notice;
use zeddy_session::settings::Setting;

use super::kept::{self, Kept, Label};
use crate::host::{Host, unused_path};

/// It holds typed programs alone, as `typed-N.p`.
const UNSAVED_FOLDER: &str = "unsaved";
const MAX_MACHINES: usize = 100;
/// So many of the latest are dropped only when nothing else is left to drop.
const RECENT: usize = 10;

#[derive(Default)]
pub(crate) struct Undo {
    /// The last is the next to be brought back.
    earlier: Vec<Kept>,
    present: Option<Kept>,
    last_id: u32,
}

impl Undo {
    /// What another player is still using is left out.
    pub(crate) fn open(host: &dyn Host) -> Self {
        let folders = [UNSAVED_FOLDER, kept::FOLDER].map(|name| host.undo_path(name));
        let entries = folders
            .iter()
            .flat_map(|it| host.files().list(it))
            .flatten();
        let stems = BTreeSet::from_iter(entries.map(|entry| entry.path.with_extension("")));
        let mut found = Vec::from_iter(stems.into_iter().filter_map(|it| Kept::read(host, it)));
        // Numbers grow, so of two that were written at once the longer name is the later.
        found
            .sort_by_key(|(time, kept)| (*time, kept.stem.as_ref().map(|it| it.as_os_str().len())));
        let earlier = (1..).zip(found).map(|(id, (_, kept))| Kept { id, ..kept });
        let earlier = Vec::from_iter(earlier);
        Self {
            last_id: earlier.len() as u32,
            present: None,
            earlier,
        }
    }

    /// The machines that can be brought back, the next one first.
    pub(crate) fn machines(&self) -> impl Iterator<Item = &Kept> {
        self.earlier.iter().rev().filter(|it| it.has_state())
    }

    pub(crate) fn get(&self, id: u32) -> Option<&Kept> {
        self.earlier.iter().find(|it| it.id == id)
    }

    /// Makes a machine's typed program the one that goes with its state.
    pub(crate) fn reread(&mut self, host: &dyn Host, id: u32) {
        let kept = self.earlier.iter_mut().filter(|it| it.id == id);
        kept.for_each(|it| it.reread_program(host));
    }

    /// The latest game that was left, of those that are `wanted`.
    pub(crate) fn last_game(&self, wanted: impl Fn(&Label) -> bool) -> Option<&Kept> {
        let games = self.machines().filter(|it| it.label.is_played);
        games.filter(|it| wanted(&it.label)).max_by_key(|it| it.id)
    }

    /// The latest typed program that is in no machine and no file.
    pub(crate) fn unsaved(&self, loaded: Option<&[u8]>) -> Option<&Kept> {
        let programs = self.earlier.iter().filter(|it| it.program.is_some());
        let unsaved = programs.filter(|it| it.program.as_deref() != loaded);
        unsaved.max_by_key(|it| it.id)
    }

    pub(crate) fn present(&self) -> Option<&Kept> {
        self.present.as_ref()
    }

    /// Takes the place of the last copy of the present machine. If it can't be written, it is
    /// still held in memory, and is tried again with the next.
    pub(crate) fn keep(
        &mut self,
        host: &dyn Host,
        label: Label,
        state: Vec<u8>,
        program: Option<Vec<u8>>,
    ) -> Result<(), Notice> {
        let present = self.present.get_or_insert_default();
        (present.label, present.program) = (label, program);
        (present.state_bytes, present.state) = (state.len() as u64, Some(state));
        present.is_written = false;
        let written = present.write(host);
        if let Some(program) = present.program.clone().filter(|_| written.is_ok()) {
            self.forget_program(host, &program);
        }
        let mut late = self.earlier.iter_mut().filter(|it| !it.is_written);
        written.and_then(|()| late.try_for_each(|it| it.write(host)))
    }

    /// The last copy of the present machine becomes the latest of the earlier ones.
    pub(crate) fn leave(&mut self, host: &dyn Host) {
        if let Some(kept) = self.present.take() {
            self.add(host, kept);
        }
    }

    /// To undo the latest machine's leaving is also to put these settings back.
    pub(crate) fn note_old_settings(&mut self, settings: Vec<Setting>) {
        if let Some(latest) = self.earlier.last_mut() {
            latest.old_settings = settings;
        }
    }

    /// The machine is no longer to be had, and must not stand in the way of older ones.
    pub(crate) fn note_lost(&mut self, id: u32) {
        self.earlier
            .retain(|it| it.id != id || it.program.is_some());
        let lost = self.earlier.iter_mut().filter(|it| it.id == id);
        lost.for_each(|it| it.state_bytes = 0);
    }

    /// Keeps a state that is about to be written over. It is not kept unless it is on the disk.
    pub(crate) fn keep_slot(
        &mut self,
        host: &dyn Host,
        label: Label,
        state: Vec<u8>,
    ) -> Result<(), Notice> {
        let mut kept = Kept {
            label,
            state_bytes: state.len() as u64,
            state: Some(state),
            ..Kept::default()
        };
        match kept.write(host) {
            Ok(()) => self.add(host, kept),
            Err(problem) => {
                kept.forget_state(host);
                kept.remove_if_empty(host);
                return Err(problem);
            }
        }
        Ok(())
    }

    /// The machine `id` is back, in place of the latest one. That goes to the end of the line, so
    /// that the next undo goes further back.
    pub(crate) fn note_undone(&mut self, host: &dyn Host, id: u32, is_kept_again: bool) {
        self.earlier.rotate_right(1);
        // Until there is a new copy on the disk, the old file stays for the next run.
        let undone = self
            .earlier
            .iter_mut()
            .filter(|it| it.id == id && is_kept_again);
        undone.for_each(|it| it.forget_state(host));
        self.earlier
            .retain(|it| it.id != id || !is_kept_again || !it.remove_if_empty(host));
        self.note_lost(id);
    }

    /// The user has a file of this program now, or it is in the present machine's copy.
    pub(crate) fn forget_program(&mut self, host: &dyn Host, program: &[u8]) {
        let same = self.earlier.iter_mut();
        for kept in same.filter(|it| it.program.as_deref() == Some(program)) {
            kept.reread_program(host);
            if kept.program.as_deref() == Some(program) {
                kept.forget_program(host);
            }
        }
    }

    /// Stops offering a typed program. It is only moved aside.
    pub(crate) fn dismiss(&mut self, host: &dyn Host, program: &[u8]) -> Result<PathBuf, Notice> {
        let folder = host.undo_path(UNSAVED_FOLDER).join("dismissed");
        let path = unused_path(host, &folder, "typed", "p");
        host.files().store(&path, program)?;
        self.forget_program(host, program);
        Ok(path)
    }

    fn add(&mut self, host: &dyn Host, mut kept: Kept) {
        self.make_room(host, kept.state_bytes);
        self.last_id += 1;
        kept.id = self.last_id;
        self.earlier.push(kept);
    }

    fn make_room(&mut self, host: &dyn Host, bytes: u64) {
        let is_full = |undo: &Self| {
            let used: u64 = undo.machines().map(|it| it.state_bytes).sum();
            undo.machines().count() >= MAX_MACHINES || used + bytes > host.undo_bytes()
        };
        while is_full(self)
            && let Some(id) = self.least_wanted()
        {
            let dropped = self.earlier.iter_mut().filter(|it| it.id == id);
            dropped.for_each(|it| it.forget_state(host));
        }
        self.earlier.retain(|it| !it.remove_if_empty(host));
    }

    /// The oldest, but each program's last game outlasts its other machines.
    fn least_wanted(&self) -> Option<u32> {
        let mut latest_first = Vec::from_iter(self.machines());
        latest_first.sort_by_key(|it| std::cmp::Reverse(it.id));
        let mut seen = HashSet::new();
        let worth = latest_first.into_iter().enumerate().map(|(age, kept)| {
            let is_last_game = kept.label.is_played && seen.insert(&kept.label.key);
            (age < RECENT, age < RECENT || is_last_game, kept.id)
        });
        worth.min().map(|(.., id)| id)
    }
}
