// Bytes coming into the page, and going out of it.

/** @import { Bytes } from "./types.js" */
import { downloads } from "./frame.js";

/** Enough for a recording of a tape. The module has lower limits for other kinds of file. */
const MAX_MEGABYTES = 128;

/**
 * @param {string} name
 * @param {number} bytes
 */
export function checkSize(name, bytes) {
  if (bytes > MAX_MEGABYTES << 20) {
    throw new Error(`${name} is too large: a page takes files of up to ${MAX_MEGABYTES} MB.`);
  }
}

/** @param {string} address As it would be in a link. */
export function parseUrl(address) {
  // Safari 16 has no URL.canParse.
  try {
    return new URL(address, document.baseURI);
  } catch {
    return undefined;
  }
}

/**
 * The files that page.js has put straight inside an element, by name.
 * @param {Element} parent
 */
export async function readHeld(parent) {
  /** @type {Map<string, Bytes>} */
  const files = new Map();
  for (const script of parent.querySelectorAll(":scope > script[data-zeddy-file]")) {
    files.set(script.getAttribute("data-zeddy-file") ?? "", await unpack(script));
  }
  return files;
}

/**
 * One of zeddy's own files, which is in the page or else beside this script.
 * @param {"zeddy.js" | "zeddy.wasm"} name
 */
export function ownFile(name) {
  const script = document.querySelector(`body > script[data-zeddy-file="${name}"]`);
  return script ? unpack(script) : fetchBytes(new URL(name === "zeddy.js" ? import.meta.url : name, import.meta.url));
}

/** @param {Element} script */
async function unpack(script) {
  const text = script.textContent ?? "";
  if (script.matches("[type=module]")) return new TextEncoder().encode(text);
  try {
    const binary = atob(text);
    const packed = new Blob([new Uint8Array(binary.length).map((_, at) => binary.charCodeAt(at))]);
    return new Uint8Array(await new Response(packed.stream().pipeThrough(new DecompressionStream("gzip"))).arrayBuffer());
  } catch {
    throw new Error(`This page's copy of ${script.getAttribute("data-zeddy-file")} is damaged. Get the page again.`);
  }
}

/**
 * @param {URL} url
 * @returns {Promise<Bytes>}
 */
export async function fetchBytes(url) {
  const name = url.pathname.split("/").pop() || url.href;
  const unreachable = () => {
    if (url.protocol === "file:") throw new Error(`${name} can't be read from a file: address. Use a web server, or Download as a page.`);
    const advice = url.origin === window.origin ? "" : ", and that its host lets other sites read it (CORS)";
    throw new Error(`${name} could not be downloaded. Check the connection${advice}.`);
  };
  const abort = new AbortController();
  try {
    const response = await fetch(url, { signal: abort.signal }).catch(unreachable);
    if (!response.ok) {
      throw new Error(`${name} could not be downloaded: the server said ${response.status}. Check its address.`);
    }
    checkSize(name, Number(response.headers.get("content-length")));
    const [reader, parts] = [response.body?.getReader(), /** @type {Bytes[]} */ ([])];
    for (let length = 0, part; (part = (await reader?.read().catch(unreachable))?.value); ) {
      checkSize(name, (length += part.length));
      parts.push(part);
    }
    return new Uint8Array(await new Blob(parts).arrayBuffer());
  } finally {
    abort.abort();
  }
}

/**
 * Gives the user a file. Returns what to tell them, unless they are sure to have it.
 * @param {string} name
 * @param {Bytes} bytes
 */
export function download(name, bytes) {
  const leave = downloads();
  const advice = "Open the page in a tab of its own";
  if (leave === "forbidden") return `${name} was not downloaded, as this frame forbids downloads. ${advice}.`;
  const href = URL.createObjectURL(new Blob([bytes], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
  return leave === "unknown" ? `If no download of ${name} began, this frame forbids downloads. ${advice}.` : undefined;
}
