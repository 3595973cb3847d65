// @ts-check
// node in_pyodide.mjs FOLDER PROGRAM [ARGUMENT...] runs a Python program under the Pyodide that jupyterlite.py prepared.

import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";

const [folder, ...args] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(`${folder}/pyodide/pyodide.mjs`).href);
const pyodide = await loadPyodide({ env: { PYTHONPATH: "/lite/packages" } });
pyodide.mountNodeFS("/lite", folder);
pyodide.runPython(`import importlib, sys; importlib.invalidate_caches(); sys.argv = ${JSON.stringify(args)}`);
try {
  await pyodide.runPythonAsync(readFileSync(args[0], "utf8"), { filename: args[0] });
} catch (error) {
  // Node would print the whole of Pyodide's one line of source.
  console.error(String(error));
  process.exit(1);
}
