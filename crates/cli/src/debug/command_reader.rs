//! Where the debugger's commands come from: files first, then a terminal or a pipe. They are read
//! on a thread of their own, so that a window stays alive meanwhile.

use std::io::{self, IsTerminal};
use std::path::PathBuf;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::time::Duration;

use rustyline::completion::Completer;
use rustyline::error::ReadlineError;
use rustyline::history::FileHistory;
use rustyline::{CompletionType, Config, Editor, Helper, highlight, hint, validate};
use zeddy_basic::text::Lines;
use zeddy_session::files::Files;

const PROMPT: &str = "(zeddy) ";

/// The words that Tab completes: commands at the start of a line, and names after that.
struct Words([Vec<String>; 2]);

pub(super) struct CommandReader {
    requests: Sender<()>,
    lines: Receiver<(String, bool)>,
    is_prompting: bool,
}

impl CommandReader {
    pub(super) fn start(script: Vec<String>, words: [Vec<String>; 2]) -> Self {
        let (requests, requested) = mpsc::channel();
        let (sender, lines) = mpsc::channel();
        let mut terminal = io::stdin()
            .is_terminal()
            .then(|| {
                LineEditor::open(Words(
                    words.map(|words| words.iter().map(zeddy_session::printable_line).collect()),
                ))
            })
            .flatten();
        std::thread::spawn(move || {
            let mut pipe = Lines::new(io::BufReader::new(io::stdin()));
            let mut piped =
                std::iter::from_fn(|| pipe.read().ok()?).filter_map(|line| command_in(&line));
            let mut script = script.into_iter();
            while requested.recv().is_ok() {
                let line = match (script.next(), &mut terminal) {
                    (Some(line), _) => Some((echo(line), false)),
                    (None, Some(terminal)) => terminal.read().map(|line| (line, true)),
                    (None, None) => piped.next().map(|line| (echo(line), false)),
                };
                if line.is_none_or(|line| sender.send(line).is_err()) {
                    return;
                }
            }
        });
        Self {
            requests,
            lines,
            is_prompting: false,
        }
    }

    /// Shows the prompt if it is not showing, and waits so long for a line. It also says whether
    /// someone typed that.
    pub(super) fn read(&mut self, wait: Duration) -> Result<(String, bool), RecvTimeoutError> {
        if !self.is_prompting {
            // If the thread has ended, so has the input, and the next line says that.
            let _ = self.requests.send(());
        }
        let line = self.lines.recv_timeout(wait);
        self.is_prompting = line.is_err();
        line
    }
}

pub(super) fn read_scripts(paths: &[PathBuf]) -> anyhow::Result<Vec<String>> {
    let mut lines = Vec::new();
    for path in paths {
        lines.extend(
            Files::disk()
                .read_text(path)?
                .lines()
                .filter_map(command_in),
        );
    }
    Ok(lines)
}

/// A line of a script, unless it is blank or a comment.
fn command_in(line: &str) -> Option<String> {
    let line = line.trim();
    (!line.is_empty() && !line.starts_with('#')).then(|| line.into())
}

/// Shows a command that no one typed, so that the output reads as a transcript.
fn echo(line: String) -> String {
    let _ = crate::status::print(format_args!("{PROMPT}{line}\n"));
    line
}

/// Closing the window can leave the prompt's thread waiting, with the terminal in its raw mode.
pub(super) fn restore_terminal() {
    #[cfg(unix)]
    if let Some(mode) = SAVED_MODE.get() {
        let _ =
            rustix::termios::tcsetattr(io::stdin(), rustix::termios::OptionalActions::Now, mode);
        // Turns bracketed paste off.
        let _ = io::Write::write_all(&mut io::stdout(), b"\x1b[?2004l");
    }
}

#[cfg(unix)]
static SAVED_MODE: std::sync::OnceLock<rustix::termios::Termios> = std::sync::OnceLock::new();

struct LineEditor {
    editor: Editor<Words, FileHistory>,
    history: PathBuf,
}

impl LineEditor {
    fn open(words: Words) -> Option<Self> {
        #[cfg(unix)]
        if let Ok(mode) = rustix::termios::tcgetattr(io::stdin()) {
            SAVED_MODE.get_or_init(|| mode);
        }
        let config = Config::builder()
            .completion_type(CompletionType::List)
            .auto_add_history(true)
            .build();
        let mut editor = Editor::with_config(config).ok()?;
        editor.set_helper(Some(words));
        let history = zeddy_desktop::Store::of_user().path("debugger-history");
        // History is a convenience: the prompt works without it.
        let _ = history.parent().map(std::fs::create_dir_all);
        let _ = editor.load_history(&history);
        Some(Self { editor, history })
    }

    fn read(&mut self) -> Option<String> {
        loop {
            match self.editor.readline(PROMPT) {
                Err(ReadlineError::Interrupted) => {}
                result => {
                    let _ = self.editor.append_history(&self.history);
                    return result.ok();
                }
            }
        }
    }
}

impl Completer for Words {
    type Candidate = String;

    fn complete(
        &self,
        line: &str,
        cursor: usize,
        _: &rustyline::Context,
    ) -> rustyline::Result<(usize, Vec<String>)> {
        let start = line[..cursor]
            .rfind([' ', '*', '+', '='])
            .map_or(0, |place| place + 1);
        let (before, typed) = line[..cursor].split_at(start);
        let words = &self.0[usize::from(!matches!(before.trim(), "" | "help"))];
        Ok((
            start,
            words
                .iter()
                .filter(|word| word.starts_with(typed))
                .cloned()
                .collect(),
        ))
    }
}

impl hint::Hinter for Words {
    type Hint = String;
}
impl highlight::Highlighter for Words {}
impl validate::Validator for Words {}
impl Helper for Words {}
