// What is said under the picture, and the buttons that go with it.

/** @import { Act, View } from "./types.js" */
import { div, make, onChange, span } from "./dom.js";
import { keyInPage } from "./input.js";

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
  #buttons = div("buttons");
  #inspection = div("inspection");
  element = div("panel", this.#heading, div("news", this.#lines, this.#buttons), this.#inspection);
  #act;

  /** @param {Act} act */
  constructor(act) {
    this.#act = act;
  }

  /** @param {View} view */
  show(view) {
    this.element.hidden = !view.look.status && !view.inspection && view.lines.every((line) => line.tone !== "Problem");
    this.#showHeading(view.heading);
    this.#showLines(view.lines);
    this.#showButtons(view.buttons);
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

  #showLines = onChange((/** @type {View["lines"]} */ lines) =>
    this.#lines.replaceChildren(...lines.map(({ tone, text }) => div(tone, text))),
  );

  #showButtons = onChange((/** @type {View["buttons"]} */ buttons) =>
    this.#buttons.replaceChildren(...buttons.map(({ key, label }, index) => button(label, key, () => this.#act({ button: index })))),
  );

  /** The same two elements are filled again, so that they stay where they were scrolled to. */
  #columns = [make("div", { role: "region", ariaLabel: "Listing" }), make("div", { role: "region", ariaLabel: "Variables" })];
  #showInspection = onChange((/** @type {View["inspection"]} */ inspection) => {
    if (!inspection) return this.#inspection.replaceChildren();
    const { listing, line, variables } = inspection;
    if (!this.#inspection.hasChildNodes()) this.#inspection.append(...this.#columns);
    this.#columns[0].replaceChildren(...listing.map(([number, text]) => div(number === line ? "News" : "", `${number} ${text}`)));
    this.#columns[1].replaceChildren(...variables.map(([name, value]) => div("", `${name} = ${value}`)));
  });
}
