//! `zeddy explore`.

use std::io;
use std::num::NonZero;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};
use zeddy_scenario::explore::{Budget, Exploration, Progress, SUITE_FILE, explore, ranges};
use zeddy_session::files::Files;
use zeddy_session::settings::{FrontEnd, SettingKey};
use zeddy_session::{Content, End, Error, Notice, printable_line};

use crate::files::batch::{self, count};
use crate::force::Force;
use crate::run::{FlagSet, Flags};
use crate::signals;
use crate::status::{Status, print, say};

const DEFAULT_SECONDS: u32 = 10;
const MAX_INPUTS_SHOWN: usize = 12;
const PROGRESS_INTERVAL: Duration = Duration::from_millis(100);

#[derive(clap::Args)]
#[command(after_help = "The exit status is 3 if it found a fault, and otherwise 0.")]
pub(crate) struct Args {
    /// A tape, a listing, or a built-in name such as `fifteen`
    #[arg(id = "file", value_name = "PROGRAM")]
    file: PathBuf,
    /// Where to write suite.toml, and a scenario for each fault
    #[arg(long, short, value_name = "FOLDER")]
    out: PathBuf,
    /// Finish in this many seconds [default: 10, unless --runs is given]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    seconds: Option<u32>,
    /// Make this many runs. With no --seconds, the result is then the same on any machine
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    runs: Option<u64>,
    /// Decides the choices of the search
    #[arg(long, value_name = "N", default_value = "0")]
    seed: u64,
    /// How many runs to make at once [default: one for each core]
    #[arg(long, short = 'j', visible_alias = "jobs", value_name = "N")]
    #[arg(value_parser = clap::value_parser!(u16).range(1..=256))]
    threads: Option<u16>,
    #[command(flatten)]
    force: Force,
    #[command(flatten)]
    flags: Flags<Args>,
}

impl FlagSet for Args {
    /// The search chooses the machine's seed, and each step's time.
    fn has(key: SettingKey) -> bool {
        key.row().is_offered_by(FrontEnd::Scenario)
            && !matches!(key, SettingKey::Seed | SettingKey::Timeout)
    }
}

pub(crate) fn run(args: Args) -> anyhow::Result<Status> {
    let options = args.flags.options();
    let source = batch::open(&args.file, &options)?;
    let stop = signals::catch();
    Files::disk().make_folder(&args.out)?;
    let mut outputs = args.force.outputs();
    let mut claim = |name: &str| outputs.claim("--out", &args.out.join(name), Content::Scenario);
    let suite = claim(SUITE_FILE)?;
    let seconds = args
        .seconds
        .or(args.runs.is_none().then_some(DEFAULT_SECONDS));
    let budget = Budget {
        time: seconds.map(|seconds| Duration::from_secs(seconds.into())),
        runs: args.runs,
        seed: args.seed,
        threads: args.threads.and_then(|it| NonZero::new(it.into())),
        stop,
    };

    let style = ProgressStyle::with_template("{elapsed:>4} {wide_msg}")?;
    let bar = ProgressBar::new_spinner().with_style(style);
    let (started, mut next_show) = (Instant::now(), Duration::ZERO);
    let found = explore(
        source.into(),
        &options,
        &args.out,
        &budget,
        &mut |progress| {
            if started.elapsed() >= next_show && !bar.is_hidden() {
                next_show += PROGRESS_INTERVAL;
                bar.set_message(progress_text(progress()));
            }
        },
    );
    bar.finish_and_clear();
    let found = found?;

    // One file that can't be written does not cost the others.
    let mut errors =
        Vec::from_iter((found.suite.as_ref()).and_then(|it| suite.write(it.as_bytes()).err()));
    for fault in &found.faults {
        let written = claim(&fault.file_name).and_then(|it| it.write(fault.scenario.as_bytes()));
        errors.extend(written.err());
    }
    let printed = print(summary(&found, &args.out));
    found.adjustment.into_iter().for_each(say);
    for obstacle in &found.obstacles {
        say(Notice::from(obstacle).about("some runs could not go on"));
    }
    for reason in &found.left_out {
        say(format_args!(
            "a scenario went otherwise when it was run again, and is left out: {reason}"
        ));
    }
    let seconds = started.elapsed().as_secs_f64();
    say(format_args!(
        "{} in {seconds:.1} s",
        count(found.runs as usize, "run")
    ));
    errors.iter().for_each(say);
    if budget.stop.cause().is_some() {
        return Err(Error::from(End::Interrupted).into());
    }
    // A reader that has gone is no reason to hide a fault.
    printed.or_else(|it| {
        if it.kind() == io::ErrorKind::BrokenPipe {
            Ok(())
        } else {
            Err(it)
        }
    })?;
    Ok(match (errors.is_empty(), found.faults.is_empty()) {
        (false, _) => Status::Failure,
        (true, false) => Status::ErrorReport,
        (true, true) => Status::Success,
    })
}

fn progress_text(progress: Progress) -> String {
    format!(
        "{}, {} of {} lines, {}",
        count(progress.runs as usize, "run"),
        progress.lines_reached,
        progress.lines,
        count(progress.faults, "fault"),
    )
}

fn summary(found: &Exploration, folder: &Path) -> String {
    let path = |name: &str| printable_line(folder.join(name).display());
    let (all, reached) = (found.lines.len(), found.lines.len() - found.unreached.len());
    let mut text = match found.suite {
        Some(_) => format!(
            "{}: {}",
            path(SUITE_FILE),
            count(found.scenarios, "scenario")
        ),
        None => "No suite was written".to_owned(),
    };
    if all > 0 {
        text += &format!(
            "; reached {reached} of {} ({}%)",
            count(all, "line"),
            100 * reached / all
        );
    }
    if found.instructions > 0 {
        text += &format!(
            "; ran {} of machine code",
            count(found.instructions, "instruction")
        );
    }
    text.push('\n');
    let numbers =
        |lines: &[u16]| Vec::from_iter(lines.iter().map(|&it| found.listing.short_name(it)));
    for (label, numbers) in [
        (
            "Not reached",
            ranges(&found.unreached, &found.lines, &found.listing),
        ),
        ("IFs that never held", numbers(&found.never_held)),
        ("IFs that always held", numbers(&found.always_held)),
    ] {
        if !numbers.is_empty() {
            text += &format!("  {label}: {}\n", numbers.join(", "));
        }
    }
    for fault in &found.faults {
        let mut inputs = fault.inputs.clone();
        if inputs.len() > MAX_INPUTS_SHOWN {
            let more = inputs.drain(MAX_INPUTS_SHOWN..).count();
            inputs.push(format!("and {more} more"));
        }
        let inputs = if inputs.is_empty() {
            "none".into()
        } else {
            inputs.join(", ")
        };
        text += &format!(
            "{}: {}\n  Inputs: {inputs}\n",
            path(&fault.file_name),
            fault.fault.describe(&found.listing)
        );
    }
    if found.faults.is_empty() {
        text += "No fault was found.\n";
    }
    if !found.numeric_inputs.is_empty() {
        text += &format!(
            "A letter given to a numeric INPUT stops any program with report 2, so that is not counted. Here that is at: {}\n",
            numbers(&found.numeric_inputs).join(", ")
        );
    }
    text
}
