//! Fitting the add-ons that a program turns out to need.
//!
//! Most plug themselves in, and only have to be announced. One that changes the memory map comes
//! too late for what the program has already done, so the run is made again from the load, with
//! the add-on and the same inputs, up to the same clock. Where the sign was doubtful, the new
//! run is kept only if it passes a trial. A later part of a program that is too long for the
//! machine gets its RAM, and a higher RAMTOP, in the same way.

mod trial;

use zeddy_addons::{Addon, Condition, Fitted, Need};
use zeddy_machine::{Event, Ram};

use crate::{Emulator, Notice, Options, Remedy, phrase, timeline};

impl Emulator {
    /// Returns true if the event was about add-ons, or came of the lack of one.
    pub(crate) fn handle_addons(&mut self, event: &Event) -> bool {
        match (event, self.machine.addons().need()) {
            (Event::AddonNews(news), _) => {
                self.announce(news.plugged);
                if news.printer_missed {
                    let notice = Notice::new("the program prints, and there is no printer");
                    self.notify(notice.advise(phrase![Remedy::Fit(Addon::Printer), " fits one"]));
                }
            }
            (Event::Card(news), _) => self.handle_card(news),
            (_, Some(need)) => return self.fit(need) || *event == Event::AddonWanted,
            (Event::AddonWanted, None) => {}
            (Event::TapeWanted(_), None) => return self.make_room_for_load(),
            _ => return false,
        }
        true
    }

    /// Returns true if the run has been replaced.
    fn fit(&mut self, need: Need) -> bool {
        let mut options = self.options_so_far();
        options.addons.fitted = options.addons.fitted.with(need.addon);
        if self.passes_trial(&options, need) && self.replace_run(&options, need.clock) {
            return true;
        }
        if need.condition == Condition::None {
            self.machine.fit_in_place(Fitted::NONE.with(need.addon));
            let notice = Notice::new(format!("fitted {} late", need.addon.title()));
            self.notify(notice.advise(phrase![
                "if the program goes wrong, load it again ",
                Remedy::Fit(need.addon)
            ]));
        } else {
            self.machine.fit_in_place(Fitted::NONE);
        }
        self.note_change();
        false
    }

    fn passes_trial(&self, options: &Options, need: Need) -> bool {
        let (bare, end) = (&self.machine, trial::end(&self.machine, need));
        let fitted = |clock| Some(self.rerun(options, clock, need.clock)?.0.machine);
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
    /// of RAM and RAMTOP. Returns true if the run has been replaced.
    fn make_room_for_load(&mut self) -> bool {
        let Some(program) = self.machine.program_for_load() else {
            return false;
        };
        let (name, needed) = (program.name_text(), Ram::at_least(program.ram_needed_kb()));
        let ram = match self.options.ram {
            Some(ram) => ram,
            None if self.options.addons.automatic => self.machine.ram_with_addons().max(needed),
            None => return false,
        };
        let mut options = self.options_so_far();
        let ramtop = ram.top();
        let is_higher = options.ramtop.replace(ramtop) < Some(ramtop);
        let is_open = self.options.ramtop.is_none() && ram >= needed && is_higher;
        let is_replaced = is_open && self.replace_run(&options, u64::MAX);
        if is_replaced {
            self.notify(format!(
                "fitted {}K of RAM with RAMTOP at {ramtop}, which \"{name}\" needs",
                ram.kilobytes()
            ));
        }
        is_replaced
    }

    /// The options that lead straight to this machine, with all that has been fitted by replay.
    fn options_so_far(&self) -> Options {
        let mut options = self.options.clone();
        options.addons.fitted = self.machine.addons().chosen();
        options.ramtop = self.launch_ramtop;
        options
    }

    /// Makes this run the one that `options` would have given, if it can be replayed. Its events
    /// from `since` on are news.
    fn replace_run(&mut self, options: &Options, since: u64) -> bool {
        let (now, announced) = (self.machine.clock(), self.machine.addons().announced());
        // A debugger, or a saved state, can have brought the machine here by another way.
        let again = self.rerun(&self.options_so_far(), now, since);
        if again.is_none_or(|(again, _)| again.machine.state() != self.machine.state()) {
            return false;
        }
        let Some((replay, events)) = self.rerun(options, now, since) else {
            return false;
        };
        self.launch_ramtop = replay.launch_ramtop;
        self.machine.become_replay(replay.machine, events);
        self.announce(self.machine.addons().announced() - announced);
        self.write_card();
        true
    }

    /// This run again with other options as far as `end`, and its events from `since` on.
    fn rerun(&self, options: &Options, end: u64, since: u64) -> Option<(Self, Vec<Event>)> {
        let mut replay = Self::launch(self.source.clone(), options).ok()?;
        replay.share_card_of(self);
        replay.options.ramtop = self.options.ramtop;
        let mut news = Vec::new();
        replay.machine.stop_like(&self.machine);
        let given = self.input_log().partition_point(|(clock, _)| *clock <= end);
        let inputs = &self.input_log()[..given];
        timeline::replay(&mut replay, inputs, end, |replay, until| {
            while let Some(event) = replay.machine.run_until(until) {
                let now = replay.machine.clock();
                match event {
                    Event::AddonNews(_) => {}
                    Event::Card(_) if now < since => {}
                    Event::Card(_) => news.push(event),
                    _ if now < end && replay.handle_addons(&event) => {}
                    _ if now >= since => news.push(event),
                    // Its file was written the first time.
                    Event::Saved(_) => {}
                    Event::TapeWanted(name) => drop(replay.find_tape(&name)),
                    _ => {}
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
        self.notices
            .extend(addons.iter().map(notice).map(Notice::new));
    }
}
