//! `--profile` and `--trace`.

use std::collections::BTreeMap;

use zeddy_emulator::{Emulator, Options};
use zeddy_machine::Event;

use crate::{Bench, on_both_firmwares};

on_both_firmwares!(
    fifteens_start_is_its_inversion_count_and_its_shuffle,
    the_trace_has_each_line_as_it_runs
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
    options.rom = original.then(|| bench.rom.clone().into());
    let source = zeddy_emulator::internal::Source::open("fifteen".as_ref(), &options).unwrap();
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
    let trace = String::from_utf8(output.stderr).unwrap();
    let lines: Vec<&str> = trace.lines().map(|line| line[10..].trim()).collect();
    assert_eq!(
        lines,
        ["10 FOR I=1 TO 2", "20 NEXT I", "20 NEXT I", "30 STOP"]
    );
    assert_eq!(
        output.stdout.iter().filter(|&&byte| byte == b'\n').count(),
        24
    );
}
