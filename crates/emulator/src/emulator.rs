//! The machine.

use std::path::Path;

use zeddy_machine::{Border, Input};
use zeddy_session::{self as session, Goal, Registers, Report, Returned, Stop};

use crate::call::{AllRegisters, Call};
use crate::error::Error;
use crate::options::Options;

/// An emulated ZX81 or TS1000. A clone is a snapshot that runs on by itself.
#[derive(Clone)]
pub struct Emulator(session::Emulator);

impl Emulator {
    /// Loads and starts a tape, a listing, or a built-in program such as `"fifteen"`.
    pub fn open(program: impl AsRef<Path>, options: &Options) -> Result<Self, Error> {
        session::Emulator::open(program, &options.0)
            .map(Self)
            .map_err(Error::of)
    }

    /// Builds and starts a BASIC listing.
    pub fn from_listing(listing: &str, options: &Options) -> Result<Self, Error> {
        session::Emulator::from_listing(listing, &options.0)
            .map(Self)
            .map_err(Error::of)
    }

    /// Loads and starts the contents of a tape file or a listing.
    pub fn from_bytes(bytes: &[u8], options: &Options) -> Result<Self, Error> {
        session::Emulator::from_bytes(bytes, &options.0)
            .map(Self)
            .map_err(Error::of)
    }

    /// A machine with no program, at the K cursor.
    pub fn power_on(options: &Options) -> Result<Self, Error> {
        session::Emulator::power_on(&options.0)
            .map(Self)
            .map_err(Error::of)
    }

    /// Goes on from the bytes of a saved state, exactly as if the run had never stopped.
    ///
    /// The state gives the model, the RAM and the add-ons. `options` gives the folder for SAVE,
    /// and the ROM if the state was saved on a user's.
    pub fn load_state(bytes: &[u8], options: &Options) -> Result<Self, Error> {
        session::Emulator::load_state(bytes, &options.0)
            .map(Self)
            .map_err(Error::of)
    }

    /// Runs until everything typed has been taken and the machine waits for a key.
    ///
    /// An error report such as `2/150` is a [`Stop`], not an `Err`. A program that never waits,
    /// as a game on INKEY$ does not, needs [`Self::run_frames`].
    pub fn run(&mut self) -> Result<Stop, Error> {
        self.0.run().map_err(Error::of)
    }

    /// Runs for as long as this many frames take, whether or not the machine waits.
    pub fn run_frames(&mut self, frames: u32) -> Result<(), Error> {
        self.0.run_frames(frames).map_err(Error::of)
    }

    /// Runs until `text`, written as in [`Self::screen`], is on the screen.
    ///
    /// It is an error if the program ends or comes to an INPUT first.
    ///
    /// ```
    /// # use zeddy_emulator::{Emulator, Options};
    /// let listing = "10 IF INKEY$<>\"5\" THEN GOTO 10\n20 PRINT \"LEFT\"\n30 GOTO 30";
    /// let mut zx81 = Emulator::from_listing(listing, &Options::default())?;
    /// zx81.hold_keys(&["5"])?;
    /// zx81.run_until_text("LEFT")?;
    /// # Ok::<(), zeddy_emulator::Error>(())
    /// ```
    pub fn run_until_text(&mut self, text: &str) -> Result<(), Error> {
        self.run_until(&Goal::Text(text.parse().map_err(Error::of)?))
    }

    /// Runs until this BASIC line is next about to run, with errors as [`Self::run_until_text`].
    pub fn run_until_line(&mut self, line: u16) -> Result<(), Error> {
        self.run_until(&Goal::Line(line))
    }

    /// Runs until the instruction at `address` is next about to run, with errors as
    /// [`Self::run_until_text`].
    pub fn run_until_address(&mut self, address: u16) -> Result<(), Error> {
        self.run_until(&Goal::Address(address))
    }

    /// Runs to the next INPUT, types `text` and NEWLINE, and then does as [`Self::run`].
    ///
    /// A numeric INPUT takes any expression, with keywords spelt out.
    pub fn reply(&mut self, text: &str) -> Result<Stop, Error> {
        self.0.reply(text).map_err(Error::of)
    }

    /// Leaves a reply for the next INPUT that has none, without running the machine.
    pub fn queue_reply(&mut self, text: &str) -> Result<(), Error> {
        self.0
            .apply(Input::Reply(session::reply(text).map_err(Error::of)?));
        Ok(())
    }

    /// Queues keys to be pressed as the machine runs; `'\n'` is NEWLINE.
    ///
    /// At the K cursor a letter gives its keyword, as on the machine, so `"P1\n"` prints 1. A line
    /// with its keywords spelt out, `"PRINT 1\n"`, does too.
    pub fn type_text(&mut self, text: &str) -> Result<(), Error> {
        self.0.type_text(text).map_err(Error::of)
    }

    /// Holds exactly these keys down from now on: letters, digits, `.`, `SHIFT`, `SPACE` and
    /// `NEWLINE`. An empty list lets go of all.
    pub fn hold_keys(&mut self, names: &[&str]) -> Result<(), Error> {
        self.0.hold_keys(names).map_err(Error::of)
    }

    /// Holds the joystick so from now on, as in `"up+fire"`, until `"none"`.
    pub fn hold_joystick(&mut self, position: &str) -> Result<(), Error> {
        let position = position.parse().map_err(Error::argument)?;
        self.0.apply(Input::Joystick(position));
        Ok(())
    }

    /// Writes bytes from `address` up, as POKE does.
    pub fn poke(&mut self, address: u16, bytes: &[u8]) {
        self.0.poke(address, bytes);
    }

    /// Sets a numeric variable or an element, such as `"SCORE"` or `"B(2,1)"`.
    ///
    /// A new variable can be made only before a line: at the start, or after [`Self::run_until_line`].
    pub fn set_number(&mut self, name: &str, value: f64) -> Result<(), Error> {
        if !value.is_finite() {
            return Err(Error::argument(format!(
                "{name} could not be set: a ZX81 has no {value}"
            )));
        }
        // Digits are read with small errors, as on the machine, and halving a whole number has none.
        let halvings = (0..=32).find(|&it| (value * 2f64.powi(it)).fract() == 0.0);
        let whole = halvings.map(|it| (value * 2f64.powi(it), 2f64.powi(it)));
        match whole.filter(|(whole, _)| whole.abs() < 4_294_967_296.0) {
            Some((whole, divisor)) => self.assign(name, &format!("{whole}/{divisor}")),
            None => self.assign(name, &format!("{value:E}")),
        }
    }

    /// Sets a string, such as `"N$"`, to text that is written as [`Self::screen`] is.
    ///
    /// Like a new variable, a string of another length can be set only before a line.
    pub fn set_string(&mut self, name: &str, text: &str) -> Result<(), Error> {
        self.assign(name, &session::string_expression(text).map_err(Error::of)?)
    }

    /// Calls a machine-code routine, and runs until it returns.
    ///
    /// The display is off meanwhile, so the T-states are the routine's own. Afterwards the
    /// machine goes back to what it was doing, with memory as the routine left it.
    pub fn call(&mut self, address: u16, registers: Registers) -> Result<Returned, Error> {
        self.0.call(address, registers).map_err(Error::of)
    }

    /// [`Self::call`] for a routine that takes IX or arguments on the stack, or needs the display.
    pub fn call_with(&mut self, call: &Call) -> Result<Returned, Error> {
        if call.keeps_display && call.ix.is_some() {
            let problem =
                "the display jumps through IX, so a call can't have both `ix` and `with_display`";
            return Err(Error::argument(problem.into()));
        }
        let registers = (call.registers, call.ix);
        (self
            .0
            .call_with(call.address, registers, &call.stack, call.keeps_display))
        .map_err(Error::of)
    }

    /// The processor's registers as they stand, such as after [`Self::run_until_address`].
    pub fn registers(&self) -> AllRegisters {
        AllRegisters::of(self.0.machine().cpu())
    }

    /// The 24 rows of the screen, without trailing spaces.
    ///
    /// Inverse letters are in lower case, other inverse signs are in square brackets, and the
    /// graphics are Unicode blocks.
    pub fn screen(&self) -> Vec<String> {
        self.0.screen()
    }

    /// The report of the last program or command, until another line runs.
    pub fn report(&self) -> Option<Report> {
        self.0.report()
    }

    /// The BASIC line that is running, or that ran last.
    pub fn line(&self) -> Option<u16> {
        self.0.line()
    }

    /// The value of a numeric variable, such as `"SCORE"`.
    pub fn number(&self, name: &str) -> Option<f64> {
        self.0.number(name)
    }

    /// The elements of a numeric array, such as `"A"`. The last subscript varies fastest.
    pub fn numbers(&self, name: &str) -> Option<Vec<f64>> {
        self.0.numbers(name)
    }

    /// A string, or a whole array of characters, such as `"A$"`, written as [`Self::screen`] is.
    pub fn string(&self, name: &str) -> Option<String> {
        self.0.string(name)
    }

    /// The 65,536 bytes that the processor sees.
    pub fn memory(&self) -> &[u8; 0x10000] {
        self.0.memory()
    }

    /// The processor's clock cycles since power-on. There are 3,250,000 in a second.
    pub fn t_states(&self) -> u64 {
        self.0.t_states()
    }

    /// The TV's next picture, without its border: 192 rows of 256 pixels, each `0xRRGGBB`.
    pub fn pixels(&self) -> Vec<Vec<u32>> {
        let picture = self.0.picture(Border::None);
        picture
            .pixels
            .chunks(picture.width)
            .map(Into::into)
            .collect()
    }

    /// The names of the add-ons that are fitted, whether they were asked for or fitted themselves.
    pub fn addons(&self) -> Vec<&'static str> {
        self.0
            .machine()
            .fitted()
            .iter()
            .map(|addon| addon.name())
            .collect()
    }

    /// Writes the TV's picture as a PNG file.
    pub fn save_screenshot(&self, path: impl AsRef<Path>) -> Result<(), Error> {
        self.0.save_screenshot(path).map_err(Error::of)
    }

    /// The whole machine as the bytes of a file, which the `zeddy` command opens too.
    pub fn save_state(&self) -> Vec<u8> {
        self.0.save_state()
    }

    fn assign(&mut self, name: &str, value: &str) -> Result<(), Error> {
        let refusal = |problem| Error::argument(format!("{name} could not be set: {problem}"));
        if name.contains('=') {
            return Err(refusal("that is no variable".to_owned()));
        }
        let assignment = format!("{name}={value}");
        let pokes = zeddy_debug::assignment(self.0.machine(), &assignment, "call `run_until_line`");
        (pokes.map_err(refusal)?.into_iter()).for_each(|poke| self.0.apply(poke));
        Ok(())
    }

    fn run_until(&mut self, goal: &Goal) -> Result<(), Error> {
        self.0.run_until(goal).map_err(Error::of)
    }
}
