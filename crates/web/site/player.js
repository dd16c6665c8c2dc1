// A player that has been switched on: its module, its controls, and the loop that runs it.

/** @import { Action, Bytes, Code, Look, OwnProgram, Replies, View } from "./types.js" */
import { div, make, onChange } from "./dom.js";
import { Files, folderFor, listingFile, pathOf, storageWarning } from "./files.js";
import { isFramed } from "./frame.js";
import { HeldKeys, gamepadKeys, keyDown } from "./input.js";
import { Menu } from "./menu.js";
import { Module } from "./module.js";
import { Panel } from "./panel.js";
import { publish } from "./publish.js";
import { Screen } from "./screen.js";
import { Speaker } from "./speaker.js";
import { toolbar } from "./toolbar.js";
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
  /** @type {OwnProgram | undefined} */
  #own;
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
  #pad = gamePad(this.#held, () => this.act("askForKeys"));
  #menu = new Menu(this.act, (id) => this.#guard((module) => module.preview(id)), {
    FindProgram: [["Choose a file from this device…", () => this.#choose(false)]],
    FindRom: [["Choose a ROM from this device…", () => this.#choose(true)]],
    States: [["Download a state", () => this.#downloadState(), storageWarning()]],
    First: [["Download as a page", () => this.#complainOf(async () => this.#sayOverMenu(await this.downloadPage()))]],
  });
  #chooser = make("input", { type: "file", hidden: true });

  /** @param {(problem: string) => void} onFailure Is told if the module fails, which ends this player. */
  constructor(onFailure) {
    this.#onFailure = onFailure;
    const keys = () => {
      if (this.#pad.hidden || this.#keyboard.element.hidden) this.#held.tap({ key: "F2" });
      this.#pad.hidden = true;
    };
    const pad = () => (this.#pad.hidden = !this.#pad.hidden);
    const buttons = toolbar(this.#held, { open: () => this.#choose(false), keys, pad });
    const touch = div("touch", this.#keyboard.element, this.#pad);
    this.element.append(div("layout", ...this.#screen.elements, this.#panel.element, buttons, touch), this.#menu.element, this.#chooser);
    this.#listen();
  }

  /**
   * @param {Code} code
   * @param {[string, string][]} attributes
   * @param {OwnProgram} [own]
   */
  async switchOn(code, attributes, own) {
    this.#own = own;
    this.#module = await Module.load(code, (question, value, bytes) => {
      if (question === "copy" || question === "paste") return [void this.#useClipboard(question, value)];
      return this.#files.answer(question, value, bytes);
    });
    for (const [path, bytes] of own?.files ?? []) this.#files.add(path, bytes);
    this.#guard((module) => {
      const problems = module.setUp({ start: { attributes, game: own?.path, isTouched: matchMedia("(pointer: coarse)").matches } });
      this.#panel.showTagProblems([...problems, ...(own ? module.setUp({ openOwn: own.path }) : [])]);
      this.#showView(module);
    });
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
    this.openBytes(...listingFile(text));
  }

  /** @param {URL} url */
  openUrl(url) {
    return this.#complainOf(async () => this.openBytes(pathOf(url), await fetchBytes(url)));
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

  /**
   * @template {"listing" | "check" | "colours" | "text"} Name
   * @param {Name} question
   * @param {Bytes} [bytes]
   * @returns {Replies[Name] | undefined}
   */
  ask(question, bytes) {
    return this.#guard((module) => module.get(question, bytes)[0]);
  }

  /**
   * Gives the user a page that plays the open program. Returns what to tell them, or throws that.
   * @param {string} [name] What to call the game.
   */
  async downloadPage(name) {
    const [publication, bytes] = this.#guard((module) => module.get("publication")) ?? ["zeddy has stopped.", new Uint8Array()];
    if (typeof publication === "string") throw new Error(publication);
    // The heading has only what follows a name's last slash.
    const opened = publication.path === this.#own?.path ? undefined : publication.path?.match(/^\/\d+\/(.*)/s)?.[1];
    const title = name || (opened ?? this.#program).replace(/\.\w+$/, "");
    return publish(title, this.#screen.poster(), publication, bytes);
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
    const hadFocus = this.#hasFocus();
    const { program } = view.heading;
    const ownName = program === this.#own?.path.split("/").pop() ? this.#own.name : undefined;
    this.#program = ownName ?? program;
    this.#panel.show({ ...view, heading: { ...view.heading, program: this.#program } });
    this.#screen.showText(view);
    this.#isGame ||= view.pollsKeyboard;
    this.#showKeymap(view.keymap);
    this.#keyboard.follow(view);
    // Its keys are the answers, and the pad comes back afterwards.
    this.#keyboard.element.hidden = !view.look.keyboard && !view.asksForKeys;
    this.#keyboard.element.classList.toggle("is-asked-for", view.asksForKeys);
    this.#showLook(view.look);
    this.#showMenu(view.menu);
    // The control that had the focus may have gone.
    if (hadFocus && !this.#hasFocus()) this.focus();
  });

  #hasFocus() {
    return document.hasFocus() && (this.element.querySelector(":focus")?.getClientRects().length ?? 0) > 0;
  }

  #showMenu = onChange(this.#menu.show.bind(this.#menu));
  #showKeymap = onChange(() => this.#keyboard.show(this.#module?.get("legends")[0] ?? []));
  #showLook = onChange((/** @type {Look} */ look) => {
    this.#screen.setLook(look);
    if (look.fullScreen === this.#wantsFullScreen) return;
    this.#wantsFullScreen = look.fullScreen;
    // Where a page can't have the whole screen, as on an iPhone, the player fills the page.
    this.element.classList.toggle("full", look.fullScreen);
    if (look.fullScreen) this.#fillScreen();
    else if (document.fullscreenElement) document.exitFullscreen();
  });

  async #fillScreen() {
    try {
      await this.element.requestFullscreen();
    } catch {
      // The module may still be at work on the request that asked for this.
      await Promise.resolve();
      if (isFramed()) this.act({ complain: "This frame does not allow full screen. Open the page in a tab of its own." });
      else this.act({ say: "The browser did not allow full screen, so the player fills the page." });
    }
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
      if (this.#wantsFullScreen && !document.fullscreenElement) this.#held.tap({ key: "F11" });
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
    const name = `${this.#program.replace(/\.\w+$/, "")}.state`;
    const problem = this.#guard((module) => download(name, module.get("state")[1]));
    this.act("menuClose");
    this.act(problem ? { complain: problem } : { say: `Downloaded ${name}` });
  }

  /** @param {string} news */
  #sayOverMenu(news) {
    this.act("menuClose");
    this.act({ say: news });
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
