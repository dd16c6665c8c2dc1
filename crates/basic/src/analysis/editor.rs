//! What an editor asks about a place in a document. Places are offsets in its text.

mod completion;
mod highlight;
mod hover;
mod outline;
mod rename;
mod symbols;

pub use completion::{Completion, Offer, completions};
pub use highlight::Highlight;
pub use hover::Hover;
pub use outline::Routine;
pub use rename::RenameError;
