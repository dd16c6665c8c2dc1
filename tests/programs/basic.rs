//! Players for the games in BASIC.

use zeddy_session::{Emulator, Options, Ram};

use crate::shows;

fn start(name: &str, options: &Options) -> Emulator {
    let mut zx81 = Emulator::open(name, options).unwrap();
    zx81.run().unwrap();
    zx81
}

/// Mows the field to and fro, and comes back up its left edge.
pub(crate) fn win_snake(options: &Options) {
    let mut zx81 = Emulator::open("snake", options).unwrap();
    zx81.run_until(&zeddy_session::Goal::Line(270)).unwrap();
    zx81.hold_keys(&["8"]).unwrap();
    for _ in 0..20 * 14 * 22 {
        zx81.run_until(&zeddy_session::Goal::Line(350)).unwrap();
        let place = (zx81.number("P").unwrap() - zx81.number("S").unwrap()) as usize;
        let key = match (place / 33, place % 33) {
            (3.., 1) => "7",
            (row, ..22) if row % 2 == 0 => "8",
            (15, _) => "5",
            (row, 3..) if row % 2 == 1 => "5",
            _ => "6",
        };
        zx81.hold_keys(&[key]).unwrap();
        zx81.run_until(&zeddy_session::Goal::Line(330)).unwrap();
        if zx81.number("N") == Some(19.0) && zx81.number("P") == zx81.number("F") {
            return zx81
                .run_until(&zeddy_session::Goal::Text("YOU WIN.".parse().unwrap()))
                .unwrap();
        }
    }
    panic!("{:#?}", zx81.screen());
}

/// Peeps at the mines, and checks the numbers shown against them.
pub(crate) fn win_mines(options: &Options) {
    let mut zx81 = start("mines", options);
    zx81.reply("D4").unwrap();
    let field = zx81.numbers("N").unwrap();
    let is_mine = |row: usize, column: usize| field[10 * row + column] > 8.0;
    let squares = || (1..=8).flat_map(|row| (1..=8).map(move |column| (row, column)));
    assert_eq!(squares().filter(|&(y, x)| is_mine(y, x)).count(), 9);
    for (row, column) in squares().filter(|&(y, x)| !is_mine(y, x)) {
        if !shows(&zx81, "YOU WIN.") {
            let letter = char::from(b'@' + column as u8);
            zx81.reply(&format!("{letter}{row}")).unwrap();
        }
        let is_near = |&(y, x): &(usize, usize)| y.abs_diff(row) < 2 && x.abs_diff(column) < 2;
        let count = squares().filter(is_near).filter(|&(y, x)| is_mine(y, x));
        let shown = zx81.screen()[2 * row + 1].replace("[*]", "*");
        assert_eq!(
            shown.chars().nth(2 * column + 7).unwrap_or(' '),
            char::from(b" 12345678"[count.count()])
        );
    }
    assert!(shows(&zx81, "YOU WIN."));
}

/// Tries each way to press the top row. The rest follow, each pressed to clear the lamp above it.
pub(crate) fn win_lights(options: &Options) {
    let solve = |mut lamps: Vec<bool>, top_row: usize| {
        let mut presses = Vec::new();
        for switch in 0..25_usize {
            if switch
                .checked_sub(5)
                .map_or(top_row >> switch & 1 == 1, |above| lamps[above])
            {
                presses.push(switch);
                for (lamp, is_on) in lamps.iter_mut().enumerate() {
                    *is_on ^= (lamp / 5).abs_diff(switch / 5) + (lamp % 5).abs_diff(switch % 5) < 2;
                }
            }
        }
        (!lamps.contains(&true)).then_some(presses)
    };
    let mut zx81 = start("lights", options);
    for level in 1..=9 {
        assert!(shows(&zx81, &format!("LEVEL {level} OF 9")));
        let lamps = Vec::from_iter(zx81.numbers("L").unwrap().iter().map(|&it| it == 1.0));
        let solutions = (0..32).filter_map(|top_row| solve(lamps.clone(), top_row));
        for switch in solutions.min_by_key(Vec::len).unwrap() {
            zx81.reply(&char::from(b'A' + switch as u8).to_string())
                .unwrap();
        }
        if level < 9 {
            zx81.reply("").unwrap();
        }
    }
    assert!(shows(&zx81, "YOU WIN"));
}

/// In 1K, guesses only codes that agree with all the marks so far.
pub(crate) fn win_codebreaker(options: &Options) {
    let marks = |guess: &str, code: &str| {
        let right = guess
            .chars()
            .zip(code.chars())
            .filter(|(a, b)| a == b)
            .count();
        let in_both = |digit| {
            guess
                .matches(digit)
                .count()
                .min(code.matches(digit).count())
        };
        "*".repeat(right) + &"+".repeat(('1'..='6').map(in_both).sum::<usize>() - right)
    };
    let mut zx81 = start("codebreaker", &options.clone().ram(Ram::K1));
    let all = (1111..=6666).map(|code| code.to_string());
    let mut codes = Vec::from_iter(all.filter(|it| !it.contains(['0', '7', '8', '9'])));
    for row in 2..11 {
        let guess = codes[codes.len() / 2].clone();
        zx81.reply(&guess).unwrap();
        let given = zx81.screen()[row][4..].trim().to_owned();
        codes.retain(|code| marks(&guess, code) == given);
        if given == "****" {
            return assert!(shows(&zx81, &format!("{guess} CRACKED")));
        }
    }
    panic!("{:#?}", zx81.screen());
}
