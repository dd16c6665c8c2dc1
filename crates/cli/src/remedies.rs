//! Remedies as flags.

use zeddy_addons::Addon;
use zeddy_session::Remedy;
use zeddy_session::settings::{Setting, SettingKey};

/// The command line's [`Wording`](zeddy_session::Wording).
pub fn as_flag(remedy: &Remedy) -> Option<String> {
    let flag = |key: SettingKey| Some(format!("--{}", key.row().flag?.name));
    let with_value = |setting: &Setting| {
        let (key, flag) = (setting.key(), flag(setting.key())?);
        Some(match key.switched(true) {
            Some(on) if on == *setting => flag,
            Some(_) => format!("{flag}={setting}"),
            None => format!("{flag} {setting}"),
        })
    };
    Some(match remedy {
        Remedy::Set(settings) => {
            let flags: Option<Vec<_>> = settings.iter().map(with_value).collect();
            flags?.join(" ")
        }
        Remedy::Choose(key) => format!("{} {}", flag(*key)?, key.row().flag?.placeholder),
        Remedy::Unset(SettingKey::Rom) => "--rom and ZEDDY_ROM".into(),
        Remedy::Change(key) | Remedy::Unset(key) => flag(*key)?,
        Remedy::Fit(Addon::Printer) => "--printer FILE.png".into(),
        Remedy::Fit(addon) => format!("{} {}", flag(SettingKey::Addons)?, addon.name()),
        Remedy::LimitFrames => "--frames".into(),
        Remedy::SaveState => "--save-state".into(),
        Remedy::Convert(ram) => format!("`zeddy convert --ram {ram}`"),
        Remedy::List => "`zeddy list`".into(),
        Remedy::AddSymbols => "--symbols FILE".into(),
        Remedy::Force => "--force".into(),
        Remedy::UpdateSnapshots => "--update".into(),
    })
}
