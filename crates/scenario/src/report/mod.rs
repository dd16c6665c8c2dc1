//! Outcomes as text, JSON and JUnit XML. None holds a wall-clock time, so each is the same on
//! every run.

pub mod json;
mod junit;
pub mod text;

pub use junit::Junit;

use zeddy_machine::T_STATES_PER_SECOND;

fn seconds(t_states: u64) -> f64 {
    t_states as f64 / T_STATES_PER_SECOND as f64
}
