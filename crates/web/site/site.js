// The site's own page: a player, and a listing to edit beside it.

/** @import { Diagnostic } from "./types.js" */
/** @import { Player } from "./player.js" */
/** @import { ZeddyPlayer } from "./zeddy.js" */
import { make } from "./dom.js";
import { Draft, allDrafts } from "./drafts.js";
import "./zeddy.js";

const CHECK_DELAY_MILLISECONDS = 400;

const find = (/** @type {string} */ id) => /** @type {HTMLElement} */ (document.getElementById(id));
const tag = /** @type {ZeddyPlayer} */ (find("player"));
const editor = /** @type {HTMLTextAreaElement} */ (find("listing"));
const bytes = () => new TextEncoder().encode(editor.value);
const say = (/** @type {string} */ text) => (find("note").textContent = text);

const others = /** @type {HTMLSelectElement} */ (find("drafts"));
const draft = new Draft();
/** @type {Player | undefined} */
let player;
let checkTimer = 0;

/** Shows the listing's errors, warnings and notes, and returns whether it can run. */
function check() {
  const diagnostics = (editor.value.trim() && player?.check(bytes())) || [];
  find("errors").replaceChildren(...diagnostics.map(describe));
  const hasErrors = diagnostics.some((it) => it.severity === "error");
  editor.ariaInvalid = String(hasErrors);
  return !hasErrors;
}

/** @param {Diagnostic} diagnostic */
function describe({ severity, position, message }) {
  const [row, column] = position ?? [1, 1];
  const lines = editor.value.split("\n");
  const onclick = () => {
    const start = lines.slice(0, row - 1).reduce((sum, line) => sum + line.length + 1, 0);
    editor.setSelectionRange(start + column - 1, start + (lines[row - 1]?.length ?? 0));
    editor.blur();
    editor.focus();
  };
  const quoted = position ? [make("code", {}, `Row ${row}: ${lines[row - 1]?.trim().slice(0, 80) ?? ""}`)] : [];
  return make("li", {}, make("button", { className: severity, onclick }, ...quoted, `${severity}: ${message}`));
}

async function run() {
  player = await tag.play();
  if (!editor.value.trim()) return void say("Type or paste a listing first.");
  if (!check()) return editor.focus();
  player?.openListing(editor.value);
  tag.scrollIntoView({ block: "nearest" });
}

function edited() {
  try {
    draft.write(editor.value);
    say("");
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
  others.hidden = drafts.length === 0;
}

/**
 * Puts in the box a listing that is not the draft.
 * @param {string} listing
 */
function show(listing) {
  draft.open();
  editor.value = listing;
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
    const url = URL.canParse(tape, location.href) ? new URL(tape, location.href) : undefined;
    if (url?.origin === location.origin) await player?.openUrl(url);
    else player?.act({ complain: `This page loads nothing from other sites. Download ${tape}, and drop it here.` });
  }
}

// The box is ready before the module has come, and what is typed meanwhile is a draft like any other.
const isLinked = ["listing", "tape"].some((name) => link().has(name));
if (isLinked) editor.value ||= link().get("listing") ?? allDrafts()[0]?.text ?? "";
else if (editor.value && !allDrafts().some(({ text }) => text === editor.value)) edited();
else editor.value = draft.openLast();
listDrafts();
others.onchange = () => {
  editor.value = draft.open(others.value);
  listDrafts();
  check();
};
window.onstorage = listDrafts;
editor.oninput = edited;
editor.onkeydown = (/** @type {KeyboardEvent} */ event) => void (event.key === "Enter" && (event.ctrlKey || event.metaKey) && run());
find("run").onclick = run;
find("edit").onclick = () => {
  const listing = player?.listing();
  if (!listing) return void say("The machine holds no program.");
  if (listing !== editor.value) show(listing);
  edited();
};
find("link").onclick = async () => {
  if (!editor.value.trim()) return void say("Type or paste a listing first.");
  history.replaceState(null, "", `${location.pathname}#${new URLSearchParams({ listing: editor.value })}`);
  try {
    await navigator.clipboard.writeText(location.href);
    say("The link is copied. It holds the whole listing.");
  } catch {
    say("The link is in the address bar. It holds the whole listing.");
  }
};
document.ondragover = (event) => event.preventDefault();
document.ondrop = (event) => {
  if (!event.dataTransfer?.files.length || event.defaultPrevented) return;
  event.preventDefault();
  player?.openFiles(event.dataTransfer.files);
};
window.onhashchange = followLink;
player = await tag.play();
if (!isLinked) player?.act("offerLastGame");
check();
await followLink();
