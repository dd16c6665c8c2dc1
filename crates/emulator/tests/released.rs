//! A program that uses every item that release 0.1.0 documented, as a user may have written it.
//! It must compile and pass for ever, so add to it and change nothing.
#![allow(clippy::disallowed_methods, reason = "it uses the disk itself")]

use std::collections::HashSet;
use std::fmt::{Debug, Display};
use std::panic::{RefUnwindSafe, UnwindSafe};

use zeddy_emulator::{
    Emulator, Error, ErrorKind, Model, Options, Ram, Registers, Report, Returned, Stop,
};

const LISTING: &str = "1 REM \\19\\C9\n10 DIM A(2)\n20 INPUT N\n30 LET A(2)=N*N\n40 LET A$=\"HI\"\n50 PRINT A$;A(2)\n60 SAVE \"X\"\n70 IF INKEY$<>\"5\" THEN GOTO 70\n80 RAND USR 16515";

#[test]
fn every_documented_call_works() -> Result<(), Error> {
    let folder = tempfile::tempdir().unwrap();
    let options = Options::default()
        .model(Model::Zx81)
        .ram(Ram::K16)
        .seed(7)
        .dialect("zeddy")
        .save_dir(folder.path())
        .timeout_seconds(10);
    let mut zx81 = Emulator::from_listing(LISTING, &options)?;
    assert_eq!(zx81.run()?, Stop::Input);
    zx81.type_text("12\n")?;
    zx81.run_until_line(40)?;
    zx81.run_until_text("HI144")?;
    zx81.run_frames(10)?;
    let (line, clock): (Option<u16>, u64) = (zx81.line(), zx81.t_states());
    assert!(line == Some(70) && clock > 0);
    assert_eq!(zx81.clone().run().unwrap_err().kind(), ErrorKind::Timeout);
    zx81.hold_keys(&["5"])?;
    zx81.run_until_address(16515)?;
    zx81.hold_keys(&[])?;
    let report = Report { code: 0, line: 80 };
    assert_eq!(
        (zx81.run()?, zx81.report()),
        (Stop::Report(report), Some(report))
    );
    assert_eq!(zx81.number("N"), Some(12.0));
    assert_eq!(zx81.numbers("A"), Some(vec![0.0, 144.0]));
    assert_eq!(zx81.string("A$"), Some("HI".to_owned()));

    let registers = Registers {
        a: 1,
        f: 0,
        bc: 2,
        de: 3,
        hl: 4,
    };
    let Returned {
        registers,
        t_states,
        ..
    } = zx81.call(16514, registers)?;
    assert_eq!((registers.hl, t_states), (7, 21));
    zx81.poke(30000, &[81]);
    let memory: &[u8; 0x10000] = zx81.memory();
    assert_eq!(memory[30000], 81);
    zx81.save_screenshot(folder.path().join("shot.png"))?;

    let saved = std::fs::read(folder.path().join("X.p")).unwrap();
    let screen: Vec<String> = Emulator::from_bytes(&saved, &options)?.screen();
    assert_eq!(screen[0], "HI144");
    let mut fifteen = Emulator::open("fifteen", &Options::default())?;
    assert_eq!(fifteen.reply("6")?, Stop::Input);
    assert_eq!(Emulator::power_on(&options)?.run()?, Stop::Editor);
    let no_rom = Emulator::power_on(&options.rom("no such file"));
    assert_eq!(
        no_rom.err().map(|error| error.kind()),
        Some(ErrorKind::File)
    );
    Ok(())
}

#[test]
fn every_documented_type_has_its_shape() {
    fn is_shareable<T: Clone + Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + 'static>() {}
    fn is_value<T: Copy + Debug + Eq + Send + Sync>() {}
    fn is_error<T: std::error::Error + Display>() {}
    is_shareable::<(Emulator, Options, Error)>();
    is_value::<(Stop, ErrorKind, Registers, Returned, Report, Model, Ram)>();
    is_error::<Error>();
    use ErrorKind::*;
    let kinds = [
        File,
        Argument,
        RefusedReply,
        Timeout,
        Stopped,
        Reset,
        NeedsOriginalRom,
    ];
    assert_eq!(
        HashSet::<String>::from_iter(kinds.map(|it| format!("{it:?}"))).len(),
        7
    );
    assert_eq!(Registers::default().hl, 0);

    let report = Report::parse("2/150").unwrap();
    assert_eq!(
        (report.to_string(), report.is_error()),
        ("2/150".into(), true)
    );
    assert!(report.meaning().contains("variable"));
    assert_eq!(
        Report::from_memory(&[0; 0x10000]),
        Report { code: 1, line: 0 }
    );
    assert_eq!(HashSet::from([(report, Model::Zx81, Ram::K1); 2]).len(), 1);

    assert_eq!("zx81".parse::<Model>(), Ok::<_, String>(Model::Zx81));
    assert_eq!(
        (Model::default(), Model::Ts1000.to_string()),
        (Model::Ts1000, "ts1000".into())
    );
    assert_eq!(const { Model::Zx81.frame_t_states() }, 64_170);

    let sizes = [Ram::K1, Ram::K2, Ram::K16, Ram::K32, Ram::K48, Ram::K56];
    assert!(sizes.is_sorted());
    assert_eq!(sizes.map(Ram::kilobytes), [1, 2, 16, 32, 48, 56]);
    assert_eq!("48k".parse::<Ram>(), Ok::<_, String>(Ram::K48));
    assert_eq!(Ram::default().to_string(), "16k");
}
