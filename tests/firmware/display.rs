//! Frames, and the timing that other people's display drivers count on.

use zeddy_basic::sysvars;
use zeddy_session::Model;
use zeddy_z80::Pair;

use crate::caller::{Caller, DATA};
use crate::support::{Desk, FRAME, on_both_firmwares};

const START_FRAME: u16 = 0x0229;

/// The T-states from the first address to each of the others, in the order given.
fn times(desk: &mut Desk, addresses: &[u16]) -> Vec<u64> {
    // The first frame after a key may start at any point in a line.
    desk.hold(&[], 3);
    let start = desk.run_to(addresses[0]);
    let rest = addresses[1..].iter();
    rest.map(|&address| desk.run_to(address) - start).collect()
}

on_both_firmwares! {
    fn frames_have_the_length_of_a_real_machines(options) {
        for (model, slow, fast) in [(Model::Zx81, 64_170, 64_163), (Model::Ts1000, 54_234, 54_227)] {
            let mut desk = Desk::new(&options.clone().model(model));
            assert_eq!(times(&mut desk, &[START_FRAME; 2]), [slow]);
            assert_eq!(times(desk.keys("FAST\n"), &[START_FRAME; 2]), [fast]);
        }
    }

    fn a_frame_passes_each_entry_point_on_time(options) {
        let mut desk = Desk::new(&options);
        let slow = [0x028F, START_FRAME, 0x02BB, 0x0292, 0x029B, 0x029E];
        assert_eq!(times(&mut desk, &slow), [10, 116, 1421, 1474, 1485]);
        let picture = [0x0281, 0x02B5, 0x0292, 0x028F];
        assert_eq!(times(&mut desk, &picture), [43, 39_922, 51_336]);
        let fast = [0x029B, 0x02A9, 0x02B5, 0x0292];
        desk.keys("FAST\n").run_to(START_FRAME);
        let start = desk.run_to(fast[0]);
        let fast = fast.map(|address| if address == fast[0] { 0 } else { desk.run_to(address) - start });
        assert_eq!(fast, [0, 12, 43, 51_279]);
    }

    fn drivers_that_join_a_frame_part_way_find_the_same_timing(options) {
        let path = [START_FRAME, 0x023E, 0x0241, 0x0277, 0x029D, 0x02A2, 0x02A6];
        let expected = [89, 861, 1359, 1471, 1491, 1522];
        assert_eq!(times(&mut Desk::new(&options), &path), expected);
    }

    fn drivers_borrow_the_ends_of_routines(options) {
        let mut caller = Caller::new(&options);
        // PUSH HL, PUSH DE, JP $02A6
        caller.0.0.poke(DATA, &[0xE5, 0xD5, 0xC3, 0xA6, 0x02]);
        let popped = caller.call(0x0044, &[(Pair::HL, DATA), (Pair::DE, 0x1234)]);
        assert_eq!((popped.pair(Pair::BC), popped.pair(Pair::AF)), (0x1234, DATA));

        // A driver's own scan has seen the same key twice.
        caller.0.0.poke(sysvars::LAST_K, &[0xFD, 0xFD, 0]);
        caller.call(0x0241, &[(Pair::HL, 0xFDFD), (Pair::AF, 0)]);
        assert_eq!(caller.0.byte(sysvars::CDFLAG), 1);
    }

    fn keys_do_not_change_the_length_of_vsync(options) {
        let mut desk = Desk::starting("10 GOTO 10", &options);
        for keys in [&[][..], &["A"], &["SHIFT"], &["SHIFT", "B", "1"]] {
            desk.0.hold_keys(keys).unwrap();
            for _ in 0..4 {
                let start = desk.run_to(START_FRAME);
                assert_eq!(desk.run_to(0x0292) - start, 1411, "{keys:?}");
            }
        }
    }

    fn frames_counts_down_and_wraps_without_ending_a_pause(options) {
        let mut desk = Desk::new(&options);
        desk.run_to(0x0281);
        desk.0.poke(sysvars::FRAMES, &0x8002_u16.to_le_bytes());
        let counts = [(); 4].map(|()| {
            desk.run_to(0x0281);
            desk.word(sysvars::FRAMES)
        });
        assert_eq!(counts, [0x8001, 0, 0xFFFF, 0xFFFE]);
    }

    fn debounce_runs_down_after_a_key_comes_up(options) {
        let mut desk = Desk::new(&options);
        desk.hold(&[], 10).0.hold_keys(&["1"]).unwrap();
        desk.0.run_frames(10).unwrap();
        desk.run_to(0x0281);
        desk.0.hold_keys(&[]).unwrap();
        let states = [(); 5].map(|()| {
            desk.run_to(0x0281);
            desk.byte(sysvars::DEBOUNCE)
        });
        assert_eq!(states, [15, 7, 3, 1, 0]);
    }

    fn pause_lasts_its_frames_or_until_a_key(options) {
        let mut desk = Desk::starting("10 PAUSE 100\n20 PAUSE 40000", &options);
        let start = desk.run_to(0x0F35);
        assert_eq!((desk.run_to(0x0F35) - start) / FRAME, 100);
        assert_eq!(desk.hold(&[], 300).0.report(), None);
        assert_eq!(desk.hold(&["A"], 3).settle().bottom_row(), "0/20");
    }
}
