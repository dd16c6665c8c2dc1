// The ZX81's keyboard, and a pad for games. Each finger holds a key of its own.

/** @import { Legend, View } from "./types.js" */
/** @import { HeldKeys } from "./input.js" */
import { block } from "./cells.js";
import { div, holdable, make, span } from "./dom.js";

const SHIFT = "^";
/** @type {Record<string, string>} */
const LONG_LABELS = { [SHIFT]: "SHIFT", "\n": "NEW LINE", " ": "SPACE" };
/** @type {Record<string, string>} */
const KINDS = { [SHIFT]: "shift", "\n": "new-line" };
/** A screen reader passes over most signs. */
const SPOKEN = new Map(
  Object.entries({
    ...{ '"': "quote", '""': "double quote", $: "dollar", "£": "pound", "(": "left bracket", ")": "right bracket" },
    ...{ ":": "colon", ";": "semicolon", "?": "question mark", ",": "comma", ".": "full stop", "=": "equals" },
    ...{ "+": "plus", "-": "minus", "*": "times", "/": "divided by", "**": "to the power", "<": "less than", ">": "greater than" },
    ...{ "<=": "at most", ">=": "at least", "<>": "not equal", "↑": "up", "↓": "down", "←": "left", "→": "right" },
  }),
);
/** The editing keys that repeat while they are held, by what SHIFT makes of them. */
const REPEATING = ["RUBOUT", "↑", "↓", "←", "→"];
const [FIRST_REPEAT_MILLISECONDS, REPEAT_MILLISECONDS] = [450, 70];
let keysMade = 0;

export class Keyboard {
  element = make("div", { className: "keyboard", role: "group", ariaLabel: "ZX81 keyboard" });
  #held;
  #repeatTimer = 0;
  /**
   * The player holds SHIFT down, or keeps a tap of it for the next key.
   * @type {Pick<View, "isShifted" | "cursor" | "gameKeys" | "pollsKeyboard">}
   */
  #state = { isShifted: false, cursor: null, gameKeys: "", pollsKeyboard: false };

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
    const cap = span("cap", span(label in LONG_LABELS ? "label long" : "label", name), span("shifted", shifted ?? ""));
    cap.style.setProperty("--letters", String(shifted?.length || 1));
    if (graphic !== null) cap.append(block(graphic));
    const meanings = [["", SPOKEN.get(label)], ["keyword ", keyword], ["with SHIFT ", shifted && (SPOKEN.get(shifted) ?? shifted)], ["function ", below]];
    const description = meanings.flatMap(([way, meaning]) => (meaning ? `${way}${meaning}` : [])).join(", ");
    const described = make("span", { id: `key-${keysMade++}`, hidden: true }, description);
    const key = make(
      "button",
      { className: `key ${KINDS[label] ?? ""}`, value: label, ariaLabel: name, tabIndex: -1 },
      span("keyword", keyword ?? (label === " " ? "BREAK" : "")),
      cap,
      span("function", below ?? ""),
      described,
    );
    key.setAttribute("aria-describedby", described.id);
    return holdable(key, () => this.#press(label, REPEATING.includes(shifted ?? "")), () => this.#release(label));
  }

  /** @param {View} view */
  follow({ isShifted, cursor, gameKeys, pollsKeyboard }) {
    this.#state = { isShifted, cursor, gameKeys, pollsKeyboard };
    if (cursor) this.element.dataset.cursor = cursor;
    this.element.classList.toggle("is-shifted", isShifted);
    this.element.querySelector(".shift")?.setAttribute("aria-pressed", String(isShifted));
    for (const key of this.element.querySelectorAll("button")) key.classList.toggle("in-game", gameKeys.includes(key.value));
  }

  /**
   * @param {string} label
   * @param {boolean} repeatsIfShifted
   */
  #press(label, repeatsIfShifted) {
    const repeats = repeatsIfShifted && this.#state.isShifted && !this.#state.pollsKeyboard;
    const repeat = () => {
      this.#held.press(`repeated ${label}`, { key: `zx81:${SHIFT}${label}`, repeat: true });
      this.#held.release(`repeated ${label}`);
      this.#repeatTimer = setTimeout(repeat, REPEAT_MILLISECONDS);
    };
    clearTimeout(this.#repeatTimer);
    this.#held.press(`drawn ${label}`, { key: `zx81:${label}` });
    if (repeats) this.#repeatTimer = setTimeout(repeat, FIRST_REPEAT_MILLISECONDS);
  }

  /** @param {string} label */
  #release(label) {
    clearTimeout(this.#repeatTimer);
    this.#held.release(`drawn ${label}`);
  }
}

/**
 * The arrows are one surface, so that a thumb can roll from one to the next, or hold two.
 * @param {HeldKeys} held
 * @param {() => void} setUp Asks for the game's keys.
 */
export function gamePad(held, setUp) {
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
  const middle = div("middle", make("button", { onclick: setUp }, "Set up"), button("Enter", "Enter"));
  return make("div", { className: "pad", hidden: true }, cross, middle, button("Fire", " "));
}
