// Plays each frame's samples straight after the last frame's.

const SAMPLE_RATE = 48_000;
/** How far sound is behind the picture, so that a late frame leaves no gap. */
const DELAY_SECONDS = 0.08;
const MAX_DELAY_SECONDS = 0.3;
const IDLE_MILLISECONDS = 1000;

export class Speaker {
  /** @type {AudioContext | undefined} */
  #context;
  /** The sample at which the next frame's sound begins. */
  #next = 0;
  #idleTimer = 0;
  #isAllowed = false;

  /** Browsers let sound begin only in answer to a key or a tap. Call this at each. */
  allow() {
    if (!this.#isAllowed && "AudioContext" in window && navigator.userActivation?.isActive !== false) this.#wake();
  }

  /** @param {Float32Array<ArrayBuffer>} samples */
  play(samples) {
    if (samples.length === 0 || !this.#context) return;
    // Or an iPhone's ring switch mutes it. This stops other music, so silent programs don't ask.
    const session = /** @type {{ audioSession?: { type: string } }} */ (navigator).audioSession;
    if (session && session.type !== "playback") session.type = "playback";
    const context = this.#wake();
    if (context.state !== "running") return;
    const ahead = this.#next / SAMPLE_RATE - context.currentTime;
    if (ahead > MAX_DELAY_SECONDS) return;
    if (ahead < 0) this.#next = Math.ceil((context.currentTime + DELAY_SECONDS) * SAMPLE_RATE);
    const buffer = new AudioBuffer({ length: samples.length, sampleRate: SAMPLE_RATE });
    buffer.copyToChannel(samples, 0);
    const source = new AudioBufferSourceNode(context, { buffer });
    source.connect(context.destination);
    source.start(this.#next / SAMPLE_RATE);
    this.#next += samples.length;
  }

  /** An open device keeps the processor awake, so it is suspended whenever the program is silent. */
  #wake() {
    const context = (this.#context ??= new AudioContext({ sampleRate: SAMPLE_RATE }));
    if (!this.#isAllowed || context.state !== "running") context.resume().then(() => (this.#isAllowed = true), () => {});
    clearTimeout(this.#idleTimer);
    this.#idleTimer = setTimeout(() => context.suspend(), IDLE_MILLISECONDS);
    return context;
  }
}
