//! One line of assembler source, taken apart.

const MNEMONICS: &str = "adc add and bit call ccf cp cpd cpdr cpi cpir cpl daa dec di djnz ei ex exx \
    halt im in inc ind indr ini inir jp jr ld ldd lddr ldi ldir neg nop or otdr otir out outd outi pop \
    push res ret reti retn rl rla rlc rlca rld rr rra rrc rrca rrd rst sbc scf set sla sll sra srl sub xor";
const DIRECTIVES: &str = "= assert db defb defl defm defs defw device dm ds dw else end endif endm endp \
    endr equ exitm if ifdef ifndef incbin include irp local macro org proc public rept";
/// Operands that mean themselves. A is left out, since `add a,b` and `add b` are both written, and
/// so are IX and IY, which z88dk swaps for this machine.
const FIXED_OPERANDS: &str =
    "b c d e h l i r af af' bc de hl sp (bc) (de) (hl) (sp) (c) nz z nc po pe p m";

pub(crate) struct Statement<'a> {
    pub label: Option<&'a str>,
    /// The mnemonic, directive or macro, as it is spelt.
    pub spelling: &'a str,
    /// The same in lower case, without the dot or hash that some put before a directive.
    pub word: String,
    pub operands: Vec<&'a str>,
}

impl<'a> Statement<'a> {
    /// pasmo tells a label by its not being a reserved word, and not by its column.
    pub(super) fn parse(line: &'a str, is_macro: impl Fn(&str) -> bool) -> Self {
        let code = split_outside_strings(line, ';')[0];
        let (first, rest) = split_word(code);
        let word = |spelling: &str| spelling.trim_start_matches(['.', '#']).to_ascii_lowercase();
        let is_reserved = is_among(MNEMONICS, &word(first)) || is_among(DIRECTIVES, &word(first));
        let is_label = rest.starts_with(':') || !(is_reserved || is_macro(first));
        let (spelling, operands) = if is_label {
            split_word(rest.trim_start_matches(':'))
        } else {
            (first, rest)
        };
        let operands = split_outside_strings(operands, ',')
            .into_iter()
            .map(str::trim);
        Self {
            label: Some(first).filter(|_| is_label && !first.is_empty()),
            spelling,
            word: word(spelling),
            operands: operands.filter(|it| !it.is_empty()).collect(),
        }
    }

    pub(super) fn operand(&self, place: usize) -> &'a str {
        self.operands.get(place).copied().unwrap_or_default()
    }

    pub(super) fn is_instruction(&self) -> bool {
        is_among(MNEMONICS, &self.word)
    }

    pub(super) fn opens_block(&self) -> bool {
        is_among("macro rept irp", &self.word)
    }

    pub(super) fn closes_block(&self) -> bool {
        is_among("endm endr", &self.word)
    }

    /// Whether it has the mnemonic and the registers of an instruction from the disassembler.
    pub(super) fn could_be(&self, disassembled: &str) -> bool {
        let (mnemonic, operands) = split_word(disassembled);
        let written = self
            .operands
            .iter()
            .map(|it| it.to_ascii_lowercase().replace(' ', ""));
        let is_fixed = |operand: &str| is_among(FIXED_OPERANDS, operand);
        let found = operands.trim().split(',').filter(|it| is_fixed(it));
        self.word == mnemonic && written.filter(|it| is_fixed(it)).eq(found)
    }

    /// How many bytes its operands make, as those of a DEFB.
    pub(super) fn byte_count(&self) -> i64 {
        self.operands
            .iter()
            .map(|operand| string_length(operand).unwrap_or(1) as i64)
            .sum()
    }

    /// A macro's line with its arguments put in.
    pub(super) fn replace_words<'b>(
        line: &str,
        replacement: impl Fn(&str) -> Option<&'b str>,
    ) -> String {
        let pieces = line
            .split_inclusive(|character| !is_in_word(character))
            .flat_map(|piece| {
                let (word, gap) = piece.split_at(
                    piece
                        .find(|character| !is_in_word(character))
                        .unwrap_or(piece.len()),
                );
                [replacement(word).unwrap_or(word).to_owned(), gap.to_owned()]
            });
        pieces.collect()
    }
}

fn is_among(words: &str, word: &str) -> bool {
    words.split(' ').any(|it| it == word)
}

fn is_in_word(character: char) -> bool {
    character.is_alphanumeric() || "_.?@#$".contains(character)
}

fn split_word(text: &str) -> (&str, &str) {
    let text = text.trim_start();
    let end = text
        .find(|character| !is_in_word(character))
        .unwrap_or(text.len());
    text.split_at(if text.starts_with('=') { 1 } else { end })
}

fn split_outside_strings(text: &str, separator: char) -> Vec<&str> {
    let (mut quote, mut previous) = (None, ' ');
    let is_separator = |character: char| {
        match (quote, character) {
            (Some('"'), _) if previous == '\\' => {
                previous = ' ';
                return false;
            }
            (Some(open), _) if character == open => quote = None,
            // The dash of AF' opens no string.
            (None, '"' | '\'') if !(character == '\'' && "fF".contains(previous)) => {
                quote = Some(character)
            }
            _ => {}
        }
        previous = character;
        quote.is_none() && character == separator
    };
    text.split(is_separator).collect()
}

/// The bytes in `'it''s'` or in `"line\n"`. Nothing for what is not one whole string.
fn string_length(operand: &str) -> Option<usize> {
    if let Some(text) = operand
        .strip_prefix('\'')
        .and_then(|rest| rest.strip_suffix('\''))
    {
        let text = text.replace("''", " ");
        return (!text.contains('\'')).then_some(text.len());
    }
    let mut rest = operand.strip_prefix('"')?.strip_suffix('"')?.as_bytes();
    let mut length = 0;
    while let Some(&first) = rest.split_off_first() {
        let digits = |from: usize, most: usize, radix: u32| {
            rest.iter()
                .skip(from)
                .take(most)
                .take_while(|&&it| char::from(it).is_digit(radix))
                .count()
        };
        let escaped = match (first, rest.first()) {
            (b'"', _) => return None,
            (b'\\', Some(b'x' | b'X')) => 1 + digits(1, 2, 16),
            (b'\\', Some(_)) => digits(0, 3, 8).max(1),
            _ => 0,
        };
        rest = &rest[escaped..];
        length += 1;
    }
    Some(length)
}
