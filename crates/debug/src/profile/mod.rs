//! Where a program's time goes: by BASIC line here, and by routine and source line in `code`.

mod code;
mod free_memory;
mod routines;
mod tables;

use std::collections::BTreeMap;
use std::io::Write;

use zeddy_basic::program;
use zeddy_machine::{Event, Machine, T_STATES_PER_SECOND};
use zeddy_session::printable;
use zeddy_session::{Emulator, Error};
use zeddy_session::{Observer, Output};

use crate::symbols::debug_info::DebugInfo;
pub use code::CodeProfile;
use code::{Cost, Visit};
use free_memory::LeastFree;

/// What a [`Profiler`] is to write.
#[derive(Default)]
pub struct ProfileOutputs {
    /// The tables, at the end. They go to standard error if they have no file.
    pub tables: Option<Option<Output>>,
    pub folded_stacks: Option<Output>,
    /// Each line on standard error as it starts, with the seconds since the first.
    pub trace: bool,
}

pub struct Profiler {
    outputs: ProfileOutputs,
    /// Each from its start to the next line's, so with the display's share and any wait at INPUT.
    lines: BTreeMap<u16, Cost>,
    /// The line that is running, and the clock up to which it has been charged.
    running: Option<(u16, u64)>,
    code: CodeProfile,
    first_clock: Option<u64>,
}

impl Profiler {
    pub fn new(outputs: ProfileOutputs, info: DebugInfo) -> Self {
        let mut code = CodeProfile::new(info);
        code.visits = outputs.trace.then(Vec::new);
        if outputs.tables.is_some() {
            code.measure_free_memory();
        }
        Self {
            outputs,
            lines: BTreeMap::new(),
            running: None,
            code,
            first_clock: None,
        }
    }

    fn trace_line(&mut self, clock: u64, text: &str) -> String {
        let elapsed = seconds(clock.saturating_sub(*self.first_clock.get_or_insert(clock)));
        format!("{elapsed:10.3} {text}\n")
    }

    fn table(&mut self, emulator: &Emulator) -> String {
        let all = Cost {
            runs: self.lines.values().map(|cost| cost.runs).sum(),
            t_states: self.lines.values().map(|cost| cost.t_states).sum(),
        };
        let row = |Cost { runs, t_states }, label: String| {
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
            table += &row(
                cost,
                self.code.info.basic_line(emulator.memory(), line.number),
            );
        }
        for (number, &cost) in &self.lines {
            table += &row(cost, format!("{number:>4} (no longer in the program)"));
        }
        table += &row(all, "in all".into());
        if let Some(LeastFree { bytes, line }) = self.code.free.as_ref().and_then(|it| it.least) {
            let line = emulator.line_name(line);
            table += &format!("\nThe least free memory was {bytes} bytes, in {line}.\n");
        }
        table
    }
}

impl Observer for Profiler {
    fn begin(&mut self, emulator: &mut Emulator) {
        self.code.begin(emulator);
    }

    fn follows_instructions(&self) -> bool {
        true
    }

    fn run(
        &mut self,
        machine: &mut Machine,
        end: u64,
        run: &mut dyn FnMut(&mut Machine, u64) -> Option<Event>,
        is_debugged: bool,
    ) -> Option<Event> {
        let event = self.code.run(machine, end, run, is_debugged);
        let mut trace = String::new();
        for (clock, visit) in self
            .code
            .visits
            .as_mut()
            .map(std::mem::take)
            .unwrap_or_default()
        {
            let (info, source_map) = (&self.code.info, &self.code.info.source_map);
            let text = match visit {
                Visit::Line(line) => {
                    format!(
                        "{}  {}",
                        source_map.place(line),
                        source_map.text(line).trim()
                    )
                }
                Visit::Call(entry) => format!("call {}", info.data_address(entry)),
            };
            trace += &self.trace_line(clock, &format!("     {text}"));
        }
        log(&trace);
        event
    }

    fn event(&mut self, emulator: &mut Emulator, event: &Event) {
        if matches!(event, Event::Line(_) | Event::Report(_) | Event::Reset) {
            self.leaving(emulator);
        }
        if let Event::Line(line) = *event {
            self.lines.entry(line).or_default().runs += 1;
            self.running = Some((line, emulator.t_states()));
            if self.outputs.trace {
                let text = self
                    .code
                    .info
                    .basic_line(&emulator.machine().basic_memory(), line);
                log(&self.trace_line(emulator.t_states(), &text));
            }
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
        let basic = self.lines.values().map(|cost| cost.t_states).sum();
        let folded = self.outputs.folded_stacks.as_ref();
        let folded = folded.map_or(Ok(()), |output| {
            output.write(self.code.folded(basic).as_bytes())
        });
        if let Some(output) = self.outputs.tables.take() {
            let tables = self.table(emulator)
                + &self.code.tables(basic, emulator.memory(), output.is_some());
            match output {
                Some(output) => output.write(printable(tables).as_bytes())?,
                None => log(&tables),
            }
        }
        folded
    }
}

/// Unlike `eprint!`, it does not panic if standard error is closed.
fn log(text: &str) {
    let _ = std::io::stderr().write_all(printable(text).as_bytes());
}

fn seconds(t_states: u64) -> f64 {
    t_states as f64 / T_STATES_PER_SECOND as f64
}
