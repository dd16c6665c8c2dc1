//! Other people's tapes, played with the same keys on our firmware and on the original.
//!
//! Keys, replies and FRAMES follow the count of BASIC lines run, and not the clock, so a BASIC
//! program must take the very same course on both. Machine code gets its keys by the frame.
//! Games that draw random numbers from the clock or from R can't repeat themselves exactly. They
//! are told apart by a control: the original against itself, started a moment later, and with
//! FRAMES one tick further on whenever machine code is called.
//!
//! real_programs.txt pins each program's result, by its checksum.

use std::collections::{HashMap, HashSet};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use rayon::prelude::*;
use zeddy_basic::{screen, sysvars, variables, word_at};
use zeddy_machine::{Activity, Event, Input, Keys, Prompt, RomNeed};
use zeddy_session::Source;
use zeddy_session::{Emulator, Options};
use zeddy_test_support::data;

use crate::support::FRAME;

const PINNED: &str = include_str!("real_programs.txt");
/// The pinned result of a program that is not run, such as one part of a longer load.
const SKIPPED: &str = "skipped";
const MAX_LINES: usize = 4000;
const MAX_FRAMES: u64 = 3000;
/// A key is down for one turn and up for the next.
const LINES_PER_TURN: usize = 12;
const FRAMES_PER_TURN: u64 = 12;
const KEYS: [&str; 19] = [
    "NEWLINE", "1", "0", "5", "8", "S", "6", "7", "Y", "P", "N", "Q", "A", "C", "2", "O", "K", "L",
    "R",
];
const REPLIES: [&str; 7] = ["1", "2", "5", "3", "10", "4", "0"];
/// How often to look for a picture, in frames.
const GLANCE_FRAMES: u64 = 100;

#[derive(Default)]
struct Run {
    /// The line, and a digest of the screen and the variables, as each line began.
    lines: Vec<(u16, u64)>,
    /// Digests of the screens that machine code showed once it had run for a turn.
    screens: HashSet<u64>,
    /// The last screen, or what else ended the run. `None` if its time ran out.
    ending: Option<String>,
    /// The machine when it last showed a steady picture.
    last_shown: Option<Emulator>,
    notices: Vec<String>,
}

impl Run {
    /// Whether `other` went the same way, as far as the slower of the two got.
    fn agrees_with(&self, other: &Self) -> bool {
        let cut_short = |a: &Self, b: &Self| a.ending.is_none() && a.lines.len() < b.lines.len();
        self.lines_in_common(other) == self.lines.len().min(other.lines.len())
            && (self.ending == other.ending || cut_short(self, other) || cut_short(other, self))
            && 2 * self.screens_in_common(other) >= self.screens.len()
    }

    /// The report or whatever else ended the run.
    fn outcome(&self) -> &str {
        match &self.ending {
            Some(ending) => ending.lines().next_back().unwrap_or_default(),
            None if self.last_shown.is_some() => "runs",
            None => "runs with no picture",
        }
    }

    fn lines_in_common(&self, other: &Self) -> usize {
        let pairs = self.lines.iter().zip(&other.lines);
        pairs.take_while(|(a, b)| a == b).count()
    }

    fn screens_in_common(&self, other: &Self) -> usize {
        self.screens.intersection(&other.screens).count()
    }
}

fn digest(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}

fn keys_at(lines: usize, frames: u64) -> Keys {
    let turn = lines / LINES_PER_TURN + (frames / FRAMES_PER_TURN) as usize;
    let key = (turn % 2 == 1).then(|| KEYS[turn / 2 % KEYS.len()]);
    key.and_then(Keys::named).unwrap_or(Keys::NONE)
}

/// Makes the processor mark time for about a third of a frame, with no other effect.
fn delay(emulator: &mut Emulator) {
    const JUMP_TO_SELF: [u8; 2] = [0x18, 0xFE];
    let place = sysvars::MEMBOT;
    let saved = emulator.memory()[usize::from(place)..][..2].to_vec();
    emulator.poke(place, &JUMP_TO_SELF);
    let machine = emulator.machine_mut();
    let resume = std::mem::replace(&mut machine.cpu_mut().pc, place);
    let until = machine.clock() + FRAME / 3;
    while machine.clock() < until || machine.cpu().pc != place {
        machine.step(&mut ());
    }
    machine.cpu_mut().pc = resume;
    emulator.poke(place, &saved);
}

fn play(emulator: &mut Emulator, is_control: bool) -> Run {
    let mut run = Run::default();
    emulator.machine_mut().watch_lines(true);
    if is_control {
        let usr = emulator.machine().firmware().table().unwrap().usr;
        emulator.machine_mut().set_breakpoints(&[usr]);
    }
    let end = emulator.t_states() + MAX_FRAMES * FRAME;
    let (mut line_began, mut frames) = (emulator.t_states(), 0);
    let mut next_glance = emulator.t_states() + GLANCE_FRAMES * FRAME;

    while run.ending.is_none() && run.lines.len() < MAX_LINES && emulator.t_states() < end {
        let next_frame = line_began + (frames + 1) * FRAME;
        let event = emulator.advance(next_frame);
        let (memory, activity) = (emulator.memory(), emulator.machine().activity());
        let in_machine_code = matches!(activity, Activity::MachineCode { .. });
        match event {
            None => {
                frames += 1;
                if in_machine_code && frames > FRAMES_PER_TURN {
                    run.screens.insert(digest(screen::cells(memory)));
                }
            }
            Some(Event::Line(line)) => {
                let state = digest((screen::cells(memory), variables::area(memory)));
                run.lines.push((line, state));
                if is_control && run.lines.len() == 1 {
                    delay(emulator);
                }
                (line_began, frames) = (emulator.t_states(), 0);
                let clock = 0xFFFF - run.lines.len() as u16;
                // A line among the system variables may have its code in FRAMES.
                if word_at(emulator.memory(), sysvars::NXTLIN) >= sysvars::PROGRAM {
                    emulator.poke(sysvars::FRAMES, &clock.to_le_bytes());
                }
            }
            Some(Event::Breakpoint(_)) => {
                let clock = word_at(memory, sysvars::FRAMES).wrapping_sub(1);
                emulator.poke(sysvars::FRAMES, &clock.to_le_bytes());
            }
            Some(Event::Waiting(Prompt::Input { .. })) => {
                let reply = REPLIES[run.lines.len() % REPLIES.len()];
                emulator.type_text(&format!("{reply}\n")).unwrap();
            }
            Some(Event::Waiting(prompt)) if !emulator.machine().is_launching() => {
                let outcome = match prompt {
                    Prompt::Report(report) => report.to_string(),
                    _ => "editor".into(),
                };
                run.ending = Some(format!("{}\n{outcome}", emulator.screen().join("\n")));
            }
            Some(Event::TapeWanted(_)) => run.ending = Some("waits for a tape".into()),
            Some(Event::Reset | Event::LoadCrashed) => run.ending = Some("resets".into()),
            Some(Event::NeedsOriginalRom(need)) => run.ending = Some(describe(need)),
            Some(_) => {}
        }
        let keys = match activity {
            Activity::Running => keys_at(run.lines.len(), 0),
            Activity::Paused | Activity::MachineCode { .. } => keys_at(run.lines.len(), frames),
            _ => Keys::NONE,
        };
        if keys != emulator.machine().held_keys() {
            emulator.apply(Input::Hold(keys));
        }
        if emulator.t_states() >= next_glance && emulator.machine().is_in_sync() {
            next_glance = emulator.t_states() + GLANCE_FRAMES * FRAME;
            run.last_shown = Some(emulator.clone());
        }
    }
    if emulator.machine().is_in_sync() || run.ending.is_some() {
        run.last_shown = Some(emulator.clone());
    }
    let notices = emulator.take_notices().into_iter();
    run.notices = notices.map(|it| it.worded(zeddy_cli::as_flag)).collect();
    run
}

fn describe(need: RomNeed) -> String {
    match need {
        RomNeed::Entry(address) => format!("enters the ROM at ${address:04X}"),
        RomNeed::PseudoHiRes => "draws with the ROM".into(),
        RomNeed::Zxpand(_) => "calls the ZXpand".into(),
        RomNeed::Board(_) => "calls a board".into(),
        RomNeed::Nowhere(_) => "crashes".into(),
    }
}

/// One program on a tape.
struct Subject {
    checksum: u32,
    name: String,
    path: PathBuf,
    /// From 1, as `--program` takes it.
    number: usize,
}

impl Subject {
    fn options(&self) -> Options {
        let mut options = Options::default().seed(1).save_dir(results().join("saved"));
        options.program = Some(self.number.to_string());
        options
    }

    fn launch(&self, options: &Options) -> Emulator {
        let source = Arc::new(Source::open(&self.path, options).unwrap());
        Emulator::launch(Some(source), options).unwrap()
    }

    /// Plays it on both firmwares, and says how it went.
    fn result(&self) -> String {
        let rom = data::original_rom();
        let (mut options, mut result) = (self.options(), Vec::new());
        let mut theirs = self.launch(&options.clone().rom(&rom));
        let mut expected = play(&mut theirs, false);
        if let Some(advice) = follow_advice(&expected.notices, &mut options) {
            result.push(advice);
            theirs = self.launch(&options.clone().rom(&rom));
            expected = play(&mut theirs, false);
        }
        let mut mine = self.launch(&options);
        let got = play(&mut mine, false);
        for (run, firmware) in [(&expected, "original"), (&got, "ours")] {
            let path = results().join(format!("{:08X}-{firmware}.png", self.checksum));
            if let Some(emulator) = &run.last_shown {
                emulator.save_screenshot(path).unwrap();
            }
        }

        let differs_by_chance = || {
            // The delay is no input, so a replay could not fit these for the control.
            let mut options = options.clone().rom(&rom);
            options.addons.fitted = theirs.machine().addons().chosen();
            let control = play(&mut self.launch(&options), true);
            let ends_alike = |run: &Run| run.outcome() == got.outcome();
            !expected.agrees_with(&control) && (ends_alike(&expected) || ends_alike(&control))
        };
        let ends_alike = expected.outcome() == got.outcome();
        let is_cut_short = got.ending.is_some() != expected.ending.is_some();
        let wants_rom = got.outcome().contains("ROM");
        let is_same = expected.agrees_with(&got) && (ends_alike || is_cut_short) && !wants_rom;
        result.push(if is_same {
            format!("same course: {}", expected.outcome())
        } else if !wants_rom && differs_by_chance() {
            "same but for chance".into()
        } else {
            format!("original: {}; ours: {}", expected.outcome(), got.outcome())
        });
        let says = |words| got.notices.iter().any(|notice| notice.contains(words));
        for (words, summary) in [("--rom", "suggests --rom"), ("no printer", "prints")] {
            result.extend(says(words).then(|| summary.into()));
        }
        let fitted = mine.machine().fitted();
        result.extend((!fitted.is_empty()).then(|| format!("with {fitted}")));
        result.join("; ")
    }
}

/// Sets the `--ram` and `--ramtop` that a notice says to try, and returns those words.
fn follow_advice(notices: &[String], options: &mut Options) -> Option<String> {
    let (_, advice) = notices.iter().find_map(|it| it.split_once("; try --ram"))?;
    let advice = format!("--ram{advice}");
    for pair in advice.split(' ').collect::<Vec<_>>().chunks(2) {
        match pair {
            ["--ram", size] => options.ram = Some(size.parse().unwrap()),
            ["--ramtop", address] => options.ramtop = Some(address.parse().unwrap()),
            _ => panic!("no one could follow \"{advice}\""),
        }
    }
    Some(advice)
}

fn results() -> PathBuf {
    Path::new(env!("CARGO_TARGET_TMPDIR")).join("real-programs")
}

/// Each distinct program that has anything to run, from the first file that holds it.
fn subjects() -> Vec<Subject> {
    let (mut seen, mut subjects) = (HashSet::new(), Vec::new());
    for path in data::files_under(&data::real_programs()) {
        let name = path.file_name().unwrap().to_string_lossy().to_lowercase();
        let extensions = [".p", ".81", ".p81", ".t81", ".tzx", ".wav"];
        if !extensions.iter().any(|it| name.ends_with(it)) {
            continue;
        }
        let Ok(tape) = zeddy_tape::read_bytes(&std::fs::read(&path).unwrap(), &name) else {
            continue;
        };
        for (number, program) in (1..).zip(tape.programs()) {
            let checksum = crc32fast::hash(program.image());
            let has_line = program.first_line().or(program.autostart_line()).is_some();
            let is_empty = !has_line && program.image().len() < 1024;
            if !is_empty && seen.insert(checksum) {
                let name = match number {
                    1 => name.clone(),
                    _ => format!("{name} #{number}"),
                };
                let path = path.clone();
                subjects.push(Subject {
                    checksum,
                    name,
                    path,
                    number,
                });
            }
        }
    }
    subjects
}

#[test]
#[ignore = "needs ZEDDY_ORIGINAL_ROM and ZEDDY_REAL_PROGRAMS"]
fn every_program_has_its_pinned_result_needs_data() {
    let rows = PINNED.lines().filter(|line| !line.starts_with('#'));
    let pinned: HashMap<_, _> = rows
        .map(|row| {
            let fields: Vec<_> = row.split(" | ").collect();
            (u32::from_str_radix(fields[0], 16).unwrap(), fields[2])
        })
        .collect();
    std::fs::create_dir_all(results().join("saved")).unwrap();

    let subjects = subjects();
    let run = |subject: &Subject| match pinned.get(&subject.checksum) {
        Some(&result) if result.starts_with(SKIPPED) => result.into(),
        _ => subject.result(),
    };
    let found: Vec<String> = subjects.par_iter().with_max_len(1).map(run).collect();

    let (mut table, mut changes, mut checked) = (String::new(), Vec::new(), 0);
    for (Subject { checksum, name, .. }, found) in subjects.iter().zip(found) {
        table += &format!("{checksum:08X} | {name} | {found}\n");
        match pinned.get(checksum) {
            Some(&pin) if pin == found => checked += 1,
            Some(pin) => changes.push(format!("{name}\n  pinned: {pin}\n  found:  {found}")),
            None => println!("{name} is not pinned: {found}"),
        }
    }
    let path = results().join("results.txt");
    std::fs::write(&path, table).unwrap();
    println!("{checked} of the {} pinned programs agree", pinned.len());
    let (changes, path) = (changes.join("\n"), path.display());
    assert!(
        changes.is_empty(),
        "{changes}\nAll results are in {path}, with pictures beside it."
    );
    assert!(checked > 0, "the folder holds no pinned program");
}

#[test]
#[ignore = "needs ZEDDY_ORIGINAL_ROM and ZEDDY_REAL_PROGRAMS"]
fn clckfreq_takes_as_many_frames_as_on_a_real_zx81_needs_data() {
    let files = data::files_under(&data::real_programs());
    let is_clckfreq =
        |path: &&PathBuf| path.file_name().unwrap().eq_ignore_ascii_case("clckfreq.p");
    let path = files.iter().find(is_clckfreq).expect("CLCKFREQ.P");
    let options = Options::default().rom(data::original_rom());
    let mut zx81 = Emulator::open(path, &options).unwrap();
    zx81.run().unwrap();
    assert_eq!(zx81.number("T"), Some(1863.0));
}
