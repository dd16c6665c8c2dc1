// What the frame that a page is in, if it is in one, lets the page do.

export const isFramed = () => window !== window.top;

/**
 * A browser drops a forbidden download with no word to the page, and shows a frame's `sandbox` only
 * to pages of its parent's origin.
 * @returns {"allowed" | "forbidden" | "unknown"}
 */
export function downloads() {
  /** @type {Window} */
  let inner = window;
  for (; inner !== inner.parent; inner = inner.parent) {
    const frame = /** @type {HTMLIFrameElement | null} */ (inner.frameElement);
    if (!frame) return "unknown";
    if (frame.hasAttribute("sandbox") && !frame.sandbox.contains("allow-downloads")) return "forbidden";
  }
  // A server can sandbox a whole page, which then has no origin.
  return inner.origin === "null" && inner.location.protocol !== "file:" ? "unknown" : "allowed";
}

/**
 * Whether a frame has nothing to show but this element, as on a site that hosts games.
 * @param {Element} element
 */
export function isAloneInFrame(element) {
  const isShown = (/** @type {Node} */ node) =>
    node instanceof Element ? !node.matches("script, style, link, meta, noscript, template, [hidden]") : node instanceof Text && node.data.trim() !== "";
  for (let inner = element; inner !== document.body; inner = inner.parentElement) {
    if (!inner.parentElement || [...inner.parentElement.childNodes].some((node) => node !== inner && isShown(node))) return false;
  }
  return isFramed();
}
