// The TV: its picture, and the same as text for a screen reader.

/** @import { Bytes, Look, View } from "./types.js" */
import { make } from "./dom.js";

const [COLUMNS, ROWS] = [32, 24];
const MAX_TIMES = 5;
/** Smaller than this, the picture gives up its border for the sake of the characters. */
const SMALL_SCALE = 1.5;
const LEAST_BORDER = 4;
/** A screen that has shown nothing new for this long is waiting for the user. */
const STILL_MILLISECONDS = 1000;
const [BLACK, WHITE] = [0x000000, 0xffffff];
/** The window's black and white, on a monochrome tube and on soft paper. */
const TUBE = [0x14171a, 0xe6eef4];
const SOFT = [0x161614, 0xe2dfd4];

export class Screen {
  #picture = make("canvas", { width: 320, height: 240 });
  /** The picture enlarged by a whole number. The browser smooths the rest, so pixels look equal. */
  #canvas = make("canvas", { ariaHidden: "true" });
  #text = make("pre", { className: "unseen", role: "log", ariaLabel: "Screen text" });
  #gap = make("p", { className: "unseen", ariaLive: "polite" });
  element = make(
    "div",
    { className: "screen", tabIndex: 0, role: "application", ariaLabel: "ZX81 screen and keys" },
    this.#canvas,
  );
  elements = [this.element, this.#text, this.#gap];
  #pixels = new Uint32Array();
  #tones = SOFT;
  /** How many of the page's pixels one of the picture's takes. */
  #scale = 1;
  /** The last two, since a prompt may flash. */
  #recentTexts = ["", ""];
  #stillTimer = 0;

  /** @param {(row: number, column: number) => void} click */
  constructor(click) {
    new ResizeObserver(() => this.#enlarge()).observe(this.element);
    this.#canvas.onclick = (event) => {
      // The picture is in the middle of its element, and the characters in the middle of that.
      const box = this.#canvas.getBoundingClientRect();
      const cell = (8 * this.#scale * box.width) / this.#canvas.clientWidth;
      const column = Math.floor((event.clientX - box.x - box.width / 2) / cell + COLUMNS / 2);
      const row = Math.floor((event.clientY - box.y - box.height / 2) / cell + ROWS / 2);
      if (column >= 0 && column < COLUMNS && row >= 0 && row < ROWS) click(row, column);
    };
  }

  /** @param {Look} look */
  setLook({ tv, softPaper, inverse }) {
    const tones = tv ? TUBE : softPaper ? SOFT : [BLACK, WHITE];
    this.#tones = inverse ? [tones[1], tones[0]] : tones;
    this.element.classList.toggle("tv", tv);
    this.#paint();
  }

  /**
   * @param {[number, number]} size
   * @param {Bytes} bytes Each pixel as 0x00RRGGBB.
   */
  showPicture([width, height], bytes) {
    resize(this.#picture, width, height);
    this.#pixels = new Uint32Array(bytes.buffer);
    this.#paint();
  }

  /** The picture as the address of a PNG. */
  poster() {
    return this.#picture.toDataURL();
  }

  /**
   * Only a screen that waits for the user is read out. A game's would never stop.
   * @param {View} view
   */
  showText({ text, cursor, gap }) {
    const isAtCursor = cursor !== null;
    if (!this.#recentTexts.includes(text) || isAtCursor) {
      this.#recentTexts = [this.#recentTexts[1], text];
      clearTimeout(this.#stillTimer);
      if (!isAtCursor) this.#stillTimer = setTimeout(() => this.#setText(this.#text.textContent ?? "", true), STILL_MILLISECONDS);
    }
    if (isAtCursor || this.#text.textContent !== text) this.#setText(text, isAtCursor);
    const place = gap ? `The gap is in row ${gap[0]}, column ${gap[1]}.` : "";
    if (this.#gap.textContent !== place) this.#gap.textContent = place;
  }

  /**
   * @param {string} text
   * @param {boolean} isRead
   */
  #setText(text, isRead) {
    const isNew = this.#text.textContent !== text || (isRead && this.#text.ariaLive !== "polite");
    this.#text.ariaLive = isRead ? "polite" : "off";
    if (isNew) this.#text.textContent = text;
  }

  #paint() {
    const [pixels, [black, white]] = [this.#pixels, this.#tones];
    if (pixels.length === 0) return;
    const tone = (/** @type {number} */ pixel) => (pixel === WHITE ? white : pixel === BLACK ? black : pixel);
    paint(this.#picture, pixels, tone);
    this.#enlarge();
    this.element.style.background = `#${tone(pixels[0]).toString(16).padStart(6, "0")}`;
  }

  #enlarge() {
    const [whole, { clientWidth, clientHeight }] = [this.#picture, this.element];
    const fit = (/** @type {number} */ width, /** @type {number} */ height) => Math.min(clientWidth / width, clientHeight / height);
    const cropped = fit(8 * COLUMNS + 2 * LEAST_BORDER, 8 * ROWS + 2 * LEAST_BORDER);
    const scale = (this.#scale = Math.max(fit(whole.width, whole.height), Math.min(cropped, SMALL_SCALE)) || 1);
    const border = (/** @type {number} */ length, /** @type {number} */ room) => Math.max(Math.round((length - room / scale) / 2), 0);
    const [left, top] = [border(whole.width, clientWidth || whole.width), border(whole.height, clientHeight || whole.height)];
    const times = Math.min(Math.max(Math.ceil(devicePixelRatio * scale), 1), MAX_TIMES);
    resize(this.#canvas, (whole.width - 2 * left) * times, (whole.height - 2 * top) * times);
    const context = this.#canvas.getContext("2d");
    if (!context) return;
    context.imageSmoothingEnabled = false;
    context.drawImage(whole, -left * times, -top * times, whole.width * times, whole.height * times);
  }
}

/**
 * @param {HTMLCanvasElement} canvas
 * @param {Uint32Array} pixels Each as 0x00RRGGBB.
 * @param {(pixel: number) => number} tone
 */
export function paint(canvas, pixels, tone) {
  const image = new ImageData(canvas.width, canvas.height);
  const bytes = new DataView(image.data.buffer);
  for (let at = 0; at < pixels.length; at++) bytes.setUint32(4 * at, (tone(pixels[at]) << 8) | 0xff);
  canvas.getContext("2d")?.putImageData(image, 0, 0);
}

/**
 * @param {HTMLCanvasElement} canvas
 * @param {number} width
 * @param {number} height
 */
function resize(canvas, width, height) {
  if (width !== canvas.width || height !== canvas.height) Object.assign(canvas, { width, height });
}
