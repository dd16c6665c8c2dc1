//! From the program's stored lines and its directives to an image.

use super::directives::{Directives, Setting};
use super::options::BuildOptions;
use super::source_map::SourceMap;
use crate::diagnostic::Findings;
use crate::dialect::Dialect;
use crate::image::{self, Parts};
use crate::program::Lines;
use crate::{screen, sysvars};

/// The image, or None if there were errors.
pub(crate) fn image(
    map: &SourceMap,
    directives: &Directives,
    dialect: Dialect,
    options: &BuildOptions,
    findings: &mut Findings,
) -> Option<Vec<u8>> {
    let mut program = Vec::new();
    for line in &map.lines {
        program.extend(line.number.to_be_bytes());
        program.extend((line.bytes.len() as u16).to_le_bytes());
        program.extend(&line.bytes);
    }
    program.extend(&directives.program_tail);

    let cells = directives.screen(dialect, findings);
    let collapsed = options.collapsed_screen || directives.collapsed_screen;
    let display_file = directives
        .display_bytes
        .clone()
        .unwrap_or_else(|| screen::display_file(&cells, collapsed));
    let mut parts = Parts {
        program: &program,
        display_file: &display_file,
        variables: &directives.variables,
        autostart: None,
        margin: directives.margin.unwrap_or(sysvars::MARGIN_60_HZ),
    };
    if parts.size() > image::MAX_SIZE {
        let (size, most) = (parts.size(), image::MAX_SIZE);
        findings.file_error(format!(
            "the program is too big: {size} bytes, where {most} fit in 48K"
        ));
    }
    if findings.has_errors() {
        return None;
    }
    parts.autostart = autostart_address(&program, map, directives, options, findings);

    let mut image = parts.assemble();
    apply_settings(&mut image, &parts, directives, options);
    // The smallest machine code programs end inside the system variables.
    let e_line = crate::word_at(&image::to_memory(&image), sysvars::E_LINE);
    if program.is_empty() && (image::LOWEST_END..=sysvars::PROGRAM).contains(&e_line) {
        image.truncate(image::offset(e_line));
    }
    Some(image)
}

fn autostart_address(
    program: &[u8],
    map: &SourceMap,
    directives: &Directives,
    options: &BuildOptions,
    findings: &mut Findings,
) -> Option<u16> {
    let wanted = options
        .autostart
        .or(map.autostart.as_ref().map(|start| start.0))?;
    let exact = Lines::new(program).find(|line| line.number == wanted);
    let line = exact.or_else(|| Lines::new(program).find(|line| line.number > wanted));
    let message = format!("there is no line {wanted} to start at");
    match (
        line,
        directives.autostart.filter(|_| options.autostart.is_none()),
    ) {
        (Some(line), _) if line.number == wanted => {}
        (Some(line), _) => {
            findings.file_note(format!("{message}, so line {} is used", line.number))
        }
        (None, Some((_, directive))) => findings.error(directive.finding(message)),
        (None, None) => findings.file_error(message),
    }
    line.map(|line| line.address)
}

/// Writes the directives' system variables, and then the options that override them.
fn apply_settings(
    image: &mut [u8],
    parts: &Parts,
    directives: &Directives,
    options: &BuildOptions,
) {
    if let (Some(last), Some(byte)) = (image.last_mut(), directives.last_byte) {
        *last = byte;
    }
    let mut write = |address, bytes: &[u8]| {
        image[image::offset(address)..][..bytes.len()].copy_from_slice(bytes);
    };
    let d_file = sysvars::PROGRAM + parts.program.len() as u16;
    // The saved print position is an address in the screen as the listing has it.
    let is_reshaped = options.collapsed_screen
        && !directives.collapsed_screen
        && directives.display_bytes.is_none();
    for (variable, setting) in &directives.system_variables {
        if is_reshaped && matches!(variable.address, sysvars::DF_CC | sysvars::S_POSN) {
            continue;
        }
        match setting {
            Setting::Bytes(bytes) => write(variable.address, bytes),
            Setting::PastDisplayFile(offset) => {
                write(
                    variable.address,
                    &d_file.wrapping_add(*offset).to_le_bytes(),
                );
            }
        }
    }
    if let Some(margin) = options.margin {
        write(sysvars::MARGIN, &[margin]);
    }
    if let (Some(_), Some(address)) = (options.autostart, parts.autostart) {
        write(sysvars::NXTLIN, &address.to_le_bytes());
    }
}
