// The listing box. It is a plain text area, whose letters are clear, over a copy of its rows that
// has their numbers and colours. So typing, undo, selection and screen readers are the browser's own.

/** @import { Diagnostic } from "./types.js" */
import { div, span } from "./dom.js";

/** More would make typing slow, and are far more than a ZX81 holds. */
const MAX_COLOURED_ROWS = 10_000;

export class Editor {
  #box;
  #rows;
  /**
   * The coloured pieces of each row, by its text, so an edit leaves the other rows as they were.
   * @type {Map<string, [colour: string, text: string][]>}
   */
  #pieces = new Map();

  /**
   * @param {HTMLTextAreaElement} box
   * @param {HTMLElement} rows
   */
  constructor(box, rows) {
    this.#box = box;
    this.#rows = rows;
    box.addEventListener("input", () => this.#draw());
    box.onscroll = () => this.#follow();
    this.#draw();
  }

  get text() {
    return this.#box.value;
  }

  set text(text) {
    this.#box.value = text;
    this.#draw();
  }

  /**
   * @param {[colour: string, text: string][]} pieces The whole text.
   * @param {Diagnostic[]} diagnostics The worst first.
   */
  mark(pieces, diagnostics) {
    /** @type {[string, string][][]} */
    const rows = [[]];
    for (const [colour, text] of pieces) {
      text.split("\n").forEach((part, at) => (at > 0 ? rows.push([[colour, part]]) : rows.at(-1)?.push([colour, part])));
    }
    this.#pieces = new Map(rows.map((row) => [row.map(([, text]) => text).join(""), row]));
    this.#draw(true);
    for (const { severity, position } of [...diagnostics].reverse()) {
      if (position) this.#rows.children[position[0] - 1]?.setAttribute("class", severity);
    }
  }

  /**
   * Selects the rest of a row, and brings the place into view.
   * @param {[row: number, column: number]} position Both from 1.
   */
  reveal([row, column]) {
    const [box, rows] = [this.#box, this.text.split("\n")];
    const start = rows.slice(0, row - 1).reduce((sum, text) => sum + text.length + 1, 0);
    const text = rows[row - 1] ?? "";
    const before = [...text].slice(0, column - 1).join("");
    box.focus({ preventScroll: true });
    box.setSelectionRange(start + before.length, start + text.length);
    const longest = rows.reduce((most, { length }) => Math.max(most, length), 1);
    box.scrollTop = ((row - 0.5) / rows.length) * box.scrollHeight - box.clientHeight / 2;
    box.scrollLeft = (before.length / longest) * box.scrollWidth - box.clientWidth / 2;
    box.scrollIntoView({ block: "nearest" });
  }

  /** @param {boolean} isAllNew Otherwise only the rows that have changed are made again. */
  #draw(isAllNew = false) {
    const texts = this.text.split("\n");
    const isTooLong = texts.length > MAX_COLOURED_ROWS;
    this.#box.classList.toggle("plain", isTooLong);
    const old = [...this.#rows.children];
    const rows = (isTooLong ? [] : texts).map((text, at) => {
      if (!isAllNew && old[at]?.textContent === text) return old[at];
      return div("", ...(this.#pieces.get(text) ?? [["", text]]).map(([colour, part]) => (colour ? span(colour, part) : part)));
    });
    rows.forEach((row, at) => (at >= old.length ? this.#rows.append(row) : row !== old[at] && old[at].replaceWith(row)));
    old.slice(rows.length).forEach((row) => row.remove());
    this.#follow();
  }

  #follow() {
    this.#rows.scrollTo(this.#box.scrollLeft, this.#box.scrollTop);
  }
}
