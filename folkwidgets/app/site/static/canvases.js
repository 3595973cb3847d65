// @ts-check
// Joins a page's canvases to the Python in a worker, and that to a second worker for long work.

import { SecondWorker } from "./second_worker.js";
import { Status } from "./status.js";

/** @import { Page, Python } from "./python.js" */

const STALL_MS = 60000;

// home.js puts a page in its own document. Back and Forward between the two then load nothing by themselves.
let shown = location.pathname;
addEventListener("popstate", () => location.pathname === shown || location.reload());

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
  shown = location.pathname;
  const status = new Status(page.words);
  status.starting(python.progress);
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
  new SecondWorker(page, python, status);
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
  if (!status.offering) status.hide();
  document.body.dataset.state = "ready";

  // Back can revive this page after a later one has gone on with the same game or lesson.
  addEventListener("pageshow", ({ persisted }) => {
    const names = persisted ? page.canvases.map(({ state }) => state._memory.name).filter(Boolean) : [];
    for (const name of names) document.dispatchEvent(new Event(`folkwidgets:wanted ${name}`));
  });
}
