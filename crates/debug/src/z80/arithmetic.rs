//! Whole-number expressions as an assembler writes them, over registers, symbols and memory.

use zeddy_machine::Machine;
use zeddy_session::parse_number;

use super::registers::Register;
use crate::stacks::RAM_START;

/// It also bounds how deep parsing and evaluating recurse.
const MAX_TOKENS: usize = 200;

/// The spellings of each binary operator, from the loosest binding to the tightest. Unlike C's,
/// `&` binds more tightly than a comparison, so that `a&1=0` means what it seems to.
#[rustfmt::skip]
const OPERATORS: &[&[(&[&str], Operator)]] = &[
    &[(&["||"], |a, b| Some((a != 0 || b != 0).into())), (&["or"], |a, b| Some(a | b)), (&["xor"], |a, b| Some(a ^ b))],
    &[(&["&&"], |a, b| Some((a != 0 && b != 0).into())), (&["and"], |a, b| Some(a & b))],
    &[
        (&["=", "==", "eq"], |a, b| Some((a == b).into())), (&["<>", "!=", "ne"], |a, b| Some((a != b).into())),
        (&["<", "lt"], |a, b| Some((a < b).into())), (&["<=", "le"], |a, b| Some((a <= b).into())),
        (&[">", "gt"], |a, b| Some((a > b).into())), (&[">=", "ge"], |a, b| Some((a >= b).into())),
    ],
    &[(&["|"], |a, b| Some(a | b)), (&["^"], |a, b| Some(a ^ b))],
    &[(&["&"], |a, b| Some(a & b))],
    &[(&["<<", "shl"], |a, b| a.checked_shl(b.try_into().ok()?)), (&[">>", "shr"], |a, b| a.checked_shr(b.try_into().ok()?))],
    &[(&["+"], i64::checked_add), (&["-"], i64::checked_sub)],
    &[(&["*"], i64::checked_mul), (&["/"], i64::checked_div), (&["%", "mod"], i64::checked_rem)],
];
/// The place of the comparisons in [`OPERATORS`].
const COMPARISONS: usize = 2;

type Operator = fn(i64, i64) -> Option<i64>;

/// How a whole number is kept in memory.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Integer {
    pub size: u8,
    pub is_signed: bool,
}

impl Integer {
    pub(crate) const BYTE: Self = Self {
        size: 1,
        is_signed: false,
    };
    pub(crate) const WORD: Self = Self {
        size: 2,
        is_signed: false,
    };
}

#[derive(Clone, Debug)]
pub(crate) enum Term {
    Number(i64),
    /// The address of a label on two bytes.
    WordLabel(u16),
    Register(Register),
    Memory(Box<Term>, Integer),
    /// Its value is its start. A pointer has no length.
    Array {
        start: Box<Term>,
        element: Integer,
        length: u16,
    },
    Binary(Box<Term>, &'static str, Operator, Box<Term>),
}

/// What a name stands for. It is asked for `$` as well.
pub(crate) type Lookup<'a> = &'a dyn Fn(&str) -> Result<Term, String>;

/// The value of an assembler's expression, if `value_of` knows each name in it.
pub(crate) fn constant(text: &str, value_of: &dyn Fn(&str) -> Option<i64>) -> Option<i64> {
    let lookup = |name: &str| value_of(name).map(Term::Number).ok_or_else(String::new);
    Term::parse(text, &lookup, false).ok()?.value(None).ok()
}

impl Term {
    /// With `reads_brackets`, round brackets about an address mean the byte there, as in `(ix+3)`.
    pub(crate) fn parse(text: &str, lookup: Lookup, reads_brackets: bool) -> Result<Self, String> {
        let tokens = tokens(text);
        if tokens.len() > MAX_TOKENS {
            return Err("the expression is too long".into());
        }
        let mut parser = Parser {
            tokens: &tokens,
            lookup,
            reads_brackets,
        };
        let term = parser.binary(0)?;
        match parser.tokens {
            [] => Ok(term),
            [extra, ..] => Err(format!("`{extra}` is out of place in `{}`", text.trim())),
        }
    }

    /// Without a machine, only numbers have values.
    pub(crate) fn value(&self, machine: Option<&Machine>) -> Result<i64, String> {
        let running = || machine.ok_or("it needs a running machine");
        Ok(match self {
            Self::Number(number) => *number,
            Self::WordLabel(address) => (*address).into(),
            Self::Register(register) => register.get(running()?.cpu()).into(),
            Self::Array { start, .. } => start.value(machine)?,
            Self::Memory(address, Integer { size, is_signed }) => {
                let (address, memory) = (address.value(machine)? as u16, running()?.memory());
                let byte =
                    |place: u8| i64::from(memory[usize::from(address.wrapping_add(place.into()))]);
                let value = (0..*size)
                    .rev()
                    .fold(0, |value, place| value << 8 | byte(place));
                let spare_bits = if *is_signed { 64 - 8 * size } else { 0 };
                value << spare_bits >> spare_bits
            }
            Self::Binary(left, spelling, operator, right) => {
                let (left, right) = (left.value(machine)?, right.value(machine)?);
                operator(left, right)
                    .ok_or_else(|| format!("{left} {spelling} {right} has no value"))?
            }
        })
    }

    pub(crate) fn memory(address: Self, integer: Integer) -> Self {
        Self::Memory(address.into(), integer)
    }

    pub(crate) fn plus(self, number: i64) -> Self {
        self.with("+", i64::checked_add, number)
    }

    /// `self[index]`. What is not a C array is taken for the address of some bytes.
    pub(crate) fn element(self, index: Self) -> Self {
        let element = match self {
            Self::Array { element, .. } => element,
            Self::WordLabel(_) => Integer::WORD,
            _ => Integer::BYTE,
        };
        let offset = index.with("*", i64::checked_mul, element.size.into());
        Self::memory(
            Self::Binary(self.into(), "+", i64::checked_add, offset.into()),
            element,
        )
    }

    /// A register pair or a place in RAM, perhaps with an offset.
    fn is_address(&self) -> bool {
        match self {
            Self::Number(number) => *number >= RAM_START.into(),
            Self::WordLabel(_) => true,
            Self::Register(register) => register.is_pair(),
            Self::Binary(left, "+" | "-", _, right) => left.is_address() && !right.is_address(),
            _ => false,
        }
    }

    fn with(self, spelling: &'static str, operator: Operator, right: i64) -> Self {
        Self::Binary(self.into(), spelling, operator, Self::Number(right).into())
    }
}

/// Words, and operators of one or two characters.
fn tokens(mut text: &str) -> Vec<&str> {
    let is_in_word = |character: char| character.is_alphanumeric() || "_.$#@?'".contains(character);
    let mut tokens = Vec::new();
    loop {
        text = text.trim_start();
        let Some(first) = text.chars().next() else {
            return tokens;
        };
        let is_double = ["<>", "<=", ">=", "==", "!=", "<<", ">>", "&&", "||"]
            .iter()
            .any(|pair| text.starts_with(pair));
        let length = match first {
            _ if is_double => 2,
            _ if is_in_word(first) => text
                .find(|character| !is_in_word(character))
                .unwrap_or(text.len()),
            _ => first.len_utf8(),
        };
        tokens.push(&text[..length]);
        text = &text[length..];
    }
}

struct Parser<'a> {
    tokens: &'a [&'a str],
    lookup: Lookup<'a>,
    reads_brackets: bool,
}

impl<'a> Parser<'a> {
    fn next(&mut self) -> Result<&'a str, String> {
        let missing = "a value is missing; give one such as 16514, $4082, hl or a symbol";
        Ok(self.tokens.split_off_first().ok_or(missing)?)
    }

    fn binary(&mut self, level: usize) -> Result<Term, String> {
        let Some(operators) = OPERATORS.get(level) else {
            return self.unary();
        };
        let mut left = self.binary(level + 1)?;
        while let Some(token) = self.tokens.first()
            && let Some((spellings, operator)) = operators
                .iter()
                .find(|(spellings, _)| spellings.iter().any(|it| it.eq_ignore_ascii_case(token)))
        {
            self.next()?;
            left = Term::Binary(
                left.into(),
                spellings[0],
                *operator,
                self.binary(level + 1)?.into(),
            );
        }
        Ok(left)
    }

    fn unary(&mut self) -> Result<Term, String> {
        let token = self.next()?;
        if let Some(number) = parse_number(token).or_else(|| binary_number(token)) {
            return Ok(Term::Number(number));
        }
        // A program may have a symbol called `word` or `low`, which nothing follows.
        let starts_value = |next: &&str| {
            next.starts_with(|character: char| {
                character.is_alphanumeric() || "_$#([".contains(character)
            })
        };
        let is_function = self.tokens.first().is_some_and(starts_value);
        let is_zero = |term: Term| term.with("=", |a, b| Some((a == b).into()), 0);
        Ok(match &*token.to_ascii_lowercase() {
            "+" => self.unary()?,
            "-" => self.unary()?.with("*", i64::checked_mul, -1),
            "~" => self.unary()?.with("^", |a, b| Some(a ^ b), 0xFFFF),
            "!" => is_zero(self.unary()?),
            "not" => is_zero(self.binary(COMPARISONS)?),
            "%" => Term::Number(
                binary_number(&format!("{}b", self.next()?))
                    .ok_or("a binary number must follow %")?,
            ),
            "&" => match self.unary()? {
                Term::Memory(address, _) => *address,
                address => address,
            },
            "*" => self.argument()?.element(Term::Number(0)),
            "peek" | "byte" if is_function => Term::memory(self.argument()?, Integer::BYTE),
            "dpeek" | "word" if is_function => Term::memory(self.argument()?, Integer::WORD),
            "high" if is_function => self.unary()?.with(">>", |a, b| Some(a >> b & 0xFF), 8),
            "low" if is_function => self.unary()?.with("&", |a, b| Some(a & b), 0xFF),
            "[" => Term::memory(self.up_to("]")?, Integer::BYTE),
            "(" => match self.up_to(")")? {
                label @ Term::WordLabel(_) if self.reads_brackets => {
                    Term::memory(label, Integer::WORD)
                }
                inner if self.reads_brackets && inner.is_address() => {
                    Term::memory(inner, Integer::BYTE)
                }
                inner => inner,
            },
            _ if self.tokens.first() == Some(&"[") => {
                self.next()?;
                (self.lookup)(token)?.element(self.up_to("]")?)
            }
            _ => (self.lookup)(token)?,
        })
    }

    /// The brackets of `PEEK (hl+1)` only group.
    fn argument(&mut self) -> Result<Term, String> {
        if self.tokens.first() == Some(&"(") {
            self.next()?;
            return self.up_to(")");
        }
        self.unary()
    }

    fn up_to(&mut self, closing: &str) -> Result<Term, String> {
        let inner = self.binary(0)?;
        match self.next() {
            Ok(token) if token == closing => Ok(inner),
            _ => Err(format!("a `{closing}` is missing")),
        }
    }
}

/// `0b101` or `101b`.
fn binary_number(token: &str) -> Option<i64> {
    let digits = token
        .strip_prefix("0b")
        .or(token.strip_suffix(['b', 'B']))?;
    i64::from_str_radix(digits, 2).ok()
}
