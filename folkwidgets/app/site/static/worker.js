// @ts-check
// Python, off the page's thread: either a page's widgets, or their long work. in_browser.py is its other half.

import { DownloadFailed, Downloads } from "./downloads.js";
import { unzip } from "./unzip.js";

/** @import { Runtime } from "./python.js" */

const [CODE, DATA] = ["/app", "/data"];
const BLOCKING_LIMIT_MS = 120000;

/** @type {string} */ let root;
/** @type {Runtime} */ let runtime;
/** @type {any} */ let pyodide;
/** @type {any} */ let python;
/** @type {any} */ let page;
/** @type {any} */ let second;

const post = (/** @type {string} */ kind, details = {}) => postMessage({ kind, ...details });

/**
 * @param {any} files Emscripten's file system.
 * @param {string} folder
 * @param {import("./unzip.js").Entry[]} entries
 */
function write(files, folder, entries) {
  const made = new Set();
  for (const { name, data } of entries) {
    const path = `${folder}/${name}`;
    const parent = path.slice(0, path.lastIndexOf("/"));
    if (!made.has(parent)) files.mkdirTree(parent);
    made.add(parent);
    files.writeFile(path, data, { canOwn: true });
  }
}

/**
 * Pyodide fetches its WebAssembly itself, and can be given it in no other way.
 * @param {Downloads} downloads
 * @param {string[]} addresses
 */
function fetchForPyodide(downloads, addresses) {
  const started = new Map(addresses.map((each) => [new URL(each, root).href, downloads.start(each).response]));
  const { fetch: usualFetch } = self;
  const { instantiateStreaming } = WebAssembly;
  self.fetch = (address, options) => started.get(String(address)) ?? usualFetch(address, options);
  WebAssembly.instantiateStreaming = async (source, imports) => {
    const answer = await source;
    const headers = { "Content-Type": "application/wasm" };
    // The host's own answer is best, since the browser keeps compiled code with it. Not every host knows the type.
    const typed = answer.headers.get("Content-Type") === headers["Content-Type"];
    const instance = instantiateStreaming(typed ? answer : new Response(answer.body, { headers }), imports);
    instance.catch(downloads.fail);
    return instance;
  };
  return () => {
    self.fetch = usualFetch;
  };
}

/** @param {Downloads} downloads */
async function startPython(downloads) {
  const url = (/** @type {string} */ address) => new URL(address, root).href;
  const script = (/** @type {string} */ name) =>
    import(url(runtime.pyodide + name)).catch((error) => Promise.reject(new DownloadFailed(String(error))));
  const scripts = Promise.all([script("pyodide.js"), script("pyodide.asm.js")]);
  const own = [`${runtime.pyodide}pyodide.asm.wasm`, `${runtime.pyodide}pyodide-lock.json`, runtime.stdlib];
  const restore = fetchForPyodide(downloads, own);
  const zips = Promise.all([runtime.package, runtime.data].map((zip) => downloads.bytes(zip).then(unzip)));
  const [{ loadPyodide }, { default: createPyodideModule }] = await scripts;
  pyodide = await loadPyodide({
    indexURL: url(runtime.pyodide),
    stdLibURL: url(runtime.stdlib),
    createPyodideModule,
    env: { FOLKWIDGETS_DATA: DATA, PYTHONDONTWRITEBYTECODE: "1" },
  });
  restore();
  const [code, data] = await zips;
  write(pyodide.FS, CODE, code);
  write(pyodide.FS, DATA, data);
  post("starting", { share: 1, started: true });
  pyodide.runPython(`import sys; sys.path.insert(0, "${CODE}")`);
  python = pyodide.pyimport("folkwidgets.app.site.in_browser");
}

// A widget's handler cannot be dropped halfway and run again, as a job can, so here the download blocks.
function bringNumpyNow() {
  post("fetching", { share: null });
  try {
    const request = new XMLHttpRequest();
    request.open("GET", new URL(runtime.numpy, root), false);
    request.responseType = "arraybuffer";
    request.timeout = BLOCKING_LIMIT_MS;
    request.send();
    if (request.response?.byteLength !== runtime.sizes[runtime.numpy]) throw new Error(`status ${request.status}`);
    pyodide.unpackArchive(request.response, "zip", { extractDir: CODE });
    post("fetching", { share: 1 });
  } catch (error) {
    post("stopped", { why: "failed", error: String(error) });
  }
}

/** @param {string} name "numpy", or a table's path. */
async function bring(name) {
  const downloads = new Downloads(root, runtime.sizes, (share) => post("fetching", { share }));
  const table = name.slice(DATA.length + 1);
  const address = name === "numpy" ? runtime.numpy : runtime.tables[table];
  const data = await Promise.race([downloads.failure, downloads.bytes(address)]);
  if (name === "numpy") write(pyodide.FS, CODE, await unzip(data));
  else write(pyodide.FS, DATA, [{ name: table, data }]);
}

/** @type {Record<string, (message: any) => unknown>} */
const handlers = {
  start(message) {
    ({ root, runtime } = message);
    const downloads = new Downloads(root, runtime.sizes, (share) => post("starting", { share }));
    return Promise.race([downloads.failure, startPython(downloads)]);
  },

  warm: ({ language }) => python.warm_up(language),

  run({ program, language }) {
    python.bring_numpy_with(bringNumpyNow);
    page = python.Page(
      (/** @type {number} */ canvas, /** @type {string} */ message, /** @type {any} */ buffers) =>
        post("widget", { canvas, message, buffers: buffers.toJs() }),
      (/** @type {number} */ number, /** @type {any} */ request) => post("job", { number, request: request.toJs() }),
    );
    post("ran", { scenes: JSON.parse(page.run(program, language)) });
  },

  widget: ({ canvas, message, buffers }) => page.receive(canvas, message, buffers),
  echo: () => post("echo"),
  progressed: ({ number, share }) => page.progressed(number, share),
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
      post("stopped", { why: error instanceof DownloadFailed ? "failed" : "broken", error: String(error) });
    }
  });
});
post("alive");
