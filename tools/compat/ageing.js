// @ts-check
// Reads the oldest versions as JSON, and writes a script that makes a new browser lack what any of them lacks.

import { readFileSync } from "node:fs";
import { children, lacking } from "./support.js";

const floor = JSON.parse(readFileSync(0, "utf8"));
/** @param {string} feature */
const isMissing = (feature) => lacking(feature, floor, { partial: true }).length > 0;

/** @param {string[][]} missing Each a global's name, or that and a member's. */
function remove(missing) {
  for (const [owner, member] of missing) {
    if (!member) Reflect.deleteProperty(globalThis, owner);
    else if (owner === "Window") Reflect.deleteProperty(globalThis, member);
    else
      for (const holder of [globalThis[owner], globalThis[owner]?.prototype]) {
        if (holder) Reflect.deleteProperty(holder, member);
      }
  }
}

const missing = [];
for (const root of ["api", "javascript.builtins"]) {
  for (const owner of children(root)) {
    const members = children(`${root}.${owner}`).filter((key) => isMissing(`${root}.${owner}.${key}`));
    missing.push(...members.map((key) => [owner, key.replace(/_static$/, "")]));
    if (isMissing(`${root}.${owner}`)) missing.push([owner]);
  }
}
console.log(`(${remove})(${JSON.stringify(missing)});`);
