//! Making a run again on a copy, with the same inputs: to fit an add-on from the start, to find
//! out what went wrong, or to record it.

use zeddy_addons::Fitted;
use zeddy_machine::{Event, Machine, RomNeed, T_STATES_PER_SECOND};

use crate::Emulator;
use crate::run::history;
use crate::run::timeline::Anchor;

/// To make this much of a run again takes longer than a frame of real time.
const LONG_RUN: u64 = 30 * T_STATES_PER_SECOND;

impl Emulator {
    /// Whether this run went on from a saved state, and so has not seen its program load.
    pub fn is_from_state(&self) -> bool {
        self.timeline.launch().is_none()
    }

    /// Whether to handle and check this event is to make a long run again.
    pub(crate) fn takes_long_over(&self, event: &Event) -> bool {
        let is_rerun = match event {
            // These write files, so they must be handled just once.
            Event::Saved(_) | Event::Card(_) | Event::AddonNews(_) => false,
            Event::Reset | Event::NeedsOriginalRom(RomNeed::Nowhere(_) | RomNeed::Board(_)) => true,
            _ => self.machine.addons().need().is_some(),
        };
        is_rerun && self.t_states() > self.timeline.anchor().clock() + LONG_RUN
    }

    /// This run as it was launched, with the add-ons that have been fitted since and none of its
    /// inputs. It writes no file. A run that came from a saved state has no launch.
    pub fn relaunch(&self) -> Option<Self> {
        let mut copy = self.copy_at(self.timeline.launch()?, self.machine.addons().chosen());
        copy.options.save_dir = None;
        Some(copy)
    }

    /// This run as it was at `anchor`, but with these add-ons as well.
    pub(crate) fn copy_at(&self, anchor: &Anchor, addons: Fitted) -> Self {
        let mut machine = anchor.checkpoint.to_machine();
        if !addons.is_empty() {
            machine.fit_in_place(addons);
        }
        let mut copy = Self::around(machine, self.source.clone(), self.options.clone());
        copy.share_card_of(self);
        copy.timeline = self.timeline.inputs_before(anchor);
        copy.timeline.move_anchor(&copy.machine);
        copy
    }

    /// Takes a copy on to `end`, with this run's inputs. `run` stands for [`Machine::run_until`].
    /// Gives the events from `since` on, which are left to whoever goes on with the copy.
    pub(crate) fn catch_up(
        &self,
        copy: &mut Self,
        (since, end): (u64, u64),
        mut run: impl FnMut(&mut Machine, u64) -> Option<Event>,
    ) -> Vec<Event> {
        let inputs = &self.input_log()[copy.input_log().len()..];
        let inputs = &inputs[..inputs.partition_point(|(clock, _)| *clock <= end)];
        let mut news = Vec::new();
        history::replay(copy, inputs, end, |copy, until| {
            while let Some(event) = run(&mut copy.machine, until) {
                let now = copy.machine.clock();
                match event {
                    Event::AddonNews(_) => {}
                    Event::Card(_) if now < since => {}
                    Event::Card(_) => news.push(event),
                    _ if now < end && copy.meet_needs(&event) => {}
                    _ if now >= since => news.push(event),
                    Event::TapeWanted(name) => drop(copy.find_tape(&name)),
                    // A SAVE's file was written the first time.
                    _ => {}
                }
            }
        });
        news
    }

    /// This run again from `anchor` to `end`, with these add-ons as well, and its events from
    /// `since` on.
    pub(crate) fn rerun(
        &self,
        anchor: &Anchor,
        addons: Fitted,
        (since, end): (u64, u64),
    ) -> (Self, Vec<Event>) {
        let mut copy = self.copy_at(anchor, addons);
        copy.machine.stop_like(&self.machine);
        let news = self.catch_up(&mut copy, (since, end), Machine::run_until);
        (copy, news)
    }

    /// The first anchor from which this run comes out the same. From another it may not: a file
    /// that it read has gone, or the machine has been changed with no word to the timeline.
    pub(crate) fn true_anchor(&self) -> Option<Anchor> {
        let now = self.t_states();
        let mut anchors = self.timeline.anchors_in_reach(now);
        let leads_here = |anchor: &&Anchor| {
            let (copy, _) = self.rerun(anchor, Fitted::NONE, (now, now));
            copy.machine.state() == self.machine.state()
        };
        anchors.find(leads_here).cloned()
    }
}
