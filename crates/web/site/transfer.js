// Bytes coming into the page, and going out of it.

/** @import { Bytes } from "./types.js" */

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

/**
 * @param {URL} url
 * @returns {Promise<Bytes>}
 */
export async function fetchBytes(url) {
  const name = url.pathname.split("/").pop() || url.href;
  const unreachable = () => {
    const advice = url.origin === location.origin ? "" : ", and that its host lets other sites read it (CORS)";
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
 * Gives the user a file.
 * @param {string} name
 * @param {Bytes} bytes
 */
export function download(name, bytes) {
  const href = URL.createObjectURL(new Blob([bytes], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
