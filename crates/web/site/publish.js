// "Download as a page". src/publishing.rs says what the page is to hold.

/** @import { Bytes, Publication } from "./types.js" */
import { compile } from "./module.js";
import { gamePage } from "./page.js";
import { download, ownFile } from "./transfer.js";

/**
 * Returns what to tell the user, or throws that.
 * @param {string} name
 * @param {string} poster
 * @param {Publication} publication
 * @param {Bytes} bytes
 */
export async function publish(name, poster, { attributes, files, leftOut, usesRom }, bytes) {
  const [script, code] = await Promise.all([ownFile("zeddy.js"), compile()]);
  let end = 0;
  const page = await gamePage({
    name,
    poster,
    attributes,
    files: files.map(([name, length]) => [name, bytes.subarray(end, (end += length))]),
    script: new TextDecoder().decode(script),
    module: code.bytes,
  });
  const fileName = `${name.replace(/[^\p{L}\p{N}]+/gu, "-").replace(/^-|-$/g, "").slice(0, 60) || "game"}.html`;
  const problem = download(fileName, new TextEncoder().encode(page));
  if (problem) throw new Error(problem);
  const companions = files.slice(1).map(([name]) => name);
  return [
    `Downloaded ${fileName}, which plays ${name}.`,
    companions.length > 0 && `It also holds ${companions.join(", ")}.`,
    leftOut.length > 0 && `It leaves out ${leftOut.join(", ")}, which could hold a ROM or be too large.`,
    usesRom && "It does not hold your ROM, so try it on zeddy's own firmware before you publish it.",
  ].filter(Boolean).join(" ");
}
