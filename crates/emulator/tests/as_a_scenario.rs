//! What a scenario can do, the library can.

use zeddy_emulator::{Call, Emulator, Error, ErrorKind, Options, Registers, Stop};

fn start(listing: &str) -> Emulator {
    Emulator::from_listing(listing, &Options::default()).unwrap()
}

#[test]
fn variables_are_made_before_a_line_and_changed_at_any_time() -> Result<(), Error> {
    let mut zx81 = start("10 DIM B(2)\n20 INPUT X\n30 PRINT N$;S;\" \";B(2)");
    zx81.run_until_line(20)?;
    zx81.set_string("N$", "A\"b ")?;
    zx81.set_number("S", 1e30)?;
    zx81.run()?;
    zx81.set_number("S", -0.25)?;
    zx81.set_number("B(2)", 7.0)?;
    assert_eq!(zx81.number("S"), Some(-0.25));
    for (name, value) in [
        ("NEW", 1.0),
        ("B(3)", 1.0),
        ("S", f64::NAN),
        ("S", 1e39),
        ("S=1+S", 1.0),
    ] {
        assert_eq!(
            zx81.set_number(name, value).unwrap_err().kind(),
            ErrorKind::Argument,
            "{name}"
        );
    }
    zx81.reply("0")?;
    assert_eq!(zx81.screen()[0], "A\"b -0.25 7");
    Ok(())
}

#[test]
fn the_start_can_be_chosen() -> Result<(), Error> {
    let first_row = |options: Options| {
        let mut zx81 = Emulator::from_listing("10 PRINT \"A\";\n20 PRINT \"B\"", &options)?;
        zx81.run().map(|_| zx81.screen().remove(0))
    };
    assert_eq!(first_row(Options::default().start_line(20))?, "B");
    assert_eq!(first_row(Options::default().no_start())?, "");
    Ok(())
}

#[test]
fn run_clears_the_saved_variables_and_overrules_the_autostart() -> Result<(), Error> {
    let listing = "#!basic-start=20\n#!basic-vars:[102,131,96,0,0,0]\n10 PRINT \"A\";\n20 PRINT A";
    let ending = |options: Options| {
        let mut zx81 = Emulator::from_listing(listing, &options)?;
        zx81.run().map(|_| zx81.screen().join(""))
    };
    assert_eq!(ending(Options::default())?, "70/20");
    assert_eq!(ending(Options::default().start_by_run())?, "A2/20");
    Ok(())
}

#[test]
fn a_reply_is_queued_without_running() -> Result<(), Error> {
    let mut zx81 = start("10 INPUT A\n20 INPUT B\n30 PRINT A-B");
    let before = zx81.t_states();
    zx81.queue_reply("5")?;
    zx81.queue_reply("3")?;
    assert_eq!(zx81.t_states(), before);
    zx81.run_until_line(30)?;
    assert_eq!((zx81.number("B"), &*zx81.screen()[0]), (Some(3.0), ""));
    assert!(matches!(zx81.run()?, Stop::Report(_)));
    Ok(())
}

#[test]
fn registers_are_read_where_the_machine_stands() -> Result<(), Error> {
    // LD HL,$1234; LD A,5; RET
    let mut zx81 = start("1 REM \\21\\34\\12\\3E\\05\\C9\n10 RAND USR 16514");
    zx81.run_until_address(16519)?;
    let all = zx81.registers();
    assert_eq!(
        (all.main.hl, all.main.a, all.pc, all.iy, all.i),
        (0x1234, 5, 16519, 0x4000, 0x1E)
    );
    Ok(())
}

#[test]
fn a_routine_is_called_with_ix_and_a_stack() -> Result<(), Error> {
    // ADD IX,BC; LD HL,2; ADD HL,SP; LD A,(HL); INC HL; LD E,(HL); INC HL; LD D,(HL); RET
    let code = r"\DD\09\21\02\00\39\7E\23\5E\23\56\C9";
    let mut zx81 = start(&format!("1 REM {code}\n10 PRINT \"ON\""));
    let call = Call::new(16514).registers(Registers {
        bc: 1,
        ..Registers::default()
    });
    let call = call.ix(1000).push_word(0x1234).push_byte(9);
    let returned = zx81.call_with(&call)?;
    assert_eq!(
        (returned.ix, returned.registers.a, returned.registers.de),
        (1001, 9, 0x1234)
    );
    assert_eq!(
        zx81.call_with(&call.with_display()).unwrap_err().kind(),
        ErrorKind::Argument
    );
    zx81.run()?;
    assert_eq!(zx81.screen()[0], "ON");
    Ok(())
}
