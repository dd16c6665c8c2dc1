//! `--profile` and `--trace`.

use std::collections::BTreeMap;

use zeddy_machine::Event;
use zeddy_session::{Emulator, Options};

use crate::source::{game, sums};
use crate::{Bench, on_both_firmwares};

on_both_firmwares!(
    fifteens_start_is_its_inversion_count_and_its_shuffle,
    the_trace_has_each_line_as_it_runs,
    routines_have_the_t_states_of_the_data_sheet_and_all_add_up,
);

fn fifteens_start_is_its_inversion_count_and_its_shuffle(original: bool) {
    let bench = Bench::new("", original);
    bench.zeddy("run fifteen --headless --profile=table", "");
    let table = String::from_utf8(bench.read("table")).unwrap();
    let rows = table
        .lines()
        .map(|row| row.split_whitespace().collect::<Vec<_>>());
    let lines: BTreeMap<u16, (u64, u64)> = rows
        .filter_map(|row| {
            Some((
                row.get(4)?.parse().ok()?,
                (row[0].parse().ok()?, row[1].parse().ok()?),
            ))
        })
        .collect();
    let time = |range: std::ops::RangeInclusive<u16>| {
        lines.range(range).map(|(_, cost)| cost.1).sum::<u64>()
    };

    // The same run, measured from outside.
    let mut options = Options::default();
    options.rom = bench.rom.clone();
    let source = zeddy_session::Source::open("fifteen".as_ref(), &options).unwrap();
    let mut zx81 = Emulator::launch(Some(source.into()), &options).unwrap();
    zx81.machine_mut().watch_lines(true);
    while !matches!(zx81.advance(u64::MAX), Some(Event::Line(_))) {}
    let start = zx81.t_states();
    zx81.run().unwrap();

    let total = time(0..=9999);
    assert_eq!(total, zx81.t_states() - start);
    assert_eq!(
        (lines[&540].0, lines[&80].0, lines.get(&880)),
        (120, 16, None)
    );
    assert!(
        time(520..=560) > total / 4 && time(50..=90) > total / 8,
        "{table}"
    );
}

fn the_trace_has_each_line_as_it_runs(original: bool) {
    let output = Bench::new("10 FOR I=1 TO 2\n20 NEXT I\n30 STOP", original)
        .zeddy("run test.bas --headless --trace", "");
    let trace = output.stderr;
    let lines: Vec<&str> = trace.lines().map(|line| line[10..].trim()).collect();
    assert_eq!(
        lines,
        ["10 FOR I=1 TO 2", "20 NEXT I", "20 NEXT I", "30 STOP"]
    );
    assert_eq!(output.stdout.lines().count(), 24);
}

/// The whole numbers in the last row that ends so.
fn numbers(table: &str, name: &str) -> Vec<u64> {
    let row = table
        .lines()
        .rfind(|row| row.ends_with(&format!("  {name}")));
    let words = row
        .unwrap_or_else(|| panic!("no {name} in\n{table}"))
        .strip_suffix(name)
        .unwrap();
    words
        .split_whitespace()
        .filter_map(|word| word.parse().ok())
        .collect()
}

fn routines_have_the_t_states_of_the_data_sheet_and_all_add_up(original: bool) {
    let bench = game(original);
    bench.zeddy(
        "run test.bas --headless --profile=table --folded-stacks folded",
        "",
    );
    let [table, folded] =
        ["table", "folded"].map(|name| String::from_utf8(bench.read(name)).unwrap());
    let rest = 3 * (10 + 2000 * (6 + 4 + 4 + 12) - 5 + 10);
    let row = 3 * (16 + 10 - 5 + 6 + 10) + (3 + 2 + 1) * (11 + 13);
    let draw = 3 * (10 + 11 + 17 + 10 + 4 + 4 + 6 + 7 + 4 - 5 + 10 + 10) + (3 + 7 + 11) * 21;
    assert_eq!(numbers(&table, "rest"), [3, rest, rest]);
    assert_eq!(numbers(&table, "draw"), [3, draw, draw + row]);
    assert_eq!(
        numbers(&table, "draw.inc:25  wait:   dec bc"),
        [6000, 36000]
    );
    assert_eq!(numbers(&table, "draw.inc:11  ldir"), [3, 21 * 21 - 3 * 5]);
    assert!(
        table.contains("The deepest stack was 8 bytes") && table.contains("in start > draw.\n"),
        "{table}"
    );

    let (basic, _) = table.split_once("\n\n").unwrap();
    let total = numbers(basic, "in all")[1];
    let [code, display] = [
        numbers(&table, "start")[2],
        numbers(&table, "the display")[0],
    ];
    assert!(display > 2 * code && code + display < numbers(basic, "10 PRINT USR 16514")[1]);
    let times = folded
        .lines()
        .map(|line| line.rsplit_once(' ').unwrap().1.parse::<u64>().unwrap());
    assert_eq!(
        (times.sum::<u64>(), numbers(&table, "in all")[0]),
        (total, total)
    );
    assert!(
        folded.contains(&format!("start;draw;row {row}\n")),
        "{folded}"
    );

    // The debugger's stops change nothing.
    bench.debug(
        "--profile=debugged",
        "break row\nc\nsi 9\nnext 5\ndelete\nc",
    );
    assert_eq!(String::from_utf8(bench.read("debugged")).unwrap(), table);
}

#[test]
fn c_is_profiled_by_function_and_traced_by_line() {
    let output = sums(false).zeddy("run test.bas --headless --profile --trace", "");
    let log = output.stderr;
    let hottest = log
        .split("with callees  share\n")
        .nth(1)
        .unwrap()
        .lines()
        .next()
        .unwrap();
    assert!(
        hottest.ends_with("  square") && numbers(hottest, "square")[0] == 20,
        "{hottest}"
    );
    let (trace, _) = log.split_once("     runs").unwrap();
    assert_eq!(trace.matches("sums.c:12  result += n;").count(), 210);
}

#[test]
fn code_with_no_symbols_is_named_by_address_and_no_output_replaces_a_source() {
    let bench = crate::source::project("game", "game.bas", false);
    let log = bench
        .zeddy("run test.bas --headless --profile --trace", "")
        .stderr;
    assert_eq!(
        (
            numbers(&log, "$40A1")[0],
            log.split("     runs")
                .next()
                .unwrap()
                .matches(" call $40A1\n")
                .count()
        ),
        (3, 3)
    );
    assert_eq!(
        game(false)
            .zeddy("run test.bas --headless --profile=draw.inc", "")
            .status,
        1
    );
}

#[test]
fn scenarios_cover_assembler_and_c() {
    for (bench, expected) in [
        (
            game(false),
            &[
                "SF:draw.inc\n",
                "DA:11,6\n",
                "DA:25,12000\n",
                "DA:31,0\n",
                "SF:game.asm\nDA:10,12\n",
            ][..],
        ),
        (
            sums(false),
            &["SF:sums.c\n", "DA:12,420\n", "DA:21,20\n", "DA:24,0\n"],
        ),
    ] {
        let scenario = "version = 1\nprogram = \"test.bas\"\nseed = [1, 2]\n[[step]]\nexpect.report = \"0/10\"";
        bench.folder.write("test.toml", scenario);
        let output = bench.zeddy("test test.toml --coverage lcov", "");
        assert!(output.status == 0, "{}", output.stdout);
        let lcov = String::from_utf8(bench.read("lcov")).unwrap();
        assert!(expected.iter().all(|part| lcov.contains(part)), "{lcov}");
    }
}

#[test]
fn scenarios_measure_the_stack_of_a_run_and_of_a_call() {
    let bench = game(false);
    let run = |depths: [u16; 4]| {
        let calls = [
            "call = 'draw', registers.BC = 0x0104",
            "call = 'row'",
            "call = 'unused', display = true",
        ];
        let steps = ["until = 'report'"].iter().chain(&calls).zip(depths);
        let steps: String = steps
            .map(|(step, depth)| format!("{{ {step}, expect.stack_depth = {depth} }},"))
            .collect();
        let scenario =
            format!("version = 1\nprogram = 'test.bas'\nsymbols = 'test.sym'\nstep = [{steps}]");
        bench.folder.write("test.toml", scenario);
        bench.zeddy("test test.toml", "").stdout
    };
    let output = run([8, 4, 0, 2]);
    assert!(output.contains("1 passed"), "{output}");
    assert!(run([8, 2, 0, 2]).contains("the depth of the stack"));
}
