// One instance of the WebAssembly module, which holds one player. src/message.rs is the other end.

/** @import { Action, Bytes, Replies } from "./types.js" */
import { fetchBytes } from "./transfer.js";

/** @typedef {(question: string, value: string, bytes: Bytes) => [answer: unknown, bytes?: Bytes]} Answer */
/** @typedef {{ memory: WebAssembly.Memory, inbox(length: number): number, handle(jsonLength: number): void }} Exports */

const NO_BYTES = new Uint8Array();
const encoder = new TextEncoder();
const decoder = new TextDecoder();

/** @type {Promise<WebAssembly.Module> | undefined} */
let compiled;

export class Module {
  /** @type {Exports} */
  #exports;
  #answer;
  /** @type {[unknown, Bytes]} */
  #reply = [null, NO_BYTES];

  /**
   * @param {Answer} answer Answers the module's questions about files and the clipboard.
   */
  static async load(answer) {
    // From bytes, since streaming needs a host that knows the file's media type.
    compiled ??= fetchBytes(new URL("zeddy.wasm", import.meta.url)).then((bytes) => WebAssembly.compile(bytes));
    const code = await compiled.catch((error) => {
      compiled = undefined;
      throw error;
    });
    const page = {
      milliseconds: () => performance.now(),
      send: (/** @type {[number, number, number, number]} */ ...message) => module.#receive(...message),
    };
    const { exports } = await WebAssembly.instantiate(code, { page });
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
