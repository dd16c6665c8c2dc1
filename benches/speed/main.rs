//! The speed benchmark. `cargo bench --bench speed -- --help` lists its options, and
//! docs/performance.md gives the method.

mod instructions;
mod machines;
mod peer;
mod profile;
mod startup;
mod workloads;

use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::Parser;

use workloads::{Picture, Workload};

#[derive(Parser)]
struct Args {
    /// More tapes to measure
    tapes: Vec<PathBuf>,
    /// The original ROM, to measure beside zeddy's firmware
    #[arg(long, env = "ZEDDY_ORIGINAL_ROM")]
    rom: Option<PathBuf>,
    /// A folder with the ROMs of the boards and the ZX80, laid out as EightyOne's Source/ROMs is
    #[arg(long, env = "ZEDDY_FAMILY_ROMS")]
    family: Option<PathBuf>,
    /// A built libretro ZX81 core, to measure in the same run
    #[arg(long)]
    peer: Option<PathBuf>,
    /// An earlier zeddy, whose start-up is measured in the same run
    #[arg(long)]
    baseline: Option<PathBuf>,
    /// Each figure is the median of this many interleaved runs
    #[arg(long, default_value_t = 5)]
    rounds: usize,
    /// Only count the host instructions in a frame, with valgrind; fail if they have grown by 10%
    #[arg(long)]
    instructions: bool,
    /// Run the first tape for this many frames and exit: this program starts itself so
    #[arg(long, hide = true)]
    child_frames: Option<u32>,
    #[arg(long, hide = true, default_value_t = 0)]
    child_warm_up: u32,
    /// Cargo passes this
    #[arg(long, hide = true)]
    bench: bool,
}

fn main() -> Result<()> {
    let args = Args::parse();
    if let Some(frames) = args.child_frames {
        let rate = match &args.peer {
            Some(core) => peer::run_here(core, &args.tapes[0], args.child_warm_up, frames)?,
            None => Workload::tape(&args.tapes[0]).rate(None, Picture::Drawn, frames)?,
        };
        println!("{rate}");
        return Ok(());
    }
    let folder = tempfile::tempdir()?;
    let mut workloads = Workload::standard(folder.path())?;
    if args.instructions {
        return instructions::check(&workloads, folder.path());
    }
    startup::report(&workloads[0], &args)?;
    profile::report()?;
    machines::report(&args)?;
    workloads.push(Workload::fifteen_game());
    workloads.extend(args.tapes.iter().map(|path| Workload::tape(path)));
    println!("\nFrames per CPU-second, and times the peer's");
    println!(
        "{:<14}{:<10}{:>16}{:>16}{:>16}{:>8}",
        "", "firmware", "not drawn", "drawn", "drawn as RGB", "peer"
    );
    workloads
        .iter()
        .try_for_each(|workload| report(workload, &args))
}

fn report(workload: &Workload, args: &Args) -> Result<()> {
    const FRAMES: u32 = 5000;
    let mut roms = args.roms();
    // Many games draw with the original ROM's bytes, and don't run on zeddy's firmware.
    roms.retain(|&(firmware, rom)| {
        let trial = workload.rate(rom, Picture::NotDrawn, FRAMES);
        trial
            .inspect_err(|error| println!("{:<14}{firmware:<10}{error}", workload.name))
            .is_ok()
    });
    ensure!(!roms.is_empty(), "{} does not run", workload.name);
    let mut ours = vec![[const { Vec::new() }; Picture::ALL.len()]; roms.len()];
    let mut peers = Vec::new();
    for _ in 0..args.rounds {
        for ((_, rom), rates) in roms.iter().zip(&mut ours) {
            for (picture, rates) in Picture::ALL.into_iter().zip(rates) {
                rates.push(workload.rate(*rom, picture, FRAMES)?);
            }
        }
        if let Some(core) = args.peer.as_deref().filter(|_| workload.needs_no_keys()) {
            peers.push(peer::rate(core, &workload.path)?);
        }
    }
    let peer = median(peers);
    for ((firmware, _), rates) in roms.iter().zip(ours) {
        print!("{:<14}{firmware:<10}", workload.name);
        for rate in rates.into_iter().filter_map(median) {
            let ratio = peer.map_or(String::new(), |peer| format!("{:.1}x", rate / peer));
            print!("{rate:>9.0}{ratio:>7}");
        }
        println!(
            "{:>8}",
            peer.map_or(String::new(), |peer| format!("{peer:.0}"))
        );
    }
    Ok(())
}

impl Args {
    fn roms(&self) -> Vec<(&'static str, Option<&std::path::Path>)> {
        let original = self.rom.as_deref().map(|rom| ("original", Some(rom)));
        original.into_iter().chain([("zeddy", None)]).collect()
    }
}

fn median(mut values: Vec<f64>) -> Option<f64> {
    values.sort_by(f64::total_cmp);
    values.get(values.len() / 2).copied()
}
