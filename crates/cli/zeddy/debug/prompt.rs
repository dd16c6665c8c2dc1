//! Where commands come from: files first, then a terminal or a pipe. They are read on a thread of
//! their own, so that a window stays alive meanwhile.

use std::io::{self, BufRead, IsTerminal, Read, Write};
use std::path::PathBuf;
use std::sync::mpsc::{self, Receiver, Sender, TryRecvError};

use rustyline::completion::Completer;
use rustyline::error::ReadlineError;
use rustyline::history::FileHistory;
use rustyline::{CompletionType, Config, Editor, Helper, highlight, hint, validate};
use zeddy_emulator::internal::read_text;

const PROMPT: &str = "(zeddy) ";
const LONGEST_LINE_BYTES: u64 = 1 << 16;

/// The words that Tab completes: commands at the start of a line, and names after that.
pub struct Words {
    pub commands: Vec<String>,
    pub names: Vec<String>,
}

pub struct Prompt {
    questions: Sender<()>,
    answers: Receiver<String>,
}

impl Prompt {
    pub fn start(script: Vec<String>, words: Words) -> Self {
        let (questions, asked) = mpsc::channel();
        let (answer, answers) = mpsc::channel();
        let mut terminal = io::stdin()
            .is_terminal()
            .then(|| Terminal::open(words))
            .flatten();
        std::thread::spawn(move || {
            let mut script = script.into_iter();
            while asked.recv().is_ok() {
                let line = match (script.next(), &mut terminal) {
                    (Some(line), _) => Some(echo(line)),
                    (None, Some(terminal)) => terminal.read(),
                    (None, None) => read_piped().map(echo),
                };
                if line.is_none_or(|line| answer.send(line).is_err()) {
                    return;
                }
            }
        });
        Self { questions, answers }
    }

    /// Shows the prompt, for [`Self::answer`] to collect a line.
    pub fn ask(&self) {
        // If the thread has ended, so has the input, and `answer` says that.
        let _ = self.questions.send(());
    }

    pub fn answer(&self, may_block: bool) -> Result<String, TryRecvError> {
        if may_block {
            self.answers.recv().map_err(|_| TryRecvError::Disconnected)
        } else {
            self.answers.try_recv()
        }
    }
}

pub fn read_scripts(paths: &[PathBuf]) -> anyhow::Result<Vec<String>> {
    let mut lines = Vec::new();
    for path in paths {
        lines.extend(read_text(path)?.lines().filter_map(command_in));
    }
    Ok(lines)
}

/// A line of a script, unless it is blank or a comment.
fn command_in(line: &str) -> Option<String> {
    let line = line.trim_start_matches('\u{FEFF}').trim();
    (!line.is_empty() && !line.starts_with('#')).then(|| line.into())
}

fn read_piped() -> Option<String> {
    loop {
        let mut line = Vec::new();
        io::stdin()
            .lock()
            .take(LONGEST_LINE_BYTES)
            .read_until(b'\n', &mut line)
            .ok()
            .filter(|&size| size > 0)?;
        if let Some(command) = command_in(&String::from_utf8_lossy(&line)) {
            return Some(command);
        }
    }
}

/// Shows a command that no one typed, so that the output reads as a transcript.
fn echo(line: String) -> String {
    let _ = writeln!(io::stdout(), "{PROMPT}{line}");
    line
}

/// Closing the window can leave the prompt's thread waiting, with the terminal in its raw mode.
pub fn restore_terminal() {
    #[cfg(unix)]
    if let Some(mode) = SAVED_MODE.get() {
        let _ =
            rustix::termios::tcsetattr(io::stdin(), rustix::termios::OptionalActions::Now, mode);
        // Turns bracketed paste off.
        let _ = write!(io::stdout(), "\x1b[?2004l");
    }
}

#[cfg(unix)]
static SAVED_MODE: std::sync::OnceLock<rustix::termios::Termios> = std::sync::OnceLock::new();

struct Terminal {
    editor: Editor<Words, FileHistory>,
    history: PathBuf,
}

impl Terminal {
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
        let words = if matches!(before.trim(), "" | "help") {
            &self.commands
        } else {
            &self.names
        };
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
