//! How fast machine code runs while it is profiled.

use anyhow::Result;
use cpu_time::ProcessTime;
use zeddy_debug::{CodeProfile, DebugInfo};
use zeddy_machine::T_STATES_PER_SECOND;
use zeddy_session::Session;
use zeddy_session::{Emulator, Options};

/// loop: CALL sum / JR loop / sum: LD B,20 / again: ADD HL,DE / INC DE / DJNZ again / RET
const CODE: &str = r"1 REM \CD\87\40\18\FB\06\14\19\13\10\FC\C9";
const SECONDS: u64 = 30;

pub(crate) fn report() -> Result<()> {
    println!(
        "\nMachine code, in times real time\n{:<6}{:>10}{:>10}",
        "", "plain", "profiled"
    );
    for mode in ["SLOW", "FAST"] {
        let listing = format!("{CODE}\n10 {mode}\n20 RAND USR 16514");
        let [plain, profiled] = [false, true].map(|is_profiled| speed(&listing, is_profiled));
        println!("{mode:<6}{:>10.0}{:>10.0}", plain?, profiled?);
    }
    Ok(())
}

fn speed(listing: &str, is_profiled: bool) -> Result<f64> {
    let mut session = Session::new(Emulator::from_listing(listing, &Options::default())?);
    if is_profiled {
        session.add_observer(CodeProfile::new(DebugInfo::default()));
    }
    let (start, end) = (
        ProcessTime::now(),
        session.emulator.t_states() + SECONDS * T_STATES_PER_SECOND,
    );
    while let Ok(Some(_)) = session.advance(end) {}
    Ok(SECONDS as f64 / start.elapsed().as_secs_f64())
}
