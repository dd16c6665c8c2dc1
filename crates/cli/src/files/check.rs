//! `zeddy check`.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use serde_json::json;
use zeddy_basic::analysis::{self, Document, Problem, Severity};
use zeddy_basic::listing::{BuildOptions, Dialect};
use zeddy_session::files::Files;
use zeddy_session::{Content, Options, Outputs, printable};

use super::batch::{self, count};
use super::input::{Input, Text};
use crate::remedies::as_flag;
use crate::status::{Status, notice_of, print, say, wants_colour};

const JSON_VERSION: u32 = 1;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// Listings, tapes, built-in names, or folders to search; - is standard input
    #[arg(value_name = "PATH", required = true)]
    paths: Vec<PathBuf>,
    /// Print the diagnostics as JSON
    #[arg(long)]
    json: bool,
    /// Rewrite each listing with the fixes that are certain, and report what is left
    #[arg(long)]
    fix: bool,
    /// Read listings in this dialect [default: detected]
    #[arg(long, value_name = "NAME")]
    dialect: Option<Dialect>,
}

/// The problems of one listing, or of one of a tape's programs.
struct Checked {
    name: String,
    problems: Vec<Problem>,
    /// Whether `--fix` could rewrite it.
    is_fixable: bool,
}

pub(crate) fn run(args: Args) -> anyhow::Result<Status> {
    let options = BuildOptions {
        dialect: args.dialect,
        ..BuildOptions::default()
    };
    let paths = batch::named_as_programs(&args.paths);
    if paths.is_empty() {
        anyhow::bail!("there is no listing or tape there to check");
    }
    let mut all = Vec::new();
    for (path, folder_error) in paths {
        let opened = folder_error.map_or_else(|| open(&path), |error| Err(error.into()));
        let checked = opened.map(|input| check(input, &options, args.fix));
        for checked in checked.unwrap_or_else(|error| vec![unreadable(&path, &error)]) {
            if !args.json {
                show(&checked)?;
            }
            all.push(checked);
        }
    }
    if args.json {
        writeln!(io::stdout(), "{:#}", as_json(&all))?;
    } else {
        say(summary(&all));
    }
    let mut problems = all.iter().flat_map(|checked| &checked.problems);
    Ok(match problems.any(|it| it.severity != Severity::Note) {
        true => Status::Failure,
        false => Status::Success,
    })
}

fn open(path: &Path) -> anyhow::Result<Input> {
    Input::open(path).or_else(|error| {
        if path == Path::new("-") {
            return Err(error);
        }
        // A built-in program, or a saved state.
        let source = batch::open(path, &Options::default())?;
        source.require_tape()?;
        Ok(Input::of_tape(source.name.clone(), &source.tape))
    })
}

fn unreadable(path: &Path, error: &anyhow::Error) -> Checked {
    let (name, message) = (path.display().to_string(), notice_of(error).worded(as_flag));
    // The name is shown before a problem of the whole file in any case.
    let message = message
        .strip_prefix(&format!("{name}: "))
        .unwrap_or(&message);
    Checked {
        problems: vec![Problem::of_whole_file(message)],
        is_fixable: false,
        name,
    }
}

fn check(input: Input, options: &BuildOptions, fixes: bool) -> Vec<Checked> {
    let mut checked = Vec::new();
    for (program, number) in input.programs.iter().zip(1..) {
        let problems = match Document::of_tape(program.image()) {
            _ if program.is_zx80() => {
                vec![Problem::of_whole_file(
                    "this is a ZX80's program, and only ZX81 BASIC can be checked",
                )]
            }
            Ok(document) => document.problems(),
            Err(error) => Problem::of_error(error),
        };
        let name = match input.programs.len() {
            1 => input.name.clone(),
            _ => format!("{} (program {number})", input.name),
        };
        checked.push(Checked {
            name,
            problems,
            is_fixable: false,
        });
    }
    for mut text in input.listings {
        let options = &text.options(options);
        // If it cannot be written, its slips are reported as they stand.
        if fixes && let Err(error) = fix(&mut text, options) {
            say(notice_of(&error));
        }
        let problems = match Document::read_all(&text.bytes, options, &|name| text.included(name)) {
            Ok(documents) => documents.iter().flat_map(Document::problems).collect(),
            // An archive's other texts need not be listings.
            Err(_) if !checked.is_empty() => continue,
            Err(error) => Problem::of_error(error),
        };
        checked.push(Checked {
            is_fixable: text.path.is_some(),
            name: text.name,
            problems,
        });
    }
    if fixes && !checked.iter().any(|it| it.is_fixable) {
        say(format!(
            "{}: note: --fix changes only a listing that is a file of its own",
            input.name
        ));
    }
    checked
}

fn fix(text: &mut Text, options: &BuildOptions) -> anyhow::Result<()> {
    let (bytes, fixes) = analysis::fix(&text.bytes, options, &|name| text.included(name));
    if let Some(path) = text.path.as_ref().filter(|_| fixes > 0) {
        // Whatever it is called, the file has just been read as a listing.
        let output =
            Outputs::new(Files::disk(), true).claim_rewrite("--fix", path, Content::Listing)?;
        output.write(&bytes)?;
        say(format!("{}: mended {}", text.name, count(fixes, "slip")));
        text.bytes = bytes;
    }
    Ok(())
}

fn show(checked: &Checked) -> io::Result<()> {
    for problem in &checked.problems {
        let plain = problem.render(&checked.name, false);
        if wants_colour(&io::stdout()) && printable(&plain) == plain {
            writeln!(io::stdout(), "{}\n", problem.render(&checked.name, true))?;
        } else {
            print(plain + "\n\n")?;
        }
    }
    Ok(())
}

fn as_json(all: &[Checked]) -> serde_json::Value {
    let diagnostics = all.iter().flat_map(|checked| {
        checked.problems.iter().map(|problem| {
            let (row, column) = problem.diagnostic.position.unzip();
            json!({
                "file": checked.name,
                "row": row,
                "column": column,
                "line": problem.line,
                "severity": problem.severity.to_string(),
                "rule": problem.rule.name(),
                "message": problem.diagnostic.message_and_help(),
            })
        })
    });
    json!({ "version": JSON_VERSION, "diagnostics": Vec::from_iter(diagnostics) })
}

fn summary(all: &[Checked]) -> String {
    let problems = || all.iter().flat_map(|checked| &checked.problems);
    let [errors, warnings, notes] =
        [Severity::Error, Severity::Warning, Severity::Note].map(|kind| {
            count(
                problems().filter(|it| it.severity == kind).count(),
                &kind.to_string(),
            )
        });
    let fixable = all.iter().filter(|checked| checked.is_fixable);
    let fixes: usize = fixable
        .map(|it| analysis::certain_fixes(&it.problems).len())
        .sum();
    let summary = format!(
        "{errors}, {warnings} and {notes} in {}",
        count(all.len(), "program")
    );
    match fixes {
        0 => summary,
        _ => format!("{summary}; --fix would mend {fixes}"),
    }
}
