//! Whole processes: start, load, run some frames, exit.

use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

use anyhow::{Result, ensure};
use wait4::Wait4;

use crate::workloads::Workload;
use crate::{Args, median, peer};

const RUNS_PER_ROUND: usize = 3;

pub(crate) fn report(workload: &Workload, args: &Args) -> Result<()> {
    let mut commands = Vec::new();
    if let Some(core) = &args.peer {
        commands.push(("peer", 100, peer::command(core, &workload.path, 0, 100)?));
    }
    for (firmware, rom) in args.roms() {
        let run = |zeddy: &Path, frames: u32| {
            let mut command = Command::new(zeddy);
            command
                .arg("run")
                .arg(&workload.path)
                .args(["--headless", &format!("--frames={frames}")]);
            command.env("ZEDDY_ROM", rom.unwrap_or("".as_ref()));
            command
        };
        for frames in [100, 1000, 10_000] {
            let zeddy = env!("CARGO_BIN_EXE_zeddy").as_ref();
            commands.push((firmware, frames, run(zeddy, frames)));
            if let Some(baseline) = &args.baseline {
                commands.push((" baseline", frames, run(baseline, frames)));
            }
        }
    }
    let mut samples = vec![(Vec::new(), Vec::new()); commands.len()];
    for _ in 0..args.rounds * RUNS_PER_ROUND {
        for ((.., command), (times, sizes)) in commands.iter_mut().zip(&mut samples) {
            let start = Instant::now();
            let ended = command
                .stdin(Stdio::null())
                .stdout(Stdio::null())
                .spawn()?
                .wait4()?;
            ensure!(ended.status.success(), "{command:?} failed");
            times.push(start.elapsed().as_secs_f64() * 1e3);
            sizes.push(ended.rusage.maxrss as f64 / 1e6);
        }
    }
    println!("Start, load {}, run and exit", workload.name);
    println!(
        "{:<10}{:>8}{:>10}{:>10}{:>14}",
        "", "frames", "wall ms", "peak MB", "peer's time"
    );
    let peer_time = args
        .peer
        .as_ref()
        .and_then(|_| median(samples[0].0.clone()));
    for ((name, frames, _), (times, sizes)) in commands.into_iter().zip(samples) {
        let (time, size) = (
            median(times).unwrap_or_default(),
            median(sizes).unwrap_or_default(),
        );
        let ratio = peer_time
            .filter(|_| frames == 100)
            .map_or(String::new(), |peer| format!("1/{:.1}", peer / time));
        println!("{name:<10}{frames:>8}{time:>10.1}{size:>10.1}{ratio:>14}");
    }
    Ok(())
}
