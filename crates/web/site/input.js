// The user's own keyboard, and gamepads. What a key means is for the player to say.

/** @import { Act, KeyDown } from "./types.js" */

/** The player's shortcuts that a page may take. The browser keeps Ctrl+R, Ctrl+L and the rest. */
const CONTROL_LETTERS = ["b", "c", "d", "e", "g", "k", "p", "s", "u", "y", "z"];
const NAMED_KEYS = /^(F\d+|Arrow.*|Enter|Backspace|Delete|Insert|Escape|Home|End|Shift)$/;
/** How far a stick must lean. */
const LEAN = 0.5;

/**
 * The player's name for one of its keys, as it is in a page. Tab moves the focus there.
 * @param {string} name
 */
export function keyInPage(name) {
  return name === "Tab" ? "Alt+1" : /^Ctrl\+[FLNQRT]$/.test(name) ? "" : name;
}

/**
 * The key, unless it is the browser's.
 * @param {KeyboardEvent} event
 * @returns {KeyDown | undefined}
 */
export function keyDown(event) {
  // Firefox on a Mac calls Option both Alt and AltGraph. A real AltGr is never Alt without Ctrl.
  const isAltGraph = event.getModifierState("AltGraph") && !(event.altKey && !event.ctrlKey);
  const [shift, alt] = [event.shiftKey, event.altKey && !isAltGraph];
  const control = (event.ctrlKey || event.metaKey) && !isAltGraph;
  const symbol = [...event.key].length === 1 ? event.key : undefined;
  // A Latin letter goes by its label. Digits and other alphabets go by their places.
  const place = event.code.match(/^(?:Key|Digit)(.)$/)?.[1];
  const label = /^[a-z]$/i.test(event.key) ? event.key : (place ?? symbol);
  const key = label ? [...label.toLowerCase()][0] : event.key;
  const isPaste = key === "Insert" && shift;
  if (control ? !CONTROL_LETTERS.includes(key) || shift : !label && (isPaste || alt || !NAMED_KEYS.test(key))) return undefined;
  return { key, symbol, shift, alt, control, repeat: event.repeat };
}

/** The keys that are down, by what holds each, so that all can be let go when the focus is lost. */
export class HeldKeys {
  /** @type {Map<string, string>} */
  #keys = new Map();
  #act;

  /** @param {Act} act */
  constructor(act) {
    this.#act = act;
  }

  /**
   * @param {string} holder
   * @param {KeyDown} press
   */
  press(holder, press) {
    if (this.#keys.get(holder) !== press.key) this.release(holder);
    this.#keys.set(holder, press.key);
    this.#act({ press });
  }

  /** @param {string} holder */
  release(holder) {
    const key = this.#keys.get(holder);
    this.#keys.delete(holder);
    if (key) this.#act({ release: key });
  }

  /** @param {KeyDown} press */
  tap(press) {
    this.press("tap", press);
    this.release("tap");
  }

  releaseAll() {
    for (const holder of [...this.#keys.keys()]) this.release(holder);
  }

  /**
   * For a device that tells what is down, and not what has changed.
   * @param {string} device
   * @param {Record<string, boolean>} keys
   */
  follow(device, keys) {
    for (const [key, isDown] of Object.entries(keys)) {
      if (!isDown) this.release(device + key);
      else if (!this.#keys.has(device + key)) this.press(device + key, { key, symbol: key === " " ? key : undefined });
    }
  }
}

/** Gamepads stand in for the arrows, Space and Enter, and have buttons of their own. The numbers are those of the standard layout. */
export function gamepadKeys() {
  /** @type {Gamepad[]} */
  let pads = [];
  try {
    pads = navigator.getGamepads().filter((pad) => pad !== null);
  } catch {
    // An insecure page, or a frame, may be refused them.
  }
  const button = (/** @type {number} */ number) => pads.some((pad) => pad.buttons[number]?.pressed);
  const leans = (/** @type {number} */ axis, /** @type {number} */ way) => pads.some((pad) => pad.axes[axis] * way > LEAN);
  return {
    ArrowUp: button(12) || leans(1, -1),
    ArrowDown: button(13) || leans(1, 1),
    ArrowLeft: button(14) || leans(0, -1),
    ArrowRight: button(15) || leans(0, 1),
    " ": button(0),
    "pad:b": button(1),
    "pad:x": button(2),
    "pad:y": button(3),
    "pad:l": button(4) || button(6),
    "pad:r": button(5) || button(7),
    "pad:select": button(8),
    Enter: button(9),
  };
}
