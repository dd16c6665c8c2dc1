//! Which line of which source file each instruction came from.

use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};

use zeddy_basic::text::with_newlines;
use zeddy_session::files::Files;
use zeddy_session::{Notice, Remedy, phrase};

#[derive(Clone, Debug)]
pub struct SourceFile {
    pub path: PathBuf,
    /// Empty if the file could not be read.
    lines: Vec<String>,
}

impl SourceFile {
    pub fn name(&self) -> String {
        self.path
            .file_name()
            .unwrap_or_default()
            .to_string_lossy()
            .into()
    }

    pub fn lines(&self) -> &[String] {
        &self.lines
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct SourceLine {
    /// For [`SourceMap::file`].
    pub file: usize,
    /// From 1.
    pub number: u32,
}

/// The bytes that one line made, or one instruction of a macro.
#[derive(Clone, Copy, Debug)]
pub struct Code {
    pub size: u16,
    /// For a macro, the line that uses it.
    pub line: SourceLine,
    /// The line inside the macro.
    pub definition: Option<SourceLine>,
    /// It only sets a C function up, so nothing stops at it.
    pub is_prologue: bool,
}

#[derive(Clone, Debug, Default)]
pub struct SourceMap {
    files: Vec<SourceFile>,
    /// Each file's place in `files`, by its real path.
    indexes: HashMap<PathBuf, usize>,
    /// By the address of its first byte.
    code: BTreeMap<u16, Code>,
}

impl SourceMap {
    pub fn is_empty(&self) -> bool {
        self.code.is_empty()
    }

    pub fn files(&self) -> &[SourceFile] {
        &self.files
    }

    pub fn file(&self, file: usize) -> &SourceFile {
        &self.files[file]
    }

    pub fn code(&self) -> &BTreeMap<u16, Code> {
        &self.code
    }

    pub(crate) fn code_mut(&mut self) -> &mut BTreeMap<u16, Code> {
        &mut self.code
    }

    /// The line that made the byte at an address.
    pub fn line_at(&self, address: u16) -> Option<SourceLine> {
        let (start, code) = self.code.range(..=address).next_back()?;
        (address - start < code.size).then_some(code.line)
    }

    /// Whether a line's code begins at this address.
    pub fn starts_line(&self, address: u16) -> bool {
        let code = self.code.get(&address);
        code.is_some_and(|code| {
            !code.is_prologue && self.line_at(address.wrapping_sub(1)) != Some(code.line)
        })
    }

    /// Where a breakpoint on a routine goes: past the start of a C function, at its first statement.
    pub fn past_prologue(&self, address: u16) -> u16 {
        let prologue = self.code.get(&address).filter(|code| code.is_prologue);
        prologue.map_or(address, |code| address + code.size)
    }

    /// The first line from this one on that made code, and each place where that code begins.
    pub fn code_from(&self, wanted: SourceLine) -> Option<(SourceLine, Vec<u16>)> {
        let starts = self.code.iter().flat_map(|(&address, code)| {
            let line = self.starts_line(address).then_some(code.line);
            [line, code.definition]
                .into_iter()
                .flatten()
                .map(move |line| (line, address))
        });
        let starts = starts.filter(|(line, _)| line.file == wanted.file && *line >= wanted);
        let line = starts.clone().map(|(line, _)| line).min()?;
        Some((
            line,
            starts
                .filter(|start| start.0 == line)
                .map(|start| start.1)
                .collect(),
        ))
    }

    /// A file by its path, or by as much of the end of that as tells it from the others.
    pub fn find_file(&self, name: &Path) -> Result<usize, Notice> {
        let real = Files::disk().real_path(name).unwrap_or_default();
        let matching = |test: &dyn Fn(&Path) -> bool| {
            Vec::from_iter((0..self.files.len()).filter(|&file| test(&self.files[file].path)))
        };
        let name_text = name.display();
        match (
            &matching(&|path| path == real)[..],
            &matching(&|path| path.ends_with(name))[..],
        ) {
            (&[file], _) | (_, &[file]) => Ok(file),
            (_, [_, ..]) => {
                Err(format!("several files are called {name_text}; give its folder too").into())
            }
            _ if self.is_empty() => Err(Notice::new("the program has no source lines")
                .advise(format!(
                    "put {name_text} and its .sld, .map or .sym beside the tape"
                ))
                .or(phrase!["name that with ", Remedy::AddSymbols])),
            _ => {
                let names: Vec<String> = self.files.iter().map(SourceFile::name).collect();
                Err(format!(
                    "{name_text} is not among the program's sources: {}",
                    names.join(", ")
                )
                .into())
            }
        }
    }

    /// Such as `game.asm:120`.
    pub fn place(&self, line: SourceLine) -> String {
        format!("{}:{}", self.file(line.file).name(), line.number)
    }

    pub fn text(&self, line: SourceLine) -> &str {
        let place = (line.number as usize).checked_sub(1);
        place
            .and_then(|place| self.file(line.file).lines.get(place))
            .map_or("", |text| text.trim_end())
    }

    /// Where both have code, the other's wins.
    pub fn extend(&mut self, other: Self) {
        let files: Vec<usize> = other
            .files
            .into_iter()
            .map(|file| self.index_of(file.path, |_| file.lines))
            .collect();
        let moved = |line: SourceLine| SourceLine {
            file: files[line.file],
            ..line
        };
        for (address, code) in other.code {
            let (line, definition) = (moved(code.line), code.definition.map(moved));
            self.code.insert(
                address,
                Code {
                    line,
                    definition,
                    ..code
                },
            );
        }
    }

    pub fn add_file(&mut self, path: &Path) -> usize {
        let disk = Files::disk();
        self.index_of(disk.real_path(path).unwrap_or(path.into()), |path| {
            let text = disk.is_file(path).then(|| disk.read_text(path).ok());
            let text = text.flatten().unwrap_or_default();
            with_newlines(&text).lines().map(Into::into).collect()
        })
    }

    /// `lines` is called only for a file that is new.
    fn index_of(&mut self, path: PathBuf, lines: impl FnOnce(&Path) -> Vec<String>) -> usize {
        *self.indexes.entry(path).or_insert_with_key(|path| {
            let (path, lines) = (path.clone(), lines(path));
            self.files.push(SourceFile { path, lines });
            self.files.len() - 1
        })
    }

    pub fn add_code(
        &mut self,
        address: u16,
        size: u16,
        line: SourceLine,
        definition: Option<SourceLine>,
    ) {
        self.code.insert(
            address,
            Code {
                size,
                line,
                definition,
                is_prologue: false,
            },
        );
    }
}
