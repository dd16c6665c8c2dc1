// The <zeddy-player> tag. Until it is chosen it is only a button, and the module is not downloaded.

/** @import { OwnProgram } from "./types.js" */
import { div, make, span } from "./dom.js";
import { folderFor, listingFile, pathOf } from "./files.js";
import { isAloneInFrame, isFramed } from "./frame.js";
import { compile } from "./module.js";
import styles from "./player.css";
import { Player } from "./player.js";
import { fetchBytes, parseUrl, readHeld } from "./transfer.js";

const SHARED_STYLES = new CSSStyleSheet();
SHARED_STYLES.replaceSync(styles);
const FILLS_THE_FRAME = "position: fixed; inset: 0; margin: auto; max-width: none; min-height: 0; border-radius: 0";
/** Any element may have these, and they are not properties by the same names. */
const HTML_ATTRIBUTES = /^(class|is|exportparts|item\w+|xmlns|on\w+|data-.*|aria-.*)$/;

export class ZeddyPlayer extends HTMLElement {
  static observedAttributes = ["name", "poster", "width", "height"];

  /**
   * Only the one that was chosen last runs, so two never sound at once or share a gamepad.
   * @type {ZeddyPlayer | undefined}
   */
  static #chosen;

  /** The tag's own size is a style sheet, so that any rule of the page's comes before it. */
  #size = new CSSStyleSheet();
  #poster = make("img", { className: "poster", alt: "" });
  #caption = span("caption");
  #problem = make("span", { className: "Problem", role: "alert" });
  #cover = make(
    "button",
    { className: "cover", onclick: () => (this.#cover.focus(), this.play()) },
    span("invitation", make("span", { className: "sign", ariaHidden: "true" }), this.#caption, this.#problem),
  );
  #frame = Object.assign(div("frame", this.#cover), { lang: "en", dir: "ltr" });
  #view = new IntersectionObserver((entries) => {
    this.#isInView = entries.at(-1)?.isIntersecting ?? false;
    this.#update();
  });
  #isInView = false;
  /** @type {Player | undefined} */
  #player;
  /** @type {Promise<Player | undefined> | undefined} */
  #starting;

  constructor() {
    super();
    const root = this.attachShadow({ mode: "open" });
    root.adoptedStyleSheets = [SHARED_STYLES, this.#size];
    root.append(this.#frame);
  }

  connectedCallback() {
    this.#view.observe(this);
    document.addEventListener("visibilitychange", this.#update);
    document.addEventListener("paste", this.#paste);
    document.addEventListener("visibilitychange", this.#keep);
    window.addEventListener("pagehide", this.#keep);
    this.attributeChangedCallback();
  }

  disconnectedCallback() {
    this.#view.disconnect();
    document.removeEventListener("visibilitychange", this.#update);
    document.removeEventListener("paste", this.#paste);
    document.removeEventListener("visibilitychange", this.#keep);
    window.removeEventListener("pagehide", this.#keep);
    this.#keep();
    this.#isInView = false;
    this.#update();
  }

  attributeChangedCallback() {
    this.#size.replaceSync(`:host { ${isAloneInFrame(this) ? FILLS_THE_FRAME : ""} }`);
    const { style } = /** @type {CSSStyleRule} */ (this.#size.cssRules[0]);
    for (const side of ["width", "height"]) style.setProperty(side, this.getAttribute(side)?.replace(/^[\d.]+$/, "$&px") ?? "");
    if (style.width) style.maxWidth = "100%";
    const poster = this.getAttribute("poster");
    if (poster) this.#poster.src = poster;
    this.#update();
  }

  /** Does what a click on the tag does. Gives the player, unless it could not start. */
  async play({ takesFocus = true } = {}) {
    const last = ZeddyPlayer.#chosen;
    ZeddyPlayer.#chosen = this;
    if (last) last.#update();
    const focused = document.activeElement;
    const player = await (this.#starting ??= this.#start());
    // Whoever has gone elsewhere during the download keeps their keys.
    const isElsewhere = (document.activeElement !== focused && !this.#hasFocus()) || (isFramed() && !document.hasFocus());
    this.#update();
    if (takesFocus && ZeddyPlayer.#chosen === this && !isElsewhere) player?.focus();
    return player;
  }

  async #start() {
    this.#caption.textContent = "Loading…";
    this.#problem.textContent = "";
    const player = new Player((problem) => this.#fail(problem));
    try {
      const [program, code] = await Promise.all([this.#program(), compile()]);
      await player.switchOn(code, this.#ownAttributes(), program);
    } catch (error) {
      this.#fail(/** @type {Error} */ (error).message);
    }
    if (this.#problem.textContent) return undefined;
    this.#player = player;
    this.#frame.prepend(player.element);
    this.dispatchEvent(new CustomEvent("zeddy-start", { detail: player }));
    return player;
  }

  /** @returns {[string, string][]} */
  #ownAttributes() {
    const properties = new Set();
    for (const name in HTMLElement.prototype) properties.add(name.toLowerCase());
    const own = [...this.attributes].filter(({ name }) => !properties.has(name) && !HTML_ATTRIBUTES.test(name));
    return own.map(({ name, value }) => [name, value]);
  }

  /** @returns {Promise<OwnProgram | undefined>} */
  async #program() {
    const [src, builtIn, name] = ["src", "built-in", "name"].map((it) => this.getAttribute(it) ?? undefined);
    const held = await readHeld(this);
    if (src && held.has(src)) {
      const folder = folderFor(...held.values());
      return { name, path: `${folder}/${src}`, files: [...held].map(([name, bytes]) => [`${folder}/${name}`, bytes]) };
    }
    if (src) {
      const url = parseUrl(src);
      if (!url) throw new Error(`src="${src}" is not an address.`);
      return { name, path: pathOf(url), files: [[pathOf(url), await fetchBytes(url)]] };
    }
    if (builtIn) return { name, path: builtIn, files: [] };
    const listing = this.textContent?.trim();
    const file = listing ? listingFile(listing) : undefined;
    return file && { name, path: file[0], files: [file] };
  }

  /** @param {string} problem */
  #fail(problem) {
    const hadFocus = this.#hasFocus();
    this.#player?.element.remove();
    this.#player = this.#starting = undefined;
    this.#problem.textContent = problem;
    this.#update();
    if (hadFocus) this.#cover.focus({ preventScroll: true });
  }

  #hasFocus() {
    return this.shadowRoot?.activeElement != null && document.hasFocus();
  }

  #update = () => {
    const isChosen = ZeddyPlayer.#chosen === this && this.#player !== undefined;
    const name = this.getAttribute("name") ?? this.getAttribute("src")?.split("/").pop() ?? "this ZX81 program";
    const invitation = this.#problem.textContent ? "Try again" : `${this.#player ? "Go on with" : "Play"} ${name}`;
    if (this.#player || !this.#starting) this.#caption.textContent = invitation;
    const movesFocus = this.#hasFocus() && this.#cover.hidden !== isChosen;
    this.#cover.hidden = isChosen;
    if (this.#player || !this.getAttribute("poster")) this.#poster.remove();
    else if (!this.#poster.parentNode) this.#cover.prepend(this.#poster);
    if (this.#player) this.#player.element.inert = !isChosen;
    this.#player?.setRunning(isChosen && this.#isInView && !document.hidden);
    if (movesFocus && isChosen) this.#player?.focus();
    else if (movesFocus) this.#cover.focus({ preventScroll: true });
  };

  /** A hidden page may be closed with no further word. */
  #keep = () => this.#player?.act("keep");

  /** @param {ClipboardEvent} event */
  #paste = (event) => this.#player?.paste(event);
}

if (!customElements.get("zeddy-player")) customElements.define("zeddy-player", ZeddyPlayer);
