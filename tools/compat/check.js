// @ts-check
// Reads a list of sources as JSON, and writes each use of a feature that a source's oldest browsers lack.
// sources.py makes the list, and tests/test_compat.py judges the answer.

import { readFileSync } from "node:fs";
import { readScripts } from "./scripts.js";
import { readStyles } from "./styles.js";
import { lacking } from "./support.js";

const sources = JSON.parse(readFileSync(0, "utf8"));
const found = new Map();
const scripts = new Map();

for (const { name, line: first, kind, text, floor } of sources) {
  /** @type {import("./support.js").Use} */
  const use = (feature, line, prefix) => {
    const browsers = /^(unreadable|unknown): /.test(feature) ? Object.keys(floor) : lacking(feature, floor, { prefix });
    const finding = { name, line: first + line - 1, feature, browsers };
    if (browsers.length) found.set(JSON.stringify(finding), finding);
  };
  if (kind === "script") scripts.set(text, { use, isTooNew: (feature) => lacking(feature, floor).length > 0 });
  else if (kind === "feature") use(text, 1);
  else readStyles(text, use, kind === "fragment");
}
readScripts(scripts);
console.log(JSON.stringify([...found.values()]));
