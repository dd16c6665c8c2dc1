//! How long a check takes as a listing grows: `cargo bench -p zeddy-basic --bench check`.

use std::hint::black_box;
use std::time::Duration;

use cpu_time::ThreadTime;
use zeddy_basic::analysis::{Document, Severity};
use zeddy_basic::listing::{self, BuildOptions};

const ROUNDS: usize = 11;

/// Ten lines: a subroutine with a loop and a variable of its own, and the lines that call it.
const BLOCK: &str = "\
LET SCORE#=INT (RND*16)+1
GOSUB @sub#
IF SCORE#>8 AND A(SCORE#)=0 THEN PRINT AT 5,3;\"LEVEL \";SCORE#
GOTO @end#
@sub#: FOR I=1 TO 16
IF A(I)>SCORE# THEN LET A(I)=A(I)-1
PRINT CHR$ (38+I);
NEXT I
RETURN
@end#: IF INKEY$=\"R\" THEN GOTO 2
";

fn listing(lines: usize) -> String {
    let blocks = (0..lines / 10).map(|block| BLOCK.replace('#', &block.to_string()));
    let text = format!("DIM A(16)\n{}", String::from_iter(blocks));
    let rows = text.lines().take(lines - 1).zip(1..);
    let numbered = rows.map(|(row, number)| format!("{number} {row}\n"));
    // The last block's label has lost its line to the DIM.
    String::from_iter(numbered).replace(&format!("@end{}\n", lines / 10 - 1), "2\n")
}

/// The processor time from the text's bytes to its problems: the least of the rounds.
fn time(text: &str) -> Duration {
    let once = |_| {
        let start = ThreadTime::now();
        let read = Document::read_all(
            text.as_bytes(),
            &BuildOptions::default(),
            &listing::no_files,
        );
        let problems = black_box(read.expect("it is a listing")[0].problems());
        let elapsed = start.elapsed();
        // The longest is too big for 48K, which is an error of the whole file.
        let is_clean = |it: &_| matches!(it, (Severity::Note, _) | (Severity::Error, None));
        assert!(
            problems.iter().all(|it| is_clean(&(it.severity, it.line))),
            "{problems:?}"
        );
        elapsed
    };
    (0..ROUNDS).map(once).min().unwrap_or_default()
}

fn main() {
    let times = [100, 1000, 10_000].map(|lines| (lines, time(&listing(lines))));
    println!("   lines        ms   against 1,000 lines");
    for (lines, time) in times {
        let ratio = time.as_secs_f64() / times[1].1.as_secs_f64();
        println!(
            "{lines:>8}{:>10.2}{ratio:>10.2}",
            time.as_secs_f64() * 1000.0
        );
    }
}
