//! Ending in good order when the system asks, with every file written.

use std::sync::{Arc, LazyLock};

use signal_hook::consts::signal::{self, SIGINT, SIGTERM};
use zeddy_session::StopRequest;

#[cfg(unix)]
const HANG_UP: i32 = signal::SIGHUP;
#[cfg(not(unix))]
const HANG_UP: i32 = signal::SIGBREAK;

static STOP: LazyLock<StopRequest> = LazyLock::new(StopRequest::default);

/// From now on a signal only asks for the end. That holds for a second one too, since a closing
/// terminal hangs up twice, and that must not cut the saving short.
pub(crate) fn catch() -> StopRequest {
    catch_signal(SIGINT);
    catch_all_but_ctrl_c()
}

/// [`catch`] and SIGQUIT too, for a run that must put the terminal back or keep a typed program.
pub(crate) fn catch_all() -> StopRequest {
    #[cfg(unix)]
    catch_signal(signal::SIGQUIT);
    catch()
}

/// [`catch`] for a debugger, where Ctrl-C pauses the program.
pub(crate) fn catch_all_but_ctrl_c() -> StopRequest {
    catch_signal(SIGTERM);
    if !is_ignored(HANG_UP) {
        catch_signal(HANG_UP);
    }
    #[cfg(windows)]
    outlast_the_console();
    STOP.clone()
}

/// Dies of the signal that was caught, so that a shell's loop or `make` knows to stop too.
pub(crate) fn pass_on() {
    if let Some(signal) = STOP.cause() {
        let _ = signal_hook::low_level::emulate_default_handler(signal as i32);
    }
}

fn catch_signal(signal: i32) {
    // A signal that can't be caught is no reason not to run.
    let _ = signal_hook::flag::register_usize(signal, Arc::clone(&STOP.0), signal as usize);
}

/// Windows ends a process whose console closes as soon as a handler returns, and the C runtime's
/// returns at once. Ours comes later, so it is called first, and waits for `main` to end the process.
#[cfg(windows)]
#[allow(unsafe_code, reason = "only the system's own call sets such a handler")]
fn outlast_the_console() {
    const CTRL_CLOSE_EVENT: u32 = 2;
    #[link(name = "kernel32")]
    unsafe extern "system" {
        safe fn SetConsoleCtrlHandler(handler: extern "system" fn(u32) -> i32, add: i32) -> i32;
    }
    extern "system" fn handle(event: u32) -> i32 {
        // Ctrl-C and Ctrl-Break have lower numbers, and logging off and shutting down higher.
        if event < CTRL_CLOSE_EVENT {
            return 0;
        }
        (STOP.0).store(HANG_UP as usize, std::sync::atomic::Ordering::Relaxed);
        loop {
            std::thread::park();
        }
    }
    SetConsoleCtrlHandler(handle, 1);
}

/// Under `nohup`, a run is meant to outlive its terminal.
#[cfg(unix)]
#[allow(unsafe_code, reason = "no safe call reads a signal's disposition")]
fn is_ignored(signal: i32) -> bool {
    // SAFETY: zeros are a valid `sigaction`, and with no new action the call only fills it in.
    unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        libc::sigaction(signal, std::ptr::null(), &mut action) == 0
            && action.sa_sigaction == libc::SIG_IGN
    }
}

#[cfg(not(unix))]
fn is_ignored(_: i32) -> bool {
    false
}
