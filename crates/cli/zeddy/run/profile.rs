//! `--profile` and `--trace`. They write to standard error, which leaves standard output to the
//! screen, or to a file.

use std::fmt::Write as _;
use std::io::{self, Write as _};
use std::path::PathBuf;

use zeddy_basic::program;
use zeddy_debug::Profile;
use zeddy_emulator::internal::machine::{Event, T_STATES_PER_SECOND};
use zeddy_emulator::internal::{Content, Observer, Output, Outputs, Session};
use zeddy_emulator::{Emulator, Error, ErrorKind};

#[derive(clap::Args)]
#[group(id = "profile-options")]
pub struct Args {
    /// At the end, list the program with each line's count and share of the time [default: on standard error]
    #[arg(
        long,
        value_name = "FILE",
        require_equals = true,
        help_heading = "Measuring"
    )]
    profile: Option<Option<PathBuf>>,
    /// Log each BASIC line on standard error as it starts, with the emulated seconds
    #[arg(long, help_heading = "Measuring")]
    trace: bool,
}

impl Args {
    pub fn observe(&self, session: &mut Session, outputs: &mut Outputs) -> Result<(), Error> {
        if self.profile.is_none() && !self.trace {
            return Ok(());
        }
        if session.emulator.machine().firmware().table().is_none() {
            let problem = "--profile and --trace can't follow BASIC on a ROM that zeddy does not know; use its own firmware or Sinclair's third edition";
            return Err(Error::new(ErrorKind::Argument, problem));
        }
        let report_to = match &self.profile {
            Some(Some(path)) => Some(Some(outputs.claim("--profile", path, Content::Other)?)),
            profile => profile.as_ref().map(|_| None),
        };
        let trace = self.trace;
        session.add_observer(Lines {
            profile: Profile::default(),
            report_to,
            trace,
            first_clock: None,
        });
        Ok(())
    }
}

struct Lines {
    profile: Profile,
    report_to: Option<Option<Output>>,
    trace: bool,
    first_clock: Option<u64>,
}

impl Observer for Lines {
    fn event(&mut self, emulator: &mut Emulator, event: &Event) {
        let clock = emulator.t_states();
        self.profile.event(event, clock);
        if let (&Event::Line(number), true) = (event, self.trace) {
            let elapsed = seconds(clock.saturating_sub(*self.first_clock.get_or_insert(clock)));
            let text = program::line(emulator.memory(), number)
                .map(|line| line.text())
                .unwrap_or_default();
            let _ = io::stderr()
                .write_all(format!("{elapsed:10.3} {number:>4} {}\n", text.trim()).as_bytes());
        }
    }

    fn leaving(&mut self, emulator: &mut Emulator) {
        self.profile.stop(emulator.t_states());
    }

    fn begin(&mut self, emulator: &mut Emulator) {
        emulator.machine_mut().watch_lines(true);
    }

    fn finish(&mut self, emulator: &mut Emulator) -> Result<(), Error> {
        self.profile.stop(emulator.t_states());
        match &self.report_to {
            Some(Some(output)) => output.write(table(&self.profile, emulator).as_bytes())?,
            Some(None) => drop(io::stderr().write_all(table(&self.profile, emulator).as_bytes())),
            None => {}
        }
        Ok(())
    }
}

fn table(profile: &Profile, emulator: &Emulator) -> String {
    let total = profile.t_states();
    let mut table = format!(
        "{:>9}{:>13}{:>10}{:>7}\n",
        "runs", "T-states", "seconds", "share"
    );
    let mut row = |runs: u64, t_states: u64, label: &str| {
        let share = 100.0 * t_states as f64 / total.max(1) as f64;
        let _ = match runs {
            0 => writeln!(table, "{:>9}{:32}{label}", "-", ""),
            _ => writeln!(
                table,
                "{runs:>9}{t_states:>13}{:>10.3}{share:>6.1}%  {label}",
                seconds(t_states)
            ),
        };
    };
    let mut unlisted = profile.lines.clone();
    for line in program::lines(emulator.memory()) {
        let cost = unlisted.remove(&line.number).unwrap_or_default();
        row(
            cost.runs,
            cost.t_states,
            &format!("{:>4} {}", line.number, line.text().trim()),
        );
    }
    for (number, cost) in unlisted {
        row(
            cost.runs,
            cost.t_states,
            &format!("{number:>4} (no longer in the program)"),
        );
    }
    row(
        profile.lines.values().map(|cost| cost.runs).sum(),
        total,
        "in all",
    );
    table
}

fn seconds(t_states: u64) -> f64 {
    t_states as f64 / T_STATES_PER_SECOND as f64
}
