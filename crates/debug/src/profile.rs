//! Where a BASIC program's time goes.

use std::collections::BTreeMap;
use std::io::Write;

use zeddy_basic::program;
use zeddy_emulator::internal::{Observer, Output};
use zeddy_emulator::{Emulator, Error};
use zeddy_machine::{Event, T_STATES_PER_SECOND};

#[derive(Clone, Copy, Default)]
struct LineCost {
    runs: u64,
    /// From its start to the next line's, so with the display's share and any wait at INPUT.
    t_states: u64,
}

/// Lists the program at the end of a run, with each line's count and share of the time.
#[derive(Default)]
pub struct Profile {
    /// Standard error, if there is none.
    output: Option<Output>,
    lines: BTreeMap<u16, LineCost>,
    /// The line that is running, and the clock up to which it has been charged.
    running: Option<(u16, u64)>,
}

impl Profile {
    pub fn new(output: Option<Output>) -> Self {
        Self {
            output,
            ..Self::default()
        }
    }

    fn table(&mut self, emulator: &Emulator) -> String {
        let all = LineCost {
            runs: self.lines.values().map(|cost| cost.runs).sum(),
            t_states: self.lines.values().map(|cost| cost.t_states).sum(),
        };
        let row = |LineCost { runs, t_states }, label: String| {
            let share = 100.0 * t_states as f64 / all.t_states.max(1) as f64;
            match runs {
                0 => format!("{:>9}{:32}{label}\n", "-", ""),
                _ => format!(
                    "{runs:>9}{t_states:>13}{:>10.3}{share:>6.1}%  {label}\n",
                    seconds(t_states)
                ),
            }
        };
        let mut table = String::from("     runs     T-states   seconds  share\n");
        for line in program::lines(emulator.memory()) {
            let cost = self.lines.remove(&line.number).unwrap_or_default();
            table += &row(cost, format!("{:>4} {}", line.number, line.text().trim()));
        }
        for (number, &cost) in &self.lines {
            table += &row(cost, format!("{number:>4} (no longer in the program)"));
        }
        table + &row(all, "in all".into())
    }
}

impl Observer for Profile {
    fn begin(&mut self, emulator: &mut Emulator) {
        emulator.machine_mut().watch_lines(true);
    }

    fn event(&mut self, emulator: &mut Emulator, event: &Event) {
        if matches!(event, Event::Line(_) | Event::Report(_) | Event::Reset) {
            self.leaving(emulator);
        }
        if let Event::Line(line) = *event {
            self.lines.entry(line).or_default().runs += 1;
            self.running = Some((line, emulator.t_states()));
        }
    }

    fn leaving(&mut self, emulator: &mut Emulator) {
        if let Some((line, since)) = self.running.take() {
            self.lines.entry(line).or_default().t_states +=
                emulator.t_states().saturating_sub(since);
        }
    }

    fn finish(&mut self, emulator: &mut Emulator) -> Result<(), Error> {
        self.leaving(emulator);
        let table = self.table(emulator);
        match &self.output {
            Some(output) => return output.write(table.as_bytes()),
            None => drop(std::io::stderr().write_all(table.as_bytes())),
        }
        Ok(())
    }
}

/// Logs each BASIC line on standard error as it starts, with the seconds since the first.
#[derive(Default)]
pub struct Trace {
    first_clock: Option<u64>,
}

impl Observer for Trace {
    fn begin(&mut self, emulator: &mut Emulator) {
        emulator.machine_mut().watch_lines(true);
    }

    fn event(&mut self, emulator: &mut Emulator, event: &Event) {
        if let Event::Line(number) = *event {
            let clock = emulator.t_states();
            let elapsed = seconds(clock.saturating_sub(*self.first_clock.get_or_insert(clock)));
            let line = crate::stacks::line_text(emulator.memory(), number);
            let _ = std::io::stderr().write_all(format!("{elapsed:10.3} {line}\n").as_bytes());
        }
    }
}

fn seconds(t_states: u64) -> f64 {
    t_states as f64 / T_STATES_PER_SECOND as f64
}
