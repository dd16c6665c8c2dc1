//! What is said beside the picture.

use zeddy_emulator::Report;
use zeddy_machine::{Activity, Prompt};

use crate::command::Command;
use crate::pace::Pace;
use crate::player::Player;
use crate::settings::{Keywords, Speed};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tone {
    Plain,
    Tip,
    News,
    Problem,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Button {
    pub key: String,
    pub label: String,
    pub command: Command,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Status {
    pub program: String,
    /// The report in words, or what the machine is busy with.
    pub doing: Option<(Tone, String)>,
    pub machine: String,
    pub speed: String,
    pub recording: bool,
    pub lines: Vec<(Tone, String)>,
    pub buttons: Vec<Button>,
}

impl Button {
    pub fn of(command: Command, label: &str) -> Self {
        Self {
            key: command.key_name(),
            label: label.into(),
            command,
        }
    }
}

impl Status {
    pub(crate) fn of(player: &Player) -> Self {
        let machine = player.machine();
        let mut buttons = player.coach.buttons(player.emulator());
        if player.loaded.unsaved.offer().is_some() {
            buttons.push(Button::of(Command::RestoreUnsaved, "Restore it"));
            buttons.push(Button::of(Command::DismissUnsaved, "Dismiss"));
        }
        if player.messages.problem.is_some() {
            buttons.push(Button::of(Command::Break, "Hide the message"));
        }
        Self {
            program: player.loaded.name.title.clone(),
            doing: doing(player),
            machine: format!("{} {}", machine.model(), machine.ram()).to_uppercase(),
            speed: match (player.pace(), player.speed()) {
                (Pace::Rewinding, _) => "rewinding".into(),
                (Pace::Paused | Pace::Halted, _) => "paused".into(),
                (_, Speed::Times(times)) => format!("speed {times}×"),
                (_, speed) => format!("speed {speed}"),
            },
            recording: player.is_recording(),
            lines: lines(player),
            buttons,
        }
    }
}

fn doing(player: &Player) -> Option<(Tone, String)> {
    let busy = |text: &str| Some((Tone::Tip, text.to_owned()));
    match player.machine().activity() {
        Activity::Waiting(Prompt::Report(report)) => Some((
            if report.is_error() {
                Tone::Problem
            } else {
                Tone::Plain
            },
            in_words(report),
        )),
        Activity::Loading => busy("loading"),
        Activity::Saving => busy("saving"),
        _ => None,
    }
}

fn lines(player: &Player) -> Vec<(Tone, String)> {
    let messages = &player.messages;
    let problem = messages.problem.iter().flat_map(|it| it.lines());
    let mut lines = Vec::from_iter(problem.map(|line| (Tone::Problem, line.to_owned())));
    let advice = messages.host_line.clone().into_iter();
    let advice = advice.chain(player.coach.lines(player.emulator()));
    lines.extend(advice.map(|line| (Tone::Plain, line)));
    if player.loaded.unsaved.offer().is_some() {
        let offer = "A program that you typed was not saved, and has been kept.";
        lines.push((Tone::News, offer.into()));
    }
    let news = messages.news.iter();
    lines.extend(news.map(|(message, _)| (Tone::News, capitalised(message))));
    if lines.is_empty() {
        lines.extend(tip(player).map(|tip| (Tone::Tip, tip)));
    }
    lines
}

fn tip(player: &Player) -> Option<String> {
    let machine = player.machine();
    // The editor is busy after every key, and the tip must not flicker.
    let activity = match machine.activity() {
        Activity::Editing | Activity::Refusing => Activity::Waiting(player.loaded.prompt),
        activity => activity,
    };
    Some(match (activity, player.settings.keywords) {
        _ if machine.polls_keyboard() => {
            format!(
                "The arrows and Space press {}. Esc is BREAK.",
                player.settings.arrows.to_string().replace(',', " ")
            )
        }
        (Activity::Waiting(Prompt::Input { .. }), _) => {
            "Type a reply and press Enter. Esc stops the program.".into()
        }
        (Activity::Waiting(_), Keywords::Spelt) => {
            "Type BASIC as it is spelt, such as print \"hello\" or run, and press Enter.".into()
        }
        (Activity::Waiting(_), Keywords::OneKey) => {
            "At the K cursor a key gives its keyword: P is PRINT, R is RUN.".into()
        }
        (Activity::Running, _) => "Esc is BREAK.".into(),
        _ => return None,
    })
}

fn in_words(report: Report) -> String {
    match report {
        Report { code: 0, line: 0 } => format!("{report}: done"),
        Report { line: 0, .. } => format!("{report}: {}", report.meaning()),
        Report { line, .. } => format!("{report}: {}, line {line}", report.meaning()),
    }
}

/// The emulator's notices are worded to follow "zeddy: ". A file's name keeps its case.
fn capitalised(message: &str) -> String {
    let first_word = message.split([' ', ';']).next().unwrap_or_default();
    if first_word.is_empty() || !first_word.chars().all(|sign| sign.is_ascii_alphabetic()) {
        return message.into();
    }
    message[..1].to_uppercase() + &message[1..]
}
