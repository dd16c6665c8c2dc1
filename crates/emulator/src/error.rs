//! What can go wrong, with its remedies as the library's methods.

use std::fmt;

use zeddy_session::settings::{Setting, SettingKey};
use zeddy_session::{self as session, Remedy};

/// The kinds of [`Error`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// A program, ROM or other file could not be read, used or written.
    File,
    /// An option, a key's name or text to be typed makes no sense.
    Argument,
    /// BASIC refused a reply to INPUT. The reply has been rubbed out, and INPUT still waits.
    RefusedReply,
    /// The program did not get there within the time allowed.
    Timeout,
    /// The program ended, or came to an INPUT, before it got there.
    Stopped,
    /// The program reset the machine.
    Reset,
    /// The program depends on parts of Sinclair's ROM that zeddy's firmware does not have.
    NeedsOriginalRom,
    /// The program calls the ROM of an add-on that is not fitted.
    NeedsHardware,
}

/// An error, with a message that says where, what, and how to fix it.
#[derive(Clone)]
pub struct Error {
    kind: ErrorKind,
    message: String,
}

impl Error {
    /// Which kind of error this is.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    pub(crate) fn argument(message: String) -> Self {
        let kind = ErrorKind::Argument;
        Self { kind, message }
    }

    pub(crate) fn of(error: session::Error) -> Self {
        use session::ErrorKind::*;
        let kind = match error.kind() {
            File => ErrorKind::File,
            Argument => ErrorKind::Argument,
            RefusedReply => ErrorKind::RefusedReply,
            Timeout => ErrorKind::Timeout,
            Stopped | Interrupted => ErrorKind::Stopped,
            Reset => ErrorKind::Reset,
            NeedsOriginalRom => ErrorKind::NeedsOriginalRom,
            NeedsHardware => ErrorKind::NeedsHardware,
        };
        let message = error.notice().worded(as_method);
        Self { kind, message }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.message)
    }
}

/// A failed test shows its error with `Debug`, so that is as readable as `Display`.
impl fmt::Debug for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{:?}: {}", self.kind, self.message)
    }
}

impl std::error::Error for Error {}

fn as_method(remedy: &Remedy) -> Option<String> {
    let call = |setting: &Setting| {
        let argument = match setting {
            Setting::Model(Some(model)) => format!("Model::{model:?}"),
            Setting::Ram(Some(ram)) => format!("Ram::{ram:?}"),
            _ if setting.to_string().parse::<u32>().is_ok() => setting.to_string(),
            _ => format!("{:?}", setting.to_string()),
        };
        Some(format!("{}({argument})", method_for(setting.key())?))
    };
    let method = match remedy {
        Remedy::Set(settings) => Option::<Vec<_>>::from_iter(settings.iter().map(call))?.join("."),
        Remedy::Choose(key) | Remedy::Change(key) | Remedy::Unset(key) => method_for(*key)?,
        Remedy::Fit(addon) => format!("addons({:?})", addon.name()),
        Remedy::SaveState => return Some("`Emulator::save_state`".into()),
        _ => return None,
    };
    Some(format!("`Options::{method}`"))
}

/// The method of [`Options`](crate::Options) that gives a setting, if one does.
fn method_for(key: SettingKey) -> Option<String> {
    use SettingKey::*;
    match key {
        Model | Ram | Ramtop | Rom | Addons | Seed | Dialect | SaveDir | BoardRom | Card => {
            Some(key.row().name.replace('-', "_"))
        }
        Timeout => Some("timeout_seconds".into()),
        _ => None,
    }
}
