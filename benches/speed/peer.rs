//! The least front end that a libretro core will run in. It takes the core's default options,
//! presses no keys, and drops the frames and sound that it is handed.

#![allow(unsafe_code, reason = "a libretro core is a C library")]

use std::ffi::{CStr, CString, c_char, c_uint, c_void};
use std::path::Path;
use std::process::Command;
use std::sync::Mutex;

use anyhow::{Context, Result, ensure};
use cpu_time::ProcessTime;

use crate::workloads::WARM_UP_FRAMES;

const SET_PIXEL_FORMAT: c_uint = 10;
const GET_VARIABLE: c_uint = 15;
const SET_VARIABLES: c_uint = 16;
const GET_LOG_INTERFACE: c_uint = 27;

#[repr(C)]
struct Variable {
    key: *const c_char,
    value: *const c_char,
}

#[repr(C)]
struct Game {
    path: *const c_char,
    data: *const u8,
    size: usize,
    meta: *const c_char,
}

/// Each option's key and default.
static DEFAULTS: Mutex<Vec<(CString, CString)>> = Mutex::new(Vec::new());

/// A core keeps its state in globals, so each run has a process to itself.
pub(crate) fn command(core: &Path, tape: &Path, warm_up: u32, frames: u32) -> Result<Command> {
    let mut command = Command::new(std::env::current_exe()?);
    command.arg("--peer").arg(core).arg(tape);
    command.args([
        format!("--child-warm-up={warm_up}"),
        format!("--child-frames={frames}"),
    ]);
    Ok(command)
}

/// Frames per CPU-second.
pub(crate) fn rate(core: &Path, tape: &Path) -> Result<f64> {
    let output = command(core, tape, WARM_UP_FRAMES, 500)?.output()?;
    let text = String::from_utf8_lossy(&output.stdout);
    let rate = text.lines().last().and_then(|line| line.parse().ok());
    rate.with_context(|| {
        format!(
            "the peer failed: {}",
            String::from_utf8_lossy(&output.stderr)
        )
    })
}

pub(crate) fn run_here(core: &Path, tape: &Path, warm_up: u32, frames: u32) -> Result<f64> {
    let data = std::fs::read(tape)?;
    let path = CString::new(tape.as_os_str().as_encoded_bytes())?;
    let game = Game {
        path: path.as_ptr(),
        data: data.as_ptr(),
        size: data.len(),
        meta: std::ptr::null(),
    };
    // SAFETY: the names and signatures are libretro's, and `game` outlives the calls.
    unsafe {
        let library = libloading::Library::new(core)?;
        let set = |name: &str, callback: *const ()| {
            library
                .get::<unsafe extern "C" fn(*const ())>(format!("retro_set_{name}").as_bytes())
                .map(|set| set(callback))
        };
        set("environment", environment as *const ())?;
        for name in [
            "video_refresh",
            "audio_sample",
            "audio_sample_batch",
            "input_poll",
            "input_state",
        ] {
            set(name, ignore as *const ())?;
        }
        library.get::<unsafe extern "C" fn()>(b"retro_init")?();
        let load = library.get::<unsafe extern "C" fn(&Game) -> bool>(b"retro_load_game")?;
        ensure!(load(&game), "the core refused {}", tape.display());
        let run = library.get::<unsafe extern "C" fn()>(b"retro_run")?;
        (0..warm_up).for_each(|_| run());
        let start = ProcessTime::now();
        (0..frames).for_each(|_| run());
        Ok(f64::from(frames) / start.elapsed().as_secs_f64())
    }
}

/// Stands for any callback: in C, a function may be given more arguments than it reads.
extern "C" fn ignore() -> usize {
    0
}

unsafe extern "C" fn environment(request: c_uint, data: *mut c_void) -> bool {
    let mut defaults = DEFAULTS.lock().expect("one thread");
    let mut variable = data.cast::<Variable>();
    // SAFETY: `data` has the type that libretro gives it for the request.
    unsafe {
        match request {
            SET_PIXEL_FORMAT => {}
            GET_LOG_INTERFACE => *data.cast() = ignore as *const (),
            SET_VARIABLES => {
                while !(*variable).key.is_null() {
                    // "Description; default|other|other"
                    let choices = CStr::from_ptr((*variable).value).to_string_lossy();
                    let default = choices
                        .split_once("; ")
                        .and_then(|(_, list)| list.split('|').next());
                    let default = CString::new(default.unwrap_or_default()).expect("no NUL");
                    defaults.push((CStr::from_ptr((*variable).key).to_owned(), default));
                    variable = variable.add(1);
                }
            }
            GET_VARIABLE => {
                let key = CStr::from_ptr((*variable).key);
                let Some((_, value)) = defaults.iter().find(|known| *known.0 == *key) else {
                    return false;
                };
                (*variable).value = value.as_ptr();
            }
            _ => return false,
        }
    }
    true
}
