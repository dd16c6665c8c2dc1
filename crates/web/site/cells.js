// The ZX81's graphic and inverse characters, which no font can be trusted to have.

import { span } from "./dom.js";

const INVERSE = 0x80;
/** Where the module's text has the ZX81's own characters. */
const FIRST_CELL = 0xe000;
/** From code 11. */
const CHARACTERS = '"£$:?()><=+-*/;,.0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ';
const FIRST_CHARACTER = 11;

/**
 * A graphic character. Codes 1 to 7 have a bit for each black quarter, and 8 to 10 are grey.
 * @param {number} code
 */
export function block(code) {
  const shape = code & ~INVERSE;
  const greys = [0b1111, 0b1100, 0b0011][shape - 8];
  const quarters = [1, 2, 4, 8].map((bit) => {
    const isBlack = (!greys && (shape & bit) !== 0) !== code >= INVERSE;
    return span(greys & bit ? "grey" : isBlack ? "black" : "");
  });
  return span("block", ...quarters);
}

/** @param {string} text From the side panel. */
export function cells(text) {
  return text.split(/([\uE000-\uE0FF])/).map((part, at) => {
    if (at % 2 === 0) return part;
    const code = part.charCodeAt(0) - FIRST_CELL;
    const character = CHARACTERS[(code & ~INVERSE) - FIRST_CHARACTER];
    return character ? span("inverse", character) : block(code);
  });
}
