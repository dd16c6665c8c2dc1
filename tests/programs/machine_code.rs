//! Players for the games in machine code. They read the variables that lie at each game's start.

use zeddy_session::{Emulator, Options};

use crate::shows;

/// Where the variables begin, after the routines of `zx81.inc`.
const VARIABLES: usize = 0x40C0;

fn word(zx81: &Emulator, offset: usize) -> u16 {
    let bytes = &zx81.memory()[VARIABLES + offset..];
    u16::from_le_bytes([bytes[0], bytes[1]])
}

fn byte(zx81: &Emulator, offset: usize) -> i32 {
    zx81.memory()[VARIABLES + offset].into()
}

fn hold(zx81: &mut Emulator, keys: &[(&str, bool)]) {
    let down = Vec::from_iter(keys.iter().filter(|key| key.1).map(|key| key.0));
    zx81.hold_keys(&down).unwrap();
    zx81.run_frames(1).unwrap();
}

/// Keeps the bat under the ball.
pub(crate) fn win_bricks(options: &Options) {
    let mut zx81 = Emulator::open("bricks", options).unwrap();
    for frame in 0..100_000 {
        let off_centre = byte(&zx81, 9) - byte(&zx81, 6) - 3 - frame / 300 % 4;
        let serves = frame % 20 == 0 && shows(&zx81, "SERVES");
        hold(
            &mut zx81,
            &[("5", off_centre < 0), ("8", off_centre > 0), ("0", serves)],
        );
        if frame % 100 == 0 && shows(&zx81, "PLAYS AGAIN") {
            break;
        }
    }
    assert!(
        shows(&zx81, "YOU WIN") && shows(&zx81, "SCORE 630"),
        "{:#?}",
        zx81.screen()
    );
}

/// Crosses over the hills, and then comes down, slowly at the last.
pub(crate) fn win_lander(options: &Options) {
    const GROUND: usize = 0x5F00;
    let mut zx81 = Emulator::open("lander", options).unwrap();
    for pad in 1..=5 {
        zx81.run_frames(100).unwrap();
        hold(&mut zx81, &[("0", true)]);
        zx81.run_frames(5).unwrap();
        for _ in 0..3000 {
            let target = byte(&zx81, 1) + byte(&zx81, 2) / 2 - 4;
            let ground = i32::from(zx81.memory()[GROUND + target.max(0) as usize]);
            let (away, y) = (target - byte(&zx81, 6), byte(&zx81, 8));
            let [drift, fall] = [9, 11].map(|it| i32::from(word(&zx81, it).cast_signed()));
            let room = if away.abs() > 3 { 85 } else { ground - 8 } - y;
            let wanted = (away * 9).clamp(-350, 350);
            let brakes = fall > (room * 6 + if away.abs() > 3 { 0 } else { 60 });
            hold(
                &mut zx81,
                &[
                    ("5", drift > wanted + 5),
                    ("8", drift < wanted - 5),
                    ("7", brakes),
                ],
            );
        }
        assert_eq!(byte(&zx81, 0), pad);
    }
    let first_letter = zx81.memory()[0x6000 + 80 * 32 + 5..]
        .iter()
        .step_by(32)
        .take(8);
    let letter_y = &zx81.memory()[0x1E00 + 0x3E * 8..][..8];
    assert!(first_letter.eq(letter_y), "it does not say YOU WIN");
}
