// One worker with Python in it. After any failure, the next call starts a new one.

const PATIENCE = 45; // seconds without a sign of life

export class Python {
  /** @type {Worker | null} */
  #worker = null;
  /** @type {Promise<unknown>} */
  #started = Promise.resolve();
  /**
   * For its start and then for each call, which it answers in order.
   * @type {{resolve: (answer: any) => void, reject: (error: Error) => void}[]}
   */
  #waiting = [];
  /**
   * How much of it is downloaded, or null once it has started.
   * @type {number | null}
   */
  #share = null;
  #isWaitedFor = false; // so that its loading is shown
  #silentSeconds = 0;

  /**
   * @param {string} name for the player
   * @param {string[]} packs its Python files
   * @param {TransportListener["wait"]} showWait
   */
  constructor(name, packs, showWait) {
    this.name = name;
    this.packs = packs;
    this.showWait = showWait;
    // Ticks are counted and not the time, which goes on while a phone has the page asleep.
    setInterval(() => {
      if (this.#waiting.length) this.#silentSeconds += 1;
      if (this.#silentSeconds > PATIENCE) this.#fail();
    }, 1000);
  }

  start() {
    if (this.#worker) return this.#started;
    this.#worker = new Worker(new URL("../python/worker.js", import.meta.url), { type: "module" });
    this.#worker.onerror = () => this.#fail();
    this.#worker.onmessage = ({ data }) => this.#hear(data);
    this.#share = 0;
    this.#started = this.#post(this.packs);
    return this.#started;
  }

  /**
   * @param {string} action
   * @param {string} body
   * @param {string} [wanted] an address that exists for as long as the answer is wanted
   */
  async call(action, body, wanted) {
    const started = this.start();
    this.#isWaitedFor = true;
    this.#setShare(this.#share);
    await started;
    const { text, wasStopped } = await this.#post({ action, body, wanted });
    return { answer: JSON.parse(text), wasStopped };
  }

  /** @param {number | null} share */
  #setShare(share) {
    this.#share = share;
    if (share === null) this.#isWaitedFor = false;
    const isShown = share !== null && this.#isWaitedFor;
    this.showWait(this.name, isShown ? { text: `Loading ${this.name}…`, share } : null);
  }

  /**
   * @param {object} message
   * @returns {Promise<any>}
   */
  #post(message) {
    this.#silentSeconds = 0;
    this.#worker?.postMessage(message);
    return new Promise((resolve, reject) => this.#waiting.push({ resolve, reject }));
  }

  /** @param {{share?: number, done?: unknown, failed?: boolean}} message */
  #hear({ share, done, failed }) {
    this.#silentSeconds = 0;
    if (failed) this.#fail();
    if (share && this.#share !== null) this.#setShare(share);
    if (!done) return;
    this.#setShare(null);
    this.#waiting.shift()?.resolve(done);
  }

  #fail() {
    const why =
      this.#share === null
        ? `Something went wrong in ${this.name}. Your games are safe, so try that again.`
        : `Could not load ${this.name}. Check the connection, and try again.`;
    this.#worker?.terminate();
    this.#worker = null;
    this.#silentSeconds = 0;
    this.#setShare(null);
    for (const { reject } of this.#waiting.splice(0)) reject(new Error(why));
  }
}
