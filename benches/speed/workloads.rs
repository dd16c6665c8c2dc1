//! What is run, and running it on zeddy.

use std::hint::black_box;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use cpu_time::ProcessTime;
use zeddy_basic::listing::{BuildOptions, build};
use zeddy_session::{Emulator, Model, Options};

/// Long enough for any emulator to have loaded a tape and drawn its first screen.
pub(crate) const WARM_UP_FRAMES: u32 = 200;

pub(crate) const LISTINGS: [(&str, &str); 3] = [
    ("idle", include_str!("../workloads/idle.bas")),
    ("slow", include_str!("../workloads/slow.bas")),
    ("fast", include_str!("../workloads/fast.bas")),
];

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Picture {
    NotDrawn,
    /// Every frame is made from the video signal, at one bit a pixel.
    Drawn,
    /// And each is also turned into 320×240 32-bit pixels, as for a window.
    Rgb,
}

impl Picture {
    pub(crate) const ALL: [Self; 3] = [Self::NotDrawn, Self::Drawn, Self::Rgb];
}

pub(crate) struct Workload {
    pub name: String,
    pub path: PathBuf,
    /// With replies, the run lasts until the program ends.
    replies: Vec<String>,
}

impl Workload {
    /// Builds the listings of benches/workloads into `folder`, as tapes that start themselves.
    pub(crate) fn standard(folder: &Path) -> Result<Vec<Self>> {
        let options = BuildOptions {
            autostart: Some(10),
            margin: Some(Model::Zx81.margin()),
            ..Default::default()
        };
        let built = LISTINGS.into_iter().map(|(name, listing)| {
            let path = folder.join(format!("{name}.p"));
            std::fs::write(&path, build(listing.as_bytes(), &options)?.image)?;
            Ok(Self::tape(&path))
        });
        built.collect()
    }

    pub(crate) fn tape(path: &Path) -> Self {
        let name = path
            .file_stem()
            .unwrap_or_default()
            .to_string_lossy()
            .into_owned();
        Self {
            name,
            path: path.to_owned(),
            replies: Vec::new(),
        }
    }

    /// The deal and the 58 moves of a recorded win.
    pub(crate) fn fifteen_game() -> Self {
        let recorded: serde_json::Value =
            serde_json::from_str(include_str!("../../tests/data/recorded.json"))
                .expect("valid JSON");
        let replies = serde_json::from_value(recorded["games"][1]["inputs"].clone())
            .expect("a list of moves");
        Self {
            replies,
            ..Self::tape("fifteen".as_ref())
        }
    }

    pub(crate) fn needs_no_keys(&self) -> bool {
        self.replies.is_empty()
    }

    /// Frames per CPU-second.
    pub(crate) fn rate(&self, rom: Option<&Path>, picture: Picture, frames: u32) -> Result<f64> {
        let mut options = Options::default().model(Model::Zx81);
        options.rom = rom.map(Path::to_owned);
        let mut emulator = Emulator::open(&self.path, &options)?;
        for reply in &self.replies {
            emulator.apply(zeddy_machine::Input::Reply(zeddy_session::reply(reply)?));
        }
        emulator.run_frames(WARM_UP_FRAMES)?;
        emulator
            .machine_mut()
            .set_drawing(picture != Picture::NotDrawn);
        let mut pixels = zeddy_machine::Picture::default();
        let (start, mut count) = (ProcessTime::now(), 0);
        while if self.needs_no_keys() {
            count < frames
        } else {
            emulator.report().is_none()
        } {
            emulator.run_frames(1)?;
            if let Some(frame) = emulator
                .machine()
                .frame()
                .filter(|_| picture == Picture::Rgb)
            {
                frame.render(Model::Zx81, zeddy_machine::Border::Normal, &mut pixels);
                black_box(&pixels);
            }
            count += 1;
        }
        let seconds = start.elapsed().as_secs_f64();
        ensure!(
            emulator.machine().replies_left() == 0,
            "{} ended early",
            self.name
        );
        Ok(f64::from(count) / seconds)
    }
}
