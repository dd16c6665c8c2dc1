// The <zeddy-player> tag. Until it is chosen it is only a button, and the module is not downloaded.

import { div, make, span } from "./dom.js";
import { Player } from "./player.js";

export class ZeddyPlayer extends HTMLElement {
  /**
   * Only the one that was chosen last runs, so two never sound at once or share a gamepad.
   * @type {ZeddyPlayer | undefined}
   */
  static #chosen;

  #caption = span("caption");
  #problem = make("span", { className: "Problem", role: "alert" });
  #cover = make("button", { className: "cover", onclick: () => this.play() }, span("sign", "▶"), this.#caption, this.#problem);
  #frame = div("frame", this.#cover);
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
    const href = new URL("player.css", import.meta.url).href;
    this.attachShadow({ mode: "open" }).append(make("link", { rel: "stylesheet", href }), this.#frame);
  }

  connectedCallback() {
    this.#view.observe(this);
    document.addEventListener("visibilitychange", this.#update);
    document.addEventListener("paste", this.#paste);
    document.addEventListener("visibilitychange", this.#keep);
    window.addEventListener("pagehide", this.#keep);
    this.#update();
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

  /** Does what a click on the tag does. Gives the player, unless it could not start. */
  async play() {
    const last = ZeddyPlayer.#chosen;
    ZeddyPlayer.#chosen = this;
    if (last) last.#update();
    const focused = document.activeElement;
    const player = await (this.#starting ??= this.#start());
    this.#update();
    // Whoever has begun to type elsewhere during the download keeps their keys.
    const isElsewhere = ![focused, this, document.body].includes(document.activeElement);
    if (ZeddyPlayer.#chosen === this && !isElsewhere) player?.focus();
    return player;
  }

  async #start() {
    this.#caption.textContent = "Loading…";
    this.#problem.textContent = "";
    const player = new Player((problem) => this.#fail(problem));
    /** @type {[string, string][]} */
    const attributes = [...this.attributes].map(({ name, value }) => [name, value]);
    if (matchMedia("(pointer: coarse)").matches) attributes.unshift(["keyboard", "true"]);
    try {
      await player.switchOn(attributes);
    } catch (error) {
      return this.#fail(/** @type {Error} */ (error).message);
    }
    this.#player = player;
    this.#frame.prepend(player.element);
    await this.#open(player);
    return this.#player;
  }

  /** @param {Player} player */
  async #open(player) {
    const [src, builtIn, listing] = [this.getAttribute("src"), this.getAttribute("built-in"), this.textContent?.trim()];
    if (src) {
      if (URL.canParse(src, document.baseURI)) await player.openUrl(new URL(src, document.baseURI));
      else player.act({ complain: `src="${src}" is not an address.` });
    } else if (builtIn) {
      player.act({ open: builtIn });
    } else if (listing) {
      player.openListing(listing);
    }
  }

  /** @param {string} problem */
  #fail(problem) {
    this.#player?.element.remove();
    this.#player = this.#starting = undefined;
    this.#problem.textContent = problem;
    this.#update();
    return undefined;
  }

  #update = () => {
    const isChosen = ZeddyPlayer.#chosen === this && this.#player !== undefined;
    const name = this.getAttribute("name") ?? this.getAttribute("src")?.split("/").pop() ?? "this ZX81 program";
    if (this.#player || !this.#starting) this.#caption.textContent = `${this.#player ? "Go on with" : "Play"} ${name}`;
    this.#cover.hidden = isChosen;
    if (this.#player) this.#player.element.inert = !isChosen;
    this.#player?.setRunning(isChosen && this.#isInView && !document.hidden);
  };

  /** A hidden page may be closed with no further word. */
  #keep = () => this.#player?.act("keep");

  /** @param {ClipboardEvent} event */
  #paste = (event) => this.#player?.paste(event);
}

if (!customElements.get("zeddy-player")) customElements.define("zeddy-player", ZeddyPlayer);
