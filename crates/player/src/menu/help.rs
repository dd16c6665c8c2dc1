//! What is said beside each page of the menu. A tab divides a key from its use.

pub(super) const FIRST: &str = "\
# Getting started
Open a tape (.p, .tzx, .wav, .zip) or a BASIC listing, and it runs. Or play a built-in game, or press Ctrl+E for a first lesson in BASIC.

# Keys
Esc\tBREAK: stop the program
Backspace\tRUBOUT
Arrows\tMove, and steer in games
Tab\tEDIT the line marked >
Alt+key\tThe ZX81's SHIFT+key
F2\tShow the ZX81's keyboard
F5 F7\tSave and load the machine
Ctrl+Z\tUndo an opening, restart or rewind
F8\tHold to rewind
F9\tFast forward
F11\tFull screen
Ctrl+P\tListing and variables
Ctrl+V\tPaste a line or a listing

# Reports
A program ends with a report such as 2/150: a reason, then a line number. The status line says it in words.";

pub(super) const EDITOR_KEYS: [(&str, &str); 9] = [
    ("Backspace", "RUBOUT"),
    ("Delete", "Rub out to the right"),
    ("Home, End", "Ends of the line"),
    ("Up, Down", "Choose a line"),
    ("Tab", "EDIT that line"),
    ("Insert", "GRAPHICS"),
    ("Shift+Enter", "FUNCTION"),
    ("Alt+key", "SHIFT+key"),
    ("Shift+Insert", "Paste"),
];

pub(super) const KEYS: &str = "\
# The cursor
The inverse letter at the bottom of the screen says what the next key means.

K\tA keyword, such as PRINT
L\tA letter, digit or sign
F\tA function, such as SIN
G\tGraphics and inverse letters
S\tMarks a syntax error

# In a game
While a program reads the keys itself, yours are held down as the ZX81's would be, several at once.";

pub(super) const FILES: &str = "\
# Finding a program
Move onto a tape or a listing to see a picture of it.

Letters\tSearch here and below, and inside tapes
/ or ~/\tBegin a path
Tab\tComplete a name
Left\tGo up a level
Ctrl+V\tPaste a path
Enter\tOpen

# Marks
◆\tA favourite
►\tYou have a game in progress";

pub(super) const SAVE_AS: &str = "\
A tape holds the program with its variables, and loads in any emulator. A listing is text: only the lines, for an editor.

The file goes where SAVE's do, unless you type a path.";

pub(super) const SAVE_FOLDER: &str = "\
SAVE, screenshots and GIFs write here, and LOAD looks here. The folder is made when it is first needed.";

pub(super) const EARLIER: &str = "\
Whatever replaces the machine keeps the old one first, and saving over a slot keeps the old state. Ctrl+Z brings back the latest.

The machine that is running is kept too, when you choose one of these.";

pub(super) const POKE: &str = "\
Changes memory without stopping the program, as a cheat from a magazine does.

Numbers are decimal, or hexadecimal after $. More values go in the addresses that follow.";

pub(super) const RAMTOP: &str = "\
BASIC uses only the memory below RAMTOP. Some programs want it lowered, to keep machine code above it. Large arrays need it raised.

A change starts the program again.";

pub(super) const VOLUME: &str = "The ZX81 itself is silent. Sound comes from add-on boards, and from programs that play notes through the tape socket.";

pub(super) const SPEED: &str = "\
Auto runs flat out while a program thinks, and at the real pace while it waits for a key or reads the keyboard.

By default the built-in games get auto, and everything else the real pace.";

pub(super) const MACHINE: &str = "\
zeddy gives each program the machine that it needs, so these seldom want changing.

At real speed a tape's signal is played, with its stripes, in place of loading at once.";

pub(super) const MODEL: &str = "\
The TS1000 is the ZX81 for American TVs, and the TS1500 has 16K built in. At 50 Hz more time is left between pictures, so BASIC is about half as fast again.

A change starts the program again.";

pub(super) const RAM: &str = "\
A ZX81 came with 1K and a TS1000 with 2K. Most programs need the 16K pack.

A change starts the program again.";

pub(super) const ROM: &str = "\
zeddy has its own firmware, so most programs need no ROM. ZX80 tapes, pseudo hi-res and some boards do.

Each ROM that you add is copied to zeddy's shelf, and is used by any program that needs it.

A change starts the program again.";

pub(super) const CARD: &str = "\
A ZXpand reads and writes a memory card, and a folder stands for that. Whatever a program replaces or deletes in it is kept aside.

A change starts the program again.";

pub(super) const STATES: &str = "\
A state is the whole machine at one instant. Each program has nine slots.

Hold F8 to run time backwards. It goes faster the longer you hold it.";

pub(super) const TYPING: &str = "\
# Keywords
Spelt out, you type print and get PRINT. With one key, as on the machine, P gives PRINT at the K cursor.

# Arrows
In a game, the arrows and Space press the keys chosen here, for up, down, left, right and fire. So does a gamepad.

Other arrows, or Ctrl+K, asks for each key with the game in view, and can give keys to a gamepad's other buttons.";

pub(super) const PICTURE: &str = "\
Smooth scaling fills the window. Without it, the picture is scaled by a whole number, and every pixel is the same size.

Soft paper is a white that does not glare.

Screenshots and GIFs go where SAVE's files do. They are always plain black on white.";

pub(super) const CLIPBOARD: &str = "\
Learn BASIC is a short lesson, from PRINT to a small game. It begins on an empty machine, and Ctrl+Z brings this one back.

A pasted line is typed, with its keywords spelt out.

A pasted listing is added to the program that you are editing, or else loaded as a new one.";
