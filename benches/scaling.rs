//! How the time of a job grows with its size. docs/performance.md gives the method.

use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Child, Stdio};

use anyhow::{Result, ensure};
use serde_json::json;
use wait4::Wait4;
use zeddy_test_support::Folder;

const ROUNDS: usize = 7;
const PROGRAM: &str = "1 REM\n10 STOP\n";

struct Job {
    name: &'static str,
    size: usize,
    /// Writes the files for a job of some size.
    prepare: fn(&Folder, usize),
    /// Does the job, and gives its processor seconds and what zeddy printed.
    run: fn(&Folder) -> Result<(f64, String)>,
    /// What is printed only if the last item of the job was reached.
    proof: fn(usize) -> String,
}

const JOBS: [Job; 5] = [
    Job {
        name: "Rows of an array, opened in an editor",
        size: 14_000,
        prepare: |folder, size| folder.write("a.bas", format!("10 DIM A$({size},1)\n20 PRINT 1/0")),
        run: expand_array,
        proof: |size| format!("A$({size})"),
    },
    Job {
        name: "Lines of C in a .map",
        size: 30_000,
        prepare: write_map,
        run: |folder| debug(folder, "info symbol 16514"),
        proof: |size| format!("a.c:{size}"),
    },
    Job {
        name: "Source files in an .sld",
        size: 5_000,
        prepare: write_sld,
        run: |folder| debug(folder, "info sources"),
        proof: |size| format!("part{size}.asm"),
    },
    Job {
        name: "LOCALs and macro calls in an .asm",
        size: 10_000,
        prepare: write_assembler,
        run: |folder| debug(folder, "print last"),
        proof: |size| format!("\n{size}"),
    },
    Job {
        name: "Files with like names on a card",
        size: 10_000,
        prepare: write_card,
        run: |folder| finish(start(folder, "run a.bas --headless --card card")?, ""),
        proof: |_| "123".into(),
    },
];

fn main() -> Result<()> {
    println!("Processor milliseconds beyond those of a job with two items");
    println!(
        "{:<40}{:>8}{:>10}{:>10}{:>8}",
        "", "size", "a tenth", "whole", "ratio"
    );
    for job in JOBS {
        let mut trials = [2, job.size / 10, job.size].map(|size| (size, Folder::new(), f64::MAX));
        for (size, folder, _) in &trials {
            folder.write("a.bas", PROGRAM);
            (job.prepare)(folder, *size);
        }
        for _ in 0..ROUNDS {
            for (size, folder, least) in &mut trials {
                let (seconds, printed) = (job.run)(folder)?;
                let proof = (job.proof)(*size);
                ensure!(printed.contains(&proof), "no {proof:?} in {printed}");
                *least = least.min(seconds * 1e3);
            }
        }
        let [start, tenth, whole] = trials.map(|(.., least)| least);
        let (name, size, tenth, whole) = (job.name, job.size, tenth - start, whole - start);
        let ratio = whole / tenth;
        println!("{name:<40}{size:>8}{tenth:>10.1}{whole:>10.1}{ratio:>8.1}");
    }
    Ok(())
}

/// Lines that make no code share an address, which is the hardest case.
fn write_map(folder: &Folder, size: usize) {
    let symbol = |line| {
        format!(
            "__C_LINE_{line} = $4082 ; addr, local, , a_c, code_compiler, a.c::main::1::1:{line}\n"
        )
    };
    folder.write("a.map", String::from_iter((1..=size).map(symbol)));
    folder.write("a.c", "step();\n".repeat(size));
}

fn write_sld(folder: &Folder, size: usize) {
    let mut sld = "|SLD.data.version|1\npart1.asm|1||0|0|16514|L|,start,,+used\n".to_owned();
    for part in 1..=size {
        folder.write(&format!("part{part}.asm"), " nop\n");
        sld += &format!("part{part}.asm|1||0|0|{}|T|\n", 16513 + part);
    }
    folder.write("a.sld", sld);
}

fn write_assembler(folder: &Folder, size: usize) {
    let mut source = "pass macro\n local again\nagain: nop\n endm\n org 16514\n proc\n".to_owned();
    source.extend((1..=size).map(|item| format!(" local name{item}\n pass\n")));
    folder.write("a.asm", source + " endp\nlast equ $-16514\n");
    let rem = r"\00".repeat(size);
    folder.write("a.bas", format!("1 REM {rem}\n10 STOP\n"));
}

fn write_card(folder: &Folder, size: usize) {
    for item in 1..=size {
        folder.write(&format!("card/screen dump {item}.bin"), [0]);
    }
    folder.write("card/DATA.BIN", [123]);
    folder.write("a.bas", "10 LOAD \"DATA.BIN;30000\"\n20 PRINT PEEK 30000");
}

fn debug(folder: &Folder, command: &str) -> Result<(f64, String)> {
    finish(start(folder, "debug a.bas --headless")?, command)
}

fn expand_array(folder: &Folder) -> Result<(f64, String)> {
    let request = |command, arguments| {
        let body = json!({"seq": 1, "type": "request", "command": command, "arguments": arguments});
        format!("Content-Length: {}\r\n\r\n{body}", body.to_string().len())
    };
    let mut adapter = start(folder, "dap")?;
    let launch = request("launch", json!({"program": "a.bas", "headless": true}));
    let (Some(input), Some(output)) = (&mut adapter.stdin, &mut adapter.stdout) else {
        unreachable!("both are piped");
    };
    let mut parts = BufReader::new(output).split(b'}').map_while(Result::ok);
    let mut ask = |request: String, awaited: &str| {
        input.write_all(request.as_bytes())?;
        let answer = parts.find(|part| String::from_utf8_lossy(part).contains(awaited));
        ensure!(answer.is_some(), "the adapter never sent {awaited}");
        Ok(())
    };
    ask(launch, "initialized")?;
    ask(request("configurationDone", json!({})), "exception")?;
    let rest = [
        request("evaluate", json!({"expression": "A$()"})),
        request("variables", json!({"variablesReference": 1})),
        request("disconnect", json!({})),
    ];
    finish(adapter, &rest.concat())
}

fn start(folder: &Folder, arguments: &str) -> Result<Child> {
    let mut command = folder.program(env!("CARGO_BIN_EXE_zeddy"));
    command.args(arguments.split(' ')).stderr(Stdio::null());
    Ok(command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()?)
}

fn finish(mut zeddy: Child, input: &str) -> Result<(f64, String)> {
    let (Some(mut stdin), Some(mut stdout)) = (zeddy.stdin.take(), zeddy.stdout.take()) else {
        unreachable!("both are piped");
    };
    stdin.write_all(input.as_bytes())?;
    drop(stdin);
    let mut printed = String::new();
    stdout.read_to_string(&mut printed)?;
    let usage = zeddy.wait4()?.rusage;
    Ok(((usage.utime + usage.stime).as_secs_f64(), printed))
}
