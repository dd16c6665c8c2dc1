//! Two machines that are given the same keys, and must show the same state whenever they stop.

use std::fmt::Write;

use zeddy_basic::{program, screen, sysvars};
use zeddy_machine::{Activity, Input, Stroke};

use crate::console::{Console, Stop, hex};

/// The system variables that programs rely on from one statement to the next.
const SHARED_VARIABLES: &[&str] = &[
    "RAMTOP", "E_PPC", "DF_SZ", "S_TOP", "OLDPPC", "SEED", "COORDS", "ERR_SP",
];

#[derive(Clone)]
pub(crate) struct Pair {
    pub ours: Console,
    pub reference: Console,
    /// The code of each report that both have given.
    pub reports: Vec<u8>,
}

/// How the two machines differ, in words.
#[derive(Debug)]
pub(crate) struct Difference(pub String);

impl Difference {
    /// Adds the listing that led to it.
    pub(crate) fn in_listing(self, listing: &str) -> Self {
        Self(format!("{}{listing}\n", self.0))
    }
}

impl Pair {
    /// Does something to both machines. `what` names it if they then differ.
    pub(crate) fn both(
        &mut self,
        what: &str,
        act: impl Fn(&mut Console) -> Stop,
    ) -> Result<Stop, Difference> {
        let (ours, reference) = (act(&mut self.ours), act(&mut self.reference));
        // The original's editor makes room to show a line by way of report 4, which from outside
        // looks like a refusal. A line that was truly refused is still in the edit line.
        let made_room = reference == Stop::Refused && matches!(ours, Stop::Editor | Stop::Input);
        let is_small = self.ours.machine.ram().kilobytes() < 16;
        if (ours == reference || (is_small && made_room)) && ours != Stop::Hung && self.agree() {
            if let Stop::Report(report) = ours {
                self.reports.push(report.code);
            }
            return Ok(ours);
        }
        let mut difference = format!("after {what}\n");
        let ours = describe(&self.ours, ours);
        for (ours, reference) in ours.iter().zip(describe(&self.reference, reference)) {
            if *ours != reference || reference.starts_with("stop") {
                writeln!(difference, "      ours {ours}\n  original {reference}").unwrap();
            }
        }
        Err(Difference(difference))
    }

    pub(crate) fn enter(&mut self, text: &str) -> Result<Stop, Difference> {
        let codes = crate::console::codes(text);
        self.both(text, |console| console.enter_codes(&codes))
    }

    pub(crate) fn reply(&mut self, text: &str) -> Result<Stop, Difference> {
        self.both(&format!("the reply {text}"), |console| console.reply(text))
    }

    /// Presses the key that gives a code.
    pub(crate) fn press(&mut self, code: u8) -> Result<Stop, Difference> {
        self.both(&format!("the key {code:02X}"), |console| {
            console.machine.apply(Input::Type(vec![Stroke::Code(code)]));
            // A keyword at an L cursor takes several keys, and the machine may stop after each.
            let mut stop = console.run();
            while stop == Stop::Refused && console.machine.is_typing() {
                stop = console.run();
            }
            stop
        })
    }

    pub(crate) fn poke(&mut self, address: u16, bytes: &[u8]) {
        self.ours.poke(address, bytes);
        self.reference.poke(address, bytes);
    }

    pub(crate) fn limit_lines(&mut self, lines: usize) {
        self.ours.limit_lines(lines);
        self.reference.limit_lines(lines);
    }

    fn agree(&self) -> bool {
        parts(&self.ours).eq(parts(&self.reference))
    }
}

fn parts(console: &Console) -> impl Iterator<Item = (&'static str, &[u8])> {
    let memory = console.memory();
    let areas = [
        ("program", program::area(memory)),
        (
            "display file",
            console.between(sysvars::D_FILE, sysvars::VARS),
        ),
        ("variables", console.between(sysvars::VARS, sysvars::E_LINE)),
        ("edit line", edit_line(console)),
        (
            "printer buffer",
            &memory[sysvars::PRBUFF.into()..][..screen::COLUMNS],
        ),
    ];
    let shared = sysvars::ALL
        .iter()
        .filter(|variable| SHARED_VARIABLES.contains(&variable.name));
    areas.into_iter().chain(shared.map(|variable| {
        (
            variable.name,
            &memory[variable.address.into()..][..variable.size.into()],
        )
    }))
}

/// The line being typed, if the editor is waiting.
fn edit_line(console: &Console) -> &[u8] {
    match console.machine.activity() {
        Activity::Waiting(_) => console.between(sysvars::E_LINE, sysvars::STKBOT),
        _ => &[],
    }
}

fn describe(console: &Console, stop: Stop) -> Vec<String> {
    let rows = screen::rows(console.memory()).into_iter().enumerate();
    let parts = parts(console).map(|(name, bytes)| match name {
        "display file" => format!("{name} of {} bytes", bytes.len()),
        _ => format!("{name} {}", hex(bytes)),
    });
    let stop = format!("stop {stop:?}");
    [stop]
        .into_iter()
        .chain(rows.map(|(row, text)| format!("row {row:2} |{text}")))
        .chain(parts)
        .collect()
}
