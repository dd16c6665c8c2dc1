//! Finding the keys that a program answers to, a little at a time.
//!
//! A copy of the machine is watched until its program is in a loop that reads the keys, and then
//! each key is tried. The search goes on from where those keys led: past a title, or off a wall.

use std::collections::{BTreeMap, BTreeSet};

use zeddy_addons::Joystick;
use zeddy_basic::charset;

use super::lookout::{
    Lookout, Sight, Site, WATCHED_FRAME_EFFORT, frame_effort, frames, handle_in_copy,
};
use super::motion::{Direction, Ink};
use super::trial::{Exception, Round};
use crate::{Activity, Event, Input, Keys, Machine, Prompt, Reply, Stroke};

const PICTURE_EFFORT: u32 = 20;

const MAX_ROUNDS: u32 = 32;
/// A loop is left alone after this many rounds running that find nothing new.
const MAX_BARREN_ROUNDS: u32 = 8;
/// A program is watched for the first of these, and left alone for the second, until it reads.
const WATCH_FRAMES: u64 = 25;
const REST_FRAMES: u64 = 100;
const LONGEST_PASS_FRAMES: u64 = 250;
/// Some games take a minute to draw their first screen.
const LONGEST_WAIT_FRAMES: u64 = 3000;
/// Where more keys than this each do a thing of their own, the program is taking text.
const MOST_EFFECTS: usize = 20;

/// What has been learnt of one program. It only grows.
#[derive(Default)]
pub struct KeyFinder {
    keys: Keys,
    is_reading: bool,
    reads_joystick: bool,
    motions: Vec<(Keys, Direction)>,
    /// Each is known by the first of its sites.
    loops: BTreeMap<Site, Loop>,
    search: Search,
}

#[derive(Default)]
struct Loop {
    /// How often a search has begun here.
    visits: u32,
    /// The keys that have been gone on from.
    followed: Keys,
    barren_rounds: u32,
}

#[derive(Default)]
struct Search {
    stage: Option<Stage>,
    /// The real machine as it last was, if that has yet to be looked at.
    present: Option<Machine>,
    /// The stage began there, and not at a lead.
    is_of_present: bool,
    /// Machines to go on from, the last first, each with the frames to leave it alone for.
    leads: Vec<(Machine, u64)>,
    rounds: u32,
    /// The clock at which the present lead is given up.
    give_up_at: u64,
}

enum Stage {
    Resting(Machine, u64),
    Watching(Lookout),
    Trying(Site, Box<Round>),
    /// With the picture that most keys leave, and the keys whose own are still to be compared.
    Looking(Ink, Vec<(Keys, Machine)>),
}

impl KeyFinder {
    pub fn keys(&self) -> Keys {
        self.keys
    }

    /// Whether the program was in a loop that reads, when it was last looked at.
    pub fn is_reading(&self) -> bool {
        self.is_reading
    }

    /// The program has left its loop for the editor or INPUT.
    pub fn note_prompt(&mut self) {
        (self.is_reading, self.search.is_of_present) = (false, false);
        self.search.present = None;
    }

    pub fn reads_joystick(&self) -> bool {
        self.reads_joystick
    }

    /// The keys that were seen to move something this way more often than in all others.
    pub fn keys_moving(&self, direction: Direction) -> Keys {
        let is_sure = |key: Keys| {
            let ways = self.motions.iter().filter(|it| it.0 == key);
            2 * ways.clone().filter(|it| it.1 == direction).count() > ways.count()
        };
        let keys = self.motions.iter().map(|it| it.0).filter(|&it| is_sure(it));
        keys.fold(Keys::NONE, |all, key| all | key)
    }

    pub fn is_searching(&self) -> bool {
        self.search.stage.is_some()
    }

    /// Searches from where `machine` is, before it goes on with anything else. A loop that has been
    /// searched before is searched ever more rarely.
    pub fn look_at(&mut self, machine: &Machine) {
        let mut copy = machine.checkpoint().to_machine();
        copy.apply(Input::Hold(Keys::NONE));
        copy.apply(Input::Joystick(Joystick::NONE));
        self.search.present = Some(copy);
        if !self.is_searching() {
            self.search.rounds = 0;
            self.search.stage = self.search.next_lead();
        }
    }

    /// Goes on for about as long as the machine takes to run `effort` frames.
    pub fn work(&mut self, effort: u32) {
        let mut spent = 0;
        while spent < effort
            && let Some(stage) = self.search.stage.take()
        {
            let (cost, next) = self.step(stage);
            spent += cost;
            self.search.stage = next.or_else(|| self.search.next_lead());
        }
    }

    fn step(&mut self, stage: Stage) -> (u32, Option<Stage>) {
        match stage {
            Stage::Resting(machine, until) => (frame_effort(&machine), self.rest(machine, until)),
            Stage::Watching(lookout) => (WATCHED_FRAME_EFFORT, self.watch(lookout)),
            Stage::Trying(site, mut round) => match round.step() {
                Some(effort) => (effort, Some(Stage::Trying(site, round))),
                None => (3 * PICTURE_EFFORT, self.conclude(site, &round)),
            },
            Stage::Looking(usual, mut others) => {
                let next = others.pop().map(|(key, machine)| {
                    let motion = usual.motion_to(&Ink::of(&machine));
                    self.motions.extend(motion.map(|way| (key, way)));
                    Stage::Looking(usual, others)
                });
                (PICTURE_EFFORT, next)
            }
        }
    }

    fn rest(&mut self, mut machine: Machine, until: u64) -> Option<Stage> {
        let deadline = machine.clock() + frames(&machine, 1);
        while let Some(event) = machine.run_until(deadline) {
            match event {
                // A game that asks for a level or a name will take 1 for either.
                Event::Waiting(Prompt::Input { .. }) => machine.apply(Input::Reply(Reply {
                    as_number: vec![charset::DIGIT_0 + 1],
                    as_string: vec![charset::DIGIT_0 + 1],
                })),
                event if handle_in_copy(&mut machine, &event) => return None,
                _ => {}
            }
        }
        // BASIC that PEEKs at the keys gives no sign of it.
        let is_overdue = machine.clock() >= until + frames(&machine, LONGEST_PASS_FRAMES)
            && machine.activity() == Activity::Running;
        let is_due = is_overdue || (machine.clock() >= until && machine.polls_keyboard());
        (machine.clock() < self.search.give_up_at).then(|| match is_due {
            true => Stage::Watching(Lookout::new(machine)),
            false => Stage::Resting(machine, until),
        })
    }

    fn watch(&mut self, mut lookout: Lookout) -> Option<Stage> {
        let frame = frames(&lookout.machine, 1);
        lookout.run_until(lookout.machine.clock() + frame);
        let sites = || lookout.reads.iter().map(|read| read.site);
        self.reads_joystick |= sites().any(|site| site.sight == Sight::Joystick);
        let patience = match (lookout.reads.is_empty(), lookout.machine.is_in_basic()) {
            (true, false) => WATCH_FRAMES,
            (true, true) => REST_FRAMES,
            (false, _) => LONGEST_PASS_FRAMES,
        };
        let now = lookout.machine.clock();
        if !lookout.is_done() && now <= lookout.began + patience * frame {
            return Some(Stage::Watching(lookout));
        }
        if self.search.is_of_present {
            self.is_reading = lookout.came_round.is_some();
        }
        if lookout.came_round.is_none() {
            // Machine code can wait for any key in ways that read none, as by calling on PAUSE.
            if !lookout.machine.is_in_basic() && !lookout.has_stopped {
                let newline = vec![Stroke::Keys(Keys::NEWLINE)];
                lookout.machine.apply(Input::Type(newline));
            }
            return self.search.rest(lookout.machine, REST_FRAMES);
        }
        let site = sites().min()?;
        let known = self.loops.entry(site).or_default();
        let is_worth_it = if self.search.is_of_present {
            // To begin again in a loop that is known would only hold up the leads from it.
            let is_in_hand = known.visits > 0 && !self.search.leads.is_empty();
            known.visits += u32::from(!is_in_hand);
            known.visits.is_power_of_two() && !is_in_hand
        } else {
            known.barren_rounds < MAX_BARREN_ROUNDS
        };
        self.search.rounds += u32::from(is_worth_it);
        // That is slow, so it waits until the quick way has run dry.
        let traces_code = known.barren_rounds == 1 && !known.followed.is_empty();
        let round = is_worth_it.then(|| Round::after(lookout, traces_code))??;
        Some(Stage::Trying(site, round.into()))
    }

    fn conclude(&mut self, site: Site, round: &Round) -> Option<Stage> {
        let mut exceptions = round.exceptions();
        let is_usual = |place: &usize| exceptions.iter().all(|it| it.place != *place);
        let mut usual = &round.done[(1..round.done.len()).find(is_usual)?];
        let takes_any_key = round.has_moved_on(usual);
        if BTreeSet::from_iter(exceptions.iter().map(|it| it.effect)).len() > MOST_EFFECTS {
            usual = round.done.iter().find(|it| it.key == Keys::NEWLINE)?;
            exceptions.clear();
        }
        let (known, leads) = (self.loops.entry(site).or_default(), &mut self.search.leads);
        known.barren_rounds += 1;
        let (mut moved, mut effects) = (Vec::new(), BTreeSet::new());
        for &Exception { place, effect } in &exceptions {
            let trial = &round.done[place];
            self.keys |= trial.key;
            // Often a whole row of keys does one thing.
            let is_first = effects.insert(effect);
            // Beside "any key to start", a key changes the controls or explains the rules.
            if !known.followed.contains(trial.key) && !takes_any_key {
                (known.followed, known.barren_rounds) = (known.followed | trial.key, 0);
                leads.extend(is_first.then(|| (trial.machine.clone(), 0)));
            }
            let may_steer = !trial.has_left && !takes_any_key;
            moved.extend(may_steer.then(|| (trial.key, trial.machine.clone())));
        }
        if takes_any_key {
            leads.push((usual.machine.clone(), 0));
        } else if exceptions.is_empty() {
            // It may be counting down to the start.
            let rest = REST_FRAMES * u64::from(known.barren_rounds.min(MAX_BARREN_ROUNDS));
            leads.push((usual.machine.clone(), rest));
        }
        (!moved.is_empty()).then(|| Stage::Looking(Ink::of(&usual.machine), moved))
    }
}

impl Search {
    fn next_lead(&mut self) -> Option<Stage> {
        self.is_of_present = self.present.is_some();
        if let Some(machine) = self.present.take() {
            self.give_up_at = machine.clock() + frames(&machine, LONGEST_PASS_FRAMES);
            return Some(Stage::Watching(Lookout::new(machine)));
        }
        if self.rounds >= MAX_ROUNDS {
            self.leads.clear();
        }
        let (mut machine, rest) = self.leads.pop()?;
        machine.set_breakpoints(&[]);
        machine.watch_lines(false);
        self.give_up_at = machine.clock() + frames(&machine, LONGEST_WAIT_FRAMES);
        self.rest(machine, rest)
    }

    fn rest(&self, mut machine: Machine, count: u64) -> Option<Stage> {
        // The news that it waits may have gone by already, and a key brings it again.
        if let Some(Prompt::Input { .. }) = machine.prompt() {
            machine.apply(Input::ClearLine);
        }
        let until = machine.clock() + frames(&machine, count);
        Some(Stage::Resting(machine, until))
    }
}
