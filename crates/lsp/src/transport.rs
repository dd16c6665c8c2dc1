//! Reading messages. `lsp-server`'s own reader ends the connection at a malformed one, and trusts
//! any length, where an editor should get an error and be served on.

use std::io::{self, BufRead, Read, Write};

use lsp_server::{ErrorCode, Message};
use serde_json::{Value, json};

/// Room for the largest listing with every character escaped.
const MAX_BODY: u64 = 8 * zeddy_basic::listing::MAX_SIZE as u64;
const MAX_HEADER: u64 = 4096;
const LENGTH: &str = "content-length:";

/// What came in place of a message.
pub(crate) struct Malformed {
    id: Value,
    code: ErrorCode,
    message: String,
}

impl Malformed {
    fn unreadable(message: impl ToString) -> Self {
        Self {
            id: Value::Null,
            code: ErrorCode::ParseError,
            message: message.to_string(),
        }
    }

    /// A response whose id may be null, which `lsp-server` has no type for.
    pub(crate) fn answer(&self, output: &mut impl Write) -> io::Result<()> {
        let error = json!({ "code": self.code as i32, "message": self.message });
        let body = json!({ "jsonrpc": "2.0", "id": self.id, "error": error }).to_string();
        write!(output, "Content-Length: {}\r\n\r\n{body}", body.len())?;
        output.flush()
    }
}

/// The next message, or None at the end of the input.
pub(crate) fn read(input: &mut impl BufRead) -> io::Result<Option<Result<Message, Malformed>>> {
    let mut length = None;
    loop {
        let mut header = Vec::new();
        if (input.by_ref().take(MAX_HEADER)).read_until(b'\n', &mut header)? == 0 {
            return Ok(None);
        }
        let header = String::from_utf8_lossy(&header).to_ascii_lowercase();
        // What is left of a message with no length comes before the next one's header.
        match header.rsplit_once(LENGTH) {
            Some((_, value)) => length = value.trim().parse().ok(),
            None if header.trim().is_empty() => break,
            None => {}
        }
    }
    let Some(length) = length.filter(|&length| length <= MAX_BODY) else {
        let problem = format!("a message needs a Content-Length of at most {MAX_BODY}");
        return Ok(Some(Err(Malformed::unreadable(problem))));
    };
    let mut body = Vec::new();
    input.take(length).read_to_end(&mut body)?;
    Ok(Some(parse(&body)))
}

fn parse(body: &[u8]) -> Result<Message, Malformed> {
    let value: Value = serde_json::from_slice(body).map_err(Malformed::unreadable)?;
    let id = value.get("id").cloned();
    match serde_json::from_value(value) {
        Ok(Message::Notification(_)) if id.is_some() => None,
        message => message.ok(),
    }
    .ok_or_else(|| Malformed {
        id: id.filter(|id| id.is_string() || id.is_number()).into(),
        code: ErrorCode::InvalidRequest,
        message: "a request needs a method, and an id that is a number or a string".to_owned(),
    })
}
