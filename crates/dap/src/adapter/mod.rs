//! One debugging session with an editor: taking its requests, and telling it of each pause.

mod breakpoints;
mod memory;
mod variables;

use std::collections::{BTreeMap, VecDeque};
use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::sync::mpsc::RecvTimeoutError;
use std::time::Duration;

use serde_json::{Value, json};
use zeddy_debug::console::{Console, describe};
use zeddy_debug::{Command, Debugger, Pause, Scope, StackFrame, StopReason, Until, stacks};
use zeddy_session::files::Files;
use zeddy_session::{Emulator, End, Listing, Session};

use crate::client::{Client, Reply, Request};
use crate::listing::TapeListings;
use crate::paths::EditorPaths;
use crate::remedies::as_launch_key;

/// The machine is the only one.
const THREAD: u32 = 1;
/// That of `zeddy run` for an error report.
const ERROR_REPORT_STATUS: u8 = 3;
const FAILURE_STATUS: u8 = 1;
/// Runaway recursion makes far more, which no one would scroll through.
const MAX_FRAMES: usize = 200;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    /// Breakpoints can't be placed until the program is in memory.
    Loading,
    Loaded,
    /// With the status that `zeddy run` would give.
    Ended(u8),
}

pub struct Adapter {
    pub console: Console,
    pub client: Client,
    stage: Stage,
    stops_on_entry: bool,
    /// The editor has asked for a plain run, which stops at nothing.
    is_plain_run: bool,
    /// The pause at the program's first line, until the editor has set its breakpoints.
    entry: Option<Pause>,
    /// Where BASIC's lines are shown.
    listing: Listing,
    tape_listings: TapeListings,
    paths: EditorPaths,
    /// Each request sets all the breakpoints of its kind, or of its file.
    breakpoints: BTreeMap<String, Vec<u32>>,
    /// Those of this pause. Each one's id is its place, from 1.
    frames: Vec<StackFrame>,
    containers: Vec<variables::Container>,
    /// Those that came while the program was loading.
    early_requests: VecDeque<Request>,
    /// It is answered once the run's files have been written.
    last_request: Option<Request>,
}

impl Adapter {
    /// Answers `launch`, for which `debugger` has been made.
    pub fn new(
        mut client: Client,
        launch: &Request,
        mut debugger: Debugger,
        tape_listings: TapeListings,
    ) -> Self {
        client.respond(launch, Ok(Value::Null));
        debugger.waiting_interruptions = Arc::clone(&client.waiting_interruptions);
        let mut paths = EditorPaths::default();
        for key in ["program", "cwd"] {
            paths.learn(launch.arguments[key].as_str().unwrap_or_default().as_ref());
        }
        Self {
            console: Console::new(debugger),
            is_plain_run: launch.arguments["noDebug"] == true,
            tape_listings,
            paths,
            client,
            stage: Stage::Loading,
            stops_on_entry: launch.arguments["stopOnEntry"] == true
                && launch.arguments["noDebug"] != true,
            entry: None,
            listing: Listing::default(),
            breakpoints: BTreeMap::new(),
            frames: Vec::new(),
            containers: Vec::new(),
            early_requests: VecDeque::new(),
            last_request: None,
        }
    }

    /// Answers the requests that have come, and waits a while for one if the program is paused.
    /// Returns false once the program has ended or the editor has left.
    pub fn serve(&mut self, session: &mut Session, mut wait: Duration) -> bool {
        if self.console.debugger.is_running() || self.console.debugger.has_pause() {
            wait = Duration::ZERO;
        }
        loop {
            let early = self
                .early_requests
                .pop_front_if(|_| self.stage != Stage::Loading);
            let request =
                match early.map_or_else(|| self.client.receive(std::mem::take(&mut wait)), Ok) {
                    Ok(request) => Some(request),
                    Err(RecvTimeoutError::Timeout) => None,
                    Err(RecvTimeoutError::Disconnected) => return false,
                };
            match request {
                Some(request) if ["disconnect", "terminate"].contains(&&*request.command) => {
                    self.last_request = Some(request);
                    return false;
                }
                Some(request) if self.stage == Stage::Loading => {
                    self.early_requests.push_back(request)
                }
                // The machine may have stopped for it already, but the response must come first.
                Some(request) if request.command == "pause" => {
                    self.console
                        .debugger
                        .pause_request
                        .store(self.console.debugger.is_running(), Ordering::Relaxed);
                    self.client.respond(&request, Ok(Value::Null));
                }
                Some(request) => {
                    self.announce(session);
                    self.handle(session, &request);
                }
                None => {
                    self.announce(session);
                    return !matches!(self.stage, Stage::Ended(_));
                }
            }
        }
    }

    /// Tells the editor that the run is over, and waits for it to leave, or until `gives_up`.
    pub fn finish(mut self, status: u8, gives_up: impl Fn() -> bool) {
        let status = match self.stage {
            Stage::Ended(programs) if status == 0 => programs,
            _ => status,
        };
        for request in std::mem::take(&mut self.early_requests) {
            self.client
                .respond(&request, Err("the program has ended".into()));
        }
        let last_request = self.last_request.take();
        last_request
            .iter()
            .for_each(|request| self.client.respond(request, Ok(Value::Null)));
        self.client.event("exited", json!({"exitCode": status}));
        self.client.event("terminated", json!({}));
        let mut has_left = last_request.is_some_and(|request| request.command == "disconnect");
        while !has_left && !gives_up() {
            match self.client.receive(Duration::from_millis(50)) {
                Ok(request) => {
                    has_left = request.command == "disconnect";
                    let reply = match &*request.command {
                        "disconnect" | "terminate" => Ok(Value::Null),
                        "threads" => Ok(json!({"threads": []})),
                        _ => Err("the program has ended".into()),
                    };
                    self.client.respond(&request, reply);
                }
                Err(error) => has_left = error == RecvTimeoutError::Disconnected,
            }
        }
    }

    fn handle(&mut self, session: &mut Session, request: &Request) {
        if let Some(command) = self.motion(&session.emulator, request) {
            // A long way back is not to hold the response up.
            self.client
                .respond(request, Ok(json!({"allThreadsContinued": true})));
            return self.resume(session, command);
        }
        if request.command == "evaluate" && self.take_console_command(session, request) {
            return;
        }
        let emulator = &mut session.emulator;
        let reply = match &*request.command {
            "configurationDone" => {
                self.client.respond(request, Ok(Value::Null));
                return self.begin(session);
            }
            "threads" => Ok(json!({"threads": [{"id": THREAD, "name": "ZX81"}]})),
            "stackTrace" => self.stack_trace(emulator, request),
            "source" => Err("every source is a file, which the editor can read".into()),
            "scopes" => self.scopes(emulator, request),
            "variables" => self.variables(emulator, request),
            "evaluate" => self.evaluate(emulator, request),
            "setVariable" => self.set_variable(session, request),
            "setExpression" => self.set_expression(session, request),
            "setBreakpoints" => self.set_source_breakpoints(emulator, request),
            "setFunctionBreakpoints" => self.set_function_breakpoints(emulator, request),
            "setInstructionBreakpoints" => self.set_instruction_breakpoints(emulator, request),
            "setDataBreakpoints" => self.set_data_breakpoints(emulator, request),
            "setExceptionBreakpoints" => Ok(json!({})),
            "dataBreakpointInfo" => self.data_breakpoint_info(emulator, request),
            "readMemory" => memory::read(emulator, request),
            "writeMemory" => memory::write(emulator, request),
            "disassemble" => self.disassemble(emulator, request),
            "initialize" | "launch" => Err("a program has been launched already".into()),
            command => Err(format!("zeddy does not know the request `{command}`")),
        };
        self.client.respond(request, reply);
    }

    /// Answers what was typed in the editor's console, if it is one of the prompt's commands.
    fn take_console_command(&mut self, session: &mut Session, request: &Request) -> bool {
        let line = request.arguments["expression"].as_str().unwrap_or_default();
        let is_command = request.arguments["context"] == "repl"
            && (self.scope(&session.emulator, request)).is_ok_and(|scope| {
                self.console
                    .is_command(session.emulator.machine(), line, scope)
            });
        if !is_command {
            return false;
        }
        let was_running = self.console.debugger.is_running();
        let answer = self.console.execute(session, line);
        let quits = answer.is_none();
        let answer = answer.unwrap_or(Ok(String::new()));
        let result = |text: String| json!({"result": text.trim_end(), "variablesReference": 0});
        self.client.respond(request, answer.map(result));
        // The editor is not to show as set what `delete` has removed.
        for numbers in self.breakpoints.values_mut() {
            let is_gone =
                |number: &mut u32| !self.console.debugger.breakpoints().contains_key(number);
            for id in numbers.extract_if(.., is_gone) {
                let breakpoint = json!({"id": id, "verified": false});
                self.client.event(
                    "breakpoint",
                    json!({"reason": "removed", "breakpoint": breakpoint}),
                );
            }
        }
        if quits {
            self.end(&session.emulator);
        } else if !was_running
            && (self.console.debugger.is_running() || self.console.debugger.has_pause())
        {
            (self.frames, self.containers) = Default::default();
            self.client.event(
                "continued",
                json!({"threadId": THREAD, "allThreadsContinued": true}),
            );
        }
        true
    }

    /// The command for a request that moves the machine.
    fn motion(&self, emulator: &Emulator, request: &Request) -> Option<Command> {
        let machine = emulator.machine();
        let has_no_lines =
            stacks::is_in_code(machine) && self.console.debugger.info.source_map.is_empty();
        let by_instruction = request.arguments["granularity"] == "instruction" || has_no_lines;
        let step = |line, instruction| if by_instruction { instruction } else { line };
        let is_outermost =
            !stacks::is_in_code(machine) && stacks::gosubs(machine.memory()).is_empty();
        Some(match &*request.command {
            "continue" => Command::Forward(Until::Breakpoint, 1),
            "stepIn" => Command::Forward(step(Until::Line, Until::Instruction), 1),
            "next" => Command::Forward(step(Until::LineOverCall, Until::InstructionOverCall), 1),
            "stepOut" if is_outermost && !by_instruction => Command::Forward(Until::Breakpoint, 1),
            "stepOut" => Command::Forward(step(Until::Return, Until::InstructionAfterReturn), 1),
            "stepBack" => Command::Backward(step(Until::LineOverCall, Until::Instruction), 1),
            "reverseContinue" => Command::Backward(Until::Breakpoint, 1),
            _ => return None,
        })
    }

    fn resume(&mut self, session: &mut Session, command: Command) {
        (self.frames, self.containers) = Default::default();
        if let Err(problem) = self.console.debugger.execute(session, command) {
            self.stopped("step", &[], &problem);
        }
    }

    /// The editor has set its breakpoints, and one may be on the line that the program is at.
    fn begin(&mut self, session: &mut Session) {
        let Some(mut pause) = self.entry.take() else {
            return;
        };
        pause
            .reasons
            .retain(|reason| *reason != StopReason::Arrived);
        pause.reasons.extend(
            self.console
                .debugger
                .reasons_here(session.emulator.machine()),
        );
        match &pause.reasons[..] {
            [] | [StopReason::Waiting] if self.stops_on_entry => self.stopped("entry", &[], ""),
            [] => self.resume(session, Command::Forward(Until::Breakpoint, 1)),
            _ => self.announce_pause(session, &pause),
        }
    }

    /// Tells the editor whatever has happened.
    fn announce(&mut self, session: &mut Session) {
        self.console
            .debugger
            .take_messages()
            .iter()
            .for_each(|text| self.client.say(text));
        match self.console.debugger.take_pause() {
            Some(pause) if self.stage == Stage::Loading => {
                (self.stage, self.entry) = (Stage::Loaded, Some(pause));
                self.find_listing(&session.emulator);
                self.client.event("initialized", json!({}));
            }
            Some(pause) => self.announce_pause(session, &pause),
            None => {}
        }
    }

    /// A listing in an archive is no file that an editor could open.
    fn find_listing(&mut self, emulator: &Emulator) {
        let info = &self.console.debugger.info;
        let is_file = |it: &Listing| {
            let extension = it.path.extension().unwrap_or_default();
            Files::disk().is_file(&it.path) && !extension.eq_ignore_ascii_case("zip")
        };
        let own = info.symbols.listing.clone().filter(is_file);
        match own.map_or_else(|| self.tape_listings.write(emulator), Ok) {
            Ok(listing) => self.listing = listing,
            Err(error) => {
                let notice = error
                    .notice()
                    .clone()
                    .after("the tape's BASIC can't be shown: ");
                return self.client.say(&notice.worded(as_launch_key));
            }
        }
        // Whoever has launched a listing, or has machine code's source, has what they want open.
        let launched = emulator.source().and_then(|source| source.path.as_ref());
        if launched != Some(&self.listing.path) && info.source_map.is_empty() && !self.is_plain_run
        {
            let source = self.paths.source(&self.listing.path);
            self.client
                .event("loadedSource", json!({"reason": "new", "source": source}));
        }
    }

    fn announce_pause(&mut self, session: &mut Session, pause: &Pause) {
        let machine = session.emulator.machine();
        let words = pause
            .reasons
            .iter()
            .filter_map(|reason| describe(reason, &session.emulator, &self.console.debugger));
        let words = Vec::from_iter(words).join("\n");
        let points: Vec<u32> = pause
            .reasons
            .iter()
            .filter_map(StopReason::breakpoint)
            .collect();
        let is_over = |reason: &StopReason| matches!(reason, StopReason::Report(report) if !report.is_error() || self.is_plain_run);
        let name = match pause.reasons.first() {
            _ if session.end() == Some(End::Complete) => return self.end(&session.emulator),
            Some(reason) if is_over(reason) => {
                // The screen is yet to show the report, and a window goes on to the K cursor.
                self.client.say(&words);
                return self.resume(session, Command::Forward(Until::Breakpoint, 1));
            }
            Some(StopReason::Waiting) if !stacks::is_at_input(machine) => {
                return self.end(&session.emulator);
            }
            Some(StopReason::Failed(_) | StopReason::Waiting) if self.is_plain_run => {
                self.client.say(&words);
                if self.console.debugger.has_window {
                    return self.resume(session, Command::Forward(Until::Breakpoint, 1));
                }
                self.end(&session.emulator);
                if pause.reasons != [StopReason::Waiting] {
                    self.stage = Stage::Ended(FAILURE_STATUS);
                }
                return;
            }
            Some(StopReason::Report(_) | StopReason::Failed(_)) => "exception",
            Some(StopReason::Breakpoint(number)) => self.breakpoint_kind(*number),
            Some(StopReason::BadCondition { .. }) => "breakpoint",
            Some(StopReason::Changed { .. } | StopReason::Accessed { .. }) => "data breakpoint",
            Some(StopReason::Paused | StopReason::Waiting) => "pause",
            Some(StopReason::StartOfHistory) => "entry",
            Some(StopReason::Arrived) | None => "step",
        };
        let is_plain = |it: &StopReason| {
            matches!(
                it,
                StopReason::Arrived | StopReason::Paused | StopReason::Breakpoint(_)
            )
        };
        self.stopped(
            name,
            &points,
            if pause.reasons.iter().all(is_plain) {
                ""
            } else {
                &words
            },
        );
    }

    fn stopped(&mut self, reason: &str, points: &[u32], words: &str) {
        (self.frames, self.containers) = Default::default();
        let mut body = json!({"reason": reason, "threadId": THREAD, "allThreadsStopped": true, "hitBreakpointIds": points});
        if !words.is_empty() {
            (body["text"], body["description"]) = (words.into(), words.into());
            self.client.say(words);
        }
        self.client.event("stopped", body);
    }

    fn end(&mut self, emulator: &Emulator) {
        let screen = emulator.screen().join("\n") + "\n";
        self.client
            .event("output", json!({"category": "stdout", "output": screen}));
        let has_failed = emulator.report().is_some_and(|report| report.is_error());
        self.stage = Stage::Ended(if has_failed { ERROR_REPORT_STATUS } else { 0 });
    }

    fn stack_trace(&mut self, emulator: &Emulator, request: &Request) -> Reply {
        self.frames = self.console.debugger.backtrace(emulator);
        self.frames.truncate(MAX_FRAMES);
        let first = request.optional("startFrame")?.unwrap_or(0);
        let count = request
            .optional("levels")?
            .filter(|&count| count > 0)
            .unwrap_or(usize::MAX);
        let frames = (1..).zip(&self.frames).skip(first).take(count).map(|(id, frame)| {
            let (mut json, place) = match *frame {
                StackFrame::Basic(line) => {
                    let name = self.console.debugger.info.basic_line(&emulator.machine().basic_memory(), line);
                    let row = self.listing.lines.rows.get(&line);
                    (json!({"name": name.trim()}), row.map(|&row| (self.paths.source(&self.listing.path), row as u32)))
                }
                StackFrame::Code { address, entry, is_display } => {
                    let info = &self.console.debugger.info;
                    let name = info.routine_at(address, entry).or(info.label(address)).unwrap_or(format!("${address:04X}"));
                    let hint = if is_display { "subtle" } else { "normal" };
                    let json = json!({"name": name, "presentationHint": hint, "instructionPointerReference": memory::reference(address)});
                    (json, self.place_of(address))
                }
            };
            (json["id"], json["line"], json["column"]) = (id.into(), 0.into(), 0.into());
            if let Some((source, line)) = place {
                (json["source"], json["line"]) = (source, self.client_line(line).into());
                json["column"] = self.client.first_column.into();
            }
            json
        });
        Ok(json!({"stackFrames": Vec::from_iter(frames), "totalFrames": self.frames.len()}))
    }

    /// The source and the line, from 1, of an instruction.
    fn place_of(&self, address: u16) -> Option<(Value, u32)> {
        let source_map = &self.console.debugger.info.source_map;
        let line = source_map.line_at(address)?;
        Some((
            self.paths.source(&source_map.file(line.file).path),
            line.number,
        ))
    }

    fn client_line(&self, line: u32) -> u32 {
        line.saturating_sub(1) + self.client.first_line
    }

    /// Where the expressions of the request's frame stand, or else those of the innermost.
    fn scope(&self, emulator: &Emulator, request: &Request) -> Result<Scope, String> {
        let place = request
            .optional::<usize>("frameId")?
            .unwrap_or(1)
            .saturating_sub(1);
        let addresses = self
            .frames
            .iter()
            .take(place + 1)
            .filter_map(|frame| match *frame {
                StackFrame::Code { address, .. } => Some(address),
                StackFrame::Basic(_) => None,
            });
        let addresses: Vec<u16> = addresses.collect();
        Ok(match addresses.split_last() {
            Some((&pc, inner)) if place < addresses.len() => {
                self.console.debugger.info.outer_scope(pc, inner)
            }
            _ => Scope::at(emulator.machine().cpu().pc),
        })
    }
}
