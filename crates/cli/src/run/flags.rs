//! The flags that are settings, made from the table.

use std::marker::PhantomData;

use clap::builder::{
    OsStringValueParser, PathBufValueParser, PossibleValuesParser, TypedValueParser,
};
use clap::{Arg, ArgAction, ArgMatches, Command, ValueHint};
use zeddy_session::settings::{Choices, Form, Group, Setting, SettingKey, Settings};
use zeddy_session::{Options, StartChoice};

const NO_START: &str = "no-start";

/// Which of the table's flags a command has.
pub(crate) trait FlagSet {
    /// It has `--state` too, which leaves no choice in some of them.
    const HAS_STATE: bool = false;

    fn has(key: SettingKey) -> bool;
}

pub(crate) struct Flags<S>(Choices, PhantomData<S>);

impl<S> Flags<S> {
    /// The settings that they give, with the ROM that the environment names.
    pub(crate) fn choices(&self) -> Choices {
        let mut choices = self.0.clone();
        if let Some(rom) = std::env::var_os("ZEDDY_ROM").filter(|path| !path.is_empty()) {
            choices.add_default(Setting::Rom(Some(rom.into())));
        }
        choices
    }

    pub(crate) fn settings(&self) -> Settings {
        self.choices().over(&Settings::default())
    }

    pub(crate) fn options(&self) -> Options {
        let mut options = Options::default();
        self.settings().configure(&mut options);
        options
    }
}

fn keys<S: FlagSet>() -> impl Iterator<Item = SettingKey> {
    SettingKey::ALL.iter().copied().filter(|&key| S::has(key))
}

impl<S: FlagSet> clap::Args for Flags<S> {
    fn augment_args(mut command: Command) -> Command {
        for (key, flag) in keys::<S>().filter_map(|key| Some((key, flag(key)?))) {
            let state = (S::HAS_STATE && key.row().is_in_state).then_some("state");
            command = command.arg(flag.conflicts_with_all(state));
            if key == SettingKey::Start {
                command = command.arg(no_start().conflicts_with_all(state));
            }
        }
        command
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl<S: FlagSet> clap::FromArgMatches for Flags<S> {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let rows = keys::<S>().map(|key| key.row());
        let given = (rows.filter(|row| row.flag.is_some()))
            .flat_map(|row| matches.get_many::<Setting>(row.name).into_iter().flatten());
        let no_start = matches
            .get_flag(NO_START)
            .then_some(Setting::Start(StartChoice::Never));
        Ok(Self(given.cloned().chain(no_start).collect(), PhantomData))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        *self = Self::from_arg_matches(matches)?;
        Ok(())
    }
}

fn flag(key: SettingKey) -> Option<Arg> {
    let row = key.row();
    let flag = row.flag?;
    let mut arg = Arg::new(row.name)
        .long(flag.name)
        .value_name(flag.placeholder)
        .help(row.help.into_owned())
        .help_heading(heading(flag.group));
    if row.form.is_switch() {
        arg = arg
            .num_args(0..=1)
            .require_equals(true)
            .default_missing_value("true");
    }
    if row.form.is_list() {
        arg = arg.action(ArgAction::Append);
    }
    Some(match row.form {
        Form::Switch => arg
            .value_parser(
                PossibleValuesParser::new(["true", "false"]).try_map(move |it| key.parse(it)),
            )
            .hide_possible_values(true),
        Form::Path | Form::Paths => arg
            .value_parser(PathBufValueParser::new().try_map(move |it| key.parse(it)))
            .value_hint(ValueHint::AnyPath),
        _ => arg.value_parser(OsStringValueParser::new().try_map(move |it| key.parse(it))),
    })
}

fn no_start() -> Arg {
    Arg::new(NO_START)
        .long(NO_START)
        .action(ArgAction::SetTrue)
        .help("Load the program without starting it")
        .help_heading(heading(Group::Loading))
        .overrides_with(SettingKey::Start.row().name)
}

fn heading(group: Group) -> &'static str {
    match group {
        Group::Machine => "Machine",
        Group::Loading => "Loading",
        Group::Running => "Running",
        Group::AddonsAndSound => "Add-ons and sound",
        Group::Window => "Window",
    }
}
