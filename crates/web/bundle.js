// Makes the site of its sources and the module. build.sh runs it.
//   node bundle.js MODULE FOLDER [PAGE]

import { copyFileSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";
import { wholePage } from "./site/page.js";

/** The oldest that the manual names. */
const BROWSERS = ["chrome108", "firefox121", "safari16.4"];

const [module, folder, page] = process.argv.slice(2);
const source = (name) => fileURLToPath(new URL(`site/${name}`, import.meta.url));
const text = (path) => readFileSync(path, "utf8");
const licence = source("../../../LICENSE-MIT");

/** The tag's styles are in its script, so it has its size as soon as it is defined. */
const stylesAsText = {
  name: "styles as text",
  setup: (bundler) => bundler.onLoad({ filter: /\.css$/ }, async ({ path }) => ({ contents: await bundled(path), loader: "text" })),
};

async function bundled(path, options = {}) {
  const { outputFiles } = await build({ entryPoints: [path], bundle: true, format: "esm", minify: true, target: BROWSERS, write: false, ...options });
  return outputFiles[0].text;
}

// A downloaded page holds this script and no other file of the site, so the licence is in it.
const banner = { js: `/* zeddy, a ZX81 emulator.\n\n${text(licence)}*/` };
const scripts = {
  "zeddy.js": await bundled(source("zeddy.js"), { plugins: [stylesAsText], banner }),
  "site.js": await bundled(source("site.js")),
};
const style = await bundled(source("site.css"));

mkdirSync(folder, { recursive: true });
for (const [name, contents] of Object.entries({ ...scripts, "site.css": style })) writeFileSync(join(folder, name), contents);
for (const name of ["index.html", "icon.svg"]) copyFileSync(source(name), join(folder, name));
copyFileSync(licence, join(folder, "LICENSE-MIT"));
copyFileSync(module, join(folder, "zeddy.wasm"));

if (page) {
  const [, title, body] = text(source("index.html")).match(/<title>(.*)<\/title>.*<body>(.*)<\/body>/s);
  const icon = `data:image/svg+xml,${encodeURIComponent(text(source("icon.svg")))}`;
  writeFileSync(page, await wholePage({ title, icon, style, body, scripts, module: readFileSync(module) }));
}
