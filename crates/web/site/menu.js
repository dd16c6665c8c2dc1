// The player's menu, as a dialog. Its pages and rows are the window's.

/** @import { Act, Bytes, MenuView, Replies, Row } from "./types.js" */
import { div, make, onChange, span } from "./dom.js";
import { keyDown, keyInPage } from "./input.js";
import { paint } from "./screen.js";

const ROLES = { none: "menuitem", more: "menuitem", choice: "menuitemradio", switch: "menuitemcheckbox" };

export class Menu {
  #title = make("h2");
  /** @type {HTMLButtonElement} */
  #back = make("button", { onclick: () => this.#act("menuBack") }, "‹ Back");
  /** @type {HTMLButtonElement} */
  #close = make("button", { onclick: () => this.#act("menuClose") }, "Close");
  #fixed = span("");
  #input = make("input", { autocapitalize: "off", autocomplete: "off", spellcheck: false });
  #field = make("label", { className: "field" }, this.#fixed, this.#input);
  #rows = make("div", { className: "rows", role: "menu" });
  #picture = div("picture");
  #help = div("help");
  #actions = make("footer", { className: "buttons" });
  /** @type {HTMLDialogElement} */
  element = make(
    "dialog",
    { className: "menu" },
    make("header", {}, this.#back, this.#title, this.#close),
    this.#field,
    div("page", this.#rows, div("beside", this.#picture, this.#help)),
    this.#actions,
  );
  /** @type {MenuView | null} */
  #view = null;
  /** @type {HTMLButtonElement[]} */
  #buttons = [];
  #act;
  #preview;
  #extraRows;

  /**
   * @param {Act} act
   * @param {(id: number) => [Replies["picture"], Bytes] | undefined} preview
   * @param {{ [purpose in MenuView["purpose"] | "First"]?: [label: string, onclick: () => void, detail?: string][] }} extraRows The web page's own.
   */
  constructor(act, preview, extraRows) {
    this.#preview = preview;
    this.#act = act;
    this.#extraRows = extraRows;
    this.element.onkeydown = (event) => this.#press(event);
    this.element.onclose = () => void (this.element.open || act("menuClose"));
    this.#input.oninput = () => {
      const { value } = this.#input;
      Array.from(this.#view?.field?.typed ?? "", () => act({ press: { key: "Backspace" } }));
      act({ paste: value });
    };
  }

  /** @param {MenuView | null} view */
  show(view) {
    const old = this.#view;
    this.#view = view;
    if (!view) return this.element.close();
    this.element.ariaLabel = this.#rows.ariaLabel = this.#title.textContent = view.title;
    this.#back.hidden = view.isFirstPage;
    this.#field.hidden = !view.field;
    if (view.field && (old?.title !== view.title || old.field?.fixed !== view.field.fixed)) {
      this.#fixed.textContent = view.field.fixed;
      this.#input.value = view.field.typed;
      this.#input.placeholder = this.#input.ariaLabel = view.field.hint.replace(/\. Tab .*/, "");
    }
    const wasOpen = this.element.open;
    if (!wasOpen) this.element.showModal();
    // Rows that were made again between a press and its release would lose the click.
    const contents = (/** @type {MenuView | null} */ it) => JSON.stringify([it?.title, it?.rows, it?.grid === null]);
    if (!wasOpen || contents(old) !== contents(view)) this.#showRows(view);
    this.#showPicture(this.#picture, view.grid ? undefined : view.preview?.id);
    view.grid?.ids.forEach((id, at) => this.#showPicture(this.#buttons[(view.grid?.first ?? 0) + at]?.querySelector(".picture"), id));
    // The help with files is about the window's keys.
    this.#showHelp(view.preview?.caption ?? (view.purpose === "FindProgram" ? "" : view.help));
    this.#showActions(view.actions);
  }

  /** @param {MenuView} view */
  #showRows(view) {
    this.#buttons = view.rows.map((row, index) => this.#button(row, index, view.grid !== null));
    const rows = view.rows.flatMap(({ heading }, index) => [...(heading ? [make("h3", { role: "presentation" }, heading)] : []), this.#buttons[index]]);
    const purpose = view.isFirstPage && view.purpose === "Other" ? "First" : view.purpose;
    const extra = (this.#extraRows[purpose] ?? []).map(([label, onclick, detail = ""]) =>
      make("button", { className: "extra", role: "menuitem", onclick }, span("name", label), span("detail", detail)),
    );
    const keepsFocus = (this.#input.matches(":focus") && view.field && this.#input.value) || this.#actions.matches(":focus-within");
    this.#rows.classList.toggle("grid", view.grid !== null);
    this.#rows.replaceChildren(...(purpose === "First" ? [...rows, ...extra] : [...extra, ...rows]));
    // A page of files begins at its first row, so that a phone does not raise its keyboard.
    const first = view.field ? (extra[0] ?? this.#input) : this.#buttons[view.selected];
    if (!keepsFocus) first?.focus();
    if (!this.element.matches(":focus-within")) this.#close.focus();
  }

  /**
   * @param {Row} row
   * @param {number} index
   * @param {boolean} isPicture
   */
  #button({ label, detail, mark, isOn, isAboutTheWindow, isFavourite, isInProgress }, index, isPicture) {
    const select = () => void (this.#view && this.#view.selected !== index && this.#act({ menuSelect: index }));
    return make(
      "button",
      {
        className: mark,
        role: ROLES[mark],
        ariaChecked: ROLES[mark] === "menuitem" ? null : String(isOn),
        hidden: isAboutTheWindow || keyInPage(label) === "",
        onclick: () => this.#act({ menuChoose: index }),
        onfocus: select,
        onpointermove: select,
      },
      ...(isPicture ? [div("picture")] : []),
      span("name", keyInPage(label)),
      span("News", [isFavourite && "★", isInProgress && "in progress"].filter(Boolean).join(" ")),
      span("detail", keyInPage(detail)),
    );
  }

  /**
   * @param {Element | null | undefined} place
   * @param {number | null | undefined} id
   */
  #showPicture(place, id) {
    if (!place || place.getAttribute("data-id") === String(id)) return;
    place.setAttribute("data-id", String(id));
    const [size, pixels] = (id && this.#preview(id)) || [];
    if (!size || !pixels) return place.replaceChildren();
    const canvas = make("canvas", { width: size[0], height: size[1], ariaHidden: "true" });
    paint(canvas, new Uint32Array(pixels.buffer), (pixel) => pixel);
    place.replaceChildren(canvas);
  }

  #showHelp = onChange((/** @type {string} */ help) => this.#help.replaceChildren(...help.split("\n").filter(Boolean).flatMap(helpLine)));

  #showActions = onChange((/** @type {string[]} */ labels) => {
    const focused = [...this.#actions.children].findIndex((it) => it.matches(":focus"));
    const buttons = labels.map((label, index) => make("button", { onclick: () => this.#act({ menuAction: index }) }, label));
    this.#actions.replaceChildren(...buttons);
    if (focused >= 0) (buttons[focused] ?? this.#buttons[0])?.focus();
  });

  /** @param {KeyboardEvent} event */
  #press(event) {
    event.stopPropagation();
    const press = keyDown(event);
    if (!press || press.control || !this.#view) return;
    const step = { ArrowDown: 1, ArrowUp: -1 }[press.key];
    const isForMenu = this.#input.matches(":focus") ? /^(Enter|Escape|F\d+)$/ : /^(Escape|ArrowLeft|Backspace|F\d+)$/;
    if (isForMenu.test(press.key)) {
      this.#act({ press });
      this.#act({ release: press.key });
    } else if (step) {
      const rows = [...this.#rows.querySelectorAll("button")].filter((row) => !row.hidden);
      rows.at((rows.findIndex((row) => row.matches(":focus")) + step) % rows.length)?.focus();
    } else {
      return;
    }
    event.preventDefault();
  }
}

/** @param {string} line A heading, a key and its use, or a paragraph. */
function helpLine(line) {
  const [key, use] = line.split("\t");
  if (use) return keyInPage(key) ? [div("use", make("kbd", {}, keyInPage(key)), use)] : [];
  return [line.startsWith("# ") ? make("h3", {}, line.slice(2)) : make("p", {}, line)];
}
