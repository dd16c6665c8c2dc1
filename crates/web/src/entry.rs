//! Where the script's requests come in.

#![allow(unsafe_code, reason = "to name an export")]

use std::cell::RefCell;

use serde_json::json;

use crate::message::{ask, take_inbox};
use crate::page::Page;

thread_local! {
    static PAGE: RefCell<Option<Page>> = const { RefCell::new(None) };
}

/// Carries out the request in the inbox, and sends the reply.
#[unsafe(no_mangle)]
extern "C" fn handle(json_length: usize) {
    std::panic::set_hook(Box::new(|panic| {
        ask(json!({ "failed": panic.to_string() }), &[]);
    }));
    let (json, bytes) = take_inbox(json_length);
    let request = serde_json::from_slice(&json).expect("the script sends known requests");
    let (reply, bytes) = PAGE.with_borrow_mut(|page| Page::handle(page, request, &bytes));
    ask(json!({ "reply": reply }), &bytes);
}
