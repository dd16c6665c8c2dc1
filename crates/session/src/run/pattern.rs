//! Looking for text on the screen.

use std::fmt;
use std::str::FromStr;

use zeddy_basic::charset::{self, INVERSE};
use zeddy_basic::screen::{COLUMNS, Cells, ROWS};

use crate::{Error, ErrorKind};

/// Screen text to look for. A long line runs on into the next row, as PRINT's does, and the lines
/// of a block must start in the same column of consecutive rows.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pattern {
    lines: Vec<Vec<u8>>,
}

impl Pattern {
    /// The row and column of each place where the text is.
    pub fn places<'a>(&'a self, cells: &'a Cells) -> impl Iterator<Item = (usize, usize)> + 'a {
        let cells = cells.as_flattened();
        let is_at = move |start: usize| {
            let mut lines = (start..).step_by(COLUMNS).zip(&self.lines);
            lines.all(|(start, line)| {
                cells
                    .get(start..)
                    .is_some_and(|rest| rest.starts_with(line))
            })
        };
        let starts = (0..ROWS * COLUMNS).filter(move |&start| is_at(start));
        starts.map(|start| (start / COLUMNS, start % COLUMNS))
    }

    /// Whether the text is anywhere.
    pub fn is_on(&self, cells: &Cells) -> bool {
        self.places(cells).next().is_some()
    }

    /// The first place where the text is, if inverse letters and signs count as plain ones.
    pub fn place_in_either_video(&self, cells: &Cells) -> Option<(usize, usize)> {
        // An inverse graphic is another shape, not the same one highlighted.
        let plain = |code: u8| {
            if code >= INVERSE | charset::QUOTE {
                code & !INVERSE
            } else {
                code
            }
        };
        let lines = self
            .lines
            .iter()
            .map(|line| line.iter().copied().map(plain).collect());
        Self {
            lines: lines.collect(),
        }
        .places(&cells.map(|row| row.map(plain)))
        .next()
    }

    /// What the screen has where the text would be, if it started at this place.
    pub fn counterpart(&self, cells: &Cells, row: usize, column: usize) -> Self {
        let lines = (row..).zip(&self.lines).map(|(row, line)| {
            let cells = cells.as_flattened().iter().skip(row * COLUMNS + column);
            cells.take(line.len()).copied().collect()
        });
        Self {
            lines: lines.collect(),
        }
    }
}

impl FromStr for Pattern {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let lines: Vec<_> = text.lines().map(screen_codes).collect::<Result<_, _>>()?;
        if lines.iter().all(Vec::is_empty) {
            let problem = "empty text is on every screen; give the text to look for";
            return Err(Error::new(ErrorKind::Argument, problem));
        }
        Ok(Self { lines })
    }
}

impl fmt::Display for Pattern {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let lines: Vec<_> = self
            .lines
            .iter()
            .map(|line| charset::to_text(line))
            .collect();
        write!(formatter, "\"{}\"", lines.join("\\n"))
    }
}

/// The codes of text that is written as the screen's is.
pub fn screen_codes(text: &str) -> Result<Vec<u8>, Error> {
    charset::from_screen_text(text).map_err(|character| {
        let problem = match character {
            '[' => "square brackets hold one inverse sign, as in `[5]`".into(),
            _ => format!("the ZX81 has no character `{}`", character.escape_debug()),
        };
        Error::new(ErrorKind::Argument, problem)
    })
}

/// A BASIC expression for a string that is written as the screen's text is. Each character goes in
/// by its code, since any of them may be special in a listing.
pub fn string_expression(text: &str) -> Result<String, Error> {
    let characters = screen_codes(text)?
        .into_iter()
        .map(|code| format!("+CHR$ {code}"));
    Ok(format!("\"\"{}", String::from_iter(characters)))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn places(text: &str, rows: &[&str]) -> Vec<(usize, usize)> {
        let mut cells = [[0; COLUMNS]; ROWS];
        for (cells, row) in cells.iter_mut().zip(rows) {
            let codes = screen_codes(row).unwrap();
            cells[..codes.len()].copy_from_slice(&codes);
        }
        text.parse::<Pattern>().unwrap().places(&cells).collect()
    }

    #[test]
    fn columns_count_cells_and_not_the_brackets_of_inverse_signs() {
        assert_eq!(places("A", &["[1][2]A", "aA"]), [(0, 2), (1, 1)]);
    }

    #[test]
    fn text_runs_on_into_the_next_row() {
        assert_eq!(
            places("SPLIT", &[&format!("{:>32}", "SP"), "LIT"]),
            [(0, 30)]
        );
    }

    #[test]
    fn the_lines_of_a_block_must_be_aligned() {
        assert_eq!(places("AB\nCD", &[" AB", " CD", "AB", " CD"]), [(0, 1)]);
    }
}
