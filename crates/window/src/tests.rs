//! The menu and the drawing, with no window.

use tempfile::TempDir;
use zeddy_machine::Keys;
use zeddy_session::{Emulator, Options, Ram};

use zeddy_desktop::Store;
use zeddy_player::{Command, Guide, Key, Mark, MenuInput, Player, Press, Setup};
use zeddy_session::Session;
use zeddy_session::settings::{Setting, SettingKey};

use super::{View, WindowEvent};
use crate::ui::{Scene, Target};

const SIZE: (usize, usize) = (640, 600);

struct Bench {
    view: View,
    player: Player,
}

fn with_bench(test: impl FnOnce(&mut Bench, &TempDir)) {
    let folder = TempDir::new().unwrap();
    let emulator = Emulator::power_on(&Options::default()).unwrap();
    let player = Player::new(
        Session::new(emulator),
        Store::in_folder(folder.path()),
        Setup::default(),
    );
    test(
        &mut Bench {
            view: View::default(),
            player,
        },
        &folder,
    );
}

impl Bench {
    /// `\n` is Enter, and `\x1B` Esc.
    fn type_text(&mut self, text: &str) {
        for symbol in text.chars() {
            self.press(match symbol {
                '\n' => Press::of(Key::Enter),
                '\x1B' => Press::of(Key::Escape),
                _ => Press::of_symbol(symbol),
            });
        }
    }

    fn press(&mut self, press: Press) {
        self.view
            .handle(WindowEvent::KeyDown(press), &mut self.player);
    }

    fn paint(&mut self, size: (usize, usize)) -> Scene {
        let scene = self.view.scene(size, &self.player);
        self.view.painter.paint(scene.clone());
        scene
    }

    #[track_caller]
    fn click(&mut self, target: Target) {
        self.paint(SIZE);
        let mut points = (0..SIZE.1 as i32)
            .step_by(8)
            .flat_map(|y| (0..SIZE.0 as i32).step_by(8).map(move |x| (x, y)));
        let point =
            points.find(|&point| self.view.painter.target_at(point).as_ref() == Some(&target));
        self.view.handle(
            WindowEvent::MouseDown(point.expect("it is not drawn")),
            &mut self.player,
        );
        self.view.handle(WindowEvent::MouseUp, &mut self.player);
    }

    #[track_caller]
    fn click_row(&mut self, label: &str) {
        let menu = self.paint(SIZE).menu.unwrap();
        self.click(Target::Menu(MenuInput::Choose(
            menu.rows.iter().position(|row| row.label == label).unwrap(),
        )));
    }

    fn screen_after(&mut self, frames: u32) -> Vec<String> {
        (0..frames).for_each(|_| self.player.run(1, &|| false, &mut Session::advance));
        self.player.emulator().screen()
    }
}

#[test]
fn the_mouse_alone_can_change_the_machine_and_type() {
    with_bench(|bench, _| {
        bench.click(Target::Command(Command::Menu));
        bench.click_row("Machine");
        bench.click_row("RAM");
        bench.click_row("2K");
        assert_eq!(bench.player.emulator().machine().ram(), Ram::K2);

        bench.click(Target::Command(Command::Toggle(SettingKey::Keyboard)));
        for name in ["P", "SHIFT", "P", "A", "SHIFT", "P", "NEWLINE"] {
            bench.click(Target::Key(Keys::named(name).unwrap()));
        }
        assert_eq!(bench.screen_after(150)[0], "A");
    });
}

#[test]
fn the_machine_waits_while_the_menu_is_open() {
    with_bench(|bench, _| {
        let clock = bench.player.emulator().t_states();
        bench.press(Press::of(Key::Function(1)));
        bench.screen_after(3);
        assert_eq!(bench.player.emulator().t_states(), clock);
        bench.type_text("\x1B");
        bench.screen_after(1);
        assert!(bench.player.emulator().t_states() > clock);
    });
}

#[test]
fn a_file_is_found_by_typing_a_path_and_part_of_its_name() {
    with_bench(|bench, folder| {
        std::fs::write(folder.path().join("My Game.BAS"), "10 PRINT \"HI\"").unwrap();
        std::fs::write(folder.path().join("notes.doc"), "").unwrap();
        bench.press(Press::of(Key::Function(3)));
        bench.type_text(&format!("{}\n", folder.path().display()));
        let labels: Vec<_> = bench
            .paint(SIZE)
            .menu
            .unwrap()
            .rows
            .iter()
            .map(|row| row.label.clone())
            .collect();
        assert_eq!(labels, ["..", "My Game.BAS"]);
        bench.type_text("y g\n");
        assert_eq!(bench.screen_after(100)[0], "HI");
    });
}

#[test]
fn the_arrows_can_be_given_any_keys() {
    with_bench(|bench, _| {
        bench.press(Press::of(Key::Function(1)));
        bench.type_text("t\no\n1qz;x\n");
        assert_eq!(
            bench.player.settings().arrows.to_string(),
            "1,Q,Z,X,NEWLINE"
        );
    });
}

#[test]
fn every_page_is_drawn_at_any_size() {
    with_bench(|bench, _| {
        bench.player.perform(Command::Toggle(SettingKey::Keyboard));
        bench.player.perform(Command::set(Setting::Tv(true)));
        bench.player.perform(Command::Toggle(SettingKey::SidePanel));
        bench
            .player
            .messages
            .complain("a long problem ".repeat(100));
        bench.player.messages.take_log();
        bench.press(Press::of(Key::Function(1)));
        for size in [
            (1, 1),
            (7, 900),
            (1500, 30),
            (255, 191),
            (320, 330),
            (1001, 777),
        ] {
            bench.paint(size);
            assert_eq!(bench.view.painter.pixels().len(), size.0 * size.1);
        }
        let rows = bench.paint(SIZE).menu.unwrap().rows;
        for row in rows.iter().filter(|row| row.mark == Mark::More) {
            bench.click_row(&row.label);
            for size in [(3, 3), (200, 150)] {
                assert!(
                    !bench.paint(size).menu.unwrap().is_first_page,
                    "{}",
                    row.label
                );
            }
            bench.click(Target::Menu(MenuInput::Back));
        }
    });
}

#[test]
fn a_point_on_the_picture_is_found_among_the_characters() {
    with_bench(|bench, _| {
        bench.paint(crate::ui::window_size(
            bench.player.settings(),
            bench.player.machine().model(),
            None,
        ));
        let cell_at = |point| bench.view.painter.cell_at(point);
        assert_eq!(
            [(95, 72), (96, 72), (863, 647), (864, 647)].map(cell_at),
            [None, Some((0, 0)), Some((23, 31)), None]
        );
    });
}

#[test]
fn drawing_only_what_has_changed_gives_the_same_pixels_as_drawing_it_all() {
    for (size, tv) in [((1001, 777), false), ((1366, 700), true)] {
        with_bench(|bench, _| {
            bench.player.perform(Command::set(Setting::Tv(tv)));
            bench.player.perform(Command::set(Setting::Keyboard(tv)));
            bench.player.perform(Command::set(Setting::SidePanel(!tv)));
            bench
                .player
                .perform(Command::Fit(zeddy_addons::Addon::Printer));
            bench
                .player
                .paste("10 LET A=RND\n20 PRINT AT A*21,RND*20;A\n30 LPRINT A\n40 GOTO 10");
            bench.type_text("run\n");
            let mut window = vec![0; size.0 * size.1];
            for _ in 0..25 {
                bench.screen_after(20);
                let scene = bench.view.scene(size, &bench.player);
                for part in bench.view.painter.paint(scene.clone()) {
                    for y in part.y..part.bottom() {
                        let start = y as usize * size.0 + part.x as usize;
                        let row = start..start + part.width as usize;
                        window[row.clone()].copy_from_slice(&bench.view.painter.pixels()[row]);
                    }
                }
                let mut afresh = crate::ui::Painter::default();
                afresh.paint(scene);
                assert!(window == afresh.pixels(), "{size:?}");
            }
            assert!(!bench.player.machine().paper().is_empty());
        });
    }
}

#[test]
fn no_notice_hides_the_line_that_is_being_typed() {
    with_bench(|bench, _| {
        for (size, is_full) in [
            ((960, 728), false),
            ((1366, 728), false),
            ((1366, 768), true),
        ] {
            (bench.player).perform(Command::set(Setting::FullScreen(is_full)));
            for words in [0, 30, 60, 120] {
                bench.player.messages.complain("a problem ".repeat(words));
                bench.paint(size);
                let (painter, x) = (&bench.view.painter, size.0 as i32 / 2);
                let is_in_last_row = |&y: &i32| matches!(painter.cell_at((x, y)), Some((23, _)));
                let foot = (0..size.1 as i32).rfind(is_in_last_row).unwrap();
                assert_eq!(painter.target_at((x, foot)), None, "{size:?}, {words}");
            }
        }
    });
}

#[test]
fn full_screen_shows_the_panel_only_for_news_or_the_pointer() {
    with_bench(|bench, _| {
        (bench.player).perform(Command::set(Setting::FullScreen(true)));
        bench.screen_after(100);
        assert!(!bench.paint(SIZE).shows_status);
        bench.type_text("print x\n");
        bench.screen_after(150);
        assert!(bench.paint(SIZE).shows_status);
        bench.type_text("rem\n");
        bench.screen_after(150);
        assert!(!bench.paint(SIZE).shows_status);
        (bench.view).handle(WindowEvent::MouseMoved(Some((9, 9))), &mut bench.player);
        assert!(bench.paint(SIZE).shows_status);
    });
}

#[test]
fn a_graphic_is_typed_with_the_mouse() {
    with_bench(|bench, _| {
        bench.type_text("print \"");
        bench.screen_after(150);
        bench.click(Target::Command(Command::Guide(Guide::Palette)));
        bench.click(Target::Command(Command::Type(0x06)));
        bench.type_text("\"\n");
        assert_eq!(bench.screen_after(150)[0], "▞");
    });
}
