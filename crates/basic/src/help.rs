//! What each keyword does, in a line or two, for editors and for the player.

use crate::charset::token::*;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Help {
    /// How it is written. Words in lower case stand for operands.
    pub usage: &'static str,
    /// Whole sentences.
    pub meaning: &'static str,
}

/// The help for a token. Every keyword has one, and no other code has.
pub fn keyword(code: u8) -> Option<Help> {
    let &(_, usage, meaning) = KEYWORDS.iter().find(|entry| entry.0 == code)?;
    Some(Help { usage, meaning })
}

#[rustfmt::skip]
const KEYWORDS: &[(u8, &str, &str)] = &[
    (ABS, "ABS x", "Gives x without its sign."),
    (ACS, "ACS x", "Gives the angle, in radians, whose cosine is x. Report A unless x is from -1 to 1."),
    (AND, "a AND b", "Gives a if b is not 0. Otherwise it gives 0, or an empty string if a is a string."),
    (ASN, "ASN x", "Gives the angle, in radians, whose sine is x. Report A unless x is from -1 to 1."),
    (AT, "PRINT AT row,column;", "Moves the print position. Rows go from 0 at the top to 21, and columns from 0 to 31."),
    (ATN, "ATN x", "Gives the angle, in radians, whose tangent is x."),
    (CHR, "CHR$ code", "Gives the character or keyword with this code, from 0 to 255. The codes are not ASCII: A is 38, and adding 128 gives the inverse."),
    (CLEAR, "CLEAR", "Deletes every variable."),
    (CLS, "CLS", "Clears the screen, and moves the print position to the top left."),
    (CODE, "CODE s$", "Gives the code of the string's first character, or 0 if it is empty."),
    (CONT, "CONT", "Goes on from the last report: at the line that stopped, or at the next one after STOP."),
    (COPY, "COPY", "Prints the screen on the printer."),
    (COS, "COS x", "Gives the cosine of x radians."),
    (DIM, "DIM A(size,...)", "Makes an array of zeros, or with A$ an array of spaces, in place of any with that name. Subscripts start at 1."),
    (EXP, "EXP x", "Gives e to the power x."),
    (FAST, "FAST", "Turns the picture off while the program computes, which makes it about four times as quick."),
    (FOR, "FOR I=first TO last STEP step", "Repeats the lines up to NEXT I. The step is 1 if left out, and the loop is skipped if first is already past last."),
    (GOSUB, "GOSUB line", "Jumps as GOTO does, and RETURN then comes back to the next line."),
    (GOTO, "GOTO line", "Jumps to that line, or to the next if there is none. The number may be any expression."),
    (GREATER_OR_EQUAL, "a>=b", "Gives 1 if a is at least b, and otherwise 0. Strings are compared by their codes."),
    (IF, "IF condition THEN statement", "Runs the statement if the condition is not 0. There is no ELSE."),
    (INKEY, "INKEY$", "Gives the character of the key that is down now, or an empty string. It does not wait."),
    (INPUT, "INPUT variable", "Waits for a reply and NEWLINE. A reply for a number may be any expression."),
    (INT, "INT x", "Rounds x down, so INT -1.5 is -2."),
    (LEN, "LEN s$", "Gives the number of characters in the string."),
    (LESS_OR_EQUAL, "a<=b", "Gives 1 if a is at most b, and otherwise 0. Strings are compared by their codes."),
    (LET, "LET variable=value", "Sets a variable, an element or a slice. Only a plain number's name can be longer than one letter."),
    (LIST, "LIST line", "Shows the program from that line, or from the start if it is left out."),
    (LLIST, "LLIST line", "Prints the program on the printer from that line, or from the start if it is left out."),
    (LN, "LN x", "Gives the natural logarithm. Report A unless x is above 0."),
    (LOAD, "LOAD name$", "Replaces the program and its variables with one from tape. An empty name takes the first."),
    (LPRINT, "LPRINT items", "Does as PRINT does, on the printer."),
    (NEW, "NEW", "Deletes the program and its variables. Memory above RAMTOP is kept."),
    (NEXT, "NEXT I", "Adds the step to I, and goes back to the line after its FOR unless it is past the limit."),
    (NOT, "NOT x", "Gives 1 if x is 0, and otherwise 0. It takes in all that follows, as far as an AND or an OR."),
    (NOT_EQUAL, "a<>b", "Gives 1 if a and b differ, and otherwise 0."),
    (OR, "a OR b", "Gives 1 if b is not 0, and otherwise a."),
    (PAUSE, "PAUSE frames", "Shows the picture for that many frames, 50 or 60 a second, or until a key is pressed. From 32768 up it waits for the key."),
    (PEEK, "PEEK address", "Gives the byte at an address from 0 to 65535."),
    (PI, "PI", "Gives 3.1415927."),
    (PLOT, "PLOT x,y", "Blackens a quarter of a cell. x goes from 0 at the left to 63, and y from 0 at the bottom to 43."),
    (POKE, "POKE address,byte", "Writes a byte, from -255 to 255, at an address from 0 to 65535."),
    (POWER, "a**b", "Gives a to the power b. Report A if a is negative, and the result may be slightly out."),
    (PRINT, "PRINT items", "Shows numbers and strings. Between them, ; stays put and , moves to the next half of the row. Report 5 when the screen is full."),
    (RAND, "RAND seed", "Sets where RND's sequence starts. With 0 or no seed, it is taken from the time."),
    (REM, "REM text", "Does nothing. In the first line, its text starts at 16514 and often holds machine code."),
    (RETURN, "RETURN", "Goes back to the line after the last GOSUB. Report 7 if there was none."),
    (RND, "RND", "Gives a random number from 0 up to but not including 1. INT (RND*6)+1 throws a die."),
    (RUN, "RUN line", "Deletes every variable, and jumps to that line, or to the first if it is left out."),
    (SAVE, "SAVE name$", "Saves the program, its variables and the screen. Saved by one of its own lines, it starts itself at the next."),
    (SCROLL, "SCROLL", "Moves the screen up a row, and puts the print position at the start of the new bottom row."),
    (SGN, "SGN x", "Gives -1, 0 or 1, as x is negative, zero or positive."),
    (SIN, "SIN x", "Gives the sine of x radians."),
    (SLOW, "SLOW", "Keeps the picture on while the program computes."),
    (SQR, "SQR x", "Gives the square root. Report A if x is negative."),
    (STEP, "FOR I=first TO last STEP step", "Says what NEXT adds to the loop's variable. It may be negative."),
    (STOP, "STOP", "Stops with report 9. CONT goes on at the next line."),
    (STR, "STR$ x", "Gives the characters that PRINT would show for x."),
    (TAB, "PRINT TAB column;", "Moves the print position to a column, in the next row if it is already past it. 32 counts as 0."),
    (TAN, "TAN x", "Gives the tangent of x radians."),
    (THEN, "IF condition THEN statement", "Comes before the one statement that an IF runs. A jump still needs its GOTO."),
    (TO, "s$(first TO last)", "Picks out part of a string, counting from 1; either end may be left out. In FOR, it comes before the limit."),
    (UNPLOT, "UNPLOT x,y", "Whitens a quarter of a cell. x goes from 0 at the left to 63, and y from 0 at the bottom to 43."),
    (USR, "USR address", "Calls machine code, and gives what it leaves in the BC register."),
    (VAL, "VAL s$", "Works the string out as a numeric expression, which may use variables. Report C if it is not one."),
];

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_keyword_has_help_that_shows_it_in_use() {
        for &(code, spelling) in ALL.iter().filter(|it| it.0 != QUOTE_IMAGE) {
            assert!(
                keyword(code).unwrap().usage.contains(spelling),
                "{spelling}"
            );
        }
        assert_eq!(KEYWORDS.len(), ALL.len() - 1);
    }
}
