//! Random commands, cancelled at random moments, at the prompt and from an editor. Each ends, and
//! one that only looks leaves the machine's state the same to the byte.

use std::io::{self, Write};
use std::path::Path;
use std::sync::atomic::Ordering;
use std::sync::{Arc, Mutex, mpsc};
use std::thread;
use std::time::Duration;

use fastrand::Rng;
use serde_json::{Value, json};
use zeddy_dap::{Adapter, Client, TapeListings};
use zeddy_debug::console::Console;
use zeddy_debug::{Debugger, toolchain};
use zeddy_session::{Emulator, Options, Session, Source};
use zeddy_test_support::PATIENCE;

use crate::Bench;
use crate::editor::framed;
use crate::looking::vars;
use crate::source::{game, sums};

const SEEDS: u64 = 8;
const COMMANDS_PER_SEED: usize = 60;
const BASIC: &str = "10 DIM A(3)\n20 FOR I=1 TO 3\n30 GOSUB 100\n40 NEXT I\n50 GOTO 20\n\
                     100 LET A(I)=RND\n110 LET N$=STR$ I\n120 RETURN";

/// `?` stands for any of [`OPERANDS`].
const LOOKS: &str = "print ?|print ?+?|print PEEK ?|x ?|x ? ?|disassemble ? 5|list|list ?|bt|screen|\
    info variables|info registers|info locals|info symbol ?|info sysvars|break ?|break *? if ?|\
    tbreak ?|watch ?|watch *?|rwatch port ?|ignore 1 ?|delete";
const CHANGES: &str = "set ?=?|set register ?=?|poke ? ?|keys 1|set interrupts on";
const MOVES: &str = "continue|step|next 3|finish|stepi 4000000000|nexti 9|finishi|until|until ?|rc|\
    rs|rn 2|rsi 4000000000|rs 4000000000|start|run";
const OPERANDS: &str = "0|1|-1|7/2|30|100|12288|16514|65535|I|A(2)|A()|N$|RND|USR 16514|a|hl|sp|pc|\
    (hl)|lives|lievs|score|total|squares|n|start|FRAMES|E_LINE|\"X\"|@loop|(";

fn pick<'a>(rng: &mut Rng, choices: &'a str) -> &'a str {
    rng.choice(Vec::from_iter(choices.split('|'))).unwrap()
}

/// A line for the prompt, and whether it only looks.
fn command(rng: &mut Rng) -> (String, bool) {
    let kind = rng
        .choice([LOOKS, LOOKS, LOOKS, CHANGES, MOVES, MOVES])
        .unwrap();
    let mut line = pick(rng, kind).to_owned();
    while line.contains('?') {
        line = line.replacen('?', pick(rng, OPERANDS), 1);
    }
    (line, kind == LOOKS)
}

/// An editor's request, and whether it only looks.
fn request(rng: &mut Rng, program: &Path) -> (&'static str, Value, bool) {
    const LOOKS: &str = "stackTrace|scopes|variables|evaluate|readMemory|disassemble|setBreakpoints|\
        setFunctionBreakpoints|dataBreakpointInfo";
    const OTHERS: &str = "continue|next|stepIn|stepOut|stepBack|reverseContinue|setExpression";
    if rng.u8(..4) == 0 {
        let (line, looks) = command(rng);
        return (
            "evaluate",
            json!({"expression": line, "context": "repl"}),
            looks,
        );
    }
    let arguments = json!({
        "frameId": 1, "variablesReference": rng.u8(1..7), "count": 9, "instructionCount": 9,
        "memoryReference": rng.u16(..).to_string(), "source": {"path": program},
        "expression": pick(rng, OPERANDS), "name": pick(rng, OPERANDS), "value": pick(rng, OPERANDS),
        "granularity": pick(rng, "line|instruction"),
        "breakpoints": [{"line": rng.u8(1..9), "name": pick(rng, OPERANDS)}],
    });
    let looks = rng.u8(..3) > 0;
    (
        pick(rng, if looks { LOOKS } else { OTHERS }),
        arguments,
        looks,
    )
}

fn moment(rng: &mut Rng) -> Duration {
    Duration::from_micros(rng.u64(..20_000))
}

/// Runs `play` for each seed, and fails with the commands so far if it panics or does not end.
fn for_each_seed(play: fn(&mut Rng, &Path, Session, Debugger, &dyn Fn(String))) {
    for seed in 0..SEEDS {
        let (bench, name) = match seed % 4 {
            0 => (Bench::new(BASIC, false), "test.bas"),
            1 => (game(false), "test.bas"),
            2 => (sums(false), "test.bas"),
            _ => (vars(false), "vars.p"),
        };
        let (program, (sender, commands)) = (bench.folder.path(name), mpsc::channel());
        let player = thread::spawn(move || {
            // No command is to end only because its time is up.
            let options = Options::default().timeout_seconds(u32::MAX);
            let source = Source::open(&program, &options).unwrap();
            let mut emulator = Emulator::launch(Some(source.into()), &options).unwrap();
            let info = toolchain::load(&mut emulator, Some(&program), &[]).unwrap();
            let mut debugger = Debugger::new(&emulator, info, false);
            let mut session = Session::new(emulator);
            while debugger.is_running() {
                run_a_frame(&mut debugger, &mut session);
            }
            let log = |text| sender.send(text).unwrap();
            play(&mut Rng::with_seed(seed), &program, session, debugger, &log);
        });
        let given = Vec::from_iter(std::iter::from_fn(|| commands.recv_timeout(PATIENCE).ok()));
        let has_hung = commands.try_recv() == Err(mpsc::TryRecvError::Empty);
        assert!(
            !has_hung && player.join().is_ok(),
            "seed {seed}: {given:#?}"
        );
        assert_eq!(given.len(), COMMANDS_PER_SEED);
    }
}

fn run_a_frame(debugger: &mut Debugger, session: &mut Session) {
    let end = session.emulator.t_states() + session.emulator.frame_t_states();
    debugger.advance(session, end);
}

#[test]
fn at_the_prompt() {
    for_each_seed(|rng, _, mut session, debugger, log| {
        let mut console = Console::new(debugger);
        for _ in 0..COMMANDS_PER_SEED {
            let (line, looks) = command(rng);
            log(line.clone());
            let before = session.emulator.save_state();
            let (ctrl_c, moment) = (Arc::clone(&console.debugger.pause_request), moment(rng));
            ctrl_c.store(false, Ordering::Relaxed);
            let finger = thread::spawn(move || {
                thread::sleep(moment);
                ctrl_c.store(true, Ordering::Relaxed);
            });
            let is_refused = console.execute(&mut session, &line).unwrap().is_err();
            while console.debugger.is_running() {
                run_a_frame(&mut console.debugger, &mut session);
            }
            console.take_pause(&session.emulator);
            finger.join().unwrap();
            assert!(!(looks || is_refused) || session.emulator.save_state() == before);
        }
    });
}

#[derive(Clone, Default)]
struct Transcript(Arc<Mutex<String>>);

impl Write for Transcript {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        *self.0.lock().unwrap() += &String::from_utf8_lossy(bytes);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

#[test]
fn from_an_editor() {
    for_each_seed(|rng, program, mut session, debugger, log| {
        let ((input, mut editor), transcript) = (io::pipe().unwrap(), Transcript::default());
        let launch = framed(0, "launch", &json!({"stopOnEntry": true}));
        let done = framed(0, "configurationDone", &json!({}));
        editor.write_all((launch + &done).as_bytes()).unwrap();
        let mut client = Client::connect(input, transcript.clone());
        let (launch, listings) = (
            client.await_launch().unwrap(),
            program.with_file_name("listings"),
        );
        let mut adapter = Adapter::new(client, &launch, debugger, TapeListings(listings));
        for seq in 1..=COMMANDS_PER_SEED {
            let (name, arguments, looks) = request(rng, program);
            log(format!("{name} {arguments}"));
            let before = session.emulator.save_state();
            editor
                .write_all(framed(seq, name, &arguments).as_bytes())
                .unwrap();
            let (mut finger, moment) = (editor.try_clone().unwrap(), moment(rng));
            thread::spawn(move || {
                thread::sleep(moment);
                finger.write_all(framed(seq, "pause", &json!({})).as_bytes())
            });
            let answers = || {
                transcript
                    .0
                    .lock()
                    .unwrap()
                    .matches(&format!("\"request_seq\":{seq},"))
                    .count()
            };
            loop {
                adapter.serve(&mut session, Duration::from_millis(1));
                let debugger = &mut adapter.console.debugger;
                if answers() == 2 && !debugger.is_running() && !debugger.has_pause() {
                    break;
                }
                run_a_frame(debugger, &mut session);
            }
            assert!(!looks || session.emulator.save_state() == before);
        }
    });
}
