//! How a headless run ends.

use zeddy_test_support::Folder;

use crate::headless;

const ADD: &str = "10 INPUT A\n20 INPUT B$\n30 PRINT A+1;B$";

#[test]
fn reports_0_and_9_are_success_and_all_24_rows_are_printed() {
    for (listing, report) in [("10 PRINT 1", "0/10"), ("10 PRINT 1\n20 STOP", "9/20")] {
        let run = headless(listing, &[], "");
        assert_eq!((run.status, run.screen().len(), &*run.stderr), (0, 24, ""));
        assert_eq!((run.screen()[0], run.screen()[23]), ("1", report));
    }
}

#[test]
fn another_report_is_3_and_is_put_in_words() {
    for args in [&[][..], &["--frames", "100"]] {
        let run = headless("150 PRINT Q", args, "");
        assert_eq!((run.status, run.screen()[23]), (3, "2/150"));
        assert!(
            run.stderr.contains("variable") && run.stderr.contains("line 150"),
            "{}",
            run.stderr
        );
    }
}

#[test]
fn replies_come_from_the_arguments_or_else_from_standard_input() {
    assert_eq!(
        headless(ADD, &["--input", "-SQR 4", "--input", "sin x"], "7\nQ\n").screen()[0],
        "-1SIN X"
    );
    assert_eq!(
        headless(ADD, &[], "\u{FEFF}7\r\nSAY \"HI\"").screen()[0],
        "8SAY \"HI\""
    );
    assert_eq!(
        headless(ADD, &["--frames", "500"], "7\n\n").screen()[0],
        "8"
    );
}

#[test]
fn running_out_of_replies_is_4_unless_frames_were_asked_for() {
    let run = headless(ADD, &["--input", "1"], "");
    assert_eq!((run.status, run.screen()[23]), (4, "\"l\""));
    assert!(run.stderr.contains("line 20"), "{}", run.stderr);
    assert_eq!(headless(ADD, &["--frames", "200"], "").status, 0);
}

#[test]
fn a_refused_reply_is_cleared_and_is_3() {
    for reply in ["1+*2", ""] {
        let run = headless(ADD, &["--input", reply, "--input", "X"], "");
        assert_eq!((run.status, run.screen()[23]), (3, "l"), "{reply:?}");
        assert!(
            run.stderr.contains("refused") && run.stderr.contains("line 10"),
            "{}",
            run.stderr
        );
    }
}

#[test]
fn an_endless_program_is_5() {
    let run = headless("10 GOTO 10", &["--timeout", "2"], "");
    assert_eq!((run.status, run.screen().len()), (5, 24));
    assert!(
        run.stderr.contains("2 s") && run.stderr.contains("line 10"),
        "{}",
        run.stderr
    );
}

#[test]
fn a_reset_is_6_but_new_is_not() {
    let run = headless("10 RAND USR 0", &[], "");
    assert!(
        run.status == 6 && run.stderr.contains("reset"),
        "{}",
        run.stderr
    );
    assert_eq!(headless("10 NEW", &[], "").status, 0);
}

#[test]
fn entering_our_firmware_where_it_has_no_entry_point_is_6() {
    for listing in [
        "10 RAND USR 4660",
        "1 REM \\CD\\34\\12\\C9\n10 RAND USR 16514",
    ] {
        let run = headless(listing, &[], "");
        assert_eq!(
            (run.status, run.stderr.lines().count()),
            (6, 1),
            "{}",
            run.stderr
        );
        assert!(
            run.stderr.contains("$1234") && run.stderr.contains("--rom"),
            "{}",
            run.stderr
        );
    }
}

#[test]
fn drawing_with_the_bytes_of_our_firmware_is_6() {
    // LD A,$0C; LD I,A; RET
    let run = headless(
        "1 REM \\3E\\0C\\ED\\47\\C9\n10 RAND USR 16514\n20 GOTO 20",
        &[],
        "",
    );
    assert!(
        run.status == 6 && run.stderr.contains("pseudo hi-res"),
        "{}",
        run.stderr
    );
}

#[test]
fn wrong_arguments_are_2() {
    for args in [
        ["--ram", "3k"],
        ["--model", "zx80"],
        ["--seed", "65536"],
        ["--keys", "@"],
        ["--input", "{"],
        ["--dialect", "c64"],
    ] {
        let run = headless("10 STOP", &args, "");
        assert!(
            run.status == 2 && run.stderr.contains(args[1]),
            "{args:?}: {}",
            run.stderr
        );
    }
}

#[test]
fn start_chooses_whether_and_where_to_begin() {
    let listing = "10 PRINT \"A\";\n20 PRINT \"B\"";
    assert_eq!(headless(listing, &["--start=20"], "").screen()[0], "B");
    let autostarting = format!("#!basic-start=10\n{listing}");
    assert_eq!(
        headless(&autostarting, &["--start=20"], "").screen()[0],
        "B"
    );
    for listing in [listing, &autostarting] {
        let run = headless(listing, &["--no-start"], "");
        assert_eq!(
            (run.status, run.screen()[0], run.screen()[23]),
            (0, "", "0/0")
        );
        assert!(run.stderr.contains("type RUN"), "{}", run.stderr);
    }
}

#[test]
fn the_seed_reaches_rnd_and_a_bare_rand() {
    assert_eq!(
        headless("10 PRINT RND*65536", &["--seed", "1"], "").screen()[0],
        "149"
    );
    let [first, again, other] =
        ["5", "5", "6"].map(|seed| headless("10 RAND\n20 PRINT RND", &["--seed", seed], "").stdout);
    assert!(first == again && first != other);
}

#[test]
#[cfg(target_os = "linux")]
fn with_no_display_plain_zeddy_says_so_and_plays_in_the_terminal() {
    let run = Folder::new().zeddy_reading("", "0\n");
    assert_eq!(
        (run.status, run.screen()[0].trim(), run.screen()[23]),
        (0, "FIFTEEN PUZZLE", "9/155")
    );
    assert!(run.stderr.contains("no display"), "{}", run.stderr);
}
