//! Writing a session's scenario when it ends.

use std::sync::Arc;

use zeddy_session::{Emulator, Error};
use zeddy_session::{Observer, Output, Source};

use super::record;

/// It need not follow the run: the timeline has every input that was not rewound.
pub struct ScenarioFile {
    output: Output,
    first_program: Option<Arc<Source>>,
    /// The longest play that was left behind, in case what replaced it can't be recorded.
    longest_left: Option<Emulator>,
}

impl ScenarioFile {
    pub fn new(output: Output, emulator: &Emulator) -> Result<Self, Error> {
        // A run that begins with no load may be a saved state, which is better refused now.
        if !emulator.machine().is_launching() {
            record(emulator, output.path())?;
        }
        Ok(Self {
            output,
            first_program: emulator.source().cloned(),
            longest_left: None,
        })
    }
}

impl Observer for ScenarioFile {
    fn leaving(&mut self, emulator: &mut Emulator) {
        let inputs = |emulator: &Emulator| emulator.input_log().len();
        if inputs(emulator) > self.longest_left.as_ref().map_or(0, inputs) {
            self.longest_left = Some(emulator.clone());
        }
    }

    fn finish(&mut self, emulator: &mut Emulator) -> Result<(), Error> {
        let file = &self.output;
        let fail = |problem: String| {
            Error::new(zeddy_session::ErrorKind::File, format!("{file} {problem}"))
        };
        let name = |source: Option<&Arc<Source>>| source.map(|source| source.name.clone());
        let recorded = match record(emulator, file.path()) {
            Ok(recorded) => {
                if name(emulator.source()) != name(self.first_program.as_ref()) {
                    emulator.notify("another program was opened, so the recording begins there");
                }
                recorded
            }
            Err(error) => {
                let left = self.longest_left.as_ref();
                let earlier = left.and_then(|left| record(left, file.path()).ok());
                let earlier = earlier.ok_or_else(|| fail(format!("was not written: {error}")))?;
                emulator.notify(
                    "a saved state can't be recorded, so the recording is of the play before it",
                );
                earlier
            }
        };
        file.write(recorded.text.as_bytes())?;
        if let Some(fault) = recorded.fault {
            return Err(fail(format!("was written, but it does not pass: {fault}")));
        }
        if !file.is_standard_output() {
            emulator.notify(format_args!(
                "recorded {file}; `zeddy test {file}` plays it again"
            ));
        }
        Ok(())
    }
}
