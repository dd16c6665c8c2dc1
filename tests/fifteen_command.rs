//! The `fifteen` program, with its moves piped in.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use zeddy_test_support::{Outcome, data, executable};

/// Kept between runs of the tests, so that the 4x4 tables are built only once.
fn cache_folder() -> PathBuf {
    Path::new(env!("CARGO_TARGET_TMPDIR")).join("fifteen-tables")
}

fn run(arguments: &[&str], input: impl Into<Vec<u8>>) -> Outcome {
    let mut command = Command::new(executable("fifteen"));
    command
        .args(arguments)
        .env("ZEDDY_CACHE_DIR", cache_folder());
    Outcome::of(command, input.into())
}

fn fifteen(arguments: &str, input: impl Into<Vec<u8>>) -> Outcome {
    run(&Vec::from_iter(arguments.split_whitespace()), input)
}

fn assert_wins(arguments: &str, moves: impl Into<Vec<u8>>) {
    let game = fifteen(arguments, moves);
    assert_eq!(game.status, 0, "fifteen {arguments}: {}", game.stderr);
    assert!(game.stdout.ends_with(" _\n\nftw!\n") && !game.stdout.contains("Illegal"));
}

const MOVES_3X3: &str = include_str!("../programs/3x3.txt");
const MOVES_4X4: &str = include_str!("../programs/4x4.txt");

#[test]
fn a_piped_game_is_a_plain_transcript() {
    let game = fifteen("3", "8\n1\n0\n");
    let start = " 8  7  6\n\n 5  4  3\n\n 2  1  _\n";
    let moved = " 8  7  6\n\n 5  4  3\n\n 2  _  1\n";
    let expected = format!(
        "WELCOME TO GAME OF FIFTEEN\n\n{start}\nTile to move: \nIllegal move.\n\n{start}\n\
         Tile to move: \n\n{moved}\nTile to move: \n"
    );
    assert_eq!(
        (game.status, game.stdout, game.stderr),
        (3, expected, String::new())
    );
}

#[test]
fn an_even_board_starts_with_1_and_2_swapped() {
    let expected = "15 14 13 12\n\n11 10  9  8\n\n 7  6  5  4\n\n 3  1  2  _\n";
    assert!(fifteen("4", "").stdout.contains(expected));
}

#[test]
fn the_shipped_move_files_win() {
    assert_wins("3", MOVES_3X3);
    assert_wins("4", MOVES_4X4);
}

#[test]
#[ignore = "needs CS50's move files: set ZEDDY_SHARED"]
fn the_courses_own_move_files_win_needs_shared() {
    let shared = data::shared();
    for size in ["3", "4"] {
        assert_wins(
            size,
            fs::read(shared.join(format!("fifteen/cs50-{size}x{size}.txt"))).unwrap(),
        );
    }
}

#[test]
fn moves_win_however_their_file_was_saved() {
    let windows = format!("\u{FEFF}{}", MOVES_3X3.replace('\n', "\r\n"));
    assert_wins(
        "3",
        Vec::from_iter(windows.encode_utf16().flat_map(u16::to_le_bytes)),
    );
    assert_wins(
        "3",
        Vec::from_iter(windows.encode_utf16().flat_map(u16::to_be_bytes)),
    );
    assert_wins("3", windows);
    assert_wins("3", MOVES_3X3.replace('\n', "\r"));
    assert_wins("3", MOVES_3X3.replace('\n', " \t\n\n  "));
    assert_wins("3", MOVES_3X3.trim_end());
}

#[test]
fn the_solver_wins_every_size() {
    for size in 3..=9 {
        let fast = if size == 4 { "--fast" } else { "" };
        for deal in ["", "--shuffle 5"] {
            let moves = fifteen(&format!("solve --size {size} {deal} {fast}"), "").stdout;
            assert_wins(&format!("{size} {deal}"), moves);
        }
    }
}

#[test]
#[ignore = "builds the large tables, which takes some seconds"]
fn the_shipped_move_files_are_the_solvers_shortest() {
    assert_eq!(fifteen("solve --size 3", "").stdout, MOVES_3X3);
    assert_eq!(fifteen("solve --size 4", "").stdout, MOVES_4X4);
    assert_eq!(MOVES_4X4.lines().count(), 70);
    assert!(cache_folder().join("fifteen-plain-v1.tables").exists());
}

#[test]
fn the_log_has_each_board_and_move() {
    let folder = tempfile::tempdir().unwrap();
    let log = folder.path().join("log.txt");
    run(&["3", "--log", log.to_str().unwrap()], "8\nh\n3\n0\n");
    let start = "8|7|6\n5|4|3\n2|1|0\n";
    let expected = format!("{start}8\n{start}3\n8|7|6\n5|4|0\n2|1|3\n");
    assert_eq!(fs::read_to_string(&log).unwrap(), expected);

    let game = run(
        &["3", "--log", log.join("inside").to_str().unwrap()],
        MOVES_3X3,
    );
    assert_eq!(game.status, 4);
    assert!(game.stderr.starts_with("fifteen: cannot create the log"));
}

#[test]
fn wrong_arguments_give_the_courses_statuses() {
    for arguments in ["", "3 4", "3 4 5", "3 x", "--shuffle"] {
        let ended = fifteen(arguments, "");
        assert_eq!(ended.status, 1, "{arguments}");
        assert!(
            ended.stderr.starts_with("Usage: fifteen d\n"),
            "{arguments}: {}",
            ended.stderr
        );
    }
    for arguments in [
        "2",
        "10",
        "0",
        "-3",
        "x",
        "3.5",
        "99999999999999999999",
        "solve --size 10",
    ] {
        let ended = fifteen(arguments, "");
        assert_eq!(ended.status, 2, "{arguments}");
        assert_eq!(
            ended.stderr,
            "Board must be between 3 x 3 and 9 x 9, inclusive.\n"
        );
    }
    assert_eq!(fifteen("3 --colour", "").status, 1);
    assert_eq!(fifteen("solve", "").status, 1);
    assert_eq!(fifteen("--help", "").status, 0);
}

#[test]
fn nonsense_is_an_illegal_move_that_changes_nothing() {
    let nonsense = [
        "x",
        "-1",
        "257",
        "4294967297",
        "99999999999999999999999",
        "1.0",
        "1 3",
        "\0",
        "１",
    ];
    let game = fifteen("3", nonsense.join("\n") + "\n" + MOVES_3X3);
    assert_eq!(game.stdout.matches("Illegal move.").count(), nonsense.len());
    assert_eq!(game.status, 0);
}

#[test]
fn only_a_win_gives_status_0() {
    let all_but_the_last = MOVES_3X3.trim_end().rsplit_once('\n').unwrap().0;
    let mut inputs = vec![
        vec![],
        b"\n\n".to_vec(),
        b"\xFF".to_vec(),
        all_but_the_last.into(),
    ];
    inputs.push(format!("0\n{MOVES_3X3}").into());
    let mut random = fastrand::Rng::with_seed(15);
    for start in [&b""[..], b"\xFF\xFE", b"\xFE"] {
        inputs.push([start, &Vec::from_iter((0..20_001).map(|_| random.u8(..)))].concat());
    }
    for input in inputs {
        let game = fifteen("3", input);
        assert_eq!((game.status, game.stderr.as_str()), (3, ""));
    }
}

#[test]
fn h_names_the_first_move_of_a_shortest_solution() {
    let moves = Vec::from_iter(MOVES_3X3.lines());
    let hint = format!("Hint: move {} ({} moves to go).", moves[0], moves.len());
    assert!(fifteen("3", "h\n").stdout.contains(&hint));
}

#[test]
fn a_random_deal_says_how_to_get_it_again() {
    for arguments in ["5 --shuffle", "--shuffle 5"] {
        let first = fifteen(arguments, "");
        let again = first
            .stderr
            .split('`')
            .nth(1)
            .unwrap()
            .trim_start_matches("fifteen");
        assert_eq!(fifteen(again, "").stdout, first.stdout);
    }
    assert_ne!(
        fifteen("5 --shuffle 1", "").stdout,
        fifteen("5 --shuffle 2", "").stdout
    );
    // People keep seeds, so what one deals must not change.
    assert!(
        fifteen("3 --shuffle 1", "")
            .stdout
            .contains(" 3  5  4\n\n 1  7  _\n\n 2  8  6\n")
    );
}

#[test]
fn a_board_is_read_as_people_write_one() {
    for board in [
        "1 2 3 4 5 6 0 7 8",
        "1,2,3 4,5,6 _,7,8",
        "[[1,2,3],[4,5,6],[9,7,8]]",
    ] {
        assert_eq!(fifteen(&format!("solve {board}"), "").stdout, "7\n8\n");
    }
    assert_eq!(
        fifteen("solve", "1|2|3\r\n4|5|6\r\n0|7|8\r\n").stdout,
        "7\n8\n"
    );
    let solved = fifteen("solve 1 2 3 4 5 6 7 8 0", "");
    assert_eq!((solved.status, solved.stdout.as_str()), (0, ""));
}

#[test]
fn numbers_that_are_no_board_are_explained() {
    for (board, reason) in [
        ("1 2 3 0", "not 4"),
        (
            "1 2 3 4 5 6 7 7 0",
            "7 is on the board twice, and 8 is missing",
        ),
        ("1 2 3 4 5 6 7 9 0", "9 is not on a board of this size"),
        ("1 2 3 4 5 6 7 -8 0", "\"-8\", in place 8,"),
        (
            "--size 4 1 2 3 4 5 6 7 8 0",
            "--size 4 needs 16 numbers, not 9",
        ),
    ] {
        let ended = fifteen(&format!("solve {board}"), "");
        assert_eq!(ended.status, 2);
        assert!(ended.stderr.contains(reason), "{}", ended.stderr);
    }
}

#[test]
fn an_unsolvable_board_is_said_to_be_and_may_yield_to_wrap() {
    let board = "1 2 3 4 5 6 7 8 9 10 11 0 12 13 14 15";
    let plain = fifteen(&format!("solve {board}"), "");
    assert_eq!((plain.status, plain.stdout.as_str()), (3, ""));
    assert!(plain.stderr.contains("unsolvable") && plain.stderr.contains("--wrap"));
    assert_eq!(
        fifteen(&format!("solve --wrap --fast {board}"), "").stdout,
        "12\n13\n14\n15\n"
    );
    assert_eq!(fifteen("solve --wrap 2 1 3 4 5 6 7 8 0", "").status, 3);
}
