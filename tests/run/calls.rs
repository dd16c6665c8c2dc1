//! Calling a routine at any clock, which is finer than the library can stop at.

use zeddy_session::{Emulator, Options, Registers, Stop};

const ROUTINE: u16 = 0x7000;
/// ADD HL,DE and RET: 11 and 10 T-states.
const ADD: [u8; 2] = [0x19, 0xC9];

fn start(listing: &str) -> Emulator {
    Emulator::from_listing(listing, &Options::default().timeout_seconds(20)).unwrap()
}

#[test]
fn a_call_at_any_moment_is_timed_exactly_and_leaves_the_program_unharmed() {
    for mode in ["SLOW", "FAST"] {
        let mut zx81 = start(&format!(
            "10 {mode}\n20 LET S=0\n30 FOR I=1 TO 40\n40 LET S=S+I*I\n50 NEXT I\n\
             60 PAUSE 20\n70 INPUT A\n80 PRINT S+A"
        ));
        zx81.poke(ROUTINE, &ADD);
        for hl in 0..200 {
            let returned = zx81
                .call(
                    ROUTINE,
                    Registers {
                        hl,
                        de: 1000,
                        ..Registers::default()
                    },
                )
                .unwrap();
            assert_eq!(
                (returned.registers.hl, returned.t_states),
                (hl + 1000, 21),
                "{mode}"
            );
            let later = zx81.t_states() + 331 * u64::from(hl);
            while zx81.advance(later).is_some() {}
        }
        assert_eq!(zx81.run().unwrap(), Stop::Input, "{mode}");
        zx81.reply("1").unwrap();
        assert_eq!(zx81.screen()[0], "22141", "{mode}");
    }
}
