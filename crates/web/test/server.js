// The built site, which ZEDDY_SITE names, on a server of its own.

import { once } from "node:events";
import { readFileSync, readdirSync } from "node:fs";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";

const TYPES = { ".html": "text/html; charset=utf-8", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml" };
/** The site must work from any folder. */
const FOLDER = "/some/folder/";

const filesIn = (folder) => readdirSync(folder).map((name) => [name, readFileSync(join(folder, name))]);

/** The site's files, by name. Tests add their own. */
export const files = new Map(filesIn(process.env.ZEDDY_SITE));
export const gzippedBytes = [...files.values()].reduce((sum, bytes) => sum + gzipSync(bytes).length, 0);
// For driving the module with no player round it.
for (const [name, bytes] of filesIn(fileURLToPath(new URL("../site", import.meta.url)))) files.set(`source/${name}`, bytes);

/** The name of each file that has been sent. */
export const served = [];

const server = createServer((request, response) => {
  const path = decodeURIComponent(request.url.split("?")[0]);
  const name = path.slice(FOLDER.length) || "index.html";
  if (!path.startsWith(FOLDER) || !files.has(name)) return response.writeHead(404).end();
  served.push(name);
  const type = TYPES[extname(name)] ?? "application/octet-stream";
  response.writeHead(200, { "content-type": type, "access-control-allow-origin": "*" }).end(files.get(name));
});
await once(server.listen(0, "127.0.0.1"), "listening");
export const address = `http://127.0.0.1:${server.address().port}${FOLDER}`;
/** The same files, at another origin. */
export const otherAddress = address.replace("127.0.0.1", "localhost");

export function stopServer() {
  server.close();
  server.closeAllConnections();
}

/** Serves a page that has the tag's script, and gives its name. */
export function hostPage(name, body) {
  const head = '<!doctype html><meta name="viewport" content="width=device-width"><script type="module" src="zeddy.js"></script>';
  files.set(`${name}.html`, head + body);
  return `${name}.html`;
}

/** Serves a page that is all one frame, and gives its name. */
export function framePage(name, source, attributes = "") {
  const style = "position: fixed; inset: 0; width: 100%; height: 100%; border: 0";
  files.set(`${name}.html`, `<!doctype html><meta name="viewport" content="width=device-width"><iframe style="${style}" src="${source}" ${attributes}></iframe>`);
  return `${name}.html`;
}
