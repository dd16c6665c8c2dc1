//! Random expressions, leaning towards the values where implementations part.

use fastrand::Rng;

use crate::console::codes;

/// A line that gives USR 16514 something to call: INC BC and RET.
pub(crate) const MACHINE_CODE: &str = r"1 REM \03\C9";

/// Statements that create the variables which expressions mention.
pub(crate) const VARIABLES: &[&str] = &[
    "LET A=3",
    "LET B=-2.75",
    "LET C=1234.5678",
    "LET LONG1=.1",
    "FOR I=2 TO 5",
    "DIM N(5)",
    "DIM M(2,3)",
    r#"LET A$="HELLO, WORLD""#,
    r#"LET B$="12""#,
    r#"LET E$="""#,
    "DIM C$(6)",
    "DIM D$(3,4)",
    "DIM T$(2,2,3)",
];

const EDGE_NUMBERS: &[&str] = &[
    "0",
    "1",
    "2",
    ".5",
    "(1/2)",
    ".1",
    "10",
    "255",
    "255.5",
    "256",
    "32768",
    "65535",
    "65535.5",
    "65536",
    "99999999",
    "99999999.5",
    "999999995",
    "4294967295",
    "4294967296",
    "1E13",
    "9.9999999E12",
    "1E-5",
    "9.9999999E-6",
    "1E38",
    "1.7014118E38",
    "1E-38",
    "3E-39",
    "1E-39",
    "88.029",
    "88.7",
    "(PI/2)",
    "(2*PI)",
    ".8",
    "1.",
    "1E",
    ".0",
    "00.00E+00",
];
const FUNCTIONS: &[&str] = &[
    "SIN", "COS", "TAN", "ATN", "EXP", "LN", "SQR", "ASN", "ACS", "INT", "INT", "SGN", "ABS", "NOT",
];
const OPERATORS: &[&str] = &["+", "+", "-", "-", "*", "*", "/", "/", " AND ", " OR "];
const COMPARISONS: &[&str] = &["=", "<", ">", "<=", ">=", "<>"];

pub(crate) struct Generator {
    pub rng: Rng,
}

impl Generator {
    pub(crate) fn new(seed: u64) -> Self {
        Self {
            rng: Rng::with_seed(seed),
        }
    }

    pub(crate) fn pick<'a>(&mut self, choices: &[&'a str]) -> &'a str {
        choices[self.rng.usize(..choices.len())]
    }

    pub(crate) fn one_in(&mut self, times: u32) -> bool {
        self.rng.u32(..times) == 0
    }

    /// A numeric expression. Operators go unbracketed, so that their priorities are tested.
    pub(crate) fn number(&mut self, depth: u32) -> String {
        let Some(depth) = depth.checked_sub(1) else {
            return self.simple_number();
        };
        match self.rng.u32(..26) {
            0..8 => format!(
                "{}{}{}",
                self.number(depth),
                self.pick(OPERATORS),
                self.number(depth)
            ),
            8 | 9 => format!(
                "{}{}{}",
                self.number(depth),
                self.pick(COMPARISONS),
                self.number(depth)
            ),
            10 => format!("({})", self.number(depth)),
            11 => format!("-{}", self.number(depth)),
            12 | 13 => format!("{} {}", self.pick(FUNCTIONS), self.number(depth)),
            14 | 15 => format!("{} ({})", self.pick(FUNCTIONS), self.number(depth)),
            16 => format!(
                "{} SIN ({})",
                self.pick(&["ASN", "ACS"]),
                self.number(depth)
            ),
            17 => format!("{} ABS ({})", self.pick(&["LN", "SQR"]), self.number(depth)),
            18 => format!(
                "{} ({})**{}",
                self.pick(&["ABS", "ABS", ""]),
                self.number(depth),
                self.index(4, depth)
            ),
            19 => format!(
                "({}{}{})",
                self.string(depth),
                self.pick(COMPARISONS),
                self.string(depth)
            ),
            20 => format!("{} ({})", self.pick(&["LEN", "CODE"]), self.string(depth)),
            21 => format!(
                "{} {}",
                self.pick(&["LEN", "CODE"]),
                self.simple_string(depth)
            ),
            22 => self.evaluation(depth),
            23 => self.element(depth),
            _ => self.simple_number(),
        }
    }

    fn simple_number(&mut self) -> String {
        match self.rng.u32(..40) {
            0..10 => self.rng.u32(..12).to_string(),
            10..20 => self.literal(),
            20..25 => self.pick(EDGE_NUMBERS).into(),
            25..35 => self.pick(&["A", "B", "C", "I", "LONG1"]).into(),
            35..38 => self.pick(&["PI", "RND"]).into(),
            // Only places that the two firmwares must agree on.
            38 => format!(
                "PEEK {}",
                self.pick(&[
                    "16389", "16396", "16400", "16418", "16434", "16441", "16442", "16514"
                ])
            ),
            _ => self
                .pick(&[
                    "USR 16514",
                    "USR 16514.6",
                    "USR -1",
                    "PEEK 65536",
                    "Z",
                    "LONG",
                    "LONG12",
                ])
                .into(),
        }
    }

    fn literal(&mut self) -> String {
        let whole = self.digits(5);
        match self.rng.u32(..8) {
            0 | 1 => whole,
            2 => format!(".{}", self.digits(12)),
            3 | 4 => format!("{whole}.{}", self.digits(4)),
            5 => self.digits(14),
            _ => format!(
                "{whole}.{}E{}{}",
                self.digits(8),
                self.pick(&["", "+", "-", "-"]),
                self.rng.u32(..36)
            ),
        }
    }

    fn digits(&mut self, most: usize) -> String {
        (0..self.rng.usize(1..=most))
            .map(|_| self.rng.digit(10))
            .collect()
    }

    /// A number that is nearly always from 1 to `most`.
    pub(crate) fn index(&mut self, most: u32, depth: u32) -> String {
        let inside = self.rng.u32(1..=most);
        match self.rng.u32(..60) {
            0 => self.number(depth),
            1 => self
                .pick(&["0", "-1", "-.1", ".4", "255", "256", "65535", "65536"])
                .into(),
            2 => (most + 1).to_string(),
            3..6 => format!("{inside}-.4"),
            6..9 => format!("{inside}+.49"),
            9..14 => format!("INT (RND*{most})+1"),
            _ => inside.to_string(),
        }
    }

    /// A number that is nearly always from 0 to `most`.
    pub(crate) fn coordinate(&mut self, most: u32) -> String {
        match self.rng.u32(..10) {
            0 => "0".into(),
            1 => most.to_string(),
            _ => self.index(most, 1),
        }
    }

    /// An element of a numeric array.
    pub(crate) fn element(&mut self, depth: u32) -> String {
        match self.rng.u32(..30) {
            0 => self
                .pick(&["N(1,1)", "M(1)", "M(1,1,1)", "Q(1)", "A(1)"])
                .into(),
            1..15 => format!("N({})", self.index(5, depth)),
            _ => format!("M({},{})", self.index(2, depth), self.index(3, depth)),
        }
    }

    fn evaluation(&mut self, depth: u32) -> String {
        match self.rng.u32(..8) {
            0 => format!("VAL ({})", self.string(depth)),
            1..3 => format!("VAL STR$ ({})", self.number(depth)),
            3 => format!("VAL \"{} {}\"", self.literal(), self.digits(2)),
            _ => {
                let text = codes(&self.number(depth));
                // A quote would end the string, so it is spliced in.
                let escape = |&code: &u8| match code {
                    zeddy_basic::charset::QUOTE => "\"+CHR$ 11+\"".into(),
                    code => format!("\\{code:02X}"),
                };
                format!("VAL (\"{}\")", text.iter().map(escape).collect::<String>())
            }
        }
    }

    pub(crate) fn string(&mut self, depth: u32) -> String {
        let Some(depth) = depth.checked_sub(1) else {
            return self.simple_string(0);
        };
        match self.rng.u32(..12) {
            0..3 => format!("{}+{}", self.string(depth), self.string(depth)),
            3 => format!("({} AND {})", self.string(depth), self.number(depth)),
            4 | 5 => format!("STR$ ({})", self.number(depth)),
            6 => format!("CHR$ ({})", self.coordinate(255)),
            7 => format!("({}+\"XYZ\")({})", self.string(depth), self.slice(3, depth)),
            _ => self.simple_string(depth),
        }
    }

    fn simple_string(&mut self, depth: u32) -> String {
        match self.rng.u32(..20) {
            0..7 => self.quoted(8),
            7 => "INKEY$".into(),
            8 => format!("\"ABCDEF\"({})", self.slice(6, depth)),
            9 => format!(
                "A$({})({})",
                self.pick(&["2 TO ", " TO 4", ""]),
                self.slice(3, depth)
            ),
            _ => self.string_variable(depth),
        }
    }

    /// A string, or a part of one, that can be assigned to.
    pub(crate) fn string_variable(&mut self, depth: u32) -> String {
        match self.rng.u32(..41) {
            0 => self
                .pick(&[
                    "Z$",
                    "D$",
                    "D$(1,2,3)",
                    "T$(1)",
                    "D$(1 TO 2)",
                    "A$(1,1)",
                    "D$()",
                    "E$(1)",
                ])
                .into(),
            1..17 => self.pick(&["A$", "B$", "E$", "C$"]).into(),
            17..22 => format!("A$({})", self.slice(5, depth)),
            22..26 => format!("C$({})", self.slice(6, depth)),
            26..30 => format!("D$({})", self.index(3, depth)),
            30..33 => format!("D$({},{})", self.index(3, depth), self.slice(4, depth)),
            33..36 => format!("D$({})({})", self.index(3, depth), self.slice(4, depth)),
            36..38 => format!("T$({},{})", self.index(2, depth), self.index(2, depth)),
            _ => format!("T$(2,{},{})", self.index(2, depth), self.slice(3, depth)),
        }
    }

    fn slice(&mut self, length: u32, depth: u32) -> String {
        let (first, last) = (self.index(length, depth), self.index(length, depth));
        match self.rng.u32(..12) {
            0..3 => first,
            3..5 => format!("{first} TO "),
            5..7 => format!(" TO {last}"),
            7 => self
                .pick(&[" TO ", "", "9 TO 8", "1 TO 0", "0 TO 0"])
                .into(),
            _ => format!("{first} TO {last}"),
        }
    }

    /// A string literal: mostly letters, with some graphics, keywords and quote images.
    pub(crate) fn quoted(&mut self, longest: usize) -> String {
        let length = self.rng.usize(..=longest);
        let character = |_| match self.rng.u32(..16) {
            0 => " ".into(),
            1 => format!("\\{:02X}", self.rng.u8(0x80..=0xC2)),
            2 => format!("\\{:02X}", self.rng.u8(0xC4..)),
            3 => format!("\\{:02X}", self.rng.u8(0x0C..0x26)),
            4 => format!("\\{:02X}", self.rng.u8(0x01..0x0B)),
            _ => self.rng.char('A'..='E').to_string(),
        };
        format!("\"{}\"", (0..length).map(character).collect::<String>())
    }
}
