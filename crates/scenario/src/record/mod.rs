//! Turning a session into a scenario.
//!
//! The most readable form gives each reply or command when the machine waits for it. A game that
//! depends on timing needs frames, and at worst T-states. Each form is run in turn, and the first
//! that ends as the session did is kept.

mod observer;
mod played;
pub(crate) mod spelling;
mod timed;
mod untimed;

use std::path::Path;
use std::sync::Arc;

use zeddy_basic::variables::{self, Value};
use zeddy_basic::{Float, charset};
use zeddy_machine::T_STATES_PER_SECOND;
use zeddy_session::files::Files;
use zeddy_session::settings::{Form, FrontEnd, Setting, SettingKey};
use zeddy_session::{Emulator, Error, ErrorKind, Options};
use zeddy_session::{Listing, Origin, Report, StartChoice};

use crate::case::Case;
use crate::check::screen::screen_text;
use crate::scenario::{DEFAULT_TIMEOUT_SECONDS, File, shown};
use crate::update::quote_screen;
use crate::{Settings, Verdict, read};
pub use observer::ScenarioFile;
use played::Play;
use spelling::{Lines, allow, quote};
use timed::Precision;

const LONGEST_ARRAY_EXPECTED: usize = 100;
const LONGEST_STRING_EXPECTED: usize = 256;

/// A scenario's text.
pub struct RecordedScenario {
    pub text: String,
    /// Why it does not pass, if it does not.
    pub fault: Option<String>,
}

/// The scenario for all that `emulator` has been given since its launch, to be saved at `path`.
pub fn record(emulator: &Emulator, path: &Path) -> Result<RecordedScenario, Error> {
    let play = Play::replay(emulator)?;
    let seconds = play.end.t_states().saturating_sub(play.start.t_states()) / T_STATES_PER_SECOND;
    let (settings, expectations) = (settings(emulator, seconds, path)?, expectations(&play.end));
    let mut recording = None;
    for precision in [
        None,
        Some(Precision::Lines),
        Some(Precision::Frames),
        Some(Precision::TStates),
    ] {
        let (steps, incidents) = match precision {
            None => (untimed::steps(&play), &[][..]),
            Some(precision) => (Some(timed::steps(&play, precision)), &play.incidents[..]),
        };
        let Some(mut steps) = steps else { continue };
        steps
            .last_mut()
            .into_iter()
            .for_each(|step| step.extend(expectations.clone()));
        let tables = steps
            .iter()
            .map(|step| format!("[[step]]\n{}\n", step.join("\n")));
        let head: String = settings
            .iter()
            .cloned()
            .chain(allow(incidents))
            .map(|line| line + "\n")
            .collect();
        let text = [head]
            .into_iter()
            .chain(tables)
            .collect::<Vec<_>>()
            .join("\n");
        let fault = fault_in(&text, path);
        if recording
            .insert(RecordedScenario { text, fault })
            .fault
            .is_none()
        {
            break;
        }
    }
    Ok(recording.expect("a timed form can always be written"))
}

/// The lines above the first step of a scenario at `path`, whose steps take this many seconds.
pub(crate) fn settings(emulator: &Emulator, seconds: u64, path: &Path) -> Result<Lines, Error> {
    let usual = Options::default().timeout_seconds(DEFAULT_TIMEOUT_SECONDS);
    let mut options = emulator.options().clone();
    let mut lines = vec!["version = 1".to_owned()];
    if let Some(source) = emulator.source() {
        let program = match (&source.origin, &source.path) {
            (Origin::BuiltIn(built_in), _) => built_in.name.into(),
            (_, Some(program)) => relative_to(path, program),
            (_, None) => {
                return Err(Error::new(
                    ErrorKind::File,
                    "the program is not in a file that a scenario could name",
                ));
            }
        };
        lines.push(format!("program = {}", quote(&program)));
        let starts_itself =
            !matches!(source.origin, Origin::Tape) || source.program().autostart_line().is_some();
        options.start = match options.start {
            StartChoice::UnlessTape if starts_itself => StartChoice::Start,
            StartChoice::UnlessTape => StartChoice::Never,
            start => start,
        };
    } else {
        (options.program, options.dialect, options.start) = (None, None, usual.start.clone());
    }
    options.model = Some(emulator.machine().model());
    options.timeout_seconds = match u32::try_from(seconds).unwrap_or(u32::MAX) {
        ..DEFAULT_TIMEOUT_SECONDS => DEFAULT_TIMEOUT_SECONDS,
        seconds => seconds.saturating_mul(2),
    };
    for (key, name) in SettingKey::offered_by(FrontEnd::Scenario) {
        let setting = key
            .in_options(&options)
            .filter(|it| key.in_options(&usual).as_ref() != Some(it));
        lines.extend(setting.map(|setting| format!("{name} = {}", toml_value(setting, path))));
    }
    Ok(lines)
}

fn toml_value(mut setting: Setting, scenario: &Path) -> String {
    for path in setting.paths_mut() {
        *path = relative_to(scenario, path).into();
    }
    let quoted = Vec::from_iter(setting.words().iter().map(|word| quote(word))).join(", ");
    match setting.key().row().form {
        _ if setting.is_bare() => setting.to_string(),
        Form::Paths => format!("[{quoted}]"),
        _ => quoted,
    }
}

/// How the scenario at `scenario` names `file`.
fn relative_to(scenario: &Path, file: &Path) -> String {
    let folder = Path::new(".").join(scenario).with_file_name(".");
    let [folder, file] = [&*folder, file].map(|it| Files::disk().resolve(it));
    shown(&pathdiff::diff_paths(&file, folder).unwrap_or(file))
}

pub(crate) fn expect_report(report: Report, listing: &Listing) -> String {
    let mut text = report.to_string();
    if let Some((slash, line)) = text.rfind('/').zip(listing.reference(report.line)) {
        text.replace_range(slash + 1.., &line);
    }
    format!("expect.report = {}", quote(&text))
}

fn expectations(end: &Emulator) -> Lines {
    let mut lines: Lines = end
        .report()
        .map(|report| expect_report(report, end.listing()))
        .into_iter()
        .collect();
    lines.push(format!(
        "expect.screen = {}",
        quote_screen(&screen_text(end))
    ));
    let mut entries: Vec<_> = variables::all(end.memory())
        .into_iter()
        .filter_map(|variable| {
            let key = if variable.name.ends_with('$') {
                quote(&variable.name)
            } else {
                variable.name.clone()
            };
            Some(match variable.value {
                _ if !variable
                    .name
                    .chars()
                    .all(|character| character.is_ascii_alphanumeric() || character == '$') =>
                {
                    return None;
                }
                Value::Number(value) | Value::Loop { value, .. } => (key, number(value)),
                Value::String(codes) if codes.len() <= LONGEST_STRING_EXPECTED => {
                    (key, quote(&charset::to_text(&codes)))
                }
                Value::NumberArray {
                    dimensions,
                    elements,
                } if dimensions.len() == 1
                    && (1..=LONGEST_ARRAY_EXPECTED).contains(&elements.len()) =>
                {
                    let numbers: Vec<_> = elements.into_iter().map(number).collect();
                    (format!("\"{key}()\""), format!("[{}]", numbers.join(", ")))
                }
                _ => return None,
            })
        })
        .collect();
    // A damaged variables area can hold a name twice, and BASIC finds the first.
    entries.sort_by(|a, b| a.0.cmp(&b.0));
    entries.dedup_by(|a, b| a.0 == b.0);
    if !entries.is_empty() {
        lines.push("\n[step.expect.variables]".into());
        lines.extend(
            entries
                .into_iter()
                .map(|(key, value)| format!("{key} = {value}")),
        );
    }
    lines
}

/// A whole number exactly, and any other in the digits that PRINT shows.
fn number(value: Float) -> String {
    const LARGEST_EXACT: f64 = 4_294_967_296.0;
    let exact = value.to_f64();
    if exact.fract() == 0.0 && exact.abs() <= LARGEST_EXACT {
        return (exact as i64).to_string();
    }
    let prints_alike = |short: &f64| {
        Float::from_f64(*short).is_ok_and(|short| short.to_string() == value.to_string())
    };
    format!(
        "{:?}",
        value
            .to_string()
            .parse()
            .ok()
            .filter(prints_alike)
            .unwrap_or(exact)
    )
}

/// Why the last scenario in a text fails, if it does.
pub(crate) fn fault_in(text: &str, path: &Path) -> Option<String> {
    let file = Arc::new(File {
        path: path.into(),
        text: text.into(),
    });
    let scenario = match read::scenarios(&file, &Default::default()) {
        Ok(mut scenarios) => Arc::new(scenarios.pop()?),
        Err(problem) => return Some(problem.message),
    };
    let case = Case {
        variant: scenario.variant(0),
        scenario,
        name: String::new(),
    };
    match case
        .run(&Settings::default(), &Default::default(), &mut None)
        .verdict
    {
        Verdict::Failed(failure) | Verdict::Error(failure) => Some(failure.message),
        Verdict::Passed | Verdict::Skipped(_) => None,
    }
}
