//! `zeddy test`.

use std::io::{self, IsTerminal, Write};
use std::num::NonZero;
use std::path::PathBuf;
use std::time::Instant;

use crossterm::style::{Color, Stylize};
use indicatif::{ProgressBar, ProgressStyle};
use zeddy_scenario::report::{Junit, json, text};
use zeddy_scenario::{Outcome, Settings, Summary, Verdict};
use zeddy_session::files::Files;
use zeddy_session::{Content, End, Output, StopRequest, read_firmware};
use zeddy_session::{Error, Options, printable, printable_line};

use crate::force::Force;
use crate::status::{Status, say, wants_colour};

const MAX_THREADS: u16 = 1024;
/// How many failures are named again at the end.
const MAX_RECALLED: usize = 20;

#[derive(clap::Args)]
#[command(
    after_help = "The exit status is 0 if every scenario passed and at least one ran, and 1 otherwise."
)]
pub(crate) struct Args {
    /// Scenario files, or folders to search for them
    #[arg(value_name = "PATH", default_value = ".")]
    paths: Vec<PathBuf>,
    /// Run only the scenarios whose file or name holds TEXT; repeat it for more
    #[arg(long, value_name = "TEXT")]
    filter: Vec<String>,
    /// Rewrite the screens and pictures that differ, and name the files that changed
    #[arg(long)]
    update: bool,
    /// Run this ROM in the scenarios that name none
    #[arg(long, value_name = "FILE")]
    rom: Option<PathBuf>,
    /// How many scenarios to run at once [default: one for each core]
    #[arg(long, short = 'j', visible_alias = "jobs", value_name = "N")]
    #[arg(value_parser = clap::value_parser!(u16).range(1..=i64::from(MAX_THREADS)))]
    threads: Option<u16>,

    /// Leave out the scenarios that pass
    #[arg(long, short, help_heading = "Reports")]
    quiet: bool,
    /// Print the results as JSON
    #[arg(long, help_heading = "Reports")]
    json: bool,
    /// Write the results as JUnit XML
    #[arg(long, value_name = "FILE", help_heading = "Reports")]
    junit: Option<PathBuf>,
    /// Write how often each line of each listing ran, as LCOV
    #[arg(long, value_name = "FILE", help_heading = "Reports")]
    coverage: Option<PathBuf>,
    /// Where to write the pictures of failures
    #[arg(
        long,
        value_name = "FOLDER",
        default_value = "zeddy-failures",
        help_heading = "Reports"
    )]
    failures: PathBuf,
    #[command(flatten, next_help_heading = "Reports")]
    force: Force,
}

/// `catch_signals` makes a signal ask for the end, so that the reports are still written.
pub(crate) fn run(args: Args, catch_signals: fn() -> StopRequest) -> anyhow::Result<Status> {
    let files = zeddy_scenario::discover(&args.paths)?;
    if let Some(rom) = &args.rom {
        read_firmware(&Options::default().rom(rom))?;
    }
    let users_rom = std::env::var_os("ZEDDY_ROM")
        .filter(|path| !path.is_empty())
        .map(PathBuf::from);
    let scenarios = files.iter().map(|file| &file.path);
    scenarios
        .chain(&users_rom)
        .for_each(|path| Files::disk().note_read(path));
    let mut outputs = args.force.outputs();
    let mut claim = |option, path: &Option<PathBuf>, content| {
        path.as_deref()
            .map(|path| outputs.claim(option, path, content))
            .transpose()
    };
    // It only takes up standard output, where the kind does not matter.
    claim("--json", &args.json.then(|| "-".into()), Content::Junit)?;
    let junit = claim("--junit", &args.junit, Content::Junit)?;
    let coverage = claim("--coverage", &args.coverage, Content::Coverage)?;
    let settings = Settings {
        filters: args.filter.clone(),
        threads: args
            .threads
            .and_then(|threads| NonZero::new(threads.into())),
        rom: args.rom.clone(),
        users_rom,
        update: args.update,
        wording: Some(crate::as_flag),
        coverage: args.coverage.is_some(),
        failures: Some(args.failures.clone()),
        stop: catch_signals(),
    };
    let on_stderr = junit
        .iter()
        .chain(&coverage)
        .any(Output::is_standard_output);
    let mut printer = Printer::new(&args, files.len(), on_stderr)?;
    let mut junit = junit.map(|output| (output, Junit::default()));
    let summary = zeddy_scenario::run(&files, &settings, |outcome| {
        printer.outcome(outcome);
        if let Some((_, junit)) = &mut junit {
            junit.add(outcome);
        }
    });
    let printed = printer.finish(&summary);

    let is_interrupted = settings.stop.cause().is_some();
    if summary.passed + summary.failed + summary.errors == 0 && !is_interrupted {
        say(
            match (
                files.is_empty(),
                args.filter.is_empty() || summary.skipped > 0,
            ) {
                (true, _) => {
                    "no scenario was found; a scenario is a .toml file with a `program` and steps"
                }
                (false, true) => "no scenario ran, since all were skipped",
                (false, false) => "no scenario's file or name holds the text given to --filter",
            },
        );
    } else if coverage.is_some() && !is_interrupted && summary.coverage.listings().next().is_none()
    {
        say(
            "the coverage is empty, since no scenario's `program` is a listing in a file, or has source lines beside it",
        );
    }
    // One report that can't be written does not stop the other.
    let written = [
        junit.map_or(Ok(()), |(output, junit)| {
            output.write(junit.finish().as_bytes())
        }),
        coverage.map_or(Ok(()), |output| {
            output.write(summary.coverage.to_lcov().as_bytes())
        }),
    ];
    written.into_iter().collect::<Result<(), _>>()?;
    if is_interrupted {
        return Err(Error::from(End::Interrupted).into());
    }
    printed?;
    Ok(if summary.is_success() {
        Status::Success
    } else {
        Status::Failure
    })
}

/// Results go to standard output. Progress and wall-clock time go only to a terminal.
struct Printer<'a> {
    args: &'a Args,
    progress: ProgressBar,
    /// A report has taken standard output.
    on_stderr: bool,
    in_colour: bool,
    started: Instant,
    count: usize,
    failed_names: Vec<String>,
    /// The run goes on without its reader, so that the exit status stays true.
    write_error: Option<io::Error>,
}

impl<'a> Printer<'a> {
    fn new(args: &'a Args, files: usize, on_stderr: bool) -> anyhow::Result<Self> {
        let style = ProgressStyle::with_template("{elapsed:>4} {bar:30} {pos}/{len} files, {msg}")?;
        let mut printer = Self {
            args,
            progress: ProgressBar::new(files as u64)
                .with_style(style)
                .with_message("0 scenarios"),
            on_stderr,
            in_colour: !on_stderr && wants_colour(&io::stdout()),
            started: Instant::now(),
            count: 0,
            failed_names: Vec::new(),
            write_error: None,
        };
        printer.progress.tick();
        if args.json {
            printer.write(json::OPENING);
        }
        Ok(printer)
    }

    fn outcome(&mut self, outcome: &Outcome) {
        if self.args.json {
            self.write(&printable(json::scenario(outcome, self.count == 0)));
        } else if !(self.args.quiet && matches!(outcome.verdict, Verdict::Passed)) {
            let description = self.describe(outcome);
            self.write(&description);
        }
        self.count += 1;
        self.progress.set_position(outcome.file_index as u64);
        self.progress
            .set_message(format!("{} scenarios", self.count));
    }

    fn describe(&mut self, outcome: &Outcome) -> String {
        let (colour, failure) = match &outcome.verdict {
            Verdict::Passed => (Color::Green, None),
            Verdict::Skipped(_) => (Color::Yellow, None),
            Verdict::Failed(failure) | Verdict::Error(failure) => (Color::Red, Some(failure)),
        };
        let label = self.paint(&format!("{:>5}", text::label(&outcome.verdict)), colour);
        let mut description = format!("{label} {}\n", printable_line(text::headline(outcome)));
        let Some(failure) = failure else {
            return description;
        };
        if self.failed_names.len() < MAX_RECALLED {
            self.failed_names
                .push(format!("{label} {}", printable_line(&outcome.name)));
        }
        for line in text::explanation(&outcome.file, failure) {
            description += &match line.chars().next().filter(|_| failure.diff.contains(&line)) {
                Some('-') => self.paint(&line, Color::Red),
                Some('+') => self.paint(&line, Color::Green),
                _ => printable(line),
            };
            description.push('\n');
        }
        description + "\n"
    }

    fn finish(mut self, summary: &Summary) -> anyhow::Result<()> {
        self.progress.finish_and_clear();
        if self.args.json {
            summary.update_errors.iter().for_each(say);
            self.write(&printable(json::closing(summary)));
        } else {
            let recalled = self.failed_names.iter().filter(|_| self.count > 1).cloned();
            let lines: String = recalled
                .chain(text::summary(summary).iter().map(printable_line))
                .map(|line| line + "\n")
                .collect();
            self.write(&format!("{}\n{lines}", "─".repeat(12)));
        }
        if io::stderr().is_terminal() {
            say(format_args!(
                "finished in {:.2} s",
                self.started.elapsed().as_secs_f64()
            ));
        }
        match self.write_error {
            Some(error) if error.kind() != io::ErrorKind::BrokenPipe => {
                anyhow::bail!("standard output: {error}")
            }
            _ => Ok(()),
        }
    }

    fn paint(&self, text: &str, colour: Color) -> String {
        let text = printable(text);
        if self.in_colour {
            text.with(colour).to_string()
        } else {
            text
        }
    }

    fn write(&mut self, text: &str) {
        if self.write_error.is_none() {
            let stream: &mut dyn Write = if self.on_stderr {
                &mut io::stderr()
            } else {
                &mut io::stdout()
            };
            let write = || {
                stream
                    .write_all(text.as_bytes())
                    .and_then(|()| stream.flush())
            };
            self.write_error = self.progress.suspend(write).err();
        }
    }
}
