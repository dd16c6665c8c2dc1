// Pages that hold all that they need in one file. The site's button makes one for a game, and
// bundle.js one for the site, so nothing here needs a document. transfer.js reads what they hold.

/** @import { Bytes } from "./types.js" */

/** A page needs no network, and may use none but its own host's. */
const POLICY = "default-src 'self'; script-src 'unsafe-inline' 'wasm-unsafe-eval'; style-src 'unsafe-inline'; img-src data:";

/** @param {string} text */
const escape = (text) => text.replace(/[&<>"'\r]/g, (character) => `&#${character.charCodeAt(0)};`);

/**
 * A file, gzipped and in base64.
 * @param {[name: string, bytes: Bytes]} file
 */
async function held([name, bytes]) {
  const stream = new Blob([bytes]).stream().pipeThrough(new CompressionStream("gzip"));
  const packed = new Uint8Array(await new Response(stream).arrayBuffer());
  const base64 = btoa(Array.from(packed, (byte) => String.fromCharCode(byte)).join(""));
  return `<script type="application/gzip" data-zeddy-file="${escape(name)}">${base64}</script>`;
}

/**
 * @param {object} page
 * @param {string} page.title
 * @param {string} page.icon Its address.
 * @param {string} page.style
 * @param {string} page.body
 * @param {Record<string, string>} page.scripts By name. The bundler leaves no closing tag in them.
 * @param {Bytes} page.module
 */
export async function wholePage({ title, icon, style, body, scripts, module }) {
  return [
    '<!doctype html>\n<html lang="en">\n<head>\n<meta charset="utf-8">',
    '<meta name="viewport" content="width=device-width, initial-scale=1">',
    `<meta http-equiv="Content-Security-Policy" content="${POLICY}">`,
    `<title>${escape(title)}</title>`,
    `<link rel="icon" href="${escape(icon)}">`,
    `<style>${style}</style>\n</head>\n<body>`,
    body,
    await held(["zeddy.wasm", module]),
    ...Object.entries(scripts).map(([name, text]) => `<script type="module" data-zeddy-file="${name}">${text}</script>`),
    "</body>\n</html>\n",
  ].join("\n");
}

/**
 * A page that is filled by one tag.
 * @param {object} game
 * @param {string} game.name
 * @param {string} game.poster The address of its picture.
 * @param {[string, string][]} game.attributes
 * @param {[string, Bytes][]} game.files
 * @param {string} game.script The tag's.
 * @param {Bytes} game.module
 */
export async function gamePage({ name, poster, attributes, files, script, module }) {
  const all = [["name", name], ...attributes, ["poster", poster]].map(([key, value]) => `${key}="${escape(value)}"`);
  const tag = [`<zeddy-player ${all.join(" ")}>`, ...(await Promise.all(files.map(held))), "</zeddy-player>"];
  return wholePage({
    title: name,
    icon: poster,
    style: "body { background: #121316; color: white } zeddy-player { position: fixed; inset: 0; max-width: none; min-height: 0; border-radius: 0 }",
    body: [...tag, "<noscript>This game needs JavaScript and WebAssembly.</noscript>"].join("\n"),
    scripts: { "zeddy.js": script },
    module,
  });
}
