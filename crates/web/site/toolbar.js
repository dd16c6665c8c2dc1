// The buttons that are always there. Most of them press the player's own shortcuts.

/** @import { HeldKeys } from "./input.js" */
import { div, holdable } from "./dom.js";
import { button } from "./panel.js";

/**
 * @param {HeldKeys} held
 * @param {{ open: () => void, keys: () => void, pad: () => void }} own What the page does for itself.
 */
export function toolbar(held, { open, keys, pad }) {
  const shortcut = (/** @type {string} */ label, /** @type {string} */ key) =>
    button(label, key.replace("Escape", "Esc"), () => held.tap({ key }));
  const rewind = (/** @type {boolean} */ isDown) => () => held.follow("button", { F8: isDown });
  return div(
    "buttons toolbar",
    shortcut("Menu", "F1"),
    button("Open", "", open),
    shortcut("Break", "Escape"),
    shortcut("Save state", "F5"),
    shortcut("Load state", "F7"),
    holdable(button("Rewind", "F8"), rewind(true), rewind(false)),
    button("Keys", "F2", keys),
    button("Pad", "", pad),
    shortcut("Full screen", "F11"),
  );
}
