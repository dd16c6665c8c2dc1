//! Files that other people and other software made.
#![allow(clippy::disallowed_methods, reason = "it uses the disk itself")]

mod common;

use std::path::Path;
use std::process::{Command, Stdio};

use common::{file_of, program, programs_in};
use zeddy_tape::{Error, Format, Program, read_bytes};
use zeddy_test_support::data;

#[test]
#[ignore = "needs a folder of tapes in ZEDDY_REAL_PROGRAMS"]
fn every_real_zx81_tape_is_read_and_survives_each_format_needs_data() {
    let folder = data::real_programs();
    let mut count = 0;
    for path in data::files_under(folder.as_ref()) {
        let name = path.to_string_lossy();
        if Format::of_file_name(&name).is_none_or(|it| it == Format::Zip || !it.has_own_extension())
        {
            continue;
        }
        let tape = match read_bytes(&std::fs::read(&path).unwrap(), &name) {
            Err(Error::Spectrum) if name.contains("Spectrum") => continue,
            Err(Error::Empty) if path.metadata().unwrap().len() == 0 => continue,
            other => other.unwrap_or_else(|error| panic!("{name}: {error}")),
        };
        for format in [Format::Tzx, Format::Wav] {
            assert_eq!(
                programs_in(&file_of(tape.clone(), format), "x"),
                tape.programs(),
                "{name}"
            );
        }
        for program in tape.programs() {
            let again: Vec<Program> = programs_in(&file_of(program.clone(), Format::P81), "x");
            assert_eq!(again, std::slice::from_ref(program), "{name}");
        }
        count += 1;
    }
    assert!(count > 0, "no tapes found");
}

#[test]
#[ignore = "needs sox on PATH"]
fn recordings_spoiled_by_sox_are_read() {
    let game = program("GAME", 300);
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR"));
    std::fs::write(folder.join("clean.wav"), file_of(game.clone(), Format::Wav)).unwrap();
    let recipes = [
        ("-r 8000 -b 8", "vol 0.2 speed 1.1"),
        ("-r 8000 -b 16", "vol 0.5 speed 0.9"),
        ("-r 96000 -b 24", "remix 0 1 vol -0.01 dcshift 0.4"),
        ("-e float -b 64", "vol 0.001"),
        ("-e u-law", "vol 0.5"),
        ("-e a-law", "vol 0.5"),
        ("-b 16", "vol 0.5 speed 0.67"),
        ("-b 16", "vol 0.5 speed 1.25"),
        ("-b 16", "lowpass 1500"),
        ("-b 16", "highpass -1 3400 vol 8"),
        ("-b 16", "vol 0.5 bandpass 3300 3q"),
        ("-b 16", "tremolo 8 85"),
        ("-b 16", "echo 0.6 0.6 1.5 0.25"),
        ("-b 16", "vol 0.4 reverb 10 50 20 100 0 -8"),
        ("-b 16", "vol 0.5 synth pinknoise mix"),
    ];
    for (format, effects) in recipes {
        // Written to a pipe, the header has no true length either.
        let arguments = format!("-R clean.wav {format} -t wav - {effects}");
        let mut sox = Command::new("sox");
        sox.args(arguments.split(' '))
            .current_dir(folder)
            .stderr(Stdio::null());
        let tape = read_bytes(&sox.output().unwrap().stdout, "x.wav");
        let tape = tape.unwrap_or_else(|error| panic!("{arguments}: {error}"));
        assert_eq!(tape.programs(), std::slice::from_ref(&game), "{arguments}");
    }
}

#[test]
#[cfg(feature = "compressed-sound")]
#[ignore = "needs sox and lame on PATH, and ZEsarUX's extras/media/zx81 in ZEDDY_CASSETTES"]
fn real_cassettes_are_read_exactly_as_flac_and_mp3_needs_data() {
    let cassettes = data::cassettes();
    let folder = tempfile::tempdir().unwrap();
    for (sound, p81) in [("stocks", "STOCKS.P81"), ("orquesta_zx81", "ORQUESTA.P81")] {
        let script = "gzip -dc \"$0\" | sox -R -t u8 -r 15600 -c 1 - -b 16 a.wav && sox a.wav a.flac \
            && sox -R a.wav -r 44100 b.wav && lame --quiet -b 48 a.wav 16.mp3 \
            && lame --quiet -b 48 b.wav 32.mp3 && lame --quiet -b 48 --resample 44.1 b.wav 44.mp3";
        let mut shell = Command::new("sh");
        shell
            .args(["-c", script])
            .arg(cassettes.join(format!("{sound}.rwa.gz")));
        assert!(shell.current_dir(&folder).status().unwrap().success());
        let expected = programs_in(&std::fs::read(cassettes.join(p81)).unwrap(), p81);
        for name in ["a.flac", "16.mp3", "32.mp3", "44.mp3"] {
            let file = std::fs::read(folder.path().join(name)).unwrap();
            assert_eq!(programs_in(&file, name), expected, "{sound} as {name}");
        }
    }
}
