//! Every remedy, as a flag on the command line and as a button in the player.

use zeddy_desktop::Store;
use zeddy_player::{Command, Player, Setup};
use zeddy_session::settings::{FrontEnd, Setting, SettingKey};
use zeddy_session::{Emulator, Options, Session};
use zeddy_test_support::Folder;

struct Case {
    file: &'static str,
    /// The flags that lead to the trouble.
    given: &'static str,
    /// The file does not open, so the remedy is for something other than what is running.
    is_refused: bool,
    advice: &'static str,
    button: &'static str,
    /// The flags that follow the advice.
    followed: &'static str,
    /// The button asks for a value, which is the one in `followed`.
    asks: bool,
}

#[rustfmt::skip]
const CASES: [Case; 7] = [
    Case { file: "big.bas", given: "", is_refused: false, advice: "try --ram 32k --ramtop 49152", button: "Start again with more RAM", followed: "--ram 32k --ramtop 49152", asks: false },
    Case { file: "long.bas", given: "--ramtop 17000", is_refused: true, advice: "use --ramtop ", button: "Start again with RAMTOP", followed: "--ramtop 30000", asks: false },
    Case { file: "usr.bas", given: "", is_refused: false, advice: "run it with --rom FILE", button: "Choose the ROM file", followed: "--rom mine.rom", asks: true },
    Case { file: "mine.state", given: "", is_refused: true, advice: "give that ROM with --rom", button: "Choose the ROM file", followed: "--rom mine.rom", asks: true },
    Case { file: "array.bas", given: "--ramtop 20000", is_refused: false, advice: "try a higher --ramtop", button: "Choose RAMTOP", followed: "--ramtop 30000", asks: true },
    Case { file: "array.bas", given: "--rom short.rom", is_refused: false, advice: "leave out --rom and ZEDDY_ROM", button: "Use zeddy's own firmware", followed: "", asks: false },
    Case { file: "print.bas", given: "", is_refused: false, advice: "--printer FILE.png fits one", button: "Plug in the printer", followed: "--printer paper.png", asks: false },
];

fn folder() -> Folder {
    let folder = Folder::with(&[
        ("big.bas", "10 DIM A(4000)"),
        ("array.bas", "10 DIM A(1000)"),
        ("long.bas", &format!("10 REM {}", "X".repeat(3000))),
        ("usr.bas", "10 RAND USR 7000"),
        ("print.bas", "10 LPRINT 1"),
        ("short.rom", "no ROM"),
    ]);
    let mut rom = zeddy_roms::IMAGE.to_vec();
    rom[0x1DFF] ^= 1;
    folder.write("mine.rom", &rom);
    let options = Options::default().rom_bytes(&rom);
    let saved = Emulator::from_listing("10 GOTO 10", &options).unwrap();
    folder.write("mine.state", saved.save_state());
    folder
}

fn settings_of(flags: &str, folder: &Folder) -> Vec<Setting> {
    let words = Vec::from_iter(flags.split_whitespace());
    let setting = |pair: &[&str]| {
        let key = SettingKey::named(FrontEnd::Flags, &pair[0][2..]).unwrap();
        match key {
            SettingKey::Rom => Setting::Rom(Some(folder.path(pair[1]))),
            _ => key.parse(pair[1]).unwrap(),
        }
    };
    words.chunks(2).map(setting).collect()
}

/// Runs until there is a button with this label, for a few seconds at most.
fn button(player: &mut Player, label: &str) -> Option<Command> {
    (0..150).find_map(|_| {
        player.run(1, &|| false, &mut Session::advance);
        let mut buttons = player.status().buttons.into_iter();
        Some(buttons.find(|it| it.label.starts_with(label))?.command)
    })
}

#[test]
fn every_remedy_is_a_flag_and_a_button_that_work() {
    for case in CASES {
        let (folder, Case { file, advice, .. }) = (folder(), &case);
        let run = |flags: &str| {
            folder
                .run(format!("{file} --frames 100 {flags}").trim())
                .stderr
        };
        assert!(run(case.given).contains(advice), "{}", run(case.given));
        assert!(!run(case.followed).contains(advice), "{file}");

        let emulator = Emulator::open("fifteen", &Options::default()).unwrap();
        let store = Store::in_folder(folder.home());
        let mut player = Player::new(Session::new(emulator), store, Setup::default());
        let mut commands = [
            Command::Open(folder.path(file)),
            Command::Set(settings_of(case.given, &folder)),
        ];
        if case.is_refused {
            player.perform(Command::Reset);
            commands.reverse();
        }
        commands.into_iter().for_each(|it| drop(player.perform(it)));
        let command = button(&mut player, case.button);
        let status = player.status();
        assert!(
            status.lines.iter().all(|(_, line)| !line.contains("--")),
            "{status:?}"
        );
        player.perform(command.unwrap_or_else(|| panic!("{file}: {status:?}")));
        if case.asks {
            assert!(player.menu().is_some(), "{file}");
            player.use_menu(zeddy_player::MenuInput::Close);
            player.perform(Command::Set(settings_of(case.followed, &folder)));
        }
        assert!(
            player
                .status()
                .buttons
                .iter()
                .all(|it| !it.label.starts_with(case.button)),
            "{file}"
        );
        let open = &player.emulator().source().expect(file).name;
        // A state has the name of the program that was saved in it.
        assert!(
            open.ends_with(file) || (*file, &**open) == ("mine.state", "program"),
            "{open}"
        );
    }
}

/// These are about a command's own files and limits, so the player never gives them.
#[test]
fn a_remedy_with_no_button_is_a_flag() {
    let scenario = "program = \"a.bas\"\n[[step]]\nframes = 1\nexpect.snapshot = \"a.txt\"";
    let folder = Folder::with(&[("a.bas", "10 GOTO 10"), ("a.toml", scenario)]);
    for (command, typed, words) in [
        (
            "run --headless --state a.bas",
            "",
            "a file that --save-state or",
        ),
        (
            "debug a.bas --headless --frames 2",
            "continue\n",
            "all its --frames",
        ),
        (
            "debug a.bas --headless",
            "break *nowhere\n",
            "--symbols FILE adds symbols",
        ),
        ("test a.toml", "", "run with --update to write it"),
    ] {
        let outcome = folder.zeddy_reading(command, typed);
        assert!(
            (outcome.stdout.clone() + &outcome.stderr).contains(words),
            "{outcome:?}"
        );
    }
}
