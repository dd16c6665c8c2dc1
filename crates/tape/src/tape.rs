//! A cassette: programs in order, and whatever lies between them.

use crate::{Error, Format, Program, name};

/// A stretch of tape.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Segment {
    /// The next of the tape's programs, and any bytes that were recorded straight after it.
    Program { tail: Vec<u8> },
    /// Bytes in the usual signal that are no program: data for a program's own loader.
    Data(Vec<u8>),
    /// Any other signal, as the T-states from its start to each edge. The first edge rises.
    Edges(Vec<u32>),
    /// The T-states before the data that follows, which a loader may count on.
    Silence(u64),
}

/// Programs in the order they are played.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Tape {
    programs: Vec<Program>,
    pub(crate) segments: Vec<Segment>,
    pub(crate) format: Option<Format>,
    pub(crate) notes: Vec<String>,
    pub(crate) warnings: Vec<String>,
}

impl Tape {
    /// A tape that was read from a tape file has at least one.
    pub fn programs(&self) -> &[Program] {
        &self.programs
    }

    /// The format it was read from.
    pub fn format(&self) -> Option<Format> {
        self.format
    }

    /// What the file says about itself, such as a title or a publisher.
    pub fn notes(&self) -> &[String] {
        &self.notes
    }

    /// What could not be read, on a tape where something else could. Users should see these.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }

    pub fn warn(&mut self, warning: String) {
        self.warnings.push(warning);
    }

    /// Whether it holds more than programs: signal for a program's own loader.
    pub fn holds_loader_data(&self) -> bool {
        let is_data = |segment: &Segment| matches!(segment, Segment::Data(_) | Segment::Edges(_));
        self.segments.iter().any(is_data)
    }

    pub fn push(&mut self, program: Program) {
        self.push_with_tail(program, &[]);
    }

    /// Records over one of the programs, and leaves the rest of the tape as it is.
    pub fn replace(&mut self, index: usize, program: Program) {
        self.programs[index] = program;
    }

    /// Adds bytes in the usual signal, with no name or header, for a program's own loader.
    pub fn push_data(&mut self, bytes: &[u8]) {
        if !bytes.is_empty() {
            self.segments.push(Segment::Data(bytes.to_vec()));
        }
    }

    /// Adds everything on another tape.
    pub fn append(&mut self, other: Tape) {
        self.programs.extend(other.programs);
        self.segments.extend(other.segments);
        self.notes.extend(other.notes);
        self.warnings.extend(other.warnings);
    }

    /// The index of the program that a user means by a number (from 1) or a name.
    pub fn choose(&self, name_or_number: &str) -> Result<usize, Error> {
        let wanted = name_or_number.trim();
        let number = wanted.parse::<usize>().ok();
        let by_number = number.filter(|number| (1..=self.programs.len()).contains(number));
        let codes = name::from_text(wanted);
        let is_wanted = |program: &Program| {
            let text = program.name_text();
            program.name() == codes || text.trim().eq_ignore_ascii_case(wanted)
        };
        by_number
            .map(|number| number - 1)
            .or_else(|| self.programs.iter().position(is_wanted))
            .ok_or_else(|| Error::NoSuchProgram {
                wanted: number.map_or_else(|| format!("\"{wanted}\""), |number| number.to_string()),
                available: self.contents(),
            })
    }

    /// The index of the program that `LOAD "name"` finds, starting at index `from` and
    /// rewinding at the end. An empty name takes any program.
    pub fn find(&self, name: &[u8], from: usize) -> Option<usize> {
        let count = self.programs.len();
        let mut order = (from..count).chain(0..from.min(count));
        order.find(|&index| name::matches(name, self.programs[index].name()))
    }

    /// The programs on one line, as in `1 "MENU", 2 "GAME"`.
    pub fn contents(&self) -> String {
        const MAX_SHOWN: usize = 30;
        let numbered = (1..).zip(&self.programs).take(MAX_SHOWN);
        let mut entries: Vec<_> = numbered
            .map(|(number, program)| format!("{number} \"{}\"", program.name_text()))
            .collect();
        if self.programs.len() > MAX_SHOWN {
            entries.push(format!("and {} more", self.programs.len() - MAX_SHOWN));
        }
        entries.join(", ")
    }

    pub(crate) fn push_with_tail(&mut self, program: Program, tail: &[u8]) {
        self.programs.push(program);
        let tail = tail.to_vec();
        self.segments.push(Segment::Program { tail });
    }

    /// Adds the bytes if they are a ZX80's program. After a ZX81's they are data for its loader.
    pub(crate) fn push_if_zx80(&mut self, name: &[u8], bytes: &[u8]) -> bool {
        let program = crate::zx80::recognise(name, bytes);
        let program = program.filter(|_| self.programs.iter().all(Program::is_zx80));
        program.map(|program| self.push(program)).is_some()
    }

    pub(crate) fn push_silence(&mut self, t_states: u64) {
        self.segments.push(Segment::Silence(t_states));
    }

    /// Adds pairs of rising and falling edges, after a silence that began at `since`.
    pub fn push_edges(&mut self, mut since: u64, edges: &[u64]) {
        let (mut pulses, _) = edges.as_chunks::<2>();
        while let Some(&[start, _]) = pulses.first() {
            // Times within a segment have 32 bits, which last for 22 minutes.
            let fitting = pulses.partition_point(|pulse| pulse[1] - start <= u32::MAX.into());
            let (taken, rest) = pulses.split_at(fitting.max(1));
            let offset = |edge: &u64| u32::try_from(edge - start).unwrap_or(u32::MAX);
            self.push_silence(start.saturating_sub(since));
            self.segments.push(Segment::Edges(
                taken.as_flattened().iter().map(offset).collect(),
            ));
            (since, pulses) = (taken[taken.len() - 1][1], rest);
        }
    }

    /// Ends the reading of a file that had these faults. They are warnings if any program is
    /// whole. If none is, the first is the error, or else `otherwise`.
    pub(crate) fn despite(
        mut self,
        faults: impl IntoIterator<Item = Error>,
        otherwise: Error,
    ) -> Result<Self, Error> {
        let mut faults = faults.into_iter();
        if self.programs.is_empty() {
            return Err(faults.next().unwrap_or(otherwise));
        }
        self.warnings.extend(faults.map(|fault| fault.to_string()));
        Ok(self)
    }

    pub(crate) fn warn_of_damage(&mut self) {
        for program in &self.programs {
            if let Some(damage) = program.damage() {
                let name = program.name_text();
                self.warnings.push(format!(
                    "\"{name}\" is damaged, and may not run: {damage}; get another copy of the tape"
                ));
            }
        }
    }

    pub(crate) fn read_from(self, format: Format) -> Self {
        Self {
            format: Some(format),
            ..self
        }
    }

    /// What is recorded, in order, each with the silence before it if that matters.
    pub(crate) fn recordings(&self) -> impl Iterator<Item = (Option<u64>, Recording<'_>)> {
        let mut programs = self.programs.iter();
        let mut silence = None;
        self.segments.iter().filter_map(move |segment| {
            let recording = match segment {
                Segment::Program { tail } => {
                    Recording::Program([programs.next()?.tape_bytes().as_slice(), tail].concat())
                }
                Segment::Data(bytes) => Recording::Data(bytes),
                Segment::Edges(edges) => Recording::Edges(edges),
                Segment::Silence(t_states) => {
                    silence = Some(*t_states);
                    return None;
                }
            };
            Some((silence.take(), recording))
        })
    }
}

/// A [`Segment`] with all of its bytes.
pub(crate) enum Recording<'a> {
    Program(Vec<u8>),
    Data(&'a [u8]),
    Edges(&'a [u32]),
}

impl From<Program> for Tape {
    fn from(program: Program) -> Self {
        Self::from_iter([program])
    }
}

impl FromIterator<Program> for Tape {
    fn from_iter<I: IntoIterator<Item = Program>>(programs: I) -> Self {
        let mut tape = Self::default();
        programs.into_iter().for_each(|program| tape.push(program));
        tape
    }
}
