// @ts-check
// Joins a page's canvases to the Python in a worker, and that to a second worker for long work.

import { Python } from "./python.js";
import { Status } from "./status.js";

/** @import { Page } from "./python.js" */

const STALL_MS = 60000;

/**
 * The second worker starts with the first job. If it fails, the game waits, and a new one is given the same job.
 * @param {Page} page
 * @param {Python} first
 * @param {Status} status
 */
function lendSecondWorker(page, first, status) {
  /** @type {Python | undefined} */
  let second;
  /** @type {object} */
  let job;
  const start = () => {
    const python = new Python(page);
    python.on({
      fetching: (progress) => first.stopped || status.fetching(progress),
      progressed: (message) => first.send("progressed", message),
      finished: (message) => first.send("finished", message),
      stopped: ({ why }) => first.stopped || status.offer(why, retry),
    });
    return python;
  };
  const retry = () => {
    status.hide();
    second = start();
    second.send("job", job);
  };
  first.on({
    job(message) {
      job = message;
      second ??= start();
      second.send("job", job);
    },
  });
}

/** @param {Page} page */
function scriptsAndSprites({ root, canvases, sprites }) {
  const all = Promise.all([
    Promise.all(canvases.map(({ script }) => import(new URL(script, root).href))),
    fetch(new URL(sprites, root)).then((answer) => answer.json()),
  ]);
  /** @type {Promise<never>} */
  const stalled = new Promise((_resolve, reject) => setTimeout(reject, STALL_MS, new Error("Nothing is coming")));
  return Promise.race([all, stalled]);
}

/**
 * @param {Page} page
 * @param {Python} python
 */
export async function bringToLife(page, python) {
  const status = new Status(page.words);
  const outputs = /** @type {HTMLElement[]} */ ([...document.querySelectorAll("[data-canvas].page-widget")]);
  const stop = (/** @type {{why: string}} */ { why }) => {
    python.end();
    document.body.dataset.state = why;
    for (const output of outputs) output.inert = true;
    document.dispatchEvent(new Event("folkwidgets:lost"));
    status.offer(why, () => location.reload());
  };
  /** @type {((message: object, buffers: Uint8Array[]) => void)[]} */
  const listeners = [];
  python.on({
    starting: (progress) => status.starting(progress),
    fetching: (progress) => status.fetching(progress),
    stopped: stop,
    widget({ canvas, message: text, buffers }) {
      const message = JSON.parse(text);
      if (message.report) document.dispatchEvent(new CustomEvent("folkwidgets:report", { detail: message.report }));
      else listeners[canvas]?.(message, buffers);
    },
  });
  lendSecondWorker(page, python, status);
  const ran = python.next("ran");
  python.send("run", { program: page.program, language: page.language });

  const loaded = await scriptsAndSprites(page).catch(console.warn);
  if (!loaded) return stop({ why: "failed" });
  const [modules, sprites] = loaded;
  const { scenes } = await ran;
  const renderers = page.canvases.map(({ state, sprites: names }, canvas) => {
    /** @type {Record<string, unknown>} */
    const traits = {
      ...state,
      _scene: scenes[canvas],
      _sprites: Object.fromEntries(names.map((n) => [n, sprites[n]])),
    };
    // As much of anywidget's model as widget.js uses.
    const model = {
      get: (/** @type {string} */ name) => traits[name],
      on: (/** @type {string} */ _custom, /** @type {(typeof listeners)[0]} */ listener) => {
        listeners[canvas] = listener;
      },
      send: (
        /** @type {object} */ message,
        /** @type {unknown} */ _callbacks,
        /** @type {ArrayBuffer[]} */ buffers = [],
      ) => python.send("widget", { canvas, message: JSON.stringify(message), buffers }),
    };
    const widget = modules[canvas].default();
    widget.initialize({ model });
    return (/** @type {HTMLElement} */ el) => widget.render({ model, el });
  });

  // Each widget has just sent what the browser kept. The scenes in the HTML stay until that has been answered.
  python.send("echo");
  await python.next("echo");
  for (const output of outputs) {
    const [outer, el] = [document.createElement("div"), document.createElement("div")];
    outer.append(el);
    output.replaceChildren(outer);
    output.inert = false;
    renderers[Number(output.dataset.canvas)](el);
  }
  status.hide();
  document.body.dataset.state = "ready";
}
