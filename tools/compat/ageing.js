// @ts-check
// Reads the oldest versions as JSON, and writes a script that makes a new browser lack what any of them lacks.

import { readFileSync } from "node:fs";
import { children, lacking } from "./support.js";

const floor = JSON.parse(readFileSync(0, "utf8"));
/** @param {string} feature */
const isMissing = (feature) => lacking(feature, floor, { partial: true }).length > 0;

/** @param {string[][]} missing Each a path from the global object. */
function remove(missing) {
  for (const path of missing) {
    const name = path.pop();
    const holder = path.reduce((at, step) => at?.[step], globalThis);
    if (holder) Reflect.deleteProperty(holder, name);
  }
}

/** @type {(root: string, owner: string, key: string) => string[][]} */
function places(root, owner, key) {
  if (owner === "Window") return [[key]];
  if (key.endsWith("_static")) return [[owner, key.replace("_static", "")]];
  // The data marks a Web API's static members, but not a built-in's.
  return [[owner, "prototype", key], ...(root === "api" ? [] : [[owner, key]])];
}

const missing = [];
for (const root of ["api", "javascript.builtins"]) {
  for (const owner of children(root)) {
    const members = children(`${root}.${owner}`).filter((key) => isMissing(`${root}.${owner}.${key}`));
    missing.push(...members.flatMap((key) => places(root, owner, key)));
    if (isMissing(`${root}.${owner}`)) missing.push([owner]);
  }
}
console.log(`(${remove})(${JSON.stringify(missing)});`);
