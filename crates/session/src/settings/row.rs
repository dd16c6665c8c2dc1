//! What the table says of a setting, apart from its type.

use std::borrow::Cow;

/// A place where settings are given.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FrontEnd {
    /// The command line, and an editor's launch request, which takes the same options.
    Flags,
    Scenario,
    /// `settings.toml`, for every program.
    SettingsFile,
    /// `library.toml`, for one program.
    Library,
    /// The attributes of `<zeddy-player>`.
    Tag,
}

/// The shape of a value, for the front ends whose syntax has types.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    Switch,
    SwitchOrLine,
    Number,
    Word,
    /// It can be given several times, and the values add up.
    Words,
    Path,
    /// It can be given several times, and the values add up.
    Paths,
}

impl Form {
    /// Whether its name alone means `true`.
    pub fn is_switch(self) -> bool {
        matches!(self, Self::Switch | Self::SwitchOrLine)
    }

    pub fn is_list(self) -> bool {
        matches!(self, Self::Words | Self::Paths)
    }

    pub fn is_path(self) -> bool {
        matches!(self, Self::Path | Self::Paths)
    }
}

/// The part of the help that a setting is in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Group {
    Machine,
    Loading,
    Running,
    AddonsAndSound,
    Window,
}

/// How the command line offers a setting.
#[derive(Clone, Copy, Debug)]
pub struct Flag {
    /// Without its dashes.
    pub name: &'static str,
    /// What stands for its value in the help.
    pub placeholder: &'static str,
    pub group: Group,
}

#[derive(Clone, Debug)]
pub struct Row {
    pub name: &'static str,
    pub form: Form,
    /// A value other than the default, for messages and tests.
    pub example: &'static str,
    pub help: Cow<'static, str>,
    pub flag: Option<Flag>,
    /// Whether a change takes effect only on a new machine.
    pub needs_launch: bool,
    /// Whether a saved state has settled it already.
    pub is_in_state: bool,
    scope: &'static [FrontEnd],
}

impl Row {
    pub fn is_offered_by(&self, front_end: FrontEnd) -> bool {
        self.name_in(front_end).is_some()
    }

    /// What a front end calls it, if it offers it.
    pub fn name_in(&self, front_end: FrontEnd) -> Option<Cow<'static, str>> {
        match front_end {
            FrontEnd::Flags => self.flag.map(|flag| flag.name.into()),
            _ if !self.scope.contains(&front_end) => None,
            FrontEnd::Scenario => Some(self.name.replace('-', "_").into()),
            _ => Some(self.name.into()),
        }
    }

    pub(super) fn new(name: &'static str, form: Form, example: &'static str) -> Self {
        Self {
            name,
            form,
            example,
            help: "".into(),
            flag: None,
            needs_launch: false,
            is_in_state: false,
            scope: &[],
        }
    }

    pub(super) fn help(mut self, help: impl Into<Cow<'static, str>>) -> Self {
        self.help = help.into();
        self
    }

    pub(super) fn flag(self, placeholder: &'static str, group: Group) -> Self {
        let name = self.name;
        self.flag_named(name, placeholder, group)
    }

    pub(super) fn flag_named(
        mut self,
        name: &'static str,
        placeholder: &'static str,
        group: Group,
    ) -> Self {
        self.flag = Some(Flag {
            name,
            placeholder,
            group,
        });
        self
    }

    /// The front ends that offer it, other than [`FrontEnd::Flags`].
    pub(super) fn scope(mut self, scope: &'static [FrontEnd]) -> Self {
        self.scope = scope;
        self
    }

    pub(super) fn needs_launch(mut self) -> Self {
        self.needs_launch = true;
        self
    }

    pub(super) fn in_state(mut self) -> Self {
        self.is_in_state = true;
        self
    }
}
