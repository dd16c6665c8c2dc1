// The files that a player sees. Those in /browser are in the browser's local storage, whose writes
// succeed or fail at once, as the player expects. The rest last as long as the page: they are what
// the user has opened, and what the player has written, which is also downloaded.

/** @import { Bytes } from "./types.js" */
import { download } from "./transfer.js";

const KEPT_FOLDER = "/browser/";
/** A key is this and a path. Its value is the time in milliseconds, a space, and a character for each byte. */
const PREFIX = "zeddy:";

/** @typedef {{ bytes: Bytes, modified: number }} StoredFile */

/** What to say of things that are kept, in the browsers that do not keep them for good. */
export const storageWarning = () =>
  navigator.vendor.startsWith("Apple") ? "Safari clears what a site keeps after seven days with no visit, so download what you need." : "";

/** A browser may refuse a page any storage. */
function storage() {
  try {
    return localStorage;
  } catch {
    return undefined;
  }
}

/**
 * @param {string} name
 * @returns {StoredFile | undefined}
 */
export function readKept(name) {
  const [, time, text] = storage()?.getItem(PREFIX + KEPT_FOLDER + name)?.match(/^(\d+) (.*)$/s) ?? [];
  if (text === undefined) return undefined;
  return { modified: Number(time), bytes: new Uint8Array(text.length).map((_, at) => text.charCodeAt(at)) };
}

/**
 * Returns the file's path, or throws the reason why the old one is as it was.
 * @param {string} name
 * @param {Bytes} bytes
 */
export function keep(name, bytes) {
  const text = Array.from(bytes, (byte) => String.fromCharCode(byte)).join("");
  try {
    localStorage.setItem(PREFIX + KEPT_FOLDER + name, `${Date.now()} ${text}`);
  } catch {
    const cause = storage() ? "this browser's storage for the site is full" : "this browser lets the page store nothing";
    throw new Error(`${name} was not kept, as ${cause}. Download what you need, or change the site's data in the browser's settings.`);
  }
  return KEPT_FOLDER + name;
}

/** @param {string} name */
export function forget(name) {
  storage()?.removeItem(PREFIX + KEPT_FOLDER + name);
}

/** The names of all the files that are kept. */
export function keptNames() {
  const keys = Object.keys(storage() ?? {}).filter((key) => key.startsWith(PREFIX + KEPT_FOLDER));
  return keys.map((key) => key.slice((PREFIX + KEPT_FOLDER).length));
}

/**
 * A folder for files with these contents. A program's place tells whose its slots and settings are.
 * @param {Bytes[]} contents
 */
export function folderFor(...contents) {
  return `/${contents.reduce((start, bytes) => bytes.reduce((hash, byte) => (Math.imul(hash, 31) + byte) >>> 0, start), 0)}`;
}

/**
 * @param {string} text
 * @returns {[path: string, bytes: Bytes]}
 */
export function listingFile(text) {
  const bytes = new TextEncoder().encode(text);
  return [`${folderFor(bytes)}/listing.bas`, bytes];
}

/**
 * Where a download goes among the files.
 * @param {URL} url
 */
export function pathOf(url) {
  const name = url.pathname.replace(/(%[0-9a-f]{2})+/gi, (escapes) => new URLSearchParams(`x=${escapes}`).get("x") ?? "");
  return ["", ...name.split("/").filter((part) => part && part !== ".")].join("/") || "/program";
}

export class Files {
  /** @type {Map<string, StoredFile>} */
  #opened = new Map();

  /**
   * @param {string} path
   * @param {Bytes} bytes
   */
  add(path, bytes) {
    this.#opened.set(path, { bytes, modified: Date.now() });
  }

  /**
   * Answers a question from src/files.rs.
   * @param {string} question
   * @param {string} path
   * @param {Bytes} bytes What to write, or how many to read at most.
   * @returns {[unknown, Bytes?]}
   */
  answer(question, path, bytes) {
    switch (question) {
      case "read": {
        const file = this.#find(path);
        return [file !== undefined, file?.bytes.subarray(0, new DataView(bytes.buffer).getUint32(0, true))];
      }
      case "write":
        return [this.#write(path, bytes)];
      case "remove":
        return [storage()?.removeItem(PREFIX + path)];
      case "list":
        return [this.#list(path)];
      case "metadata":
        return [this.#metadata(path)];
      case "random":
        return [Math.floor(Math.random() * 0x10000)];
      default:
        throw new Error(`the page has no answer to ${question}`);
    }
  }

  /** @param {string} path */
  #find(path) {
    return this.#opened.get(path) ?? (path.startsWith(KEPT_FOLDER) ? readKept(path.slice(KEPT_FOLDER.length)) : undefined);
  }

  /**
   * Returns what went wrong, if anything did.
   * @param {string} path
   * @param {Bytes} bytes
   */
  #write(path, bytes) {
    if (!path.startsWith(KEPT_FOLDER)) {
      this.add(path, bytes);
      return download(path.slice(path.lastIndexOf("/") + 1), bytes);
    }
    try {
      keep(path.slice(KEPT_FOLDER.length), bytes);
    } catch (error) {
      return /** @type {Error} */ (error).message;
    }
  }

  /**
   * The paths in a folder, each with whether it is a folder too.
   * @param {string} folder
   */
  #list(folder) {
    const start = folder.replace(/\/?$/, "/");
    const paths = [...this.#opened.keys(), ...keptNames().map((name) => KEPT_FOLDER + name)];
    const inside = paths.filter((path) => path.startsWith(start)).map((path) => path.slice(start.length).split("/"));
    return [...new Map(inside.map(([name, ...rest]) => [start + name, rest.length > 0]))];
  }

  /** @param {string} path */
  #metadata(path) {
    const file = this.#find(path);
    if (!file) return path === "/" || this.#list(path).length > 0 ? { isFolder: true, bytes: 0, modified: 0 } : null;
    return { isFolder: false, bytes: file.bytes.length, modified: file.modified, age: Date.now() - file.modified };
  }
}
