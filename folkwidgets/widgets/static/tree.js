// The scene as data, and the page kept in step with it. scene.py makes the trees and patches.

const TAG = "<";
const TEXT = "=";
const ORDER = "#";
const SVG = ["svg", "g", "path", "polygon", "polyline", "line", "rect", "circle", "text"];
const MATHML = /^m(ath|row|i|n|o|text|space|frac|sqrt|root|sub|sup|subsup|over)$/;

function create(tag) {
  if (MATHML.test(tag)) return document.createElementNS("http://www.w3.org/1998/Math/MathML", tag);
  return SVG.includes(tag) ? document.createElementNS("http://www.w3.org/2000/svg", tag) : document.createElement(tag);
}
const isChild = (value) => typeof value === "object";
const inFull = (name) => name.replace(/^:/, "data-").replace(/^@/, "aria-");

// Untouched branches stay the same objects, so that `update` can skip them.
export function merge(old, patch) {
  const made = { ...old };
  for (const [name, value] of Object.entries(patch)) {
    if (name === ORDER) continue;
    if (value === null) delete made[name];
    else made[name] = isChild(value) ? merge(made[name], value) : value;
  }
  for (const key of patch[ORDER] ?? []) {
    const child = made[key];
    delete made[key];
    made[key] = child;
  }
  return made;
}

function setAttribute(element, name, value, sprites) {
  if (name.startsWith("--")) return element.style.setProperty(name, value ?? "");
  if (value === undefined) element.removeAttribute(name);
  else element.setAttribute(name, value);
  if (name === "data-sprite" && value) Object.assign(element, { src: sprites(value), alt: "", draggable: false });
  if (name === "checked" || name === "selected") element[name] = value !== undefined;
  // Never under the fingers of someone who is typing.
  if (name === "value" && element !== element.getRootNode().activeElement) element.value = value ?? "";
}

// Returns the part that now shows `tree`. `changed` collects [element, attribute] for what moves or keeps time.
export function update(part, tree, sprites, changed) {
  if (part?.tree === tree) return part;
  if (!part || part.tree[TAG] !== tree[TAG]) {
    part?.element.remove();
    part = { element: create(tree[TAG] ?? "div"), tree: {}, parts: new Map() };
  }
  const { element, tree: old, parts } = part;
  for (const name of new Set([...Object.keys(old), ...Object.keys(tree)])) {
    if (name === TAG || old[name] === tree[name] || isChild(old[name] ?? tree[name])) continue;
    if (name === TEXT) element.textContent = tree[name] ?? "";
    else setAttribute(element, inFull(name), tree[name], sprites);
    changed.push([element, inFull(name)]);
  }
  for (const [key, child] of parts) {
    if (key in tree) continue;
    child.element.remove();
    parts.delete(key);
  }
  let previous = null;
  for (const [key, branch] of Object.entries(tree)) {
    if (!isChild(branch)) continue;
    const child = update(parts.get(key), branch, sprites, changed);
    parts.set(key, child);
    const inPlace = previous ? previous.nextSibling : element.firstChild;
    if (child.element !== inPlace) element.insertBefore(child.element, inPlace);
    previous = child.element;
  }
  part.tree = tree;
  return part;
}
