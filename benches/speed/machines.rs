//! The other machines, each against a bare ZX81.

use std::path::Path;

use anyhow::{Result, ensure};
use cpu_time::ProcessTime;
use zeddy_session::{Emulator, Model, Options};

use crate::workloads::{LISTINGS, WARM_UP_FRAMES};
use crate::{Args, median};

const FRAMES: u32 = 1000;

struct Machine {
    name: &'static str,
    options: Options,
    /// Lines from 11 to 19 that turn its picture on.
    set_up: &'static str,
}

/// The first is the bare ZX81. Those whose ROMs have not been given are left out.
fn machines(args: &Args) -> Vec<Machine> {
    // LD A,$31; LD I,A; RET, in the printer's buffer.
    const FONT_AT_12K: &str = "11 POKE 16444,62\n12 POKE 16445,49\n13 POKE 16446,237\n\
                               14 POKE 16447,71\n15 POKE 16448,201\n16 RAND USR 16444";
    let mut bare = Options::default().model(Model::Zx81);
    bare.rom = args.rom.clone();
    let machine = |name, options, set_up| Machine {
        name,
        options,
        set_up,
    };
    let with_addon = |name: &'static str, set_up| {
        let mut options = bare.clone();
        options.addons = name.parse().expect("an add-on");
        machine(name, options, set_up)
    };
    let mut machines = vec![
        machine("zx81", bare.clone(), ""),
        with_addon("refresh-int", ""),
        with_addon("qs-chars", ""),
        with_addon("chr128", FONT_AT_12K),
    ];
    let (Some(_), Some(family)) = (&args.rom, &args.family) else {
        return machines;
    };
    let boards = [
        (
            "dktronics",
            "Graphics/dktronicsgraphics.rom",
            "11 RAND USR 11904",
        ),
        (
            "memotech",
            "Graphics/memotechhrg.rom",
            "11 LET V=19000\n12 LET Z$=\"STARCH\"\n13 RAND USR 8192",
        ),
        (
            "quicksilva",
            "Graphics/quicksilvahires.rom",
            "11 RAND USR 10240\n12 REM BL CL",
        ),
        (
            "g007",
            "Graphics/g007hrg.rom",
            "#!unchecked\n11 CLS 2\n#!unchecked\n12 SLOW 2",
        ),
        ("zxpand", "zx81.zxpand.ovl", ""),
    ];
    machines.extend(boards.map(|(name, rom, set_up)| {
        machine(name, bare.clone().board_rom(family.join(rom)), set_up)
    }));
    machines.push(machine("zx80, 8K ROM", bare.model(Model::Zx80), ""));
    machines
}

impl Machine {
    /// A ZX80 has no SLOW.
    fn start(&self, workload: &str, listing: &str) -> Result<Option<Emulator>> {
        if workload == "slow" && self.options.model == Some(Model::Zx80) {
            return Ok(None);
        }
        // A board's picture would bring SLOW back.
        let set_up = if workload == "fast" { "" } else { self.set_up };
        let (mode, rest) = listing.split_once('\n').unwrap_or_default();
        let listing = format!("{mode}\n{set_up}\n{rest}");
        Ok(Some(Emulator::from_listing(&listing, &self.options)?))
    }
}

/// The same workloads, as near as the ZX80's own BASIC comes.
fn start_zx80(family: &Path, workload: &str) -> Result<Option<Emulator>> {
    let typed = match workload {
        "idle" => "10 INPUT A$\nRUN\n",
        "fast" => "10 FOR I=1 TO 50\n20 LET S=I*I/7-I/3\n30 NEXT I\n40 GO TO 10\nRUN\n",
        _ => return Ok(None),
    };
    let mut zx80 = Emulator::power_on(&Options::default().rom(family.join("zx80.rom")))?;
    zx80.type_text(typed)?;
    zx80.run_frames(5 * WARM_UP_FRAMES)?;
    Ok(Some(zx80))
}

pub(crate) fn report(args: &Args) -> Result<()> {
    let mut rows = Vec::new();
    for machine in machines(args) {
        let cells = LISTINGS.map(|(workload, listing)| machine.start(workload, listing));
        rows.push((machine.name, cells.into_iter().collect::<Result<Vec<_>>>()?));
    }
    if let Some(family) = &args.family {
        let cells = LISTINGS.map(|(workload, _)| start_zx80(family, workload));
        rows.push(("zx80, 4K ROM", cells.into_iter().collect::<Result<_>>()?));
    }
    println!("\nThe time of a frame, in times a bare ZX81's: not drawn, and drawn");
    let [idle, slow, fast] = LISTINGS.map(|(workload, _)| workload);
    println!("{:<14}{idle:>14}{slow:>14}{fast:>14}", "");
    let ((_, bare), others) = rows.split_first_mut().expect("the bare ZX81");
    for (name, cells) in others {
        print!("{name:<14}");
        for (cell, bare) in cells.iter_mut().zip(bare.iter_mut().flatten()) {
            match cell {
                Some(other) => {
                    let [unseen, drawn] =
                        [false, true].map(|it| ratio(other, bare, it, args.rounds));
                    print!("{:>9.1}{:>5.1}", unseen?, drawn?);
                }
                None => print!("{:>14}", ""),
            }
        }
        println!();
    }
    Ok(())
}

/// The median, over `rounds`, of one machine's time against the other's just before.
fn ratio(other: &mut Emulator, bare: &mut Emulator, is_drawn: bool, rounds: usize) -> Result<f64> {
    let seconds = |emulator: &mut Emulator, frames: u32| -> Result<f64> {
        emulator.machine_mut().set_drawing(is_drawn);
        let start = ProcessTime::now();
        (0..frames).try_for_each(|_| emulator.run_frames(1))?;
        ensure!(emulator.report().is_none(), "a workload has ended");
        Ok(start.elapsed().as_secs_f64())
    };
    seconds(bare, WARM_UP_FRAMES)?;
    seconds(other, WARM_UP_FRAMES)?;
    let ratios = (0..rounds).map(|_| {
        let bare = seconds(bare, FRAMES)?;
        Ok(seconds(other, FRAMES)? / bare)
    });
    Ok(median(ratios.collect::<Result<_>>()?).unwrap_or_default())
}
