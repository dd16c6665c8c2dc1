//! From the rows of a program to its image.
//!
//! `lines` makes the stored lines, with `numbering`, `escapes`, the crate's `syntax`, `include`,
//! `binary_line`, `formulas` and `remark_code`. Then `assemble` puts them in an image, as the
//! `directives` say.

mod assemble;
mod binary_line;
pub(crate) mod directives;
pub(crate) mod escapes;
mod formulas;
pub(crate) mod include;
pub(crate) mod lines;
pub(crate) mod numbering;
pub(crate) mod options;
pub(crate) mod remark_code;
pub(crate) mod source_lines;
pub(crate) mod source_map;

use std::rc::Rc;

use crate::diagnostic::{BuildError, Findings};
use crate::dialect::{self, Dialect};
use crate::import::programs::Program;
use crate::import::{self, source};
use include::ReadFile;
use options::BuildOptions;
use source_map::SourceMap;

/// A program that was read to its end, whatever errors it has.
pub(crate) struct Compiled {
    /// The decoded text, which all spans are in.
    pub source: Rc<str>,
    pub map: SourceMap,
    pub findings: Findings,
    /// The image and the dialect, if there were no errors.
    pub built: Option<(Vec<u8>, Dialect)>,
}

/// The program that the options choose, or else the longest.
pub(crate) fn compile(
    bytes: &[u8],
    options: &BuildOptions,
    read_file: ReadFile,
) -> Result<Compiled, BuildError> {
    let (mut programs, longest) = compile_each(bytes, options, read_file)?;
    let count = programs.len();
    let index = options
        .program
        .map_or(longest, |number| number.wrapping_sub(1));
    if index >= count {
        return Err(BuildError::of_whole_file(&format!(
            "there is no program {}; the last is number {count}",
            index.wrapping_add(1)
        )));
    }
    let mut compiled = programs.swap_remove(index);
    if count > 1 && options.program.is_none() {
        compiled.findings.file_note(format!(
            "the text holds {count} programs, and this is the longest, number {}",
            index + 1
        ));
    }
    Ok(compiled)
}

/// Every program in the text, and the index of the longest.
pub(crate) fn compile_each(
    bytes: &[u8],
    options: &BuildOptions,
    read_file: ReadFile,
) -> Result<(Vec<Compiled>, usize), BuildError> {
    let source = Rc::from(source::read(bytes).map_err(BuildError::of_whole_file)?);
    let programs = import::read(&source).map_err(BuildError::of_whole_file)?;
    let longest = (0..programs.len())
        .rev()
        .max_by_key(|&index| programs[index].0.rows.len());
    let compiled = programs.into_iter().map(|(program, findings)| {
        compile_program(&source, &program, findings, options, read_file)
    });
    Ok((compiled.collect::<Result<_, _>>()?, longest.unwrap_or(0)))
}

fn compile_program(
    source: &Rc<str>,
    Program {
        rows, directives, ..
    }: &Program,
    mut findings: Findings,
    options: &BuildOptions,
    read_file: ReadFile,
) -> Result<Compiled, BuildError> {
    let directives = directives::read(directives, &mut findings);
    if rows.is_empty() && !directives.allows_empty_program() {
        return Err(BuildError::of_whole_file(
            "this is not a ZX81 listing: it has no line such as `10 PRINT \"HELLO\"`",
        ));
    }
    let stated = options.dialect.or(directives.dialect);
    let dialect = stated.or_else(|| dialect::detect(rows, directives.any, &mut findings));
    let mut map = SourceMap::default();
    let built = dialect.and_then(|dialect| {
        let reading = lines::Reading {
            dialect,
            guessed: stated.is_none(),
            symbols: &options.symbols,
            read_file,
        };
        map = lines::store(rows, &directives, reading, &mut findings);
        let image = assemble::image(&map, &directives, dialect, options, &mut findings)?;
        Some((image, dialect))
    });
    Ok(Compiled {
        built: built.filter(|_| !findings.has_errors()),
        source: source.clone(),
        map,
        findings,
    })
}
