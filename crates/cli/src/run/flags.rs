//! The flags of `zeddy run` that are settings, made from the table.

use clap::builder::{
    OsStringValueParser, PathBufValueParser, PossibleValuesParser, TypedValueParser,
};
use clap::{Arg, ArgAction, ArgMatches, Command, ValueHint};
use zeddy_session::StartChoice;
use zeddy_session::settings::{Choices, Form, Group, Setting, SettingKey};

const NO_START: &str = "no-start";

pub struct Flags(pub Choices);

impl clap::Args for Flags {
    fn augment_args(mut command: Command) -> Command {
        for (key, flag) in SettingKey::ALL
            .iter()
            .filter_map(|&key| Some((key, flag(key)?)))
        {
            command = command.arg(flag);
            if key == SettingKey::Start {
                command = command.arg(no_start());
            }
        }
        command
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl clap::FromArgMatches for Flags {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let rows = SettingKey::ALL.iter().map(|key| key.row());
        let given = (rows.filter(|row| row.flag.is_some()))
            .flat_map(|row| matches.get_many::<Setting>(row.name).into_iter().flatten());
        let no_start = matches
            .get_flag(NO_START)
            .then_some(Setting::Start(StartChoice::Never));
        Ok(Self(given.cloned().chain(no_start).collect()))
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
        .help_heading(heading(flag.group))
        .conflicts_with_all(row.is_in_state.then_some("state"));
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
        .conflicts_with("state")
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
