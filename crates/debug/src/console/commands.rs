//! The debugger's commands: their names, short forms and help.

use crate::engine::search::Until;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Action {
    Forward(Until),
    Backward(Until),
    Run,
    Start,
    Until,
    Break { is_temporary: bool },
    Ignore,
    Watch { reads: bool, writes: bool },
    Delete,
    Print,
    Set,
    Poke,
    List,
    Backtrace,
    Info,
    Examine,
    Disassemble,
    Screen,
    Input,
    Keys,
    Symbols,
    Help,
    Quit,
}

pub(super) struct Syntax {
    pub name: &'static str,
    short: &'static str,
    pub arguments: &'static str,
    help: &'static str,
    pub action: Action,
}

const fn command(
    name: &'static str,
    short: &'static str,
    arguments: &'static str,
    help: &'static str,
    action: Action,
) -> Syntax {
    Syntax {
        name,
        short,
        arguments,
        help,
        action,
    }
}

pub(super) const TOPICS: [&str; 8] = [
    "breakpoints",
    "variables",
    "loops",
    "registers",
    "sysvars",
    "beam",
    "symbol",
    "sources",
];

#[rustfmt::skip]
pub(super) const ALL: &[Syntax] = &[
    command("continue", "c", "", "Run until something stops the program", Action::Forward(Until::Breakpoint)),
    command("step", "s", "[N]", "Run to the next line of BASIC or of source", Action::Forward(Until::Line)),
    command("next", "n", "[N]", "The same, passing over a GOSUB or a call", Action::Forward(Until::LineOverCall)),
    command("finish", "fin", "", "Run until this subroutine has returned", Action::Forward(Until::Return)),
    command("until", "u", "[PLACE]", "Run to a place that break would take, or to the end of this loop", Action::Until),
    command("stepi", "si", "[N]", "Run one Z80 instruction", Action::Forward(Until::Instruction)),
    command("nexti", "ni", "[N]", "The same, passing over a CALL or RST", Action::Forward(Until::InstructionOverCall)),
    command("finishi", "fini", "", "Run until this Z80 routine has returned", Action::Forward(Until::InstructionAfterReturn)),
    command("reverse-continue", "rc", "", "Go back to the last breakpoint or watchpoint", Action::Backward(Until::Breakpoint)),
    command("reverse-step", "rs", "[N]", "Go back one line", Action::Backward(Until::Line)),
    command("reverse-next", "rn", "[N]", "The same, passing over a GOSUB or a call", Action::Backward(Until::LineOverCall)),
    command("reverse-stepi", "rsi", "[N]", "Go back one Z80 instruction", Action::Backward(Until::Instruction)),
    command("run", "r", "", "Go back to the start, and continue", Action::Run),
    command("start", "", "", "Go back to the start", Action::Start),
    command("break", "b", "LINE|@LABEL|FILE:LINE|*ADDRESS [if EXPRESSION]", "Stop before a line, or an instruction", Action::Break { is_temporary: false }),
    command("tbreak", "tb", "LINE|@LABEL|FILE:LINE|*ADDRESS [if EXPRESSION]", "The same, but only once", Action::Break { is_temporary: true }),
    command("watch", "w", "VARIABLE|*ADDRESS[,SIZE]|port PORT [if EXPRESSION]", "Stop when a variable changes, or on a write", Action::Watch { reads: false, writes: true }),
    command("rwatch", "", "*ADDRESS[,SIZE]|port PORT", "Stop on a read", Action::Watch { reads: true, writes: false }),
    command("awatch", "", "*ADDRESS[,SIZE]|port PORT", "Stop on a read or a write", Action::Watch { reads: true, writes: true }),
    command("ignore", "", "NUMBER COUNT", "Pass a breakpoint or a watchpoint so many times", Action::Ignore),
    command("delete", "d", "[NUMBER...]", "Remove these breakpoints and watchpoints, or all", Action::Delete),
    command("print", "p", "EXPRESSION|ARRAY()|SYSVAR", "Show a value, without disturbing the program", Action::Print),
    command("set", "", "VARIABLE=EXPRESSION|register NAME=VALUE|interrupts on|off", "Change a variable or a register, or have stepi enter the display", Action::Set),
    command("poke", "", "ADDRESS BYTE...", "Write to memory", Action::Poke),
    command("list", "l", "[[FILE:]LINE[,LAST]|@LABEL|SYMBOL]", "Show the listing or the source around this line, or another", Action::List),
    command("backtrace", "bt", "", "Show the calls and GOSUBs that have yet to return", Action::Backtrace),
    command("info", "i", "breakpoints|variables|loops|registers|sysvars|beam|symbol ADDRESS|sources", "Show part of the state", Action::Info),
    command("x", "", "ADDRESS [COUNT]", "Dump memory, in hex and as ZX81 characters", Action::Examine),
    command("disassemble", "disas", "[ADDRESS [COUNT]]", "Show Z80 instructions", Action::Disassemble),
    command("screen", "", "", "Show the screen's text", Action::Screen),
    command("input", "", "TEXT", "Queue the reply to the next INPUT", Action::Input),
    command("keys", "", "TEXT", "Queue keys to press; \\n is NEWLINE", Action::Keys),
    command("symbols", "", "FILE", "Read names and lines from a pasmo, sjasmplus or z88dk file", Action::Symbols),
    command("help", "h", "[COMMAND]", "Show the commands, or how to write one", Action::Help),
    command("quit", "q", "", "Leave the debugger", Action::Quit),
];

/// A command by its name, its short form, or enough of its name to tell it from the others.
pub(super) fn find(word: &str) -> Result<&'static Syntax, String> {
    let word = match word.to_ascii_lowercase().as_str() {
        "where" => "backtrace".into(),
        "exit" => "quit".into(),
        "let" => "set".into(),
        word => word.to_owned(),
    };
    if let Some(command) = Syntax::named(&word) {
        return Ok(command);
    }
    match ALL
        .iter()
        .filter(|it| it.name.starts_with(&word))
        .collect::<Vec<_>>()[..]
    {
        [command] => Ok(command),
        [] => Err(format!("there is no command `{word}`; `help` lists them")),
        ref several => Err(format!(
            "`{word}` could be {}",
            several
                .iter()
                .map(|it| it.name)
                .collect::<Vec<_>>()
                .join(" or ")
        )),
    }
}

impl Syntax {
    /// The command with just this name or short form.
    pub(super) fn named(word: &str) -> Option<&'static Self> {
        ALL.iter()
            .find(|it| !word.is_empty() && [it.name, it.short].contains(&word))
    }

    /// Whether it leaves the machine and the breakpoints as they are.
    pub(super) fn only_looks(&self) -> bool {
        use Action::*;
        matches!(
            self.action,
            Print | List | Backtrace | Info | Examine | Disassemble | Screen | Help
        )
    }

    pub(super) fn usage(&self) -> String {
        format!("{} {}", self.name, self.arguments)
            .trim_end()
            .into()
    }
}

pub(super) fn help(word: &str) -> Result<String, String> {
    if !word.is_empty() {
        return find(word).map(|command| format!("{}\n  {}.\n", command.usage(), command.help));
    }
    let rows: String = ALL
        .iter()
        .map(|it| format!("{:<17}{:<6}{}\n", it.name, it.short, it.help))
        .collect();
    Ok(rows
        + "\n`help COMMAND` shows its arguments. An empty line repeats a step, and Ctrl-C pauses.\n\
               An ADDRESS is numbers (16514, $4082), registers and symbols, with arithmetic.\n\
               In machine code an EXPRESSION has those too, and flags (zf, cf) and memory: (hl), PEEK lives.\n")
}
