// The TV: its picture, and the same as text for a screen reader.

/** @import { Bytes, Look } from "./types.js" */
import { make } from "./dom.js";

const [COLUMNS, ROWS] = [32, 24];
const MAX_TIMES = 5;
const [BLACK, WHITE] = [0x000000, 0xffffff];
/** The window's black and white, on a monochrome tube and on soft paper. */
const TUBE = [0x14171a, 0xe6eef4];
const SOFT = [0x161614, 0xe2dfd4];

export class Screen {
  #picture = make("canvas", { width: 320, height: 240 });
  /** The picture enlarged by a whole number. The browser smooths the rest, so pixels look equal. */
  #canvas = make("canvas", { ariaHidden: "true" });
  #text = make("pre", { className: "unseen", role: "log", ariaLabel: "Screen text" });
  element = make(
    "div",
    { className: "screen", tabIndex: 0, role: "application", ariaLabel: "ZX81 screen and keys" },
    this.#canvas,
  );
  elements = [this.element, this.#text];
  #pixels = new Uint32Array();
  #tones = SOFT;

  /** @param {(row: number, column: number) => void} click */
  constructor(click) {
    new ResizeObserver(() => this.#enlarge()).observe(this.element);
    this.#canvas.onclick = (event) => {
      // The picture is in the middle of its element, and the characters in the middle of that.
      const [box, { width, height }] = [this.#canvas.getBoundingClientRect(), this.#picture];
      const cell = 8 * Math.min(box.width / width, box.height / height);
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

  /**
   * Only a screen that waits for the user is read out. A game's would never stop.
   * @param {string} text
   * @param {boolean} isWaiting
   */
  showText(text, isWaiting) {
    const isNew = this.#text.textContent !== text || (isWaiting && this.#text.ariaLive !== "polite");
    this.#text.ariaLive = isWaiting ? "polite" : "off";
    if (isNew) this.#text.textContent = text;
  }

  #paint() {
    const [pixels, [black, white]] = [this.#pixels, this.#tones];
    if (pixels.length === 0) return;
    const image = new ImageData(this.#picture.width, this.#picture.height);
    const bytes = new DataView(image.data.buffer);
    const tone = (/** @type {number} */ pixel) => (pixel === WHITE ? white : pixel === BLACK ? black : pixel);
    for (let at = 0; at < pixels.length; at++) bytes.setUint32(4 * at, (tone(pixels[at]) << 8) | 0xff);
    this.#picture.getContext("2d")?.putImageData(image, 0, 0);
    this.#enlarge();
    this.element.style.background = `#${tone(pixels[0]).toString(16).padStart(6, "0")}`;
  }

  #enlarge() {
    const { width, height } = this.#picture;
    const scale = devicePixelRatio * Math.min(this.element.clientWidth / width, this.element.clientHeight / height);
    const times = Math.min(Math.max(Math.ceil(scale), 1), MAX_TIMES);
    resize(this.#canvas, width * times, height * times);
    const context = this.#canvas.getContext("2d");
    if (!context) return;
    context.imageSmoothingEnabled = false;
    context.drawImage(this.#picture, 0, 0, width * times, height * times);
  }
}

/**
 * @param {HTMLCanvasElement} canvas
 * @param {number} width
 * @param {number} height
 */
function resize(canvas, width, height) {
  if (width !== canvas.width || height !== canvas.height) Object.assign(canvas, { width, height });
}
