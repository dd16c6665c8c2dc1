//! Understanding a program without running it.
//!
//! A [`Program`] is the stored lines with their syntax trees. From it come the `uses` of each
//! variable, their `values`, the `addresses` that it touches and its `flow`; `Facts` holds
//! them all. A [`Document`] ties that to the text of a listing, for the `lints`, for `renumber`
//! and for an `editor`. Everything here is plain data: it knows no terminal, file or protocol.

mod addresses;
mod conditions;
mod document;
mod edit;
mod editor;
mod facts;
mod flow;
mod lints;
mod problem;
mod program;
mod renumber;
mod rules;
mod sizes;
mod squeeze;
mod uses;
mod values;

pub use crate::syntax::Fix;
pub use document::Document;
pub use edit::{Edit, edit_file};
pub use editor::{Completion, Highlight, Hover, Offer, RenameError, Routine, completions};
pub use facts::successors;
pub use problem::{Problem, certain_fixes, fix};
pub use program::{Line, Program};
pub use renumber::{Numbering, RenumberError, renumber};
pub use rules::{Rule, Severity};
pub use sizes::{LineSize, Sizes};
pub use squeeze::{Dependence, squeeze};
pub use values::{Value, constant, evaluate};
