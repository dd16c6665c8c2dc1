//! Machine code that no one would write, with every add-on there to be upset by it.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use zeddy_addons::{Addons, Fitted, SAMPLE_RATE};
use zeddy_machine::T_STATES_PER_SECOND;
use zeddy_session::{Emulator, Model, Options, Ram};

use crate::{play, with};

const CODE: u16 = 0x5000;
const FRAMES: u64 = 12;

/// Random bytes, with enough accesses to the add-ons among them that each is reached.
fn code() -> impl Strategy<Value = Vec<u8>> {
    let ports = prop::sample::select(&[0xCF_u16, 0x0F, 0x1F, 0xFB, 0xFE, 0xFF, 0xE007, 0x7FEF][..]);
    let addresses = prop::sample::select(&[0x7FFF_u16, 0x7FFE, 0x3000, 0x8400, 0xC000][..]);
    let value = || prop_oneof![0..16_u8, any::<u8>()];
    let port_access = (ports, value(), 0x78..=0x79_u8).prop_map(|(port, value, in_or_out)| {
        vec![
            0x01,
            port as u8,
            (port >> 8) as u8,
            0x3E,
            value,
            0xED,
            in_or_out,
        ]
    });
    let write = (addresses, value())
        .prop_map(|(address, value)| vec![0x3E, value, 0x32, address as u8, (address >> 8) as u8]);
    let piece = prop_oneof![prop::collection::vec(any::<u8>(), 1..4), port_access, write];
    prop_oneof![
        prop::collection::vec(any::<u8>(), 256..1024),
        prop::collection::vec(piece, 50..300).prop_map(|pieces| pieces.concat()),
    ]
}

fn check(code: &[u8], options: &Options) -> Result<(), TestCaseError> {
    let mut zx81 = Emulator::from_listing(&format!("10 RAND USR {CODE}"), options).unwrap();
    zx81.poke(CODE, code);
    zx81.machine_mut().set_drawing(true);
    zx81.machine_mut().set_sound(true);
    let (started_at, shown) = (zx81.t_states(), zx81.machine().frames_shown());
    play(&mut zx81, FRAMES);

    // A TV with no sync at all takes 1.6 times as long over a frame as a TS1000 does.
    prop_assert!(zx81.machine().frames_shown() >= shown + FRAMES / 2);
    let mut samples = Vec::new();
    zx81.machine_mut().take_sound(&mut samples);
    let due = (zx81.t_states() - started_at) * u64::from(SAMPLE_RATE) / T_STATES_PER_SECOND;
    prop_assert!(
        due.abs_diff(samples.len() as u64) <= 2,
        "{} samples for {due}",
        samples.len()
    );
    prop_assert!(samples.iter().all(|sample| sample.abs() <= 1.0));
    let addons = zx81.machine().addons();
    prop_assert_eq!(&Addons::from_bytes(&addons.to_bytes()).unwrap(), addons);
    Ok(())
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 64, rng_seed: RngSeed::Fixed(81), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn frames_and_sound_keep_coming_with_every_add_on_fitted(
        code in code(),
        model in prop::sample::select(&[Model::Ts1000, Model::Zx81][..]),
        ram in prop::sample::select(&[Ram::K16, Ram::K32, Ram::K56][..]),
    ) {
        check(&code, &with(&Fitted::ALL.to_string()).model(model).ram(ram))?;
    }

    #[test]
    fn frames_and_sound_keep_coming_while_add_ons_fit_themselves(code in code()) {
        check(&code, &Options::default())?;
    }
}
