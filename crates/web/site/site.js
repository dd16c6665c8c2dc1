// The site's own page: a player, and a listing to edit beside it.

/** @import { Diagnostic } from "./types.js" */
/** @import { ZeddyPlayer } from "./zeddy.js" */
import { make } from "./dom.js";
import { keep, readKept } from "./files.js";
import "./zeddy.js";

const DRAFT = "draft.bas";
const CHECK_DELAY_MILLISECONDS = 400;

const find = (/** @type {string} */ id) => /** @type {HTMLElement} */ (document.getElementById(id));
const tag = /** @type {ZeddyPlayer} */ (find("player"));
const editor = /** @type {HTMLTextAreaElement} */ (find("listing"));
const bytes = () => new TextEncoder().encode(editor.value);
const say = (/** @type {string} */ text) => (find("note").textContent = text);

let player = await tag.play();
let checkTimer = 0;

/** Shows the listing's errors and notes, and returns whether it can run. */
function check() {
  const diagnostics = (editor.value.trim() && player?.check(bytes())) || [];
  find("errors").replaceChildren(...diagnostics.map(describe));
  const hasErrors = diagnostics.some((it) => it.isError);
  editor.ariaInvalid = String(hasErrors);
  return !hasErrors;
}

/** @param {Diagnostic} diagnostic */
function describe({ isError, position, message, help }) {
  const [row, column] = position ?? [1, 1];
  const lines = editor.value.split("\n");
  const onclick = () => {
    const start = lines.slice(0, row - 1).reduce((sum, line) => sum + line.length + 1, 0);
    editor.setSelectionRange(start + column - 1, start + (lines[row - 1]?.length ?? 0));
    editor.blur();
    editor.focus();
  };
  const quoted = position ? [make("code", {}, `Row ${row}: ${lines[row - 1]?.trim().slice(0, 80) ?? ""}`)] : [];
  const text = help ? `${message}; ${help}` : message;
  return make("li", {}, make("button", { className: isError ? "error" : "", onclick }, ...quoted, text));
}

async function run() {
  player = await tag.play();
  if (!editor.value.trim()) return void say("Type or paste a listing first.");
  if (!check()) return editor.focus();
  player?.openBytes("/listing.bas", bytes());
  tag.scrollIntoView({ block: "nearest" });
}

function edited() {
  // The listing is the user's own now, and must be what a reload shows.
  if (location.hash) history.replaceState(null, "", location.pathname + location.search);
  try {
    keep(DRAFT, bytes());
    say("");
  } catch (error) {
    say(/** @type {Error} */ (error).message);
  }
  clearTimeout(checkTimer);
  checkTimer = setTimeout(check, CHECK_DELAY_MILLISECONDS);
}

/** What follows the # is never sent to a server. */
async function followLink() {
  const link = new URLSearchParams(location.hash.slice(1) || location.search);
  const [listing, tape] = [link.get("listing"), link.get("tape")];
  if (listing) {
    editor.value = listing;
    await run();
  } else if (tape) {
    const url = URL.canParse(tape, location.href) ? new URL(tape, location.href) : undefined;
    if (url?.origin === location.origin) await player?.openUrl(url);
    else player?.act({ complain: `This page loads nothing from other sites. Download ${tape}, and drop it here.` });
  }
}

editor.value ||= new TextDecoder().decode(readKept(DRAFT)?.bytes);
editor.oninput = edited;
editor.onkeydown = (/** @type {KeyboardEvent} */ event) => void (event.key === "Enter" && (event.ctrlKey || event.metaKey) && run());
find("run").onclick = run;
find("edit").onclick = () => {
  const listing = player?.listing();
  if (!listing) return void say("The machine holds no program.");
  if (editor.value.trim() && editor.value !== listing && !confirm("Replace the listing that is here?")) return;
  editor.value = listing;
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
check();
await followLink();
