//! Remedies as the keys of a launch request.

use serde_json::{Value, json};
use zeddy_session::Remedy;
use zeddy_session::settings::{Setting, SettingKey};

/// An editor's [`Wording`](zeddy_session::Wording).
pub fn as_launch_key(remedy: &Remedy) -> Option<String> {
    let entry = |setting: &Setting| {
        let (key, text) = (setting.key(), setting.to_string());
        let value = match setting.is_bare() {
            true => text.parse().ok()?,
            false => Value::from(text),
        };
        Some(format!("{}: {value}", name(key)?))
    };
    Some(match remedy {
        Remedy::Set(settings) => {
            let entries: Option<Vec<_>> = settings.iter().map(entry).collect();
            entries?.join(", ")
        }
        Remedy::Choose(key) | Remedy::Change(key) | Remedy::Unset(key) => name(*key)?,
        Remedy::Fit(addon) => format!("{}: {}", name(SettingKey::Addons)?, json!(addon.name())),
        Remedy::LimitFrames => "\"frames\"".into(),
        Remedy::SaveState => "\"saveState\"".into(),
        Remedy::AddSymbols => "\"symbols\"".into(),
        Remedy::Convert(_) | Remedy::List | Remedy::Force | Remedy::UpdateSnapshots => return None,
    })
}

/// A launch takes the command line's options, in camel case.
fn name(key: SettingKey) -> Option<String> {
    let mut words = key.row().flag?.name.split('-');
    let first = words.next()?.to_owned();
    let name = words.fold(first, |name, word| {
        name + &word[..1].to_ascii_uppercase() + &word[1..]
    });
    // That key is the file to run.
    (name != "program").then(|| json!(name).to_string())
}
