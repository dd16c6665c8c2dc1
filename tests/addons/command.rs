//! The options of `zeddy run` for add-ons and sound.

use std::io::Cursor;
use std::path::Path;

use zeddy_session::Options;
use zeddy_test_support::Folder;

use crate::sound::{TONE_HZ, assert_pitch, loudness};
use crate::{RESULT, devices, start, zeddy};

/// The exit status and the messages of a headless run.
fn run(folder: &Folder, name: &str, args: &[&str]) -> (i32, String) {
    let output = zeddy(folder, name)
        .arg("--headless")
        .args(args)
        .output()
        .unwrap();
    (
        output.status.code().unwrap(),
        String::from_utf8(output.stderr).unwrap(),
    )
}

fn read_wav(path: &Path) -> Vec<f32> {
    let reader = hound::WavReader::open(path).unwrap();
    assert_eq!(
        (reader.spec().channels, reader.spec().sample_rate),
        (1, 48_000)
    );
    reader
        .into_samples::<i16>()
        .map(|sample| f32::from(sample.unwrap()) / 32767.0)
        .collect()
}

#[test]
fn a_sound_file_has_the_tone_at_its_pitch_and_volume_for_as_long_as_the_run() {
    let folder = Folder::new();
    let record = |args: &[&str]| {
        let outcome = run(&folder, "zonx", &[args, &["--sound-file=out.wav"]].concat());
        assert_eq!(
            outcome,
            (
                0,
                "zeddy: fitted ZonX AY sound (zonx), which the program uses\n".into()
            )
        );
        read_wav(&folder.path("out.wav"))
    };
    let (long, quiet) = (
        record(&["--frames=300"]),
        record(&["--frames=100", "--volume=25", "--mute"]),
    );
    assert_pitch(&long[24_000..], TONE_HZ);
    assert!((long.len() - quiet.len()).abs_diff(200 * 64_170 * 48 / 3250) <= 1);
    assert!((loudness(&quiet[24_000..]) / loudness(&long[24_000..]) - 0.25).abs() < 0.001);
}

#[test]
fn the_printer_writes_its_paper_as_a_png() {
    let folder = Folder::new();
    assert_eq!(
        run(
            &folder,
            "printer.bas",
            &["--printer=paper.png", "--with=none"]
        ),
        (0, String::new())
    );
    let file = std::fs::read(folder.path("paper.png")).unwrap();
    let mut reader = png::Decoder::new(Cursor::new(file)).read_info().unwrap();
    let mut rgb = vec![0; reader.output_buffer_size().unwrap()];
    assert_eq!(reader.next_frame(&mut rgb).unwrap().width, 256);
    let byte = |dots: &[u8]| {
        dots.iter()
            .step_by(3)
            .fold(0, |byte, &red| byte << 1 | u8::from(red == 0))
    };
    let expected = devices::expected_paper(&start("printer.bas", &Options::default()));
    assert!(Vec::from_iter(rgb.chunks(24).map(byte)) == expected.as_flattened());
}

#[test]
fn blank_paper_is_not_written() {
    let folder = Folder::new();
    let (status, messages) = run(&folder, "strays", &["--printer=paper.png"]);
    assert!(
        status == 0 && messages.contains("nothing was printed"),
        "{messages}"
    );
    assert!(!folder.path("paper.png").exists());
}

#[test]
fn with_fits_by_name_and_none_stops_the_rest() {
    let folder = Folder::new();
    for (args, finds_ram, is_told) in [
        (&[][..], true, true),
        (&["--with=zonx"], true, true),
        (&["--with=none"], false, false),
        (&["--with=none,zonx"], false, false),
        (&["--with=none", "--with=wrx,lowram"], true, false),
    ] {
        let (status, messages) = run(
            &folder,
            "lowram",
            &[args, &["--dump-memory=memory"]].concat(),
        );
        let memory = std::fs::read(folder.path("memory")).unwrap();
        assert_eq!(
            (status, memory[RESULT] == 42, messages.contains("fitted")),
            (0, finds_ram, is_told),
            "{args:?}"
        );
    }
}

#[test]
fn wrong_values_and_places_are_refused_with_their_cause() {
    let folder = Folder::new();
    for (args, status, cause) in [
        (&["--with=wrx,g007"][..], 2, "no add-on `g007`; use lowram"),
        (&["--volume=101"], 2, "from 0 to 100"),
        (
            &["--sound-file=missing/out.wav", "--printer=paper.png"],
            1,
            "folder does not exist",
        ),
        (&["--printer=."], 1, "name a file"),
    ] {
        let (code, messages) = run(&folder, "printer.bas", args);
        assert!(
            code == status && messages.contains(cause),
            "{args:?}: {code}, {messages}"
        );
    }
    let paper = folder.path("paper.png");
    assert!(!paper.exists(), "a bad file is refused before the run");
    if cfg!(target_os = "linux") {
        let args = ["--sound-file=/dev/full", "--printer=paper.png"];
        assert_eq!(run(&folder, "printer.bas", &args).0, 1);
        assert!(paper.exists(), "one full disk does not lose another file");
    }
}
