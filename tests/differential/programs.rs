//! Random programs. They need not end or make sense: a run is cut off after so many lines.

use crate::expressions::{Generator, MACHINE_CODE, VARIABLES};

const FIRST_LINE: usize = 100;
const LINE_STEP: usize = 10;
const SUBROUTINE: usize = 9000;

/// What most of a program's statements are about, so that their effects pile up.
#[derive(Clone, Copy)]
enum Theme {
    Variables,
    Printing,
    Graphics,
    Flow,
    Machine,
}

const THEMES: [Theme; 5] = [
    Theme::Variables,
    Theme::Printing,
    Theme::Graphics,
    Theme::Flow,
    Theme::Machine,
];

impl Generator {
    /// A listing whose main part has about `size` lines. `with_variables` adds the lines that
    /// create every variable, which would fill a machine with 1K.
    pub(crate) fn program(&mut self, size: usize, with_variables: bool) -> Vec<String> {
        let mut lines = vec![MACHINE_CODE.to_string()];
        let variables = if with_variables {
            VARIABLES
        } else {
            &[VARIABLES[0], VARIABLES[7]]
        };
        lines.extend(
            variables
                .iter()
                .zip(2..)
                .map(|(text, line)| format!("{line} {text}")),
        );

        let theme = self.theme();
        let mut statements = Vec::new();
        while statements.len() < size {
            self.block(theme, size, 2, &mut statements);
        }
        statements.push(self.pick(&["STOP", "STOP", "GOTO 9999", "REM"]).into());
        let numbers = (FIRST_LINE..).step_by(LINE_STEP);
        lines.extend(
            statements
                .iter()
                .zip(numbers)
                .map(|(text, line)| format!("{line} {text}")),
        );
        lines.push(format!("{SUBROUTINE} {}", self.statement(theme, size)));
        lines.push(format!("{} RETURN", SUBROUTINE + LINE_STEP));
        lines
    }

    fn theme(&mut self) -> Theme {
        THEMES[self.rng.usize(..THEMES.len())]
    }

    /// Adds a statement, or a loop around a few.
    fn block(&mut self, theme: Theme, size: usize, nesting: u32, statements: &mut Vec<String>) {
        if nesting == 0 || !self.one_in(5) {
            return statements.push(self.statement(theme, size));
        }
        let counter = self.pick(&["I", "J", "A"]);
        let range = match self.rng.u32(..8) {
            0 => format!(
                "{} TO {} STEP {}",
                self.number(1),
                self.number(1),
                self.number(1)
            ),
            1 => self
                .pick(&["1 TO 0", "0 TO 1 STEP -1", "0 TO 1 STEP .1", "1 TO 1"])
                .into(),
            2 => format!("{} TO 1 STEP -{}", self.index(9, 1), self.index(3, 1)),
            _ => format!("1 TO {}", self.index(if nesting == 2 { 25 } else { 4 }, 1)),
        };
        statements.push(format!("FOR {counter}={range}"));
        for _ in 0..self.rng.u32(1..4) {
            self.block(theme, size, nesting - 1, statements);
        }
        statements.push(format!("NEXT {counter}"));
    }

    pub(crate) fn any_statement(&mut self) -> String {
        let theme = self.theme();
        self.statement(theme, 1)
    }

    fn statement(&mut self, theme: Theme, size: usize) -> String {
        if self.one_in(10) {
            return format!("IF {} THEN {}", self.number(1), self.statement(theme, size));
        }
        match if self.one_in(2) { theme } else { self.theme() } {
            Theme::Variables => self.assignment(),
            Theme::Printing => self.printing(size),
            Theme::Graphics => self.graphics(),
            Theme::Flow => self.flow(size),
            Theme::Machine => self.machine(),
        }
    }

    fn assignment(&mut self) -> String {
        let number = self.pick(&["A", "B", "C", "I", "Z", "LONG1", "LONG", "LONG12", "A1"]);
        match self.rng.u32(..24) {
            0..6 => format!("LET {number}={}", self.number(2)),
            6..9 => format!("LET {}={}", self.element(1), self.number(2)),
            9..18 => format!("LET {}={}", self.string_variable(1), self.string(2)),
            18 => format!("LET {0}={0}+{0}+A$", self.pick(&["A$", "B$"])),
            19 => format!(
                "DIM {}({})",
                self.pick(&["N", "Q", "A", "C$", "B$"]),
                self.index(40, 1)
            ),
            20 => {
                let name = self.pick(&["M", "D$", "Z$"]);
                format!("DIM {name}({},{})", self.index(9, 1), self.index(9, 1))
            }
            21 => format!("INPUT {number}"),
            22 => format!("INPUT {}", self.element(0)),
            _ => format!("INPUT {}", self.string_variable(0)),
        }
    }

    fn printing(&mut self, size: usize) -> String {
        match self.rng.u32(..40) {
            0 => "CLS".into(),
            1..6 => "SCROLL".into(),
            6 => format!("LIST {}", self.target(size)),
            7 => self
                .pick(&["LIST", "LIST 9000", "LLIST 9000", "COPY"])
                .into(),
            8..11 => format!("LPRINT {}", self.print_items()),
            _ => format!("PRINT {}", self.print_items()),
        }
    }

    fn print_items(&mut self) -> String {
        let mut items = String::new();
        for left in (0..self.rng.u32(..6)).rev() {
            items += &match self.rng.u32(..13) {
                0..3 => self.number(1),
                3..6 => self.string(1),
                6 => self.quoted(40),
                7..9 => format!("AT {},{}", self.coordinate(21), self.coordinate(31)),
                9..11 => format!("TAB {}", self.coordinate(70)),
                _ => String::new(),
            };
            if left > 0 || self.one_in(2) {
                items += self.pick(&[";", ";", ","]);
            }
        }
        items
    }

    fn graphics(&mut self) -> String {
        let verb = self.pick(&["PLOT", "PLOT", "UNPLOT"]);
        match self.rng.u32(..8) {
            0 => format!("PRINT {};", self.quoted(6)),
            1..3 => format!("{verb} RND*4,43-RND*4"),
            3 => format!("{verb} I*2,A"),
            _ => format!("{verb} {},{}", self.coordinate(63), self.coordinate(43)),
        }
    }

    fn flow(&mut self, size: usize) -> String {
        match self.rng.u32(..40) {
            0..5 => format!("GOTO {}", self.target(size)),
            5..9 => format!("GOSUB {}", self.target(size)),
            9..22 => format!("GOSUB {SUBROUTINE}"),
            22..26 => format!("NEXT {}", self.pick(&["I", "I", "I", "A", "Z"])),
            26 | 27 => format!("FOR {}=2 TO {}", self.pick(&["I", "K"]), self.index(3, 0)),
            28 => format!("RUN {}", self.target(size)),
            29..33 => self
                .pick(&["RETURN", "STOP", "CONT", "CLEAR", "RUN"])
                .into(),
            _ => format!("REM {}", self.quoted(12).trim_matches('"')),
        }
    }

    /// From 30208 to 61439 the original searches on past the program, and may never stop.
    fn target(&mut self, size: usize) -> String {
        let line = FIRST_LINE + LINE_STEP * self.rng.usize(..=size);
        match self.rng.u32(..16) {
            0 => self.index(9999, 1),
            1 => self
                .pick(&[
                    "10000", "16384", "20000", "30000", "30207", "61440", "65535",
                ])
                .into(),
            2..5 => format!("{line}-A"),
            _ => line.to_string(),
        }
    }

    fn machine(&mut self) -> String {
        match self.rng.u32(..30) {
            0..5 => format!("RAND {}", self.rng.u16(1..)),
            5..8 => format!("PAUSE {}", self.rng.u32(..4)),
            8..12 => self.pick(&["FAST", "FAST", "SLOW"]).into(),
            // Two spare system variables, and SEED.
            12..20 => {
                let address = self.pick(&["16507", "16508", "16434", "16434.6", "16435"]);
                format!(
                    "POKE {address},{}{}",
                    self.pick(&["", "", "-"]),
                    self.coordinate(255)
                )
            }
            20..24 => "LET A=PEEK 16507".into(),
            24..28 => "RAND USR 16514".into(),
            28 => self
                .pick(&["POKE 65536,0", "POKE -1,0", "RAND -1", "PAUSE 1E5"])
                .into(),
            // The tape statements get no further than their names here.
            _ => self
                .pick(&["SAVE \"\"", "SAVE Q$", "LOAD Q$", "IF A=B THEN NEW"])
                .into(),
        }
    }

    /// What to type at an INPUT. At a string prompt it is taken as text.
    pub(crate) fn reply(&mut self) -> String {
        match self.rng.u32(..4) {
            0 => self
                .pick(&["A+1", "-1.5E3", "PI", "Z", "LEN A$", "1/0", "(", ""])
                .into(),
            _ => self.rng.u32(..30).to_string(),
        }
    }

    /// Drops, doubles or changes one code of a line, which usually spoils its syntax.
    pub(crate) fn spoil(&mut self, codes: &mut Vec<u8>) {
        const INTRUDERS: &[u8] = &[
            0x00, 0x00, 0x00, 0x0B, 0x0D, 0x0E, 0x10, 0x11, 0x14, 0x15, 0x16, 0x19, 0x1A, 0x1B,
            0x1D, 0x26, 0x2A, 0x42, 0x80, 0xC0, 0xC1, 0xC2, 0xC6, 0xD5, 0xD7, 0xDA, 0xDE, 0xDF,
            0xE0, 0xE3,
        ];
        let place = self.rng.usize(..codes.len());
        let intruder = INTRUDERS[self.rng.usize(..INTRUDERS.len())];
        match self.rng.u32(..5) {
            0 => drop(codes.remove(place)),
            1 => codes.insert(place, codes[place]),
            2 => codes.truncate(place + 1),
            3 => codes[place] = intruder,
            _ => codes.insert(place + 1, intruder),
        }
    }
}
