//! The debugger at the level of machine code.

use crate::{Bench, on_both_firmwares};

on_both_firmwares!(
    code_is_stepped_both_ways_with_the_display_passed_over,
    stepping_can_enter_the_display
);

/// start: LD B,40 / again: CALL count / DJNZ again / OUT (FF),A / RET / count: LD HL,16507 / INC (HL) / RET
const COUNTER: &str = "1 REM \\06\\28\\CD\\8C\\40\\10\\FB\\D3\\FF\\C9\\21\\7B\\40\\34\\C9\n10 POKE 16507,0\n20 PRINT USR 16514";

fn bench(original: bool) -> Bench {
    let bench = Bench::new(COUNTER, original);
    let symbols = "total EQU 0407BH\nstart EQU 04082H\nagain EQU 04084H\ncount EQU 0408CH\n";
    bench.folder.write("test.sym", symbols);
    bench
}

fn code_is_stepped_both_ways_with_the_display_passed_over(original: bool) {
    bench(original).expect(
        "1 REM ▞CLN [£]RND( CLS PEEK COPY TAN 5?RNDOTAN
        (zeddy) symbols test.sym
        (zeddy) break *start
        Breakpoint 1 at $4082.
        (zeddy) continue
        Breakpoint 1.
        20 PRINT USR 16514
        => $4082 <start>  06 28        ld b,$28
        (zeddy) stepi 2
        => $408C <count>  21 7B 40     ld hl,$407B
        (zeddy) finishi
        => $4087 <again+3>  10 FB        djnz $4084 <again>
        (zeddy) nexti 60
        => $4087 <again+3>  10 FB        djnz $4084 <again>
        (zeddy) x total 1
        $407B  1F                                               3
        (zeddy) reverse-stepi 101
        => $4090 <count+4>  C9           ret
        (zeddy) print PEEK 16507
        11
        (zeddy) set register b=2
        (zeddy) watch *total
        Watchpoint 2 on writes to $407B.
        (zeddy) continue
        Watchpoint 2: $408F <count+3> wrote $0C to $407B <total>.
        20 PRINT USR 16514
        => $4090 <count+4>  C9           ret
        (zeddy) si 2
        => $4089 <again+5>  D3 FF        out ($FF),a
        (zeddy) delete
        (zeddy) rsi 3
        => $408F <count+3>  34           inc (hl)
        (zeddy) disassemble count+3 2
        => $408F <count+3>  34           inc (hl)
        $4090 <count+4>  C9           ret",
    );
}

fn stepping_can_enter_the_display(original: bool) {
    let steps = |setting| {
        let commands = format!(
            "break *16514\nc\nset interrupts {setting}\n{}",
            "si\n".repeat(40)
        );
        bench(original).debug("", &commands)
    };
    assert!(steps("on").contains("=> $0066"));
    assert!(
        steps("off")
            .lines()
            .filter(|line| line.starts_with("=>"))
            .all(|line| line.starts_with("=> $408") || line.starts_with("=> $409"))
    );
}

#[test]
fn ports_registers_the_beam_and_our_own_symbols_are_shown() {
    let commands = "rwatch port $FE\nc\ndelete\nbreak *hook_usr\nc\ninfo registers\ninfo beam\ninfo sysvars\ninfo symbol D_FILE+1";
    let transcript = bench(false).debug("", commands);
    for expected in [
        "from port $",
        "<hook_usr>",
        "bc  $4082",
        "iy  $4000",
        "T after line sync",
        "RAMTOP   at 16388 = 32768",
        "$400D <D_FILE+1>",
    ] {
        assert!(
            transcript.contains(expected),
            "no {expected:?} in\n{transcript}"
        );
    }
}

#[test]
fn many_steps_back_undo_as_many_forwards() {
    let bench = Bench::new("10 LET A=SIN 1\n20 GOTO 10", false);
    for (forwards, backwards) in [("si 100000", "rsi 100000"), ("s 150", "rs 150")] {
        let before = forwards.replace("100000", "50").replace("150", "3");
        bench.debug("--save-state there", &before);
        bench.debug(
            "--save-state back",
            &format!("{before}\n{forwards}\n{backwards}"),
        );
        assert!(bench.read("there") == bench.read("back"), "{backwards}");
    }
}
