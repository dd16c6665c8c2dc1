//! Programs and recordings made for the tests, without the code under test.

// Each test file uses a different part of this.
#![allow(dead_code)]

pub(crate) mod recording;

use std::io::{Cursor, Write};

use zeddy_tape::{Format, Program, Tape, name};

pub(crate) const REM: u8 = 0xEA;

/// Saved memory with these lines, display rows of this width, and these variables.
pub(crate) fn image_with(lines: &[(u16, &[u8])], columns: usize, variables: &[u8]) -> Vec<u8> {
    let mut image = vec![0; 116];
    for (number, tokens) in lines {
        image.extend(number.to_be_bytes());
        image.extend((tokens.len() as u16 + 1).to_le_bytes());
        image.extend(*tokens);
        image.push(0x76);
    }
    let here = |image: &[u8]| 0x4009 + image.len() as u16;
    let d_file = here(&image);
    image.push(0x76);
    image.extend([vec![0; columns], vec![0x76]].concat().repeat(24));
    let vars = here(&image);
    image.extend(variables);
    image.push(0x80);
    let e_line = here(&image);
    let pointers = [
        (0x400C, d_file),
        (0x4010, vars),
        (0x4014, e_line),
        (0x401A, e_line),
        (0x401C, e_line),
        (0x401F, 0x405D),
        (0x4028, 0x37),
        (0x4029, d_file),
        (0x405C, 0x76),
    ];
    for (address, value) in pointers {
        poke(&mut image, address, &value.to_le_bytes());
    }
    image
}

pub(crate) fn poke(image: &mut [u8], address: usize, bytes: &[u8]) {
    image[address - 0x4009..][..bytes.len()].copy_from_slice(bytes);
}

/// A program of one REM line, which holds that many arbitrary bytes.
pub(crate) fn program(name: &str, rem_bytes: usize) -> Program {
    let mut rem = vec![REM; rem_bytes + 1];
    fastrand::Rng::with_seed(rem_bytes as u64).fill(&mut rem[1..]);
    Program::new(&name::from_text(name), &image_with(&[(10, &rem)], 0, &[])).unwrap()
}

pub(crate) fn file_of(tape: impl Into<Tape>, format: Format) -> Vec<u8> {
    let mut file = Vec::new();
    zeddy_tape::write(&tape.into(), format, &mut file).unwrap();
    file
}

pub(crate) fn zip_of(members: &[(&str, &[u8])]) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in members {
        let options = zip::write::SimpleFileOptions::default().compression_level(Some(1));
        archive.start_file(*name, options).unwrap();
        archive.write_all(bytes).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

pub(crate) fn t81_of(records: &[(&str, &[u8])]) -> Vec<u8> {
    let mut file = b"EO81".to_vec();
    for (name, data) in records {
        let length = if *name == "<Silence>" {
            5000
        } else {
            data.len()
        };
        file.extend(format!("{name:\0<32}{length:\0<16}").bytes());
        file.extend(*data);
    }
    file
}

pub(crate) fn programs_in(file: &[u8], file_name: &str) -> Vec<Program> {
    zeddy_tape::read_bytes(file, file_name)
        .unwrap()
        .programs()
        .to_vec()
}

/// The message that a file is refused with.
pub(crate) fn refusal(file: &[u8], file_name: &str) -> String {
    zeddy_tape::read_bytes(file, file_name)
        .unwrap_err()
        .to_string()
}
