//! A window playing through real back ends. Each test starts its own servers.
#![cfg(target_os = "linux")]

use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Child, Command, Stdio};

use zeddy_test_support::Folder;

use crate::sound::{TONE_HZ, pitch, rises};
use crate::zeddy;

/// A process that ends with the test.
struct Server(Child);

impl Drop for Server {
    fn drop(&mut self) {
        // Killed outright, Xvfb would leave its socket behind.
        let _ = Command::new("kill").arg(self.0.id().to_string()).status();
        let _ = self.0.wait();
    }
}

/// Plays `zonx.p` in a window, and returns what zeddy said about sound.
fn play_in_window(folder: &Folder, args: &[&str]) -> Vec<String> {
    let mut xvfb = Command::new("Xvfb");
    xvfb.args([
        "-displayfd",
        "1",
        "-nolisten",
        "tcp",
        "-screen",
        "0",
        "800x600x24",
    ]);
    let mut display = Server(
        xvfb.stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .expect("install Xvfb"),
    );
    let mut number = String::new();
    BufReader::new(display.0.stdout.as_mut().unwrap())
        .read_line(&mut number)
        .unwrap();
    let output = zeddy(folder, "zonx")
        .args(["--with=zonx", "--scale=1"])
        .args(args)
        .env("DISPLAY", format!(":{}", number.trim()))
        .output()
        .unwrap();
    let messages = String::from_utf8(output.stderr).unwrap();
    assert!(
        output.status.success() && !messages.contains("terminal"),
        "{messages}"
    );
    messages
        .lines()
        .filter(|line| line.contains("no sound"))
        .map(Into::into)
        .collect()
}

/// Finds the tone in the longest stretch with no break, since a busy computer may cause some.
fn assert_tone_is_in(samples: &[f32]) {
    let (rises, cycle) = (rises(samples), 48_000.0 / TONE_HZ);
    let stretches = rises.chunk_by(|earlier, later| (later - earlier - cycle).abs() < 2.0);
    let longest = stretches
        .max_by_key(|stretch| stretch.len())
        .unwrap_or_default();
    assert!(
        longest.len() > 100,
        "only {} cycles in a row, of {}",
        longest.len(),
        rises.len()
    );
    let measured = pitch(longest);
    println!(
        "{} cycles in a row, of {}, at {measured} Hz",
        longest.len(),
        rises.len()
    );
    // The feed may steer by up to 0.4% while it works off a delay.
    assert!((measured / TONE_HZ - 1.0).abs() < 0.004, "{measured} Hz");
}

fn first_channel(path: &Path, channels: usize) -> Vec<f32> {
    let bytes = std::fs::read(path).unwrap();
    bytes
        .as_chunks()
        .0
        .iter()
        .step_by(channels)
        .map(|&sample| f32::from_le_bytes(sample))
        .collect()
}

#[test]
#[ignore = "needs Xvfb"]
fn with_no_device_there_is_one_note_and_the_game_goes_on() {
    let folder = Folder::new();
    std::fs::write(folder.path("alsa.conf"), "").unwrap();
    assert_eq!(
        play_in_window(&folder, &["--frames=50", "--sound-file=out.wav"]).len(),
        1
    );
    assert!(
        hound::WavReader::open(folder.path("out.wav"))
            .unwrap()
            .duration()
            > 47_000
    );
    assert_eq!(play_in_window(&folder, &["--frames=20", "--mute"]), [""; 0]);
}

#[test]
#[cfg(not(feature = "alsa"))]
#[ignore = "needs Xvfb, pulseaudio and parec"]
fn a_tone_reaches_the_monitor_of_a_pulseaudio_sink() {
    let folder = Folder::new();
    let (socket, heard) = (folder.path("pulse.socket"), folder.path("heard"));
    let private = |program: &str| {
        let mut command = Command::new(program);
        command
            .env_clear()
            .envs(std::env::var_os("PATH").map(|path| ("PATH", path)));
        command
            .env("HOME", folder.root())
            .env("XDG_RUNTIME_DIR", folder.root());
        command
            .env("DBUS_SESSION_BUS_ADDRESS", "disabled:")
            .env("DBUS_SYSTEM_BUS_ADDRESS", "disabled:");
        command.stderr(Stdio::null());
        command
    };
    let mut pulseaudio = private("pulseaudio");
    pulseaudio
        .args([
            "-n",
            "--daemonize=no",
            "--use-pid-file=no",
            "--exit-idle-time=-1",
            "--realtime=no",
            "--high-priority=no",
        ])
        .arg("--load=module-null-sink sink_name=nowhere rate=48000 norewinds=1")
        .arg(format!(
            "--load=module-native-protocol-unix auth-anonymous=1 socket={}",
            socket.display()
        ));
    let mut server = Server(pulseaudio.spawn().expect("install pulseaudio"));
    let start = std::time::Instant::now();
    while !socket.exists() {
        assert!(start.elapsed().as_secs() < 90, "pulseaudio made no socket");
        assert_eq!(
            server.0.try_wait().unwrap(),
            None,
            "pulseaudio did not start"
        );
        std::thread::sleep(std::time::Duration::from_millis(20));
    }
    let mut parec = private("parec");
    parec
        .arg(format!("--server=unix:{}", socket.display()))
        .args([
            "--device=nowhere.monitor",
            "--format=float32le",
            "--channels=1",
            "--rate=48000",
            "--latency-msec=50",
        ])
        .stdout(std::fs::File::create(&heard).unwrap());
    let recorder = Server(parec.spawn().expect("install pulseaudio-utils"));

    assert_eq!(play_in_window(&folder, &["--frames=250"]), [""; 0]);
    drop(recorder);
    assert_tone_is_in(&first_channel(&heard, 1));
}

#[test]
#[cfg(feature = "alsa")]
#[ignore = "needs Xvfb"]
fn a_tone_reaches_an_alsa_file_device() {
    let folder = Folder::new();
    let device = r#"
        pcm.default { type plug slave { pcm "to_file" format FLOAT_LE channels 2 rate 48000 } }
        pcm.to_file { type file file "heard" format "raw" slave.pcm { type null } }
    "#;
    std::fs::write(folder.path("alsa.conf"), device).unwrap();
    assert_eq!(play_in_window(&folder, &["--frames=250"]), [""; 0]);
    assert_tone_is_in(&first_channel(&folder.path("heard"), 2));
}
