//! The names of a program's places: an assembler's symbols, and a listing's labels and rows.

pub(crate) mod listing;
pub(crate) mod search;
pub(crate) mod spelling;
pub(crate) mod table;
