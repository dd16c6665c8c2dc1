//! The habits of other BASICs, each with the ZX81's way to write it.

use std::ops::Range;

use super::finding::{Finding, Fix};
use super::parser::Parser;
use super::symbol::{Kind, Symbol, is_at, skip_spaces, spelt};
use super::words::is_infix;
use crate::charset::{self, token};
use crate::charset::{COLON, COMMA, DOLLAR, EQUALS, OPEN_BRACKET, PLUS, QUESTION_MARK, QUOTE};

/// Words that the ZX81 lacks, separated by spaces, and what to do about them.
type Advice = (&'static str, &'static str);

const STATEMENTS: &[Advice] = &[
    (
        "DATA READ RESTORE",
        "keep the values in a string or an array: LET A(1)=10, LET A(2)=20",
    ),
    (
        "ELSE ELSEIF",
        "write a second IF, with the opposite condition, on a line of its own",
    ),
    ("END", "write STOP"),
    (
        "ENDIF",
        "an IF ends with its line; jump round a block with IF NOT ... THEN GOTO",
    ),
    (
        "ON",
        "work the line number out: GOTO 100*N, or GOSUB 1000+100*N",
    ),
    (
        "DEF",
        "keep the formula in a string and use VAL F$, or write a subroutine",
    ),
    (
        "WHILE WEND DO LOOP REPEAT UNTIL",
        "make the loop with IF ... THEN GOTO",
    ),
    ("HOME", "write CLS"),
    ("LOCATE", "write PRINT AT row,column;"),
    ("GET", "write LET K$=INKEY$"),
    ("CALL SYS", "write RAND USR address"),
    ("SLEEP WAIT", "write PAUSE frames"),
    ("SWAP", "use three LET lines and a spare variable"),
    ("PSET SET", "write PLOT x,y"),
    ("PRESET RESET", "write UNPLOT x,y"),
    ("DRAW CIRCLE LINE", "PLOT the points in a loop"),
    (
        "INK PAPER BORDER BRIGHT FLASH COLOR OVER",
        "it has no colour; remove the statement",
    ),
    ("INVERSE", "write inverse characters in the string, as %A"),
    ("BEEP SOUND PLAY", "it has no sound; remove the statement"),
];

const OPERATORS: &[Advice] = &[
    STATEMENTS[1],
    ("MOD", "write A-B*INT (A/B)"),
    ("DIV", "write INT (A/B)"),
    ("XOR", "write (NOT A)<>(NOT B)"),
];

const FUNCTIONS: &[Advice] = &[
    ("LEFT$", "write A$( TO N)"),
    ("RIGHT$", "write A$(LEN A$-N+1 TO )"),
    ("MID$", "write A$(FIRST TO LAST)"),
    ("ASC", "write CODE A$; the codes are not ASCII"),
    ("LOG", "write LN X"),
    ("SQRT", "write SQR X"),
    ("ATAN", "write ATN X"),
    ("FIX", "write SGN X*INT ABS X"),
    ("SPC", "write TAB column"),
    (
        "INSTR",
        "compare slices in a loop: IF A$(I TO I+LEN B$-1)=B$ THEN",
    ),
    ("FN", "keep the formula in a string and use VAL F$"),
    (
        "SCREEN$",
        "PEEK the display file, which starts at PEEK 16396+256*PEEK 16397",
    ),
];

/// Pairs of signs, and the ZX81's sign for each.
const SIGNS: [(&str, &str); 5] = [
    ("=<", "<="),
    ("=>", ">="),
    ("><", "<>"),
    ("==", "="),
    ("< >", "<>"),
];

fn advice_for(table: &[Advice], word: &str) -> Option<&'static str> {
    let found = table
        .iter()
        .find(|(words, _)| words.split(' ').any(|known| known == word));
    found.map(|&(_, advice)| advice)
}

/// Whether a word in capitals begins a statement in other BASICs.
pub(crate) fn is_foreign_statement(word: &str) -> bool {
    advice_for(STATEMENTS, word).is_some()
}

/// Whether a word in capitals is a keyword of other BASICs.
pub(super) fn is_foreign_word(word: &str) -> bool {
    let tables = [STATEMENTS, OPERATORS, FUNCTIONS];
    tables.iter().any(|table| advice_for(table, word).is_some())
}

/// Whether a word can follow an operand, in this BASIC or another.
pub(crate) fn is_infix_word(word: &str) -> bool {
    token::from_spelling(word).is_some_and(is_infix)
        || advice_for(OPERATORS, &word.to_ascii_uppercase()).is_some()
}

/// The error for a symbol, if the ZX81 has no such character. `in_text` is for strings and REM.
pub(crate) fn foreign_character(symbol: &Symbol, in_text: bool) -> Option<Finding> {
    let Kind::Foreign(character) = symbol.kind else {
        return None;
    };
    let help = match character {
        '^' | '↑' if !in_text => "write ** to raise to a power",
        '\'' | '’' | '‘' if !in_text => {
            "write REM for a comment, double quotes for a string, and PRINT alone for a new row"
        }
        '!' if !in_text => "write <> for \"is not equal to\", and REM for a comment",
        '&' if !in_text => "write AND, or + to join strings; numbers are always decimal",
        '|' if !in_text => "write OR",
        '[' | ']' | '{' | '}' if !in_text => "write round brackets",
        '_' if !in_text => "a name has only letters, digits and spaces",
        '[' => {
            "for [A] as inverse A begin with #!dialect=p2txt; for [65] as a byte, #!dialect=bastop"
        }
        '`' => "after #!dialect=zmakebas it is the quote image; otherwise write \\\"",
        // In UTF-8 these begin with the byte that is × in Windows-1252.
        '\u{5C0}'..='\u{5FF}' => {
            "in Windows-1252, × and a sign after it are read as this; save the file as UTF-8"
        }
        _ => "it has capitals, digits, block graphics and \" £ $ : ? ( ) > < = + - * / ; , .",
    };
    let shown = match character {
        '!'..='~' => format!("`{character}`"),
        _ if character.is_control() => format!("U+{:04X}", u32::from(character)),
        _ => format!("`{character}` (U+{:04X})", u32::from(character)),
    };
    let message = format!("the ZX81 has no character {shown}");
    let error = Finding::new(symbol.span.clone(), message).with_help(help);
    Some(match character {
        '^' | '↑' if !in_text => error.with_fix("**"),
        _ => error,
    })
}

/// [`foreign_character`] for a symbol that the grammar has found to be in a string or a REM.
/// Listings for other machines have apostrophes and `!` there, which can be done without.
pub(super) fn foreign_in_text(symbol: &Symbol) -> Option<Finding> {
    let error = foreign_character(symbol, true)?;
    Some(match symbol.kind {
        Kind::Foreign('\'' | '’' | '‘' | '!') => error.with_fix(""),
        _ => error,
    })
}

impl Parser<'_> {
    /// The error for a known habit at a place where an operator or an operand should be.
    pub(super) fn habit_at(&self, at: usize) -> Option<Finding> {
        let symbol = self.symbols.get(at)?;
        if symbol.code == COLON {
            let error = self.error(at..at + 1, "the ZX81 takes one statement a line");
            return Some(error.with_help("give what follows the `:` a line of its own"));
        }
        let sign = SIGNS.iter().find_map(|&(theirs, ours)| {
            let start = (0..at).rfind(|&before| !self.symbols[before].is_plain(charset::SPACE))?;
            let end = spelt(self.symbols, start, theirs).filter(|&end| end == at + 1)?;
            let error = self.error(start..end, format!("the ZX81 has no `{theirs}`"));
            Some(error.with_help(format!("write {ours}")).with_fix(ours))
        });
        sign.or_else(|| foreign_character(symbol, false))
            .or_else(|| self.missing_word(OPERATORS, at..self.word_end(at)))
    }

    /// The error for a line, or the part after THEN, that begins with no statement.
    pub(super) fn not_a_statement(&self, start: usize) -> Finding {
        let word = start..self.word_end(start).max(start + 1);
        let code = self.symbols.get(start).map(|symbol| symbol.code);
        if let Some(error) = self.missing_let(start) {
            error
        } else if let Some(error) = self.missing_word(STATEMENTS, word.clone()) {
            error
        } else if code == Some(QUESTION_MARK) {
            self.error(word, "the ZX81 has no `?` for PRINT")
                .with_help("write PRINT")
                .with_fix("PRINT ")
        } else if code.is_some_and(charset::is_digit) && start > 0 {
            let jump = format!("GOTO {}", self.text(word.clone()));
            self.error(word, "THEN needs a statement, not a line number")
                .with_help(format!("write THEN {jump}"))
                .with_fix(jump)
        } else {
            self.unexpected("a statement such as PRINT or LET")
        }
    }

    /// The error for a name of several letters that `$` or `(` follows.
    pub(super) fn long_name_error(&self, name: Range<usize>) -> Finding {
        let is_string = is_at(self.symbols, name.end, |code| code == DOLLAR);
        let whole = name.start..self.word_end(name.start) + usize::from(is_string);
        let is_defined_function = spelt(self.symbols, name.start, "FN").is_some() && !is_string;
        let word = if is_defined_function {
            name.start..name.start + 2
        } else {
            whole.clone()
        };
        self.missing_word(FUNCTIONS, word).unwrap_or_else(|| {
            let (what, end) = if is_string {
                ("a string's", "$")
            } else {
                ("an array's", "(...)")
            };
            let initial = self.text(name.start..name.start + 1);
            self.error(whole, format!("{what} name must be a single letter"))
                .with_help(format!("write {initial}{end}"))
        })
    }

    /// Improves the error from a statement that began at `start`, if a habit explains it.
    pub(super) fn explain(&self, keyword: u8, start: usize, error: Finding) -> Finding {
        if error.help.is_some() {
            return error;
        }
        if self.whole_keyword_at(start).is_none()
            && let Some(error) = self.missing_let(start)
        {
            return error;
        }
        let next = self.symbols.get(self.at).map(|symbol| symbol.code);
        let help = match (keyword, next) {
            (_, Some(OPEN_BRACKET)) if self.codes.last() == Some(&token::RND) => {
                "RND takes no argument; for a whole number from 1 to N write INT (RND*N)+1"
            }
            (_, Some(PLUS)) => "the ZX81 has no plus sign in front of a value; leave it out",
            (token::INPUT, Some(QUOTE)) => "PRINT the prompt on the line before, then INPUT",
            (token::INPUT, Some(COMMA)) => "write one INPUT line for each variable",
            (token::NEXT, None) => "name the loop's variable: NEXT I",
            (token::NEXT, Some(COMMA)) => "write one NEXT line for each loop",
            (token::DIM, Some(COMMA)) => "write one DIM line for each array",
            (token::IF, _)
                if self
                    .whole_keyword_at(self.at)
                    .is_some_and(token::is_statement) =>
            {
                "THEN cannot be left out: IF condition THEN GOTO 100"
            }
            _ => return error,
        };
        error.with_help(help)
    }

    /// Whether the word at `at` is another BASIC's function: SQRT is not SQR T.
    pub(super) fn is_foreign_function(&self, at: usize) -> bool {
        advice_for(FUNCTIONS, &self.text(at..self.word_end(at))).is_some()
    }

    fn missing_word(&self, table: &[Advice], word: Range<usize>) -> Option<Finding> {
        let text = self.text(word.clone());
        let advice = advice_for(table, &text)?;
        let error = (self.error(word, format!("the ZX81 has no {text}"))).with_help(advice);
        Some(match &*text {
            "END" => error.with_fix("STOP"),
            "HOME" => error.with_fix("CLS"),
            _ => error,
        })
    }

    /// The error for an assignment without its LET, if that is what begins at `start`.
    pub(super) fn missing_let(&self, start: usize) -> Option<Finding> {
        if !is_at(self.symbols, start, charset::is_letter) {
            return None;
        }
        let is = |at, wanted| is_at(self.symbols, at, |code| code == wanted);
        let name = start..self.word_end(start);
        let name = name.start..name.end + usize::from(is(name.end, DOLLAR));
        let next = skip_spaces(self.symbols, name.end);
        let has_subscripts =
            is(next, OPEN_BRACKET) && (next..self.symbols.len()).any(|at| is(at, EQUALS));
        (is(next, EQUALS) || has_subscripts && name.len() <= 2).then(|| {
            let help = format!("write LET {}", self.text(start..self.symbols.len()));
            let error = self.error(name, "an assignment needs LET on the ZX81");
            let start = error.span.start;
            Finding {
                fix: Some(Fix::new(start..start, "LET ", true)),
                ..error.with_help(help)
            }
        })
    }
}
