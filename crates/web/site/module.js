// One instance of the WebAssembly module, which holds one player. src/message.rs is the other end.

/** @import { Action, Bytes, Code, Replies, TagRequest } from "./types.js" */
import { ownFile } from "./transfer.js";

/** @typedef {(question: string, value: string, bytes: Bytes) => [answer: unknown, bytes?: Bytes]} Answer */
/** @typedef {{ memory: WebAssembly.Memory, inbox(length: number): number, handle(jsonLength: number): void }} Exports */

const NO_BYTES = new Uint8Array();
const encoder = new TextEncoder();
const decoder = new TextDecoder();

/** @type {Promise<Code> | undefined} */
let compiled;

/** Downloads the module, once for all of a page's players, and again only if that failed. */
export function compile() {
  // From bytes, since streaming needs a host that knows the file's media type.
  compiled ??= ownFile("zeddy.wasm").then(async (bytes) => ({ bytes, module: await WebAssembly.compile(bytes) }));
  return compiled.catch((error) => {
    compiled = undefined;
    if (!(error instanceof WebAssembly.CompileError)) throw error;
    throw new Error("zeddy.wasm is damaged, or this browser is too old. zeddy needs Safari 16.4, Chrome 108 or Firefox 121.");
  });
}

export class Module {
  /** @type {Exports} */
  #exports;
  #answer;
  /** @type {[unknown, Bytes]} */
  #reply = [null, NO_BYTES];

  /**
   * @param {Code} code
   * @param {Answer} answer Answers the module's questions about files and the clipboard.
   */
  static async load(code, answer) {
    const page = {
      milliseconds: () => performance.now(),
      send: (/** @type {[number, number, number, number]} */ ...message) => module.#receive(...message),
    };
    const { exports } = await WebAssembly.instantiate(code.module, { page });
    /** @type {Module} */
    const module = new Module(/** @type {Exports} */ (exports), answer);
    return module;
  }

  /**
   * @param {Exports} exports
   * @param {Answer} answer
   */
  constructor(exports, answer) {
    this.#exports = exports;
    this.#answer = answer;
  }

  /** @param {Action} action */
  act(action) {
    this.#exports.handle(this.#post(action, NO_BYTES));
  }

  /**
   * @template {keyof Replies} Name
   * @param {Name} request
   * @param {Bytes} bytes
   */
  get(request, bytes = NO_BYTES) {
    this.#exports.handle(this.#post(request, bytes));
    return /** @type {[Replies[Name], Bytes]} */ (this.#reply);
  }

  /** @param {number} id One of the last view's. */
  preview(id) {
    this.#exports.handle(this.#post({ preview: id }, NO_BYTES));
    return /** @type {[Replies["picture"], Bytes]} */ (this.#reply);
  }

  /**
   * Returns what is wrong with the tag.
   * @param {TagRequest} request
   */
  setUp(request) {
    this.#exports.handle(this.#post(request, NO_BYTES));
    return /** @type {string[]} */ (this.#reply[0]);
  }

  /**
   * @param {unknown} message
   * @param {Bytes} bytes
   */
  #post(message, bytes) {
    // Half of a surrogate pair is no text to Rust. Encoding replaces it.
    const json = encoder.encode(
      JSON.stringify(message ?? null, (_, it) => (typeof it === "string" ? decoder.decode(encoder.encode(it)) : it)),
    );
    const address = this.#exports.inbox(bytes.length + json.length);
    this.#memory(address, bytes.length).set(bytes);
    this.#memory(address + bytes.length, json.length).set(json);
    return json.length;
  }

  /**
   * @param {number} json
   * @param {number} jsonLength
   * @param {number} address
   * @param {number} length
   */
  #receive(json, jsonLength, address, length) {
    const [[question, value]] = Object.entries(JSON.parse(decoder.decode(this.#memory(json, jsonLength))));
    const bytes = this.#memory(address, length).slice();
    if (question === "failed") throw new Error(value);
    if (question === "reply") {
      this.#reply = [value, bytes];
      return 0;
    }
    const [answer, answerBytes = NO_BYTES] = this.#answer(question, value, bytes);
    return this.#post(answer, answerBytes);
  }

  /**
   * @param {number} address
   * @param {number} length
   */
  #memory(address, length) {
    return new Uint8Array(this.#exports.memory.buffer, address >>> 0, length);
  }
}
