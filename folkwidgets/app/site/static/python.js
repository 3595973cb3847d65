// @ts-check
// The page's end of a worker that runs Python.

/**
 * @typedef {object} Runtime Addresses, from the site's root.
 * @property {string} pyodide
 * @property {string} stdlib
 * @property {string} package
 * @property {string} data
 * @property {string} lessons
 * @property {string} more
 * @property {string} numpy
 * @property {Record<string, string>} tables
 * @property {Record<string, number>} sizes
 */

/**
 * @typedef {object} Page What the build wrote into #site-page.
 * @property {string} root
 * @property {string} language
 * @property {Runtime} runtime
 * @property {string} program
 * @property {{script: string, sprites: string[], state: {_memory: {name?: string}}}[]} canvases
 * @property {string} sprites
 * @property {Record<string, string>} words
 */

/** @typedef {"lessons" | "more" | "numpy"} Part A zip that not every page needs. */

const SILENCE_MS = 30000;

/** @returns {Page} */
export function readPage(from = document) {
  const page = JSON.parse(from.getElementById("site-page")?.textContent ?? "null");
  return page && { ...page, root: new URL(page.root, location.href).href };
}

export class Python {
  /**
   * @param {Page} page
   * @param {Part[]} parts To download with Python itself.
   */
  constructor({ root, runtime }, parts = []) {
    /** @type {Record<string, (message: any) => void>} */
    this.listeners = {};
    this.stopped = false;
    /** Whether the worker has run at all, which in an old browser it never does. */
    this.alive = false;
    this.progress = { share: 0 };
    this.worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
    const failed = () => this.hear({ kind: "stopped", why: "failed", error: "The worker's script did not come" });
    this.silence = setTimeout(failed, SILENCE_MS);
    // An ErrorEvent is from a script that did come, and worker.js reports its own troubles.
    this.worker.addEventListener("error", (event) => event instanceof ErrorEvent || failed());
    this.worker.addEventListener("message", ({ data }) => this.hear(data));
    this.send("start", { root, runtime, parts });
  }

  /** @param {{kind: string, share: number, error?: string} | {kind: "stopped", why: string, error: string}} message */
  hear(message) {
    clearTimeout(this.silence);
    if (this.stopped) return;
    if (message.kind === "alive") this.alive = true;
    if (message.kind === "starting") this.progress = message;
    if (message.kind === "stopped") {
      this.end();
      console.warn(message.error);
    }
    this.listeners[message.kind]?.(message);
  }

  /** @param {Record<string, (message: any) => void>} listeners By the kind of message. */
  on(listeners) {
    Object.assign(this.listeners, listeners);
  }

  /**
   * @param {string} kind
   * @returns {Promise<any>}
   */
  next(kind) {
    return new Promise((resolve) => this.on({ [kind]: resolve }));
  }

  /** @param {string} kind */
  send(kind, details = {}) {
    this.worker.postMessage({ ...details, kind });
  }

  end() {
    this.stopped = true;
    this.worker.terminate();
  }
}
