//! Outcomes as JUnit XML, with a test suite for each file. Times are emulated seconds.

use super::{seconds, text};
use crate::{Outcome, Verdict};

#[derive(Default)]
pub struct Junit {
    suites: String,
    totals: Counts,
    /// The file whose cases are being gathered, since its counts must come before them.
    file: String,
    cases: String,
    counts: Counts,
}

#[derive(Default)]
struct Counts {
    tests: usize,
    failures: usize,
    errors: usize,
    skipped: usize,
    t_states: u64,
}

impl Junit {
    pub fn add(&mut self, outcome: &Outcome) {
        if outcome.file != self.file {
            self.close_suite();
            self.file.clone_from(&outcome.file);
        }
        self.counts.add(outcome);
        self.totals.add(outcome);
        let body = match &outcome.verdict {
            Verdict::Passed => String::new(),
            Verdict::Skipped(reason) => format!("<skipped message=\"{}\"/>", escape(reason)),
            Verdict::Failed(failure) | Verdict::Error(failure) => {
                let element = if matches!(outcome.verdict, Verdict::Failed(_)) {
                    "failure"
                } else {
                    "error"
                };
                let message = escape(failure.message.lines().next().unwrap_or_default());
                let explanation = escape(&text::explanation(&outcome.file, failure).join("\n"));
                // Jenkins shows the files that are named in this way, and GitLab the first of them.
                let mut pictures = Vec::from_iter(&failure.pictures);
                pictures.sort_by_key(|path| !path.ends_with(".found.png"));
                let attachments: String = pictures
                    .iter()
                    .map(|path| format!("[[ATTACHMENT|{path}]]\n"))
                    .collect();
                let output = format!("<system-out>{}</system-out>", escape(&attachments));
                format!("<{element} message=\"{message}\">{explanation}</{element}>{output}")
            }
        };
        let own_name = outcome.name.strip_prefix(&format!("{}: ", outcome.file));
        let (name, file) = (
            escape(own_name.unwrap_or(&outcome.name)),
            escape(&outcome.file),
        );
        let time = seconds(outcome.t_states);
        self.cases += &format!(
            "    <testcase name=\"{name}\" classname=\"{file}\" time=\"{time:.3}\">{body}</testcase>\n"
        );
    }

    pub fn finish(mut self) -> String {
        self.close_suite();
        let totals = self.totals.attributes();
        let declaration = "<?xml version=\"1.0\" encoding=\"UTF-8\"?>";
        format!(
            "{declaration}\n<testsuites name=\"zeddy\" {totals}>\n{}</testsuites>\n",
            self.suites
        )
    }

    fn close_suite(&mut self) {
        let (counts, cases) = (
            std::mem::take(&mut self.counts),
            std::mem::take(&mut self.cases),
        );
        if counts.tests > 0 {
            let (name, attributes, skipped) =
                (escape(&self.file), counts.attributes(), counts.skipped);
            self.suites += &format!(
                "  <testsuite name=\"{name}\" {attributes} skipped=\"{skipped}\">\n{cases}  </testsuite>\n"
            );
        }
    }
}

impl Counts {
    fn add(&mut self, outcome: &Outcome) {
        self.tests += 1;
        self.t_states += outcome.t_states;
        match outcome.verdict {
            Verdict::Passed => {}
            Verdict::Skipped(_) => self.skipped += 1,
            Verdict::Failed(_) => self.failures += 1,
            Verdict::Error(_) => self.errors += 1,
        }
    }

    fn attributes(&self) -> String {
        let Self {
            tests,
            failures,
            errors,
            ..
        } = self;
        format!(
            "tests=\"{tests}\" failures=\"{failures}\" errors=\"{errors}\" time=\"{:.3}\"",
            seconds(self.t_states)
        )
    }
}

/// XML has no way at all to hold most control characters.
fn escape(text: &str) -> String {
    let is_forbidden = |character: char| {
        (character < ' ' && !matches!(character, '\n' | '\t'))
            || matches!(character, '\u{FFFE}' | '\u{FFFF}')
    };
    html_escape::encode_quoted_attribute(&text.replace(is_forbidden, "\u{FFFD}")).into_owned()
}
