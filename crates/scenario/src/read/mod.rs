//! From a file's text to its scenarios. Nothing unknown is passed over.

mod expect;
mod node;
mod pieces;
mod settings;
mod step;
mod values;

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use zeddy_session::Options;
use zeddy_session::{Goal, Symbols};

pub(crate) use node::{Node, Problem, Result, Table, closest};
pub(crate) use values::address_in_key;

use crate::cache::Cache;
use crate::scenario::{DEFAULT_TIMEOUT_SECONDS, File, Program, Run, Scenario, Step};
use pieces::pieces;

const VERSION: i64 = 1;
pub(crate) type SymbolCache = Cache<PathBuf, Symbols>;

/// Whether a file is some other tool's TOML: well formed, with nothing like a program or a step.
pub(crate) fn is_foreign(text: &str) -> bool {
    let is_ours =
        |key: &str| closest(key, ["program", "listing", "scenario", "step", "expect"]).is_some();
    let has_ours = |root: Node| {
        Ok(root
            .entries()
            .is_ok_and(|it| it.iter().any(|it| is_ours(it.key))))
    };
    pieces(text).all(|piece| matches!(piece.read(has_ours), Ok(false)))
}

pub(crate) fn scenarios(file: &Arc<File>, symbol_cache: &SymbolCache) -> Result<Vec<Scenario>> {
    let mut shared = Draft::new(file);
    let mut drafts: Vec<Draft> = Vec::new();
    let mut names = HashSet::new();
    for piece in pieces(&file.text) {
        piece.read(|root| {
            let table = root_table(root)?;
            match table.entries.iter().find(|entry| entry.key != "scenario") {
                Some(late) if !drafts.is_empty() => {
                    return Err(late.problem(
                        "in so long a file, what is shared must come before the first [[scenario]]",
                    ));
                }
                _ => shared.read(&table, symbol_cache)?,
            }
            let mut continues = piece.continues_scenario;
            let read_scenario = |node: Node| {
                let table = table_with_settings(node, &[])?;
                if let Some(draft) = drafts.last_mut().filter(|_| std::mem::take(&mut continues)) {
                    return draft.read(&table, symbol_cache);
                }
                let name = table.require("name")?;
                if !names.insert(name.string()?.to_owned()) {
                    return Err(
                        name.problem("an earlier scenario has this name; give each its own")
                    );
                }
                let draft = drafts.push_mut(shared.clone());
                draft.scenario.at = node.at;
                draft.read(&table, symbol_cache)
            };
            table.read("scenario", |list| list.each(read_scenario))
        })?;
    }
    if drafts.is_empty() {
        drafts.push(shared);
    }
    drafts.into_iter().map(Draft::finish).collect()
}

/// What the first run of the first scenario in a file is launched with.
pub fn first_options(path: &Path, text: &str) -> std::result::Result<Options, String> {
    let file = Arc::new(File {
        path: path.into(),
        text: text.into(),
    });
    let all = scenarios(&file, &SymbolCache::default()).map_err(|problem| problem.message)?;
    let variant = all[0].variant(0);
    Ok(all[0].options_for(
        &variant,
        variant.rom.as_deref().map(|rom| file.resolve(rom)),
    ))
}

fn root_table(root: Node) -> Result<Table> {
    let entries = root
        .entries()
        .map_err(|_| root.problem("the file is empty; begin with program = \"FILE\""))?;
    // A newer file will have keys that are unknown here, and its version says why.
    if let Some(version) = entries.iter().find(|entry| entry.key == "version")
        && version.integer(VERSION..=i64::MAX)? > VERSION
    {
        return Err(version.problem(format!(
            "this zeddy reads version {VERSION} of the format; install a newer one"
        )));
    }
    table_with_settings(root, &["version", "scenario"])
}

fn table_with_settings<'a>(node: Node<'a>, more_keys: &[&'static str]) -> Result<Table<'a>> {
    let keys = settings::keys().chain(more_keys.iter().copied());
    node.table_with(&Vec::from_iter(keys), belongs_in_step)
}

/// Reads a text that is one step, and lets `finish` read the `more` keys that it may have.
pub(crate) fn lone_step<T>(
    text: &str,
    symbols: &[Arc<Symbols>],
    more: &[&str],
    finish: fn(Step, &Table, &[Arc<Symbols>]) -> Result<T>,
) -> Result<T> {
    let piece = pieces(text).next().expect("any text has a piece");
    piece.read(|root| {
        let table = step::table(root, more)?;
        finish(step::of_table(&table, root.at, symbols)?, &table, symbols)
    })
}

fn belongs_in_step(key: &str) -> Option<String> {
    step::KEYS
        .contains(&key)
        .then(|| "it belongs in a [[step]] or [[scenario.step]]".into())
}

/// A scenario that a `[[scenario]]` table may yet add to.
#[derive(Clone)]
struct Draft {
    scenario: Scenario,
    symbols: Vec<Arc<Symbols>>,
}

impl Draft {
    fn new(file: &Arc<File>) -> Self {
        let options = Options::default().timeout_seconds(DEFAULT_TIMEOUT_SECONDS);
        let scenario = Scenario::new(Arc::clone(file), options);
        Self {
            scenario,
            symbols: Vec::new(),
        }
    }

    fn read(&mut self, table: &Table, symbol_cache: &SymbolCache) -> Result<()> {
        table.one_of(&["program", "listing"], "a scenario has one program")?;
        let Self { scenario, symbols } = self;
        for &node in &table.entries {
            match node.key {
                "name" => {
                    let group = scenario
                        .name
                        .take()
                        .map_or(String::new(), |group| group + ": ");
                    scenario.name = Some(group + &node.string()?.replace(char::is_control, " "));
                }
                "program" => {
                    scenario.program = Some((node.at, Program::Named(node.string()?.into())))
                }
                "listing" => {
                    scenario.program = Some((node.at, Program::Listing(node.string()?.into())))
                }
                "allow" => {}
                "symbols" => symbols.extend(node.each(|node| {
                    let path = scenario.file.resolve(node.string()?);
                    scenario.symbol_files.push(path.clone());
                    symbol_cache
                        .get(path.clone(), || Symbols::read(&path))
                        .map_err(|error| node.problem(error))
                })?),
                _ => settings::read(node, scenario)?,
            }
        }
        // Last, since these may use names that are given below them.
        let read = |names: &[Arc<Symbols>]| {
            let allowed = table.read("allow", |all| all.each(|it| values::incident(it, names)))?;
            let steps = table.read("step", |all| {
                all.each(|it| step::read(it, names).map(Arc::new))
            })?;
            Ok((allowed.unwrap_or_default(), steps.unwrap_or_default()))
        };
        // Finding the program's own names means opening it, so that waits until one is missed.
        let (allowed, steps) = read(symbols).or_else(|problem: Problem| {
            let own = program_symbols(scenario, symbol_cache).ok_or(problem)?;
            read(&[&[own][..], symbols].concat())
        })?;
        scenario.allowed.extend(allowed);
        scenario.steps.extend(steps);
        Ok(())
    }

    fn finish(self) -> Result<Scenario> {
        let mut scenario = self.scenario;
        let at = scenario.at;
        if scenario.steps.is_empty() {
            if scenario.program.is_none() {
                return Err(Problem {
                    at,
                    message: "there is nothing to run; give a `program`, or steps".into(),
                });
            }
            scenario.steps.push(Arc::new(Step {
                at,
                ..Step::default()
            }));
        }
        // Starting the program is the first step's action, if it has no other.
        if scenario.steps[0].only_expects() {
            Arc::make_mut(&mut scenario.steps[0]).run = Run::Until {
                goal: Goal::Wait,
                times: 1,
            };
        }
        allow_what_is_expected(&mut scenario.steps);
        Ok(scenario)
    }
}

/// The symbols and the listing that the debugger would find for a scenario's program.
fn program_symbols(scenario: &Scenario, cache: &SymbolCache) -> Option<Arc<Symbols>> {
    let (_, program) = scenario.program.as_ref()?;
    let find = || {
        let source =
            crate::program::open(scenario, program, &scenario.options, &Default::default())?;
        Ok(zeddy_debug::toolchain::symbols_of(&source))
    };
    match program {
        Program::Named(name) if scenario.options.program.is_none() => {
            cache.get(scenario.file.resolve(name), find).ok()
        }
        _ => find().ok().map(Arc::new),
    }
}

/// A report or refusal is no surprise to a step that expects it, or that is followed by steps
/// which do nothing else.
fn allow_what_is_expected(steps: &mut [Arc<Step>]) {
    let mut expected = Vec::new();
    for step in steps.iter_mut().rev() {
        expected.extend(step.expected_incidents());
        if !step.only_expects() && !expected.is_empty() {
            Arc::make_mut(step).allowed.append(&mut expected);
        }
    }
}
