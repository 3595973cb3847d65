// @ts-check
// Python, off the page's thread: either a page's widgets, or their long work. in_browser.py is its other half.

import { DownloadFailed, Downloads, STALL_MS } from "./downloads.js";
import { unzip, unzipWith } from "./unzip.js";

/** @import { Part, Runtime } from "./python.js" */

const [CODE, DATA] = ["/app", "/data"];
const SLOWEST_BYTES_PER_MS = 30;

/** @type {string} */ let root;
/** @type {Runtime} */ let runtime;
/** @type {any} */ let pyodide;
/** @type {any} */ let python;
/** @type {any} */ let page;
/** @type {any} */ let second;

const post = (/** @type {string} */ kind, details = {}) => postMessage({ kind, ...details });

/**
 * @param {string} folder
 * @param {import("./unzip.js").Entry[]} entries
 */
function write(folder, entries) {
  const made = new Set();
  for (const { name, data } of entries) {
    const path = `${folder}/${name}`;
    const parent = path.slice(0, path.lastIndexOf("/"));
    if (!made.has(parent)) pyodide.FS.mkdirTree(parent);
    made.add(parent);
    pyodide.FS.writeFile(path, data, { canOwn: true });
  }
}

/** @param {Response} answer */
function compile(answer) {
  const headers = { "Content-Type": "application/wasm" };
  // The host's own answer is best, since the browser keeps compiled code with it. Not every host knows the type.
  const typed = answer.headers.get("Content-Type") === headers["Content-Type"];
  return WebAssembly.compileStreaming(typed ? answer : new Response(answer.body, { headers }));
}

/**
 * Starts on what Pyodide will fetch, before its scripts have come. It has no option to be given its WebAssembly.
 * @param {Downloads} downloads
 * @returns {() => void} Puts the browser's own functions back.
 */
function fetchForPyodide(downloads) {
  const addresses = [`${runtime.pyodide}pyodide.asm.wasm`, `${runtime.pyodide}pyodide-lock.json`, runtime.stdlib];
  const started = addresses.map((each) => downloads.start(each));
  const answers = new Map(addresses.map((each, n) => [new URL(each, root).href, started[n].response]));
  const [wasm] = started;
  /** A download that was cut short is the likelier cause, and says so first. @param {Error} error */
  const fail = (error) => wasm.whole.then(() => downloads.fail(error)).then(() => downloads.failure);
  const compiled = wasm.response.then(compile).catch(fail);
  const [usualFetch, usualInstantiate] = [self.fetch, WebAssembly.instantiateStreaming];
  self.fetch = (address, options) => answers.get(String(address)) ?? usualFetch(address, options);
  WebAssembly.instantiateStreaming = async (_source, imports) => {
    const module = await compiled;
    return { module, instance: await WebAssembly.instantiate(module, imports).catch(fail) };
  };
  return () => {
    [self.fetch, WebAssembly.instantiateStreaming] = [usualFetch, usualInstantiate];
  };
}

/** @returns {Promise<never>} For a script, whose download tells nothing of its progress. */
function stalled() {
  return new Promise((_resolve, reject) => setTimeout(reject, 3 * STALL_MS, new DownloadFailed("No script came")));
}

/**
 * @param {Downloads} downloads
 * @param {Part[]} parts Those sure to be needed.
 */
async function startPython(downloads, parts) {
  const url = (/** @type {string} */ address) => new URL(address, root).href;
  const script = (/** @type {string} */ name) =>
    import(url(runtime.pyodide + name)).catch((error) => Promise.reject(new DownloadFailed(String(error))));
  const scripts = Promise.all([script("pyodide.js"), script("pyodide.asm.js")]);
  const restore = fetchForPyodide(downloads);
  const zips = Promise.all(
    [runtime.data, runtime.package, ...parts.map((part) => runtime[part])].map((zip) =>
      downloads.bytes(zip).then(unzip),
    ),
  );
  const [{ loadPyodide }, { default: createPyodideModule }] = await Promise.race([scripts, zips.then(stalled)]);
  pyodide = await loadPyodide({
    indexURL: url(runtime.pyodide),
    stdLibURL: url(runtime.stdlib),
    createPyodideModule,
    env: { FOLKWIDGETS_DATA: DATA, PYTHONDONTWRITEBYTECODE: "1" },
  });
  restore();
  const [data, ...code] = await zips;
  write(CODE, code.flat());
  write(DATA, data);
  post("starting", { share: 1, started: true });
  pyodide.runPython(`import sys; sys.path.insert(0, "${CODE}")`);
  python = pyodide.pyimport("folkwidgets.app.site.in_browser");
}

/**
 * A widget's handler cannot be dropped halfway and run again, as a job can, so here the download blocks.
 * @param {Part} part
 */
function bringNow(part) {
  const size = runtime.sizes[runtime[part]];
  const request = new XMLHttpRequest();
  post("fetching", { share: null });
  try {
    request.open("GET", new URL(runtime[part], root), false);
    request.responseType = "arraybuffer";
    request.timeout = STALL_MS + size / SLOWEST_BYTES_PER_MS;
    request.send();
    if (request.response?.byteLength !== size) throw new Error(`status ${request.status}`);
  } catch (error) {
    post("stopped", { why: "failed", error: `${runtime[part]}: ${error}` });
    throw error;
  }
  write(CODE, unzipWith(new Uint8Array(request.response), inflateInPython));
  post("fetching", { share: 1 });
}

/** @param {Uint8Array} packed */
function inflateInPython(packed) {
  const bytes = python.inflated(packed);
  const data = bytes.toJs();
  bytes.destroy();
  return data;
}

/** @param {string} name A part of the bundle, or a table's path. */
async function bring(name) {
  const downloads = new Downloads(root, runtime.sizes, (share) => post("fetching", { share }));
  const table = name.slice(DATA.length + 1);
  const unpack = async (/** @type {Part} */ part) => write(CODE, await unzip(await downloads.bytes(runtime[part])));
  const keep = async () => write(DATA, [{ name: table, data: await downloads.bytes(runtime.tables[table]) }]);
  await Promise.race([downloads.failure, table in runtime.tables ? keep() : unpack(/** @type {Part} */ (name))]);
}

/** @type {Record<string, (message: any) => unknown>} */
const handlers = {
  start(message) {
    ({ root, runtime } = message);
    const downloads = new Downloads(root, runtime.sizes, (share) => post("starting", { share }));
    return Promise.race([downloads.failure, startPython(downloads, message.parts)]);
  },

  warm: ({ language }) => python.warm_up(language),

  run({ program, language }) {
    python.bring_modules_with(bringNow);
    page = python.Page(
      (/** @type {number} */ canvas, /** @type {string} */ message, /** @type {any} */ buffers) =>
        post("widget", { canvas, message, buffers: buffers.toJs() }),
      (/** @type {number} */ number, /** @type {any} */ request) => post("job", { number, request: request.toJs() }),
      () => post("unwanted"),
    );
    post("ran", { scenes: JSON.parse(page.run(program, language)) });
  },

  widget: ({ canvas, message, buffers }) => page.receive(canvas, message, buffers),
  echo: () => post("echo"),
  progressed: ({ number, share }) => page.progressed(number, share),
  dropped: () => page.take_next(),
  finished: ({ number, reply }) => page.finished(number, reply),

  async job({ number, request }) {
    second ??= python.SecondWorker(Object.keys(runtime.tables).map((name) => `${DATA}/${name}`));
    const work = () => second.work(request, (/** @type {number} */ share) => post("progressed", { number, share }));
    let reply = work();
    for (const brought = new Set(); typeof reply === "string"; reply = work()) {
      if (brought.has(reply)) throw new Error(`${reply} is still missing`);
      brought.add(reply);
      await bring(reply);
    }
    post("finished", { number, reply: reply.toJs() });
    reply.destroy();
  },
};

let done = Promise.resolve();
let stopped = false;
addEventListener("message", ({ data }) => {
  done = done.then(async () => {
    try {
      if (!stopped) await handlers[data.kind](data);
    } catch (error) {
      stopped = true;
      const cause = error instanceof DownloadFailed ? { why: "failed", gone: error.gone } : { why: "broken" };
      post("stopped", { ...cause, error: String(error) });
    }
  });
});
post("alive");
