// The ZX81's keyboard, and a pad for games. Each finger holds a key of its own.

/** @import { Legend } from "./types.js" */
/** @import { HeldKeys } from "./input.js" */
import { div, holdable, make, span } from "./dom.js";

const SHIFT = "^";
/** @type {Record<string, string>} */
const LONG_LABELS = { [SHIFT]: "SHIFT", "\n": "NEW LINE", " ": "SPACE" };
const INVERSE = 0x80;

export class Keyboard {
  element = make("div", { className: "keyboard", role: "group", ariaLabel: "ZX81 keyboard" });
  /** Whether the program reads the keys itself, so that SHIFT is a key like any other. */
  isPolled = false;
  #held;
  /** SHIFT goes with the keys pressed while it is held. If there are none, it goes with the next. */
  #shift = { isHeld: false, isLatched: false };

  /** @param {HeldKeys} held */
  constructor(held) {
    this.#held = held;
  }

  /** @param {Legend[][]} rows */
  show(rows) {
    this.element.replaceChildren(...rows.map((row) => div("keys", ...row.map((legend) => this.#key(legend)))));
  }

  /** @param {Legend} legend */
  #key({ label, keyword, function: below, shifted, graphic }) {
    const name = LONG_LABELS[label] ?? label;
    const cap = span(
      "cap",
      span(label in LONG_LABELS ? "label long" : "label", name),
      span(shifted && shifted.length > 6 ? "shifted long" : "shifted", shifted ?? ""),
    );
    if (graphic !== null) cap.append(block(graphic));
    const key = make(
      "button",
      { className: label === SHIFT ? "key shift" : "key", ariaLabel: name, tabIndex: -1 },
      span("keyword", keyword ?? (label === " " ? "BREAK" : "")),
      cap,
      span("function", below ?? ""),
    );
    return holdable(key, () => this.#press(label), () => this.#release(label));
  }

  /** @param {string} label */
  #press(label) {
    const { isHeld, isLatched } = this.#shift;
    if (label === SHIFT) {
      this.#setShift(true, !isLatched && !this.isPolled);
      if (!this.isPolled) return;
    } else {
      this.#setShift(isHeld, false);
    }
    this.#held.press(`drawn ${label}`, { key: `zx81:${isHeld || isLatched ? SHIFT : ""}${label}` });
  }

  /** @param {string} label */
  #release(label) {
    if (label === SHIFT) this.#setShift(false, this.#shift.isLatched);
    this.#held.release(`drawn ${label}`);
  }

  /**
   * @param {boolean} isHeld
   * @param {boolean} isLatched
   */
  #setShift(isHeld, isLatched) {
    this.#shift = { isHeld, isLatched };
    this.element.classList.toggle("is-shifted", isHeld || isLatched);
  }
}

/**
 * A graphic character. Codes 1 to 7 have a bit for each black quarter, and 8 to 10 are grey.
 * @param {number} code
 */
function block(code) {
  const shape = code & ~INVERSE;
  const greys = [0b1111, 0b1100, 0b0011][shape - 8];
  const quarters = [1, 2, 4, 8].map((bit) => {
    const isBlack = (!greys && (shape & bit) !== 0) !== code >= INVERSE;
    return span(greys & bit ? "grey" : isBlack ? "black" : "");
  });
  return span("block", ...quarters);
}

/**
 * The arrows are one surface, so that a thumb can roll from one to the next, or hold two.
 * @param {HeldKeys} held
 */
export function gamePad(held) {
  const cross = make("div", { className: "cross holdable", ariaHidden: "true" }, ...[..."▲◀▶▼"].map((sign) => span("", sign)));
  const lean = (/** @type {number} */ x, /** @type {number} */ y) => {
    const least = Math.max(0.1, Math.abs(x) * 0.6, Math.abs(y) * 0.6);
    const keys = { ArrowUp: y < -least, ArrowLeft: x < -least, ArrowRight: x > least, ArrowDown: y > least };
    Object.values(keys).forEach((isDown, place) => cross.children[place].classList.toggle("down", isDown));
    held.follow("pad", keys);
  };
  cross.onpointerdown = cross.onpointermove = (event) => {
    if (event.type === "pointerdown") cross.setPointerCapture(event.pointerId);
    if (!cross.hasPointerCapture(event.pointerId)) return;
    const { x, y, width, height } = cross.getBoundingClientRect();
    lean((event.clientX - x) / width - 0.5, (event.clientY - y) / height - 0.5);
  };
  cross.onpointerup = cross.onpointercancel = () => lean(0, 0);
  const button = (/** @type {string} */ label, /** @type {string} */ key) =>
    holdable(
      make("button", { className: label.toLowerCase(), tabIndex: -1 }, label),
      () => held.follow("pad", { [key]: true }),
      () => held.follow("pad", { [key]: false }),
    );
  return make("div", { className: "pad", hidden: true }, cross, button("Enter", "Enter"), button("Fire", " "));
}
