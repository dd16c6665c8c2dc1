// The listings that have been typed in the site's box. A tab writes over a draft only if that still
// holds what the tab last saw there. Otherwise it starts another, so no link or other tab costs one.

import { forget, keep, keptNames, readKept } from "./files.js";

const IS_DRAFT = /^draft(-\w+)?\.bas$/;

/** @param {string} name */
function read(name) {
  const file = readKept(name);
  return file && { name, modified: file.modified, text: new TextDecoder().decode(file.bytes) };
}

/** The latest first. */
export function allDrafts() {
  const drafts = keptNames().flatMap((name) => (IS_DRAFT.test(name) && read(name)) || []);
  return drafts.filter(({ text }) => text.trim()).sort((one, other) => other.modified - one.modified);
}

/** The draft that this tab is editing. The tab's history remembers which, for a reload. */
export class Draft {
  /** @type {string | undefined} */
  name;
  #seen = "";

  /**
   * Returns the draft's text. With no name, the next edit starts a new one.
   * @param {string} [name]
   */
  open(name) {
    const draft = name === undefined ? undefined : read(name);
    [this.name, this.#seen] = [draft?.name, draft?.text ?? ""];
    if (draft) this.#remember();
    return this.#seen;
  }

  openLast() {
    return this.open(history.state?.draft) || this.open(allDrafts()[0]?.name);
  }

  /**
   * Throws the reason, if it can't be kept.
   * @param {string} text
   */
  write(text) {
    if (this.name === undefined || read(this.name)?.text !== this.#seen) {
      this.name = `draft-${crypto.getRandomValues(new Uint32Array(1))[0].toString(36)}.bas`;
    }
    this.#remember();
    if (text) keep(this.name, new TextEncoder().encode(text));
    else forget(this.name);
    this.#seen = text;
  }

  /** The listing is the user's own now, so a reload must not follow a link instead. */
  #remember() {
    if (history.state?.draft !== this.name || location.hash || location.search) {
      history.replaceState({ draft: this.name }, "", location.pathname);
    }
  }
}
