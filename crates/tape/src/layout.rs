//! Checks the pointers in saved memory against the parts that they point at.
//!
//! A tape has no checksum, but its lines, display file and variables each show where they end.
//! Real programs bend every rule of that layout, so only a contradiction counts as damage: all
//! else is in its place, and one thing is not.

use zeddy_basic::charset::{NEWLINE, SPACE};
use zeddy_basic::image;
use zeddy_basic::program::{HEADER_SIZE, Lines};
use zeddy_basic::screen::{COLUMNS, ROWS};
use zeddy_basic::sysvars::{
    CH_ADD, D_FILE, DEST, DF_CC, E_LINE, NXTLIN, PROGRAM, STKBOT, STKEND, VARS, X_PTR,
};
use zeddy_basic::variables::{self, END_MARKER};

/// Saved memory, read by address. It may be cut short, or be no program at all.
#[derive(Clone, Copy)]
pub(crate) struct Image<'a>(pub &'a [u8]);

impl Image<'_> {
    pub(crate) fn byte(self, address: u16) -> Option<u8> {
        let offset = address.checked_sub(image::START)?;
        self.0.get(usize::from(offset)).copied()
    }

    pub(crate) fn word(self, address: u16) -> Option<u16> {
        let high = self.byte(address.checked_add(1)?)?;
        Some(u16::from_le_bytes([self.byte(address)?, high]))
    }

    /// The number of bytes that E_LINE says were saved, if it is a possible one.
    pub(crate) fn stated_length(self) -> Option<usize> {
        let end = self.word(E_LINE).filter(|&end| end >= image::LOWEST_END)?;
        Some(usize::from(end - image::START))
    }
}

impl<'a> Image<'a> {
    pub(crate) fn bytes_from(self, address: u16) -> &'a [u8] {
        let offset = address.checked_sub(image::START);
        offset
            .and_then(|offset| self.0.get(offset.into()..))
            .unwrap_or_default()
    }

    /// The bytes of the lines, up to the first that is not whole.
    pub(crate) fn whole_lines(self) -> &'a [u8] {
        let area = self.bytes_from(PROGRAM);
        let room = image::MAX_SIZE - image::SYSTEM_SIZE - blank_display().len() - 1;
        let lines = Lines::new(&area[..area.len().min(room)]);
        let whole = lines.take_while(|line| line.bytes.last() == Some(&NEWLINE));
        &area[..whole.map(|line| HEADER_SIZE + line.bytes.len()).sum()]
    }

    fn end_of_lines(self) -> u16 {
        PROGRAM + self.whole_lines().len() as u16
    }

    /// Where a display file that starts at `start` ends, if one does start there.
    fn end_of_display(self, start: u16) -> Option<u16> {
        let mut rest = self.bytes_from(start).strip_prefix(&[NEWLINE])?;
        let mut end = start.checked_add(1)?;
        for _ in 0..ROWS {
            let mut row = rest.iter().take(COLUMNS + 1);
            let width = row.position(|&code| code == NEWLINE)? + 1;
            (rest, end) = (&rest[width..], end.checked_add(width as u16)?);
        }
        Some(end)
    }

    fn end_of_variables(self, start: u16) -> Option<u16> {
        let parsed = variables::parse(self.bytes_from(start), start);
        let mark = parsed
            .iter()
            .try_fold(start, |end, variable| end.checked_add(variable.size))?;
        (self.byte(mark)? == END_MARKER).then(|| mark.checked_add(1))?
    }

    /// Whether D_FILE and VARS enclose a display file. No other kind of file has that by chance.
    pub(crate) fn has_display(self) -> bool {
        let end = self.word(D_FILE).and_then(|at| self.end_of_display(at));
        end.is_some() && end == self.word(VARS)
    }

    /// Says so if E_LINE, which tells LOAD when to stop, is not where the variables end.
    pub(crate) fn length_fault(self) -> Option<String> {
        let (stated, vars) = (self.word(E_LINE)?, self.word(VARS)?);
        let has_end_mark = self.byte(stated.wrapping_sub(1)) == Some(END_MARKER);
        if !self.has_display() || (has_end_mark && stated > vars) {
            return None;
        }
        let end = self.end_of_variables(vars)?;
        // Code may follow the variables, so a file that goes on past them may only be cut off.
        let is_too_high = stated.saturating_sub(1) > end && self.bytes_from(end).len() <= 1;
        (stated < end - 1 || is_too_high).then(|| misplaced("E_LINE", stated, "variables end", end))
    }

    /// Says what else contradicts the rest of the layout. LOAD takes such a program, but the
    /// machine is then likely to crash.
    pub(crate) fn fault(self) -> Option<String> {
        let (d_file, vars) = (self.word(D_FILE)?, self.word(VARS)?);
        let lines_end = self.end_of_lines();
        let display_end = self.end_of_display(lines_end);
        if d_file != lines_end {
            // A program may keep a second screen, in a REM or a variable.
            let other_end = self.end_of_display(d_file);
            let is_other = other_end.is_some_and(|end| end <= lines_end || d_file >= vars);
            let is_lost = display_end == Some(vars) && !is_other;
            return is_lost.then(|| misplaced("D_FILE", d_file, "display file is", lines_end));
        }
        match display_end {
            Some(end) => {
                let e_line = self.word(E_LINE)?;
                (!(end..e_line).contains(&vars) && self.end_of_variables(end) == Some(e_line))
                    .then(|| misplaced("VARS", vars, "variables are", end))
            }
            None => {
                let blank = blank_display();
                let display = self.bytes_from(d_file).get(..blank.len())?;
                let places = (d_file..=u16::MAX).zip(display.iter().zip(&blank));
                let lost: Vec<_> = places
                    .filter(|&(_, (&found, &due))| due == NEWLINE && found != NEWLINE)
                    .collect();
                let &[(address, _)] = &lost[..] else {
                    return None;
                };
                Some(format!(
                    "the display file has lost its NEWLINE at ${address:04X}"
                ))
            }
        }
    }

    /// The same image without the spaces that end the screen's rows, as a machine with under
    /// 3.25K keeps it. None unless the lines, the screen and the variables are in their usual places.
    pub(crate) fn with_collapsed_screen(self) -> Option<Vec<u8>> {
        let (d_file, vars, cursor) = (self.word(D_FILE)?, self.word(VARS)?, self.word(DF_CC)?);
        if !self.has_display() || d_file != self.end_of_lines() {
            return None;
        }
        let mut dropped = Vec::new();
        let mut is_trailing = false;
        for address in (d_file..vars).rev() {
            let code = self.byte(address)?;
            // The spaces before the print position hold its column.
            is_trailing &= code == SPACE && address + 1 != cursor;
            dropped.extend(is_trailing.then_some(address));
            is_trailing |= code == NEWLINE;
        }
        let is_kept = |(address, _): &(u16, &u8)| !dropped.contains(address);
        let kept = (image::START..=u16::MAX).zip(self.0).filter(is_kept);
        let mut bytes = Vec::from_iter(kept.map(|(_, &byte)| byte));
        for pointer in [
            DF_CC, VARS, DEST, E_LINE, CH_ADD, X_PTR, STKBOT, STKEND, NXTLIN,
        ] {
            let old = self.word(pointer)?;
            let new = old - dropped.iter().filter(|&&address| address < old).count() as u16;
            bytes[image::offset(pointer)..][..2].copy_from_slice(&new.to_le_bytes());
        }
        Some(bytes)
    }

    /// A sound image of just the whole lines, with a blank screen and no autostart.
    pub(crate) fn image_of_whole_lines(self) -> Vec<u8> {
        let mut bytes = self.0[..self.0.len().min(image::SYSTEM_SIZE)].to_vec();
        bytes.resize(image::SYSTEM_SIZE, 0);
        bytes.extend([self.whole_lines(), &blank_display(), &[END_MARKER]].concat());
        let (d_file, e_line) = (self.end_of_lines(), image::START + bytes.len() as u16);
        for (address, word) in [
            (D_FILE, d_file),
            (DF_CC, d_file + 1),
            (NXTLIN, d_file),
            (VARS, e_line - 1),
            (E_LINE, e_line),
        ] {
            bytes[image::offset(address)..][..2].copy_from_slice(&word.to_le_bytes());
        }
        bytes
    }
}

fn blank_display() -> Vec<u8> {
    let row = [&[0; COLUMNS][..], &[NEWLINE]].concat();
    [vec![NEWLINE], row.repeat(ROWS)].concat()
}

fn misplaced(pointer: &str, stated: u16, part: &str, found: u16) -> String {
    format!("{pointer} points at ${stated:04X}, but the {part} at ${found:04X}")
}
