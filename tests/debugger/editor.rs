//! An editor that talks to a real `zeddy dap`.

use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Child, Stdio};
use std::sync::mpsc::{self, Receiver};

use serde_json::{Value, json};
use zeddy_test_support::{Folder, PATIENCE};

pub(crate) fn framed(seq: usize, command: &str, arguments: &Value) -> String {
    let body = json!({"seq": seq, "type": "request", "command": command, "arguments": arguments});
    format!("Content-Length: {}\r\n\r\n{body}", body.to_string().len())
}

fn read_message(input: &mut impl BufRead) -> Option<Value> {
    let mut lines = input.lines();
    let header = lines.next()?.ok()?;
    lines.next()?.ok()?;
    let mut body = vec![0; header.split_once(": ")?.1.parse().ok()?];
    input.read_exact(&mut body).ok()?;
    serde_json::from_slice(&body).ok()
}

pub(crate) struct Editor {
    adapter: Child,
    messages: Receiver<Value>,
    /// Those that have come and have not been asked for.
    pub unread: Vec<Value>,
    sent: usize,
}

impl Editor {
    /// Launches a program with no window, and returns once it can take breakpoints.
    pub(crate) fn launch(folder: &Folder, program: &Path, mut launch: Value) -> Self {
        let mut command = folder.command(&["dap"]);
        let mut adapter = command
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let (sender, messages) = mpsc::channel();
        let mut output = BufReader::new(adapter.stdout.take().unwrap());
        std::thread::spawn(move || {
            std::iter::from_fn(|| read_message(&mut output)).try_for_each(|it| sender.send(it))
        });
        let mut editor = Self {
            adapter,
            messages,
            unread: Vec::new(),
            sent: 0,
        };
        (launch["program"], launch["headless"]) = (json!(program), true.into());
        editor.ask("launch", launch);
        editor.event("initialized");
        editor
    }

    /// Sends a request, and gives the body of the response, which must be a success.
    #[track_caller]
    pub(crate) fn ask(&mut self, command: &str, arguments: Value) -> Value {
        self.sent += 1;
        let (seq, input) = (self.sent, self.adapter.stdin.as_mut().unwrap());
        input
            .write_all(framed(seq, command, &arguments).as_bytes())
            .unwrap();
        let response = self.take(|it| it["request_seq"] == seq);
        assert_eq!(response["success"], true, "{response}");
        response["body"].clone()
    }

    pub(crate) fn event(&mut self, name: &str) -> Value {
        self.take(|it| it["event"] == name)["body"].clone()
    }

    /// Whether the breakpoint could be set.
    pub(crate) fn break_at(&mut self, path: &Path, point: Value) -> bool {
        let arguments = json!({"source": {"path": path}, "breakpoints": [point]});
        self.ask("setBreakpoints", arguments)["breakpoints"][0]["verified"] == true
    }

    /// Waits for the next stop, and gives the innermost frame.
    pub(crate) fn stop(&mut self) -> Value {
        self.event("stopped");
        self.ask("stackTrace", json!({}))["stackFrames"][0].clone()
    }

    pub(crate) fn type_in_console(&mut self, line: &str) -> String {
        let answer = self.ask("evaluate", json!({"expression": line, "context": "repl"}));
        answer["result"].as_str().unwrap().into()
    }

    fn take(&mut self, is_wanted: impl Fn(&Value) -> bool) -> Value {
        loop {
            if let Some(place) = self.unread.iter().position(&is_wanted) {
                return self.unread.remove(place);
            }
            let message = self.messages.recv_timeout(PATIENCE);
            let message = message.unwrap_or_else(|_| panic!("only these came: {:?}", self.unread));
            self.unread.push(message);
        }
    }
}

impl Drop for Editor {
    fn drop(&mut self) {
        let _ = self.adapter.kill();
        let _ = self.adapter.wait();
    }
}
