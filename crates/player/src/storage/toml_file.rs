//! What `settings.toml` and `library.toml` share: reading them, and saying where a fault is.

use std::io::ErrorKind;
use std::ops::Range;
use std::path::Path;

use toml_edit::{Document, Item, Value};
use zeddy_basic::text;
use zeddy_session::settings::{FrontEnd, Setting, SettingKey};

use crate::host::Host;

const MAX_FILE_BYTES: u64 = 1 << 20;

/// A file that does not exist is empty.
pub(crate) fn read(host: &dyn Host, path: &Path) -> Result<String, String> {
    let fail = |problem: &dyn std::fmt::Display| format!("{}: {problem}", path.display());
    let bytes = match host.files().read(path, MAX_FILE_BYTES) {
        Ok(bytes) if bytes.len() as u64 == MAX_FILE_BYTES => {
            return Err(fail(&"this is too big to be settings"));
        }
        Err(error) if error.kind() != ErrorKind::NotFound => return Err(fail(&error)),
        bytes => bytes.unwrap_or_default(),
    };
    if !bytes.is_empty() && !text::is_text(&bytes) {
        return Err(fail(&"this is not UTF-8 text"));
    }
    Ok(text::decode(&bytes))
}

pub(crate) fn parse(path: &Path, text: &str) -> Result<Document<String>, String> {
    Document::parse(text.to_owned()).map_err(|error| {
        let place = place(path, text, error.span());
        format!("{place}: {}", error.message().trim())
    })
}

pub(crate) fn place(path: &Path, text: &str, span: Option<Range<usize>>) -> String {
    let before = text.bytes().take(span.map_or(0, |span| span.start));
    let line = before.filter(|&byte| byte == b'\n').count() + 1;
    format!("{}:{line}", path.display())
}

/// The setting on one line of a file.
pub(crate) fn setting(file: FrontEnd, name: &str, item: &Item) -> Result<Setting, String> {
    let key = SettingKey::named(file, name).ok_or_else(|| {
        let mut names = Vec::from_iter(SettingKey::offered_by(file).map(|(_, name)| name));
        let last = names.pop().unwrap_or_default();
        format!(
            "there is no setting `{name}`; there are {} and {last}",
            names.join(", ")
        )
    })?;
    match item.as_value() {
        // This is how the library says that a setting is to suit the program.
        Some(Value::String(text)) if file == FrontEnd::Library && text.value().is_empty() => {
            Ok(key.default_value())
        }
        Some(Value::String(text)) => key.parse(text.value()),
        Some(Value::Array(words)) if key.row().form.is_list() => {
            words.iter().try_fold(key.default_value(), |list, word| {
                let word = word
                    .as_str()
                    .ok_or(format!("`{name}` is a list of texts in quotes"))?;
                Ok(list.and(key.parse(word)?))
            })
        }
        Some(Value::Integer(number)) => key.parse(number.value().to_string()),
        Some(Value::Float(number)) => key.parse(number.value().to_string()),
        Some(Value::Boolean(switch)) => key.parse(switch.value().to_string()),
        _ => Err(format!(
            "`{name}` is a list or a table; a setting is one line, such as `{name} = {}`",
            value(key.row().example)
        )),
    }
}

/// A word as a person would write it: in quotes, unless it is a switch or a whole number.
pub(crate) fn value(word: &str) -> Value {
    let bare = word.parse::<Value>().ok();
    (bare.filter(|value| value.is_bool() || value.is_integer())).unwrap_or_else(|| word.into())
}
