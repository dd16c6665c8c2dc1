//! Builds the firmware: measures its sections, packs them around the entry points, and assembles
//! the result. It also rewrites the manual's tables. Run it through `assemble.sh`.

use std::collections::HashMap;
use std::fmt::Write;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use anyhow::{Context, Result, bail, ensure};
use zeddy_roms::{ENTRIES, Kind};

const SOURCE: &str = env!("CARGO_MANIFEST_DIR");
const TOP_FILE: &str = "zeddy.asm";
const LAYOUT_FILE: &str = "layout.asm";
const MANUAL: &str = "../docs/firmware.md";
/// The font follows.
const CODE_END: usize = 0x1E00;

struct Section {
    name: String,
    size: usize,
    /// At first only those that hold an entry point have one.
    address: Option<usize>,
}

/// With a folder, writes all three files there. Otherwise writes each in its place.
fn main() -> Result<()> {
    let folder = env::args_os().nth(1).map(PathBuf::from);
    let mut sections = measure(section_names(TOP_FILE)?)?;
    let free = pack(&mut sections)?;
    let (image, symbols) = assemble(&layout(&mut sections))?;

    let values = values(&symbols);
    for entry in ENTRIES {
        let (label, address) = (entry.label, usize::from(entry.address));
        ensure!(
            values.get(label) == Some(&address),
            "the source has no label {label} at ${address:04X}"
        );
    }
    let manual = with_tables(&read(MANUAL)?)?;
    for (name, bytes) in [
        ("zeddy.rom", &image[..]),
        ("zeddy.sym", symbols.as_bytes()),
        (MANUAL, manual.as_bytes()),
    ] {
        let path = match (&folder, Path::new(name).file_name()) {
            (Some(folder), Some(name)) => folder.join(name),
            _ => Path::new(SOURCE).join(name),
        };
        fs::write(&path, bytes).with_context(|| format!("writing {}", path.display()))?;
    }
    let (total, most) = (free.iter().sum::<usize>(), free.iter().max().unwrap_or(&0));
    println!("{total} bytes are free, {most} of them in one piece");
    Ok(())
}

fn read(name: &str) -> Result<String> {
    fs::read_to_string(Path::new(SOURCE).join(name)).with_context(|| format!("reading {name}"))
}

/// The sections that a file defines, and the files that it includes.
fn section_names(file: &str) -> Result<Vec<String>> {
    let mut names = Vec::new();
    for line in read(file)?.lines() {
        match line.split_whitespace().collect::<Vec<_>>()[..] {
            [name, "macro", ..] if name.starts_with("section_") => names.push(name.into()),
            ["include", file, ..] if file.trim_matches('"') != LAYOUT_FILE => {
                names.extend(section_names(file.trim_matches('"'))?);
            }
            _ => {}
        }
    }
    Ok(names)
}

/// Assembles the sections end to end, to learn their sizes and where their entry points lie.
fn measure(names: Vec<String>) -> Result<Vec<Section>> {
    let lines = names
        .iter()
        .map(|name| format!("start_{name}:\n {name}\nend_{name}:\n"));
    let (_, symbols) = assemble(&lines.collect::<String>())?;
    let values = values(&symbols);
    let measure = |name: String| {
        let span = values[&*format!("start_{name}")]..values[&*format!("end_{name}")];
        let address = pinned_address(&span, &values).with_context(|| format!("in {name}"))?;
        Ok(Section {
            name,
            size: span.len(),
            address,
        })
    };
    names.into_iter().map(measure).collect()
}

/// Where a section that was assembled at `span` must start, to put its entry points in place.
fn pinned_address(span: &Range<usize>, values: &HashMap<&str, usize>) -> Result<Option<usize>> {
    let mut starts = ENTRIES.iter().filter_map(|entry| {
        let value = values.get(entry.label).filter(|&it| span.contains(it))?;
        let offset = (value - span.start) as isize;
        Some((entry.label, entry.address as isize - offset))
    });
    let Some((first, start)) = starts.next() else {
        return Ok(None);
    };
    if let Some((label, other)) = starts.find(|&(_, other)| other != start) {
        let error = start - other;
        bail!("with {first} in place, {label} is {error:+} bytes from its address");
    }
    let start = usize::try_from(start).with_context(|| format!("too much comes before {first}"))?;
    Ok(Some(start))
}

/// Gives every section an address, and returns the bytes that are left in each gap. The smallest
/// gaps are filled first, as tightly as they can be, so that the free bytes gather in the largest.
fn pack(sections: &mut [Section]) -> Result<Vec<usize>> {
    let mut gaps = gaps(sections)?;
    gaps.sort_by_key(|gap| (gap.len(), gap.start));
    sections.sort_by_key(|section| std::cmp::Reverse(section.size));
    for gap in &mut gaps {
        let mut loose: Vec<_> = sections
            .iter_mut()
            .filter(|section| section.address.is_none())
            .collect();
        let sizes: Vec<_> = loose.iter().map(|section| section.size).collect();
        for index in best_fill(&sizes, gap.len()) {
            loose[index].address = Some(gap.start);
            gap.start += sizes[index];
        }
    }
    let free: Vec<_> = gaps.iter().map(Range::len).collect();
    let left_out = sections.iter().filter(|it| it.address.is_none());
    let wanted: usize = left_out.map(|it| it.size).sum();
    let total: usize = free.iter().sum();
    ensure!(
        wanted == 0,
        "no gap is left for {wanted} bytes of sections; {total} bytes are free in all"
    );
    Ok(free)
}

/// The spaces between the sections that hold entry points.
fn gaps(sections: &[Section]) -> Result<Vec<Range<usize>>> {
    let mut pinned: Vec<_> = sections
        .iter()
        .filter_map(|it| Some((it.address?, it.size, it.name.as_str())))
        .chain([(CODE_END, 0, "the font")])
        .collect();
    pinned.sort_unstable();
    let gap = |&[(start, size, name), (next_start, _, next)]: &[_; 2]| {
        let end = start + size;
        ensure!(
            end <= next_start,
            "{name} runs {} bytes into {next}; move a part of it to a section of its own",
            end - next_start
        );
        Ok(end..next_start)
    };
    pinned.array_windows().map(gap).collect()
}

/// The indices of the sizes whose sum comes nearest to `room` without passing it. Earlier sizes
/// are preferred.
fn best_fill(sizes: &[usize], room: usize) -> Vec<usize> {
    // For each sum, the last size of the first way that was found to make it.
    let mut last = vec![None; room + 1];
    for (index, &size) in sizes.iter().enumerate() {
        for sum in (size..=room).rev() {
            if last[sum].is_none() && (sum == size || last[sum - size].is_some()) {
                last[sum] = Some(index);
            }
        }
    }
    let mut sum = last.iter().rposition(Option::is_some).unwrap_or(0);
    let mut chosen = Vec::new();
    while let Some(index) = last[sum].filter(|_| sum > 0) {
        chosen.push(index);
        sum -= sizes[index];
    }
    chosen
}

fn layout(sections: &mut [Section]) -> String {
    sections.sort_by_key(|section| section.address);
    let pad_to = |address| format!(" ds {address}-$,$FF\n");
    let lines = sections
        .iter()
        .filter_map(|it| Some(format!("{} {}\n", pad_to(it.address?), it.name)));
    lines.chain([pad_to(CODE_END)]).collect()
}

/// The image and the symbols that pasmo makes from the source with this layout.
fn assemble(layout: &str) -> Result<(Vec<u8>, String)> {
    let work = tempfile::tempdir()?;
    let [image, symbols] = ["image", "symbols"].map(|name| work.path().join(name));
    let revision = ENTRIES.iter().map(|it| it.revision).max().unwrap_or(1);
    let layout = format!("REVISION equ {revision}\n{layout}");
    fs::write(work.path().join(LAYOUT_FILE), layout)?;
    let status = Command::new("pasmo")
        .current_dir(SOURCE)
        .arg("-I")
        .arg(work.path())
        .args(["--bin", TOP_FILE])
        .args([&image, &symbols])
        .status()
        .context("running pasmo; is it installed?")?;
    ensure!(status.success(), "pasmo refused the source");
    // Leave out pasmo's serial numbers for local labels, and the font's row pictures.
    let symbols = fs::read_to_string(symbols)?
        .split_inclusive('\n')
        .filter(|line| line.starts_with(char::is_alphabetic))
        .collect();
    Ok((fs::read(image)?, symbols))
}

/// Reads lines of the form `name EQU 01234H`.
fn values(symbols: &str) -> HashMap<&str, usize> {
    let pairs = symbols.lines().filter_map(|line| {
        let mut words = line.split_whitespace();
        let (name, digits) = (words.next()?, words.last()?.strip_suffix('H')?);
        Some((name, usize::from_str_radix(digits, 16).ok()?))
    });
    pairs.collect()
}

/// The manual, with fresh rows in the table that follows each kind's comment.
fn with_tables(manual: &str) -> Result<String> {
    let mut manual = manual.to_owned();
    let table_of = |kind| match kind {
        Kind::Routine => "Routine",
        Kind::Display => "Display",
        Kind::Data(_) => "Data",
    };
    for name in ["Routine", "Display", "Data"] {
        let mark = format!("<!-- {name} entries, written by roms/assemble.sh -->\n");
        let (before, rest) = manual
            .split_once(&mark)
            .with_context(|| format!("{MANUAL} lacks the line {mark}"))?;
        let after = rest.find("\n\n").map_or("", |end| &rest[end + 1..]);
        let mut table = String::from("| Address | Label | Purpose |\n|---|---|---|\n");
        for entry in ENTRIES.iter().filter(|entry| table_of(entry.kind) == name) {
            let (address, label, purpose) = (entry.address, entry.label, entry.purpose);
            writeln!(table, "| {address:04X} | `{label}` | {purpose} |")?;
        }
        manual = format!("{before}{mark}{table}{after}");
    }
    Ok(manual)
}
