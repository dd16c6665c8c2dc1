//! Why a program has stopped, in words.

use zeddy_machine::Transfer;
use zeddy_session::Emulator;

use crate::engine::debugger::Debugger;
use crate::engine::reason::StopReason;
use crate::expression::evaluation::Evaluation;
use crate::stacks;

/// As a sentence. Arriving needs none.
pub fn describe(reason: &StopReason, emulator: &Emulator, debugger: &Debugger) -> Option<String> {
    let info = &debugger.info;
    Some(match reason {
        StopReason::Arrived => return None,
        StopReason::Breakpoint(number) => format!("Breakpoint {number}."),
        StopReason::BadCondition { point, problem } => {
            format!("The condition of breakpoint {point} failed with {problem}.")
        }
        StopReason::Changed {
            point: number,
            line,
            old,
            new,
        } => {
            let place = debugger.breakpoints().get(number)?.watched()?;
            format!(
                "Watchpoint {number}: {} changed {place} from {} to {}.",
                info.line_name(*line),
                Evaluation::Basic(old.clone()).summary(),
                Evaluation::Basic(new.clone()).summary()
            )
        }
        StopReason::Accessed {
            point,
            by,
            transfer,
            address: at,
            value,
        } => {
            let access = match transfer {
                Transfer::Write => format!("wrote ${value:02X} to {}", info.data_address(*at)),
                Transfer::Output => format!("wrote ${value:02X} to port ${at:04X}"),
                Transfer::Input => format!("read ${value:02X} from port ${at:04X}"),
                Transfer::Read | Transfer::Fetch => {
                    format!("read ${value:02X} from {}", info.data_address(*at))
                }
            };
            let (address, line) = (info.code_address(*by), info.at_line(*by));
            format!("Watchpoint {point}: {address}{line} {access}.")
        }
        StopReason::Report(report) => format!("Report {report}: {}.", emulator.explain(*report)),
        StopReason::Waiting if stacks::is_at_input(emulator.machine()) => {
            "INPUT waits: give `input TEXT`, and go on.".into()
        }
        StopReason::Waiting => {
            "No program is running: `run` starts it again, and `keys` types a command.".into()
        }
        StopReason::Failed(problem) => format!("Stopped: {}.", info.worded(problem)),
        StopReason::Paused => "Paused.".into(),
        StopReason::StartOfHistory => "This is the start of the history.".into(),
    })
}
