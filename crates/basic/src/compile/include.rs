//! Binary files in a REM. This crate opens no files, so the caller is asked for their bytes.

use crate::image;
use crate::import::passage::Passage;
use crate::syntax::Finding;

/// Gives the bytes of a file that a listing names, or says why it may not have them.
pub type ReadFile<'a> = &'a dyn Fn(&str) -> Result<Vec<u8>, String>;

pub(crate) const DIRECTIVE: &str = "#!include";

/// A file that a line asks for.
pub(crate) struct Request {
    pub name: Passage,
    /// How many of the REM's own codes come after the file.
    pub codes_after: usize,
}

/// The file's name, if this is an include directive.
pub(crate) fn name_in(directive: &Passage) -> Option<Passage> {
    let rest = directive.text.strip_prefix(DIRECTIVE)?;
    let is_whole_word = rest.is_empty() || rest.starts_with([' ', '\t', '=', ':']);
    let start = directive.text.len() - rest.trim_start_matches([' ', '\t', '=', ':']).len();
    is_whole_word.then(|| directive.part(start..directive.text.len()))
}

/// Reads files until there are more bytes than a program can hold.
pub(crate) struct Includer<'a> {
    read_file: ReadFile<'a>,
    size: usize,
}

impl<'a> Includer<'a> {
    pub(crate) fn new(read_file: ReadFile<'a>) -> Self {
        Self { read_file, size: 0 }
    }

    /// Puts the file into a line that ends with its REM's text and a NEWLINE. Gives a note, so
    /// that no listing reads a file unannounced.
    pub(crate) fn insert(
        &mut self,
        request: &Request,
        line: &mut Vec<u8>,
    ) -> Result<Finding, Finding> {
        let name = request.name.text.trim().trim_matches(['"', '“', '”']);
        let fail = |why: &str| {
            request
                .name
                .finding(format!("this cannot be included: {why}"))
        };
        let too_big = || fail("the program would not fit in 48K");
        if name.is_empty() || name.contains(char::is_control) {
            return Err(fail("expected a file's name, as in #!include code.bin"));
        }
        if self.size > image::MAX_SIZE {
            return Err(too_big());
        }
        let bytes = (self.read_file)(name).map_err(|why| fail(&why))?;
        self.size += bytes.len();
        if bytes.is_empty() {
            return Err(fail("the file is empty"));
        } else if self.size > image::MAX_SIZE {
            return Err(too_big());
        }
        let message = format!("the {} bytes of {name} were put in the REM", bytes.len());
        let at = line.len().saturating_sub(request.codes_after + 1);
        line.splice(at..at, bytes);
        Ok(request.name.finding(message))
    }
}
