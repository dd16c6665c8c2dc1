//! The one list of the addresses that programs rely on.
//!
//! `assemble.sh` lays the firmware out around it, and writes the tables in docs/firmware.md from
//! it. The emulator judges a program's jumps by it.

use Kind::{Data, Display, Routine};

/// A label that must lie where the original ROM has the same thing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Entry {
    pub address: u16,
    pub kind: Kind,
    /// The first revision of the firmware that had it. A saved state holds the firmware that it
    /// was made with, so entries added after a release take the next number, and none is removed.
    pub revision: u8,
    pub label: &'static str,
    pub purpose: &'static str,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Routine,
    /// A routine for display drivers, which takes the original's time to the T-state.
    Display,
    /// This many bytes that programs read.
    Data(u16),
}

impl Entry {
    pub fn is_routine(&self) -> bool {
        !matches!(self.kind, Data(_))
    }
}

const fn entry(
    address: u16,
    kind: Kind,
    revision: u8,
    label: &'static str,
    purpose: &'static str,
) -> Entry {
    Entry {
        address,
        kind,
        revision,
        label,
        purpose,
    }
}

#[rustfmt::skip]
pub const ENTRIES: &[Entry] = &[
    entry(0x0000, Routine, 1, "reset", "Switches on"),
    entry(0x0008, Routine, 1, "report_here", "Stops with the report after the one in the next byte"),
    entry(0x0010, Routine, 1, "print_char", "Prints A"),
    entry(0x0018, Routine, 1, "this_char", "Gets the character at CH_ADD"),
    entry(0x0020, Routine, 1, "next_char", "Gets the next character that is not a space"),
    entry(0x0028, Routine, 1, "calculate", "Runs the byte codes that follow"),
    entry(0x0030, Routine, 1, "make_workspace", "Makes BC bytes of workspace at DE"),
    entry(0x0049, Routine, 2, "step_char", "Moves CH_ADD on by one"),
    entry(0x004C, Routine, 2, "char_after", "Sets CH_ADD to HL + 1"),
    entry(0x004D, Routine, 2, "char_at", "Sets CH_ADD to HL"),
    entry(0x0058, Routine, 1, "report_l", "Stops with the report after the one in L"),
    entry(0x0207, Routine, 1, "resume_display", "Turns the display on if SLOW is wanted"),
    entry(0x02BB, Routine, 1, "scan_keys", "Reads the keys into HL, in 755 T-states"),
    entry(0x02E7, Routine, 1, "display_off", "Turns the display off"),
    entry(0x02F4, Routine, 2, "no_name", "Stops with report F"),
    entry(0x02F5, Routine, 2, "save_by_de", "SAVE, with the name at DE"),
    entry(0x02F6, Routine, 2, "do_save", "SAVE, with the name's expression at CH_ADD"),
    entry(0x031E, Routine, 1, "write_byte", "Sends the byte at HL to tape"),
    entry(0x0340, Routine, 2, "do_load", "LOAD, with the name's expression at CH_ADD"),
    entry(0x0343, Routine, 2, "load_by_de", "LOAD, with the name at DE, or any name if the carry is set"),
    entry(0x0344, Routine, 3, "load_any_early", "The same as 0345"),
    entry(0x0345, Routine, 3, "load_any", "LOAD \"\". As `RAND USR 837` in FAST, it keeps the program from starting"),
    entry(0x034C, Routine, 3, "read_byte", "Reads a byte from tape into C"),
    entry(0x03A8, Routine, 2, "read_tape_name", "Reads such an expression, and gives what 0343 takes"),
    entry(0x03C3, Routine, 2, "do_new", "NEW"),
    entry(0x066C, Routine, 2, "run_text", "Runs the statement at DE, and then the line at HL"),
    entry(0x0676, Routine, 1, "statement_end", "Goes on to the next line, or the report"),
    entry(0x06AE, Routine, 2, "hook_report", "Prints what waits for the printer, and shows the report"),
    entry(0x06B5, Routine, 2, "show_report", "Shows the report"),
    entry(0x07BD, Routine, 1, "decode_key", "Finds the code for the keys in BC"),
    entry(0x07E1, Routine, 2, "print_place", "Prints the place of HL that is worth −BC, padding with E"),
    entry(0x07EB, Routine, 2, "print_digit", "Prints the digit A"),
    entry(0x07EE, Routine, 2, "print_char_again", "Prints A"),
    entry(0x07F1, Routine, 2, "print_not_gap", "Prints A, and leaves the next keyword its space"),
    entry(0x0808, Routine, 1, "screen_char", "Prints A on the screen"),
    entry(0x0869, Routine, 1, "do_copy", "COPY"),
    entry(0x0876, Routine, 2, "copy_rows", "Sends D rows from HL to the printer"),
    entry(0x08E2, Routine, 1, "clear_printer_buffer", "Empties the printer's buffer"),
    entry(0x08F5, Routine, 1, "print_at", "Moves to row B, column C"),
    entry(0x0918, Routine, 1, "set_position", "The same, counted as in S_POSN"),
    entry(0x094B, Routine, 2, "print_keyword", "Prints the keyword A"),
    entry(0x0975, Routine, 2, "find_keyword", "Points BC at the spelling of the keyword A"),
    entry(0x099B, Routine, 2, "open_byte", "Opens one byte at HL"),
    entry(0x099E, Routine, 1, "open_gap", "Opens BC bytes at HL"),
    entry(0x09AD, Routine, 2, "shift_pointers", "Adds BC to the pointers above HL"),
    entry(0x09D8, Routine, 1, "find_line", "Finds line HL"),
    entry(0x09F2, Routine, 1, "next_item", "Steps over a line or a variable"),
    entry(0x0A17, Routine, 2, "measure_range", "Gives the distance from DE to HL in BC"),
    entry(0x0A2A, Routine, 1, "do_cls", "CLS"),
    entry(0x0A2C, Routine, 2, "clear_rows", "Clears the last B rows"),
    entry(0x0A5D, Routine, 1, "close_range", "Deletes from DE up to HL"),
    entry(0x0A60, Routine, 2, "close_gap", "Deletes BC bytes at HL"),
    entry(0x0A6E, Routine, 2, "copy_block", "Copies BC bytes from HL to DE"),
    entry(0x0A98, Routine, 1, "print_decimal", "Prints BC"),
    entry(0x0AA5, Routine, 3, "print_line_number", "Prints the line number at HL"),
    entry(0x0AAD, Routine, 2, "print_four_places", "Prints HL, padding with E; pops HL and DE"),
    entry(0x0ACF, Routine, 2, "do_print", "PRINT, with its items at CH_ADD"),
    entry(0x0B6B, Routine, 1, "print_string", "Prints BC codes from DE"),
    entry(0x0BAF, Routine, 2, "do_plot", "Pops y and x, and goes on as 0BB2"),
    entry(0x0BB2, Routine, 1, "plot_pixel", "Plots C, B; unplots unless T_ADDR's low byte is 1E to 9D"),
    entry(0x0BB6, Routine, 2, "plot_unnoted", "The same without setting COORDS"),
    entry(0x0BF5, Routine, 2, "pop_coordinates", "Pops into B and then C, with their signs in D and E"),
    entry(0x0C02, Routine, 2, "pop_byte", "Pops into A, with its sign in C"),
    entry(0x0C0E, Routine, 1, "do_scroll", "SCROLL"),
    entry(0x0CC1, Routine, 2, "statement", "Runs the statement at CH_ADD"),
    entry(0x0D92, Routine, 2, "expect_number", "Pushes the numeric expression at CH_ADD"),
    entry(0x0EA7, Routine, 1, "pop_address", "Pops into BC, or gives report B"),
    entry(0x0EC5, Routine, 2, "need_room", "Gives report 4 unless BC bytes are free"),
    entry(0x0EC8, Routine, 2, "need_room_at", "The same, counting from HL"),
    entry(0x0F23, Routine, 1, "do_fast", "FAST"),
    entry(0x0F2B, Routine, 1, "do_slow", "SLOW"),
    entry(0x0F32, Routine, 1, "pause_for_value", "PAUSE for the popped value"),
    entry(0x0F35, Routine, 1, "do_pause", "PAUSE for BC"),
    entry(0x0F46, Routine, 1, "break_key", "Clears the carry if SPACE is down"),
    entry(0x0F4B, Routine, 2, "forget_key", "Forgets the last key"),
    entry(0x0F55, Routine, 2, "read_expression", "Pushes the expression at CH_ADD"),
    entry(0x111C, Routine, 2, "look_up_variable", "Finds the variable named at CH_ADD"),
    entry(0x12C3, Routine, 1, "stack_aedcb", "Pushes five bytes"),
    entry(0x1305, Routine, 2, "multiply_by_de", "Multiplies HL by DE"),
    entry(0x13F8, Routine, 1, "pop_aedcb", "Pops five bytes"),
    entry(0x149A, Routine, 2, "do_clear", "CLEAR"),
    entry(0x149D, Routine, 2, "end_variables_at", "Clears the variables from HL on"),
    entry(0x14A3, Routine, 2, "clear_workspace", "Empties the workspace and the calculator stack"),
    entry(0x14AD, Routine, 2, "reset_edit_line", "Empties the line being typed"),
    entry(0x14BC, Routine, 2, "clear_stack", "Empties the calculator stack"),
    entry(0x14D9, Routine, 1, "stack_literal", "Pushes the number written at CH_ADD"),
    entry(0x151D, Routine, 1, "stack_a", "Pushes A"),
    entry(0x1520, Routine, 1, "stack_bc", "Pushes BC; USR returns here"),
    entry(0x1548, Routine, 1, "stack_integer", "Pushes the whole number written at CH_ADD"),
    entry(0x158A, Routine, 1, "pop_to_bc", "Pops into BC, rounding"),
    entry(0x15CD, Routine, 1, "pop_to_a", "Pops into A, rounding"),
    entry(0x15DB, Routine, 1, "print_number", "Pops and prints"),
    entry(0x19EB, Routine, 1, "room_for_number", "Gives report 4 unless five bytes are free"),
    entry(0x19F6, Routine, 2, "copy_number", "Copies five bytes from HL to DE"),
    entry(0x1BD5, Routine, 2, "calc_str", "Replaces the top value by its STR$"),
    entry(0x1C37, Routine, 2, "calc_modulo", "Replaces the top two by their remainder and quotient"),

    entry(0x0038, Display, 1, "line_interrupt", "INT, at the end of each line of a row"),
    entry(0x0044, Display, 2, "jump_to_hl", "Goes to HL"),
    entry(0x0066, Display, 1, "margin_interrupt", "NMI, which goes to IX when a margin ends"),
    entry(0x0220, Display, 1, "begin_frames", "Saves four pairs, and goes on as 0229"),
    entry(0x0229, Display, 1, "frame", "Counts FRAMES, makes VSYNC, reads the keys and starts the top margin"),
    entry(0x023E, Display, 2, "frame_uncounted", "The same without counting FRAMES"),
    entry(0x0241, Display, 2, "frame_after_scan", "The same for keys already read into HL"),
    entry(0x0277, Display, 2, "end_sync", "Ends VSYNC and starts the top margin"),
    entry(0x0281, Display, 1, "draw_text", "The usual IX after the top margin"),
    entry(0x028F, Display, 1, "after_picture", "The usual IX after the bottom margin"),
    entry(0x0292, Display, 1, "start_margin", "Starts a margin of MARGIN lines; its return address becomes IX"),
    entry(0x029B, Display, 1, "margin_of_c", "Starts a margin of C lines, in FAST if Z is set"),
    entry(0x029D, Display, 2, "slow_margin_of_c", "Starts a margin of C lines"),
    entry(0x029E, Display, 1, "margin_of_a", "Starts a margin of A lines"),
    entry(0x02A1, Display, 1, "margin_counting", "Starts a margin of 1 − A lines"),
    entry(0x02A2, Display, 2, "margin_set", "Starts a margin of 1 − A' lines"),
    entry(0x02A4, Display, 1, "resume_program", "Restores the four pairs and returns"),
    entry(0x02A6, Display, 2, "pop_bc_af", "Restores the last two and returns"),
    entry(0x02A9, Display, 1, "fast_margin", "Draws a margin of C lines in FAST"),
    entry(0x02B5, Display, 1, "draw_rows", "Draws B rows from HL"),

    entry(0x0000, Data(2), 1, "reset", "D3 FD, which programs test to see what machine they are on"),
    entry(0x0036, Data(1), 2, "edition_byte_54", "136, as in Sinclair's third edition"),
    entry(0x007E, Data(39), 1, "key_codes", "The keys' codes"),
    entry(0x00A5, Data(39), 1, "shifted_codes", "The same with SHIFT"),
    entry(0x0111, Data(235), 2, "keywords", "The keywords' spellings"),
    entry(0x0EEF, Data(1), 2, "edition_byte_3823", "205, as in the third edition"),
    entry(0x0F3D, Data(1), 2, "edition_byte_3901", "253, as in the third edition"),
    entry(0x1520, Data(1), 1, "stack_bc", "FD; HL points here at a USR, so code that starts with 7E reads it"),
    entry(0x1DFE, Data(1), 2, "revision", "The highest revision in the list of entry points"),
    entry(0x1DFF, Data(1), 1, "no_zxpand", "FF, to say that there is no ZXpand"),
    entry(0x1E00, Data(512), 1, "font", "The font"),
];
