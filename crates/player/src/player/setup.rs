//! How a watched run begins, in any host.

use std::path::PathBuf;

use zeddy_fifteen::solver::Hints;
use zeddy_session::settings::{Choices, SettingKey, Settings};
use zeddy_session::{Error, Notice, Options, read_firmware};

use crate::host::Host;
use crate::storage::settings_file::read_settings;
use crate::storage::shelf::Shelf;

#[derive(Default)]
pub struct Setup {
    /// What the command line or the tag gave. These come before a program's own choices.
    pub flags: Choices,
    /// What holds where neither says otherwise.
    pub saved: Settings,
    /// A file to load again whenever it changes.
    pub watch: Option<PathBuf>,
    /// What has gone wrong already, and is to be shown.
    pub problems: Vec<Notice>,
    /// The Fifteen coach's solver.
    pub hints: Hints,
}

impl Setup {
    /// With the user's saved settings wherever the flags leave a choice.
    pub fn new(host: &dyn Host, flags: Choices) -> Self {
        let (mut saved, problems) = read_settings(host);
        saved.save_dir.get_or_insert_with(|| host.save_folder());
        Self {
            flags,
            saved,
            problems: problems.into_iter().map(Notice::new).collect(),
            ..Self::default()
        }
    }

    /// Makes the first machine by `launch`, with any ROM that it needs from the shelf. A setting
    /// from another day must not lock the user out, so if that fails it is tried without the saved
    /// memory, and then with nothing saved.
    pub fn launch<T>(
        &mut self,
        host: &dyn Host,
        launch: impl Fn(Options) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let shelf = Shelf::open(host);
        let launch_with = |saved: &Settings| {
            let mut options = Options::default();
            options.files = host.files().clone();
            options.load_dir = Some(".".into());
            self.flags.over(saved).configure(&mut options);
            // A ROM that a flag names is meant, and one that can't be read is to be reported.
            match self.flags.get(SettingKey::Rom).is_none() && read_firmware(&options).is_ok() {
                true => shelf.launch(&options, |options| launch(options.clone())),
                false => launch(options),
            }
        };
        let error = match launch_with(&self.saved) {
            Ok(launched) => return Ok(launched),
            Err(error) => error,
        };
        let mut saved = self.saved.clone();
        let fallbacks = [
            ("RAM size", &[SettingKey::Ram, SettingKey::Ramtop][..]),
            ("ROM", &[SettingKey::Rom]),
            ("machine", SettingKey::ALL),
        ];
        for (what, keys) in fallbacks {
            let tried = self.flags.over(&saved);
            let keys = keys.iter().filter(|key| key.row().needs_launch);
            keys.for_each(|key| saved.set(key.default_value()));
            if self.flags.over(&saved) != tried
                && let Ok(launched) = launch_with(&saved)
            {
                let cause = Notice::from(error).without_advice();
                self.problems
                    .push(cause.after(format!("the {what} in your settings was not used: ")));
                return Ok(launched);
            }
        }
        Err(error)
    }
}
