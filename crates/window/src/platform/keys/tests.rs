//! Each test replays what minifb 0.29 sends on one system.

use std::cell::Cell;

use minifb::Key::*;

use super::Raw::{Key as Level, Symbol};
use super::{Duration, Key, Keyboard, Layout, Native, Raw, Sender, System, WindowEvent, mpsc};

/// AZERTY's top row and the Russian Q, all down or all up.
#[derive(Default)]
struct Abroad(Cell<bool>);

impl Layout for Abroad {
    fn label_for(&self, symbol: char) -> Option<char> {
        let mut pairs = "(5-й".chars().zip("556q".chars());
        pairs.find(|pair| pair.0 == symbol).map(|pair| pair.1)
    }

    fn is_down(&self, _: char) -> bool {
        self.0.get()
    }
}

struct Rig {
    keyboard: Keyboard,
    sender: Sender<Raw>,
    layout: Abroad,
    now: Duration,
}

impl Rig {
    fn on(system: System) -> Self {
        let (sender, raw) = mpsc::channel();
        Self {
            keyboard: Keyboard::new(system, raw),
            sender,
            layout: Abroad::default(),
            now: Duration::ZERO,
        }
    }

    fn send(&mut self, raw: &[Raw]) -> String {
        raw.iter().for_each(|&raw| self.sender.send(raw).unwrap());
        in_words(self.keyboard.take_events(self.now, &self.layout))
    }

    fn wait(&mut self, milliseconds: u64) -> String {
        self.now += Duration::from_millis(milliseconds);
        self.send(&[])
    }
}

fn in_words(events: Vec<WindowEvent>) -> String {
    let name = |key| match key {
        Key::Char(label) => label.to_string(),
        key => format!("{key:?}"),
    };
    let words = events.into_iter().map(|event| match event {
        WindowEvent::KeyDown(press) => {
            let marks = [
                (press.repeat, "again:"),
                (press.momentary, "tap:"),
                (press.control, "ctrl+"),
                (press.alt, "alt+"),
            ];
            let marks = String::from_iter(marks.iter().filter(|it| it.0).map(|it| it.1));
            let symbol = press.symbol.map(|symbol| format!("={symbol}"));
            marks + &name(press.key) + &symbol.unwrap_or_default()
        }
        WindowEvent::KeyUp(key) => format!("up:{}", name(key)),
        event => panic!("{event:?}"),
    });
    Vec::from_iter(words).join(" ")
}

fn down(native: Native) -> Raw {
    Level(native, true)
}

fn up(native: Native) -> Raw {
    Level(native, false)
}

/// On Windows our callback puts the state of both Alt keys before each key.
fn with_alts([left, right]: [bool; 2], key: Raw, symbol: Option<char>) -> Vec<Raw> {
    let keys = [Level(LeftAlt, left), Level(RightAlt, right), key];
    keys.into_iter().chain(symbol.map(Symbol)).collect()
}

/// What a Mac sends for any change of a modifier.
fn flags(held: &[Native]) -> Vec<Raw> {
    let all = [LeftCtrl, RightCtrl, LeftShift, RightShift];
    let all = all
        .into_iter()
        .chain([LeftAlt, RightAlt, LeftSuper, RightSuper]);
    all.map(|key| Level(key, held.contains(&key))).collect()
}

#[test]
fn on_x11_a_symbol_with_no_key_is_not_given_to_the_next_key() {
    let mut rig = Rig::on(System::X11);
    let raw = [Symbol(')'), down(A), Symbol('a'), down(Enter), Symbol('\r')];
    assert_eq!(rig.send(&raw), "tap:)=) a=a Enter");
    assert_eq!(rig.send(&[down(A), Symbol('a'), up(A)]), "again:a=a up:a");
    assert_eq!(rig.send(&[Symbol('\n')]), "tap:Enter");
    assert_eq!(rig.send(&[down(LeftCtrl), down(J), Symbol('\n')]), "ctrl+j");
}

#[test]
fn on_x11_keys_that_minifb_does_not_name_are_held_by_their_place() {
    let mut rig = Rig::on(System::X11);
    rig.layout.0.set(true);
    assert_eq!(rig.send(&[Symbol('('), Symbol('й')]), "5=( q=й");
    assert_eq!(rig.send(&[Symbol('(')]), "up:5 5=(");
    assert_eq!(rig.wait(600), "");
    assert_eq!(rig.send(&[Symbol('(')]), "again:5=(");
    rig.layout.0.set(false);
    assert_eq!(rig.wait(20), "up:q up:5");
    assert_eq!(rig.send(&[down(Minus), Symbol('-'), up(Minus)]), "6=- up:6");
    assert_eq!(rig.send(&[down(NumPadMinus), Symbol('-')]), "-=-");
}

#[test]
fn on_wayland_the_last_key_repeats_until_it_comes_up_or_the_focus_goes() {
    let mut rig = Rig::on(System::Wayland);
    assert_eq!(
        rig.send(&[Symbol('a'), down(A), Symbol(')')]),
        "a=a tap:)=)"
    );
    assert_eq!(rig.send(&[down(Backspace), up(A)]), "Backspace up:a");
    let later = [400, 100, 20, 20].map(|milliseconds| rig.wait(milliseconds));
    assert_eq!(later, ["", "again:Backspace", "", "again:Backspace"]);
    assert_eq!(rig.send(&[up(Backspace)]) + &rig.wait(900), "up:Backspace");
    rig.send(&[down(Left)]);
    assert_eq!(
        in_words(rig.keyboard.release_all()) + &rig.wait(900),
        "up:Left"
    );
}

#[test]
fn on_windows_alt_gr_is_not_ctrl() {
    let mut rig = Rig::on(System::Windows);
    rig.send(&with_alts([false; 2], down(LeftCtrl), None));
    assert_eq!(
        rig.send(&with_alts([false, true], down(Q), Some('@'))),
        "q=@"
    );
    assert_eq!(rig.send(&with_alts([false, true], down(R), None)), "r");
    assert_eq!(
        rig.send(&with_alts([true, false], down(E), Some('€'))),
        "e=€"
    );
    assert_eq!(
        rig.send(&with_alts([false; 2], down(V), Some('\x16'))),
        "ctrl+v"
    );
}

#[test]
fn on_windows_alt_is_seen_and_with_f4_closes_the_window() {
    let mut rig = Rig::on(System::Windows);
    assert_eq!(
        rig.send(&with_alts([true, false], down(H), Some('h'))),
        "alt+h=h"
    );
    assert_eq!(
        rig.send(&with_alts([false; 2], down(F4), None)),
        "Function(4)"
    );
    rig.send(&with_alts([false; 2], up(F4), None));
    assert!(!rig.keyboard.wants_to_close);
    assert_eq!(rig.send(&with_alts([true, false], down(F4), None)), "");
    assert!(rig.keyboard.wants_to_close);
}

#[test]
fn on_windows_azerty_letters_go_by_label_and_digits_by_place() {
    let mut rig = Rig::on(System::Windows);
    assert_eq!(
        rig.send(&[down(Key5), Symbol('('), down(P), Symbol('з')]),
        "5=( p=з"
    );
    let raw = [down(LeftCtrl), down(Q), Symbol('\x01'), up(Q)];
    assert_eq!(rig.send(&raw), "ctrl+a up:a");
    assert_eq!(rig.send(&[down(A), Symbol('\x11')]), "ctrl+q");
}

#[test]
fn on_a_mac_azerty_a_never_quits() {
    let mut rig = Rig::on(System::MacOs);
    rig.send(&flags(&[LeftCtrl]));
    assert_eq!(rig.send(&[down(Q), up(Q)]), "");
    rig.send(&flags(&[LeftSuper]));
    assert_eq!(rig.send(&[down(Q), Symbol('a'), up(Q)]), "ctrl+a=a up:a");
    rig.send(&flags(&[LeftCtrl]));
    assert_eq!(rig.send(&[down(Q)]), "ctrl+a");
}

#[test]
fn on_a_mac_either_shift_is_held_and_function_keys_type_nothing() {
    for shift in [LeftShift, RightShift] {
        let mut rig = Rig::on(System::MacOs);
        assert_eq!(rig.send(&flags(&[shift])), "Shift");
        assert_eq!(rig.send(&flags(&[shift, LeftAlt])), "");
        assert_eq!(rig.send(&flags(&[])), "up:Shift");
        assert_eq!(rig.send(&[down(Up), Symbol('\u{F700}')]), "Up");
        rig.send(&flags(&[shift]));
        assert_eq!(in_words(rig.keyboard.release_all()), "up:Up up:Shift");
    }
}
