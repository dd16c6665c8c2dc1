//! The connection to an editor: JSON messages, each after a `Content-Length` header.

use std::io::{self, BufRead, Read, Write};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::Duration;

use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

const LENGTH_HEADER: &str = "content-length:";
const MAX_HEADER_BYTES: u64 = 1 << 16;
const MAX_MESSAGE_BYTES: usize = 16 << 20;

/// A response's body, or why the request failed.
pub(crate) type Reply = Result<Value, String>;

#[derive(Debug, Default, Deserialize)]
pub struct Request {
    seq: i64,
    pub command: String,
    #[serde(default)]
    pub arguments: Value,
}

impl Request {
    fn interrupts(&self) -> bool {
        ["pause", "disconnect", "terminate"].contains(&&*self.command)
    }

    pub fn required<T: DeserializeOwned>(&self, name: &str) -> Result<T, String> {
        self.optional(name)?
            .ok_or_else(|| format!("`{}` needs `{name}`", self.command))
    }

    pub fn optional<T: DeserializeOwned>(&self, name: &str) -> Result<Option<T>, String> {
        Option::deserialize(&self.arguments[name])
            .map_err(|error| format!("`{name}` is wrong: {error}"))
    }
}

pub struct Client {
    /// A message that is no request comes with as much as is needed to refuse it.
    requests: Receiver<Result<Request, (Request, String)>>,
    output: Box<dyn Write>,
    messages_sent: i64,
    /// The requests to pause or to end that have come and have yet to be received. The end of the
    /// input counts as one.
    pub(crate) waiting_interruptions: Arc<AtomicUsize>,
    /// What the client calls the first line, and the first column.
    pub(crate) first_line: u32,
    pub(crate) first_column: u32,
}

impl Client {
    /// Requests are read on a thread of their own, so that the machine runs meanwhile.
    pub fn connect(input: impl Read + Send + 'static, output: impl Write + 'static) -> Self {
        let (sender, requests) = mpsc::channel();
        let waiting_interruptions = Arc::<AtomicUsize>::default();
        let waiting = Arc::clone(&waiting_interruptions);
        std::thread::spawn(move || {
            let mut input = io::BufReader::new(input);
            while let Ok(body) = read_message(&mut input) {
                let request = body
                    .map_err(|problem| (Request::default(), problem))
                    .and_then(|body| parse(&body));
                if request.as_ref().is_ok_and(Request::interrupts) {
                    waiting.fetch_add(1, Ordering::Relaxed);
                }
                if sender.send(request).is_err() {
                    return;
                }
            }
            waiting.fetch_add(1, Ordering::Relaxed);
        });
        Self {
            requests,
            output: Box::new(output),
            messages_sent: 0,
            waiting_interruptions,
            first_line: 1,
            first_column: 1,
        }
    }

    /// Waits so long for a request. Malformed ones are refused here.
    pub fn receive(&mut self, wait: Duration) -> Result<Request, RecvTimeoutError> {
        loop {
            match self.requests.recv_timeout(wait)? {
                Ok(request) => {
                    let taken = usize::from(request.interrupts());
                    self.waiting_interruptions
                        .fetch_sub(taken, Ordering::Relaxed);
                    return Ok(request);
                }
                Err((request, problem)) => self.respond(&request, Err(problem)),
            }
        }
    }

    /// Answers requests until one is to launch a program. Nothing if the client leaves first.
    pub fn await_launch(&mut self) -> Option<Request> {
        loop {
            let request = self.receive(Duration::MAX).ok()?;
            let reply = match &*request.command {
                "launch" => return Some(request),
                "initialize" => {
                    let first = |name| u32::from(request.arguments[name] != false);
                    (self.first_line, self.first_column) =
                        (first("linesStartAt1"), first("columnsStartAt1"));
                    Ok(capabilities())
                }
                "disconnect" => Ok(Value::Null),
                command => Err(format!("`{command}` is not known, or must follow `launch`")),
            };
            self.respond(&request, reply);
            if request.command == "disconnect" {
                return None;
            }
        }
    }

    pub fn respond(&mut self, request: &Request, reply: Reply) {
        let mut response = json!({"type": "response", "request_seq": request.seq, "command": request.command, "success": reply.is_ok()});
        match reply {
            Ok(Value::Null) => {}
            Ok(body) => response["body"] = body,
            Err(problem) => {
                // The text goes in as a variable, since braces in a format would be taken for one.
                let is_shown = request.command == "launch";
                let error = json!({"id": 1, "format": "{_text}", "variables": {"_text": problem}, "showUser": is_shown});
                (response["message"], response["body"]) = (problem.into(), json!({"error": error}));
            }
        }
        self.send(response);
    }

    pub fn event(&mut self, name: &str, body: Value) {
        self.send(json!({"type": "event", "event": name, "body": body}));
    }

    /// Shows a line in the editor's debug console.
    pub fn say(&mut self, text: &str) {
        self.event(
            "output",
            json!({"category": "console", "output": format!("{text}\n")}),
        );
    }

    fn send(&mut self, mut message: Value) {
        self.messages_sent += 1;
        message["seq"] = self.messages_sent.into();
        let body = message.to_string();
        let framed = format!("Content-Length: {}\r\n\r\n{body}", body.len());
        // A client that has gone has closed the input too, and that ends the adapter.
        let _ = self
            .output
            .write_all(framed.as_bytes())
            .and_then(|()| self.output.flush());
    }
}

/// Anything before a length is passed over, so one bad message does not spoil the next.
fn read_message(input: &mut impl BufRead) -> io::Result<Result<Vec<u8>, String>> {
    let (mut length, mut has_header) = (None, false);
    loop {
        let mut line = Vec::new();
        if input.take(MAX_HEADER_BYTES).read_until(b'\n', &mut line)? == 0 {
            return Err(io::ErrorKind::UnexpectedEof.into());
        }
        let line = String::from_utf8_lossy(&line).trim().to_lowercase();
        if let Some((_, number)) = line.rsplit_once(LENGTH_HEADER) {
            length = number
                .trim()
                .parse()
                .ok()
                .filter(|&length| length <= MAX_MESSAGE_BYTES);
        }
        if line.is_empty() && has_header {
            break;
        }
        has_header |= !line.is_empty();
    }
    let Some(length) = length else {
        return Ok(Err(format!(
            "a message needs a Content-Length header, of at most {MAX_MESSAGE_BYTES}"
        )));
    };
    let mut body = vec![0; length];
    input.read_exact(&mut body).map(|()| Ok(body))
}

fn parse(body: &[u8]) -> Result<Request, (Request, String)> {
    let message: Value = serde_json::from_slice(body).map_err(|error| {
        (
            Request::default(),
            format!("the message is not JSON: {error}"),
        )
    })?;
    Request::deserialize(&message).map_err(|error| {
        let (seq, command) = (message["seq"].as_i64(), message["command"].as_str());
        let request = Request {
            seq: seq.unwrap_or(0),
            command: command.unwrap_or("").into(),
            ..Request::default()
        };
        (request, format!("the message is not a request: {error}"))
    })
}

fn capabilities() -> Value {
    let supported = [
        "ConditionalBreakpoints",
        "ConfigurationDoneRequest",
        "DataBreakpointBytes",
        "DataBreakpoints",
        "DisassembleRequest",
        "EvaluateForHovers",
        "FunctionBreakpoints",
        "HitConditionalBreakpoints",
        "InstructionBreakpoints",
        "LogPoints",
        "ReadMemoryRequest",
        "SetExpression",
        "SetVariable",
        "StepBack",
        "SteppingGranularity",
        "TerminateRequest",
        "WriteMemoryRequest",
    ];
    supported
        .into_iter()
        .map(|name| (format!("supports{name}"), true))
        .collect()
}
