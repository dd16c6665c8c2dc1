//! `settings.toml`: the user's defaults for every program.

use toml_edit::Item;
use zeddy_session::Notice;
use zeddy_session::settings::{FrontEnd, Setting, Settings};

use crate::host::Host;
use crate::storage::toml_file;

/// The settings, and what is wrong with their file. A wrong line does not spoil the others.
pub fn read_settings(host: &dyn Host) -> (Settings, Vec<String>) {
    let (path, mut settings, mut problems) =
        (host.settings_file(), Settings::default(), Vec::new());
    let document = match toml_file::read(host, &path).and_then(|it| toml_file::parse(&path, &it)) {
        Ok(document) => document,
        Err(problem) => {
            let problem =
                format!("{problem}; mend or delete the file, whose settings are not used");
            return (settings, vec![problem]);
        }
    };
    for (name, item) in document.iter() {
        match toml_file::setting(FrontEnd::SettingsFile, name, item) {
            Ok(mut setting) => {
                for file in setting.paths_mut() {
                    *file = path.parent().unwrap_or(&path).join(&file);
                }
                settings.set(setting);
            }
            Err(problem) => {
                let span = document.key(name).and_then(|key| key.span());
                let place = toml_file::place(&path, document.raw(), span);
                problems.push(format!("{place}: {problem}"));
            }
        }
    }
    (settings, problems)
}

/// Changes one line of the file, and keeps the user's comments and other lines as they are.
pub(crate) fn remember(host: &dyn Host, setting: &Setting) -> Result<(), Notice> {
    let Some(name) = setting.key().row().name_in(FrontEnd::SettingsFile) else {
        return Ok(());
    };
    let path = host.settings_file();
    let mut document = toml_file::parse(&path, &toml_file::read(host, &path)?)?.into_mut();
    if setting.words().is_empty() {
        document.remove(&name);
    } else {
        let mut value = toml_file::value(&setting.to_string());
        if let Some(old) = document.get(&name).and_then(Item::as_value) {
            *value.decor_mut() = old.decor().clone();
        }
        document[&*name] = Item::Value(value);
    }
    Ok(host.files().store(&path, document.to_string().as_bytes())?)
}
