// The player's menu, as a dialog. Its pages and rows are the window's.

/** @import { Act, MenuView } from "./types.js" */
import { div, make, span } from "./dom.js";
import { keyDown, keyInPage } from "./input.js";

const ROLES = { none: "menuitem", more: "menuitem", choice: "menuitemradio", switch: "menuitemcheckbox" };

export class Menu {
  #title = make("h2");
  /** @type {HTMLButtonElement} */
  #back = make("button", { onclick: () => this.#act("menuBack") }, "‹ Back");
  #fixed = span("");
  #input = make("input", { autocapitalize: "off", autocomplete: "off", spellcheck: false });
  #field = make("label", { className: "field" }, this.#fixed, this.#input);
  #rows = make("div", { className: "rows", role: "menu" });
  #help = div("help");
  /** @type {HTMLDialogElement} */
  element = make(
    "dialog",
    { className: "menu" },
    make("header", {}, this.#back, this.#title, make("button", { onclick: () => this.#act("menuClose") }, "Close")),
    this.#field,
    div("page", this.#rows, this.#help),
  );
  /** @type {MenuView | null} */
  #view = null;
  #act;
  #extraRows;

  /**
   * @param {Act} act
   * @param {{ [purpose in MenuView["purpose"]]?: [label: string, onclick: () => void] }} extraRows The web page's own.
   */
  constructor(act, extraRows) {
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
    const rows = view.rows.map(({ label, detail, mark, isOn, isAboutTheWindow }, index) =>
      make(
        "button",
        {
          className: mark,
          role: ROLES[mark],
          ariaChecked: ROLES[mark] === "menuitem" ? null : String(isOn),
          hidden: isAboutTheWindow || keyInPage(label) === "",
          onclick: () => this.#act({ menuChoose: index }),
        },
        span("name", keyInPage(label)),
        span("detail", keyInPage(detail)),
      ),
    );
    const [label, onclick] = this.#extraRows[view.purpose] ?? [];
    const extra = label ? [make("button", { className: "extra", role: "menuitem", onclick }, span("name", label))] : [];
    this.#rows.replaceChildren(...extra, ...rows);
    // The help with files is about the window's keys and previews.
    this.#help.replaceChildren(...(view.purpose === "FindProgram" ? [] : view.help.split("\n").flatMap(helpLine)));
    if (!this.element.open) this.element.showModal();
    // A page of files begins at its first row, so that a phone does not raise its keyboard.
    if (!this.#input.matches(":focus") || !view.field) (view.field ? (extra[0] ?? this.#input) : rows[view.selected])?.focus();
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    event.stopPropagation();
    const press = keyDown(event);
    if (!press || press.control || !this.#view) return;
    const step = { ArrowDown: 1, ArrowUp: -1 }[press.key];
    const isForMenu = this.#input.matches(":focus") ? /^(Enter|Escape|F\d+)$/ : /^(Escape|ArrowLeft|Backspace|F\d+)$/;
    if (isForMenu.test(press.key) || this.#view.purpose === "AskForKeys") {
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
