//! Fitting the add-ons that a program turns out to need.
//!
//! Most plug themselves in, and only have to be announced. One that changes the memory map comes
//! too late for what the program has already done, so the run is made again from the load, with
//! the add-on and the same inputs, up to the same clock. Where the sign was doubtful, the two
//! runs are tried a little further, and the new one is kept only if they differ.

use zeddy_machine::addons::{Addon, Fitted, Need};
use zeddy_machine::{Event, Machine};

use crate::{Emulator, timeline};

/// How long an add-on that is only a guess has to make a difference.
const TRIAL_FRAMES: u64 = 100;

impl Emulator {
    /// Returns true if the event was about add-ons, or came of the lack of one.
    pub(crate) fn handle_addons(&mut self, event: &Event) -> bool {
        match (event, self.machine.addons().need()) {
            (Event::AddonNews(news), _) => {
                self.announce(news.plugged);
                if news.printer_missed {
                    self.notices.push(
                        "the program prints, and there is no printer; --printer FILE.png fits one"
                            .into(),
                    );
                }
            }
            (_, Some(need)) => return self.fit(need) || *event == Event::AddonWanted,
            (Event::AddonWanted, None) => {}
            _ => return false,
        }
        true
    }

    /// Returns true if the run has been replaced.
    fn fit(&mut self, need: Need) -> bool {
        let chosen = self.machine.addons().chosen();
        let announced = self.machine.addons().announced();
        let replay = self
            .rerun(chosen.with(need.addon), need)
            .filter(|(replay, _)| {
                !need.is_guess || runs_differ(&replay.machine, &self.machine, need)
            })
            .filter(|_| self.log_leads_here(need));
        match replay {
            Some((replay, events)) => {
                self.machine.become_replay(replay.machine, events);
                self.announce(self.machine.addons().announced() - announced);
                return true;
            }
            None if need.is_guess => self.machine.fit_in_place(Fitted::NONE),
            None => {
                self.machine.fit_in_place(Fitted::NONE.with(need.addon));
                let (title, name) = (need.addon.title(), need.addon.name());
                self.notices.push(format!(
                    "fitted {title} late; if the program goes wrong, load it again --with {name}"
                ));
            }
        }
        self.note_change();
        false
    }

    /// A debugger, or a saved state, can have brought the machine here by another way.
    fn log_leads_here(&self, need: Need) -> bool {
        let again = self.rerun(self.machine.addons().chosen(), need);
        again.is_some_and(|(again, _)| again.machine.state() == self.machine.state())
    }

    /// This run again with other add-ons, and its events since the need arose, which are news.
    fn rerun(&self, addons: Fitted, need: Need) -> Option<(Self, Vec<Event>)> {
        let mut options = self.options.clone();
        options.addons.fitted = addons;
        let mut replay = Self::launch(self.source.clone(), &options).ok()?;
        let (end, mut news) = (self.machine.clock(), Vec::new());
        replay.machine.stop_like(&self.machine);
        timeline::replay(&mut replay, self.input_log(), end, |replay, until| {
            while let Some(event) = replay.machine.run_until(until) {
                let now = replay.machine.clock();
                match event {
                    Event::AddonNews(_) => {}
                    _ if now < end && replay.handle_addons(&event) => {}
                    _ if now >= need.clock => news.push(event),
                    // Its file was written the first time.
                    Event::Saved(_) => {}
                    _ => drop(replay.handle(event)),
                }
            }
        });
        Some((replay, news))
    }

    fn announce(&mut self, addons: Fitted) {
        let notice = |addon: Addon| {
            format!(
                "fitted {} ({}), which the program uses",
                addon.title(),
                addon.name()
            )
        };
        self.notices.extend(addons.iter().map(notice));
    }
}

/// Whether two machines that are left to run have different registers or different usual RAM.
fn runs_differ(one: &Machine, other: &Machine, need: Need) -> bool {
    let end = need.clock + TRIAL_FRAMES * one.model().frame_t_states();
    let [one, other] = [one, other].map(|machine| {
        let mut machine = machine.clone();
        while machine.run_until(end).is_some() {}
        machine
    });
    one.cpu() != other.cpu() || one.memory()[0x4000..0x8000] != other.memory()[0x4000..0x8000]
}
