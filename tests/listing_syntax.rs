//! The listing reader's syntax check and tokens, against a firmware's editor: generated lines,
//! good and damaged, are typed into the machine and built from text, and must fare the same.

use fastrand::Rng;
use zeddy_basic::charset::{NEWLINE, token};
use zeddy_basic::listing::{self, BuildOptions};
use zeddy_basic::{image, program, typing};
use zeddy_machine::{Input, Stroke};
use zeddy_session::{Emulator, Options};
use zeddy_test_support::data;

/// Each capital in angle brackets stands for one of its alternatives, whose words are spaced.
const GRAMMAR: &[(&str, &str)] = &[
    (
        "<STATEMENT>",
        "PRINT <ITEMS>|PRINT <ITEMS>|LPRINT <ITEMS>|LET <NV> = <N>|LET <SV> = <S>|INPUT <NV>|\
         INPUT <SV>|IF <N> THEN <STATEMENT>|FOR X = <N> TO <N>|FOR X = <N> TO <N> STEP <N>|NEXT X|\
         DIM X ( <N> )|DIM X $ ( <N> , <N> )|POKE <N> , <N>|PLOT <N> , <N>|GOTO <N>|PAUSE <N>|\
         RUN|RAND <N>|LIST <N>|SAVE <S>|LOAD <S>|CLS|STOP|RETURN",
    ),
    (
        "<ITEMS>",
        "<N>|<S>|AT <N> , <N>|TAB <N>|<ITEMS> ; <ITEMS>|<ITEMS> ,|; <ITEMS>",
    ),
    (
        "<N>",
        "<NUMBER>|<NUMBER>|<NV>|<NV>|PI|RND|( <N> )|- <N>|NOT <N>|SIN <N>|USR <N>|CODE <S>|\
         VAL <S>|<N> <SIGN> <N>|( <S> <= <S> )|<S> = <S>",
    ),
    (
        "<S>",
        "\"\"|\"HI\"|\"A\\\"\"|<SV>|<SV>|INKEY$|( <S> )|CHR$ <N>|<S> + <S>|( <S> AND <N> )|\"AB\" <SLICE>",
    ),
    ("<NUMBER>", "0|7|.5|12.25|1E3|2.5E-7|.|1E|3E38"),
    ("<NV>", "X|Y|XY2|X ( <N> )|X ( <N> , <N> )"),
    (
        "<SV>",
        "X $|X $|X $ <SLICE>|X $ ( <N> , <N> )|X $ ( <N> , TO <N> )|X $ ( <N> ) <SLICE>",
    ),
    ("<SLICE>", "( )|( TO )|( <N> )|( <N> TO )|( <N> TO <N> )"),
    ("<SIGN>", "+|-|*|/|**|=|<|<>|>=|AND|OR"),
];

/// What a damaged line may gain.
const STRAYS: &str = "( ) , ; : + - * ** = $ . ? TO STEP AND NOT AT TAB LEN STR$ PI STOP X 1 \"A\"";

fn expand(symbol: &'static str, rng: &mut Rng, words: &mut Vec<&'static str>) {
    match GRAMMAR.iter().find(|(name, _)| *name == symbol) {
        Some((_, choices)) if words.len() < 40 => {
            let choices: Vec<_> = choices.split('|').collect();
            let choice = choices[rng.usize(..choices.len())];
            // The placeholder counts towards the limit while it expands, so recursion ends.
            let place = words.len();
            words.push("");
            choice.split(' ').for_each(|word| expand(word, rng, words));
            words.remove(place);
        }
        Some(_) => words.push("1"),
        None => words.push(symbol),
    }
}

fn generate_line(rng: &mut Rng) -> String {
    loop {
        let mut words = Vec::new();
        expand("<STATEMENT>", rng, &mut words);
        let strays: Vec<_> = STRAYS.split(' ').collect();
        let (at, stray) = (
            rng.usize(1..=words.len()),
            strays[rng.usize(..strays.len())],
        );
        match rng.u8(..5) {
            0 => words.insert(at, stray),
            1 if at < words.len() => drop(words.remove(at)),
            2 if at < words.len() => words[at] = stray,
            _ => {}
        }
        // The keyboard gives a statement's keyword at the K cursor, and a letter anywhere else.
        let is_keyword = |word: &str| typing::command(word).unwrap()[0] >= token::NEW;
        let is_typable = words.windows(2).all(|pair| match pair[0] {
            "THEN" => !pair[1].starts_with(['X', 'Y']),
            _ => !is_keyword(pair[1]),
        });
        if is_typable && words.len() <= 16 && !has_keyword_in_target(&words) {
            return format!("1 {}", words.join(" "));
        }
    }
}

/// In text, `INPUT PI` names a variable with two letters; typed, it has the keyword.
fn has_keyword_in_target(words: &[&str]) -> bool {
    let is_word = |word: &&&str| word.starts_with(|first: char| first.is_ascii_alphanumeric());
    let from_target = words
        .iter()
        .skip_while(|&&word| word != "LET" && word != "INPUT")
        .skip(1);
    from_target
        .take_while(is_word)
        .any(|word| token::from_spelling(word).is_some())
}

/// The original takes two kinds of broken line, which we refuse: anything after the name in SAVE
/// or LOAD, and some brackets that are never closed.
fn is_known_leniency(line: &str, error: &str) -> bool {
    let names_a_tape = line.contains("SAVE") || line.contains("LOAD");
    let is_trailing =
        error.contains("expected the end of the line") || error.contains("one statement a line");
    names_a_tape && is_trailing || line.matches('(').count() > line.matches(')').count()
}

/// The program that the editor stores for a line, or None if it refuses the line.
fn typed(blank: &Emulator, line: &str) -> Option<Vec<u8>> {
    let mut zx81 = blank.clone();
    let codes = typing::command(line).unwrap().into_iter().chain([NEWLINE]);
    zx81.apply(Input::Type(codes.map(Stroke::Code).collect()));
    let deadline = zx81.deadline();
    while zx81.machine().is_typing() || zx81.machine().prompt().is_none() {
        zx81.advance(deadline)
            .expect("the editor takes or refuses a line");
    }
    Some(program::area(zx81.memory()).to_vec()).filter(|program| !program.is_empty())
}

fn agrees_with_the_editor(options: &Options, lines: usize) {
    let mut blank = Emulator::power_on(options).unwrap();
    blank.run().unwrap();
    let mut rng = Rng::with_seed(81);
    let (mut taken, mut disagreements) = (0, Vec::new());
    for _ in 0..lines {
        let line = generate_line(&mut rng);
        let built = listing::build(line.as_bytes(), &BuildOptions::default());
        let built = built.map(|built| program::area(&image::to_memory(&built.image)).to_vec());
        let typed = typed(&blank, &line);
        taken += usize::from(typed.is_some());
        let is_excused = built
            .as_ref()
            .is_err_and(|error| is_known_leniency(&line, &error.to_string()));
        if built.as_ref().ok() != typed.as_ref() && !is_excused {
            disagreements.push(format!(
                "{line}\n  typed {typed:02X?}\n  built {:02X?}",
                built.map_err(|error| error.to_string())
            ));
        }
    }
    assert!(disagreements.is_empty(), "{}", disagreements.join("\n"));
    assert!(
        (lines / 4..lines * 3 / 4).contains(&taken),
        "{taken} of {lines} were taken"
    );
}

#[test]
fn the_check_agrees_with_our_firmwares_editor() {
    agrees_with_the_editor(&Options::default(), 150);
}

#[test]
#[ignore = "needs the original ROM in ZEDDY_ORIGINAL_ROM"]
fn the_check_agrees_with_the_original_editor_needs_data() {
    let rom = data::original_rom();
    agrees_with_the_editor(&Options::default().rom(rom), 3000);
}
