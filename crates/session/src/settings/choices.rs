//! The settings that one place gives, and which place comes first.

use std::collections::BTreeMap;

use super::row::FrontEnd;
use super::table::{Setting, SettingKey, Settings};

/// Some settings, such as those of a command line, a tag or one program.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Choices(BTreeMap<SettingKey, Setting>);

impl Choices {
    /// What is in force: a flag, or else the program's own choice, or else the default.
    pub fn resolve(flags: &Self, program: &Self, defaults: &Settings) -> Settings {
        let mut settings = defaults.clone();
        for setting in program.iter().chain(flags.iter()) {
            settings.set(setting.clone());
        }
        settings
    }

    /// [`Self::resolve`] where no program has choices of its own.
    pub fn over(&self, defaults: &Settings) -> Settings {
        Self::resolve(self, &Self::default(), defaults)
    }

    /// The settings among a tag's attributes, and what is wrong with any of them.
    pub fn of_tag(attributes: &[(String, String)]) -> (Self, Vec<String>) {
        let (mut choices, mut problems) = (Self::default(), Vec::new());
        for (name, text) in attributes {
            let Some(key) = SettingKey::named(FrontEnd::Tag, name) else {
                continue;
            };
            // In HTML, a switch with no value is on.
            let bare = key.switched(true).filter(|_| text.is_empty());
            match bare.map_or_else(|| key.parse(text), Ok) {
                Ok(setting) => choices.add(setting),
                Err(problem) => problems.push(format!("{name}=\"{text}\": {problem}")),
            }
        }
        (choices, problems)
    }

    pub fn get(&self, key: SettingKey) -> Option<&Setting> {
        self.0.get(&key)
    }

    /// In the table's order.
    pub fn iter(&self) -> impl Iterator<Item = &Setting> {
        self.0.values()
    }

    /// Adds to a list, and replaces any other value.
    pub fn add(&mut self, setting: Setting) {
        let setting = match self.remove(setting.key()) {
            Some(earlier) => earlier.and(setting),
            None => setting,
        };
        self.0.insert(setting.key(), setting);
    }

    /// Adds a setting, unless it has been given.
    pub fn add_default(&mut self, setting: Setting) {
        self.0.entry(setting.key()).or_insert(setting);
    }

    pub fn remove(&mut self, key: SettingKey) -> Option<Setting> {
        self.0.remove(&key)
    }
}

impl FromIterator<Setting> for Choices {
    fn from_iter<I: IntoIterator<Item = Setting>>(settings: I) -> Self {
        let mut choices = Self::default();
        settings.into_iter().for_each(|it| choices.add(it));
        choices
    }
}
