//! What is said beside the picture.

use zeddy_machine::{Activity, Prompt, T_STATES_PER_SECOND};
use zeddy_session::settings::Speed;
use zeddy_session::{Emulator, Notice, Report};

use super::state::Player;
use super::tip::tip;
use crate::coach::Device;
use crate::command::{Button, Command};
use crate::pace::Pace;
use crate::remedy;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tone {
    Plain,
    Tip,
    News,
    Problem,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Status {
    pub program: String,
    /// The report in words, or what the machine is busy with.
    pub doing: Option<(Tone, String)>,
    /// How much of a real load has been played, in percent.
    pub progress: Option<u8>,
    pub machine: String,
    pub speed: String,
    /// It is paused, or is going backwards.
    pub is_stopped: bool,
    pub recording: bool,
    pub lines: Vec<(Tone, String)>,
    pub buttons: Vec<Button>,
    /// A button for each graphic character, while they are on offer.
    pub palette: Vec<Button>,
    /// There is more here than standing advice, so a host that hides its panel should show it.
    pub has_news: bool,
}

impl Player {
    pub fn status(&self) -> Status {
        Status::of(self)
    }
}

impl Status {
    fn of(player: &Player) -> Self {
        let machine = player.machine();
        let (lines, mut buttons) = lines(player);
        let of_coach = player.coach.buttons(player.emulator());
        buttons.extend(remedy::at_report(player.emulator()).filter(|_| of_coach.is_empty()));
        buttons.extend(player.guidance_offer());
        if let Some(first) = buttons.first_mut() {
            first.key = Command::Remedy.key_name();
        }
        buttons.extend(of_coach);
        let loading = machine.tape_progress();
        if loading.is_some() {
            let label = if player.transport.fast_forward {
                "Real pace"
            } else {
                "Hurry"
            };
            buttons.push(Button::of(Command::FastForward, label));
        }
        let source = player.emulator().source();
        if let Some(count @ 2..) = source.map(|source| source.tape.programs().len()) {
            buttons.push(Button::of(
                Command::ChooseOnTape,
                &format!("{count} programs on this tape"),
            ));
        }
        if offered_game(player).is_some() {
            buttons.push(Button::of(Command::Continue, "Go on with it"));
        }
        if player.unsaved_program().is_some() {
            buttons.push(Button::of(Command::RestoreUnsaved, "Restore it"));
            buttons.push(Button::of(Command::DismissUnsaved, "Dismiss"));
        }
        if !player.messages.problems.is_empty() {
            buttons.push(Button::of(Command::Break, "Hide the message"));
        }
        if player.asks_for_keys() {
            buttons.clear();
        }
        buttons.extend(player.guidance_buttons());
        buttons.retain(|it| !(player.messages.has_no_menu && it.command.needs_window()));
        let (doing, palette) = (doing(player), player.palette());
        let mut tones = lines.iter().chain(&doing).map(|(tone, _)| tone);
        let has_news = tones.any(|tone| matches!(tone, Tone::News | Tone::Problem))
            || loading.is_some()
            || !palette.is_empty()
            || !player.pace().is_running()
            || player.transport.fast_forward
            || player.lesson.is_some()
            || player.coach.has_news();
        Self {
            palette,
            has_news,
            progress: loading.map(|(played, length)| (played * 100 / length.max(1)) as u8),
            program: player.loaded.name.title.clone(),
            doing,
            machine: format!("{} {}", machine.model(), machine.ram()).to_ascii_uppercase(),
            speed: match (player.pace(), player.speed()) {
                (Pace::Rewinding, _) => "rewinding".into(),
                (Pace::Paused | Pace::Halted, _) => "paused".into(),
                (_, Speed::Times(times)) => format!("speed {times}×"),
                (_, speed) => format!("speed {speed}"),
            },
            is_stopped: !player.pace().is_running(),
            recording: player.is_recording(),
            lines,
            buttons,
        }
    }
}

fn offered_game(player: &Player) -> Option<&str> {
    let kept = player.undo.get(player.keeping.offer?);
    Some(&kept.filter(|it| it.has_state())?.label.title)
}

fn doing(player: &Player) -> Option<(Tone, String)> {
    let busy = |text: &str| Some((Tone::Tip, text.to_owned()));
    match player.machine().activity() {
        _ if let Some(outcome) = player.coach.outcome(player.emulator()) => {
            Some((Tone::News, outcome.into()))
        }
        Activity::Waiting(Prompt::Report(report)) => Some((
            if report.is_error() {
                Tone::Problem
            } else {
                Tone::Plain
            },
            in_words(report, player.emulator()),
        )),
        _ if let Some((played, length)) = player.machine().tape_progress() => {
            let seconds = (length - played).div_ceil(T_STATES_PER_SECOND);
            busy(&format!(
                "loading, {}:{:02} left",
                seconds / 60,
                seconds % 60
            ))
        }
        Activity::Loading => busy("loading"),
        Activity::Saving => busy("saving"),
        _ => None,
    }
}

/// The lines to show, and the buttons for the remedies that they name.
fn lines(player: &Player) -> (Vec<(Tone, String)>, Vec<Button>) {
    let (messages, mut remedies) = (&player.messages, Vec::<Button>::new());
    let mut worded = |notice: &Notice| {
        let rom = player.loaded.nearby_rom.as_deref();
        for button in notice.remedies().flat_map(|it| remedy::buttons(it, rom)) {
            let is_usable = !(messages.has_no_menu && button.command.needs_window());
            remedies.extend((is_usable && !remedies.contains(&button)).then_some(button));
        }
        capitalised(&messages.worded(notice))
    };
    let problem = Vec::from_iter(messages.problems.iter().map(&mut worded));
    let problem = problem.iter().flat_map(|it| it.lines());
    let mut lines = Vec::from_iter(problem.map(|line| (Tone::Problem, line.to_owned())));
    let mistake = player.keyboard.editor.mistake();
    lines.extend(mistake.map(|mistake| (Tone::Problem, capitalised(mistake))));
    let device = match (player.is_touched, messages.has_no_menu) {
        (true, _) => Device::Touch,
        (_, true) => Device::Keyboard,
        _ => Device::Pointer,
    };
    let of_coach = player.coach.lines(player.emulator(), device);
    let advice = messages.host_line.clone().into_iter();
    let advice = Vec::from_iter(advice.chain(of_coach).map(|line| (Tone::Plain, line)));
    let advice = [advice, player.guidance_lines()].concat();
    let tip = tip(player).filter(|_| advice.is_empty());
    lines.extend(advice);
    if let Some(title) = offered_game(player) {
        lines.push((
            Tone::News,
            format!("Your last game of {title} has been kept."),
        ));
    }
    if player.unsaved_program().is_some() {
        let offer = "A program that you typed was not saved, and has been kept.";
        lines.push((Tone::News, offer.into()));
    }
    let news = messages.news.iter();
    lines.extend(news.map(|(message, _)| (Tone::News, worded(message))));
    lines.extend(tip.map(|tip| (Tone::Tip, tip)));
    (lines, remedies)
}

fn in_words(report: Report, emulator: &Emulator) -> String {
    let meaning = emulator.explain(report);
    match report {
        Report { code: 0, line: 0 } => format!("{report}: done"),
        Report { line: 0, .. } => format!("{report}: {meaning}"),
        Report { line, .. } => format!("{report}: {meaning}, {}", emulator.line_name(line)),
    }
}

/// The emulator's notices are worded to follow "zeddy: ". A file's name keeps its case.
fn capitalised(message: &str) -> String {
    let first_word = message.split([' ', ';']).next().unwrap_or_default();
    if first_word.is_empty()
        || !first_word
            .chars()
            .all(|character| character.is_ascii_alphabetic())
    {
        return message.into();
    }
    message[..1].to_ascii_uppercase() + &message[1..]
}
