//! All that crosses between the script and the module. A message is JSON, with any bytes beside it.
//!
//! The script writes a message where [`inbox`] says, and calls `handle`. The module sends its own
//! by [`ask`], and finds the answer in the inbox. `site/module.js` is the other end.

#![allow(
    unsafe_code,
    reason = "to name imports and exports; no pointer is followed here"
)]

use std::cell::RefCell;
use std::time::Duration;

use serde_json::Value;

thread_local! {
    static INBOX: RefCell<Vec<u8>> = const { RefCell::new(Vec::new()) };

}

#[link(wasm_import_module = "page")]
unsafe extern "C" {
    /// Returns the length of the answer's JSON.
    safe fn send(json: *const u8, json_length: usize, bytes: *const u8, length: usize) -> usize;
    safe fn milliseconds() -> f64;
}

/// Makes room for a message: its bytes, and then its JSON.
#[unsafe(no_mangle)]
extern "C" fn inbox(length: usize) -> *mut u8 {
    INBOX.with_borrow_mut(|inbox| {
        *inbox = vec![0; length];
        inbox.as_mut_ptr()
    })
}

pub(crate) fn ask(question: Value, bytes: &[u8]) -> (Value, Vec<u8>) {
    let json = question.to_string();
    let (json, bytes) = take_inbox(send(json.as_ptr(), json.len(), bytes.as_ptr(), bytes.len()));
    (serde_json::from_slice(&json).unwrap_or_default(), bytes)
}

/// The time since the page was loaded.
pub(crate) fn now() -> Duration {
    Duration::from_secs_f64(milliseconds() / 1000.0)
}

pub(crate) fn take_inbox(json_length: usize) -> (Vec<u8>, Vec<u8>) {
    let mut bytes = INBOX.take();
    (bytes.split_off(bytes.len() - json_length), bytes)
}
