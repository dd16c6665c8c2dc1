//! What the user can do about a notice.

use zeddy_addons::Addon;
use zeddy_machine::Ram;

use crate::settings::{FrontEnd, Setting, SettingKey};

/// Something that the user can do, which each front end puts in its own terms.
#[derive(Clone, Debug, PartialEq)]
pub enum Remedy {
    /// Give these settings these values, together.
    Set(Vec<Setting>),
    /// Give this setting a value that only the user knows, such as a file of theirs.
    Choose(SettingKey),
    /// Change this setting, in the way that the words round it describe.
    Change(SettingKey),
    /// Go back to this setting's default.
    Unset(SettingKey),
    /// Have this add-on from the start.
    Fit(Addon),
    /// End the run after some number of frames.
    LimitFrames,
    /// Save the machine as a state.
    SaveState,
    /// Write the tape again, as a machine with this RAM would save it.
    Convert(Ram),
    /// Print the program's listing.
    List,
    /// Name a file of symbols.
    AddSymbols,
    /// Take what a scenario found as what it expects.
    UpdateSnapshots,
    /// Let an output replace a file of another kind.
    Force,
}

/// How a front end names a remedy in a sentence. It gives nothing for one that it does not offer.
pub type Wording = fn(&Remedy) -> Option<String>;

impl Remedy {
    pub fn set(setting: Setting) -> Self {
        Self::Set(vec![setting])
    }

    /// The settings that it is about.
    pub fn keys(&self) -> Vec<SettingKey> {
        match self {
            Self::Set(settings) => settings.iter().map(Setting::key).collect(),
            Self::Choose(key) | Self::Change(key) | Self::Unset(key) => vec![*key],
            Self::Fit(_) => vec![SettingKey::Addons],
            _ => Vec::new(),
        }
    }

    /// The [`Wording`] of a scenario's keys. It is also how a notice is displayed by default.
    pub fn as_key(&self) -> Option<String> {
        let name = |key: SettingKey| key.row().name_in(FrontEnd::Scenario);
        let entry = |setting: &Setting| {
            let (name, value) = (name(setting.key())?, setting.to_string());
            Some(match setting.is_bare() {
                true => format!("`{name} = {value}`"),
                false => format!("`{name} = {value:?}`"),
            })
        };
        match self {
            Self::Set(settings) => {
                let entries: Option<Vec<_>> = settings.iter().map(entry).collect();
                Some(entries?.join(" and "))
            }
            Self::Choose(key) | Self::Change(key) | Self::Unset(key) => {
                Some(format!("`{}`", name(*key)?))
            }
            Self::Fit(addon) => Some(format!("`addons = [{:?}]`", addon.name())),
            Self::AddSymbols => Some("`symbols`".into()),
            _ => None,
        }
    }
}
