// The site's own page: a player, and a listing to edit beside it.

/** @import { Diagnostic } from "./types.js" */
/** @import { Player } from "./player.js" */
/** @import { ZeddyPlayer } from "./zeddy.js" */
import { make } from "./dom.js";
import { Draft, allDrafts } from "./drafts.js";
import { Editor } from "./editor.js";
import { storageWarning } from "./files.js";
import { download, parseUrl } from "./transfer.js";

const CHECK_DELAY_MILLISECONDS = 300;
/** No listing is longer. */
const MAX_LISTING_BYTES = 4 << 20;

const find = (/** @type {string} */ id) => /** @type {HTMLElement} */ (document.getElementById(id));
const tag = /** @type {ZeddyPlayer} */ (find("player"));
const box = /** @type {HTMLTextAreaElement} */ (find("listing"));
const editor = new Editor(box, find("rows"));
const bytes = () => new TextEncoder().encode(editor.text);
const title = () => /** @type {HTMLInputElement} */ (find("title")).value.trim();
const say = (/** @type {string} */ text) => (find("note").textContent = text);

const others = /** @type {HTMLSelectElement} */ (find("drafts"));
const draft = new Draft();
/** @type {Player | undefined} */
let player;
let checkTimer = 0;
/** What was in the box when it was last run. */
let lastRun = "";

/** Shows the listing's colours, errors, warnings and notes, and returns whether it can run. */
function check() {
  const diagnostics = (editor.text.trim() && player?.ask("check", bytes())) || [];
  editor.mark(player?.ask("colours", bytes()) ?? [], diagnostics);
  if (find("errors").contains(document.activeElement)) box.focus();
  find("errors").replaceChildren(...diagnostics.map(describe));
  const hasErrors = diagnostics.some((it) => it.severity === "error");
  box.ariaInvalid = String(hasErrors);
  return !hasErrors;
}

/** @param {Diagnostic} diagnostic */
function describe({ severity, position, message }) {
  const row = position && `Row ${position[0]}: ${editor.text.split("\n")[position[0] - 1]?.trim().slice(0, 80) ?? ""}`;
  const onclick = () => editor.reveal(position ?? [1, 1]);
  return make("li", {}, make("button", { className: severity, onclick }, ...(row ? [make("code", {}, row)] : []), `${severity}: ${message}`));
}

async function run() {
  await tag.play();
  if (!editor.text.trim()) return void say("Type or paste a listing first.");
  if (!check()) return box.focus();
  player?.openListing((lastRun = editor.text));
  tag.scrollIntoView({ block: "nearest" });
}

function edited() {
  try {
    draft.write(editor.text);
    say(storageWarning());
  } catch (error) {
    say(/** @type {Error} */ (error).message);
  }
  clearTimeout(checkTimer);
  checkTimer = setTimeout(() => [check(), listDrafts()], CHECK_DELAY_MILLISECONDS);
}

function listDrafts() {
  const drafts = allDrafts().filter(({ name }) => name !== draft.name);
  const options = drafts.map(({ name, text }) => new Option(text.trim().split("\n")[0].slice(0, 32), name));
  others.replaceChildren(new Option("Your other listings…", ""), ...options);
  if (drafts.length === 0 && others.matches(":focus")) box.focus();
  others.hidden = drafts.length === 0;
}

/**
 * Puts in the box a listing that is not the draft.
 * @param {string} listing
 */
function show(listing) {
  draft.open();
  editor.text = listing;
  listDrafts();
}

/** What follows the # is never sent to a server. */
const link = () => new URLSearchParams(location.hash.slice(1) || location.search);

async function followLink() {
  const [listing, tape] = [link().get("listing"), link().get("tape")];
  if (listing) {
    show(listing);
    await run();
  } else if (tape) {
    const url = parseUrl(tape);
    if (url?.origin === location.origin) await player?.openUrl(url);
    else player?.act({ complain: `This page loads nothing from other sites. Download ${tape}, and drop it here.` });
  }
}

// The box is ready before the module has come, and what is typed meanwhile is a draft like any other.
const isLinked = ["listing", "tape"].some((name) => link().has(name));
if (isLinked) editor.text ||= link().get("listing") ?? allDrafts()[0]?.text ?? "";
else if (editor.text && !allDrafts().some(({ text }) => text === editor.text)) edited();
else editor.text = draft.openLast();
listDrafts();
others.onchange = () => {
  editor.text = draft.open(others.value);
  listDrafts();
  check();
};
window.onstorage = listDrafts;
box.oninput = edited;
box.onkeydown = (/** @type {KeyboardEvent} */ event) => void (event.key === "Enter" && (event.ctrlKey || event.metaKey) && run());
find("run").onclick = run;
find("edit").onclick = () => {
  const listing = player?.ask("listing");
  if (!listing) return void say("The machine holds no program.");
  if (listing !== editor.text) show(listing);
  edited();
};
find("link").onclick = async () => {
  if (!editor.text.trim()) return void say("Type or paste a listing first.");
  history.replaceState(null, "", `${location.pathname}#${new URLSearchParams({ listing: editor.text })}`);
  try {
    await navigator.clipboard.writeText(location.href);
    say("The link is copied. It holds the whole listing.");
  } catch {
    say("The link is in the address bar. It holds the whole listing.");
  }
};
find("save").onclick = () => {
  const name = `${title() || "listing"}.bas`;
  say(editor.text.trim() ? (download(name, bytes()) ?? `Downloaded ${name}.`) : "Type or paste a listing first.");
};
find("publish").onclick = async () => {
  try {
    const news = await (player ?? (await tag.play()))?.downloadPage(title());
    const isStale = editor.text.trim() && editor.text !== lastRun;
    say(`${news ?? ""}${news && isStale ? " To publish the listing in the box, press Run first." : ""}`);
  } catch (error) {
    say(/** @type {Error} */ (error).message);
  }
};
document.ondragover = (event) => event.preventDefault();
document.ondrop = async (event) => {
  if (!event.dataTransfer?.files.length || event.defaultPrevented) return;
  event.preventDefault();
  const files = [...event.dataTransfer.files];
  const isOnBox = event.target === box && files.length === 1 && files[0].size <= MAX_LISTING_BYTES;
  if (!player) await tag.play();
  const contents = isOnBox && (await files[0].arrayBuffer().catch(() => undefined));
  const listing = contents && player?.ask("text", new Uint8Array(contents));
  if (!listing) return player?.openFiles(files);
  show(listing);
  edited();
  box.focus();
};
window.onhashchange = followLink;
// This comes again if the player has failed, and has been tried again.
tag.addEventListener("zeddy-start", (event) => {
  player = /** @type {CustomEvent<Player>} */ (event).detail;
  player.act({ open: "fifteen" });
  if (!isLinked) player.act("offerLastGame");
  check();
  followLink();
});
tag.play({ takesFocus: document.activeElement === document.body });
