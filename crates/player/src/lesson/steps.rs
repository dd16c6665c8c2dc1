//! What the lesson says, and what it asks for.

/// How a step is known to have been done.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Goal {
    /// A command has printed anything.
    Words,
    /// A command has printed a number.
    Number,
    /// The program has the step's line.
    Line,
    /// The program has run to the end of this line.
    RunTo(u16),
    /// The lesson is over.
    None,
}

pub(super) struct Step {
    pub says: &'static str,
    pub to_type: &'static str,
    pub goal: Goal,
}

const fn step(says: &'static str, to_type: &'static str, goal: Goal) -> Step {
    Step {
        says,
        to_type,
        goal,
    }
}

pub(super) const STEPS: &[Step] = &[
    step(
        "The inverse K is the cursor. PRINT shows whatever is between the quotes.",
        "PRINT \"HELLO\"",
        Goal::Words,
    ),
    step(
        "0/0 at the bottom means that all went well. Without quotes, PRINT works a sum out.",
        "PRINT 6*7",
        Goal::Number,
    ),
    step(
        "A line with a number is kept as part of a program. This one makes N a random number.",
        "10 LET N=INT (RND*20)+1",
        Goal::Line,
    ),
    step(
        "The program is at the top. Its lines run in order, so this one will show N.",
        "20 PRINT N",
        Goal::Line,
    ),
    step("RUN starts the program.", "RUN", Goal::RunTo(20)),
    step(
        "A game must keep N secret. A new line replaces one with the same number.",
        "20 PRINT \"GUESS MY NUMBER, 1 TO 20\"",
        Goal::Line,
    ),
    step(
        "INPUT waits for the player to type a number, and calls it G.",
        "30 INPUT G",
        Goal::Line,
    ),
    step(
        "IF does what follows THEN only when its test is true. A semicolon joins things to print.",
        "40 IF G<N THEN PRINT G;\" IS TOO LOW\"",
        Goal::Line,
    ),
    step(
        "< means less than, and > means more than.",
        "50 IF G>N THEN PRINT G;\" IS TOO HIGH\"",
        Goal::Line,
    ),
    step(
        "<> means different from. GOTO jumps back for another guess.",
        "60 IF G<>N THEN GOTO 30",
        Goal::Line,
    ),
    step(
        "Only a right guess gets this far.",
        "70 PRINT G;\" IS RIGHT\"",
        Goal::Line,
    ),
    step(
        "That is a whole game. Run it, and guess until you win.",
        "RUN",
        Goal::RunTo(70),
    ),
    step(
        "You have written a game, and won it. Try 100 in place of the 20s, or read a longer one: \
         Snake is among the built-in programs.",
        "",
        Goal::None,
    ),
];
