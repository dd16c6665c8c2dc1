//! The settings file.

use std::io::ErrorKind;
use std::ops::Range;
use std::path::Path;

use toml_edit::{Document, Item, Value};
use zeddy_basic::text;

use super::Settings;
use crate::host::Host;

const LONGEST_FILE_BYTES: u64 = 1 << 20;

impl Settings {
    /// The settings, and what is wrong with their file. A wrong line does not spoil the others.
    pub fn read(host: &dyn Host) -> (Self, Vec<String>) {
        let mut settings = Self::default();
        let document = match read_document(host, &host.settings_file()) {
            Ok(document) => document,
            Err(problem) => {
                return (
                    settings,
                    vec![format!(
                        "{problem}; mend or delete the file, whose settings are not used"
                    )],
                );
            }
        };
        let mut problems = Vec::new();
        for (name, item) in document.iter() {
            if let Err(problem) =
                text_of(name, item).and_then(|text| settings.set(name, Some(&text)))
            {
                let span = document.key(name).and_then(|key| key.span());
                problems.push(format!(
                    "{}: {problem}",
                    place(&host.settings_file(), document.raw(), span)
                ));
            }
        }
        if let (Some(rom), Some(folder)) = (&mut settings.rom, host.settings_file().parent()) {
            *rom = folder.join(&rom);
        }
        (settings, problems)
    }

    /// Changes one line of the file, and keeps the user's comments and other lines as they are.
    pub(crate) fn remember(host: &dyn Host, name: &str, text: Option<&str>) -> Result<(), String> {
        let mut document = read_document(host, &host.settings_file())?.into_mut();
        if let Some(text) = text {
            let bare = text
                .parse::<Value>()
                .ok()
                .filter(|value| value.is_bool() || value.is_integer());
            let mut value = bare.unwrap_or_else(|| text.into());
            if let Some(old) = document.get(name).and_then(Item::as_value) {
                *value.decor_mut() = old.decor().clone();
            }
            document[name] = Item::Value(value);
        } else {
            document.remove(name);
        }
        host.files()
            .store(&host.settings_file(), document.to_string().as_bytes())
            .map_err(|error| error.to_string())
    }
}

/// A TOML file of ours. One that does not exist is empty.
pub fn read_document(host: &dyn Host, path: &Path) -> Result<Document<String>, String> {
    let fail = |problem: &dyn std::fmt::Display| format!("{}: {problem}", path.display());
    let bytes = match host.files().read(path, LONGEST_FILE_BYTES) {
        Ok(bytes) if bytes.len() as u64 == LONGEST_FILE_BYTES => {
            return Err(fail(&"this is too big to be settings"));
        }
        Err(error) if error.kind() != ErrorKind::NotFound => return Err(fail(&error)),
        bytes => bytes.unwrap_or_default(),
    };
    if !bytes.is_empty() && !text::is_text(&bytes) {
        return Err(fail(&"this is not UTF-8 text"));
    }
    let text = text::decode(&bytes);
    Document::parse(text.clone()).map_err(|error| {
        let place = place(path, &text, error.span());
        format!("{place}: {}", error.message().trim())
    })
}

pub fn place(path: &Path, text: &str, span: Option<Range<usize>>) -> String {
    let before = text.bytes().take(span.map_or(0, |span| span.start));
    let line = before.filter(|&byte| byte == b'\n').count() + 1;
    format!("{}:{line}", path.display())
}

pub fn text_of(name: &str, item: &Item) -> Result<String, String> {
    match item.as_value() {
        Some(Value::String(text)) => Ok(text.value().clone()),
        Some(Value::Integer(number)) => Ok(number.value().to_string()),
        Some(Value::Float(number)) => Ok(number.value().to_string()),
        Some(Value::Boolean(switch)) => Ok(switch.value().to_string()),
        _ => Err(format!(
            "`{name}` is a list or a table; a setting is one line, such as `scale = 3`"
        )),
    }
}
