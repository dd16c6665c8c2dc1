//! A scenario's settings, by the table that every front end shares.

use std::borrow::Cow;
use std::sync::LazyLock;

use zeddy_session::Options;
use zeddy_session::settings::{Form, FrontEnd, Setting, SettingKey, Settings};

use super::node::{Node, Result};
use crate::scenario::Scenario;

/// What both a file and each `[[scenario]]` in it may say, besides settings.
const OWN_KEYS: [&str; 6] = ["name", "program", "listing", "symbols", "allow", "step"];

/// Worked out once, since a file may have thousands of scenarios.
static KEYS: LazyLock<Vec<(SettingKey, Cow<str>)>> =
    LazyLock::new(|| SettingKey::offered_by(FrontEnd::Scenario).collect());

/// All that can stand above the first step.
pub(super) fn keys() -> impl Iterator<Item = &'static str> {
    OWN_KEYS
        .into_iter()
        .chain(KEYS.iter().map(|(_, name)| &**name))
}

/// Puts the entry in the scenario, if it is a setting. A list of ROMs, models, RAM sizes or seeds
/// makes a variant for each.
pub(super) fn read(node: Node, scenario: &mut Scenario) -> Result<()> {
    let Some(&(key, _)) = KEYS.iter().find(|(_, name)| name == node.key) else {
        return Ok(());
    };
    match key {
        // Two of its names are no files, so what each means is settled when it runs.
        SettingKey::Rom => scenario.roms = node.each(|node| node.string().map(Into::into))?,
        SettingKey::Model => scenario.models = variants(key, node, |it| it.model)?,
        SettingKey::Ram => scenario.rams = variants(key, node, |it| it.ram)?,
        SettingKey::Seed => scenario.seeds = node.each(seeds)?.concat().into(),
        // No program could make room under a lower one, so the fault is this line's.
        SettingKey::Ramtop => match value(key, node)? {
            Setting::Ramtop(Some(address)) if address < Options::LOWEST_RAMTOP => {
                let (least, most) = (Options::LOWEST_RAMTOP, u16::MAX);
                return Err(node.must_be(format!("a whole number from {least} to {most}")));
            }
            setting => setting.configure(&mut scenario.options),
        },
        _ => {
            let values = match key.row().form.is_list() {
                true => node.each(|node| value(key, node))?,
                false => vec![value(key, node)?],
            };
            let mut setting = values
                .into_iter()
                .reduce(Setting::and)
                .expect("no list is empty");
            for path in setting.paths_mut() {
                *path = scenario.file.resolve(&path.to_string_lossy());
                // The scenario's own folder may be the empty path.
                if path.as_os_str().is_empty() {
                    *path = ".".into();
                }
            }
            setting.configure(&mut scenario.options);
            // A test leaves its card as it found it.
            scenario.options.card_is_scratch |= key == SettingKey::Card;
        }
    }
    Ok(())
}

fn variants<T>(key: SettingKey, node: Node, field: fn(Settings) -> Option<T>) -> Result<Vec<T>> {
    let values = node.each(|node| {
        let mut settings = Settings::default();
        settings.set(value(key, node)?);
        Ok(field(settings))
    })?;
    Ok(values.into_iter().flatten().collect())
}

fn value(key: SettingKey, node: Node) -> Result<Setting> {
    let word = match (key.row().form, node.value().as_bool()) {
        (Form::Switch, _) | (Form::SwitchOrLine, Some(_)) => node.boolean()?.to_string(),
        (Form::SwitchOrLine, None) => {
            (node.word()).map_err(|_| node.must_be("true, false, \"run\" or a line"))?
        }
        (Form::Number, _) => node.word().map_err(|_| node.must_be("a whole number"))?,
        (Form::Word, _) => node.word()?,
        (Form::Words | Form::Path | Form::Paths, _) => node.string()?.into(),
    };
    key.parse(word).map_err(|problem| node.problem(problem))
}

fn seeds(node: Node) -> Result<Vec<u16>> {
    if !node.value().is_table() {
        return variants(SettingKey::Seed, node, |it| it.seed);
    }
    let table = node.table(&["from", "to"])?;
    let from = table.require("from")?.integer(0..=u16::MAX)?;
    Ok((from..=table.require("to")?.integer(from..=u16::MAX)?).collect())
}
