// @ts-check
// Runs the page's own scripts under Node, for test_scripts.py. It reads a list of recordings, and
// prints for each the scene and the stored text after every batch of messages.

import { readFileSync } from "node:fs";
import { Memory } from "../../folkwidgets/widgets/static/memory.js";
import { merge } from "../../folkwidgets/widgets/static/tree.js";

/** @typedef {{patch?: object, keep?: object, scene?: string, kept?: object}} Message */

/** @param {{tree: object, batches: Message[][]}} recording */
function replay({ tree, batches }) {
  /** @type {Map<string, string>} */
  const stored = new Map();
  const storage = { getItem: (/** @type {string} */ key) => stored.get(key) ?? null, setItem: stored.set.bind(stored) };
  Object.defineProperty(globalThis, "localStorage", { value: storage, configurable: true });
  const memory = new Memory("page", () => {
    throw new Error("The storage was refused.");
  });
  memory.claim();
  return batches.map((messages) => {
    for (const { patch, keep, scene, kept } of messages) {
      if (scene) tree = JSON.parse(scene).tree;
      if (kept) memory.replace(kept);
      if (keep) memory.change(keep);
      if (patch) tree = merge(tree, patch);
    }
    return { tree, stored: stored.get(memory.key) ?? null };
  });
}

console.log(JSON.stringify(JSON.parse(readFileSync(0, "utf8")).map(replay)));
