//! Fitting the add-ons that a program turns out to need.
//!
//! Most plug themselves in, and only have to be announced. One that changes the memory map comes
//! too late for what the program has already done, so the run is made again from its anchor, with
//! the add-on and the same inputs, up to the same clock. What was written before the anchor, the
//! machine has kept. Where the clue was weak, the add-on must first pass a trial.

use zeddy_addons::{Addon, Condition, Fitted, Need};
use zeddy_machine::{Event, Ram};

use crate::run::timeline::Anchor;
use crate::run::trial;
use crate::{Emulator, Notice, Remedy, phrase};

impl Emulator {
    /// Fits an add-on to the machine where it stands, with nothing lost. A restart has it too.
    pub fn plug_in(&mut self, addons: Fitted) {
        self.options.addons.fitted = self.options.addons.fitted | addons;
        if !(addons - self.machine.fitted()).is_empty() {
            self.machine.fit_in_place(addons);
            self.note_change();
        }
    }

    /// Returns true if the event was about add-ons, or came of the lack of one.
    pub(crate) fn handle_addons(&mut self, event: &Event) -> bool {
        match event {
            Event::AddonNews(news) => {
                self.announce(news.plugged);
                if news.printer_missed {
                    let notice = Notice::new("the program prints, and there is no printer");
                    self.notify(notice.advise(phrase![Remedy::Fit(Addon::Printer), " fits one"]));
                }
                true
            }
            Event::Card(news) => {
                self.handle_card(news);
                true
            }
            _ => {
                if self.machine.addons().need().is_some() {
                    match self.true_anchor() {
                        Some(anchor) => self.timeline.keep_only(anchor),
                        None => self.note_change(),
                    }
                }
                self.meet_needs(event)
            }
        }
    }

    /// Fits what the machine lacks, if the run can be made again from its first anchor. Returns
    /// true if the event came of that lack.
    pub(crate) fn meet_needs(&mut self, event: &Event) -> bool {
        let is_replaced = match self.machine.addons().need() {
            Some(need) => self.fit(need),
            None => matches!(event, Event::TapeWanted(_)) && self.make_room_for_load(),
        };
        is_replaced || *event == Event::AddonWanted
    }

    /// Returns true if the run has been replaced.
    fn fit(&mut self, need: Need) -> bool {
        let (anchor, addon) = (
            self.timeline.anchor().clone(),
            Fitted::NONE.with(need.addon),
        );
        if !self.passes_trial(&anchor, need) {
            self.machine.fit_in_place(Fitted::NONE);
            self.timeline.record(&self.machine, true);
            return false;
        }
        if anchor.clock() == self.t_states() {
            self.machine.fit_in_place(addon);
            self.note_change();
            let notice = Notice::new(format!("fitted {} late", need.addon.title()));
            self.notify(notice.advise(phrase![
                "if the program goes wrong, load it again ",
                Remedy::Fit(need.addon)
            ]));
            return false;
        }
        let announced = self.machine.addons().announced();
        let (copy, events) = self.rerun(&anchor, addon, (need.clock, self.t_states()));
        self.timeline.keep_only(copy.timeline.anchor().clone());
        self.machine
            .become_replay(copy.machine, &anchor.checkpoint, events);
        self.announce(self.machine.addons().announced() - announced);
        self.write_card();
        true
    }

    fn passes_trial(&self, anchor: &Anchor, need: Need) -> bool {
        let (bare, end) = (&self.machine, trial::end(&self.machine, need));
        // An add-on with which the program crashes all the same is no help.
        let fitted = |clock| {
            let addon = Fitted::NONE.with(need.addon);
            let (copy, events) = self.rerun(anchor, addon, (need.clock, clock));
            (!events.iter().any(trial::is_crash)).then_some(copy.machine)
        };
        match need.condition {
            Condition::None => true,
            Condition::RunsDiffer => {
                fitted(bare.clock()).is_some_and(|it| trial::runs_differ(it, bare.clone(), end))
            }
            Condition::ReadsBack => {
                fitted(trial::start(need)).is_some_and(|it| trial::reads_back_top_ram(it, end))
            }
            Condition::FindsSync => {
                !trial::finds_sync(bare.clone(), end)
                    && fitted(bare.clock()).is_some_and(|it| trial::finds_sync(it, end))
            }
            Condition::GivesUp => {
                trial::gives_up(bare.clone(), end)
                    && fitted(bare.clock()).is_some_and(|it| !trial::gives_up(it, end))
            }
        }
    }

    /// If LOAD has found a program that is too long, gives the machine what the user has left open
    /// of RAM and RAMTOP. Returns true if it has.
    fn make_room_for_load(&mut self) -> bool {
        let Some(program) = self.machine.program_for_load() else {
            return false;
        };
        let (name, needed) = (program.name_text(), Ram::at_least(program.ram_needed_kb()));
        let ram = match self.machine.addons().may_add_high_ram() {
            true => self.machine.ram_with_addons().max(needed),
            false => self.machine.ram(),
        };
        let is_open = self.options.ramtop.is_none() && ram >= needed;
        let is_raised = is_open && self.machine.raise_ramtop(ram);
        if is_raised {
            self.timeline.record(&self.machine, true);
            let (kilobytes, ramtop) = (ram.kilobytes(), ram.top());
            self.notify(format!(
                "fitted {kilobytes}K of RAM with RAMTOP at {ramtop}, which \"{name}\" needs"
            ));
        }
        is_raised
    }

    fn announce(&mut self, addons: Fitted) {
        for addon in addons.iter() {
            let (title, name) = (addon.title(), addon.name());
            let notice = Notice::new(format!("fitted {title} ({name}), which the program uses"));
            self.notify(notice.abridging(&format!(" ({name})"), ""));
        }
    }
}
