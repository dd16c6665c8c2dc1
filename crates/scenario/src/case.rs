//! Running one variant of one scenario, and working out what to say if it fails.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use tempfile::TempDir;
use zeddy_basic::program;
use zeddy_debug::CodeProfile;
use zeddy_machine::Border;
use zeddy_session::Emulator;
use zeddy_session::files::Files;
use zeddy_session::{Notice, Remedy};
use zeddy_session::{Source, encode_png};

use crate::coverage::{SourceCounts, follow_code};
use crate::outcome::{Failure, Mismatch, Verdict};
use crate::play::ScenarioRun;
use crate::program::SourceCache;
use crate::scenario::{OWN_ROM, Scenario, USERS_ROM, Variant, shown};
use crate::update::Snapshot;
use crate::{Settings, pictures};

const PICTURE_KINDS: [&str; 3] = ["expected", "found", "diff"];

pub(crate) struct Case {
    pub scenario: Arc<Scenario>,
    pub variant: Variant,
    pub name: String,
}

/// A case's verdict, and what it has for the whole run.
pub(crate) struct Finished {
    pub verdict: Verdict,
    pub t_states: u64,
    pub snapshots: Vec<Snapshot>,
    pub line_counts: Option<(Arc<Source>, BTreeMap<u16, u64>)>,
    /// The same for the source files of its machine code.
    pub source_counts: SourceCounts,
    pub coverage_notes: Vec<String>,
}

impl From<Verdict> for Finished {
    fn from(verdict: Verdict) -> Self {
        Self {
            verdict,
            t_states: 0,
            snapshots: Vec::new(),
            line_counts: None,
            source_counts: SourceCounts::new(),
            coverage_notes: Vec::new(),
        }
    }
}

impl Finished {
    fn interrupted() -> Self {
        Verdict::Skipped("the run was interrupted".into()).into()
    }
}

impl Case {
    /// `spare_dir` is an empty folder for SAVE, handed from case to case until one writes in it,
    /// since making a folder can take longer than a whole scenario.
    pub(crate) fn run(
        &self,
        settings: &Settings,
        sources: &SourceCache,
        spare_dir: &mut Option<TempDir>,
    ) -> Finished {
        let Self {
            scenario, variant, ..
        } = self;
        let rom = match variant.rom.as_deref() {
            None => settings.rom.clone(),
            Some(OWN_ROM) => None,
            Some(USERS_ROM) => match settings.rom.as_ref().or(settings.users_rom.as_ref()) {
                None => return Verdict::Skipped("ZEDDY_ROM is not set".into()).into(),
                rom => rom.cloned(),
            },
            Some(path) => Some(scenario.file.resolve(path)),
        };
        let cannot_run = |problem: &dyn std::fmt::Display| {
            let at = scenario.program.as_ref().map_or(scenario.at, |(at, _)| *at);
            Finished::from(Verdict::Error(Failure::at(&scenario.file, at, problem)))
        };
        let save_dir = match spare_dir
            .take()
            .map_or_else(|| TempDir::with_prefix("zeddy-test-"), Ok)
        {
            Ok(folder) => folder,
            Err(error) => {
                return cannot_run(&format!(
                    "no temporary folder could be made for SAVE: {error}"
                ));
            }
        };
        let mut run = match ScenarioRun::start(
            scenario,
            variant,
            rom,
            save_dir.path(),
            sources,
            &settings.stop,
        ) {
            Ok(run) => run,
            Err(_) if settings.stop.cause().is_some() => return Finished::interrupted(),
            Err(error) => return cannot_run(&error),
        };
        run.snapshots = settings.update.then(Vec::new);
        run.events.line_counts = settings.coverage.then(BTreeMap::new);
        let coverage_notes = follow_code(&mut run.session, scenario, settings.coverage);
        let result = run.play().map_err(|(at, mut mismatch)| {
            // The folder's name is random, and results must be the same on every run.
            let folder = save_dir.path().display().to_string();
            mismatch.message = mismatch.message.replace(&folder, "<temporary>");
            (at, mismatch)
        });
        if result.is_err() && settings.stop.cause().is_some() {
            return Finished::interrupted();
        }
        if result.is_ok() && run.events.saved.is_empty() {
            *spare_dir = Some(save_dir);
        }
        self.remove_old_pictures(settings);
        let (verdict, snapshots) = match result {
            Ok(()) => (Verdict::Passed, run.snapshots.unwrap_or_default()),
            Err((at, mismatch)) => (
                Verdict::Failed(self.explain(at, mismatch, &run.session.emulator, settings)),
                Vec::new(),
            ),
        };
        Finished {
            verdict,
            snapshots,
            t_states: run
                .session
                .emulator
                .t_states()
                .saturating_sub(run.started_at),
            coverage_notes,
            source_counts: run
                .session
                .observer::<CodeProfile>()
                .map(|profile| profile.line_counts())
                .unwrap_or_default(),
            line_counts: run
                .session
                .emulator
                .source()
                .cloned()
                .zip(run.events.line_counts),
        }
    }

    fn explain(
        &self,
        at: usize,
        mismatch: Mismatch,
        emulator: &Emulator,
        settings: &Settings,
    ) -> Box<Failure> {
        let notice = mismatch
            .advice
            .into_iter()
            .fold(Notice::new(mismatch.message), Notice::advise);
        let message = notice.worded(settings.wording.unwrap_or(Remedy::as_key));
        let mut failure = Failure::at(&self.scenario.file, at, message);
        failure.diff = mismatch.diff;
        failure.situation = Some(emulator.situation());
        let memory = emulator.machine().basic_memory();
        let line = emulator
            .current_line()
            .and_then(|number| program::line(&memory, number));
        failure.basic_line = line.map(|line| {
            let listing = emulator.listing();
            let shown = match listing.place(line.number).zip(listing.written(line.number)) {
                Some((place, written)) => format!("{place}  {written}"),
                None => format!("{:>5} {}", line.number, line.text()),
            };
            (line.number, shown)
        });
        failure.screen = Some(emulator.screen());
        failure.notes = emulator
            .source()
            .map(|source| source.notes.iter().map(ToString::to_string).collect())
            .unwrap_or_default();
        let Some(folder) = &settings.failures else {
            return failure;
        };
        let pictures = match mismatch.pictures.map(|pair| *pair) {
            Some([expected, found]) => {
                let difference = pictures::difference(&expected, &found);
                [Some(expected), Some(found), difference]
            }
            None => [None, Some(emulator.picture(Border::Normal)), None],
        };
        for (path, picture) in self.picture_paths(folder).into_iter().zip(pictures) {
            match picture.map(|picture| Files::disk().store(&path, &encode_png(&picture))) {
                Some(Ok(())) => failure.pictures.push(shown(&path)),
                Some(Err(error)) => failure.notes.push(error.to_string()),
                None => {}
            }
        }
        failure
    }

    /// An earlier run's pictures would be taken for this one's.
    fn remove_old_pictures(&self, settings: &Settings) {
        if let Some(folder) = settings
            .failures
            .as_ref()
            .filter(|folder| Files::disk().exists(folder))
        {
            for path in self.picture_paths(folder) {
                let _ = Files::disk().remove(&path);
            }
        }
    }

    /// The checksum keeps apart names that are the same once they are fit for a file.
    fn picture_paths(&self, folder: &Path) -> [PathBuf; 3] {
        const LONGEST_STEM: usize = 80;
        let name = self.name.replacen(".toml", "", 1);
        let words: Vec<_> = name
            .split(|character: char| !character.is_ascii_alphanumeric())
            .filter(|word| !word.is_empty())
            .collect();
        let stem = words.join("-");
        let stem = stem[stem.len().saturating_sub(LONGEST_STEM)..].trim_start_matches('-');
        let checksum = crc32fast::hash(self.name.as_bytes());
        PICTURE_KINDS.map(|kind| folder.join(format!("{stem}-{checksum:08x}.{kind}.png")))
    }
}
