// Making elements. Text only ever goes in as text, so no name or listing can become markup.

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {(Node | string)[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function make(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

/**
 * @param {string} className
 * @param {(Node | string)[]} children
 */
export const div = (className, ...children) => make("div", { className }, ...children);

/**
 * @param {string} className
 * @param {(Node | string)[]} children
 */
export const span = (className, ...children) => make("span", { className }, ...children);

/**
 * Wraps a function that shows a value, so that it is called only when that has changed.
 * @template Value
 * @param {(value: Value) => void} show
 * @returns {(value: Value) => void}
 */
export function onChange(show) {
  let shown = "";
  return (value) => {
    const json = JSON.stringify(value);
    if (json === shown) return;
    shown = json;
    show(value);
  };
}

/**
 * Makes a button act for as long as it is held, by any number of fingers or by the space bar.
 * @param {HTMLElement} button
 * @param {() => void} down
 * @param {() => void} up
 */
export function holdable(button, down, up) {
  /** @type {Set<number | string>} */
  const holders = new Set();
  const begin = (/** @type {number | string} */ holder) => {
    if (holders.size === 0) down();
    holders.add(holder);
    button.classList.add("down");
  };
  const end = (/** @type {number | string} */ holder) => {
    if (!holders.delete(holder) || holders.size > 0) return;
    button.classList.remove("down");
    up();
  };
  button.classList.add("holdable");
  button.onpointerdown = (event) => {
    button.setPointerCapture(event.pointerId);
    begin(event.pointerId);
  };
  button.onpointerup = button.onpointercancel = (event) => end(event.pointerId);
  button.oncontextmenu = (event) => event.preventDefault();
  button.onkeydown = (event) => void (event.key === " " && begin("key"));
  button.onblur = () => end("key");
  button.onclick = (event) => {
    // This is the space bar coming up, or else Enter or a screen reader, which hold nothing.
    if (event.detail > 0 || (event instanceof PointerEvent && event.pointerType)) return;
    begin("key");
    end("key");
  };
  return button;
}
