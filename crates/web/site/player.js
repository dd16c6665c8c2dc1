// A player that has been switched on: its module, its controls, and the loop that runs it.

/** @import { Action, Bytes, KeyDown, Look, View } from "./types.js" */
import { div, holdable, make, onChange } from "./dom.js";
import { Files, folderFor } from "./files.js";
import { HeldKeys, gamepadKeys, keyDown } from "./input.js";
import { Menu } from "./menu.js";
import { Module } from "./module.js";
import { Panel, button } from "./panel.js";
import { Screen } from "./screen.js";
import { Speaker } from "./speaker.js";
import { Keyboard, gamePad } from "./touch.js";
import { checkSize, download, fetchBytes } from "./transfer.js";

/** Words need not keep up with the picture. */
const MILLISECONDS_PER_VIEW = 80;

export class Player {
  element = div("player");
  #files = new Files();
  #speaker = new Speaker();
  /** @type {Module | undefined} */
  #module;
  #timer = 0;
  #viewDue = 0;
  #program = "";
  #wantsFullScreen = false;
  /** Once asked about gamepads, a browser polls them for good, so it is not asked before a game runs. */
  #isGame = false;
  #onFailure;

  /** @param {Action} action */
  act = (action) => {
    this.#guard((module) => {
      module.act(action);
      this.#showView(module);
    });
  };

  #held = new HeldKeys(this.act);
  #screen = new Screen((row, column) => this.act({ click: [row, column] }));
  #panel = new Panel(this.act);
  #keyboard = new Keyboard(this.#held);
  #pad = gamePad(this.#held);
  #menu = new Menu(this.act, {
    FindProgram: ["Choose a file from this device…", () => this.#choose(false)],
    FindRom: ["Choose a ROM from this device…", () => this.#choose(true)],
    States: ["Download a state", () => this.#downloadState()],
  });
  #chooser = make("input", { type: "file", hidden: true });

  /** @param {(problem: string) => void} onFailure Is told if the module fails, which ends this player. */
  constructor(onFailure) {
    this.#onFailure = onFailure;
    this.element.append(
      ...this.#screen.elements,
      div("controls", this.#panel.element, this.#toolbar(), this.#keyboard.element, this.#pad),
      this.#menu.element,
      this.#chooser,
    );
    this.#listen();
  }

  /** @param {[string, string][]} attributes */
  async switchOn(attributes) {
    this.#module = await Module.load((question, value, bytes) => {
      if (question === "copy" || question === "paste") return [void this.#useClipboard(question, value)];
      return this.#files.answer(question, value, bytes);
    });
    this.act({ start: attributes });
  }

  /** @param {boolean} isRunning */
  setRunning(isRunning) {
    clearTimeout(this.#timer);
    if (isRunning) this.#timer = setTimeout(() => this.#run());
    else this.#held.releaseAll();
  }

  focus() {
    this.#screen.element.focus({ preventScroll: true });
    this.#speaker.allow();
  }

  /**
   * @param {string} path
   * @param {Bytes} bytes
   */
  openBytes(path, bytes) {
    this.#files.add(path, bytes);
    this.act({ open: path });
  }

  /** @param {string} text */
  openListing(text) {
    const bytes = new TextEncoder().encode(text);
    this.openBytes(`${folderFor(bytes)}/listing.bas`, bytes);
  }

  /** @param {URL} url */
  openUrl(url) {
    const name = url.pathname.replace(/(%[0-9a-f]{2})+/gi, (escapes) => new URLSearchParams(`x=${escapes}`).get("x") ?? "");
    const path = ["", ...name.split("/").filter((part) => part && part !== ".")].join("/");
    return this.#complainOf(async () => this.openBytes(path || "/program", await fetchBytes(url)));
  }

  /**
   * @param {Iterable<File>} files
   * @param {boolean} isRom Whatever its name.
   */
  openFiles(files, isRom = false) {
    const all = [...files];
    return this.#complainOf(async () => {
      checkSize(all.map(({ name }) => name).join(" with "), all.reduce((sum, { size }) => sum + size, 0));
      /** @type {Bytes[]} */
      const bytes = [];
      for (const file of all) {
        const contents = await file.arrayBuffer().catch(() => {
          throw new Error(`${file.name} could not be read. If it is a folder, choose the files in it, or zip it.`);
        });
        bytes.push(new Uint8Array(contents));
      }
      const folder = folderFor(...bytes);
      const paths = all.map(({ name }) => `${folder}/${name}`);
      // They are at the top too, where LOAD finds them whichever program asks.
      bytes.forEach((contents, at) => [paths[at], `/${all[at].name}`].forEach((path) => this.#files.add(path, contents)));
      if (paths.length > 0) this.act(isRom ? { useRom: paths[0] } : { openFiles: paths });
      this.focus();
    });
  }

  /** @param {Bytes} listing */
  check(listing) {
    return this.#guard((module) => module.get("check", listing)[0]) ?? [];
  }

  listing() {
    return this.#guard((module) => module.get("listing")[0]);
  }

  /** @param {() => Promise<void>} work */
  async #complainOf(work) {
    try {
      await work();
    } catch (error) {
      this.act("menuClose");
      this.act({ complain: /** @type {Error} */ (error).message });
    }
  }

  /**
   * @template Result
   * @param {(module: Module) => Result} work
   */
  #guard(work) {
    try {
      return this.#module && work(this.#module);
    } catch (error) {
      this.#module = undefined;
      this.#onFailure(`zeddy has stopped, through a fault of its own: ${/** @type {Error} */ (error).message}`);
    }
  }

  #run() {
    if (this.#isGame) this.#held.follow("gamepad", gamepadKeys());
    this.#guard((module) => {
      const [due, sound] = module.get("run");
      this.#speaker.play(new Float32Array(sound.buffer));
      const [size, pixels] = module.get("picture");
      if (size) this.#screen.showPicture(size, pixels);
      if (performance.now() >= this.#viewDue) this.#showView(module);
      this.#timer = setTimeout(() => this.#run(), Math.ceil(due - performance.now()));
    });
  }

  /** @param {Module} module */
  #showView(module) {
    this.#viewDue = performance.now() + MILLISECONDS_PER_VIEW;
    this.#show(module.get("view")[0]);
  }

  #show = onChange((/** @type {View} */ view) => {
    this.#program = view.heading.program;
    this.#panel.show(view);
    this.#screen.showText(view.text, view.cursor !== null);
    this.#isGame ||= view.pollsKeyboard;
    this.#keyboard.isPolled = view.pollsKeyboard;
    if (view.cursor) this.#keyboard.element.dataset.cursor = view.cursor;
    this.#showKeymap(view.keymap);
    this.#showLook(view.look);
    this.#showMenu(view.menu);
  });

  #showMenu = onChange(this.#menu.show.bind(this.#menu));
  #showKeymap = onChange(() => this.#keyboard.show(this.#module?.get("legends")[0] ?? []));
  #showLook = onChange((/** @type {Look} */ look) => {
    this.#screen.setLook(look);
    this.#keyboard.element.hidden = !look.keyboard;
    if (look.fullScreen === this.#wantsFullScreen) return;
    this.#wantsFullScreen = look.fullScreen;
    // Where a page can't have the whole screen, as on an iPhone, the player fills the page.
    this.element.classList.toggle("full", look.fullScreen);
    if (look.fullScreen) this.element.requestFullscreen?.().catch(() => {});
    else if (document.fullscreenElement) document.exitFullscreen();
  });

  /** @param {KeyDown} press */
  #tap(press) {
    this.#held.press("button", press);
    this.#held.release("button");
  }

  /** Most of these press the player's own shortcuts. */
  #toolbar() {
    const shortcut = (/** @type {string} */ label, /** @type {string} */ key) =>
      button(label, key.replace("Escape", "Esc"), () => this.#tap({ key }));
    const rewind = (/** @type {boolean} */ isDown) => () => this.#held.follow("button", { F8: isDown });
    const showKeys = () => {
      if (this.#pad.hidden || this.#keyboard.element.hidden) this.#tap({ key: "F2" });
      this.#pad.hidden = true;
    };
    return div(
      "buttons toolbar",
      shortcut("Menu", "F1"),
      button("Open", "", () => this.#choose(false)),
      shortcut("Break", "Escape"),
      shortcut("Save state", "F5"),
      shortcut("Load state", "F7"),
      holdable(button("Rewind", "F8"), rewind(true), rewind(false)),
      button("Keys", "F2", showKeys),
      button("Pad", "", () => (this.#pad.hidden = !this.#pad.hidden)),
      shortcut("Full screen", "F11"),
    );
  }

  #listen() {
    const [player, screen] = [this.element, this.#screen.element];
    screen.onkeydown = (event) => {
      const press = keyDown(event);
      if (!press || event.isComposing) return;
      // The page's own shortcuts must not see what is typed at the machine.
      event.stopPropagation();
      event.preventDefault();
      this.#speaker.allow();
      this.#held.press(event.code, press);
    };
    screen.onkeyup = (event) => this.#held.release(event.code);
    screen.onblur = () => this.#held.releaseAll();
    // A click on a control leaves the keys with the machine.
    player.onmousedown = (event) => {
      if (this.#menu.element.open) return;
      if (!(event.target instanceof Element && event.target.closest(".lines, .inspection"))) event.preventDefault();
      this.focus();
    };
    player.onpointerup = () => this.#speaker.allow();
    player.ondragover = (event) => event.preventDefault();
    player.ondrop = (event) => {
      if (!event.dataTransfer?.files.length) return;
      event.preventDefault();
      this.openFiles(event.dataTransfer.files);
    };
    player.onfullscreenchange = () => {
      if (this.#wantsFullScreen && !document.fullscreenElement) this.#tap({ key: "F11" });
    };
  }

  /**
   * Browsers differ in where they send a paste, so the tag passes on the document's.
   * @param {ClipboardEvent} event
   */
  paste(event) {
    if (!this.#screen.element.matches(":focus")) return;
    event.preventDefault();
    this.act({ paste: event.clipboardData?.getData("text/plain") ?? "" });
  }

  /** @param {boolean} isRom */
  #choose(isRom) {
    this.#chooser.value = "";
    this.#chooser.multiple = !isRom;
    this.#chooser.onchange = () => this.openFiles(this.#chooser.files ?? [], isRom);
    this.#chooser.click();
  }

  #downloadState() {
    this.#guard((module) => download(`${this.#program.replace(/\.\w+$/, "")}.state`, module.get("state")[1]));
    this.act("menuClose");
  }

  /**
   * @param {"copy" | "paste"} way
   * @param {string} text
   */
  async #useClipboard(way, text) {
    // The module is still at work on the request that asked for this.
    await Promise.resolve();
    try {
      if (way === "paste") return this.act({ paste: await navigator.clipboard.readText() });
      await navigator.clipboard.writeText(text);
      this.act({ say: "Copied" });
    } catch {
      this.act({ say: "The browser did not let this page use the clipboard. Ctrl+V still pastes." });
    }
  }
}
