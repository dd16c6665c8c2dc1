//! The debugger at the level of BASIC.

use crate::{Bench, assert_in_order, commands_of, on_both_firmwares};

on_both_firmwares!(
    the_manuals_transcript_finds_the_fault_at_line_585,
    steps_go_into_over_and_out_of_subroutines_and_back,
    conditions_and_watchpoints_stop_forwards_and_backwards,
    variables_are_shown_and_set,
    a_run_stops_once_or_after_so_many_hits_or_past_a_loop,
    an_error_stops_with_the_state_intact,
    a_debugged_run_ends_in_the_same_state_as_a_plain_one,
    a_wrong_command_gets_a_message_and_changes_nothing,
);

const SUMS: &str = "10 DIM A(3)\n20 FOR I=1 TO 3\n30 GOSUB 100\n40 NEXT I\n50 PRINT A(4)\n\
                    100 LET A(I)=I*I\n110 GOSUB 200\n120 RETURN\n200 LET N$=STR$ I\n210 RETURN";

fn the_manuals_transcript_finds_the_fault_at_line_585(original: bool) {
    let manual = include_str!("../../docs/debugging.md");
    let block = manual
        .split("```console\n$ zeddy ")
        .nth(1)
        .unwrap()
        .split("```")
        .next()
        .unwrap();
    let (args, transcript) = block.split_once('\n').unwrap();
    let output = Bench::new("", original).zeddy(args, &commands_of(transcript));
    assert_eq!(output.stdout, transcript);
}

fn steps_go_into_over_and_out_of_subroutines_and_back(original: bool) {
    Bench::new(SUMS, original).expect(
        "10 DIM A(3)
        (zeddy) s 2
        30 GOSUB 100
        (zeddy) next
        40 NEXT I
        (zeddy) step 4
        200 LET N$=STR$ I
        (zeddy) bt
        #0  200 LET N$=STR$ I
        #1  110 GOSUB 200
        #2   30 GOSUB 100
        (zeddy) finish
        120 RETURN
        (zeddy) reverse-next
        110 GOSUB 200
        (zeddy) print N$
        \"1\"
        (zeddy) rs 3
        40 NEXT I
        (zeddy) list 40,50
        =>   40 NEXT I
        50 PRINT A(4)
        (zeddy) rc
        This is the start of the history.
        10 DIM A(3)
        (zeddy) info variables
        No variables.",
    );
}

fn conditions_and_watchpoints_stop_forwards_and_backwards(original: bool) {
    Bench::new(SUMS, original).expect(
        "10 DIM A(3)
        (zeddy) break 40 if I>1
        Breakpoint 1 at line 40 if I>1.
        (zeddy) c
        Breakpoint 1.
        40 NEXT I
        (zeddy) watch A(I+1)
        Watchpoint 2 when A(3) changes.
        (zeddy) c
        Watchpoint 2: line 100 changed A(3) from 0 to 9.
        110 GOSUB 200
        (zeddy) reverse-continue
        Breakpoint 1.
        40 NEXT I
        (zeddy) p I
        2
        (zeddy) reverse-continue
        Watchpoint 2: line 10 changed A(3) from nothing to 0.
        20 FOR I=1 TO 3
        (zeddy) delete 2
        (zeddy) info breakpoints
        1 at line 40 if I>1",
    );
}

fn variables_are_shown_and_set(original: bool) {
    Bench::new(SUMS, original).expect(
        "10 DIM A(3)
        (zeddy) next 3
        40 NEXT I
        (zeddy) set A(2)=SQR 4+1
        (zeddy) set N$=N$+\" LONGER\"
        (zeddy) set TOTAL=.5
        (zeddy) info variables
        A(3) = {1, 3, 0}
        I = 1, in FOR I TO 3 STEP 1 of line 20
        N$ = \"1 LONGER\"
        TOTAL = 0.5
        (zeddy) print N$(3 TO )+STR$ (1/2=TOTAL)
        \"LONGER0\"
        (zeddy) step
        30 GOSUB 100
        (zeddy) print A()
        {1, 3, 0}
        (zeddy) print PPC+1
        error: report 2: a variable was used before it was given a value
        (zeddy) print DF_SZ
        DF_SZ    at 16418 = 2 ($02)
        (zeddy) rs
        40 NEXT I
        (zeddy) print A
        {1, 0, 0}",
    );
}

fn a_run_stops_once_or_after_so_many_hits_or_past_a_loop(original: bool) {
    Bench::new(SUMS, original).expect(
        "10 DIM A(3)
        (zeddy) tbreak 200
        Breakpoint 1 at line 200, once.
        (zeddy) continue
        Breakpoint 1.
        200 LET N$=STR$ I
        (zeddy) until 40
        40 NEXT I
        (zeddy) info breakpoints
        No breakpoints.
        (zeddy) until
        50 PRINT A(4)
        (zeddy) break 100
        Breakpoint 2 at line 100.
        (zeddy) ignore 2 2
        2 at line 100, from hit 3 on (0 so far)
        (zeddy) run
        Breakpoint 2.
        100 LET A(I)=I*I
        (zeddy) print I
        3
        (zeddy) info breakpoints
        2 at line 100, from hit 3 on (3 so far)",
    );
}

#[test]
fn a_backtrace_of_runaway_calls_is_short() {
    let calls_itself = r"1 REM \CD\82\40";
    let two_call_each_other = r"1 REM \CD\85\40\CD\82\40";
    for code in [calls_itself, two_call_each_other] {
        let bench = Bench::new(&format!("{code}\n10 RAND USR 16514"), false);
        let found = bench.debug("", "break *16514\nc\ndelete\nstepi 3000\nbt");
        let trace = found.split("(zeddy) bt\n").nth(1).unwrap();
        assert!(trace.lines().count() < 20, "{trace}");
        assert_in_order(trace, &["#0 $408", " more ", "10 RAND USR 16514"]);
    }
    let found = Bench::new("10 GOSUB 10", false).debug("", "step 500\nbt");
    assert!(
        found.ends_with("#0   10 GOSUB 10\n   and the same 500 more times\n"),
        "{found}"
    );
}

#[test]
fn a_mistyped_command_is_corrected() {
    let bench = Bench::new(SUMS, false);
    bench
        .zeddy("lst test.bas", "")
        .assert(2, &["did you mean `list`?"]);
}

fn an_error_stops_with_the_state_intact(original: bool) {
    let found = Bench::new("10 INPUT X\n20 GOSUB 100\n100 PRINT 1/X", original)
        .debug("", "c\ninput 0\nc\nbt\np X\nrs\nset X=4\nc\nscreen");
    assert_in_order(
        &found,
        &[
            "INPUT waits",
            "Report 6/100",
            "#1   20 GOSUB 100",
            "p X\n0\n",
            "Report 0/100",
            "screen\n0.25\n",
        ],
    );
}

fn a_debugged_run_ends_in_the_same_state_as_a_plain_one(original: bool) {
    let bench = Bench::new(
        &format!("1 INPUT S\n2 RAND S\n3 LET R=RND\n{SUMS}"),
        original,
    );
    assert_eq!(
        bench
            .zeddy("run test.bas --headless --input 9 --save-state plain", "")
            .status,
        3
    );
    let commands = "step 6\nprint RND\nstepi 500\nrsi 20\nwatch *FRAMES\nc\nc\nrc\ndelete\nb 210 if RND<2\nwatch N$\nc\nc\nc\nrs 3\ndelete\nc\nc";
    let transcript = bench.debug("--input 9 --save-state debugged", commands);
    assert!(
        !transcript.contains("error:") && transcript.contains("No program is running"),
        "{transcript}"
    );
    assert!(bench.read("plain") == bench.read("debugged"));
}

fn a_wrong_command_gets_a_message_and_changes_nothing(original: bool) {
    let bench = Bench::new(SUMS, original);
    let wrong = [
        "frobnicate",
        "re",
        "!",
        "break",
        "break 15",
        "break 9999",
        "break *nowhere",
        "break 40 if I>",
        "watch 3",
        "watch A(0)",
        "rwatch I",
        "print",
        "print 1+",
        "print Q",
        "print A(9)",
        "print USR 0",
        "set",
        "set A(9)=1",
        "set I=\"X\"",
        "set register q=1",
        "set register a=256",
        "poke 16514",
        "poke 16514 256",
        "step 0",
        "step x",
        "finish",
        "continue 2",
        "delete 7",
        "info nothing",
        "x",
        "x 70000",
        "list a",
        "keys @",
        "input {",
        "symbols missing.sym",
        "help me",
    ];
    bench.debug("--save-state before", "next 3");
    let transcript = bench.debug(
        "--save-state after",
        &format!("next 3\n{}", wrong.join("\n")),
    );
    for command in wrong {
        assert!(
            transcript.contains(&format!("(zeddy) {command}\nerror: ")),
            "{command}:\n{transcript}"
        );
    }
    assert!(bench.read("before") == bench.read("after"));
}

#[test]
fn commands_come_from_files_as_people_save_them_and_then_from_the_pipe() {
    let bench = Bench::new(SUMS, false);
    std::fs::write(
        bench.folder.path("script"),
        "\u{FEFF}# A comment\r\n\r\n  BREAK 200\r\ncontinue",
    )
    .unwrap();
    assert!(
        bench
            .debug("-x script", "print i")
            .ends_with("200 LET N$=STR$ I\n(zeddy) print i\n1\n")
    );
}

#[test]
fn an_endless_run_is_given_up() {
    let transcript = Bench::new("10 GOTO 10", false).debug("--timeout 1", "continue\nprint 2");
    assert!(
        transcript.contains("still running after 1 s") && transcript.ends_with("\n2\n"),
        "{transcript}"
    );
}
