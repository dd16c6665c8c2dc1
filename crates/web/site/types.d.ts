// What the module sends and takes. src/view.rs, src/keys.rs and src/page.rs are the other end.

export interface Line {
  tone: "Plain" | "Tip" | "News" | "Problem";
  text: string;
}

export interface Row {
  label: string;
  detail: string;
  mark: "none" | "more" | "choice" | "switch";
  isOn: boolean;
  isAboutTheWindow: boolean;
  heading: string | null;
  isFavourite: boolean | null;
  isInProgress: boolean;
}

export interface MenuView {
  title: string;
  purpose: "Other" | "FindProgram" | "FindRom" | "States";
  rows: Row[];
  preview: { id: number; caption: string } | null;
  /** Present if the rows are pictures. It has the previews of those from the first. */
  grid: { first: number; ids: (number | null)[] } | null;
  actions: string[];
  selected: number;
  help: string;
  field: { fixed: string; typed: string; hint: string } | null;
  isFirstPage: boolean;
}

export interface Look {
  softPaper: boolean;
  inverse: boolean;
  tv: boolean;
  fullScreen: boolean;
  status: boolean;
  keyboard: boolean;
}

export interface View {
  heading: { program: string; doing: Line | null; machine: string; speed: string; recording: boolean };
  lines: Line[];
  buttons: { key: string; label: string }[];
  menu: MenuView | null;
  inspection: { listing: [number, string][]; line: number | null; variables: [string, string][] } | null;
  text: string;
  /** The row and the column of Fifteen's gap. */
  gap: [number, number] | null;
  palette: { code: number; label: string }[];
  /** The labels of the keys that the game answers to. */
  gameKeys: string;
  isShifted: boolean;
  asksForKeys: boolean;
  /** The editor's cursor, while the machine waits at one. */
  cursor: "Keyword" | "Letter" | "Function" | "Graphics" | null;
  keymap: "Zx81" | "Ringo" | "Zx80";
  pollsKeyboard: boolean;
  look: Look;
}

export interface Legend {
  label: string;
  keyword: string | null;
  function: string | null;
  shifted: string | null;
  graphic: number | null;
}

export interface Diagnostic {
  severity: "error" | "warning" | "note";
  /** The line of the text and the character in it, both from 1. */
  position: [number, number] | null;
  message: string;
}

export interface KeyDown {
  key: string;
  symbol?: string;
  shift?: boolean;
  alt?: boolean;
  control?: boolean;
  repeat?: boolean;
}

export type Action =
  | "menuBack"
  | "menuClose"
  | "keep"
  | "askForKeys"
  | "offerLastGame"
  | { open: string }
  | { openFiles: string[] }
  | { useRom: string }
  | { runHeadless: [replies: string[], frames: number] }
  | { press: KeyDown }
  | { release: string }
  | { click: [row: number, column: number] }
  | { paste: string }
  | { button: number }
  | { menuChoose: number }
  | { menuSelect: number }
  | { menuAction: number }
  | { type: number }
  | { say: string }
  | { complain: string };

export type TagRequest = { start: { attributes: [string, string][]; game?: string; isTouched?: boolean } } | { openOwn: string };

/** A tag's own program. */
export interface OwnProgram {
  name: string | undefined;
  /** Or a built-in program's name. */
  path: string;
  files: [path: string, bytes: Bytes][];
}

/** The files' bytes come with it, one after another. */
export interface Publication {
  path: string | null;
  attributes: [string, string][];
  files: [name: string, length: number][];
  leftOut: string[];
  usesRom: boolean;
}

export interface Code {
  bytes: Bytes;
  module: WebAssembly.Module;
}

/** The reply to each request that has one. */
export interface Replies {
  run: number;
  view: View;
  picture: [width: number, height: number] | null;
  legends: Legend[][];
  listing: string | null;
  check: Diagnostic[];
  colours: [colour: string, text: string][];
  text: string | null;
  /** Or else why there can be none. */
  publication: Publication | string;
  state: null;
  memory: null;
}

export type Bytes = Uint8Array<ArrayBuffer>;
export type Act = (action: Action) => void;
