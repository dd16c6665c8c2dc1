// What is said under the picture, and the buttons that go with it.

/** @import { Act, View } from "./types.js" */
import { block, cells } from "./cells.js";
import { div, make, onChange, span } from "./dom.js";
import { keyInPage } from "./input.js";

/** Where there is little room, it is the last of these that must be scrolled to. */
const TONES = ["Problem", "News", "Plain", "Tip"];

/**
 * @param {string} label
 * @param {string} key The key that does the same.
 * @param {() => void} [onclick]
 */
export function button(label, key, onclick) {
  return make("button", { onclick }, make("kbd", { ariaHidden: "true" }, keyInPage(key)), label);
}

export class Panel {
  #heading = div("heading");
  #lines = make("div", { className: "lines", role: "status" });
  #tagProblems = make("div", { className: "Problem", role: "alert" });
  #buttons = div("buttons");
  #palette = div("buttons palette");
  #inspection = div("inspection");
  element = div("panel", this.#heading, div("news", this.#buttons, this.#tagProblems, this.#lines), this.#palette, this.#inspection);
  #act;

  /** @param {Act} act */
  constructor(act) {
    this.#act = act;
  }

  /** @param {string[]} problems They stay, since only the tag's author can mend them. */
  showTagProblems(problems) {
    this.#tagProblems.replaceChildren(...problems.map((problem) => div("", `In the zeddy-player tag, ${problem}`)));
  }

  /** @param {View} view */
  show(view) {
    const hasProblem = this.#tagProblems.hasChildNodes() || view.lines.some((line) => line.tone === "Problem");
    this.element.hidden = !view.look.status && !view.inspection && !hasProblem && !view.asksForKeys;
    this.#showHeading(view.heading);
    this.#showLines(view.lines);
    this.#showButtons(view.buttons);
    this.#showPalette(view.palette);
    this.#showInspection(view.inspection);
  }

  #showHeading = onChange((/** @type {View["heading"]} */ { program, doing, machine, speed, recording }) =>
    this.#heading.replaceChildren(
      span("program", program),
      span(`doing ${doing?.tone}`, doing?.text ?? ""),
      span("Problem", recording ? "● recording" : ""),
      span("Tip machine", machine),
      span("speed", speed),
    ),
  );

  #showLines = onChange((/** @type {View["lines"]} */ lines) => {
    const sorted = [...lines].sort((one, other) => TONES.indexOf(one.tone) - TONES.indexOf(other.tone));
    this.#lines.replaceChildren(...sorted.map(({ tone, text }) => div(tone, text)));
    this.#lines.parentElement?.scrollTo(0, 0);
  });

  #showButtons = onChange((/** @type {View["buttons"]} */ buttons) =>
    this.#buttons.replaceChildren(...buttons.map(({ key, label }, index) => button(label, key, () => this.#act({ button: index })))),
  );

  #showPalette = onChange((/** @type {View["palette"]} */ palette) =>
    this.#palette.replaceChildren(
      ...palette.map(({ code, label }) => make("button", { ariaLabel: label, onclick: () => this.#act({ type: code }) }, block(code))),
    ),
  );

  /** The same two elements are filled again, so that they stay where they were scrolled to. */
  #columns = [make("div", { role: "region", ariaLabel: "Listing" }), make("div", { role: "region", ariaLabel: "Variables" })];
  #showInspection = onChange((/** @type {View["inspection"]} */ inspection) => {
    if (!inspection) return this.#inspection.replaceChildren();
    const { listing, line, variables } = inspection;
    if (!this.#inspection.hasChildNodes()) this.#inspection.append(...this.#columns);
    this.#columns[0].replaceChildren(...listing.map(([number, text]) => div(number === line ? "News" : "", ...cells(`${number} ${text}`))));
    this.#columns[1].replaceChildren(...variables.map(([name, value]) => div("", ...cells(`${name} = ${value}`))));
  });
}
