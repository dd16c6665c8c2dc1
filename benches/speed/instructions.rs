//! Host instructions per frame: a measure that the load on the machine does not move.

use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, ensure};

use crate::workloads::Workload;

/// On x86-64, with zeddy's firmware and the picture drawn.
const BASELINES: &str = include_str!("../instructions.txt");
const GROWTH_ALLOWED: f64 = 1.10;
const FRAMES: u32 = 200;

pub(crate) fn check(workloads: &[Workload], scratch: &Path) -> Result<()> {
    let mut grown = Vec::new();
    for workload in workloads {
        let name = workload.name.as_str();
        // Start-up and the warm-up cancel out.
        let per_frame = (count(workload, 2 * FRAMES, scratch)? - count(workload, FRAMES, scratch)?)
            / f64::from(FRAMES);
        let baseline = BASELINES
            .lines()
            .find_map(|line| line.strip_prefix(name)?.trim().parse::<f64>().ok());
        let ratio = per_frame
            / baseline
                .with_context(|| format!("benches/instructions.txt has no line for {name}"))?;
        println!("{name:<6}{per_frame:>8.0} instructions a frame, {ratio:.3} of the baseline");
        grown.extend((ratio > GROWTH_ALLOWED).then_some(name));
    }
    let comparable = cfg!(target_arch = "x86_64");
    ensure!(
        grown.is_empty() || !comparable,
        "over 10% above benches/instructions.txt: {}",
        grown.join(", ")
    );
    Ok(())
}

fn count(workload: &Workload, frames: u32, scratch: &Path) -> Result<f64> {
    let output = Command::new("valgrind")
        .args([
            "--tool=callgrind",
            &format!("--callgrind-out-file={}", scratch.join("profile").display()),
        ])
        .arg(std::env::current_exe()?)
        .arg(&workload.path)
        .arg(format!("--child-frames={frames}"))
        .output()
        .context("could not run valgrind; install it")?;
    let log = String::from_utf8_lossy(&output.stderr);
    let total = log
        .lines()
        .find_map(|line| line.split_once("Collected :")?.1.trim().parse().ok());
    total
        .filter(|_| output.status.success())
        .with_context(|| format!("valgrind failed:\n{log}"))
}
