//! What the tests of a machine-code project need: waiting on memory, and calls with arguments.

use crate::outcomes::{fails, passes};

/// Sets 16514 to 1, 2 and back to 0 within a few instructions, for ever.
const FLICKER: &str = r"1 REM \00\21\82\40\34\34\36\00\18\FA
10 RAND USR 16515";
/// At 16514, HL = the first argument less the second, which is nearer the return address.
/// At 16523, waits for no key, and then for one, and gives its row's bits in A.
const ROUTINES: &str = r"1 REM \C1\D1\E1\E5\D5\C5\ED\52\C9\AF\DB\FE\2F\E6\1F\20\F8\AF\DB\FE\2F\E6\1F\28\F8\C9
10 INPUT A";

#[test]
fn until_memory_stops_at_a_value_that_lasts_one_instruction() {
    passes(
        FLICKER,
        "{ until.memory.16514 = 1, expect.memory.16514 = 1 }, { until.memory.16514 = { min = 2 }, expect.memory.16514 = 2 }",
    );
    passes(
        FLICKER,
        "{ until.memory.16514 = [2, 0x21] }, { until.memory.16514.word = 0x2101, expect.memory.16514 = 1 }",
    );
    fails(
        FLICKER,
        "{ until.memory.16514 = 3, timeout = 1 }",
        "did not come to those contents of memory in 1 s",
    );
    fails(
        "10 CLS",
        "{ until.memory.30000 = 3 }",
        "has stopped with report 0/10",
    );
}

#[test]
fn a_call_takes_arguments_on_the_stack_and_clears_them() {
    let call = |stack: &str, hl: u16| {
        format!(
            "{{ call = 16514, stack = {stack}, registers.carry = false, expect.registers.HL = {hl} }}"
        )
    };
    let steps = [
        call("[1000, 1]", 999),
        call("['$100', { byte = 0 }, { byte = 6 }]", 250),
    ];
    passes(
        ROUTINES,
        &(steps.join(",") + ", { reply = 5, expect.variables.A = 5 }"),
    );
    fails(
        ROUTINES,
        "{ stack = [1], frames = 1 }",
        "`stack` goes only with `call`",
    );
}

#[test]
fn a_called_routine_is_given_its_keys_and_the_program_is_not() {
    let steps = "{ until = 'input' }, { call = 16523, press = 'E', expect.registers.A = 4 }, \
                 { call = 16523, type = '2', expect.registers.A = 2 }, { reply = 5, expect.variables.A = 5 }";
    passes(ROUTINES, steps);
    fails(
        ROUTINES,
        "{ call = 16523, type = 'AB' }",
        "returned before 1 of its keys",
    );
    fails(ROUTINES, "{ call = 16523, reply = 1 }", "can't go with");
}
